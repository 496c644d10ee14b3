"""Run notebooks and write them back, ready to commit and to read without a kernel.

python scripts/publish_notebooks.py [NOTEBOOK ...]      by default, all of notebooks/
"""

import sys
from pathlib import Path

from designlab.sharing.notebooks import publish
from designlab.sharing.own_source import files_under

NOTEBOOKS = Path(__file__).resolve().parent.parent / "notebooks"

if __name__ == "__main__":
    ours = [path for path in files_under(NOTEBOOKS) if path.suffix == ".ipynb"]
    for path in [Path(name).resolve() for name in sys.argv[1:]] or ours:
        print(f"Running {path.name}", flush=True)
        publish(path, path.parent)
