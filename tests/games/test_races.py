"""Snakes and Ladders and Ur against published figures and naive models, and a student's race."""

import random
from fractions import Fraction
from functools import cache

import pytest

import designlab as dl

JUMPS = {1: 38, 4: 14, 9: 31, 21: 42, 28: 84, 36: 44, 51: 67, 71: 91, 80: 100}
JUMPS |= {16: 6, 47: 26, 49: 11, 56: 53, 62: 19, 64: 60, 87: 24, 93: 73, 95: 75, 98: 78}


def space_of(state, player="Red"):
    (stack,) = [row for row in state.view().to_dict()["tokens"] if row["owner"] == player]
    return 0 if stack["square"] == "start" else int(stack["square"])


@cache
def chain():
    """Where the engine takes a lone counter from each space, with each face."""
    onward, states = {}, [dl.games.snakes_and_ladders(1).start()]
    while states:
        state = states.pop()
        if space_of(state) not in onward and state.outcome is None:
            assert set(state.chances().values()) == {Fraction(1, 6)}
            after = [state.play(face) for face in state.actions()]
            assert all((space_of(end) == 100) == (end.outcome is not None) for end in after)
            onward[space_of(state)] = [space_of(end) for end in after]
            states += after
    return onward


@cache
def still_going():
    """The chance that a counter is not home after 0, 1, 2, ... turns."""
    spread, chances = {0: 1.0}, [1.0]
    while chances[-1] > 1e-12:
        later = dict.fromkeys(chain(), 0.0)
        for space, chance in spread.items():
            for end in chain()[space]:
                if end != 100:
                    later[end] += chance / 6
        spread = later
        chances.append(sum(spread.values()))
    return chances


def test_every_roll_of_snakes_and_ladders_goes_where_the_rules_say():
    assert set(chain()) == set(range(100)) - set(JUMPS)
    for space, ends in chain().items():
        stops = [space + pips if space + pips <= 100 else space for pips in range(1, 7)]
        assert ends == [JUMPS.get(stop, stop) for stop in stops]


def test_one_counter_takes_the_published_number_of_turns():
    assert sum(still_going()) == pytest.approx(39.2251, abs=5e-5)
    assert dl.solve(dl.games.snakes_and_ladders(1)).turns == pytest.approx(39.2251, abs=5e-5)


@pytest.mark.parametrize("shares", [[0.50791, 0.49209], [0.34299, 0.33323, 0.32378]])
def test_each_seat_wins_its_share(shares):
    """The counters never meet, which the next test checks, so one chain serves for all."""
    going, last = still_going(), len(shares) - 1
    wins = [
        sum(
            (going[n - 1] - going[n]) * going[n] ** seat * going[n - 1] ** (last - seat)
            for n in range(1, len(going))
        )
        for seat in range(len(shares))
    ]
    assert wins == pytest.approx(shares, abs=5e-6)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_counters_take_turns_and_leave_each_other_alone(players):
    match = dl.Match(dl.games.snakes_and_ladders(players), seed=players)
    spaces, seat = [0] * players, -1
    while 100 not in spaces:
        seat = (seat + 1) % players
        match.roll()
        spaces[seat] = chain()[spaces[seat]][match.node.action.value - 1]
        assert [space_of(match.state, player) for player in match.game.players] == spaces
    assert match.outcome.winner == match.game.players[seat]


def test_the_odds_show_where_a_counter_may_end():
    coming = dl.odds(dl.games.snakes_and_ladders())
    assert coming.squares == dict.fromkeys(["38", "2", "3", "14", "5", "6"], Fraction(1, 6))
    assert coming.events["Up a ladder"] == Fraction(1, 3)


def ur_moves(own, enemy, throw):
    """Pieces are steps from 0, waiting, to 15, home. Gives (from, to) and both sides after it."""
    for start in sorted(set(own)) if throw else []:
        end = start + throw
        if end > 15 or (end < 15 and end in own) or (end == 8 and 8 in enemy):
            continue
        moved = list(own)
        moved[moved.index(start)] = end
        hit = [0 if step == end and 5 <= end <= 12 else step for step in enemy]
        yield (start, end), tuple(sorted(moved)), tuple(sorted(hit))


