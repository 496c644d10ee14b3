import pytest

pytestmark = pytest.mark.browser

ENDING = "dl.games.bomb_drop().position('r5k1/5ppp/8/8/8/8/5PPP/R5K1 w - - 0 1')"


@pytest.mark.both_stacks
def test_the_table_answers_while_a_bot_thinks_and_another_can_take_its_seat(lab):
    table = lab.show("dl.Table(dl.games.chess(), {'White': dl.bots.MCTS(10**6, rollouts=True)})")
    table.expect_text(".dl-thinking", "Thinking")
    table.press("Pause the mcts(1000000, rollouts=True) bot")
    lab.expect(table.find(".dl-thinking")).to_have_count(0)
    table.expect_step(0)
    table.press("Bots")
    table.find(".dl-bots").get_by_label("White").select_option("search")
    table.press("Let the search bot play")
    table.expect_step(1)


def test_a_hint_is_drawn_and_played(lab):
    table = lab.show(f"dl.Table({ENDING}.play('bomb d4'))")
    table.press("Bots")
    table.press("Hint")
    table.expect_text("[data-hint]", "The search bot would play Rxa8+")
    lab.expect(table.find(".dl-hinted")).to_have_count(1)
    table.press("Play it")
    table.expect_square("a8", "White rook")
    lab.expect(table.find(".dl-hinted")).to_have_count(0)


def test_the_win_chance_fills_in_and_leads_to_the_biggest_swing(lab):
    table = lab.show(
        f"match = dl.Match({ENDING})\n"
        "for action in ('bomb a8', 'h3', 'bomb d4'): match.play(action)\n"
        "dl.Table(match, adviser='random')"
    )
    table.press("Bots")
    table.press("Win chance")
    table.expect_text('[data-chance="done"]', "64 games between random bots")
    table.find(".dl-chance button").filter(has_text="a8").click()
    table.expect_step(1)
    table.expect_text("[data-swing]", "This roll swung it by +")
    table.find('.dl-chance [data-pick="2"]').click()
    table.expect_step(2)


def test_a_bot_keeps_its_place_in_the_menu_whatever_spaces_its_name_has(lab):
    table = lab.show(
        "def first(view, rng): return view.actions()[0]\n"
        "first.__name__ = 'my  bot'\ndl.Table(dl.games.tic_tac_toe(), {'O': first})"
    )
    table.press("Bots")
    lab.expect(table.find(".dl-bots select").nth(1)).to_have_value("my  bot")


def test_the_trained_bot_shows_how_far_it_has_learnt_and_can_be_paused(lab):
    table = lab.show("dl.Table(dl.games.connect_four())")
    table.press("Bots")
    table.find(".dl-bots").get_by_label("Red").select_option("trained")
    table.expect_text(".dl-thinking", "Training: ")
    table.press("Pause the trained bot")
    lab.expect(table.find(".dl-thinking")).to_have_count(0)
    table.expect_step(0)
