"""Luck against skill: what twice the thinking is worth."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from designlab.analysis.intervals import CONFIDENCE
from designlab.bots.choice import BotLike, as_bot
from designlab.bots.searchers import MOST_POSITIONS
from designlab.core.play.match import checked_seed, starting_state
from designlab.core.players.outcome import has_payoffs
from designlab.experiments.results import quantities
from designlab.experiments.results.differences import Difference, difference
from designlab.experiments.results.estimates import Estimate, corrected, record
from designlab.experiments.results.quantities import Quantity
from designlab.experiments.results.report import Report
from designlab.experiments.results.results import Results
from designlab.experiments.run.plan import MAX_TURNS, Start, checked_count, planned
from designlab.experiments.run.playtest import Experiment, blocking, side_by_side

_MOST_RUNGS = 20


class Ladder(Report[int]):
    """`scores` holds, for each budget, its score against half that budget.

    Their intervals all hold at once with 95%. `par` is the score of equals.
    A side with no rival plays at each budget instead. `scores` then holds its share of wins or
    its mean points, `overall` is that of the largest budget, and `par` that of the least.
    """

    def __init__(self, results: Mapping[int, Results]) -> None:
        super().__init__(results)
        rungs = list(results.values())
        sides = rungs[0].game.equipment.sides
        score = quantities.contested(quantities.score("stronger", sides, 0, True), sides)
        if sides.count == 1:
            score = aim_of(rungs)
        self._quantity = score
        self.scores: dict[int, Estimate] = {
            budget: score.sample(each.rows).estimate(corrected(len(results)))
            for budget, each in results.items()
        }
        self._gain: Difference | None = None
        if sides.count == 1:
            least, most = score.sample(rungs[0].rows), score.sample(rungs[-1].rows)
            self.par, self.overall = least.mean, most.estimate()
            self._gain = difference("", score, least, most, CONFIDENCE)
            return
        self.par = 1 / sides.count
        # Rungs share their dice, so they are pooled by seed too.
        self.overall = score.sample(r for each in results.values() for r in each.rows).estimate()

    @property
    def sentence(self) -> str:
        overall, gain = self.overall, self._gain
        if not overall.games:
            played = any(row.finished for each in self.results.values() for row in each.rows)
            return "No game has set the sides apart." if played else "No game has been finished."
        if gain is not None:
            better = "skill counts" if gain.value > 0 else "this bot plays worse the more it thinks"
            return (
                f"With {max(self.scores) // min(self.scores):,} times the thinking, "
                f"{gain.quantity.phrase} went from {gain.before.figure()} to {gain.after.figure()} "
                f"(95% interval of the change {gain.interval()}): "
                f"{better if gain.clear else 'these games cannot tell skill from luck'}."
            )
        found = (
            f"Twice the thinking scores {overall.figure()} (95% interval {overall.interval()}), "
            f"where equals score {self.par:.0%}"
        )
        if overall.low > self.par:
            clear = sum(score.low > self.par for score in self.scores.values())
            return f"{found}: skill counts, and clearly so on {clear} of {len(self.scores)} rungs."
        if overall.high < self.par:
            return f"{found}: this bot plays worse the more it thinks."
        return f"{found}: these games cannot tell skill from luck."

    def _labels(self, key: int) -> Mapping[str, Any]:
        return {"budget": key}

    def _records(self) -> list[dict[str, Any]]:
        return [{"budget": budget, **record("score", s)} for budget, s in self.scores.items()]


def aim_of(rungs: list[Results]) -> Quantity:
    """What a side with no rival plays for."""
    sides = rungs[0].game.equipment.sides
    outcomes = (row.details for each in rungs for row in each.rows if row.details)
    aim = quantities.points if any(map(has_payoffs, outcomes)) else quantities.wins
    return aim(sides.names[0], sides)


@blocking
def skill_ladder(
    start: Start,
    bot: BotLike = "mcts",
    games: int = 100,
    *,
    budget: int = 25,
    rungs: int = 4,
    seed: int | None = None,
    max_turns: int = MAX_TURNS,
    workers: int | None = None,
    executor: object = None,
    progress: bool = True,
) -> Experiment[Ladder]:
    """Set a bot against itself with half the budget, for a ladder of doubling budgets.

    budget: that of the weakest. rungs: how many times it is doubled. games: on each rung.

    The other arguments are those of `playtest`.
    """
    state, seed, plans = starting_state(start), checked_seed(seed), {}
    weak = as_bot(bot).with_budget(checked_count("budget", budget, MOST_POSITIONS))
    rivals = state.game.equipment.sides.count - 1
    if not rivals:
        plans[weak.budget or 0] = planned(start, weak, seed, max_turns)
    for _ in range(checked_count("rungs", rungs, _MOST_RUNGS)):
        strong = weak.doubled()
        seats = [strong] + [weak] * rivals
        plans[strong.budget or 0] = planned(start, seats, seed, max_turns, swap=True)
        weak = strong
    return side_by_side(plans, Ladder, games, workers, executor, progress)
