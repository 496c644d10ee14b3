import json

import pytest

import designlab as dl
from designlab.ui.features.play.odds import RollOdds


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


def test_faces_are_listed_from_the_lowest_and_not_the_likeliest():
    class Assault(dl.Rule):
        dice = dl.Roll("assault", "2d6")

        def start_turn(self, pos):
            if pos.roll(self.dice) >= 8:
                pos.note("hit", label="A hit")

    table = dl.Table(dl.games.tic_tac_toe().with_rules(Assault()))
    hit, other = json.loads(table._part_odds)["rows"]
    assert (hit["faces"], other["faces"]) == ("8, 9, 10, 11, 12", "2, 3, 4, 5, 6, 7")


def test_a_certain_event_lists_no_faces():
    class Drizzle(Weather):
        die = dl.Roll("weather", "d4")

        def resolve(self, pos, action):
            pos.note("weather", label="Rain")

    assert faces(dl.games.tic_tac_toe().with_rules(Drizzle())) == {"Rain": None}


class Guild(dl.Rule):
    """On a 6 the neutral side joins the cube just placed."""

    cubes, die = dl.Tokens(), dl.Roll("die", "d6")

    def offer(self, pos, actions):
        return [dl.Action("place", place) for place in pos.squares]

    def resolve(self, pos, action):
        self.cubes.add(pos, pos.player, action.target)
        if pos.roll(self.die) == 6:
            self.cubes.add(pos, "Guild", action.target)


def test_a_roll_about_one_place_names_its_faces_and_the_neutral_side_keeps_its_capital(part):
    game = dl.Game("Guilds", neutral="Guild", board=dl.Track(3), rules=[Guild()])
    table = dl.Table(game.start().play("place 2"))
    assert faces(table.match)["Guild gains 1 cube"] == "6"
    table.match.roll(6)
    assert "White gains 1 cube, Guild gains 1 cube" in json.dumps(part(table, "timeline"))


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


def rows_of(part):
    return {row["label"]: row for row in part["rows"]}


def test_each_sides_losses_of_tokens_share_a_row():
    part = json.loads(dl.Table(dl.games.outbreak(outbreak=2))._part_odds)
    row = rows_of(part)["Red loses 1 to 3 armies"]
    # Three territories in 20, unless both zombies fall in the first round.
    assert row["value"] == pytest.approx(3 / 20 * (1 - 581 / 1296))
    assert [kind["number"] for kind in row["kinds"]] == [1, 2, 3]
    assert sorted(row["squares"]) == ["Crag", "Scree", "Tarn"]
    assert part["squares"]["Tarn"]["text"] == "Red loses a territory (20.6%)"
    assert part["squares"]["Tarn"]["detail"].startswith("On average: Red loses 1.1 armies")
    assert part["loss"].endswith("armies")


class Raid(dl.Rule):
    """Four raiders storm a1. A d4 says how many fall, and the guard falls unless all do."""

    men, die = dl.Tokens(start={"White": {"b1": 4}, "Black": {"a1": 1}}), dl.Roll("fall", "d4")

    def offer(self, pos, actions):
        return [dl.Action("raid", "a1", origin="b1"), dl.Action("wait", "b2")]

    def resolve(self, pos, action):
        if action.name == "raid":
            self.men.move(pos, "White", "b1", "a1", 4)
            self.men.remove(pos, "White", "a1", fallen := pos.roll(self.die))
            self.men.remove(pos, "Black", "a1", int(fallen < 4))
            pos.note("raid", "a1", "Taken" if fallen < 4 else "Held")


def preview(game, action):
    return dl.Table(game)._controller[RollOdds].preview(action)


def test_a_move_that_dice_settle_shows_its_chance_and_what_is_left():
    game = dl.Game("Raid", board=dl.Grid(2), rules=[Raid()])
    part = preview(game, "raid b1-a1")
    assert part["tip"]["lines"] == ["Taken: 75.0%", "Held: 25.0%"]
    assert "White: 2.0 men left" in part["tip"]["detail"]
    row = rows_of(part)["White: 1 to 3 men left"]
    assert (row["fraction"], [kind["fraction"] for kind in row["kinds"]]) == ("3/4", ["1/4"] * 3)
    assert "tip" not in preview(game, "wait b2")


def test_the_next_turns_roll_is_not_at_stake_in_a_move():
    assert "tip" not in preview(dl.games.bomb_drop().start().play("bomb e5"), "e4")
