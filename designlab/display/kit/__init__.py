"""Print and play: a game on paper, at true scale. Every length here is in millimetres."""
