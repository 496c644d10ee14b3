"""`dl.importance`: what each action, kind and card is worth, by restricted play."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from math import ceil, hypot, isfinite, log2, sqrt
from typing import Any, NamedTuple

from designlab.analysis.intervals import normal
from designlab.core.errors import DesignLabError, hint, listed, quoted, warn
from designlab.core.players.outcome import has_payoffs
from designlab.experiments.balance.default_bots import asked_for_training, auditioning
from designlab.experiments.balance.restricted import COULD, DID, Restricted, noting_choices
from designlab.experiments.results import quantities
from designlab.experiments.results.cautions import Cautioned, has_choices
from designlab.experiments.results.estimates import Estimate, Sample, corrected, games_of, record
from designlab.experiments.results.quantities import Quantity
from designlab.experiments.results.report import Report
from designlab.experiments.results.results import Results
from designlab.experiments.results.rows import cluster_of
from designlab.experiments.run.plan import (
    MAX_TURNS,
    MOST_GAMES,
    Plan,
    Start,
    checked_count,
    planned,
)
from designlab.experiments.run.playtest import Experiment, blocking
from designlab.experiments.run.stages import Script, Stages

FREE = "free play"
DOMINANT, REAL, USEFUL, DEAD, UNKNOWN = (
    "dominant",
    "a real decision",
    "worth having",
    "dead",
    "cannot tell",
)
_FIRST_GAMES = 200
_MOST_THINGS = 60
# A smaller loss than this many standard deviations is none: 5 points of an even game.
_NEGLIGIBLE = 0.1
# If fewer of the games can be paired, the others may be the ones that the restriction spoilt.
_ENOUGH_PAIRS = 0.9


class Restriction(NamedTuple):
    side: str
    thing: str
    always: bool

    def __str__(self) -> str:
        return f"{self.side}: {'always' if self.always else 'never'} {self.thing}"


class Stake(NamedTuple):
    """What one action, kind or card is worth to the `sides` that had a choice about it.

    never, always: the change in a side's score, or its points, when it is bound so.
    used: how many times a game such a side used it in free play, out of its `chances`.
    verdict: "dominant", "a real decision", "worth having", "dead" or "cannot tell".
    """

    never: Estimate
    always: Estimate
    used: Estimate
    chances: Estimate
    verdict: str
    sides: tuple[str, ...]


class Importance(Cautioned, Report[str]):
    """`stakes` holds what each thing is worth, the most missed first.

    Over the dice, their intervals all hold at once with 95%.
    """

    def __init__(
        self, free: Results, bound: Mapping[Restriction, Results], games: int, is_over: bool = True
    ) -> None:
        super().__init__({FREE: free} | {str(key): each for key, each in bound.items()})
        self._bound, self._games, self._is_over = dict(bound), games, is_over
        self._in_points = any(row.details and has_payoffs(row.details) for row in free.rows)
        things = list(dict.fromkeys(key.thing for key in bound))
        # Each interval may be looked at after each doubling of the games.
        looks = 1 + max(0, ceil(log2(games / _FIRST_GAMES)))
        self._confidence = corrected(2 * len(things) * looks)
        # Whether each restriction does harm, or None if that is still open.
        self._harms: dict[tuple[str, bool], bool | None] = {}
        stakes = {thing: self._stake(thing) for thing in things}
        order = sorted(things, key=lambda t: stakes[t].never.value if stakes[t].never.games else 0)
        self.stakes = {thing: stakes[thing] for thing in order}

    @property
    def dominant(self) -> list[str]:
        """The things that a side needs, and may as well use whenever it can."""
        return self._with(DOMINANT)

    @property
    def dead(self) -> list[str]:
        """The things that a side does as well without."""
        return self._with(DEAD)

    @property
    def sentence(self) -> str:
        """The dominant and the dead things, and then the rest."""
        if not self.stakes:
            none = "No player had a choice between different actions, kinds or cards."
            return none if self._is_over else "Not finished: finding out what choices there are…"
        headings = {
            DOMINANT: "Dominant, so never a hard choice",
            DEAD: "Dead, so never missed",
            REAL: "Real decisions",
            USEFUL: "Worth having",
            UNKNOWN: "These games cannot tell about",
        }
        said = [
            f"{heading}{':' * (verdict != UNKNOWN)} {listed(f'“{thing}”' for thing in things)}."
            for verdict, heading in headings.items()
            if (things := self._with(verdict))
        ]
        return "Not finished. " * (not self._is_over) + " ".join(said)

    def _with(self, verdict: str) -> list[str]:
        return [thing for thing, stake in self.stakes.items() if stake.verdict == verdict]

    def _stake(self, thing: str) -> Stake:
        sides = tuple(dict.fromkeys(key.side for key in self._bound if key.thing == thing))
        never, always = (self._change(thing, sides, each) for each in (False, True))
        is_missed, is_overdone = self._harms[thing, False], self._harms[thing, True]
        verdict = UNKNOWN if is_missed is None else DEAD
        if is_missed:
            verdict = {None: USEFUL, True: REAL, False: DOMINANT}[is_overdone]
        used, chances = (
            Sample(
                (cluster_of(row), row.measures.get(f"{side}{verb}{thing}", 0))
                for side in sides
                for row in self[FREE].rows
            ).estimate()
            for verb in (DID, COULD)
        )
        return Stake(never, always, used, chances, verdict, sides)

    def _change(self, thing: str, sides: Sequence[str], always: bool) -> Estimate:
        """Each game less its free twin, which had the same dice and the same training."""
        changes, befores = [], []
        for side in sides:
            read = self._aim(side).read
            twins = {row.number: read(row) for row in self[FREE].rows}
            for row in self._bound[Restriction(side, thing, always)].rows:
                if (before := twins.get(row.number)) is not None:
                    befores.append((side, before))
                    if (after := read(row)) is not None:
                        changes.append((cluster_of(row), after - before))
        found = Sample(changes).strictly(self._confidence)
        spread = sqrt(Sample(befores).variance) or 1.0 if self._in_points else 0.5
        # As if one more game had gone each way, so that a rare effect is never ruled out.
        unseen = normal(self._confidence) * 2 * spread * sqrt(2) / max(1, found.games)
        margin = hypot(found.high - found.value, unseen)
        low, high = found.value - margin, found.value + margin
        harm = True if high < 0 else None
        if low > -_NEGLIGIBLE * spread and found.games >= _ENOUGH_PAIRS * len(befores):
            harm = False
        self._harms[thing, always] = harm
        if isfinite(margin) and not self._in_points:
            low, high = max(low, -1.0), min(high, 1.0)
        return Estimate(found.value, low, high, found.games, not self._in_points)

    def _aim(self, side: str) -> Quantity:
        sides = self[FREE]._sides
        if self._in_points:
            return quantities.points(side, sides)
        return quantities.wins(side, sides) if sides.count == 1 else self[FREE]._score(side)

    def _playtests(self) -> Mapping[str, Results]:
        return {"": self[FREE]}

    def _labels(self, key: str) -> Mapping[str, Any]:
        return {"restriction": key}

    def _records(self) -> list[dict[str, Any]]:
        return [
            {"thing": thing, "verdict": stake.verdict, "rule": rule, **record("change", change)}
            for thing, stake in self.stakes.items()
            for rule, change in (("never", stake.never), ("always", stake.always))
        ]

    def _source(self) -> str:
        games = games_of(sum(map(len, self.results.values())))
        return f"{games} in all. Free play: {self[FREE]._source()}"

    def __repr__(self) -> str:
        width = max(map(len, self.stakes), default=0)
        rows = [
            f"  {t:{width}}  never {s.never}, always {s.always}" for t, s in self.stakes.items()
        ]
        source = f"Estimated from {self._source()}."
        return "\n".join([*self._caution_lines(), self.sentence, *rows, source])


class _Weigher:
    """Plays freely, then under each restriction, and doubles the games of those still in doubt."""

    def __init__(
        self, plan: Plan, only: list[str] | None, games: int, workers: int | None, executor: object
    ) -> None:
        self._plan, self._only, self._games = plan, only, games
        self.stages = Stages(self._script, workers, executor)
        self._played: dict[Restriction | None, Results] = {None: Results(plan.start, [])}
        self._in_hand: list[Restriction | None] = []

    def report(self, in_hand: Sequence[Results]) -> Importance:
        played = dict(self._played)
        for key, more in zip(self._in_hand, in_hand, strict=False):
            played[key] = played[key]._extended(more)
        bound = {key: each for key, each in played.items() if key is not None}
        return Importance(played[None], bound, self._games, self.stages.is_over)

    def _script(self) -> Script[None]:
        plan, empty = self._plan, Results(self._plan.start, [])
        self._played, self._in_hand = {None: empty}, []
        if not has_choices(plan.start):
            return
        if (asked := asked_for_training(plan)) is not None:
            bot = yield from auditioning(self.stages, plan.start.game, asked, plan.seed)
            plan = replace(plan, bots=(bot,) * len(plan.bots))
        done = min(_FIRST_GAMES, self._games)
        yield from self._playing(plan, [None], 0, done)
        due: list[Restriction | None] = list(self._restrictions())
        self._played |= dict.fromkeys(due, empty)
        if due:
            yield from self._playing(plan, due, 0, done)
        while more := min(done, self._games - done):
            harms = self.report([])._harms
            # A thing that is not missed is dead, whatever comes of overdoing it.
            due = [
                key
                for key in due
                if key and harms[key.thing, key.always] is None
                if harms[key.thing, False] is not False
            ]
            if not due:
                return
            yield from self._playing(plan, [None, *due], done, more)
            done += more

    def _restrictions(self) -> list[Restriction]:
        free, chances = self._played[None], Counter[str]()
        names = {name for row in free.rows for name in row.measures}
        sides_with: dict[str, list[str]] = {}
        for side in free._sides.names:
            for name in sorted(n for n in names if n.startswith(f"{side}{COULD}")):
                thing = name.removeprefix(f"{side}{COULD}")
                sides_with.setdefault(thing, []).append(f"{side}")
                chances[thing] += int(sum(row.measures.get(name, 0) for row in free.rows))
        for thing in self._only or ():
            if thing not in sides_with:
                raise DesignLabError(
                    f"No player had a choice about {quoted(thing)}. {hint(thing, sides_with)}"
                )
        if self._only is None and len(chances) > _MOST_THINGS:
            warn(
                f"There are {len(chances):,} things to choose. These are the {_MOST_THINGS} that "
                "came up most. Name others with only=."
            )
        return [
            Restriction(side, thing, always)
            for thing in self._only or [thing for thing, _ in chances.most_common(_MOST_THINGS)]
            for side in sides_with[thing]
            for always in (False, True)
        ]

    def _playing(
        self, plan: Plan, keys: list[Restriction | None], first: int, games: int
    ) -> Script[None]:
        sides, plans = plan.start.game.equipment.sides, []
        for key in keys:
            bots = tuple(
                Restricted(bot, key.thing, key.always)
                if key and sides.number(key.side) == sides.of_seat[seat]
                else Restricted(bot)
                for seat, bot in enumerate(plan.bots)
            )
            probe = None if key else noting_choices
            plans.append(replace(plan, bots=bots, probe=probe, first=first))
        self._in_hand = keys
        played = yield from self.stages.playing(plans, games)
        self._in_hand = []
        for key, more in zip(keys, played, strict=True):
            self._played[key] = self._played[key]._extended(more)


@blocking
def importance(
    start: Start,
    bots: object = "trained",
    games: int = 800,
    *,
    only: str | Iterable[str] | None = None,
    seed: int | None = None,
    max_turns: int = MAX_TURNS,
    workers: int | None = None,
    executor: object = None,
    progress: bool = True,
) -> Experiment[Importance]:
    """Find the choices that are always worth making, and those that never are.

    In turn, one side may never use a thing, or must whenever it can.

    games: the most for each side under each restriction. Clear cases stop at 200.
    only: the actions, kinds or cards to weigh. By default all that a player had a choice about.

    The other arguments are those of `playtest`. The default bots are those of `balance`.

    A change is negligible under five points of score, or a tenth of a standard deviation where
    points decide. A piece or a card that is never used is still there, and may block or count: to
    take it away, vary the set-up or its copies in `compare`. After 100 actions in one turn a
    restriction is lifted, so that a free action cannot go on for ever.
    """
    names = list(only) if isinstance(only, Iterable) and not isinstance(only, str) else [only]
    if only is not None and not (names and all(isinstance(name, str) for name in names)):
        raise DesignLabError(f"only takes names, as in only=['roll', 'drone'], not {quoted(only)}.")
    plan, games = planned(start, bots, seed, max_turns), checked_count("games", games, MOST_GAMES)
    weigher = _Weigher(
        plan,
        None if only is None else list(dict.fromkeys(map(str, names))),
        games,
        workers,
        executor,
    )
    return Experiment(weigher.stages, weigher.report, progress)
