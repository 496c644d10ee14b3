"""Solving small games."""

from time import process_time

from harness import Measure, Sample

import designlab as dl


def leduc() -> Sample:
    def sample(_: int) -> float:
        started = process_time()
        solution = dl.solve(dl.games.leduc_poker())
        assert solution.exploitability < 0.005
        return process_time() - started

    return sample


def open_spiel_leduc() -> Sample:
    import pyspiel

    def sample(_: int) -> float:
        started = process_time()
        solver = pyspiel.CFRPlusSolver(pyspiel.load_game("leduc_poker"))
        for _round in range(200):
            solver.evaluate_and_update_policy()
        return process_time() - started

    return sample


MEASURES = [
    Measure(
        "solve",
        "Solving Leduc poker",
        "seconds",
        {"dl.solve": leduc, "OpenSpiel's CFR+": open_spiel_leduc},
        at_most=1,
        note="dl.solve walks the rules and goes on to an exploitability of about 0.0004. OpenSpiel "
        "stops after 200 rounds, at 0.005. It tells the two suits apart, so its tree is five times "
        "as large.",
        rounds=2,
    ),
]
