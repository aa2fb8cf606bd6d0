"""Checks a form, and works out the calls that it takes."""
