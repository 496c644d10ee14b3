"""A kind of piece, as data."""

from collections.abc import Hashable, Sequence
from dataclasses import KW_ONLY, dataclass

from designlab.core import arguments
from designlab.core.errors import DesignLabError, quoted
from designlab.core.numpy_values import native
from designlab.core.read_only import guard


@dataclass(frozen=True)
class Kind:
    """A kind of piece.

    name: what rules call it, such as "queen".
    letter: how positions write it: in capitals for the first player and small for the second.
        Give one letter for each player ("XO"), and then the neutral side, to choose them yourself.
        Any others get letters that are spare.
    value: its points as material.
    moves: how it moves, made with `step` and `slide`.
    promotes_to: the kinds that it may become on the far rank.
    royal: the game hangs on it, like a king.
    art: the name of a bundled drawing, a letter, an emoji or SVG text.
    """

    name: str
    letter: str = ""
    _: KW_ONLY
    value: int = 1
    moves: Sequence[Hashable] = ()
    promotes_to: Sequence[str] = ()
    royal: bool = False
    art: str | None = None

    _sealed = True

    def __post_init__(self) -> None:
        for name in ("name", "value", "art"):
            object.__setattr__(self, name, native(getattr(self, name)))
        if not isinstance(self.name, str) or not self.name.strip():
            raise arguments.refusal("name", "a word such as 'pawn'", self.name)
        letter = arguments.text("letter", self.letter, "a letter such as 'P'")
        letter = letter or self.name[0].upper()
        if any(c.isdigit() or c in "/.= \t\n" for c in letter):
            raise DesignLabError(
                f"{quoted(letter)} cannot stand for a {self.name} in a position's text. "
                "Give it a letter, as in Kind('pawn', 'P')."
            )
        if not isinstance(self.value, int) or abs(self.value) > 1_000_000:
            raise arguments.refusal("value", "a whole number up to a million", self.value)
        object.__setattr__(self, "letter", letter)
        object.__setattr__(self, "moves", _as_tuple(self.moves))
        for way in self.moves:
            if not hasattr(way, "offsets"):
                raise DesignLabError(
                    f"moves takes steps and slides, such as dl.step('forward') or "
                    f"dl.step([(1, 2)]), not {quoted(way)}."
                )
        kinds = arguments.words("promotes_to", self.promotes_to, "kinds' names, such as ['queen']")
        object.__setattr__(self, "promotes_to", kinds)
        object.__setattr__(self, "royal", arguments.flag("royal", self.royal))
        if self.art is not None:
            arguments.text("art", self.art, "a drawing's name, a letter, an emoji or SVG text")

    def letter_of(self, seat: int) -> str:
        """The letter of this kind when the player in that seat, counted from 0, owns it.

        It is "" where the game picks a spare one.
        """
        if len(self.letter) > 1 and seat < len(self.letter):
            return self.letter[seat]
        if len(self.letter) == 1 and seat < 2:
            return self.letter.lower() if seat else self.letter.upper()
        return ""


def _as_tuple(one_or_many: object) -> tuple[object, ...]:
    return tuple(one_or_many) if isinstance(one_or_many, list | tuple) else (one_or_many,)


guard(
    Kind,
    "Make a variant with game.replace(kinds=[...]). In play, use pos.change or a dl.PieceVar.",
)
