"""A very long playtest: its memory, and whether its time grows in step with its games."""

import subprocess
import sys
from statistics import fmean

from harness import Measure, Sample, limit

MANY, FEW = 100_000, 10_000
MEGABYTES_ALLOWED = 300
_START = """
import pathlib, re, resource, sys, time
import designlab as dl

def play(games, seed):
    return dl.playtest(dl.games.bomb_drop(), "random", games, seed=seed, workers=1, progress=False)
"""
# The peak includes Python itself, and drawing the report.
_MEGABYTES = """
play({games}, 1)._repr_html_()
if sys.platform == "linux":
    # Its ru_maxrss starts from the parent's peak, which the earlier measures have raised.
    status = pathlib.Path("/proc/self/status").read_text()
    print(int(re.search("VmHWM:(.*)kB", status)[1]) * 1024 / 1e6)
else:
    print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6)
"""
# One game first, since imports and tables would weigh ten times as much on the short run.
_MICROSECONDS = """
play(1, 0)
started = time.process_time()
results = play({games}, {seed})
print(1e6 * (time.process_time() - started) / len(results))
"""


def in_a_new_process(script: str, **values: int) -> float:
    # With -P, a checkout in the working folder cannot shadow the installed package.
    command = [sys.executable, "-P", "-c", _START + script.format(**values)]
    return float(subprocess.check_output(command))


def microseconds_a_game(games: int) -> Sample:
    """Each side plays MANY games in a round, so that a busy moment weighs alike on both."""

    def sample(number: int) -> float:
        seeds = range(number * MANY, number * MANY + MANY // games)
        return fmean(in_a_new_process(_MICROSECONDS, games=games, seed=seed) for seed in seeds)

    return sample


MEASURES = [
    Measure(
        "memory",
        f"{MANY:,} random games of Bomb Drop, with their report",
        "megabytes at the peak",
        {
            "the whole process": lambda: lambda _: in_a_new_process(_MEGABYTES, games=MANY),
            "the limit": limit(MEGABYTES_ALLOWED),
        },
        at_most=1,
        rounds=1,
        warm_up=False,
    ),
    Measure(
        "growth",
        "A playtest ten times as long",
        "microseconds a game",
        {
            f"{MANY:,} games": lambda: microseconds_a_game(MANY),
            f"{FEW:,} games": lambda: microseconds_a_game(FEW),
        },
        at_most=1.2,
        note="A round is one long playtest and ten short ones, each in a new process.",
        warm_up=False,
    ),
]
