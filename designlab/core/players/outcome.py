# mypyc: compiled
"""How a game ended, and what that is worth to each player.

`payoffs` is what bots play for, and `win_shares` what statistics count as winning.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from math import isfinite
from numbers import Real
from typing import Any, Final

from mypy_extensions import i64

from designlab.core.errors import DesignLabError, listed, quoted
from designlab.core.names import Name
from designlab.core.numpy_values import native
from designlab.core.players.sides import Sides
from designlab.core.read_only import guard

# Verdicts. They are signs, so a search can multiply by them.
WON: Final = 1
DREW: Final = 0
LOST: Final = -1
_USUAL_SCORES: Final[dict[int, Any]] = {WON: 1, DREW: 0.5, LOST: 0}
NOBODY: Final[tuple[str, ...]] = ()


class Outcome:
    """How a game ended: who won, and the `reason`.

    winner: a player, who wins for their team; a team; or the neutral side. None is a draw.
        A list names several winners, and an empty one means that everyone loses.
        A dict gives each player or team a score. The highest wins, and bots play for points.
    scores: points to record beside a winner whom you name. Bots play only to win.
    out: the players who were eliminated, and so have no share in a draw. The game fills it in.
    """

    def __init__(
        self, winner: object, reason: object, *, scores: object = None, out: object = ()
    ) -> None:
        if not isinstance(reason, str):
            raise DesignLabError(
                f"An outcome's reason is a few words, such as 'most points', not {quoted(reason)}."
            )
        self._reason: str = reason if type(reason) is str else str(reason)
        self._winner: str | None = None
        self._winners: tuple[str, ...] = NOBODY
        self._drawn = winner is None
        self._points: dict[str, Any] | None = None if scores is None else _checked_points(scores)
        self._by_scores = False
        self._out: tuple[str, ...] = _names(out) if out else NOBODY
        self._sides: Sides | None = None
        if isinstance(winner, str):
            name: str = winner if type(winner) is str or type(winner) is Name else native(winner)
            self._winner, self._winners = name, (name,)
        elif winner is not None:
            self._take_several(winner)
        self._sealed = True

    def _take_several(self, given: object) -> None:
        if not hasattr(given, "items"):
            self._winners = _names(given)
            self._winner = self._winners[0] if len(self._winners) == 1 else None
            return
        if self._points is not None:
            raise DesignLabError("The scores are given twice. With scores=, name the winner first.")
        self._points, self._by_scores = _checked_points(given), True
        self._rank(Sides(tuple(self._points)))

    @property
    def winner(self) -> str | None:
        """The player, team or neutral side that won alone, or else None."""
        return self._winner

    @property
    def winners(self) -> tuple[str, ...]:
        """The players who won. There are none in a draw, or if all lost."""
        return self._winners

    @property
    def drawn(self) -> bool:
        """Whether the game is a draw. A shared win and a loss for all are not."""
        return self._drawn

    @property
    def reason(self) -> str:
        """Why the game ended, in a word or two."""
        return self._reason

    @property
    def scores(self) -> dict[str, Any]:
        """Each player's score: the game's own, or else 1 for a win, 0.5 for a draw and 0."""
        sides, points = self._sides, self._points
        if sides is None:
            return dict.fromkeys(self._winners, 1) if points is None else dict(points)
        if points is not None:
            return {p: points.get(p, points.get(sides.name_of(p), 0)) for p in sides.players}
        return {p: _USUAL_SCORES[verdict(self, sides, s)] for s, p in enumerate(sides.players)}

    def among(self, sides: Sides, out: tuple[str, ...] = ()) -> Outcome:
        """This outcome in a game with these sides, of which it may name no others."""
        if self._sides is sides and len(out) == 0:
            return self
        known = Outcome(None, self._reason)
        known._sides, known._drawn, known._by_scores = sides, self._drawn, self._by_scores
        if len(out) > 0 or len(self._out) > 0:
            for name in self._out:
                sides.number(name)
            known._out = tuple([p for p in sides.players if p in out or p in self._out])
        if self._points is not None:
            known._points = _points_among(self._points, sides, known._out)
        winner = self._winner
        if self._by_scores:
            known._rank(sides)
        elif winner is not None and len(sides.teams) == 0 and sides.number(winner) < sides.count:
            known._winner, known._winners = winner, (winner,)
        elif not self._drawn:
            known._crown(sides, self._winners if winner is None else (winner,))
        if not known._drawn and not known._by_scores:
            known._out = NOBODY
        return known

    def _crown(self, sides: Sides, names: Iterable[str]) -> None:
        won = list(dict.fromkeys([sides.name_of(name) for name in names]))
        self._winners = tuple([p for p in sides.players if sides.name_of(p) in won])
        playing = [name for name in won if name != sides.neutral] or won
        self._winner = playing[0] if len(playing) == 1 else None

    def _rank(self, sides: Sides) -> None:
        totals = _totals(self, sides)
        still_in = {name: totals[sides.number(name)] for name in _sides_in(self, sides)}
        best = max(still_in.values()) if still_in else 0.0
        leaders = [name for name, total in still_in.items() if total == best]
        self._drawn = len(leaders) > 1 and len(leaders) == len(still_in)
        self._crown(sides, [] if self._drawn else leaders)

    def _key(self) -> tuple[object, ...]:
        who = None if self._by_scores or self._drawn else self._winner or frozenset(self._winners)
        points = None if self._points is None else frozenset(self._points.items())
        # As a plain string, since a player's name raises when compared with a near miss.
        return str(who) if isinstance(who, str) else who, self._reason, points, self._by_scores

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Outcome):
            return False
        return self._key() == other._key() and self._out == other._out

    def __hash__(self) -> int:
        return hash(self._key())

    def __str__(self) -> str:
        text = f"{headline(self)}: {self._reason}"
        if self._points is None or _is_lone_score(self):
            return text
        each = [f"{name} {_number(points)}" for name, points in self._points.items()]
        return f"{text} ({', '.join(each)})"

    def __repr__(self) -> str:
        given, keywords = arguments_of(self)
        named = [f"{name}={value!r}" for name, value in keywords.items()]
        return f"Outcome({', '.join([*[repr(value) for value in given], *named])})"

    def __reduce__(self) -> tuple[object, ...]:
        return from_data, (to_data(self), self._sides)


guard(Outcome, "Make another: dl.Outcome(winner, reason).")


def _names(given: Any) -> tuple[str, ...]:
    names = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [None]
    if not all(isinstance(name, str) for name in names):
        raise DesignLabError(
            f"There is no player {quoted(given)}. A game ends with a winner's name, a list of "
            "winners, a dict of scores, or None for a draw."
        )
    return tuple(dict.fromkeys([str(name) for name in names]))


def _checked_points(given: Any) -> dict[str, Any]:
    pairs = list(given.items()) if hasattr(given, "items") else []
    if not pairs or not all(isinstance(name, str) and _is_score(n) for name, n in pairs):
        raise DesignLabError(
            "Scores are a number for each player or team, such as {'Ann': 12, 'Bob': 9}, "
            f"not {quoted(given)}."
        )
    return {str(name): _plain_score(points) for name, points in pairs}


def _is_score(value: Any) -> bool:
    number: Any = native(value)
    is_real: bool = isinstance(number, Real)
    return is_real and abs(number) < 1e300 and isfinite(number)


def _plain_score(value: Any) -> Any:
    if value == int(value):
        return int(value)
    return float(value)


def _points_among(points: dict[str, Any], sides: Sides, out: tuple[str, ...]) -> dict[str, Any]:
    for name in points:
        if sides.number(name) == sides.count:
            raise DesignLabError(f"{name} is the neutral side, which has no score. Leave it out.")
    for player in sides.players:
        if player not in points and sides.name_of(player) not in points and player not in out:
            raise DesignLabError(f"The scores leave out {player}. Give every player one.")
    return {name: points[name] for name in (*sides.names, *sides.players) if name in points}


def _totals(outcome: Outcome, sides: Sides) -> list[float]:
    """Each side's points: a team has its own and its members'."""
    totals = [0.0] * sides.count
    for name, points in (outcome._points or {}).items():
        totals[sides.number(name)] += float(points)
    return totals


def _sides_in(outcome: Outcome, sides: Sides) -> list[str]:
    if len(outcome._out) == 0:
        return list(sides.names)
    return [n for n in sides.names if not all(p in outcome._out for p in sides.members(n))]


def _is_lone_score(outcome: Outcome) -> bool:
    return outcome._by_scores and outcome._winner is not None and len(outcome._points or {}) == 1


def _number(points: Any) -> str:
    return str(points) if isinstance(points, int) else f"{points:g}"


def headline(outcome: Outcome) -> str:
    """The result without its reason: "Ann wins", "Zombies win", "Everyone loses"."""
    winner, winners = outcome._winner, outcome._winners
    if outcome._drawn:
        return "Draw"
    if winner is None:
        if len(winners) > 0:
            return f"{listed(winners)} win"
        sides = outcome._sides
        is_alone = sides is not None and len(sides.players) == 1
        return f"{sides.players[0]} loses" if sides is not None and is_alone else "Everyone loses"
    is_player = len(winners) == 1 and str(winners[0]) == str(winner)
    ending = "" if winner.endswith("s") and not is_player else "s"
    if _is_lone_score(outcome):
        return f"{winner} score{ending} {_number(next(iter((outcome._points or {}).values())))}"
    return f"{winner} win{ending}"


def said_of(side: str, verb: str, sides: Sides) -> str:
    """A side with a verb that agrees with it: "Ann wins", "Zombies win"."""
    is_plural = side.endswith("s") and str(side) not in [str(player) for player in sides.players]
    return f"{side} {verb}{'' if is_plural else 's'}"


def arguments_of(outcome: Outcome) -> tuple[list[object], dict[str, object]]:
    """The arguments and keywords that make this outcome."""
    keywords: dict[str, object] = {}
    first: object = outcome._winner
    if outcome._by_scores:
        first = dict(outcome._points or {})
    else:
        if first is None and not outcome._drawn:
            first = list(outcome._winners)
        if outcome._points is not None:
            keywords["scores"] = dict(outcome._points)
    if len(outcome._out) > 0:
        keywords["out"] = list(outcome._out)
    return [first, outcome._reason], keywords


def to_data(outcome: Outcome) -> dict[str, Any]:
    """As JSON. One player's win and a plain draw have only a winner and a reason."""
    winner = None if outcome._winner is None else str(outcome._winner)
    winners = [str(name) for name in outcome._winners]
    data: dict[str, Any] = {"winner": winner, "reason": outcome._reason}
    if not outcome._drawn and (winner is None or winners != [winner]):
        data["winners"] = winners
    if outcome._points is not None:
        data["scores"] = dict(outcome._points)
    if outcome._by_scores:
        data["by_scores"] = True
    if len(outcome._out) > 0:
        data["out"] = list(outcome._out)
    return data


