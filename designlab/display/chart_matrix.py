"""A table of scores as a chart: each row against each column."""

from collections.abc import Sequence

from designlab.display import chart_axes as axes
from designlab.display.chart_axes import LETTER, LINE, WIDTH, colour, text
from designlab.display.charts import Chart, Series, _rect, _target

_LONGEST_LABEL = 16
_ROW = 34


def matrix_chart(description: str, rows: Sequence[Series]) -> Chart:
    """Scores from 0 to 1, with a column for each row. Bold where the interval leaves out 1/2."""
    size = len(rows)
    names = [axes.shortened(row.name, _LONGEST_LABEL) for row in rows]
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
            tint = f'fill="{colour(value < 0.5)}" opacity="{abs(value - 0.5) * 1.3:.2f}"'
            low, high = row.interval(column) or (0, 1)
            weight = 400 if low <= 0.5 <= high else 800
            words = f"{100 * value:.0f}" + "%" * (room > 40)
            figure = text(box[0] + box[2] / 2, y + _ROW / 2 + 4, words, soft=weight == 400)
            shapes.append(_rect(box, f'rx="3" {tint}'))
            shapes.append(
                f'<g font-weight="{weight}" font-size="{min(13, room / 2):.1f}">{figure}</g>'
            )
            shapes.append(_target(box, f"{row.name} against {other.name}", [row], column, True))
    return Chart(description, "".join(shapes), top + _ROW * size + 2)
