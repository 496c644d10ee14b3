import itertools

import chess
import pytest

import designlab as dl


class Time:
    def __init__(self):
        self.seconds = 1000.0

    def __call__(self):
        return self.seconds


def timed(start):
    time = Time()
    return dl.Match(start, seed=1, time_source=time), time


def left(match):
    return [match.clock.remaining(player) for player in match.game.players]


def test_an_untimed_game_has_no_clock():
    assert dl.Match(dl.games.bomb_drop(roll_on_clock=True)).clock is None


def test_the_clock_waits_for_the_first_action():
    match, time = timed(dl.games.chess(clock="5+3"))
    time.seconds += 9999
    assert match.outcome is None
    match.play("e4")
    time.seconds += 10
    assert (left(match), match.clock.running) == ([303, 290], "Black")


@pytest.mark.parametrize("optional", [False, True])
@pytest.mark.parametrize(("on_clock", "expected"), [(False, [293, 300]), (True, [286, 296])])
def test_the_roll_costs_time_only_when_it_is_on_the_clock(on_clock, expected, optional):
    game = dl.games.bomb_drop(clock="5+3", roll_on_clock=on_clock, optional_roll=optional)
    match, time = timed(game)
    match.clock.start()
    time.seconds += 5
    match.roll("e1")  # a king: the roll has not landed yet
    time.seconds += 2
    match.roll("e5")
    time.seconds += 10
    match.play("e4")
    time.seconds += 4
    assert left(match) == expected


def test_a_flag_fall_loses_and_refuses_the_late_move():
    match, time = timed(dl.games.chess(clock="1+5"))
    match.play("e4")
    time.seconds += 59.9
    assert match.outcome is None
    time.seconds += 0.2
    assert match.outcome == dl.Outcome("White", "time")
    with pytest.raises(dl.IllegalAction, match="White wins: time"):
        match.play("e5")
    time.seconds += 100
    assert (match.node.ending, left(match)) == (dl.Outcome("White", "time"), [65, 0])


@pytest.mark.parametrize(("side", "winner"), [("w", None), ("b", "White")])
def test_a_flag_fall_against_a_bare_king_is_a_draw(side, winner):
    match, time = timed(dl.games.chess(clock="1").position(f"4k3/8/8/8/8/8/4P3/4K3 {side}"))
    match.clock.start()
    time.seconds += 60
    assert match.clock.check()
    assert match.outcome == dl.Outcome(winner, "time")


def test_a_pause_costs_nothing_and_looking_back_is_no_pause():
    match, time = timed(dl.games.chess(clock="5+0"))
    match.play("e4")
    time.seconds += 10
    match.clock.pause()
    time.seconds += 1000
    match.clock.start()
    match.back()
    time.seconds += 20
    match.forward()
    assert left(match) == [300, 270]


def test_playing_in_the_past_takes_back_the_time_and_a_refused_move_changes_none():
    match, time = timed(dl.games.chess(clock="5+0"))
    for move in ["e4", "e5", "Nf3"]:
        match.play(move)
        time.seconds += 10
    with pytest.raises(dl.IllegalAction):
        match.play("Ke3")
    assert left(match) == [290, 280]
    match.back()
    match.play("d4")
    assert left(match) == [300, 290]


def test_the_clock_stops_with_the_game():
    match, time = timed(dl.games.chess(clock="5+3"))
    for move in ["f3", "e5", "g4", "Qh4#"]:
        time.seconds += 1
        match.play(move)
    time.seconds += 9999
    assert (match.outcome.reason, left(match)) == ("checkmate", [305, 301])


def test_any_game_of_two_can_be_timed():
    match, time = timed(dl.games.pig().with_rules(dl.rules.Clock(" 0,5 + 1 ")))
    match.clock.start()
    time.seconds += 30
    assert match.outcome == dl.Outcome("Player 2", "time")
    with pytest.raises(dl.BadOption, match="two players"):
        dl.games.pig(players=3).with_rules(dl.rules.Clock())


@pytest.mark.parametrize("control", ["", "0+5", "five", "5+", "-1+0", "5+3+1", True, [5, 3]])
def test_a_bad_time_control_shows_a_good_one(control):
    with pytest.raises(dl.BadOption, match=r"'5\+3'"):
        dl.games.bomb_drop(clock=control)


def test_the_rulebook_says_which_way_the_roll_is_timed():
    off, on = (dl.games.bomb_drop(clock="5+3", roll_on_clock=on) for on in (False, True))
    assert "once the roll has landed" in " ".join(str(off.rulebook()).split())
    assert "rolling costs time" in " ".join(str(on.rulebook()).split())


def winner_when_black_is_late(game, fen):
    state = game.position(fen)
    return game.ruleset.rule_of(dl.rules.Clock).flag_fall(state, "Black").winner


@pytest.mark.parametrize("make", [dl.games.chess, dl.games.bomb_drop])
def test_a_flag_fall_is_a_draw_where_python_chess_finds_no_mating_material(make):
    game, draws = make(clock="1"), 0
    for white, black in itertools.product(
        ["11", "N1", "B1", "1B", "NN", "BB", "NB", "R1", "P1", "Q1"],
        map("".join, itertools.product("1pnbrq", repeat=2)),
    ):
        board = chess.Board(None)
        board.set_piece_map(
            {
                square: chess.Piece.from_symbol(letter)
                for square, letter in zip([0, 8, 9, 62, 52, 53], f"K{white}k{black}", strict=True)
                if letter != "1"
            }
        )
        board.turn = chess.BLACK
        is_drawn = board.has_insufficient_material(chess.WHITE)
        draws += is_drawn
        assert (winner_when_black_is_late(game, board.fen()) is None) == is_drawn, board.fen()
    assert draws > 60


class Hill(dl.Rule):
    def outcome(self, pos):
        return dl.Outcome("White", "hill") if pos["e4"] else None


def test_a_lone_knight_wins_on_time_where_other_rules_could_let_it_win():
    fen, plain = "6kq/8/8/8/8/8/N7/K7 b", dl.games.chess(clock="1")
    match, time = timed(plain.position(fen))
    match.clock.start()
    time.seconds += 60
    assert match.outcome == dl.Outcome(None, "time")
    bare = "6k1/8/8/8/8/8/N7/K7 b"
    assert winner_when_black_is_late(plain.without(dl.rules.InsufficientMaterial), bare) is None
    for game in (plain.with_rules(Hill()), dl.games.bomb_drop(clock="1", queen_hit_points=2)):
        assert winner_when_black_is_late(game, fen) == "White"
