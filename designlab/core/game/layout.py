"""The base classes of a board (`Layout`) and of how its positions and actions are written."""

from __future__ import annotations

import re
import unicodedata
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar
from urllib.parse import quote_plus, unquote_plus

from designlab.core.engine.store import MOVER, TURN
from designlab.core.errors import BadPosition, hint, listed, quoted
from designlab.core.game import rule_identity
from designlab.core.names import possessive

if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Sequence

    from designlab.core.engine.actions import Action
    from designlab.core.engine.equipment import Place
    from designlab.core.engine.position import Position
    from designlab.core.game.geometry import Geometry

# What word processors and web pages put in place of the plain characters.
_TYPESET = str.maketrans("‐‑‒–—−×", "------x", "\ufeff\u200b")


def plain(text: str) -> str:
    """The text with ordinary dashes and single spaces."""
    return " ".join(text.translate(_TYPESET).split())


def squeezed(text: str) -> str:
    """The text without what people vary freely: case, and spaces beside anything but digits."""
    words = unicodedata.normalize("NFC", plain(text)).casefold().replace(",", " ").split()
    return "".join(f" {word}" if word.lstrip("-")[:1].isdigit() else word for word in words).strip()


def no_piece(pos: Position, square: str) -> str:
    """Says that a square is empty, or only looks empty if a designer's rule may hide pieces."""
    may_hide = not all(rule_identity.is_built_in(type(rule)) for rule in pos.ruleset.conceal)
    return f"there is no piece on {square}" + (f" that {pos.player} can see" if may_hide else "")


@dataclass(frozen=True)
class Notation:
    """The pieces as the board writes them, then the side to move. Moves are `c3-c4` or `c3c4`."""

    def write_position(self, pos: Position) -> str:
        """The standard fields of a position's text."""
        side = _side_words(pos)[pos.mover()]
        return f"{pos.board.write_pieces(pos)} {side}" if pos.board.writes_pieces(pos) else side

    def read_position(self, pos: Position, fields: Sequence[str]) -> None:
        """Fill a position that has no pieces from the standard fields."""
        if pos.board.writes_pieces(pos):
            if not fields:
                raise BadPosition("The position's text is empty. It starts with the pieces.")
            pos.board.read_pieces(pos, fields[0])
            fields = fields[1:]
        if not fields:
            return
        words = _side_words(pos)
        given = "".join(fields).casefold()
        for index, word in enumerate([*words, *pos.players]):
            if given == "".join(word.split()).casefold():
                pos.write(MOVER, index % len(words))
                pos.write(TURN, index % len(words) + 1)
                return
        text = " ".join(fields)
        raise BadPosition(f"{quoted(text)} is not a side to move. {hint(text, words)}")

    def write_action(self, pos: Position, action: Action, legal: Sequence[Action]) -> str:
        """How a legal action is written."""
        return action.key

    def meanings(
        self, pos: Position, text: str, actions: Sequence[Action]
    ) -> Iterator[list[Action]]:
        """The actions that the text can mean: first read strictly, then ever more freely."""
        yield [action for action in actions if action.key == text]
        wanted = squeezed(text)
        yield [action for action in actions if squeezed(action.key) == wanted]
        wanted = _bare(text)
        yield [action for action in actions if _bare(action.key) == wanted]
        yield [a for a in actions if a.card is not None and _bare(str(a.card)) == wanted]
        # A move of tokens may be given without its name, its amount, or both.
        moves = [a for a in actions if a.piece is None and a.origin is not None and not a.notation]
        yield [action for action in moves if wanted in map(_bare, _short_forms(action))]

    def explain(self, pos: Position, text: str) -> str | None:
        """Why text that matches no action on offer is wrong, if the notation can tell."""
        move = re.fullmatch(r"([a-z]+[0-9]+)[a-z]+[0-9]+", _bare(text))
        origin = pos.equipment.place_if_any(move[1] if move else text.rpartition("-")[0])
        if origin is None or not pos.equipment.kinds:
            return None
        piece = pos[origin]
        if piece is None:
            return no_piece(pos, origin.name)
        if piece.seat != pos.mover():
            owners, movers = possessive(piece.owner), possessive(pos.player)
            return f"the piece on {origin} is {owners}, and it is {movers} turn"
        return f"the {piece.kind} on {origin} does not move that way"


