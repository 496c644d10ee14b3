import random
import secrets
import threading
from collections import defaultdict
from functools import cache

import icepool
import numpy as np
import pandas as pd
import pytest

import designlab as dl
from designlab.experiments.run.code_copy import Copier, loaded


def checked(*rules, game=None, games=2):
    return dl.check((game or dl.games.tic_tac_toe()).with_rules(*rules), games, max_turns=12)


def only_problem(*rules, **how):
    report = checked(*rules, **how)
    assert not report
    (problem,) = report.problems
    assert problem.message in repr(report)
    assert "fails its check" in report._repr_html_()
    return problem


@pytest.mark.slow
@pytest.mark.parametrize("name", dl.games.__all__)
def test_every_game_of_the_catalogue_passes(name):
    report = dl.check(getattr(dl.games, name)(), 3)
    assert report.ok, report
    assert report.actions > 3


def test_a_sound_rule_passes():
    class Tally(dl.Rule):
        marks_made = dl.GameVar()

        def end_turn(self, pos):
            self.marks_made[pos] += 1

    assert checked(Tally()).problems == ()


def test_an_exception_comes_with_a_replay_that_raises_it():
    class Fragile(dl.Rule):
        def end_turn(self, pos):
            return 1 / (4 - len(pos.pieces()))

    problem = only_problem(Fragile())
    assert problem.kind == "exception"
    assert "Fragile.end_turn" in problem.message
    assert len(problem.match.state.pieces()) == 3
    with pytest.raises(dl.RuleError, match="ZeroDivisionError"):
        problem.match.play(problem.action)


def test_a_game_that_cannot_start_has_no_replay():
    class Stillborn(dl.Rule):
        def setup(self, pos):
            pos.place("z9", "X", "mark")

    assert only_problem(Stillborn()).match is None


@pytest.mark.parametrize("is_listed_late", [False, True])
def test_chances_that_do_not_sum_to_one(is_listed_late):
    class Weather(dl.Rule):
        sky = dl.Roll("sky", None if is_listed_late else {"sun": 0.5, "rain": 0.4})

        def choices(self, pos, step):
            return {"sun": 0.5, "rain": 0.4}

        def start_turn(self, pos):
            pos.push(self.sky)

    problem = only_problem(Weather())
    assert (problem.kind, problem.match.state.actor) == ("odds", dl.CHANCE)
    assert "sum to 0.9" in problem.message


@pytest.mark.parametrize(
    "draw",
    [
        lambda rule: random.randrange(10**6),
        lambda rule: int(np.random.randint(10**6)),
        lambda rule: rule.generator.randrange(10**6),
        lambda rule: secrets.randbelow(10**12),
    ],
)
def test_a_rule_that_draws_its_own_random_numbers(draw):
    class Luck(dl.Rule):
        luck = dl.GameVar()
        generator = random.Random(1)

        def end_turn(self, pos):
            self.luck[pos] = draw(self)

    assert only_problem(Luck()).kind == "own randomness"


def test_a_rule_that_keeps_state_on_itself():
    class Counting(dl.Rule):
        def __init__(self):
            self.seen = []

        def end_turn(self, pos):
            self.seen.append(pos.player)

    with pytest.warns(UserWarning, match="changes self.seen"):
        problem = only_problem(Counting())
    assert problem.kind == "state on the rule"
    assert "Counting changes self.seen" in problem.message


def test_a_hook_that_should_only_look():
    class Meddling(dl.Rule):
        tries = dl.GameVar()

        def forbid(self, pos, action):
            self.tries[pos] += 1

    assert only_problem(Meddling()).kind == "side effect"


class Halo(dl.Rule):
    def marks(self, pos):
        return [(piece.square, "*", "Halo") for piece in pos.pieces(kind="commander")]


class Herald(dl.Rule):
    def on_move(self, pos, piece, origin):
        pos.note("march", piece, f"A {piece.kind} marches")


class Gossip(dl.Rule):
    def end_turn(self, pos):
        pos.note("rumour", None, f"The first letter is {pos.pieces()[0].letter}")


class Badge(dl.Rule):
    def offer(self, pos, actions):
        for piece in pos.pieces(pos.player):
            yield dl.Action("salute", piece.square, piece=piece, value=piece.kind)


class Beacon(dl.Rule):
    trap = dl.SquareVar(seen_by="nobody")

    def setup(self, pos):
        self.trap[pos, "e5"] = 1

    def marks(self, pos):
        return [(square, "*", "Beacon") for square in self.trap.squares(pos)]


@pytest.mark.parametrize("rule", [Halo, Herald, Gossip, Badge, Beacon])
def test_a_leaked_secret(rule):
    game = dl.games.hidden_command().with_rules(rule())
    report = dl.check(game.position("3dcs4/10/10/10/10/10/10/10/10/3DCS4 s"), 2, max_turns=30)
    assert [problem.kind for problem in report.problems] == ["leaked secret"]


