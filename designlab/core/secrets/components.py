# mypyc: compiled
"""Each kind of state, with what a viewer sees of it and how its secrets are dealt again.

Views, beliefs, refusals and the check for leaks loop over `components`, and know none by name.
For a new class of variable, write one subclass of `Values` and list it in `BY_VARIABLE`.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from functools import partial
from random import Random
from typing import Any, Final

from mypy_extensions import i64, mypyc_attr

from designlab.core.cards.dealer import Dealer
from designlab.core.cards.piles import Pile
from designlab.core.cards.zone import EVERYONE, Zone
from designlab.core.engine import sealed
from designlab.core.engine.bits import first_place, without_first
from designlab.core.engine.equipment import Piece, Place
from designlab.core.engine.position import Position
from designlab.core.engine.rule import Rule
from designlab.core.engine.ruleset import Ruleset
from designlab.core.engine.steps import SealedChoice
from designlab.core.engine.store import ACTED, BOARD, TURN
from designlab.core.engine.tokens import Tokens, stack_at
from designlab.core.engine.variables import GameVar, PieceVar, PlayerVar, SquareVar, Variable
from designlab.core.game.rule_identity import is_built_in, members
from designlab.core.mistakes.at_build import code_in_play
from designlab.core.mistakes.class_body import names_in
from designlab.core.names import as_words, possessive
from designlab.core.secrets.secret_set_up import army_rule
from designlab.core.secrets.shuffle import CardShuffle, Shuffle, shuffle_of
from designlab.core.secrets.sight import DESIGNER, concealment, is_kept_from

# The rows of a view, under "pieces", "marks", "counters" or a new name. See `View.to_dict`.
Tables = dict[str, list[dict[str, Any]]]


@mypyc_attr(allow_interpreted_subclasses=True)
class Component:
    """One part of a position, for one viewer. A subclass gives `secret_cells` and `fact`.

    By default nothing of it is shown, and beliefs refuse a position that has no past to replay.
    """

    def __init__(self, viewer: str) -> None:
        self.viewer = viewer

    def show(self, pos: Position, tables: Tables) -> None:
        """Add what the viewer sees to the tables of their view."""

    def observe(self, pos: Position, seen: list[object]) -> None:
        """Add items that are equal just when `show` gives the same. Override it only for speed."""
        tables: Tables = defaultdict(list)
        self.show(pos, tables)
        seen.append(tables)

    def secret_cells(self, pos: Position) -> list[int]:
        """The cells that are kept from the viewer, and that `clear` can blank one at a time."""
        raise NotImplementedError

    def clear(self, pos: Position, cell: int) -> None:
        """Make one secret blank. Override it where that would change what is shown."""
        pos.write(cell, 0)

    def fact(self) -> str:
        """Its secret, in words for an error or a warning."""
        raise NotImplementedError

    def shuffles(self, pos: Position) -> list[Shuffle]:
        """The independent ways to deal its secrets again, where play has no past to replay."""
        return []

    def undealt(self, pos: Position, start: Position) -> str:
        """In words, the secret that `shuffles` leaves as it truly is, or ""."""
        return self.fact() if self.secret_cells(pos) else ""

    def undealt_since(self, pos: Position, earlier: Position) -> str:
        """Like `undealt`, for what changed in secret while armies were placed."""
        has_changed = any(pos.cells[c] != earlier.cells[c] for c in self.secret_cells(pos))
        return self.fact() if has_changed else ""

    def stand_ins_needed(self, pos: Position) -> int:
        """How many stand-ins must agree on why an action is illegal, for the viewer to be told."""
        return 1

    def stand_in(self, pos: Position, other: Position, number: int) -> None:
        """In a copy, replace each secret by something that depends on the number alone."""
        for cell in self.secret_cells(pos):
            self.clear(other, cell)

    def disguise(self, pos: Position, other: Position, random: Random, kept: list[int]) -> None:
        """In a copy, change the secrets but for the kept cells, so that a leak of one shows."""
        for cell in self.secret_cells(pos):
            if cell not in kept:
                self.clear(other, cell)


@mypyc_attr(allow_interpreted_subclasses=True)
class Values(Component):
    """The values of a variable. Unless a subclass deals them again, they are `undealt`."""

    def __init__(self, variable: Variable, ruleset: Ruleset, viewer: str) -> None:
        super().__init__(viewer)
        self.variable = variable
        self.ruleset = ruleset

    def is_secret(self, owner: str | None) -> bool:
        """Whether `seen_by` keeps the value of this player, or of their piece, from the viewer."""
        return is_kept_from(self.ruleset.equipment, self.variable.seen_by, owner, self.viewer)

    def is_shown(self, owner: str | None) -> bool:
        return self.variable.drawn and not self.is_secret(owner)

    def owner(self, index: int) -> str | None:
        return None

    def fact(self) -> str:
        return f"the true value of {self.variable.name!r}"

    def secret_cells(self, pos: Position) -> list[int]:
        indexes, all_secret = range(len(self.variable.keys(pos.equipment))), self._is_concealed()
        offset: int = self.variable.offset
        return [offset + i for i in indexes if all_secret or self.is_secret(self.owner(i))]

    def _is_concealed(self) -> bool:
        """A designer may keep a secret by concealing an action, and not drawing what it sets."""
        if self.variable.drawn or not _designer_conceals_actions(self.ruleset):
            return False
        own = [rule for rule in self.ruleset.rules if not is_built_in(type(rule))]
        return any(held is self.variable for rule in own for held in members(rule).values())

    def clear(self, pos: Position, cell: int) -> None:
        self.variable.put(pos, cell - self.variable.offset, self.variable.base)

    def undealt(self, pos: Position, start: Position) -> str:
        variable = self.variable
        # What is not drawn is a rule's own bookkeeping until it is used.
        is_used = variable.drawn or len(variable.changes(pos)) > 0
        is_secret = variable.seen_by != "all" and len(self.secret_cells(pos)) > 0
        return self.fact() if (is_used and is_secret) or self._is_concealed() else ""

    def undealt_since(self, pos: Position, earlier: Position) -> str:
        return super().undealt_since(pos, earlier) if self.variable.seen_by != "all" else ""

    def stand_ins_needed(self, pos: Position) -> int:
        return 2 if self.secret_cells(pos) else 1

    def stand_in(self, pos: Position, other: Position, number: int) -> None:
        """Each secret value is the initial one, or in every second stand-in, another."""
        variable, codec = self.variable, self.variable.codec
        assert codec is not None
        code = variable.base
        if number % 2 == 1 and not variable.blocks and (variable.drawn or self._is_concealed()):
            words: list[object] = [word for word in variable.choices if word != variable.initial]
            code = codec.encode(words[0] if words else int(variable.initial != 1))
        for cell in self.secret_cells(pos):
            variable.put(other, cell - variable.offset, code)

    def disguise(self, pos: Position, other: Position, random: Random, kept: list[int]) -> None:
        if self.variable.drawn and self.variable.seen_by != "all":
            super().disguise(pos, other, random, kept)


class _GameValue(Values):
    """A counter. Nothing says what else a secret one might hold, so it cannot be dealt again."""

    def __init__(self, variable: Variable, ruleset: Ruleset, viewer: str) -> None:
        super().__init__(variable, ruleset, viewer)
        indexes = range(len(variable.keys(ruleset.equipment)))
        self.shown = [index for index in indexes if self.is_shown(self.owner(index))]

    def show(self, pos: Position, tables: Tables) -> None:
        for index in self.shown:
            variable, owner = self.variable, self.owner(index)
            value = variable.value_at(pos, index)
            row: dict[str, Any] = {"label": label_of(variable), "player": owner}
            row["value"] = _plain(value)
            tables["counters"].append(row)
            if variable.mark and isinstance(value, Place):
                title = title_of(variable, owner)
                tables["marks"].append(mark_row(value.name, variable.mark, title, None, "square"))

    def observe(self, pos: Position, seen: list[object]) -> None:
        for index in self.shown:
            seen.append(self.variable.get(pos, index))


class _PlayerValues(_GameValue):
    """A counter for each player."""

    def owner(self, index: int) -> str | None:
        return str(self.ruleset.equipment.players[index])


class _SquareValues(Values):
    """Marks on squares. Secret ones are shuffled among the squares."""

    def show(self, pos: Position, tables: Tables) -> None:
        if self.is_shown(None):
            for index in range(pos.size):
                if self.variable.get(pos, index) != self.variable.base:
                    tables["marks"].append(_value_mark(self.variable, pos, index, "square"))

    def observe(self, pos: Position, seen: list[object]) -> None:
        if self.is_shown(None):
            for index in range(pos.size):
                seen.append(self.variable.get(pos, index))

    def shuffles(self, pos: Position) -> list[Shuffle]:
        only = self.variable.only
        rows: list[int] = [self.variable.offset]
        if self.variable.blocks:
            rows.append(pos.ruleset.walls)
        squares: list[int] = [s.index for s in pos.squares if not only or s.name in only]
        return [shuffle_of(pos, rows, squares)] if self.is_secret(None) else []

    def fact(self) -> str:
        return f"which values of {self.variable.name!r} are on the board"


class _Stacks(Values):
    """Tokens. A side's secret stacks are shuffled among the places."""

    def __init__(self, variable: Tokens, ruleset: Ruleset, viewer: str) -> None:
        super().__init__(variable, ruleset, viewer)
        self.tokens = variable
        sides = ruleset.equipment.owners
        self.shown = [seat for seat, side in enumerate(sides) if self.is_shown(side)]

    def owner(self, index: int) -> str | None:
        return str(stack_at(self.ruleset.equipment, index)[0])

    def _held(self, pos: Position) -> list[int]:
        """The indexes of the stacks that the viewer sees."""
        held: list[int] = []
        for seat in self.shown:
            first: i64 = seat * pos.size
            for index in range(first, first + pos.size):
                if self.tokens.get(pos, index) != 0:
                    held.append(index)
        return held

    def show(self, pos: Position, tables: Tables) -> None:
        rows = tables["tokens"]
        for index in self._held(pos):
            side, place = stack_at(pos.equipment, index)
            rows.append(stack_row(self.tokens, place.name, str(side), self.tokens.get(pos, index)))

    def observe(self, pos: Position, seen: list[object]) -> None:
        seen.append(tuple([(index, self.tokens.get(pos, index)) for index in self._held(pos)]))

    def shuffles(self, pos: Position) -> list[Shuffle]:
        return [
            shuffle_of(pos, [self.tokens.offset + seat * pos.size], range(pos.size))
            for seat, side in enumerate(pos.equipment.owners)
            if self.is_secret(side) and not self._is_as_declared(pos, seat)
        ]

    def _is_as_declared(self, pos: Position, seat: int) -> bool:
        """Whether it is the first turn, with a side's stacks where the rulebook says they start."""
        start = self.tokens.starting(pos.equipment)
        indexes = range(seat * pos.size, (seat + 1) * pos.size)
        is_first = pos.cells[TURN] == 1
        return is_first and all(self.tokens.get(pos, i) == start.get(i, 0) for i in indexes)

    def fact(self) -> str:
        return f"the sizes of the hidden stacks of {self.tokens.noun()}"


