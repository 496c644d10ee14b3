"""What each seat sees of a position and of play."""
