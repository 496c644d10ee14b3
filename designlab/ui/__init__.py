"""The widgets. Each is a real ipywidget, drawn by the front end in `static/`."""

from designlab.ui.widgets.dice_panel import DicePanel
from designlab.ui.widgets.panels import BeliefPanel, Board, OddsPanel, Timeline
from designlab.ui.widgets.results_panel import ResultsPanel
from designlab.ui.widgets.side_by_side import RulesPanel, ScenarioTable, SideBySide
from designlab.ui.widgets.table import Table

__all__ = [
    "BeliefPanel",
    "Board",
    "DicePanel",
    "OddsPanel",
    "ResultsPanel",
    "RulesPanel",
    "ScenarioTable",
    "SideBySide",
    "Table",
    "Timeline",
]
