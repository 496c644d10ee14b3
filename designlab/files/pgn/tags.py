"""The names of PGN's tags: which are the format's own, and which a match's `tags` may use."""

import re
from collections.abc import Iterator, Mapping

from designlab.core.errors import DesignLabError, quoted
from designlab.disk import as_bytes

# Tags that the Match itself stands for, and that are written anew from it.
OWN_TAGS = (
    "variant", "designlab", "seed", "fen", "setup", "plycount", "designlabreached",
    "designlabratings",
)  # fmt: skip
ROSTER = ("Event", "Site", "Date", "Round", "White", "Black", "Result")
QUOTES = "\"“”„'‘’"
# Any script's letters, with the accents and vowel signs that \w leaves out.
NAME = rf"\w(?:[\w+\#=:-]|[^\x00-\x9f\s\ud800-\udfff\ufeff{QUOTES}])*+"
_USUAL = {name.lower(): name for name in ROSTER}
# The standard allows a line 255 bytes with its end. The rest of a value goes in further tags.
_LONGEST_LINE, _LONGEST_NAME = 254, 200
_CONTINUED = "{}Continued{}"


def usual_name(name: str) -> str:
    """One of the seven that every game has is the same tag in any letter case."""
    return _USUAL.get(name.lower(), name)


def writable(tags: Mapping[str, str]) -> dict[str, str]:
    """A match's tags under their names in PGN. None is dropped or merged: that is an error."""
    found: dict[str, str] = {}
    for given, value in tags.items():
        name = usual_name(str(given))
        if name.lower() in OWN_TAGS:
            fault = "that is written from the match itself"
        elif not re.fullmatch(NAME, name):
            fault = "a name is one word of letters, digits and underscores"
        elif len(name.encode()) > _LONGEST_NAME:
            fault = f"a name has at most {_LONGEST_NAME} bytes"
        elif re.search(r"(?i).continued[0-9]+$", name):
            fault = "such a name is for the rest of a long tag"
        elif name in found:
            fault = f"there is a {name} already"
        else:
            found[name] = str(value)
            continue
        raise DesignLabError(
            f"PGN cannot hold the tag {quoted(given)}: {fault}. Rename it in match.tags, or save "
            "the match as JSON."
        )
    return found


def tag_lines(name: str, value: str) -> Iterator[str]:
    parts, room = [""], _room(name)
    for letter in " ".join(value.split()):
        written = "\\" + letter if letter in '"\\' else letter
        # Three bytes stand for a NUL, and six for half of a surrogate pair.
        size = len(as_bytes(written.replace("\0", "\ufffd")))
        if size > room:
            room = _room(_CONTINUED.format(name, len(parts)))
            parts.append("")
        parts[-1] += written
        room -= size
    for number, part in enumerate(parts):
        yield f'[{_CONTINUED.format(name, number) if number else name} "{part}"]\n'


def rejoined(tags: Mapping[str, str]) -> dict[str, str]:
    """With each long value in one piece again."""
    whole, names = dict(tags), {name.lower(): name for name in tags}
    for name in tags:
        number = 1
        while (
            name in whole and (rest := names.get(_CONTINUED.format(name, number).lower())) in whole
        ):
            whole[name] += whole.pop(rest)
            number += 1
    return whole


def _room(name: str) -> int:
    return _LONGEST_LINE - len(f'[{name} ""]'.encode())
