# mypyc: compiled
"""Each player places an army before the first turn, unseen by the others.

Generating actions is the hottest part of play, so this file uses the low-level API.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar, Final, cast

from mypy_extensions import mypyc_attr

from designlab.board.grid import Grid, grid_of
from designlab.board.squares import Square
from designlab.core import arguments
from designlab.core.engine.actions import Action
from designlab.core.engine.equipment import Piece
from designlab.core.engine.position import Position
from designlab.core.engine.steps import Menu, Step
from designlab.core.errors import BadOption, listed
from designlab.core.names import counted
from designlab.core.secrets.secret_set_up import ArmyRule
from designlab.core.shortcuts.promises import Promise

if TYPE_CHECKING:
    from designlab.core.game.game import Game

_ARMY: Final = "counts such as {'soldier': 7}"
_FILES: Final = "the files' letters, such as 'bcde'"
_FORMATIONS: Final = "diagrams by name, such as {'wall': 'SSS/.C.'}"


@mypyc_attr(allow_interpreted_subclasses=True)
class SecretSetUp(ArmyRule):
    """Before the first turn each player places an army, one secret action such as `S@c2` a piece.

    army: how many of each kind, as in {"soldier": 7, "commander": 1}.
    ranks: how many home ranks a player has. files: the files that they may use, as in "bcde".
    formations: set-ups by name, each a diagram of the home ranks as their owner sees them.

    Override `allows` to keep a kind to some squares.
    """

    _promises: ClassVar = Promise.KEEPS_SIDES_APART

    homes: list[list[Square]]

    def __init__(
        self,
        army: object,
        ranks: object = 3,
        files: object = None,
        formations: object = None,
    ) -> None:
        counts = arguments.by_name("army", army, _ARMY)
        if not counts:
            raise arguments.refusal("army", _ARMY, army)
        self.army = {kind: arguments.whole(f"army[{kind!r}]", n, 0) for kind, n in counts.items()}
        self.ranks = arguments.whole("ranks", ranks, 1)
        self.files = None if files is None else arguments.text("files", files, _FILES)
        self.formations = None
        if formations is not None:
            diagrams = arguments.by_name("formations", formations, _FORMATIONS)
            self.formations = {
                name: arguments.text(f"formations[{name!r}]", diagram, "a diagram as text")
                for name, diagram in diagrams.items()
            }

    def allows(self, player: str, kind: str, square: Square) -> object:
        """Whether a piece may start on one of its owner's home squares."""
        return True

    def prepare(self, game: Game) -> object:
        grid = grid_of(game, "SecretSetUp")
        if len(game.players) > 2 or self.ranks * len(game.players) > grid.height:
            raise BadOption(
                f"SecretSetUp needs {self.ranks} home ranks of their own for each of at most two "
                f"players. This game has {len(game.players)} players and {grid.height} ranks."
            )
        self.homes = [self._home(grid, seat) for seat in range(len(game.players))]
        if sum(self.army.values()) > len(self.homes[0]):
            raise BadOption(
                f"An army of {sum(self.army.values())} does not fit on {len(self.homes[0])} "
                "home squares. Give it more ranks, or fewer pieces."
            )
        self.list_placements(game.equipment)
        return None

    def _home(self, grid: Grid, seat: int) -> list[Square]:
        rows = [grid.home_row(seat, rank + 1) for rank in range(self.ranks)]
        files = self.files
        return [s for s in grid.squares if s.row in rows and (files is None or s.file in files)]

    def may_start(self, piece: Piece) -> bool:
        square = cast(Square, piece.square)
        at_home = any(home is square for home in self.homes[piece.seat])
        return at_home and bool(self.allows(piece.owner, piece.kind, square))

    def limits_kinds(self) -> bool:
        parent: type[SecretSetUp] = SecretSetUp
        return type(self).allows is not parent.allows

    def setup(self, pos: Position) -> object:
        for player in reversed(pos.players):
            if self.to_place(pos, player):
                pos.push(self.place, player)
        return None

    def choices(self, pos: Position, step: Step) -> object:
        actions = self.open_placements(pos, self.seats_to_place(pos)[0])
        return Menu(actions, []) if actions else None

    def resolve(self, pos: Position, action: Action) -> object:
        player = self.placed_by(action).owner
        if self.to_place(pos, player):
            pos.push(self.place, player)
        return None

    def withheld(self, pos: Position) -> object:
        seat = self.placer(pos)
        pieces = self.possible_pieces(seat) if seat >= 0 else []
        return [(self.placement(piece), self.obstacle(pos, piece)) for piece in pieces]

    def obstacle(self, pos: Position, piece: Piece) -> str | None:
        square, home = cast(Square, piece.square), self.homes[piece.seat]
        if square not in home:
            off_rank = all(square.rank != other.rank for other in home)
            where = f"rank {square.rank}" if off_rank else f"file {square.file}"
            zone = f"{home[0].name} to {home[-1].name}"
            return f"{square.name} is on {where}, and {piece.owner} sets up on {zone}"
        if not self.may_start(piece):
            return f"a {piece.kind} may not start on {square.name}"
        if pos.blocked(square) or pos[square] is not None:
            return f"{square.name} is {'blocked' if pos.blocked(square) else 'taken'}"
        if str(piece.kind) not in self.to_place(pos, piece.owner):
            return f"{piece.owner} has no {piece.kind} left to place"
        return None

    def conceal(self, pos: Position, piece: Piece, viewer: str | None) -> object:
        return "piece" if pos.setting_up and viewer != str(piece.owner) else None

    def conceal_action(self, pos: Position, action: Action, viewer: str | None) -> object:
        return self.placer(pos) >= 0

    def _landmarks(self) -> list[tuple[str, str]]:
        homes = zip(self.equipment.players, self.homes, strict=True)
        return [(square.name, f"{player} sets up") for player, home in homes for square in home]

    def title(self) -> str:
        return "Secret set-up"

    def describe(self) -> object:
        army = listed([counted(count, kind) for kind, count in self.army.items() if count])
        zones = [
            f"{player} on {home[0].name} to {home[-1].name}"
            for player, home in zip(self.equipment.players, self.homes, strict=True)
        ]
        return (
            f"Before the first turn each player places {army} in their home ranks: "
            f"{listed(zones)}. Neither learns anything of the other's set-up, not even the "
            "squares, until both are done."
        )
