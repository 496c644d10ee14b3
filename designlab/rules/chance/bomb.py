# mypyc: compiled
"""Dice that bomb a square at the start of every turn.

Only `forbid` and `end_turn`, which run for every move that a bot tries, use the low-level API.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, ClassVar, Final

from mypy_extensions import mypyc_attr

from designlab.core import arguments
from designlab.core.engine.actions import Action
from designlab.core.engine.equipment import Piece, has_kind
from designlab.core.engine.position import Position
from designlab.core.engine.rule import Rule
from designlab.core.engine.steps import Choice, Roll
from designlab.core.engine.variables import PieceVar
from designlab.core.errors import listed
from designlab.core.game.options import Option, copied
from designlab.core.names import possessive
from designlab.core.numpy_values import native
from designlab.core.play.state import ROLL
from designlab.core.shortcuts.promises import Promise
from designlab.rules.chance.square_dice import aimed, read_dice

if TYPE_CHECKING:
    from designlab.core.game.game import Game

FREEZES: Final = ("roller", "owner")


@mypyc_attr(allow_interpreted_subclasses=True)
class Bomb(Rule):
    """Each turn starts with a roll that bombs a square. A royal piece means a reroll.

    dice: "2d8", "2d6-centred" or the like, or a pair of any dice, for a file and a rank. On a
        track or a map their total is a place's number, as one die's is, such as "d20". On any
        board but a grid, the default stands for one die with a face for each place.
    optional: the player first chooses to roll or skip.
    friendly_fire: False spares the pieces of the roller's side.
    armoured: the kind that a bomb freezes instead of removing, if the game has it.
    hit_points: the number of hits that removes an armoured piece after all.
    freeze: "roller" freezes it only on its owner's own roll, "owner" on anyone's.

    It announces "bomb" wherever a roll finally lands, and "miss", "reroll", "spared", "freeze"
    and "hit". The cause of a removal is "bomb". Other rules can call `drop` and `hit`.
    """

    _promises: ClassVar = Promise.KEEPS_FATES_APART | Promise.KEEPS_SIDES_APART

    bomb: Roll
    gamble: Choice
    has_armour: bool
    dice_in_words: str
    thrown: str
    noun: str
    royals: str

    def __init__(
        self,
        dice: Any = "2d8",
        *,
        optional: object = False,
        friendly_fire: object = True,
        armoured: object = "queen",
        hit_points: object = None,
        freeze: object = "roller",
    ) -> None:
        read_dice(dice)
        self.dice: object = copied(native(dice))
        self.optional = arguments.flag("optional", optional)
        self.friendly_fire = arguments.flag("friendly_fire", friendly_fire)
        self.armoured = arguments.kind_name("armoured", armoured)
        self.hit_points: int | None = Option(name="hit_points", minimum=1).checked(hit_points)
        self.freeze = arguments.one_of("freeze", freeze, FREEZES)
        self.frozen = PieceVar(False, mark="frozen", only=self.armoured)
        self.hp: PieceVar | None = None
        if hit_points is not None:
            self.hp = PieceVar(self.hit_points, label="Hit points", only=self.armoured)

    def prepare(self, game: Game) -> object:
        aim = aimed("bomb", self.dice, game.board)
        self.bomb = Roll("bomb", aim.results)
        self.gamble = Choice("gamble", [ROLL, "skip"])
        self.has_armour = has_kind(game, self.armoured)
        self.dice_in_words, self.thrown, self.noun = aim.meaning, aim.thrown, game.board.noun
        royals = [kind.name for kind in game.kinds if kind.royal]
        self.royals = listed(royals, "or") if royals else ""
        return None

    def start_turn(self, pos: Position) -> object:
        pos.push(self.gamble if self.optional else self.bomb)
        return None

    def resolve(self, pos: Position, action: Action) -> object:
        if action.name == "bomb":
            piece = pos[action.target]
            if piece is not None and piece.royal:
                pos.note("reroll", action.target, "Reroll")
                pos.push(self.bomb)
            else:
                self.drop(pos, action.target)
        elif action.name == "gamble" and action.value == ROLL:
            pos.push(self.bomb)
        return None

    def drop(self, pos: Position, square: object) -> object:
        """Land a bomb on a square, or off the board if that is None."""
        if square is None:
            pos.note("wide", None, "Miss")
            return None
        if pos[square] is None:
            pos.note("miss", square, "Miss")
        else:
            self.hit(pos, square)
        pos.note("bomb", square, "")
        return None

    def hit(self, pos: Position, square: object) -> object:
        """Do to whatever is on a square what a bomb does. Royal pieces are unharmed."""
        piece = pos[square]
        if piece is None or piece.royal:
            return None
        spared = not self.friendly_fire and not pos.are_enemies(piece, pos.player)
        if self.has_armour and piece.kind == self.armoured:
            self._hit_armoured(pos, piece, spared)
        elif spared:
            pos.note("spared", piece, f"{possessive(piece.owner)} piece spared")
        else:
            pos.remove(piece, "bomb")
        return None

    def _hit_armoured(self, pos: Position, piece: Piece, spared: bool) -> None:
        wounded = False
        if self.hp is not None and not spared:
            if self.hp[pos, piece] <= 1:
                pos.remove(piece, "bomb")
                return
            self.hp[pos, piece] -= 1
            wounded = True
        whose = f"{possessive(piece.owner)} {piece.kind}"
        if piece.owner == pos.player or (self.freeze == "owner" and piece.owner in pos.players):
            self.frozen[pos, piece] = True
            pos.note("freeze", piece, f"{whose} hit and frozen" if wounded else f"{whose} frozen")
        else:
            pos.note("hit", piece, f"{whose} hit" if wounded else f"{whose} unharmed")

    def forbid(self, pos: Position, action: Action) -> object:
        # `get` is the quick, low-level form of `self.frozen[pos, piece]`.
        origin = action.origin
        if origin is None or self.frozen.get(pos, origin.index) == 0:
            return None
        if self.freeze == "owner":
            return "it was hit by a bomb, and is frozen for this turn"
        return "it was hit by this turn's bomb, and is frozen"

    def end_turn(self, pos: Position) -> object:
        if self.frozen.is_set_for(pos, pos.mover()):
            for piece in self.frozen.pieces(pos, pos.player):
                self.frozen[pos, piece] = False
        return None

    def describe(self) -> object:
        start = f"rolls {self.thrown}"
        if self.optional:
            start = f"may choose to roll {self.thrown}, or skip"
        paragraphs = [
            (
                f"At the start of every turn the player {start}. {self.dice_in_words} "
                f"A bomb lands there. On an empty {self.noun} it is a miss, and the turn goes on."
            )
        ]
        if self.royals:
            paragraphs.append(f"On a {self.royals} of any side, the dice are rolled again.")
        if self.has_armour:
            paragraphs.append(self._describe_armour())
        if self.friendly_fire:
            paragraphs.append("Any other piece, of any side, is removed as if taken.")
        else:
            paragraphs.append("Any other enemy piece is removed as if taken. The roller's stay.")
        return "\n\n".join(paragraphs)

    def _describe_armour(self) -> str:
        text = f"A {self.armoured} that is hit stays on the board. "
        if self.freeze == "owner":
            text += "Whoever rolled, it is frozen: it may not move on its owner's next move."
        else:
            text += "If it is the roller's, it is frozen: it may not move this turn."
        text += " A frozen piece still attacks squares."
        if self.hit_points is not None:
            hits = "Each hit" if self.friendly_fire else "Each of the opponent's hits"
            text += (
                f" Every {self.armoured} has its own hit points, {self.hit_points} to begin with."
                f" {hits} costs one, and it is removed when it has none left."
            )
        return text