def test_two_actions_with_one_notation():
    class Twice(dl.Rule):
        def offer(self, pos, actions):
            for piece in pos.pieces(pos.player):
                yield dl.Action("erase", effects=[dl.Remove(piece.square)])

    problem = only_problem(Twice(), games=6)
    assert problem.kind == "same notation"
    assert [str(action) for action in problem.match.state.actions()].count("erase") == 2


def test_a_player_with_no_action():
    game = dl.games.tic_tac_toe().without("InARow", "NoActionDraws")
    problem = only_problem(game=game)
    assert problem.kind == "no action"
    assert len(problem.match.state.pieces()) == 8


class Echo(dl.Rule):
    def end_turn(self, pos):
        pos.note("echo")

    def on_event(self, pos, event):
        pos.note("echo")


class Reroll(dl.Rule):
    die = dl.Roll("die", "d6")

    def start_turn(self, pos):
        pos.push(self.die)

    def resolve(self, pos, action):
        pos.push(self.die)


class Dither(dl.Rule):
    sure = dl.Choice("sure", ["yes"])

    def start_turn(self, pos):
        pos.push(self.sure)

    def resolve(self, pos, action):
        pos.push(self.sure)


@pytest.mark.parametrize("rule", [Echo, Reroll, pytest.param(Dither, marks=pytest.mark.slow)])
def test_an_endless_chain(rule):
    assert only_problem(rule(), games=1).kind == "endless chain"


def test_an_endless_chain_names_the_rule_that_it_runs_through():
    assert "Echo.on_event" in only_problem(Echo(), games=1).message


def test_a_rule_that_calls_itself_for_ever_is_an_endless_chain():
    class Spiral(dl.Rule):
        def end_turn(self, pos):
            self.end_turn(pos)

    assert only_problem(Spiral(), games=1).kind == "endless chain"


@pytest.mark.parametrize("words", ["no way out", "has no legal action", "3 turns in a row"])
def test_an_exception_is_not_judged_by_its_words(words):
    class Complains(dl.Rule):
        def end_turn(self, pos):
            raise ValueError(words)

    assert only_problem(Complains(), games=1).kind == "exception"


def test_a_rule_that_never_fires():
    class Deaf(dl.Rule):
        heard = dl.GameVar()

        def setup(self, pos):
            self.heard[pos] = 1

        def on_event(self, pos, event):
            if event.name == "mis":
                self.heard[pos] += 1

    problem = only_problem(Deaf())
    assert problem.kind == "never fires"
    assert problem.match.outcome is not None
    assert "Deaf did nothing in 8 random games" in problem.message


COUNT = 0
LOG = []
TABLE = {"rows": list(range(50_000))}
GENERATOR = random.Random(1)


class Settings:
    rounds = 0


def write_down(word):
    LOG.append(word)


class Rebinds(dl.Rule):
    def end_turn(self, pos):
        global COUNT  # noqa: PLW0603
        COUNT += 1


class Delegates(dl.Rule):
    def end_turn(self, pos):
        write_down("turn")


class Configures(dl.Rule):
    def end_turn(self, pos):
        Settings.rounds += 1


class Defaults(dl.Rule):
    def end_turn(self, pos, seen=[]):  # noqa: B006
        seen.append(1)


class Tabulates(dl.Rule):
    def end_turn(self, pos):
        TABLE["rows"][0] += 1


def encloses():
    visits = {}

    class Encloses(dl.Rule):
        def end_turn(self, pos):
            visits[len(visits)] = True

    return Encloses()


@pytest.mark.parametrize(
    ("rule", "name"),
    [
        (Rebinds, "`COUNT`"),
        (Delegates, "`LOG`"),
        (Configures, "`Settings.rounds`"),
        (Defaults, "default of `seen`"),
        (Tabulates, "`TABLE`"),
        (encloses, "`visits`"),
    ],
)
def test_a_hook_that_changes_something_outside_the_game(rule, name):
    problem = only_problem(rule())
    assert problem.kind == "state outside the game"
    assert name in problem.message
    assert "dl.GameVar" in problem.message


def test_values_that_are_only_read_are_sound_even_if_they_cache():
    die, worth, grid = icepool.d(7) + 1, defaultdict(int, {"X": 1}), dl.Grid(4, 4)
    frame, doubled = pd.DataFrame({"points": [1, 2]}), cache(lambda number: 2 * number)

    class Reads(dl.Rule):
        total = dl.GameVar()

        def end_turn(self, pos):
            self.total[pos] += len(TABLE["rows"]) + Settings.rounds + int(np.sqrt(4))
            self.total[pos] += int(die.mean() + die.probability(3)) + worth[pos.player]
            self.total[pos] += int(frame["points"].sum()) + doubled(pos.turn) + len(grid.squares)

    assert checked(Reads())


