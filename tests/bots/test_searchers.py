import random
from functools import cache

import pytest
from hypothesis import given, settings, strategies as st

import designlab as dl
from designlab.bots import MCTS, Search, choose
from designlab.bots.choice import choosing, seated
from designlab.bots.estimate import evaluator, standing
from designlab.bots.play_game import play_game
from designlab.bots.search.alpha_beta import AlphaBeta
from designlab.bots.search.chance import results
from designlab.core.engine.legality import current_step

BOMB_DROP = dl.games.bomb_drop()
THINKERS = [Search(), MCTS(600)]
both = pytest.mark.parametrize("bot", THINKERS, ids=str)


def after_a_miss(text, game=BOMB_DROP):
    state = game.position(text)
    return state.play(next(a for a in state.actions() if state[a.target] is None))


def wandered(game, seed, actions):
    """A decision some random actions into a game."""
    rng, state = random.Random(seed), game.start()
    last = None
    while state.actor is not None and (last is None or actions > 0):
        last = last if state.actor == dl.CHANCE else state
        state, actions = state.play(rng.choice(state.actions())), actions - 1
    return last


@both
def test_it_leaves_a_guarded_pawn_that_greedy_takes(bot):
    state = after_a_miss("6k1/5pp1/4p3/3p4/8/8/5PPP/3Q2K1 w - - 0 1")
    assert str(choose("greedy", state, 1)) == "Qxd5"
    assert str(choose(bot, state, 1)) != "Qxd5"


@both
def test_of_two_mates_it_picks_the_one_that_no_bomb_can_undo(bot):
    state = after_a_miss("7k/8/6K1/8/8/8/8/R2Q4 w - - 0 1")
    escapes = {
        str(action): dl.odds(state, after=action).chance(lambda after: after.outcome is None)
        for action in state.actions()
    }
    assert escapes["Qd8+"] == 0 < escapes["Ra8+"] < 0.1
    assert {str(choose(bot, state, seed)) for seed in range(4)} == {"Qd8+"}


@both
@pytest.mark.parametrize(("side", "choice"), [("w", "roll"), ("b", "skip")])
def test_the_side_with_less_to_lose_takes_the_gamble(bot, side, choice):
    game = dl.games.bomb_drop(optional_roll=True)
    state = game.position(f"1nb1kb2/ppp5/8/8/8/8/7P/4K3 {side} - - 0 1")
    assert str(choose(bot, state, 1)) == choice


@both
@pytest.mark.parametrize("rolls", [1, 8])
def test_in_pig_it_rolls_on_a_small_total_and_holds_a_large_one(bot, rolls):
    state = dl.games.pig().start()
    for _ in range(rolls):
        state = state.play("roll").play("die 5")
    assert str(choose(bot, state, 1)) == ("roll" if rolls == 1 else "hold")


class Armour(dl.Rule):
    """A queen survives unless a 1 is rolled."""

    save = dl.Roll("save", "d10")

    def prevent_removal(self, pos, piece, cause):
        return piece.kind == "queen" and pos.roll(self.save) > 1


class Summit(dl.Rule):
    """A king on h1 is worth having."""

    def evaluate(self, pos, player):
        return 4 * any(king.square == "h1" for king in pos.pieces(player, "king"))


@both
def test_it_heeds_a_house_rules_evaluation(bot):
    chess = dl.games.chess()
    calm = "k7/p7/8/8/8/8/P7/6K1 w - - 0 1"
    assert str(choose(bot, chess.position(calm), 1)) != "Kh1"
    assert str(choose(bot, chess.with_rules(Summit()).position(calm), 1)) == "Kh1"


def test_a_saving_throw_is_averaged_by_its_odds():
    text, chess = "k7/p7/8/2q5/4N3/8/P7/7K w - - 0 1", dl.games.chess()
    state = chess.with_rules(Armour()).position(text)
    look = AlphaBeta(evaluator(state.game, 0))
    look.nodes_left = 10_000
    rolling = state.play("Nxc5")
    by_hand = sum(p * look.now(rolling.play(a).position()) for a, p in rolling.chances().items())
    found = look.after(state.position(), state.action("Nxc5"), 0, 1, -1.0, 1.0)
    assert found == pytest.approx(float(by_hand))


def test_merged_results_have_the_exact_odds_with_rerolls_folded_in():
    pos = BOMB_DROP.start().position()
    chances = [way.chance for way in results(pos, current_step(pos))]
    # A hit on the other side's queen changes nothing, like the 32 misses.
    assert chances == pytest.approx([1 / 62] * 29 + [33 / 62])


def expectimax(state, judge, depth, ply):
    """The plain definition, for a game with no captures."""
    if state.outcome is not None:
        return judge.final(state.outcome, ply)
    if state.actor == dl.CHANCE:
        ways = state.chances().items()
        return sum(float(p) * expectimax(state.play(a), judge, depth, ply) for a, p in ways)
    if depth == 0:
        return judge.value(state.position())
    values = [expectimax(state.play(a), judge, depth - 1, ply + 1) for a in state.actions()]
    return max(values) if state.actor == state.game.players[0] else min(values)


@settings(max_examples=12)
@given(seed=st.integers(0, 1000), actions=st.integers(0, 30), depth=st.integers(0, 2))
@pytest.mark.parametrize("game", [dl.games.pig(target=15), dl.games.tic_tac_toe()], ids=str)
def test_pruning_does_not_change_the_expectimax_value(game, seed, actions, depth):
    state = wandered(game, seed, actions)
    action, look = state.actions()[0], AlphaBeta(evaluator(game, 0))
    look.nodes_left = 10**6
    pos = state.position()
    expected = expectimax(state.play(action), look.evaluator, depth, 1)
    assert look.after(pos, action, depth, 1, -1.0, 1.0) == pytest.approx(expected)
    assert pos.merge_key() == state.position().merge_key()


