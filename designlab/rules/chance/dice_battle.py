"""Two armies fight with dice, highest against highest, until one is gone."""

from collections import Counter
from functools import cache, lru_cache
from itertools import product
from math import gcd

from designlab.core.engine.actions import Action
from designlab.core.engine.equipment import need_duel
from designlab.core.engine.position import Position
from designlab.core.engine.rule import Rule
from designlab.core.engine.steps import Roll, Step
from designlab.core.engine.variables import PlayerVar
from designlab.core.game.game import Game
from designlab.core.game.options import Option
from designlab.core.names import counted
from designlab.core.players.outcome import Outcome

_MOST_DICE = {"attack": 3, "defence": 2}
_ATTACKERS = Option(1, name="attackers", minimum=1, maximum=1000)
_DEFENDERS = Option(1, name="defenders", minimum=1, maximum=1000)
_ATTACK_DICE = Option(1, name="attack_dice", minimum=1, maximum=5)
_DEFENCE_DICE = Option(1, name="defence_dice", minimum=1, maximum=5)


class DiceBattle(Rule):
    """The first player attacks the second, one round of dice a turn. Nobody decides anything.

    `armies` is its variable. It announces each "round", then "attacker falls" or "defender falls"
    once for each army lost.
    """

    armies = PlayerVar()

    def __init__(self, attackers: int, defenders: int) -> None:
        self.attackers = Option(1, name="attackers", minimum=1).checked(attackers)
        self.defenders = Option(1, name="defenders", minimum=1).checked(defenders)

    @staticmethod
    def endings(
        attackers: int, defenders: int, attack_dice: int = 3, defence_dice: int = 2
    ) -> dict[tuple[str, int], int]:
        """A whole battle as the outcomes of one Roll, with exact weights.

        ("won", 2) means that 2 attackers are left, and ("lost", 2) that 2 defenders are.
        """
        armies = _ATTACKERS.checked(attackers), _DEFENDERS.checked(defenders)
        dice = _ATTACK_DICE.checked(attack_dice), _DEFENCE_DICE.checked(defence_dice)
        return dict(_endings(*armies, *dice))

    def prepare(self, game: Game) -> object:
        need_duel(game, "DiceBattle")
        for name, most in _MOST_DICE.items():
            for count in range(1, most + 1):
                setattr(self, f"{name}_{count}", Roll(name, _throws(count)))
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
        losers = [defender if is_hit else attacker for is_hit in _hits(action.value, defence)]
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


def _throws(dice: int) -> Counter[tuple[int, ...]]:
    """The ways to throw each set of faces, highest first."""
    return Counter(tuple(sorted(f, reverse=True)) for f in product(range(1, 7), repeat=dice))


def _hits(attack: tuple[int, ...], defence: tuple[int, ...]) -> list[bool]:
    return [face > guard for face, guard in zip(attack, defence, strict=False)]


@cache
def _round(attack_dice: int, defence_dice: int) -> Counter[int]:
    """The ways in which one round costs the defender each number of armies."""
    ways = Counter[int]()
    throws = product(_throws(attack_dice).items(), _throws(defence_dice).items())
    for (attack, some), (defence, others) in throws:
        ways[sum(_hits(attack, defence))] += some * others
    return ways


@lru_cache(maxsize=4096)
def _endings(
    attackers: int, defenders: int, attack_dice: int, defence_dice: int
) -> dict[tuple[str, int], int]:
    # By the armies in all, the weight of each number of attackers. Each round costs at least one
    # army, so the first weight divides exactly by the throws of every round to come.
    armies = attackers + defenders
    levels = [Counter[int]() for _ in range(armies + 1)]
    levels[armies][attackers] = 6 ** ((max(attack_dice, defence_dice) + 1) * armies)
    ends: dict[int, int] = {}
    for left in range(armies, 0, -1):
        for attacking, weight in levels.pop().items():
            dice = min(attacking, attack_dice), min(left - attacking, defence_dice)
            if not (pairs := min(dice)):
                ends[attacking or -left] = weight
                continue
            share = weight // 6 ** sum(dice)
            for hits, ways in _round(*dice).items():
                levels[left - pairs][attacking - pairs + hits] += share * ways
    common = gcd(*ends.values())
    return {("won" if n > 0 else "lost", abs(n)): ends[n] // common for n in sorted(ends)[::-1]}
