"""A design in a few numbers. docs/playtesting.md defines each."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from math import inf, nan
from statistics import fmean
from typing import TYPE_CHECKING, Any

from designlab.core.errors import DesignLabError, hint, quoted
from designlab.experiments.results import quantities, tables
from designlab.experiments.results.estimates import Estimate, Sample, games_of
from designlab.experiments.results.measures import MeasuresLike, as_measure
from designlab.experiments.run.experiment import Experiment, blocking
from designlab.experiments.run.plan import MAX_TURNS, Start, planned
from designlab.experiments.run.runner import Run
from designlab.experiments.studies import tracing

if TYPE_CHECKING:
    from designlab.core.play.state import State
    from designlab.experiments.results.results import Results
    from designlab.experiments.results.rows import Row

MEANINGS = {
    "first-player advantage": "The first player's score in finished games, less an even share.",
    "completion": "The share of games that somebody wins.",
    "length": "Turns in a game, counting each player's.",
    tracing.BRANCHING: "Legal actions at a decision.",
    tracing.LEAD_CHANGES: "Times in a game that a clear lead passes to another player.",
    tracing.DRAMA: "How far the winner trailed, on average: from 0 for never, up to 1.",
    tracing.LATE_UNCERTAINTY: "How close it stays towards the end: from 0, up to 1 for level.",
    "variety": "Two games make the same nth decision one time in this many.",
}


class _Unknown(DesignLabError, KeyError):
    __str__ = DesignLabError.__str__


class Metrics(Mapping[str, Estimate]):
    """Each metric's Estimate, by name. `results` holds the games, which `dl.compare` takes."""

    def __init__(self, results: Results) -> None:
        self.results = results
        score, par = results.score(), 1 / len(results.game.players)
        won = quantities.share("completion", "", lambda row: row.winner is not None)
        shape = (tracing.BRANCHING, tracing.LEAD_CHANGES, tracing.DRAMA, tracing.LATE_UNCERTAINTY)
        self._estimates = {
            "first-player advantage": replace(
                score, value=score.value - par, low=score.low - par, high=score.high - par
            ),
            "completion": results._estimate(won),
            "length": results.length,
            **{name: results._estimate(quantities.measure(name, False)) for name in shape},
            "variety": _variety(results.rows),
        }

    def __getitem__(self, name: str) -> Estimate:
        if name not in self._estimates:
            raise _Unknown(f"There is no metric {quoted(name)}. {hint(name, self._estimates)}")
        return self._estimates[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._estimates)

    def __len__(self) -> int:
        return len(self._estimates)

    def summary(self) -> Any:
        """A row for each metric, as a pandas table."""
        records = [
            {"metric": name, "value": e.value, "low": e.low, "high": e.high, "games": e.games}
            for name, e in self.items()
        ]
        return tables.frame(tables.columns_of(records)).set_index("metric")

    def __repr__(self) -> str:
        heading = f"{self.results.game.name}: estimated from {self.results._source()}"
        lines = (
            f"  {name:22}  {e}" + f", {games_of(e.games)}" * bool(e.games)
            for name, e in self.items()
        )
        return "\n".join([f"{heading}, with 95% intervals", *lines])

    def _repr_html_(self) -> str:
        from designlab.display.pages.result_pages import report_html

        return report_html(self)


@blocking
def metrics(
    start: Start,
    bots: object = "greedy",
    games: int = 200,
    *,
    seed: int | None = None,
    judge: Callable[[State], float] | None = None,
    max_turns: int = MAX_TURNS,
    measures: MeasuresLike = None,
    workers: int | None = None,
    executor: object = None,
    progress: bool = True,
) -> Experiment[Metrics]:
    """Measure a design: its balance, completion, length, branching, suspense and variety.

    judge: the first player's expected score in a state, from 0 to 1, in place of the bots' guess.

    The other arguments are those of `playtest`. For luck against skill, see `skill_ladder`.
    """
    plan = planned(start, bots, seed, max_turns, measures, swap=True)
    if judge is not None and len(plan.bots) != 2:
        raise DesignLabError("judge works only in a game for two. Give a rule `evaluate` instead.")
    trace = tracing.Trace(None if judge is None else as_measure(judge, "judge"))
    run = Run([replace(plan, probe=trace)], games, workers, executor)
    return Experiment(run, lambda played: Metrics(played[0]), progress)


def _variety(rows: Sequence[Row]) -> Estimate:
    """The inverse of Simpson's index, over the nth decisions of all pairs of games."""
    alike = Counter(nth for row in rows for nth in enumerate(row.opening))
    reached = Counter(n for row in rows for n in range(len(row.opening)))
    agreement = []
    for row in rows:
        shared = [(n, key) for n, key in enumerate(row.opening) if reached[n] > 1]
        if shared:
            agreement.append(
                (row.seed, fmean((alike[d] - 1) / (reached[d[0]] - 1) for d in shared))
            )
    if not agreement:
        return Estimate(nan, 1.0, inf, 0)
    same = Sample(agreement).estimate()
    # Each pair holds two games, so a game moves the mean twice as far as its own term suggests.
    margin = 2 * (same.high - same.value)
    chances = same.value, min(1.0, same.value + margin), same.value - margin
    value, low, high = (1 / chance if chance > 0 else inf for chance in chances)
    return Estimate(value, low, high, same.games)
