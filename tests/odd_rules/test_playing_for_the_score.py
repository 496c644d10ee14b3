"""The solver and the bots against brute force, for teams, points, co-ops and solitaires."""

from fractions import Fraction
from functools import cache
from random import Random

import numpy as np
import pytest
from scoring_games import NAMES, NEIGHBOURS, PARTNERS, flood, harvest, raid, stones, three_throws

import designlab as dl

SEATINGS = [(1, {}), (3, {"Crew": NAMES[:3]}), (2, {}), (4, PARTNERS), (4, NEIGHBOURS)]


class Maze(dl.Rule):
    """A game as a table. A room is an end, a list of doors, or a tuple of two for a coin."""

    room, coin = dl.GameVar(), dl.Roll("coin", 2)

    def __init__(self, rooms):
        super().__init__()
        self.rooms = rooms

    def offer(self, pos, actions):
        doors = self.rooms[self.room[pos]]
        return [dl.Action("go", value=n) for n in range(len(doors) if type(doors) is list else 1)]

    def resolve(self, pos, action):
        doors = self.rooms[self.room[pos]]
        self.room[pos] = doors[action.value if type(doors) is list else pos.roll(self.coin) - 1]
        if type(end := self.rooms[self.room[pos]]) is dict:
            pos.end(end["end"], "out")


def maze(seed, players, teams, points, loops=False, coins=True):
    """A random game. An end is worth: so much to each side, Ann's score, and all the points."""
    random, names = Random(seed), NAMES[:players]
    sides = list(teams.values()) or [[name] for name in names]
    rooms, worths = [], {}
    for room in range(7):
        doors = random.sample(range(0 if loops else room + 1, 11), 2)
        rooms.append(tuple(doors) if coins and random.random() < 0.4 else doors)
    for room in range(7, 11):
        if points:
            end = {name: random.randint(-9, 30) for name in names}
            own, *rival = [sum(end[name] for name in side) for side in sides]
            worths[room] = (own - sum(rival), sum(rival) - own, end["Ann"], own + sum(rival))
        else:
            won = [random.random() < 0.5 for _ in sides]
            end = [side[0] for side, has_won in zip(sides, won, strict=True) if has_won]
            worths[room] = (won[0], won[-1], won[0], 0)
        rooms.append({"end": end})
    game = dl.Game("Maze", players=names, teams=teams, rules=[Maze(rooms)])
    side_of = [next(n for n, side in enumerate(sides) if name in side) for name in names]
    return game, rooms, worths, side_of


def backward_induction(rooms, worths, side_of):
    @cache
    def worth(room, turn):
        if room in worths:
            return tuple(map(Fraction, worths[room]))
        after, side = [worth(door, turn + 1) for door in rooms[room]], side_of[turn % len(side_of)]
        if type(rooms[room]) is tuple:
            return tuple((a + b) / 2 for a, b in zip(*after, strict=True))
        return max(after, key=lambda each: (each[side], -each[1 - side], each[3]))

    return worth


@pytest.mark.parametrize("points", [False, True])
@pytest.mark.parametrize(("players", "teams"), SEATINGS)
def test_solve_agrees_with_backward_induction(players, teams, points):
    for seed in range(12):
        game, rooms, worths, side_of = maze(seed, players, teams, points)
        assert dl.solve(game).value == backward_induction(rooms, worths, side_of)(0, 0)[2], seed


@pytest.mark.parametrize("bot", ["search", dl.bots.MCTS(300), dl.bots.MCTS(300, rollouts=False)])
@pytest.mark.parametrize(("players", "teams"), SEATINGS)
@pytest.mark.slow
def test_bots_play_for_their_sides_lead(players, teams, bot):
    for seed in range(8):
        game, rooms, worths, side_of = maze(seed, players, teams, points=True, coins=False)
        worth, door = backward_induction(rooms, worths, side_of), dl.bots.choose(bot, game, 1).value
        assert worth(rooms[0][door], 1)[0] == worth(0, 0)[0], seed


def ends_reached(rooms, worths, doors, players):
    """The mean worth when each (room, seat) takes a fixed door. Endless play is worth nothing."""
    moves, gains = np.zeros((11 * players, 11 * players)), np.zeros((11 * players, 4))
    for room in range(11):
        for seat in range(players):
            here = room * players + seat
            if room in worths:
                moves[here, here], gains[here] = 1, worths[room]
                continue
            ways = rooms[room] if type(rooms[room]) is tuple else [doors[room, seat]]
            for way in ways:
                moves[here, way * players + (seat + 1) % players] += 1 / len(ways)
    return (np.linalg.matrix_power(moves, 2**14) @ gains)[0]


@pytest.mark.slow
@pytest.mark.parametrize("points", [False, True])
@pytest.mark.parametrize("players", [1, 2])
def test_with_loops_best_play_earns_the_value_and_no_other_plan_does_better(players, points):
    checked = 0
    for seed in range(40):
        game, rooms, worths, _ = maze(seed, players, {}, points, loops=True)
        if not points:
            # Otherwise the ends may all be plain, and endless play is then a draw.
            rooms[7]["end"], worths[7] = [], (0, 0, 0, 0)
            game = dl.Game("Maze", players=game.players, rules=[Maze(rooms)])
        solution = dl.solve(game)
        choices = [(r, s) for r in range(7) for s in range(players) if type(rooms[r]) is list]
        doors, seen, states = {(r, s): rooms[r][0] for r, s in choices}, set(), [game.start()]
        for state in states:
            key = state.variable("room"), game.players.index(state.player)
            if state.outcome is None and (key, state.actor) not in seen:
                seen.add((key, state.actor))
                states += map(state.play, state.actions())
                if key in doors:
                    doors[key] = rooms[key[0]][solution.at(state).best[0].value]
        if not points and not any(s.outcome and not s.outcome.winners for s in states):
            continue
        solution, checked = solution.at(game), checked + 1
        earned = ends_reached(rooms, worths, doors, players)
        assert float(solution.value) == pytest.approx(earned[2], abs=1e-6), seed
        for seat in range(players):
            own = [key for key in choices if key[1] == seat]
            for plan in range(2 ** len(own)):
                other = doors | {key: rooms[key[0]][plan >> n & 1] for n, key in enumerate(own)}
                assert ends_reached(rooms, worths, other, players)[seat] < earned[seat] + 1e-6, seed
    assert checked >= 20


