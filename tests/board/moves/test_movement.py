"""Moves on each board, against python-chess, cube coordinates and a plain search."""

import random
from itertools import permutations, product

import chess
import pytest
from hypothesis import given, strategies as st

import designlab as dl


def game_on(board, *moves):
    kinds = [dl.Kind("rider", moves=moves)]
    return dl.Game(
        "Ride", board=board, kinds=kinds, rules=[dl.rules.Movement, dl.rules.NoActionLoses]
    )


def targets(state):
    return sorted(action.target.name for action in state.actions())


@pytest.mark.parametrize(
    ("way", "cubes"),
    [("any", (1, -1, 0)), ("diagonal", (2, -1, -1)), ("knight", (3, -1, -2))],
)
def test_a_step_on_hexes_is_a_turn_of_its_cube_coordinates(way, cubes):
    state = game_on(dl.Hexes(4, start={"d4": "R"}), dl.step(way)).start()
    turned = {(sign * q, sign * r) for q, r, _ in permutations(cubes) for sign in (1, -1)}
    assert targets(state) == sorted(f"{'abcdefg'[3 + q]}{4 + r}" for q, r in turned)


def test_each_side_goes_forward_on_hexes_and_a_hole_stops_a_slide():
    game = game_on(dl.Hexes(3, start={"c2": "R", "c5": "r"}, holes="c4"), dl.slide("forward"))
    assert targets(game.start()) == ["a4", "b3", "c3"]
    assert targets(game.start().play("c2-c3")) == ["d4", "e3"]


def test_neighbours_on_hexes_are_those_that_touch_in_the_drawing():
    board = dl.Hexes("  . . .\n . .   .\n. . . . .")
    centres = {place.name: complex(*place.centre) for place in board.geometry().places}
    for one, other in product(board.squares, repeat=2):
        touches = 0 < abs(centres[one.name] - centres[other.name]) < 125
        assert touches == (other in one.neighbours()) == (one.distance(other) == 1)


def test_a_row_on_hexes_runs_three_ways_and_not_across_a_hole():
    def wins(board, line):
        rules = [dl.rules.Placement(), dl.rules.InARow(3)]
        game = dl.Game("Rows", board=board, kinds=[dl.Kind("stone")], rules=rules)
        return game.position(",".join(f"S@{name}" for name in line.split())).outcome is not None

    lines = ["a1 b1 c1", "a1 a2 a3", "c1 b2 a3", "a1 b2 c3"]
    assert [wins(dl.Hexes(4, 4), line) for line in lines] == [True, True, True, False]
    assert not wins(dl.Hexes(4, 4, holes="b1"), "a1 c1 d1")


@pytest.mark.slow
@given(st.data())
def test_a_slide_on_a_map_reaches_the_end_of_every_clear_path(data):
    names = "ABCDEFG"
    pairs = data.draw(st.sets(st.sampled_from(list(permutations(names, 2))), max_size=12))
    others = data.draw(st.dictionaries(st.sampled_from(names[1:]), st.sampled_from("Rr")))
    reach = data.draw(st.sampled_from([1, 2, 3, None]))
    captures = data.draw(st.sampled_from([True, False, "only"]))
    links = {name: sorted(b for a, b in pairs if a == name) for name in names}
    game = game_on(
        dl.Map(links, start={"A": "R", **others}), dl.slide("any", reach, captures=captures)
    )

    def ends(path):
        for name in names:
            if name not in path and {(path[-1], name), (name, path[-1])} & pairs:
                yield name
                if name not in others and len(path) != reach:
                    yield from ends([*path, name])

    allowed = {True: (None, "r"), False: (None,), "only": ("r",)}[captures]
    moves = [action.target.name for action in game.start().actions() if action.origin == "A"]
    assert sorted(moves) == sorted({end for end in ends(["A"]) if others.get(end) in allowed})


def test_a_piece_on_a_track_follows_its_owners_route():
    routes = {"White": [1, 2, 3, 4], "Black": [5, 3, 2]}
    game = game_on(dl.Track(5, routes=routes, start={1: "R", 5: "r"}), dl.slide("forward", 2))
    assert targets(game.start()) == ["2", "3"]
    assert targets(game.start().play("1-3")) == ["3"]


def test_a_refusal_on_a_map_says_why():
    links = {"Old Mill": "Fen", "Fen": "Port", "Port": ""}
    state = game_on(dl.Map(links, start={"Old Mill": "R", "Fen": "r"}), dl.slide("any")).start()
    with pytest.raises(dl.IllegalAction, match="the way is not clear"):
        state.play("old mill-port")
    with pytest.raises(dl.DesignLabError, match=r"rider cannot move by step\('diagonal'\)"):
        game_on(dl.Map(links), dl.step("diagonal"))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_chess_with_holes_is_chess_with_men_that_nothing_can_take(seed):
    holes, rng = ["a4", "d5", "f4"], random.Random(seed)
    usual = dl.games.chess()
    game = usual.replace(board=dl.Grid(usual.board.start, holes=holes))
    state = game.position("r3k2r/pp1q1ppp/2n5/8/8/2N5/PP1Q1PPP/R3K2R w KQkq -")
    for _ in range(30):
        peer = chess.Board(state.text())
        for hole in holes:
            peer.set_piece_at(chess.parse_square(hole), chess.Piece(chess.KNIGHT, peer.turn))
        legal = {move.uci() for move in peer.legal_moves if move.uci()[:2] not in holes}
        assert {action.uci() for action in state.actions()} == legal
        state = state.play(rng.choice(state.actions()))
        if state.outcome:
            break


def test_a_group_on_a_grid_does_not_join_at_corners():
    a1 = dl.Grid(3, 3).squares[0]
    assert a1.group(["b1", "b2", "c3", "a3"]) == ["a1", "b1", "b2"]
