"""Words, tables and plots that the app and the commands share."""
