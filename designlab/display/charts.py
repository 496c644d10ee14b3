"""Charts as SVG, so that one drawing serves a widget, a report and a reader with no kernel."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from itertools import groupby
from math import ceil, floor, isfinite, log10
from textwrap import wrap
from typing import Any

from designlab.core.displayed import Displayed
from designlab.display import chart_axes as axes
from designlab.display.art.drawings import shortened
from designlab.display.art.embedding import NAMESPACE
from designlab.display.chart_axes import LETTER, LINE, WIDTH, Scale, colour, line, text
from designlab.display.markup import escape

_MOST_DOTS = 30
_MOST_PLACES = 6
# A wide font's letter. A picture cannot measure its text, and must not cut it off.
_WIDE_LETTER = LETTER + 1
_LONGEST_BESIDE = 22
_MOST_LABEL_LINES = 3
# An image cannot see the page's colours, but it is told whether they are dark.
_IN_THE_DARK = (
    "<style>@media(prefers-color-scheme:dark){svg{color:#e8eaed}#sheet{fill:#1c1e21}}</style>"
)
_LONGEST_LABEL = 16
_ROW = 34


@dataclass(frozen=True)
class Series:
    """A value for each label or x of a chart. None leaves a gap.

    intervals: (low, high) for each value. notes: words for each value, shown on pointing at it.
    picks: what a click on each value reports. A value with None cannot be clicked.
    """

    name: str
    values: Sequence[Any]
    _: KW_ONLY
    intervals: Sequence[tuple[Any, Any] | None] = ()
    notes: Sequence[str] = ()
    picks: Sequence[str | None] = ()

    def value(self, index: int) -> float | None:
        value = self.values[index]
        return None if value is None or not isfinite(value) else float(value)

    def interval(self, index: int) -> tuple[Any, Any] | None:
        return self.intervals[index] if self.intervals else None


@dataclass(frozen=True, repr=False)
class Chart(Displayed):
    """A drawn chart. Put it on a page, or give `to_dict()` to the front end's Chart."""

    description: str
    shapes: str
    height: float

    def svg(self, *, paper: bool = True) -> str:
        """With `paper` it stands alone. Without, it takes the page's colours."""
        pad = 8 * paper
        box = (-pad, -pad, WIDTH + 2 * pad, ceil(self.height) + 2 * pad)
        sheet = (
            f'{_IN_THE_DARK}<rect id="sheet" x="{-pad}" y="{-pad}" width="100%" height="100%" '
            'rx="6" fill="#fff"/>'
        )
        alone = f' width="{box[2] * 1.15:.0f}" color="#16191d" font-family="system-ui,sans-serif"'
        return (
            f'<svg xmlns="{NAMESPACE}" viewBox="{" ".join(map(str, box))}"'
            f'{alone * paper} font-size="13" fill="currentColor">{sheet * paper}{self.shapes}</svg>'
        )

    def to_dict(self) -> dict[str, str]:
        return {"svg": self.svg(paper=False), "description": self.description}

    def __repr__(self) -> str:
        return f"<Chart: {self.description}>"


def line_chart(
    description: str,
    xs: Sequence[float],
    series: Sequence[Series],
    *,
    x_label: str = "",
    y_label: str = "",
    percent: bool = False,
    include: Sequence[float] = (0,),
    reference: float | None = None,
    cursor: float | None = None,
    band: tuple[float, float] | None = None,
    height: float = 150,
) -> Chart:
    """Lines, with intervals as bands. The y axis spans `include`; `cursor` marks an x.

    band: a range of y to tint.
    """
    names, values = [one.name for one in series], _extent(series, include, reference)
    frame = axes.upright_frame(
        names, values, (x_label, y_label), height, percent=percent, lines=True
    )
    shapes, y = frame.shapes, frame.y
    x = Scale(min(xs, default=0), max(xs, default=1), frame.left, frame.right)
    for mark in axes.ticks(xs, 7, whole=all(value == int(value) for value in xs)):
        if x.low <= mark <= x.high:
            shapes.append(text(x(mark), y.start + LINE - 1, axes.tick_text(mark, False)))
    if reference is not None:
        shapes.append(line(frame.left, y(reference), frame.right, y(reference), 0.6, "3 3"))
    if band is not None:
        foot, top = y(max(band[0], y.low)), y(min(band[1], y.high))
        box = (frame.left, top, frame.right - frame.left, foot - top)
        shapes.append(_rect(box, f'fill="{colour(2)}" opacity=".2"'))
    if cursor is not None:
        shapes.append(line(x(cursor), y.start, x(cursor), y.end, 0.7))
    for number, one in enumerate(series):
        shapes += _curve(one, number, [x(value) for value in xs], y)
    room = (frame.right - frame.left) / max(len(xs) - 1, 1)
    for index, value in enumerate(xs):
        if len(xs) <= _MOST_DOTS or any(one.picks or one.notes for one in series):
            box = (max(x(value) - room / 2, 0), y.end, room, height)
            shapes.append(_target(box, f"{x_label} {value:g}".strip(), series, index, percent))
    return Chart(description, "".join(shapes), frame.height)