class _PieceValues(Values):
    """Marks and badges on pieces. They go where the pieces go, so `Pieces` deals them again."""

    def __init__(self, variable: Variable, ruleset: Ruleset, viewer: str) -> None:
        super().__init__(variable, ruleset, viewer)
        self.shown_by_seat = [self.is_shown(owner) for owner in ruleset.equipment.owners]
        # A value that only some kinds have would give the kind away.
        self.tells_kind = len(variable.only) > 0

    def show(self, pos: Position, tables: Tables) -> None:
        variable = self.variable
        style = "piece" if variable.mark or isinstance(variable.initial, bool) else "badge"
        # A number such as hit points is news from the start.
        counts_down = type(variable.initial) is int and variable.initial != 0
        for piece in pos.pieces():
            index = piece.square.index
            applies = str(piece.kind) in variable.only if self.tells_kind else counts_down
            has_mark = (applies and not variable.mark) or variable.get(pos, index) != variable.base
            if has_mark and self.shown_by_seat[piece.seat] and not self._goes_unseen(pos, piece):
                tables["marks"].append(_value_mark(variable, pos, index, style))

    def _goes_unseen(self, pos: Position, piece: Piece) -> bool:
        """Whether so much of the piece is hidden that its value is too."""
        hidden = concealment(pos, piece, self.viewer)
        return (self.tells_kind and hidden != "") or hidden == "piece"

    def observe(self, pos: Position, seen: list[object]) -> None:
        """`Pieces` does it, so that the rules are asked about each piece only once."""

    def secret_cells(self, pos: Position) -> list[int]:
        all_secret = self._is_concealed()
        return [
            self.variable.offset + piece.square.index
            for piece in pos.pieces()
            if all_secret or self.is_secret(piece.owner) or self._goes_unseen(pos, piece)
        ]

    def stand_in(self, pos: Position, other: Position, number: int) -> None:
        super().stand_in(pos, other, number)
        for index in range(pos.size):
            if other.code_at(index) == 0:
                self.variable.put(other, index, self.variable.base)

    def fact(self) -> str:
        return f"which values of {self.variable.name!r} are on the board"


