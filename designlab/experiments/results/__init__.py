"""The rows of a playtest, and the statistics drawn from them."""
