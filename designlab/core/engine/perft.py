# mypyc: compiled
"""Counting the lines of play to a depth, to check a game's actions against known figures."""

from mypy_extensions import i64

from designlab.core.engine.legality import legal_actions
from designlab.core.engine.position import Position
from designlab.core.engine.turns import apply
from designlab.core.slices import heed_interrupt


def count_lines(pos: Position, depth: i64) -> i64:
    """The number of lines of this many actions. Play goes on through automatic draws."""
    if depth == 0:
        return 1
    if pos.outcome is not None and pos.outcome.drawn:
        pos.set_outcome(None)
    actions = legal_actions(pos)
    if depth == 1:
        return len(actions)
    heed_interrupt()
    total: i64 = 0
    for action in actions:
        mark = pos.mark()
        apply(pos, action)
        total += count_lines(pos, depth - 1)
        pos.undo(mark)
    return total
