# mypyc: compiled
"""Roll for as long as you dare, then bank what you rolled."""

from numbers import Integral
from typing import Any, Final

from mypy_extensions import mypyc_attr

from designlab.core import arguments
from designlab.core.engine.actions import Action
from designlab.core.engine.position import Position
from designlab.core.engine.rule import Rule
from designlab.core.engine.steps import Roll
from designlab.core.engine.variables import GameVar, PlayerVar
from designlab.core.errors import listed
from designlab.core.game.options import copied
from designlab.core.numpy_values import native
from designlab.core.play.state import ROLL
from designlab.core.players.outcome import Outcome

_DIE: Final = "a die of whole numbers, such as 'd6' or [1, 1, 2, 3]"


@mypyc_attr(allow_interpreted_subclasses=True)
class PushYourLuck(Rule):
    """Each roll adds to the turn's total, until the player holds or rolls the `bust` face.

    bust: one face, or a list of them.
    """

    def __init__(self, target: object = 100, die: Any = "d6", bust: object = 1) -> None:
        self.target = arguments.whole("target", target, 1)
        if not all(isinstance(face, int) for face in arguments.weights("die", die, _DIE)):
            raise arguments.refusal("die", _DIE, die)
        self.die: object = copied(native(die))
        self.bust = _checked_bust(bust)
        self.throw = Roll("die", die)
        self.score = PlayerVar()
        self.turn_total = GameVar()

    def offer(self, pos: Position, actions: list[Action]) -> object:
        actions.append(Action(ROLL))
        actions.append(Action("hold"))
        return None

    def resolve(self, pos: Position, action: Action) -> object:
        total = self.turn_total[pos]
        if action.name == ROLL:
            pos.push(self.throw)
        elif action.name == "hold":
            self.score[pos, pos.player] += total
            self.turn_total[pos] = 0
            pos.note("hold", None, f"{pos.player} banks {total}")
        elif self._busts(action.value):
            self.turn_total[pos] = 0
            pos.note("bust", None, "Bust: the turn's total is lost")
        else:
            self.turn_total[pos] += action.value
            pos.note("gain", None, f"Adds {action.value}")
            pos.again()
        return None

    def _busts(self, face: object) -> bool:
        bust = self.bust
        return face in bust if isinstance(bust, list) else face == bust

    def outcome(self, pos: Position) -> object:
        for player in pos.players:
            if self.score[pos, player] >= self.target:
                return Outcome(player, f"reached {self.target}")
        return None

    def evaluate(self, pos: Position, player: str) -> object:
        at_stake = self.turn_total[pos] if player == pos.player else 0
        return self.score[pos, player] + at_stake

    def describe(self) -> object:
        faces = listed(self.bust, "or") if isinstance(self.bust, list) else self.bust
        shown = [str(face) for face in arguments.weights("die", self.die, _DIE)]
        is_usual = self.die == f"d{len(shown)}"
        die = f"a die numbered 1 to {len(shown)}" if is_usual else "the dice"
        if isinstance(self.die, list | tuple):
            die = f"a die with the faces {listed(self.die, most=len(self.die))}"
        elif isinstance(self.die, str) and not is_usual:
            die = f"the dice ({self.die})"
        return (
            f"On their turn a player rolls {die} as often as they like, adding up the faces. "
            f"A {faces} loses that total and ends the turn. Holding adds the total to the "
            f"player's score and ends the turn. The first to score {self.target} wins."
        )


def _checked_bust(bust: Any) -> int | list[int]:
    is_many = isinstance(bust, list | tuple | set | range)
    faces: list[Any] = list(bust) if is_many else [bust]
    if not faces or not all(_is_whole(face) for face in faces):
        raise arguments.refusal("bust", "a face such as 1, or a list such as [1, 2]", bust)
    return sorted({int(face) for face in faces}) if is_many else int(bust)


def _is_whole(face: object) -> bool:
    return isinstance(face, Integral) and not isinstance(face, bool)
