"""Workers, executors, interrupts and faults."""

import os
import signal
import subprocess
import sys
import textwrap
from concurrent.futures import Future, ProcessPoolExecutor, ThreadPoolExecutor
from io import StringIO
from multiprocessing import get_context
from threading import Lock

import pytest

import designlab as dl
from designlab.experiments.run import progress, runner


def notebook_experiment(**where):
    """A rule, a bot and a measure that no other process could import."""

    class Craters(dl.Rule):
        crater = dl.SquareVar(blocks=True)

        def on_event(self, pos, event):
            if event.name == "miss":
                self.crater[pos, event.square] = 1

    def timid(view, rng):
        return rng.choice(view.actions()[:5])

    variants = {
        "craters": dl.games.bomb_drop().with_rules(Craters()),
        "later": dl.games.bomb_drop(queen_hit_points=2).start().play("bomb d1"),
        "secret": dl.games.hidden_command(),
    }
    measures = {"pieces": lambda state: len(state.pieces())}
    found = dl.compare(
        variants, [timid, "random"], 8, seed=3, max_turns=8, measures=measures, **where
    )
    return [results.rows for results in found.results.values()]


def process_ids(**where):
    measure = {"process": lambda state: os.getpid()}
    results = dl.playtest(dl.games.tic_tac_toe(), "random", 6, measures=measure, **where)
    return {row.measures["process"] for row in results.rows}


def faulty_game():
    class Brittle(dl.Rule):
        def start_turn(self, pos):
            if pos.turn == 9 and pos["b2"] is None:
                raise KeyError("centre")

    return dl.games.tic_tac_toe().with_rules(Brittle())


def dying_once(marker):
    """A measure that kills the first process to reach a drawn game."""

    def measure(state):
        if state.outcome.winner is None and not marker.exists():
            marker.touch()
            os._exit(1)

    return measure


class Backwards:
    """An executor that plays at once, but hands over every other batch late."""

    def __init__(self):
        self.held = None

    def submit(self, function, *arguments):
        future, result = Future(), function(*arguments)
        if self.held is None and arguments[1].stop < 12:
            self.held = future, result
            return future
        future.set_result(result)
        if self.held is not None:
            self.held[0].set_result(self.held[1])
            self.held = None
        return future


@pytest.fixture(scope="module")
def rows_played_here():
    return notebook_experiment(workers=1)


def test_a_short_run_stays_in_this_process(monkeypatch):
    monkeypatch.setattr(runner, "perf_counter", lambda: 0.0)
    assert process_ids() == {os.getpid()}


@pytest.mark.slow
def test_a_long_run_moves_to_every_usable_core_with_the_same_rows(monkeypatch, rows_played_here):
    ticks = iter(range(10**9))
    monkeypatch.setattr(runner, "perf_counter", lambda: next(ticks) / 10)
    monkeypatch.setattr(runner, "usable_cores", lambda: 2)
    pools = []
    monkeypatch.setattr(
        runner, "WorkerPool", lambda *a, c=runner.WorkerPool: pools.append(c(*a)) or pools[-1]
    )
    assert notebook_experiment() == rows_played_here
    assert [pool.size for pool in pools] == [2]


def test_a_run_that_cannot_be_sent_stays_here_unless_workers_were_asked_for(monkeypatch, toys):
    lock = Lock()
    measures = {"locked": lambda state: lock.locked()}
    with pytest.raises(dl.DesignLabError, match="workers=1"):
        dl.playtest(toys.toss(), games=4, measures=measures, workers=2)
    monkeypatch.setattr(runner.Run, "_is_long", lambda *_: True)
    monkeypatch.setattr(runner, "usable_cores", lambda: 2)
    with pytest.warns(UserWarning, match="Only one core"):
        assert len(dl.playtest(toys.toss(), games=4, measures=measures)) == 4


@pytest.mark.skipif(not hasattr(os, "sched_setaffinity"), reason="needs Linux")
def test_only_the_cores_that_the_process_may_use_are_counted():
    allowed = os.sched_getaffinity(0)
    try:
        os.sched_setaffinity(0, {min(allowed)})
        assert runner.usable_cores() == 1
    finally:
        os.sched_setaffinity(0, allowed)


