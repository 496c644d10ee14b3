"""The results widget: charts that fill in while bots play, and open the games behind them."""

from collections.abc import Callable, Mapping
from time import monotonic
from typing import Any, ClassVar

from traitlets import Instance, TraitType, Unicode

from designlab.core.errors import DesignLabError
from designlab.core.play.match import Match
from designlab.core.secrets.view import DESIGNER
from designlab.display.page import Page, Test, paragraph
from designlab.display.pages import html_of
from designlab.display.pages.reports import report_page
from designlab.experiments.results.report import Report
from designlab.experiments.results.results import Results
from designlab.experiments.run.playtest import SET_UPS, Experiment, playtest
from designlab.experiments.run.playtest_error import PlaytestError
from designlab.experiments.studies.compare import compare
from designlab.experiments.studies.metrics import Metrics
from designlab.ui.base.background_work import Work
from designlab.ui.base.widget import Command, Parts, Widget
from designlab.ui.parts import results as parts
from designlab.ui.widgets.table import Table

_ACTIONS_IN_A_SLICE = 16
# However many games there are, drawing them takes no more than a tenth of the time.
_REST_AFTER_DRAWING = 9


class ResultsPanel(Widget):
    """Bots play in the background, and charts fill in. A click on a bar opens its games.

    It takes the arguments of `dl.playtest`, or those of `dl.compare` if the first is a dict.
    For another experiment, give its function first: `ResultsPanel(dl.sweep, game, dice=[...])`.
    It also shows what any of them returned.

    Traits, all read-only: `results` so far, `status` ("running", "done", "stopped" or "failed"),
    `selection` (the Results last clicked) and `match` (the game that is open).
    """

    results = TraitType[Any, Any](None, allow_none=True, read_only=True, help="The results so far.")
    status = Unicode("done", read_only=True, help='"running", "done", "stopped" or "failed".')
    selection = Instance(Results, allow_none=True, read_only=True, help="The games last clicked.")
    match = Instance(Match, allow_none=True, read_only=True, help="The game that is open.")

    _view = Unicode("results").tag(sync=True)
    _parts: ClassVar[Parts] = {"sheet": parts.sheet, "run": parts.run, "opened": parts.opened}
    _commands: ClassVar[dict[str, Command]] = {
        "stop": Command(lambda panel: panel.stop(), anytime=True),
        "resume": Command(lambda panel: panel.resume(), anytime=True),
        "pick": Command(lambda panel, name: panel._pick(name), anytime=True),
        "open": Command(lambda panel, number: panel._open(number), anytime=True),
        "shut": Command(lambda panel: panel._shut(), anytime=True),
        "heat": Command(lambda panel, event: panel._choose_heat(event), anytime=True),
    }

    def __init__(self, subject: Any, /, *arguments: Any, **keywords: Any) -> None:
        traits = {"layout": keywords.pop("layout")} if "layout" in keywords else {}
        self._experiment = _experiment(subject, arguments, keywords)
        self._work: Work[None] | None = None
        self._replay: Work[Match] | None = None
        self._table: Table | None = None
        # Where a game opens, if not in a Table of this widget's own.
        self._show_match: Callable[[Match], object] | None = None
        self._picked, self._number = "", -1
        # Kept from earlier drawings too, since a click may arrive after the bars have changed.
        self._picks: dict[str, tuple[Any, Test]] = {}
        self._event: str | None = None
        self._due = 0.0
        # Whether it was playing when it was put away, and so plays on when next wanted.
        self._paused = False
        self._draw()
        super().__init__(**traits)
        self.resume()

    def stop(self) -> None:
        """Stop playing, and keep the finished games."""
        if self._work is not None:
            self._work.stop()

    def resume(self) -> None:
        """Play the games that are left."""
        run, self._paused = self._experiment.run, False
        if run is not None and run.done < run.total and self.status != "running":
            self._work = Work(self, run.slices(_ACTIONS_IN_A_SLICE), on_progress=self._catch_up)
            self.set_trait("status", "running")
            self._refresh()
            self._work.start()

    def wait(self) -> Any:
        """Block until the games are played, and give the results. Run All needs this."""
        if self._paused:
            self.resume()
        if self._work is not None:
            self._work.wait()
            if self._work.error is not None:
                raise self._work.error
        return self.results

    def _rest(self) -> None:
        self._paused = self._paused or self.status == "running"
        super()._rest()
        if self._table is not None:
            self._table._rest()

    def _wake(self) -> None:
        was_resting = self._resting
        super()._wake()
        if was_resting and self._paused:
            self.resume()

    def _catch_up(self) -> None:
        work = self._work
        if work is None or (work.running and monotonic() < self._due):
            return
        try:
            self._draw()
        finally:
            self.set_trait("status", work.status)
        if isinstance(work.error, PlaytestError) and work.error.match is not None:
            self._shut()
            self._picked = "The game that failed"
            self._display(work.error.match)

    def _draw(self) -> None:
        started, report = monotonic(), self._experiment.report()
        self._sheet = report_page(report, self._event)
        self._picks |= self._sheet.picks
        self._due = monotonic() + _REST_AFTER_DRAWING * (monotonic() - started)
        self.set_trait("results", report)

    def _choose_heat(self, event: str) -> None:
        self._event = event
        self._draw()

    def _pick(self, name: str) -> None:
        key, test = self._picks[name]
        games: Any = self.results.results if isinstance(self.results, Metrics) else self.results
        some = (games if key is None else games[key]).where(test)
        if not some.rows:
            raise DesignLabError(f"There are no games behind “{name}”.")
        self._picked = name
        self.set_trait("selection", some)
        self._open(some.rows[0].number)

    def _open(self, number: int) -> None:
        if self.selection is None:
            return
        if self._replay is not None:
            self._replay.stop()
        self._number = number
        self._replay = Work(self, self.selection._replaying(number), self._display)
        self._replay.start()

    def _display(self, match: Match) -> None:
        if self._show_match is not None:
            self._show_match(match)
        elif self._table is None:
            # Whoever studies bots' games is the designer, and may see their secrets.
            self._table = Table(match, seat=DESIGNER)
        else:
            with self._table._one_change():
                self._table._runs.clear()
                self._table.match = match
        self.set_trait("match", match)

    def _shut(self) -> None:
        if self._replay is not None:
            self._replay.stop()
        if self._table is not None:
            self._table.close()
        self._picked, self._table = "", None
        self.set_trait("selection", None)
        self.set_trait("match", None)

    def _picture(self) -> str:
        if self.status != "running":
            return html_of(self.results)
        live = "These games are played live. Run the cell to see the charts fill in."
        return html_of(Page(self._sheet.title, content=[paragraph(live)]))

    def close(self) -> None:
        """Take the widget off the page, and stop playing."""
        if (table := getattr(self, "_table", None)) is not None:
            table.close()
        super().close()

    def __repr__(self) -> str:
        return f"<ResultsPanel of {self._sheet.title}: {self._sheet.source}>"


def _experiment(subject: Any, arguments: Any, keywords: dict[str, Any]) -> Experiment[Any]:
    if isinstance(subject, Results | Report | Metrics):
        if arguments or keywords:
            raise DesignLabError("These games are already played. Give the results alone.")
        return Experiment(None, lambda _: subject)
    if callable(subject) and subject in SET_UPS:
        return SET_UPS[subject](*arguments, **keywords)
    function = compare if isinstance(subject, Mapping | list | tuple) else playtest
    return SET_UPS[function](subject, *arguments, **keywords)
