"""The exact value of a small game."""
