"""Against OpenSpiel, move by move, and against its counts of the lines of play."""

import random

import pytest

import designlab as dl


def hex_name(size):
    return lambda peer, move: f"{chr(ord('a') + move % size)}{move // size + 1}"


def lowest_empty(peer, column):
    return f"{'abcdefg'[column]}{peer.history().count(column) + 1}"


@pytest.mark.parametrize("games", [3, pytest.param(30, marks=pytest.mark.slow)])
@pytest.mark.parametrize(
    ("game", "theirs", "name"),
    [
        (dl.games.hex(4), "hex(board_size=4)", hex_name(4)),
        (dl.games.hex(), "hex(board_size=7)", hex_name(7)),
        (dl.games.connect_four(), "connect_four", lowest_empty),
    ],
    ids=["hex 4", "hex 7", "connect four"],
)
def test_random_games_agree_with_openspiel(game, theirs, name, games):
    reference = pytest.importorskip("pyspiel").load_game(theirs)
    for seed in range(games):
        rng, state, peer = random.Random(seed), game.start(), reference.new_initial_state()
        while not peer.is_terminal():
            assert (state.outcome, state.player) == (None, game.players[peer.current_player()])
            moves = {name(peer, move): move for move in peer.legal_actions()}
            assert sorted(map(str, state.actions())) == sorted(moves)
            chosen = rng.choice(sorted(moves))
            state = state.play(chosen)
            peer.apply_action(moves[chosen])
        assert [2 * state.outcome.scores[player] - 1 for player in game.players] == peer.returns()


HEX = [9, 72, 504, 3024, 15120, 54720, 146880]
CONNECT_FOUR = [7, 49, 343, 2401, 16807, 117649, 823536]


@pytest.mark.parametrize(
    "depth", [3, pytest.param(7 if dl.COMPILED else 6, marks=pytest.mark.slow)]
)
@pytest.mark.parametrize(
    ("game", "counts"), [(dl.games.hex(3), HEX), (dl.games.connect_four(), CONNECT_FOUR)]
)
def test_the_number_of_lines_of_play(game, counts, depth):
    # Lines that reach one position are counted together, which keeps depth 7 quick.
    reached = {game.start(): 1}
    for count in counts[:depth]:
        assert sum(lines * len(state.actions()) for state, lines in reached.items()) == count
        if count != counts[depth - 1]:
            before, reached = reached, {}
            for state, lines in before.items():
                for after in map(state.play, state.actions()):
                    reached[after] = reached.get(after, 0) + lines
