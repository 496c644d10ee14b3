"""How strong `dl.train` is with its default budget, against rules of thumb and the plain bots.

Run it compiled: python scripts/compiled.py --run benchmarks/strength.py
"""

import argparse
import re
from pathlib import Path
from time import process_time

import strength_games
import strength_unseen
from ladder import heading, row

import designlab as dl

COOKBOOK = Path(__file__).parents[1] / "docs" / "cookbook.md"


def recipe(title, name):
    text, names = COOKBOOK.read_text(encoding="utf-8"), {"dl": dl}
    exec(re.search(rf"### {title}\n.*?```python\n(.*?)```", text, re.DOTALL)[1], names)
    return names[name]


def contests():
    """By name: the game, the rival, and how many games to play."""
    counts = {"Connect Four": 80, "Can't Stop": 400, "Pig": 400, "Checkers": 20}
    counts |= {"Ur": 120, "Skirmish": 200}
    for own in (strength_games, strength_unseen):
        for name, game in own.GAMES.items():
            yield name, (game, own.RULES_OF_THUMB.get(name, "search"), counts.get(name, 60))
    yield "Bomb Drop", (dl.games.bomb_drop(), "search", 20)
    yield "Hidden Command", (dl.games.hidden_command(), "search", 20)
    draft = dl.games.outbreak(zombies=1, outbreak=2, goal=10, rounds=30)
    yield "Outbreak", (dl.games.outbreak(), "greedy", 120)
    yield "Draft", (draft, "greedy", 60)
    yield "Bazaar", (recipe("A deck-builder", "bazaar"), "greedy", 60)
    yield "Wildfire", (recipe("A co-op", "wildfire"), "greedy", 60)


def measure(name, game, rival, games, seed, positions=None):
    started = process_time()
    bot = dl.train(game, positions, seed=seed, progress=False)
    trained, how = process_time(), {"seed": 1000 + seed, "workers": 1, "progress": False}
    rivals = len(game.teams or game.players) - 1
    if bot.plays.name == rival:
        score = "the same bot"
    elif rivals:
        score = dl.playtest(game, [bot, *[rival] * rivals], games, swap=True, **how).score(
            "trained"
        )
    else:
        own, other = (dl.playtest(game, each, games, **how).score() for each in (bot, rival))
        score = f"{own}, to its {other}"
    seconds = f"{trained - started:.0f}", f"{(process_time() - trained) / games:.2f}"
    row(name, seed, bot.plays, getattr(rival, "__name__", rival), score, games, *seconds)
    return bot


if __name__ == "__main__":
    every = dict(contests())
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=list(every), help="games, such as Ur")
    parser.add_argument("--seeds", type=int, default=3, help="trainings for each game")
    parser.add_argument("--times", type=int, default=1, help="so many times the games")
    asked = parser.parse_args()
    heading("Game", "Seed", "Plays", "Against", "Score", "Games", "Training, s", "A game, s")
    for name in asked.names:
        game, rival, games = every[name]
        for seed in range(1, asked.seeds + 1):
            measure(name, game, rival, games * asked.times, seed)
