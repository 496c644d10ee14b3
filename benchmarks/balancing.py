"""Whether `dl.balance` is right on games that can be solved, and what it costs.

Run it compiled: python scripts/compiled.py --run benchmarks/balancing.py
"""

import argparse
from functools import cache
from itertools import product
from statistics import fmean
from time import perf_counter, process_time

from strength_games import skirmish

import designlab as dl

QUIET = {"workers": 1, "progress": False}
ARMIES = {"attackers": range(1, 11), "defenders": range(1, 11)}
HEAD_STARTS = {"head_start": range(0, 17, 2)}
UNITS = {"knight_hp": range(2, 7), "archer_hp": range(1, 4), "reach": range(2, 5)}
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
    """Its place in the list, since notation would have to be read at every decision."""
    best = solution(state.game).at(state).best[0]
    return [action.key for action in state.actions()].index(best.key)


def perfect(view, rng):
    return view.actions()[best_action(view.sample(0))]


def head_start(seeds):
    proof("Pig to 20, perfect bots", pig(), HEAD_STARTS, 0.5, seeds, bots=perfect)


def trained(seeds):
    proof("Pig to 20, trained bots", pig(), HEAD_STARTS, 0.5, seeds)


def sweeps(_):
    """How often a full sweep's fairest is as near, in 20,000 simulated sweeps of each size.

    The settings share their dice, so their scores vary together. Real games show by how much.
    """
    import numpy

    game = dl.games.risk_battle()
    scores = exact_scores(game, ARMIES)
    # The rest are over six standard errors further off, and are never picked.
    close = {armies: score for armies, score in scores.items() if abs(score - 0.5) < 0.11}
    wins = [
        [
            row.winner == game.players[0]
            for row in dl.playtest(own, "random", 4000, seed=1, **QUIET).rows
        ]
        for own in (game.replace(attackers=a, defenders=d) for a, d in close)
    ]
    chances, rng = numpy.array(list(close.values())), numpy.random.default_rng(1)
    gaps = abs(chances - 0.5)
    for games in (1000, 1500, 2000, 2500, 3000, 4000, 6000):
        seen = rng.multivariate_normal(chances, numpy.cov(wins) / games, 20_000)
        near = (gaps[abs(seen - 0.5).argmin(1)] <= gaps.min() + NEAR).mean()
        print(f"A sweep of {games * len(scores):,} games: within two points in {near:.1%}")


def timed(game, goals, **ranges):
    """On every core, as a designer would run it."""
    started = perf_counter()
    found = dl.balance(game, goals, seed=1, progress=False, **ranges)
    print(found, found.summary().to_string(), f"{perf_counter() - started:.0f} s", sep="\n")


def three_options(_):
    timed(skirmish(), {"score": 0.5}, **UNITS)


if __name__ == "__main__":
    every = risk, sweeps, impossible, head_start, trained, three_options
    parts = {part.__name__: part for part in every}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(parts), help=", ".join(parts))
    parser.add_argument("--seeds", type=int, default=20)
    arguments = parser.parse_args()
    for name in arguments.parts:
        parts[name](arguments.seeds)
