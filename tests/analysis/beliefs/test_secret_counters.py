"""A secret that is kept in a counter: what a rival infers, what is drawn and what a bot reads."""

from collections import Counter
from fractions import Fraction

import pytest

import designlab as dl


class Sonar(dl.Rule):
    sub = dl.PlayerVar(None, seen_by="owner", mark="S")
    fuel = dl.PlayerVar(2, seen_by="owner")
    hide = dl.SealedChoice("hide", revealed=False)

    def setup(self, pos):
        pos.push(self.hide)

    def choices(self, pos, step):
        return pos.squares

    def offer(self, pos, actions):
        yield from (dl.Action("ping", square) for square in pos.squares)
        yield from (dl.Action("slip", at) for at in self.sub[pos, pos.player].neighbours())

    def conceal_action(self, pos, action, viewer):
        return action.name == "slip"

    def resolve(self, pos, action):
        if action.name == "hide":
            for player, square in action.value.items():
                self.sub[pos, player] = square
        elif action.name == "slip":
            self.fuel[pos, pos.player] -= action.target.distance(self.sub[pos, pos.player])
            self.sub[pos, pos.player] = action.target
        else:
            pos.note("echo", label=f"Echo {action.target.distance(self.sub[pos, pos.opponent])}")


GAME = dl.Game("Sonar", players=["Blue", "Red"], board=dl.Grid(4, 4), rules=[Sonar()])


def played(*actions):
    match = dl.Match(GAME)
    for action in ("hide a1", "hide c3", *actions):
        match.play(action)
    return match


def test_beliefs_show_secret_counters_and_say_how_unseen_choices_are_weighed():
    assert "equally likely" in dl.beliefs(played("ping b2"), "Blue").assumption
    beliefs = dl.beliefs(played("ping b2", "slip d4"), "Blue")
    starts = [at for at in GAME.board.squares if at.distance("b2") == 2]
    places, fuel = Counter(), Counter()
    for start in starts:
        for end in start.neighbours():
            chance = Fraction(1, len(starts) * len(start.neighbours()))
            places[end.name] += chance
            fuel[2 - start.distance(end)] += chance
    assert beliefs.whereabouts == {"Red's sub": dict(places)}
    assert "unseen choices at random" in beliefs.assumption
    assert f"1 {float(fuel[1]):.0%}" in str(beliefs).partition("Red's fuel: ")[2]
    assert "Likeliest values" in beliefs._repr_html_()


def test_a_counter_that_is_taken_as_known_is_not_shown():
    with pytest.warns(UserWarning, match="take as known"):
        beliefs = dl.beliefs(played("ping b2").state, "Blue")
    assert not beliefs.whereabouts
    assert "c3" not in str(beliefs)
    assert "Red's fuel" not in str(beliefs)


def test_a_counter_that_holds_a_square_is_marked_there_for_those_who_see_it():
    state = played().state
    for seat, squares in {"Blue": ["a1"], "spectator": [], "designer": ["a1", "c3"]}.items():
        assert [mark["square"] for mark in state.view(seat).to_dict()["marks"]] == squares


class Hoard(dl.Rule):
    deck = dl.Pile(range(1, 7))
    hand = dl.PlayerPile(seen_by="owner")
    coins, pot = dl.PlayerVar(3, seen_by="owner"), dl.GameVar(5)
    code, traps = dl.GameVar(1, seen_by="nobody"), dl.SquareVar(seen_by="nobody")
    spies, ammo = dl.Tokens({"b2": 1}, seen_by="owner"), dl.PieceVar(2, seen_by="owner")

    def setup(self, pos):
        for player in pos.players:
            pos.deal(self.deck, self.hand.of(player))


def test_a_bot_reads_the_variables_that_it_sees_and_no_others():
    match, views = dl.Match(dl.games.hexapawn().with_rules(Hoard())), []
    match.roll(4)
    match.roll(2)
    dl.bots.choose(lambda view, rng: views.append(view) or view.actions()[0], match)
    (view,) = views
    seen = [("coins", "White"), ("pot",), ("spies", ("b2", "White")), ("ammo", "a1")]
    assert [view.variable(*each) for each in seen] == [3, 5, 1, 2]
    assert view.variable("hand", "White") == ["4"]
    for secret in (
        *[("hand", "Black"), ("deck",), ("deck", "White"), ("coins", "Black"), ("code", "White")],
        *[("traps", "a1"), ("spies", "b2"), ("spies", ("b2", "Black")), ("ammo", "a3")],
    ):
        with pytest.raises(dl.DesignLabError, match="White cannot see"):
            view.variable(*secret)
