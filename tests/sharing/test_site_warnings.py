import nbformat

from designlab.sharing.lite.site import _lacking_modules


def test_imports_that_the_site_cannot_meet_are_found():
    cells = [
        nbformat.v4.new_markdown_cell("import taxes rise"),
        nbformat.v4.new_code_cell("import math, scipy.stats as st\nimport rules\n# import sympy"),
        nbformat.v4.new_code_cell("%time 1\nfrom art.faces import KING\nimport designlab as dl"),
    ]
    shared = {
        "files/game.ipynb": nbformat.writes(nbformat.v4.new_notebook(cells=cells)).encode(),
        "files/rules.py": b"def table():\n    from pandas import DataFrame\n",
        "files/art/faces.py": b"from . import colours",
        "files/notes.txt": b"import duty",
    }
    assert dict(_lacking_modules(shared, {"designlab"})) == {
        "game.ipynb": ["scipy"],
        "rules.py": ["pandas"],
    }
