"""What the dice have cost each side, against what they were expected to cost."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from weakref import WeakKeyDictionary

from designlab.analysis.odds.roll_paths import left_to_chance, paths_from
from designlab.core.displayed import Displayed
from designlab.core.engine.events import Event
from designlab.core.engine.tokens import loss_in
from designlab.core.errors import DesignLabError, quoted
from designlab.core.mistakes.blame import blaming_rules
from designlab.core.names import counted
from designlab.core.play.match import Match
from designlab.core.play.nodes import Node
from designlab.core.play.state import CHANCE

# What a roll was expected to cost, by the node at which it was made.
_EXPECTED: WeakKeyDictionary[Node, dict[str, Fraction]] = WeakKeyDictionary()


@dataclass(frozen=True)
class LuckTotals:
    """The points that each side has lost to the dice, up to and with one roll."""

    turn: int
    lost: dict[str, int]
    expected: dict[str, Fraction]
    node: Node

    @property
    def luck(self) -> dict[str, Fraction]:
        """How many points fewer each side has lost than expected."""
        return {player: self.expected[player] - lost for player, lost in self.lost.items()}


@dataclass(frozen=True, repr=False)
class Luck(Displayed):
    """Exact running totals along a line of play.

    rolls: the totals before the first roll and after each. reached: the index at the cursor.
    forced: how many rolls up to the cursor were chosen or entered by hand.
    """

    rolls: tuple[LuckTotals, ...]
    reached: int
    forced: int

    @property
    def lost(self) -> dict[str, int]:
        """The points that the dice have cost each side, up to the cursor."""
        return self.rolls[self.reached].lost

    @property
    def expected(self) -> dict[str, Fraction]:
        """What those same rolls were expected to cost."""
        return self.rolls[self.reached].expected

    @property
    def luck(self) -> dict[str, Fraction]:
        """Expected less lost: above 0, that side has been lucky."""
        return self.rolls[self.reached].luck

    def __repr__(self) -> str:
        sides = (
            f"{player} lost {lost}, expected {float(self.expected[player]):.2f}"
            for player, lost in self.lost.items()
        )
        return f"<Luck after {counted(self.reached, 'roll')}: {'; '.join(sides)}>"


def luck(match: Match) -> Luck:
    """What the dice have cost each side in points, against the exact expectation of each roll.

    What is `lost` is the value of the pieces that the dice have removed, and `expected` is the
    exact expectation of those same rolls. Forced rolls count. A move's own capture does not, unless
    a result of its roll could have stopped it. A freeze or a lost hit point costs nothing.
    """
    if not isinstance(match, Match):
        raise DesignLabError(f"luck needs a Match, such as table.match, not {quoted(match)}.")
    players = match.game.players
    running = [
        LuckTotals(
            match.root.state.turn - 1,
            dict.fromkeys(players, 0),
            dict.fromkeys(players, Fraction(0)),
            match.root,
        )
    ]
    reached = forced = 0
    for before, throws in _whole_rolls(match.line()):
        last, expected = running[-1], _expected(before)
        lost = _losses(before, (event for node in throws for event in node.events))
        running.append(
            LuckTotals(
                before.state.turn,
                {player: last.lost[player] + lost[player] for player in players},
                {player: last.expected[player] + expected[player] for player in players},
                throws[-1],
            )
        )
        if throws[-1].depth <= match.node.depth:
            reached += 1
            forced += any(node.forced for node in throws)
    return Luck(tuple(running), reached, forced)


def _whole_rolls(line: list[Node]) -> Iterator[tuple[Node, list[Node]]]:
    """Each finished roll with its rerolls, and the node at which it began."""
    throws: list[Node] = []
    for node in line:
        if node.is_roll:
            throws.append(node)
            if node.state.actor != CHANCE or node.state.turn != node.turn_played:
                assert throws[0].parent is not None
                yield throws[0].parent, throws
                throws = []


def _expected(node: Node) -> dict[str, Fraction]:
    if node not in _EXPECTED:
        players = node.state.game.players
        totals = dict.fromkeys(players, Fraction(0))
        with blaming_rules():
            paths = paths_from(node.state.position())
        for path in paths:
            for player, points in _losses(node, path.events).items():
                if points:
                    totals[player] += path.chance * points
            for event, times in path.repeats:
                for player, points in _losses(node, [event]).items():
                    totals[player] += path.chance * times * points
        _EXPECTED[node] = totals
    return _EXPECTED[node]


def _losses(before: Node, events: Iterable[Event]) -> dict[str, int]:
    lost = dict.fromkeys(before.state.game.players, 0)
    for event in left_to_chance(before, events):
        if (loss := loss_in(event)) is not None and loss[0] in lost:
            lost[loss[0]] += loss[1]
    return lost
