"""Reusable mechanics. Each uses the same hooks as a rule written in a notebook."""

from typing import TYPE_CHECKING

from designlab.core import errors as _errors
from designlab.core.play.clock import Clock
from designlab.rules.actions.aura import Aura
from designlab.rules.actions.movement import Movement
from designlab.rules.actions.placement import Placement
from designlab.rules.actions.remote_strike import RemoteStrike
from designlab.rules.chance.bomb import Bomb
from designlab.rules.chance.dice_battle import DiceBattle
from designlab.rules.chance.push_your_luck import PushYourLuck
from designlab.rules.chess.bomb_checks import ExposedKingLoses, MateBeforeRoll
from designlab.rules.chess.castling import Castling
from designlab.rules.chess.en_passant import EnPassant
from designlab.rules.chess.king_safety import KingSafety
from designlab.rules.chess.material import InsufficientMaterial
from designlab.rules.chess.null_moves import NullMoves
from designlab.rules.endings.escape import Escape
from designlab.rules.endings.far_rank import FarRankWins
from designlab.rules.endings.in_a_row import InARow
from designlab.rules.endings.last_of_kind import LastOfKind, NoCapturersDraw
from designlab.rules.endings.no_action import NoActionDraws, NoActionLoses
from designlab.rules.endings.quiet_turns import QuietTurns
from designlab.rules.endings.repetition import Repetition
from designlab.rules.endings.turn_limit import TurnLimit
from designlab.rules.points import Points
from designlab.rules.secrets.hidden_kinds import HiddenKinds
from designlab.rules.secrets.secret_set_up import SecretSetUp

__all__ = [
    "Aura",
    "Bomb",
    "Castling",
    "Clock",
    "DiceBattle",
    "EnPassant",
    "Escape",
    "ExposedKingLoses",
    "FarRankWins",
    "HiddenKinds",
    "InARow",
    "InsufficientMaterial",
    "KingSafety",
    "LastOfKind",
    "MateBeforeRoll",
    "Movement",
    "NoActionDraws",
    "NoActionLoses",
    "NoCapturersDraw",
    "NullMoves",
    "Placement",
    "Points",
    "PushYourLuck",
    "QuietTurns",
    "RemoteStrike",
    "Repetition",
    "SecretSetUp",
    "TurnLimit",
]


if not TYPE_CHECKING:  # A type checker would take it to allow every name.

    def __getattr__(name: str) -> object:
        raise _errors.no_attribute(__name__, name, __all__)
