"""The board: its shape and art, the position under the cursor, and what just happened in it."""

from typing import TypedDict

from designlab.core.engine.sealed import open_choice
from designlab.core.errors import listed
from designlab.core.game.game import Game
from designlab.core.names import as_words
from designlab.core.play.nodes import Node
from designlab.core.play.state import CHANCE
from designlab.core.secrets.sight import SPECTATOR
from designlab.display.art.drawings import holder
from designlab.display.art.stacks import Stack, stacks
from designlab.display.board_json import BoardJson, board_json
from designlab.display.words import stack_words, status
from designlab.ui.base.art import (
    cards_art,
    mark_key,
    marks_art,
    piece_key,
    pieces_art,
    stack_key,
    tokens_art,
)
from designlab.ui.base.feature import Feature, Json, Part
from designlab.ui.base.piles import pile_rows
from designlab.ui.base.scene import Scene, is_dealing
from designlab.ui.base.step_text import Told, result_name, tell
from designlab.ui.features.design.rules import changes
from designlab.ui.features.play.setup import SetUp

# A turn seldom has more steps than this between one move on the board and the next.
_STEPS_RECALLED = 4
_MOST_CHOICES_NAMED = 3
# Marks that are drawn as one outlined region, not square by square.
_ZONES = ("aura", "zone")
_MOST_THROWS = 6
_MOST_PIPS = 6


class GamePart(TypedDict):
    name: str
    changes: list[str]
    players: list[str]
    colours: dict[str, str]
    teams: dict[str, str]
    dice: bool
    rolls: bool
    cards: bool
    board: BoardJson | None


class Contents(TypedDict):
    pieces: list[Json]
    tokens: list[Json]
    marks: list[Json]
    counters: list[Json]
    out: list[str]


class PositionPart(Contents):
    piles: list[Json]
    status: str
    player: str | None
    phase: str
    path: list[str]
    trips: list[Json]
    shot: bool
    roll: Json | None
    blasts: list[str]
    said: str


class TrayPart(TypedDict):
    throws: list[Json]
    text: str
    changes: list[Json]


class GameFacts(Feature):
    """What never changes during a match: its name, its players and its empty board."""

    @Part("game", discreet=True)
    def present(self, scene: Scene) -> GamePart:
        game = scene.game
        return {
            "name": game.name,
            "changes": changes(game),
            "players": list(game.players),
            "colours": dict(game.colours),
            "teams": {player: team for team, members in game.teams.items() for player in members},
            "dice": scene.has_dice,
            "rolls": game.ruleset.has_rolls(),
            "cards": game.ruleset.dealer is not None,
            "board": board_json(game.board),
        }


class Artwork(Feature):
    @Part("art", discreet=True)
    def present(self, scene: Scene) -> dict[str, str]:
        # Marks stay once seen, so that one which comes and goes does not resend the set each time.
        # Not so with secrets, where one may have been for another seat's eyes.
        earlier = {} if scene.has_secrets else self.controller.shown.get("art") or {}
        marks = {key: svg for key, svg in earlier.items() if key.startswith(mark_key(""))}
        marks |= marks_art(scene.game, scene.view) | tokens_art(scene.game) | cards_art(scene.game)
        return pieces_art(scene.game, scene.game.board.starting_letters()) | marks


class BoardPosition(Feature):
    @Part("position", discreet=True)
    def present(self, scene: Scene) -> PositionPart:
        steps = [scene.step_played(back) for back in range(_STEPS_RECALLED)]
        recent = [tell(step, scene.viewer) for step in steps if step]
        last = recent[0] if recent else None
        move = next((told for told in recent if told.path), None)
        draft = self.controller[SetUp].draft(scene) if SetUp in self.controller.features else {}
        on_board = any(action.target is not None for action in scene.decisions)
        phase = "move" if on_board or scene.at_roll is None else "roll"
        drafted = [{"square": at, "owner": scene.player, "kind": k} for at, k in draft.items()]
        return {
            **_contents(scene.game, scene.view | {"pieces": scene.view["pieces"] + drafted}),
            "piles": pile_rows(scene.game, scene.view, scene.match.node, scene.viewer),
            "status": _status(scene, on_board),
            "player": scene.player,
            "phase": "over" if scene.player is None else phase,
            "path": list(move.path) if move else [],
            "trips": [trip._asdict() for trip in last.trips] if last else [],
            "shot": bool(last and last.is_remote),
            "roll": _roll(last) if last and last.is_roll else None,
            "blasts": list(last.blasts) if last else [],
            # A resignation or a fallen flag is told by the status.
            "said": _said(last) if last and scene.match.node.ending is None else "",
        }


class FacingViewer(Feature):
    """Turns the board to face each player who comes to see it."""

    def before_drawing(self) -> None:
        viewer, players = self.controller.viewer, self.match.game.players
        if viewer in players and viewer != self.controller.viewer_drawn:
            self.controller.widget.set_trait("flipped", viewer != players[0])


