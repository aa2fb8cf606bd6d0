"""The user's endpoints, keys and default model, and the check that they work."""
