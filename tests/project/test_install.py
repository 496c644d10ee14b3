"""The real package, installed as users install it, on a PATH with no Node."""

import importlib.machinery
import os
import re
import sys
import zipfile
from pathlib import Path
from urllib.parse import quote

import pytest

from designlab import DesignLabError
from designlab.cli import _require
from designlab.display.typst import typeset
from designlab.sharing.own_source import source_archive
from designlab.sharing.repository import _readme

posix = pytest.mark.skipif(os.name == "nt", reason="hides programs by symbolic links")

# The pip that Python 3.11.7 comes with, whose parser is stricter about URLs than later ones.
OLD_PIP = "pip==23.2.1"
PIP_COMMAND = re.compile(r"(?:python -m )?pip install [^`\n]+")
NODE = r"node(js)?|npm|npx|yarn|corepack"
COMPILERS = r"(.*-)?(cc|gcc|clang|c\+\+|g\+\+)(-.*)?"
EXTENSION = importlib.machinery.EXTENSION_SUFFIXES[0]


@pytest.fixture(scope="module")
def commands(checkout):
    """Every pip command that the manual, a shared folder's README or an error message gives."""
    texts = [page.read_text(encoding="utf-8") for page in manual(checkout)]
    texts.append(_readme("A game", [], None))
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(sys.modules, "typst", None)
        with pytest.raises(DesignLabError) as no_typst:
            typeset("kit.typ", {}, "pdf")
    with pytest.raises(SystemExit) as no_module:
        _require("absent", "It")
    texts.append(str(no_typst.value))
    found = [command for text in texts for command in PIP_COMMAND.findall(text)]
    found.append(str(no_module.value).splitlines()[-1].strip().replace("absent", "jupyterlab"))
    return list(dict.fromkeys(found))


def manual(checkout):
    return [checkout / "README.md", *sorted(checkout.glob("docs/*.md"))]


def the_one_with(words, commands):
    (command,) = [command for command in commands if words in command]
    return command


def test_commands_read_the_same_in_cmd_exe(checkout, commands):
    text = "".join(page.read_text(encoding="utf-8") for page in manual(checkout))
    blocks = "".join(re.findall(r"(?s)```sh\n(.*?)```", text))
    assert len(commands) >= 10
    for command in commands + blocks.splitlines():
        # cmd.exe has no single quotes, comments or $, and expands % even inside quotes.
        assert not re.search(r"['#$^<>|;]", re.sub(r'"[^"]*"', "", command)), command
        assert "%" not in command
    for command in commands:
        # Nor may a Unix shell take an extra's brackets for a pattern.
        assert "[" not in re.sub(r'"[^"]*"', "", command), command


def path_without(pattern, folder):
    """A PATH with every program of the real one but those whose names match."""
    for source in filter(Path.is_dir, map(Path, os.get_exec_path())):
        for program in source.iterdir():
            link = folder / program.name
            if not re.fullmatch(pattern, program.name) and not link.is_symlink():
                link.symlink_to(program.absolute())
    return folder


@pytest.fixture(scope="module")
def no_node(tmp_path_factory):
    # Under run.py the cache already holds this source's build, so the C is not compiled again.
    cache = os.environ.get("DESIGNLAB_BUILD_CACHE") or tmp_path_factory.mktemp("cache")
    path = path_without(NODE, tmp_path_factory.mktemp("bin"))
    return {"PATH": path, "DESIGNLAB_BUILD_CACHE": cache}


@pytest.fixture(scope="module")
def project(copy_project):
    return copy_project()


@pytest.fixture(scope="module")
def environment(run, tmp_path_factory):
    folder = tmp_path_factory.mktemp("venv")
    run(sys.executable, "-m", "venv", folder)
    run(folder / "bin" / "python", "-m", "pip", "install", OLD_PIP)
    return folder / "bin"


@pytest.fixture
def shell(run, environment):
    """Run a line as someone would type it with the environment activated."""

    def typed(command, **keywords):
        path = f"{environment}{os.pathsep}{keywords.pop('PATH', os.environ['PATH'])}"
        return run("/bin/sh", "-c", command, PATH=path, **keywords)

    return typed


