"""The pages of playtests side by side: comparisons, sweeps, tournaments and skill ladders."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from designlab.core.errors import listed
from designlab.core.names import capitalised
from designlab.display.charts import Chart, bar_chart, line_chart, matrix_chart
from designlab.display.page import DataTable, Figure, Page, Test, note
from designlab.display.pages import page_for, page_of
from designlab.display.pages.playtest import (
    headed,
    heat_figure,
    metrics_page,
    playtest_page,
    series_of,
    topic_title,
)
from designlab.experiments.results.differences import TRY_OTHER_BOTS, Difference
from designlab.experiments.results.estimates import games_of
from designlab.experiments.results.heat_map import HeatMap
from designlab.experiments.results.report import Report
from designlab.experiments.results.results import Results
from designlab.experiments.studies.challenge import Challenge
from designlab.experiments.studies.compare import Comparison
from designlab.experiments.studies.metrics import Metrics
from designlab.experiments.studies.readings import Readings
from designlab.experiments.studies.skill_ladder import Ladder
from designlab.experiments.studies.sweep import Sweep, label
from designlab.experiments.studies.tournament import Tournament

_MOST_SENTENCES = 3
_MOST_ROWS = 60
_MOST_LINES = 6
_FARTHEST = 1e100

page_for.register(Results, playtest_page)
page_for.register(Metrics, metrics_page)


def report_page(report: Any, event: str | None = None) -> Page:
    """`event` chooses the heat map of a single playtest."""
    return playtest_page(report, event) if isinstance(report, Results) else page_of(report)


@page_for.register(HeatMap)
def _heat_page(heat: HeatMap) -> Page:
    return Page(content=[heat_figure(heat), note(f"From {heat.source}.")])


@page_for.register(Challenge)
def _challenge(report: Challenge) -> Page:
    return Page(headed(report.results.game.name, "challenge"), findings=report._sentences())


@page_for.register(Comparison)
def _comparison(report: Comparison) -> Page:
    names = dict.fromkeys(each.game.name for each in report.results.values())
    page = Page(headed(listed(names), f"against “{report.baseline}”"), source=report._source())
    page.cautions = report.cautions
    clear = sorted((d for d in report.differences if d.clear), key=lambda found: -found.effect)
    doubts = [v for v in report.variants if not any(found.variant == v for found in clear)]
    page.findings = [found.sentence for found in clear[:_MOST_SENTENCES]]
    page.findings += map(report._sentence, doubts[: _MOST_SENTENCES - len(page.findings)])
    if isinstance(report, Sweep) and report.fairest is not None:
        page.findings.append(report._fairness())
    for name, group in groupby(report.differences, lambda found: found.quantity.name):
        title = capitalised(name)
        found = list(group)
        chart = _values_chart(page, report, title, found)
        page.figures.append(Figure(title, chart, _known_in(report, found)))
    shown = sorted(report.differences, key=lambda found: report.variants.index(found.variant))
    if len(shown) > _MOST_ROWS:
        shown = sorted(shown, key=lambda found: -found.effect)[:_MOST_ROWS]
    if shown:
        heads = ["Variant", "Quantity", "Difference", "95% interval", "Verdict"]
        rows = [[d.variant, d.quantity.name, d.figure(), _interval(d), _verdict(d)] for d in shown]
        caption = _corrected(len(report.differences))
        if len(shown) < len(report.differences):
            caption += f" These are the {len(shown)} largest; summary() has all."
        caption = (caption + _idle_note(shown)).strip()
        page.figures.append(Figure("Differences", DataTable(heads, rows, texts=2), caption))
    return page


def _known_in(report: Comparison, found: list[Difference]) -> str:
    """How many pooled games stand behind each bar, where it is not all."""
    values = {report.baseline: found[0].before} | {each.variant: each.after for each in found}
    return " ".join(
        f"“{name}”: known for {value.games:,} of {games_of(len(report[name]))}."
        for name, value in values.items()
        if not report[name].bots and value.games < len(report[name])
    )


def _values_chart(page: Page, report: Comparison, title: str, found: list[Difference]) -> Chart:
    quantity = found[0].quantity
    values = {report.baseline: found[0].before} | {each.variant: each.after for each in found}
    # Behind a score or a mean stand all the games. Behind a share, those that it counts.
    is_count = quantity.is_share and not quantity.name.endswith(("'s score", "' score"))
    picks = {
        name: page.pick(f"{name}: {quantity.name}", quantity.read, name)
        if is_count
        else page.pick(name, key=name)
        for name in values
    }
    told = f"{title}: " + "; ".join(f"{name} {value}" for name, value in values.items())
    if isinstance(report, Sweep) and (lines := _lines(report)):
        option, xs, names = lines
        series = [
            series_of([values[name] for name in line], [picks[name] for name in line], legend)
            for legend, line in names.items()
        ]
        if len(series) > 1:
            # Lines that cross could not each be clicked.
            return bar_chart(told, [f"{option}={x}" for x in xs], series, percent=quantity.is_share)
        return line_chart(told, xs, series, x_label=option, percent=quantity.is_share, include=())
    labels: Sequence[str] = list(values)
    if isinstance(report, Sweep):
        labels = [", ".join(map(str, report.settings[name].values())) for name in values]
    bars = series_of(list(values.values()), list(picks.values()))
    return bar_chart(told, labels, [bars], percent=quantity.is_share)


def _lines(report: Sweep) -> tuple[str, list[float], dict[str, list[str]]] | None:
    """An option that is a number, its values, and a line of variants for each other setting."""
    points = report.settings
    for option in points[report.baseline]:
        values = [point[option] for point in points.values()]
        # An axis has no place for infinity, which often stands for "no limit".
        fits = all(type(value) in (int, float) and abs(value) < _FARTHEST for value in values)
        if fits and len(xs := sorted(set(values))) > 2:
            lines: dict[str, list[str]] = {}
            for name, _ in sorted(zip(points, values, strict=True), key=lambda pair: pair[1]):
                rest = {k: v for k, v in points[name].items() if k != option}
                lines.setdefault(label(rest), []).append(name)
            if len(lines) <= _MOST_LINES and all(len(line) == len(xs) for line in lines.values()):
                return option, xs, lines
    return None


@page_for.register(Readings)
def _readings(report: Readings) -> Page:
    page = Page(
        _title(report, "which readings matter"), source=report._source(), findings=[report.sentence]
    )
    page.cautions = report.cautions
    rows = []
    for ranked in report.ranking:
        found = ranked.largest
        cells = [found.quantity.name, found.figure(), _interval(found)] if found else ["–"] * 3
        rows.append([ranked.name, *cells, _verdict(found) if found else "–"])
    caption = f"Clear differences come first, by size. {_corrected(len(report.differences))}"
    caption += _idle_note(report.differences)
    if report.untried:
        caption += f" Not tried: {listed(report.untried)}. Give values in alternatives=."
    heads = ["Reading", "Changes most", "By", "95% interval", "Verdict"]
    page.figures.append(Figure("Ranking", DataTable(heads, rows, texts=2), caption))
    names = [ranked.name for ranked in report.ranking]
    changed = [ranked.changed for ranked in report.ranking]
    title = "Games that went differently"
    told = "; ".join(f"{name} {share}" for name, share in zip(names, changed, strict=True))
    picks = [
        page.pick(f"{name}: went differently", _among(report._pairs(name)), name)
        if share.value > 0
        else None
        for name, share in zip(names, changed, strict=True)
    ]
    bars = series_of(changed, picks)
    chart = bar_chart(f"{title}: {told}", names, [bars], percent=True)
    caption = (
        "Another result or length on the same dice. A small change can do that, and favour nobody."
    )
    page.figures.append(Figure(title, chart, caption))
    return page


@page_for.register(Tournament)
def _tournament(report: Tournament) -> Page:
    page = Page(_title(report, "tournament"), source=report._source(), findings=[report.sentence])
    rows, names = [], report.entrants
    for a in names:
        scores = [None if a == b else report.score(a, b) for b in names]
        picks = [None if a == b else page.pick(f"{a} against {b}", key=(a, b)) for b in names]
        rows.append(series_of(scores, picks, a))
    title = "Each row's score against each column"
    chart = matrix_chart(f"{title}. {report.sentence}", rows, report.par)
    caption = f"Bold scores clearly differ from {report.par:.0%}. Unfinished games are left out."
    caption += _uncontested(report)
    if report.par < 0.5:
        caption += " The row plays one side, and the column all the others."
    page.figures.append(Figure(title, chart, caption))
    pairs = [
        [f"{a} against {b}", *_score_cells(report.score(a, b), games)]
        for (a, b), games in report.results.items()
    ]
    table = DataTable(["Pair", "Score", "95% interval", "Unfinished"], pairs)
    page.figures.append(Figure("Pairs", table, _corrected(len(pairs))))
    return page


@page_for.register(Ladder)
def _ladder(report: Ladder) -> Page:
    first = next(iter(report.results.values()))
    swapped = "" if report._gain else "seats swapped, "
    source = f"{sum(map(len, report.results.values())):,} games, {swapped}seed {first.seed}"
    page = Page(_title(report, "luck against skill"), source=source, findings=[report.sentence])
    names = [" against ".join(each._line_up()[:2]) for each in report.results.values()]
    is_alone, aim = report._gain is not None, report._quantity
    picks = [page.pick(name, key=key) for name, key in zip(names, report.scores, strict=True)]
    chart = bar_chart(
        report.sentence,
        [f"{budget:,}" + f" against {budget // 2:,}" * (not is_alone) for budget in report.scores],
        [series_of(list(report.scores.values()), picks)],
        percent=aim.is_share,
        include=(0, 1) if aim.is_share else (),
        reference=None if is_alone else report.par,
        dots=True,
    )
    title = f"{aim.phrase} at each budget" if is_alone else "The score of twice the budget"
    page.figures.append(Figure(title, chart, "" if is_alone else _uncontested(report).strip()))
    rows = [
        [name, *_score_cells(score, report[budget])]
        for name, (budget, score) in zip(names, report.scores.items(), strict=True)
    ]
    table = DataTable(["Rung", "Score", "95% interval", "Unfinished"], rows)
    page.figures.append(Figure("Rungs", table, _corrected(len(rows))))
    return page


def _among(chosen: dict[int, bool]) -> Test:
    return lambda row: chosen.get(row.number)


def _title(report: Report[Any], topic: str) -> str:
    return topic_title(next(iter(report.results.values())), topic)


def _score_cells(score: Any, games: Results) -> list[str]:
    unfinished = sum(not row.finished for row in games.rows)
    return [score.figure(), score.interval(), f"{unfinished:,} of {len(games):,}"]


def _uncontested(report: Report[Any]) -> str:
    count = sum(
        row.finished and not row.drawn and len(row.winners) in (0, len(each.game.players))
        for each in report.results.values()
        for row in each.rows
    )
    return f" The scores leave out {games_of(count)} that all lost or all won." if count else ""


def _interval(found: Difference) -> str:
    return "–" if found.is_idle or not found.is_known else found.interval()


def _idle_note(differences: Sequence[Difference]) -> str:
    if not any(found.is_idle for found in differences):
        return ""
    return f" “No game changed”: each went as its twin on the same dice did. {TRY_OTHER_BOTS}"


def _verdict(found: Difference) -> str:
    if found.is_idle:
        return "no game changed"
    if found.clear:
        return "clear"
    if not found.is_known:
        return "unknown"
    return "cannot tell" + (f" (try {found.games_needed:,} games)" if found.games_needed else "")


def _corrected(count: int) -> str:
    return f"The intervals are widened so that all {count:,} hold at once." if count > 1 else ""
