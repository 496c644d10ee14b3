"""A published page's size, its time to start and a click's time, in Chromium from file://.

python benchmarks/published_page.py        (Linux only)

The clock's figures need an idle machine. Those of the CPU add up the page's own thread and
Python's, which take turns, and so leave out most of any waiting for a core.
"""

import shutil
import tempfile
from pathlib import Path
from statistics import median
from time import perf_counter

import psutil
from playwright.sync_api import Page, sync_playwright

import designlab as dl

MOVES = ["e2e4", "e7e5", "g1f3", "b8c6", "f1c4", "g8f6", "d2d3", "d7d6", "b1c3", "a7a6"]
THREADS = ("CrRendererMain", "DedicatedWorker", "chromium", "chrome")
# From the first press until the kernel's answer has been drawn.
TIMED = """() => {
    const table = document.querySelector(".dl"), step = table.dataset.step;
    let pressed;
    addEventListener("pointerdown", () => { pressed = performance.now(); }, true);
    window.answered = new Promise((done) => new MutationObserver(() => {
        if (table.dataset.step !== step) done(performance.now() - pressed);
    }).observe(table, { attributeFilter: ["data-step"] }));
}"""


class Veterans(dl.Rule):
    """A piece that has moved twice survives the bomb."""

    moves = dl.PieceVar(0)

    def on_move(self, pos, piece, origin):
        self.moves[pos, piece] += 1

    def prevent_removal(self, pos, piece, cause):
        return cause != "capture" and self.moves[pos, piece] >= 2


def seconds_of_cpu(threads: tuple[str, ...] = THREADS) -> float:
    total = 0
    for process in psutil.Process().children(recursive=True):
        if "--type=renderer" in " ".join(process.cmdline()):
            for task in Path(f"/proc/{process.pid}/task").iterdir():
                if (task / "comm").read_text().startswith(threads):
                    total += int((task / "schedstat").read_text().split()[0])
    return total / 1e9


def timed_click(page: Page, selector: str) -> tuple[float, float]:
    """Milliseconds by the clock, and of Python's CPU."""
    page.hover(selector)
    page.wait_for_timeout(200)
    page.evaluate(TIMED)
    before = seconds_of_cpu(("DedicatedWorker",))
    page.click(selector)
    waited = page.evaluate("answered")
    return waited, 1000 * (seconds_of_cpu(("DedicatedWorker",)) - before)


def moves(page: Page) -> list[tuple[float, float]]:
    """Each brings the next roll's odds. The dice may have spoilt some."""
    times = []
    for move in MOVES:
        timed_click(page, '.dl-turn button:has-text("Roll")')
        page.click(f'[data-square="{move[:2]}"]')
        target = f'[data-square="{move[2:]}"]'
        if "legal move" not in (page.get_attribute(target, "aria-label") or ""):
            break
        times.append(timed_click(page, target))
    return times


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        game = dl.games.bomb_drop().with_rules(Veterans())
        path = dl.publish(game, Path(folder, "play.html")).path
        print(f"\nSize: {path.stat().st_size / 1e6:.1f} MB (target: under 16)")
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(offline=True, viewport={"width": 1280, "height": 800})
        page.set_default_timeout(120_000)
        started, before = perf_counter(), seconds_of_cpu()
        page.goto(path.as_uri())
        page.wait_for_selector("[data-square]")
        waited, used = perf_counter() - started, seconds_of_cpu() - before
        print(f"Playable: {waited:.1f} s by the clock, {used:.1f} s of CPU (target: under 10)")
        times = moves(page)
        while len(times) < len(MOVES) / 2:
            page.get_by_role("button", name="Resign").click()
            page.wait_for_timeout(1000)
            page.get_by_role("button", name="Resign for").click()
            page.get_by_role("button", name="New game").first.click()
            times += moves(page)
        clock, python = (median(each) for each in zip(*times, strict=True))
        print(
            f"A move, median of {len(times)}: {clock:.0f} ms by the clock, {python:.0f} ms of "
            "Python's CPU (target: under 100)"
        )


if __name__ == "__main__":
    main()
