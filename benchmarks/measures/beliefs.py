"""Beliefs: after one more turn of Hidden Command, in whist, and in a bot's hands."""

import random
import re
from functools import partial
from itertools import count, cycle
from pathlib import Path
from statistics import fmean
from time import process_time

from harness import Measure, Sample, limit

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


def recipe(name: str) -> dl.Game:
    """A game from the cookbook."""
    page = (Path(__file__).parents[2] / "docs" / "cookbook.md").read_text(encoding="utf-8")
    cells = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    exec(next(cell for cell in cells if f"\n{name} = " in cell), names := {"dl": dl})
    return names[name]


def whist_at(trick: int, seed: int) -> dl.Match:
    match, rng = dl.Match(dl.games.whist(), seed), random.Random(seed)
    while match.state.actor == dl.CHANCE:
        match.roll()
    while match.state.turn < 4 * trick - 1:
        match.play(rng.choice(match.state.actions()))
    return match


def whist_time(trick: int) -> Sample:
    """With nothing remembered from earlier tricks."""

    def sample(seed: int) -> float:
        match, started = whist_at(trick, seed), process_time()
        assert dl.beliefs(match, "North").basis != "rough"
        return process_time() - started

    return sample


def whist_worth(trick: int) -> Sample:
    return lambda seed: dl.beliefs(whist_at(trick, seed), "North")._known.effective_size()


def bot_game(game: dl.Game, seed: int, turns: int) -> tuple[dl.Match, list[float]]:
    """The default bot is the first player, against random play. Also the time of each move."""
    match, rng, seconds = dl.Match(game, seed), random.Random(seed), []
    while match.outcome is None and match.state.turn <= turns:
        if match.state.actor == dl.CHANCE:
            match.roll()
        elif match.state.actor == game.players[0]:
            started = process_time()
            match.play(dl.bots.choose("search", match, seed))
            seconds.append(process_time() - started)
        else:
            match.play(rng.choice(match.state.actions()))
    return match, seconds


def slowest_move(game: dl.Game) -> Sample:
    return lambda seed: max(bot_game(game, seed, 100)[1])


def shots_to_sink(game: dl.Game) -> Sample:
    return lambda seed: fmean(bot_game(game, 2 * seed + n, 200)[0].state.turn / 2 for n in (0, 1))


_TRICKS = (7, 1, 4, 10, 13)
_FIXED = "The limit is a fixed target, not a measurement."
MEASURES = [
    Measure(
        "beliefs-whist",
        "North's beliefs in whist, with nothing remembered",
        "seconds",
        {"the limit": limit(2)} | {f"trick {n}": partial(whist_time, n) for n in _TRICKS},
        at_least=1,
        note=_FIXED,
        rounds=3,
        warm_up=False,
    ),
    Measure(
        "beliefs-worth",
        "The effective size of that sample",
        "independent worlds",
        {f"trick {n}": partial(whist_worth, n) for n in _TRICKS},
        rounds=3,
        warm_up=False,
    ),
    Measure(
        "beliefs-bots",
        "The default bot's slowest move in the first 100 turns",
        "seconds",
        {
            "the limit": limit(0.5),
            "Battleship": lambda: slowest_move(recipe("battleship")),
            "fog": lambda: slowest_move(recipe("foggy")),
            "whist": lambda: slowest_move(dl.games.whist()),
        },
        at_least=1,
        note=f"{_FIXED} A bot's first move in a new game, which sizes the game up, is left out.",
        rounds=3,
    ),
    Measure(
        "battleship",
        "Sinking a fleet in Battleship",
        "shots",
        {
            "the default bot": lambda: shots_to_sink(recipe("battleship")),
            "firing at random": limit(17 * 101 / 18),
        },
        at_most=0.8,
        note="The second figure is the exact mean for 17 squares among 100.",
        rounds=3,
        warm_up=False,
    ),
    Measure(
        "beliefs",
        "Updating beliefs over 518,400 worlds of Hidden Command",
        "milliseconds a turn",
        {
            "a spectator": lambda: update_time(shuffled_game(4), 4, "spectator"),
            "the limit": limit(LIMIT_IN_MILLISECONDS),
            "a player (720 worlds)": lambda: update_time(shuffled_game(4), 4, "South"),
        },
        at_most=1,
        note=_FIXED,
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
]
