import random

import icepool
import pytest

import designlab as dl
from designlab.files.python_code import Program


class Toll(dl.Rule):
    """Pieces worth {least} or more cannot be removed."""

    def __init__(self, least=9, note='it\'s "so"\n'):
        self.least = least

    def prevent_removal(self, pos, piece, cause):
        return piece.value >= self.least


OWN = dl.Game(
    'Bob\'s "own"',
    players=["Ann", "Bob"],
    board=dl.Grid("ss/../SS"),
    kinds=[dl.Kind("stone", moves=[dl.step("any")], value=2)],
    rules=[dl.rules.Movement(), dl.rules.NoActionLoses()],
)
BOMBS = dl.games.bomb_drop()
STARTS = {
    "options": BOMBS.replace(optional_roll=True, dice=("d8", [1, 1, 2]), queen_hit_points=1),
    "house rule": BOMBS.with_rules(Toll(5, "'\\")).without("Castling").replace(least=3, name="B"),
    "position": BOMBS.position("4k2r/8/8/8/8/8/P7/1N1QK3 b k - 3 7 score=White:4"),
    "rerolls": BOMBS.replace(dice="2d2").position("8/8/8/8/8/7R/k7/2K5 w - - 0 1"),
    "dice": BOMBS.replace(dice=(dl.dice("2d4"), icepool.d(8))),
    "timed": BOMBS.replace(clock="5+3"),
    "pig": dl.games.pig(20, players=3),
    "risk": dl.games.risk_battle(9, 9),
    "secrets": dl.games.geister(),
    "tokens": dl.games.ur(2).position("b runners=White@8,White@w0,Black@5,Black@b15"),
    "own game": OWN,
}


def rebuilt(match):
    program, names = Program(), {"Toll": Toll}
    program.match(match, "match")
    # Only the names under `dl` are promised to stay.
    assert "from designlab" not in program.text()
    exec(program.text(), names)
    return names["match"]


def everything(match):
    tree = [
        (
            node.parent and node.parent.number,
            node.state.text(),
            node.notation,
            (node.seed, node.forced, node.joined, node.ending, node.comment, node.times),
        )
        for node in match.nodes
    ]
    return match.game, tree, [node.number for node in match.line()], match.node.number, match.tags


def clicked_about(start, seed):
    chance, match = random.Random(seed), dl.Match(start, seed)
    for _ in range(30):
        whim, state = chance.random(), match.state
        if whim < 0.15 or match.outcome:
            match.goto(chance.choice(match.nodes))
        elif whim < 0.19 and len(match.game.players) == 2:
            match.resign()
        elif whim < 0.23:
            match.comment('it\'s "odd"\n')
        elif whim < 0.75 and dl.odds(state):
            match.roll(seed=chance.randrange(9) if whim < 0.35 else None)
        else:
            match.play(chance.choice(state.actions()))
    return match


@pytest.mark.parametrize("name", STARTS)
@pytest.mark.parametrize("seed", [1, *(pytest.param(n, marks=pytest.mark.slow) for n in (2, 3, 4))])
def test_the_code_gives_an_equal_match_with_its_branches_dice_and_cursor(name, seed):
    match = clicked_about(STARTS[name], seed)
    for one in (match, match.rerun(seed=77, from_here=True)):
        assert everything(rebuilt(one)) == everything(one)


def test_plain_play_gives_plain_code():
    match = dl.Match(dl.games.bomb_drop(queen_hit_points=2), seed=1)
    match.roll()
    match.play("e4")
    match.roll("d1")
    match.back()
    program = Program()
    program.match(match, "match")
    assert program.text().splitlines()[2:] == [
        "game = dl.games.bomb_drop(queen_hit_points=2)",
        "match = dl.Match(game, seed=1)",
        'match.roll(); match.play("e4")',
        'match.roll("bomb d1")',
        "match.goto(match.nodes[2])",
    ]


def test_a_variation_that_repeats_its_move_is_made_again():
    (match,) = dl.read_pgn("1. e4 {[%clk 0:01:00]} ({Or} 1. e4 e5) (1. e4 c5) 0-1")
    again = rebuilt(match)
    assert everything(again) == everything(match)
    assert dl.to_pgn(again) == dl.to_pgn(match)
