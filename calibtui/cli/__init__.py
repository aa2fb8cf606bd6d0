"""The commands. Nothing here imports Textual."""