def test_a_cgroups_quota_limits_the_cores(monkeypatch):
    pytest.importorskip("loky")
    quota, exists, opened = "/sys/fs/cgroup/cpu.max", os.path.exists, open
    monkeypatch.setattr(os, "cpu_count", lambda: 64)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(64), raising=False)
    monkeypatch.setattr(os.path, "exists", lambda path: path == quota or exists(path))
    monkeypatch.setattr(
        "builtins.open",
        lambda path, *a, **k: StringIO("300000 100000") if path == quota else opened(path, *a, **k),
    )
    assert runner.usable_cores() == 3


@pytest.mark.slow
def test_workers_are_always_used_and_give_the_same_rows(rows_played_here):
    assert notebook_experiment(workers=3) == rows_played_here
    assert os.getpid() not in process_ids(workers=2)


@pytest.mark.slow
def test_bots_that_guess_at_secrets_guess_alike_in_a_worker():
    state = dl.set_up(dl.games.hidden_command(), seed=1)
    here, there = (dl.playtest(state, "greedy", 4, seed=1, max_turns=6, workers=n) for n in (1, 2))
    assert here.rows == there.rows


def test_threads_and_batches_out_of_order_give_the_same_rows(rows_played_here):
    with ThreadPoolExecutor(3) as threads:
        assert notebook_experiment(executor=threads) == rows_played_here
    assert notebook_experiment(executor=Backwards(), workers=2) == rows_played_here


@pytest.mark.slow
def test_a_plain_process_pool_is_used_and_left_running(rows_played_here):
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        assert notebook_experiment(executor=pool) == rows_played_here
        assert process_ids(executor=pool) == {pool.submit(os.getpid).result()}


@pytest.mark.slow
def test_a_dask_cluster_gives_the_same_rows_though_a_worker_dies(rows_played_here, tmp_path):
    distributed = pytest.importorskip("distributed")
    loopback = "127.0.0.1:0"
    cluster = distributed.LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=loopback,
        scheduler_kwargs={"dashboard": False},
        local_directory=str(tmp_path),
    )
    with cluster, distributed.Client(cluster, set_as_default=False) as client:
        assert notebook_experiment(executor=client) == rows_played_here
        assert process_ids(executor=client) <= set(client.run(os.getpid).values())
        game, measure = dl.games.tic_tac_toe(), dying_once(tmp_path / "died")
        results = dl.playtest(game, "random", 40, seed=1, measures=measure, executor=client)
    assert (tmp_path / "died").exists()
    assert results.rows == dl.playtest(game, "random", 40, seed=1, workers=1).rows


@pytest.mark.slow
def test_a_killed_worker_loses_no_game(tmp_path):
    game, measure = dl.games.tic_tac_toe(), dying_once(tmp_path / "died")
    results = dl.playtest(game, "random", 60, seed=1, measures=measure, workers=2)
    assert (tmp_path / "died").exists()
    assert results.rows == dl.playtest(game, "random", 60, seed=1, workers=1).rows


@pytest.mark.slow
def test_a_broken_executor_loses_no_game(tmp_path, monkeypatch):
    monkeypatch.setattr("designlab.experiments.run.workers.usable_cores", lambda: 1)
    game, measure = dl.games.tic_tac_toe(), dying_once(tmp_path / "died")
    with (
        ProcessPoolExecutor(1, get_context("spawn")) as pool,
        pytest.warns(UserWarning, match="executor broke"),
    ):
        results = dl.playtest(game, "random", 30, seed=1, measures=measure, executor=pool)
    assert results.rows == dl.playtest(game, "random", 30, seed=1, workers=1).rows


@pytest.mark.slow
def test_a_game_that_kills_every_worker_is_named():
    game = dl.games.tic_tac_toe()
    draw = dl.playtest(game, "random", 30, seed=1, workers=1).where(winner=None).rows[0]

    def fatal(state):
        return state.outcome.winner is None and os._exit(1)

    with pytest.raises(dl.RuleError, match=rf"Game {draw.number} \(seed {draw.seed}\)") as caught:
        dl.playtest(game, "random", 30, seed=1, measures=fatal, workers=2)
    assert len(caught.value.results) >= draw.number


