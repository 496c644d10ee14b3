import pickle
from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given, settings, strategies as st

import designlab as dl
from designlab.analysis.solve.strategy import mix_in_words

KUHN = dl.games.kuhn_poker()


@pytest.fixture(scope="module")
def kuhn():
    return dl.solve(KUHN)


def match_of(game, *actions):
    match = dl.Match(game, seed=1)
    for action in actions:
        match.play(action)
    return match


def test_kuhn_has_its_published_value_and_strategy(kuhn):
    assert abs(kuhn.value + 1 / 18) <= kuhn.bound < 0.001
    assert kuhn.scores["Bob"] == pytest.approx(-kuhn.value)
    assert "not exact" in kuhn.note
    assert "−0.0556, give or take" in kuhn._repr_html_()
    # The second player's strategy is unique. The first's have one degree of freedom.
    assert sorted(kuhn.advice["Bob"]) == [
        "With J, after bet: always fold.",
        "With J, after check: bet one time in three, otherwise check.",
        "With K, after bet: always call.",
        "With K, after check: always bet.",
        "With Q, after bet: call one time in three, otherwise fold.",
        "With Q, after check: always check.",
    ]
    ann = kuhn.strategy["Ann"]
    bluff = ann["with J"]["bet"]
    assert ann["with K"]["bet"] == pytest.approx(3 * bluff, abs=0.01)
    assert ann["with Q, after check, bet"]["call"] == pytest.approx(bluff + 1 / 3, abs=0.01)


@pytest.mark.parametrize(
    ("name", "value"),
    [("kuhn_poker", -1 / 18), pytest.param("leduc_poker", -0.0856, marks=pytest.mark.slow)],
)
def test_open_spiel_finds_the_same_exploitability(name, value):
    pyspiel = pytest.importorskip("pyspiel")
    game, theirs = getattr(dl.games, name)(), pyspiel.load_game(name)
    solution, policy, match = dl.solve(game), {}, dl.Match(game)
    numbers = {"fold": 0, "check": 0, "call": 1, "bet": 1}
    if name == "leduc_poker":
        numbers = {"fold": 0, "check": 1, "call": 1, "bet": 2, "raise": 2}

    def walk(node, state):
        if state.is_chance_node():
            copies = 2 if name == "leduc_poker" else 1
            steps = {card: f"draw {'JQK'[card // copies]}" for card, _ in state.chance_outcomes()}
        else:
            steps = {numbers[action.key]: action.key for action in node.state.actions()}
            if steps and state.information_state_string() not in policy:
                match.goto(node)
                mix = solution.at(match).mix.items()
                policy[state.information_state_string()] = [(numbers[a.key], p) for a, p in mix]
        for number, key in steps.items():
            match.goto(node)
            match.play(key)
            walk(match.node, state.child(number))

    walk(match.root, theirs.new_initial_state())
    found = pyspiel.exploitability(theirs, pyspiel.TabularPolicy(policy))
    assert found == pytest.approx(solution.exploitability, abs=1e-9)
    assert found < 0.001
    assert solution.value == pytest.approx(value, abs=solution.bound + 1e-4)


class Matrix(dl.Rule):
    pick = dl.SealedChoice("pick")

    def __init__(self, rows):
        self.rows = rows

    def start_turn(self, pos):
        pos.push(self.pick)

    def choices(self, pos, step):
        return range(len(self.rows if pos.actor == "Row" else self.rows[0]))

    def resolve(self, pos, action):
        won = self.rows[action.value["Row"]][action.value["Column"]]
        pos.end({"Row": won, "Column": -won}, "picked")


@pytest.mark.slow
@settings(max_examples=12)
@given(st.lists(st.lists(st.integers(-9, 9), min_size=3, max_size=3), min_size=1, max_size=4))
def test_a_matrix_games_value_is_within_the_bound_of_a_linear_programs(rows):
    linprog = pytest.importorskip("scipy.optimize").linprog
    columns = linprog(
        [0, 0, 0, 1], [[*row, -1] for row in rows], [0] * len(rows), [[1, 1, 1, 0]], [1],
        [(0, 1)] * 3 + [(None, None)],
    )  # fmt: skip
    solution = dl.solve(dl.Game("Matrix", players=["Row", "Column"], rules=[Matrix(rows)]))
    assert abs(solution.value - columns.fun) <= solution.bound + 1e-9 < 0.02


