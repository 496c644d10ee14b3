"""Bots know what their player knows, wherever play starts, and draw apart from one another."""

import pickle
import warnings
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from fractions import Fraction
from multiprocessing import get_context

import pytest

import designlab as dl

FACES = range(1, 7)
KINDS = [dl.Kind(f"k{n}", letter) for n, letter in enumerate("ZABCDEF")]


class Guess(dl.Rule):
    """Bob rolls a die in secret. Ann wins if she guesses it."""

    die = dl.Roll("die", "d6")

    def setup(self, pos):
        pos.push(self.die)

    def conceal_action(self, pos, action, viewer):
        return action.name == "die"

    def offer(self, pos, actions):
        return [dl.Action("guess", value=face) for face in FACES]

    def resolve(self, pos, action):
        if action.name == "die":
            self.hide(pos, action.value)
        else:
            pos.end("Ann" if action.value == self.hidden(pos) else "Bob", "guess")

    def key(self, pos):
        return pos

    def hide(self, pos, face):
        self.secret[self.key(pos)] = face

    def hidden(self, pos):
        return self.secret[self.key(pos)]


class InGame(Guess):
    secret = dl.GameVar(1, seen_by="nobody")


class Undrawn(Guess):
    secret = dl.GameVar(0, drawn=False)


class InHand(Guess):
    secret = dl.PlayerVar(0, seen_by="owner")

    def key(self, pos):
        return pos, "Bob"


class OnPiece(Guess):
    secret = dl.PieceVar(0, seen_by="owner")

    def key(self, pos):
        return pos, pos.pieces("Bob")[0]


class InKind(Guess):
    hides = "kind"

    def conceal(self, pos, piece, viewer):
        return self.hides if viewer != piece.owner else None

    def hide(self, pos, face):
        pos.change(pos["a1"], f"k{face}")

    def hidden(self, pos):
        return int(pos.pieces("Bob")[0].kind[1])


class InUnseenPiece(InKind):
    hides = "piece"


HIDING = [InGame, Undrawn, InHand, OnPiece, InKind, InUnseenPiece]


def rolled(rule=InHand, face=4):
    game = dl.Game("Guess", players=["Ann", "Bob"], board=dl.Grid("z"), kinds=KINDS, rules=[rule()])
    match = dl.Match(game, 1)
    match.roll(face)
    return match


def is_a_guess(share):
    return 0.07 < share.value < 0.28


@pytest.fixture(autouse=True)
def _no_warning_unless_expected():
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        yield


@pytest.mark.parametrize("rule", HIDING)
def test_from_a_match_a_bot_can_only_guess(rule):
    match = rolled(rule)
    assert is_a_guess(dl.playtest(match, "greedy", 150, seed=1, workers=1).wins["Ann"])
    assert is_a_guess(dl.win_chance(match, "greedy", 150).steps[-1].chance)
    assert len({str(dl.bots.choose("greedy", match, seed)) for seed in range(60)}) == 6


@pytest.mark.parametrize("rule", HIDING)
@pytest.mark.parametrize("face", [1, 4])
def test_with_no_past_a_secret_is_taken_as_known_only_with_a_warning(rule, face):
    state = rolled(rule, face).state
    for start in (state, state.game.position(state.text()), dl.Match(state)):
        for call in (
            lambda s: dl.playtest(s, "greedy", 2, workers=1),
            lambda s: dl.bots.choose("search", s),
            lambda s: dl.win_chance(dl.Match(s), "greedy", 2),
            lambda s: dl.odds(s, seat="Ann"),
        ):
            with pytest.warns(UserWarning, match="no past"):
                call(start)
        with pytest.warns(UserWarning, match="no past"):
            assert "take as known" in dl.beliefs(start, "Ann").note


@pytest.mark.parametrize("kind", ["king", "pawn"])
def test_a_kind_that_was_rolled_in_secret_is_warned_of_whichever_it_is(kind):
    class Disguise(dl.Rule):
        die = dl.Roll("die", ["king", "pawn"])

        def offer(self, pos, actions):
            return ["disguise"]

        def conceal_action(self, pos, action, viewer):
            return action.name == "die"

        def resolve(self, pos, action):
            pos.change("a1", pos.roll(self.die))

    kinds, rules = [dl.Kind("king"), dl.Kind("pawn")], [Disguise(), dl.rules.HiddenKinds()]
    match = dl.Match(
        dl.Game("G", players=["A", "B"], board=dl.Grid("K1"), kinds=kinds, rules=rules)
    )
    match.play("disguise")
    match.play(f"die {kind}")
    assert dl.beliefs(match, "B").chance("a1", kind) == 1 / 2
    with pytest.warns(UserWarning, match="how many hidden pieces"):
        dl.beliefs(match.state, "B")


def test_nothing_is_said_where_nothing_is_given_away():
    state = dl.set_up(dl.games.geister(), seed=1)
    assert dl.beliefs(state, state.actor).note == "Exact, over 70 worlds."
    assert len(dl.playtest(rolled().state, "random", 2, workers=1)) == 2


def test_every_study_keeps_the_past():
    match, how = rolled(), {"seed": 1, "workers": 1}
    few = dl.bots.MCTS(20)
    studies = [
        dl.compare({"four": match, "two": rolled(face=2)}, "greedy", 120, **how),
        dl.sweep(lambda face: rolled(face=face), face=[1, 2], games=120, **how),
        dl.tournament(match, ["greedy", "search"], 120, **how),
        dl.skill_ladder(match, few, 120, budget=10, rungs=1, **how),
    ]
    for study in studies:
        assert all(is_a_guess(results.wins["Ann"]) for results in study.results.values())


