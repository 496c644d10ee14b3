from fractions import Fraction
from itertools import product

import pytest

import designlab as dl

GAME = dl.games.bomb_drop()
FOOLS = dl.Scenario("Fool's mate", GAME, "f3 e5 g4 Qh4+").ask("White escapes mate", expect="4/62")


class Craters(dl.Rule):
    """A miss leaves a crater."""

    crater = dl.SquareVar(blocks=True, mark="crater")

    def on_event(self, pos, event):
        if event.name == "miss":
            self.crater[pos, event.square] = 1


def test_the_shipped_scenarios_hold_and_give_the_derived_figures():
    scenarios = dl.scenarios.bomb_drop()
    assert len(scenarios) == 6
    assert dl.run_scenarios(scenarios)
    games = {dice: GAME.replace(dice=dice) for dice in ("2d8", "2d6", "2d6-centred")}
    results = dl.run_scenarios(scenarios[0], games)
    losses = [results["The first roll", "White loses a piece", dice] for dice in games]
    assert losses == [Fraction(7, 31), Fraction(2, 7), Fraction(1, 6)]
    assert [cell.changed for cell in results.rows[0]] == [False, True, True]
    assert results["The first roll", "Black loses a piece", "2d6"] == 0
    assert results


@pytest.mark.parametrize(("sides", "friendly_fire"), list(product((6, 8), (True, False))))
def test_escaping_mate_agrees_with_python_chess_trying_every_square(sides, friendly_fire):
    chess = pytest.importorskip("chess")
    board = chess.Board()
    for move in ("f3", "e5", "g4", "Qh4"):
        board.push_san(move)
    landings = escapes = 0
    for square in (chess.square(*at) for at in product(range(sides), repeat=2)):
        piece, after = board.piece_at(square), board.copy()
        if piece and piece.piece_type == chess.KING:
            continue
        if piece and piece.piece_type != chess.QUEEN and (friendly_fire or not piece.color):
            after.remove_piece_at(square)
        landings += 1
        escapes += not after.is_checkmate()
    variant = GAME.replace(dice=f"2d{sides}", friendly_fire=friendly_fire)
    assert FOOLS.answer("White escapes mate", variant) == Fraction(escapes, landings)


def test_plain_assert_fails_when_an_expected_answer_breaks():
    assert FOOLS
    assert FOOLS.run(GAME.replace(optional_roll=True))
    broken = FOOLS.run(GAME.replace(mate="before_roll"))
    assert not broken
    assert repr(broken).startswith(
        "Fool's mate / White escapes mate / mate='before_roll': 0, expected 4/62"
    )
    assert not FOOLS.ask("White escapes mate", expect="5/62")


def test_a_move_that_a_variant_makes_illegal_shows_its_reason_and_the_table_goes_on():
    sortie = dl.Scenario("Sortie", GAME, "e4, bomb d1, e5, Qh5").ask("Legal moves")
    results = dl.run_scenarios([sortie, FOOLS], [GAME, GAME.replace(queen_freeze="owner")])
    fine, stopped = results.rows[0]
    assert (fine.answer, fine.broke, stopped.broke, stopped.changed) == (64, False, True, True)
    assert stopped.problem.startswith("Step 4 of the script (Qh5)")
    assert "frozen" in stopped.problem
    assert stopped.match.state["e5"].kind == "pawn"
    assert [cell.answer for cell in results.rows[1]] == [Fraction(4, 62)] * 2
    assert "frozen" in results._repr_html_()
    assert results.to_pandas()["broke"].tolist() == [False, True, False, False]
    with pytest.raises(dl.DesignLabError, match="frozen"):
        sortie.answer("Legal moves", GAME.replace(queen_freeze="owner"))


