"""What the results of several playtests, set side by side, have in common."""

from __future__ import annotations

from collections.abc import Mapping
from os import PathLike
from typing import Any, Generic, TypeVar, cast

from designlab.core.browser import data_frame
from designlab.core.displayed import Displayed
from designlab.core.errors import DesignLabError, hint, quoted
from designlab.core.read_only import FixedDict
from designlab.experiments.results import tables
from designlab.experiments.results.results import Results

_Key = TypeVar("_Key")


class Report(Displayed, Generic[_Key]):
    """`results` holds each playtest's Results, and `report[key]` gives one."""

    def __init__(self, results: Mapping[_Key, Results]) -> None:
        self.results = cast("dict[_Key, Results]", FixedDict(cast("Any", results)))

    @property
    def sentence(self) -> str:
        """The main finding, in plain words."""
        raise NotImplementedError

    def summary(self) -> Any:
        """The figures that the report shows, as a pandas table."""
        return data_frame(self._records())

    def to_pandas(self) -> Any:
        """A row for each game of each playtest."""
        return data_frame(self._columns())

    def to_csv(self, path: str | PathLike[str] | None = None) -> str | None:
        """Write the same table as CSV, or give it as text if there is no path."""
        return tables.write_csv(self._columns(), path)

    def __getitem__(self, key: _Key) -> Results:
        if key not in self.results:
            raise DesignLabError(f"Nothing here is called {quoted(key)}. {hint(key, self.results)}")
        return self.results[key]

    # With __getitem__ alone, Python would try to iterate by 0, 1, 2.
    def __iter__(self) -> Any:
        return iter(self.results)

    def _records(self) -> list[dict[str, Any]]:
        raise NotImplementedError

    def _labels(self, key: _Key) -> Mapping[str, Any]:
        """The columns that tell one playtest's rows from another's."""
        raise NotImplementedError

    def _columns(self) -> tables.Columns:
        events = list(
            {q.name: q for each in self.results.values() for q in each._events()}.values()
        )
        return tables.stacked(
            (self._labels(k), v._columns(events)) for k, v in self.results.items()
        )

    def _source(self) -> str:
        sources = [each._source() for each in self.results.values()]
        if len(set(sources)) == 1:
            return sources[0].replace(" game,", " game each,").replace(" games,", " games each,", 1)
        if len(sources) <= 3:
            return "; ".join(sources)
        return f"{sum(map(len, self.results.values())):,} games in all. The first: {sources[0]}"

    def __repr__(self) -> str:
        return f"{self.sentence}\nEstimated from {self._source()}."
