"""Questions that many games or many rolls answer, one a file."""
