"""Positions, matches and results as pictures, pages and print."""
