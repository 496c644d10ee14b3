import pytest
from librt.vecs import vec
from mypy_extensions import i64

from designlab.bots.learn.features import feature_of
from designlab.bots.learn.network import Network
from designlab.bots.learn.replay import Afterstate, Replay


def test_a_games_result_reaches_its_start_though_the_stored_returns_knew_nothing():
    places = tuple(range(7))
    network = Network([feature_of(("categories", (2,), places, False, (), 1))], 1, 1, False)
    network.load([0.0] * network.size)
    replay, games = Replay((), 1), {0.9: (1, 2, 3), 0.2: (4, 5, 6)}
    for result, line in games.items():
        for at, place in enumerate(line):
            target = result if place == line[-1] else 0.5
            replay.steps.append(
                Afterstate(vec[i64]([0, 0, place]), target, 0.0, float(at > 0), 0.0)
            )
    replay.teach(network, 900, 1.0, vec[float]([1.5, 0.0, 0.0, 0.0]))
    starts = [network.value(vec[i64]([0, 0, line[0]])) for line in games.values()]
    assert starts == pytest.approx(list(games), abs=0.03)
