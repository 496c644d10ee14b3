"""Random small games, on which each analysis must agree with a brute force."""

import json
import pickle
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from fractions import Fraction
from multiprocessing import get_context
from random import Random

import pytest
import rule_pool
from brute_force import Marker, TooBig, Walk, keys, picture, sides, survives
from rule_pool import WATCHED, odd_game, without

import designlab as dl

BUDGET = 1500


def sizes(quick, slow):
    """Run a test on some seeds, and on more of them as a slow test."""
    more = pytest.param(range(quick, quick + slow), id="more", marks=pytest.mark.slow)
    return pytest.mark.parametrize("seeds", [pytest.param(range(quick), id="few"), more])


def compare_all(seeds, compare, **kind):
    """Most games must be small enough to compare, or a pass would mean little."""
    compared = 0
    for seed in seeds:
        game = odd_game(seed, **kind)
        try:
            with suppress(TooBig):
                compared += compare(game, Random(seed)) is not False
        except Exception as error:
            error.add_note(f"odd_game({seed}, **{kind}): {game.players}, {game.rules}")
            raise
    assert compared >= len(seeds) / 2


def random_line(game, random, length):
    """The keys of some random actions, and the states before and after each."""
    played, states = [], [game.start()]
    while len(played) < length and states[-1].outcome is None:
        played.append(random.choice(keys(states[-1])))
        states.append(states[-1].play(played[-1]))
    return played, states


def after(state, played):
    for key in played:
        state = state.play(key)
    return state


def as_match(start, played):
    match = dl.Match(start, seed=1)
    for key in played:
        match.play(key)
    return match


def assert_shares(found, ends):
    """`found` has the chance of each picture of a state, up to what the walk cut off."""
    counted = Counter()
    for chance, end in ends:
        counted[picture(end)] += chance
    assert sum(found.values()) == 1
    # With a sum of 1, these bounds leave room only for what was cut off.
    assert all(found[end] >= chance for end, chance in counted.items())


@sizes(20, 180)
def test_odds_and_every_roll(seeds):
    def compare(game, random):
        played, states = random_line(game, random, 8)
        rolls = [index for index, state in enumerate(states) if state.actor == dl.CHANCE]
        for index in rolls[:3]:
            state, walk = states[index], Walk(BUDGET)
            ends, odds = list(walk.roll(state)), dl.odds(state)
            for results in (odds.results, dl.every_roll(state)):
                found = Counter()
                for result in results:
                    found[picture(result.state)] += result.chance
                assert_shares(found, ends)
            if game.kinds:
                marked = game.with_rules(Marker()).start()
                assert_losses(odds, after(marked, played[:index]), walk)
        return bool(rolls)

    compare_all(seeds, compare)


def assert_losses(odds, marked, walk):
    ends = list(walk.roll(marked))
    cut = 1 - sum(chance for chance, _ in ends)
    for player, expected in odds.expected_loss.items():
        lost = [(p, e.variable("lost", player) - marked.variable("lost", player)) for p, e in ends]
        tokens = [(p, e.variable("lost_tokens", player)) for p, e in ends]
        before = marked.variable("lost_tokens", player) * (1 - cut)
        assert 0 <= expected + before - sum(p * points for p, points in lost + tokens) <= 20 * cut
        chance = odds.events.get(f"{player} loses a piece", 0)
        assert 0 <= chance - sum(chance for chance, points in lost if points) <= cut


def assert_curve(curve, bounds):
    for rolls, (low, high) in enumerate(bounds):
        if curve.intervals[rolls] is None:
            assert low <= curve[rolls] <= high
        else:
            assert curve.intervals[rolls][0] - 0.03 <= high
            assert curve.intervals[rolls][1] + 0.03 >= low


def is_over(state):
    return state.outcome is not None


def has_scored(state):
    return state.variable("score", "Ann") == 1