def step_of(space):
    return int(str(space).lstrip("wb"))


def ur_steps(state, player):
    stacks = [row for row in state.view().to_dict()["tokens"] if row["owner"] == player]
    steps = [[step_of(row["square"])] * row["count"] for row in stacks]
    return tuple(sorted(step for stack in steps for step in stack))


@pytest.mark.parametrize(
    ("pieces", "seed"),
    [(3, 1), *(pytest.param(7, seed, marks=pytest.mark.slow) for seed in range(5))],
)
def test_ur_agrees_with_a_naive_model_move_by_move(pieces, seed):
    match, rng = dl.Match(dl.games.ur(pieces), seed=seed), random.Random(seed)
    player, other, own, enemy = "White", "Black", (0,) * pieces, (0,) * pieces
    while min(own) < 15 and min(enemy) < 15:
        assert (match.state.player, match.state.actor) == (player, dl.CHANCE)
        match.play(f"throw {(throw := sum(rng.randrange(2) for _ in range(4)))}")
        moves, end = {way: rest for way, *rest in ur_moves(own, enemy, throw)}, 0
        if moves:
            offered = {(step_of(a.origin), step_of(a.target)): a for a in match.state.actions()}
            assert offered.keys() == moves.keys()
            start, end = rng.choice(sorted(moves))
            match.play(offered[start, end])
            own, enemy = moves[start, end]
        assert (ur_steps(match.state, player), ur_steps(match.state, other)) == (own, enemy)
        if end not in (4, 8, 14):
            player, other, own, enemy = other, player, enemy, own
    assert match.outcome.winner == other


@pytest.mark.slow
def test_solve_agrees_with_the_naive_model_of_ur_with_one_piece():
    chances = [1 / 16, 4 / 16, 6 / 16, 4 / 16, 1 / 16]
    wins = {((own,), (enemy,)): 0.5 for own in range(14, -1, -1) for enemy in range(14, -1, -1)}

    def worth(way, own, enemy):
        return (
            1
            if own == (15,)
            else wins[own, enemy]
            if way[1] in (4, 8, 14)
            else 1 - wins[enemy, own]
        )

    for _ in range(60):
        for own, enemy in wins:
            passing = 1 - wins[enemy, own]
            wins[own, enemy] = sum(
                chance
                * max((worth(*move) for move in ur_moves(own, enemy, throw)), default=passing)
                for throw, chance in enumerate(chances)
            )
    assert dl.solve(dl.games.ur(1)).value == pytest.approx(wins[(0,), (0,)], abs=1e-5)


def test_the_odds_of_ur_give_the_chance_of_a_hit_and_of_a_rosette():
    state = dl.games.ur(2).position("w runners=White@w3,White@5,Black@6,Black@8")
    # A 1 or a 3 reaches the piece on 6, and only a 1 reaches a rosette that is free.
    assert dl.odds(state).highlights == {
        "Can hit a piece": Fraction(1, 2),
        "Can reach a rosette": Fraction(1, 4),
    }


class Race(dl.Rule):
    """Roll, and move one of your two runners that far. The first to bring both home wins."""

    runners = dl.Tokens(start={"1": 2})
    die, pips = dl.Roll("die", "d6"), dl.GameVar()

    def start_turn(self, pos):
        self.pips[pos] = pos.roll(self.die)

    def offer(self, pos, actions):
        for place in self.runners.places(pos, pos.player):
            if target := place.ahead(self.pips[pos]):
                yield dl.Action("run", target, origin=place)

    def resolve(self, pos, action):
        self.runners.move(pos, pos.player, action.origin, action.target.leads_to)
        if self.runners[pos, "30", pos.player] == 2:
            pos.end(pos.player, "both home")


def test_a_students_race_plays_to_the_end():
    game = dl.Game("Race", board=dl.Track(30, jumps={4: 14, 17: 7}), rules=[Race()])
    state = game.start().play("die 3").play("run 1-4")
    assert state.variable("runners", ("14", "White")) == 1
    assert game.position(state.text()) == state
    results = dl.playtest(game, "random", 10, seed=1, workers=1, progress=False)
    assert {row.reason for row in results.rows} == {"both home"}
