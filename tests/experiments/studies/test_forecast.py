from fractions import Fraction
from math import comb

import pytest

import designlab as dl
from designlab.experiments.studies import forecast

GAME = dl.games.bomb_drop()
ENDING = "4k2r/8/8/8/8/8/P7/1N1QK3 w - - 0 1"


class Inert(dl.Rule):
    """It does nothing, but nobody has promised so."""

    def end_turn(self, pos):
        return None


class PawnDecides(dl.Rule):
    """White loses with the last pawn."""

    def outcome(self, pos):
        return None if pos.pieces("White", "pawn") else "Black"


class Chain(dl.Rule):
    """A bombed pawn takes its owner's knights with it."""

    def on_remove(self, pos, piece, cause):
        if piece.kind == "pawn":
            for knight in pos.pieces(piece.owner, "knight"):
                pos.remove(knight, "chain")


def test_a_knight_survives_each_roll_with_61_in_62():
    curve = dl.forecast(GAME, "g1", rolls=10)
    assert curve.exact
    assert list(curve) == [Fraction(61, 62) ** rolls for rolls in range(11)]
    assert "<img" in curve._repr_html_()


def test_a_queen_survives_fewer_hits_than_her_hit_points():
    hit = Fraction(1, 62)
    curve = dl.forecast(GAME.replace(queen_hit_points=3), "d8", rolls=8)
    assert curve[8] == sum(comb(8, k) * hit**k * (1 - hit) ** (8 - k) for k in range(3))


@pytest.mark.parametrize(
    "options",
    [
        {"friendly_fire": False, "queen_hit_points": 2, "queen_freeze": "owner"},
        {"optional_roll": True, "dice": "2d6", "queen_hit_points": 1},
        {"mate": "before_roll", "exposed_king": "roller_wins", "claim_draws": True},
    ],
)
@pytest.mark.parametrize("square", ["b1", "d1"])
def test_following_one_piece_gives_what_following_whole_positions_does(options, square):
    game = GAME.replace(**options)
    quick = dl.forecast(game.position(ENDING), square, rolls=3)
    whole = dl.forecast(game.with_rules(Inert()).position(ENDING), square, rolls=3)
    assert whole.exact
    assert list(quick) == list(whole)


def test_a_house_rule_that_only_ends_the_game_keeps_a_long_forecast_exact():
    game = GAME.with_rules(PawnDecides())
    assert dl.forecast(game, "g1", rolls=8)[8] == Fraction(61, 62) ** 8
    whole = dl.forecast(game.with_rules(Inert()).position(ENDING), "b1", rolls=3)
    assert list(dl.forecast(game.position(ENDING), "b1", rolls=3)) == list(whole)


def test_a_house_rule_that_ties_pieces_together_is_counted_in_full():
    curve = dl.forecast(GAME.with_rules(Chain()).position(ENDING), "b1", rolls=3)
    assert curve[3] == Fraction(60, 62) ** 3


def test_the_rolls_go_on_past_an_ending_only_for_a_piece():
    state = GAME.position("4k3/p7/8/8/8/8/8/1N2K3 w - - 0 1")
    assert dl.forecast(state, "b1", rolls=2)[2] == Fraction(61, 62) ** 2
    # With the pawn gone it is a draw, and the knight is safe for good.
    stays = dl.forecast(state, lambda after: after["b1"] is not None, rolls=2)
    assert stays[2] == Fraction(1, 62) + Fraction(60, 62) * Fraction(61, 62)


def test_scripted_moves_agree_with_playing_out_every_pair_of_rolls():
    start = GAME.replace(dice="2d4").position("4k3/7p/8/8/3r4/8/P7/KN1R4 w - - 0 1")

    def landings(state):
        return [after for after in map(state.play, state.actions()) if after != state]

    def taken(state):
        return not state.pieces("Black", "rook")

    total = Fraction(0)
    for first in landings(start):
        if first.why_not("d1", "d4") is None:
            second = first.play("d1-d4")
        else:
            second = first.game.position(first.text().split(" next")[0].replace(" w ", " b "))
        ends = landings(second)
        total += Fraction(sum(map(taken, ends)), len(ends) * len(landings(start)))
    assert 0 < total < 1
    assert dl.forecast(start, taken, rolls=2, moves="Rxd4")[2] == total