def column_chart(
    description: str,
    labels: Sequence[object],
    series: Sequence[Series],
    *,
    x_label: str = "",
    y_label: str = "",
    percent: bool = False,
    include: Sequence[float] = (0,),
    points: Sequence[Series] = (),
    height: float = 150,
) -> Chart:
    """Upright bars, for a histogram or a die. `points` adds a dot to each series' bars."""
    names, values = [one.name for one in series], _extent([*series, *points], include, 0)
    frame = axes.upright_frame(
        names, values, (x_label, y_label), height, percent=percent, lines=False
    )
    shapes, y = frame.shapes, frame.y
    room = (frame.right - frame.left) / max(len(labels), 1)
    thick = min(room * 0.84 / max(len(series), 1), 40)
    every = ceil((max((len(str(label)) for label in labels), default=1) * LETTER + 9) / room)
    for index, label in enumerate(labels):
        middle = frame.left + room * (index + 0.5)
        if index % every == 0 and middle + len(str(label)) * LETTER / 2 <= WIDTH:
            shapes.append(text(middle, y.start + LINE - 1, str(label)))
        for number, one in enumerate(series):
            left = middle + thick * (number - len(series) / 2)
            if (value := one.value(index)) is not None:
                top, foot = sorted((y(value), y(0)))
                shapes.append(_rect((left, top, thick, foot - top), f'fill="{colour(number)}"'))
            centre = left + thick / 2
            if (interval := one.interval(index)) is not None:
                shapes.append(line(centre, y(interval[0]), centre, y(interval[1]), 0.9))
            if number < len(points) and (point := points[number].value(index)) is not None:
                shapes.append(_dot(centre, y(point), "currentColor", min(3, max(thick / 2, 1))))
        box = (middle - room / 2, y.end, room, height)
        shapes.append(_target(box, str(label), [*series, *points], index, percent))
    return Chart(description, "".join(shapes), frame.height)


def bar_chart(
    description: str,
    labels: Sequence[object],
    series: Sequence[Series],
    *,
    x_label: str = "",
    percent: bool = False,
    include: Sequence[float] = (0,),
    reference: float | None = None,
    dots: bool = False,
) -> Chart:
    """A row for each label, with its value and interval. `dots` suits differences.

    Labels stand beside their bars, or above them if any is long.
    """
    shapes, top = axes.legend([one.name for one in series], lines=False)
    longest = max((len(str(label)) for label in labels), default=0)
    beside = longest <= _LONGEST_BESIDE
    above = [[] if beside else _wrapped(str(label)) for label in labels]
    marks = axes.ticks(_extent(series, include, reference), 3)
    x = Scale(marks[0], marks[-1], 14 + _WIDE_LETTER * longest if beside else 24, WIDTH - 64)
    room = LINE * len(series) + 7
    places = _places([one.value(index) for one in series for index in range(len(labels))])
    for index, label in enumerate(labels):
        for words in above[index]:
            top += LINE
            shapes.append(text(0, top - 2, words, "start", soft=False))
        if beside:
            shapes.append(text(x.start - 8, top + room / 2 + 5, str(label), "end", soft=False))
        shapes += _grid(x, marks, reference, top, top + room)
        for number, one in enumerate(series):
            if (value := one.value(index)) is None:
                continue
            y = top + 4 + LINE * (number + 0.5)
            left, right = sorted((x(0), x(value)))
            bar = _rect((left, y - 7, right - left, 14), f'rx="2" fill="{colour(number)}"')
            shapes.append(_dot(x(value), y, colour(number), 5) if dots else bar)
            if (interval := one.interval(index)) is not None:
                ends = [x(end) for end in interval]
                shapes.append(line(ends[0], y, ends[1], y, 0.9))
                shapes += [line(end, y - 3, end, y + 3, 0.9) for end in ends]
            figure = _figure(value, percent, places)
            shapes.append(text(WIDTH - 2, y + 4, figure, "end", soft=False))
            box = (0, y - LINE / 2 - 2, WIDTH, LINE + 4)
            shapes.append(_target(box, str(label), [one], index, percent))
        top += room
    shapes += [text(x(mark), top + LINE - 1, axes.tick_text(mark, percent)) for mark in marks]
    if x_label:
        shapes.append(text((x.start + x.end) / 2, top + 2 * LINE - 1, x_label))
    return Chart(description, "".join(shapes), top + LINE * (2 if x_label else 1) + 4)


def _wrapped(label: str) -> list[str]:
    return wrap(label, int(WIDTH / _WIDE_LETTER), max_lines=_MOST_LABEL_LINES, placeholder="…")


def _grid(
    x: Scale, marks: Sequence[float], reference: float | None, top: float, foot: float
) -> list[str]:
    """One row's share of the upright lines, which must not run through a label above it."""
    lines = [line(x(mark), top, x(mark), foot, 0.45 if mark == 0 else 0.13) for mark in marks]
    if reference is not None:
        lines.append(line(x(reference), top, x(reference), foot, 0.6, "3 3"))
    return lines


