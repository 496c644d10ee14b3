"""Make the pictures in docs/images from real JupyterLab: python scripts/screenshots.py [NAME ...]

It needs the `test` extra and Chromium. scripts/drawings.py makes the pictures that are not widgets.
"""

import io
import re
import runpy
import shutil
import sys
import tempfile
from pathlib import Path
from typing import Any, NamedTuple

from PIL import Image

CHECKOUT = Path(__file__).resolve().parent.parent
SCALE = 1.25
ANIMATIONS_END_MS = 1500
STARTS_WITHIN_MS = 120_000

PRELUDE = """
game = dl.games.bomb_drop()
match = dl.Match(game, seed=0)
for move in "e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7".split():
    match.roll()
    match.play(move)
    if move == "Nf6":
        match.comment("Black misses the threat on f7.")
over = match.rerun()
over.roll()
over.rate(4, "Over too soon, but the last roll was tense.", by="White")
secret = dl.set_up(dl.Match(dl.games.hidden_command(), seed=1), "line", "wedge")
for turn in range(6):
    secret.play(dl.bots.choose("search", secret, seed=turn))
"""
REGATTA = """
match = dl.Match(game)
for action in ["sail", "wind 6", "sail", "wind 3", "sail"]:
    match.play(action)
dl.Table(match, players={"Blue": "greedy"})
"""


class Shot(NamedTuple):
    """A cell that ends in a widget, its width in pixels, and a button to press first."""

    cell: str
    width: int = 820
    press: str = ""


def example(page: str, then: str = "", number: int = 0) -> str:
    """An example from a page, so that its picture shows its own code."""
    text = (CHECKOUT / "docs" / page).read_text(encoding="utf-8")
    cells: list[str] = re.findall(r"(?s)```python\n(.*?)```", text)
    return cells[number] + then


SHOTS = {
    "table": Shot("dl.Table(match)", 900),
    "play": Shot("dl.Table(over, {'Black': 'greedy'}, play=True)"),
    "secret-table": Shot("dl.Table(secret, seat='South')"),
    "beliefs": Shot("dl.BeliefPanel(secret, 'South')"),
    "rules": Shot("dl.RulesPanel(game)"),
    "side-by-side": Shot(example("scenarios.md"), 720),
    "scenarios": Shot(example("scenarios.md", number=1), 640),
    "results": Shot("dl.ResultsPanel(dl.playtest(dl.games.breakthrough(6, 6), games=200, seed=1))"),
    "dice": Shot("dl.DicePanel('2d6', 'd12', seed=1)", press="Roll 100"),
    "regatta": Shot(example("index.md", REGATTA)),
    "pooling": Shot(
        example("pooling.md", "dl.ResultsPanel(dl.compare(dict(bots=bots, people=people)))")
    ),
}


def picture(lab: Any, shot: Shot) -> Image.Image:
    widget = lab.show(shot.cell)
    widget.root.evaluate(f"(root) => root.style.maxWidth = '{shot.width}px'")
    if shot.press:
        widget.press(shot.press)
        lab.page.mouse.move(0, 0)
    lab.page.wait_for_timeout(ANIMATIONS_END_MS)
    return with_palette(widget.root.screenshot())


def published_page(lab: Any) -> Image.Image:
    """The page that the manual's example writes."""
    text = (CHECKOUT / "docs/publishing.md").read_text(encoding="utf-8")
    lab.run(re.findall(r"(?s)```python3\n(.*?)```", text)[0])
    page = lab.page.context.browser.new_page(viewport={"width": 960, "height": 660})
    page.goto((lab.folder / "play.html").as_uri())
    page.wait_for_selector(".dl [data-square]", timeout=STARTS_WITHIN_MS)
    return with_palette(page.screenshot())


def with_palette(png: bytes) -> Image.Image:
    """A palette keeps the repository small, and flat colours lose nothing to it."""
    taken = Image.open(io.BytesIO(png)).convert("RGB")
    return taken.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=200, dither=Image.Dither.NONE)


def main(names: list[str]) -> None:
    known = [*SHOTS, "published"]
    if unknown := set(names) - set(known):
        sys.exit(f"There is no picture {', '.join(unknown)}. There are: {', '.join(known)}.")
    open_lab = runpy.run_path(str(CHECKOUT / "tests/browser/conftest.py"))["open_lab"]
    chromium = shutil.which("chromium") or sys.exit("This needs chromium on PATH.")
    with tempfile.TemporaryDirectory() as folder, open_lab(Path(folder), chromium, SCALE) as lab:
        for name in names or known:
            lab.value("None", after=PRELUDE)  # anew, since an example may have taken its names
            taken = picture(lab, SHOTS[name]) if name in SHOTS else published_page(lab)
            taken.save(CHECKOUT / "docs/images" / f"{name}.png", optimize=True)


if __name__ == "__main__":
    main(sys.argv[1:])
