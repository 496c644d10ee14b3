"""The figures of a setting that solving gives exactly."""

from __future__ import annotations

from collections.abc import Iterable
from math import isfinite

from designlab.analysis.solve.solve import Solution, Solver
from designlab.core.errors import DesignLabError, RuleError
from designlab.core.slices import Slices
from designlab.experiments.balance.goals import ADVANTAGE, FAIRNESS, ROUNDING, usual_quantities
from designlab.experiments.results import quantities
from designlab.experiments.results.quantities import first_seats
from designlab.experiments.results.results import Results

# Less than `dl.solve` allows, since a failure is time lost.
_MOST_STATES, _MOST_STATES_ON_A_BOARD = 300_000, 20_000


class ExactFigures:
    """Solves settings until one proves too large. `states` counts those that it has walked.

    is_for_best_play: if not, only games with no choice in them are solved.
    """

    def __init__(self, names: Iterable[str], limit: int | None, is_for_best_play: bool) -> None:
        self.is_on, self.states = True, 0
        self._names, self._limit, self._is_for_best_play = list(names), limit, is_for_best_play
        # Kept, since the settings may be positions of one game.
        self._solver: Solver | None = None

    def solving(self, empty: Results) -> Slices[dict[str, float]]:
        game, known = empty.game, usual_quantities(empty)
        own = {
            n: n if n in (FAIRNESS, ADVANTAGE) else known[n].name
            for n in self._names
            if n in known or n == FAIRNESS
        }
        if not self.is_on or game.ruleset.has_secrets() or not _solvable(empty) & {*own.values()}:
            return {}
        if self._solver is None or self._solver.game != game:
            usual = _MOST_STATES_ON_A_BOARD if game.board.squares else _MOST_STATES
            self._solver = Solver(game, self._limit or usual)
        before, work = len(self._solver._explorer.nodes_by_key), self._solver.solving(empty.start)
        try:
            while True:
                next(work)
                yield
        except StopIteration as done:
            solution: Solution = done.value
        except RuleError:
            raise
        except DesignLabError:
            self.is_on, self._solver = False, None
            return {}
        self.states += max(0, solution.states - before)
        if solution.note or (solution._explorer.has_choices and not self._is_for_best_play):
            self.is_on = False
            return {}
        figures = _figures(solution, empty)
        found = {name: figures[figure] for name, figure in own.items() if figure in figures}
        self.is_on = bool(found)
        return found


def _solvable(empty: Results) -> set[str]:
    """What a solution may give, by the quantities' names."""
    sides = empty._sides
    names = {FAIRNESS, ADVANTAGE, quantities.LENGTH.name}
    for name in (*sides.players, *sides.names):
        own = empty._score(name), quantities.wins(name, sides), quantities.points(name, sides)
        names.update(each.name for each in own)
    return names


def _figures(solution: Solution, empty: Results) -> dict[str, float]:
    sides, explorer, turns = empty._sides, solution._explorer, solution.turns
    found = {quantities.LENGTH.name: turns} if turns is not None and isfinite(turns) else {}
    scores = {player: float(score) for player, score in solution.scores.items()}
    if solution._in_points:
        return found | {quantities.points(p, sides).name: score for p, score in scores.items()}
    seats = first_seats(sides)
    # The solver counts a shared win whole, and a lone side's draw as a half. A playtest does not.
    is_shared = any(sum(w[seat] for seat in seats) > 1 + ROUNDING for w in explorer.ends_by_worth)
    if is_shared or (sides.count == 1 and explorer.has_draws):
        return found
    scores |= {name: scores[sides.members(name)[0]] for name in sides.names}
    found |= {empty._score(name).name: score for name, score in scores.items()}
    if not explorer.has_draws:
        found |= {quantities.wins(name, sides).name: score for name, score in scores.items()}
    if contested := sum(scores[name] for name in sides.names):
        gaps = {name: scores[name] / contested - 1 / sides.count for name in sides.names}
        found[FAIRNESS] = max(map(abs, gaps.values()))
        found[ADVANTAGE] = gaps[sides.name_of(empty.start.player)]
    return found
