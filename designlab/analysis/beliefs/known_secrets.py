"""Secrets that beliefs must take as given, because nothing says what else they might have been."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING

from designlab.core.engine.variables import GameVar, PlayerVar, Variable
from designlab.core.errors import listed, warn
from designlab.core.game.rule_identity import is_built_in, members
from designlab.core.mistakes.at_build import code_in_play
from designlab.core.mistakes.class_body import names_in
from designlab.core.play.earlier_play import back_from
from designlab.core.secrets.secret_set_up import army_rule
from designlab.core.secrets.sight import SPECTATOR, concealment
from designlab.core.secrets.stand_ins import secret_cells

if TYPE_CHECKING:
    from designlab.core.engine.position import Position
    from designlab.core.engine.rule import Rule
    from designlab.core.play.nodes import Node
    from designlab.core.play.state import State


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
    # What is not drawn is a rule's own bookkeeping until it is used.
    secret = dict.fromkeys(v for v, _ in secret_cells(pos, viewer) if v.seen_by != "all")
    variables = [variable for variable in secret if variable.drawn or variable.changes(pos)]
    # A designer's rule may keep a secret by concealing the action, and not drawing what it sets.
    conceals = not all(is_built_in(type(rule)) for rule in pos.ruleset.conceal_action)
    for rule in pos.ruleset.rules if conceals else ():
        held = () if is_built_in(type(rule)) else members(rule).values()
        undrawn = [v for v in held if isinstance(v, Variable) and not v.drawn]
        variables += map(pos.ruleset.own_variable, undrawn)
    facts = [fact_about(variable) for variable in dict.fromkeys(variables)]
    if conceals and pos.suspended is not None and pos.suspended.answers:
        facts.append("the dice just rolled")
    if _hides_new_kinds(pos, start, viewer):
        facts.append("how many hidden pieces there are of each kind")
    if not facts:
        return ""
    return f"The first position has no past, so beliefs and bots take as known {listed(facts)}."


def fact_about(variable: Variable) -> str:
    if isinstance(variable, GameVar | PlayerVar):
        return f"the true value of {variable.name!r}"
    return f"which values of {variable.name!r} are on the board"


def _hides_new_kinds(pos: Position, start: Position, viewer: str) -> bool:
    """Whether a hidden piece may be neither of an army nor of those that the game starts with."""
    rule = army_rule(pos.ruleset)
    public = Counter((piece.owner, piece.kind) for piece in start.pieces())
    army = {} if rule is None else rule.army
    public.update({(player, kind): n for player in pos.players for kind, n in army.items()})
    hidden = Counter((p.owner, p.kind) for p in pos.pieces() if concealment(pos, p, viewer))
    return bool(hidden - public) or (bool(hidden) and any(map(_makes_pieces, pos.ruleset.rules)))


def _makes_pieces(rule: Rule) -> bool:
    """Whether a designer's rule might add a piece or change one, even to what it was before."""
    return not is_built_in(type(rule)) and any(
        {"place", "change", "Put", "Change"}.intersection(names_in(function.__code__))
        for function in code_in_play(type(rule))
    )
