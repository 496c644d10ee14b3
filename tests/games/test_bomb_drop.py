"""Bomb Drop's rules and figures, a case each."""

from fractions import Fraction

import pytest

import designlab as dl
from designlab.games import bomb_drop

FROZEN_DEFENDER = "6k1/8/8/8/8/3Q4/5PPP/r5K1 w - - 0 1"
FOOLS_MATE = "f3 e5 g4 Qh4+"


def with_misses(moves, **options):
    state = bomb_drop(**options).start()
    for move in moves.split():
        state = state.play("bomb a5").play(move)
    return state


def origins(state):
    return {action.origin.name for action in state.actions()}


@pytest.mark.parametrize(
    ("dice", "white", "black", "queens", "miss"),
    [
        (
            "2d8",
            Fraction(7, 31),
            Fraction(7, 31),
            [Fraction(1, 62), Fraction(1, 62)],
            Fraction(16, 31),
        ),
        ("2d6", Fraction(2, 7), 0, [Fraction(1, 35), 0], Fraction(24, 35)),
        ("2d6-centred", Fraction(1, 6), Fraction(1, 6), [0, 0], Fraction(2, 3)),
    ],
)
def test_the_odds_of_the_first_roll(dice, white, black, queens, miss):
    wanted = {
        "White loses a piece": white,
        "Black loses a piece": black,
        "White's queen frozen": queens[0],
        "Black's queen unharmed": queens[1],
        "Miss": miss,
    }
    assert dl.odds(bomb_drop(dice=dice)).events == {k: v for k, v in wanted.items() if v}


def test_a_sides_risk_is_its_count_of_pieces_over_62():
    odds = dl.odds(bomb_drop().position("r3k3/pq6/8/8/8/8/PPP5/QQ2KBN1 b - - 0 1"))
    assert odds.events["White loses a piece"] == Fraction(5, 62)
    assert odds.events["Black loses a piece"] == Fraction(2, 62)


@pytest.mark.parametrize(
    ("moves", "player", "squares"),
    [
        (FOOLS_MATE, "White", {"f1", "d2", "e2", "h2"}),
        ("e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7+", "Black", {"c4"}),
    ],
)
def test_a_bomb_can_save_a_mated_player(moves, player, squares):
    odds = dl.odds(with_misses(moves))
    assert {r.square for r in odds.results if r.state.outcome is None} == squares
    assert odds.highlights[f"{player} escapes mate"] == Fraction(len(squares), 62)


def test_loaded_dice_weigh_the_squares():
    odds = dl.odds(bomb_drop(dice=({1: 3, 5: 1}, [1, 4])))
    assert odds.squares == {"a1": Fraction(3, 7), "a4": Fraction(3, 7), "e4": Fraction(1, 7)}


def test_dice_that_can_only_hit_a_king_are_an_error_in_the_rules():
    with pytest.raises(dl.RuleError, match="no way out"):
        dl.odds(bomb_drop(dice=([5], [1, 8])))


def test_a_king_means_a_reroll():
    start = bomb_drop().start()
    assert start.play("bomb e1") == start.play("bomb e8") == start


def test_a_freeze_can_mate():
    state = bomb_drop().position(FROZEN_DEFENDER)
    assert state.play("bomb d3").outcome == dl.Outcome("Black", "checkmate")
    assert state.play("bomb d4").outcome is None


def test_a_freeze_can_stalemate():
    state = bomb_drop().position("7Q/8/8/8/8/1q6/2k5/K7 w - - 0 1")
    assert state.play("bomb h8").outcome == dl.Outcome(None, "stalemate")


def test_the_rollers_queen_is_frozen_for_one_turn():
    state = with_misses("e4 e5").play("bomb d1")
    with pytest.raises(dl.IllegalAction, match=r"Qh5.*bomb"):
        state.play("Qh5")
    assert "d1" in origins(state.play("a3").play("bomb a5").play("a6").play("bomb a5"))


@pytest.mark.parametrize(("reading", "moves"), [("roller", True), ("owner", False)])
def test_the_opponents_queen_is_frozen_only_under_the_owner_reading(reading, moves):
    state = with_misses("e4 e5", queen_freeze=reading).play("bomb d8").play("a3").play("bomb a5")
    assert ("d8" in origins(state)) == moves


def test_a_frozen_queen_still_gives_check():
    state = bomb_drop(queen_freeze="owner").position("3qk3/8/8/8/8/8/P7/3K4 w - - 0 1")
    assert origins(state.play("bomb d8")) == {"d1"}


def test_hit_points_move_with_each_queen_and_a_promoted_one_has_her_own():
    state = bomb_drop(queen_hit_points=2).position("8/P7/7k/8/8/8/8/3QK3 w - - 0 1")
    for action in ["bomb d1", "a8=Q", "bomb h1", "Kg6", "bomb h1", "Qd2", "bomb a8", "Kg7"]:
        state = state.play(action)
    assert state["a8"].kind == "queen"
    assert state.play("bomb d2")["d2"] is None


