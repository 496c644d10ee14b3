"""A match's line of play, as a spectator may be told it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import dropwhile, groupby

from designlab.core.engine.sealed import REVEALED
from designlab.core.engine.tokens import totalled
from designlab.core.play.match import Match
from designlab.core.play.nodes import Node
from designlab.core.play.state import State
from designlab.core.secrets.sight import SPECTATOR, sees_action

_UNSEEN = "(unseen)"


@dataclass(frozen=True)
class StepText:
    """One action in words. `current` marks the step that the cursor follows."""

    text: str
    is_roll: bool
    current: bool


@dataclass(frozen=True)
class TurnText:
    number: int
    player: str
    steps: tuple[StepText, ...]


@dataclass(frozen=True)
class Transcript:
    """The turns near the cursor, and how many others come before and after them."""

    turns: tuple[TurnText, ...]
    earlier: int
    later: int


def is_secretive(match: Match) -> bool:
    """Whether the game keeps secrets, or some rule has told just one player something."""
    return match.game.ruleset.has_secrets() or any(
        event.seen_by is not None for node in match.line() for event in node.events
    )


def transcript(match: Match, *, before: int, after: int) -> Transcript:
    """Up to `before` turns as far as the cursor's, and up to `after` that follow it."""
    secretive = is_secretive(match)
    turns, reached = _turns(match, secretive)
    first, last = max(0, reached - before), min(len(turns), reached + after)
    told = []
    for index in range(first, last):
        nodes = turns[index]
        if secretive:
            steps = [StepText(_seen_words(nodes) or _UNSEEN, False, index == reached - 1)]
        else:
            steps = [StepText(_told(node), node.is_roll, node is match.node) for node in nodes]
        start = _start(nodes)
        told.append(TurnText(start.turn, start.player, tuple(steps)))
    return Transcript(tuple(told), first, len(turns) - last)


def last_squares(match: Match) -> list[str]:
    """The squares of the move or the roll that led to the cursor."""
    if is_secretive(match):
        turns, reached = _turns(match, secretive=True)
        return _seen_squares(turns[reached - 1]) if reached else []
    return _stops(match.node)


def _stops(node: Node) -> list[str]:
    return [] if node.action is None else node.action.stops()


def _turns(match: Match, secretive: bool) -> tuple[list[list[Node]], int]:
    """The line's nodes turn by turn, and how many of those turns the cursor has reached."""
    played = [node for node in match.line() if node.action is not None]
    if secretive:
        played = list(dropwhile(lambda node: _start([node]).position().setting_up, played))
    turns = [list(nodes) for _, nodes in groupby(played, lambda node: node.turn_played)]
    if not secretive:
        return turns, sum(nodes[0].depth <= match.node.depth for nodes in turns)
    # Notation, labels and even the number of steps can tell a secret, so only whole turns count.
    whole = [t for t in turns if t[-1].state.turn > t[-1].turn_played or t[-1].state.outcome]
    return whole, sum(nodes[-1].depth <= match.node.depth for nodes in whole)


def _start(nodes: Sequence[Node]) -> State:
    return (nodes[0].parent or nodes[0]).state


def _told(node: Node) -> str:
    if not node.is_roll:
        return node.notation
    events = totalled(node.events, True)
    labels = ", ".join(dict.fromkeys(event.label for event in events if event.label))
    if node.action and node.action.card and not node.forced:
        return f"({labels or node.notation})"
    roll = f"{node.notation}, forced" if node.forced else node.notation
    return f"({roll}: {labels})" if labels else f"({roll})"


def _public(turn: Sequence[Node]) -> list[Node]:
    """The actions that a spectator is told. None are, unless the rules say which are secret."""
    ruleset = turn[0].state.game.ruleset
    hides_only_cards = ruleset.dealer is not None and not ruleset.conceal
    if not (ruleset.conceal_action or ruleset.sealed or hides_only_cards):
        return []
    return [
        n for n in turn if n.action and sees_action(_start([n]).position(), n.action, SPECTATOR)
    ]


def _seen_words(turn: Sequence[Node]) -> str:
    keys = [
        next((event.label for event in node.events if event.name == REVEALED), None)
        or (f"({node.action.key})" if node.is_roll else node.action.key)
        for node in _public(turn)
        if node.action
    ]
    return " ".join(keys) or "-".join(_seen_squares(turn))


def _seen_squares(turn: Sequence[Node]) -> list[str]:
    """Where a spectator sees a turn's effect: the squares left empty, then the others."""
    if public := _public(turn):
        return _stops(public[-1])
    before, after = _start(turn), turn[-1].state
    old, new = ({p["square"]: p for p in s.view().to_dict()["pieces"]} for s in (before, after))
    left = [square for square in old if square not in new]
    return left + [square for square, piece in new.items() if old.get(square) != piece]
