"""The oldest versions that users may install. Use Python 3.11, for which they have wheels.

python scripts/oldest_versions.py           prints them, as constraints for pip
python scripts/oldest_versions.py FOLDER    installs them there, and runs the tests that use them

With DESIGNLAB_LAB_PYTHON=FOLDER/bin/python, and the checkout in PYTHONPATH, a browser test then
runs on them too.
"""

import os
import re
import subprocess
import sys
import tomllib
import venv
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parent.parent
USERS_EXTRAS = ("lab", "cluster", "print", "share")
# The front end of ipywidgets 7, which early releases of it forget to ask for.
FRONT_END = "jupyterlab_widgets<2"
# Colab's kernel, and what the tests need.
TOOLS = ("ipykernel==6.17.1", "jupyterlab", "chess", "hypothesis", "pytest", "typst")
TESTS = (
    "tests/ui",
    "tests/bots/learn",
    "tests/core/dice/test_weights.py",
    "tests/experiments/run/test_playtest.py",
    "tests/experiments/run/test_workers.py",
)


def oldest(requirements: list[str]) -> list[str]:
    bounds = (re.match(r"([\w-]+)>=([\d.]+)", requirement) for requirement in requirements)
    return [f"{bound[1]}=={bound[2]}" for bound in bounds if bound]


def run_tests(folder: Path, pins: list[str]) -> int:
    venv.create(folder, symlinks=os.name != "nt")
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    pip = [sys.executable, "-m", "pip", "--python", str(python)]
    subprocess.run([*pip, "install", "-q", "--no-compile", *pins, *TOOLS], check=True)
    pytest = [str(python), "-m", "pytest", "-q", "--disable-warnings", "-m", "not slow", *TESTS]
    return subprocess.call(pytest, cwd=CHECKOUT, env=os.environ | {"PYTHONPATH": str(CHECKOUT)})


if __name__ == "__main__":
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    pins = [*oldest(project["dependencies"]), FRONT_END]
    if len(sys.argv) > 1:
        sys.exit(run_tests(Path(sys.argv[1]).resolve(), pins))
    for extra in USERS_EXTRAS:
        pins += oldest(project["optional-dependencies"][extra])
    print("\n".join(pins))
