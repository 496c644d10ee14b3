"""Variants of a game beside a baseline."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from designlab.core.engine.randomness import draw
from designlab.core.errors import DesignLabError, hint, quoted, warn
from designlab.core.play.match import checked_seed
from designlab.experiments.results import quantities
from designlab.experiments.results.cautions import Cautioned
from designlab.experiments.results.differences import Difference, difference, idle_sentence
from designlab.experiments.results.estimates import corrected, games_of
from designlab.experiments.results.measures import MeasuresLike
from designlab.experiments.results.quantities import Quantity
from designlab.experiments.results.report import Report
from designlab.experiments.results.results import Results
from designlab.experiments.results.rows import Row, outcome_of
from designlab.experiments.run.plan import GAMES, MAX_TURNS, Start, planned
from designlab.experiments.run.playtest import Experiment, blocking, side_by_side

MOST_VARIANTS = 500


class Comparison(Cautioned, Report[str]):
    """Each variant against the first, the `baseline`.

    differences: one for each variant and quantity. Their intervals all hold at once with 95%.
    """

    def __init__(
        self, results: Mapping[str, Results], on: str | Iterable[str] | None = None
    ) -> None:
        super().__init__(results)
        self.baseline, *self.variants = self.results
        compared = []
        has_points = any(row.points for each in self.results.values() for row in each.rows)
        for asked in _quantities(list(self.results.values()), checked_names(on)):
            is_unclear = has_points and asked.is_share
            quantity = replace(asked, unit="percentage points") if is_unclear else asked
            before, *afters = (quantity.sample(each.rows) for each in self.results.values())
            seen = {value for sample in (before, *afters) for value in sample.values}
            # What never varies, such as draws in a game that has none, would only widen the rest.
            if on is not None or len(seen) > 1:
                pairs = zip(self.variants, afters, strict=True)
                compared += [(name, quantity, before, after) for name, after in pairs]
        confidence = corrected(len(compared))
        self._idle = set(filter(self._is_idle, self.variants))
        self.differences = tuple(
            difference(*each, confidence, self._observed_baseline(each[0]), each[0] in self._idle)
            for each in compared
        )

    @property
    def clear(self) -> bool:
        """Whether any difference is beyond what chance explains."""
        return any(found.clear for found in self.differences)

    @property
    def sentence(self) -> str:
        """The largest clear difference in plain words, or else what the sample cannot tell."""
        clear = [found for found in self.differences if found.clear]
        if clear:
            return max(clear, key=lambda found: found.effect).sentence
        return self._sentence(
            next((v for v in self.variants if self._differs(v)), self.variants[0])
        )

    def difference(self, quantity: str | None = None, variant: str | None = None) -> Difference:
        """One difference, such as that in "turns". By default the first variant's first."""
        variant = self.variants[0] if variant is None else variant
        if variant not in self.variants:
            raise DesignLabError(f"{quoted(variant)} is no variant. {hint(variant, self.variants)}")
        own = {d.quantity.name: d for d in self.differences if d.variant == variant}
        for name, found in own.items():
            if quantity is None or name in (quantity, quantities.respelt(str(quantity))):
                return found
        raise DesignLabError(
            f"{quoted(quantity)} was not compared: it never varied, or is not in `on`. "
            f"{hint(quantity, own)}"
        )

    def __repr__(self) -> str:
        return "\n".join([*self._caution_lines(), super().__repr__()])

    def _playtests(self) -> Mapping[str, Results]:
        return self.results

    def _observed_baseline(self, variant: str) -> str | None:
        """The baseline, if either's games were pooled or selected: more than a rule may differ."""
        pair = self[self.baseline], self[variant]
        return self.baseline if any(not each.bots or each._is_selection for each in pair) else None

    def _is_idle(self, variant: str) -> bool:
        """Whether each game had the same dice, result, length and counts as in the baseline."""
        before, after = self[self.baseline].rows, self[variant].rows
        if self._observed_baseline(variant) is not None or not 1 < len(before) == len(after):
            return False
        return all(
            a.seed is not None and _game_summary(a) == _game_summary(b)
            for a, b in zip(before, after, strict=True)
        )

    def _largest(self, variant: str) -> Difference | None:
        own = [found for found in self.differences if found.variant == variant]
        return max(own, key=lambda found: (found.clear, found.effect), default=None)

    def _sentence(self, variant: str) -> str:
        largest, games = self._largest(variant), min(len(self[variant]), len(self[self.baseline]))
        if largest is not None and largest.clear:
            return largest.sentence
        if variant in self._idle:
            return idle_sentence(variant)
        question, sameness = f"what “{variant}” changes", f"“{variant}” changed"
        if (beside := self._observed_baseline(variant)) is not None:
            question = f"how “{variant}” differs from “{beside}”"
            sameness = f"“{variant}” differed from “{beside}” in"
        if games < 2:
            return f"There are too few games to tell {question}."
        if largest is None or not self._differs(variant):
            if not (self[variant].length.games and self[self.baseline].length.games):
                return f"{sameness} no result in {games_of(games)}. Lengths were not recorded."
            return f"{sameness} neither the result nor the length in {games_of(games)}."
        return self.difference(None, variant).sentence

    def _pairs(self, variant: str) -> dict[int, bool]:
        """Whether each game that both played on the same dice went differently, by its number."""
        before = {(r.seed, r.rotation): r for r in self[self.baseline].rows if r.seed is not None}
        return {
            row.number: (row.winner, row.reason, row.details, row.turns)
            != (paired.winner, paired.reason, paired.details, paired.turns)
            for row in self[variant].rows
            if row.seed is not None and (paired := before.get((row.seed, row.rotation))) is not None
        }

    def _differs(self, variant: str) -> bool:
        pairs = self._pairs(variant)
        has_changed = any(abs(d.value) > 0 for d in self.differences if d.variant == variant)
        return not pairs or any(pairs.values()) or has_changed

    def _labels(self, key: str) -> Mapping[str, Any]:
        return {"variant": key}

    def _records(self) -> list[dict[str, Any]]:
        return [
            {
                **self._labels(found.variant),
                "quantity": found.quantity.name,
                "baseline": found.before.value,
                "value": found.after.value,
                "difference": found.value,
                "low": found.low,
                "high": found.high,
                "clear": found.clear,
                "games needed": found.games_needed,
            }
            for found in self.differences
        ]


