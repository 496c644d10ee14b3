# mypyc: compiled
"""Something that a player, or chance, can do."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING, Any, Final, cast

from mypy_extensions import i64

from designlab.core.cards.deck import Card
from designlab.core.engine.equipment import Piece, Place
from designlab.core.errors import DesignLabError, quoted
from designlab.core.numpy_values import native
from designlab.core.read_only import FixedEffects, guard

if TYPE_CHECKING:
    from designlab.core.engine.equipment import Equipment
    from designlab.core.engine.position import Position
    from designlab.core.engine.rule import Rule

_NO_EFFECTS: Final[list[Effect]] = []
_NOTHING: Final[object] = ()
# Compiled code looks a global up by its name, unless it is final.
_CARD: Final[Any] = Card
_AS_VALUE: Final = "Pass anything else as value=."


class Action:
    """A move, another decision, or one result of a roll. `str(action)` is its notation.

    name: "move" for a piece's ordinary move, else a word of the rule's such as "hold" or "bomb".
    piece: the piece that acts, if there is one.
    origin: where it starts: the piece's square, or the place that tokens are to leave.
    target, via: the square aimed at, and the squares stopped on along the way. A name will do.
    value: what was rolled or chosen, or the kind that a piece is promoted to.
    card: the card that it plays, which may also stand in place of the target or as the value.
        By itself, it means "play".
    faces: the faces of the dice that give this result.
    effects: what it does. A "move" of a piece moves it; otherwise the default is nothing, and
        the rule that offered it acts in its `resolve` hook.
    notation: how it is written, if not in the usual way.
    """

    def __init__(
        self,
        name: object,
        target: object = None,
        *,
        piece: object = None,
        origin: object = None,
        via: object = (),
        value: Any = None,
        card: Any = None,
        faces: object = (),
        effects: object = None,
        notation: object = "",
    ) -> None:
        if not isinstance(name, str):
            raise _refusal("name", "a word, which comes first as in dl.Action('aim', 'e4')", name)
        if piece is not None and not isinstance(piece, Piece):
            raise _refusal("piece", "a piece, such as pos['e4']", piece)
        if not isinstance(notation, str):
            raise _refusal("notation", "text in quotation marks", notation)
        if card is not None and not isinstance(card, str):
            raise _refusal("card", "a card, such as one of self.hand[pos, pos.player]", card)
        if notation and type(notation) is _CARD:
            notation = cast(Card, notation).name
        if card is None and type(name) is _CARD:
            name, card = "play", name
        elif card is None and type(target) is _CARD:
            card, target = target, None
        elif card is None and type(value) is _CARD and value._zone is not None:
            card = value
        if value is None:
            value = card
        self.card: Any = card
        self.name: str = name
        self.piece: Piece | None = piece
        self.origin: Place | None = None if piece is None else piece.square
        if origin is not None:
            self.origin = _as_origin(origin, piece)
        self.target: Place | None = None if target is None else _as_target(target)
        self.via: tuple[Place, ...] = () if via is _NOTHING else _as_stops(via)
        is_plain = value is None or type(value) is int or type(value) is str
        self.value: Any = value if is_plain else native(value)
        self.faces: tuple[int, ...] = () if faces is _NOTHING else _as_faces(faces)
        self.notation: str = notation
        # Its effects, or the action whose effects it shares.
        self._doing: list[Effect] | Action = _NO_EFFECTS
        # The rule that resolves it.
        self.rule: Rule | None = None
        # The State that handed it out, which knows its notation in context.
        self.state: Any = None
        # The squares of a plain move: one from the table, which does nothing else. No copy is one.
        self.from_index: i64 = -1
        self.to_index: i64 = -1
        self._key = ""
        # Its maker may change it. What the engine hands out is shared, and so sealed.
        self._sealed = False
        if effects is not None:
            self._doing = _as_effects(effects)
        elif name == "move" and (piece is not None or origin is None):
            self._doing = _moves_along(self.origin, self.via, self.target)

    @property
    def effects(self) -> list[Effect]:
        """What it does, in order."""
        if self._sealed:
            return FixedEffects(self.doing())
        if self._doing is _NO_EFFECTS:
            self._doing = []
        return self.doing()

    @effects.setter
    def effects(self, effects: list[Effect]) -> None:
        self._doing = _as_effects(effects)

    def doing(self) -> list[Effect]:
        """The effects, for the engine, which leaves the list alone."""
        doing = self._doing
        return doing.doing() if isinstance(doing, Action) else doing

    def plain_move(self) -> Action:
        """The plain move whose effects it shares, or else itself."""
        doing = self._doing
        return doing if isinstance(doing, Action) and doing.from_index >= 0 else self

    def is_only_a_word(self) -> bool:
        if self.target is not None or self.origin is not None or self.value is not None:
            return False
        if self.piece is not None or self.card is not None or self.rule is not None:
            return False
        others = len(self.via) + len(self.faces) + len(self.notation) + len(self.doing())
        return others == 0 and type(self.name) is str

    def sealed(self) -> Action:
        self._sealed = True
        return self

    def copy(self) -> Action:
        """A copy that knows no state, and so no secret."""
        return _Copy(self, None).sealed()

    def bound(self, rule: Rule | None, equipment: Equipment) -> Action:
        """A sealed copy on one game's own squares, which `rule` resolves unless another does."""
        twin = _Copy(self, None)
        if self.rule is None:
            twin.rule = rule
        if self.piece is None and self.origin is not None:
            twin.origin = equipment.place(self.origin)
        if self.target is not None:
            twin.target = _own_target(self.target, equipment)
        if self.via:
            twin.via = tuple([equipment.place(stop) for stop in self.via])
        effects = self.doing()
        twin._doing = [effect.bound(equipment) for effect in effects] if effects else _NO_EFFECTS
        return twin.sealed()

    def with_effects(self, *effects: object) -> Action:
        """The same action, doing these things instead."""
        twin = _Copy(self, None)
        twin._doing = _as_effects(effects[0] if len(effects) == 1 else effects)
        return twin

    def victim(self, pos: Position) -> Piece | None:
        """The first piece that this action would capture or remove, if any."""
        if self.to_index >= 0:
            return pos.at(self.to_index)
        for effect in self.doing():
            victim = effect.victim(pos)
            if victim is not None and victim is not self.piece:
                return victim
        return None

    @property
    def key(self) -> str:
        """Notation that needs no position, such as "g1-f3" or "bomb e4". It defines equality."""
        if self.notation:
            return self.notation
        if self._key:
            return self._key
        key = self._spelt_out()
        if self._sealed:
            self._key = key
        return key

    def stops(self) -> list[str]:
        """The names of its squares, from the origin to the target."""
        return [stop.name for stop in [self.origin, *self.via, self.target] if stop is not None]

    def _spelt_out(self) -> str:
        words = [] if self.name == "move" else [self.name]
        if self.card is not None:
            words.append(str(self.card))
        words.append("-".join(self.stops()))
        if isinstance(self.value, tuple):
            words.extend([str(part) for part in self.value])
        elif (
            self.value is not None and self.value is not self.target and self.value is not self.card
        ):
            words.append(str(self.value))
        return " ".join([word for word in words if word])

    def uci(self) -> str:
        """A move as chess programs write it, such as "e7e8q". Other actions give their key."""
        if self.piece is None or " " in self.key:
            return self.key
        return self.key.replace("-", "").replace("=", "").lower()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Action) and (self is other or self.key == other.key)

    def __hash__(self) -> int:
        return hash(self.key)

    def __str__(self) -> str:
        return self.key if self.state is None else str(self.state.notation(self))

    def __repr__(self) -> str:
        return f"<Action {self.__str__()}>"

    def __reduce__(self) -> tuple[object, ...]:
        if self._sealed or self.piece is not None:
            return Action, (self.key,)
        # A designer's own, perhaps among a step's options, must reach a worker whole.
        parts = {"origin": self.origin, "via": self.via, "value": self.value, "faces": self.faces}
        made = partial(
            Action, effects=self.doing(), notation=self.notation, card=self.card, **parts
        )
        return made, (self.name, self.target)


