"""The lab against figures from elsewhere. Intervals are corrected, so all hold at once."""

import pytest
from scipy import stats

import designlab as dl
from designlab.experiments.results import quantities
from designlab.experiments.results.estimates import corrected

pytestmark = pytest.mark.slow


def misses(results, figures):
    confidence = corrected(len(figures))
    estimates = ((q, q.sample(results.rows).estimate(confidence)) for q in figures)
    return {q.name: estimate for q, estimate in estimates if figures[q] not in estimate}


def test_random_chess_ends_as_labelle_found():
    results = dl.playtest(dl.games.chess(), "random", 10_000 if dl.COMPILED else 300, seed=1)
    labelle = {
        "checkmate": 0.1546,
        "stalemate": 0.0654,
        "seventy-five moves": 0.1201,
        "insufficient material": 0.6599,
    }
    assert not misses(results, {quantities.ending(k): share for k, share in labelle.items()})
    assert results.unfinished.value == 0


def test_random_tic_tac_toe_has_its_exact_odds():
    results = dl.playtest(dl.games.tic_tac_toe(), "random", 30_000, seed=1, workers=1)
    x_wins, o_wins = (quantities.wins(player, results.game.equipment.sides) for player in "XO")
    exact = {x_wins: 737, o_wins: 363, quantities.DRAWS: 160}
    assert not misses(results, {quantity: ways / 1260 for quantity, ways in exact.items()})


def test_a_game_differs_from_itself_on_fresh_seeds_about_one_time_in_twenty():
    game, trials = dl.games.tic_tac_toe(), 600
    found = [
        dl.compare([game, game], "random", 100, seed=seed, same_dice=False, workers=1)
        for seed in range(trials)
    ]
    assert len(found[0].differences) == 3
    # Without the correction it would be one time in eight.
    alarms = sum(comparison.clear for comparison in found)
    assert stats.binomtest(alarms, trials, 0.05).pvalue > 0.01, alarms
