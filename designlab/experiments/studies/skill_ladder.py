"""Luck against skill: what twice the thinking is worth."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from designlab.bots.choice import BotLike, as_bot
from designlab.bots.searchers import MOST_POSITIONS
from designlab.core.play.match import checked_seed, starting_state
from designlab.experiments.results import quantities
from designlab.experiments.results.estimates import Estimate, corrected, record
from designlab.experiments.results.report import Report
from designlab.experiments.results.results import Results
from designlab.experiments.run.plan import MAX_TURNS, Start, checked_count, planned
from designlab.experiments.run.playtest import Experiment, blocking, side_by_side

_MOST_RUNGS = 20


class Ladder(Report[int]):
    """`scores` holds, for each budget, its score against half that budget.

    Their intervals all hold at once with 95%. `par` is the score of equals.
    """

    def __init__(self, results: Mapping[int, Results]) -> None:
        super().__init__(results)
        players = next(iter(results.values())).game.players
        score = quantities.score("stronger", players, 0, follows_bot=True)
        self.par = 1 / len(players)
        self.scores: dict[int, Estimate] = {
            budget: score.sample(each.rows).estimate(corrected(len(results)))
            for budget, each in results.items()
        }
        # Rungs share their dice, so they are pooled by seed too.
        self.overall = score.sample(r for each in results.values() for r in each.rows).estimate()

    @property
    def sentence(self) -> str:
        overall = self.overall
        if not overall.games:
            return "No game has been finished."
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
    for _ in range(checked_count("rungs", rungs, _MOST_RUNGS)):
        strong = weak.doubled()
        seats = [strong] + [weak] * (len(state.game.players) - 1)
        plans[strong.budget or 0] = planned(start, seats, seed, max_turns, swap=True)
        weak = strong
    return side_by_side(plans, Ladder, games, workers, executor, progress)
