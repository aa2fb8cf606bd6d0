"""What is kept on disk: sessions, settings, calibrations and exports."""
