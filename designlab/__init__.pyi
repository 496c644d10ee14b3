# Every public name. `__init__.py` reads this list, and loads each name on first use.

from . import bots as bots, games as games, rules as rules, scenarios as scenarios
from .analysis.beliefs.beliefs import beliefs as beliefs
from .analysis.beliefs.set_up_text import set_up as set_up
from .analysis.odds.every_roll import every_roll as every_roll
from .analysis.odds.luck import luck as luck
from .analysis.odds.odds import odds as odds
from .analysis.perft import perft as perft
from .analysis.scenarios.scenario import Scenario as Scenario, run_scenarios as run_scenarios
from .analysis.solve.solve import solve as solve
from .board.grid import Grid as Grid
from .board.hexes import Hexes as Hexes
from .board.map import Map as Map
from .board.moves.movement import slide as slide, step as step
from .board.track import Track as Track
from .card_sheet import cards as cards
from .core.cards.piles import Pile as Pile, PlayerPile as PlayerPile
from .core.dice.dice import dice as dice
from .core.engine.actions import (
    Action as Action,
    Change as Change,
    Move as Move,
    Put as Put,
    Remove as Remove,
)
from .core.engine.position import Position as Position
from .core.engine.rule import Rule as Rule
from .core.engine.steps import Choice as Choice, Roll as Roll, SealedChoice as SealedChoice
from .core.engine.tokens import Tokens as Tokens
from .core.engine.variables import (
    GameVar as GameVar,
    PieceVar as PieceVar,
    PlayerVar as PlayerVar,
    SquareVar as SquareVar,
)
from .core.errors import (
    BadOption as BadOption,
    BadPosition as BadPosition,
    DesignLabError as DesignLabError,
    IllegalAction as IllegalAction,
    RuleError as RuleError,
)
from .core.game.game import Game as Game
from .core.game.kinds import Kind as Kind
from .core.game.options import Option as Option, with_options as with_options
from .core.play.match import Match as Match
from .core.play.state import CHANCE as CHANCE, State as State
from .core.players.outcome import Outcome as Outcome
from .disk import BadFile as BadFile
from .display.kit.print_kit import print_kit as print_kit
from .experiments.balance.balance import balance as balance
from .experiments.balance.importance import importance as importance
from .experiments.check.check import check as check
from .experiments.check.rule_costs import rule_costs as rule_costs
from .experiments.results.results import Results as Results
from .experiments.run.playtest import playtest as playtest
from .experiments.run.playtest_error import PlaytestError as PlaytestError
from .experiments.studies.compare import compare as compare
from .experiments.studies.find import NotFound as NotFound, find as find
from .experiments.studies.forecast import forecast as forecast
from .experiments.studies.metrics import metrics as metrics
from .experiments.studies.readings import readings as readings
from .experiments.studies.skill_ladder import skill_ladder as skill_ladder
from .experiments.studies.survival import survival as survival
from .experiments.studies.sweep import sweep as sweep
from .experiments.studies.tournament import tournament as tournament
from .experiments.studies.train import train as train
from .experiments.studies.win_chance import win_chance as win_chance
from .files.pgn.reader import read_pgn as read_pgn
from .files.pgn.writer import to_pgn as to_pgn
from .files.pool.pool import pool as pool
from .saving import load as load, save as save
from .sharing.publishing.publish import publish as publish
from .ui.widgets.dice_panel import DicePanel as DicePanel
from .ui.widgets.panels import (
    BeliefPanel as BeliefPanel,
    Board as Board,
    OddsPanel as OddsPanel,
    Timeline as Timeline,
)
from .ui.widgets.results_panel import ResultsPanel as ResultsPanel
from .ui.widgets.side_by_side import (
    RulesPanel as RulesPanel,
    ScenarioTable as ScenarioTable,
    SideBySide as SideBySide,
)
from .ui.widgets.table import Table as Table

COMPILED: bool
