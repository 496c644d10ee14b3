"""An action takes a square however a rule has it, and says what is wrong with anything else."""

import pickle

import cloudpickle
import pytest

import designlab as dl


def offering(make):
    class Offer(dl.Rule):
        def offer(self, pos, actions):
            return make(pos) if pos.turn == 1 else None

    return dl.games.hexapawn(4).with_rules(Offer()).start()


@pytest.mark.parametrize(
    "make",
    [
        lambda pos: dl.Action("move", "c3", piece=pos["a1"], via=["b2"]),
        lambda pos: dl.Action("move", " C3", piece=pos["a1"], via="b2"),
        lambda pos: dl.Action("move", pos.square("c3"), piece=pos["a1"], via=[pos.square("b2")]),
        lambda pos: dl.Action("move", dl.Grid(9).squares[20], piece=pos["a1"], via=iter(["b2"])),
        lambda pos: dl.Action("a1-b2-c3", effects=dl.Move("a1", "c3")),
        lambda pos: dl.Action("a1-b2-c3", effects=[dl.Remove("a1"), dl.Put("c3", "pawn")]),
        lambda pos: dl.Action("a1-b2-c3").with_effects([dl.Move("a1", "c3")]),
    ],
)
def test_a_name_does_for_a_square(make):
    state = offering(make)
    after = state.play("a1-b2-c3")
    assert (after["a1"], after["c3"].owner, len(after.pieces())) == (None, "White", 8)


def test_a_named_target_becomes_the_boards_square():
    action = offering(lambda pos: dl.Action("go", "c3")).action("go c3")
    assert (action.target.column, action.target.rank) == (2, 3)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda pos: dl.Action("bet", "high"), "must be a square.*a1 to d4.*value="),
        (lambda pos: dl.Action("bet", 3), "must be a square.*value="),
        (lambda pos: dl.Action(3), "name takes a word"),
        (lambda pos: dl.Action("go", piece="a1"), "piece takes a piece"),
        (lambda pos: dl.Action("go", via=[3]), "via takes a square"),
        (lambda pos: dl.Action("go", via=["z9"]), "no square 'z9'"),
        (lambda pos: dl.Action("go", faces="six"), "faces takes whole numbers"),
        (lambda pos: dl.Action("go", effects=["a1"]), r"effects takes dl\.Move"),
        (lambda pos: dl.Action("go", effects=dl.Put("z9", "pawn")), "no square 'z9'"),
        (lambda pos: dl.Action("go", notation=3), "notation takes text"),
    ],
)
def test_a_wrong_argument_is_named(make, message):
    with pytest.raises(dl.DesignLabError, match=message):
        offering(make).actions()


def test_actions_among_a_steps_options_reach_a_worker_whole():
    class Reward(dl.Rule):
        pick = dl.Choice("pick", [dl.Action("take", "b2", value=5, effects=dl.Put("b2", "pawn"))])

        def setup(self, pos):
            pos.push(self.pick)

    start = pickle.loads(cloudpickle.dumps(dl.games.hexapawn().with_rules(Reward()))).start()
    sent = pickle.loads(pickle.dumps(Reward.pick))
    (action,), (option,) = start.actions(), sent.options
    assert (action.name, action.value) == (option.name, option.value) == ("take", 5)
    assert repr(option.effects) == "[Put(b2, 'pawn')]"
    assert start.play(action)["b2"].kind == "pawn"


def test_distance_goes_along_files_and_ranks_and_neighbours_as_a_king_does():
    state = dl.games.chess().start()
    square = state["e2"].square
    assert {square.distance(near) for near in square.neighbours()} == {1, 2}
    assert square.distance("g8") == square.distance(state["g8"]) == 8
    with pytest.raises(dl.DesignLabError, match="no square 'z9'"):
        square.distance("z9")


def test_its_maker_may_change_an_action_until_it_is_shared():
    piece = dl.games.chess().start()["e2"]
    fields = {"name": "aim", "piece": piece, "origin": piece.square, "value": 3, "card": "Ace"}
    action = dl.Action("pass")
    for name, value in (fields | {"target": piece.square.shifted(0, 1)}).items():
        setattr(action, name, value)
        assert getattr(action, name) is value
        with pytest.raises(dl.DesignLabError, match="shared"):
            setattr(action.copy(), name, value)
    assert action.key == "aim Ace e2-e3 3"
