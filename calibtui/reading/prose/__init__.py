"""The second reader: finds the answer, or the refusal, in a reply that marks none."""