@pytest.fixture
def install(run, shell, environment):
    """Install into an environment that has nothing but what the commands themselves ask for."""

    def pip_install(command, **keywords):
        run(environment / "python", "-m", "pip", "uninstall", "--yes", "designlab")
        shell(command, **keywords)
        assert "FOLDER" in run(environment / "designlab", "lab", "--help").stdout
        (package,) = environment.parent.glob("lib/*/site-packages/designlab")
        return {
            path.relative_to(package).as_posix()
            for path in package.rglob("*")
            if path.is_file() and path.suffix != ".pyc"
        }

    return pip_install


@pytest.fixture(scope="module")
def source_files(project):
    """What every install holds: the package's files of every kind, notebooks and build files."""
    files = {path.relative_to(project / "designlab") for path in project.glob("designlab/**/*.*")}
    files |= {path.relative_to(project) for path in project.glob("notebooks/**/*.*")}
    for pattern in ("*.toml", "setup.py", "README.md", "LICENSE", "build_support/*.py", "binder/*"):
        files |= {"_project" / path.relative_to(project) for path in project.glob(pattern)}
    return {path.as_posix() for path in files}


@pytest.fixture(scope="module")
def compiled_files(project, source_files):
    marked = {
        name.removesuffix(".py") + EXTENSION
        for name in source_files
        if name.endswith(".py") and not name.startswith(("notebooks/", "_project/"))
        if (project / "designlab" / name).read_bytes().startswith(b"# mypyc: compiled\n")
    }
    return source_files | marked | {"_engine__mypyc" + EXTENSION}


@pytest.mark.long
@posix
@pytest.mark.usefixtures("c_compiler")
def test_an_sdist_builds_a_wheel_that_installs_compiled(
    run, project, commands, no_node, install, environment, play_installed, compiled_files, tmp_path
):
    dist = tmp_path / "dist"
    # This makes the sdist, and then the wheel from that alone, as pip does to install an sdist.
    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", dist, project, **no_node)
    (wheel,) = dist.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        tops = {name.partition("/")[0] for name in archive.namelist()}
    assert {top for top in tops if not top.endswith(".dist-info")} == {"designlab"}
    command = the_one_with("FILE", commands).replace("FILE", wheel.name)
    assert install(command, cwd=tmp_path, **no_node) == compiled_files
    assert play_installed(environment / "python", **no_node) is True


@pytest.mark.long
@posix
def test_a_git_url_installs_as_plain_python_with_no_compiler(
    run,
    commands,
    require_program,
    checkout,
    copy_project,
    install,
    environment,
    play_installed,
    source_files,
):
    git, repository = require_program("git"), copy_project()
    (repository / ".gitignore").write_bytes((checkout / ".gitignore").read_bytes())
    author = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for command in (["init"], ["add", "."], [*author, "commit", "--no-gpg-sign", "-m", "test"]):
        run(git, *command, cwd=repository)
    (bare := repository.parent / "bin").mkdir()
    path_without(f"{NODE}|{COMPILERS}", bare)
    variables = {"PATH": bare, "CC": "cc", "DESIGNLAB_BUILD_CACHE": None}
    command = the_one_with("git+", commands).replace("/path/to/checkout", quote(str(repository)))
    assert install(command, **variables) == source_files
    assert (environment / "jupyter-lab").exists()
    assert play_installed(environment / "python", **variables) is False


@pytest.mark.long
@posix
def test_every_other_command_installs(commands, copy_project, shell, environment):
    """Without dependencies or a compiler, which the tests above cover and which take minutes."""
    project = copy_project()
    (project / "binder" / "designlab-source.zip").write_bytes(source_archive())
    for command in commands:
        if "FILE" in command or "git+" in command:
            continue
        filled = command.replace("/path/to/checkout", str(project))
        filled = filled.replace(sys.executable, str(environment / "python"))
        done = shell(filled, cwd=project, PIP_NO_DEPS="1", DESIGNLAB_COMPILE="0")
        assert re.search("Successfully installed|already satisfied", done.stdout), command
        assert "does not provide the extra" not in done.stderr, command
