"""A roll's outcomes are those of the position at the moment of the roll."""

import pickle
from collections import Counter
from fractions import Fraction
from itertools import permutations

import cloudpickle
import pytest

import designlab as dl

DECK = (1, 1, 2, 3)


class Deal(dl.Rule):
    """Three cards are dealt in one action, and none is put back."""

    ones, twos, threes = dl.GameVar(2), dl.GameVar(1), dl.GameVar(1)
    card = dl.Roll("card")

    def piles(self):
        return {1: self.ones, 2: self.twos, 3: self.threes}

    def choices(self, pos, step):
        return [card for card, pile in self.piles().items() for _ in range(pile[pos])]

    def offer(self, pos, actions):
        return ["deal"]

    def resolve(self, pos, action):
        hand = ""
        for _ in range(3):
            card = pos.roll(self.card)
            self.piles()[card][pos] -= 1
            hand += str(card)
        pos.end("A", hand)


DEALT = dl.Game("Deck", players=["A", "B"], rules=[Deal()])
HANDS = {
    hand: Fraction(count, 24)
    for hand, count in Counter("".join(map(str, cards)) for cards in permutations(DECK, 3)).items()
}


def endings(state, through=lambda state: state):
    state = through(state)
    if state.outcome:
        return Counter({state.outcome.reason: Fraction(1)})
    total = Counter()
    for action, chance in state.chances().items():
        total.update({end: chance * p for end, p in endings(state.play(action), through).items()})
    return total


@pytest.mark.parametrize(
    "through",
    [
        lambda state: state,
        lambda state: state.game.position(state.text()),
        lambda state: pickle.loads(cloudpickle.dumps(state)),
    ],
    ids=["play", "text", "pickle"],
)
def test_a_draw_without_replacement_gives_the_permutations(through):
    assert endings(DEALT.start().play("deal"), through) == HANDS


def test_odds_and_playtests_draw_without_replacement():
    odds = dl.odds(DEALT, after="deal")
    by_hand = Counter()
    for result in odds.results:
        by_hand[result.state.outcome.reason] += result.chance
    assert by_hand == HANDS
    results = dl.playtest(DEALT, "greedy", 200, seed=1, workers=1, progress=False)
    assert {row.reason for row in results.rows} == HANDS.keys()


def test_a_roll_sees_the_move_that_set_it_off():
    class Scatter(dl.Rule):
        bounce = dl.Roll("bounce")

        def choices(self, pos, step):
            return (near for near in pos.action.target.neighbours() if not pos[near])

        def on_move(self, pos, piece, origin):
            pos.note("spark", pos.roll(self.bounce))

    state = dl.games.hexapawn().with_rules(Scatter()).start().play("a1-a2")
    assert {str(action.target) for action in state.chances()} == {"a1", "b2"}


def test_each_world_of_a_belief_has_its_own_outcomes():
    class Burn(dl.Rule):
        """One of three cards is burnt unseen. Two more are then turned up in one action."""

        burnt, first = dl.GameVar(seen_by="nobody"), dl.GameVar()
        card = dl.Roll("card")

        def choices(self, pos, step):
            return [c for c in (1, 2, 3, 4) if c not in (self.burnt[pos], self.first[pos])]

        def setup(self, pos):
            self.burnt[pos] = pos.roll(self.card)

        def conceal_action(self, pos, action, viewer):
            return not self.burnt[pos]

        def offer(self, pos, actions):
            return ["turn"]

        def resolve(self, pos, action):
            self.first[pos] = pos.roll(self.card)
            pos.note("second", label=f"second {pos.roll(self.card)}")

    match = dl.Match(dl.Game("Burn", players=["A", "B"], rules=[Burn()]))
    for step in ("card 4", "turn", "card 1"):
        match.play(step)
    third, half = Fraction(1, 3), Fraction(1, 2)
    assert dl.beliefs(match, "A").variable("burnt") == {2: third, 3: third, 4: third}
    assert dl.odds(match, seat="A").events == {f"second {card}": third for card in (2, 3, 4)}
    match.play("card 2")
    assert dl.beliefs(match, "A").variable("burnt") == {3: half, 4: half}


def caught_and_ignored(self, pos):
    try:
        return pos.roll(self.die)
    except:  # noqa: E722
        return 6


def caught_and_failing(self, pos):
    try:  # noqa: SIM105
        face = pos.roll(self.die)
    except:  # noqa: E722
        pass
    return face


def caught_and_tried_again(self, pos):
    while True:
        try:
            return pos.roll(self.die)
        except BaseException:
            continue


@pytest.mark.parametrize("throw", [caught_and_ignored, caught_and_failing, caught_and_tried_again])
def test_a_rule_that_catches_everything_still_throws_its_die(throw):
    class Careful(dl.Rule):
        die = dl.Roll("die", "d6")

        def offer(self, pos, actions):
            return ["throw"]

        def resolve(self, pos, action):
            pos.end("A", str(throw(self, pos)))

    state = dl.Game("Care", players=["A"], rules=[Careful()]).start().play("throw")
    assert endings(state) == {str(face): Fraction(1, 6) for face in range(1, 7)}


def test_a_hook_that_lists_something_much_like_before_gets_a_menu_of_its_own():
    reused = [1, 2]
    lists = [
        reused,
        [True, 2],
        [1.0, 2],
        [2, 1],
        {1: 1, 2: 3},
        [(1, 1), (2, 3)],
        range(1, 3),
        reused,
    ]

    class Lists(dl.Rule):
        die = dl.Roll("die")

        def start_turn(self, pos):
            pos.push(self.die)

        def choices(self, pos, step):
            reused[1] = 2 if pos.turn == 1 else 5
            return lists[pos.turn - 1]

        def resolve(self, pos, action):
            pos.end_turn()

    state, seen = dl.Game("Lists", rules=[Lists()]).start(), []
    for _ in lists:
        seen.append(repr([action.value for action in state.actions()]))
        state = state.play(state.actions()[0])
    assert seen == [
        *("[1, 2]", "[True, 2]", "[1.0, 2]", "[2, 1]"),
        *("[1, 2]", "[(1, 1), (2, 3)]", "[1, 2]", "[1, 5]"),
    ]