class _Copy(Action):
    """Every step of play makes dozens, so it skips `Action`'s checks."""

    def __init__(self, shared: Action, state: object) -> None:
        self.name = shared.name
        self.piece = shared.piece
        self.origin = shared.origin
        self.target = shared.target
        self.via = shared.via
        self.value = shared.value
        self.card = shared.card
        self.faces = shared.faces
        self.notation = shared.notation
        # Most copies are never played, and their effects are seldom in the processor's cache.
        self._doing = shared
        self.rule = shared.rule
        self.state = state
        self.from_index = -1
        self.to_index = -1
        self._key = ""
        self._sealed = False


def in_context(actions: list[Action], state: object) -> list[Action]:
    """Copies of shared actions that know the state in which they are legal."""
    return [_Copy(action, state).sealed() for action in actions]


def _refusal(name: str, takes: str, value: object) -> DesignLabError:
    return DesignLabError(f"An action's {name} takes {takes}, not {quoted(value)}.")


def _as_target(target: object) -> Place:
    if isinstance(target, Place):
        return target
    if isinstance(target, (Piece, str)):
        return as_place(target, "")
    raise DesignLabError(f"An action's target must be a square, not {quoted(target)}. {_AS_VALUE}")


def _as_origin(origin: object, piece: object) -> Place:
    place = as_place(origin, "An action's origin")
    if not isinstance(piece, Piece):
        return place
    if place.name != piece.square.name:
        raise DesignLabError(f"The action of {piece} cannot start on {place}. Leave origin out.")
    return piece.square


