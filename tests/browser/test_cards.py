import re

import pytest

pytestmark = pytest.mark.browser

RAID = '''
class Raid(dl.Rule):
    """Fire at a square, rob a player, or pair two cards."""

    deck = dl.Pile({"Fire": 2, "Rob": {"text": "<img src=x> $1 and $2"}, "Coin": 4, "Dud": 3})
    hand = dl.PlayerPile(seen_by="all")
    used = dl.Pile(ordered=True)

    def offer(self, pos, actions):
        hand = self.hand[pos, pos.player]
        yield "pass"
        if len(coins := [card for card in hand if card == "Coin"]) > 1:
            yield dl.Action("pair", value=tuple(coins[:2]))
        for card in hand:
            if card == "Fire":
                yield from [dl.Action("fire", at, card=card) for at in ("a1", "b2")]
            elif card == "Rob":
                yield from [dl.Action("rob", card, value=p) for p in ("Bob", "Cy")]

    def resolve(self, pos, action):
        pos.play(action.card or list(action.value), self.used)
        pos.play_next("Ann")

game = dl.Game("Raid", players=["Ann", "Bob", "Cy"], board=dl.Grid(3, 3), rules=[Raid()])
table = dl.Table(game.position("3/3/3 a hand=Ann:Fire*2,Rob,Coin*2"))
table
'''

FORGE = """
class Forge(dl.Rule):
    shop = dl.Pile({"Spark": {"copies": 3, "mana": 1}}, seen_by="all")
    hand = dl.PlayerPile(seen_by="all")

    def offer(self, pos, actions):
        yield "pass"
        yield from [dl.Action("buy", card) for card in self.shop[pos]]
        yield from [dl.Action("burn", card) for card in self.hand[pos, pos.player]]

    def resolve(self, pos, action):
        pos.end(pos.player)

table = dl.Table(dl.Game("Forge", players=["Ann"], rules=[Forge()]).position("a hand=Ann:Spark"))
table
"""


def named(text):
    return set(re.findall(r"(?<![\w-])[KA][CDHS](?![\w-])", text))


def card(table, name):
    return table.find(f'.dl-held [data-card="{name}"]').last


def drag(table, source, target):
    source.hover(position={"x": 8, "y": 30})
    # While a card is still moving, a hover tries again and scrolls the target out of sight.
    table.root.evaluate("table => table.scrollIntoView({block: 'center'})")
    box = source.bounding_box()
    table.page.mouse.move(box["x"] + 8, box["y"] + 30)
    table.page.mouse.down()
    box = target.bounding_box()
    table.page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, steps=3)
    table.page.mouse.up()
    table.settle()


def test_four_people_play_whist_and_no_other_hand_crosses_the_wire(lab, traffic):
    table = lab.show("table = dl.Table(dl.games.whist(hand_size=2), seed=1)\ntable")
    table.press("Deal")
    rows = lab.value("table.state.view('designer').to_dict()['piles']")
    hands = {row["owner"]: set(row["cards"]) for row in rows if row["owner"]}
    traffic()
    public, player, gestures = set(), None, ["click", "drag", "key", "tap", "click"]
    for gesture in gestures:
        last, player = player, lab.value("str(table.state.player)")
        if player != last:
            lab.expect(table.find("[data-curtain]")).to_have_attribute("data-curtain", player)
            faces = table.find("[data-card]").evaluate_all("a => a.map(c => c.dataset.card)")
            assert set(faces) <= public
            table.press(f"I am {player}")
        legal = table.find(".dl-held [data-can]").first
        name = legal.get_attribute("data-card")
        if gesture == "drag":
            drag(table, legal, table.find('[data-pile="trick"]'))
        elif gesture == "key":
            legal.press("Enter")
        elif gesture == "tap":
            legal.tap()
            lab.expect(legal).to_have_attribute("aria-pressed", "true")
            legal.tap()
        else:
            legal.click()
        lab.expect(table.find(f'.dl-between [data-card="{name}"]')).to_contain_text(player)
        table.settle()
        # The beliefs name every card, with the chance of each hand. The rest name only those seen.
        sent = traffic()
        rest = re.sub(r'"_part_beliefs": ?"(?:[^"\\]|\\.)*"', "", sent)
        assert named(rest) - public == hands[player] - public or player == last
        assert named(rest) <= public | hands[player]
        public.add(name)
    assert lab.value("table.step") == 1 + len(gestures)


