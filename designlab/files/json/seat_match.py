"""A match as one seat saw it: what that seat was told at each step, and nothing else."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from designlab.core.displayed import Displayed
from designlab.core.engine.tokens import LARGEST_STACK
from designlab.core.errors import quoted
from designlab.core.game.game import Game
from designlab.core.play.match import Match
from designlab.core.play.nodes import Node
from designlab.core.play.ratings import Rating
from designlab.core.players.outcome import from_data, to_data
from designlab.core.secrets import sight
from designlab.core.secrets.components import pile_row, stack_row
from designlab.core.secrets.view import DESIGNER, View, checked_viewer
from designlab.disk import BadFile
from designlab.display.page import DataTable, Page, note
from designlab.display.pages import page_for, page_of
from designlab.files.json.match import ratings_from, ratings_record
from designlab.files.json.plain_json import Fields

MOST_STEPS = 20_000
_MOST_SHOWN = 400
# What a step gives whole, if it has changed.
_RESTATED = (
    "player", "actor", "turn", "outcome", "draws", "marks", "counters", "tokens", "out", "piles",
)  # fmt: skip
Json = dict[str, Any]


@dataclass(frozen=True)
class SeenStep:
    """Who acted, what they did if it was seen, what came of it, and the view afterwards."""

    player: str | None
    action: str | None
    events: tuple[str, ...]
    view: View


@dataclass(frozen=True, repr=False)
class SeenMatch(Displayed):
    """What `dl.load` gives for one seat's record. It lacks the secrets, so it cannot be played on.

    `steps[0]` is the start.
    """

    game: Game
    seat: str
    steps: tuple[SeenStep, ...]
    ratings: tuple[Rating, ...] = ()

    @property
    def view(self) -> View:
        """What the seat saw last."""
        return self.steps[-1].view

    def __repr__(self) -> str:
        return f"<{self.game.name} as {self.seat} saw it, {len(self.steps) - 1} steps>"


@page_for.register(SeenMatch)
def _seen_page(seen: SeenMatch) -> Page:
    rows = [
        [str(number), step.player or "", step.action or "", ", ".join(step.events)]
        for number, step in enumerate(seen.steps)
    ][1:]
    earlier = len(rows) - _MOST_SHOWN
    return Page(
        content=[
            page_of(seen.view),
            note(f"{earlier:,} earlier steps are in .steps." if earlier > 0 else ""),
            DataTable(["Step", "Player", "Action", "Result"], rows[-_MOST_SHOWN:], texts=4),
        ]
    )


def seen_by(match: Match, seat: str) -> SeenMatch:
    """The line through the cursor, without comments or branches, which could tell secrets."""
    viewer = checked_viewer(match.game, seat)
    steps = [SeenStep(None, None, (), _view(match.root, viewer))]
    for node in match.line()[1:]:
        assert node.parent is not None
        before, action = node.parent.state, node.action
        is_seen = action is not None and sight.sees_action(before.position(), action, viewer)
        events = sight.seen_events(node.events, node.state.position(), viewer, is_seen)
        labels = tuple(event.label for event in events if event.label)
        view = _view(node, viewer)
        # A step of which nothing shows is left out, since even their number can tell a secret.
        if is_seen or labels or view != steps[-1].view:
            said = action.key if action is not None and is_seen else None
            steps.append(SeenStep(before.actor if is_seen else None, said, labels, view))
    return SeenMatch(match.game, viewer, tuple(steps), _own_ratings(match, viewer))


def _own_ratings(match: Match, viewer: str) -> tuple[Rating, ...]:
    """Anyone else's remark could tell a secret, so only its stars are given."""
    if viewer == DESIGNER or not match.game.ruleset.has_secrets():
        return match.ratings
    own = (one if one.by == str(viewer) else one._replace(remark="") for one in match.ratings)
    return tuple(one for one in own if one.stars or one.remark)


def seen_record(seen: SeenMatch) -> Json:
    if len(seen.steps) > MOST_STEPS:
        raise BadFile(
            f"One seat's record holds up to {MOST_STEPS:,} steps, and this has "
            f"{len(seen.steps):,}. Save the whole match, with no seat=."
        )
    return {"seat": seen.seat, **ratings_record(seen.ratings), "steps": list(_changes(seen))}


def seen_from(fields: Fields, game: Game) -> SeenMatch:
    seat, entries = checked_viewer(game, fields.need("seat", str)), fields.each("steps", dict)
    if not 1 <= len(entries) <= MOST_STEPS:
        raise BadFile(f'"steps" takes 1 to {MOST_STEPS:,} steps, not {len(entries):,}.')
    shown, pieces, steps = _blank(game), dict[str, Json](), []
    for entry in (Fields(entry, "a step") for entry in entries):
        for square, piece in entry.mapping("pieces", object).items():
            place = game.equipment.place(square).name
            pieces.pop(place, None)
            if piece is not None:
                pieces[place] = _piece(game, place, piece)
        places = [pieces[place.name] for place in game.board.squares if place.name in pieces]
        shown = shown | _other_changes(entry, game) | {"pieces": places}
        # A view has these only while they hold.
        shown = {k: v for k, v in shown.items() if v or k not in ("draws", "out")}
        view = View(game, seat, shown)
        events = tuple(entry.each("events", str))
        steps.append(SeenStep(entry.get("by", str), entry.get("did", str), events, view))
    return SeenMatch(game, seat, tuple(steps), ratings_from(fields))