class DiceTray(Feature):
    """For a game with no board: every die of the latest roll, and what it did to the counters."""

    @Part("tray")
    def present(self, scene: Scene) -> TrayPart | None:
        if scene.game.board.squares:
            return None
        step = scene.step_played()
        rolls = [
            node.action for node in step if node.is_roll and node.action and not node.action.card
        ]
        throws = [
            {
                "name": as_words(roll.name),
                "faces": [str(face) for face in roll.faces] or [result_name(roll)],
                "pips": all(
                    other.faces and 1 <= min(other.faces) <= max(other.faces) <= _MOST_PIPS
                    for other in roll.state.actions()
                ),
            }
            for roll in rolls[-_MOST_THROWS:]
        ]
        before = step[0].parent if step else None
        earlier = [] if before is None else before.state.view(scene.viewer).to_dict()["counters"]
        return {
            "throws": throws,
            "text": ", ".join(tell(step, scene.viewer).results) if step else "",
            "changes": [
                {"label": now["label"], "player": now["player"], "by": now["value"] - old["value"]}
                for old, now in zip(earlier, scene.view["counters"], strict=False)
                if type(old["value"]) is type(now["value"]) is int and old["value"] != now["value"]
            ],
        }


def still(
    game: Game, view: Json, reached: Node | None = None, viewer: str = SPECTATOR
) -> PositionPart:
    """Any view, for a board that is only a picture. A node adds the trace of its action."""
    action = None if reached is None else reached.action
    squares = [] if action is None else action.stops()
    is_roll = reached is not None and reached.is_roll
    return {
        **_contents(game, view),
        "piles": pile_rows(game, view, reached, viewer),
        "status": status(view),
        "player": view["player"],
        "phase": "move",
        "path": [] if is_roll else squares,
        "trips": [],
        "shot": False,
        "roll": {"faces": [], "text": "", "squares": squares} if is_roll else None,
        "blasts": [],
        "said": "" if reached is None else reached.notation,
    }


def _contents(game: Game, view: Json) -> Contents:
    """The pieces, tokens, marks and counters of any view."""
    return {
        "pieces": [
            {
                "square": piece["square"],
                "owner": piece["owner"],
                "label": f"{piece['owner']} {piece['kind'] or 'hidden piece'}",
                "art": piece_key(game, piece["owner"], piece["kind"]),
            }
            for piece in view["pieces"]
        ],
        "tokens": [_stack(stack) for stack in stacks(game, view)],
        "marks": [_mark(mark, holder(game, mark)) for mark in view["marks"]],
        "out": view.get("out", []),
        "counters": [counter | {"value": str(counter["value"])} for counter in view["counters"]],
    }


def _stack(stack: Stack) -> Json:
    row = stack.row
    return {
        **row,
        "label": stack_words(row),
        "art": stack_key(row["name"], row["owner"], stack.height),
        "single": stack_key(row["name"], row["owner"]),
        "x": stack.x,
        "y": stack.y,
        "size": stack.size,
        "numeral": stack.numeral,
    }


def _mark(mark: Json, side: str | None) -> Json:
    text = "" if mark["value"] is None else str(mark["value"])
    return {
        "square": mark["square"],
        "mark": mark["mark"],
        "label": f"{mark['label']} {text}".strip(),
        "text": "" if side else text,
        "style": "zone" if mark["mark"] in _ZONES else mark["style"],
        "art": mark_key(mark["mark"], side),
    }


def _status(scene: Scene, on_board: bool) -> str:
    if scene.player is None:
        return str(scene.match.outcome)
    if scene.view["actor"] == CHANCE:
        return "Ready to deal" if is_dealing(scene.match.node) else status(scene.view)
    pos = scene.match.state.position()
    if pos.setting_up and open_choice(pos) is None:
        return f"{scene.player} to set up"
    has_cards = scene.game.ruleset.dealer is not None
    if has_cards and (
        scene.barred or (pos.pending is None and any(a.card for a in scene.decisions))
    ):
        return f"{scene.player} to play"
    if scene.barred or (on_board and pos.pending is None):
        return f"{scene.player} to move"
    choices = scene.match.state.actions()
    if pos.pending and all(choice.target and not choice.origin for choice in choices):
        return f"{scene.player}: {pos.pending.step.name} where?"
    if len(choices) > _MOST_CHOICES_NAMED:
        return f"{scene.player} to choose"
    return f"{scene.player}: {listed(choices, 'or')}?"


def _roll(told: Told) -> Json:
    results = ", ".join(told.results)
    # With no square to name, the faces already say what was rolled.
    named = told.text if told.squares or not told.faces else ""
    text = ": ".join(filter(None, [named, results]))
    return {
        "faces": [str(face) for face in told.faces],
        "text": f"{text} (forced)".strip() if told.is_forced else text,
        "squares": list(told.squares),
    }


def _said(told: Told) -> str:
    if told.is_draw or told.text.startswith(f"{told.player} "):
        return f"{told.text}."
    verb = "forced the roll" if told.is_forced else "rolled" if told.is_roll else "played"
    did = f"{told.player} {verb} {told.text}"
    return ". ".join([did, *told.results]) + "."
