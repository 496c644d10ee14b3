"""The kernel's work for one click on a board of 1,000 places or more."""

import random
from collections.abc import Callable
from statistics import median
from time import process_time
from typing import Any

from harness import Measure, Side, limit

import designlab as dl

CLICKS = 12
PIECES = 40
ACROSS, DOWN = 40, 25


def large_map(start: Any) -> Any:
    def name(n: int) -> str:
        return f"Town {n + 1}"

    count = ACROSS * DOWN
    links = {
        name(n): [name(m) for m in (n + 1 if (n + 1) % ACROSS else count, n + ACROSS) if m < count]
        for n in range(count)
    }
    return dl.Map(links, start=start)


def on(make: Callable[[Any], Any]) -> Side:
    def ready() -> Callable[[int], float]:
        places = random.Random(1).sample(make(None).squares, PIECES)
        board = make({place.name: "Rr"[n % 2] for n, place in enumerate(places)})
        rider = dl.Kind("rider", moves=dl.slide("any", 2))
        game = dl.Game("Large", board=board, kinds=[rider], rules=[dl.rules.Movement()])

        def sample(seed: int) -> float:
            match, rng = dl.Match(game), random.Random(seed)
            table, times = dl.Table(match), []
            for turn in range(CLICKS):
                action = str(rng.choice(match.state.actions()))
                click = {"command": "play", "args": {"action": action}, "stamp": table._stamp}
                started = process_time()
                table._handle_custom_msg(click, [])
                times.append(process_time() - started)
                assert match.state.turn == turn + 2
            table.close()
            return 1000 * median(times)

        return sample

    return ready


MEASURES = [
    Measure(
        "large-boards",
        "A move on a Table with 1,000 places and 40 pieces",
        "ms",
        {
            "map": on(large_map),
            "the limit": limit(50),
            "hexes": on(lambda start: dl.Hexes(ACROSS, DOWN, start=start)),
            "track": on(lambda start: dl.Track(ACROSS * DOWN, start=start)),
        },
        at_most=1,
        note="From the page's message to the JSON for the page. The limit is 50 ms on each board.",
        rounds=3,
    )
]
