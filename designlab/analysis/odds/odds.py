"""The exact odds of the coming roll."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from math import lcm
from typing import TYPE_CHECKING, Any, TypeVar

from designlab.analysis.odds.roll_paths import Path, certain_placings, paths_from, removals
from designlab.analysis.odds.silent_changes import silent_changes
from designlab.core.displayed import Displayed
from designlab.core.engine import legality
from designlab.core.engine.tokens import loss_in, totalled, touched
from designlab.core.errors import DesignLabError
from designlab.core.mistakes.blame import blaming_rules
from designlab.core.play.match import Match, starting_state
from designlab.core.play.nodes import choice_to_roll, why_no_roll
from designlab.core.play.state import CHANCE, State
from designlab.core.secrets.view import DESIGNER, checked_viewer

if TYPE_CHECKING:
    from collections.abc import Callable, Container, Iterable

    from designlab.analysis.beliefs.priors import Model, Prior
    from designlab.core.engine.actions import Action
    from designlab.core.engine.events import Event
    from designlab.core.engine.position import Position
    from designlab.core.game.game import Game

_Key = TypeVar("_Key")
_MOST_UNNAMED = 12


@dataclass(frozen=True)
class Result:
    """One way in which a roll can end.

    actions: the results rolled. square: where they finally landed, if anywhere.
    labels: what they did, in the rules' words. highlights: what that means for the game.
    """

    chance: Fraction
    square: str | None
    labels: tuple[str, ...]
    highlights: tuple[str, ...]
    actions: tuple[Action, ...] = field(repr=False)
    events: tuple[Event, ...] = field(repr=False)
    state: State = field(repr=False)
    _repeats: tuple[tuple[Event, Fraction], ...] = field(default=(), repr=False)
    _touched: tuple[str, ...] = field(default=(), repr=False)
    _untotalled: tuple[Event, ...] = field(default=(), repr=False)

    @property
    def squares(self) -> list[str]:
        """Its `square`, and each other place where tokens are gained, lost or come to rest."""
        if not self._touched:
            return [self.square] if self.square else []
        return list(dict.fromkeys([*filter(None, [self.square]), *self._touched]))

    def events_at(self, square: str) -> list[Event]:
        """Its events, less the tokens that are gained or lost on other places."""
        if len(self._touched) < 2:
            return totalled(self._untotalled, True)
        kept = (
            e for e in self._untotalled if not e.tokens or e.name == "move" or e.square == square
        )
        return totalled(kept, True)


class _ZeroIfAbsent(dict[str, Fraction]):
    """Chances by square. A square of the board that the roll never lands on reads as 0."""

    def __init__(self, chances: dict[str, Fraction], game: Game) -> None:
        super().__init__(chances)
        self._game = game

    def __missing__(self, square: str) -> Fraction:
        return self.get(self._game.equipment.place(square).name, Fraction(0))


@dataclass(frozen=True, repr=False)
class Odds(Displayed):
    """The exact odds of one roll, with rerolls folded in. It is false if no roll is coming.

    state: the state at the roll. results: every way in which it can end.
    note: "If you roll" where rolling is a choice, or why there is no roll.
    seat: whose beliefs they are averaged over, if anyone's.
    basis: "exact", or how they were estimated where that seat has too many worlds.
    """

    state: State
    results: tuple[Result, ...]
    note: str = ""
    seat: str | None = None
    basis: str = "exact"

    @cached_property
    def squares(self) -> dict[str, Fraction]:
        """Where the roll finally lands, and where it adds, takes or moves tokens."""
        chances = self._totals(lambda result: result.squares)
        return _ZeroIfAbsent(chances, self.state.game)

    @cached_property
    def events(self) -> dict[str, Fraction]:
        """The chance that each thing happens, likeliest first. One roll may do several.

        A throw that changes nothing and is rolled again does not count, whatever it announces.
        """
        return _likeliest_first(self._totals(lambda result: result.labels))

    @cached_property
    def highlights(self) -> dict[str, Fraction]:
        """The chance of what matters most: giving or escaping check, and ending the game.

        In a game with no secrets, also of each change to a piece that no rule announces. Where
        several dice change a counter unannounced, also of each value that it can be left at.
        """
        return _likeliest_first(self._totals(lambda result: result.highlights))

    @cached_property
    def expected_loss(self) -> dict[str, Fraction]:
        """The value of the pieces and tokens that each player can expect to lose."""
        losses = dict.fromkeys(self.state.game.players, Fraction(0))
        for result in self.results:
            once = [(event, Fraction(1)) for event in removals(result.events)]
            for event, times in (*once, *result._repeats):
                if (loss := loss_in(event)) is not None and loss[0] in losses:
                    losses[loss[0]] += result.chance * times * loss[1]
        return losses

    def by_kind(self, label: str) -> dict[str, Fraction]:
        """An event's chance for each kind of piece that it can happen to."""

        def kinds(result: Result) -> list[str]:
            return [str(e.piece.kind) for e in result.events if e.label == label and e.piece]

        return _likeliest_first(self._totals(kinds))

    def chance(self, condition: Callable[[State], object]) -> Fraction:
        """The chance that a condition holds for the state after the roll."""
        return sum((r.chance for r in self.results if condition(r.state)), Fraction(0))

    @property
    def _title(self) -> str:
        return self._scope or "This roll"

    @cached_property
    def _scope(self) -> str:
        """The `note`, and where the odds stop at a card, though one press of Roll may go on."""
        if legality.awaits_draw(self.state._pos):
            return self.note or "The next card"
        stops = self.state.game.ruleset.dealer is not None and any(
            result.state.turn == self.state.turn and legality.awaits_draw(result.state._pos)
            for result in self.results
            if result.actions
        )
        return f"{self.note or 'This roll'}, before the card that follows" if stops else self.note

    @cached_property
    def _unnamed(self) -> list[str]:
        """The `events` that only say what was rolled, if there are several, and more to tell."""
        named = {event.label for result in self.results for event in result.events}
        rest = [label for label in self.events if label not in named]
        is_told = all(r.highlights for r in self.results) and any(
            len(r.actions) > 1 for r in self.results
        )
        return rest if len(rest) > 1 and (len(rest) < len(self.events) or is_told) else []

    @property
    def _other(self) -> str:
        """What the `_unnamed` are called together."""
        return "Any other result" if len(self._unnamed) < len(self.events) else "All the throws"

    @property
    def _in_brief(self) -> dict[str, Fraction]:
        """The `events`, with a long run of unnamed results as one."""
        if len(self._unnamed) <= _MOST_UNNAMED:
            return self.events
        brief = dict(self.events)
        other = sum([brief.pop(label) for label in self._unnamed], Fraction(0))
        return brief | {self._other: other}

    def _totals(self, keys_of: Callable[[Result], Iterable[_Key]]) -> dict[_Key, Fraction]:
        # Whole numbers over one denominator add much faster than fractions.
        scale, weights = self._weights
        totals: dict[_Key, int] = defaultdict(int)
        for result, weight in zip(self.results, weights, strict=True):
            for key in dict.fromkeys(keys_of(result)):
                totals[key] += weight
        chances = {total: Fraction(total, scale) for total in set(totals.values())}
        return {key: chances[total] for key, total in totals.items()}

    @cached_property
    def _weights(self) -> tuple[int, list[int]]:
        ratios = [result.chance.as_integer_ratio() for result in self.results]
        scale = lcm(*{denominator for _, denominator in ratios})
        return scale, [numerator * (scale // denominator) for numerator, denominator in ratios]

    def __bool__(self) -> bool:
        return bool(self.results)

    def __repr__(self) -> str:
        if not self.results:
            return self.note
        rows = [*self._in_brief.items(), *self.highlights.items()]
        width = max(len(label) for label, _ in rows)
        # A sample's fraction would pass for an exact one.
        lines = [
            f"{label:<{width}}  {float(chance):6.1%}" + f"  {chance}" * (self.basis == "exact")
            for label, chance in rows
        ]
        return "\n".join([f"{self._title} ({self.basis})", *lines])


def odds(
    state: Game | State | Match,
    after: Action | str | None = None,
    *,
    seat: str | None = None,
    prior: Prior | str | None = None,
    model: Model | str | None = None,
    pile: str | tuple[str, str] | None = None,
) -> Odds:
    """The exact odds of the coming roll, or of the one that follows the action `after`.

    Where the player may choose to roll, they are the odds if they do. Where no roll is coming,
    the result is empty and its `note` says why. With a `seat` they use none of the secrets that
    it cannot see, and are averaged over `dl.beliefs(state, seat, prior=..., model=...)`.

    A draw of a card is a roll by itself. `pile` asks for the next card of a pile at any moment: by
    its name, or for another player's as ("deck", "Bob"). The `events` are then the cards.

    Above 2,000 worlds, a seat's odds are estimated from 600, and `basis` says so. A pile's odds can
    differ from a plain count of the unseen cards, because they use what play has shown, such as who
    could not follow suit.
    """
    if pile is not None:
        if (after, prior, model) != (None, None, None):
            raise DesignLabError("pile= takes a seat, but no after=, prior= or model=.")
        from designlab.analysis.odds.next_card import pile_odds

        return pile_odds(state, seat, pile)
    start = starting_state(state)
    has_secrets = start.game.ruleset.has_secrets()
    if seat is None and (prior is not None or model is not None):
        raise DesignLabError("A prior or a model weighs one seat's beliefs. Give seat= too.")
    if seat is not None and checked_viewer(start.game, seat) != DESIGNER and has_secrets:
        from designlab.analysis.odds.seat_odds import seat_odds

        return seat_odds(state, after, seat, prior, model)
    if isinstance(state, Match) and state.node.ending is not None:
        return Odds(start, (), f"No roll is coming: the game is over ({state.outcome}).")
    if after is not None:
        start = start.play(after)
    note = ""
    if (choice := choice_to_roll(start)) is not None:
        start, note = start.play(choice), "If you roll"
    if start.actor != CHANCE:
        return Odds(start, (), f"No roll is coming: {why_no_roll(start)}.")
    before = start.position()
    with blaming_rules():
        paths = paths_from(before)
        told = zip(paths, silent_changes(before, paths), strict=True)
        own = certain_placings(before, paths)
        results = tuple(result_of(start.game, before, path, own, changes) for path, changes in told)
    return Odds(start, results, note)


def result_of(
    game: Game, before: Position, path: Path, placings: Container[int], changes: Iterable[str] = ()
) -> Result:
    """The `placings` are left off the board's odds, where they would hide a place's real risk."""
    rolled = tuple(event for index, event in enumerate(path.events) if index not in placings)
    targets = [action.target.name for action in path.actions if action.target is not None]
    events, places = totalled(path.events, True), touched(rolled)
    labels = [event.label for event in events if event.label]
    looked_at = path.end.copy()
    highlights = list(changes)
    for rule in game.ruleset.having("highlights"):
        given: Any = rule.highlights(before, looked_at)
        highlights += [given] if isinstance(given, str) else map(str, given or ())
    if (outcome := legality.final_outcome(looked_at)) is not None:
        highlights.append(str(outcome))
    return Result(
        path.chance,
        next(reversed(targets or places), None),
        tuple(dict.fromkeys(labels)) or (", ".join(action.key for action in path.actions),),
        tuple(highlights),
        path.actions,
        tuple(events),
        State(game, path.end),
        path.repeats,
        tuple(places),
        rolled,
    )


def _likeliest_first(chances: dict[str, Fraction]) -> dict[str, Fraction]:
    return dict(sorted(chances.items(), key=lambda row: row[1], reverse=True))
