"""Scenarios run under variants: a table of exact answers that marks what changed or broke."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from designlab.analysis.odds.odds import Odds, odds
from designlab.analysis.scenarios.questions import UNSTATED, Question, chances_by_label, same_words
from designlab.analysis.scenarios.scripts import play_script
from designlab.core.browser import data_frame
from designlab.core.displayed import Displayed
from designlab.core.errors import DesignLabError, hint, quoted
from designlab.core.game.game import Game
from designlab.core.names import counted
from designlab.core.play.match import Match
from designlab.core.play.state import carried_over

if TYPE_CHECKING:
    import pandas

    from designlab.analysis.scenarios.scenario import Scenario

Variants = Game | Iterable[Game] | Mapping[str, Game]
_OWN_RULES = "Answer"
# What a scenario with no question shows, so that its script is still tried.
_OUTCOME = Question("Outcome")
_SEED = 1


@dataclass(frozen=True)
class Cell:
    """One question under one variant.

    problem: why there is no answer, such as a scripted move that is illegal here.
    changed: the answer is not the first variant's. broke: it is missing, or not the one expected.
    note: what the answer rests on. match: the script, as far as it could be played.
    """

    scenario: str
    question: str
    variant: str
    answer: Any = None
    problem: str = ""
    changed: bool = False
    broke: bool = False
    note: str = ""
    expected: Any = UNSTATED
    match: Match | None = field(default=None, repr=False, compare=False)

    def __str__(self) -> str:
        wanted = "" if self.expected is UNSTATED else f", expected {self.expected}"
        told = self.problem or f"{self.answer}{wanted * self.broke}"
        return f"{self.scenario} / {self.question} / {self.variant}: {told}"


@dataclass(frozen=True, repr=False)
class Verdicts(Displayed):
    """A row of cells for each question, with one for each variant. True if none broke.

    `verdicts[scenario, question, variant]` is an answer, by those three names.
    """

    variants: tuple[str, ...]
    rows: tuple[tuple[Cell, ...], ...]

    @property
    def cells(self) -> list[Cell]:
        """Every cell, row by row."""
        return [cell for row in self.rows for cell in row]

    @property
    def broken(self) -> list[Cell]:
        """The cells whose answer is missing, or is not the one expected."""
        return [cell for cell in self.cells if cell.broke]

    @property
    def changed(self) -> list[Cell]:
        """The cells whose answer is not the first variant's."""
        return [cell for cell in self.cells if cell.changed]

    def __getitem__(self, names: tuple[str, str, str]) -> Any:
        if not isinstance(names, tuple) or len(names) != 3:
            raise DesignLabError("Name an answer as verdicts[scenario, question, variant].")
        cells = self.cells
        for part, name in zip(("scenario", "question", "variant"), names, strict=True):
            known = dict.fromkeys(getattr(cell, part) for cell in cells)
            if name not in known:
                raise DesignLabError(f"There is no {part} {quoted(name)}. {hint(name, known)}")
            cells = [cell for cell in cells if getattr(cell, part) == name]
        if cells[0].problem:
            raise DesignLabError(str(cells[0]))
        return cells[0].answer

    def to_pandas(self) -> pandas.DataFrame:
        """A row for each cell."""
        columns = ("scenario", "question", "variant", "answer", "changed", "broke", "problem")
        rows = [[getattr(cell, column) for column in columns] for cell in self.cells]
        return data_frame(rows, list(columns))

    @property
    def sentence(self) -> str:
        """How many answers there are, and how many changed or broke."""
        changed = f"{len(self.changed)} changed, " if len(self.variants) > 1 else ""
        return f"{counted(len(self.cells), 'exact answer')}: {changed}{len(self.broken)} broke"

    def __bool__(self) -> bool:
        return not self.broken

    def __repr__(self) -> str:
        # What broke comes first, since pytest shortens a long one from the middle.
        if self.broken:
            return "\n".join([*map(str, self.broken), self.sentence])
        return "\n".join([self.sentence, *map(str, self.cells)])


