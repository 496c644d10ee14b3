"""The exact odds of the coming roll."""
