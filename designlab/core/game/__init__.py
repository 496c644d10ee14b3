"""A game's definition: its players, kinds of piece, options and rulebook."""
