"""Bringing beliefs up to date after one more turn of Hidden Command."""

import random
from itertools import count, cycle
from time import process_time

from harness import Measure, Sample

import designlab as dl
from designlab.analysis.beliefs.beliefs import beliefs_at

LIMIT_IN_MILLISECONDS = 50
_SECONDS_IN_A_SAMPLE = 0.1
# Single steps to and fro, which rule no world out.
_SHUFFLE = ("f1-g1", "e10-d10", "g1-f1", "d10-e10")


def shuffled_game(turns: int) -> dl.Match:
    match = dl.set_up(dl.Match(dl.games.hidden_command(), 1), "line", "line")
    for _, action in zip(range(turns), cycle(_SHUFFLE)):
        match.play(action)
    return match


def random_game(turns: int) -> dl.Match:
    """The first seeded random game that lasts this long."""
    for seed in count():
        match, rng = dl.set_up(dl.Match(dl.games.hidden_command(), seed)), random.Random(seed)
        while match.outcome is None and match.state.turn <= turns:
            match.play(rng.choice(match.state.actions()))
        if match.outcome is None:
            return match
    raise AssertionError


def update_time(match: dl.Match, turn: int, viewer: str) -> Sample:
    """The time for the beliefs after this turn, given those before it."""
    node = next(node for node in match.line() if node.state.turn == turn + 1)
    before, action = node.parent, node.action
    assert before is not None
    assert action is not None
    beliefs_at(before, viewer)

    def sample(_: int) -> float:
        seconds, updates = 0.0, 0
        while seconds < _SECONDS_IN_A_SAMPLE:
            # Under another seed it is a new node, of which nothing is remembered.
            fresh = before.after(action, node.seed + 1, forced=False)
            started = process_time()
            assert beliefs_at(fresh, viewer).pieces
            seconds += process_time() - started
            updates += 1
        return 1000 * seconds / updates

    return sample


MEASURES = [
    Measure(
        "beliefs",
        "Updating beliefs in Hidden Command, with no world ruled out",
        "milliseconds a turn",
        {
            "a spectator (518,400 worlds)": lambda: update_time(shuffled_game(4), 4, "spectator"),
            "the limit": lambda: lambda _: LIMIT_IN_MILLISECONDS,
            "a player (720 worlds)": lambda: update_time(shuffled_game(4), 4, "South"),
        },
        at_most=1,
        note="The limit is a fixed target, not a measurement.",
    ),
    Measure(
        "beliefs-late",
        "Updating a player's beliefs, late and early in one random game",
        "milliseconds a turn",
        {
            "turn 400": lambda: update_time(random_game(400), 400, "South"),
            "turn 4": lambda: update_time(random_game(400), 4, "South"),
        },
        at_most=1,
        note="Fewer worlds are left by turn 400.",
    ),
    Measure(
        "beliefs-flat",
        "Updating a player's beliefs, late and early, with all 720 worlds still left",
        "milliseconds a turn",
        {
            "turn 400": lambda: update_time(shuffled_game(400), 400, "South"),
            "turn 4": lambda: update_time(shuffled_game(400), 4, "South"),
        },
        note="The worst case. Both turns do the same work, so the ratio should be near 1.",
    ),
]
