"""The speed and memory targets. See docs/speed.md."""
