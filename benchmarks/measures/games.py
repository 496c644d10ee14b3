"""Whole random games, from a notebook and from the catalogue, beside OpenSpiel's in C++."""

from collections.abc import Callable

import notebook_games as own
import peers
from harness import Measure, Sample, rate

import designlab as dl


def random_games(game: dl.Game, games: int) -> Sample:
    def play(seed: int) -> int:
        return len(dl.playtest(game, "random", games, seed=seed, workers=1, progress=False))

    return rate(play)


def beside(
    name: str, title: str, ours: Callable[[], dl.Game], theirs: str, target: float, games: int
) -> Measure:
    return Measure(
        name,
        title,
        "games a second",
        {
            "designlab": lambda: random_games(ours(), games),
            "OpenSpiel": lambda: peers.open_spiel_games(theirs),
        },
        at_least=target,
        note="designlab runs dl.playtest, which keeps a row a game. OpenSpiel's rules are in C++, "
        "and a Python loop draws each action.",
    )


MEASURES = [
    beside("own-four", "Connect Four, in a notebook", own.connect_four, "connect_four", 1.5, 1000),
    beside("own-kuhn", "Kuhn poker, in a notebook", own.kuhn_poker, "kuhn_poker", 0.7, 1000),
    beside("own-loops", "Reversi, in a notebook, by loops", own.reversi, "othello", 0.1, 50),
    beside("own-queries", "The same, by queries", own.reversi_with_queries, "othello", 0.5, 300),
    beside("connect-four", "Connect Four", dl.games.connect_four, "connect_four", 3, 1000),
    beside("hex", "Hex, 7 by 7", dl.games.hex, "hex(board_size=7)", 3, 1000),
    beside("kuhn", "Kuhn poker", dl.games.kuhn_poker, "kuhn_poker", 1, 1000),
    beside("leduc", "Leduc poker", dl.games.leduc_poker, "leduc_poker", 1, 1000),
]
