import pickle
import random
from collections import deque

import pytest

import designlab as dl

NAMES = ["Ann", "Bob", "Cy", "Di", "Ed", "Flo"]


class Orders(dl.Rule):
    """Each action changes the order of play."""

    def offer(self, pos, actions):
        aimed = [f"{verb} {name}" for verb in ("skip", "pick", "oust") for name in pos.playing]
        return ["pass", "reverse", "block", *aimed]

    def resolve(self, pos, action):
        verb, _, name = action.name.partition(" ")
        if name:
            {"skip": pos.skip, "pick": pos.play_next, "oust": pos.eliminate}[verb](name)
        elif verb != "pass":
            {"reverse": pos.reverse, "block": pos.skip}[verb]()


def play(game, *actions):
    match = dl.Match(game, seed=1)
    for action in actions:
        match.play(action)
    return match


def orders(count=4, **more):
    return dl.Game("Orders", players=NAMES[:count], rules=[Orders()], **more)


class Circle:
    """People round a table, with whoever is to play first."""

    def __init__(self, names):
        self.ring, self.resting, self.out = deque(names), set(), set()

    def play(self, text):
        verb, _, name = text.partition(" ")
        if verb == "reverse":
            self.ring.reverse()
            self.ring.rotate(1)
        elif verb == "oust":
            self.out.add(name)
        elif verb == "skip":
            self.resting.add(name)
        self.ring.rotate(-self.ring.index(name) if verb == "pick" else -1)
        while self.ring[0] in self.out or self.ring[0] in self.resting:
            self.resting.discard(self.ring[0])
            self.ring.rotate(-1)


@pytest.mark.parametrize("count", [2, 3, 4, 6])
def test_the_order_is_that_of_a_plain_model_and_survives_text_and_pickling(count):
    game, stream = orders(count), random.Random(count)
    for _ in range(6):
        state, circle = game.start(), Circle(game.players)
        while state.outcome is None:
            assert state.player == circle.ring[0]
            action = stream.choice([a for a in state.actions() if a.name != "block"])
            state = state.play(action)
            circle.play(action.name)
            assert game.position(state.text()) == state
        assert state.outcome.winners == tuple(set(game.players) - circle.out)
        assert pickle.loads(pickle.dumps(state)).outcome.scores == state.outcome.scores


def test_skipping_nobody_in_particular_skips_whoever_is_next():
    assert play(orders(), "block").state.player == "Cy"
    assert play(orders(), "reverse", "block").state.player == "Bob"


def test_a_position_names_who_is_out():
    state = play(orders(), "oust Bob", "reverse").state
    assert "turn-order=out:Bob,reversed" in state.text()
    assert state.view().to_dict()["out"] == ["Bob"]
    with pytest.raises(dl.BadPosition, match="Did you mean 'Bob'"):
        orders().position("a turn-order=out:Bobb")
    with pytest.raises(dl.BadPosition, match="too few players"):
        orders(2).position("a turn-order=out:Bob")


def test_a_team_wins_with_its_fallen():
    game = orders(teams={"Owls": ["Ann", "Cy"], "Bats": ["Bob", "Di"]})
    outcome = play(game, "oust Ann", "oust Bob", "oust Di").outcome
    assert (outcome.winner, outcome.winners) == ("Owls", ("Ann", "Cy"))
    assert str(outcome) == "Owls win: last one left"


def test_those_who_are_out_have_no_share_in_a_draw():
    outcome = play(orders(3).with_rules(dl.rules.TurnLimit(2)), "oust Cy", "pass").outcome
    assert outcome.drawn
    assert outcome.scores == {"Ann": 0.5, "Bob": 0.5, "Cy": 0}


@pytest.mark.parametrize("count", [1, 2, 3])
def test_if_all_fall_at_one_stroke_all_lose(count):
    class Flood(dl.Rule):
        def end_turn(self, pos):
            for player in pos.playing:
                pos.eliminate(player, "flood")

    outcome = play(orders(count).with_rules(Flood()), "pass").outcome
    assert (outcome.winners, outcome.drawn) == ((), False)


