"""The kinds of board: grids, hexes, tracks and maps."""
