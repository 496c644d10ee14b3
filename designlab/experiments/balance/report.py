"""What `dl.balance` found."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from enum import StrEnum
from functools import cached_property
from math import isnan
from typing import Any

from designlab.core.errors import listed, quoted
from designlab.core.game.game import Game
from designlab.core.game.options import copied
from designlab.core.names import counted
from designlab.core.play.state import State
from designlab.experiments.balance.candidate import (
    DEEPER,
    FINAL,
    FRESH,
    SEARCH,
    STAGES,
    Candidate,
    is_unseen,
    ranked,
)
from designlab.experiments.balance.goals import STALLED, Goal, Wishes, goals_of
from designlab.experiments.results.cautions import Cautioned
from designlab.experiments.results.estimates import Estimate, games_of, written
from designlab.experiments.results.report import Report
from designlab.experiments.results.results import Results

_RUNNERS_UP = 3


class Ruling(StrEnum):
    CONFIRMED = "confirmed"
    UNSURE = "unsure"
    DISPUTED = "disputed"
    MISSED = "missed"
    UNFINISHED = "unfinished"


class Balance(Cautioned, Report[str]):
    """The best setting that was found, and whether it is `confirmed` to meet the goals.

    `results` holds every playtest, under its setting and then any later stage.
    """

    def __init__(
        self,
        wishes: Wishes,
        candidates: Sequence[Candidate],
        size: int,
        pick: Candidate | None,
        verdict: Ruling,
        doing: str = "",
    ) -> None:
        super().__init__({each.key: each.results for each in candidates})
        self._wishes, self._size, self._verdict, self._doing = wishes, size, verdict, doing
        self._candidates = {each.key: each for each in candidates}
        self._goals = goals_of(wishes, list(self.results.values()))
        # Each setting's best evidence.
        self._latest: dict[str, Candidate] = {}
        for each in sorted(candidates, key=lambda each: STAGES.index(each.stage)):
            if each.label not in self._latest or (each.stage != DEEPER and len(each.results)):
                self._latest[each.label] = each
        self._pick = self._latest[(pick or self._order[0]).label]

    @property
    def settings(self) -> dict[str, Any]:
        """The options of the pick. If nothing meets the goals, it is the nearest."""
        return dict(copied(dict(self._pick.settings)))

    @property
    def game(self) -> Game | State:
        """The game with those settings, or the position if a function made positions."""
        start = self._pick.results.start
        return start.game if start == start.game.start() else start

    @property
    def confirmed(self) -> bool:
        """Whether it meets every goal: exactly, or with its whole interval in fresh games."""
        return self._verdict == Ruling.CONFIRMED

    @property
    def figures(self) -> dict[str, Estimate | float]:
        """The pick's figure for each goal: an Estimate, or a number where it was solved."""
        pick = self._pick
        return {g.name: pick.exact.get(g.name, pick.estimate(g)) for g in self._asked}

    @property
    def runners_up(self) -> list[dict[str, Any]]:
        """The next best settings, which are not confirmed."""
        return [dict(copied(dict(each.settings))) for each in self._others]

    @property
    def sentence(self) -> str:
        """The pick, its figures, and whether to believe them."""
        pick, verdict = self._pick, self._verdict
        name = pick.label + " (the game as it stands)" * (not pick.change)
        goals, figures = f"the goal{'s' * (len(self._asked) > 1)}", self._said(pick)
        if verdict == Ruling.UNFINISHED:
            step = f" Last step: {self._doing}." * bool(self._doing)
            best = f" The best so far is {name}: {figures}." if figures else ""
            return f"Not finished, so nothing is confirmed.{step}{best}"
        if unseen := [goal for goal in self._asked if is_unseen(goal, self._latest.values())]:
            return (
                f"Nothing is confirmed: no game gave a figure for {quoted(unseen[0].name)}. "
                "dl.playtest shows what these games do have."
            )
        if verdict == Ruling.MISSED:
            tried = len(self._latest)
            which = "No setting" if tried == self._size else f"None of the {tried:,} settings tried"
            way = "meets" if pick.is_exact(self._goals) else "was found to meet"
            return f"{which} {way} {goals}. The nearest is {name}: {figures}.{self._misjudged()}"
        if pick.is_exact(self._goals):
            return f"{name} meets {goals} under best play: {figures}."
        basis = pick.results._source()
        if verdict == Ruling.CONFIRMED:
            return f"{name} meets {goals}: {figures}. Confirmed afresh on {basis}."
        doubt = f"The best setting is {name}, but it is not confirmed: {figures}, in {basis}."
        if verdict == Ruling.UNSURE:
            return f"{doubt} That cannot tell. Widen {goals}, or allow more with games=."
        if (deeper := self._candidates.get(f"{pick.label} ({DEEPER})")) is not None:
            return f"{doubt} The bots disagree: when they look further, {self._said(deeper)}."
        apart = self._apart()
        return f"{doubt} The bots disagree from one training to the next{apart}. Widen {goals}."

    def _apart(self) -> str:
        pick = self._pick
        for goal in self._goals:
            if not goal.holds(pick.estimate(goal)) and (found := pick.disagreement(goal)):
                low, high = (written(end(found.means), goal.is_share) for end in (min, max))
                return f": {found.quantity.phrase} runs from {low} to {high}"
        return ""

    def _misjudged(self) -> str:
        """The search trusts briefly trained bots, so it must say if the finalists belie them."""
        for full in (each for each in self._candidates.values() if each.stage == FINAL):
            brief = self._candidates.get(full.label, full)
            for goal in self._asked:
                first, then = brief.estimate(goal), full.estimate(goal)
                if max(first.low - then.high, then.low - first.high) > goal.unit:
                    return (
                        f" The bots disagree: at {full.label}, a brief training gave {first} and "
                        f"a full one {then}. A good setting may have been passed over, so try "
                        "fewer values."
                    )
        return ""

    @property
    def _asked(self) -> list[Goal]:
        return [goal for goal in self._goals if goal.name in self._wishes]

    def _shown(self, each: Candidate) -> list[Goal]:
        """Stalled games are worth a word only where they stand in the way."""
        extra = [g for g in self._goals if g.name == STALLED and len(each.results) >= 32]
        return self._asked + [goal for goal in extra if not goal.holds(each.estimate(goal))]

    @cached_property
    def _order(self) -> list[Candidate]:
        """Those that got further come first."""
        finals = {each.label for each in self._candidates.values() if each.stage == FINAL}
        ahead = [each for each in self._latest.values() if each.label in finals]
        behind = [each for each in self._latest.values() if each.label not in finals]
        return [e for some in (ahead, behind) for e in ranked(some, self._goals, _RUNNERS_UP + 1)]

    @property
    def _others(self) -> list[Candidate]:
        return [each for each in self._order if each is not self._pick][:_RUNNERS_UP]

    def _figure(self, each: Candidate, goal: Goal) -> str:
        if goal.name in each.exact:
            value = each.exact[goal.name]
            text = written(value, goal.is_share)
            edges = [written(edge, goal.is_share) for edge in (goal.low, goal.high)]
            # A miss by less than the rounding would read as a hit.
            if text in edges and not goal.holds(each.estimate(goal)):
                text = f"{value:.4%}" if goal.is_share else f"{value:,.8g}"
            return f"exactly {text}"
        return str(each.estimate(goal))

    def _said(self, each: Candidate) -> str:
        said = []
        for goal in self._shown(each):
            if not isnan((found := each.estimate(goal)).value):
                wanted = "" if goal.holds(found) else f" where the goal is {goal}"
                said.append(f"{goal.phrase(each.results)} is {self._figure(each, goal)}{wanted}")
        return ", and ".join(said)

    def _basis(self, each: Candidate) -> str:
        if not len(each.results):
            return "solved" if each.exact else "not played"
        is_brief = each.stage == SEARCH and "briefly" in "".join(each.results._bot_names())
        stage = "briefly trained" if is_brief else each.stage * (each.stage in (FINAL, FRESH))
        return games_of(len(each.results)) + f", {stage}" * bool(stage)

    def _playtests(self) -> Mapping[str, Results]:
        return {"": self._pick.results}

    def _labels(self, key: str) -> Mapping[str, Any]:
        each = self._candidates[key]
        return {**each.settings, "stage" + "_" * ("stage" in each.settings): each.stage}

    def _records(self) -> list[dict[str, Any]]:
        return [
            {
                **self._labels(key),
                "goal": goal.name,
                **{name: getattr(found, name) for name in ("value", "low", "high", "games")},
                "exact": goal.name in each.exact,
            }
            for key, each in self._candidates.items()
            for goal in self._asked
            for found in [each.estimate(goal)]
        ]

    def _source(self) -> str:
        played = [each for each in self._candidates.values() if len(each.results)]
        if not played:
            return ""
        games = games_of(sum(len(each.results) for each in played))
        count = len({each.label for each in played})
        settings = counted(count, "setting") + f" of {self._size:,}" * (count < self._size)
        names = (name for each in played for name in each.results._bot_names())
        is_staged = any(each.stage == FINAL for each in played)
        bots = "trained" if is_staged else listed(dict.fromkeys(names))
        return f"{games} in all, over {settings}, {bots} bots, seed {played[0].results.seed}"

    def __repr__(self) -> str:
        others = "; ".join(each.label for each in self._others)
        lines = [*self._caution_lines(), self.sentence, others and f"Runners-up: {others}."]
        source = self._source()
        return "\n".join(filter(None, [*lines, source and f"Estimated from {source}."]))
