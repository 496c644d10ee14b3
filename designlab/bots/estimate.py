"""An evaluator for any game, and a quick estimate of who is ahead."""

from __future__ import annotations

from contextlib import suppress
from functools import lru_cache
from statistics import fmean
from typing import NamedTuple

from designlab.bots.material import material
from designlab.bots.playout import GreedyPolicy, Playout, RandomPolicy
from designlab.bots.search.alpha_beta import AlphaBeta
from designlab.bots.search.evaluation import (
    POINT,
    UNDECIDED,
    Evaluator,
    PieceWorth,
    final_lead,
    piece_worth,
)
from designlab.core.engine.position import Position
from designlab.core.game.game import Game
from designlab.core.mistakes.blame import blaming_rules
from designlab.core.play.state import State
from designlab.core.players.outcome import Outcome, draw_score, has_payoffs, payoffs, win_shares
from designlab.core.players.sides import Sides

_SAMPLE_GAMES = 16
_ROLLOUTS = 64
_ROLLOUT_TURNS = 300
_POSITIONS = 400
# What a compiled integer holds, with room to spare.
_MOST_POINTS = 10**17
# A lead in pieces wins less often than a search assumes. This fits how the search bot's games end.
_CALIBRATION = 2
# A search takes final points on so wide a scale that it weighs a gamble by its mean.
_NEARLY_LINEAR = 8


def can_judge(game: Game) -> bool:
    """Whether anything short of the end tells who is ahead: material, or an `evaluate` hook.

    Material does not if the sides always have as much, as runners in a race do.
    """
    has_army = _worth(game).decisive > 0 and any(kind.moves for kind in game.kinds)
    return has_army or can_score(game)


def can_score(game: Game) -> bool:
    """The same for a greedy bot, which does not see where pieces stand."""
    return len(game.ruleset.evaluate) > 0 or material(game).varies


def can_judge_chance(game: Game) -> bool:
    """Whether a lead says how likely a win is. It does not where the game itself is an enemy."""
    sides = game.equipment.sides
    return sides.count > 1 and not sides.neutral and can_judge(game)


def evaluator(game: Game, seat: int, noise_seed: int = 0) -> Evaluator:
    decisive = _worth(game).decisive or _NEARLY_LINEAR * typical(game).points
    made = _evaluator(game, decisive or typical(game).margin or POINT, seat, noise_seed)
    made.is_for_points = plays_on_for_points(game)
    return made


def greedy_policy(game: Game) -> GreedyPolicy:
    return GreedyPolicy(plays_on_for_points(game), material(game).pieces, material(game).tokens)


def _worth(game: Game) -> PieceWorth:
    return piece_worth(game.equipment, material(game).pieces)


def _evaluator(game: Game, decisive: int, seat: int, noise_seed: int = 0) -> Evaluator:
    made = Evaluator(_worth(game), decisive, seat, noise_seed)
    made.counts_tokens = material(game).tokens
    return made


def plays_on_for_points(game: Game) -> bool:
    """Whether scores decide a game that can go on once a player is out."""
    return len(game.players) > 2 and typical(game).points > 0


def credit(outcome: Outcome, sides: Sides, seat: int) -> float:
    """What an end counts for in a seat's chance of winning, from 0 to 1."""
    return (win_shares if has_payoffs(outcome) else payoffs)(outcome, sides)[seat]


def standing(state: State, player: str | None = None) -> float:
    """A quick guess at a player's expected score (the first player's by default), from 0 to 1.

    It sees every secret. Captures under way are played out first, so an exchange is no swing.
    A game with nothing to judge by is played out at random instead.
    """
    game = state.game
    seat = 0 if player is None else game.equipment.seat(player)
    if state.outcome is not None:
        return credit(state.outcome, game.equipment.sides, seat)
    with blaming_rules():
        if not can_judge_chance(game):
            return fmean(_playout_score(_random_end(state, n), seat) for n in range(_ROLLOUTS))
        decisive = _CALIBRATION * _worth(game).decisive or typical(game).margin or POINT
        look = AlphaBeta(_evaluator(game, decisive, seat))
        look.nodes_left = _POSITIONS
        value = look.now(state.position())
    chance = min(0.99, max(0.01, 0.5 + value / UNDECIDED / 2))
    # Those are the odds against one rival.
    return chance / (1 + (1 - chance) * (len(game.equipment.sides.names) - 2))


def _playout_score(end: Position, seat: int) -> float:
    """A playout that was cut off favours nobody."""
    sides = end.equipment.sides
    return draw_score(sides) if end.outcome is None else credit(end.outcome, sides, seat)


def _random_end(state: State, seed: int) -> Position:
    pos = state.position()
    Playout(pos, [RandomPolicy() for _ in state.game.players], seed, _ROLLOUT_TURNS).run(-1)
    return pos


class Typical(NamedTuple):
    """How random games end, in thousandths of a point.

    margin: the mean lead by the evaluation. points: the largest lead, where scores decide.
    """

    margin: int
    points: int


@lru_cache(maxsize=32)
def typical(game: Game) -> Typical:
    """The scale of the rules' own points."""
    plain, sides = _evaluator(game, POINT, 0), game.equipment.sides
    margins, points = [], [0]
    for seed in range(_SAMPLE_GAMES):
        with suppress(Exception):  # a rule's fault is reported when a real game meets it
            end = _random_end(game.start(), seed)
            margins.append(plain.lead(end))
            if end.outcome is not None and has_payoffs(end.outcome):
                points.append(round(POINT * abs(final_lead(end.outcome, sides, 0))) or POINT)
    margin = max(1, round(fmean(map(abs, margins)))) if any(margins) else 0
    return Typical(margin, min(max(points), _MOST_POINTS))
