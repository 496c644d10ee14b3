"""The compiled engine and its source give the same results from one seed."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import designlab as dl

SCRIPT = """
import designlab as dl
from designlab.bots import MCTS, Search

class Explosions(dl.Rule):
    def on_remove(self, pos, piece, cause):
        if cause == "capture":
            pos.remove(piece.square.shifted(1, 0), "blast")

games, bomb_drop = dl.games, dl.games.bomb_drop(queen_hit_points=2, optional_roll=True)
secret = dl.set_up(games.hidden_command(), seed=1)
print(dl.COMPILED)
for start, bots, count, turns in [
    (games.chess(), "random", 3, 1000),
    (bomb_drop, "random", 5, 1000),
    (bomb_drop.with_rules(Explosions()), "greedy", 1, 30),
    (bomb_drop, [Search(60), MCTS(60)], 1, 6),
    (games.breakthrough(5, 5), MCTS(20, rollouts=True), 1, 1000),
    (games.hidden_command(), "random", 2, 300),
    (secret, ["greedy", MCTS(40, worlds=2)], 1, 6),
    (games.connect_four(), "random", 5, 1000),
    (games.hex(), "random", 2, 1000),
    (games.leduc_poker(), "random", 9, 1000),
    (games.geister(), "random", 2, 1000),
    (games.pig(20), Search(30), 1, 1000),
    (games.risk_battle(5, 5), "random", 3, 1000),
]:
    results = dl.playtest(start, bots, count, seed=7, max_turns=turns, workers=1, progress=False)
    print(results.rows, results.match(0).state.text())
"""


def output_of(site):
    environment = {**os.environ, "PYTHONPATH": str(site)}
    command = [sys.executable, "-P", "-c", SCRIPT]
    return subprocess.check_output(command, env=environment, text=True).splitlines()


@pytest.mark.slow
def test_compiled_and_uncompiled_engines_play_the_same_games(tmp_path):
    if not dl.COMPILED:
        pytest.skip("it needs the compiled engine to compare the source with")
    package = Path(dl.__file__).parent
    binaries = shutil.ignore_patterns("*.so", "*.pyd", "__pycache__")
    shutil.copytree(package, tmp_path / "designlab", ignore=binaries)
    compiled, source = output_of(package.parent), output_of(tmp_path)
    assert (compiled[0], source[0]) == ("True", "False")
    assert compiled[1:] == source[1:]
    assert len(compiled) == 14


INTERRUPTED = """
import signal
from designlab.core.engine.steps import share_of_range

signal.signal(signal.SIGALRM, signal.default_int_handler)
for _ in range(50):
    try:
        signal.setitimer(signal.ITIMER_REAL, 0.002)
        while True:
            assert share_of_range(7**3000, 2 * 7**3000) == 1 << 61
    except KeyboardInterrupt:
        pass
"""


@pytest.mark.skipif(os.name == "nt", reason="needs a timer's signal")
def test_an_interrupt_while_long_integers_are_multiplied_is_only_an_interrupt():
    subprocess.run([sys.executable, "-c", INTERRUPTED], timeout=60, check=True)
