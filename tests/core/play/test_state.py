import json
import pickle
import random
import subprocess
import sys

import cloudpickle
import pytest

import designlab as dl


class Craters(dl.Rule):
    crater = dl.SquareVar(blocks=True, mark="crater")
    last = dl.GameVar(None)

    def on_event(self, pos, event):
        if event.name == "miss":
            self.crater[pos, event.square] = 3
            self.last[pos] = event.square

    def start_turn(self, pos):
        for square in self.crater.squares(pos):
            self.crater[pos, square] -= 1


class SavingThrow(dl.Rule):
    save = dl.Roll("save", "d6")

    def prevent_removal(self, pos, piece, cause):
        return pos.roll(self.save) >= 5


GAMES = {
    "tic-tac-toe": dl.games.tic_tac_toe(),
    "pig": dl.games.pig(target=20, players=3),
    "edits": dl.games.bomb_drop(optional_roll=True, queen_hit_points=2, queen_freeze="owner"),
    "house rules": dl.games.bomb_drop().with_rules(Craters(), SavingThrow()),
}


def random_states(game, steps=70):
    rng, state = random.Random(4), game.start()
    for _ in range(steps):
        yield state
        if state.outcome is not None:
            return
        state = state.play(rng.choice(state.actions()))


@pytest.mark.parametrize("name", GAMES)
def test_a_states_text_reads_back_whole(name):
    for state in random_states(GAMES[name]):
        again = GAMES[name].position(state.text())
        assert (again, hash(again), again.turn) == (state, hash(state), state.turn), state.text()
        assert again.actions() == state.actions()


@pytest.mark.parametrize("name", GAMES)
def test_chances_sum_to_one_and_views_are_json(name):
    for state in random_states(GAMES[name]):
        assert sum(state.chances().values()) == (state.actor == dl.CHANCE)
        view = state.view(state.player).to_dict()
        assert json.loads(json.dumps(view)) == view


@pytest.mark.parametrize("name", ["pig", "edits"])
def test_a_state_survives_pickling(name):
    *_, state = random_states(GAMES[name], 15)
    assert pickle.loads(pickle.dumps(state)) == state


def test_playing_leaves_the_state_as_it_was():
    start = dl.games.chess().start()
    before = start.text()
    start.play("e4")
    start.position().remove("d1")
    assert start.text() == before


def test_states_that_play_alike_are_equal_whatever_their_history():
    start = dl.games.tic_tac_toe().start()
    assert (
        len({start.play("a1").play("b2").play("c3"), start.play("c3").play("b2").play("a1")}) == 1
    )
    pig = dl.games.pig().start()
    assert pig.play("hold").play("hold") == pig


def test_a_finished_game_has_no_actor_and_refuses_play():
    state = dl.games.tic_tac_toe().position("XXX/OO1/3 o")
    assert (state.actor, state.actions(), state.outcome.winner) == (None, [], "X")
    with pytest.raises(dl.IllegalAction, match="game is over"):
        state.play("a1")


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda state: state["d1"].kind == "Queen", "Did you mean 'queen'"),
        (lambda state: state["d1"].owner == "white", "Did you mean 'White'"),
        (lambda state: state["j9"], "a1 to h8"),
        (lambda state: state.view("Whit"), "Did you mean 'White'"),
        (lambda state: state.variable("scores"), "Did you mean 'score'"),
    ],
)
def test_a_near_miss_fails_loudly(mistake, words):
    with pytest.raises(dl.DesignLabError, match=words):
        mistake(dl.games.bomb_drop().start())


@pytest.mark.parametrize("game", [dl.games.chess(), dl.games.bomb_drop(), dl.games.pig()])
def test_a_states_actions_are_whole_copies_of_the_shared_ones(game):
    state = game.start()
    for action, shared in zip(state.actions(), state._legal_actions(), strict=True):
        assert action.state is state
        for name in set(dir(shared)) - {"state", "from_index", "to_index"}:
            if not name.startswith("_") and not callable(getattr(shared, name)):
                assert getattr(action, name) == getattr(shared, name), name


def test_a_state_keeps_its_variables_apart_when_its_rule_is_copied_to_another_process(tmp_path):
    class Purse(dl.Rule):
        silver, gold = dl.GameVar(), dl.GameVar()

        def setup(self, pos):
            self.silver[pos] = 7

    path = tmp_path / "state.pickle"
    path.write_bytes(cloudpickle.dumps(dl.Game("Purse", rules=[Purse()]).start()))
    code = "import pickle, sys; print(pickle.load(open(sys.argv[1], 'rb')).variable('silver'))"
    assert subprocess.check_output([sys.executable, "-c", code, path], text=True).strip() == "7"
