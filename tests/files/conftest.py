import random

import pytest

import designlab as dl


@pytest.fixture(scope="session")
def wander():
    """Play at random, with take-backs, forced rolls, new dice, resignations and comments."""

    def play(start, seed, steps=40):
        rng = random.Random(seed)
        ticks = iter(range(10**6))
        match = dl.Match(start, seed, time_source=lambda: next(ticks) / 8)
        for _ in range(steps):
            luck = rng.random()
            if luck < 0.12 or match.outcome:
                for _ in range(rng.randint(1, 3)):
                    match.back()
            elif luck < 0.15 and len(match.game.players) == 2:
                match.resign()
            elif match.state.actor == dl.CHANCE and luck < 0.85:
                match.roll(seed=rng.randrange(99) if luck < 0.3 else None)
            else:
                match.play(rng.choice(match.state.actions()))
            if rng.random() < 0.15:
                match.comment(rng.choice(["good (or so)", "a } b { c", "[%roll x]\né &#10;"]))
                match.node.nags = (rng.randint(1, 20),)
        if match.clock:
            match.clock.pause()
        return match

    return play


@pytest.fixture(scope="session")
def outline():
    """Everything in a match's tree, by the path that leads to it."""

    def described(match):
        return {
            tuple((step.notation, step.seed) for step in node.path()): (
                node.state.text(),
                node.outcome,
                node.forced,
                node.comment,
                node.nags,
                node.times,
            )
            for node in match.nodes
        }

    return described
