"""Rules that roll dice."""