def says_more(outcome: Outcome) -> bool:
    """Whether `to_data` gives more than a winner and a reason."""
    if outcome._points is not None or len(outcome._out) > 0:
        return True
    winner, winners = outcome._winner, outcome._winners
    if outcome._drawn or len(winners) != 1:
        return not outcome._drawn
    return winners[0] is not winner and (winner is None or str(winners[0]) != str(winner))


def from_data(data: Mapping[str, Any], sides: Sides | None = None) -> Outcome:
    """The outcome that `to_data` wrote. Other keys are passed over."""
    winner, winners = data.get("winner"), data.get("winners")
    outcome = Outcome(
        winners if winner is None else winner,
        data.get("reason"),
        scores=data.get("scores"),
        out=data.get("out"),
    )
    if winners is not None:
        outcome._winners = _names(winners)
    outcome._by_scores = data.get("by_scores") is True and outcome._points is not None
    return outcome if sides is None else outcome.among(sides)


def has_points(outcome: Outcome) -> bool:
    """Whether the game gave scores of its own."""
    return outcome._points is not None


def has_payoffs(outcome: Outcome) -> bool:
    """Whether those scores are what is played for, so that `payoffs` may be any numbers."""
    return outcome._by_scores


def verdict(outcome: Outcome, sides: Sides, seat: i64) -> i64:
    """WON, DREW or LOST."""
    known, player = outcome.among(sides), sides.players[seat]
    if known._drawn:
        is_in = len(known._out) == 0 or sides.name_of(player) in _sides_in(known, sides)
        return DREW if is_in else LOST
    for winner in known._winners:
        if sides.number(winner) == sides.of_seat[seat]:
            return WON
    return LOST


