"""What a designer's rules cost in time, by rule and hook."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import fsum

from designlab.core.errors import DesignLabError
from designlab.core.game import rule_identity
from designlab.core.play.state import carried_over
from designlab.core.slices import finished
from designlab.experiments.check.cost_hints import hints_for
from designlab.experiments.check.hook_watch import extends_built_in
from designlab.experiments.check.stopwatch import Stopwatch, now
from designlab.experiments.results.estimates import Estimate, Sample, games_of
from designlab.experiments.run.plan import MAX_TURNS, Plan, Start, checked_count, planned

MOST_GAMES = 100_000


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
class Costs:
    """The `hooks` of a designer's rules, the dearest first, and `hints` on making them cheaper.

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

    def _repr_html_(self) -> str:
        from designlab.display.pages.costs_page import costs_html

        return costs_html(self)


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
    with a clock on every hook, and without your rules.
    """
    plan = planned(start, bots, seed, max_turns)
    games = checked_count("games", games, MOST_GAMES)
    game = plan.start.game
    # Tables are built in the first game, which must not count against any rule.
    _played(replace(plan, max_turns=min(plan.max_turns, 2)), 1)
    seconds, turns = _played(plan, games)
    total = fsum(seconds)
    own_copy = game.with_rules()
    stopwatch = Stopwatch(own_copy)
    _played(replace(plan, start=carried_over(plan.start, own_copy)), games, stopwatch)
    # The clocks slow a hook down a little, so its share is held to what there is to share.
    scale = min(1.0, total / max(stopwatch.total(), 1e-12))
    hooks = [
        HookCost(
            type(clock.rule).__name__,
            clock.hook,
            clock.calls / games,
            _milliseconds([lap * scale for lap in clock.laps]),
            fsum(clock.laps) * scale / total,
        )
        for clock in stopwatch.clocks
        if clock.calls
    ]
    hooks.sort(key=lambda cost: -cost.share)
    bot_names = " and ".join(dict.fromkeys(bot.name for bot in plan.bots))
    return Costs(
        game.name,
        tuple(hooks),
        tuple(hints_for(own_copy, stopwatch.clocks, total / scale)),
        _milliseconds(seconds),
        _slowdown(plan, games, total / max(turns, 1)) if hooks else None,
        f"Estimated on this machine from {games_of(games)} between {bot_names} bots, "
        f"seed {plan.seed}, with 95% intervals.",
    )


def _played(plan: Plan, games: int, stopwatch: Stopwatch | None = None) -> tuple[list[float], int]:
    """Each game's seconds, and all their turns."""
    seconds, turns = [], 0
    for number in range(games):
        before = now()
        played = finished(plan.playing(number))
        seconds.append(now() - before)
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
    own = [rule for rule in game.rules if not rule_identity.is_built_in(type(rule))]
    if any(extends_built_in(rule) for rule in own):
        return None
    try:
        bare = replace(plan, start=carried_over(plan.start, game.without(*own)))
        _played(replace(bare, max_turns=min(plan.max_turns, 2)), 1)
        seconds, turns = _played(bare, games)
    except DesignLabError:
        return None  # They are what makes it a game.
    return seconds_in_a_turn * turns / fsum(seconds) if turns else None
