"""Beliefs about hands: counted ones against known figures, and sampled ones against counted."""

import random
from fractions import Fraction

import pytest

import designlab as dl
from designlab.analysis.beliefs import history, trails
from designlab.bots.play_game import as_match


class Swaps(dl.Rule):
    """Draw, then play a card, pass one or peek. A Toll must be played before any other card."""

    discards = dl.Pile(seen_by="all")
    hand = dl.PlayerPile(seen_by="owner")
    deck = dl.Pile(["Toll", "Ace", "Ace", "Ace", "Bee", "Bee", "Cat", "Dog"], refill=discards)

    def setup(self, pos):
        for player in pos.players:
            pos.deal(self.deck, self.hand.of(player))

    def start_turn(self, pos):
        pos.deal(self.deck, self.hand.of(pos.player), or_fewer=True)

    def offer(self, pos, actions):
        hand = list(dict.fromkeys(self.hand[pos, pos.player]))
        playable = [card for card in hand if card == "Toll"] or hand
        yield from [dl.Action("play", card) for card in playable]
        yield from [dl.Action("pass", card) for card in hand]
        yield "peek"

    def resolve(self, pos, action):
        if action.name == "play":
            pos.play(action.card, self.discards)
        elif action.name == "pass":
            pos.give(action.card, self.hand.of(pos.opponent))
        else:
            pos.peek(self.deck, 1)


SWAPS = dl.Game("Swaps", players=["Ann", "Bob", "Cy"], rules=[Swaps()])
WHIST = dl.games.whist()


def played(game, seed, turns, names=None):
    """A random match, up to a turn's decision. `names` has the sort of action for each turn."""
    match, rng = dl.Match(game, seed), random.Random(seed)
    while match.state.actor == dl.CHANCE or match.state.turn < turns:
        if match.state.actor == dl.CHANCE:
            match.roll()
        else:
            name = names[match.state.turn - 1] if names else "play"
            match.play(rng.choice([a for a in match.state.actions() if a.name == name]))
    return match


@pytest.fixture
def sampling(monkeypatch):
    """Call it, and beliefs with a new seed are sampled however few the worlds."""

    def begin():
        monkeypatch.setattr(history, "_MOST_HURRIED_TRIES", 1)
        monkeypatch.setattr(history, "MOST_WORLDS", 1)
        monkeypatch.setattr(trails, "SAMPLE_SIZE", 800)

    return begin


def test_kuhns_other_card_is_either_of_two():
    match = dl.Match(game := dl.games.kuhn_poker())
    match.roll("Q")
    match.roll("K")
    first, second = game.players
    beliefs = dl.beliefs(match, first)
    assert [beliefs.holds(second, card) for card in "JQK"] == [Fraction(1, 2), 0, Fraction(1, 2)]
    assert (beliefs.holds(first, "Q"), beliefs.holds("the deck", "J")) == (1, Fraction(1, 2))
    assert beliefs.piles[f"{second}'s hand"] == {"J": Fraction(1, 2), "K": Fraction(1, 2)}
    assert (beliefs.basis, beliefs.why(first)) == ("exact", ["No card there is hidden."])
    for question, words in (
        (lambda: beliefs.holds("Nobody", "J"), "no hand or pile 'Nobody'"),
        (lambda: beliefs.holds(second, "Ace"), "Ace"),
        (lambda: beliefs.holds(second, colour="red"), "No card has a field 'colour'"),
    ):
        with pytest.raises(dl.DesignLabError, match=words):
            question()


def small_whist(east, south):
    match = dl.Match(dl.games.whist(hand_size=2))
    for card in ["AH", "KC", *east, *south]:
        match.roll(card)
    while match.state.actor == dl.CHANCE:
        match.roll()
    match.play("play AH")
    match.play("play AD")
    return match


def test_a_player_who_does_not_follow_suit_has_none_and_the_reason_is_the_rules_own():
    beliefs = dl.beliefs(small_whist(["AD", "AC"], ["KH", "KD"]), "North")
    assert beliefs.holds("East", suit="hearts") == 0
    assert beliefs.holds("South", "KH") == Fraction(1, 2)
    assert beliefs.holds("East", lambda card: card.rank == 14) == Fraction(2, 4)
    said = (
        "No hearts: East's 'play AD' on turn 2 would have been refused (East must follow hearts)."
    )
    assert beliefs.why("East") == [said]
    assert "East must follow hearts" in beliefs._repr_html_()


@pytest.mark.slow
@pytest.mark.parametrize("viewer", ["Ann", "spectator"])
@pytest.mark.parametrize(
    "names",
    [
        "play play play",
        "play peek play peek peek",
        "play pass pass play play",
        "play play play play play play play",  # The discards are shuffled back.
        "pass pass play peek play play pass play",
    ],
)
def test_sampled_beliefs_agree_with_counted_ones(sampling, names, viewer):
    match = played(SWAPS, 3, len(names.split()) + 1, names.split())
    exact = dl.beliefs(match, viewer)
    counted = exact.piles
    sampling()
    sampled = dl.beliefs(match, viewer, seed=1)
    assert (exact.basis, sampled.basis) == ("exact", "estimated")
    size = sampled._known.effective_size()
    assert size > 150
    for pile, chances in sampled.piles.items():
        assert set(chances) <= set(counted[pile])
        for card, chance in counted[pile].items():
            error = 4 * (chance * (1 - chance) / size) ** 0.5
            assert chances.get(card, 0) == pytest.approx(float(chance), abs=error + 1e-9)


@pytest.mark.slow
def test_sampled_whist_agrees_with_counted_whist_after_players_fail_to_follow(sampling):
    match = played(dl.games.whist(hand_size=3), 2, 7)
    exact = dl.beliefs(match, "North")
    assert any("must follow" in exact.why(player)[0] for player in ("East", "South", "West"))
    sampling()
    sampled = dl.beliefs(match, "North", seed=1)
    assert (exact.basis, sampled.basis) == ("exact", "estimated")
    for pile, chances in exact.piles.items():
        assert sampled.piles[pile] == pytest.approx(
            {c: float(p) for c, p in chances.items()}, abs=0.07
        )


@pytest.mark.slow
def test_deals_that_a_seat_cannot_tell_apart_give_the_same_beliefs_and_choices(monkeypatch):
    monkeypatch.setattr(trails, "_MOST_STEPS", 0)
    match = played(WHIST, 1, 26)
    seat, keys = match.state.actor, [node.action.key for node in match.line()[1:]]
    world = dl.beliefs(match, seat).sample(5)
    assert world != match.state
    # The same play, from the deal of one of the seat's worlds.
    hands = {row["owner"]: row["cards"] for row in world.view("designer").to_dict()["piles"]}
    for node in match.line()[53:]:
        hands[node.parent.state.actor].append(node.action.card.name)
    deal = [f"draw {card}" for player in WHIST.players for card in hands[player]]
    own = slice(13 * WHIST.players.index(seat), 13 * WHIST.players.index(seat) + 13)
    deal[own] = keys[own]
    twin = as_match(WHIST.start(), 1, deal + keys[52:])
    met = [
        (
            dl.beliefs(m, seat)._repr_html_(),
            [str(dl.bots.choose(b, m, 3)) for b in ("search", "greedy")],
        )
        for m in (match, twin)
    ]
    assert met[0] == met[1]
    beliefs = dl.beliefs(match, seat)
    assert beliefs.basis == "estimated"
    assert beliefs._known.effective_size() > 0.6 * beliefs.samples
