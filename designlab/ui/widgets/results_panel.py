"""The results widget: charts that fill in while bots play, and open the games behind them."""

from collections.abc import Callable, Mapping, Sequence
from time import monotonic
from typing import Any, TypedDict

from traitlets import Instance, Unicode

from designlab.core.errors import DesignLabError
from designlab.core.names import counted
from designlab.core.play.match import Match
from designlab.core.secrets.view import DESIGNER
from designlab.display.art import data_uri
from designlab.display.page import DataTable, Figure, Page, Picture, Test, paragraph
from designlab.display.pages import html_of
from designlab.display.pages.reports import report_page
from designlab.experiments.results.cautions import CHALLENGE_GAMES, HOW_TO_CHALLENGE, Cautioned
from designlab.experiments.results.report import Report
from designlab.experiments.results.results import Results
from designlab.experiments.results.rows import Row, result_words
from designlab.experiments.run.playtest import SET_UPS, Experiment, playtest
from designlab.experiments.run.playtest_error import PlaytestError
from designlab.experiments.run.runner import Run
from designlab.experiments.run.stages import Stages
from designlab.experiments.studies.challenge import Challenge, challenge, labelled
from designlab.experiments.studies.compare import compare
from designlab.experiments.studies.metrics import Metrics
from designlab.ui.base.background_work import BackgroundWork
from designlab.ui.base.controller import Controller
from designlab.ui.base.feature import Command, Json, Part
from designlab.ui.base.traits import TraitType
from designlab.ui.base.widget import Widget
from designlab.ui.features.design.rerun import Runs
from designlab.ui.widgets.table import Table

_ACTIONS_IN_A_SLICE = 16
# However many games there are, drawing them takes no more than a tenth of the time.
_REST_AFTER_DRAWING = 9
_GAMES_EACH_WAY = 50
_STALE = "More games have been played since this list was opened. Click the chart again for them."


class SheetPart(TypedDict):
    title: str
    source: str
    cautions: Sequence[str]
    findings: Sequence[str]
    sections: list[Json]
    events: Sequence[str]


class RunPart(TypedDict):
    status: str
    done: int
    total: int
    # The percentage done of the training that comes before the games, until it is over.
    training: int | None


class ChallengePart(TypedDict):
    run: RunPart | None
    offered: bool
    verdicts: Sequence[str]


class OpenedPart(TypedDict):
    name: str
    count: int
    number: int
    games: list[Json]
    loading: bool
    table: str | None
    note: str


