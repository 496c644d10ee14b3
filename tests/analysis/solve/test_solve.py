from fractions import Fraction
from functools import cache
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st

import designlab as dl


def test_tic_tac_toe_is_a_draw_and_only_the_centre_answers_a_corner():
    solution = dl.solve(dl.games.tic_tac_toe())
    assert solution.value == Fraction(1, 2)
    assert len(solution.best) == 9
    reply = solution.at(solution.state.play("a1"))
    assert [str(action) for action in reply.best] == ["b2"]
    assert sorted(reply.values.values()) == [Fraction(1, 2)] + [1] * 7
    assert "It is a draw with best play" in reply._repr_html_()


def test_hexapawn_is_won_by_the_second_player():
    assert dl.solve(dl.games.hexapawn()).value == 0


@pytest.mark.slow
def test_hexapawn_on_four_files_is_won_by_the_first_player():
    assert dl.solve(dl.games.hexapawn(4)).value == 1


@cache
def risk_by_hand(attackers, defenders):
    if not attackers or not defenders:
        return Fraction(bool(attackers))
    mine, total = min(attackers, 3), Fraction(0)
    throws = list(product(range(6), repeat=mine + min(defenders, 2)))
    for faces in throws:
        pairs = list(zip(sorted(faces[:mine])[::-1], sorted(faces[mine:])[::-1], strict=False))
        won = sum(attack > defence for attack, defence in pairs)
        total += risk_by_hand(attackers - len(pairs) + won, defenders - won)
    return total / len(throws)


@pytest.mark.parametrize(
    ("armies", "published"),
    [(1, 0.417), (3, 0.470), pytest.param(5, 0.506, marks=pytest.mark.slow)],
)
def test_a_risk_battle_has_osbornes_odds_as_an_exact_fraction(armies, published):
    value = dl.solve(dl.games.risk_battle(armies, armies)).value
    assert value == risk_by_hand(armies, armies)
    assert round(float(value), 3) == published


@pytest.mark.slow
def test_ten_armies_against_ten():
    assert round(float(dl.solve(dl.games.risk_battle(10, 10)).value), 3) == 0.568


def test_pig_to_two_is_won_by_whoever_first_avoids_a_one():
    solution = dl.solve(dl.games.pig(2))
    assert solution.value == pytest.approx(6 / 7, abs=1e-12)
    assert list(solution.values.values()) == pytest.approx([6 / 7, 1 / 7], abs=1e-12)
    assert [str(action) for action in solution.best] == ["roll"]


@pytest.mark.slow
@pytest.mark.skipif(not dl.COMPILED, reason="a million states need the compiled engine")
def test_pig_to_100_has_neller_and_pressers_value():
    solution = dl.solve(dl.games.pig())
    assert round(solution.value, 4) == 0.5306
    for total, best in ((20, "roll"), (21, "hold")):
        state = solution.state.game.position(f"Player1 turn_total={total}")
        assert [str(action) for action in solution.at(state).best] == [best]


class Maze(dl.Rule):
    """Rooms, each of a player's or of chance, with two doors. Rooms -1 and -2 win and lose."""

    room = dl.GameVar()
    door = dl.Choice("door", [0, 1])
    coin = dl.Roll("coin", {0: 1, 1: 2})

    def __init__(self, rooms):
        self.rooms = rooms

    def start_turn(self, pos):
        keeper = self.rooms[self.room[pos]][0]
        pos.push(*([self.coin] if keeper == 2 else [self.door, pos.players[keeper]]))

    def resolve(self, pos, action):
        room = self.rooms[self.room[pos]][1 + action.value]
        if room < 0:
            pos.end(pos.players[-1 - room], "out")
        else:
            self.room[pos] = room
            self.start_turn(pos)


def maze_by_hand(rooms, forced=None):
    """The value, from every pair of fixed strategies. Staying in for ever scores a half."""

    def score(doors):
        steps = np.zeros((len(rooms) + 2,) * 2)
        steps[-1, -1] = steps[-2, -2] = 1
        for room, (keeper, *exits) in enumerate(rooms):
            for door, chance in ((0, 1 / 3), (1, 2 / 3)) if keeper == 2 else ((doors[room], 1),):
                steps[room, exits[door]] += chance
        end = np.linalg.matrix_power(steps, 2**16)[0]
        return 0.5 + (end[-1] - end[-2]) / 2

    def plans(seat):
        own = [room for room, (keeper, *_) in enumerate(rooms) if keeper == seat]
        return [dict(zip(own, doors, strict=True)) for doors in product((0, 1), repeat=len(own))]

    return max(min(score(a | b) for b in plans(1)) for a in ([forced] if forced else plans(0)))


