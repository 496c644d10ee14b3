"""The whole kit: the board, pieces and cards, the rulebook and a sheet to record playtests on."""

from __future__ import annotations

from numbers import Real
from typing import TYPE_CHECKING, Any

from designlab.core.engine.variables import PlayerVar
from designlab.core.errors import DesignLabError, hint, quoted
from designlab.core.game.game import Game
from designlab.core.game.geometry import SIDE, Geometry
from designlab.core.game.rulebook import setting_in_words
from designlab.core.names import capitalised
from designlab.core.secrets.secret_set_up import army_rule
from designlab.disk import checked_path, write_whole
from designlab.display.board import position_svg
from designlab.display.kit.board import BAND, board_pages
from designlab.display.kit.cards import card_pages
from designlab.display.kit.paper import HEAD_AND_FOOT, PAPERS, SIDE_MARGINS, Area
from designlab.display.kit.pieces import hides_kinds, key_drawings, piece_pages
from designlab.display.kit.screen import screen_pages
from designlab.display.picture_files import FONTS, with_named_fonts
from designlab.display.typst import typeset

if TYPE_CHECKING:
    from os import PathLike
    from pathlib import Path

SMALLEST_SQUARE, LARGEST_SQUARE = 12, 70
# Cones any smaller are hard to roll, and counters hard to pick up.
_FOR_CONES, _FOR_COUNTERS, _ROOMY = 30, 20, 40


def print_kit(
    game: Any, path: str | PathLike[str], *, paper: str = "A4", square: float | None = None
) -> Path:
    """Write a PDF of a game's board, pieces, cards, rulebook and record sheet, at true scale.

    game: a Game, or a State, a Match or a Table of one.
    paper: "A4" or "Letter".
    square: a square's side in millimetres, or on other boards the room for one piece.
        By default the board fills one page where that leaves
        its squares large enough, and is tiled over several where it does not.

    Like `dl.save`, it gives the file's full path, which a notebook shows.

    There is a counter for each piece that starts, and a spare of each kind that can be promoted to.
    A kind that starts off the board gets four a player, or enough to fill a board that starts
    empty. Tokens whose number changes get half as many again as six random games used at once, and
    so do markers for squares, with at least eight of any marker. The record sheet has 50 rounds,
    or 25 with more than two players.

    Cards are 63 by 88 mm, and on Letter their cut marks lie within 7 mm of the paper's edge. A
    cone's base is 85% of a square across. Text is set in Helvetica, Arial, Liberation Sans or
    DejaVu Sans if one is installed. Other scripts print only if the computer has a font for them.
    """
    target = checked_path(path)
    if target.suffix.lower() != ".pdf":
        raise DesignLabError(
            f"A kit is a PDF, so name it as in 'kit.pdf', not {quoted(target.name)}."
        )
    write_whole(target, kit_pdf(getattr(game, "game", game), paper, square))
    return target.absolute()


def kit_pdf(game: Game, paper: str = "A4", square: float | None = None) -> bytes:
    if not isinstance(game, Game):
        raise DesignLabError(
            f"A Game is needed here, such as dl.games.chess(), not {quoted(game)}."
        )
    size = PAPERS.get(str(paper).strip().title().removeprefix("Us "))
    if size is None:
        raise DesignLabError(f"There is no paper {quoted(paper)}. {hint(paper, PAPERS)}")
    area = Area(size[0] - SIDE_MARGINS, size[1] - HEAD_AND_FOOT)
    sheets, diagram, geometry = [], "", game.board.geometry()
    if geometry is not None:
        side = _usual_side(game, geometry, area) if square is None else _checked_side(square)
        sheets = [*board_pages(game, geometry, side, area), *piece_pages(game, side, area)]
        if army_rule(game.ruleset) is not None:
            sheets += screen_pages(geometry.width * side / SIDE, area)
        start: dict[str, Any] = game.start().view().to_dict() | {"piles": []}
        if start["pieces"] or start.get("tokens") or geometry.key.height:
            diagram = position_svg(game, start)
    sheets += card_pages(game, Area(*size))
    book = game.rulebook()
    data = {
        "name": game.name,
        "paper": size,
        "fonts": FONTS,
        "sheets": [sheet.to_dict() for sheet in sheets],
        "introduction": book.introduction,
        "diagram": with_named_fonts(diagram),
        "kinds": [[name, with_named_fonts(svg)] for name, svg in key_drawings(game).items()],
        "sections": [[section.heading, section.paragraphs] for section in book.sections],
        "players": game.players,
        "counts": _counts(game),
        "dice": game.ruleset.has_rolls(),
        "changes": ". ".join(setting_in_words(*each) for each in game.changed_settings().items()),
    }
    return typeset("kit.typ", data, "pdf")


def _counts(game: Game) -> list[str]:
    """The players' counters that the Table shows to all, which on paper need a pencil."""
    return [
        capitalised(variable.noun())
        for variable in game.ruleset.variables.values()
        if isinstance(variable, PlayerVar) and variable.drawn and variable.seen_by == "all"
    ]


def _usual_side(game: Game, geometry: Geometry, area: Area) -> float:
    border = 2 * BAND + 1
    across = (area.width - border) * SIDE // geometry.width
    down = (area.height - border) * SIDE // geometry.height
    return max(min(across, down, _ROOMY), _FOR_CONES if hides_kinds(game) else _FOR_COUNTERS)


def _checked_side(square: object) -> float:
    if not isinstance(square, Real) or not SMALLEST_SQUARE <= float(square) <= LARGEST_SQUARE:
        raise DesignLabError(
            f"square takes {SMALLEST_SQUARE} to {LARGEST_SQUARE} millimetres, not {quoted(square)}."
        )
    return float(square)