class ResultsPanel(Widget):
    """A playtest whose charts fill in as it runs. A click on a bar opens its games.

    It takes the arguments of `dl.playtest`, or those of `dl.compare` if the first is a dict.
    For another experiment, give its function first: `ResultsPanel(dl.sweep, game, dice=[...])`.
    It also shows what any of them returned.

    Traits, all read-only: `results` so far, `status` ("running", "done", "stopped" or "failed"),
    `selection` (the Results last clicked) and `match` (the game that is open).

    It gets no time while a cell runs, so under Run All a later cell must call `wait()`. Stop and
    `close()` keep the finished games, and Resume goes on with the same ones.

    It keeps the rules that it started with, even if a later cell changes a global. The exceptions
    are code that cannot be copied or that changes its own globals, and a panel that is still
    training its bots.
    """

    results = TraitType[Any, Any](None, allow_none=True, read_only=True, help="The results so far.")
    status = Unicode("done", read_only=True, help='"running", "done", "stopped" or "failed".')
    selection = Instance(Results, allow_none=True, read_only=True, help="The games last clicked.")
    match = Instance(Match, allow_none=True, read_only=True, help="The game that is open.")

    _view = Unicode("results").tag(sync=True)

    def __init__(self, subject: Any, /, *arguments: Any, **keywords: Any) -> None:
        traits = {"layout": keywords.pop("layout")} if "layout" in keywords else {}
        self._experiment = _experiment(subject, arguments, keywords)
        self._work: BackgroundWork[None] | None = None
        self._replay: BackgroundWork[Match] | None = None
        self._challenge: Experiment[Challenge] | None = None
        self._challenging: BackgroundWork[None] | None = None
        # What is said of bots that stood up. The others' verdicts are cautions.
        self._verdicts: list[str] = []
        self._challenge_games = CHALLENGE_GAMES // 2
        self._table: Table | None = None
        # Where a game opens, if not in a Table of this widget's own.
        self._show_match: Callable[[Match], object] | None = None
        self._picked, self._number = "", -1
        # Why the chosen game has no board.
        self._note = ""
        # What the games were picked from. More may have come in since.
        self._picked_from = ""
        # Kept from earlier drawings too, since a click may arrive after the bars have changed.
        self._picks: dict[str, tuple[Any, Test]] = {}
        self._event: str | None = None
        self._due = 0.0
        # Whether it was playing when it was put away, and so plays on when next wanted.
        self._paused = False
        self._draw()
        super().__init__(Controller(self), **traits)
        self.resume()

    @Command("stop", anytime=True)
    def stop(self) -> None:
        """Stop playing, and keep the finished games."""
        if self._work is not None:
            self._work.stop()

    @Command("challenge", anytime=True)
    def _run_challenge(self, running: bool) -> None:
        """After a Stop it goes on where it was."""
        if self._challenging is not None:
            self._challenging.stop()
        if not running or (cautioned := self._cautioned()) is None:
            return
        if self._challenge is None:
            # Where one could not tell, the next plays more games.
            self._challenge_games *= 2
            self._challenge = challenge(cautioned._playtests(), self._challenge_games)
        assert self._challenge.run is not None
        slices = self._challenge.run.slices(_ACTIONS_IN_A_SLICE)
        self._challenging = BackgroundWork(self._controller, slices, self._end_challenge)
        self._challenging.start()

    def _end_challenge(self, _: None) -> None:
        assert self._challenge is not None
        found, self._challenge = self._challenge.report(), None
        self._verdicts = [labelled(bout) for bout in found.bouts if bout.stood_up]
        self._draw()

    def _cautioned(self) -> Cautioned | None:
        shown = self.results.results if isinstance(self.results, Metrics) else self.results
        return shown if isinstance(shown, Cautioned) else None

    @Command("resume", anytime=True)
    def resume(self) -> None:
        """Play the games that are left."""
        run, self._paused = self._experiment.run, False
        if run is not None and run.done < run.total and self.status != "running":
            self._work = BackgroundWork(
                self._controller, run.slices(_ACTIONS_IN_A_SLICE), on_progress=self._catch_up
            )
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
        self._run_challenge(running=False)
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

    @Command("heat", anytime=True)
    def _choose_heat(self, event: str) -> None:
        self._event = event
        self._draw()

    @Command("pick", anytime=True)
    def _pick(self, name: str) -> None:
        key, test = self._picks[name]
        games: Any = self.results.results if isinstance(self.results, Metrics) else self.results
        some = (games if key is None else games[key]).where(test)
        if not some.rows:
            raise DesignLabError(f"There are no games behind “{name}”.")
        self._picked, self._picked_from = name, self._sheet.source
        self.set_trait("selection", some)
        self._open(some.rows[0].number)

    @Command("open", anytime=True)
    def _open(self, number: int) -> None:
        if self.selection is None:
            return
        if self._replay is not None:
            self._replay.stop()
        self._number, self._note, games = number, "", self.selection
        if number not in games._matches and not games._can_replay(games._row(number)):
            self._show_no_board("Only this game's result was kept, so it has no moves to show.")
            return
        self._replay = BackgroundWork(
            self._controller,
            games._replaying(number),
            self._display,
            on_progress=self._check_replay,
        )
        self._replay.start()

    def _check_replay(self) -> None:
        if self._replay is not None and self._replay.error is not None:
            self._show_no_board("This game could not be played again.")

    def _show_no_board(self, note: str) -> None:
        """Or the last game's board would stand under this one's name."""
        if self._table is not None:
            self._table.close()
        self._table, self._note = None, note
        self.set_trait("match", None)

    def _display(self, match: Match) -> None:
        if self._show_match is not None:
            self._show_match(match)
        elif self._table is None:
            # Whoever studies bots' games is the designer, and may see their secrets.
            self._table = Table(match, seat=DESIGNER)
        else:
            with self._table._controller.one_change():
                self._table._controller[Runs].forget()
                self._table.match = match
        self.set_trait("match", match)

    @Command("shut", anytime=True)
    def _shut(self) -> None:
        if self._replay is not None:
            self._replay.stop()
        self._show_no_board("")
        self._picked = ""
        self.set_trait("selection", None)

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

    @Part("sheet")
    def _present_sheet(self) -> SheetPart:
        shown = self._sheet
        return {
            "title": shown.title,
            "source": shown.source,
            "cautions": [text.replace(HOW_TO_CHALLENGE, "") for text in shown.cautions],
            "findings": shown.findings,
            "sections": [_section(section) for section in shown.figures],
            "events": shown.events,
        }

    @Part("run")
    def _present_run(self) -> RunPart | None:
        return _progress(self._experiment.run, self.status)

    @Part("challenge")
    def _present_challenge(self) -> ChallengePart:
        work, playing = self._challenging, self._challenge.run if self._challenge else None
        return {
            "run": _progress(playing, work.status) if work and work.running else None,
            "offered": any(HOW_TO_CHALLENGE in text for text in self._sheet.cautions),
            "verdicts": self._verdicts,
        }

    @Part("opened")
    def _present_opened(self) -> OpenedPart | None:
        if not self._picked:
            return None
        rows = self.selection.rows if self.selection else ()
        index = next((i for i, row in enumerate(rows) if row.number == self._number), 0)
        near = rows[max(0, index - _GAMES_EACH_WAY) : index + _GAMES_EACH_WAY + 1]
        return {
            "name": self._picked,
            "count": len(rows),
            "number": self._number,
            "games": [{"number": row.number, "label": _label(row)} for row in near],
            "loading": self._replay is not None and self._replay.running,
            "table": None if self._table is None else self._table.model_id,
            "note": self._note or _STALE * (bool(rows) and self._picked_from != self._sheet.source),
        }


