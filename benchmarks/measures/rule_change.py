"""Changing a rule at the Table, with a long match to play again."""

from __future__ import annotations

import random
from itertools import count, cycle
from time import process_time

from harness import Measure, Sample, limit

import designlab as dl

TURNS = 200
# Each leaves every move legal, so that the whole match is played again.
CHANGES = (
    ("bomb_points", "roller"),
    ("optional_roll", "True"),
    ("bomb_points", "opponent"),
    ("optional_roll", "False"),
)


def long_match() -> dl.Match:
    """The first seeded game of random Bomb Drop that lasts long enough."""
    for seed in count():
        match, chance = dl.Match(dl.games.bomb_drop(), seed), random.Random(seed)
        while match.outcome is None:
            if match.state.turn > TURNS:
                return match
            if match.state.actor == dl.CHANCE:
                match.roll()
            else:
                match.play(chance.choice(sorted(match.state.actions(), key=str)))
    raise AssertionError


def at_the_table() -> Sample:
    table, changes = dl.Table(long_match()), cycle(CHANGES)

    def sample(_seed: int) -> float:
        name, text = next(changes)
        click = {"command": "option", "args": {"name": name, "text": text}, "stamp": table._stamp}
        started = process_time()
        table._handle_custom_msg(click, [])
        seconds = process_time() - started
        assert table.state.turn > TURNS, table.match.report
        assert str(table.match.game.settings[name]) == text
        return 1000 * seconds

    return sample


MEASURES = [
    Measure(
        "rule-change",
        f"A rule change on a {TURNS}-turn match",
        "ms",
        {"designlab": at_the_table, "the limit": limit(100)},
        at_most=1,
        note="It builds the new game, plays every roll and move again, "
        "finds the first difference and redraws the Table with its odds and rulebook.",
        rounds=12,
    )
]
