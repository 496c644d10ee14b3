"""The kernel's work for one click on a Table."""

import random
from statistics import median
from time import process_time

from harness import Measure, Side, limit

import designlab as dl

CLICKS = 12
TURNS_BETWEEN_PAWN_MOVES = 60


def full_board_match(turns: int, seed: int) -> dl.Match:
    """Bomb Drop with no losses, so a late turn has as much to work out as an early one."""
    rng, match = random.Random(seed), dl.Match(dl.games.bomb_drop(), seed=seed)
    while match.outcome is None:
        state = match.state
        match.roll(next(str(a) for a in state.actions() if state[str(a.target)] is None))
        if state.turn == turns:
            return match
        state = match.state
        quiet = [a for a in state.actions() if state[str(a.target)] is None and str(a)[-1] != "+"]
        pawn_turn = state.turn % TURNS_BETWEEN_PAWN_MOVES in (1, 2)
        fitting = [a for a in quiet if str(a)[0].islower() == pawn_turn]
        match.play(rng.choice(fitting or state.actions()))
    return full_board_match(turns, seed + 1000)


def at_turn(turn: int) -> Side:
    def sample(seed: int) -> float:
        match = full_board_match(turn, seed)
        table, times = dl.Table(match), []
        for action in match.state.actions()[:CLICKS]:
            click = {"command": "play", "args": {"action": str(action)}, "stamp": table._stamp}
            started = process_time()
            table._handle_custom_msg(click, [])
            times.append(process_time() - started)
            assert match.state.turn == turn + 1
            match.back()
        table.close()
        return 1000 * median(times)

    return lambda: sample


MEASURES = [
    Measure(
        "click",
        "A move on a Bomb Drop Table, with the next roll's odds",
        "ms",
        {"turn 500": at_turn(500), "the limit": limit(15)},
        at_most=1,
        note="From the page's message to the JSON for the page.",
    )
]
