"""Turns a form into a plan, runs it, and assesses what comes back."""