class Pieces(Component):
    """The pieces on the board, of which the `conceal` hooks may hide the kind or the whole."""

    def __init__(self, viewer: str, others: list[Component]) -> None:
        super().__init__(viewer)
        self.carried = [other for other in others if isinstance(other, _PieceValues)]

    def _hidden(self, pos: Position, what: str) -> list[Piece]:
        return [piece for piece in pos.pieces() if concealment(pos, piece, self.viewer) == what]

    def show(self, pos: Position, tables: Tables) -> None:
        for piece in pos.pieces():
            hidden = concealment(pos, piece, self.viewer)
            if hidden != "piece":
                square, kind = piece.square.name, None if hidden else str(piece.kind)
                tables["pieces"].append({"square": square, "owner": str(piece.owner), "kind": kind})

    def observe(self, pos: Position, seen: list[object]) -> None:
        for word in range(pos.words):
            standing = pos.occupied(word)
            while standing != 0:
                self._observe_one(pos, first_place(word, standing), seen)
                standing = without_first(standing)

    def _observe_one(self, pos: Position, index: i64, seen: list[object]) -> None:
        piece = pos.equipment.piece(pos.code_at(index), index)
        hidden = concealment(pos, piece, self.viewer)
        if hidden == "":
            seen.append(piece)
        elif hidden == "kind":
            # Whichever kind is first stands for a piece that lies face down.
            seen.append(None)
            seen.append(pos.equipment.piece(pos.equipment.code(piece.seat, 0), index))
        else:
            return
        for values in self.carried:
            if values.shown_by_seat[piece.seat] and not (values.tells_kind and hidden != ""):
                seen.append(values.variable.get(pos, index))

    def secret_cells(self, pos: Position) -> list[int]:
        return []  # A piece that lies face down cannot be blanked without it showing.

    def shuffles(self, pos: Position) -> list[Shuffle]:
        """Each side's hidden kinds and secret values among its pieces, and the unseen anywhere."""
        rule = army_rule(pos.ruleset)
        if rule is not None and pos.setting_up:
            if rule.is_placing(pos):
                return []
            # Armies that stand are dealt as they will show when the set-up is over.
            pos = pos.copy()
            pos.write(ACTED, 0)
        face_up, face_down = self._hidden(pos, ""), self._hidden(pos, "kind")
        rows: list[int] = [BOARD, *[v.variable.offset for v in self.carried if v.tells_kind]]
        shuffles: list[Shuffle] = []
        for seat, player in enumerate(pos.equipment.owners):
            shuffles.append(shuffle_of(pos, rows, _squares(face_down, seat), seat))
            for values in [v for v in self.carried if v.is_secret(player)]:
                only = values.variable.only
                bearers = [p for p in face_up if p.kind in only] if only else face_up + face_down
                shuffles.append(shuffle_of(pos, [values.variable.offset], _squares(bearers, seat)))
        unseen: list[int] = [piece.square.index for piece in self._hidden(pos, "piece")]
        if unseen:
            empty = [s.index for s in pos.squares if pos[s] is None and not pos.blocked(s)]
            rows = [BOARD, *[values.variable.offset for values in self.carried]]
            shuffles.append(shuffle_of(pos, rows, sorted(unseen + empty)))
        return shuffles

    def undealt(self, pos: Position, start: Position) -> str:
        """Shuffling keeps the count of each kind, which is public only if no piece is new."""
        rule = army_rule(pos.ruleset)
        public = Counter([(piece.owner, piece.kind) for piece in start.pieces()])
        if rule is not None:
            public.update({(p, kind): n for p in pos.players for kind, n in rule.army.items()})
        hidden = [(p.owner, p.kind) for p in pos.pieces() if concealment(pos, p, self.viewer)]
        if Counter(hidden) - public or (hidden and any(map(_makes_pieces, pos.ruleset.rules))):
            return "how many hidden pieces there are of each kind"
        return ""

    def stand_ins_needed(self, pos: Position) -> int:
        return pos.equipment.sorts if self._hidden(pos, "kind") else 1

    def stand_in(self, pos: Position, other: Position, number: int) -> None:
        """Unseen pieces are gone, and those that lie face down are all of each kind in turn."""
        for piece in self._hidden(pos, "kind"):
            sort = number % pos.equipment.sorts
            other.set_code(piece.square.index, pos.equipment.code(piece.seat, sort))
        for piece in self._hidden(pos, "piece"):
            other.set_code(piece.square.index, 0)

    def disguise(self, pos: Position, other: Position, random: Random, kept: list[int]) -> None:
        # The secret ones among these are cleared by their own components.
        with_kind = [v.variable for v in self.carried if v.tells_kind and not v.is_secret(None)]
        for seat in range(len(pos.equipment.owners)):
            squares = _squares(self._hidden(pos, "kind"), seat)
            for square, source in zip(squares, random.sample(squares, len(squares)), strict=True):
                other.set_code(square, pos.code_at(source))
                for variable in with_kind:
                    variable.put(other, square, variable.get(pos, source))
        for piece in self._hidden(pos, "piece"):
            other.set_code(piece.square.index, 0)


