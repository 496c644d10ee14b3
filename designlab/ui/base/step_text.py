"""Steps and events in words. Whatever the page learns of the past comes through here."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from designlab.analysis.odds.roll_paths import left_to_chance
from designlab.board.linked_places import Space
from designlab.core.cards.card_events import CardEvent, labels
from designlab.core.engine.actions import Action, Move
from designlab.core.engine.equipment import Piece, Place
from designlab.core.engine.events import ESCAPE, Event
from designlab.core.engine.sealed import open_choice
from designlab.core.engine.tokens import totalled, trips
from designlab.core.errors import DesignLabError
from designlab.core.names import possessive
from designlab.core.play.nodes import Node
from designlab.core.secrets.seen_steps import is_set_up, seen, written
from designlab.ui.base.scene import is_dealing, player_at

_UNSEEN = "(unseen)"
_LONGEST_WALK = 12
_MOST_CARDS_NAMED = 3
# The causes that the engine and the built-in rules give.
_HARMS = ("capture", "bomb", "strike", "rule")


class Trip(NamedTuple):
    """Some tokens' way across the board, by their variable's name."""

    name: str
    owner: str
    path: list[str]


@dataclass(frozen=True)
class Told:
    """A step as one viewer saw it.

    text: a move's notation, or what the dice named. results: what came of it besides a capture.
    squares: where a move went, or where each throw landed. blasts: where it destroyed a piece.
    """

    player: str
    is_roll: bool
    text: str
    results: tuple[str, ...]
    faces: tuple[int, ...]
    squares: tuple[str, ...]
    blasts: tuple[str, ...]
    is_remote: bool
    is_forced: bool = False
    trips: tuple[Trip, ...] = ()
    is_draw: bool = False

    @property
    def path(self) -> tuple[str, ...]:
        """The trace that it leaves: a move's squares, or else the ends of what it moved."""
        if self.squares and not self.is_roll:
            return self.squares
        return tuple(end for trip in self.trips for end in (trip.path[0], trip.path[-1]))


def tell(step: Sequence[Node], viewer: str) -> Told:
    first, *rest = step
    player = str(player_at(first.parent or first))
    if is_set_up(first):
        return Told(player, False, f"{player} sets up", (), (), (), (), False)
    step = [first, *(node for node in rest if seen(node, viewer).noticed)]
    draws = [node for node in step if node.is_roll and node.action and node.action.card]
    if draws and all(node in draws for node in step):
        return _drawn(player, step, viewer)
    rolls = [n for n in step if n.is_roll and n not in draws and seen(n, viewer).action_shown]
    nodes = rolls or step
    actions = [n.action for n in nodes if n.action is not None and seen(n, viewer).action_shown]
    # Throws that were made again are told by their squares alone.
    again = [node for node, later in pairwise(rolls) if _is_made_again(node, later, viewer)]
    events = [event for node in nodes if node not in again for event in seen(node, viewer).events]
    # With secrets, what other results would have done is not the viewer's to know.
    if rolls and rolls[0].parent and not first.state.game.ruleset.has_secrets():
        with suppress(DesignLabError):  # a roll with too many results to count
            events = left_to_chance(rolls[0].parent, events)
    events = _with_cards_gathered(
        events
        + [event for node in draws if node not in nodes for event in seen(node, viewer).events],
        actions[0].card if actions else None,
    )
    blasts = [e for e in events if e.name == "remove" and (rolls or e.cause != "capture")]
    blasts = [event for event in blasts if event.cause != ESCAPE]
    # A capture goes without saying, unless it shows a kind that was hidden.
    if not rolls and not first.state.game.ruleset.having("conceal"):
        events = [event for event in events if event.cause != "capture" or event.tokens]
    return Told(
        player=player,
        is_roll=bool(rolls),
        text=_throws(rolls, again) if rolls else _notation(first, viewer),
        results=in_words(totalled(events, bool(rolls))),
        faces=actions[-1].faces if rolls else (),
        squares=tuple(stop for action in actions for stop in action.stops()),
        blasts=tuple(e.square.name for e in blasts if e.square is not None),
        is_remote=any(map(is_remote, actions)),
        is_forced=any(node.forced for node in rolls),
        trips=tuple(map(_trip, trips(events))),
    )


def _throws(rolls: Sequence[Node], again: Sequence[Node]) -> str:
    """An arrow leads from a throw to the one that replaced it. Throws that count are listed."""
    return "".join(
        result_name(node.action) + ("" if node is rolls[-1] else " → " if node in again else ", ")
        for node in rolls
        if node.action is not None
    )


