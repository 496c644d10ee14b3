"""Whole trees of annotated games, as python-chess and we read them."""

import io
import random
import re

import chess.pgn
import pytest

import designlab as dl
from designlab.core.play.recorded_result import as_played
from designlab.files.pgn.reader import entries


def words(*texts):
    return " ".join(" ".join(texts).split())


def their_rows(game):
    rows, waiting = [], [(game, ())]
    while waiting:
        node, path = waiting.pop()
        said = words(*(re.sub(r"\[%clk [^]]*]", " ", text) for text in node.comments))
        clock = node.clock() and round(node.clock(), 3)
        move, before = (node.san(), words(*node.starting_comments)) if path else ("", "")
        rows.append((path, move, before, said, set(node.nags if path else ()), clock))
        waiting += [(child, (*path, i)) for i, child in enumerate(node.variations)]
    return sorted(rows), game.headers["Result"]


def our_rows(match):
    rows, waiting = [], [(match.root, ())]
    while waiting:
        node, path = waiting.pop()
        clock = node.times and node.times[node.parent.state.player == "Black"]
        said = node.starting_comment, node.comment
        rows.append((path, node.notation, *said, set(node.nags), clock))
        waiting += [(child, (*path, i)) for i, child in enumerate(node.children)]
    return sorted(rows), match.tags.get("Result", "*")


def check(match, theirs, tmp_path):
    expected = their_rows(theirs)
    loaded = dl.load(dl.save(match, tmp_path / "game.json"))
    text = dl.to_pgn(loaded)
    assert their_rows(chess.pgn.read_game(io.StringIO(text))) == expected
    for ours in (match, loaded, *dl.read_pgn(text)):
        assert our_rows(ours) == expected
        line, outcome = as_played(ours)
        assert len(line) == len(ours.line()) == 1 + len(list(theirs.mainline()))
        result = outcome and {"White": "1-0", "Black": "0-1", None: "1/2-1/2"}[outcome.winner]
        assert (result or "*") == expected[1]


@pytest.mark.parametrize("seed", range(12))
def test_a_random_annotated_game(seed, tmp_path):
    rng, game = random.Random(seed), chess.pgn.Game()
    game.headers["Result"] = rng.choice(["1-0", "0-1", "1/2-1/2", "*"])
    nodes = [game]
    for _ in range(40):
        parent = nodes[-1] if rng.random() < 0.6 else rng.choice(nodes)
        repeats = [child.move for child in parent.variations] * 20
        node = parent.add_variation(rng.choice([*parent.board().legal_moves, *repeats]))
        if rng.random() < 0.3:
            node.comments = [rng.choice(["so (it seems)", "[%eval 0.3] ½", "1-0 Tal, 1. e4"])]
        if rng.random() < 0.5:
            node.set_clock(rng.randrange(1, 40000) / 10)
        if rng.random() < 0.5 and node.starts_variation():
            node.starting_comments = ["Better is"]
        node.nags = set(rng.sample(range(1, 20), rng.randrange(3)))
        nodes.append(node)
    (match,) = dl.read_pgn(game.accept(chess.pgn.StringExporter(columns=rng.choice([40, None]))))
    check(match, game, tmp_path)


@pytest.mark.slow
def test_public_games_from_every_file(shared_data, tmp_path):
    count = 0
    for path in sorted(shared_data.glob("pgn/*/*.pgn")):
        if not any(word in path.name for word in ("antichess", "fischerrandom", "-zh-")):
            file = io.StringIO(text := path.read_text("utf-8-sig"))
            for number, entry in enumerate(entries(text, path.name)):
                theirs = chess.pgn.read_game(file)
                if number % 12 == 0:
                    check(entry.match(None), theirs, tmp_path)
                    count += 1
    assert count > 40
