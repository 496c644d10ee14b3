"""What a designer's rules cost in time, by rule and hook."""

from __future__ import annotations

import inspect
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from math import fsum
from statistics import median
from time import perf_counter, process_time
from typing import Any

from designlab.core.displayed import Displayed
from designlab.core.engine.rule import Rule
from designlab.core.errors import DesignLabError
from designlab.core.game.game import Game
from designlab.core.mistakes.class_body import names_in
from designlab.core.play.state import carried_over
from designlab.core.shortcuts import fast_paths
from designlab.core.slices import finished
from designlab.experiments.check.hook_watch import extends_built_in, hooks_in_play, own_rules
from designlab.experiments.results.estimates import Estimate, Sample, games_of
from designlab.experiments.run.plan import (
    MAX_TURNS,
    MOST_GAMES,
    Plan,
    Start,
    checked_count,
    planned,
)

# A call that takes longer may have waited for another program.
_SUSPECT_SECONDS = 0.0003
# A hook with less of the time than this gets a hint only if it slows the engine down too.
_NOTICEABLE = 0.1
_FOR_EVERY_ACTION = ("forbid", "amend", "forbid_result")
_WHOLE_BOARD = {"pieces", "squares"}

_FILTERS = (
    "only took actions away. A `forbid` hook is asked about one action at a time, and only when "
    "needed. It also shows the player its reason."
)
_AMENDS = (
    "runs for every action on offer. If the change is something that happens after a move or a "
    "capture, `on_move` or `on_remove` runs only then."
)
_JUDGES_RESULTS = (
    "makes the engine play each action and take it back. If the action itself tells you enough, "
    "use `forbid`."
)
_FORCES_TRIALS = (
    "makes the engine play each move to see whether it is legal. If it only concerns captures, "
    "use `on_remove`. If it can wait until the move is over, use `end_turn`."
)
_SCANS = (
    "looks over the whole board, for every action. If the answer is the same all turn, work it "
    "out once in `start_turn` and keep it in a variable."
)
_POLLS = (
    "is asked after every move and roll. If only a capture or a move can end the game, call "
    "`pos.end(winner, reason)` from `on_remove` or `on_move`."
)


@dataclass(frozen=True)
class HookCost:
    """One hook of one rule. Its time includes what it asks of `pos`, but not other rules' hooks.

    calls: how many times it ran in a game, on average.
    milliseconds: its time in a game, with a 95% interval.
    share: of all the time that the games took.
    """

    rule: str
    hook: str
    calls: float
    milliseconds: Estimate
    share: float


@dataclass(frozen=True)
class Costs(Displayed):
    """The `hooks` of a designer's rules, the slowest first, and `hints` on making them cheaper.

    milliseconds: the time of a whole game, with a 95% interval.
    slowdown: a turn's time over that without the designer's rules, if the game plays without.
    """

    name: str
    hooks: tuple[HookCost, ...]
    hints: tuple[str, ...]
    milliseconds: Estimate
    slowdown: float | None
    basis: str

    @property
    def sentence(self) -> str:
        """The time of a game, and your hooks' share of it."""
        text = f"A game takes about {self.milliseconds} ms."
        if not self.hooks:
            return f"{text} No hook of your own ran: all that is the engine and the bots."
        share = fsum(cost.share for cost in self.hooks)
        text += f" About {share:.0%} of that is in your hooks."
        if self.slowdown is not None:
            text += f" A turn takes about {self.slowdown:.1f} times as long as without your rules."
        return text

    def _lines(self) -> list[tuple[str, str, str, str]]:
        """The table: its heads, then a line for each hook."""
        heads = ("Hook", "Share", "Milliseconds a game", "Calls a game")
        return [heads] + [
            (f"{c.rule}.{c.hook}", f"{c.share:.0%}", str(c.milliseconds), f"{c.calls:,.0f}")
            for c in self.hooks
        ]

    def __repr__(self) -> str:
        lines = self._lines() if self.hooks else []
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        table = [
            "  ".join([line[0].ljust(widths[0]), *map(str.rjust, line[1:], widths[1:])])
            for line in lines
        ]
        return "\n".join([f"{self.name}. {self.sentence}", *table, *self.hints, self.basis])


