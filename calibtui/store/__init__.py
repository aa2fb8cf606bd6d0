"""What is kept on disk: sessions, settings, calibrations and users' files."""
