"""Sizes past which a file is refused, well above real use."""

FILE_BYTES = 1_000_000_000
LINE_CHARACTERS = 16_000_000
"""Also bounds one row of a table, and all the rows that are gathered for one question."""
WHOLE_CHARACTERS = 64_000_000
"""For what must be held at once: JSON that spans lines, and an export."""
JSON_DEPTH = 64
JSON_VALUES = 1_000_000
"""In one line or document. Parsed, a value can take fifty times the room of its text."""
COLUMNS = 2_000
REPEATS = 10_000
PROBES = 1_000
