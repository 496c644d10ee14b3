"""The names of PGN's tags: which are the format's own, and which a match's `tags` may use."""

import re
from collections.abc import Mapping

from designlab.core.errors import DesignLabError, quoted

# Tags that the Match itself stands for, and that are written anew from it.
OWN_TAGS = ("variant", "designlab", "seed", "fen", "setup", "plycount")
ROSTER = ("Event", "Site", "Date", "Round", "White", "Black", "Result")
QUOTES = "\"“”„'‘’"
# Any script's letters, with the accents and vowel signs that \w leaves out.
NAME = rf"\w(?:[\w+\#=:-]|[^\x00-\x9f\s\ud800-\udfff\ufeff{QUOTES}])*+"
_USUAL = {name.lower(): name for name in ROSTER}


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
