import re

import pytest

import designlab as dl
from designlab.display.pages.playtest import playtest_page


@pytest.mark.parametrize(
    ("values", "labels"),
    [
        ([3, 4, 6], ["3", "4", "5", "6"]),
        ([0, 10, 11, 23], [f"{n}–{n + 1}" for n in range(0, 24, 2)]),
        ([-4, 19], ["−4 to −3", "−2 to −1", *(f"{n}–{n + 1}" for n in range(0, 20, 2))]),
        ([0.1, 7.9], [f"{n / 2:g}–{(n + 1) / 2:g}" for n in range(16)]),
    ],
)
def test_a_histograms_bar_is_labelled_with_all_that_it_holds(values, labels):
    left = list(values)
    measures = {"x": lambda state: left.pop()}
    results = dl.playtest(
        dl.games.tic_tac_toe(), "random", len(values), seed=1, workers=1, measures=measures
    )
    (svg,) = (s.body.svg() for s in playtest_page(results).figures if s.title == "X")
    assert re.findall(r"<title>(.*?):", svg) == labels
    along_the_axis = [text for text in re.findall(r">([^<]+)</text>", svg) if "%" not in text]
    assert along_the_axis[0] == labels[0]
    assert set(along_the_axis) <= set(labels)
