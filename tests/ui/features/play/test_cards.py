import pytest

import designlab as dl


class Sweep(dl.Rule):
    """Play a card. The second takes both, face down."""

    deck = dl.Pile({"Ox": 3, "Yak": 2, "Elk": 1})
    hand = dl.PlayerPile()
    trick = dl.Pile(ordered=True)
    won = dl.PlayerPile(seen_by="nobody")

    def setup(self, pos):
        for player in pos.players:
            pos.deal(self.deck, self.hand.of(player), 2)

    def offer(self, pos, actions):
        return [dl.Action("play", card, value=pos.opponent) for card in self.hand[pos, pos.player]]

    def resolve(self, pos, action):
        pos.play(action.card, self.trick)
        if len(self.trick[pos]) == 2:
            pos.give(self.trick, self.won.of(pos.player))


@pytest.fixture
def dealt():
    match = dl.Match(dl.Game("Sweep", players=["Ann", "Bob"], rules=[Sweep()]), seed=1)
    for card in ("Ox", "Ox", "Yak", "Elk"):
        match.roll(card)
    return match


def piles(page):
    return {pile["key"]: pile for pile in page.part("position")["piles"]}


def faces(pile):
    return [(card["name"], card["by"]) for card in pile["cards"]]


def test_the_deal_is_one_press_and_one_step_before_the_curtain(page_of):
    page = page_of(dl.Table(dl.games.whist(hand_size=2), seed=1))
    assert page.part("seat")["curtain"] is None
    assert page.part("moves")["roll"]["verb"] == "Deal"
    page.do("roll")
    assert [step["text"] for step in page.part("timeline")["steps"]] == ["The cards are dealt"]
    assert page.part("seat")["curtain"] == {"player": "North", "lifted": False}
    assert [(p["backs"], p["cards"]) for p in piles(page).values() if p["hand"]] == [(2, [])] * 4


def test_a_move_names_its_card_and_a_trick_its_players_even_once_taken(page_of, dealt):
    page = page_of(dl.Table(dealt, seat="Ann"))
    assert faces(piles(page)["hand@Ann"]) == [("Ox", None)] * 2
    (move,) = page.part("moves")["list"]
    assert (move["cards"], move["player"]) == ([["hand@Ann", "Ox"]], "Bob")
    assert move["verb"] == "play"
    page.do("play", action=move["text"])
    dealt.play("play Elk Ann")
    trick = piles(page)["trick"]
    assert (trick["size"], trick["gone"], faces(trick)) == (
        0,
        True,
        [("Ox", "Ann"), ("Elk", "Bob")],
    )


def test_the_next_card_is_as_likely_as_the_seat_can_tell(page_of, dealt):
    def odds(seat):
        rows = page_of(dl.Table(dealt, seat=seat)).do("next card", pile="deck")["rows"]
        return {card: row["fraction"] for row in rows for card in row["cards"]}

    assert odds("Ann") == {"Yak": "1/2", "Ox": "1/4", "Elk": "1/4"}
    assert odds("Bob") == {"Ox": "3/4", "Yak": "1/4"}
    assert odds("designer") == {"Ox": "1/2", "Yak": "1/2"}


def test_a_showdown_turns_the_hands_face_up(page_of):
    page = page_of(dl.Table(dl.games.kuhn_poker(), seat="spectator"))
    for action in ("draw K", "draw J", "check", "check"):
        page.widget.match.play(action)
    assert [faces(p) for p in piles(page).values()] == [[], [("K", None)], [("J", None)]]


def test_the_editor_moves_a_card_and_refuses_one_that_is_not_there(page_of, dealt):
    page = page_of(dl.Table(dealt, seat="designer"))
    page.do("edit")
    page.do("edit card", card="Elk", source="hand@Bob", target="hand@Ann")
    page.send("edit card", card="Elk", source="deck", target="trick")
    assert "not there" in page.notice
    page.do("edit close", keep=True)
    assert {str(a) for a in page.widget.state.actions()} == {"play Ox Bob", "play Elk Bob"}


def test_a_sealed_bid_is_made_by_picking_a_card(page_of):
    page = page_of(dl.Table(dl.games.goofspiel(), seat="Player 1"))
    cards = [move["cards"] for move in page.part("moves")["list"]]
    assert cards == [[["hand@Player 1", name]] for name in "1234"]


def test_the_rules_tab_lists_the_numbers_on_cards_before_any_is_changed(page_of, dealt):
    table = dl.Table(dealt.game, seed=1)
    page = page_of(table)

    def shown():
        return [(option["name"], option["value"]) for option in page.part("options")]

    assert shown() == [("ox_copies", "3"), ("yak_copies", "2"), ("elk_copies", "1")]
    page.do("option", name="yak_copies", text="4")
    assert shown() == [("ox_copies", "3"), ("yak_copies", "4"), ("elk_copies", "1")]
    assert len(table.match.game.cards) == 8
    assert "Cards" not in [o["group"] for o in page_of(dl.Table(dl.games.whist())).part("options")]


class Ask(Sweep):
    def resolve(self, pos, action):
        theirs = [card for card in self.hand[pos, action.value] if card == action.card]
        pos.give(theirs, self.hand.of(pos.player))


def test_the_timeline_tells_of_a_card_that_was_asked_for_and_handed_over(page_of):
    game = dl.Game("Ask", players=["Ann", "Bob"], rules=[Ask()])
    page = page_of(dl.Table(game.position("Ann hand=Ann:Ox/Bob:Ox,Yak"), seat="Ann"))
    page.do("play", action="play Ox Bob")
    assert "Bob passes Ox to Ann" in str(page.part("timeline")["steps"][-1])


class Lay(dl.Rule):
    hand = dl.PlayerPile(["A", "B"], seen_by="all")
    row, bin = dl.Pile(seen_by="all", ordered=True), dl.Pile(seen_by="all", ordered=True)

    def offer(self, pos, actions):
        held = self.hand[pos, pos.player]
        return ["clear", *(dl.Action(name, card) for card in held for name in ("lay", "dump"))]

    def resolve(self, pos, action):
        if action.name == "clear":
            for card in self.row[pos]:
                pos.discard(card, self.bin)
        else:
            pos.play(action.card, self.row if action.name == "lay" else self.bin)


@pytest.mark.parametrize(
    ("actions", "row", "binned"),
    [(["lay A", "dump A"], ["Ann"], ["Bob"]), (["lay A", "clear"], [], ["Ann"])],
)
def test_a_card_is_tagged_with_whoever_played_that_copy(page_of, actions, row, binned):
    match = dl.Match(dl.Game("Tags", players=["Ann", "Bob"], rules=[Lay()]))
    for action in actions:
        match.play(action)
    shown = piles(page_of(dl.Table(match)))
    assert [by for _, by in faces(shown["row"])] == row
    assert [by for _, by in faces(shown["bin"])] == binned
