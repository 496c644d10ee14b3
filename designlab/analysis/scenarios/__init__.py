"""Scenarios: positions with questions, asked under each variant of a game."""