@pytest.mark.parametrize(
    "where",
    [
        {"workers": 1},
        {"executor": Backwards()},
        pytest.param({"workers": 2}, marks=pytest.mark.slow),
    ],
)
def test_a_rule_that_raises_gives_its_seed_and_a_replay_up_to_the_fault(where):
    sound = dl.playtest(dl.games.tic_tac_toe(), "random", 100, seed=1, workers=1)
    long = sound.where(lambda game: game.turns >= 8).rows
    first = next(row for row in long if sound.match(row.number).line()[8].state["b2"] is None)
    with pytest.raises(dl.RuleError, match=r"Brittle\.start_turn.*KeyError") as caught:
        dl.playtest(faulty_game(), "random", 100, seed=1, **where)
    error = caught.value
    assert f"game {first.number} (seed {first.seed})" in str(error)
    assert isinstance(error.__cause__, KeyError)
    assert error.results.rows[: first.number] == sound.rows[: first.number]
    assert (error.seed, error.match.state.turn) == (first.seed, 8)
    with pytest.raises(dl.RuleError, match="KeyError"):
        error.match.play(sound.match(first.number).line()[8].notation)


def test_find_gives_the_same_game_on_any_executor():
    game = dl.games.tic_tac_toe()
    here = dl.find(game, "full board", "random", seed=1, workers=1)
    assert dl.find(game, "full board", "random", seed=1, executor=Backwards()).seed == here.seed


def test_an_interrupt_keeps_the_finished_games(toys, capsys):
    calls = iter(range(99))

    def interrupt(state):
        if next(calls) == 7:
            signal.raise_signal(signal.SIGINT)

    results = dl.playtest(toys.toss(), games=50, seed=1, measures=interrupt, workers=1)
    assert results.rows == dl.playtest(toys.toss(), games=7, seed=1, workers=1).rows
    assert "7 of 50 games were finished" in capsys.readouterr().err
    assert "7 games of 50" in repr(results)


def test_a_long_run_shows_a_progress_bar_unless_told_not_to(toys, capsys, monkeypatch):
    monkeypatch.setattr(progress, "_SECONDS_BEFORE_A_BAR", -1)
    dl.playtest(toys.toss(), games=5, workers=1, progress=False)
    assert capsys.readouterr().err == ""
    dl.playtest(toys.toss(), games=5, workers=1)
    assert "/5 [" in capsys.readouterr().err


# It has no __main__ guard, as a student's script would not. Each worker says when it has finished
# a second batch, by which time the parent has its first.
ENDLESS = """
    import os
    import designlab as dl

    played = []

    def announce(state):
        played.append(1)
        if len(played) == 100:
            os.write(1, b"playing\\n")

    game = dl.games.tic_tac_toe()
    results = dl.playtest(game, "random", 10**6, seed=1, measures=announce, workers=2)
    print("kept", 0 < len(results) < 10**6, results.match(results.rows[0].number).seed > 0)
"""


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="needs process groups")
@pytest.mark.parametrize("ending", ["Ctrl-C", "killed"])
def test_no_process_outlives_its_parent(tmp_path, ending):
    (tmp_path / "script.py").write_text(textwrap.dedent(ENDLESS))
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    command = [sys.executable, "script.py"]
    with subprocess.Popen(command, cwd=tmp_path, start_new_session=True, **pipes) as parent:
        assert [parent.stdout.readline() for _ in range(2)] == ["playing\n"] * 2
        if ending == "killed":
            parent.kill()
        else:
            os.killpg(parent.pid, signal.SIGINT)
        # Every descendant holds these pipes, so they close only when the last has gone.
        output, errors = parent.communicate(timeout=60)
    if ending == "Ctrl-C":
        assert (output, parent.returncode) == ("kept True True\n", 0)
        assert "Traceback" not in errors
    else:
        assert parent.returncode == -signal.SIGKILL
