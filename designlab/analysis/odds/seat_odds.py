"""The odds of the coming roll as one seat can know them: averaged over its beliefs."""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from fractions import Fraction
from typing import TYPE_CHECKING

from designlab.analysis.beliefs.beliefs import Beliefs, beliefs_at, hurried, quick_world
from designlab.analysis.beliefs.history import moment_at
from designlab.analysis.beliefs.known_secrets import warn_of_givens
from designlab.analysis.intervals import wilson
from designlab.analysis.odds.odds import Odds, result_of
from designlab.analysis.odds.roll_paths import certain_placings, paths_from
from designlab.analysis.odds.seat_roll_paths import MergedPaths, come_to_roll
from designlab.core.engine.randomness import Stream
from designlab.core.errors import IllegalAction
from designlab.core.mistakes.blame import blaming_rules
from designlab.core.play.earlier_play import node_of
from designlab.core.play.match import Match, starting_state
from designlab.core.play.state import State

if TYPE_CHECKING:
    from collections.abc import Callable

    from designlab.analysis.beliefs.priors import Model, Prior
    from designlab.core.engine.actions import Action
    from designlab.core.engine.position import Position
    from designlab.core.game.game import Game

# Every result of the roll is played in every world, so fewer are taken than for beliefs.
_MOST_WORLDS_ROLLED = 2_000
_WORLDS_SAMPLED = 600
_FINEST_WEIGHT = 10**12


@dataclass(frozen=True, repr=False)
class SeatOdds(Odds):
    """Its `state`, and each result's, is one of the seat's worlds and not the true one."""

    _worlds: tuple[tuple[Position, int], ...] = field(default=(), compare=False)

    def chance(self, condition: Callable[[State], object]) -> Fraction:
        """The chance that a condition holds after the roll. It is asked in every world."""
        game, total = self.state.game, Fraction(0)
        for pos, weight in self._worlds:
            holding = [p.chance for p in paths_from(pos) if condition(State(game, p.end))]
            total += weight * sum(holding)
        return total / (sum(weight for _, weight in self._worlds) or 1)


def seat_odds(
    where: Game | State | Match,
    after: Action | str | None,
    seat: str,
    prior: Prior | str | None,
    model: Model | str | None,
) -> Odds:
    node, state = node_of(where), starting_state(where)
    viewpoint = hurried(node, seat, prior, model)
    warn_of_givens(node, viewpoint.viewer)
    if after is not None and viewpoint.viewer != state.actor:
        raise IllegalAction(f"after= takes an action of the seat's own, and {seat} is not to act.")
    action = None if after is None else state.action(after)
    world = State(state.game, quick_world(node, viewpoint, Stream(0))[0])
    if (outcome := where.outcome if isinstance(where, Match) else state.outcome) is not None:
        return Odds(world, (), f"No roll is coming: the game is over ({outcome}).", seat=seat)
    moment = moment_at(node, viewpoint)
    if moment.placing:
        return Odds(world, (), "No odds are known until the set-up is over.", seat=seat)
    # A match is shown with its odds, so no sample is made where a player is simply to decide.
    if moment.is_replayed and action is None and come_to_roll(world.position(), None) is None:
        return Odds(world, (), "No roll is coming.", seat=seat)
    believed = beliefs_at(node, seat, prior=prior, model=model)
    worlds, basis = weighed_worlds(believed)
    merged, rolling, notes = MergedPaths(state.game.ruleset, believed.viewer), [], []
    with blaming_rules():
        for pos, weight in worlds:
            if (note := come_to_roll(pos, action)) is not None:
                merged.add(pos, weight)
                rolling.append((pos, weight))
                notes.append(note)
        ways = list(merged.paths())
        own = certain_placings(ways[0][0], [path for _, path in ways]) if ways else set()
        results = tuple(result_of(state.game, before, path, own) for before, path in ways)
    if not rolling:
        return Odds(world, (), "No roll is coming.", seat=seat)
    note = notes[0] if len(rolling) == len(worlds) else "If it comes to a roll"
    at_roll = State(state.game, rolling[0][0].copy())
    return SeatOdds(at_roll, results, note, seat, basis, tuple(rolling))


def weighed_worlds(believed: Beliefs) -> tuple[list[tuple[Position, int]], str]:
    """The worlds to roll in, with whole weights, and whether that is exact."""
    known = believed._known
    if known.size > _MOST_WORLDS_ROLLED:
        stream, count = Stream(0), _WORLDS_SAMPLED
        return [(known.draw(stream), 1) for _ in range(count)], _estimate(count, count)
    worlds = list(known.positions())
    if known.is_rational:
        scale = math.lcm(*(weight.denominator for _, weight in worlds))
    else:
        scale = _FINEST_WEIGHT / max(weight for _, weight in worlds)
    whole = [(pos, max(1, round(weight * scale))) for pos, weight in worlds]
    if known.is_rough:
        return whole, f"rough: from {known.size:,} worlds that were mended to fit, with no interval"
    return whole, "exact" if believed.exact else _estimate(known.size, known.effective_size())


def _estimate(count: int, effective: float) -> str:
    margin = wilson(0.5, effective)[1] - 0.5
    return f"estimated from {count:,} sampled worlds, seed 0; 95% interval within {margin:.1%}"
