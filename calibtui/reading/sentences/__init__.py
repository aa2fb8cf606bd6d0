"""Reads a reply clause by clause, for a refusal or a short answer in words."""
