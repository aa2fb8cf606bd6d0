"""A session as a file or a record: JSON, CSV, a page or a summary."""
