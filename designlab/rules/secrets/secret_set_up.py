# mypyc: compiled
"""Each player places an army before the first turn, unseen by the others.

Generating actions is the hottest part of play, so this file uses the low-level API.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar, Final, cast

from mypy_extensions import i64, mypyc_attr

from designlab.board.grid import Grid, grid_of
from designlab.board.squares import Square
from designlab.core import arguments
from designlab.core.engine.actions import Action, Put
from designlab.core.engine.equipment import Equipment, Piece, Place
from designlab.core.engine.position import Position
from designlab.core.engine.promises import Promise
from designlab.core.engine.rule import Rule
from designlab.core.engine.steps import Choice, Menu, Step
from designlab.core.errors import BadOption, listed
from designlab.core.names import counted

if TYPE_CHECKING:
    from designlab.core.game.game import Game

_ARMY: Final = "counts such as {'soldier': 7}"
_FILES: Final = "the files' letters, such as 'bcde'"
_FORMATIONS: Final = "diagrams by name, such as {'wall': 'SSS/.C.'}"


@mypyc_attr(allow_interpreted_subclasses=True)
class SecretSetUp(Rule):
    """Before the first turn each player places an army, one secret action such as `S@c2` a piece.

    army: how many of each kind, as in {"soldier": 7, "commander": 1}.
    ranks: how many home ranks a player has. files: the files that they may use, as in "bcde".
    formations: set-ups by name, each a diagram of the home ranks as their owner sees them.

    Override `allows` to keep a kind to some squares.
    """

    _promises: ClassVar = Promise.KEEPS_SIDES_APART

    place: Choice
    equipment: Equipment
    homes: list[list[Square]]
    # By piece code: how many there are to place, and the action for each square allowed.
    wanted: list[int]
    placements: list[list[Action]]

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
        self.formations: dict[str, str] | None = None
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
        grid, equipment = grid_of(game, "SecretSetUp"), game.equipment
        if len(game.players) > 2 or self.ranks * len(game.players) > grid.height:
            raise BadOption(
                f"SecretSetUp needs {self.ranks} home ranks of their own for each of at most two "
                f"players. This game has {len(game.players)} players and {grid.height} ranks."
            )
        self.place = Choice("place")
        self.equipment = equipment
        self.homes = [self._home(grid, seat) for seat in range(len(game.players))]
        if sum(self.army.values()) > len(self.homes[0]):
            raise BadOption(
                f"An army of {sum(self.army.values())} does not fit on {len(self.homes[0])} "
                "home squares. Give it more ranks, or fewer pieces."
            )
        self.wanted = [0] * equipment.codes
        self.placements = [[] for _ in self.wanted]
        for seat, home in enumerate(self.homes):
            for kind, count in self.army.items():
                code = equipment.code(seat, equipment.sort(kind))
                pieces = [equipment.piece(code, square.index) for square in home]
                self.wanted[code] = count
                self.placements[code] = [self.placement(p) for p in pieces if self.may_start(p)]
        return None

    def _home(self, grid: Grid, seat: int) -> list[Square]:
        rows = [grid.home_row(seat, rank + 1) for rank in range(self.ranks)]
        files = self.files
        return [s for s in grid.squares if s.row in rows and (files is None or s.file in files)]

    def may_start(self, piece: Piece) -> bool:
        """Whether the piece's square is one on which its owner may place its kind."""
        square = cast(Square, piece.square)
        at_home = any(home is square for home in self.homes[piece.seat])
        return at_home and bool(self.allows(piece.owner, piece.kind, square))

    def limits_kinds(self) -> bool:
        """Whether `may_start` can differ between two kinds on one square."""
        parent: type[SecretSetUp] = SecretSetUp
        return type(self).allows is not parent.allows

    def placement(self, piece: Piece) -> Action:
        """The action that places a piece."""
        letter = self.equipment.kinds[piece.sort].letter_of(0)
        notation = f"{letter}@{piece.square.name}"
        effects = [_Place(piece)]
        action = Action("place", piece.square, value=piece.kind, effects=effects, notation=notation)
        action.rule = self
        return action.sealed()

    def setup(self, pos: Position) -> object:
        for player in reversed(pos.equipment.players):
            if self.to_place(pos, player):
                pos.push(self.place, player)
        return None

    def to_place(self, pos: Position, player: str) -> dict[str, int]:
        """How many of each kind a player has yet to place."""
        equipment, seat = pos.equipment, pos.equipment.seat(player)
        codes = {kind: equipment.code(seat, equipment.sort(kind)) for kind in self.army}
        left = {kind: self.wanted[code] - pos.count(code) for kind, code in codes.items()}
        return {kind: count for kind, count in left.items() if count > 0}

    def choices(self, pos: Position, step: Step) -> object:
        assert pos.pending is not None
        actions = self.open_placements(pos, pos.pending.seat)
        return Menu(actions, []) if actions else None

    def open_placements(self, pos: Position, seat: i64) -> list[Action]:
        """Every way for a seat to place one more piece."""
        first = pos.equipment.code(seat, 0)
        actions: list[Action] = []
        for code in range(first, first + pos.equipment.sorts):
            if pos.count(code) < self.wanted[code]:
                for action in self.placements[code]:
                    index = cast(Place, action.target).index
                    if pos.code_at(index) == 0 and not pos.blocked_at(index):
                        actions.append(action)
        return actions

    def resolve(self, pos: Position, action: Action) -> object:
        seat = cast(_Place, action.doing()[0]).piece.seat
        first = pos.equipment.code(seat, 0)
        for code in range(first, first + pos.equipment.sorts):
            if pos.count(code) < self.wanted[code]:
                pos.push(self.place, pos.equipment.players[seat])
                break
        return None

    def placer(self, pos: Position) -> i64:
        """The seat of the player who is to place a piece now, or -1."""
        pending = pos.pending
        if pending is None or pending.step is not self.place or pos.suspended is not None:
            return -1
        return pending.seat

    def withheld(self, pos: Position) -> object:
        seat = self.placer(pos)
        if seat < 0:
            return None
        first = pos.equipment.code(seat, 0)
        pieces = [
            pos.equipment.piece(code, index)
            for code in range(first, first + pos.equipment.sorts)
            for index in range(pos.size)
        ]
        return [(self.placement(piece), self.obstacle(pos, piece)) for piece in pieces]

    def obstacle(self, pos: Position, piece: Piece) -> str | None:
        """Why a piece cannot be placed on its square, or None if it can."""
        square, home = cast(Square, piece.square), self.homes[piece.seat]
        if square not in home:
            off_rank = all(square.rank != other.rank for other in home)
            where = f"rank {square.rank}" if off_rank else f"file {square.file}"
            zone = f"{home[0].name} to {home[-1].name}"
            return f"{square.name} is on {where}, and {piece.owner} sets up on {zone}"
        if not self.may_start(piece):
            return f"a {piece.kind} may not start on {square.name}"
        if pos.blocked_at(square.index) or pos.code_at(square.index) != 0:
            return f"{square.name} is {'blocked' if pos.blocked_at(square.index) else 'taken'}"
        if pos.count(piece.code) >= self.wanted[piece.code]:
            return f"{piece.owner} has no {piece.kind} left to place"
        return None

    def conceal(self, pos: Position, piece: Piece, viewer: str | None) -> object:
        return "piece" if pos.setting_up and viewer != str(piece.owner) else None

    def conceal_action(self, pos: Position, action: Action, viewer: str | None) -> object:
        return self.placer(pos) >= 0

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


class _Place(Put):
    """Puts a piece of whoever is setting up, which need not be the player whose turn it is."""

    def __init__(self, piece: Piece) -> None:
        self.piece = piece
        super().__init__(piece.square, piece.kind)

    def apply(self, pos: Position) -> bool:
        return pos.place(self.square, self.piece.owner, self.kind)