def _own_target(target: Place, equipment: Equipment) -> Place:
    if target.index < 0 and equipment.place_if_any(target.name) is None:
        raise DesignLabError(
            f"An action's target must be a {equipment.board.noun}, not {target.name!r}. "
            f"{equipment.board.extent(target.name)} {_AS_VALUE}"
        )
    return equipment.place(target)


def _several(given: Any) -> list[Any]:
    return list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]


def _as_stops(via: object) -> tuple[Place, ...]:
    return tuple([as_place(stop, "An action's via") for stop in _several(via)])


def _as_faces(given: object) -> tuple[int, ...]:
    faces = native(_several(given))
    if not all(isinstance(face, int) for face in faces):
        raise _refusal("faces", "whole numbers, such as (3, 4)", given)
    return tuple(faces)


def _as_effects(given: Any) -> list[Effect]:
    effects = given.copy() if type(given) is list else _several(given)
    for effect in effects:
        if not isinstance(effect, Effect):
            raise _refusal("effects", "dl.Move, dl.Remove, dl.Put and dl.Change", effect)
    return effects


def _moves_along(origin: Place | None, via: tuple[Place, ...], end: Place | None) -> list[Effect]:
    if origin is None or end is None:
        raise DesignLabError(
            "A move needs its piece and its target, as in Action('move', square, piece=piece). "
            "For tokens, give origin= in place of piece=."
        )
    effects: list[Effect] = []
    for stop in via:
        effects.append(Move(origin, stop))
        origin = stop
    effects.append(Move(origin, end))
    return effects


guard(
    Action,
    "Return another in its place: action.with_effects(...), or a new dl.Action(...).",
)


class Effect:
    """One change to the board, at `square`. If it fails, the action's later ones are dropped."""

    def __init__(self, square: Place) -> None:
        self.square = square
        self._sealed = True

    def apply(self, pos: Position) -> bool:
        raise NotImplementedError

    def victim(self, pos: Position) -> Piece | None:
        """The piece that this would take off the board."""
        return None

    def bound(self, equipment: Equipment) -> Effect:
        """The same effect on one game's own squares, where it was given names."""
        return self


