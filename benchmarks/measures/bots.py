"""What a designer waits on: bots that think."""

import peers
from harness import Measure, Sample, rate

import designlab as dl


def simulations(where: dl.Game | dl.State | dl.Match, bot: dl.bots.MCTS) -> Sample:
    def think(seed: int) -> int:
        dl.bots.choose(bot, where, seed)
        return bot.simulations

    return rate(think)


def mcts_measure(name: str, game: dl.Game, count: int, at_least: float) -> Measure:
    return Measure(
        f"mcts-{name}",
        f"MCTS on the first move of {game.name}",
        "simulations a second",
        {
            "designlab": lambda: simulations(game, dl.bots.MCTS(count, rollouts=True)),
            "OpenSpiel": lambda: peers.open_spiel_mcts(name, count),
        },
        at_least=at_least,
        note="Both use UCT with a solver, and one uniformly random rollout to the end of the game. "
        "OpenSpiel's search is all in C++.",
    )


def greedy_games() -> Sample:
    game = dl.games.bomb_drop()

    def play(seed: int) -> int:
        return len(dl.playtest(game, "greedy", 200, seed=seed, workers=1, progress=False).rows)

    return rate(play)


MEASURES = [
    mcts_measure("chess", dl.games.chess(claim_draws=True), 200, 4),
    mcts_measure("breakthrough", dl.games.breakthrough(), 2000, 1),
    Measure(
        "greedy",
        "Greedy Bomb Drop, beside OpenSpiel's random chess",
        "games a second",
        {"designlab": greedy_games, "OpenSpiel": lambda: peers.open_spiel_games("chess", 1)},
        at_least=2,
        note="Different work: OpenSpiel has no Bomb Drop, and is only the yardstick. A greedy bot "
        "tries every legal move, but its games are shorter.",
    ),
]
