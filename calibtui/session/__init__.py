"""The records of a session: its plan, calls and replies."""
