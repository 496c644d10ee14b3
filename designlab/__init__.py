"""Jupyter widgets for board-game designers: playable boards, exact odds, rules in Python."""

from importlib import import_module
from typing import TYPE_CHECKING

from designlab import bots, games, rules, scenarios
from designlab.analysis.beliefs.beliefs import beliefs
from designlab.analysis.beliefs.set_up_text import set_up
from designlab.analysis.odds.every_roll import every_roll
from designlab.analysis.odds.luck import luck
from designlab.analysis.odds.odds import odds
from designlab.analysis.perft import perft
from designlab.analysis.scenarios.scenario import Scenario, run_scenarios
from designlab.board.grid import Grid
from designlab.board.movement import slide, step
from designlab.core import errors as _errors
from designlab.core.engine import store as _store
from designlab.core.engine.actions import Action, Change, Move, Put, Remove
from designlab.core.engine.outcome import Outcome
from designlab.core.engine.position import Position
from designlab.core.engine.rule import Rule
from designlab.core.engine.steps import Choice, Roll
from designlab.core.engine.variables import GameVar, PieceVar, PlayerVar, SquareVar
from designlab.core.errors import BadOption, BadPosition, DesignLabError, IllegalAction, RuleError
from designlab.core.game.game import Game
from designlab.core.game.kinds import Kind
from designlab.core.game.options import Option, with_options
from designlab.core.play.match import Match
from designlab.core.play.state import CHANCE, State

if TYPE_CHECKING:
    from designlab.analysis.solve.solve import solve
    from designlab.core.dice.dice import dice
    from designlab.disk import BadFile
    from designlab.display.kit.print_kit import print_kit
    from designlab.experiments.check.check import check
    from designlab.experiments.check.rule_costs import rule_costs
    from designlab.experiments.results.results import Results
    from designlab.experiments.run.playtest import playtest
    from designlab.experiments.run.playtest_error import PlaytestError
    from designlab.experiments.studies.compare import compare
    from designlab.experiments.studies.find import NotFound, find
    from designlab.experiments.studies.forecast import forecast
    from designlab.experiments.studies.metrics import metrics
    from designlab.experiments.studies.readings import readings
    from designlab.experiments.studies.skill_ladder import skill_ladder
    from designlab.experiments.studies.survival import survival
    from designlab.experiments.studies.sweep import sweep
    from designlab.experiments.studies.tournament import tournament
    from designlab.experiments.studies.win_chance import win_chance
    from designlab.files.pgn.reader import read_pgn
    from designlab.files.pgn.writer import to_pgn
    from designlab.files.pool.pool import pool
    from designlab.saving import load, save
    from designlab.ui import (
        BeliefPanel,
        Board,
        DicePanel,
        OddsPanel,
        ResultsPanel,
        RulesPanel,
        ScenarioTable,
        SideBySide,
        Table,
        Timeline,
    )

# False where there was no C compiler at installation. Results are the same, but come slower.
COMPILED = not (_store.__file__ or "").endswith(".py")

# Names whose modules are slow to import, so they load on first use.
_LAZY = {
    "BadFile": "designlab.disk",
    "BeliefPanel": "designlab.ui",
    "Board": "designlab.ui",
    "DicePanel": "designlab.ui",
    "NotFound": "designlab.experiments.studies.find",
    "OddsPanel": "designlab.ui",
    "PlaytestError": "designlab.experiments.run.playtest_error",
    "Results": "designlab.experiments.results.results",
    "ResultsPanel": "designlab.ui",
    "RulesPanel": "designlab.ui",
    "ScenarioTable": "designlab.ui",
    "SideBySide": "designlab.ui",
    "Table": "designlab.ui",
    "Timeline": "designlab.ui",
    "check": "designlab.experiments.check.check",
    "compare": "designlab.experiments.studies.compare",
    "dice": "designlab.core.dice.dice",
    "find": "designlab.experiments.studies.find",
    "forecast": "designlab.experiments.studies.forecast",
    "load": "designlab.saving",
    "metrics": "designlab.experiments.studies.metrics",
    "playtest": "designlab.experiments.run.playtest",
    "pool": "designlab.files.pool.pool",
    "print_kit": "designlab.display.kit.print_kit",
    "read_pgn": "designlab.files.pgn.reader",
    "readings": "designlab.experiments.studies.readings",
    "rule_costs": "designlab.experiments.check.rule_costs",
    "save": "designlab.saving",
    "skill_ladder": "designlab.experiments.studies.skill_ladder",
    "solve": "designlab.analysis.solve.solve",
    "survival": "designlab.experiments.studies.survival",
    "sweep": "designlab.experiments.studies.sweep",
    "to_pgn": "designlab.files.pgn.writer",
    "tournament": "designlab.experiments.studies.tournament",
    "win_chance": "designlab.experiments.studies.win_chance",
}

__all__ = [
    "CHANCE",
    "COMPILED",
    "Action",
    "BadFile",
    "BadOption",
    "BadPosition",
    "BeliefPanel",
    "Board",
    "Change",
    "Choice",
    "DesignLabError",
    "DicePanel",
    "Game",
    "GameVar",
    "Grid",
    "IllegalAction",
    "Kind",
    "Match",
    "Move",
    "NotFound",
    "OddsPanel",
    "Option",
    "Outcome",
    "PieceVar",
    "PlayerVar",
    "PlaytestError",
    "Position",
    "Put",
    "Remove",
    "Results",
    "ResultsPanel",
    "Roll",
    "Rule",
    "RuleError",
    "RulesPanel",
    "Scenario",
    "ScenarioTable",
    "SideBySide",
    "SquareVar",
    "State",
    "Table",
    "Timeline",
    "beliefs",
    "bots",
    "check",
    "compare",
    "dice",
    "every_roll",
    "find",
    "forecast",
    "games",
    "load",
    "luck",
    "metrics",
    "odds",
    "perft",
    "playtest",
    "pool",
    "print_kit",
    "read_pgn",
    "readings",
    "rule_costs",
    "rules",
    "run_scenarios",
    "save",
    "scenarios",
    "set_up",
    "skill_ladder",
    "slide",
    "solve",
    "step",
    "survival",
    "sweep",
    "to_pgn",
    "tournament",
    "win_chance",
    "with_options",
]


def __getattr__(name: str) -> object:
    if name in _LAZY:
        return getattr(import_module(_LAZY[name]), name)
    raise _errors.no_attribute(__name__, name, __all__)


def __dir__() -> list[str]:
    return __all__