@pytest.mark.parametrize("bot", [Search(10**5), MCTS(10**5), MCTS(10**5, rollouts=True)], ids=str)
def test_with_budget_to_spare_it_wins_hexapawn_as_the_second_player(bot):
    game = dl.games.hexapawn()
    for seed in range(4):
        played = play_game(game.start(), seated(game, [bot, bot]), seed, 20)
        assert played.outcome.winner == game.players[1]


@pytest.mark.slow
@pytest.mark.parametrize("seat", ["X", "O"])
@pytest.mark.parametrize("seed", range(2))
def test_mcts_never_loses_tic_tac_toe_whatever_is_played_against_it(seat, seed):
    @cache
    def can_lose(state):
        if state.outcome is not None:
            return state.outcome.winner not in (None, seat)
        actions = [choose("mcts", state, seed)] if state.actor == seat else state.actions()
        return any(can_lose(state.play(action)) for action in actions)

    assert not can_lose(dl.games.tic_tac_toe().start())


@pytest.mark.slow
@pytest.mark.parametrize("bot", ["search", "mcts"])
@pytest.mark.parametrize(("game", "pieces"), [(BOMB_DROP, "KQ6"), (dl.games.chess(), "KR6")])
def test_it_mates_a_bare_king(bot, game, pieces):
    start = game.position(f"8/8/8/4k3/8/8/8/{pieces} w - - 0 1")
    for seed in range(3):
        played = play_game(start, seated(game, [bot, "search"]), seed, 150)
        assert played.outcome == dl.Outcome("White", "checkmate")


def stay_home(view, rng):
    """Sets up at random, then shuffles about at the back."""
    if view.setting_up:
        return rng.choice(view.actions())
    moves = [action for action in view.actions() if action.name == "move"]
    return rng.choice([move for move in moves if move.target.rank > 7] or moves)


@pytest.mark.slow
@pytest.mark.parametrize("bot", ["search", "mcts"])
def test_it_hunts_down_a_commander_that_stays_at_home(bot):
    game = dl.games.hidden_command()
    for seed in range(2):
        played = play_game(game.start(), seated(game, [bot, stay_home]), seed, 300)
        assert played.outcome == dl.Outcome("South", "commander captured")


@pytest.mark.slow
@pytest.mark.parametrize("game", [BOMB_DROP, dl.games.hidden_command()], ids=lambda g: g.name)
def test_search_beats_greedy(game):
    played = dl.playtest(game, ["search", "greedy"], 14, seed=1, swap=True, workers=1)
    assert played.score("search").low > 0.5


@pytest.mark.parametrize("bot", [Search(), MCTS(500), MCTS(8, rollouts=True)], ids=str)
def test_its_choice_does_not_depend_on_what_it_cannot_see(bot):
    game = dl.games.hidden_command()
    twins = [f"10/10/10/10/4{a}5/3{b}S5/10/10/10/C9 s" for a, b in ("cs", "sc")]
    for seed in range(3):
        assert len({choose(bot, game.position(text), seed) for text in twins}) == 1


@pytest.mark.slow
@pytest.mark.parametrize("bot", [Search(30), MCTS(100), MCTS(2, rollouts=True)], ids=str)
@pytest.mark.parametrize("name", dl.games.__all__)
def test_it_plays_every_game_the_same_from_a_seed(bot, name):
    game = getattr(dl.games, name)(*[3, 3] * (name == "risk_battle"))
    game = game.replace(rounds=1) if name == "outbreak" else game
    first, second = (play_game(game.start(), seated(game, bot), 5, 12) for _ in range(2))
    assert first.fault is None
    assert first.actions == second.actions


@pytest.mark.parametrize("bot", [Search(1500), MCTS(1500), MCTS(8, rollouts=True)], ids=str)
def test_it_pauses_as_it_thinks(bot):
    assert sum(1 for _ in choosing(bot, dl.games.chess(), 1)) > 2


@pytest.mark.slow
def test_games_without_dice_vary_with_the_seed():
    start = dl.games.chess().start()
    assert len({play_game(start, [Search()] * 2, seed, 20).end for seed in range(20)}) >= 18


def test_the_standing_is_even_at_the_start_and_sees_an_exchange_through():
    chess = dl.games.chess()
    assert standing(chess.start()) == standing(BOMB_DROP.start(), "Black") == 0.5
    retaken, kept = (chess.position(f"{k}/p7/8/8/8/8/P7/6K1 b - - 0 1") for k in ("3Qk3", "Q3k3"))
    assert 0.4 < standing(retaken) < 0.6 < 0.8 < standing(kept)
    assert standing(kept) + standing(kept, "Black") == pytest.approx(1)


def test_names_and_budgets():
    assert [bot.name for bot in (Search(), Search(depth=2), MCTS(20, rollouts=True).doubled())] == [
        "search",
        "search(depth=2)",
        "mcts(40, rollouts=True)",
    ]


@pytest.mark.parametrize(
    "make", [lambda: Search(0), lambda: Search(depth=1.5), lambda: MCTS("9"), lambda: MCTS(10**9)]
)
def test_a_budget_must_be_a_count(make):
    with pytest.raises(dl.DesignLabError, match="takes a whole number from 1 up to"):
        make()
