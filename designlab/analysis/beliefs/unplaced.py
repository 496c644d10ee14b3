"""A world for a viewer who has not yet seen the other armies, not even their squares."""

from __future__ import annotations

from typing import TYPE_CHECKING

from designlab.analysis.beliefs.set_up_text import random_placements
from designlab.core.secrets.secret_set_up import army_rule
from designlab.core.secrets.sight import concealment

if TYPE_CHECKING:
    from designlab.core.engine.position import Position
    from designlab.core.engine.randomness import Stream


def imagined_set_up(pos: Position, viewer: str, stream: Stream) -> Position:
    """Take off the unseen armies, and put those that are complete back at random."""
    rule = army_rule(pos.ruleset)
    assert rule is not None
    waiting, pending = set(), pos.pending
    while pending is not None:
        if pending.step is rule.place:
            waiting.add(pending.seat)
        pending = pending.below
    unseen = [p for p in pos.pieces() if p.kind in rule.army and concealment(pos, p, viewer)]
    for piece in unseen:
        pos.set_code(piece.square.index, 0)
    for seat in sorted({piece.seat for piece in unseen} - waiting):
        for action in random_placements(pos, rule, seat, stream):
            action.effects[0].apply(pos)
    return pos.copy()
