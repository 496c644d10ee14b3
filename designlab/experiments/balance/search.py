"""The search for a setting: try some, race them, and confirm the winner on fresh seeds.

Nothing here depends on the clock or on where games are played, so a seed gives one answer.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from math import ceil, floor, isnan, log2, sqrt
from typing import Any

from designlab.analysis.intervals import CONFIDENCE
from designlab.bots.bot import Bot, Random
from designlab.bots.learn.effort import usual_positions
from designlab.core.engine.randomness import draw
from designlab.core.names import counted
from designlab.core.slices import Slices
from designlab.experiments.balance.candidate import (
    DEEPER,
    FINAL,
    FRESH,
    SEARCH,
    Candidate,
    is_unseen,
    ranked,
)
from designlab.experiments.balance.default_bots import QuickTrained, asked_for_training, auditioning
from designlab.experiments.balance.exact import ExactFigures
from designlab.experiments.balance.goals import (
    ADVANTAGE,
    ROUNDING,
    STALLED,
    Goal,
    Wishes,
    goals_of,
    stretched,
    total_miss,
)
from designlab.experiments.balance.option_space import OptionSpace, Point
from designlab.experiments.balance.report import Balance, Ruling
from designlab.experiments.balance.surrogate import SeenFigure, guesses
from designlab.experiments.results.cautions import has_choices
from designlab.experiments.results.estimates import Estimate
from designlab.experiments.results.results import Results
from designlab.experiments.run.plan import Plan
from designlab.experiments.run.stages import Script, Stages

_FIRST_GAMES = {SEARCH: 32, FINAL: 64, FRESH: 256, DEEPER: 64}
# For one setting in one stage, and for all in one round of a race.
_MOST_GAMES = 32_768
# The default bots are slow, so a setting's games may cost only so many usual trainings.
_MOST_COST = {SEARCH: 0.06, FINAL: 0.4, FRESH: 6.0}
# What costs as much as one, where no training has shown it.
_TURNS_IN_A_TRAINING = 25_000
_MOST_TRIED, _MOST_TRIED_WITH_TRAINING, _MOST_STATES_IN_ALL = 256, 18, 5_000_000
# A setting is dropped when an interval of this confidence is worse than the leader.
_RACING = 0.98
# It is out of reach when one of this confidence misses a goal.
_SURE = 0.995
# A race ends at this standard error, in a goal's units: 0.8 points for a share.
_PRECISE = 0.27
_FINALISTS = 3
# The chance of confirming a setting that misses a goal is below this, over all tries and looks.
_FALSE_CONFIRMATION = 0.05
# Each try at confirming takes a set of new trainings, and more where they are the obstacle.
_SETS_OF_TRAININGS = 4
# The luck of one training is taken to be that of so many games.
_LUCK_OF_A_TRAINING = {SEARCH: 25, FINAL: 50}
# When choosing what to try, moving an option across its range weighs as much as this miss.
_WEIGHT_OF_CHANGE = 2


class Balancer:
    """plan_of: a setting's plan, with the bots that were asked for.

    games: the most for one setting in one stage, if the designer has said.
    solve: whether to try solving, or the most states to try it with.
    """

    def __init__(
        self,
        space: OptionSpace,
        wishes: Wishes,
        plan_of: Callable[[Point], Plan],
        games: int | None,
        solve: bool | int,
        workers: int | None,
        executor: object,
    ) -> None:
        self._space, self._wishes, self._plan_of = space, wishes, plan_of
        self._games, self._solve = games, solve
        self.stages = Stages(self._script, workers, executor)
        self._reset()

    def _reset(self) -> None:
        origin = self._space.origin
        plan = self._plan_of(origin)
        self._seed, self._asked = plan.seed, asked_for_training(plan)
        # What plays in place of "trained", once that is settled.
        self._default: Bot | None = None
        # The seed and the bot of the latest try at confirming.
        self._fresh: tuple[int, Bot | None] = (0, None)
        self._sets_left = _SETS_OF_TRAININGS
        # By each candidate's key, how many of its games cost as much as a usual training.
        self._in_a_training: dict[str, float | None] = {}
        self._usual_positions = 0
        self._exact: dict[Point, dict[str, float]] = {}
        self._tried: dict[tuple[str, Point], Candidate] = {}
        self._tried[SEARCH, origin] = self._blank(SEARCH, origin)
        self._in_hand: list[tuple[str, Point]] = []
        self._goals = goals_of(self._wishes, [self._tried[SEARCH, origin].results])
        self._pick: tuple[str, Point] | None = None
        self._verdict, self.stages.doing = Ruling.UNFINISHED, "starting"

    def report(self, played: Sequence[Results]) -> Balance:
        tried = dict(self._tried)
        for key, more in zip(self._in_hand, played, strict=False):
            tried[key] = tried[key].with_games(more)
        pick = self._pick and tried[self._pick]
        size = len(self._space.points)
        return Balance(
            self._wishes, list(tried.values()), size, pick, self._verdict, self.stages.doing
        )

    def _script(self) -> Script[None]:
        self._reset()
        space = self._space
        starts = (self._plan_of(point).start for point in space.lines(space.origin))
        is_all_luck = not any(map(has_choices, starts))
        if self._asked and is_all_luck:
            self._default = Random()
        limit = None if isinstance(self._solve, bool) else self._solve
        self._solver = ExactFigures(self._wishes, limit, self._asked is not None)
        self._solver.is_on = bool(self._solve) and (is_all_luck or self._asked is not None)
        yield from self._exploring()
        yield from self._racing(SEARCH)
        stage = SEARCH
        if isinstance(self._default, QuickTrained):
            stage = FINAL
            yield from self._finals()
        self._pick, verdict = yield from self._choosing(stage)
        if any(is_unseen(goal, self._tried.values()) for goal in self._goals):
            verdict = Ruling.MISSED
        self.stages.doing = "filling in the charts"
        yield from self._trying(SEARCH, space.lines(self._pick[1]), is_for_charts=True)
        self._verdict = verdict

    def _exploring(self) -> Script[None]:
        """Try every setting, or as many as there is time for, where a guess says to look."""
        space = self._space
        self.stages.doing = "trying settings"
        yield from self._trying(SEARCH, [space.origin])
        if len(space.points) > self._room():
            yield from self._trying(SEARCH, space.spread(self._room() // 3, self._seed))
        while (room := self._room() - len(self._exact)) > 0:
            if not (left := [point for point in space.points if point not in self._exact]):
                return
            if len(left) > room:
                left = (yield from self._promising(left, 0.75))[: min(room, self._room() // 6 + 1)]
            # What is learnt of the first may leave less room.
            yield from self._trying(
                SEARCH, left[:1] if self._solver.is_on and len(left) <= room else left
            )

    def _room(self) -> int:
        if self._is_slow:
            return _MOST_TRIED_WITH_TRAINING
        each = self._solver.states / max(1, len(self._exact)) + 1
        return int(min(_MOST_TRIED, max(_MOST_TRIED_WITH_TRAINING, _MOST_STATES_IN_ALL / each)))

    @property
    def _is_slow(self) -> bool:
        return self._default is not None and self._default != Random()

    def _promising(self, points: Sequence[Point], hope: float) -> Slices[list[Point]]:
        """The likeliest first. `hope` is how much a guess gets the benefit of its doubt."""
        space, by_goal = self._space, []
        wanted = [space.coordinates(point) for point in points]
        for goal in self._goals:
            seen = [
                SeenFigure(
                    space.coordinates(point), self._doubted(each, goal), self._is_rough(each)
                )
                for (_, point), each in self._tried.items()
            ]
            found = guesses(seen, wanted, goal.is_share and goal.name != ADVANTAGE)
            known = not isnan(found[0].value)
            by_goal.append([(goal.miss(g), goal.least_miss(g)) if known else (0, 0) for g in found])
            yield
        costs = {
            point: (1 - hope) * total_miss(miss for miss, _ in own)
            + hope * total_miss(least for _, least in own)
            + _WEIGHT_OF_CHANGE * space.change(point)
            for point, *own in zip(points, *by_goal, strict=True)
        }
        return sorted(points, key=costs.__getitem__)

    def _is_rough(self, each: Candidate) -> bool:
        return any(
            isinstance(bot, QuickTrained) and bot.is_brief for bot in each.results.bots or ()
        )

    def _doubted(self, each: Candidate, goal: Goal) -> Estimate:
        """With room for the luck of its one training."""
        found = each.estimate(goal)
        if not isinstance(self._default, QuickTrained):
            return found
        return stretched(found, sqrt(1 + found.games / _LUCK_OF_A_TRAINING[each.stage]))

    def _is_in_reach(self, each: Candidate) -> bool:
        if not isinstance(self._default, QuickTrained):
            return each.least_miss(self._goals, _SURE) <= 1 + ROUNDING
        return all(g.least_miss(self._doubted(each, g)) <= 1 + ROUNDING for g in self._goals)

    def _racing(self, stage: str) -> Script[None]:
        """Double the games of those that may yet be the best. A dropped one may come back."""
        while True:
            own, goals = self._of(stage), self._goals
            order = sorted(own, key=lambda point: (own[point].miss(goals), own[point].change))
            leader = own[order[0]]
            bar = leader.miss(goals)
            # Nothing can be better than that, so only a smaller change can beat it.
            is_ideal = bar == 0 and all(g.target is None or g.name in leader.exact for g in goals)
            live = [
                point
                for point in order
                if own[point].least_miss(goals, _RACING) <= bar + ROUNDING
                and (not is_ideal or own[point].change < leader.change or own[point] is leader)
            ]
            live = [p for n, p in enumerate(live) if n * len(own[p].results) < _MOST_GAMES]
            wanting = {point: more for point in live if (more := self._more_games(own[point]))}
            if not wanting or (len(live) == 1 and len(leader.results)):
                return
            fewest = min(len(own[point].results) for point in wanting)
            due = [point for point in wanting if len(own[point].results) == fewest]
            self.stages.doing = f"racing {counted(len(live), 'setting')}"
            yield from self._playing(stage, due, min(wanting[point] for point in due))

    def _more_games(self, each: Candidate) -> int:
        games = len(each.results)
        if not games:
            return 0 if each.is_exact(self._goals) else self._first_games(each.stage)
        is_rough = any(
            each.error(goal) > _PRECISE
            and (goal.target is not None or goal.miss(each.estimate(goal)))
            for goal in self._goals
        )
        return max(0, min(games, self._most_games(each) - games)) if is_rough else 0

    def _first_games(self, stage: str) -> int:
        return min(_FIRST_GAMES[stage], self._games or _MOST_GAMES)

    def _most_games(self, each: Candidate) -> int:
        if self._games or not self._is_slow:
            return self._games or _MOST_GAMES
        stage = (
            each.stage if each.stage == FRESH or isinstance(self._default, QuickTrained) else FINAL
        )
        games = self._in_a_training.get(each.key)
        games = games or _TURNS_IN_A_TRAINING / max(1.0, each.results.length.value)
        fitting = 1 << floor(log2(max(1, _MOST_COST[stage] * games)) + 0.5)
        return min(_MOST_GAMES, max(self._first_games(each.stage), fitting))

    def _finals(self) -> Script[None]:
        """Brief trainings are noisy, so their neighbours have a say in who is trained fully.

        They may also all misplay one side, so the game as it stands is always a finalist.
        """
        own = self._of(SEARCH)
        points = [self._point(each) for each in ranked(own.values(), self._goals, 1)]
        points.append(self._space.origin)
        for count in (_FINALISTS + 1, _FINALISTS - 1):
            left = [point for point in self._space.points if (FINAL, point) not in self._tried]
            points += (yield from self._promising(left, 0)) if left else []
            self.stages.doing = "training bots for the finalists"
            yield from self._trying(FINAL, list(dict.fromkeys(points))[:count])
            yield from self._racing(FINAL)
            if any(map(self._is_in_reach, self._of(FINAL).values())):
                return
            # A second try is worth its time only if the first misled.
            if not any(map(self._is_in_reach, own.values())):
                return
            points = []

    def _choosing(self, stage: str) -> Script[tuple[tuple[str, Point], Ruling]]:
        order = ranked(self._of(stage).values(), self._goals, _FINALISTS)
        verdicts: dict[tuple[str, Point], Ruling] = {}
        for each in filter(self._is_in_reach, order):
            if each.is_exact(self._goals):
                return (stage, self._point(each)), Ruling.CONFIRMED
            # Slow bots go on only to a setting that seems to meet the goals, or to come nearer.
            failed = (max(1.0, self._tried[key].miss(self._goals)) for key in verdicts)
            if self._is_slow and any(each.miss(self._goals) > miss for miss in failed):
                continue
            self._pick = key = FRESH, self._point(each)
            verdicts[key] = yield from self._confirming(key[1], len(verdicts))
            if verdicts[key] == Ruling.CONFIRMED:
                return key, Ruling.CONFIRMED
            if not self._sets_left:
                break
        if not verdicts:
            return (stage, self._point(order[0])), Ruling.MISSED
        key = min(verdicts, key=lambda key: self._tried[key].miss(self._goals))
        # Confirming uses wider intervals than the report, which must not belie the verdict.
        is_outside = self._tried[key].least_miss(self._goals, CONFIDENCE) > 1 + ROUNDING
        return key, Ruling.MISSED if is_outside else verdicts[key]

    def _confirming(self, point: Point, number: int) -> Script[Ruling]:
        """An equivalence test: every goal must hold its whole interval, in games that are new."""
        bot, earlier = self._default, self._fresh[1] or self._default
        if isinstance(bot, QuickTrained) and isinstance(earlier, QuickTrained):
            bot, self._sets_left = bot.after(earlier), self._sets_left - 1
        self._fresh = draw(self._seed, -1, number) % 10**9, bot
        self.stages.doing = f"confirming {self._blank(SEARCH, point).label} on a fresh seed"
        self._tried[FRESH, point] = self._blank(FRESH, point)
        first = self._first_games(FRESH)
        yield from self._playing(FRESH, [point], first)
        most = self._most_games(self._tried[FRESH, point])
        in_a_set = bot.trainings if isinstance(bot, QuickTrained) else 1
        looks = 1 + ceil(log2(most / first)) + self._sets_left * (in_a_set > 1)
        # A figure outside its goal can pass at one end only, so each look risks one tail.
        confidence = 1 - 2 * _FALSE_CONFIRMATION / (_FINALISTS * looks)
        over_trainings, sets = 1 - 2 * _FALSE_CONFIRMATION / _SETS_OF_TRAININGS, 1
        while True:
            each = self._tried[FRESH, point]
            found = {goal: each.estimate(goal, confidence, over_trainings) for goal in self._goals}
            games, open_ = len(each.results), [g for g, e in found.items() if not g.holds(e)]
            if any(goal.least_miss(found[goal]) > 1 + ROUNDING for goal in open_):
                return Ruling.MISSED
            apart = {g: own.deviation for g in self._goals if (own := each.disagreement(g))}
            # More trainings would pin down their mean, and it would say little of any one bot.
            if any(deviation > goal.tolerance for goal, deviation in apart.items()):
                return Ruling.DISPUTED
            if not open_:
                return (yield from self._looking_further(point))
            is_disputed = any(goal in apart for goal in open_)
            are_dice_sure = all(goal.holds(each.estimate(goal, confidence, 0)) for goal in open_)
            has_room = in_a_set > 1 and games + games // sets <= (self._games or 2 * most)
            spare = self._sets_left * (has_room and (is_disputed or are_dice_sure))
            share = min(games / most, sets / (sets + spare))
            has_hope = all(_may_hold(goal, found[goal], share) for goal in open_)
            if has_hope and spare:
                yield from self._training_more(point, in_a_set, games // sets)
                sets += 1
            elif has_hope and games < most:
                yield from self._playing(FRESH, [point], min(games, most - games))
            else:
                return Ruling.DISPUTED if is_disputed else Ruling.UNSURE

    def _training_more(self, point: Point, trainings: int, games: int) -> Script[None]:
        """The new trainings catch up with the games of the others."""
        seed, bot = self._fresh
        assert isinstance(bot, QuickTrained)
        self._fresh = seed, replace(bot, trainings=bot.trainings + trainings)
        self._sets_left -= 1
        yield from self._playing(FRESH, [point], games, bot.trainings)

    def _looking_further(self, point: Point) -> Script[Ruling]:
        """A short check that the figures do not come from looking only one move ahead."""
        game = self._plan_of(point).start.game
        if not isinstance(self._default, QuickTrained) or game.ruleset.has_secrets():
            return Ruling.CONFIRMED
        self.stages.doing = "checking with bots that look further ahead"
        yield from self._trying(DEEPER, [point])
        is_off = self._tried[DEEPER, point].least_miss(self._goals, _SURE) > 1 + ROUNDING
        return Ruling.DISPUTED if is_off else Ruling.CONFIRMED

    def _trying(
        self, stage: str, points: Iterable[Point], is_for_charts: bool = False
    ) -> Script[None]:
        """Solve the new ones where possible, and give the rest their first games."""
        points = list(dict.fromkeys(points))
        for point in points:
            if point not in self._exact:
                exact = yield from self._solver.solving(self._blank(SEARCH, point).results)
                self._exact[point] = (
                    exact | {STALLED: 0.0} if exact.keys() >= self._wishes.keys() else exact
                )
                self._tried.pop((SEARCH, point), None)
            if (stage, point) not in self._tried:
                self._tried[stage, point] = self._blank(stage, point)
            yield None
        # One that surely misses an exact goal plays only if the race finds nothing better.
        due = [
            point
            for point in points
            if not len((each := self._tried[stage, point]).results)
            and not each.is_exact(self._goals)
            and (is_for_charts or each.least_miss(self._goals, _RACING) <= 1 + ROUNDING)
        ]
        if due:
            yield from self._playing(stage, due, self._first_games(stage))

    def _playing(
        self, stage: str, points: Sequence[Point], games: int, first_training: int = 0
    ) -> Script[None]:
        """All have played equally many, and go on with the same dice."""
        if self._asked and self._default is None:
            doing, self.stages.doing = (
                self.stages.doing,
                "finding out which bots play this game best",
            )
            game = self._plan_of(self._space.origin).start.game
            self._default = yield from auditioning(self.stages, game, self._asked, self._seed)
            self.stages.doing, self._usual_positions = doing, usual_positions(game)
        first = len(self._tried[stage, points[0]].results)
        plans = [
            replace(self._plan(stage, point), first=first, first_training=first_training)
            for point in points
        ]
        self._in_hand = [(stage, point) for point in points]
        played = yield from self.stages.playing(plans, games)
        for key, plan, more in zip(self._in_hand, plans, played, strict=True):
            self._tried[key] = each = self._tried[key].with_games(more)
            if not first and isinstance(bot := plan.bots[0], QuickTrained):
                self._in_a_training[each.key] = bot.games_in(more.game, self._usual_positions)
        self._in_hand = []
        self._goals = goals_of(self._wishes, [each.results for each in self._tried.values()])

    def _plan(self, stage: str, point: Point) -> Plan:
        plan, bot = self._plan_of(point), self._default
        changes: dict[str, Any] = {}
        if stage in (FRESH, DEEPER):
            changes["seed"], bot = self._fresh
        elif stage == FINAL:
            # The finalists were chosen partly for their luck with the first dice.
            changes["seed"] = draw(self._seed, -2, 0) % 10**9
        if isinstance(bot, QuickTrained):
            bots = {SEARCH: bot.briefly(), FINAL: bot.once(), DEEPER: replace(bot, is_deep=True)}
            bot = bots.get(stage, bot)
        return replace(plan, bots=plan.bots if bot is None else (bot,) * len(plan.bots), **changes)

    def _blank(self, stage: str, point: Point) -> Candidate:
        space, empty = self._space, Results(self._plan_of(point).start, [])
        exact = self._exact.get(point, {})
        return Candidate(space.settings(point), space.change(point), stage, empty, exact)

    def _of(self, stage: str) -> dict[Point, Candidate]:
        return {point: each for (own, point), each in self._tried.items() if own == stage}

    def _point(self, wanted: Candidate) -> Point:
        return next(point for (_, point), each in self._tried.items() if each is wanted)


def _may_hold(goal: Goal, found: Estimate, share: float) -> bool:
    """Whether it could with luck, when this interval comes from a share of the games allowed."""
    if isnan(found.value):
        return False
    below, above = found.value - found.low, found.high - found.value
    drift, shrink = sqrt(1 - share), sqrt(share)
    lowest = max(found.value - below * drift, goal.low + below * shrink)
    return lowest <= min(found.value + above * drift, goal.high - above * shrink)