def _bare(notation: str) -> str:
    """A move without the optional marks between its squares."""
    return re.sub(r"(?<=[0-9])[-x:=](?=[a-z])", "", squeezed(notation))


def pieces_as_list(pieces: Iterable[tuple[str, str]]) -> str:
    """Places' names and their pieces' letters as one word: `K@Port,k@North+Ridge`, or `-`."""

    def escaped(name: str) -> str:
        return re.sub(r"[^\w.()-]", lambda found: quote_plus(found[0], safe=""), name)

    return ",".join(f"{letter}@{escaped(name)}" for name, letter in pieces) or "-"


def listed_pieces(text: str) -> list[tuple[str, str]]:
    """What `pieces_as_list` was given."""
    text = re.sub(r",\s+", ",", text.strip())
    if text != "-" and not re.fullmatch(r"(.@[^,]+(,|$))*", text):
        raise BadPosition(
            f"{quoted(text)} is not a list of pieces. Write a letter, @ and a place for each, "
            "as in K@Port,k@North+Ridge, or - for none."
        )
    return [(unquote_plus(name), letter) for letter, name in re.findall(r"(.)@([^,]+),?", text)]


def _short_forms(action: Action) -> list[str]:
    way = "-".join(action.stops())
    return [way, f"{action.name} {way}", action.key.removeprefix(f"{action.name} ")]


def _side_words(pos: Position) -> list[str]:
    """Initials where they tell the players apart, else whole names, else numbers."""
    initials = [player[:1].lower() for player in pos.players]
    if len(set(initials)) == len(initials) and all(initial.isalnum() for initial in initials):
        return initials
    names = ["".join(player.split()) for player in pos.players]
    if all(names) and len({name.casefold() for name in names}) == len(names):
        return names
    return [f"#{seat + 1}" for seat in range(len(names))]


@dataclass(frozen=True)
class Layout:
    """No board at all. Subclasses have places, and must be immutable and hashable."""

    # What the rulebook and errors call a place.
    noun: ClassVar[str] = "square"

    @property
    def squares(self) -> Sequence[Place]:
        """Every place, in the order of their indexes."""
        return ()

    def set_up(self, pos: Position) -> None:
        """Put the pieces where a game starts."""

    def starting_letters(self) -> str:
        """Text that has the letter of each piece that `set_up` places, and no other."""
        return ""

    def check_players(self, players: Sequence[str]) -> None:
        """Refuse a game whose players the board does not suit."""

    def notation(self) -> Notation:
        """How positions and actions are written unless the game says otherwise."""
        return Notation()

    def writes_pieces(self, pos: Position) -> bool:
        """Whether a position's text has a field for the pieces."""
        return bool(pos.size and pos.equipment.kinds)

    def write_pieces(self, pos: Position) -> str:
        return pieces_as_list((piece.square.name, piece.letter) for piece in pos.pieces())

    def read_pieces(self, pos: Position, text: str) -> None:
        codes = pos.equipment.codes_by_letter
        for name, letter in listed_pieces(text):
            place = pos.equipment.place_if_any(name)
            if place is None:
                raise BadPosition(f"There is no {self.noun} {quoted(name)}. {self.extent(name)}")
            if letter not in codes:
                raise BadPosition(
                    f"{place} has {letter!r}, which is no piece of this game. "
                    f"The letters are {listed(codes)}."
                )
            if pos[place] is not None:
                raise BadPosition(f"{place} is given two pieces. It can hold only one.")
            pos.set_code(place.index, codes[letter])

    def geometry(self) -> Geometry | None:
        """How the empty board is drawn. A subclass with places must give one."""
        return None

    def shape(self) -> dict[str, int] | None:
        """The board's size, for `View.to_dict`."""
        return {"places": len(self.squares)} if self.squares else None

    def describe(self) -> str:
        """The board, for the rulebook."""
        return ""

    def summary(self) -> str:
        """Its kind and size. Saved files hold these words, and those of `facts`."""
        return f"{len(self.squares)} places" if self.squares else "none"

    def facts(self) -> list[str]:
        """What rules can know of each place, which tells two boards of one size apart."""
        return []

    def extent(self, missing: object = None) -> str:
        """Which places there are, for an error message about one that is not."""
        return "This game has no board."

    def __repr__(self) -> str:
        return "<No board>"