def _extent(series: Sequence[Series], include: Sequence[float], also: float | None) -> list[float]:
    ends = [end for one in series for interval in one.intervals for end in interval or ()]
    values = [*include, also, *ends, *(value for one in series for value in one.values)]
    return [value for value in values if value is not None]


def _curve(one: Series, number: int, xs: list[float], y: Scale) -> list[str]:
    shapes = []
    for present, run in groupby(range(len(xs)), lambda index: one.value(index) is not None):
        indexes = list(run) if present else []
        band = [(xs[i], interval) for i in indexes if (interval := one.interval(i)) is not None]
        if band:
            edge = [f"{x} {y(high)}" for x, (_, high) in band]
            edge += [f"{x} {y(low)}" for x, (low, _) in reversed(band)]
            shapes.append(f'<path d="M{" ".join(edge)}z" fill="{colour(number)}" opacity=".18"/>')
        if indexes:
            path = " ".join(f"{xs[i]} {y(one.values[i])}" for i in indexes)
            shapes.append(f'<path d="M{path}" {axes.stroke(number)} stroke-linejoin="round"/>')
        if len(xs) <= _MOST_DOTS or len(indexes) == 1:
            shapes += [_dot(xs[i], y(one.values[i]), colour(number), 2.8) for i in indexes]
    return shapes


def _rect(box: tuple[float, ...], paint: str, inside: str = "") -> str:
    x, y, width, height = (f"{side:.1f}" for side in box)
    return f'<rect x="{x}" y="{y}" width="{width}" height="{height}" {paint}>{inside}</rect>'


def _dot(x: float, y: float, paint: str, radius: float) -> str:
    return f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius:.1f}" fill="{paint}"/>'


def _places(column: Sequence[float | None]) -> int:
    """The decimals that a column of figures shares: three digits of its largest, or none."""
    values = [value for value in column if value is not None]
    if all(value.is_integer() for value in values):
        return 0
    return min(max(2 - floor(log10(max(map(abs, values)))), 0), _MOST_PLACES)


def _figure(value: float, percent: bool, places: int | None = None) -> str:
    plain = f"{value:z,.{_places([value]) if places is None else places}f}"
    return (f"{value:.1%}" if percent else plain).replace("-", "−")


def _target(
    box: tuple[float, ...], label: str, series: Sequence[Series], index: int, percent: bool
) -> str:
    """An unseen area that says its values when pointed at, and reports a click."""
    told = []
    for one in series:
        if (value := one.value(index)) is not None:
            words = f"{one.name * (len(series) > 1)} {_figure(value, percent)}".strip()
            if (interval := one.interval(index)) is not None:
                words += f" ({' to '.join(_figure(float(end), percent) for end in interval)})"
            told.append(one.notes[index] if one.notes else words)
    said = escape(f"{label}: {', '.join(told)}")
    pick = next((one.picks[index] for one in series if one.picks), None)
    paint = 'class="dl-target" fill-opacity="0"'
    if pick is not None:
        paint += f' data-pick="{escape(pick)}" role="button" tabindex="-1" aria-label="{said}"'
    return _rect(box, paint, f"<title>{said}</title>")


def matrix_chart(description: str, rows: Sequence[Series], par: float = 0.5) -> Chart:
    """Scores from 0 to 1, with a column for each row. Bold where the interval leaves out par."""
    size = len(rows)
    names = [shortened(row.name, _LONGEST_LABEL) for row in rows]
    left = 10 + LETTER * (max(map(len, names)) + 3)
    room = min((WIDTH - left) / size, 96)
    is_numbered = max(map(len, names)) * LETTER > room - 4
    if not is_numbered:
        left -= 3 * LETTER
    shapes, top = [], LINE + 4
    for index, (name, row) in enumerate(zip(names, rows, strict=True)):
        head, y = str(index + 1), top + _ROW * index
        shapes.append(text(left + room * (index + 0.5), LINE - 3, head if is_numbered else name))
        label = f"{name}  {head}" if is_numbered else name
        shapes.append(text(left - 8, y + _ROW / 2 + 4, label, "end", soft=False))
        for column, other in enumerate(rows):
            box = (left + room * column + 1, y + 1, room - 2, _ROW - 2)
            shapes.append(_rect(box, 'rx="3" opacity=".05"'))
            if (value := row.value(column)) is None:
                continue
            tint = f'fill="{colour(value < par)}" opacity="{min(0.5, abs(value - par)) * 1.3:.2f}"'
            low, high = row.interval(column) or (0, 1)
            weight = 400 if low <= par <= high else 800
            words = f"{100 * value:.0f}" + "%" * (room > 40)
            figure = text(box[0] + box[2] / 2, y + _ROW / 2 + 4, words, soft=weight == 400)
            shapes.append(_rect(box, f'rx="3" {tint}'))
            shapes.append(
                f'<g font-weight="{weight}" font-size="{min(13, room / 2):.1f}">{figure}</g>'
            )
            shapes.append(_target(box, f"{row.name} against {other.name}", [row], column, True))
    return Chart(description, "".join(shapes), top + _ROW * size + 2)
