"""Whether the challenger warns where the first release's search plays badly, and only there.

Run it compiled: python scripts/compiled.py --run benchmarks/challenger.py
"""

import argparse
from dataclasses import dataclass
from time import process_time

from ladder import SEED, heading, row
from strength_games import GAMES

import designlab as dl
from designlab.bots.estimate import evaluator
from designlab.bots.search.alpha_beta import AlphaBeta, IterativeDeepening
from designlab.bots.search.evaluation import Evaluator, piece_worth

WEAK_AT = {name: GAMES[name] for name in ("Skirmish", "Ur", "Can't Stop")}
WEAK_AT["Connect Four"] = dl.games.connect_four().replace(kinds=[dl.Kind("disc")])
SOUND_AT = {
    "Bomb Drop": dl.games.bomb_drop(),
    "Breakthrough": dl.games.breakthrough(),
    "Pig": dl.games.pig(),
}


@dataclass(frozen=True)
class FirstSearch(dl.bots.Search):
    """It counts material in every game. These games have no secrets."""

    def _best(self, view, stream, actions, worlds):
        seat, noise = view.game.equipment.seat(view.player), stream.draw()
        worth = piece_worth(view.game.equipment, True)
        judge = evaluator(view.game, seat, noise)
        if worth.decisive:
            judge = Evaluator(worth, worth.decisive, seat, noise)
        search = IterativeDeepening(AlphaBeta(judge), worlds, [actions])
        while not search.run(self.positions, 30, self.positions):
            yield
        return actions[search.best]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=[*WEAK_AT, *SOUND_AT], help="the games")
    heading("Game", "Challenger's score", "Verdict", "As expected", "CPU seconds")
    for name in parser.parse_args().names:
        results = dl.Results((WEAK_AT | SOUND_AT)[name], [], bots=[FirstSearch()] * 2, seed=SEED)
        started = process_time()
        found = results.challenge(workers=1, progress=False)
        verdict = "beaten" if found.beaten else "stood up" if found.stood_up else "cannot tell"
        is_right = found.beaten == (name in WEAK_AT)
        row(
            name, found.score, verdict, "yes" if is_right else "NO", round(process_time() - started)
        )
