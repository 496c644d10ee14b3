"""The Table's "many games from here"."""

from __future__ import annotations

from typing import TYPE_CHECKING, cast

from designlab.ui.base.widget import Command, Json

if TYPE_CHECKING:
    from designlab.ui.base.scene import Scene
    from designlab.ui.widgets.table import Table

GAMES = 200


def present(scene: Scene) -> Json:
    panel = cast("Table", scene.widget)._many
    return {
        "games": GAMES,
        "possible": scene.match.state.outcome is None,
        "panel": None if panel is None else panel.model_id,
    }


def play(table: Table) -> None:
    """The seats' own bots play, and greedy ones stand in for people."""
    # It opens games in a Table, so it cannot be imported before the Table is.
    from designlab.ui.widgets.results_panel import ResultsPanel

    bots = [table.players.get(player, "greedy") for player in table.match.game.players]
    shut(table)
    table._many = ResultsPanel(table.match.state, bots, GAMES)
    table._many._show_match = table._switch_to


def shut(table: Table) -> None:
    if table._many is not None:
        table._many.close()
    table._many = None


COMMANDS = {"many": Command(play), "shut many": Command(shut, anytime=True)}