def test_a_rule_can_ask_whose_step_it_is():
    class Bids(dl.Rule):
        bid, die, paid = dl.Choice("bid"), dl.Roll("die", [1]), dl.PlayerVar()

        def start_turn(self, pos):
            for player in reversed(pos.playing):
                pos.push(self.bid, player)

        def choices(self, pos, step):
            return [f"as {pos.actor}"]

        def resolve(self, pos, action):
            self.paid[pos, pos.actor] += pos.roll(self.die) + pos.players.index(pos.actor)
            if pos.actor == "Ann":
                pos.eliminate("Bob")

    state = orders().with_rules(Bids()).start()
    for name in ("Ann", "Cy", "Di"):
        state = state.play(f"as {name}")
        state = state.play(state.actions()[0])
    assert [state.variable("paid", name) for name in NAMES[:4]] == [1, 0, 3, 4]


def test_resigning_ends_the_match_once_only_one_other_side_is_left():
    match = play(orders(3))
    with pytest.raises(dl.IllegalAction, match="Bob must wait to resign: Ann is to play"):
        match.resign("Bob")
    match.play("oust Bob")
    match.resign("Cy")
    assert match.outcome.scores == {"Ann": 1, "Bob": 0, "Cy": 0}
    together = play(orders(2, teams={"Crew": NAMES[:2]}))
    together.resign()
    assert str(together.outcome) == "Everyone loses: resignation"


def test_a_team_that_resigns_is_out_and_the_rest_play_on():
    match = play(orders(4, teams={"Crew": ["Ann", "Bob"]}))
    match.resign("Bob")
    assert (match.outcome, match.state.player) == (None, "Cy")
    assert match.state.position().playing == ["Cy", "Di"]
    match.resign()
    assert str(match.outcome) == "Di wins: resignation"


class Purses(dl.Rule):
    """Rolls at each point of a turn, for coins that may be secret."""

    die, pushed = dl.Roll("die", "d2"), dl.Roll("pushed", "d2")
    coins = dl.PlayerVar()

    def start_turn(self, pos):
        pos.roll(self.die)
        pos.push(self.pushed)

    def offer(self, pos, actions):
        return ["dig"]

    def resolve(self, pos, action):
        if action.name == "dig":
            self.coins[pos, pos.player] += pos.roll(self.die)

    def end_turn(self, pos):
        pos.roll(self.die)


class SecretPurses(Purses):
    coins = dl.PlayerVar(seen_by="owner")

    def conceal_action(self, pos, action, viewer):
        return action.name != "dig" and viewer != pos.player


@pytest.mark.parametrize("rule", [Purses, SecretPurses])
@pytest.mark.parametrize("steps", range(5))
def test_a_resignation_at_any_step_is_saved_rerun_and_believed(rule, steps, tmp_path):
    game = dl.Game("Purses", players=NAMES[:3], rules=[rule()])
    match = dl.Match(game, seed=1)
    for _ in range(steps):
        match.play(match.state.actions()[0])
    match.resign()
    resigned = match.node
    assert (resigned.notation, resigned.is_roll, resigned.forced) == ("Ann resigns", False, False)
    while match.state.turn < 3:
        assert game.position(match.state.text()) == match.state
        match.play(match.state.actions()[0])
    assert (match.state.player, match.state.position().playing) == ("Cy", ["Bob", "Cy"])
    assert dl.load(dl.save(match, tmp_path / "m.json"), game).state == match.state
    assert match.rerun().state == match.state
    assert match.rerun(seed=5).state.position().playing == ["Bob", "Cy"]
    if rule is SecretPurses:
        assert dl.beliefs(match, "Cy").worlds > 1


def test_a_rerun_says_that_somebody_else_is_out():
    class Shield(Orders):
        def resolve(self, pos, action):
            pass

    again = play(orders(), "oust Di").rerun(game=orders().replace(Shield()))
    assert "Di is still in, and was out" in str(again.report)
