from math import inf, nan

import pytest

import designlab as dl
from designlab.formats.report_sheets import sheet_of


@pytest.mark.parametrize("last", [inf, nan, 10**400, 1.0], ids=["inf", "nan", "vast", "twin"])
def test_a_sweep_whose_values_fit_no_axis_is_drawn_as_bars(last):
    game, limits = dl.games.hexapawn(), [1, 2, 3, last]
    swept = dl.sweep(lambda limit: game, "random", 4, limit=limits, on="turns", seed=1, workers=1)
    chart = sheet_of(swept).sections[0].body
    assert f">{str(last)[:4]}" in chart.svg()