ROOM = st.tuples(st.integers(0, 2), st.integers(-2, 4), st.integers(-2, 4))


@settings(max_examples=150)
@given(st.lists(ROOM, min_size=5, max_size=5))
def test_loops_of_choices_and_chance_agree_with_trying_every_strategy(rooms):
    game = dl.Game("Maze", rules=[Maze(rooms)])
    solution = dl.solve(game)
    assert solution.value == pytest.approx(maze_by_hand(rooms), abs=1e-8)
    policy = {
        room: solution.at(game.position(f"w room={room} next=door,move")).best[0].value
        for room, (keeper, *_) in enumerate(rooms)
        if keeper == 0
    }
    assert solution.value == pytest.approx(maze_by_hand(rooms, policy), abs=1e-8)


def test_waiting_in_a_loop_earns_nothing():
    # Room 0 may wait, or gamble on a quick win against a slow loss that can lead back.
    rooms = [(0, 0, 1), (2, -1, 2), (2, 3, 3), (2, 4, 4), (2, 0, -2)]
    assert dl.solve(dl.Game("Maze", rules=[Maze(rooms)])).value == pytest.approx(0.5, abs=1e-9)


def test_a_rule_that_reads_the_turn_keeps_turns_apart():
    class Patience(dl.Rule):
        def offer(self, pos, actions):
            yield "wait"

        def outcome(self, pos):
            return "Black" if pos.turn > 7 else None

    assert dl.solve(dl.Game("Patience", rules=[Patience()])).value == 0


@pytest.mark.parametrize(
    ("game", "why"),
    [
        (dl.games.chess, r"more than 50 states.*dl\.playtest"),
        (dl.games.bomb_drop, "500 moves and rolls"),
        (lambda: dl.games.pig(players=3), "more than two players"),
        (dl.games.hidden_command, "has secrets and over 50 states"),
    ],
)
def test_what_cannot_be_solved_is_refused(game, why):
    with pytest.raises(dl.DesignLabError, match=why):
        dl.solve(game(), max_states=50)


class Sixes(dl.Rule):
    """Whoever rolls a 6 wins."""

    die = dl.Roll("die", {"six": 1, "other": 5})

    def offer(self, pos, actions):
        return ["roll"]

    def resolve(self, pos, action):
        if pos.roll(self.die) == "six":
            pos.end(pos.player, "six")


def test_repetition_cuts_short_a_loop_with_dice():
    # Four rolls, and then the start stands for the third time.
    solution = dl.solve(dl.Game("Sixes", rules=[Sixes(), dl.rules.Repetition(3)]))
    miss = Fraction(5, 6)
    assert solution.value == (1 + miss**2) / 6 + miss**4 / 2
    assert solution.note == ""


def test_too_many_ways_to_repeat_make_an_estimate_that_says_so():
    solution = dl.solve(dl.Game("Sixes", rules=[Sixes(), dl.rules.Repetition(30)]), max_states=10)
    assert solution.value == pytest.approx(6 / 11)
    assert "Estimated" in repr(solution)
    assert "Estimated, over" in solution._repr_html_()


def test_repetition_draws_before_a_count_that_it_ignores_can_win():
    class Patience(dl.Rule):
        waited = dl.GameVar(repeats=False)

        def offer(self, pos, actions):
            return ["wait"]

        def resolve(self, pos, action):
            self.waited[pos] += 1
            if self.waited[pos] == 9:
                pos.end("White", "patience")

    game = dl.Game("Patience", rules=[Patience(), dl.rules.Repetition(3)])
    assert dl.solve(game).value == Fraction(1, 2)


def test_a_turn_that_is_read_from_a_copy_still_keeps_turns_apart():
    class Late(dl.Rule):
        def offer(self, pos, actions):
            return ["wait"]

        def outcome(self, pos):
            return "White" if pos.copy().turn > 5 else None

    assert dl.solve(dl.Game("Late", rules=[Late()])).value == 1
