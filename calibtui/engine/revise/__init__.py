"""Changes a session that has replies: corrections, additions and imports."""
