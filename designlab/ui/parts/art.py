"""The drawings that a game needs, as SVG by key."""

from functools import lru_cache

from designlab.core.game.game import Game
from designlab.core.game.kinds import Kind
from designlab.display.art import mark_svg, piece_svg
from designlab.ui.base.scene import Scene
from designlab.ui.base.secrecy import discreet


def piece_key(game: Game, owner: str | None, kind: str | None) -> str:
    """A piece with no kind lies face down."""
    seat = game.players.index(owner) if owner in game.players else len(game.players)
    return f"{seat} {kind or ''}"


def mark_key(mark: str) -> str:
    return f"mark {mark}"


@discreet
def present(scene: Scene) -> dict[str, str]:
    # Marks stay once seen, so that one which comes and goes does not resend the set each time.
    # Not so with secrets, where one may have been for another seat's eyes.
    earlier = {} if scene.has_secrets else scene.widget._shown.get("art") or {}
    marks = {key: svg for key, svg in earlier.items() if key.startswith(mark_key(""))}
    for mark in scene.view["marks"]:
        if (key := mark_key(mark["mark"])) not in marks:
            marks[key] = mark_svg(mark["mark"])
    game = scene.game
    diagram = getattr(game.board, "start", "")
    return _pieces(game.players, game.kinds, game.ruleset.has_secrets(), diagram) | marks


@lru_cache(maxsize=16)
def _pieces(
    players: tuple[str, ...], kinds: tuple[Kind, ...], hides: bool, diagram: str
) -> dict[str, str]:
    drawings = {}
    for seat, player in enumerate(players):
        for kind in kinds:
            letter = kind.letter_of(seat if len(kind.letter) > 1 else 0)
            key = f"{seat} {kind.name}"
            drawings[key] = piece_svg(kind.name, seat, letter=letter, art=kind.art)
        if hides:
            drawings[f"{seat} "] = piece_svg(None, seat)
        if kinds:
            # Where the armies differ, a player's emblem is a piece of their own.
            own = [kind for kind in kinds if diagram and kind.letter_of(seat) in diagram] or kinds
            emblem = next((kind for kind in own if kind.royal), own[0])
            drawings[f"player {player}"] = drawings[f"{seat} {emblem.name}"]
    return drawings
