import pytest

import designlab as dl

BOMB_DROP = dl.games.bomb_drop()


def test_the_first_move_survives_unless_its_pawn_is_bombed():
    # One square in 2d6's 35 that are not the king's.
    (match,) = dl.read_pgn("1. e4 *")
    found = dl.survival(match, dl.games.bomb_drop(dice="2d6"), runs=300, seed=1)
    assert 34 / 35 in found.whole
    assert [move for move, _ in found.stops()] == ["1. e4"]
    lost = found.match(found.moves.index(0))
    assert (lost.node.notation, lost.state["e2"]) == ("bomb e2", None)


@pytest.mark.parametrize("optional", [False, True])
def test_each_run_agrees_with_playing_the_moves_one_by_one(optional):
    line = ["g1-f3", "g8-f6", "f3-g1", "f6-g8"] * 3 + ["e2-e4", "e7-e5"]
    line += ["g1-f3", "g8-f6", "f3-g1", "f6-g8"] * 3 + ["d2-d4", "d7-d5"] * 1
    line += ["g1-f3", "g8-f6", "f3-g1", "f6-g8"] * 2
    (match,) = dl.read_pgn("1. " + " ".join(line))
    game = dl.games.bomb_drop(optional_roll=optional)
    found = dl.survival(match, game, runs=8, seed=2)
    for seed, moves in zip(found.seeds, found.moves, strict=True):
        run, played = dl.Match(game, seed), 0
        for move in line:
            run.play("skip") if optional else run.roll()
            if move not in [action.key for action in run.state.actions()]:
                break
            run.play(move)
            played += 1
        assert moves == played


def test_it_shows_its_source_and_keeps_names_as_text():
    (match,) = dl.read_pgn('[White "<img onerror=x>"]\n1. e4 e5')
    html = dl.survival(match, BOMB_DROP, runs=5, seed=3)._repr_html_()
    assert "5 sets of dice, seed 3" in html
    assert "&lt;img onerror=x&gt;" in html


def test_it_needs_one_match_and_dice():
    games = dl.read_pgn("1. e4 e5")
    with pytest.raises(dl.DesignLabError, match=r"\[0\]"):
        dl.survival(games, BOMB_DROP)
    with pytest.raises(dl.DesignLabError, match="Chess has no dice"):
        dl.survival(games[0])


def test_playing_on_in_the_original_changes_no_finding():
    match = dl.Match(dl.games.chess())
    for move in ("e4", "e5", "Nf3"):
        match.play(move)
    found = dl.survival(match, dl.games.bomb_drop(), runs=3, seed=1)
    handed = found.original
    handed.back()
    handed.play("Nc3")
    assert found.original.line()[-1].notation == "Nf3"