@sizes(20, 230)
def test_forecast_of_a_condition(seeds):
    def compare(game, random):
        # A forecast leaves repetition out.
        plain = without(game, dl.rules.Repetition)
        played, states = random_line(game, random, random.randint(0, 2))
        if is_over(states[-1]) or not game.ruleset.has_dice():
            return False
        start = after(plain.start(), played)
        offered = {key for state in random_line(game, random, 6)[1] for key in keys(state)}
        moves = random.choices(
            ["pass", *sorted(offered & {"draw", "look"})], k=random.randint(0, 2)
        )
        questions = [is_over, has_scored]
        if plain == game:
            questions.append(lambda state: state.turn % 2 == 0)
        holds = random.choice(questions)
        bounds = Walk(BUDGET).forecast(start, holds, 3, moves)
        assert_curve(dl.forecast(states[-1], holds, 3, moves=moves), bounds)
        return True

    compare_all(seeds, compare)


@sizes(12, 24)
def test_forecast_where_lines_of_play_meet_on_different_turns(seeds):
    def compare(game, random):
        game = without(game, (*rule_pool.ENDING_RULES, *rule_pool.DELAYS))
        game = game.with_rules(random.choice(rule_pool.DELAYS), rule_pool.Deadline(7))
        assert_curve(dl.forecast(game, is_over, 5), Walk(BUDGET).forecast(game.start(), is_over, 5))

    compare_all(seeds, compare, players=(1, 2), board=False, secrets=False)


@sizes(15, 135)
def test_forecast_of_a_piece(seeds):
    def compare(game, random):
        marked = without(game, rule_pool.ENDING_RULES).with_rules(Marker(WATCHED))
        if game.start()[WATCHED] is None or not survives(marked.start()):
            return False
        bounds = Walk(BUDGET).forecast(marked.start(), survives, 3)
        assert_curve(dl.forecast(game, WATCHED, 3), bounds)
        return True

    compare_all(seeds, compare, board=True, secrets=False)


