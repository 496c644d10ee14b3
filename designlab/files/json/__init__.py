"""The JSON in which matches and results are saved. It holds data only, never code."""
