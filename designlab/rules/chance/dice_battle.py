"""Two armies fight with dice, highest against highest, until one is gone."""

from collections import Counter
from itertools import product

from designlab.core.engine.actions import Action
from designlab.core.engine.equipment import need_duel
from designlab.core.engine.outcome import Outcome
from designlab.core.engine.position import Position
from designlab.core.engine.rule import Rule
from designlab.core.engine.steps import Roll, Step
from designlab.core.engine.variables import PlayerVar
from designlab.core.game.game import Game
from designlab.core.game.options import Option
from designlab.core.names import counted

_MOST_DICE = {"attack": 3, "defence": 2}


class DiceBattle(Rule):
    """The first player attacks the second, one round of dice a turn. Nobody decides anything.

    `armies` is its variable. It announces each "round", then "attacker falls" or "defender falls"
    once for each army lost.
    """

    armies = PlayerVar()

    def __init__(self, attackers: int, defenders: int) -> None:
        self.attackers = Option(1, name="attackers", minimum=1).checked(attackers)
        self.defenders = Option(1, name="defenders", minimum=1).checked(defenders)

    def prepare(self, game: Game) -> object:
        need_duel(game, "DiceBattle")
        for name, most in _MOST_DICE.items():
            for count in range(1, most + 1):
                throws = product(range(1, 7), repeat=count)
                highest_first = Counter(tuple(sorted(faces, reverse=True)) for faces in throws)
                setattr(self, f"{name}_{count}", Roll(name, highest_first))
        return None

    def setup(self, pos: Position) -> object:
        for player, armies in zip(pos.players, (self.attackers, self.defenders), strict=True):
            self.armies[pos, player] = armies
        return None

    def start_turn(self, pos: Position) -> object:
        if pos.player != pos.players[0]:
            pos.end_turn()
        elif self.outcome(pos) is None:
            pos.push(self._dice(pos, "attack", pos.player))
        return None

    def resolve(self, pos: Position, action: Action) -> object:
        attacker, defender = pos.players
        defence = pos.roll(self._dice(pos, "defence", defender))
        pairs = zip(action.value, defence, strict=False)
        losers = [defender if attack > guard else attacker for attack, guard in pairs]
        for loser in losers:
            self.armies[pos, loser] -= 1
        split = len(set(losers)) > 1
        label = "Each side loses 1" if split else f"{losers[0]} loses {len(losers)}"
        pos.note("round", None, label)
        for loser in losers:
            pos.note("attacker falls" if loser == attacker else "defender falls", None, "")
        pos.end_turn()
        return None

    def outcome(self, pos: Position) -> object:
        standing = [player for player in pos.players if self.armies[pos, player] > 0]
        if len(standing) == 2:
            return None
        return Outcome(standing[0] if standing else None, "no armies left")

    def evaluate(self, pos: Position, player: str) -> object:
        return self.armies[pos, player]

    def _dice(self, pos: Position, name: str, player: str) -> Step:
        dice: Step = getattr(self, f"{name}_{min(self.armies[pos, player], _MOST_DICE[name])}")
        return dice

    def describe(self) -> object:
        return (
            f"The attacker has {counted(self.attackers, 'army')} that can fight, and the defender "
            f"{self.defenders}. In each round the attacker rolls a die for each army, up to three, "
            "and the defender likewise up to two.\n\n"
            "The highest dice are compared, then the second highest if both sides have one. The "
            "lower die of each pair costs its side an army, and a tie costs the attacker. The "
            "battle goes on until one side has none left."
        )
