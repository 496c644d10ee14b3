"""The shape of one game: how many choices it offered, and how its lead moved."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from sys import intern
from typing import TYPE_CHECKING

from designlab.bots.estimate import standing
from designlab.core.engine import legality, turns
from designlab.core.errors import DesignLabError, quoted
from designlab.core.mistakes.blame import blamed
from designlab.core.play.state import State

if TYPE_CHECKING:
    from designlab.bots.play_game import Played
    from designlab.experiments.results.measures import Measure
    from designlab.experiments.results.rows import Row

BRANCHING = "branching"
LEAD_CHANGES = "lead changes"
DRAMA = "drama"
LATE_UNCERTAINTY = "late uncertainty"
DECISIONS_KEPT = 40
# A smaller gap between expected scores is no lead, or noise in a level game would count.
_CLEAR_LEAD = 0.1


@dataclass(frozen=True)
class Trace:
    """Adds a game's shape to its row. `judge` gives the first player's expected score."""

    judge: Measure | None = None

    def __call__(self, row: Row, start: State, played: Played) -> Row:
        try:
            choices, decisions, leads = self._walk(start, played)
        except Exception as error:
            raise blamed(error) from error.__cause__
        shape = {BRANCHING: fmean(choices)} if choices else {}
        if leads:
            shape[LEAD_CHANGES] = lead_changes(leads)
            shape[LATE_UNCERTAINTY] = late_uncertainty(leads)
            if row.winner is not None:
                shape[DRAMA] = drama(leads, start.game.players.index(row.winner))
        opening = tuple(map(intern, decisions[:DECISIONS_KEPT]))
        return row._replace(measures={**row.measures, **shape}, opening=opening)

    def _walk(self, start: State, played: Played) -> tuple[list[int], list[str], list[list[float]]]:
        pos, judged = start.position(), 0
        choices, decisions, leads = [], [], []
        for action in played.actions:
            if not pos.setting_up:
                if pos.turn != judged and len(start.game.players) > 1:
                    judged = pos.turn
                    leads.append(self._standings(State(start.game, pos.copy())))
                if turns.acting_seat(pos) >= 0:
                    choices.append(len(legality.legal_actions(pos)))
                    decisions.append(action.key)
            turns.apply(pos, action)
            pos.commit()
        return choices, decisions, leads

    def _standings(self, state: State) -> list[float]:
        if len(state.game.players) > 2:
            return [standing(state, player) for player in state.game.players]
        first = standing(state) if self.judge is None else self.judge(state)
        if not hasattr(first, "__float__") or not 0 <= first <= 1:
            raise DesignLabError(
                f"judge gave {quoted(first)}. It must give the first player's expected score, "
                "from 0 to 1."
            )
        return [float(first), 1 - float(first)]


def lead_changes(leads: Sequence[list[float]]) -> int:
    """How often a clear lead passed from one player to another."""
    leaders = [scores.index(max(scores)) for scores in leads if _gap(scores) >= _CLEAR_LEAD - 1e-9]
    return sum(leader != leaders[index] for index, leader in enumerate(leaders[1:]))


def drama(leads: Sequence[list[float]], winner: int) -> float:
    """How far the winner was behind the leader, on average over the turns."""
    return fmean(max(scores) - scores[winner] for scores in leads)


def late_uncertainty(leads: Sequence[list[float]]) -> float:
    """How close the best two were, on average, with turn n weighing n."""
    return fmean([1 - _gap(scores) for scores in leads], range(1, len(leads) + 1))


def _gap(scores: list[float]) -> float:
    second, first = sorted(scores)[-2:]
    return first - second
