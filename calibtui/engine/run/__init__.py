"""Makes the calls, within a limit, and saves each reply."""
