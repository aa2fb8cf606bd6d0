"""One file per wire protocol: what to send, and how to read the reply. No network here."""
