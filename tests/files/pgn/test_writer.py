import io

import chess.pgn
import pytest

import designlab as dl


def lines_of(node):
    """The positions at the ends of all lines, as python-chess reads them."""
    if not node.variations:
        return {node.board().fen()}
    return set().union(*map(lines_of, node.variations))


@pytest.mark.parametrize("seed", range(8))
def test_python_chess_reads_every_line_of_plain_chess(seed, wander):
    match = wander(dl.games.chess(clock="5+3" if seed % 2 else None), seed)
    theirs = chess.pgn.read_game(io.StringIO(dl.to_pgn(match)))
    assert not theirs.errors
    assert theirs.end().board().fen() == match.line()[-1].state.text()
    ours = {node.state.text() for node in match.nodes}
    assert {n.state.text() for n in match.nodes if n.action and not n.children} <= lines_of(theirs)
    assert lines_of(theirs) <= ours


def test_python_chess_reads_the_start_the_result_the_time_and_the_comments():
    start = dl.games.chess(clock="1+2").position("4k3/8/8/8/8/8/p7/4K3 b - - 0 9")
    match = dl.Match(start, time_source=lambda: 0)
    match.play("a1=Q+")
    match.comment("new ( queen )")
    match.resign()
    match.tags["White"] = "Ada\nL."
    theirs = chess.pgn.read_game(io.StringIO(dl.to_pgn(match)))
    assert theirs.board().fen() == start.text()
    assert (theirs.headers["Result"], theirs.headers["White"]) == ("0-1", "Ada L.")
    assert theirs.next().clock() in (62, 60)
    assert "new ( queen )" in " ".join(theirs.next().comments)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(
    "game",
    [
        dl.games.chess(),
        dl.games.bomb_drop(),
        dl.games.bomb_drop(optional_roll=True, queen_hit_points=2, clock="5+3", roll_on_clock=True),
        dl.games.los_alamos().with_rules(dl.rules.Bomb(("d6", [1, 1, 2, 6]))),
    ],
    ids=repr,
)
def test_we_read_back_the_whole_match(game, seed, wander, outline):
    match = wander(game, seed)
    (back,) = dl.read_pgn(dl.to_pgn(match))
    assert back.game == game
    expected = outline(match)
    if game.settings.get("dice") is None and game.name == "Chess":
        expected = {tuple((text, 0) for text, _ in path): v for path, v in expected.items()}
    assert outline(back) == expected
    assert back.state.text() == match.line()[-1].state.text()


def test_rolls_stand_in_comments_and_the_dice_go_on_as_they_would_have():
    match = dl.Match(dl.games.bomb_drop(), seed=7)
    match.play("bomb d2")
    match.play("Qxd7+")
    text = dl.to_pgn(match)
    assert '[Variant "Bomb Drop"]' in text
    assert "{[%forced bomb d2]} 1. Qxd7+ *" in text
    (back,) = dl.read_pgn(text)
    match.roll()
    back.roll()
    assert back.state == match.state


class Waiting(dl.Rule):
    def offer(self, pos, actions):
        yield "wait a while"


def test_house_rules_are_named_and_handed_in(tmp_path):
    game = dl.games.chess().with_rules(Waiting())
    match = dl.Match(game)
    for action in ["e4", "wait a while", "d4"]:
        match.play(action)
    dl.save([match, match], tmp_path / "games.pgn")
    with pytest.raises(dl.DesignLabError, match=r"needs Waiting\(\).*read_pgn\(path, game="):
        dl.read_pgn(tmp_path / "games.pgn")
    assert [back.state for back in dl.read_pgn(tmp_path / "games.pgn", game)] == [match.state] * 2


def test_a_game_outside_the_chess_family_is_sent_to_json():
    with pytest.raises(dl.DesignLabError, match="Save it as JSON"):
        dl.to_pgn(dl.Match(dl.games.pig()))


@pytest.mark.parametrize("words", ["[%clk soon]", "[%clk 0:00:01]", "[%end\ue0001-0 by a remark]"])
def test_a_comment_neither_sets_the_clock_nor_ends_the_game(words):
    match = dl.Match(dl.games.chess(clock="5+0"), time_source=lambda: 0)
    match.play("e4")
    match.line()[-1].comment = words
    (read,) = dl.read_pgn(dl.to_pgn(match))
    assert [(n.comment, n.times) for n in read.line()[1:]] == [(words, (300, 300))]


def test_times_read_into_an_untimed_game_are_written_as_they_came():
    assert "{[%clk 0:04:58]}" in dl.to_pgn(dl.read_pgn("1. e4 {[%clk 0:04:58]} *"))


def test_tags_keep_their_names_in_any_script():
    match = dl.Match(dl.games.chess())
    match.play("e4")
    names = ["Événement", "日付", "स्थान", "Cafe\u0301", "Whiteé", "Time-out"]
    match.tags = {name: str(number) for number, name in enumerate(names)} | {"event": "Club"}
    (back,) = dl.read_pgn(dl.to_pgn(match))
    assert [back.tags[name] for name in (*names, "White", "Event")] == [*"012345?", "Club"]
    theirs = chess.pgn.read_game(io.StringIO(dl.to_pgn(match)))
    assert (theirs.errors, theirs.headers["Event"], theirs.next().san()) == ([], "Club", "e4")


@pytest.mark.parametrize("name", ["Played at", "", 'a"]', "Seed", "variant", "WHITE"])
def test_a_tag_that_pgn_cannot_hold_is_named_and_not_dropped(name):
    match = dl.Match(dl.games.chess())
    match.tags = {"White": "Ada", name: "x"}
    with pytest.raises(dl.DesignLabError, match=f"the tag '{name}'.*Rename it"):
        dl.to_pgn(match)


def test_a_games_options_survive_being_pasted_with_no_break_spaces():
    game = dl.games.bomb_drop(queen_hit_points=2)
    assert dl.read_pgn(dl.to_pgn(dl.Match(game)).replace(" ", "\u00a0"))[0].game == game


@pytest.mark.parametrize("value", ["word " * 200 + "end", 'é"\\日' * 200, "x" * 240])
def test_a_long_tag_is_split_into_lines_that_the_standard_allows(value):
    match = dl.Match(dl.games.bomb_drop(queen_hit_points=2))
    match.tags["Annotator"] = value
    text = dl.to_pgn(match)
    assert max(len(line.encode()) for line in text.splitlines()) < 255
    assert chess.pgn.read_headers(io.StringIO(text))["Variant"] == "Bomb Drop"
    (back,) = dl.read_pgn(text)
    assert (back.game, back.tags["Annotator"]) == (match.game, value)
    assert not any("Continued" in name for name in back.tags)
