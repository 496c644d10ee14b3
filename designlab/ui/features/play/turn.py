"""Rolling and moving: what can be played now, and which results of a roll can be forced."""

from itertools import groupby
from operator import attrgetter
from typing import TypedDict

from designlab.board.grid import Grid
from designlab.core.cards.deck import Card
from designlab.core.engine.actions import Action
from designlab.core.errors import IllegalAction, quoted
from designlab.core.names import as_words
from designlab.core.play.nodes import Node
from designlab.core.play.state import CHANCE
from designlab.core.secrets.seen_steps import written
from designlab.ui.base.art import piece_key
from designlab.ui.base.feature import Command, Feature, Json, KeptSecret, Part
from designlab.ui.base.scene import Scene, is_dealing
from designlab.ui.base.step_text import is_remote, result_name

# Past this, a roll is still forced by its faces.
_MOST_RESULTS_LISTED = 700
_MOST_DIGITS = 9
_ROLL_FIRST = "Roll first."
_COLUMN = attrgetter("column")


class MovesPart(TypedDict):
    list: list[Json]
    roll: Json | None
    barred: bool


class Turn(Feature):
    # The stamp of the position in which the user asked to choose the roll. It lapses with it.
    _choosing_at: int | None = None

    @property
    def is_choosing(self) -> bool:
        return self._choosing_at == self.controller.stamp

    @Part("mode", discreet=True)
    def mode(self, scene: Scene) -> str:
        return scene.mode.value

    @Part("moves", discreet=True)
    def present(self, scene: Scene) -> MovesPart:
        moves = [_move(scene, action) for action in scene.decisions]
        if isinstance(board := scene.game.board, Grid) and board.upright:
            _widen_to_columns(board, moves)
        return {
            "list": moves,
            "roll": _roll(scene, self.is_choosing),
            "barred": bool(scene.barred),
        }

    @Command("play", discreet=True)
    def play(self, action: str) -> None:
        self._refuse_if_barred()
        if self.controller.guarded and self.match.state.actor == CHANCE:
            raise KeptSecret("Choosing a roll's result")
        if self.match.state.actor == CHANCE and not self.is_choosing:
            raise IllegalAction(_ROLL_FIRST)
        self.match.play(action)

    @Command("roll", discreet=True)
    def roll(self, *forced: object, fresh: bool = False) -> None:
        self._refuse_if_barred()
        self.match.roll(*forced, new_dice=fresh)

    @Command("choose roll")
    def choose_roll(self, on: bool) -> None:
        self._choosing_at = self.controller.stamp if on else None

    @Command("force")
    def force(self, result: str) -> None:
        if not self.is_choosing:
            raise IllegalAction("To force a roll, press Choose the roll first.")
        self.roll(result)

    @Command("dice", discreet=True)
    def dice(self, faces: list[str]) -> None:
        """Enter what physical dice show."""
        self.roll([_face(text, number) for number, text in enumerate(faces, 1)])

    @Command("explain", discreet=True)
    def explain(self, origin: str | None, target: str) -> None:
        """Say why a gesture fits no action."""
        self._refuse_if_barred()
        scene = self.scene()
        if scene.player is None:
            raise IllegalAction(f"The game is over ({self.match.outcome}). Go back to play on.")
        on_board = any(action.target is not None for action in scene.decisions)
        if scene.at_roll is not None and not on_board and not self.is_choosing:
            raise IllegalAction(_ROLL_FIRST)
        if origin is not None:
            raise IllegalAction(self.match.state.why_not(origin, target) or "Choose a listed move.")
        if self.is_choosing:
            raise IllegalAction(f"The dice cannot land on {target}.")
        # Placements are written as their square, so the rules can give their own reason.
        self.match.state.action(target)

    @Command("resign", discreet=True)
    def resign(self) -> None:
        self._refuse_if_barred()
        self.match.resign()

    def _refuse_if_barred(self) -> None:
        if reason := self.scene().barred:
            raise IllegalAction(reason)


def _face(text: str, number: int) -> int:
    text = text.strip().replace("−", "-")
    if not text:
        raise IllegalAction(f"Die {number} is blank. Enter the number that it shows.")
    if not text.removeprefix("-").isdecimal() or len(text) > _MOST_DIGITS:
        raise IllegalAction(f"Die {number} takes the number that it shows, not {quoted(text)}.")
    return int(text)


def _move(scene: Scene, action: Action) -> Json:
    kinds = (kind.name for kind in scene.game.kinds)
    makes_piece = isinstance(action.value, str) and action.value in kinds
    origin, target = action.origin, action.target
    if action.piece is None and target is None:
        origin, target = None, origin  # its one place is what is clicked
    is_amount = action.piece is None and type(action.value) is int and not action.notation
    is_coded = is_remote(action) and action.notation and action.value is None
    return {
        "text": written(action, scene.viewer),
        "origin": None if origin is None else origin.name,
        "target": None if target is None else target.name,
        **({"amount": action.value} if is_amount else {}),
        **_cards(scene, action),
        "via": [stop.name for stop in action.via],
        "remote": is_remote(action),
        # A notation such as "b2*g9" does not say what the action is.
        **({"words": f"{as_words(action.name)} {target}"} if is_coded else {}),
        "art": piece_key(scene.game, scene.player, action.value) if makes_piece else None,
    }


def _widen_to_columns(board: Grid, moves: list[Json]) -> None:
    """A placement that is alone in its column takes a click anywhere in it."""
    for _, squares in groupby(sorted(board.squares, key=_COLUMN), _COLUMN):
        column = [square.name for square in squares]
        placements = [m for m in moves if m["origin"] is None and m["target"] in column]
        if len({move["target"] for move in placements}) == 1:
            for move in placements:
                move["reach"] = column


def _cards(scene: Scene, action: Action) -> Json:
    """The cards to pick for an action, each with its pile, what it does, and at which player."""
    parts = list(action.value) if isinstance(action.value, tuple | list) else [action.value]
    named = parts if action.card is action.value else [action.card, *parts]
    cards = [[c._zone.key, c.name] for c in named if isinstance(c, Card) and c._zone is not None]
    aimed = [
        str(part) for part in parts if isinstance(part, str) and str(part) in scene.game.players
    ]
    verb = as_words(action.name).lower()
    return {"cards": cards, "verb": verb, "player": next(iter(aimed), None)} if cards else {}


def _roll(scene: Scene, choosing: bool) -> Json | None:
    if scene.at_roll is None or scene.barred:
        return None
    results = scene.at_roll.actions()
    children = scene.match.node.children
    return {
        "verb": "Deal" if is_dealing(scene.match.node) else "Draw" if results[0].card else "Roll",
        "dice": len(results[0].faces),
        "choosing": choosing,
        "repeats": any(n.is_roll for child in children for n in _opening(child)),
        "results": [
            {
                "text": result.key,
                "name": result_name(result),
                "target": None if result.target is None else result.target.name,
            }
            for result in ([] if scene.guarded else results[:_MOST_RESULTS_LISTED])
        ],
    }


def _opening(node: Node) -> list[Node]:
    """A node and, where it is the choice to roll, the throws that followed it."""
    return [node, *(child for child in node.children if child.joined)]