@sizes(15, 135)
def test_solve(seeds):
    def compare(game, random):
        if len(sides(game)) > 2:
            return False
        if reckonings := [rule for rule in game.rules if isinstance(rule, rule_pool.Reckoning)]:
            state = random_line(game, random, 40)[1][-6:][0]
            score = Walk(BUDGET).payoffs(state, reckonings[0].result == "points")[2]
            assert dl.solve(state).value == pytest.approx(score)
            return True
        # Both sides can go bust at once, and then one's loss is not the other's gain.
        game = without(game, rule_pool.Bust) if len(sides(game)) > 1 else game
        # Back from the end of a line, for as long as the walk is small enough.
        states = random_line(game, random, 12)[1]
        solution = None
        for state in states[-2::-2]:
            try:
                low, high = Walk(BUDGET // 3).value(state)
            except TooBig:
                break
            solution = dl.solve(state) if solution is None else solution.at(state)
            slack = 0 if isinstance(solution.value, Fraction) else 1e-8
            assert low - slack <= solution.value <= high + slack
            for action in solution.best:
                assert Walk(BUDGET).value(state.play(action))[0] - slack <= solution.value
                assert Walk(BUDGET).value(state.play(action))[1] + slack >= solution.value
        return solution is not None

    compare_all(seeds, compare, secrets=False)


@sizes(40, 360)
def test_beliefs(seeds):
    def compare(game, random):
        played, states = random_line(game, random, random.randint(3, 10))
        viewer = random.choice([*game.players, "spectator"])
        # A viewer does not know of a secret roll until something shows.
        while played and states[-1].view(viewer) == states[-2].view(viewer):
            del played[-1], states[-1]

        def is_hidden(action):
            # Bids that are still sealed tell nothing of the variables, so they may count as seen.
            is_pledge = action.name == "pledge" and action.state.actor != viewer
            return is_pledge or rule_pool.is_hidden(game, action)

        worlds = Walk(BUDGET).worlds(game.start(), played, viewer, is_hidden)
        beliefs = dl.beliefs(as_match(game, played), viewer)
        assert beliefs.exact
        for name, key in rule_pool.secret_variables(game):
            counted = Counter()
            for chance, world in worlds:
                counted[world.variable(name, key)] += chance
            assert beliefs.variable(name, key) == dict(counted)

    compare_all(seeds, compare, secrets=True)
    compare_all(seeds[: len(seeds) // 4], compare, secrets=True, sealed=True)


def assert_plays_alike(copy, state):
    assert picture(copy) == picture(state)
    for key in keys(state):
        assert picture(copy.play(key)) == picture(state.play(key))


@sizes(15, 135)
def test_position_text(seeds):
    def compare(game, random):
        # Text holds no history, and is a set-up that a rule may reject.
        game = without(game, (dl.rules.Repetition, rule_pool.Picky))
        for state in random_line(game, random, 8)[1]:
            assert_plays_alike(game.position(state.text()), state)

    compare_all(seeds, compare)
    compare_all(seeds[: len(seeds) // 4], compare, sealed=True)


@sizes(20, 280)
def test_save_and_load(seeds, tmp_path):
    def compare(game, random):
        played, states = random_line(game, random, 10)
        first = random.randrange(len(states))
        path = dl.save(as_match(states[first], played[first:]), tmp_path / f"{game.name}.json")
        line = dl.load(path, game).line()
        assert [picture(node.state) for node in line] == [picture(s) for s in states[first:]]
        assert_plays_alike(line[-1].state, states[-1])
        assert_plays_alike(pickle.loads(pickle.dumps(states[first])), states[first])

    compare_all(seeds, compare)
    compare_all(seeds[: len(seeds) // 4], compare, sealed=True)


@sizes(6, 42)
def test_check_finds_no_fault_with_a_sound_game(seeds):
    def compare(game, random):
        report = dl.check(without(game, rule_pool.Picky), 1, max_turns=4)
        assert {problem.kind for problem in report.problems} <= {"never fires"}, report

    compare_all(seeds, compare)
    compare_all(seeds[: len(seeds) // 4], compare, sealed=True)


@sizes(4, 30)
def test_the_table_bots_and_reruns_follow_any_game(seeds):
    bots = ("greedy", dl.bots.Search(20), dl.bots.MCTS(10))

    def compare(game, random):
        played, states = random_line(game, random, random.randint(0, 8))
        match = as_match(game, played)
        assert picture(match.rerun(game).state) == picture(states[-1])
        assert str(game.rulebook())
        table = dl.Table(match)
        if not game.ruleset.has_secrets():
            assert json.loads(table._part_position)["player"] in (states[-1].player, None)
        for bot in bots if match.state.actor in game.players else ():
            assert dl.bots.choose(bot, match, 1).key in keys(match.state)
        table.close()

    compare_all(seeds, compare, board=True)


@sizes(2, 10)
def test_bots_play_sealed_choices(seeds):
    def compare(game, random):
        for bot in ("greedy", dl.bots.Search(20), dl.bots.MCTS(20)):
            results = dl.playtest(game, bot, 1, seed=1, max_turns=4, workers=1, progress=False)
            assert len(results.rows) == 1

    compare_all(seeds, compare, sealed=True)


@pytest.fixture(scope="module")
def processes():
    with ProcessPoolExecutor(1, get_context("spawn")) as executor:
        yield executor


def assert_playtest(game, random, games, **where):
    states = [state for state in random_line(game, random, 5)[1] if not is_over(state)]
    start = states[-1]
    how = {"seed": 1, "max_turns": 60, "progress": False}
    results = dl.playtest(start, "random", games, **how, **where)
    here = dl.playtest(start, "random", 8, **how, workers=1)
    assert list(results.rows)[:8] == list(here.rows)
    for row in here.rows[:2]:
        first, *line = results.match(row.number).line()
        end = after(first.state, [node.action.key for node in line])
        assert (end.outcome and end.outcome.winner) == row.winner
    with suppress(TooBig):
        chances = Walk(BUDGET // 3).winners(start)
        cut = 1 - sum(chances.values())
        for side in {*chances, *(row.winner for row in results.rows)}:
            share, chance = sum(r.winner == side for r in results.rows) / games, chances[side]
            margin = 4.5 * (float(chance * (1 - chance) + cut) / games) ** 0.5
            assert chance - margin <= share <= chance + cut + margin


@sizes(4, 56)
def test_playtests_on_an_executor(seeds, processes):
    compare_all(seeds, lambda game, random: assert_playtest(game, random, 100, executor=processes))


@pytest.mark.slow
def test_playtests_on_our_own_workers():
    compare_all(range(100, 103), lambda game, random: assert_playtest(game, random, 100, workers=2))
