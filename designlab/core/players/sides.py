# mypyc: compiled
"""Who plays with whom: the players, their teams, and the neutral side."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from designlab.core.errors import DesignLabError, hint, quoted
from designlab.core.read_only import guard

Teams = tuple[tuple[str, tuple[str, ...]], ...]


class Sides:
    """A side is a team, a player who is in none, or the neutral side.

    The neutral side never plays. Its seat follows the players', and its number is `count`.
    """

    def __init__(self, players: tuple[str, ...], teams: Teams = (), neutral: str = "") -> None:
        self.players: Final = players
        self.teams: Final = teams
        self.neutral: Final = neutral
        team_of = {player: team for team, members in teams for player in members}
        by_seat = [team_of.get(player, player) for player in players]
        # The sides that play, in the order of their first seats.
        self.names: Final[tuple[str, ...]] = tuple(dict.fromkeys(by_seat))
        self.count: Final[i64] = len(self.names)
        self.of_seat: Final = vec[i64]([self.names.index(n) for n in by_seat] + [len(self.names)])
        self.is_duel: Final = len(players) == 2 and len(self.names) == 2
        numbers = {player: self.names.index(by_seat[seat]) for seat, player in enumerate(players)}
        numbers.update({name: number for number, name in enumerate(self.names)})
        if neutral:
            numbers[neutral] = len(self.names)
        self._numbers: Final = numbers
        self._sealed = True

    def are_enemies(self, seat: i64, other: i64) -> bool:
        return self.of_seat[seat] != self.of_seat[other]

    def number(self, name: object) -> i64:
        """The side of a player, a team or the neutral side."""
        number = self._numbers.get(str(name)) if isinstance(name, str) else None
        if number is None:
            what = "player or side" if self.teams or self.neutral else "player"
            raise DesignLabError(f"There is no {what} {quoted(name)}. {hint(name, self._numbers)}")
        return number

    def name_of(self, name: object) -> str:
        """What the side of this player, team or neutral side is called."""
        number = self.number(name)
        return self.neutral if number == self.count else self.names[number]

    def members(self, name: object) -> tuple[str, ...]:
        """The players on the same side as this player or team."""
        number = self.number(name)
        return tuple([p for seat, p in enumerate(self.players) if self.of_seat[seat] == number])

    def are_allies(self, name: object, other: object) -> bool:
        """Whether two names are on one side. A spectator, or anyone unknown, is on none."""
        if name is None or other is None:
            return False
        return self._numbers.get(str(name), -1) == self._numbers.get(str(other), -2)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sides) and self.__reduce__() == other.__reduce__()

    def __hash__(self) -> int:
        return hash(self.players)

    def __reduce__(self) -> tuple[object, ...]:
        return Sides, (self.players, self.teams, self.neutral)


guard(Sides, "Make a variant: game.replace(teams=...).")