@blocking
def compare(
    variants: Mapping[str, Start | Results] | Sequence[Start | Results],
    bots: object = "greedy",
    games: int = GAMES,
    *,
    seed: int | None = None,
    on: str | Iterable[str] | None = None,
    same_dice: bool = True,
    swap: bool = True,
    max_turns: int = MAX_TURNS,
    measures: MeasuresLike = None,
    workers: int | None = None,
    executor: object = None,
    progress: bool = True,
) -> Experiment[Comparison]:
    """Play each variant, and say how it differs from the first.

    variants: games or positions, by name. A Results stands as it is, and is not played again.
    on: what to compare. By default the first player's score, any points, "draws", "unfinished",
    "turns" and the measures. It also takes "White wins", an ending such as "checkmate", or an
    event's name.
    same_dice: every variant gets the same seeds, which makes differences easier to see.
    swap: where the bots differ, each set of dice is played with each in each seat.

    The other arguments are those of `playtest`.

    "No game changed" means that every game went as the baseline's did on the same dice. The change
    may never have come into play, so try other bots. Where either side was pooled or picked with
    `where`, more than a rule may differ, so the sentence names no cause.

    The correction for many comparisons covers the differences, but not the bars of each playtest.
    `games_needed` rests on the size seen, which is itself uncertain, so it is only a guide.
    """
    named, seed, plans = _named(variants), checked_seed(seed), {}
    names = checked_names(on)
    for index, (name, start) in enumerate(named.items()):
        if not isinstance(start, Results):
            own_seed = seed if same_dice or not index else draw(seed, 0, -index) % 10**9
            plans[name] = planned(start, bots, own_seed, max_turns, measures, swap)

    def conclude(fresh: Mapping[str, Results]) -> Comparison:
        return Comparison(
            {k: v if isinstance(v, Results) else fresh[k] for k, v in named.items()}, names
        )

    return side_by_side(plans, conclude, games, workers, executor, progress)


