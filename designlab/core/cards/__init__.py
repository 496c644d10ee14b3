"""Cards: what is printed on them, the piles that hold them, and how they move."""
