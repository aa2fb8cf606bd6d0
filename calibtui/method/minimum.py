"""The fewest answers whose stability can be measured."""

MIN_ANSWERS = 3
