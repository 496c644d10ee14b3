import random
from math import isnan

import pytest
from hypothesis import given, strategies as st
from scipy import stats

from designlab.experiments.results import quantities
from designlab.experiments.results.differences import difference
from designlab.experiments.results.estimates import Sample, TrainedCluster, corrected, share_of


def sample(values, is_share=False, first=0):
    return Sample(enumerate(values, first), is_share)


@given(st.integers(1, 400), st.data())
def test_a_share_has_wilsons_interval(games, data):
    count = data.draw(st.integers(0, games))
    expected = stats.binomtest(count, games).proportion_ci(method="wilson")
    values = [True] * count + [False] * (games - count)
    for found in (share_of(count, games), sample(values, True).estimate()):
        assert (found.low, found.high) == pytest.approx(tuple(expected), abs=1e-9)


def test_a_mean_has_students_interval():
    values = [-3, 14, 15, 9, 26, 5, 35]
    expected = stats.ttest_1samp(values, 0).confidence_interval()
    found = sample(values).estimate()
    assert (found.low, found.high) == pytest.approx(tuple(expected))


def test_games_on_the_same_dice_are_paired():
    before, after = [30, 41, 52, 18, 77], [33, 45, 53, 22, 79]
    expected = stats.ttest_rel(after, before).confidence_interval()
    found = difference("b", quantities.LENGTH, sample(before), sample(after), 0.95)
    assert (found.low, found.high) == pytest.approx(tuple(expected))
    assert found.clear


def test_games_on_other_dice_are_independent():
    before, after = [30, 41, 52, 18, 77], [33, 45, 53, 22, 79]
    welch = stats.ttest_ind(after, before, equal_var=False)
    found = difference("b", quantities.LENGTH, sample(before), sample(after, first=9), 0.95)
    error = found.value / welch.statistic
    assert found.high - found.value == pytest.approx(stats.t.ppf(0.975, 4) * error)
    assert not found.clear


def test_a_game_played_twice_on_one_seed_counts_once():
    once = [(seed, seed % 3 == 0) for seed in range(90)]
    single, double = Sample(once, True).estimate(), Sample(once + once, True).estimate()
    assert (double.low, double.high) == pytest.approx((single.low, single.high))


@pytest.mark.parametrize("chances", [(0.1, 0.8, 0.1), (0.02, 0.96, 0.02), (0.6, 0.3, 0.1)])
def test_a_scores_interval_holds_the_truth_at_least_about_95_times_in_100(chances):
    rng, truth = random.Random(1), chances[1] / 2 + chances[2]
    runs = [sample(rng.choices((0, 0.5, 1), chances, k=40), True).estimate() for _ in range(600)]
    assert sum(truth in estimate for estimate in runs) >= 0.935 * len(runs)


def test_an_event_that_never_happened_is_not_ruled_out():
    never = sample([False] * 100, True)
    found = difference("b", quantities.DRAWS, never, never, 0.95)
    assert found.high == pytest.approx(0.03, abs=0.005)


def test_the_games_needed_would_show_the_difference_four_times_in_five():
    rng = random.Random(2)

    def trial(games, shift):
        before, after = ([rng.gauss(mean, 1) for _ in range(games)] for mean in (0, shift))
        return difference("b", quantities.LENGTH, sample(before), sample(after), 0.95)

    first = next(d for _ in range(99) if not (d := trial(40, 0.3)).clear and d.value > 0.3)
    shown = sum(trial(first.games_needed, first.size_sought).clear for _ in range(200))
    assert 0.65 <= shown / 200 <= 0.93


def test_corrected_intervals_all_hold_with_95_percent():
    assert corrected(12) ** 12 == pytest.approx(0.95)


def test_an_estimate_from_no_games_or_one_says_so():
    assert isnan(sample([]).estimate().value)
    assert str(sample([]).estimate()) == "no games"
    assert str(sample([7]).estimate()) == "7.00 (too few games)"


def test_a_rare_share_is_never_written_as_impossible():
    assert share_of(1, 100_000).figure() == "0.001%"
    assert f"{share_of(1, 4):.0%}" == "25%"


def trained_sample(rng, spread):
    """Four trainings of 50 games, whose bots win about half, give or take `spread`."""
    chances = [rng.gauss(0.5, spread) for _ in range(4)]
    games = ((TrainedCluster(n, n % 4), rng.random() < chances[n % 4]) for n in range(200))
    return Sample(games, is_share=True)


@pytest.mark.parametrize("spread", [0, 0.15])
def test_intervals_cover_the_luck_of_training(spread):
    rng = random.Random(1)
    samples = [trained_sample(rng, spread) for _ in range(200)]
    assert sum(0.5 in sample.estimate() for sample in samples) >= 184
    pairs = zip(samples[::2], samples[1::2], strict=True)
    assert sum(difference("", quantities.WON_GAMES, a, b, 0.95).clear for a, b in pairs) <= 9
