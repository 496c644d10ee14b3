import json

import designlab as dl


class Weather(dl.Rule):
    """Each turn opens with a die for the weather."""

    die = dl.Roll("weather", "d12")

    def start_turn(self, pos):
        pos.push(self.die)

    def resolve(self, pos, action):
        named = {1: "Fog", 2: "Gale of force 2", 3: "Rain for 30 days", 4: "Snow", 5: "Snow"}
        pos.note("weather", label=named.get(action.value, "Fine"))


def faces(game):
    rows = json.loads(dl.Table(game)._part_odds)["rows"]
    return {row["label"]: row.get("faces") for row in rows}


def test_a_row_names_the_few_faces_that_its_label_does_not():
    assert faces(dl.games.tic_tac_toe().with_rules(Weather())) == {
        "Fine": None,
        "Snow": "4, 5",
        "Fog": "1",
        "Gale of force 2": None,
        "Rain for 30 days": "3",
    }


def test_a_roll_that_lands_on_the_board_leaves_that_to_the_heat_map():
    assert set(faces(dl.games.bomb_drop()).values()) == {None}


class ThinIce(Weather):
    """Only a low roll matters."""

    def resolve(self, pos, action):
        if action.value <= 9:
            pos.note("weather", label="The ice breaks")


def test_results_that_no_rule_names_share_one_row():
    table = dl.Table(dl.games.tic_tac_toe().with_rules(ThinIce()))
    breaks, other = json.loads(table._part_odds)["rows"]
    assert (breaks["fraction"], other["fraction"], other["faces"]) == ("3/4", "1/4", "10, 11, 12")
    assert [row["fraction"] for row in other["kinds"]] == ["1/12"] * 3


def test_a_certain_event_lists_no_faces():
    class Drizzle(Weather):
        die = dl.Roll("weather", "d4")

        def resolve(self, pos, action):
            pos.note("weather", label="Rain")

    assert faces(dl.games.tic_tac_toe().with_rules(Drizzle())) == {"Rain": None}


def shifted(page):
    return {row["label"]: (row["before"], row["after"]) for row in page.part("shift")["rows"]}


def test_a_change_of_rules_shows_what_it_did_to_the_odds_and_so_does_changing_back(page_of):
    page = page_of(dl.Table(dl.games.bomb_drop(), seed=1))
    page.do("roll")
    assert page.part("shift") is None
    page.do("option", name="friendly_fire", text="False")
    # 14 of the 62 squares without a king hold a piece of White's that a bomb removes.
    assert shifted(page)["White loses a piece"] == ("22.6%", "0%")
    assert "Black loses a piece" not in shifted(page)
    page.do("option", name="friendly_fire", text="True")
    assert shifted(page)["White loses a piece"] == ("0%", "22.6%")
    page.do("option", name="claim_draws", text=str(not page.widget.game.settings["claim_draws"]))
    assert page.part("shift") == {"title": "Odds on turn 1: no change", "rows": []}
    page.do("run", index=0)
    assert page.part("shift") is None
