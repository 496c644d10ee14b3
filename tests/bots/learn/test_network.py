import tracemalloc
from itertools import product
from math import exp
from random import Random

import pytest
from librt.vecs import vec
from mypy_extensions import i64

from designlab.bots.learn.features import Gather, feature_of, mirrored
from designlab.bots.learn.network import Network, sigmoid


def test_the_sigmoid_is_the_logistic_function():
    for tenths in range(-400, 401, 7):
        assert sigmoid(tenths / 10) == pytest.approx(1 / (1 + exp(-tenths / 10)), abs=1e-4)


def test_it_learns_what_no_linear_model_can():
    network = Network([feature_of(("categories", (2, 3), (9, 0, 1), False, (), 1))], 1, 1, False)
    chance, rates = Random(1), vec[float]([0.3, 0.0, 2.0, 0.5])
    network.load([chance.uniform(-0.5, 0.5) for _ in range(network.size)])
    cases = [(vec[i64]([0, 0, a, b]), float(a != b)) for a, b in product((0, 1), repeat=2)]
    for seen, target in cases * 60:
        network.learn(seen, target, 1.0, rates)
    assert [network.value(seen) for seen, _ in cases] == pytest.approx([0, 1, 1, 0], abs=0.2)


def test_what_it_is_shown_is_freed():
    network, gather = Network([], 1, 1, False), Gather([0] * 1000, [])
    network.load([0.0] * network.size)
    tracemalloc.start()
    for _ in range(100):
        seen = gather.read(vec[i64]([0] * 1000))
        network.learn(mirrored(seen, vec[i64]()), network.value(seen), 1.0, vec[float]([0.0] * 4))
    kept = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert kept < 100_000


def test_a_position_with_more_inputs_counts_for_no_less():
    network = Network([feature_of(("categories", (2, 3, 4), (0, 1), False, (), 1))], 1, 1, False)
    network.load([0.0] * network.size)
    bare, busy = vec[i64]([0, 0, 0, 0, 0]), vec[i64]([0, 0, 1, 1, 1])

    def step_of_the_bias(seen):
        before = network.weights[network.first_linear]
        network.learn(seen, network.value(seen) + 0.1, 1.0, vec[float]([0.1, 0.0, 0.0, 0.0]))
        return network.weights[network.first_linear] - before

    assert step_of_the_bias(bare) == pytest.approx(step_of_the_bias(busy), rel=0.01)
