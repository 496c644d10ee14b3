"""Rules that end a game."""
