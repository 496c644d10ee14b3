"""Draw the pictures in docs/images that need no browser: python scripts/drawings.py [NAME ...]

It needs the `test` extra, and Poppler's pdftoppm for the print kit.
"""

import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from PIL import Image, ImageOps

import designlab as dl

DOCS = Path(__file__).resolve().parent.parent / "docs"
GAP = 28


def examples(page: str, count: int | None = None) -> dict[str, Any]:
    """What a page's first examples define, so that its picture shows its own code."""
    names: dict[str, Any] = {"__name__": "__main__"}
    text = (DOCS / page).read_text(encoding="utf-8")
    for cell in re.findall(r"(?s)```python\n(.*?)```", text)[:count]:
        exec(cell, names)
    return names


def drawn(thing: Any, width: int = 700, seat: str | None = None) -> Image.Image:
    with tempfile.TemporaryDirectory() as folder:
        clear = Image.open(dl.save(thing, Path(folder, "a.png"), width=width, seat=seat))
        white = Image.new("RGBA", clear.size, "white")
        return Image.alpha_composite(white, clear.convert("RGBA")).convert("RGB")


def under_way(game: dl.Game, decisions: int) -> dl.Match:
    """A match after so many decisions by a bot, with any roll that follows made."""
    match = dl.Match(game, seed=1)
    for number in range(decisions + 1):
        while match.state.actor == dl.CHANCE:
            match.roll()
        if number < decisions:
            match.play(dl.bots.choose("greedy", match, seed=number))
    return match


def tiled(pictures: list[Image.Image], columns: int, size: tuple[int, int]) -> Image.Image:
    across, down = size[0] + GAP, size[1] + GAP
    sheet = Image.new("RGB", (columns * across, len(pictures) // columns * down), "white")
    for number, picture in enumerate(pictures):
        tile = ImageOps.pad(picture, size, Image.Resampling.LANCZOS, color="white")
        row, column = divmod(number, columns)
        sheet.paste(tile, (column * across + GAP // 2, row * down + GAP // 2))
    return sheet


def kinds() -> Image.Image:
    games = dl.games
    armies = dl.set_up(dl.Match(games.hidden_command(), seed=1), "line", "wedge")
    race = dl.Match(games.snakes_and_ladders(players=3), seed=1)
    for _ in range(15):
        race.roll()
    pictures = [
        drawn(games.bomb_drop().start()),
        drawn(under_way(games.outbreak(), 16)),
        drawn(race),
        drawn(under_way(games.hex(), 15)),
        drawn(armies, seat="South"),
        drawn(under_way(games.whist(hand_size=5), 3), seat="South"),
    ]
    return tiled(pictures, 3, (420, 360))


def recipes() -> Image.Image:
    book = examples("cookbook.md")
    played = {"reversi": 20, "derby": 8, "skirmish": 2, "envoys": 9, "wildfire": 6, "bazaar": 4}
    matches = [under_way(book[name], decisions) for name, decisions in played.items()]
    return tiled([drawn(match, seat=match.state.player) for match in matches], 3, (380, 330))


def boards() -> Image.Image:
    page = examples("boards.md", 1)
    rider = dl.Kind("rider", art="knight")
    games = [
        dl.Game(name, board=page[name], kinds=[rider], rules=[dl.rules.Placement()])
        for name in ("island", "track", "valley")
    ]
    return tiled([drawn(game.start()) for game in games], 3, (380, 320))


def cards() -> Image.Image:
    match = dl.Match(examples("cards.md", 1)["game"])
    for card in ["Scout", "Knight", "Dragon", "Knight", "Scout", "Scout"]:
        match.roll(card)
    match.play("play Scout")
    return drawn(match, 620, seat="Ann")


def kit() -> Image.Image:
    with tempfile.TemporaryDirectory() as folder:
        pdf = dl.print_kit(dl.games.hidden_command(), Path(folder, "kit.pdf"), paper="Letter")
        subprocess.run(["pdftoppm", "-png", "-r", "50", pdf, Path(folder, "page")], check=True)
        pages = [Image.open(path).convert("RGB") for path in sorted(Path(folder).glob("*.png"))]
    chosen = [pages[0], pages[-5], pages[-2], pages[-1]]
    return tiled([ImageOps.expand(page, 2, "silver") for page in chosen], 4, (280, 360))


def first_lesson() -> Image.Image:
    lesson = DOCS.parent / "notebooks/course/09-a-race-game.ipynb"
    names: dict[str, Any] = {"__name__": "__main__"}
    for cell in json.loads(lesson.read_text(encoding="utf-8"))["cells"]:
        if cell["cell_type"] == "code":
            exec("".join(cell["source"]), names)
    return drawn(under_way(names["my_game"], 4), 400)


def worth() -> Image.Image:
    bot = dl.train(dl.games.breakthrough(), 150_000, seed=1, contest=False, progress=False)
    return drawn(bot, 360)


def balance() -> Image.Image:
    battle = dl.games.risk_battle(defenders=5)
    return drawn(dl.balance(battle, {"score": 0.5}, attackers=range(2, 9), progress=False))


DRAWINGS: dict[str, Callable[[], Image.Image]] = {
    "kinds": kinds,
    "recipes": recipes,
    "boards": boards,
    "cards": cards,
    "kit": kit,
    "balance": balance,
    "worth": worth,
    "first-lesson": first_lesson,
    "bunkers": lambda: drawn(examples("writing-rules.md", 1)["game"].start(), 380),
    "lair": lambda: drawn(examples("players.md", 1)["game"].start(), 300),
    "state": lambda: drawn(dl.games.bomb_drop().start().play("bomb e2").play("Qh5"), 340),
}


def main(names: list[str]) -> None:
    if unknown := set(names) - set(DRAWINGS):
        sys.exit(f"There is no picture {', '.join(unknown)}. There are: {', '.join(DRAWINGS)}.")
    for name in names or DRAWINGS:
        # A palette keeps the repository small.
        small = DRAWINGS[name]().quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=200)
        small.save(DOCS / "images" / f"{name}.png", optimize=True)


if __name__ == "__main__":
    main(sys.argv[1:])
