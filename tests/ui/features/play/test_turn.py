"""Rolling, and choosing a roll."""

import designlab as dl


def test_a_roll_is_forced_only_when_it_was_asked_to_be_chosen_and_says_so(page_of):
    page = page_of(dl.Table(dl.games.bomb_drop(), seed=1))
    page.send("explain", origin=None, target="e2")
    assert page.notice == "Roll first."
    page.send("force", result="bomb e2")
    page.send("play", action="bomb e2")
    assert page.widget.step == 0
    page.do("choose roll", on=True)
    page.do("force", result="bomb e2")
    position = page.part("position")
    assert position["roll"]["text"] == "e2: White's pawn lost (forced)"
    assert position["said"].startswith("White forced the roll e2")
    page.do("back")
    assert not page.part("moves")["roll"]["choosing"]


def test_on_an_upright_grid_a_column_with_one_placement_takes_a_click_anywhere(part):
    def reaches(start):
        return {m["target"]: m.get("reach") for m in part(dl.Table(start), "moves")["list"]}

    game = dl.games.connect_four()
    assert reaches(game.start().play("d1"))["d2"] == ["d1", "d2", "d3", "d4", "d5", "d6"]
    assert not part(dl.Table(game), "game")["board"]["turns"]
    assert not any(reaches(game.without("Gravity")).values())
    assert not any(reaches(dl.games.tic_tac_toe().start().play("a1").play("a2")).values())
