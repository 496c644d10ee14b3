"""Every reader gives a result or a DesignLabError, whatever is done to its input.

Set DESIGNLAB_FUZZ to a number to run that many times as long.
"""

import json
import os
import random
import runpy
import warnings
from pathlib import Path

import pytest

import designlab as dl

pytestmark = pytest.mark.slow

ROUNDS = 250 * int(os.environ.get("DESIGNLAB_FUZZ", "1"))
SAVED = Path(__file__).parent / "saved"
SCRAPS = [
    *'{}()[]"\\$%;*=+-#!?.,:/@<>&x0189dDkKqQeEO \n\t\r\0\ufeff\ud800−½²٣İß♞💣',
    *["9" * 30, "9" * 5000, "-1", "1e999", "nan", "None", "True", "e8=Q", "O-O", "--", "1-0", "kh"],
    *["next=", "during=", "result=", "rolled=", "turn=", "bomb ", "[%roll ", "[%end ", "[%seed "],
    *['[FEN "', '[Variant "', "%ff", "(" * 300],
]
VALUES = [
    *[None, True, -1, 0, 1, 3, 99, 10**9, 10**30, 0.5, float("nan"), float("inf")],
    *["", "x", "e4", "White", "South", "2d99", "bomb e1", "\ud800", "<b>"],
    *[[], [[]], [1], [1, 2], ["x", None], {}, {"x": 1}, {"tuple": [[], 0]}, {"pairs": [[[], 1]]}],
    *[{"range": [1, 10**4, 1]}, {"fraction": [1, 0]}, {"float": "nan"}, {"with": "Bomb"}],
]
POSITIONS = [
    (dl.games.chess(), "r3k2r/p1pp1pb1/8/1Pp5/8/2N2Q1p/1P4P1/R3K2R w KQkq c6 0 2"),
    (
        dl.games.bomb_drop(queen_hit_points=2, optional_roll=True),
        "3qk3/1P6/8/8/8/8/8/R2QK3 w Q - 3 9 frozen=d1:True hp=d8:1 score=White:3 next=move",
    ),
    (dl.games.hidden_command(), "4c5/10/10/10/3s6/3SP5/10/10/1D8/4C5 s revealed=e1:True"),
    (dl.games.pig(), dl.games.pig().start().play("roll").text()),
]
PGN = """[Event "A"]
[FEN "r3k2r/8/8/8/8/8/p6P/4K2R w Kkq - 0 1"]

1. O-O $1 {so} (1. h4 a1=Q+ (1... -- 2. h5)) 1... O-O-O!? ; then
2. h3 1/2-1/2
"""


def garbled(text, rng):
    for _ in range(rng.choice([1, 1, 2, 4])):
        at = rng.randint(0, len(text))
        end, start = at + rng.choice([0, 0, 1, 1, 3, 12]), rng.randint(0, len(text))
        scrap = rng.choice(["", text[start : start + 9], *rng.sample(SCRAPS, 3)])
        text = text[:at] + scrap + text[end:]
    return text


def slots(data):
    keys = range(len(data)) if isinstance(data, list) else data if isinstance(data, dict) else ()
    for key in keys:
        yield data, key
        yield from slots(data[key])


def reshaped(text, rng):
    """Valid JSON still, with a value changed, moved or removed."""
    data = json.loads(text)
    for _ in range(rng.choice([1, 1, 2])):
        (holder, key), (other, other_key) = rng.choices(list(slots(data)), k=2)
        if rng.random() < 0.15:
            del holder[key]
        else:
            holder[key] = json.loads(
                json.dumps(rng.choice([other[other_key], *rng.sample(VALUES, 4)]))
            )
    return json.dumps(data)


def survive(read, samples, *changes):
    """Both outcomes must turn up, or the inputs are not reaching far into the reader."""
    rng, outcomes = random.Random(1), set()
    for _ in range(ROUNDS):
        text = rng.choice(changes or [garbled])(rng.choice(samples), rng)
        try:
            with warnings.catch_warnings(action="ignore", category=UserWarning):
                read(text)
        except dl.DesignLabError as error:
            assert not isinstance(error, dl.RuleError), text  # noqa: PT017
            outcomes.add("refused")
        except Exception as error:
            error.add_note(f"The input was {text!r}")
            raise
        else:
            outcomes.add("read")
    assert outcomes == {"read", "refused"}


@pytest.mark.parametrize(("game", "text"), POSITIONS, ids=lambda given: getattr(given, "name", ""))
def test_positions(game, text):
    def read(text):
        state = game.position(text)
        state.actions()
        assert game.position(state.text()) == state

    survive(read, [text])


@pytest.mark.parametrize(("game", "text"), POSITIONS, ids=lambda given: getattr(given, "name", ""))
def test_actions(game, text):
    state = game.position(text)
    survive(state.play, [str(action) for action in state.actions()])


def test_dice():
    survive(dl.dice, ["2d6+1", "4d6kh3", "d%", "3d6!", "4dF - 2", "5d10>=8", "(d4+1)*2"])


def test_pgn():
    def read(text):
        matches = dl.read_pgn(text.encode(errors="surrogatepass"))
        again = dl.read_pgn(dl.to_pgn(matches))
        assert [m.line()[-1].state for m in again] == [m.line()[-1].state for m in matches]

    survive(read, [PGN, (SAVED / "match-1.pgn").read_text(encoding="utf-8")])


@pytest.mark.parametrize("path", sorted(SAVED.glob("*.json")), ids=lambda path: path.name)
def test_saved_files(path):
    makers = runpy.run_path(str(SAVED.parent / "test_game_parts.py"))
    own = {"hand-built-1": makers["guards"](), "house-dice-1": makers["icy"]("d6")}
    if path.stem.startswith("teams"):
        many = runpy.run_path(str(SAVED.parents[1] / "rules" / "test_many_players.py"))
        own[path.stem] = many["brawl"]()
    if path.stem.startswith("results-points"):
        scoring = runpy.run_path(str(SAVED.parents[1] / "odd_rules" / "scoring_games.py"))
        own[path.stem] = scoring["harvest"]()
    game = own.get(path.stem)

    def read(text):
        dl.load(text.encode(errors="surrogatepass"), game)._repr_html_()

    survive(read, [path.read_text(encoding="utf-8")], garbled, reshaped, reshaped)
