"""Small windows that open over a screen, and give one result."""
