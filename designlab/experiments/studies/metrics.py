"""A design in a few numbers. docs/statistics.md defines each."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from math import inf, nan
from statistics import fmean
from sys import intern
from typing import Any

from designlab.bots.estimate import standing
from designlab.bots.play_game import Played
from designlab.core.browser import data_frame
from designlab.core.displayed import Displayed
from designlab.core.engine import legality, turns
from designlab.core.errors import DesignLabError, hint, quoted
from designlab.core.mistakes.blame import blaming_rules
from designlab.core.play.state import State
from designlab.core.players.outcome import has_payoffs
from designlab.experiments.results import quantities
from designlab.experiments.results.estimates import Estimate, Sample, games_of, record
from designlab.experiments.results.measures import Measure, MeasuresLike, as_measure
from designlab.experiments.results.results import NoSuchName, Results
from designlab.experiments.results.rows import Row
from designlab.experiments.run.plan import MAX_TURNS, Start, planned
from designlab.experiments.run.playtest import Experiment, blocking
from designlab.experiments.run.runner import Run

_BRANCHING = "branching"
_LEAD_CHANGES = "lead changes"
_DRAMA = "drama"
_LATE_UNCERTAINTY = "late uncertainty"
SHAPES = (_BRANCHING, _LEAD_CHANGES, _DRAMA, _LATE_UNCERTAINTY)
_DECISIONS_KEPT = 40
# A smaller gap between expected scores is no lead, or noise in a level game would count.
_CLEAR_LEAD = 0.1
MEANINGS = {
    "first-player advantage": "The first player's score in finished games, less an even share.",
    "completion": "The share of games that end, and not in a draw.",
    "length": "Turns in a game, counting each player's.",
    _BRANCHING: "Legal actions at a decision.",
    _LEAD_CHANGES: "Times in a game that a clear lead passes to another player.",
    _DRAMA: "How far the winner trailed, on average: from 0 for never, up to 1.",
    _LATE_UNCERTAINTY: "How close it stays towards the end: from 0, up to 1 for level.",
    "variety": "Two games make the same nth decision one time in this many.",
}


@dataclass(frozen=True)
class ShapeProbe:
    """Adds a game's shape to its row. `judge` gives the first player's expected score."""

    judge: Measure | None = None

    def __call__(self, row: Row, start: State, played: Played) -> Row:
        with blaming_rules():
            choices, decisions, leads = self._walk(start, played)
        sides, outcome = start.game.equipment.sides, played.outcome
        shape = {_BRANCHING: fmean(choices)} if choices else {}
        if leads:
            shape[_LEAD_CHANGES] = _lead_changes(leads)
            shape[_LATE_UNCERTAINTY] = _late_uncertainty(leads)
            if outcome is not None and (outcome.winners or sides.count == 1) and not outcome.drawn:
                # A side that plays alone has the game itself as its rival.
                winner = sides.number(outcome.winners[0]) if outcome.winners else 1
                shape[_DRAMA] = _drama(leads, winner)
        opening = tuple(map(intern, decisions[:_DECISIONS_KEPT]))
        return row._replace(measures={**row.measures, **shape}, opening=opening)

    def _walk(self, start: State, played: Played) -> tuple[list[int], list[str], list[list[float]]]:
        pos, judged = start.position(), 0
        choices, decisions, leads = [], [], []
        is_for_points = played.outcome is not None and has_payoffs(played.outcome)
        has_leader = start.game.equipment.sides.count > 1 or not is_for_points
        for action in played.actions:
            if not pos.setting_up:
                if pos.turn != judged and has_leader:
                    judged = pos.turn
                    leads.append(self._standings(State(start.game, pos.copy())))
                if turns.acting_seat(pos) >= 0:
                    choices.append(len(legality.legal_actions(pos)))
                    decisions.append(action.key)
            turns.apply(pos, action)
            pos.commit()
        return choices, decisions, leads

    def _standings(self, state: State) -> list[float]:
        sides = state.game.equipment.sides
        if self.judge is None and sides.count + bool(sides.neutral) > 2:
            return [standing(state, sides.members(name)[0]) for name in sides.names]
        first = standing(state) if self.judge is None else self.judge(state)
        if not hasattr(first, "__float__") or not 0 <= first <= 1:
            raise DesignLabError(
                f"judge gave {quoted(first)}. It must give the first player's expected score, "
                "from 0 to 1."
            )
        return [float(first), 1 - float(first)]


def _lead_changes(leads: Sequence[list[float]]) -> int:
    """How often a clear lead passed from one player to another."""
    leaders = [lead.index(max(lead)) for lead in leads if _gap(lead) >= _CLEAR_LEAD - 1e-9]
    return sum(before != after for before, after in pairwise(leaders))


def _drama(leads: Sequence[list[float]], winner: int) -> float:
    """How far the winner was behind the leader, on average over the turns."""
    return fmean(max(lead) - lead[winner] for lead in leads)


def _late_uncertainty(leads: Sequence[list[float]]) -> float:
    """How close the best two were, on average, with turn n weighing n."""
    return fmean([1 - _gap(lead) for lead in leads], range(1, len(leads) + 1))


def _gap(lead: list[float]) -> float:
    second, first = sorted(lead)[-2:]
    return first - second


class Metrics(Displayed, Mapping[str, Estimate]):
    """Each metric's Estimate, by name. `results` holds the games, which `dl.compare` takes."""

    def __init__(self, results: Results) -> None:
        self.results = results
        sides = results.game.equipment.sides
        score, par = (
            results._estimate(quantities.contested(results._score(None), sides)),
            1 / sides.count,
        )
        if sides.count == 1:
            score = Sample((), is_share=True).estimate()
        self._estimates = {
            "first-player advantage": replace(
                score, value=score.value - par, low=score.low - par, high=score.high - par
            ),
            "completion": results._estimate(quantities.COMPLETION),
            "length": results.length,
            **{name: results._estimate(quantities.measure(name, False)) for name in SHAPES},
            "variety": _variety(results.rows),
        }

    def __getitem__(self, name: str) -> Estimate:
        if name not in self._estimates:
            raise NoSuchName(f"There is no metric {quoted(name)}. {hint(name, self._estimates)}")
        return self._estimates[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._estimates)

    def __len__(self) -> int:
        return len(self._estimates)

    def summary(self) -> Any:
        """A row for each metric, as a pandas table."""
        records = [{"metric": name, **record("value", e)} for name, e in self.items()]
        return data_frame(records).set_index("metric")

    def __repr__(self) -> str:
        heading = f"{self.results.game.name}: estimated from {self.results._source()}"
        lines = (
            f"  {name:22}  {e}" + f", {games_of(e.games)}" * bool(e.games)
            for name, e in self.items()
        )
        return "\n".join([f"{heading}, with 95% intervals", *lines])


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

    The bots' guess comes from material and the `evaluate` hooks, or from random play where there is
    neither. It sees every secret and is not calibrated. Branching leaves out rolls and set-up.
    Drama counts only games with a winner. In late uncertainty turn n weighs n. Variety covers the
    first 40 decisions after set-up, and choosing evenly among k actions gives k.

    Completion, length, branching and drama are Ludii's, by Matthew Stephenson, Cameron Browne and
    Dennis Soemers. Its AdvantageP1 counts wins alone, its LeadChange divides by the number of moves
    and counts ties, and its SkillTrace folds a skill ladder into one number. Late uncertainty is
    named after a criterion in Browne's thesis, Automatic Generation and Evaluation of Recombination
    Games (2008), but the formula is our own. Variety is the inverse of Simpson's index (1949),
    without replacement.
    """
    plan = planned(start, bots, seed, max_turns, measures, swap=True)
    if judge is not None and plan.start.game.equipment.sides.count > 2:
        raise DesignLabError(
            "judge works only for one or two sides. Give a rule `evaluate` instead."
        )
    trace = ShapeProbe(None if judge is None else as_measure(judge, "judge"))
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