class Cards(Component):
    """All the piles. The cards that the viewer does not see are dealt again among them."""

    def __init__(self, dealer: Dealer, viewer: str) -> None:
        super().__init__(viewer)
        self.dealer = dealer
        self.bit: i64 = EVERYONE + 1
        if viewer != DESIGNER:
            self.bit = dealer.viewer_bit(viewer)
        self.hidden = [z for z in dealer.zones if z.seers & self.bit == 0 and viewer != DESIGNER]

    def _top(self, pos: Position, zone: Zone) -> list[int]:
        if self.viewer == DESIGNER:
            return [zone.index_at(pos, depth) for depth in range(zone.listed(pos))]
        return zone.top_for(pos, self.bit)

    def show(self, pos: Position, tables: Tables) -> None:
        rows, names = tables["piles"], [card.name for card in self.dealer.deck.distinct]
        for zone in self.dealer.zones:
            if zone.pile.drawn:
                cards = None if zone in self.hidden else [names[i] for i in zone.indexes(pos)]
                top = [None if index < 0 else names[index] for index in self._top(pos, zone)]
                if zone.ordered and (cards is not None or not any(top)):
                    top = []
                rows.append(pile_row(zone, zone.size(pos), cards, top))

    def observe(self, pos: Position, seen: list[object]) -> None:
        for zone in self.dealer.zones:
            if not zone.pile.drawn:
                continue
            if zone.seers & self.bit != 0 or self.viewer == DESIGNER:
                seen.append(bytes(memoryview(pos.cells[zone.offset : zone.end])))
            else:
                seen.append(zone.size(pos))
                if zone.listed(pos) > 0:
                    seen.append(zone.top_for(pos, self.bit))

    def secret_cells(self, pos: Position) -> list[int]:
        return []  # A card cannot be blanked without its pile's size showing it.

    def fact(self) -> str:
        return "where the hidden cards are"

    def groups(self, pos: Position) -> list[list[Zone]]:
        """The zones among which cards are in doubt. Players' own decks are kept apart."""
        zones = [zone for zone in self.hidden if zone.unknown(pos, self.bit)]
        if any(zone.owner is None for zone in zones) or not any(
            z.start for z in self.hidden if z.owner
        ):
            groups = [zones]
        else:
            groups = [[zone for zone in zones if zone.owner is player] for player in pos.players]
        return [g for g in groups if len(g) > 1 or any(-1 in z.top_for(pos, self.bit) for z in g)]

    def _unknown(self, pos: Position, zones: list[Zone]) -> list[int]:
        """Sorted, so that nothing remains of where they lie."""
        return sorted([index for zone in zones for index in zone.unknown(pos, self.bit)])

    def _cells(self, pos: Position, zones: list[Zone], cards: list[int]) -> dict[int, int]:
        cells: dict[int, int] = {}
        for zone in zones:
            count = len(zone.unknown(pos, self.bit))
            cells.update(zone.holding(pos, self.bit, cards[:count]))
            cards = cards[count:]
        return cells

    def shuffles(self, pos: Position) -> list[Shuffle]:
        zones = self.dealer.zones
        is_undealt = not any(pos.cells[zone.drawn] for zone in zones)
        is_as_declared = all(sorted(z.indexes(pos)) == sorted(z.start) for z in zones)
        if is_undealt and (pos.setting_up or is_as_declared):
            return []
        return [
            CardShuffle(
                (),
                tuple([(index,) for index in self._unknown(pos, group)]),
                cells=partial(self._cells, pos.copy(), group),
            )
            for group in self.groups(pos)
        ]

    def stand_ins_needed(self, pos: Position) -> int:
        return 2 if self.groups(pos) else 1

    def stand_in(self, pos: Position, other: Position, number: int) -> None:
        """The unseen cards lie as the game lists them, or in every second stand-in, in reverse."""
        zones = [zone for zone in self.hidden if zone.unknown(pos, self.bit)]
        cards = self._unknown(pos, zones)
        for cell, value in self._cells(pos, zones, cards[:: -1 if number % 2 else 1]).items():
            other.write(cell, value)

    def disguise(self, pos: Position, other: Position, random: Random, kept: list[int]) -> None:
        for group in self.groups(pos):
            cards = self._unknown(pos, group)
            for cell, value in self._cells(pos, group, random.sample(cards, len(cards))).items():
                other.write(cell, value)


