"""Find out how far to trust one LLM answer."""

__version__ = "0.1.0"
