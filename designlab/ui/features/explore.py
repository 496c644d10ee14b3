"""The Table's Explore drawer: every roll at once, odds over several turns, and luck so far.

The page asks for each only while it is showing, so a closed drawer costs nothing.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, cast

from designlab.analysis.odds.every_roll import every_roll
from designlab.analysis.odds.luck import luck
from designlab.display.pages import scenarios as pages
from designlab.display.words import differing_squares
from designlab.experiments.studies.forecast import forecasting
from designlab.ui.base.background_work import Work
from designlab.ui.base.widget import Command, Json
from designlab.ui.parts import stills

if TYPE_CHECKING:
    from designlab.core.play.state import State
    from designlab.ui.base.scene import Scene
    from designlab.ui.widgets.table import Table


def present(scene: Scene) -> Json | None:
    if not scene.has_dice:
        return None
    bench = cast("Table", scene.widget)._bench
    if bench.forecast is not None and bench.forecast_at is not scene.match.node:
        bench.forecast.stop()
        bench.forecast = None
    work = bench.forecast
    curve = None if work is None else work.progress
    return {
        "has_pieces": bool(scene.game.kinds),
        "moves_follow": scene.line.cursor < scene.line.length,
        "running": work is not None and work.running,
        "curve": curve
        and {
            "chart": pages.forecast_chart(curve).to_dict(),
            "headline": curve.sentence,
            "basis": curve.basis,
        },
    }


def _every_roll(table: Table) -> Json:
    rolls, viewer = every_roll(table.match), table._viewer()
    before = rolls.state.view(viewer).to_dict()
    boards = []
    drawings: dict[str, str] = {}
    for result in rolls.results[: pages.MOST_BOARDS]:
        view = result.state.view(viewer).to_dict()
        drawings |= stills.marks_art(view)
        percent, fraction = pages.chance_words(result.chance)
        boards.append(
            {
                "position": stills.still(table.match.game, view),
                "squares": list(differing_squares(before, view)),
                "percent": percent,
                "fraction": fraction,
                "words": result.words,
                "rolls": [action.key for action in result.actions],
            }
        )
    shown = {"note": rolls.note, "count": len(rolls), "boards": boards, "art": drawings}
    return shown | {"stamp": table._stamp}


def _force(table: Table, rolls: list[str]) -> None:
    for result in rolls:
        table.match.roll(result)
    table._played = table.match.node


def _luck(table: Table) -> Json:
    so_far = luck(table.match)
    return {
        "chart": pages.luck_chart(so_far).to_dict(),
        "rows": pages.luck_rows(so_far),
        "basis": pages.luck_basis(so_far),
    }


def _go_to_roll(table: Table, number: int) -> None:
    table._played = None
    table.match.goto(luck(table.match).rolls[number].node)


def _forecast(table: Table, square: str, rolls: int, with_moves: bool) -> None:
    """With no square, the question is whether the game is over."""
    match, bench = table.match, table._bench
    _stop(table)
    later = match.line()[match.node.depth + 1 :] if with_moves else []
    moves = [node.action.key for node in later if node.action is not None and not node.is_roll]
    slices = forecasting(match, square or the_game_is_over, rolls, moves=moves, strict=False)
    bench.forecast, bench.forecast_at = Work(table, slices), match.node
    bench.forecast.start()


def the_game_is_over(state: State) -> bool:
    return state.outcome is not None


def _stop(table: Table) -> None:
    if table._bench.forecast is not None:
        table._bench.forecast.stop()


COMMANDS = {
    "every roll": Command(_every_roll, query=True),
    "force all": Command(_force),
    "luck": Command(_luck, query=True),
    "go to roll": Command(_go_to_roll),
    "forecast": Command(_forecast),
    "stop forecast": Command(_stop, anytime=True),
}
