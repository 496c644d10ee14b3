"""A worker plays the rules that the kernel has, whatever has changed since it last played."""

import importlib
import sys
import textwrap
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import ExitStack
from multiprocessing import get_all_start_methods, get_context
from types import SimpleNamespace

import pytest

import designlab as dl
from designlab.experiments.run.playtest import SET_UPS

# Each game ends at once, for a reason that spells out what its rule read.
RULE = """
import designlab as dl

class Says(dl.Rule):
    {body}
    def offer(self, pos, actions):
        return ["say", "shout"]
    def resolve(self, pos, action):
        pos.end("A", f"said {{{reads}}}")

def build(size=1):
    return dl.Game("Saying", players=["A", "B"], rules=[Says()])

game = build()
"""


def rule(reads, body="pass"):
    return RULE.format(reads=reads, body=body)


class AtOnce:
    """A worker inside this process, as Dask's are with processes=False."""

    def submit(self, function, *arguments):
        future = Future()
        future.set_result(function(*arguments))
        return future


def dask_client(stack, folder, **options):
    distributed = pytest.importorskip("distributed")
    cluster = distributed.LocalCluster(
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
        local_directory=str(folder),
        **options,
    )
    stack.enter_context(cluster)
    return stack.enter_context(distributed.Client(cluster, set_as_default=False))


SLOW = [pytest.param(kind, marks=pytest.mark.slow) for kind in ("fork", "spawn", "dask")]


@pytest.fixture(scope="module", params=["at once", *SLOW])
def where(request, tmp_path_factory):
    """One worker for all the tests, so that each meets what the others left behind."""
    with ExitStack() as stack:
        if request.param == "at once":
            executor = AtOnce()
        elif request.param == "dask":
            executor = dask_client(stack, tmp_path_factory.mktemp("dask"), n_workers=1)
        elif request.param in get_all_start_methods():
            executor = stack.enter_context(ProcessPoolExecutor(1, get_context(request.param)))
        else:
            pytest.skip("needs fork")
        yield {"executor": executor}


class Notebook(dict):
    def __init__(self, folder):
        super().__init__(__name__="__main__", importlib=importlib, dl=dl)
        self.folder = folder

    def run(self, cell):
        exec(textwrap.dedent(cell), self)

    def write(self, name, text):
        (self.folder / name).parent.mkdir(exist_ok=True)
        (self.folder / name).write_text(textwrap.dedent(text))
        importlib.invalidate_caches()

    def says(self, where):
        there = dl.playtest(self["game"], "random", 4, seed=1, **where).rows
        assert there == dl.playtest(self["game"], "random", 4, seed=1, workers=1).rows
        (reason,) = {row.reason for row in there}
        return reason.removeprefix("said ")


