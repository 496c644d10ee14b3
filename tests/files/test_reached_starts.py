"""A start that play reached is saved and opened, even if nobody may set it up."""

import json

import pytest

import designlab as dl


class FullHouse(dl.Rule):
    def reject(self, pos):
        return len(pos.pieces()) < 32 and "a piece is missing"


@pytest.fixture
def start():
    return dl.games.chess().with_rules(FullHouse()).start().play("e4").play("d5").play("exd5")


def test_a_match(start, tmp_path):
    match = dl.Match(start)
    match.play("Qxd5")
    loaded = dl.load(dl.save(match, tmp_path / "a.json"), start.game)
    (read,) = dl.read_pgn(dl.save(match, tmp_path / "a.pgn"), start.game)
    for back in (loaded, read, match.rerun()):
        assert (back.root.state, back.state) == (start, match.state)


def test_results(start, tmp_path):
    results = dl.playtest(start, "random", games=2, max_turns=4, seed=1, workers=1)
    back = dl.load(dl.save(results, tmp_path / "a.json"), start.game)
    assert (back.start, back.match(1).state) == (start, results.match(1).state)


def test_a_start_that_is_typed_into_a_file_is_still_judged(start, tmp_path):
    record = json.loads(dl.save(start, tmp_path / "a.json").read_text())
    del record["reached"]
    with pytest.raises(dl.DesignLabError, match="a piece is missing"):
        dl.load(json.dumps(record).encode(), start.game)


def test_a_start_that_repetition_has_drawn(tmp_path):
    (match,) = dl.read_pgn("1. " + "Nf3 Nf6 Ng1 Ng8 " * 4)
    back = dl.load(dl.save(match.state, tmp_path / "a.json"))
    assert back.outcome == dl.Outcome(None, "fivefold repetition")
