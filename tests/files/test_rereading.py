"""Whatever dl.save writes can be read back as it was. Otherwise nothing is written."""

import itertools
import json
from functools import reduce

import pytest

import designlab as dl

CHESS = dl.games.chess()
FEW = {"games": 4, "seed": 1, "workers": 1, "progress": False}


class Holding(dl.Rule):
    value = dl.Option(None)


HOLDING = CHESS.with_rules(Holding())


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.json"


def nested(depth):
    return reduce(lambda inner, _: {"in": inner}, range(depth), 1)


def assert_refused(thing, path, message, **options):
    path.write_text("old")
    with pytest.raises(dl.BadFile, match=message):
        dl.save(thing, path, **options)
    assert [file.read_text() for file in path.parent.iterdir()] == ["old"]


@pytest.mark.parametrize("value", [range(10_000), range(0, 10**9, 10**8), nested(6), "a\ufeffb"])
def test_the_file_sets_an_option_that_is_data(value, path):
    dl.save(HOLDING.replace(value=value), path)
    assert dl.load(path, HOLDING).game.settings["value"] == value


@pytest.mark.parametrize("value", [range(10_001), range(10**30), nested(20), len])
def test_any_other_option_comes_with_the_game_handed_in(value, path):
    game = HOLDING.replace(value=value)
    dl.save(game, path)
    assert dl.load(path, game).game == game
    with pytest.raises(dl.BadFile, match="a value of value that a file cannot hold"):
        dl.load(path, HOLDING)


def test_a_sweep_over_long_ranges_comes_back(path):
    spans = [range(5), range(50_000)]
    swept = dl.sweep(lambda span: dl.games.hexapawn(), "random", span=spans, **FEW)
    dl.save(swept, path)
    assert dl.load(path)["span=range(0, 50000)"].rows == swept.at(span=spans[1]).rows


@pytest.mark.parametrize(
    ("played", "given", "rule"),
    [
        (HOLDING.without("Castling"), HOLDING, "Castling"),
        (HOLDING, HOLDING.without("Castling"), "Castling"),
        (CHESS.with_rules(dl.rules.Bomb(hit_points=2)), CHESS.with_rules(dl.rules.Bomb()), "Bomb"),
    ],
)
def test_a_game_with_other_built_in_rules_is_refused(played, given, rule, path):
    dl.save(played, path)
    assert dl.load(path, played).game == played
    with pytest.raises(dl.BadFile, match=f"differ in the rule {rule}"):
        dl.load(path, given)


def test_a_rule_that_was_added_and_dropped_again_makes_no_difference(path):
    roundabout = HOLDING.with_rules(dl.rules.Bomb()).without("Bomb")
    for played, given in itertools.permutations([roundabout, HOLDING]):
        dl.save(played, path)
        assert dl.load(path, given).game == HOLDING


def test_each_variant_of_a_report_gets_its_own_game(path):
    game = dl.games.hexapawn()
    variants = {f.__name__: game.with_rules(Holding(value=f)) for f in (min, max)}
    dl.save(dl.compare(variants, "random", **FEW), path)
    for given in (variants, iter(variants.values()), [v.start() for v in variants.values()]):
        back = dl.load(path, given)
        assert {name: back[name].game for name in back} == variants


def test_rows_keep_their_openings(path):
    results = dl.metrics(dl.games.tic_tac_toe(), "random", **FEW).results
    dl.save(results, path)
    assert all(len(row.opening) == row.turns for row in results.rows)
    assert dl.load(path).rows == results.rows


def test_columns_in_another_order_are_not_misread(path):
    dl.save(dl.playtest(dl.games.hexapawn(), "random", **FEW), path)
    data = json.loads(path.read_text())
    path.write_text(json.dumps(data | {"columns": data["columns"][::-1]}))
    with pytest.raises(dl.BadFile, match="in that order"):
        dl.load(path)


def test_too_many_branches_are_refused_and_the_advice_works(path, monkeypatch):
    monkeypatch.setattr("designlab.files.json.match.MOST_BRANCHES", 3)
    match = dl.Match(dl.games.bomb_drop())
    for seed in range(4):
        match.to_start()
        match.roll(seed=seed)
    assert_refused(match, path, r"3 branches at one point.*rerun\(side_lines=False\)")
    path.unlink()
    assert_refused(match, path.with_suffix(".pgn"), "3 branches at one point")
    dl.save(match.rerun(side_lines=False), path)
    assert dl.load(path).state == match.state


def test_a_seats_record_that_is_too_long_is_refused(path, monkeypatch):
    monkeypatch.setattr("designlab.files.json.seat_match.MOST_STEPS", 1)
    match = dl.Match(CHESS)
    match.play("e4")
    assert_refused(match, path, "this has 2. Save the whole match", seat="White")


def test_a_game_edited_too_often_is_refused(path):
    game = CHESS
    for _ in range(60):
        game = game.with_rules(dl.rules.Clock("5+3")).without("Clock")
    assert_refused(game, path, "120 times.*in fewer steps")


def test_a_glyph_that_is_no_number_is_refused(path):
    match = dl.Match(CHESS)
    match.root.nags = ("!",)
    assert_refused(match, path, "must be a whole number, not '!'")


def test_a_rule_with_a_memory_of_its_own_is_refused(path):
    answers = [True]

    class Fickle(dl.Rule):
        def prevent_removal(self, pos, piece, cause):
            return answers[-1]

    match = dl.Match(dl.games.bomb_drop().with_rules(Fickle()))
    match.play("bomb d2")
    answers.append(False)
    assert_refused(match, path, r"another position.*dl\.check")
    match.play("d4")
    assert_refused(match, path, r"Action 2.*dl\.check")


@pytest.mark.parametrize(("limit", "value"), [("MOST_MOVES", 3), ("LARGEST_PGN", 150)])
def test_more_pgn_than_can_be_read_is_refused(limit, value, tmp_path, monkeypatch):
    monkeypatch.setattr(f"designlab.files.pgn.reader.{limit}", value)
    match, path = dl.Match(CHESS), tmp_path / "games.pgn"
    match.play("e4")
    assert_refused([match, match], path, "Save fewer games")
    dl.save(match, path)
    assert dl.read_pgn(path)[0].state == match.state


def test_pgn_survives_odd_text_and_refuses_odd_glyphs(tmp_path):
    match, path = dl.Match(HOLDING.replace(value="a   b")), tmp_path / "game.pgn"
    match.comment("a\0b")
    dl.save(match, path)
    (back,) = dl.read_pgn(path, HOLDING)
    assert (back.game, back.root.comment) == (match.game, "a\ufffdb")
    match.root.nags = (1000,)
    with pytest.raises(dl.DesignLabError, match="Use numbers up to 255"):
        dl.save(match, path)