def test_workers_and_replays_know_what_the_kernel_does():
    match = rolled()
    here = dl.playtest(match, "greedy", 30, seed=1, workers=1)
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        assert dl.playtest(match, "greedy", 30, seed=1, executor=pool).rows == here.rows
    replay = here.match(3)
    assert replay.outcome.winner == here.rows[3].winner
    replay.to_start()
    for start in (replay, pickle.loads(pickle.dumps(here.start))):
        assert dl.beliefs(start, "Ann").variable("secret", "Bob") == dict.fromkeys(
            FACES, Fraction(1, 6)
        )


def test_saved_results_keep_the_past_and_open_without_a_damaged_one(tmp_path):
    match, path = rolled(), tmp_path / "guesses.json"
    results = dl.playtest(match, "greedy", 12, seed=1, workers=1)
    dl.save(results, path)
    opened = dl.load(path, game=match.game)
    assert [opened.match(n).outcome.winner for n in range(12)] == [r.winner for r in results.rows]
    path.write_text(path.read_text().replace('"die 4"', '"die 9"'))
    with pytest.warns(UserWarning, match="left out"):
        assert len(dl.load(path, game=match.game)) == 12


def test_a_secret_rolled_after_the_armies_are_placed_stays_one():
    class Late(InHand):
        def offer(self, pos, actions):
            return None

        def key(self, pos):
            return pos, "North"

    geister = dl.games.geister()
    game = dl.Game(
        "Late",
        players=["South", "North"],
        board=geister.board,
        kinds=geister.kinds,
        rules=[Late(), *geister.rules],
    )
    match = dl.Match(game, 1)
    while match.state.actor != dl.CHANCE:
        match.play(match.state.actions()[0])
    assert len(match.state.pieces()) == 16
    match.roll()
    beliefs = dl.beliefs(match, "South")
    assert (beliefs.worlds, len(beliefs.variable("secret", "North"))) == (70 * 6, 6)


class Throws(dl.Rule):
    throw = dl.Choice("throw", ["rock", "paper", "scissors"])

    def start_turn(self, pos):
        pos.push(self.throw, "Bob")
        pos.push(self.throw, "Ann")


class TwoThrows(Throws):
    def start_turn(self, pos):
        pos.push(self.throw)
        pos.push(self.throw)


class Again(dl.Rule):
    throws = dl.GameVar(0, drawn=False)

    def offer(self, pos, actions):
        return ["rock", "paper", "scissors"]

    def resolve(self, pos, action):
        self.throws[pos] += 1
        pos.again()


@pytest.mark.parametrize("rule", [Throws, TwoThrows, Again])
@pytest.mark.parametrize("where", [lambda match: match, lambda match: match.state])
def test_two_decisions_of_a_turn_agree_a_third_of_the_time(rule, where):
    game, alike = dl.Game("Throws", players=["Ann", "Bob"], rules=[rule()]), 0
    for seed in range(150):
        match = dl.Match(game, seed)
        match.play(first := dl.bots.choose("random", where(match), seed))
        alike += dl.bots.choose("random", where(match), seed) == first
    assert 30 < alike < 70


def test_a_decision_that_comes_back_unchanged_is_made_anew():
    class Dither(dl.Rule):
        def offer(self, pos, actions):
            return ["this", "that"]

        def resolve(self, pos, action):
            pos.again()

    match = dl.Match(dl.Game("Dither", players=["Ann"], rules=[Dither()]))
    for _ in range(20):
        match.play(dl.bots.choose("random", match, 1))
    assert {node.notation for node in match.line()[1:]} == {"this", "that"}


def test_two_bots_with_one_seed_do_not_mirror_their_set_ups():
    alike = 0
    for seed in range(20):
        match, kinds = dl.Match(dl.games.geister(), seed), []
        for _ in range(16):
            match.play(action := dl.bots.choose("random", match, seed))
            kinds.append(action.value)
        alike += kinds[:8] == kinds[8:]
    assert alike < 4


def test_a_sample_with_no_generator_differs_from_game_to_game():
    guesses = Counter()

    def sampler(view, rng):
        guesses[face := view.sample().variable("secret", "Bob")] += 1
        return f"guess {face}"

    dl.playtest(rolled(), sampler, 60, seed=1, workers=1)
    assert set(guesses) == set(FACES)


def test_a_bot_can_spoil_nothing_that_it_is_handed():
    def vandal(view, rng):
        reached = [view, view.beliefs, view.sample().view(), view.game.board, dl.bots.Search()]
        for thing in [*reached, *view.actions(), view.game.notation]:
            for name in [name for name in dir(thing) if name[0] != "_"]:
                with pytest.raises(AttributeError):
                    setattr(thing, name, None)
        beliefs, seen = view.beliefs, view.to_dict()
        for held in [view.actions(), view.game.board.squares, *beliefs.pieces.values()]:
            held.clear()
        for held in [beliefs.pieces, beliefs.bits_by_turn, *seen["pieces"], seen["board"], seen]:
            held.clear()
        return plain(view, rng)

    def plain(view, rng):
        told.append((view.beliefs.pieces, view.beliefs.bits_by_turn, view.to_dict()))
        return rng.choice(view.actions())

    told, match = [], dl.set_up(dl.Match(dl.games.geister(), 1))
    for bot in (plain, vandal, plain):
        dl.playtest(match, bot, 1, seed=1, max_turns=3, workers=1)
    assert told[:3] == told[3:6] == told[6:]
