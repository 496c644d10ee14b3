"""Names of players and kinds, which raise when compared with a misspelling, and their grammar."""

import re
import unicodedata
from functools import lru_cache
from typing import Self

from designlab.core.name_checks import Check, FileCheck, NameCheck

_SINGULARS = (
    (r"(zomb|cook|pix|gen|brown|\bp|\bt)ies$", r"\1ie"),
    (r"ies$", "y"),
    (r"(?i)(\bli|kni|wi)ves$", r"\1fe"),
    (r"(?i)(wol|el|hal|cal|dwar|scar|whar|thie|lea|shea|loa)ves$", r"\1f"),
    (r"(?i)(cache|niche|avalanche|\baxe|pickaxe)s$", r"\1"),
    (r"(?i)(bonus|virus|cactus|octopus|\bbus|\bgas)es$", r"\1"),
    (r"(ss|x|ch|sh|hero|tato|domino)es$", r"\1"),
    (r"men$", "man"),
    (r"(?<![sui])s$", ""),
)
_PLURALS = (
    (r"(?i)(infantry|cavalry|artillery|sheep|deer|fish|craft|samurai)$", r"\1"),
    (r"(?i)(wol|el|hal|cal|dwar|scar|whar|thie|lea|shea|loa)f$", r"\1ves"),
    (r"(?i)(\bli|kni|wi)fe$", r"\1ves"),
    (r"(?i)(?<!hu)(?<!sha)(?<!talis)(?<!\bro)(?<!ger)(?<!otto)(?<!nor)(m)an$", r"\1en"),
    (r"(?i)\b(g)oose$", r"\1eese"),
    (r"(?i)\b(m)ouse$", r"\1ice"),
    (r"([^aeiou])y$", r"\1ies"),
    (r"(s|x|ch|sh|hero|tato|domino)$", r"\1es"),
    (r"$", "s"),
)


class _Checked(str):
    """A string that is compared by a check of its own. It is pickled as a plain one."""

    # A subclass of str cannot be compiled, so each string holds the compiled methods of its check.
    __slots__ = ("__eq__", "__ne__")
    __hash__ = str.__hash__

    @classmethod
    def _with(cls, check: Check) -> Self:
        string = str.__new__(cls, check.text)
        setattr(string, "__eq__", check.equals)  # noqa: B010 (mypy refuses the assignment)
        setattr(string, "__ne__", check.differs)  # noqa: B010
        return string

    def __reduce__(self) -> tuple[type[str], tuple[str]]:
        return str, (str(self),)


class Name(_Checked):
    """A string for which `piece.owner == "white"` raises instead of being quietly false.

    An unrelated word is simply unequal, so a rule about queens also runs in a game without any.
    """

    __slots__ = ()

    def __new__(cls, text: str, siblings: tuple[str, ...] = (), letters: str = "") -> Self:
        return cls._with(NameCheck(str(text), siblings, letters))


class FileLetter(_Checked):
    """A file's letter, for which `square.file == 3` raises instead of being quietly false."""

    __slots__ = ()

    def __new__(cls, text: str) -> Self:
        return cls._with(FileCheck(str(text)))


def folded(name: str) -> str:
    """A place's name without what people vary freely: case, spaces and typography."""
    plain = unicodedata.normalize("NFKC", name).casefold().replace("’", "'")
    return re.sub(r"[\s_\ufeff\u200b]+", "", re.sub("[\u2010-\u2015\u2212]", "-", plain))


def as_words(identifier: str) -> str:
    """'KingSafety' and 'king_safety' both become 'King safety'."""
    spaced = re.sub(r"(?<=[a-zA-Z0-9])(?=[A-Z][a-z])|(?<=[a-z])(?=[A-Z])|_+", " ", identifier)
    return spaced.strip().capitalize()


def capitalised(words: str) -> str:
    """As they open a sentence. `str.capitalize` would also make "Red's" into "red's"."""
    return words[:1].upper() + words[1:]


def with_article(noun: str) -> str:
    """'a pawn', 'an archer', 'a unicorn'."""
    return f"{'an' if re.match('(?!uni|eu|one|us[eu])[aeiou]', noun.lower()) else 'a'} {noun}"


def plural(noun: str) -> str:
    """'soldiers', 'spies', 'foxes', 'wolves', 'spearmen', 'cavalry'."""
    return _inflected(str(noun), _PLURALS)


def singular(nouns: str) -> str:
    """'soldier', 'army', 'fox', 'zombie', 'wolf', 'man'. A word such as 'gold' stays as it is."""
    return _inflected(str(nouns), _SINGULARS)


@lru_cache(maxsize=1024)
def _inflected(word: str, endings: tuple[tuple[str, str], ...]) -> str:
    for ending, replacement in endings:
        changed, found = re.subn(ending, replacement, word)
        if found:
            return changed
    return word


def possessive(name: str) -> str:
    """White's, Smugglers'."""
    return f"{name}'" if name.endswith(("s", "S")) else f"{name}'s"


def counted(number: int, noun: str) -> str:
    """'1 soldier', '7 soldiers'."""
    return f"{number:,} {noun if number == 1 else plural(noun)}"
