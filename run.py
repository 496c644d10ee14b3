"""Set designlab up in a virtual environment, then open the tour or run the tests.

    python3 run.py lab [FOLDER]     open the tour in JupyterLab
    python3 run.py test             run the tests; further arguments go to pytest
    python3 run.py test --quick     leave out the slow tests
    python3 run.py setup            only install what the other commands need

The environment is .venv, beside this file, or the folder that DESIGNLAB_VENV names.
"""

# Written in the syntax of Python 3.6, so that an old Python gets as far as being told so.
import ast
import contextlib
import hashlib
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parent
VENV = Path(os.environ.get("DESIGNLAB_VENV") or CHECKOUT / ".venv").absolute()
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
BUILD_INPUTS = ["designlab", "notebooks", "binder", "build_support", "pyproject.toml", "setup.py"]
EXTRAS = {"lab": "lab,print,share", "test": "test", "setup": "test"}
# Each holds the digest of the source that has got that far.
INSTALLED = VENV / "designlab-installed.txt"
COMPILED = VENV / "designlab-compiled.txt"
IN_BACKGROUND = "--finish-compiling"


def main(arguments: "list[str]") -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(
            f"designlab needs Python 3.11 or later, and this is {sys.version.split()[0]}. "
            "Install a newer Python, and run this command with it."
        )
    if arguments[:1] == [IN_BACKGROUND]:
        return finish_compiling(arguments[1])
    if not arguments or arguments[0] not in EXTRAS:
        print(__doc__)
        return 0 if arguments[:1] in (["-h"], ["--help"]) else 2
    command, rest = arguments[0], arguments[1:]
    prepare_environment()
    create_venv()
    digest = source_digest()
    install(EXTRAS[command], digest)
    choice = os.environ.get("DESIGNLAB_COMPILE", "").strip()
    if choice != "0" and not says(COMPILED, digest):
        if command == "lab" and not choice:
            compile_in_background(digest)
        else:
            compile_engine(digest, "Compiling the engine (a few minutes)")
    if command == "lab":
        return hand_over(["-m", "designlab", "lab", *rest])
    if command == "test":
        os.chdir(CHECKOUT)
        os.environ["PYTHONSAFEPATH"] = "1"  # -P, for the processes that tests start
        return hand_over(["-m", "pytest", *pytest_arguments(rest)])
    return 0


def prepare_environment() -> None:
    """Activate the virtual environment for every process that this one starts."""
    for name in ("PYTHONHOME", "PYTHONPATH"):
        os.environ.pop(name, None)
    os.environ["VIRTUAL_ENV"] = str(VENV)
    os.environ["PATH"] = os.pathsep.join([str(PYTHON.parent), os.environ.get("PATH", os.defpath)])
    os.environ.setdefault("DESIGNLAB_BUILD_CACHE", str(VENV / "designlab-build-cache"))


def python(*arguments: str) -> "list[str]":
    # -P keeps the checkout's uncompiled designlab/ from shadowing the installed one.
    return [str(PYTHON), "-P", *arguments]


def succeeds(command: "list[str]") -> bool:
    try:
        return subprocess.call(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) == 0
    except OSError:
        return False


def create_venv() -> None:
    if succeeds(python("-c", "import pip")):
        return
    if VENV.exists() and not (VENV.is_dir() and not any(VENV.iterdir())):
        sys.exit(
            f"{VENV} is not a working environment of Python 3.11 or later. "
            "Delete or rename it, and run this command again."
        )
    if not succeeds([sys.executable, "-c", "import ensurepip, venv"]):
        sys.exit(
            "This Python cannot make virtual environments: it lacks venv or ensurepip. "
            "On Debian or Ubuntu, run: sudo apt install python3-venv"
        )
    print(f"Making a virtual environment in {VENV}", flush=True)
    made = False
    try:
        made = subprocess.call([sys.executable, "-m", "venv", str(VENV)]) == 0
    finally:
        if not made:
            shutil.rmtree(VENV, ignore_errors=True)
    if not made:
        sys.exit(f"Could not make {VENV}. Set DESIGNLAB_VENV to a folder that you can write to.")


def source_digest() -> str:
    """A digest of everything that decides what an install holds."""
    choices = [os.environ.get(name) for name in ("DESIGNLAB_COMPILE", "CC")]
    digest = hashlib.sha256(repr(choices).encode())
    for name in BUILD_INPUTS:
        for path in [CHECKOUT / name, *sorted((CHECKOUT / name).rglob("*"))]:
            parts = path.relative_to(CHECKOUT).parts
            if path.is_file() and not any(part.startswith((".", "__pycache__")) for part in parts):
                digest.update(repr(parts).encode() + path.read_bytes())
    return digest.hexdigest()