def rule_costs(
    start: Start,
    bots: object = "greedy",
    games: int = 20,
    *,
    seed: int | None = None,
    max_turns: int = MAX_TURNS,
) -> Costs:
    """Time each hook of the rules that you wrote, and say where a cheaper hook would do.

    The arguments are those of `dl.playtest`. Each game is played up to three times: as it is,
    with a timer on every hook, and without your rules.
    """
    plan = planned(start, bots, seed, max_turns)
    games = checked_count("games", games, MOST_GAMES)
    game = plan.start.game
    # Tables are built in the first game, which must not count against any rule.
    _played(replace(plan, max_turns=min(plan.max_turns, 2)), 1)
    seconds, turns = _played(plan, games)
    total = fsum(seconds)
    own_copy = game.with_rules()
    stopwatch = _Stopwatch(own_copy)
    _played(replace(plan, start=carried_over(plan.start, own_copy)), games, stopwatch)
    # The timers slow a hook down a little, so its share is held to what there is to share.
    scale = min(1.0, total / max(stopwatch.total(), 1e-12))
    hooks = [
        HookCost(
            type(timer.rule).__name__,
            timer.hook,
            timer.calls / games,
            _milliseconds([lap * scale for lap in timer.laps]),
            fsum(timer.laps) * scale / total,
        )
        for timer in stopwatch.timers
        if timer.calls
    ]
    hooks.sort(key=lambda cost: -cost.share)
    bot_names = " and ".join(dict.fromkeys(bot.name for bot in plan.bots))
    return Costs(
        game.name,
        tuple(hooks),
        tuple(_hints(own_copy, stopwatch.timers, total / scale)),
        _milliseconds(seconds),
        _slowdown(plan, games, total / max(turns, 1)) if hooks else None,
        f"Estimated on this machine from {games_of(games)} between {bot_names} bots, "
        f"seed {plan.seed}, with 95% intervals.",
    )


def _played(plan: Plan, games: int, stopwatch: _Stopwatch | None = None) -> tuple[list[float], int]:
    """Each game's seconds, and all their turns."""
    seconds, turns = [], 0
    for number in range(games):
        before = _cpu_time()
        played = finished(plan.playing(number))
        seconds.append(_cpu_time() - before)
        if played.fault is not None:
            raise played.fault
        turns += played.turns
        if stopwatch is not None:
            stopwatch.lap()
    return seconds, turns


def _milliseconds(seconds: Sequence[float]) -> Estimate:
    estimate = Sample(enumerate(1000 * each for each in seconds)).estimate()
    return replace(estimate, low=max(0.0, estimate.low))


def _slowdown(plan: Plan, games: int, seconds_in_a_turn: float) -> float | None:
    game = plan.start.game
    own = own_rules(game.rules)
    if any(extends_built_in(rule) for rule in own):
        return None
    try:
        bare = replace(plan, start=carried_over(plan.start, game.without(*own)))
        _played(replace(bare, max_turns=min(plan.max_turns, 2)), 1)
        seconds, turns = _played(bare, games)
    except DesignLabError:
        return None  # They are what makes it a game.
    return seconds_in_a_turn * turns / fsum(seconds) if turns else None


def _cpu_time() -> float:
    """CPU time, which other programs cannot stretch, except where it ticks too slowly."""
    return perf_counter() if sys.platform in ("win32", "emscripten") else process_time()


@dataclass
class _HookTimer:
    """What one hook has cost so far.

    laps: its seconds in each game.
    added, dropped: whether an `offer` hook has ever put an action in, or taken one out.
    """

    rule: Rule
    hook: str
    calls: int = 0
    seconds: float = 0.0
    laps: list[float] = field(default_factory=list)
    added: bool = False
    dropped: bool = False