@pytest.mark.filterwarnings("ignore:.*changes self")
@pytest.mark.parametrize("by_name", [False, True])
def test_a_hook_that_changes_its_class(by_name):
    class Shared(dl.Rule):
        turns = 0

        def end_turn(self, pos):
            (Shared if by_name else type(self)).turns += 1

    problem = only_problem(Shared())
    assert (problem.kind, "turns" in problem.message) == ("state on the rule", True)


def test_a_swallowed_roll():
    class Careless(dl.Rule):
        die, total = dl.Roll("die", "d6"), dl.GameVar()

        def end_turn(self, pos):
            try:
                self.total[pos] += pos.roll(self.die)
            except:  # noqa: E722
                self.total[pos] = 0

    problem = only_problem(Careless())
    assert problem.kind == "swallowed roll"
    assert "Careless.end_turn" in problem.message


@pytest.mark.filterwarnings("ignore:Check the dice")
@pytest.mark.parametrize("is_listed_late", [False, True])
def test_dice_that_can_never_pass(is_listed_late):
    class Attack(dl.Rule):
        die = dl.Roll("attack", None if is_listed_late else "2d6>=7")

        def choices(self, pos, step):
            return "2d6>=7"

        def end_turn(self, pos):
            pos.roll(self.die)

    problem = only_problem(Attack())
    assert problem.kind == "doubtful dice"
    assert "(2d6)>=7" in problem.message


def test_outcomes_that_only_exist_in_the_midst_of_a_hook_are_sound():
    class Pool(dl.Rule):
        die, sides = dl.Roll("die"), dl.GameVar()

        def choices(self, pos, step):
            return range(self.sides[pos])

        def end_turn(self, pos):
            self.sides[pos] = 2
            pos.roll(self.die)
            self.sides[pos] = 0

    assert checked(Pool())


class GlobalGenerator(dl.Rule):
    luck = dl.GameVar()

    def end_turn(self, pos):
        self.luck[pos] = GENERATOR.randrange(1)


class ShiftingWeights(dl.Rule):
    die = dl.Roll("die")

    def start_turn(self, pos):
        pos.push(self.die)

    def choices(self, pos, step):
        return {"hit": 1, "miss": 1 + secrets.randbelow(10**12)}


class ShuffledStart(dl.Rule):
    luck = dl.GameVar()

    def setup(self, pos):
        self.luck[pos] = secrets.randbelow(10**12)


class Unordered(dl.Rule):
    def offer(self, pos, actions):
        return {"wait", "rest"}


@pytest.mark.parametrize("rule", [GlobalGenerator, ShiftingWeights, ShuffledStart, Unordered])
def test_play_that_a_seed_would_not_repeat(rule):
    assert only_problem(rule()).kind == "own randomness"


class Picky(dl.Rule):
    def reject(self, pos):
        return "it has two marks" if len(pos.pieces()) == 2 else None


def test_a_position_whose_text_is_refused():
    problem = only_problem(Picky())
    assert problem.kind == "unreadable text"
    with pytest.raises(dl.DesignLabError, match="two marks"):
        problem.match.game.position(problem.match.state.text())


def test_a_check_starts_from_a_state_whose_text_is_refused():
    state = dl.games.tic_tac_toe().with_rules(Picky()).start().play("a1").play("b1")
    assert dl.check(state, 2)


def test_a_game_that_cannot_reach_workers():
    lock = threading.Lock()

    class Locked(dl.Rule):
        turns = dl.GameVar()

        def end_turn(self, pos):
            with lock:
                self.turns[pos] += 1

    problem = only_problem(Locked())
    assert problem.kind == "cannot reach workers"
    assert "Locked uses `lock`" in problem.message


def test_a_rule_that_holds_an_icepool_die_reaches_workers():
    die = icepool.Die({1: 2, 5: 6})

    class Loaded(dl.Rule):
        def outcome(self, pos):
            return dl.Outcome(None, f"{die.mean()} of {die.denominator()}")

        def offer(self, pos, actions):
            return ["wait"]

    assert (
        loaded(Copier().copied(dl.Game("Loaded", rules=[Loaded()]))).start().outcome.reason
        == "4 of 8"
    )


def test_a_copy_for_workers_keeps_the_order_of_a_mixins_variables():
    class Coins:
        silver, gold = dl.GameVar(), dl.GameVar()

    class Purse(Coins, dl.Rule):
        def setup(self, pos):
            self.silver[pos] = 7

    state = loaded(Copier().copied(dl.Game("Purse", rules=[Purse()]).start()))
    assert (state.variable("silver"), state.variable("gold")) == (7, 0)
