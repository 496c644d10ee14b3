"""Whole games between the bots that look ahead, at their default budgets."""

from harness import Measure, Sample, rate

import designlab as dl
from designlab.bots.choice import seated
from designlab.bots.play_game import play_game

MAX_TURNS = 400


def games_a_second(game: dl.Game, bot: str) -> Sample:
    def play(seed: int) -> int:
        played = play_game(game.start(), seated(game, bot), seed, MAX_TURNS)
        assert played.fault is None
        return 1

    return rate(play)


def measure(name: str, game: dl.Game) -> Measure:
    return Measure(
        name,
        f"{game.name} between bots that look ahead",
        "games a second",
        {bot: lambda bot=bot: games_a_second(game, bot) for bot in ("search", "mcts")},
        note=f"Games are cut off after {MAX_TURNS} turns. Their lengths vary widely.",
        rounds=3,
        warm_up=False,
    )


MEASURES = [
    measure("bots-bomb-drop", dl.games.bomb_drop()),
    measure("bots-hidden-command", dl.games.hidden_command()),
]
