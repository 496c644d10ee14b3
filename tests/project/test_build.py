"""The build's decisions, tried on a tiny package so that each is cheap."""

import os
import shutil
import sys
import zipfile

import pytest

pytestmark = pytest.mark.long

HOT = '''# mypyc: compiled
"""The hot module — with "quotes", a \\\\ and ??/ in its doc."""
from typing import Final, NamedTuple

from librt.vecs import vec
from mypy_extensions import i64

from designlab.cold import triple

FACES: Final = [1, 2]


class Pair(NamedTuple):
    """Two numbers."""

    low: int


class Die:
    """A die."""

    def __init__(self, sides: i64 = 6, *, faces: list[int] = FACES) -> None:
        self.sides = sides

    def roll(self, times: i64 = 1) -> int:
        """Roll it."""
        return triple(times)

    @property
    def top(self) -> int:
        """The highest face."""
        return self.sides

    @top.setter
    def top(self, value: int) -> None:
        self.sides = value


def fail() -> None:
    raise KeyError


def face(faces: vec[i64], index: i64) -> i64:
    return faces[index]
'''
COLD = """def triple(n: int) -> int:
    wrong: str = n
    return 3 * n

def later() -> None:
    import a_package_that_is_not_installed
"""
# The hints to the C compiler need these classes.
EQUIPMENT = """# mypyc: compiled
class Place:
    def __init__(self, name: str) -> None:
        self.name = name
"""
ACTIONS = """# mypyc: compiled
class Action:
    def __init__(self, name: str) -> None:
        self.name = name
        self.piece: object = None
        self.origin: object = None
        self.target: object = None
        self.value: object = None
        self.card: object = None

class _Copy(Action):
    pass
"""
ENGINE = {
    "core/__init__.py": "",
    "core/engine/__init__.py": "",
    "core/engine/actions.py": ACTIONS,
    "core/engine/equipment.py": EQUIPMENT,
}
STALE = ["build/lib/designlab/removed.py", "designlab/cold.so", "notebooks/.ipynb_checkpoints/a"]
PLAIN_FILES = {"__init__.py", "hot.py", "cold.py", "notebooks/tour.ipynb", *ENGINE}


@pytest.fixture
def toy(copy_project):
    project = copy_project()
    shutil.rmtree(project / "designlab")
    shutil.rmtree(project / "notebooks")
    files = {"designlab/__init__.py": "", "designlab/hot.py": HOT, "designlab/cold.py": COLD}
    files |= {f"designlab/{name}": text for name, text in ENGINE.items()}
    for name, text in {**files, "notebooks/tour.ipynb": "{}", **dict.fromkeys(STALE, "")}.items():
        (project / name).parent.mkdir(parents=True, exist_ok=True)
        (project / name).write_text(text, encoding="utf-8")
    return project


@pytest.fixture
def build(run, toy, tmp_path):
    """Call a build hook as pip would, and return the wheel, or the failure's text."""

    def call(hook="build_wheel", succeeds=True, **variables):
        out = tmp_path / "dist"
        shutil.rmtree(out, ignore_errors=True)
        script = f"from setuptools import build_meta; build_meta.{hook}({str(out)!r})"
        variables = {"DESIGNLAB_BUILD_CACHE": None, **variables}
        done = run(sys.executable, "-c", script, cwd=toy, succeeds=succeeds, **variables)
        return next(out.glob("*.whl")) if succeeds else done.stdout + done.stderr

    return call


def package_files(wheel):
    with zipfile.ZipFile(wheel) as archive:
        names = [name for name in archive.namelist() if ".dist-info/" not in name]
    return {name.removeprefix("designlab/") for name in names if "/_project/" not in name}


@pytest.fixture
def compiler_that_fails_on_the_library(tmp_path, c_compiler):
    """It compiles the small loaders, which leaves the build half done."""
    if os.name == "nt":
        pytest.skip("needs a shell script as the compiler")
    script = tmp_path / "half-cc"
    script.write_text('#!/bin/sh\ncase "$*" in *__native*) exit 1;; esac\nexec cc "$@"\n')
    script.chmod(0o755)
    return script


def test_switching_compilation_off_gives_a_pure_wheel_with_nothing_stale(build):
    wheel = build(DESIGNLAB_COMPILE=0)
    assert wheel.name.endswith("-py3-none-any.whl")
    assert package_files(wheel) == PLAIN_FILES


def test_a_failing_compiler_leaves_nothing_compiled(build, compiler_that_fails_on_the_library):
    wheel = build(CC=compiler_that_fails_on_the_library)
    assert wheel.name.endswith("-py3-none-any.whl")
    assert package_files(wheel) == PLAIN_FILES


def test_failure_is_an_error_when_compilation_is_demanded(build, toy):
    (toy / "designlab/hot.py").write_text(HOT + "wrong: str = 1\n", encoding="utf-8")
    failure = build(DESIGNLAB_COMPILE=1, succeeds=False)
    assert "did not compile" in failure
    assert "Incompatible types" in failure


def test_an_unknown_compile_setting_is_refused(build):
    assert "Set it to 0 or 1" in build(DESIGNLAB_COMPILE="no", succeeds=False)


def test_an_editable_install_is_never_compiled(build, toy):
    wheel = build("build_editable", DESIGNLAB_COMPILE=1)
    assert wheel.name.endswith("-py3-none-any.whl")
    assert [path.name for path in toy.glob("designlab/hot*")] == ["hot.py"]


@pytest.mark.usefixtures("c_compiler")
def test_marked_modules_compile_with_their_docs_and_never_from_a_stale_cache(
    build, toy, run, tmp_path
):
    cached = {"DESIGNLAB_COMPILE": 1, "DESIGNLAB_BUILD_CACHE": tmp_path / "cache"}
    build(**cached)
    build(**cached)
    assert len(list(tmp_path.glob("cache/designlab._engine__mypyc/*"))) == 1

    (toy / "designlab/hot.py").write_text(HOT.replace("(times)", "(times) + 1"), encoding="utf-8")
    wheel = build(**cached)
    assert not wheel.name.endswith("-any.whl")
    compiled = sorted(name.partition(".")[0] for name in package_files(wheel) - PLAIN_FILES)
    assert compiled == ["_engine__mypyc", "core/engine/actions", "core/engine/equipment", "hot"]
    shutil.unpack_archive(wheel, tmp_path / "site", "zip")
    line = HOT.splitlines().index("    raise KeyError") + 1
    checks = f"""if True:
        import inspect, traceback
        from designlab import hot
        assert not hot.__file__.endswith(".py")
        assert hot.Die().roll(2) == 7
        assert hot.__doc__ == 'The hot module \\u2014 with "quotes", a \\\\ and ??/ in its doc.'
        docs = [each.__doc__ for each in (hot.Pair, hot.Die, hot.Die.roll, hot.Die.top)]
        assert docs == ["Two numbers.", "A die.", "Roll it.", "The highest face."]
        assert str(inspect.signature(hot.Die)) == "(sides=6, *, faces=Ellipsis)"
        assert str(inspect.signature(hot.Die().roll)) == "(times=1)"
        try:
            hot.fail()
        except KeyError as error:
            frame = traceback.extract_tb(error.__traceback__)[-1]
        assert (frame.filename, frame.lineno) == ("designlab/hot.py", {line}), frame
    """
    run(sys.executable, "-c", checks, PYTHONPATH=tmp_path / "site")
