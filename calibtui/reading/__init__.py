"""What a reply says: its answer, unit, confidence, refusal and meaning."""