def test_a_piece_is_followed_as_it_moves_and_a_capture_ends_it():
    state = GAME.replace(dice="2d2").position("4k3/7p/8/8/8/8/8/R6K w - - 0 1")
    assert list(dl.forecast(state, "a1", 3, moves="Ra7")) == [1, *[Fraction(3, 4)] * 3]
    pawn = dl.forecast(state, "h7", 4, moves="Ra7 Kd8 Rxh7")
    assert list(pawn) == [1, 1, 1, 1, Fraction(1, 4)]


def test_a_risk_battle_ends_as_published():
    def attacker_wins(state):
        return state.outcome is not None and state.outcome.winner == "Attacker"

    curve = dl.forecast(dl.games.risk_battle(2, 1), attacker_wins, rolls=3)
    assert curve[1] == Fraction(125, 216)
    assert curve[3] == Fraction(125, 216) + Fraction(91, 216) * Fraction(15, 36)
    assert curve.sentence.startswith("Attacker wins after 3 rolls")


def test_past_the_limit_it_estimates_says_so_and_covers_the_truth(monkeypatch):
    monkeypatch.setattr(forecast, "_MOST_STATES", 10)
    game = GAME.with_rules(Chain())
    curve = dl.forecast(game, "g1", rolls=4, samples=400, seed=5)
    assert curve[1] == Fraction(53, 62)
    assert not curve.exact
    assert "Exact up to roll 1, then estimated from 400 samples (seed 5)" in repr(curve)
    for rolls in (2, 3, 4):
        low, high = curve.intervals[rolls]
        assert low < (53 / 62) ** rolls < high < low + 0.1
    assert dl.forecast(game, "g1", rolls=2, samples=400, seed=5)[2] == curve[2]


@pytest.mark.parametrize(
    ("slip", "words"),
    [
        (lambda: dl.forecast(GAME, "e4"), "no piece on e4"),
        (lambda: dl.forecast(GAME, "z9"), "no square"),
        (lambda: dl.forecast(GAME, 3), "a square such as"),
        (lambda: dl.forecast(GAME, "g1", rolls=10**6), "up to 200"),
        (lambda: dl.forecast(GAME, "g1", moves="bomb a1"), "takes no rolls"),
        (lambda: dl.forecast(GAME.position(ENDING), "b1", 2, moves="Nb3"), r"Move 1 \(Nb3\)"),
        (lambda: dl.forecast(dl.games.chess(), "g1"), "no dice"),
    ],
)
def test_bad_input_names_the_fix(slip, words):
    with pytest.raises(dl.DesignLabError, match=words):
        slip()


class Passing(dl.Rule):
    def offer(self, pos, actions):
        return ["pass"]


def small_game(*rules):
    kinds = [dl.Kind("man", "M", value=1)]
    return dl.Game("Small", board=dl.Grid("M1m"), kinds=kinds, rules=[Passing(), *rules])


class Rest(dl.Rule):
    """After a 1, nobody rolls for two turns."""

    die, rest = dl.Roll("die", "d2"), dl.GameVar()

    def start_turn(self, pos):
        if self.rest[pos]:
            self.rest[pos] -= 1
        else:
            pos.push(self.die)

    def resolve(self, pos, action):
        self.rest[pos] = 2 * (action.value == 1)


class Deadline(dl.Rule):
    def outcome(self, pos):
        return dl.Outcome(None, "time") if pos.turn > 8 else None


