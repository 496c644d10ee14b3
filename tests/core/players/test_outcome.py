import json
import pickle

import pytest

import designlab as dl
from designlab.core.players.outcome import (
    DREW,
    LOST,
    WON,
    from_data,
    payoffs,
    to_data,
    verdict,
    win_shares,
)
from designlab.core.players.sides import Sides
from designlab.display.words import status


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


FOUR = ["Ann", "Bob", "Cy", "Di"]
TEAMS = {"teams": {"Owls": ["Ann", "Cy"], "Bats": ["Bob", "Di"]}}
POINTS = {"Ann": 6, "Bob": 1, "Cy": -2, "Di": 7}


class Ends(dl.Rule):
    def __init__(self, how, scores=None):
        self.how, self.scores = how, scores

    def offer(self, pos, actions):
        return ["stop"]

    def resolve(self, pos, action):
        pos.end(self.how, "why: 1, 2", scores=self.scores)


def ended(how, scores=None, players=FOUR, **sides):
    game = dl.Game("Ends", players=players, rules=[Ends(how, scores)], neutral="Zombies", **sides)
    return game.start().play("stop")


@pytest.mark.parametrize(
    ("how", "more", "said", "winner", "scored", "paid", "shares"),
    [
        ("Bob", {}, "Bob wins", "Bob", [0, 1, 0, 0], [0, 1, 0, 0], [0, 1, 0, 0]),
        (None, {}, "Draw", None, [0.5] * 4, [0.25] * 4, [0.25] * 4),
        ([], {}, "Everyone loses", None, [0] * 4, [0] * 4, [0] * 4),
        ("Zombies", {}, "Zombies win", "Zombies", [0] * 4, [0] * 4, [0] * 4),
        (["Di", "Ann"], {}, "Ann and Di win", None, [1, 0, 0, 1], [1, 0, 0, 1], [0.5, 0, 0, 0.5]),
        ("Cy", TEAMS, "Owls win", "Owls", [1, 0, 1, 0], [1, 0, 1, 0], [1, 0, 1, 0]),
        (None, TEAMS, "Draw", None, [0.5] * 4, [0.5] * 4, [0.5] * 4),
        (POINTS, {}, "Di wins", "Di", [6, 1, -2, 7], [3, -2, -5, 4], [0, 0, 0, 1]),
        (POINTS, TEAMS, "Bats win", "Bats", [6, 1, -2, 7], [-2, 2, -2, 2], [0, 1, 0, 1]),
        ({"Owls": 2.5, "Bats": 2.5}, TEAMS, "Draw", None, [2.5] * 4, [0] * 4, [0.5] * 4),
        ("Cy", {"scores": POINTS}, "Cy wins", "Cy", [6, 1, -2, 7], [0, 0, 1, 0], [0, 0, 1, 0]),
        ({"Ann": -2, "Bob": 2}, {"players": FOUR[:2]}, "Bob wins", "Bob", [-2, 2], [-2, 2], [0, 1]),
        ({"Ann": 17}, {"players": ["Ann"]}, "Ann scores 17", "Ann", [17], [17], [1]),
        ([], {"players": ["Ann"]}, "Ann loses", None, [0], [0], [0]),
    ],
)
def test_each_way_to_end(how, more, said, winner, scored, paid, shares):
    state = ended(how, **more)
    game, sides = state.game, state.game.equipment.sides
    copies = [
        state.outcome,
        game.position(state.text()).outcome,
        pickle.loads(pickle.dumps(state.outcome)),
        from_data(json.loads(json.dumps(to_data(state.outcome))), sides),
        eval(repr(state.outcome), {"Outcome": dl.Outcome}).among(sides),
    ]
    assert len(set(copies)) == 1
    for outcome in copies:
        assert str(outcome).startswith(f"{said}: why")
        assert (outcome.winner, outcome.drawn) == (winner, said == "Draw")
        assert outcome.scores == dict(zip(game.players, scored, strict=True))
        assert (payoffs(outcome, sides), win_shares(outcome, sides)) == (paid, shares)
    assert status(state.view().to_dict()) == str(state.outcome)


@pytest.mark.parametrize(
    ("how", "message"),
    [
        ("Anne", "Did you mean 'Ann'"),
        (["Ann", "Bobb"], "Did you mean 'Bob'"),
        (3, "a list of winners"),
        ({"Ann": 1}, "leave out Bob"),
        (POINTS | {"Zombies": 1}, "neutral side"),
        (POINTS | {"Ann": float("nan")}, "a number for each"),
        (POINTS | {"Ann": "6"}, "a number for each"),
    ],
)
def test_a_wrong_ending_is_named(how, message):
    with pytest.raises(dl.DesignLabError, match=message):
        ended(how)