class Move(Effect):
    """Move the piece on `origin` to `target`, capturing what stands there."""

    def __init__(self, origin: object, target: object) -> None:
        self.origin = as_place(origin, "A Move's origin")
        super().__init__(as_place(target, "A Move's target"))

    def apply(self, pos: Position) -> bool:
        piece = pos.at(self.origin.index)
        return piece is not None and pos.move_piece(piece, self.square)

    def victim(self, pos: Position) -> Piece | None:
        return pos[self.square]

    def bound(self, equipment: Equipment) -> Effect:
        origin, target = equipment.place(self.origin), equipment.place(self.square)
        return self if origin is self.origin and target is self.square else Move(origin, target)

    def __reduce__(self) -> tuple[object, ...]:
        return Move, (self.origin, self.square)

    def __repr__(self) -> str:
        return f"Move({self.origin.name}, {self.square.name})"


class Remove(Effect):
    """Take the piece on `square` off the board. `captor` is the square of the piece that does."""

    def __init__(self, square: object, cause: str = "capture", captor: object = None) -> None:
        self.cause = cause
        self.captor = None if captor is None else as_place(captor, "A Remove's captor")
        super().__init__(as_place(square, "A Remove's square"))

    def apply(self, pos: Position) -> bool:
        piece = pos.at(self.square.index)
        captor = None if self.captor is None else pos.at(self.captor.index)
        return piece is not None and pos.remove_piece(piece, self.cause, captor)

    def victim(self, pos: Position) -> Piece | None:
        return pos[self.square]

    def bound(self, equipment: Equipment) -> Effect:
        square = equipment.place(self.square)
        captor = None if self.captor is None else equipment.place(self.captor)
        is_own = square is self.square and captor is self.captor
        return self if is_own else Remove(square, self.cause, captor)

    def __reduce__(self) -> tuple[object, ...]:
        return Remove, (self.square, self.cause, self.captor)

    def __repr__(self) -> str:
        captor = "" if self.captor is None else f", {self.captor.name}"
        return f"Remove({self.square.name}, {self.cause!r}{captor})"


class Put(Effect):
    """Put a new piece of the player whose turn it is on `square`."""

    def __init__(self, square: object, kind: str) -> None:
        self.kind = kind
        super().__init__(as_place(square, "A Put's square"))

    def apply(self, pos: Position) -> bool:
        return pos.place_for(pos.mover(), pos.equipment.index(self.square), self.kind)

    def bound(self, equipment: Equipment) -> Effect:
        square = equipment.place(self.square)
        return self if square is self.square else Put(square, self.kind)

    def __reduce__(self) -> tuple[object, ...]:
        return Put, (self.square, self.kind)

    def __repr__(self) -> str:
        return f"Put({self.square.name}, {self.kind!r})"


class Change(Effect):
    """Turn the piece on `square` into another kind."""

    def __init__(self, square: object, kind: str) -> None:
        self.kind = kind
        super().__init__(as_place(square, "A Change's square"))

    def apply(self, pos: Position) -> bool:
        return pos.change(self.square, self.kind)

    def bound(self, equipment: Equipment) -> Effect:
        square = equipment.place(self.square)
        return self if square is self.square else Change(square, self.kind)

    def __reduce__(self) -> tuple[object, ...]:
        return Change, (self.square, self.kind)

    def __repr__(self) -> str:
        return f"Change({self.square.name}, {self.kind!r})"


def as_place(where: object, what: str) -> Place:
    """The square meant by a square, a piece or a name."""
    if isinstance(where, Place):
        return where
    if isinstance(where, Piece):
        return where.square
    if isinstance(where, str):
        name = where.strip()
        return Place(name.lower() if name[1:].isdecimal() else name, -1)
    raise DesignLabError(
        f"{what} takes a square, its name such as 'e4', or the piece on it, not {quoted(where)}."
    )


guard(Effect, "Make another effect, and return action.with_effects(...).")
