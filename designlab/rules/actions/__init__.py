"""Rules that give a player something to do."""
