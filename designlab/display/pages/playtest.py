"""The pages of one playtest and of its design metrics."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from math import floor, isfinite
from typing import TYPE_CHECKING

from designlab.core.names import capitalised, counted
from designlab.core.play.ratings import BEST
from designlab.display.board import heat_svg
from designlab.display.chart_axes import tick_text, ticks
from designlab.display.charts import Series, bar_chart, column_chart
from designlab.display.page import DataTable, Figure, Page, Picture, Test
from designlab.experiments.results import quantities
from designlab.experiments.results.estimates import Estimate, Sample, games_of, share_of
from designlab.experiments.studies.metrics import MEANINGS

if TYPE_CHECKING:
    from designlab.experiments.results.heat_map import HeatMap
    from designlab.experiments.results.quantities import Quantity
    from designlab.experiments.results.results import Results
    from designlab.experiments.studies.metrics import Metrics

_MOST_BARS = 12
_MOST_HISTOGRAMS = 8
_MOST_REMARKS = 200
_BINS = 16
_USUAL_HEAT = ("capture", "move")


def playtest_page(results: Results, event: str | None = None) -> Page:
    page = Page(_game_title(results), source=results._source(), cautions=results.cautions)
    if not results.rows:
        return page
    outcomes, points = results._outcomes(), results._points()
    if outcomes:
        page.findings.append(", ".join(f"{q.name} {results._estimate(q)}" for q in outcomes) + ".")
    if points:
        means = (f"{name} {results._estimate(q)}" for name, q in _by_owner(points).items())
        page.findings.append(f"Mean points: {', '.join(means)}.")
    if results._is_swapped() and (name := results._bot_names()[0]) in results._bot_sides():
        sides = results.game.equipment.sides
        score = results._estimate(quantities.score("", sides, 0, follows_bot=True))
        told = f"takes {score} of the wins" if points else f"scores {score}"
        even = f", where an even share is {1 / sides.count:.0%}" * (sides.count > 2)
        if any(map(quantities.is_lost_by_all, results.rows)):
            rival = results._estimate(quantities.score("", sides, 1, follows_bot=True))
            even = f", and {'its rival' if sides.count == 2 else 'the next side'} {rival}"
        page.findings.append(f"The bot {name} {told} in the finished games{even}.")
    cut_off = results.max_turns and not all(row.finished for row in results.rows)
    cap = f"Unfinished games were cut off after {results.max_turns:,} turns." if cut_off else ""
    cap = f"{results._sharing()} {cap}".strip()
    _add_bars(page, results, "Results", outcomes, "{}", cap)
    _add_points(page, results, points)
    _add_bars(page, results, "How games end", results._endings(), "Ending: {}")
    _add_histogram(page, results, "Length in turns", quantities.LENGTH)
    _add_bars(page, results, "Events in a game", results._events(), "Games with: {}")
    _add_cards(page, results)
    measures = results._measures()
    _add_bars(page, results, "Measures", [q for q in measures if q.is_share], "Measure: {}")
    for quantity in [q for q in measures if not q.is_share][:_MOST_HISTOGRAMS]:
        _add_histogram(page, results, capitalised(quantity.name), quantity)
    _add_ratings(page, results)
    page.events = sorted({name for row in results.rows for name in row.squares or ()})
    choices = [name for name in (event, *_USUAL_HEAT, *page.events) if name in page.events]
    if choices and results.start.view().to_dict()["board"]:
        page.figures.append(heat_figure(results.heat_map(choices[0])))
        page.events.sort(key=lambda name: name != choices[0])
    return page


def metrics_page(metrics: Metrics) -> Page:
    results = metrics.results
    page = Page(topic_title(results, "design metrics"), source=results._source())
    page.cautions = results.cautions
    rows = [
        [capitalised(name), MEANINGS[name], e.figure(), e.interval(), f"{e.games:,}"]
        for name, e in metrics.items()
    ]
    table = DataTable(["Metric", "What it is", "Estimate", "95% interval", "Games"], rows, texts=2)
    page.figures.append(Figure("", table, "For luck against skill, see dl.skill_ladder."))
    for quantity in (quantities.LENGTH, *results._measures()):
        _add_histogram(page, results, capitalised(quantity.name), quantity)
    return page


def series_of(
    estimates: Sequence[Estimate | None], picks: Sequence[str | None], name: str = ""
) -> Series:
    known = [e if e is not None and e.games else None for e in estimates]
    return Series(
        name,
        [e and e.value for e in known],
        intervals=[(e.low, e.high) if e and isfinite(e.high - e.low) else None for e in known],
        notes=[str(e) for e in known],
        picks=picks,
    )


def heat_figure(heat: HeatMap) -> Figure:
    means = heat.means()
    total, hottest = sum(means.values()), max(means, key=lambda square: means[square])
    shares = {square: Fraction(mean / total) for square, mean in means.items()}
    caption = (
        f"Each square's share, estimated from {games_of(heat.games)}. "
        f"The most is on {hottest}: {heat[hottest]} a game."
    )
    svg = heat_svg(heat.start, shares)
    picture = Picture(svg, f"A heat map of “{heat.event}”. {caption}")
    return Figure(f"Where: {heat.event}", picture, caption)


def topic_title(results: Results, topic: str) -> str:
    """A variant's changes go in brackets, since the topic takes the colon."""
    name, title = results.game.name, _game_title(results)
    if title.startswith(f"{name}: "):
        title = f"{name} ({title.removeprefix(f'{name}: ')})"
    return headed(title, topic)


