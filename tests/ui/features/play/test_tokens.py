"""Tokens at the Table."""

import itertools

import pytest

import designlab as dl
from designlab.display.art.stacks import stacks
from designlab.display.kit.tokens import _in_counters, token_drawings


class Camp(dl.Rule):
    armies = dl.Tokens(start={"Red": {"a1": 3}, "Blue": {"a1": 1, "b2": 12}})
    forts = dl.Tokens(start={"a1": 1}, art="F")

    def offer(self, pos, actions):
        yield from (dl.Action("send", "b1", origin="a1", value=count) for count in (1, 2, 3))
        yield dl.Action("muster", "a2")
        yield dl.Action("desert", origin="a1")

    def resolve(self, pos, action):
        if action.name == "send":
            self.armies.move(pos, pos.player, action.origin, action.target, action.value)


CAMP = dl.Game("Camp", players=["Red", "Blue"], board=dl.Grid(2, 2), rules=[Camp()])


def shown(position):
    return sorted(f"{stack['square']} {stack['label']}" for stack in position["tokens"])


def test_each_stack_has_a_label_a_drawing_and_a_spot_of_its_own(page_of):
    page = page_of(dl.Table(CAMP))
    assert shown(page.part("position")) == [
        "a1 Blue 1 army", "a1 Blue 1 fort", "a1 Red 1 fort", "a1 Red 3 armies", "b2 Blue 12 armies",
    ]  # fmt: skip
    tokens, art = page.part("position")["tokens"], page.part("art")
    assert len({art[stack["single"]] for stack in tokens}) == 4
    assert [stack["numeral"][0] for stack in tokens if stack["numeral"]] == ["3", "12"]


@pytest.mark.parametrize("count", range(1, 15))
def test_stacks_on_one_place_stay_on_it_and_leave_each_others_counts_clear(count):
    rows = [{"square": "a1", "owner": "Red", "name": "armies", "count": 2}] * count
    laid = stacks(CAMP, {"pieces": [], "tokens": rows})
    assert all(-5 <= edge <= 105 - stack.size for stack in laid for edge in (stack.x, stack.y))
    for one, other in itertools.combinations(laid, 2):
        assert abs(complex(one.x - other.x, one.y - other.y)) > 0.6 * one.size


def test_moves_say_what_to_drag_what_to_click_and_how_many(page_of):
    page = page_of(dl.Table(CAMP))
    moves = [(m["origin"], m["target"], m.get("amount")) for m in page.part("moves")["list"]]
    assert moves == [*(("a1", "b1", n) for n in (1, 2, 3)), (None, "a2", None), (None, "a1", None)]
    page.send("explain", origin="b2", target="a2")
    assert page.notice == "Red has no armies or forts on b2."


def test_a_counter_walks_its_spaces_and_then_takes_the_ladder(page_of):
    page = page_of(dl.Table(dl.games.snakes_and_ladders()))
    assert set(page.part("odds")["squares"]) == {"38", "2", "3", "14", "5", "6"}
    assert "Red moves to 38" in [row["label"] for row in page.part("odds")["rows"]]
    page.do("dice", faces=["4"])
    position = page.part("position")
    assert [trip["path"] for trip in position["trips"]] == [["start", "1", "2", "3", "4", "14"]]
    assert position["said"].endswith("4. Up a ladder. Red moves to 14.")


def test_the_editor_adds_moves_and_removes_tokens(page_of):
    table = dl.Table(CAMP)
    page = page_of(table)
    page.do("edit")
    page.do("edit clear")
    for origin, target in [(None, "a1"), (None, "a1"), (None, "a1"), ("a1", "b1"), ("a1", None)]:
        page.do("edit token", name="armies", owner="Red", origin=origin, target=target)
    page.do("edit token", name="armies", owner="Blue", origin="a1", target="b1")
    page.do("edit variable", name="forts", key="Blue on b2", text="20")
    expected = ["a1 Red 1 army", "b1 Red 1 army", "b2 Blue 20 forts"]
    assert shown(page.part("editor")["position"]) == expected
    page.send("edit variable", name="forts", key="Blue on b2", text="-1")
    assert "from 0 to 100,000" in page.notice
    page.do("edit close", keep=True)
    assert shown(page.part("position")) == expected


def test_side_by_side_names_the_stacks_that_differ(page_of):
    one, other = dl.Match(CAMP), dl.Match(CAMP)
    one.play("send a1-b1 1")
    other.play("send a1-b1 2")
    rows = page_of(dl.SideBySide(one, other)).part("beside")["rows"]
    assert ["b1", "Red 1 army", "Red 2 armies"] in rows


def test_the_kit_has_a_counter_for_each_piece_of_ur():
    assert len(list(token_drawings(dl.games.ur(2)))) == 4


@pytest.mark.parametrize(("count", "places"), [(7, 7), (21, 1), (150, 10), (100_000, 3)])
def test_the_kits_counters_cover_any_count_without_filling_pages(count, places):
    counters = _in_counters(count, places)
    assert sum(worth * number for worth, number in counters.items()) >= count
    assert counters[1] >= min(count, 4 * places)
    assert sum(counters.values()) <= 130


def test_each_place_tells_only_its_own_losses(page_of):
    class Flood(dl.Rule):
        folk = dl.Tokens(start={"Red": {"a1": 1, "a2": 2}, "Blue": {"b2": 1}}, label="settlers")
        die = dl.Roll("tide", "d6")

        def start_turn(self, pos):
            if pos.roll(self.die) >= 5:
                for side in pos.players:
                    for place in self.folk.places(pos, side):
                        self.folk[pos, place, side] = 0

        def offer(self, pos, actions):
            return ["wait"]

    game = dl.Game("Tides", players=["Red", "Blue"], board=dl.Grid(2), rules=[Flood()])
    squares = page_of(dl.Table(game)).part("odds")["squares"]
    assert {at: (told["text"], told["effect"]) for at, told in squares.items()} == {
        "a1": ("Red loses 1 settler", "harm"),
        "a2": ("Red loses 2 settlers", "harm"),
        "b2": ("Blue loses 1 settler", "harm"),
    }
