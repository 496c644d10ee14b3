"""What goes into a published page, and what is said when something cannot."""

import linecache
import shutil
import subprocess
import sys
import textwrap
from itertools import count
from pathlib import Path

import pytest

import designlab as dl
from designlab.sharing.publishing import publish
from designlab.sharing.publishing.function_source import source_of
from designlab.sharing.publishing.gathering import Gathered
from designlab.sharing.publishing.listing import published_names, published_source
from designlab.sharing.publishing.page_files import PageFiles
from designlab.sharing.publishing.rebuilding import Edition, rebuilt

STUDENT = Path(__file__).parent / "student"
CELLS = count()
USING = """
class House(dl.Rule):
    told = dl.GameVar(0)

    def setup(self, pos):
        self.told[pos] = {}

game = dl.games.tic_tac_toe().with_rules(House())
"""


def run(*cells):
    """Run cells as IPython does, with their text in `linecache`."""
    names = {"__name__": "__main__", "dl": dl}
    for cell in map(textwrap.dedent, cells):
        file = f"<cell {next(CELLS)}>"
        linecache.cache[file] = (0, None, cell.splitlines(keepends=True), file)
        exec(compile(cell, file, "exec"), names)
    return names


def gathered(game, **players):
    return Gathered(Edition(game, players, True))


@pytest.fixture
def no_runtime(monkeypatch, tmp_path):
    """Publishing in an empty folder, with all but Pyodide and the libraries."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(publish, "page_files", lambda data: PageFiles(data, "", False, ""))


WRITTEN = {
    "a value changed in place": ("N = [1]\nN += [2]\nN[0] = 5", "sum(N)", 7),
    "two lambdas on a line": ("f, g = lambda n: n, lambda n: -n", "10 * f(2) + g(1)", 19),
    "a lambda over lines": ("T = {'a': (lambda n:\n n\n + 1)}", "T['a'](1)", 2),
    "lambdas from a loop": ("F = [lambda n, k=k: n * k for k in (2, 3)]", "F[1](5)", 15),
    "a lambda in a lambda": ("f = lambda a: lambda b: a - b\ng = f(5)", "g(1) + f(9)(1)", 12),
    "a function defined again": (
        "def f(): return 1\ng = f\ndef f(): return 2",
        "g() * 10 + f()",
        12,
    ),
    "a recursive closure": (
        "def make():\n def f(n): return n and n + f(n - 1)\n return f\nf = make()",
        "f(3)",
        6,
    ),
    "a decorator": (
        (
            "import functools\ndef twice(f):\n @functools.wraps(f)\n def inner(): return 2 * f()\n"
            " return inner\n@twice\ndef f(): return 4"
        ),
        "f()",
        8,
    ),
    "a partial": ("from functools import partial\nf = partial(pow, 2)", "f(3)", 8),
    "a text at the margin": ("if 1:\n  def f():\n    return len('''é\nb''')", "f()", 3),
    "a default from a name since deleted": ("n = 3\ndef f(a=n): return a\ndel n", "f()", 3),
    "lazy annotations": (
        (
            "from __future__ import annotations\ndef f(a: Missing):\n def g(b: Missing): return b\n"
            " return g(a)"
        ),
        "f(1)",
        1,
    ),
    "dataclasses with a parent": (
        (
            "from dataclasses import *\nfrom typing import ClassVar\n@dataclass\nclass A:\n"
            " n: ClassVar[int] = 100\n a: int\n def b(self): return B(1, 20)\n"
            "@dataclass\nclass B(A):\n more: InitVar[int]\n c: list = field(default_factory=list)\n"
            " def __post_init__(self, more): self.c.append(more)"
        ),
        "A(0).b().c[0] + B.n + (replace(A(1), a=2) == A(2))",
        121,
    ),
    "an enum with attributes": (
        (
            "from enum import Enum\nclass Suit(Enum):\n RED = (1, 5)\n def __init__(self, _, n):\n"
            "  self.n = n\n @property\n def more(self): return self.n + 1\nS = {Suit.RED: 10}"
        ),
        "Suit.RED.more + S[Suit['RED']]",
        16,
    ),
    "a class with every sort of method": (
        (
            "import abc, functools\n@functools.total_ordering\nclass A(abc.ABC):\n"
            " __slots__ = ['n']\n def __init__(self, n): self.n = n\n"
            " def __lt__(self, other): return self.n < other.n\n"
            " @classmethod\n def one(cls): return cls(A.two() - 1)\n @staticmethod\n"
            " def two(): return 2\na = A(5)"
        ),
        "a.n + (a > A.one())",
        6,
    ),
    "a generic class": (
        (
            "from typing import *\nclass Box(Generic[TypeVar('T')]):\n n = 4\n"
            "class Row(TypedDict):\n n: int"
        ),
        "Row(n=Box().n)['n']",
        4,
    ),
    "another game": ("BASE = dl.games.hexapawn()", "len(BASE.start().actions())", 3),
    "dice": ("DIE = dl.dice('2d6')\nMORE = DIE + 1", "int(DIE.mean() + MORE.mean())", 15),
}


@pytest.mark.parametrize(("cell", "expression", "value"), WRITTEN.values(), ids=WRITTEN)
def test_what_students_write_is_made_again(cell, expression, value):
    names = run(cell, USING.format(expression))
    data = gathered(names["game"]).data
    names.clear()
    assert rebuilt(data).game.start().variable("told") == value


def test_only_what_the_game_uses_goes_in_and_all_of_that_is_listed():
    names = run(
        "KEY = 'sesame'; low = lambda: LIMITS['low']; print  # swordfish\nLIMITS = {'low': 2}",
        "class House(dl.Rule):\n    'The first draft.'",
        "def bot(view, rng, bias='left'): return view.actions()[0]\ndef unused(): return KEY",
        USING.format("low()"),
    )
    found = gathered(names["game"], O=names["bot"])
    for private in (b"sesame", b"swordfish", b"first draft", b"unused", b"with_rules(House"):
        assert private not in found.data
    assert set(published_names(found)) == {"House", "bot", "low", "LIMITS"}
    for line in ("LIMITS = {'low': 2}", "low = lambda: LIMITS['low']", "    told = GameVar(0)"):
        assert line in published_source(found).splitlines()


REFUSED = {
    "a library": ("import pytest as pt", "len(pt.__all__)", "House.setup uses `pt`.*pytest, which"),
    "its object": (
        "import pytest\nNEAR = [pytest.approx(1)]",
        "len(NEAR)",
        "`NEAR`.*list or a dict",
    ),
    "an import inside": ("def f():\n import scipy", "f() or 0", "f imports scipy"),
    "a generator": ("ODD = (n for n in [1])", "ODD and 1", "`ODD`.*cannot be put in a file"),
    "a widget": ("table = dl.Table(dl.games.pig())", "table.step", "`table`.*a widget"),
    "the environment": ("from os import environ", "len(environ)", "`environ`.*environment"),
    "globals()": ("N = 1", "globals()['N']", "House.setup uses `globals`.*in a dict"),
    "no source": ("exec('def f(): return 1')", "f()", "source of f cannot be found.*ordinary cell"),
}


@pytest.mark.parametrize(("cell", "expression", "message"), REFUSED.values(), ids=REFUSED)
def test_what_cannot_go_is_named_with_a_way_out(cell, expression, message):
    game = run(cell, USING.format(expression))["game"]
    with pytest.raises(dl.DesignLabError, match=message):
        gathered(game)


def test_a_file_edited_since_its_import_is_followed_or_refused(tmp_path):
    path, names = tmp_path / "rules.py", {}
    exec(compile("def f(n):\n    return n + 1\n", path, "exec"), names)
    path.write_text("# Moved down.\n\ndef f(n):\n    return n + 1\n")
    assert source_of(names["f"].__code__, "rules.py").line == 3
    path.write_text("def f(n):\n    return n - 1\n")
    linecache.checkcache()
    assert source_of(names["f"].__code__, "rules.py") is None


def test_an_error_in_a_published_rule_quotes_its_line():
    game = run("DIVISOR = 0", USING.format("1 // DIVISOR"))["game"]
    with pytest.raises(dl.RuleError, match=r"House.setup, line 6 \(self.told\[pos\] = 1 // DIV"):
        rebuilt(gathered(game).data).game.start()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("play.html", dl.games.pig()), "The game comes first"),
        ((dl.games.pig,), r"Call it: pig\(\)"),
        ((dl.Match(dl.games.pig()),), "this Match's .game"),
        ((dl.games.pig(), "play.json"), "'play.html'"),
        ((dl.games.pig(), "play.html", {"Player 2": "serch"}), "Did you mean 'search'"),
    ],
)
def test_bad_arguments_are_refused_at_once(no_runtime, arguments, message):
    with pytest.raises(dl.DesignLabError, match=message):
        dl.publish(*arguments)


def test_a_kernel_in_a_browser_says_where_to_publish(no_runtime, monkeypatch):
    monkeypatch.setattr(sys, "platform", "emscripten")
    with pytest.raises(dl.DesignLabError, match="Download the notebook"):
        dl.publish(dl.games.pig())


STALE = """
N = [1]
class House(dl.Rule):
    told = dl.GameVar(0)
    def prepare(self, game): self.n = N[0]
    def setup(self, pos): self.told[pos] = self.n
