"""A match as data: where it starts, and its actions in the order in which they were played.

The start is number 0, and the actions count on from 1 through all the lines. A line begins after
the action that its "from" names. An action is its notation, or an object that says more:
"play" or "end", with any of "forced", "seed", "comment", "starting_comment", "nags", "times" and
"again" (a branch of its own, though an earlier one starts alike).

start, history      the first position if it is unusual, and what counts towards repetition there
earlier             where play with secrets began in another match: that one's start and actions
reached             play reached the start, so no rule's `reject` is asked about it
cursor, line_end    where the match stands, and the end of the line shown
position            the position at the cursor, as a check
tags, result_at     PGN's tags, and the action at which the game of the Result tag ended
ratings, clock      what people thought of it, and the time left
"""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from designlab.core.engine import turns
from designlab.core.engine.actions import Action
from designlab.core.errors import BadPosition, DesignLabError, IllegalAction, quoted, warn
from designlab.core.game import rule_identity
from designlab.core.game.game import Game
from designlab.core.mistakes.blame import blaming_rules
from designlab.core.play import position_text
from designlab.core.play.earlier_play import Recalled, replayed
from designlab.core.play.match import MOST_NODES, Match, checked_seed
from designlab.core.play.nodes import Node, follows_the_choice_to_roll
from designlab.core.play.ratings import Rating, with_rating
from designlab.core.play.state import State
from designlab.core.players.outcome import Outcome, from_data, to_data
from designlab.disk import BadFile
from designlab.files.json.plain_json import Fields, checked

MOST_BRANCHES = 1000
RULE_CHANGED = (
    " A house rule may have changed since the match was saved. If so, open it with the game as "
    "it was, then try the new rules with match.rerun(game=...)."
)


class Drift(UserWarning):
    """A file's actions no longer lead to the position that it records."""


def grown(
    match: Match,
    node: Node,
    action: Action | str | Outcome,
    seed: int,
    *,
    forced: bool = False,
    joined: bool | None = None,
    again: bool = False,
) -> Node:
    """Add an action or an ending after a node, leaving the cursor and the clock alone."""
    if node.ending is not None or (isinstance(action, Outcome) and node.outcome is not None):
        raise BadFile(f"Nothing can follow here: the game is over ({node.outcome}).")
    if len(node.children) >= MOST_BRANCHES:
        raise BadFile(f"A file may have {MOST_BRANCHES:,} branches at one point, and no more.")
    if isinstance(action, Outcome):
        child = node.ended(action)
    else:
        joins = follows_the_choice_to_roll(node) if joined is None else joined
        child = node.after(action, seed, forced=forced, joined=joins, again=again)
    match._attach([child])
    return child


def start_record(state: State) -> dict[str, Any]:
    """Where play starts, with the play before it if that tells the players about secrets."""
    if not isinstance(state, Recalled):
        return _position_record(state)
    first, actions = state.history()
    return _position_record(state) | {"earlier": _position_record(first) | {"actions": actions}}


def _position_record(state: State) -> dict[str, Any]:
    """Nothing for a game's usual start. The history counts towards a draw by repetition."""
    text, past, usual = state.text(), state.position().past(), state.game.start()
    if (text, past) == (usual.text(), usual.position().past()):
        return {}
    record: dict[str, Any] = {"start": text} | ({"reached": True} if is_rejected(state) else {})
    is_fresh = past == reached(state.game, text).position().past()
    return record if is_fresh else record | {"history": past}


def is_rejected(state: State) -> bool:
    """Whether play has reached a position that the rules would not let anyone set up."""
    try:
        state.game.position(state.text())
    except BadPosition:
        return True
    return False


def reached(game: Game, text: str) -> State:
    """Like `game.position`, but no rule may reject it."""
    with blaming_rules():
        return State(game, position_text.read(game, text, judged=False))


def start_from(fields: Fields, game: Game) -> State:
    state, record = _position_from(fields, game), fields.get("earlier", dict)
    if record is None:
        return state
    earlier = Fields(record, '"earlier"')
    actions = earlier.each("actions", str)
    if len(actions) > MOST_NODES:
        raise BadFile(f'"earlier" has over {MOST_NODES:,} actions, which no match holds.')
    with suppress(BadPosition, IllegalAction):
        node = replayed(_position_from(earlier, game), actions)
        if (node.state, node.state.turn) == (state, state.turn):
            return Recalled(state, node)
    warn(f'The "earlier" play does not lead to the start, and is left out.{RULE_CHANGED}', Drift)
    return state