def test_a_solitaire_is_worth_its_mean_points():
    solution = dl.solve(three_throws())
    assert solution.value == Fraction(14, 3)
    assert "Ann scores 4.6667 on average with best play." in solution._repr_html_()
    for face, best in ((4, "again"), (5, "keep")):
        state = three_throws().start().play(f"die {face}")
        assert str(solution.at(state).best[0]) == best == str(dl.bots.choose("search", state, 1))


@pytest.mark.slow
def test_a_co_op_is_worth_its_chance_of_winning():
    chance = np.zeros((6, 5))
    chance[5, :3] = 1
    for _ in range(300):
        for built, water in np.ndindex(5, 3):
            after = chance[built + 1, water:], chance[built, max(0, water - 1) :]
            chance[built, water] = max(row[:3] @ [4 / 6, 1 / 6, 1 / 6] for row in after)
    for players in (1, 2, 6):
        assert dl.solve(flood(players)).value == pytest.approx(chance[0, 0])
    assert f"chance of winning is {chance[0, 0]:.2%}" in dl.solve(flood())._repr_html_()


@pytest.mark.slow
def test_sides_that_can_both_lose_each_have_their_own_value():
    ann, bob = dl.solve(raid()).scores.values()
    results = dl.playtest(raid(), lambda view, rng: "loot", 300, seed=1, workers=1)
    assert ann in results.wins["Ann"]
    assert bob in results.wins["Bob"]
    assert 1 - ann - bob in results.losses


@pytest.mark.parametrize("bot", ["search", dl.bots.MCTS(400), dl.bots.MCTS(400, rollouts=False)])
@pytest.mark.slow
def test_a_bot_counts_on_its_team_mate(bot):
    for teams, count in ((NEIGHBOURS, 7), (PARTNERS, 7), (PARTNERS, 8)):
        game = stones(count, teams)
        assert dl.bots.choose(bot, game, 1) in dl.solve(game).best
    # With two stones left for a rival, taking one loses. For a team-mate, either wins.
    assert set(dl.solve(stones(3, NEIGHBOURS)).values.values()) == {1}


@pytest.mark.parametrize("bot", ["greedy", "search", dl.bots.MCTS(2000, rollouts=True)])
@pytest.mark.slow
def test_a_bot_weighs_a_gamble_for_points_by_its_mean(bot):
    for players in (1, 3):
        assert str(dl.bots.choose(bot, harvest(players, rounds=1), 1)) == "gamble"


def test_greedy_takes_an_enemy_or_a_neutral_piece_for_its_team():
    class Zap(dl.Rule):
        def offer(self, pos, actions):
            return [dl.Action("zap", piece.square) for piece in pos.pieces()]

        def setup(self, pos):
            for square, owner in (("a1", "Ann"), ("b1", "Bob"), ("c1", "Zombies")):
                pos.place(square, owner, "pawn")

        def resolve(self, pos, action):
            pos.remove(action.target)

    game = dl.Game(
        "Zap",
        players=NAMES[:2],
        teams={"Crew": NAMES[:2]},
        neutral="Zombies",
        board=dl.Grid(3, 1),
        kinds=[dl.Kind("pawn", "P", value=1)],
        rules=[Zap(), dl.rules.TurnLimit(1)],
    )
    assert {dl.bots.choose("greedy", game, seed).target.name for seed in range(8)} == {"c1"}


class Vote(dl.Rule):
    """Put any player out, or nobody."""

    def offer(self, pos, actions):
        return [dl.Action("vote", value=name) for name in (*pos.playing, "nobody")]

    def resolve(self, pos, action):
        if str(action.value) != "nobody":
            pos.eliminate(action.value)


@pytest.mark.parametrize("bot", ["greedy", dl.bots.Search(depth=1)])
def test_a_bot_puts_out_a_rival_before_the_end_is_in_sight(bot):
    game = dl.Game("Vote", players=NAMES[:4], teams=PARTNERS, rules=[Vote(), dl.rules.TurnLimit(9)])
    assert {str(dl.bots.choose(bot, game, seed).value) for seed in range(10)} == {"Bob", "Di"}


class CoinRace(dl.Rule):
    """The first to throw heads wins."""

    coin = dl.Roll("coin", 2)

    def offer(self, pos, actions):
        return [dl.Action("throw")]

    def resolve(self, pos, action):
        if pos.roll(self.coin) == 1:
            pos.end(pos.player, "heads")


@pytest.mark.parametrize("players", range(1, 7))
def test_any_number_may_play_if_nobody_has_a_choice(players):
    solution = dl.solve(dl.Game("Race", players=NAMES[:players], rules=[CoinRace()]))
    wins = [2 ** (players - 1 - seat) / (2**players - 1) for seat in range(players)]
    assert list(solution.scores.values()) == pytest.approx(wins)
    assert solution.turns == pytest.approx(2)


def test_three_sides_with_choices_are_refused():
    assert dl.solve(stones()).turns is None
    with pytest.raises(dl.DesignLabError, match="more than two players or teams"):
        dl.solve(harvest())