def _progress(run: Run | Stages | None, status: str) -> RunPart | None:
    if run is None:
        return None
    training = None if run.trainer is None else run.trainer.done
    return {"status": status, "done": run.done, "total": run.total, "training": training}


def _section(section: Figure) -> Json:
    body = section.body
    shown: Json = {"title": section.title, "note": section.note}
    if isinstance(body, DataTable):
        return shown | {"table": {"heads": body.heads, "rows": body.rows, "texts": body.texts}}
    if isinstance(body, Picture):
        return shown | {"picture": {"url": data_uri(body.svg), "description": body.description}}
    return shown | {"chart": body.to_dict()}


def _label(row: Row) -> str:
    length = "" if row.turns is None else f", {counted(row.turns, 'turn')}"
    return f"Game {row.number}: {result_words(row)}{length}"


def _experiment(subject: Any, arguments: Any, keywords: dict[str, Any]) -> Experiment[Any]:
    if isinstance(subject, Results | Report | Metrics):
        if arguments or keywords:
            raise DesignLabError("These games are already played. Give the results alone.")
        return Experiment(None, lambda _: subject)
    if callable(subject) and subject in SET_UPS:
        return SET_UPS[subject](*arguments, **keywords)
    function = compare if isinstance(subject, Mapping | list | tuple) else playtest
    return SET_UPS[function](subject, *arguments, **keywords)