def headed(subject: str, topic: str) -> str:
    return f"{subject}{',' if ':' in subject else ':'} {topic}"


def _game_title(results: Results) -> str:
    title = repr(results.game).removeprefix("<Game ").removesuffix(">")
    is_later = results.start != results.game.start()
    return f"{title}, from turn {results.start.turn}" if is_later else title


def _add_bars(
    page: Page, results: Results, title: str, bars: Sequence[Quantity], pick: str, caption: str = ""
) -> None:
    if not bars:
        return
    rows = [(quantity, results._estimate(quantity)) for quantity in bars]
    if title != "Results":
        rows.sort(key=lambda row: -row[1].value)
        if len(rows) > _MOST_BARS:
            caption = f"{len(rows) - _MOST_BARS:,} rarer ones are left out."
            del rows[_MOST_BARS:]
    if len(sizes := {estimate.games for _, estimate in rows}) == 1:
        caption = f"{caption} {_known_for(sizes.pop(), results)}".strip()
    labels = [capitalised(quantity.name) for quantity, _ in rows]
    picks = [
        page.pick(capitalised(pick.format(q.name)), q.read) if e.value else None for q, e in rows
    ]
    told = "; ".join(f"{quantity.name} {estimate}" for quantity, estimate in rows)
    series = series_of([estimate for _, estimate in rows], picks)
    chart = bar_chart(f"{title}: {told}", labels, [series], percent=bars[0].is_share)
    page.figures.append(Figure(title, chart, caption))


def _by_owner(points: Sequence[Quantity]) -> dict[str, Quantity]:
    return {re.sub("'s? points$", "", quantity.name): quantity for quantity in points}


def _add_points(page: Page, results: Results, points: Sequence[Quantity]) -> None:
    """The spread of each side's points on one scale, and a table of everyone's."""
    samples = {name: q.sample(results.rows) for name, q in _by_owner(points).items()}
    samples = {name: sample for name, sample in samples.items() if sample.size}
    if not samples:
        return
    sides = list(samples.items())[: results.game.equipment.sides.count]
    bins = _Bins([value for _, sample in sides for value in sample.values])
    for quantity in points[: len(sides)]:
        _add_histogram(page, results, quantity.name, quantity, bins)
    rows = []
    for name, sample in samples.items():
        ordered = sorted(sample.values)
        low, *middle, high = (
            tick_text(ordered[round(part * (sample.size - 1) / 4)], False) for part in range(5)
        )
        rows.append([name, middle[1], _span(middle[0], middle[2]), _span(low, high)])
    table = DataTable(["", "Median", "Middle half", "Least to most"], rows)
    known = _known_for(sides[0][1].size, results)
    page.figures.append(
        Figure("Spread of points", table, f"As seen in these games. {known}".strip())
    )


