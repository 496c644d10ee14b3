"""What the results widget shows: its charts, how far it has got, and the game that is open."""

from __future__ import annotations

from typing import TYPE_CHECKING

from designlab.core.names import counted
from designlab.display.art import data_uri
from designlab.display.page import DataTable, Figure, Picture

if TYPE_CHECKING:
    from designlab.experiments.results.rows import Row
    from designlab.ui.base.widget import Json
    from designlab.ui.widgets.results_panel import ResultsPanel

_GAMES_EACH_WAY = 50


def sheet(panel: ResultsPanel) -> Json:
    shown = panel._sheet
    return {
        "title": shown.title,
        "source": shown.source,
        "findings": shown.findings,
        "sections": [_section(section) for section in shown.figures],
        "events": shown.events,
    }


def run(panel: ResultsPanel) -> Json | None:
    playing = panel._experiment.run
    if playing is None:
        return None
    return {"status": panel.status, "done": playing.done, "total": playing.total}


def opened(panel: ResultsPanel) -> Json | None:
    if not panel._picked:
        return None
    rows = panel.selection.rows if panel.selection else ()
    index = next((i for i, row in enumerate(rows) if row.number == panel._number), 0)
    near = rows[max(0, index - _GAMES_EACH_WAY) : index + _GAMES_EACH_WAY + 1]
    return {
        "name": panel._picked,
        "count": len(rows),
        "number": panel._number,
        "games": [{"number": row.number, "label": _label(row)} for row in near],
        "loading": panel._replay is not None and panel._replay.running,
        "table": None if panel._table is None else panel._table.model_id,
    }


def _section(section: Figure) -> Json:
    body = section.body
    shown: Json = {"title": section.title, "note": section.note}
    if isinstance(body, DataTable):
        return shown | {"table": {"heads": body.heads, "rows": body.rows, "texts": body.texts}}
    if isinstance(body, Picture):
        return shown | {"picture": {"url": data_uri(body.svg), "description": body.description}}
    return shown | {"chart": body.to_dict()}


def _label(row: Row) -> str:
    result = "draw" if row.drawn else f"{row.winner} wins" if row.finished else "unfinished"
    length = "" if row.turns is None else f", {counted(row.turns, 'turn')}"
    return f"Game {row.number}: {result}{length}"
