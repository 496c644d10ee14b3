"""A new kind of state is one class, and every tool then keeps its secrets."""

from fractions import Fraction
from random import Random

import pytest

import designlab as dl
from designlab.bots.view import BotView
from designlab.core.secrets.components import BY_VARIABLE, Values, components
from designlab.core.secrets.shuffle import shuffle_of
from designlab.experiments.check.leaks import leaks

PLAYERS = ["Ann", "Bob", "Cat"]


class FaceDownCards(Values):
    """Each player holds a card, or none. All see who holds one, and its holder which it is."""

    def owner(self, index):
        return PLAYERS[index]

    def show(self, pos, tables):
        for index, player in enumerate(PLAYERS):
            if card := self.variable.value_at(pos, index):
                face = None if self.is_secret(player) else card
                tables["cards"].append({"holder": player, "face": face})

    def clear(self, pos, cell):
        pos.write(cell, min(pos.cells[cell], 1))


class DealtCards(FaceDownCards):
    def shuffles(self, pos):
        hidden = [index for index, player in enumerate(PLAYERS) if self.is_secret(player)]
        return [shuffle_of(pos, [self.variable.offset], hidden)]

    def undealt(self, pos, start):
        return ""


class Hands(dl.Rule):
    card = dl.PlayerVar(0, seen_by="owner")

    def __init__(self, cards):
        self.cards = cards

    def setup(self, pos):
        for player, card in zip(pos.players, self.cards, strict=True):
            self.card[pos, player] = card

    def offer(self, pos, actions):
        return ["wait", "peek", "bet"]

    def forbid(self, pos, action):
        return f"Cat holds {self.card[pos, 'Cat']}" if action.name == "bet" else None

    def resolve(self, pos, action):
        if action.name == "peek":
            pos.note("peek", None, f"Cat holds {self.card[pos, 'Cat']}")


@pytest.fixture
def holding(monkeypatch):
    """The state after one turn, where a player's variable is a card of the given kind."""

    def state(kind, *cards):
        monkeypatch.setitem(BY_VARIABLE, dl.PlayerVar, kind)
        return dl.Game("Cards", players=PLAYERS, rules=[Hands(cards)]).start().play("wait")

    return state


def test_a_view_shows_what_the_new_kind_says(holding):
    view = holding(DealtCards, 5, 6, 0).view("Bob")
    view.to_dict()["cards"][0].clear()
    assert view.to_dict()["cards"] == [
        {"holder": "Ann", "face": None},
        {"holder": "Bob", "face": 6},
    ]
    assert view.to_dict()["counters"] == []


@pytest.mark.filterwarnings("error")
def test_beliefs_deal_the_new_kind_again_and_keep_the_worlds_that_look_the_same(holding):
    half = Fraction(1, 2)
    assert dl.beliefs(holding(DealtCards, 5, 6, 7), "Bob").variable("card", "Ann") == {
        5: half,
        7: half,
    }
    assert dl.beliefs(holding(DealtCards, 5, 6, 0), "Bob").variable("card", "Ann") == {5: 1}


def test_a_new_kind_that_cannot_be_dealt_again_is_refused(holding):
    state = holding(FaceDownCards, 5, 6, 7)
    for ask in (lambda: dl.beliefs(state, "Bob"), BotView(state).sample):
        with pytest.raises(dl.DesignLabError, match="would be told the true value of 'card'"):
            ask()


def test_a_refusal_does_not_tell_the_new_kind(holding):
    with pytest.raises(dl.IllegalAction, match="something that Bob cannot see"):
        holding(DealtCards, 5, 6, 7).play("bet")


def test_a_leak_of_the_new_kind_is_found(holding):
    state = holding(DealtCards, 5, 6, 7)
    assert not list(leaks(state, state.action("wait"), Random(1)))
    assert "Ann is told 'Cat holds 7'" in next(leaks(state, state.action("peek"), Random(1)))


def test_a_kind_that_says_nothing_of_itself_is_not_shown(holding):
    assert holding(Values, 5, 6, 7).view("Bob") == holding(Values, 7, 6, 5).view("Bob")


class Vault(dl.Rule):
    """The code is rolled in secret, and kept in a variable that is only not drawn."""

    code, die = dl.GameVar(0, drawn=False), dl.Roll("die", "d6")

    def setup(self, pos):
        self.code[pos] = pos.roll(self.die)

    def conceal_action(self, pos, action, viewer):
        return action.name == "die"

    def offer(self, pos, actions):
        return ["wait", "open"]

    def forbid(self, pos, action):
        return f"the code is {self.code[pos]}" if action.name == "open" else None


def test_a_refusal_does_not_tell_an_undrawn_result_of_a_concealed_roll():
    state = dl.Game("Vault", players=["Ann"], rules=[Vault()]).start().play("die 4")
    with pytest.raises(dl.IllegalAction, match="something that Ann cannot see"):
        state.play("open")


KINDS = [dl.Kind("tank", moves=[dl.step("orthogonal")]), dl.Kind("spy")]


def game_with(rule, board="ts/2/TS"):
    rules = [dl.rules.Movement(), dl.rules.HiddenKinds(), rule]
    return dl.Game("Hidden", players=["Ann", "Bob"], board=dl.Grid(board), kinds=KINDS, rules=rules)


def test_telling_a_value_that_only_one_hidden_kind_has_is_a_leak():
    class Fuel(dl.Rule):
        fuel = dl.PieceVar(0, only=["tank"])

        def setup(self, pos):
            for tank in pos.pieces(kind="tank"):
                self.fuel[pos, tank] = 3

        def end_turn(self, pos):
            pos.note("gauge", None, f"a3 has {self.fuel[pos, 'a3']} fuel")

    state = game_with(Fuel()).start()
    found = [leak for n in range(8) for leak in leaks(state, state.action("a1-a2"), Random(n))]
    assert any(leak.startswith("Ann is told 'a3 has 3 fuel'") for leak in found)


def test_a_leak_at_a_roll_is_found_where_kinds_are_hidden():
    class Rumour(dl.Rule):
        coin = dl.Roll("coin", "d2")

        def start_turn(self, pos):
            pos.push(self.coin)

        def resolve(self, pos, action):
            pos.note("rumour", None, f"a3 is a {pos['a3'].kind}")

    state = game_with(Rumour()).start()
    found = [leak for n in range(8) for leak in leaks(state, state.actions()[0], Random(n))]
    assert any(leak.startswith("Ann is told 'a3 is a tank'") for leak in found)


class Everything(dl.Rule):
    pot, purse = dl.GameVar(), dl.PlayerVar(seen_by="owner")
    paint, mine = dl.SquareVar(), dl.SquareVar(seen_by="nobody")
    fuel, orders = dl.PieceVar(only=["tank"]), dl.PieceVar(seen_by="owner")


@pytest.mark.parametrize("viewer", ["Ann", "spectator", "designer"])
def test_beliefs_notice_a_change_of_a_value_just_when_the_view_shows_it(viewer):
    start = game_with(Everything()).start()
    pos = start.position()
    parts = components(pos.ruleset, viewer)

    def observed(world):
        seen = []
        for part in parts:
            part.observe(world, seen)
        return seen

    for name in ("pot", "purse", "paint", "mine", "fuel", "orders", "revealed"):
        variable = pos.ruleset.variables[name]
        for index, key in enumerate(variable.keys(pos.equipment)):
            other = pos.copy()
            variable.put(other, index, 1)
            is_shown = type(start)(start.game, other).view(viewer) != start.view(viewer)
            assert (observed(other) != observed(pos)) == is_shown, (name, key)
