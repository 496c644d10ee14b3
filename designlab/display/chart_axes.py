"""What every chart is drawn on: scales, ticks, grid lines, labels and a legend."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import ceil, floor, isfinite, log10

from designlab.display.art.drawings import shortened
from designlab.display.markup import escape

WIDTH = 440
LETTER = 6.9  # the mean width of a character
LINE = 18
# Told apart with any colour blindness, and visible on light and dark paper.
COLOURS = ("#2f7be0", "#e0782f", "#1b9e8a", "#b764b0", "#8c8c8c", "#c9a400")
DASHES = ("none", "7 3", "2 3", "9 3 2 3", "4 4", "1 2")


@dataclass(frozen=True)
class Scale:
    """Maps the values from the first tick to the last onto pixels."""

    low: float
    high: float
    start: float
    end: float

    def __call__(self, value: float) -> float:
        share = (float(value) - self.low) / ((self.high - self.low) or 1)
        return round(self.start + min(max(share, 0), 1) * (self.end - self.start), 1)


def ticks(values: Iterable[float], count: int = 4, *, whole: bool = False) -> list[float]:
    """Round numbers that span the values."""
    finite = [float(value) for value in values if isfinite(value)] or [0.0]
    low, high = min(finite), max(finite)
    if high - low < 1e-12 * max(1, abs(high)):
        high = low + max(1, abs(low) / 10)
    rough = max((high - low) / count, 1 if whole else 0)
    power = 10.0 ** floor(log10(rough))
    sizes = (1, 2, 5, 10) if whole else (1, 2, 2.5, 5, 10)
    step = next(size * power for size in sizes if size * power >= rough * 0.999)
    return [n * step for n in range(floor(low / step + 1e-9), ceil(high / step - 1e-9) + 1)]


def tick_text(value: float, percent: bool) -> str:
    number = f"{round(value * 100 if percent else value, 9) + 0:,.10g}".replace("-", "−")
    return number + "%" * percent


def text(x: float, y: float, words: str, anchor: str = "middle", *, soft: bool = True) -> str:
    faded = ' opacity=".75"' if soft else ""
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}"{faded}>{escape(words)}</text>'


def line(x1: float, y1: float, x2: float, y2: float, opacity: float, dash: str = "none") -> str:
    return (
        f'<path d="M{x1:.1f} {y1:.1f}L{x2:.1f} {y2:.1f}" stroke="currentColor" '
        f'opacity="{opacity}" stroke-dasharray="{dash}"/>'
    )


def colour(index: int) -> str:
    return COLOURS[index % len(COLOURS)]


def stroke(index: int) -> str:
    """A series' line. Its dashes tell it apart where colour cannot."""
    dash = DASHES[index % len(DASHES)]
    return f'fill="none" stroke="{colour(index)}" stroke-width="2.2" stroke-dasharray="{dash}"'


def legend(names: Sequence[str], *, lines: bool) -> tuple[list[str], float]:
    """A key to two or more series, in their order, and the height that it takes."""
    if len(names) < 2:
        return [], 0
    shapes, x, y = [], 0.0, 13.0
    for index, name in enumerate(shortened(name, 55) for name in names):
        # Digits and signs, as in the names of dice, are wider than most letters.
        room = 38 + LETTER * len(name) + sum(c.isdigit() + 4 * (c in "<=>+%") for c in name)
        if x and x + room > WIDTH:
            x, y = 0, y + LINE
        paint = stroke(index) if lines else f'stroke="{colour(index)}" stroke-width="10"'
        shapes.append(f'<path d="M{x:.1f} {y - 4}h20" {paint}/>')
        shapes.append(text(x + 25, y, name, "start", soft=False))
        x += room
    return shapes, y + 7


@dataclass
class PlotArea:
    """An upright plot area with its value axis drawn."""

    shapes: list[str]
    y: Scale
    left: float
    right: float
    height: float


def upright_frame(
    names: Sequence[str],
    values: Sequence[float],
    labels: tuple[str, str],
    plot_height: float,
    *,
    percent: bool,
    lines: bool,
) -> PlotArea:
    """A frame for these series' names and values, with labels for x and y."""
    shapes, top = legend(names, lines=lines)
    x_label, y_label = labels
    if y_label:
        shapes.append(text(0, top + 13, y_label, "start"))
        top += LINE
    whole = not percent and all(isfinite(value) and value == int(value) for value in values)
    marks = ticks(values, 4 if plot_height >= 100 else 2, whole=whole)
    words = [tick_text(mark, percent) for mark in marks]
    left, right = 10 + (LETTER + 1) * max(map(len, words)), WIDTH - 14
    bottom = top + 9 + plot_height
    y = Scale(marks[0], marks[-1], bottom, top + 9)
    for mark, word in zip(marks, words, strict=True):
        shapes.append(line(left, y(mark), right, y(mark), 0.45 if mark == 0 else 0.13))
        shapes.append(text(left - 6, y(mark) + 4, word, "end"))
    if x_label:
        shapes.append(text((left + right) / 2, bottom + 2 * LINE - 2, x_label))
    return PlotArea(shapes, y, left, right, bottom + LINE * (2 if x_label else 1) + 4)