class _Rolls(Component):
    """The dice that an unfinished hook has had so far. They cannot be dealt again."""

    def observe(self, pos: Position, seen: list[object]) -> None:
        """They are seen as actions, if at all."""

    def secret_cells(self, pos: Position) -> list[int]:
        return []

    def undealt(self, pos: Position, start: Position) -> str:
        has_rolled = pos.suspended is not None and len(pos.suspended.answers) > 0
        hides_cards = pos.ruleset.dealer is not None and pos.ruleset.dealer.has_secrets
        is_secret = has_rolled and (hides_cards or _designer_conceals_actions(pos.ruleset))
        return "the dice just rolled" if is_secret else ""


class _Answers(Component):
    """Sealed answers. All see who has answered, and each player what they answered themselves."""

    def show(self, pos: Position, tables: Tables) -> None:
        pending = pos.pending
        if pending is None:
            return
        step, kept = pending.step, self.secret_cells(pos)
        for seat in sealed.answered(pos):
            said = "sealed"
            if pos.ruleset.sealed + seat not in kept:
                said = sealed.answer_of(pos, step, seat).key.removeprefix(f"{step.name} ")
            row = {"label": as_words(step.name), "player": str(pos.players[seat]), "value": said}
            tables["counters"].append(row)

    def secret_cells(self, pos: Position) -> list[int]:
        step = None if pos.pending is None else pos.pending.step
        # All are in, and their rule waits for a roll.
        if isinstance(step, SealedChoice) and step.revealed and pos.suspended is not None:
            return []
        equipment, first = pos.equipment, int(pos.ruleset.sealed)
        return [
            first + seat
            for seat in sealed.answered(pos)
            if is_kept_from(equipment, "owner", equipment.players[seat], self.viewer)
        ]

    def clear(self, pos: Position, cell: int) -> None:
        pos.write(cell, 1)  # It is still answered, with something that is no option.

    def disguise(self, pos: Position, other: Position, random: Random, kept: list[int]) -> None:
        """No hook can read them early, so none can leak one."""

    def fact(self) -> str:
        return "the sealed answers"


