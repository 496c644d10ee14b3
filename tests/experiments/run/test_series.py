"""Games that are played in a series have the rows that they have one by one."""

import pytest

import designlab as dl
from designlab.core.slices import finished
from designlab.experiments.run.plan import Tasks, planned, playing_task


@pytest.mark.parametrize(
    ("game", "bots", "turns"),
    [
        (dl.games.kuhn_poker(), "random", 100),
        (dl.games.pig(10, players=3), ["random", "greedy", "random"], 100),
        (dl.games.bomb_drop(), "random", 6),
    ],
)
@pytest.mark.parametrize("batch", [3, 1000])
def test_a_series_gives_the_same_rows(game, bots, turns, batch):
    plans, rows = [planned(game, bots, seed, turns, swap=True) for seed in (1, 2)], {}
    assert all(plan.policies() for plan in plans)
    tasks, numbers = Tasks(plans, rows, batch), range(196, 204)
    for task in numbers:
        while task not in rows:
            tasks.play(task, numbers.stop)
    assert rows == {task: finished(playing_task(plans, task)) for task in numbers}


def test_a_fault_is_laid_to_its_own_game_among_many_short_ones():
    class Unlucky(dl.Rule):
        die = dl.Roll("die", "d20")

        def offer(self, pos, actions):
            return ["go"]

        def resolve(self, pos, action):
            pos.end(pos.player, f"{1 // (pos.roll(self.die) - 13)}")

    game, faults = dl.Game("Luck", rules=[Unlucky()]), []
    for measures in (None, {"none": lambda state: 0}):
        with pytest.raises(dl.DesignLabError, match=r"Unlucky\.resolve") as caught:
            dl.playtest(game, "random", 500, seed=1, workers=1, measures=measures)
        faults.append((str(caught.value), len(caught.value.results)))
    assert faults[0] == faults[1]
    assert faults[0][1] > 1
