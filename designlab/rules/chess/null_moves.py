"""Passing the turn, as annotators do to show a threat.

It needs the low-level API to ask whether the other actions on offer are legal.
"""

from __future__ import annotations

from designlab.core.engine import legality
from designlab.core.engine.actions import Action
from designlab.core.engine.position import Position
from designlab.core.engine.rule import Rule

NULL_MOVE = "--"


class NullMoves(Rule):
    """A player who has a legal move may pass instead, which is written --."""

    def offer(self, pos: Position, actions: list[Action]) -> None:
        # Without a move to decline, a pass would lift a stalemate.
        trial = pos.copy()
        if any(legality.objection(trial, action) is None for action in actions):
            actions.append(Action("pass", notation=NULL_MOVE).sealed())
