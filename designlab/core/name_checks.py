# mypyc: compiled
"""How the checked strings of `names.py` compare. Rules do it in their innermost loops."""

from typing import Final

from designlab.core.errors import DesignLabError, nearest


class Check:
    """Compares one string with anything, and raises where False would hide a mistake."""

    def __init__(self, text: str) -> None:
        self.text: Final = text

    def equals(self, other: object) -> bool:
        if not isinstance(other, str):
            self._check_value(other)
            return False
        # In plain Python, `==` would ask another checked string for its opinion.
        if len(other) == len(self.text) and other.startswith(self.text):
            return True
        if type(other) is str:
            self._check_word(other)
        return False

    def differs(self, other: object) -> bool:
        return not self.equals(other)

    def _check_word(self, other: str) -> None:
        """Raise if this different word was meant for the text."""

    def _check_value(self, other: object) -> None:
        """The same, for what is no string at all."""


class NameCheck(Check):
    def __init__(self, text: str, siblings: tuple[str, ...], letters: str) -> None:
        super().__init__(text)
        self._letters: Final = letters.casefold()
        # Each word is judged only once.
        self._unrelated: Final = {str(word) for word in siblings}

    def _check_word(self, other: str) -> None:
        if other not in self._unrelated:
            is_letter = len(other) == 1 and other.casefold() in self._letters
            if is_letter or nearest(other, [self.text], cutoff=0.8):
                raise DesignLabError(f"This game has no {other!r}. Did you mean {self.text!r}?")
            self._unrelated.add(other)


class CardCheck(NameCheck):
    def _check_value(self, other: object) -> None:
        if type(other) is int and self.text == str(other):
            raise DesignLabError(
                f"A card equals its name, {self.text!r}, and never the number {other}. "
                "For the number use card.value."
            )


class FileCheck(Check):
    def _check_value(self, other: object) -> None:
        if type(other) is int:
            raise DesignLabError(
                f"A file is a letter, such as {self.text!r}, so it is never {other}. "
                "For a number use square.column, which counts from 0."
            )
