"""A designer's unit test: a position, a script, and questions with exact answers."""

from __future__ import annotations

import copy
from collections.abc import Callable, Iterable
from typing import Any

from designlab.analysis.scenarios.questions import UNSTATED, Question, same_words
from designlab.analysis.scenarios.scripts import Script, read_script
from designlab.analysis.scenarios.verdicts import Variants, Verdicts, judge
from designlab.core.displayed import Displayed
from designlab.core.errors import DesignLabError, hint, quoted
from designlab.core.game.game import Game
from designlab.core.numpy_values import native
from designlab.core.play.match import Match, starting_state
from designlab.core.play.state import State


class Scenario(Displayed):
    """A named position, with optional moves and rolls, to ask questions of under any rules.

    position: a Game for its start, a State, or a Match for the state under its cursor.
    script: what is played first, as "f3 e5 g4 Qh4+", "bomb d3, Kh1" or a list. A roll that it
        leaves out is taken as one that changes nothing.

    `ask` adds a question. `assert scenario.run(game)` fails if an answer is not the one expected.

    A script is cut at commas if it has any, and otherwise at spaces. If every result of a roll that
    it leaves out changes something, one that leaves the pieces alone stands in, and the answer's
    note names it. Where rolling is a choice it is skipped, and a "roll" or "skip" that a variant
    does not ask for is passed over.
    """

    def __init__(self, name: str, position: Game | State | Match, script: Script = ()) -> None:
        if not isinstance(name, str) or not name.strip():
            raise DesignLabError(
                f"A scenario's name comes first, as in Scenario('Back rank', state), "
                f"not {quoted(name)}."
            )
        self.name = name.strip()
        self.position = starting_state(position)
        self.script = read_script(script, self.position.game)
        self._questions: tuple[Question, ...] = ()

    @property
    def questions(self) -> tuple[str, ...]:
        """The names of the questions."""
        return tuple(question.name for question in self._questions)

    def ask(
        self,
        name: str,
        *,
        expect: Any = UNSTATED,
        chance: Callable[[State], object] | None = None,
        value: Callable[[State], object] | None = None,
    ) -> Scenario:
        """This scenario with one more question. Keep what it returns: a scenario never changes.

        name: alone, it asks for the chance of that line of the odds panel on the coming roll, such
            as "White escapes mate". "Legal moves" and "Outcome" ask for those.
        chance: ask instead for the chance that this function holds of the state after the roll.
        value: ask instead for what this function gives for the state.
        expect: the right answer. A chance is "4/62", a Fraction, or "6.5%" to the digits given.
        """
        question = Question(name, native(expect), chance, value)
        longer = copy.copy(self)
        others = (asked for asked in self._questions if not same_words(asked.name, name))
        longer._questions = (*others, question)
        return longer

    def run(self, variants: Variants | None = None) -> Verdicts:
        """The answers under the scenario's own rules, or under one or several other games."""
        return run_scenarios([self], variants)

    def answer(self, question: str, game: Game | None = None) -> Any:
        """One exact answer. Raises if the script cannot be played."""
        if not any(same_words(asked, str(question)) for asked in self.questions):
            raise DesignLabError(
                f"{self.name} does not ask {quoted(question)}. {hint(question, self.questions)}"
            )
        verdicts = self.run(game)
        cell = next(c for c in verdicts.cells if same_words(c.question, question))
        if cell.problem:
            raise DesignLabError(f"{self.name}: {cell.problem}")
        return cell.answer

    def __bool__(self) -> bool:
        # Otherwise `assert scenario` would be a test that cannot fail.
        return bool(self.run())

    def __repr__(self) -> str:
        return f"<Scenario {self.name}>"


def run_scenarios(
    scenarios: Scenario | Iterable[Scenario], variants: Variants | None = None
) -> Verdicts:
    """Answer every question of each scenario under each variant.

    variants: a game, a list of games, or a dict of them by name. The others are compared with the
        first. By default each scenario has its own rules.

    The result is true if nothing broke, so it suits `assert`. `dl.ScenarioTable` shows the same
    table with cells that open.
    """
    try:
        given = [scenarios] if isinstance(scenarios, Scenario | str) else list(scenarios)
    except TypeError:
        given = [scenarios]  # type: ignore[list-item]
    checked = [scenario for scenario in given if isinstance(scenario, Scenario)]
    if not given or len(checked) < len(given):
        raise DesignLabError(
            f"A list of at least one dl.Scenario is needed here, not {quoted(scenarios)}."
        )
    return judge(checked, variants)
