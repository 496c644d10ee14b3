"""Which of the cases that a game's rules left open matter in play."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from designlab.core.errors import DesignLabError, quoted
from designlab.core.game.game import Game
from designlab.core.game.options import Option, refuse_unknown
from designlab.core.play.match import checked_seed
from designlab.experiments.results.differences import Difference
from designlab.experiments.results.estimates import Estimate, share_of
from designlab.experiments.results.measures import MeasuresLike
from designlab.experiments.results.results import Results
from designlab.experiments.run.plan import GAMES, MAX_TURNS, planned
from designlab.experiments.run.playtest import Experiment, blocking, side_by_side
from designlab.experiments.studies.compare import Comparison, checked_names
from designlab.experiments.studies.sweep import label

_AS_IT_STANDS = "as it stands"


@dataclass(frozen=True)
class Ranked:
    """One alternative reading.

    largest: the difference that it makes most of. None if nothing varied.
    changed: the share of games that, on the same dice, had another result or length.
    """

    name: str
    largest: Difference | None
    changed: Estimate


class Readings(Comparison):
    """A Comparison whose `ranking` puts first the readings that change play most.

    untried: the readings for which no alternative is known.
    """

    def __init__(
        self,
        results: Mapping[str, Results],
        untried: Sequence[str],
        on: str | Iterable[str] | None = None,
    ) -> None:
        super().__init__(results, on)
        self.untried = tuple(untried)
        ranked = []
        for name in self.variants:
            pairs = self._pairs(name).values()
            ranked.append(Ranked(name, self._largest(name), share_of(sum(pairs), len(pairs))))
        self.ranking = tuple(sorted(ranked, key=_weight, reverse=True))


@blocking
def readings(
    game: Game,
    bots: object = "greedy",
    games: int = GAMES,
    *,
    seed: int | None = None,
    alternatives: Mapping[str, Iterable[Any]] | None = None,
    on: str | Iterable[str] | None = None,
    swap: bool = True,
    max_turns: int = MAX_TURNS,
    measures: MeasuresLike = None,
    workers: int | None = None,
    executor: object = None,
    progress: bool = True,
) -> Experiment[Readings]:
    """Rank the cases that a game's rules leave open, by how much they change play.

    Those are its options in the group "reading". It plays each alternative of each.

    alternatives: the values to try for some options, in place of those that they list.

    The other arguments are those of `compare`.

    A number is tried one lower and one higher. Readings that make a clear difference come first, by
    its size in standard deviations, and the rest by the share of games that they changed.
    """
    if not isinstance(game, Game):
        raise DesignLabError(
            f"readings takes a game, such as dl.games.bomb_drop(), not {quoted(game)}."
        )
    values = {
        name: _usual_values(option, game.settings[name])
        for name, option in game.options.items()
        if option.group == "reading"
    }
    if not isinstance(given := alternatives or {}, Mapping):
        raise DesignLabError("alternatives takes a dict, as in alternatives={'dice': ['2d6']}.")
    refuse_unknown(game.name, given, game.options)
    for name, some in given.items():
        values[name] = list(some) if isinstance(some, list | tuple | range) else [some]
    variants = {_AS_IT_STANDS: game} | {
        label({name: value}): game.replace(**{name: value})
        for name, some in values.items()
        for value in some
        if repr(value) != repr(game.settings[name])
    }
    if len(variants) < 2:
        raise DesignLabError(
            f"{game.name} has no readings to try. For other options, use dl.sweep."
        )
    seed, on = checked_seed(seed), checked_names(on)
    plans = {k: planned(v, bots, seed, max_turns, measures, swap) for k, v in variants.items()}
    conclude = partial(Readings, untried=[name for name, some in values.items() if not some], on=on)
    return side_by_side(plans, conclude, games, workers, executor, progress)


def _usual_values(option: Option, setting: Any) -> list[Any]:
    if option.choices is not None:
        return list(option.choices)
    if isinstance(setting, bool):
        return [not setting]
    if not isinstance(setting, int):
        return []
    lowest = 0 if option.minimum is None else option.minimum
    highest = setting + 1 if option.maximum is None else option.maximum
    return [value for value in (setting - 1, setting + 1) if lowest <= value <= highest]


def _weight(ranked: Ranked) -> tuple[float, float]:
    """Clear differences by their size. The size of the others is mostly noise."""
    largest, changed = ranked.largest, ranked.changed
    return largest.effect if largest and largest.clear else 0, changed.value if changed.games else 0