def test_cards_are_aimed_at_places_and_players_and_played_in_pairs(lab):
    table = lab.show(RAID)
    table.find('[data-pile="deck"] [data-back]').hover()
    table.expect_text('[data-tip="pile"]', "Dud60.0% 3/5")
    lab.expect(card(table, "Rob")).to_have_attribute("aria-label", "Rob. <img src=x> $1 and $2")
    card(table, "Fire").click()
    lab.expect(table.find("[data-target]")).to_have_count(2)
    table.click("b2")
    drag(table, card(table, "Fire"), table.square("a1"))
    card(table, "Rob").press("Enter")
    lab.expect(table.find('[data-aim="Bob"]')).to_be_focused()
    table.keys("Enter")
    for coin in table.find('.dl-held [data-card="Coin"]').all():
        coin.click()
    table.press("Pair Coin Coin")
    played = lab.value("[node.notation for node in table.match.line()[1:]]")
    assert played == ["fire Fire b2", "fire Fire a1", "rob Rob Bob", "pair Coin Coin"]


def test_the_table_says_what_a_click_on_a_card_will_do(lab):
    table = lab.show(FORGE)
    table.expect_text(".dl-turn", "or pick a card (burn or buy).")
    card(table, "Spark").hover()
    lab.expect(table.find(".dl-card-uses")).to_have_text("burn")
    table.find('[data-pile="shop"] [data-card="Spark"]').hover()
    lab.expect(table.find(".dl-card-uses")).to_have_text("buy")


def test_thirteen_cards_fit_a_laptop_and_a_phone_and_a_revoke_is_explained(lab):
    setting = "match = dl.Match(dl.games.whist(), seed=1)\nmatch.roll()\nmatch.play('play 3C')"
    table = lab.show(f"{setting}\ndl.Table(match, seat='East')")
    for width, tallest in ((1280, 660), (390, 9999)):
        lab.page.set_viewport_size({"width": width, "height": 800})
        lab.page.wait_for_function(f"() => document.querySelector('.dl').clientWidth < {width}")
        frame = table.root.bounding_box()
        edges = [each.bounding_box() for each in table.find(".dl-held [data-card]").all()]
        assert len(edges) == 13
        assert frame["height"] <= tallest
        assert edges[0]["x"] >= frame["x"]
        assert edges[-1]["x"] + edges[-1]["width"] <= frame["x"] + frame["width"]
        assert edges[1]["x"] - edges[0]["x"] >= edges[0]["width"] / 4
    table.find("[data-dimmed]").last.click()
    table.expect_text("[data-notice]", "must follow clubs")


MARCH = '''
class March(dl.Rule):
    """Play a card to move your scout that far."""

    hand = dl.PlayerPile({"Creep": {"reach": 1}, "Dash": {"reach": 2}}, seen_by="all")
    used = dl.Pile()

    def offer(self, pos, actions):
        (scout,) = pos.pieces(pos.player)
        for card in self.hand[pos, pos.player]:
            for right, up in ((card.reach, 0), (0, card.reach), (-card.reach, 0)):
                if to := scout.square.shifted(right, up):
                    moving = [dl.Move(scout.square, to)]
                    yield dl.Action("go", to, piece=scout, card=card, effects=moving)

    def resolve(self, pos, action):
        pos.play(action.card, self.used)

board, kinds = dl.Grid("3s/4/4/S3"), [dl.Kind("scout", "S")]
game = dl.Game("March", players=["Orcs", "Elves"], board=board, kinds=kinds, rules=[March()])
table = dl.Table(game)
table
'''


def test_a_card_that_moves_the_only_piece_shows_where_it_may_go(lab):
    table = lab.show(MARCH)
    table.expect_text(".dl-held", "Orcs' hand")
    card(table, "Dash").click()
    lab.expect(table.find("[data-target]")).to_have_count(2)
    lab.expect(table.find('[data-tip="card"]')).to_have_count(0)
    table.click("c1")
    assert lab.value("table.match.node.notation") == "go Dash a1-c1"