BY_VARIABLE: Final[dict[type, Any]] = {
    Variable: Values,
    GameVar: _GameValue,
    PlayerVar: _PlayerValues,
    SquareVar: _SquareValues,
    PieceVar: _PieceValues,
    Tokens: _Stacks,
}
# What these leave undealt is taken as known, with a warning, so that a game with a secret counter
# can still be studied from any position. Any other kind is refused.
WARN_IF_UNDEALT: Final = (
    Pieces, _GameValue, _PlayerValues, _SquareValues, _PieceValues, _Stacks, _Rolls,
)  # fmt: skip


def components(ruleset: Ruleset, viewer: str) -> list[Component]:
    """All of a game's state. The pieces come first."""
    others: list[Component] = []
    if ruleset.dealer is not None:
        others.append(Cards(ruleset.dealer, viewer))
    for variable in [each for each in ruleset.variables.values() if not isinstance(each, Pile)]:
        known = [BY_VARIABLE[cls] for cls in type(variable).__mro__ if cls in BY_VARIABLE]
        others.append(known[0](variable, ruleset, viewer))
    if ruleset.sealed != 0:
        others.append(_Answers(viewer))
    return [Pieces(viewer, others), *others, _Rolls(viewer)]


def label_of(variable: Variable) -> str:
    return variable.label or as_words(variable.name)


