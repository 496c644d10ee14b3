"""An experiment that is set up but not yet played, so that a function or a widget can run it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import wraps
from typing import TYPE_CHECKING, Any, Generic, ParamSpec, TypeVar

from designlab.experiments.run.progress import complete

if TYPE_CHECKING:
    from designlab.experiments.results.results import Results
    from designlab.experiments.run.runner import Run

_Report = TypeVar("_Report")
_Arguments = ParamSpec("_Arguments")
# For each blocking function, the one that only sets its experiment up.
SET_UPS: dict[Callable[..., Any], Callable[..., Experiment[Any]]] = {}


@dataclass(frozen=True)
class Experiment(Generic[_Report]):
    """The games to play, and how to draw a report from those played so far."""

    run: Run | None
    conclude: Callable[[Sequence[Results]], _Report]
    progress: bool = True

    def report(self) -> _Report:
        return self.conclude([] if self.run is None else self.run.results())


def blocking(set_up: Callable[_Arguments, Experiment[_Report]]) -> Callable[_Arguments, _Report]:
    """Make a function that plays the experiment to its end, or to an interrupt, and reports."""

    @wraps(set_up)
    def play(*arguments: _Arguments.args, **keywords: _Arguments.kwargs) -> _Report:
        experiment = set_up(*arguments, **keywords)
        if experiment.run is not None:
            complete(experiment.run, experiment.progress)
        return experiment.report()

    # help() reads the signature from the wrapped function, and should name the report.
    notes = set_up.__annotations__
    notes["return"] = notes["return"].removeprefix("Experiment[").removesuffix("]")
    SET_UPS[play] = set_up
    return play
