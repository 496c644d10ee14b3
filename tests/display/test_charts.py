from fractions import Fraction
from itertools import pairwise
from xml.etree import ElementTree

import pytest
from hypothesis import given, strategies as st

from designlab.display.chart_axes import COLOURS, WIDTH, ticks
from designlab.display.charts import Series, bar_chart, column_chart, line_chart

NUMBERS = st.floats(-1e9, 1e9)
each_kind = pytest.mark.parametrize("draw", [line_chart, column_chart, bar_chart])


def elements(chart, name):
    return list(ElementTree.fromstring(chart.svg()).iter("{http://www.w3.org/2000/svg}" + name))


@given(st.lists(NUMBERS, min_size=1, max_size=5))
def test_a_few_even_ticks_span_the_values(values):
    marks = ticks(values)
    step = marks[1] - marks[0]
    assert 2 <= len(marks) <= 7
    assert marks[0] - step * 1e-3 <= min(values) <= max(values) <= marks[-1] + step * 1e-3
    assert [b - a for a, b in pairwise(marks)] == pytest.approx([step] * (len(marks) - 1), 1e-2)


@pytest.mark.parametrize(("draw", "side"), [(column_chart, "height"), (bar_chart, "width")])
def test_bars_are_as_long_as_their_values(draw, side):
    chart = draw("", "abc", [Series("", [Fraction(1, 8), 0.25, 0.5])], percent=True)
    sizes = [float(r.get(side)) for r in elements(chart, "rect") if r.get("fill") == COLOURS[0]]
    assert [size / sizes[0] for size in sizes] == pytest.approx([1, 2, 4], 0.01)


@each_kind
@given(st.lists(st.none() | NUMBERS | st.just(float("nan")), max_size=4))
def test_gaps_and_empty_series_draw_no_broken_number(draw, values):
    svg = draw("", range(len(values)), [Series("a", values), Series("b", values)]).svg()
    assert ElementTree.fromstring(svg).get("viewBox")
    assert "nan" not in svg
    assert "None" not in svg


@each_kind
def test_a_users_words_stay_text(draw):
    words = '"><img onerror=x>'
    series = [Series(words, [1], picks=[words], notes=[words])] * 2
    chart = draw(words, [1], series, x_label=words)
    assert elements(chart, "img") == []
    assert words in [rect.get("data-pick") for rect in elements(chart, "rect")]
    assert chart._repr_html_().count("<img") == 1


def test_long_labels_stay_whole_and_inside_the_chart():
    labels = ["the commander rarely moves, against a wedge", "North loses a piece, " * 4 + "twice"]
    chart = bar_chart("", labels, [Series("", [1, 2])])
    lines = [t for t in elements(chart, "text") if t.get("text-anchor") == "start"]
    assert " ".join(line.text for line in lines) == " ".join(labels)
    assert max(len(line.text) for line in lines) * 7.5 < WIDTH


@pytest.mark.parametrize(
    ("values", "figures"),
    [
        ([12.5, 3, -0.25], ["12.5", "3.0", "−0.2"]),
        ([0.5, 0.0123, None], ["0.500", "0.012"]),
        ([1200.4, -0.1], ["1,200", "0"]),
        ([7, 0], ["7", "0"]),
    ],
)
def test_a_column_of_figures_shares_its_decimals(values, figures):
    chart = bar_chart("", "abc"[: len(values)], [Series("", values)])
    at_the_right = [t.text for t in elements(chart, "text") if float(t.get("x")) == WIDTH - 2]
    assert at_the_right == figures
