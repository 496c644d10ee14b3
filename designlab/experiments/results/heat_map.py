"""Where on the board an event happens."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from designlab.core.displayed import Displayed
from designlab.core.play.state import State
from designlab.experiments.results.estimates import Estimate, Sample, games_of
from designlab.experiments.results.rows import Row, cluster_of


class HeatMap(Displayed, Mapping[str, Estimate]):
    """A mapping from each square to an Estimate of how many times a game an event happens there."""

    def __init__(self, start: State, event: str, rows: Sequence[Row], source: str) -> None:
        self.start = start
        self.event = event
        self.games = len(rows)
        self.source = source
        self._clusters = [cluster_of(row) for row in rows]
        self._counts = [Counter((row.squares or {}).get(event, ())) for row in rows]
        self._indices = {place.name: place.index for place in start.game.equipment.places}

    def means(self) -> dict[str, float]:
        """The values alone, of the squares on which it happened at all."""
        totals: Counter[int] = Counter()
        for counts in self._counts:
            totals.update(counts)
        return {name: totals[i] / self.games for name, i in self._indices.items() if totals[i]}

    def __getitem__(self, square: str) -> Estimate:
        index = self._indices[square]
        counts = (each[index] for each in self._counts)
        return Sample(zip(self._clusters, counts, strict=True)).estimate()

    def __iter__(self) -> Iterator[str]:
        return iter(self._indices)

    def __len__(self) -> int:
        return len(self._indices)

    def __repr__(self) -> str:
        return f"<Heat map of {self.event!r}, estimated from {games_of(self.games)}>"
