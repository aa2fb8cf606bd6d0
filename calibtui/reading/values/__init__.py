"""Numbers, units, dates and codes, as people write them."""
