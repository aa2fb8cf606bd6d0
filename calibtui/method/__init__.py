"""The formulas and the verdict rules, as pure functions."""
