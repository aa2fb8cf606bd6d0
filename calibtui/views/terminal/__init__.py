"""Tables, gauges and plots in Rich, for the app and the commands alike."""
