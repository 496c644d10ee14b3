"""Names of players and kinds, which raise when compared with a misspelling, and their grammar."""

import re
import unicodedata

from designlab.core.errors import DesignLabError, nearest

_SINGULARS = (
    (r"(zomb|cook|pix|gen|brown|\bp|\bt)ies$", r"\1ie"),
    (r"ies$", "y"),
    (r"(l|ar|ie|ea|oa)ves$", r"\1f"),
    (r"(ss|x|ch|sh|hero|tato|domino)es$", r"\1"),
    (r"men$", "man"),
    (r"(?<![sui])s$", ""),
)


class _Checked(str):
    """A string with an `__eq__` of its own, which `!=` follows. It is pickled as a plain one."""

    __slots__ = ()

    def __ne__(self, other: object) -> bool:
        return not self.__eq__(other)

    def __reduce__(self) -> tuple[type[str], tuple[str]]:
        return str, (str(self),)


class Name(_Checked):
    """A string for which `piece.owner == "white"` raises instead of being quietly false.

    An unrelated word is simply unequal, so a rule about queens also runs in a game without any.
    """

    __slots__ = ("_letters", "_verdicts")
    _letters: str
    _verdicts: dict[str, bool]

    def __new__(cls, text: str, siblings: tuple[str, ...] = (), letters: str = "") -> "Name":
        name = super().__new__(cls, text)
        name._verdicts = {str(word): False for word in siblings} | {str(text): True}
        name._letters = letters.casefold()
        return name

    def __eq__(self, other: object) -> bool:
        # Rules compare names in their innermost loops, so each word is judged only once.
        if type(other) is str:
            verdict = self._verdicts.get(other)
            return self._judged(other) if verdict is None else verdict
        return self is other or str.__eq__(self, other) is True

    __hash__ = str.__hash__

    def _judged(self, other: str) -> bool:
        is_letter = len(other) == 1 and other.casefold() in self._letters
        if is_letter or nearest(other, [self], cutoff=0.8):
            raise DesignLabError(f"This game has no {other!r}. Did you mean {str(self)!r}?")
        self._verdicts[other] = False
        return False


class FileLetter(_Checked):
    """A file's letter, for which `square.file == 3` raises instead of being quietly false."""

    __slots__ = ()

    def __eq__(self, other: object) -> bool:
        if type(other) is int:
            raise DesignLabError(
                f"A file is a letter, such as {str(self)!r}, so it is never {other}. "
                "For a number use square.column, which counts from 0."
            )
        return str.__eq__(self, other) is True

    __hash__ = str.__hash__


def folded(name: str) -> str:
    """A place's name without what people vary freely: case, spaces and typography."""
    plain = unicodedata.normalize("NFKC", name).casefold().replace("’", "'")
    return re.sub(r"[\s_\ufeff\u200b]+", "", re.sub("[\u2010-\u2015\u2212]", "-", plain))


def as_words(identifier: str) -> str:
    """'KingSafety' and 'king_safety' both become 'King safety'."""
    spaced = re.sub(r"(?<=[a-zA-Z0-9])(?=[A-Z][a-z])|(?<=[a-z])(?=[A-Z])|_+", " ", identifier)
    return spaced.strip().capitalize()


def with_article(noun: str) -> str:
    """'a pawn', 'an archer', 'a unicorn'."""
    return f"{'an' if re.match('(?!uni|eu|one|us[eu])[aeiou]', noun.lower()) else 'a'} {noun}"


def plural(noun: str) -> str:
    """'soldiers', 'spies', 'foxes'."""
    if re.search(r"[^aeiou]y$", noun):
        return f"{noun[:-1]}ies"
    return f"{noun}es" if noun.endswith(("s", "x", "ch", "sh")) else f"{noun}s"


def singular(nouns: str) -> str:
    """'soldier', 'army', 'fox', 'zombie', 'wolf', 'man'. A word such as 'gold' stays as it is."""
    for ending, replacement in _SINGULARS:
        noun, found = re.subn(ending, replacement, nouns)
        if found:
            return noun
    return nouns


def possessive(name: str) -> str:
    """White's, Smugglers'."""
    return f"{name}'" if name.endswith(("s", "S")) else f"{name}'s"


def counted(number: int, noun: str) -> str:
    """'1 soldier', '7 soldiers'."""
    return f"{number:,} {noun if number == 1 else plural(noun)}"
