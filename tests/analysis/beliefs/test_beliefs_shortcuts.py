"""What beliefs call exact is what a count by hand, or of every world, gives."""

import random
from fractions import Fraction

import pytest

import designlab as dl
from designlab.analysis.beliefs import world_sets

BOARD = "10/10/10/3scd4/4p5/4S5/3PCD4/10/10/10 s"


@pytest.mark.parametrize(
    "game",
    [
        dl.games.hidden_command(quiet_limit=6),
        dl.games.hidden_command(aura="all", drone_targets="any", captures="all"),
        dl.games.hidden_command().with_rules(dl.rules.Bomb("2d10", armoured="drone")),
    ],
)
@pytest.mark.parametrize("seed", range(3))
def test_sides_followed_apart_agree_with_every_pair_of_worlds(game, seed, monkeypatch):
    def chances(probes):
        monkeypatch.setattr(world_sets, "PROBES", probes)
        match, rng, found = dl.Match(game.position(BOARD)), random.Random(seed), []
        while not match.outcome and len(found) < 8:
            actions = match.state.actions()
            eventful = [a for a in actions if a.target and match.state[a.target.name]]
            match.play(rng.choice(eventful if eventful and rng.random() < 0.5 else actions))
            beliefs = dl.beliefs(match)
            found.append((beliefs.exact, beliefs.worlds, beliefs.pieces))
        return found

    assert chances(0) == chances(10**9)


class Truce(dl.Rule):
    """No one may wait while two commanders face each other on the a-file."""

    def offer(self, pos, actions):
        if any(pos[square].kind != "commander" for square in ("a1", "a10")):
            return ["wait"]
        return None


def test_a_house_rule_makes_sides_followed_apart_an_estimate():
    game = dl.games.hidden_command().with_rules(Truce())
    match = dl.Match(game.position("sssscdp3/10/10/10/10/10/10/10/10/SSSSCDP3 s"))
    beliefs = dl.beliefs(match)
    assert (beliefs.exact, beliefs.samples, beliefs.worlds) == (False, 1000, 210 * 210)
    assert beliefs.note.startswith("Estimated")
    low, high = beliefs.interval("a1", "commander")
    assert low < 1 / 7 < high
    assert isinstance(beliefs.chance("a1", "commander"), float)


def test_few_enough_worlds_are_counted_whatever_ties_them():
    game = dl.games.hidden_command().with_rules(Truce())
    match = dl.Match(game.position("sssscd4/10/10/10/10/10/10/10/10/SSSSSSCD2 s"))
    match.play("wait")
    beliefs = dl.beliefs(match)
    assert (beliefs.exact, beliefs.worlds) == (True, 30 * 56 - 5 * 7)


def test_a_position_is_judged_whole_and_not_beside_the_other_sides_true_kinds():
    class Apart(dl.Rule):
        def reject(self, pos):
            files = {piece.square.file for piece in pos.pieces(kind="commander")}
            return "the commanders face each other" if len(files) == 1 else None

    game = dl.games.hidden_command().with_rules(Apart())
    beliefs = dl.beliefs(game.position("cs8/10/10/10/10/10/10/10/10/SC8 s"))
    assert (beliefs.worlds, beliefs.chance("a10", "commander")) == (2, Fraction(1, 2))


class Deck(dl.Rule):
    """Bob draws a card in secret, and then one is turned up. Both come from one deck."""

    hand, card = dl.PlayerVar(0, seen_by="owner"), dl.Roll("card")
    up = dl.Roll("up")

    def choices(self, pos, step):
        return [card for card in (1, 2, 3) if card != self.hand[pos, "Bob"]]

    def conceal_action(self, pos, action, viewer):
        return action.name == "card" and viewer != "Bob"

    def offer(self, pos, actions):
        return ["deal", "pass"]

    def resolve(self, pos, action):
        if action.name == "deal":
            self.hand[pos, "Bob"] = pos.roll(self.card)
            up = pos.roll(self.up)
            pos.note("twins" if up == self.hand[pos, "Bob"] else "apart")


