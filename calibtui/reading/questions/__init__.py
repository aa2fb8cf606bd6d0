"""What a question asks for, and its kind and basis."""
