import pytest

import designlab as dl
from designlab.ui.features.design.editor import Draft

GAME = dl.games.bomb_drop()


HARDY = dl.games.bomb_drop(queen_hit_points=3)
CASTLES = Draft.of(HARDY.position("r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1"))


def test_a_rook_taken_off_takes_its_right_to_castle_for_good_and_scores_nothing():
    draft = CASTLES.emptied("h1").after_the_roll(True)
    assert draft.text == "r3k2r/8/8/8/8/8/8/R3K3 w Qkq - 0 1 next=move"
    with pytest.raises(dl.IllegalAction, match="rook is gone"):
        draft.state.play("O-O")
    assert draft.state.play("O-O-O")["c1"].kind == "king"
    back = draft.placed("h1", "White", "rook")
    assert " Qkq " in back.text
    assert " KQkq " in back.with_variable("castling", "h1", "True").text


def test_a_variable_that_cannot_hold_says_so():
    with pytest.raises(dl.BadPosition, match=r"do not allow .May castle. to be True for h1"):
        CASTLES.emptied("h1").with_variable("castling", "h1", "True")
    with pytest.raises(dl.BadPosition, match="Score takes a whole number"):
        CASTLES.with_variable("score", "White", "many")


def test_hit_points_move_with_their_queen_and_a_new_one_has_her_own():
    draft = CASTLES.placed("d4", "Black", "queen").with_variable("hp", "d4", " 1 ")
    moved = draft.moved("d4", "a1")
    assert moved.state.variable("hp", "a1") == 1
    assert moved.placed("a1", "Black", "queen").state.variable("hp", "a1") == 3


def test_the_side_to_move_changes_within_the_round():
    draft = Draft.from_text(HARDY, " 4k3/p7/8/8/8/8/8/4K3  w - - 0 9\n").to_move("Black")
    assert draft.text == "4k3/p7/8/8/8/8/8/4K3 b - - 0 9"
    assert draft.to_move("White").state.turn == 17


def test_a_position_that_cannot_be_played_says_why_and_can_be_mended():
    draft = Draft.from_text(HARDY, "8/p7/8/8/8/8/8/4K3 w")
    assert draft.state is None
    assert "Black has no king" in draft.problem
    assert draft.placed("h8", "Black", "king").problem == ""
    with pytest.raises(dl.BadPosition, match="Rank 8"):
        Draft.from_text(HARDY, "9/8/8/8/8/8/8/4K3 w")


@pytest.mark.parametrize("name", dl.games.__all__)
def test_every_game_can_be_edited_and_an_idle_edit_changes_nothing(name):
    game = getattr(dl.games, name)()
    start = game.start()
    while start.position().setting_up and start.actor == dl.CHANCE:
        start = start.play(start.actions()[0])
    start = dl.set_up(game, seed=1) if start.position().setting_up else start
    start = game.position(start.text())
    assert Draft.of(start).to_move(start.player).state == start


def test_a_sitting_at_the_editor_makes_one_run_and_undo_goes_back_to_the_match(played, part, ask):
    match = played()
    table, panel = dl.Table(match), dl.OddsPanel(match)
    ask(table, "edit")
    ask(table, "edit remove", square="a1")
    ask(table, "edit remove", square="e1")
    assert "White has no king" in part(table, "editor")["problem"]
    with pytest.raises(dl.BadPosition, match="Mend the position"):
        ask(table, "edit close", keep=True)
    ask(table, "edit place", square="d4", owner="White", kind="king")
    assert (len(table.runs), panel.state["a1"], panel.state["d4"].kind) == (2, None, "king")
    for _ in range(4):
        ask(table, "edit undo")
    assert table.runs == (table.match,) == (match,)


def test_the_editor_stays_open_through_a_rule_change(ask):
    table = dl.Table(GAME)
    ask(table, "edit")
    ask(table, "edit remove", square="a2")
    ask(table, "option", name="queen_hit_points", text="2")
    ask(table, "edit variable", name="hp", key="d1", text="1")
    assert (table.state["a2"], table.state.variable("hp", "d1")) == (None, 1)


def test_an_unplayable_draft_outlasts_a_rule_change_is_not_kept_and_is_cancelled(part, ask):
    table = dl.Table(GAME)
    match = table.match
    ask(table, "edit")
    ask(table, "edit remove", square="a2")
    ask(table, "edit remove", square="e1")
    text = part(table, "editor")["text"]
    ask(table, "option", name="queen_hit_points", text="2")
    assert (part(table, "editor")["text"], table.game.settings["queen_hit_points"]) == (text, 2)
    with pytest.raises(dl.DesignLabError, match="White has no king"):
        ask(table, "keep", name="", questions=[], with_moves=False)
    ask(table, "edit close", keep=False)
    assert table.runs == (table.match,) == (match,)
