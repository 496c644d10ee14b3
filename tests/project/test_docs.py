"""Every Python example in the README and the manual runs, and shows what it claims to.

An example that needs the network or a cluster is marked `python3`, and is only compiled.
"""

import doctest
import json
import pkgutil
import re
import textwrap
from pathlib import Path

import pytest

from designlab.disk import MEGABYTE
from designlab.files.json import document

CHECKOUT = Path(__file__).resolve().parents[2]
PYTHON_BLOCK = re.compile(r"^( *)```(?:python|pycon|py)\n(.*?)^\1```", re.MULTILINE | re.DOTALL)
PAGES = [*CHECKOUT.glob("README.md"), *sorted(CHECKOUT.glob("docs/**/*.md"))]


def run_examples(text, name):
    """Run a page's blocks in one namespace. Errors carry the page's own line numbers."""
    namespace = {"__name__": "__main__"}
    for block in PYTHON_BLOCK.finditer(text):
        code, line = textwrap.dedent(block[2]), text.count("\n", 0, block.start(2))
        if code.lstrip().startswith(">>>"):
            session = doctest.DocTestParser().get_doctest(code, {}, name, name, line)
            session.globs = namespace
            report = []
            flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
            runner = doctest.DocTestRunner(verbose=False, optionflags=flags)
            results = runner.run(session, out=report.append, clear_globs=False)
            assert not results.failed, "".join(report)
        else:
            exec(compile("\n" * line + code, name, "exec"), namespace)


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if PYTHON_BLOCK.search(page.read_text(encoding="utf-8"))],
    ids=lambda page: page.name,
)
def test_a_pages_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run_examples(page.read_text(encoding="utf-8"), str(page))


def test_the_examples_that_are_not_run_are_python():
    for page in PAGES:
        for code in re.findall(r"(?s)```python3\n(.*?)```", page.read_text(encoding="utf-8")):
            compile(code, str(page), "exec")


def test_a_wrong_result_in_an_example_is_caught():
    page = "```python\nsides = 6\n```\n\n- In a list:\n  ```python\n  >>> sides\n  8\n  ```\n"
    with pytest.raises(AssertionError, match=r"Expected:\s+8\s+Got:\s+6"):
        run_examples(page, "page.md")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_pages_links_lead_to_files(page):
    prose = re.sub(r"(?s)```.*?```|`[^`\n]*`", "", page.read_text(encoding="utf-8"))
    targets = re.findall(r"\]\((?!\w+:)([^)#\s]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_each_saved_format_is_described_with_samples_of_it():
    page = (CHECKOUT / "docs" / "files.md").read_text(encoding="utf-8")
    rows = dict(re.findall(r"^\| `(designlab \w+)` \| (`.*?`) \|", page, re.MULTILINE))
    assert sorted(rows) == sorted(document._KINDS)
    for kind, samples in rows.items():
        paths = [CHECKOUT / "tests/files/saved" / name for name in re.findall("`(.*?)`", samples)]
        assert {json.loads(path.read_bytes())["format"] for path in paths} == {kind}


LIMITS = {
    "| Players | {} |": "core.players.turn_order.MOST_PLAYERS",
    "their owners | {} |": "core.engine.equipment.MOST_CODES",
    "| {} places": "board.gameboard.MOST_PLACES",
    "names of {} characters": "board.gameboard.LONGEST_NAME",
    "| A grid | {} by": "board.grid.LONGEST_SIDE",
    "picture | {} MB": "board.map_picture.LARGEST_PICTURE",
    "| Cards | {} in a game": "core.cards.deck.MOST_CARDS",
    " {} known on top": "core.cards.zone.MOST_ON_TOP",
    " {} in `deck.hand`": "core.cards.hands.MOST_IN_A_HAND",
    "| Tokens | {} of": "core.engine.tokens.LARGEST_STACK",
    "Dice notation | {} characters": "core.dice.notation.LONGEST_EXPRESSION",
    " {} dice": "core.dice.notation.MOST_DICE",
    " {} results": "core.dice.weights.MOST_OUTCOMES",
    " {} values on a kept die": "core.dice.notation.MOST_SIDES_KEPT",
    " {} ways": "analysis.odds.roll_paths.MOST_PATHS",
    " {} states on a board": "analysis.solve.solve._MOST_STATES_ON_A_BOARD",
    " {} without one": "analysis.solve.solve._MOST_STATES",
    " {} with secrets": "analysis.solve.equilibrium.MOST_STATES",
    "| A playtest | {} games": "experiments.run.plan.MOST_GAMES",
    " {} variants": "experiments.studies.compare.MOST_VARIANTS",
    " {} entrants": "experiments.studies.tournament._MOST_ENTRANTS",
    " {} settings": "experiments.balance.option_space._MOST_SETTINGS",
    "| A match | {} actions": "core.play.match.MOST_NODES",
    " {} ratings": "core.play.ratings.MOST_RATINGS",
    "remarks of {} characters": "core.play.ratings.LONGEST_REMARK",
    "text | {} characters": "core.play.position_text.LONGEST_TEXT",
    "action's notation | {} characters": "core.play.illegal_actions._LONGEST_NOTATION",
    "JSON file | {} MB": "files.json.document.LARGEST_FILE",
    "nested {} deep": "files.json.plain_json.DEEPEST_NESTING",
    " {} branches": "files.json.match.MOST_BRANCHES",
    " {} steps": "files.json.seat_match.MOST_STEPS",
    "PGN file | {} MB": "files.pgn.reader.LARGEST_PGN",
    " {} moves": "files.pgn.reader.MOST_MOVES",
    "variations {} deep": "files.pgn.movetext.DEEPEST_VARIATION",
    "Table | {} MB": "ui.features.design.files.LARGEST_UPLOAD",
    "lists {} games": "ui.features.design.files.MOST_GAMES_LISTED",
    "page | {} actions": "ui.widgets.replay.MOST_ACTIONS",
    "spreadsheet | {} MB": "spreadsheet.LARGEST_SHEET",
    " {} cells": "spreadsheet.MOST_CELLS",
    "unpacked | {} MB": "spreadsheet.LARGEST_UNPACKED",
    "`dl.pool` | {} files": "files.pool.find_files.MOST_FILES",
    "share` | {} files": "sharing.contents.MOST_FILES",
    "files, {} MB": "sharing.contents.MOST_BYTES",
}


def test_the_table_of_limits_has_the_codes_figures():
    table = (CHECKOUT / "docs" / "files.md").read_text(encoding="utf-8").partition("## Limits")[2]
    for words, constant in LIMITS.items():
        limit = pkgutil.resolve_name(f"designlab.{constant}")
        assert words.format(f"{limit // MEGABYTE if 'MB' in words else limit:,}") in table


def test_the_manual_stays_short():
    words = sum(
        len(page.read_text(encoding="utf-8").split()) for page in CHECKOUT.glob("docs/*.md")
    )
    assert words <= 32_000
