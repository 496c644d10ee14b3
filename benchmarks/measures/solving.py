"""Solving small games."""

from time import process_time

from harness import Measure, Sample

import designlab as dl

TARGET = 25


def ours() -> Sample:
    def sample(_: int) -> float:
        started = process_time()
        dl.solve(dl.games.pig(TARGET))
        return process_time() - started

    return sample


def by_hand() -> Sample:
    """Value iteration written for Pig alone, a band of equal total score at a time."""

    def sample(_: int) -> float:
        started = process_time()
        wins: dict[tuple[int, int, int], float] = {}

        def win(mine: int, theirs: int, total: int) -> float:
            return 1.0 if mine + total >= TARGET else wins.get((mine, theirs, total), 0.5)

        for banked in reversed(range(2 * TARGET - 1)):
            scores = [(i, banked - i) for i in range(TARGET) if 0 <= banked - i < TARGET]
            change = 1.0
            while change > 1e-14:
                change = 0.0
                for i, j in scores:
                    for k in reversed(range(TARGET - i)):
                        roll = 1 - win(j, i, 0) + sum(win(i, j, k + face) for face in range(2, 7))
                        best = max(roll / 6, 1 - win(j, i + k, 0))
                        change = max(change, abs(best - win(i, j, k)))
                        wins[i, j, k] = best
        return process_time() - started

    return sample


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
        "leduc",
        "Solving Leduc poker",
        "seconds",
        {"dl.solve": leduc, "OpenSpiel's CFR+": open_spiel_leduc},
        at_most=1,
        note="dl.solve walks the rules and goes on to an exploitability of about 0.0004. OpenSpiel "
        "stops after 200 rounds, at 0.005. It tells the two suits apart, so its tree is five times "
        "as large.",
        rounds=2,
    ),
    Measure(
        "solve",
        f"Solving Pig to {TARGET}",
        "seconds",
        {"dl.solve": ours, "plain Python, for Pig alone": by_hand},
        note="dl.solve finds the states from the rules, and walks both players' separately.",
        rounds=2,
    ),
]
