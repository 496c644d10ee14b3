"""Kuhn and Leduc against OpenSpiel over their whole trees, and whist against its rules by hand."""

import random
from collections import defaultdict
from fractions import Fraction
from functools import cache

import pytest

import designlab as dl

KUHN = {"check": 0, "fold": 0, "bet": 1, "call": 1}
LEDUC = {"fold": 0, "check": 1, "call": 1, "bet": 2, "raise": 2}


@pytest.mark.parametrize(
    ("name", "moves", "suits", "sets"),
    [
        ("kuhn_poker", KUHN, 1, 12),
        pytest.param("leduc_poker", LEDUC, 2, 288, marks=pytest.mark.slow),
    ],
)
def test_the_whole_tree_agrees_with_openspiel(name, moves, suits, sets):
    game, reference = getattr(dl.games, name)(), pytest.importorskip("pyspiel").load_game(name)
    ours_by_theirs = defaultdict(set)

    @cache
    def options(state):
        return {action.key: state.play(action) for action in state.actions()}

    def walk(state, peer, bets):
        if peer.is_terminal():
            assert [state.outcome.scores[player] for player in game.players] == peer.returns()
            return
        if peer.is_chance_node():
            # OpenSpiel tells the two suits apart, though they never matter.
            keys = {move: f"draw {'JQK'[move // suits]}" for move, _ in peer.chance_outcomes()}
            chances = defaultdict(float)
            for move, chance in peer.chance_outcomes():
                chances[keys[move]] += chance
            assert {str(a): p for a, p in state.chances().items()} == pytest.approx(chances)
            for move, key in keys.items():
                walk(options(state)[key], peer.child(move), bets)
            return
        assert state.actor == game.players[peer.current_player()]
        assert sorted(moves[key] for key in options(state)) == peer.legal_actions()
        ours_by_theirs[peer.information_state_string()].add((state.view(state.actor), bets))
        for key, after in options(state).items():
            walk(after, peer.child(moves[key]), (*bets, key))

    walk(game.start(), reference.new_initial_state(), ())
    # A view tells no more than OpenSpiel's information set does, and no less but for suits.
    assert {len(views) for views in ours_by_theirs.values()} == {1}
    assert len(set().union(*ours_by_theirs.values())) == sets


@pytest.mark.parametrize(
    ("make", "chips"),
    [(dl.games.kuhn_poker, Fraction(1, 8)), (dl.games.leduc_poker, Fraction(-5, 64))],
)
def test_the_first_players_mean_chips_in_random_play(make, chips):
    @cache
    def mean(state):
        if state.outcome is not None:
            return Fraction(state.outcome.scores["Ann"])
        actions = state.actions()
        chances = state.chances() or dict.fromkeys(actions, Fraction(1, len(actions)))
        return sum(chance * mean(state.play(action)) for action, chance in chances.items())

    assert mean(make().start()) == chips


@pytest.mark.parametrize(("seed", "trumps"), [(1, "spades"), (2, "hearts")])
def test_whist_follows_suit_and_gives_each_trick_to_its_best_card(seed, trumps):
    game, rng = dl.games.whist(trumps), random.Random(seed)
    match = dl.Match(game, seed)
    match.roll()
    state, seats = match.state, list(game.players)
    hands = {seat: [str(card) for card in state.variable("hand", seat)] for seat in seats}
    assert [len(hand) for hand in hands.values()] == [13] * 4
    assert len(set().union(*hands.values())) == 52
    ranks, won = "2 3 4 5 6 7 8 9 10 J Q K A".split(), dict.fromkeys(seats, 0)  # noqa: SIM905
    for _ in range(13):
        trick = []
        for seat in seats:
            legal = [c for c in hands[seat] if trick and c[-1] == trick[0][-1]] or hands[seat]
            assert state.actor == seat
            assert {str(action) for action in state.actions()} == {f"play {c}" for c in legal}
            trick.append(rng.choice(legal))
            hands[seat].remove(trick[-1])
            state = state.play(trick[-1])
        suit = trumps[0].upper() if any(c[-1] == trumps[0].upper() for c in trick) else trick[0][-1]
        at = trick.index(
            max((c for c in trick if c[-1] == suit), key=lambda c: ranks.index(c[:-1]))
        )
        won[seats[at]] += 1
        seats = seats[at:] + seats[:at]
    ours = won["North"] + won["South"]
    assert state.outcome.scores == {
        "North": ours,
        "South": ours,
        "East": 13 - ours,
        "West": 13 - ours,
    }
    assert state.outcome.winner == ("North-South" if ours > 6 else "East-West")


def test_whist_says_why_a_card_cannot_be_played():
    text = "n hand=North:2H,2C/East:3H,3C/South:4H,4C/West:5H,5C deck=none"
    state = dl.games.whist().position(text).play("2H")
    with pytest.raises(dl.IllegalAction, match="East must follow hearts"):
        state.play("play 3C")
    with pytest.raises(dl.IllegalAction, match="4H is not in East's hand"):
        state.play("play 4H")
