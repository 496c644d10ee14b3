"""Whether material tells who is winning a game, found by playing it at random."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from designlab.bots.playout import Playout, RandomPolicy
from designlab.bots.search.evaluation import lead_weights
from designlab.core.engine import turns
from designlab.core.engine.position import Position
from designlab.core.engine.tokens import worth_of
from designlab.core.game.game import Game
from designlab.core.game.rule_identity import is_built_in
from designlab.core.play.state import State
from designlab.core.players.outcome import draw_score, payoffs

_FEWEST_GAMES = 4
_MOST_GAMES = 20
_TURNS = 1000
# How many pairs of games must speak against material, for each side.
_LEAST_EVIDENCE = 24

_Amount = Callable[[Position, int], int]


class Material(NamedTuple):
    """Whether bots count the pieces' values, and the tokens'.

    varies: whether what they count has been seen to change, which runners in a race never do.
    """

    pieces: bool
    tokens: bool
    varies: bool


@lru_cache(maxsize=32)
def material(game: Game) -> Material:
    """Each counts unless random games show that it says nothing, or the opposite of the truth."""
    rules = game.ruleset
    # A royal piece needs its army, unless the designer has written another way to win.
    is_siege = any(kind.royal for kind in game.kinds) and all(
        is_built_in(type(rule)) for rule in (*rules.outcome, *rules.stuck)
    )
    has_values = any(kind.value for kind in game.kinds)
    pieces = has_values and (is_siege or _tells(game, Position.material_of))
    tokens = any(each.worth for each in rules.tokens) and _tells(game, worth_of)
    # What never changes does no harm, and may change in better play.
    return Material(pieces is not False, tokens is not False, bool(pieces or tokens))


def random_play(start: Game | State, seed: int, most_turns: int) -> Iterator[tuple[int, Position]]:
    """After each action of a random game: the seat that chose it, or -1, and the one Position.

    It stops at a rule's fault, which is reported when a real game meets it.
    """
    with suppress(Exception):
        pos = (start.start() if isinstance(start, Game) else start).position()
        playout = Playout(pos, [RandomPolicy() for _ in pos.players], seed, most_turns)
        is_over = False
        while not is_over:
            seat = turns.acting_seat(pos)
            is_over = playout.run(1)
            yield seat, pos


class _RandomGame:
    """One random game: what each owner had after each turn, and what each seat got in the end."""

    def __init__(self, game: Game, seed: int, amount: _Amount) -> None:
        self.held: list[list[int]] = []
        self.payoffs: list[float] | None = None
        # Whether a player's own choice cost them material, as bearing off or buying does.
        self.is_spent = False
        turn = -1
        for seat, pos in random_play(game, seed, _TURNS):
            now = [amount(pos, owner) for owner in range(game.equipment.owner_count)]
            if self.held and seat >= 0 and now[seat] < self.held[-1][seat]:
                self.is_spent = True
            if pos.turn == turn:
                self.held.pop()
            self.held.append(now)
            turn = pos.turn
            if pos.outcome is not None:
                self.payoffs = payoffs(pos.outcome, game.equipment.sides)


def _tells(game: Game, amount: _Amount) -> bool | None:
    """Of two games at the same turn, does a side do better in the one where it leads by more?

    Comparing games, and not sides, allows for unequal armies and for games with one side.
    None if the amounts never change.
    """
    sides = game.equipment.sides
    weights = {seat: list(lead_weights(sides, seat)) for seat in range(len(game.players))}
    played: list[_RandomGame] = []
    agree = disagree = 0
    differs = is_spent = False
    for seed in range(_MOST_GAMES):
        new = _RandomGame(game, seed, amount)
        is_spent |= new.is_spent
        for old in played:
            shared = list(zip(old.held, new.held, strict=False))
            # The shorter game's last turn has no like in the longer.
            alike = shared if len(old.held) == len(new.held) else shared[:-1]
            differs |= any(a != b for a, b in alike)
            if not shared or old.payoffs is None or new.payoffs is None:
                continue
            for seat, own in weights.items():
                gain = sum(w * (b - a) for w, a, b in zip(own, *shared[-1], strict=False))
                sign = round(gain, 6) * (new.payoffs[seat] - old.payoffs[seat])
                agree, disagree = agree + (sign > 0), disagree + (sign < 0)
        played.append(new)
        if len(played) >= _FEWEST_GAMES:
            is_decided = any(c.payoffs and c.payoffs != _draw(game) for c in played)
            if differs and (not is_decided or agree > (3 if is_spent else 1) * disagree):
                return True
            if not differs and all(held == c.held[0] for c in played for held in c.held):
                return None
    if not differs:
        # Discs that are dropped in turn only count the turns.
        return False
    # Where it is only ever lost to an enemy or to the dice, the case against must be strong.
    enough = disagree >= _LEAST_EVIDENCE * len(weights)
    return not (enough and disagree > (1.5 if is_spent else 4) * agree)


def _draw(game: Game) -> list[float]:
    return [draw_score(game.equipment.sides)] * len(game.players)