def test_without_friendly_fire_the_roller_loses_nothing_but_the_queen_freezes():
    state = with_misses("e4 e5", friendly_fire=False, queen_hit_points=1)
    assert state.play("bomb a1")["a1"].kind == "rook"
    assert state.play("bomb d1")["d1"].kind == "queen"
    assert "d1" not in origins(state.play("bomb d1"))
    assert state.play("bomb d8")["d8"] is None


@pytest.mark.parametrize(
    ("who", "own", "enemy"),
    [("opponent", [0, 5], [5, 0]), ("roller", [0, 0], [5, 0]), ("nobody", [0, 0], [0, 0])],
)
def test_who_scores_a_bombed_piece(who, own, enemy):
    for square, wanted in [("a1", own), ("a8", enemy)]:
        view = bomb_drop(bomb_points=who).start().play(f"bomb {square}").view("White").to_dict()
        assert [counter["value"] for counter in view["counters"]] == wanted


def test_a_mated_player_may_still_choose_to_roll():
    fen = with_misses(FOOLS_MATE).text()
    state = bomb_drop(optional_roll=True).position(fen)
    assert [str(action) for action in state.actions()] == ["roll", "skip"]
    assert state.play("skip").outcome.reason == "checkmate"
    assert dl.odds(state).note == "If you roll"
    assert bomb_drop(optional_roll=True, mate="before_roll").position(fen).actor is None


@pytest.mark.parametrize(("mate", "written"), [("after_roll", "Qh4+"), ("before_roll", "Qh4#")])
def test_mate_is_written_only_if_it_ends_the_game(mate, written):
    assert str(with_misses("f3 e5 g4", mate=mate).play("bomb a5").action("Qh4")) == written


def test_an_exposed_king_loses_only_under_that_reading():
    fen = "4k3/4p3/8/8/8/8/4R3/4K3 w - - 0 1"
    assert bomb_drop(exposed_king="roller_wins").position(fen).play("bomb e7").outcome.winner
    state = bomb_drop().position(fen).play("bomb e7")
    assert "e8" not in {action.target.name for action in state.actions()}
    assert bomb_drop().position(state.text()) == state


def test_a_bombed_rook_takes_its_castling_right():
    state = bomb_drop().position("r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1").play("bomb h1")
    assert state.text().split()[2] == "Qkq"
    assert state.play("O-O-O")["d1"].kind == "rook"
    with pytest.raises(dl.IllegalAction, match="rook is gone"):
        state.play("O-O")


def test_en_passant_is_gone_if_either_pawn_is_bombed():
    state = bomb_drop().position("4k3/8/8/1Pp5/8/8/7P/4K3 w - c6 0 2")
    assert state.play("bomb h2").play("bxc6")["c5"] is None
    for square in ("c5", "b5"):
        assert state.play(f"bomb {square}").text().split()[3] == "-"
        with pytest.raises(dl.IllegalAction):
            state.play(f"bomb {square}").play("bxc6")


def test_a_bomb_can_free_a_pinned_en_passant_capture():
    state = bomb_drop().position("4k3/2p5/8/KP5r/8/8/8/8 b - - 0 1").play("bomb a1").play("c5")
    assert state.text().split()[3] == "c6"
    assert "bxc6" in map(str, state.play("bomb h5").actions())
    assert "bxc6" not in map(str, state.play("bomb h4").actions())


def test_a_removal_resets_the_quiet_count_and_can_leave_too_little_to_mate():
    state = bomb_drop().position("4k3/8/8/8/8/8/8/RN2K3 w - - 70 90")
    assert state.play("bomb b1").play("Ra2").text().split()[4] == "1"
    assert state.play("bomb a1").outcome == dl.Outcome(None, "insufficient material")


def test_repetition_counts_hit_points():
    again = with_misses("Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1", claim_draws=True, queen_hit_points=3)
    assert again.play("bomb a5").play("Ng8").outcome.reason == "threefold repetition"
    assert again.play("bomb d1").play("Ng8").outcome is None


def test_a_triple_check_loads_and_plays():
    state = bomb_drop().position("k3r3/8/8/b7/8/5n2/8/4K3 w - - 0 1")
    assert origins(state.play("bomb h8")) == {"e1"}


def test_the_rulebook_follows_the_options_and_prints_every_reading():
    games = bomb_drop(), bomb_drop(optional_roll=True, queen_hit_points=7)
    plain, edited = (" ".join(str(game.rulebook(options=True)).split()) for game in games)
    for words in ("may choose to roll", "hit points, 7"):
        assert words in edited
        assert words not in plain
    for name, value in bomb_drop().settings.items():
        assert f"{name}={value!r}" in plain
