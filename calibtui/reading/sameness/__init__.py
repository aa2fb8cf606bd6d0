"""Whether two answers in words mean the same."""