@dataclass
class _Trial:
    """One scenario's script under one game's rules."""

    match: Match | None = None
    coming: Odds | None = None
    problem: str = ""
    note: str = ""

    def labels(self) -> Iterable[str]:
        if self.match is None or self.coming is None:
            return ()
        return chances_by_label(self.match.state, self.coming)


def judge(scenarios: Sequence[Scenario], variants: Variants | None) -> Verdicts:
    games = _named(variants)
    rows = [row for scenario in scenarios for row in _rows(scenario, games)]
    return Verdicts(tuple(games), tuple(rows))


def _rows(scenario: Scenario, games: Mapping[str, Game | None]) -> Iterator[tuple[Cell, ...]]:
    own = scenario.position.game
    trials = {name: _tried(scenario, game or own) for name, game in games.items()}
    with_own = list(trials.values())
    if all(game not in (None, own) for game in games.values()):
        with_own.append(_tried(scenario, own))
    labels = list(dict.fromkeys(label for trial in with_own for label in trial.labels()))
    for question in scenario._questions or (_OUTCOME,):
        unknown = _unknown_label(question, labels)
        cells = [_cell(scenario, question, name, trial, unknown) for name, trial in trials.items()]
        first = cells[0]
        yield tuple(
            replace(c, changed=(c.answer, bool(c.problem)) != (first.answer, bool(first.problem)))
            for c in cells
        )


def _tried(scenario: Scenario, game: Game) -> _Trial:
    trial = _Trial()
    try:
        trial.match = Match(carried_over(scenario.position, game), _SEED)
        assumed_rolls = play_script(trial.match, scenario.script, scenario.position.game)
        trial.coming = odds(trial.match)
    except DesignLabError as error:
        trial.problem = str(error)
        return trial
    if assumed_rolls:
        trial.note = (
            f"Every roll changes something here, so these stood in: {', '.join(assumed_rolls)}."
        )
    return trial


def _unknown_label(question: Question, labels: list[str]) -> str:
    """Words that no variant's roll ever uses are mistyped, unless 0 is expected."""
    expects_none = question.expect is not UNSTATED and question.is_met_by(Fraction(0))
    if not question.is_label or expects_none or any(same_words(question.name, s) for s in labels):
        return ""
    advice = hint(question.name, labels) if labels else "No roll is coming."
    return f"Nothing here is called {quoted(question.name)}. {advice} If 0 is right, say expect=0."


def _cell(
    scenario: Scenario, question: Question, variant: str, trial: _Trial, unknown: str
) -> Cell:
    cell = Cell(scenario.name, question.name, variant, expected=question.expect, match=trial.match)
    if trial.match is None or trial.coming is None or unknown:
        return replace(cell, problem=trial.problem or unknown, broke=True)
    try:
        answer = question.answer(trial.match.state, trial.coming)
        broke = not question.is_met_by(answer)
    except Exception as error:  # a designer's own function
        return replace(cell, problem=f"{type(error).__name__}: {error}", broke=True)
    notes = [trial.coming.note if question.is_chance else "", trial.note]
    note = " ".join(f"{note.rstrip('.')}." for note in notes if note)
    return replace(cell, answer=answer, broke=broke, note=note)


def _named(variants: Variants | None) -> dict[str, Game | None]:
    if variants is None:
        return {_OWN_RULES: None}
    if isinstance(variants, Mapping):
        pairs = list(variants.items())
    else:
        games = list(variants) if isinstance(variants, Iterable) else [variants]
        pairs = [(variant_name(game) if isinstance(game, Game) else "", game) for game in games]
    if not pairs or not all(isinstance(game, Game) for _, game in pairs):
        raise DesignLabError(
            f"variants takes games, as in {{'as written': game, 'other': game.replace(...)}}, "
            f"not {quoted(variants)}."
        )
    named: dict[str, Game | None] = {}
    for number, (name, game) in enumerate(pairs, 1):
        named[f"{name} ({number})" if str(name) in named else str(name)] = game
    return named


def variant_name(game: Game) -> str:
    """How the game differs from its catalogue entry, or else its name."""
    return repr(game)[len(f"<Game {game.name}") : -1].removeprefix(": ") or game.name
