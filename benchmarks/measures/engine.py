"""Playing and counting moves."""

import random

import peers
from harness import Measure, Sample, rate
from notebook_rules import notebook_bomb_drop

import designlab as dl

PERFT_POSITIONS = (
    "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
)


def claimed_chess() -> dl.Game:
    """The draws that the peers play by: the third repetition, and fifty moves."""
    return dl.games.chess(claim_draws=True)


def random_turns(game: dl.Game) -> Sample:
    def play(seed: int) -> int:
        results = dl.playtest(game, "random", 1000, seed=seed, workers=1, progress=False)
        return sum(row.turns for row in results.rows)

    return rate(play)


def stepped_turns() -> Sample:
    start = claimed_chess().start()

    def play(seed: int) -> int:
        choice, state = random.Random(seed).choice, start
        while state.outcome is None:
            state = state.play(choice(state.actions()))
        return state.turn - 1

    return rate(play)


def perft(fens: tuple[str, ...], depth: int) -> Sample:
    states = [dl.games.chess().position(fen) for fen in fens]
    return rate(lambda _: sum(dl.perft(state, depth) for state in states))


def perft_measure(name: str, where: str, fens: tuple[str, ...], depth: int) -> Measure:
    return Measure(
        name,
        f"Perft {depth} from {where}",
        "nodes a second",
        {
            "designlab": lambda: perft(fens, depth),
            "OpenSpiel": lambda: peers.open_spiel_perft(fens, depth),
            "python-chess": lambda: peers.python_chess_perft(fens, depth),
            "bulletchess": lambda: peers.bulletchess_perft(fens, depth),
        },
        at_least=2,
        note="All count the last moves without playing them. OpenSpiel and python-chess recurse "
        "from Python. bulletchess runs its own perft, all in C.",
    )


CHESS_PEERS = {
    "OpenSpiel": peers.open_spiel_turns,
    "python-chess": peers.python_chess_turns,
    "bulletchess": peers.bulletchess_turns,
}

MEASURES = [
    Measure(
        "chess",
        "Chess",
        "turns a second",
        {"designlab": lambda: random_turns(claimed_chess()), **CHESS_PEERS},
        at_least=5,
        note="The peers list the legal moves for a Python loop to choose from. designlab draws "
        "moves until one is legal, in compiled code, and counts events and keeps a row a game.",
    ),
    Measure(
        "steps",
        "Chess, by `state.actions()` and `state.play()`",
        "turns a second",
        {"designlab": stepped_turns, **CHESS_PEERS},
        at_least=2.5,
        note="designlab makes a new state each turn. The peers change one in place.",
    ),
    perft_measure("perft", "the start of chess", PERFT_POSITIONS[:1], 4),
    perft_measure("kiwipete", "the middle game known as Kiwipete", PERFT_POSITIONS[1:], 3),
    Measure(
        "hidden-command",
        "Random Hidden Command, through dl.playtest",
        "turns a second",
        {
            "Hidden Command": lambda: random_turns(dl.games.hidden_command()),
            "our chess": lambda: random_turns(dl.games.chess()),
        },
        at_least=1,
        note="The twenty placements of the set-up take time, and count as no turns.",
    ),
    Measure(
        "notebook-rule",
        "Random Bomb Drop, with the bomb built in and written in a notebook",
        "turns a second",
        {
            "built in": lambda: random_turns(dl.games.bomb_drop()),
            "in a notebook": lambda: random_turns(notebook_bomb_drop()),
        },
        at_most=2.5,
        note="Both play the same games and count the same events.",
    ),
]
