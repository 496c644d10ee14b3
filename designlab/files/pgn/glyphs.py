"""The signs that annotators put after a move, and the numbers that PGN gives them."""

from designlab.core.play.nodes import Node

# Where a number has several signs, the first is the one shown.
GLYPHS = {
    "!": 1, "?": 2, "!!": 3, "??": 4, "!?": 5, "?!": 6, "□": 7, "=": 10, "∞": 13, "~": 13,
    "+=": 14, "+/=": 14, "⩲": 14, "=+": 15, "=/+": 15, "⩱": 15, "±": 16, "+/-": 16, "∓": 17,
    "-/+": 17, "+−": 18, "+-": 18, "−+": 19, "-+": 19, "+--": 20, "--+": 21, "⨀": 22, "⟳": 32,
    "↑": 36, "→": 40, "=∞": 44, "=/∞": 44, "⇆": 132, "⊕": 138, "∆": 140, "⌓": 142, "N": 146,
}  # fmt: skip
_SIGNS = {number: sign for sign, number in reversed(GLYPHS.items())}


def glyphs_of(node: Node) -> str:
    return " ".join(_SIGNS[nag] for nag in node.nags if nag in _SIGNS)
