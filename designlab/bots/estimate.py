"""An evaluator for any game, and a quick estimate of who is ahead."""

from __future__ import annotations

from contextlib import suppress
from functools import lru_cache
from statistics import fmean

from designlab.bots.playout import Playout, RandomPolicy
from designlab.bots.search.alpha_beta import AlphaBeta
from designlab.bots.search.evaluation import POINT, UNDECIDED, Evaluator, piece_worth
from designlab.core.engine.outcome import draw_score, payoffs
from designlab.core.engine.position import Position
from designlab.core.game.game import Game
from designlab.core.mistakes.blame import blaming_rules
from designlab.core.play.state import State

_SAMPLE_GAMES = 16
_ROLLOUTS = 64
_ROLLOUT_TURNS = 300
_POSITIONS = 400
# A lead in pieces wins less often than a search assumes. This fits how the search bot's games end.
_CALIBRATION = 2


def can_judge(game: Game) -> bool:
    """Whether anything short of the end tells who is ahead: piece values, or an `evaluate` hook.

    So do tokens, unless the sides always have as many, as runners in a race do.
    """
    if piece_worth(game.equipment).decisive > 0 or len(game.ruleset.evaluate) > 0:
        return True
    return (
        any(tokens.worth for tokens in game.ruleset.tokens) and len(set(random_margins(game))) > 1
    )


def evaluator(game: Game, seat: int, noise_seed: int = 0) -> Evaluator:
    worth = piece_worth(game.equipment)
    return Evaluator(worth, worth.decisive or decisive_score(game), seat, noise_seed)


def standing(state: State, player: str | None = None) -> float:
    """A quick guess at a player's expected score (the first player's by default), from 0 to 1.

    It sees every secret. Captures under way are played out first, so an exchange is no swing.
    A game with nothing to judge by is played out at random instead.
    """
    game = state.game
    seat = 0 if player is None else game.equipment.seat(player)
    if state.outcome is not None:
        return payoffs(state.outcome, game.equipment.sides)[seat]
    with blaming_rules():
        if not can_judge(game):
            return fmean(_playout_score(_random_end(state, n), seat) for n in range(_ROLLOUTS))
        look = AlphaBeta(evaluator(game, seat))
        if look.evaluator.worth.decisive:
            look.evaluator.decisive *= _CALIBRATION
        look.nodes_left = _POSITIONS
        value = look.now(state.position())
    return min(0.99, max(0.01, 0.5 + value / UNDECIDED / 2))


def _playout_score(end: Position, seat: int) -> float:
    """A playout that was cut off favours nobody."""
    sides = end.equipment.sides
    return draw_score(sides) if end.outcome is None else payoffs(end.outcome, sides)[seat]


def _random_end(state: State, seed: int) -> Position:
    pos = state.position()
    Playout(pos, [RandomPolicy() for _ in state.game.players], seed, _ROLLOUT_TURNS).run(-1)
    return pos


def decisive_score(game: Game) -> int:
    """Where only the rules' own points count, their scale is that of a typical winning margin."""
    margins = [abs(margin) for margin in random_margins(game)] if can_judge(game) else []
    return max(1, round(fmean(margins))) if any(margins) else POINT


@lru_cache(maxsize=32)
def random_margins(game: Game) -> tuple[float, ...]:
    """The first player's lead at the end of some random games."""
    plain, margins = Evaluator(piece_worth(game.equipment), POINT, 0, 0), []
    for seed in range(_SAMPLE_GAMES):
        with suppress(Exception):  # a rule's fault is reported when a real game meets it
            margins.append(plain.lead(_random_end(game.start(), seed)))
    return tuple(margins)
