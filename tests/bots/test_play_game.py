import pickle
from collections import Counter

import pytest

import designlab as dl
from designlab.bots.choice import as_bot, seated
from designlab.bots.play_game import as_match, play_game, playing
from designlab.core.slices import finished


def first_action(view, rng):
    return view.actions()[0]


def any_notation(view, rng):
    return str(rng.choice(view.actions()))


class Armour(dl.Rule):
    """A piece survives on a six."""

    save = dl.Roll("save", "d6")

    def prevent_removal(self, pos, piece, cause):
        pos.note("attacked")
        return pos.roll(self.save) == 6


class Breaks(dl.Rule):
    def end_turn(self, pos):
        if pos.turn == 5:
            raise KeyError("boom")


def play(game, bots, seed=1, max_turns=40):
    return play_game(game.start(), seated(game, bots), seed, max_turns)


@pytest.mark.parametrize("bots", ["random", "greedy", [any_notation, "random"]])
@pytest.mark.parametrize("optional", [False, True])
def test_a_game_has_the_dice_of_a_match_with_its_seed(bots, optional):
    game = dl.games.bomb_drop(optional_roll=optional)
    played = play(game, bots, seed=7, max_turns=20)
    by_hand = dl.Match(game, seed=7)
    rebuilt = as_match(game.start(), 7, played.actions)
    for node in rebuilt.line()[1:]:
        if not node.joined:
            by_hand.roll() if node.is_roll or node.notation == "roll" else by_hand.play(node.action)
    assert [node.action for node in by_hand.line()[1:]] == played.actions
    assert [n.joined for n in by_hand.line()] == [n.joined for n in rebuilt.line()]
    assert by_hand.state == played.end


def test_counts_agree_with_the_log_even_where_a_roll_interrupts_a_move():
    game = dl.games.bomb_drop().with_rules(Armour())
    played = play(game, "greedy", max_turns=30)
    events = [e for node in as_match(game.start(), 1, played.actions).line() for e in node.events]
    causes = {"capture": "capture", "bomb": "removed by bomb"}
    names = [causes[e.cause] if e.name == "remove" else e.name for e in events]
    assert played.counts == Counter(name for name in names if name not in ("move", "change"))
    assert played.counts["attacked"] > 0


def test_a_game_cut_off_has_no_outcome_and_every_turn_is_counted():
    cut = play(dl.games.chess(), "random", max_turns=10)
    assert (cut.outcome, cut.turns) == (None, 10)
    for bots in ("random", first_action):
        whole = play(dl.games.tic_tac_toe(), bots)
        assert whole.outcome is not None
        assert whole.turns == len(whole.actions)


def test_slices_give_the_same_game():
    game = dl.games.bomb_drop()
    bots = seated(game, ["random", any_notation])
    assert finished(playing(game.start(), bots, 3, 12, batch=1)) == play(game, bots, 3, 12)


def test_a_rule_that_raises_leaves_the_actions_up_to_the_fault():
    game = dl.games.chess().with_rules(Breaks())
    played = play(game, "random")
    assert "Breaks.end_turn" in str(played.fault)
    assert as_match(game.start(), 1, played.actions).state.turn == 5


@pytest.mark.parametrize(
    ("bot", "words"),
    [(lambda view, rng: None, "must return a legal action"), (lambda v, r: 1 / 0, "ZeroDivision")],
)
def test_a_faulty_function_is_blamed_as_a_bot(bot, words):
    with pytest.raises(dl.DesignLabError, match=f"The bot lambda.*{words}"):
        dl.bots.choose(bot, dl.games.chess())


@pytest.mark.parametrize("given", [*dl.bots.BOT_NAMES, " Greedy ", dl.bots.Random, first_action])
def test_every_bot_pickles(given):
    assert pickle.loads(pickle.dumps(as_bot(given))) == as_bot(given)


@pytest.mark.parametrize(
    ("bots", "words"),
    [
        ("gredy", "Did you mean 'greedy'"),
        (["random"], "has 2 players"),
        ({"White": "random"}, "no bot for Black"),
        ({"Whit": "random"}, "Did you mean 'White'"),
        (lambda view: None, "takes a view and a random generator"),
        (3, "There is no bot 3"),
    ],
)
def test_wrong_bots_are_explained(bots, words):
    with pytest.raises(dl.DesignLabError, match=words):
        seated(dl.games.chess(), bots)


def test_spaces_around_a_bots_name_are_ignored_and_those_inside_it_are_not():
    assert as_bot(" Greedy\t") == dl.bots.Greedy()
    with pytest.raises(dl.DesignLabError, match="Did you mean 'greedy'"):
        as_bot("gre edy")