@pytest.mark.parametrize(
    "script",
    [
        "bomb a5 e4 e5",
        "1. bomb a5, e4, 1... e5",
        "bomb a5\n1.e4  e5\n",
        ["bomb e1", "bomb a5", "e2e4", "e5"],
        "roll bomb a5 e4 skip e5",
    ],
)
@pytest.mark.parametrize("optional_roll", [False, True])
def test_a_script_reads_however_it_is_typed_and_whether_or_not_rolling_is_a_choice(
    script, optional_roll
):
    scenario = dl.Scenario("Open", GAME.replace(optional_roll=True), script)
    asked = scenario.ask("FEN", value=lambda state: state.text())
    assert asked.answer("FEN", GAME.replace(optional_roll=optional_roll)) == (
        "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2"
    )


@pytest.mark.parametrize(
    ("expect", "holds"),
    [
        (Fraction(2, 31), True),
        (" 4 / 62 ", True),
        (4 / 62, True),
        ("6.5%", True),
        ("6%", True),
        ("6.4%", False),
        (0.065, False),
        (0, False),
    ],
)
def test_an_expected_chance_is_right_to_the_digits_given(expect, holds):
    assert bool(FOOLS.ask("white escapes  mate", expect=expect)) is holds


def test_a_misspelt_question_is_no_quiet_zero():
    (cell,) = dl.Scenario("Typo", GAME).ask("White looses a piece").run().cells
    assert cell.broke
    assert "Did you mean 'White loses a piece'?" in cell.problem
    assert dl.Scenario("Never", GAME).ask("White escapes mate", expect=0)


def test_a_fault_in_one_question_leaves_the_others():
    asked = FOOLS.ask("Bad", value=lambda state: 1 / 0).ask("None", value=lambda s: 1, expect=None)
    assert [cell.broke for cell in asked.run().cells] == [False, True, True]
    assert "ZeroDivisionError" in asked.run().cells[1].problem


def test_a_roll_left_out_is_named_where_it_had_to_change_something():
    scenario = dl.Scenario("Open", GAME.position("4k3/8/8/8/8/8/P7/4K3 w"), "a4").ask("Miss")
    plain, cratered = scenario.run([GAME, GAME.with_rules(Craters())]).cells
    assert plain.note == ""
    assert "stood in: bomb " in cratered.note
    assert cratered.match.state["a4"].kind == "pawn"


def test_a_game_with_no_board_takes_scenarios_too():
    risk = dl.Scenario("Three on two", dl.games.risk_battle(3, 2))
    assert risk.ask("Defender loses 2", expect="2890/7776")
    pig = dl.Scenario("Nine up", dl.games.pig(), "roll die 4 die 5 hold")
    assert pig.ask("Score", value=lambda state: state.variable("score", "Player 1"), expect=9)


@pytest.mark.parametrize(
    ("slip", "words"),
    [
        (lambda: dl.Scenario(GAME, "Name"), "name comes first"),
        (lambda: dl.Scenario("Name", "8/8"), "game.position"),
        (lambda: dl.Scenario("Name", GAME, [1]), "not a move"),
        (lambda: FOOLS.ask("Miss", expect="half"), "4/62"),
        (lambda: FOOLS.ask("Miss", expect="1/0"), "4/62"),
        (lambda: FOOLS.ask("Miss", expect=6.5), "4/62"),
        (lambda: FOOLS.ask("Miss", chance=0.5), "expect=0.5"),
        (lambda: FOOLS.answer("White escapes"), "Did you mean"),
        (lambda: FOOLS.run("2d6"), "variants takes games"),
        (lambda: FOOLS.run({"a": dl.games.bomb_drop}), "variants takes games"),
        (lambda: dl.run_scenarios([]), "at least one"),
        (lambda: dl.run_scenarios(GAME), "at least one"),
        (lambda: FOOLS.run()["Fool", "a", "b"], "no scenario"),
    ],
)
def test_bad_input_names_the_fix(slip, words):
    with pytest.raises(dl.DesignLabError, match=words):
        slip()


def test_a_designers_words_stay_text():
    scenario = dl.Scenario("<b>x", GAME).ask("<i>y", value=lambda state: "<u>z")
    for page in (scenario._repr_html_(), scenario.run({"<s>v": GAME})._repr_html_()):
        assert "&lt;u&gt;z" in page
        assert not any(raw in page for raw in ("<b>x", "<i>y", "<u>z", "<s>v"))
