"""A study and the calibrations, for the terminal, a report and scripts."""
