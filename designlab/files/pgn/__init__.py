"""Portable Game Notation, for chess and the games that are played with its pieces."""