def scores(outcome: Outcome, sides: Sides) -> list[float]:
    """`Outcome.scores`, by seat."""
    return [float(score) for score in outcome.among(sides).scores.values()]


def draw_score(sides: Sides) -> float:
    """An even share of the win, or half of it for a side that plays alone."""
    return 1 / max(2, len(sides.names))


def payoffs(outcome: Outcome, sides: Sides) -> list[float]:
    """What each seat plays for: 1 for a win, 0 for a loss, and an even share in a draw.

    Where scores decide, it is the side's lead over the average side. So chips that only change
    hands count as they are, and a point denied to a rival is worth having. A lone side has no
    rival, and plays for its score.
    """
    known = outcome.among(sides)
    if not known._by_scores:
        return _shared(known, sides, 1.0, 1 / max(2, len(_sides_in(known, sides))))
    totals = _totals(known, sides)
    average = sum(totals) / len(totals) if len(totals) > 1 else 0.0
    return [totals[sides.of_seat[seat]] - average for seat in range(len(sides.players))]


def win_shares(outcome: Outcome, sides: Sides) -> list[float]:
    """Each seat's part of one win, which team-mates have in common.

    Sides that win or draw together divide it, unless all of them win.
    """
    known = outcome.among(sides)
    sharing = 1 if known._winner is not None else len({sides.number(p) for p in known._winners})
    win = 1 / sharing if 1 < sharing < len(sides.names) else 1.0
    return _shared(known, sides, win, 1 / max(1, len(_sides_in(known, sides))))


def _shared(outcome: Outcome, sides: Sides, win: float, draw: float) -> list[float]:
    worths: list[float] = []
    for seat in range(len(sides.players)):
        sign = verdict(outcome, sides, seat)
        worths.append(win if sign == WON else draw if sign == DREW else 0.0)
    return worths
