"""Reusable mechanics. Each uses the same hooks as a rule written in a notebook."""

from typing import TYPE_CHECKING

from designlab.core import errors as _errors
from designlab.core.play.clock import Clock as Clock
from designlab.rules.actions.aura import Aura as Aura
from designlab.rules.actions.gravity import Gravity as Gravity
from designlab.rules.actions.movement import Movement as Movement
from designlab.rules.actions.placement import Placement as Placement
from designlab.rules.actions.remote_strike import RemoteStrike as RemoteStrike
from designlab.rules.chance.bomb import Bomb as Bomb
from designlab.rules.chance.dice_battle import DiceBattle as DiceBattle
from designlab.rules.chance.push_your_luck import PushYourLuck as PushYourLuck
from designlab.rules.chess.bomb_checks import (
    ExposedKingLoses as ExposedKingLoses,
    MateBeforeRoll as MateBeforeRoll,
)
from designlab.rules.chess.castling import Castling as Castling
from designlab.rules.chess.en_passant import EnPassant as EnPassant
from designlab.rules.chess.king_safety import KingSafety as KingSafety
from designlab.rules.chess.material import InsufficientMaterial as InsufficientMaterial
from designlab.rules.chess.null_moves import NullMoves as NullMoves
from designlab.rules.endings.connection import Connection as Connection
from designlab.rules.endings.escape import Escape as Escape
from designlab.rules.endings.far_rank import FarRankWins as FarRankWins
from designlab.rules.endings.in_a_row import InARow as InARow
from designlab.rules.endings.last_of_kind import (
    LastOfKind as LastOfKind,
    NoCapturersDraw as NoCapturersDraw,
)
from designlab.rules.endings.no_action import (
    NoActionDraws as NoActionDraws,
    NoActionLoses as NoActionLoses,
)
from designlab.rules.endings.quiet_turns import QuietTurns as QuietTurns
from designlab.rules.endings.repetition import Repetition as Repetition
from designlab.rules.endings.turn_limit import TurnLimit as TurnLimit
from designlab.rules.points import Points as Points
from designlab.rules.secrets.hidden_kinds import HiddenKinds as HiddenKinds
from designlab.rules.secrets.secret_set_up import SecretSetUp as SecretSetUp

__all__ = [name for name, value in sorted(globals().items()) if callable(value)]

if not TYPE_CHECKING:  # A type checker would take it to allow every name.

    def __getattr__(name: str) -> object:
        raise _errors.no_attribute(__name__, name, __all__)
