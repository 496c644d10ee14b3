"""The tokens to cut out: enough for the most that random games have on the board at once."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from math import ceil
from random import Random

from designlab.core.engine.position import Position
from designlab.core.errors import DesignLabError
from designlab.core.game.game import Game
from designlab.core.play.state import CHANCE
from designlab.display.art.stacks import counter_svg

_GAMES, _STEPS = 6, 400
# Past this many of a side's, the rest are counters that stand for 5, 25 and so on.
_MOST_OF_A_WORTH = 20
_CHANGE = 5


def token_drawings(game: Game) -> Iterator[str]:
    """A drawing for each counter."""
    for (number, side), (stacks, count) in _needs(game).items():
        for worth, counters in _in_counters(count, stacks).items():
            yield from [counter_svg(game, game.ruleset.tokens[number], side, worth)] * counters


def random_positions(game: Game) -> Iterator[Position]:
    """Every position of a few random games."""
    for seed in range(_GAMES):
        state, random = game.start(), Random(seed)
        # A game that is not finished yet can still be printed.
        with suppress(DesignLabError):
            for _ in range(_STEPS):
                yield state.position()
                if not (actions := state.actions()):
                    break
                weights = list(state.chances().values()) if state.actor == CHANCE else None
                state = state.play(random.choices(actions, weights and [*map(float, weights)])[0])


def _needs(game: Game) -> dict[tuple[int, str], tuple[int, int]]:
    """By variable and side, the most stacks and the most tokens. A count that varies gets more."""
    totals: dict[tuple[int, str], set[int]] = {}
    stacks: Counter[tuple[int, str]] = Counter()
    drawn = [(number, tokens) for number, tokens in enumerate(game.ruleset.tokens) if tokens.drawn]
    for pos in random_positions(game) if drawn else ():
        for number, tokens in drawn:
            for side in game.equipment.owners:
                key = number, str(side)
                totals.setdefault(key, set()).add(tokens.total(pos, side))
                stacks[key] = max(stacks[key], len(tokens.places(pos, side)))
    needs = {}
    for number, side in totals:
        # What one player reached, another may.
        alike = [(number, name) for name in (game.players if side in game.players else [side])]
        seen = totals[number, side]
        most = max(max(totals[key]) for key in alike)
        count = max(seen) if len(seen) == 1 else ceil(1.5 * most)
        needs[number, side] = max(stacks[key] for key in alike), count
    return needs


def _in_counters(count: int, stacks: int) -> dict[int, int]:
    """How many counters of each worth. Each stack may need up to four of a small one."""
    most = max(_MOST_OF_A_WORTH, (_CHANGE - 1) * stacks)
    counters, worth = {}, 1
    while count > 0:
        counters[worth] = min(ceil(count / worth), most)
        # The small ones are change, so the larger must cover the count without them.
        count = 0 if counters[worth] * worth >= count else count
        worth *= _CHANGE
    return counters
