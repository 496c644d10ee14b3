"""A clock on each hook of a designer's rules."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from math import fsum
from statistics import median
from time import perf_counter, process_time
from typing import TYPE_CHECKING, Any

from designlab.core.game import rule_identity
from designlab.experiments.check.hook_watch import hooks_in_play

if TYPE_CHECKING:
    from designlab.core.engine.rule import Rule
    from designlab.core.game.game import Game

# A call that takes longer may have waited for another program.
_SUSPECT_SECONDS = 0.0003


def now() -> float:
    """CPU time, which other programs cannot stretch, except where it ticks too slowly."""
    return perf_counter() if sys.platform in ("win32", "emscripten") else process_time()


@dataclass
class Clock:
    """laps: the hook's seconds in each game.
    added, dropped: whether an `offer` hook has ever put an action in, or taken one out.
    """

    rule: Rule
    hook: str
    calls: int = 0
    seconds: float = 0.0
    laps: list[float] = field(default_factory=list)
    added: bool = False
    dropped: bool = False


class Stopwatch:
    """Wraps the hooks of a game's own rules, so it must be given a copy that nobody else uses."""

    def __init__(self, game: Game) -> None:
        own = [rule for rule in game.ruleset.rules if not rule_identity.is_built_in(type(rule))]
        self.clocks = [Clock(rule, hook) for rule in own for hook in hooks_in_play(rule)]
        # The seconds spent in hooks that the running one has set off.
        self._nested = 0.0
        # What reading the clock itself adds to each call.
        self._reading = median(-perf_counter() + perf_counter() for _ in range(101))
        self._waited = perf_counter() - now()
        for clock in self.clocks:
            timed = self._timed(clock, getattr(clock.rule, clock.hook))
            vars(clock.rule)[clock.hook] = _noting(clock, timed) if clock.hook == "offer" else timed

    def lap(self) -> None:
        """End a game."""
        for clock in self.clocks:
            clock.laps.append(max(0.0, clock.seconds))
            clock.seconds = 0.0

    def total(self) -> float:
        return fsum(lap for clock in self.clocks for lap in clock.laps)

    def _newly_waited(self) -> float:
        """The seconds for which this process has not run, since this was last asked."""
        before, self._waited = self._waited, perf_counter() - now()
        return max(0.0, self._waited - before)

    def _timed(self, clock: Clock, method: Callable[..., object]) -> Callable[..., object]:
        may_yield = clock.hook in ("offer", "choices", "marks", "highlights")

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
                clock.calls += 1
                clock.seconds += own - self._reading
                self._nested = outer + seconds

        return timed


def _noting(clock: Clock, offer: Callable[..., object]) -> Callable[..., object]:
    def noting(pos: object, actions: list[object]) -> object:
        before = actions.copy()
        returned = offer(pos, actions)
        known = set(map(id, before))
        given = returned if isinstance(returned, list | tuple) else [returned] if returned else []
        clock.added = clock.added or not known.issuperset(map(id, [*actions, *given]))
        clock.dropped = clock.dropped or not known.issubset(map(id, actions))
        return returned

    return noting
