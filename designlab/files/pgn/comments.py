"""What stands between braces: people's words, and commands for what PGN has no notation for.

[%roll bomb d3]         a roll's result, as drawn
[%forced bomb d3]       one that was chosen, or entered from physical dice
[%choose skip]          a decision other than the move
[%seed 7]               the dice from the next action on
[%end 1-0 resignation]  an ending from outside the rules
[%clk 0:04:58]          the time left to the player who has just acted
[%result 0-1]           the recorded game ended here, and the main line is another
[%before Or else]       words before a move that was the first of a variation
"""

import re
from collections.abc import Iterator

from designlab.core.play.nodes import Node
from designlab.core.play.recorded_result import RESULTS

# Stands for a space at which no line may break, until the lines are laid out.
NO_BREAK = "\ue000"
# Applied one after another, so that no text can close its comment or pass for a command.
_ESCAPES = (("&#", "&#38;#"), ("}", "&#125;"), ("\n", "&#10;"), (NO_BREAK, "&#57344;"))
_OURS = "roll|forced|choose|seed|end|result|before"
_COMMAND = re.compile(rf"\[%({_OURS}|clk)\s([^\[\]]*+)\]")
_TIME = re.compile(r"([0-9]{1,4}):([0-9]{1,2}):([0-9]{1,2}(?:[.,][0-9]{1,6})?)")
# Where a number has several signs, the first is the one shown.
GLYPHS = {
    "!": 1, "?": 2, "!!": 3, "??": 4, "!?": 5, "?!": 6, "□": 7, "=": 10, "∞": 13, "~": 13,
    "+=": 14, "+/=": 14, "⩲": 14, "=+": 15, "=/+": 15, "⩱": 15, "±": 16, "+/-": 16, "∓": 17,
    "-/+": 17, "+−": 18, "+-": 18, "−+": 19, "-+": 19, "+--": 20, "--+": 21, "⨀": 22, "⟳": 32,
    "↑": 36, "→": 40, "=∞": 44, "=/∞": 44, "⇆": 132, "⊕": 138, "∆": 140, "⌓": 142, "N": 146,
}  # fmt: skip
_SIGNS = {number: sign for sign, number in reversed(GLYPHS.items())}


def written(text: str, *, timed: bool = False) -> str:
    for plain, escaped in _ESCAPES:
        text = text.replace(plain, escaped)
    names = f"{_OURS}|clk" if timed else _OURS
    return re.sub(rf"\[(?=%(?:{names})\s)", "&#91;", text)


def command(name: str, argument: object) -> str:
    return f"[%{name} {written(str(argument)).replace('[', '&#91;').replace(']', '&#93;')}]"


def parts(comment: str, *, timed: bool) -> Iterator[tuple[str, str]]:
    """Each command with its argument, and each run of words with the name "".

    An untimed game has no need of a time, so there one that cannot be read is only words.
    """
    start = 0
    for found in _COMMAND.finditer(comment):
        is_foreign = found[1] == "result" and found[2].strip() not in RESULTS
        if not is_foreign and (found[1] != "clk" or timed or seconds(found[2]) is not None):
            yield "", _read(comment[start : found.start()])
            yield found[1], _read(found[2])
            start = found.end()
    yield "", _read(comment[start:])


def seconds(time: str) -> float | None:
    if (found := _TIME.fullmatch(time.strip())) is None:
        return None
    return round(int(found[1]) * 3600 + int(found[2]) * 60 + float(found[3].replace(",", ".")), 3)


def _read(text: str) -> str:
    words = " ".join(text.split())
    return re.sub(r"&#(10|38|91|93|125|57344);", lambda code: chr(int(code[1])), words)


def glyphs_of(node: Node) -> str:
    return " ".join(_SIGNS[nag] for nag in node.nags if nag in _SIGNS)
