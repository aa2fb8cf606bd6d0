"""Whether two answers are the same, different or unclear."""