def _position_from(fields: Fields, game: Game) -> State:
    text, past = fields.get("start", str), fields.each("history", int)
    if text is None:
        state = game.start()
    else:
        state = reached(game, text) if fields.get("reached", bool) else game.position(text)
    if not past:
        return state
    if len(past) < 2 or not all(0 <= count <= MOST_NODES for count in past[:2]):
        raise BadFile('"history" is damaged. Remove it: only draws by repetition depend on it.')
    pos = state.position()
    pos.restore_past(past)
    if pos.suspended is None and pos.times_seen() > 1:
        turns.judge(pos)  # The history may have drawn the game.
    return State(game, pos)


def match_record(match: Match) -> dict[str, Any]:
    if (most := max(len(node.children) for node in match.nodes)) > MOST_BRANCHES:
        raise BadFile(
            f"A file may have {MOST_BRANCHES:,} branches at one point, and this match has "
            f"{most:,}. Save its current line alone, which match.rerun(side_lines=False) gives."
        )
    lines: list[dict[str, Any]] = []
    for node in match.nodes[1:]:
        assert node.parent is not None
        if not lines or node.parent.number != node.number - 1:
            lines.append({"from": node.parent.number, "actions": []})
        lines[-1]["actions"].append(_entry(node, node.parent))
    record = {"tags": {str(k): str(v) for k, v in match.tags.items()}} if match.tags else {}
    whole = {
        **record,
        **ratings_record(match.ratings),
        **start_record(match.root.state),
        "seed": match.root.seed,
    }
    whole |= _remarks(match.root) | {"lines": lines, "cursor": match.node.number}
    if (end := match.line()[-1]) is not match.node:
        whole["line_end"] = end.number
    if match._result_at is not None:
        whole["result_at"] = match._result_at.number
    whole["position"] = match.state.text()
    if (clock := match.clock) is not None:
        whole["clock"] = {"at": clock._live.number, "left": [round(s, 3) for s in clock._current()]}
    return whole


def match_from(fields: Fields, game: Game) -> Match:
    match = Match(start_from(fields, game), fields.get("seed", int) or 0)
    match.tags = fields.mapping("tags", str)
    match.ratings = ratings_from(fields)
    _annotate(match.root, fields)
    fields.need("lines", list)
    lines = [Fields(line, "a line") for line in fields.each("lines", dict)]
    if sum(len(line.need("actions", list)) for line in lines) >= MOST_NODES:
        raise BadFile(f"A match holds at most {MOST_NODES:,} actions.")
    nodes = [match.root]
    for line in lines:
        node = _numbered(nodes, line.get("from", int) or 0, "from")
        for entry in line.need("actions", list):
            try:
                node = _replayed(match, node, entry)
            except DesignLabError as error:
                has_code = not all(rule_identity.is_built_in(type(rule)) for rule in game.rules)
                cause = RULE_CHANGED if has_code and isinstance(error, IllegalAction) else ""
                raise type(error)(
                    f"Action {len(nodes)}, on turn {node.state.turn}: {error}{cause}"
                ) from error.__cause__
            nodes.append(node)
    for node in match.nodes:
        node.onward = node.children[0] if node.children else None
    cursor = _numbered(nodes, fields.get("cursor", int), "cursor")
    if (end := fields.get("line_end", int)) is not None:
        match.goto(_numbered(nodes, end, "line_end"))
    match.goto(cursor)
    if (end := fields.get("result_at", int)) is not None:
        match._result_at = _numbered(nodes, end, "result_at")
    if match.clock is not None and (saved := fields.get("clock", dict)) is not None:
        clock = Fields(saved, "the clock")
        left = _times(clock.each("left", float), "left")
        match.clock._stand_at(_numbered(nodes, clock.get("at", int), "at"), left)
    _warn_of_drift(match, fields.get("position", str), fields.where)
    return match


