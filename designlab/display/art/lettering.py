"""Letters, words and emoji, fitted into a drawing."""

import unicodedata

from designlab.display.markup import escape

FONT = "system-ui,Helvetica,Arial,sans-serif"
_JOINER = "\u200d"


def symbols(text: str) -> list[str]:
    """Split text into what a reader sees as single symbols, keeping each emoji whole."""
    found: list[str] = []
    for char in text:
        if found and _continues(found[-1], char):
            found[-1] += char
        else:
            found.append(char)
    return found


def shortened(text: str, most: int) -> str:
    """The text on one line, cut to at most this many symbols."""
    parts = symbols(" ".join(text.split()))
    return "".join(parts if len(parts) <= most else [*parts[: most - 1], "…"])


def is_wide(symbol: str) -> bool:
    """Whether a symbol fills a square, as an emoji or a Chinese character does."""
    first = symbol[0]
    return unicodedata.east_asian_width(first) in "WF" or "\ufe0f" in symbol or first > "\uffff"


def ems(text: str) -> float:
    """About how wide bold text is, in multiples of its font size."""
    return sum(_width(symbol) for symbol in symbols(text))


def centred(text: str, colour: str, *, width: float, size: float) -> str:
    """A `<text>` in the middle of the square, at `size` or as much less as fits `width`."""
    size = min(size, width / max(ems(text), 0.1))
    return (
        f'<text x="50" y="{50 + size * 0.36:.1f}" font-size="{size:.1f}" font-family="{FONT}" '
        f'font-weight="700" text-anchor="middle" fill="{colour}">{escape(text)}</text>'
    )


def _width(symbol: str) -> float:
    if is_wide(symbol):
        return 1.2
    if symbol in "MWmw":
        return 1.0
    return 0.76 if symbol.isupper() else 0.66


def _continues(symbol: str, char: str) -> bool:
    if _JOINER in (char, symbol[-1]) or unicodedata.category(char).startswith("M"):
        return True
    is_skin_tone = "\U0001f3fb" <= char <= "\U0001f3ff"
    is_flag_tag = "\U000e0020" <= char <= "\U000e007f"
    ends_flag = len(symbol) == 1 and all("\U0001f1e6" <= c <= "\U0001f1ff" for c in symbol + char)
    return is_skin_tone or is_flag_tag or ends_flag
