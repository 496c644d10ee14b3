"""The colours of a board. A tint is pale, so that pieces and text show on it."""

from designlab.core.game.players import COLOURS, as_hex

_TERRAIN = {
    "green": "forest wood woods jungle grass field meadow",
    "blue": "water sea lake river ocean",
    "brown": "hill hills mud",
    "grey": "mountain mountains rock wall road",
    "purple": "town city",
    "yellow": "desert sand beach",
    "teal": "swamp marsh",
    "red": "lava fire",
    "white": "snow ice",
}
# For regions that are given none, in an order that keeps the first few far apart.
SPARE = ("gold", "green", "red", "purple", "teal", "orange", "pink", "brown", "grey")
# Yellow on a place marks the last move and the odds of a roll, so terrain takes it last.
SPARE_TERRAIN = ("purple", "green", "red", "teal", "brown", "pink", "grey", "orange", "gold")


def checked(argument: str, given: object) -> str:
    """A colour's name, or its six digits after a #."""
    code, word = as_hex(argument, given), str(given).strip().lower()
    return word if word in COLOURS else code


def strong(colour: str) -> str:
    return COLOURS.get(colour, colour)


def tint(colour: str) -> str:
    """A name gives a pale colour, and a code is taken as it is."""
    return mixed(COLOURS[colour], "#ffffff", 0.52) if colour in COLOURS else colour


def usual(name: str) -> str:
    """The tint that a terrain's or a region's name suggests, or ""."""
    word = name.lower()
    named = next((colour for colour, words in _TERRAIN.items() if word in words.split()), word)
    return tint(named) if named in COLOURS else ""


def mixed(colour: str, other: str, share: float) -> str:
    """`share` is how much of the other it has."""
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


def ink_on(colour: str, dark: str) -> str:
    """The dark ink, or white where that would not show."""
    red, green, blue = bytes.fromhex(colour[1:] or "ffffff")
    return dark if 0.3 * red + 0.59 * green + 0.11 * blue > 115 else "#ffffff"