game = dl.games.tic_tac_toe().with_rules(House())
N[0] = 2
"""
UNLIKE = {
    "stale": ((STALE,), "played differently.*builds it again"),
    "random": (("import random", USING.format("random.randrange(10**6)")), "same way twice"),
    "a file": (
        ("import os\nPATH = os.path.abspath('n.txt')", USING.format("len(open(PATH).read())")),
        "setup opens n.txt, and a page has no files",
    ),
    "a bot": (
        ("game = dl.games.tic_tac_toe()\nplayers = {'O': lambda view, rng: missing}",),
        "bot lambda failed.*'missing' is not defined",
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize(("cells", "message"), UNLIKE.values(), ids=UNLIKE)
def test_a_copy_that_does_not_play_alike_is_not_written(no_runtime, cells, message):
    Path("n.txt").write_text("1")
    names = run(*cells)
    with pytest.raises(dl.DesignLabError, match=message):
        dl.publish(names["game"], "play.html", names.get("players"))
    assert not Path("play.html").exists()


SCRIPT = """
from designlab.sharing.publishing import page_files, publish
publish.page_files = lambda data: page_files.PageFiles(data, "", False, "")
print(dl.publish(land, "land.html", {"Blue": lambda view, rng: view.actions()[0]}).source)
"""


@pytest.mark.slow
def test_a_plain_script_publishes_a_game_from_its_own_module(tmp_path, monkeypatch):
    folder = shutil.copytree(STUDENT, tmp_path / "student")
    cell = (folder / "cells.txt").read_text().split("# %%\n")[4]
    (folder / "script.py").write_text(f"import designlab as dl\n{cell}{SCRIPT}")
    monkeypatch.delenv("PYTHONSAFEPATH", raising=False)
    command = [sys.executable, "script.py"]
    said = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    assert "the source of Settle, worth and WORTH." in " ".join(said.stdout.split()), said.stderr
    assert "'Port': 30" in said.stdout
    assert "Pitch tents" in (folder / "land.html").read_text(encoding="utf-8")