class _Stopwatch:
    """Wraps the hooks of a game's own rules, so it must be given a copy that nobody else uses."""

    def __init__(self, game: Game) -> None:
        own = own_rules(game.ruleset.rules)
        self.timers = [_HookTimer(rule, hook) for rule in own for hook in hooks_in_play(rule)]
        # The seconds spent in hooks that the running one has set off.
        self._nested = 0.0
        # What reading the clock itself adds to each call.
        self._reading = median(-perf_counter() + perf_counter() for _ in range(101))
        self._waited = perf_counter() - _cpu_time()
        for timer in self.timers:
            timed = self._timed(timer, getattr(timer.rule, timer.hook))
            vars(timer.rule)[timer.hook] = _noting(timer, timed) if timer.hook == "offer" else timed

    def lap(self) -> None:
        """End a game."""
        for timer in self.timers:
            timer.laps.append(max(0.0, timer.seconds))
            timer.seconds = 0.0

    def total(self) -> float:
        return fsum(lap for timer in self.timers for lap in timer.laps)

    def _newly_waited(self) -> float:
        """The seconds for which this process has not run, since this was last asked."""
        before, self._waited = self._waited, perf_counter() - _cpu_time()
        return max(0.0, self._waited - before)

    def _timed(self, timer: _HookTimer, method: Callable[..., object]) -> Callable[..., object]:
        may_yield = timer.hook in ("offer", "choices", "marks", "highlights")

        def timed(*arguments: Any) -> object:
            outer, self._nested = self._nested, 0.0
            # Reading the CPU clock costs more than a short hook does.
            started = perf_counter()
            try:
                result = method(*arguments)
                return list(result) if may_yield and isinstance(result, Iterator) else result
            finally:
                seconds = perf_counter() - started
                own = seconds - self._nested
                if own > _SUSPECT_SECONDS:
                    own -= min(own, self._newly_waited())
                timer.calls += 1
                timer.seconds += own - self._reading
                self._nested = outer + seconds

        return timed


def _noting(timer: _HookTimer, offer: Callable[..., object]) -> Callable[..., object]:
    def noting(pos: object, actions: list[object]) -> object:
        before = actions.copy()
        returned = offer(pos, actions)
        known = set(map(id, before))
        given = returned if isinstance(returned, list | tuple) else [returned] if returned else []
        timer.added = timer.added or not known.issuperset(map(id, [*actions, *given]))
        timer.dropped = timer.dropped or not known.issubset(map(id, actions))
        return returned

    return noting


def _hints(game: Game, timers: Sequence[_HookTimer], seconds: float) -> Iterator[str]:
    """A sentence or two for each hook that has a cheaper way, out of `seconds` of play."""
    ruleset = game.ruleset
    # Without a rule that judges results, no move is ever tried.
    trials = fast_paths.needing_move_trials(ruleset) if len(ruleset.forbid_result) else []
    for timer in sorted(timers, key=lambda timer: -fsum(timer.laps)):
        forces_trials = any(rule is timer.rule and hook == timer.hook for rule, hook in trials)
        is_slow = fsum(timer.laps) >= _NOTICEABLE * seconds
        hint = _hint(timer, is_slow, forces_trials) if timer.calls else None
        if hint is not None:
            yield f"`{type(timer.rule).__name__}.{timer.hook}` {hint}"


def _hint(timer: _HookTimer, is_slow: bool, forces_trials: bool) -> str | None:
    if timer.hook == "offer" and timer.dropped and not timer.added:
        return _FILTERS
    if forces_trials:
        return _FORCES_TRIALS if timer.hook == "on_move" else _JUDGES_RESULTS
    if is_slow and timer.hook in _FOR_EVERY_ACTION and _looks_over_the_board(timer):
        return _SCANS
    return {"amend": _AMENDS, "outcome": _POLLS}.get(timer.hook) if is_slow else None


def _looks_over_the_board(timer: _HookTimer) -> bool:
    code = getattr(inspect.unwrap(getattr(type(timer.rule), timer.hook)), "__code__", None)
    return code is not None and not _WHOLE_BOARD.isdisjoint(names_in(code))