def _drawn(player: str, step: Sequence[Node], viewer: str) -> Told:
    """However many cards are dealt, it is one line."""
    events = _with_cards_gathered([e for node in step for e in seen(node, viewer).events], None)
    lines = in_words(totalled(events, True))
    is_long = len(step) > _MOST_CARDS_NAMED and is_dealing(step[0].parent or step[0])
    text = "The cards are dealt" if is_long else "; ".join(lines) or "A card is drawn"
    is_forced = any(node.forced for node in step)
    return Told(player, True, text, (), (), (), (), False, is_forced, is_draw=True)


def _with_cards_gathered(events: Iterable[Event], played: str | None) -> list[Event]:
    """Cards that went the same way are told once, and many by their number.

    The card that an action names goes without saying, and so does clearing the table.
    """
    told: list[Event | list[CardEvent]] = []
    ways: dict[object, list[CardEvent]] = {}
    for event in events:
        if not isinstance(event, CardEvent) or event.name in ("shuffle", "show"):
            told.append(event)
        elif played is not None and _is_about(event, played):
            played = None
        elif event.side is not None or event.name == "draw":
            way = (event.name, event.side, event.source, event.target)
            if way not in ways:
                told.append(ways.setdefault(way, []))
            ways[way].append(event)
    return [_gathered(each) if isinstance(each, list) else each for each in told]


def _is_about(event: CardEvent, played: str) -> bool:
    """A card of that name from another pile, as when it is asked for, is news."""
    zone = getattr(played, "_zone", None)
    is_own = event.source.owner in (None, event.player) if zone is None else event.source is zone
    return is_own and event.card is not None and event.card.name == str(played)


def _gathered(events: list[CardEvent]) -> Event:
    first, names = events[0], [str(event.card) for event in events]
    named, blind = labels(
        first.name, first.side and str(first.side), names, first.source, first.target
    )
    is_named = len(events) <= _MOST_CARDS_NAMED and all(event.card for event in events)
    return Event(first.name, first.player, None, None, named if is_named else blind)


def _trip(moves: Sequence[Event]) -> Trip:
    path = [moves[0].origin, *(stop for move in moves for stop in _walk(move))]
    return Trip(moves[0].tokens, str(moves[0].side), [str(stop) for stop in path])


def _walk(move: Event) -> Sequence[Place | None]:
    """Each space on the way, for a short move along a track. Any other goes straight there."""
    start = move.origin
    if isinstance(start, Space) and start.leads_to is not move.square:
        with suppress(DesignLabError):  # a side with no route
            steps = range(1, _LONGEST_WALK + 1)
            way: list[Place | None] = [start.ahead(step, move.side) for step in steps]
            if move.square in way:
                return way[: way.index(move.square) + 1]
    return [move.square]


def _is_made_again(throw: Node, later: Node, viewer: str) -> bool:
    """Whether a throw changed nothing in sight, and the same roll followed."""
    if throw.action is None or later.action is None or throw.action.name != later.action.name:
        return False
    # A hook that rolls on the spot changes nothing until its last die, and may use them all.
    if throw.state.position().suspended is not None:
        return False
    return (throw.parent or throw).state.view(viewer) == throw.state.view(viewer)


def _notation(node: Node, viewer: str) -> str:
    if node.action is None or not node.state.game.ruleset.has_secrets():
        return node.notation
    if seen(node, viewer).action_shown:
        return written(node.action, viewer)
    return "(sealed)" if open_choice(node.action.state._pos) else _UNSEEN


def is_remote(action: Action) -> bool:
    """Whether a piece acts on a square without going there."""
    aims = action.piece is not None and action.target is not None
    return aims and not any(isinstance(effect, Move) for effect in action.effects)


def result_name(result: Action) -> str:
    """A roll's result without the name of the roll: "e4" for "bomb e4"."""
    return result.key.removeprefix(f"{result.name} ")


def in_words(events: Iterable[Event]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(_words(event) for event in events if event.label))


def _words(event: Event) -> str:
    piece = event.piece
    if event.name == "remove" and piece is not None:
        return f"{possessive(piece.owner)} {piece.kind} {_fate(event, piece)}"
    return event.label


def _fate(removal: Event, piece: Piece) -> str:
    """A house rule that takes off the mover's own piece may be bringing it home."""
    if removal.cause == ESCAPE:
        return "escapes"
    if piece.owner == removal.player and removal.cause not in _HARMS:
        return f"leaves the board ({removal.cause})"
    return "lost"