def says(record: Path, *texts: str) -> bool:
    return record.exists() and record.read_text() in texts


def pip(doing: "str | None", *arguments: str, **variables: str) -> bool:
    """Whether pip succeeds. It is silent for minutes, so show what it is doing, and the time."""
    command = python("-m", "pip", "--quiet", "--disable-pip-version-check", *arguments)
    live = sys.stdout.isatty()
    began = time.monotonic()
    with subprocess.Popen(command, cwd=CHECKOUT, env={**os.environ, **variables}) as process:
        while process.returncode is None:
            if doing:
                end = "\r" if live else "\n"
                print(f"{doing}: {time.monotonic() - began:.0f} s", end=end, flush=True)
            with contextlib.suppress(subprocess.TimeoutExpired):
                process.wait(1 if live else 15)
    if doing and not process.returncode:
        print(f"{doing}: done in {time.monotonic() - began:.0f} s", flush=True)
    return not process.returncode


def install(extra: str, digest: str) -> None:
    """Install the checkout as plain Python, unless this very source is there with that extra."""
    # The test extra includes the lab extra.
    if says(INSTALLED, f"{digest} {extra}", f"{digest} test"):
        return
    INSTALLED.write_text("")
    COMPILED.write_text("")
    doing = "Installing designlab and JupyterLab (about a minute)"
    # Most of the time would go on bytecode for modules that are never imported.
    if not pip(doing, "install", "--no-compile", f".[{extra}]", DESIGNLAB_COMPILE="0"):
        sys.exit("The install failed, for the reason above. It needs to reach a package index.")
    INSTALLED.write_text(f"{digest} {extra}")


def set_plain_package_aside() -> None:
    """Move it to the end of Python's path, so that the compiled one can be installed beside it.

    A kernel imports modules as it needs them, and must not get some of each build.
    """
    script = "import sysconfig; print(ascii(sysconfig.get_path('purelib')))"
    packages = Path(ast.literal_eval(subprocess.check_output(python("-c", script), text=True)))
    if (packages / "designlab").exists():
        aside = packages / "designlab-plain"
        shutil.rmtree(aside, ignore_errors=True)
        aside.mkdir()
        aside.with_suffix(".pth").write_text(aside.name)
        (packages / "designlab").rename(aside / "designlab")


def compile_engine(digest: str, doing: "str | None") -> bool:
    """Install the compiled package in the plain one's place. False if there is no compiler."""
    with tempfile.TemporaryDirectory() as folder:
        if not pip(doing, "wheel", "--no-deps", "--wheel-dir", folder, "."):
            sys.exit("Compiling the engine failed, for the reason above.")
        (wheel,) = map(str, Path(folder).iterdir())
        # Another run of this script may have done the work meanwhile, or a newer source's.
        if not says(COMPILED, digest) and INSTALLED.read_text().startswith(digest):
            if not pip(None, "install", "--no-deps", "--force-reinstall", wheel):
                sys.exit("Installing the compiled engine failed, for the reason above.")
            COMPILED.write_text(digest)
    if succeeds(python("-c", "import designlab; assert designlab.COMPILED")):
        return True
    print(
        "The engine was not compiled. Everything works, but simulations are much slower. "
        "docs/installing.md says how to get a C compiler.",
        flush=True,
    )
    return False


def compile_in_background(digest: str) -> None:
    """Start `finish_compiling` in a process that outlives this one's hand-over to JupyterLab."""
    set_plain_package_aside()
    print("You can play now. The engine compiles meanwhile, which takes a few minutes.", flush=True)
    subprocess.Popen([sys.executable, __file__, IN_BACKGROUND, digest], stdin=subprocess.DEVNULL)
    os.environ["DESIGNLAB_COMPILING"] = "1"  # for the warning about a slow playtest


def finish_compiling(digest: str) -> int:
    if hasattr(os, "nice"):
        os.nice(10)  # the board comes first
    if compile_engine(digest, None):
        print("\nThe engine is compiled. Restart a notebook's kernel to use it.\n", flush=True)
    return 0


def pytest_arguments(given: "list[str]") -> "list[str]":
    arguments = ["--numprocesses=auto", "--maxprocesses=4", "--dist=loadfile"]
    for argument in given:
        arguments += ["-m", "not slow"] if argument == "--quick" else [argument]
    return arguments


def hand_over(arguments: "list[str]") -> int:
    """Run the environment's Python in this one's place, so that Ctrl-C is its to handle."""
    command = python(*arguments)
    if os.name != "nt":
        os.execv(command[0], command)
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit("Stopped. Run the same command to carry on.")
