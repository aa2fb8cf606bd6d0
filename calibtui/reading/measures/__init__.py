"""Units: their names, their spellings and their conversions."""
