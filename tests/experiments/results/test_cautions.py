import pytest

import designlab as dl

HERE = {"seed": 1, "workers": 1}


def said(results, words):
    return [caution for caution in results.cautions if words in caution]


def test_stalled_games_are_those_cut_off_or_drawn_by_a_limit_and_not_other_draws():
    game = dl.games.tic_tac_toe()
    limited = game.with_rules(dl.rules.TurnLimit(4))
    assert said(dl.playtest(game, "random", 5, max_turns=4, **HERE), "5 of 5 games stalled (cut")
    assert said(dl.playtest(limited, "random", 5, **HERE), "stalled (drawn by turn limit)")
    full = dl.playtest(game, "random", 30, **HERE).where(reason="full board")
    assert full.rows
    assert not said(full, "stalled")


@pytest.mark.parametrize(
    ("name", "bot", "is_blind"),
    [
        ("connect_four", "greedy", True),
        ("connect_four", "search", True),
        ("connect_four", "mcts", False),
        ("breakthrough", "greedy", False),
        ("breakthrough", "random", True),
        ("pig", "search", False),
    ],
)
def test_it_says_when_the_bots_have_nothing_to_go_by(name, bot, is_blind):
    bots = dl.bots.choice.seated(game := getattr(dl.games, name)(), bot)
    assert bool(said(dl.Results(game, [], bots=bots), "no positions apart")) == is_blind


@pytest.mark.parametrize(
    ("name", "bluffs"), [("kuhn_poker", True), ("goofspiel", True), ("pig", False)]
)
def test_secrets_between_rivals_bring_a_caution_about_bluffing(name, bluffs):
    results = dl.playtest(getattr(dl.games, name)(), "random", 1, max_turns=2, **HERE)
    assert bool(said(results, "bluffing")) == bluffs


def test_bots_that_play_the_solved_game_need_no_caution_about_bluffing():
    results = dl.playtest(dl.games.kuhn_poker(), "search", 2, **HERE)
    assert results.cautions == said(results, "not been challenged") != []


def test_people_and_games_with_no_choices_have_none(toys):
    assert dl.playtest(toys.toss(turns=3), "random", 3, **HERE).cautions == []
    match = dl.playtest(dl.games.kuhn_poker(), "random", 1, **HERE).match(0)
    assert dl.Results.from_matches([match]).cautions == []


def test_a_comparison_says_each_once_and_names_a_variant_that_differs():
    game = dl.games.tic_tac_toe()
    variants = {"free": game, "short": game.with_rules(dl.rules.TurnLimit(4))}
    found = dl.compare(variants, "random", 4, **HERE)
    assert len(said(found, "not been challenged")) == 1
    assert said(found, "stalled")[0].startswith("“short”: 4 of 4")
    for text in (found._repr_html_(), repr(found)):
        assert text.index("not been challenged") < text.index("Estimated from")


def test_a_file_keeps_them_as_text(tmp_path):
    results, path = dl.playtest(dl.games.hexapawn(), "random", 2, **HERE), tmp_path / "r.json"
    dl.save(results, path)
    assert dl.load(path).cautions == results.cautions != []
    path.write_text(path.read_text().replace("aimless", "<b>odd</b>"))
    assert "&lt;b&gt;odd" in dl.load(path)._repr_html_()


def test_a_side_with_no_rival_is_told_that_good_players_may_do_better():
    class Guess(dl.Rule):
        def offer(self, pos, actions):
            return ["left", "right"]

        def resolve(self, pos, action):
            pos.end(pos.player if action.name == "left" else [], "guessed")

    solo = dl.Game("Guess", players=["Ann"], rules=[Guess()])
    assert said(dl.playtest(solo, "random", 4, **HERE), "may do much better")
    assert not said(dl.playtest(dl.games.tic_tac_toe(), "random", 4, **HERE), "much better")
