"""Finds each number, date and code in a reply, and picks the one that is its answer."""
