"""Reading PGN and saved matches."""

import random
from time import process_time

import chess.pgn
from harness import Measure, Sample, rate

import designlab as dl
from designlab.files.json.document import to_json

TURNS = 80


def random_chess(games: int) -> str:
    rng, texts = random.Random(1), []
    for _ in range(games):
        board = chess.Board()
        while len(board.move_stack) < TURNS and not board.is_game_over():
            board.push(rng.choice(list(board.legal_moves)))
        texts.append(str(chess.pgn.Game.from_board(board)))
    return "\n\n".join(texts)


def our_pgn(games: int) -> Sample:
    text = random_chess(games)
    return rate(lambda _: sum(len(match.nodes) - 1 for match in dl.read_pgn(text)))


def loading(actions: int) -> Sample:
    match = dl.Match(dl.games.hidden_command().position("3sc5/10/10/10/10/10/10/10/1S8/4C5 s"))
    for index in range(actions):
        match.play(["b2-b3", "d10-d9", "b3-b2", "d9-d10"][index % 4])
    saved = to_json(match).encode()

    def sample(_: int) -> float:
        started = process_time()
        dl.load(saved)
        return 1e6 * (process_time() - started) / actions

    return sample


MEASURES = [
    Measure(
        "pgn-growth",
        "Reading ten times as much PGN",
        "moves a second",
        {"40 games": lambda: our_pgn(40), "4 games": lambda: our_pgn(4)},
        at_least=0.7,
        rounds=3,
    ),
    Measure(
        "load-growth",
        "Loading a match ten times as long",
        "microseconds an action",
        {"10,000 actions": lambda: loading(10_000), "1,000": lambda: loading(1000)},
        at_most=1.5,
        rounds=3,
    ),
]