def _add_cards(page: Page, results: Results) -> None:
    cards = results.cards if any(row.cards for row in results.rows) else {}
    if not cards:
        return
    uses = {"Draws": "draws", "Plays": "plays", "Gains": "gains"}
    uses = {k: use for k, use in uses.items() if any(getattr(c, use).value for c in cards.values())}
    who, won = ("player", "won_when_played") if "Plays" in uses else ("holder", "won_when_held")
    rows = [
        [name, *(str(getattr(card, use)) for use in uses.values()), str(e), f"{e.games:,}"]
        for name, card in cards.items()
        for e in [getattr(card, won)]
    ]
    headings = ["Card", *(f"{use} a game" for use in uses), f"Its {who} won", "In games"]
    caption = (
        "Estimates with 95% intervals. A card may only go with winning, and not cause it. To find "
        "out, vary its copies in dl.sweep."
    )
    page.figures.append(Figure("Cards", DataTable(headings, rows), caption))


class _Bins:
    """The columns of a histogram of some values."""

    def __init__(self, values: Sequence[float]) -> None:
        self._is_whole = all(value == int(value) for value in values)
        self._first, second, *_ = ticks(values, _BINS, whole=self._is_whole)
        self._step = second - self._first
        self.indices = range(self.index(min(values)), self.index(max(values)) + 1)

    def index(self, value: float) -> int:
        return floor((value - self._first) / self._step + 1e-9)

    def ends(self, index: int) -> tuple[str, str]:
        low, high = (self._first + self._step * n for n in (index, index + 1))
        return tick_text(low, False), tick_text(high - self._is_whole, False)


def _add_histogram(
    page: Page, results: Results, title: str, quantity: Quantity, shared: _Bins | None = None
) -> None:
    sample = quantity.sample(results.rows)
    if not sample.size:
        return
    bins = shared or _Bins(sample.values)

    def within(index: int) -> Test:
        return lambda row: (value := quantity.read(row)) is not None and bins.index(value) == index

    counts = Counter(map(bins.index, sample.values))
    labels, picks, shares = [], [], []
    for index in bins.indices:
        low, high = bins.ends(index)
        name = f"{title}: {low}" + f" to {high}" * (high != low)
        labels.append(_span(low, high))
        picks.append(page.pick(name, within(index)) if counts[index] else None)
        share = share_of(counts[index], sample.size)
        if sample.over_trainings[1]:
            inside = (bins.index(value) == index for value in sample.values)
            share = Sample(zip(sample.clusters, inside, strict=True), is_share=True).estimate()
        shares.append(share)
    caption = f"Mean {sample.estimate()}. {_known_for(sample.size, results)}".strip()
    chart = column_chart(
        f"{title}. {caption}", labels, [series_of(shares, picks)], percent=True, height=110
    )
    page.figures.append(Figure(title, chart, caption))


def _add_ratings(page: Page, results: Results) -> None:
    given = [(row, rating) for row in results.rows for rating in row.ratings]
    if stars := sum(rating.stars is not None for _, rating in given):
        mean = results.rating
        page.findings.append(
            f"Rated {mean} out of {BEST}, from {counted(stars, 'rating')} "
            f"of {games_of(mean.games)}."
        )
    remarks = [
        [row.file or f"Game {row.number}", by or "", remark, f"{stars:g}" if stars else ""]
        for row, (stars, remark, by) in given
        if remark
    ]
    if remarks:
        more = len(remarks) - _MOST_REMARKS
        table = DataTable(["Game", "By", "Remark", "Rating"], remarks[:_MOST_REMARKS], texts=3)
        rest = f"{more:,} more are in to_pandas()." if more > 0 else ""
        page.figures.append(Figure("Remarks", table, rest))


def _known_for(games: int, results: Results) -> str:
    return f"Known for {games:,} of {games_of(len(results))}." if games < len(results) else ""


def _span(low: str, high: str) -> str:
    """A dash beside a minus sign would be hard to read."""
    if low == high:
        return low
    return f"{low} to {high}" if low.startswith("−") else f"{low}–{high}"