def test_each_world_rolls_from_its_own_deck():
    match = dl.Match(dl.Game("Deck", players=["Ann", "Bob"], rules=[Deck()]))
    match.play("deal")
    match.play("card 2")
    odds = dl.odds(match, seat="Ann")
    assert "Twins" not in odds.events
    match.play("up 3")
    half = Fraction(1, 2)
    assert dl.beliefs(match, "Ann").variable("hand", "Bob") == {1: half, 2: half}
    match.play("deal")
    match.play("card 1")
    match.play("up 2")
    # From a 1 he drew 3, and from a 2 he drew 1 or 3.
    assert dl.beliefs(match, "Ann").variable("hand", "Bob") == {
        1: Fraction(1, 3),
        3: Fraction(2, 3),
    }


@pytest.mark.parametrize(
    "bot", ["greedy", "search", dl.bots.MCTS(200), dl.bots.MCTS(200, rollouts=False)]
)
def test_bots_know_that_one_card_is_not_drawn_twice(bot):
    class Twins(dl.Rule):
        gone, card, die = dl.GameVar(0), dl.Roll("card"), dl.Roll("die", "d4")

        def choices(self, pos, step):
            return [card for card in (1, 2) if card != self.gone[pos]]

        def offer(self, pos, actions):
            return ["deal", "throw"]

        def resolve(self, pos, action):
            if action.name == "throw":
                pos.end("Ann" if pos.roll(self.die) == 1 else "Bob", "die")
            else:
                self.gone[pos] = first = pos.roll(self.card)
                pos.end("Ann" if pos.roll(self.card) == first else "Bob", "cards")

    game = dl.Game("Twins", players=["Ann", "Bob"], rules=[Twins()])
    assert {str(dl.bots.choose(bot, game, seed)) for seed in range(5)} == {"throw"}


def test_secret_rerolls_do_not_count_against_the_worlds_that_need_them():
    class Higher(dl.Rule):
        """A secret d3, and then another, rolled again until it is no lower."""

        first, second = dl.GameVar(0, seen_by="nobody"), dl.GameVar(0, seen_by="nobody")
        die = dl.Roll("die", "d3")

        def setup(self, pos):
            pos.push(self.die)
            pos.push(self.die)

        def conceal_action(self, pos, action, viewer):
            return True

        def offer(self, pos, actions):
            return ["pass"]

        def resolve(self, pos, action):
            if not self.first[pos]:
                self.first[pos] = action.value
            elif action.value < self.first[pos]:
                pos.push(self.die)
            else:
                self.second[pos] = action.value

    match = dl.Match(dl.Game("Higher", players=["Ann", "Bob"], rules=[Higher()]), 1)
    match.roll()
    assert dl.beliefs(match, "Ann").variable("first") == dict.fromkeys((1, 2, 3), Fraction(1, 3))


def test_worlds_that_could_repeat_different_positions_stay_apart():
    class Fuse(dl.Rule):
        die, fuse = dl.Roll("burn", {0: 1, 1: 2}), dl.GameVar(3, seen_by="nobody")
        short = dl.GameVar(False)

        def start_turn(self, pos):
            pos.push(self.die)

        def offer(self, pos, actions):
            return ["pass", "listen"]

        def conceal_action(self, pos, action, viewer):
            return action.name == "burn"

        def resolve(self, pos, action):
            if action.name == "burn":
                self.fuse[pos] = max(0, self.fuse[pos] - action.value)
            elif action.name == "listen":
                self.short[pos] = self.fuse[pos] < 2

    match = dl.Match(dl.Game("Fuse", players=["A", "B"], rules=[dl.rules.Repetition(2), Fuse()]))
    for action in ("burn 0", "pass", "burn 1", "listen", "burn 0", "pass"):
        match.play(action)
    assert dl.beliefs(match, "A").variable("fuse") == {2: Fraction(1, 5), 1: Fraction(4, 5)}
