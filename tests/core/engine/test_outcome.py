import pytest

import designlab as dl
from designlab.core.engine.outcome import DREW, LOST, WON, payoffs, verdict, win_shares
from designlab.core.engine.sides import Sides


@pytest.mark.parametrize(
    ("players", "winner", "scored", "verdicts", "shares"),
    [
        ("AB", "B", [0, 1], [LOST, WON], [0, 1]),
        ("AB", None, [0.5, 0.5], [DREW, DREW], [0.5, 0.5]),
        ("ABC", "A", [1, 0, 0], [WON, LOST, LOST], [1, 0, 0]),
        ("ABC", None, [1 / 3] * 3, [DREW] * 3, [1 / 3] * 3),
        ("A", "A", [1], [WON], [1]),
        ("A", None, [0.5], [DREW], [1]),
    ],
)
def test_an_outcome_has_a_value_for_each_seat(players, winner, scored, verdicts, shares):
    outcome, sides = dl.Outcome(winner, "the end"), Sides(tuple(players))
    assert payoffs(outcome, sides) == scored
    assert [verdict(outcome, sides, seat) for seat in range(len(players))] == verdicts
    assert win_shares(outcome, sides) == shares
