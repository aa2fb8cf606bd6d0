"""One interface to every model, and one file per wire protocol."""
