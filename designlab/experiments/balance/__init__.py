"""Searching a game's options for its goals, and weighing its choices by restricted play."""
