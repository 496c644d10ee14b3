# mypyc: compiled
"""How a variable's values fit an integer cell, and how they are written in a position's text."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Any, Final

from mypy_extensions import i64

from designlab.core.engine.places import Place
from designlab.core.errors import DesignLabError, hint, quoted
from designlab.core.numpy_values import native

if TYPE_CHECKING:
    from designlab.core.engine.equipment import Equipment

# Numbers stand for themselves. The codes above them stand for everything else.
LARGEST_NUMBER: Final = 10**15
NOTHING: Final = 1 << 52
FIRST_PLACE: Final = NOTHING + 1
_FIRST_WORD: Final = NOTHING + (1 << 20)
_NUMBER: Final = r"[-+]?[0-9]{1,18}"
_CONSTANTS: Final = {"true": True, "yes": True, "false": False, "no": False, "none": None}


class Codec:
    """Converts the values of one variable in one game."""

    def __init__(
        self, name: str, equipment: Equipment, initial: object, choices: tuple[str, ...]
    ) -> None:
        self.name = name
        self.equipment = equipment
        self.is_flag = isinstance(initial, bool)
        self.words: list[str] = [*equipment.players, *equipment.kind_names, *choices]
        if isinstance(initial, str) and initial not in equipment.places_by_name:
            self.words.append(initial)
        self.word_indexes: dict[str, int] = {}
        for index, word in enumerate(self.words):
            self.word_indexes.setdefault(str(word), index)

    def encode(self, value: Any) -> i64:
        if isinstance(value, int):
            number: int = value
            if number > LARGEST_NUMBER or number < -LARGEST_NUMBER:
                raise DesignLabError(f"{self.name!r} holds numbers up to {LARGEST_NUMBER:,}.")
            return int(number)
        if value is None:
            return NOTHING
        if isinstance(value, Place) and value.name in self.equipment.places_by_name:
            return FIRST_PLACE + self.equipment.place(value).index
        if isinstance(value, str) and value in self.word_indexes:
            return _FIRST_WORD + self.word_indexes[value]
        if isinstance(value, str) and value in self.equipment.places_by_name:
            return FIRST_PLACE + self.equipment.place(value).index
        if isinstance(value, str):
            raise DesignLabError(
                f"{self.name!r} cannot hold {quoted(value)}. {hint(value, self.word_indexes)} "
                "To store a new word, declare it with choices=[...]."
            )
        plain = native(value, 0)
        if plain is not value:
            return self.encode(plain)
        raise DesignLabError(
            f"{self.name!r} cannot hold {quoted(value)}. A variable holds a whole number, True or "
            "False, None, a square, or the name of a player or a kind."
        )

    def decode(self, code: i64) -> Any:
        if code < NOTHING:
            return code == 1 if self.is_flag and (code == 0 or code == 1) else code
        if code == NOTHING:
            return None
        if code < _FIRST_WORD:
            return self.equipment.places[code - FIRST_PLACE]
        return self.words[code - _FIRST_WORD]

    def spelling(self, code: i64) -> str:
        """Text that `parse` reads back. A # goes before what would be taken for another word."""
        text = str(self.decode(code))
        for _ in range(len(self.words) + 2):
            if text and self.encode(self.parse(text)) == code:
                return text
            text = "#" + text
        raise DesignLabError(f"{self.name!r} holds {self.decode(code)!r}, which has no text.")

    def parse(self, text: str) -> Any:
        """The value that has this `spelling`, or that a person meant by it."""
        if text in self.word_indexes:
            return text
        if re.fullmatch(_NUMBER, text):
            return int(text)
        folded = text.lower()
        for word in self.word_indexes:
            if word.lower() == folded:
                return word
        bare = folded.lstrip("#")
        if re.fullmatch(_NUMBER, bare):
            return int(bare)
        if bare in _CONSTANTS:
            return _CONSTANTS[bare]
        return self.equipment.places_by_name.get(bare, folded) if bare else bare
