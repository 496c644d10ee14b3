"""Bots at sealed and concealed choices."""

from collections import Counter
from functools import cache

import pytest

import designlab as dl
from designlab.bots.search import bluffing
from designlab.core.slices import finished

BEATS = {"rock": "scissors", "paper": "rock", "scissors": "paper"}


@pytest.fixture(params=["solved whole", "looking ahead"])
def either_way(request, monkeypatch):
    if request.param == "looking ahead":
        monkeypatch.setattr(bluffing, "_MOST_SOLVED", 1)


class Throw(dl.Rule):
    """Rock, paper, scissors. A win with rock scores {rock}."""

    throw = dl.SealedChoice("throw", list(BEATS))
    rock = dl.Option(1)

    def start_turn(self, pos):
        pos.push(self.throw)

    def won(self, mine, theirs):
        return (BEATS[mine] == theirs) * (self.rock if mine == "rock" else 1)

    def resolve(self, pos, action):
        ann, bob = action.value.values()
        lead = self.won(ann, bob) - self.won(bob, ann)
        pos.end({"Ann": lead, "Bob": -lead}, "thrown")


def throws(rock=1):
    return dl.Game("Throws", players=["Ann", "Bob"], rules=[Throw(rock=rock)])


class Boxes(dl.Rule):
    """Ann takes a coin that wins 40%, or hides a prize in one of five boxes for Bob to guess."""

    coin, box = dl.Roll("coin", {"Ann": 2, "Bob": 3}), dl.GameVar(seen_by="nobody")

    def offer(self, pos, actions):
        name = "hide" if pos.player == "Ann" else "guess"
        return [*(dl.Action(name, value=n) for n in range(1, 6)), *["flip"] * (name == "hide")]

    def conceal_action(self, pos, action, viewer):
        return action.name == "hide"

    def resolve(self, pos, action):
        if action.name == "flip":
            pos.end(pos.roll(self.coin), "coin")
        elif action.name == "hide":
            self.box[pos] = action.value
        else:
            pos.end("Bob" if action.value == self.box[pos] else "Ann", "guess")


class SealedBoxes(Boxes):
    pick = dl.SealedChoice("pick", range(5))

    def offer(self, pos, actions):
        return ["flip", "hide"]

    def resolve(self, pos, action):
        if action.name == "flip":
            super().resolve(pos, action)
        elif action.name == "hide":
            pos.push(self.pick)
        else:
            pos.end("Ann" if len(set(action.value.values())) > 1 else "Bob", "guess")


@pytest.mark.usefixtures("either_way")
@pytest.mark.parametrize("rule", [Boxes, SealedBoxes])
@pytest.mark.parametrize("bot", ["search", "mcts"])
def test_a_search_takes_a_secret_80_percent_over_a_40_percent_coin(bot, rule):
    game = dl.Game("Boxes", players=["Ann", "Bob"], rules=[rule])
    chosen = [dl.bots.choose(bot, game, seed) for seed in range(6)]
    assert {action.name for action in chosen} == {"hide"}
    assert rule is SealedBoxes or len(set(chosen)) > 1


def peeker(view, rng):
    """It would win every time, if a sample held the other's answer."""
    after = {action: view.sample(rng).play(action) for action in view.actions()}
    assert not view.to_dict()["counters"]
    assert all(state.outcome is None for state in after.values())
    return rng.choice(view.actions())


@pytest.mark.usefixtures("either_way")
@pytest.mark.parametrize("bot", ["random", "greedy", "search", "mcts", peeker])
def test_no_bot_is_swayed_by_an_answer_that_is_already_sealed(bot):
    start = throws().start()
    for seed in range(3):
        assert len({dl.bots.choose(bot, start.play(first), seed) for first in BEATS}) == 1


@pytest.mark.slow
@pytest.mark.usefixtures("either_way")
def test_a_search_mixes_so_that_a_best_reply_gains_little():
    game, rule = throws(rock=3), Throw(rock=3)
    state = game.start().play("rock")
    mix = Counter(dl.bots.choose("search", state, seed).key for seed in range(200))
    gains = [
        sum(n * (rule.won(a, b) - rule.won(b, a)) for b, n in mix.items()) / 200 for a in BEATS
    ]
    # Against an even mix it gains 2/3. The sample's standard error is about 0.1.
    assert max(gains) < 0.35


@pytest.mark.slow
@pytest.mark.parametrize("game", [throws(), dl.games.goofspiel(4)], ids=["throws", "goofspiel"])
@pytest.mark.parametrize("bot", ["random", "greedy", "search", "mcts"])
def test_no_bot_has_a_seat_advantage(game, bot):
    rows = dl.playtest(game, bot, 80, seed=1, workers=1, progress=False).rows
    first, second = (sum(row.winner == player for row in rows) for player in game.players)
    assert abs(first - second) <= 3 * (first + second) ** 0.5


@pytest.mark.slow
def test_a_best_reply_to_the_strategy_of_search_only_draws_at_goofspiel():
    game = dl.games.goofspiel(4)
    strategy = finished(bluffing._strategy(dl.bots.Search().budget, game))

    @cache
    def best(state):
        """The second player's score."""
        if state.outcome:
            return {None: 0.5, "Player 1": 0, "Player 2": 1}[state.outcome.winner]
        after = [(state.play(key), p) for key, p in strategy.mix(dl.Match(state).node).items()]
        replies = [action.key for action in after[0][0].actions()]
        return max(sum(p * best(sealed.play(reply)) for sealed, p in after) for reply in replies)

    assert best(game.start()) == pytest.approx(0.5, abs=0.001)


def test_a_wide_round_among_many_is_sampled():
    class Lowest(dl.Rule):
        bid = dl.SealedChoice("bid", range(40))

        def start_turn(self, pos):
            pos.push(self.bid)

        def resolve(self, pos, action):
            pos.end({player: -bid for player, bid in action.value.items()}, "paid")

    match = dl.Match(dl.Game("Lowest", players=list("ABCDE"), rules=[Lowest]))
    for _ in range(4):
        match.play("bid 20")
    assert dl.bots.choose(dl.bots.Search(100), match, 1).value < 10