def title_of(variable: Variable, owner: str | None) -> str:
    label = label_of(variable)
    return f"{possessive(owner)} {label.lower()}" if owner else label


def mark_row(square: str, mark: str, label: str, value: object, style: str) -> dict[str, Any]:
    return {"square": square, "mark": mark, "label": label, "value": value, "style": style}


def stack_row(tokens: Tokens, square: str, owner: str, count: int) -> dict[str, Any]:
    label = tokens.counted(count)
    return {"square": square, "owner": owner, "name": tokens.name, "count": count, "label": label}


def pile_row(zone: Zone, size: int, cards: list[str] | None, top: list[Any]) -> dict[str, Any]:
    owner = None if zone.owner is None else str(zone.owner)
    about = {"name": zone.name, "label": label_of(zone.pile), "owner": owner}
    return {**about, "size": size, "ordered": zone.ordered, "cards": cards, "top": top}


def _value_mark(variable: Variable, pos: Position, index: i64, style: str) -> dict[str, Any]:
    square, value = pos.equipment.places[index].name, variable.value_at(pos, index)
    number = None if value is True else _plain(value)
    return mark_row(square, variable.mark or variable.name, label_of(variable), number, style)


def _plain(value: object) -> object:
    return value if value is None or isinstance(value, int) else str(value)


def _squares(pieces: list[Piece], seat: int) -> list[int]:
    indexes: list[int] = [piece.square.index for piece in pieces if piece.seat == seat]
    return sorted(indexes)


def _designer_conceals_actions(ruleset: Ruleset) -> bool:
    steps = ruleset.steps.values()
    if ruleset.sealed != 0 and any(isinstance(s, SealedChoice) and not s.revealed for s in steps):
        return True
    return not all(is_built_in(type(rule)) for rule in ruleset.having("conceal_action"))


def _makes_pieces(rule: Rule) -> bool:
    """Whether a designer's rule might add a piece or change one, even to what it was before."""
    return not is_built_in(type(rule)) and any(
        {"place", "change", "Put", "Change"}.intersection(names_in(function.__code__))
        for function in code_in_play(type(rule))
    )