class Comet(dl.Rule):
    """On some turns, a 1 removes the piece on a1."""

    die = dl.Roll("die", "d2")

    def __init__(self, every=1, last=10**6):
        self.every, self.last = every, last

    def start_turn(self, pos):
        if pos.turn % self.every == 0 and pos.turn <= self.last and pos.roll(self.die) == 1:
            pos.remove("a1")


def test_a_rule_that_reads_the_turn_keeps_turns_apart():
    curve = dl.forecast(small_game(Rest(), Deadline()), lambda state: state.outcome, 5)
    assert curve.exact
    assert (curve[4], curve[5]) == (Fraction(1, 8), Fraction(11, 16))


def test_a_question_that_reads_the_turn_keeps_turns_apart():
    # The fourth roll is on turn 4, plus 2 for each 1 among the first three.
    assert dl.forecast(small_game(Rest()), lambda state: state.turn == 6, 4)[4] == Fraction(3, 8)


@pytest.mark.parametrize("every", [30, 400])
def test_turns_without_dice_are_not_rolls(every):
    curve = dl.forecast(small_game(Comet(every)), "a1", 4)
    assert curve.exact
    assert list(curve) == [Fraction(1, 2**rolls) for rolls in range(5)]


def test_a_roll_that_may_never_come_makes_an_estimate_with_bounds():
    curve = dl.forecast(small_game(Comet(last=2)), "a1", 3)
    assert (curve[2], curve[3], curve.intervals[3]) == (Fraction(1, 4), 0.25, (0, 0.25))
    assert "Exact up to roll 2, then estimated. Where no roll came in 500 turns" in curve.basis


def test_with_no_roll_in_sight_it_gives_no_figure():
    start = small_game(Comet(last=0)).start()
    assert "cannot tell" in dl.forecast(start, start["a1"].square, 3).sentence


def test_passing_that_comes_round_with_no_roll_is_exact():
    class Risky(dl.Rule):
        die = dl.Roll("die", "d2")

        def prevent_removal(self, pos, piece, cause):
            return pos.roll(self.die) == 1

    curve = dl.forecast(dl.games.chess().with_rules(Risky()), "d7", 3, moves="e4 d5 exd5")
    assert curve.exact
    assert list(curve) == [1, *[Fraction(1, 2)] * 3]


def test_a_roll_that_waits_on_the_count_of_quiet_turns_is_waited_for():
    class Boredom(dl.Rule):
        die = dl.Roll("die", "d2")

        def start_turn(self, pos):
            if pos.rule(dl.rules.QuietTurns).quiet_turns[pos] > 40 and pos.roll(self.die) == 1:
                pos.remove("a1")

    game = small_game(dl.rules.QuietTurns(100), Boredom())
    assert dl.forecast(game, "a1", 2)[2] == Fraction(1, 4)


@pytest.mark.parametrize("hook", ["start_turn", "end_turn"])
def test_a_declared_end_takes_no_roll_from_a_piece(hook):
    ends = type("Ends", (dl.Rule,), {hook: lambda self, pos: pos.turn > 1 and pos.end(None, "x")})
    assert dl.forecast(small_game(ends(), Comet()), "a1", 4)[4] == Fraction(1, 16)


def test_a_piece_that_is_put_back_before_a_reroll_was_still_lost():
    class Respawn(dl.Rule):
        die = dl.Roll("die", "d3")

        def start_turn(self, pos):
            pos.push(self.die)

        def resolve(self, pos, action):
            if action.value == 1:
                pos.remove("a1")
                pos.place("a1", "White", "man")
                pos.push(self.die)

    game = small_game(Respawn())
    assert dl.forecast(game, "a1", 2)[2] == Fraction(4, 9)
    assert dl.odds(game).events["White loses a piece"] == Fraction(1, 3)
    # 1/3 + 1/9 + 1/27 + ...
    assert dl.odds(game).expected_loss["White"] == Fraction(1, 2)
    match = dl.Match(game, seed=1)
    match.roll()
    assert dl.luck(match).expected["White"] == Fraction(1, 2)