@pytest.fixture
def notebook(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    yield Notebook(tmp_path)
    for name in [name for name in sys.modules if name.startswith("my_")]:
        del sys.modules[name]


pytestmark = pytest.mark.filterwarnings("error:Only one core", "error:The executor")

CHANGES = {
    "a global": ("N", "N = {}"),
    "a list in place": ("BOX[0]", "BOX[0] = {}"),
    "a dict in place": ("TABLE['n'][0]", "TABLE['n'][0] = {}"),
    "a helper": ("helper()", "def helper(): return {}"),
    "a class attribute": ("self.n", "Says.n = {}"),
    "a method": ("self._n()", "Says._n = lambda self: {}"),
    "a global found by name": ("globals()['N']", "N = {}"),
    "a rule that names its own game": ("N if game.name else 0", "N = {}"),
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_change_in_the_notebook_reaches_the_workers_and_so_does_its_undoing(
    notebook, where, change
):
    reads, cell = CHANGES[change]
    notebook.run("BOX, TABLE = [0], {'n': [0]}\n" + rule(reads))
    for value in (6, 2, 6):
        notebook.run(cell.format(value))
        assert notebook.says(where) == str(value)


def test_a_deleted_class_attribute_is_gone_from_the_workers(notebook, where):
    notebook.run(rule("getattr(self, 'n', 0)", "n = 6"))
    assert notebook.says(where) == "6"
    notebook.run("del Says.n")
    assert notebook.says(where) == "0"


def test_main_need_not_be_a_module(notebook, monkeypatch):
    """It is none in IPython 7, where a program starts the shell with variables of its own."""
    monkeypatch.setitem(sys.modules, "__main__", SimpleNamespace(__name__="__main__"))
    notebook.run("N = 6\n" + rule("N"))
    assert notebook.says({"executor": AtOnce()}) == "6"


def test_tables_keep_the_values_that_the_game_was_built_with(notebook, where):
    body = "def prepare(self, game): self.table = {game.board.squares[N]: [N]}"
    cell = rule("[(square.rank, n) for square, n in self.table.items()]", body)
    notebook.run("N = 3\n" + cell.replace("rules=", "board=dl.Grid(2, 2), rules="))
    built = notebook.says(where)
    notebook.run("N = 0")
    assert notebook.says(where) == built
    assert "[3]" in built


@pytest.mark.parametrize(
    "cell", ["Says.die = dl.Roll('die', 'd8')", "Says.setup = lambda self, pos: pos.end('B', 'x')"]
)
def test_a_class_that_would_build_another_game_is_played_in_the_kernel(notebook, where, cell):
    notebook.run(rule("self.die", "die = dl.Roll('die', [1, 2])"))
    before = notebook.says(where)
    notebook.run(cell)
    with pytest.warns(UserWarning, match=r"Says\.\w+ changed after Saying was built"):
        assert notebook.says(where) == before


def follow_a_file(notebook, where, monkeypatch):
    notebook.write("my_rules.py", "N = 6\n" + rule("N"))
    notebook.run("import my_rules; game = my_rules.game")
    assert notebook.says(where) == "6"
    notebook.write("my_rules.py", "N = 20\n" + rule("N + 1"))
    assert notebook.says(where) == "6"
    notebook.run("my_rules.N = 3")
    assert notebook.says(where) == "3"
    notebook.run("importlib.reload(my_rules)")
    assert notebook.says(where) == "20"
    notebook.run("game = my_rules.game")
    (notebook.folder / "my_rules.py").unlink()
    monkeypatch.chdir(notebook.folder.parent)
    assert notebook.says(where) == "21"


def test_a_file_is_played_as_it_was_imported(notebook, where, monkeypatch):
    follow_a_file(notebook, where, monkeypatch)


@pytest.mark.slow
def test_our_own_workers_play_a_file_as_it_was_imported(notebook, monkeypatch):
    follow_a_file(notebook, {"workers": 2}, monkeypatch)


@pytest.mark.parametrize("has_init", [True, False])
@pytest.mark.parametrize(
    "helper",
    [
        "import my_game.sizes\ndef n(): return my_game.sizes.N",
        "from . import sizes\ndef n(): return sizes.N",
        "from .sizes import size as n",
        "def n():\n    from .sizes import N\n    return N",
        "def m():\n def n():\n  import my_game.sizes as s\n  return s.N\n return n\nn = m()",
    ],
)
def test_a_packages_files_are_played_as_they_were_imported(notebook, where, helper, has_init):
    name = "my_game" if has_init else "my_folder"
    if has_init:
        notebook.write(f"{name}/__init__.py", "from .rules import game")
    notebook.write(f"{name}/sizes.py", "N = 6\ndef size(): return N")
    notebook.write(f"{name}/rules.py", helper.replace("my_game", name) + rule("n()"))
    notebook.run(f"from {name}.rules import game")
    assert notebook.says(where) == "6"
    notebook.write(f"{name}/sizes.py", "raise SystemError")
    notebook.run(f"import {name}.sizes; {name}.sizes.N = 2")
    assert notebook.says(where) == "2"


def test_a_file_may_hold_what_files_usually_hold(notebook, where):
    heading = """
        import abc, dataclasses, enum, functools, threading, typing
        import numpy as np

        LOCK = threading.Lock()
        class Suit(enum.Enum):
            RED = 1
            def twice(self): return 2 * self.value
        class Pair(typing.NamedTuple):
            suit: Suit
        class Base(abc.ABC):
            def one(self): return 1
        @dataclasses.dataclass(frozen=True)
        class Card(Base):
            pair: Pair
            tags: list = dataclasses.field(default_factory=list, hash=False)
            @functools.cached_property
            def worth(self): return self.pair.suit.twice() + super().one()
        @functools.cache
        def total(n): return n and n + total(n - 1)
        PAIRS = {Pair(Suit.RED): np.arange(5)}
    """
    notebook.write("my_cards.py", heading)
    reads = "[(c.total(c.Card(pair).worth), int(n.sum())) for pair, n in c.PAIRS.items()]"
    notebook.run("import my_cards as c\n" + rule(reads))
    notebook.write("my_cards.py", "")
    assert notebook.says(where) == "[(6, 10)]"


def test_a_rule_that_needs_what_cannot_be_copied_is_played_in_the_kernel(notebook, where):
    notebook.write(
        "my_rules.py", "import threading\nLOCK = threading.Lock()" + rule("LOCK.locked()")
    )
    notebook.run("from my_rules import game")
    with pytest.warns(UserWarning, match=r"(?s)workers=1.*LOCK.*my_rules\.py"):
        assert notebook.says(where) == "False"


def test_every_experiment_takes_its_bots_and_measures_from_the_kernel(notebook, where):
    text = """
        PICK = 0
        def bot(view, rng): return view.actions()[PICK]
        def marks(state): return len(state.pieces()) + PICK
        def corner(state): return state.turn == 2 and state["a1"] is None and PICK < 0
    """
    notebook.write("my_bots.py", text)
    notebook.run("import my_bots; my_bots.PICK = -1")
    notebook.write("my_bots.py", "")
    own, game = notebook["my_bots"], dl.games.tic_tac_toe()
    bots, variants = [own.bot, "random"], {"free": game, "centre": game.start().play("b2")}

    def played(**where):
        where |= {"games": 4, "seed": 1}
        return (
            dl.compare(variants, bots, measures=own.marks, **where).to_csv(),
            dl.sweep(dl.games.pig, target=[4, 6], bots=bots, max_turns=4, **where).to_csv(),
            dl.tournament(game, bots=bots, **where).to_csv(),
            dl.find(game, own.corner, bots, **where).state.text(),
        )

    assert played(**where) == played(workers=1)


def test_a_board_of_the_designers_own_class_keeps_its_class(notebook, where):
    notebook.run("""
        class Island(dl.Grid):
            def __init__(self, coast):
                self.coast = coast
                super().__init__(2, 3)
            def shore(self): return self.coast + self.height
    """)
    notebook.run(rule("pos.board.shore()").replace("rules=", "board=Island(4), rules="))
    assert notebook.says(where) == "7"


def test_endings_and_events_may_be_named_by_an_enum(notebook, where):
    notebook.run("import enum\nWord = enum.StrEnum('Word', ['hush'])")
    notebook.run(rule("0").replace('f"said {0}"', "pos.note(Word.hush) or Word.hush"))
    assert notebook.says(where) == "hush"


def test_a_game_that_goes_another_way_on_a_worker_is_played_in_the_kernel(
    notebook, where, monkeypatch
):
    if isinstance(where["executor"], AtOnce):
        where = {"executor": Patched()}
    else:
        where["executor"].submit(int).result()  # so that it forks before the change
    monkeypatch.setattr("designlab.experiments.run.snapshot._SECONDS_OF_REPLAYS", 600)
    monkeypatch.setattr(textwrap, "limit", 6, raising=False)
    notebook.run("import textwrap\n" + rule("getattr(textwrap, 'limit', 2)"))
    with pytest.warns(UserWarning, match="another way on a worker"):
        assert notebook.says(where) == "6"


class Patched(AtOnce):
    def submit(self, function, *arguments):
        with pytest.MonkeyPatch.context() as patch:
            patch.delattr(textwrap, "limit")
            return super().submit(function, *arguments)


def test_a_bot_that_draws_from_random_stays_on_the_workers(notebook, where):
    notebook.run("import random\ndef bot(view, rng): return random.choice(view.actions())")
    assert len(dl.playtest(dl.games.tic_tac_toe(), notebook["bot"], 9, **where)) == 9


COUNTING = "SEEN = []\n" + rule("SEEN.append(1) or len(SEEN)")


def test_games_that_remember_each_other_are_played_in_the_kernel(notebook, where):
    notebook.write("my_rules.py", COUNTING)
    notebook.run("from my_rules import game, SEEN")
    here = dl.playtest(notebook["game"], "random", 9, seed=1, workers=1)
    notebook["SEEN"].clear()
    with pytest.warns(UserWarning, match=r"depends on the games before it.*my_rules\.py"):
        assert dl.playtest(notebook["game"], "random", 9, seed=1, **where).rows == here.rows


def test_a_log_does_not_keep_games_from_the_workers(notebook, where):
    notebook.run("LOG = []\n" + rule("LOG.append(1)"))
    assert len(dl.playtest(notebook["game"], "random", 9, **where)) == 9
    assert notebook["LOG"] == []


def in_background(game, **where):
    run = SET_UPS[dl.playtest](game, "random", 40, seed=1, **where).run
    return run, run.slices(16)


def test_two_experiments_on_one_executor_keep_their_own_rules(notebook, where):
    notebook.run("N = 6\n" + rule("N"))
    first, its_slices = in_background(notebook["game"], **where)
    notebook.run("N = 2")
    second, other_slices = in_background(notebook["game"], **where)
    notebook.run("N = 0")
    while [next(its_slices, "end"), next(other_slices, "end")] != ["end", "end"]:
        pass
    endings = [[row.reason for row in run.results()[0].rows] for run in (first, second)]
    assert endings == [["said 6"] * 40, ["said 2"] * 40]
    assert notebook.says({"workers": 1}) == "0"


@pytest.mark.parametrize("place", [{}, {"workers": 1}, {"executor": AtOnce(), "workers": 1}])
def test_a_run_in_the_background_keeps_its_rules_through_a_change_and_a_stop(notebook, place):
    notebook.run("N = 6\n" + rule("N"))
    run, slices = in_background(notebook["game"], **place)
    while run.done < 3:
        next(slices)
    notebook.run("N = 2")
    next(slices)
    slices.close()
    assert run.done < 40
    list(run.slices(16))
    assert [row.reason for row in run.results()[0].rows] == ["said 6"] * 40


def test_a_run_in_the_background_still_fills_the_designers_list():
    seen = []
    _, slices = in_background(dl.games.tic_tac_toe(), measures=lambda s: seen.append(1), workers=1)
    list(slices)
    assert len(seen) == 40


@pytest.fixture
def one_core(monkeypatch):
    monkeypatch.setattr("designlab.experiments.run.workers.usable_cores", lambda: 1)
    monkeypatch.setattr("designlab.experiments.run.workers._SECONDS_WITH_NO_WORKER", 0)


def finish_after(breaking, executor, cause, done=3):
    game = dl.games.tic_tac_toe()
    run, slices = in_background(game, executor=executor)
    while run.done < done:
        next(slices)
    breaking()
    with pytest.warns(UserWarning, match=f"executor broke.*({cause})"):
        list(slices)
    assert run.results()[0].rows == dl.playtest(game, "random", 40, seed=1, workers=1).rows


@pytest.mark.slow
@pytest.mark.usefixtures("one_core")
@pytest.mark.parametrize("done", [0, 3])
@pytest.mark.parametrize("failure", ["cluster", "client", "no worker"])
def test_a_failed_cluster_is_named_and_loses_no_game(tmp_path, failure, done):
    with ExitStack() as stack:
        client = dask_client(stack, tmp_path, n_workers=1, processes=False, protocol="tcp")
        breaking, cause = {
            "cluster": (client.cluster.close, "closed"),
            "client": (client.close, "client is closed"),
            "no worker": (lambda: client.sync(_close_workers, client.cluster), "has no worker"),
        }[failure]
        finish_after(breaking, client, cause, done)


async def _close_workers(cluster):
    for worker in cluster.workers.values():
        await worker.close()


@pytest.mark.slow
@pytest.mark.usefixtures("one_core")
def test_a_cluster_that_grows_on_demand_is_waited_for_aloud(tmp_path):
    with ExitStack() as stack:
        client = dask_client(stack, tmp_path, n_workers=0, processes=False, protocol="tcp")
        run, slices = in_background(dl.games.tic_tac_toe(), executor=client, workers=1)
        with pytest.warns(UserWarning, match="wait for one to join") as heard:  # noqa: PT031
            while not any("Dask" in str(warning.message) for warning in heard):
                next(slices)
        client.cluster.scale(1)
        list(slices)
    assert run.done == 40


@pytest.mark.slow
@pytest.mark.usefixtures("one_core")
@pytest.mark.parametrize("done", [0, 3])
def test_a_pool_that_is_shut_down_loses_no_game(done):
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        finish_after(lambda: pool.shutdown(cancel_futures=True), pool, "shutdown|cancelled", done)


@pytest.mark.slow
def test_a_game_that_kills_dask_workers_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr("designlab.experiments.run.workers.usable_cores", lambda: 1)
    monkeypatch.setattr("designlab.experiments.run.workers._SECONDS_WITH_NO_WORKER", 600)
    notebook = Notebook(tmp_path)
    notebook.run("import os\n" + rule("os._exit(1)"))
    with ExitStack() as stack:
        config = pytest.importorskip("dask").config
        stack.enter_context(config.set({"distributed.scheduler.allowed-failures": 0}))
        client = dask_client(stack, tmp_path, n_workers=1)
        with (
            pytest.warns(UserWarning, match="Dask worker.*died"),
            pytest.raises(dl.RuleError, match=r"Game 0 \(seed \d+\) kills each worker"),
        ):
            dl.playtest(notebook["game"], "random", 1, executor=client)