def test_the_mix_rests_only_on_what_its_player_knows(kuhn):
    mixes = [
        {action.key: chance for action, chance in kuhn.at(where).mix.items()}
        for first in ("draw Q", "draw K")
        for match in [match_of(KUHN, first, "draw J", "check")]
        for where in (match, match.state)
    ]
    assert mixes == [kuhn.strategy["Bob"]["with J, after check"]] * 4


@pytest.mark.slow
def test_the_bot_plays_the_mix_and_solves_a_variant_too(kuhn):
    bot, match = pickle.loads(pickle.dumps(kuhn.bot)), match_of(KUHN, "draw K", "draw J", "check")
    played = Counter(dl.bots.choose(bot, match, seed).key for seed in range(300))
    assert 75 < played["bet"] < 125
    assert dl.bots.choose(bot, dl.games.goofspiel(2)).key == "bid 2"


@pytest.mark.slow
def test_the_bot_goes_to_workers(kuhn):
    def rows(workers):
        bots = [kuhn.bot, "random"]
        return list(dl.playtest(KUHN, bots, 40, seed=1, workers=workers, progress=False).rows)

    assert rows(2) == rows(1)


@pytest.mark.slow
def test_a_state_with_no_past_is_dealt_again_and_an_open_one_is_solved_from_there():
    one, other = (
        match_of(KUHN, *cards).state for cards in (["draw J", "draw K"], ["draw K", "draw Q"])
    )
    assert dl.solve(one).value == dl.solve(other).value == pytest.approx(-1 / 18, abs=0.001)
    assert "dealt again" in dl.solve(one).note
    bids = [
        f"bid {card}"
        for pair in zip(range(9, 3, -1), range(8, 2, -1), strict=True)
        for card in pair
    ]
    assert dl.solve(match_of(dl.games.goofspiel(9), *bids, "bid 1")).value == pytest.approx(1)


class Again(Matrix):
    def resolve(self, pos, action):
        if len(set(action.value.values())) > 1:
            pos.end("Row" if action.value["Row"] else self.rows[0][0], "picked")


@pytest.mark.slow
def test_what_has_no_one_value_or_is_too_large_is_refused():
    def two(rule):
        return dl.Game("Odd", players=["Row", "Column"], rules=[rule])

    for game, why in [
        (dl.games.goofspiel(6), r"over 200,000 states.*dl\.train"),
        (dl.games.whist(), r"two rivals.*dl\.train"),
        (two(Again([["Column", 0], [0, 0]])), "over 1,000 steps"),
        (two(Again([[[], 0], [0, 0]])).with_rules(dl.rules.TurnLimit(2)), "both players can lose"),
    ]:
        with pytest.raises(dl.DesignLabError, match=why):
            dl.solve(game)
    with pytest.raises(dl.DesignLabError, match="over 50 states"):
        dl.solve(KUHN, max_states=50)


def test_a_mix_in_words():
    third = float(Fraction(1, 3))
    assert mix_in_words({"a": third, "b": third, "c": third, "d": 0}) == "a, b or c, equally often"
    assert mix_in_words({"a": 0.999, "b": 0.001}) == "nearly always a"
    assert mix_in_words({"a": 0.53, "b": 0.4, "c": 0.07}) == (
        "c about 7% of the time, b two times in five, otherwise a"
    )


class Salvage(dl.Rule):
    """Each diver sees one of the two dice that a wreck is worth. The higher bid buys it."""

    survey, bid = dl.Roll("survey", "d2"), dl.SealedChoice("bid", [0, 1, 2])
    clue, loot = dl.PlayerVar(seen_by="owner"), dl.PlayerVar()
    wrecks = dl.Option(1)

    def start_turn(self, pos):
        for player in pos.players:
            self.clue[pos, player] = pos.roll(self.survey)
        pos.push(self.bid)

    def conceal_action(self, pos, action, viewer):
        return action.name == "survey"

    def resolve(self, pos, action):
        bids = action.value
        if len(set(bids.values())) > 1:
            top = max(bids, key=bids.get)
            self.loot[pos, top] += sum(self.clue[pos, p] for p in pos.players) - bids[top]
        if pos.turn == self.wrecks:
            pos.end({player: self.loot[pos, player] for player in pos.players}, "richest")


def salvage(wrecks):
    return dl.Game("Salvage", players=["Ann", "Bob"], rules=[Salvage(wrecks=wrecks)])


def test_points_that_do_not_add_up_to_a_constant_are_given_no_margin():
    told = repr(dl.solve(salvage(1)))
    assert "other best play may differ" in told
    assert "give or take" not in told