def checked_names(on: object) -> list[str] | None:
    if on is None:
        return None
    names = list(on) if isinstance(on, Iterable) and not isinstance(on, str) else [on]
    if not all(isinstance(name, str) for name in names):
        raise DesignLabError(
            f"on takes names, as in on=['turns', 'draws'], not {quoted(on)}. "
            "To compare a function of your own, give it in measures=."
        )
    return [str(name) for name in names]


def _game_summary(row: Row) -> tuple[object, ...]:
    return row.seed, row.rotation, outcome_of(row), row.turns, row.counts, row.measures


def _named(variants: object) -> dict[str, Any]:
    if isinstance(variants, list | tuple):
        variants = {f"variant {n}" if n else "baseline": v for n, v in enumerate(variants)}
    if not isinstance(variants, Mapping) or not 2 <= len(variants) <= MOST_VARIANTS:
        raise DesignLabError(
            f"compare takes 2 to {MOST_VARIANTS} games by name, as in "
            "dl.compare({'as written': game, 'changed': other}). "
            "To set bots against each other in one game, use dl.tournament(game, bots)."
        )
    named = {str(name): start for name, start in variants.items()}
    if len(named) < len(variants):
        raise DesignLabError("Two variants have the same name. Rename one.")
    return named


def _quantities(results: list[Results], on: list[str] | None) -> list[Quantity]:
    first = results[0]
    sides = first._sides
    # A score means the same in each only if the same sides play.
    alike = all(
        (each._sides.players, each._sides.teams) == (sides.players, sides.teams) for each in results
    )
    usual = _standings(results) if alike else []
    if not alike and all(each._sides.count == 1 for each in results):
        usual = [quantities.WON_GAMES, quantities.ALL_POINTS]
    if sides.count > 1 and any(quantities.is_lost_by_all(r) for each in results for r in each.rows):
        usual.append(quantities.losses(sides))
    usual += [quantities.DRAWS, quantities.UNFINISHED, quantities.LENGTH]
    usual += {q.name: q for each in results for q in each._measures()}.values()
    if on is None:
        return usual
    others = [q for each in results for q in each._events()]
    others += [quantities.where_recorded(q.name) for each in results for q in each._endings()]
    others += [quantities.wins(name, sides) for name in first._all_names()]
    others += [quantities.losses(sides), *first._points()]
    others += [first._score(name) for name in (*first.game.players, *sides.names) if alike]
    known = {quantity.name: quantity for quantity in (*others, *usual)}
    known |= {"length": quantities.LENGTH, "rating": known.get("rating", quantities.RATING)} | (
        {"score": first._score(None)} if alike else {}
    )
    wanted = list(dict.fromkeys(n if n in known else quantities.respelt(str(n)) for n in on))
    for name in wanted:
        # Only played games tell which events there are, and an error would throw them away.
        if name not in known and all(len(each) == each.asked for each in results):
            warn(f"No game had {quoted(name)} to compare. {hint(name, known)}")
    return [known[name] for name in wanted if name in known] or usual


def _standings(results: list[Results]) -> list[Quantity]:
    """How the sides did, the first to move first. Of two, the other's score says nothing new."""
    first, sides = results[0], results[0]._sides
    mover = sides.name_of(first.start.player)
    names = list(dict.fromkeys([mover, *sides.names])) if sides.count > 2 else [mover]
    points = list({q.name: q for each in results for q in each._points()}.values())
    # Beside points, or with no rival, "score" would be misread.
    says_wins = bool(points) or sides.count == 1
    found = [quantities.wins(n, sides) if says_wins else first._score(n) for n in names]
    bots = first._bot_names()
    if all(each._is_swapped() and each._bot_names() == bots for each in results):
        found += [first._score(name) for name in bots[:1] if name in first._bot_sides()]
    return found + points
