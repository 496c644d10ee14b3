"""Widgets for changing rules and seeing what changes."""

from collections.abc import Iterable, Sequence
from typing import Any, TypedDict

from traitlets import Bool, Unicode

from designlab.analysis.scenarios.scenario import Scenario, run_scenarios
from designlab.analysis.scenarios.verdicts import Variants
from designlab.core.errors import DesignLabError, quoted
from designlab.core.game.game import Game
from designlab.core.play.match import Match, same_moment
from designlab.core.play.state import State
from designlab.core.secrets.view import DESIGNER
from designlab.display.pages import html_of
from designlab.display.pages.scenarios import cell_words, side_by_side_page
from designlab.ui.base.feature import Command, Json, Part
from designlab.ui.base.match_widget import MatchController, MatchWidget
from designlab.ui.base.scene import Scene
from designlab.ui.features.design.compare import BesidePart, GoToDifference, Pairing, both
from designlab.ui.features.design.rerun import Runs
from designlab.ui.features.design.rules import OptionForm, RulebookText
from designlab.ui.features.play.board import Artwork, GameFacts
from designlab.ui.features.play.timeline import Navigation, StepList
from designlab.ui.widgets.table import Table


class RulesPanel(MatchWidget):
    """A game's options as controls, beside its rulebook. It takes a Game, a State or a Match.

    A change reruns the match, in every widget that shows it. `game` is the game as now set.

    Traits: `match`, `state` and `step`. `runs` keeps the earlier matches.

    A rerun stops where a move has become illegal. Until you play on or write a comment, the next
    change starts from the whole line again. A SideBySide does not follow the change.
    """

    _view = Unicode("rules").tag(sync=True)
    _features = (GameFacts, OptionForm, RulebookText, Runs)

    game, runs = Table.game, Table.runs

    def _picture(self) -> str:
        return html_of(self.match.game.rulebook())


class _TwoGames(MatchController):
    """The other game may keep secrets where the widget's own has none."""

    widget: "SideBySide"
    # It compares what its code asked for.
    follows_runs = False

    @property
    def guarded(self) -> bool:
        hides = self.widget._pairing.game.ruleset.has_secrets() and self.newest.outcome is None
        return super().guarded or (hides and self.widget.seat != DESIGNER)


class SideBySide(MatchWidget):
    """Two boards on one timeline: a Match, and its moves and dice under another Game's rules.

    The other board follows as the match is played on. A second Match may be given instead.
    `other_first` puts the other board on the left.

    Traits: `match`, `state`, `step` and `flipped`.
    """

    flipped = Bool(False, help="Whether the second player sits at the bottom.").tag(sync=True)

    _view = Unicode("side by side").tag(sync=True)
    _features = (GameFacts, Artwork, StepList, Navigation, GoToDifference)
    _controller_class = _TwoGames

    def __init__(
        self,
        match: Game | State | Match,
        other: Game | Match,
        *,
        other_first: bool = False,
        seed: int | None = None,
        **traits: Any,
    ) -> None:
        if not isinstance(other, Game | Match):
            raise DesignLabError(
                f"{quoted(other)} is not a game or a match. "
                "Try dl.SideBySide(match, match.game.replace(...))."
            )
        if not isinstance(match, Match):
            match, seed = Match(match, seed), None
        self._pairing = Pairing(other, match.line()[-1], other_first)
        self._pairing.other(match, match.line()[-1])
        super().__init__(match, seed=seed, **traits)

    @property
    def other(self) -> Match:
        """The run on the second board."""
        return self._pairing.other(self.match, self._controller.newest)

    @Part("beside")
    def _beside(self, scene: Scene) -> BesidePart:
        return both(scene, self._pairing)

    def _picture(self) -> str:
        match, other = self.match, self.other
        if match.game.ruleset.has_secrets() or other.game.ruleset.has_secrets():
            return html_of(match.state.view())
        states = (match.state, same_moment(match.node, other.line()).state)
        names = self._pairing.names(match, other)
        return html_of(side_by_side_page(states, names, str(self._pairing.report)))


class VerdictsPart(TypedDict):
    variants: Sequence[str]
    summary: str
    rows: list[Json]
    opened: list[int] | None


class ScenarioTable(Table):
    """Scenarios run under variants: exact answers, with what changed or broke marked.

    variants: a game, a list of games, or a dict of them by name. The first is the baseline.

    A click on a cell opens it in a Table below, as `match`. `results` has the answers, as
    `dl.run_scenarios` gives them.
    """

    _view = Unicode("scenarios").tag(sync=True)

    def __init__(
        self,
        scenarios: Scenario | Iterable[Scenario],
        variants: Variants | None = None,
        **traits: Any,
    ) -> None:
        self.results = results = run_scenarios(scenarios, variants)
        self._grid: VerdictsPart = {
            "variants": results.variants,
            "summary": results.sentence,
            "rows": [
                {
                    "scenario": row[0].scenario,
                    "question": row[0].question,
                    "cells": [cell_words(cell) | {"opens": cell.match is not None} for cell in row],
                }
                for row in results.rows
            ],
            "opened": None,
        }
        # Where each script ends, since a cell may be played on before it is opened again.
        self._ends = {c.match: c.match.node for c in results.cells if c.match is not None}
        self._unseen = first = next(iter(self._ends), None)
        if first is None:
            raise DesignLabError(f"No scenario fits any of these games. {results.cells[0]}")
        super().__init__(first, **{"seat": DESIGNER, **traits})

    def _picture(self) -> str:
        return html_of(self.results)

    def __repr__(self) -> str:
        return f"<ScenarioTable: {self.results.sentence}>"

    @Part("verdicts")
    def _verdicts(self, _scene: Scene) -> VerdictsPart:
        return self._grid.copy()

    @Command("open cell", anytime=True)
    def _open_cell(self, row: int, column: int) -> None:
        match = self.results.rows[row][column].match
        if match is None or self._grid["opened"] == [row, column]:
            self._grid["opened"] = None
            return
        self._grid["opened"] = [row, column]
        # The match that it began with stood in unseen, so it is no run of the reader's.
        if self._unseen is not None:
            self._controller[Runs].forget(self._unseen)
            self._unseen = None
        match.goto(self._ends[match])
        self._controller[Runs].add(match, f"scenario “{self.results.rows[row][column].scenario}”")
        self._controller.show(match, live=False, reseat=True)
