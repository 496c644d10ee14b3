"""Whether `dl.balance` is right on games that can be solved, and what it costs.

Run it compiled: python scripts/compiled.py --run benchmarks/balancing.py
"""

import argparse
from functools import cache
from itertools import product
from statistics import fmean
from time import process_time

from strength_games import skirmish

import designlab as dl

QUIET = {"workers": 1, "progress": False}
ARMIES = {"attackers": range(1, 11), "defenders": range(1, 11)}
HEAD_STARTS = {"head_start": range(0, 17, 2)}
NEAR = 0.02


class HeadStart(dl.rules.PushYourLuck):
    def __init__(self, head_start=0):
        super().__init__(target=20)
        self.head_start = head_start

    def setup(self, pos):
        self.score[pos, "Second"] = self.head_start


def pig():
    return dl.Game("Pig", players=["First", "Second"], rules=[HeadStart()])


def exact_scores(game, ranges):
    return {
        values: float(dl.solve(game.replace(**dict(zip(ranges, values, strict=True)))).value)
        for values in product(*ranges.values())
    }


def is_near(settings, scores, goal):
    best = min(abs(score - goal) for score in scores.values())
    return abs(scores[tuple(settings.values())] - goal) <= best + NEAR


def proof(name, game, ranges, goal, seeds, **keywords):
    """Against the exact scores, with solving switched off."""
    scores, started = exact_scores(game, ranges), process_time()
    near = confirmed = wrongly = 0
    searched, played = [], []
    for seed in range(1, seeds + 1):
        found = dl.balance(
            game, {"score": goal}, seed=seed, solve=False, **QUIET, **keywords, **ranges
        )
        near += is_near(found.settings, scores, goal)
        confirmed += found.confirmed
        wrongly += found.confirmed and abs(scores[tuple(found.settings.values())] - goal) > 0.03
        played.append(sum(map(len, found.results.values())))
        searched.append(sum(len(r) for key, r in found.results.items() if "fresh" not in key))
    best = min(scores.values(), key=lambda score: abs(score - goal))
    print(
        f"{name}, goal {goal:.1%}, best {best:.1%}: within two points in {near} of {seeds}, "
        f"confirmed {confirmed}, wrongly {wrongly}; {fmean(played):,.0f} games "
        f"({fmean(searched):,.0f} in the search), {(process_time() - started) / seeds:.1f} CPU s",
        flush=True,
    )


def risk(seeds):
    proof("Risk, 100 settings", dl.games.risk_battle(), ARMIES, 0.5, seeds)


def impossible(seeds):
    """The best, 47.0%, is a point outside the goal of 48% to 54%."""
    ranges = {"attackers": range(1, 5), "defenders": [3]}
    proof("Risk, 4 settings", dl.games.risk_battle(), ranges, 0.51, seeds)


@cache
def solution(game):
    return dl.solve(game)


@cache
def best_action(state):
    return solution(state.game).at(state).best[0].key


def perfect(view, rng):
    return best_action(view.sample())


def head_start(seeds):
    proof("Pig to 20, perfect bots", pig(), HEAD_STARTS, 0.5, seeds, bots=perfect)


def trained(seeds):
    proof("Pig to 20, trained bots", pig(), HEAD_STARTS, 0.5, seeds)


def sweeps(seeds):
    """How often a full sweep's fairest is as near. Its wins are drawn from the exact chances.

    That treats the settings as independent, where a sweep shares its dice among them.
    """
    import numpy

    scores = exact_scores(dl.games.risk_battle(), ARMIES)
    chances, rng = numpy.array(list(scores.values())), numpy.random.default_rng(1)
    gaps = abs(chances - 0.5)
    for games in (500, 1000, 1500, 2000, 3000, 4000, 6000):
        picks = abs(rng.binomial(games, chances, (100 * seeds, len(chances))) - games / 2).argmin(1)
        near = (gaps[picks] <= gaps.min() + NEAR).mean()
        print(f"A sweep of {games * len(scores):,} games: within two points in {near:.1%}")


def three_options(_):
    started = process_time()
    ranges = {"knight_hp": range(2, 7), "archer_hp": range(1, 4), "reach": range(2, 5)}
    found = dl.balance(skirmish(), {"score": 0.5}, seed=1, **QUIET, **ranges)
    print(found, found.summary().to_string(), f"{process_time() - started:.0f} CPU s", sep="\n")


if __name__ == "__main__":
    every = risk, sweeps, impossible, head_start, trained, three_options
    parts = {part.__name__: part for part in every}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(parts), help=", ".join(parts))
    parser.add_argument("--seeds", type=int, default=20)
    arguments = parser.parse_args()
    for name in arguments.parts:
        parts[name](arguments.seeds)
