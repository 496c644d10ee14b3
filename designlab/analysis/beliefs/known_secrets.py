"""Secrets that beliefs must take as given, because nothing says what else they might have been."""

from __future__ import annotations

from designlab.core.engine.position import Position
from designlab.core.errors import DesignLabError, listed, warn
from designlab.core.play.earlier_play import back_from
from designlab.core.play.nodes import Node
from designlab.core.play.state import State
from designlab.core.secrets.components import WARN_IF_UNDEALT, Component, components
from designlab.core.secrets.sight import SPECTATOR


def warn_of_givens(node: Node, viewer: str = SPECTATOR) -> None:
    """Warn if play is known only from a position whose secrets cannot all be dealt again."""
    if node.state.game.ruleset.has_secrets():
        *_, first = back_from(node)
        if words := givens(first.state, viewer):
            warn(f"{words} To keep that secret, give a Match played from the game's start.")


def givens(state: State, viewer: str) -> str:
    """A sentence on what a state with no past gives away to the viewer, or ""."""
    if not state.game.ruleset.has_secrets():
        return ""
    usual = state.game.start()
    if (state, state.turn) == (usual, usual.turn):
        return ""
    pos, start = state.position(), usual.position()
    pieces, *others = components(pos.ruleset, viewer)
    facts = {part: part.undealt(pos, start) for part in (*others, pieces)}
    return _taken_as_known("The first position has no past", facts)


def givens_of_set_up(pos: Position, earlier: Position, viewer: str) -> str:
    """A sentence on the secrets that were made since `earlier`, as armies were placed, or ""."""
    facts = {part: part.undealt_since(pos, earlier) for part in components(pos.ruleset, viewer)}
    return _taken_as_known("Placing armies is not replayed", facts)


def _taken_as_known(cause: str, facts: dict[Component, str]) -> str:
    for part, fact in facts.items():
        if fact and type(part) not in WARN_IF_UNDEALT:
            raise DesignLabError(
                f"{cause}, so beliefs and bots would be told {fact}. Give a Match played from the "
                "game's start, in which no other secret is made while armies are placed."
            )
    known = [fact for fact in facts.values() if fact]
    return f"{cause}, so beliefs and bots take as known {listed(known)}." if known else ""
