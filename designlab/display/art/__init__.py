"""Drawings of pieces and marks, as SVG on a 100 by 100 square."""

from designlab.display.art.drawings import mark_svg, owned_svg, piece_svg
from designlab.display.art.embedding import data_uri

__all__ = ["data_uri", "mark_svg", "owned_svg", "piece_svg"]