def _view(node: Node, viewer: str) -> View:
    view = node.state.view(viewer)
    if node.ending is None:
        return view
    ending = to_data(node.ending)
    return View(view.game, viewer, view.to_dict() | {"outcome": ending, "actor": None})


def _blank(game: Game) -> Json:
    fixed = {"players": list(game.players), "board": game.board.shape()}
    first = {"player": game.players[0], "actor": None, "turn": 1, "outcome": None}
    tables = ["pieces", "marks", "counters", *(["tokens"] if game.ruleset.tokens else [])]
    tables += [] if game.ruleset.dealer is None else ["piles"]
    return fixed | first | {name: [] for name in tables}


def _changes(seen: SeenMatch) -> Iterator[Json]:
    old = _blank(seen.game)
    for step in seen.steps:
        new = step.view.to_dict()
        was, now = ({p["square"]: [p["owner"], p["kind"]] for p in v["pieces"]} for v in (old, new))
        moved = {
            square: now.get(square) for square in was | now if was.get(square) != now.get(square)
        }
        told = {"by": step.player, "did": step.action, "events": list(step.events), "pieces": moved}
        yield {name: value for name, value in told.items() if value} | {
            name: new.get(name) for name in _RESTATED if new.get(name) != old.get(name)
        }
        old = new


def _piece(game: Game, square: str, piece: object) -> Json:
    if not isinstance(piece, list) or len(piece) != 2:
        raise BadFile(f"The piece on {square} takes its owner and its kind, not {quoted(piece)}.")
    owner, kind = piece
    game.equipment.owner(owner)
    if kind is not None:
        game.equipment.sort(kind)
    return {"square": square, "owner": owner, "kind": kind}


def _stack(game: Game, stack: Fields) -> Json:
    name, owner, count = stack.need("name", str), stack.need("owner", str), stack.need("count", int)
    tokens = next((tokens for tokens in game.ruleset.tokens if tokens.name == name), None)
    if tokens is None or not 1 <= count <= LARGEST_STACK:
        raise BadFile(f"{game.name} can have no stack of {quoted(count)} {quoted(name)}.")
    game.equipment.owner(owner)
    return stack_row(tokens, game.equipment.place(stack.need("square", str)).name, owner, count)


def _pile(game: Game, pile: Fields) -> Json:
    name, owner, size = pile.need("name", str), pile.get("owner", str), pile.need("size", int)
    zones = () if game.ruleset.dealer is None else game.ruleset.dealer.zones
    key = name if owner is None else f"{name}@{owner}"
    zone = next((zone for zone in zones if zone.key == key), None)
    shown, top = pile.get("cards", list), pile.get("top", list) or []
    if zone is None or not len(top) <= size <= len(game.cards) or len(shown or ()) > size:
        raise BadFile(f"{game.name} can have no pile {quoted(key)} of {quoted(size)} cards.")
    cards = None if shown is None else [game.cards[card].name for card in pile.each("cards", str)]
    known = [None if card is None else game.cards[str(card)].name for card in top]
    return pile_row(zone, size, cards, known)


def _outcome(ending: Fields, game: Game) -> Json:
    checked = {"winner": ending.get("winner", str), "reason": ending.need("reason", str)}
    return to_data(from_data({**ending.data, **checked}, game.equipment.sides))


def _other_changes(entry: Fields, game: Game) -> Json:
    outcome = entry.get("outcome", dict)
    ending = None if outcome is None else Fields(outcome, "an outcome")
    marks = [Fields(mark, "a mark") for mark in entry.each("marks", dict)]
    counters = [Fields(counter, "a counter") for counter in entry.each("counters", dict)]
    changes = {
        "player": entry.get("player", str),
        "actor": entry.get("actor", str),
        "turn": entry.get("turn", int),
        "outcome": ending and _outcome(ending, game),
        "draws": entry.get("draws", bool),
        "out": [game.players[game.equipment.seat(name)] for name in entry.each("out", str)],
        "marks": [
            {"square": game.equipment.place(mark.need("square", str)).name}
            | {name: mark.need(name, str) for name in ("mark", "label")}
            | {"value": mark.get("value", object), "style": mark.need("style", str)}
            for mark in marks
        ],
        "counters": [
            {
                "label": counter.need("label", str),
                "player": counter.get("player", str),
                "value": counter.get("value", object),
            }
            for counter in counters
        ],
        "tokens": [_stack(game, Fields(stack, "a stack")) for stack in entry.each("tokens", dict)],
        "piles": [_pile(game, Fields(pile, "a pile")) for pile in entry.each("piles", dict)],
    }
    return {name: value for name, value in changes.items() if name in entry.data}
