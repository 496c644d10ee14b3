"""The catalogue. Each function gives a Game, and takes its options as keywords."""

from typing import TYPE_CHECKING

from designlab.core import errors as _errors
from designlab.games.bomb_drop import bomb_drop as bomb_drop
from designlab.games.breakthrough import breakthrough as breakthrough
from designlab.games.chess import chess as chess
from designlab.games.connect_four import connect_four as connect_four
from designlab.games.geister import geister as geister
from designlab.games.goofspiel import goofspiel as goofspiel
from designlab.games.hex import hex as hex  # noqa: A004
from designlab.games.hexapawn import hexapawn as hexapawn
from designlab.games.hidden_command import hidden_command as hidden_command
from designlab.games.kuhn_poker import kuhn_poker as kuhn_poker
from designlab.games.leduc_poker import leduc_poker as leduc_poker
from designlab.games.los_alamos import los_alamos as los_alamos
from designlab.games.outbreak import outbreak as outbreak
from designlab.games.pig import pig as pig
from designlab.games.risk_battle import risk_battle as risk_battle
from designlab.games.snakes_and_ladders import snakes_and_ladders as snakes_and_ladders
from designlab.games.tic_tac_toe import tic_tac_toe as tic_tac_toe
from designlab.games.ur import ur as ur
from designlab.games.whist import whist as whist

__all__ = [name for name, value in sorted(globals().items()) if callable(value)]

if not TYPE_CHECKING:  # A type checker would take it to allow every name.

    def __getattr__(name: str) -> object:
        raise _errors.no_attribute(__name__, name, __all__)
