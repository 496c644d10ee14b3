# mypyc: compiled
"""The variables that hold cards."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Any, cast

from mypy_extensions import i64

from designlab.core import arguments
from designlab.core.cards.deck import Deck, deck_of
from designlab.core.cards.zone import Zone
from designlab.core.engine.position import Position
from designlab.core.engine.variables import Codec, Variable
from designlab.core.errors import DesignLabError

if TYPE_CHECKING:
    from designlab.core.engine.equipment import Equipment


class Pile(Variable):
    """Cards that are nobody's, such as a deck or a trick. `self.deck[pos]` lists them.

    cards: what it starts with: names, copies by name, or what `dl.cards` gives.
    seen_by: who sees which cards it holds: "all" or "nobody". Its size always shows. By default
        a pile that starts with cards lies face down, and one that starts empty lies face up.
    ordered: True keeps its cards as they came, with the top one last. Otherwise it is shuffled.
    refill: the pile that is shuffled into this one when a draw finds it empty.
    label, drawn: as for a GameVar.

    A shuffled pile has no bottom: put such cards in a second pile, and make that the `refill`,
    declared above this one. A refill takes all the discards. To leave the top one, shuffle the rest
    in yourself before a draw: `pos.shuffle(self.discards[pos][:-1], self.deck)`.

    `on_event` hears of each card as "draw", "play", "discard", "give", "put on top", "peek" or
    "show", with `event.card` and the player as `event.side`. `outcome` is not asked in the midst of
    a deal. Only what an action shows before any `pos.roll` or `pos.draw` makes it public.

    A draw depends on the seed, the pile and the draw's number, so variants with the same cards get
    the same deck. A game whose only hidden cards are one face-down deck has no secrets, unless a
    rule peeks.
    """

    def __init__(
        self,
        cards: object = (),
        *,
        seen_by: object = None,
        ordered: object = False,
        refill: object = None,
        label: object = "",
        drawn: object = True,
    ) -> None:
        self.cards: Deck = deck_of(cards)
        self.ordered = arguments.flag("ordered", ordered)
        if refill is not None and not isinstance(refill, Pile):
            raise arguments.refusal("refill", "a pile that is declared above this one", refill)
        self.refill: Pile | None = refill
        if refill is not None and (self.ordered or (refill.has_owners() and not self.has_owners())):
            raise DesignLabError(
                "refill= shuffles one pile into another, so this one cannot be ordered, and a "
                "Pile cannot take a PlayerPile. Use pos.shuffle in a hook instead."
            )
        if seen_by is None:
            seen_by = "nobody" if len(self.cards) else "owner" if self.has_owners() else "all"
        elif seen_by in ("owner", "team") and not self.has_owners():
            raise DesignLabError("A Pile has no owner to see it. For hands, use dl.PlayerPile.")
        # Set in the copy that a game makes for itself: one zone, or one for each seat.
        self.zones: tuple[Zone, ...] = ()
        super().__init__(0, label=label, seen_by=seen_by, drawn=drawn)

    def _arguments(self) -> dict[str, Any]:
        names = ("seen_by", "ordered", "refill", "label", "drawn")
        return {name: getattr(self, name) for name in names}

    def bound(self, name: str, offset: i64, equipment: Equipment) -> Variable:
        """It has no cells until the dealer knows all the cards of the game, and seals it."""
        pile: Pile = type(self)(self.cards, **self._arguments())
        pile._sealed = False
        pile.name = name
        pile.declared = self
        pile.codec = Codec(name, equipment, 0, ())
        return pile

    def has_owners(self) -> bool:
        return isinstance(self, PlayerPile)

    def keys(self, equipment: Equipment) -> list[str]:
        return []

    def usage(self) -> str:
        return "[pos, player]" if self.has_owners() else "[pos]"

    def _read(self, pos: Position, key: object) -> Any:
        own = cast(Pile, pos.ruleset.own_variable(self))
        if self.has_owners():
            return own.zones[pos.equipment.seat(key)][pos]
        return own.zones[0][pos]

    def __getitem__(self, key: Any) -> Any:
        if not self.has_owners() and isinstance(key, Position):
            return self._read(key, None)
        is_pair = isinstance(key, tuple) and len(key) == 2
        if self.has_owners() and is_pair and isinstance(key[0], Position):
            return self._read(key[0], key[1])
        raise self._wrong_key()

    def __setitem__(self, key: Any, value: object) -> None:
        raise self._unwritable()

    def set_value_at(self, pos: Position, index: i64, value: object) -> None:
        raise self._unwritable()

    def clear(self, pos: Position) -> None:
        raise self._unwritable()

    def _unwritable(self) -> DesignLabError:
        return DesignLabError(
            f"Cards are never made or lost, so self.{self.name or 'pile'} cannot be set. Move them "
            "with pos.deal, pos.draw, pos.play, pos.discard, pos.give and pos.shuffle."
        )

    def changes(self, pos: Position) -> dict[str, str]:
        held = {str(zone.owner or ""): zone[pos] for zone in self.zones}
        return {owner: ", ".join(cards) or "empty" for owner, cards in held.items()}

    def __reduce__(self) -> tuple[object, ...]:
        return partial(type(self), **self._arguments()), (self.cards,)

    def __repr__(self) -> str:
        given = [repr(self.cards)] if self.cards.distinct else []
        named = self._arguments().items()
        given += [f"{k}={v!r}" for k, v in named if k != "drawn" and (k == "refill" or v)]
        return f"{type(self).__name__}({', '.join(given)})"


class PlayerPile(Pile):
    """Cards for each player, such as a hand. `self.hand[pos, player]` lists one player's.

    It takes a Pile's arguments, and each player starts with all of `cards`. `seen_by` may also be
    "owner", which is the default for one that starts empty, or "team".
    """

    def of(self, player: object) -> Any:
        """One player's pile, to deal to or to move cards to."""
        codec = self.codec
        if codec is None:
            return self, player
        return self.zones[codec.equipment.seat(player)]
