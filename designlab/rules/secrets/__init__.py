"""Rules that hide something."""
