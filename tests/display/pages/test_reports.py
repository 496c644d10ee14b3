from math import inf, nan

import pytest

import designlab as dl
from designlab.display.pages.reports import report_page


@pytest.mark.parametrize("last", [inf, nan, 10**400, 1.0], ids=["inf", "nan", "vast", "twin"])
def test_a_sweep_whose_values_fit_no_axis_is_drawn_as_bars(last):
    game, limits = dl.games.hexapawn(), [1, 2, 3, last]
    swept = dl.sweep(lambda limit: game, "random", 4, limit=limits, on="turns", seed=1, workers=1)
    chart = report_page(swept).figures[0].body
    assert f">{str(last)[:4]}" in chart.svg()


@pytest.mark.parametrize(
    ("game", "start"),
    [
        (dl.games.hexapawn(), "Hexapawn:"),
        (dl.games.hexapawn(size=4), "Hexapawn (size=4):"),
        (dl.games.hexapawn().replace(name="Pawns: Duel"), "Pawns: Duel,"),
    ],
)
def test_a_title_has_one_colon(game, start):
    few = {"games": 2, "seed": 1, "workers": 1}
    ladder = dl.skill_ladder(game, "mcts", budget=4, rungs=2, **few)
    assert report_page(ladder).title == f"{start} luck against skill"
    tournament = dl.tournament(game, bots=["random", "greedy"], **few)
    assert report_page(tournament).title == f"{start} tournament"
    assert report_page(dl.metrics(game, "random", **few)).title == f"{start} design metrics"
