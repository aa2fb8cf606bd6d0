"""Reads the replies, and turns them into a verdict."""
