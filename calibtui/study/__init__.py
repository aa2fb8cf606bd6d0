"""Many questions with known truths, turned into figures and a calibration."""