def ratings_record(ratings: Sequence[Rating]) -> dict[str, Any]:
    given = [{name: value for name, value in one._asdict().items() if value} for one in ratings]
    return {"ratings": given} if given else {}


def ratings_from(fields: Fields) -> tuple[Rating, ...]:
    ratings: tuple[Rating, ...] = ()
    for one in (Fields(each, "a rating") for each in fields.each("ratings", dict)):
        stars, remark, by = one.get("stars", float), one.get("remark", str), one.get("by", str)
        try:
            longer = with_rating(ratings, stars, remark or "", by)
        except DesignLabError as error:
            raise BadFile(str(error)) from None
        if len(longer) <= len(ratings):
            raise BadFile('A rating is empty, or has the same "by" as another. Mend or remove it.')
        ratings = longer
    return ratings


def _entry(node: Node, parent: Node) -> str | dict[str, Any]:
    more: dict[str, Any] = {}
    if node.seed != parent.seed:
        more["seed"] = node.seed
    if node.next_seed is not None:
        more["next_seed"] = node.next_seed
    if node.forced:
        more["forced"] = True
    if follows_the_choice_to_roll(parent) and not node.joined:
        more["apart"] = True
    earlier = parent.children[: parent.children.index(node)]
    if node.action and any((n.action, n.seed) == (node.action, node.seed) for n in earlier):
        more["again"] = True
    if node.times is not None:
        more["times"] = [seconds and round(seconds, 3) for seconds in node.times]
    more |= _remarks(node)
    if node.action is None:
        assert node.ending is not None
        ending = to_data(node.ending)
        return {"end": ending.pop("reason"), **ending, **more}
    return {"play": node.action.key, **more} if more else node.action.key


def _remarks(node: Node) -> dict[str, Any]:
    remarks = {"comment": str(node.comment), "nags": list(node.nags)}
    remarks["starting_comment"] = str(node.starting_comment)
    return {name: value for name, value in remarks.items() if value}


def _replayed(match: Match, node: Node, entry: object) -> Node:
    fields = Fields({"play": entry} if isinstance(entry, str) else entry, "an action")
    seed = fields.get("seed", int)
    if (reason := fields.get("end", str)) is not None:
        ending = from_data({**fields.data, "winner": fields.get("winner", str), "reason": reason})
        child = grown(match, node, ending, node.seed)
    else:
        text = fields.need("play", str)
        child = grown(
            match,
            node,
            next((action for action in node.state.actions() if action.key == text), text),
            node.seed if seed is None else checked_seed(seed),
            forced=bool(fields.get("forced", bool)),
            joined=False if fields.get("apart", bool) else None,
            again=bool(fields.get("again", bool)),
        )
    _annotate(child, fields)
    if (later := fields.get("next_seed", int)) is not None:
        child.next_seed = checked_seed(later)
    if (times := fields.get("times", list)) is not None:
        known = _times([0 if left is None else left for left in times], "times")
        child.times = tuple(
            None if old is None else new for old, new in zip(times, known, strict=True)
        )
    return child


def _annotate(node: Node, fields: Fields) -> None:
    node.comment = fields.get("comment", str) or ""
    node.starting_comment = fields.get("starting_comment", str) or ""
    node.nags = tuple(fields.each("nags", int))


def _times(written: list[Any], name: str) -> tuple[float, ...]:
    times = [checked(left, float, f'an item of "{name}"') for left in written]
    if len(times) != 2 or min(times) < 0:
        raise BadFile(f'"{name}" takes the seconds of each of two players, not {quoted(times)}.')
    return tuple(times)


def _numbered(nodes: list[Node], number: int | None, name: str) -> Node:
    if number is None:
        return nodes[-1]
    if not 0 <= number < len(nodes):
        raise BadFile(f'"{name}" names action {number}, but they run from 0 to {len(nodes) - 1}.')
    return nodes[number]


def _warn_of_drift(match: Match, saved: str | None, where: str) -> None:
    if saved is None or saved.split() == match.state.text().split():
        return
    with suppress(DesignLabError):
        if reached(match.game, saved) == match.state:
            return
    warn(
        f"The actions of {where.replace('The file', 'the file')} now lead to another position "
        "than they did. Either a rule or the file has changed since.",
        Drift,
    )
