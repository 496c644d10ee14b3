"""Run designlab beside its peers, and print the ratios with their spread.

    python benchmarks/run.py                 every measure
    python benchmarks/run.py chess perft     only these
    python benchmarks/run.py --list
    python benchmarks/run.py --record        those of the table in docs/speed.md, which it replaces

It measures the designlab that is installed. To add a measure, put a `Measure` in the list
`MEASURES` of a file in `measures/`.
"""

from __future__ import annotations

import argparse
import os
import platform
import re
import sys
from importlib import import_module
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from time import perf_counter

# Python leaves the script's folder off the path under -P, which keeps a checkout off it too.
sys.path.insert(0, str(Path(__file__).parent))

from harness import Measure, take
from report import as_markdown, as_text, is_met

import designlab as dl

PEERS = ("open_spiel", "chess", "bulletchess")
PAGE = Path(__file__).parent.parent / "docs" / "speed.md"
_MARKER = "<!-- figures -->"
# The page's table. The other measures take longer, or hold targets that few users meet.
TABLE = (
    "own-four", "own-kuhn", "own-loops", "own-queries", "connect-four", "hex", "kuhn", "leduc",
    "chess", "steps", "mcts-chess", "greedy", "click", "rule-change", "beliefs", "memory",
)  # fmt: skip


def all_measures() -> dict[str, Measure]:
    files = sorted(Path(__file__).with_name("measures").glob("[!_]*.py"))
    return {m.name: m for f in files for m in import_module(f"measures.{f.stem}").MEASURES}


def processor() -> str:
    details = Path("/proc/cpuinfo")
    named = re.search(r"model name\s*: (.*)", details.read_text()) if details.exists() else None
    return f"{platform.machine()} ({named[1]})" if named else platform.machine()


def record(text: str) -> None:
    """Replace what stands between the page's two markers."""
    before, _, after = PAGE.read_text(encoding="utf-8").split(_MARKER)
    PAGE.write_text(f"{before}{_MARKER}\n\n{text}\n\n{_MARKER}{after}", encoding="utf-8")


def setting() -> str:
    """What the figures were taken with."""
    peers = []
    for peer in PEERS:
        try:
            peers.append(f"{peer} {version(peer)}")
        except PackageNotFoundError:
            peers.append(f"no {peer}")
    load = f", load average {os.getloadavg()[0]:.1f}" if hasattr(os, "getloadavg") else ""
    build = "compiled" if dl.COMPILED else "NOT COMPILED, so far slower than an installed wheel"
    return (
        f"designlab, {build}. {', '.join(peers)}.\n"
        f"Python {platform.python_version()}, {platform.system()} {processor()}, "
        f"{os.cpu_count()} cores{load}."
    )


def main() -> int:
    measures = all_measures()
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("names", nargs="*", metavar="measure")
    parser.add_argument("--list", action="store_true", help="name the measures, and stop")
    parser.add_argument("--rounds", type=int, help="in place of each measure's own number")
    parser.add_argument("--record", action="store_true", help="replace the figures in the docs")
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.names if name not in measures]:
        parser.error(f"there is no measure {unknown[0]!r}. Choose from: {', '.join(measures)}")
    if arguments.rounds is not None and arguments.rounds < 1:
        parser.error("--rounds takes a whole number from 1")
    if arguments.record and arguments.names:
        parser.error("--record replaces the whole table, so it takes no names of measures")
    names = TABLE if arguments.record else arguments.names or measures
    chosen = [measures[name] for name in names]
    if arguments.list:
        print("\n".join(f"{measure.name:<20}{measure.title}" for measure in chosen))
        return 0
    heading, started, taken = setting(), perf_counter(), []
    print(heading, flush=True)
    for measure in chosen:
        taken.append(take(measure, arguments.rounds or measure.rounds))
        print("\n" + as_text(taken[-1]), flush=True)
    missed = ", ".join(figures.measure.name for figures in taken if is_met(figures) is False)
    print(f"\nTook {perf_counter() - started:.0f} s. Targets missed: {missed or 'none'}.")
    if arguments.record:
        record(f"{heading}\n\n{as_markdown(taken)}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
