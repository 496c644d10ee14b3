"""A lesson: its questions, and what one student has answered so far."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass

from designlab.core.errors import DesignLabError, hint, quoted
from designlab.course.endless_loops import Endless, Printed, guarded
from designlab.course.overwritten import advice_on, is_type_error, overwritten, uses_caret
from designlab.course.questions import (
    Blank,
    Exercise,
    Wrong,
    as_choice,
    as_number,
    described,
    is_blank,
    percent_advice,
)
from designlab.course.verdicts import Verdict

_FILL_IN = "Replace the three dots, and run the cell again."
_POWERS = "In Python `^` is not a power. For x squared, write `x ** 2` or `x * x`."
_AFTER_A_RESTART = "If you answered before a restart, choose Run → Run All Cells to count it again."


@dataclass(frozen=True)
class Prediction:
    """A guess to make before looking. The `answer` is one of the `choices`, or else a number.

    why: shown with the answer. chance: the number is from 0 to 1, and shows as a percentage.
    """

    answer: str | float
    _: KW_ONLY
    why: str = ""
    choices: Sequence[str] = ()
    chance: bool = False

    def __post_init__(self) -> None:
        try:
            self._written(self.answer)
        except Wrong as fault:
            raise DesignLabError(f"The answer {quoted(self.answer)} will not do. {fault}") from None

    def _written(self, guess: object) -> str:
        if self.choices:
            return f"“{as_choice(guess, self.choices)}”"
        number = as_number(guess)
        if self.chance and not 0 <= number <= 1:
            raise Wrong(f"A chance is between 0 and 1.{percent_advice(number)}")
        return f"{100 * number:.3g}%" if self.chance else f"{number:g}"


class Lesson:
    """Exercises and predictions, by name. Whatever a student passes, its methods never raise."""

    def __init__(self, title: str, questions: Mapping[str, Exercise | Prediction]) -> None:
        for name, question in questions.items():
            if not isinstance(question, Exercise | Prediction):
                raise DesignLabError(
                    f"{quoted(name)} must be a Number, Word, Function, Custom or Prediction, "
                    f"not {quoted(question)}."
                )
        self.title = title
        self._exercises = {k: q for k, q in questions.items() if isinstance(q, Exercise)}
        self._predictions = {k: q for k, q in questions.items() if isinstance(q, Prediction)}
        self._right: set[str] = set()
        self._guesses: dict[str, str] = {}
        self._revealed: set[str] = set()

    def check(self, name: str = "", answer: object = ..., *more: object) -> Verdict:
        """Mark an answer. The result is true if it is right."""
        if not isinstance(name, str) or name not in self._exercises:
            return _unknown("exercise", name, self._exercises)
        verdict = _marked(self._exercises[name], (answer, *more) if more else answer)
        self._right = self._right | {name} if verdict else self._right - {name}
        return verdict

    def predict(self, name: str = "", guess: object = ..., *more: object) -> Verdict:
        """Commit to a guess. It can be changed until the answer has been shown."""
        if not isinstance(name, str) or name not in self._predictions:
            return _unknown("prediction", name, self._predictions)
        if name in self._revealed:
            said = f"You have seen the answer, so your prediction stays {self._guesses[name]}."
            return Verdict("noted", said)
        earlier = self._guesses.get(name)
        stands = (f"Your prediction stays {earlier}.",) if earlier else ()
        try:
            if is_blank(guess):
                if stands:
                    return Verdict("blank", "No new prediction.", stands)
                return Verdict("blank", "No prediction yet.", (_FILL_IN,))
            self._guesses[name] = self._predictions[name]._written(
                (guess, *more) if more else guess
            )
        except Exception as fault:
            return Verdict("wrong", "That prediction was not taken.", (str(fault), *stands))
        return Verdict("noted", f"You predict {self._guesses[name]}.")

    def reveal(self, name: str = "", *evidence: object) -> Verdict:
        """Show a prediction's answer, and any evidence, but only once there is a guess."""
        if not isinstance(name, str) or name not in self._predictions:
            return _unknown("prediction", name, self._predictions)
        if name not in self._guesses:
            advice = f"Make the prediction “{name}” above, then run this cell again."
            return Verdict("blank", "The answer is hidden.", (advice,))
        self._revealed.add(name)
        prediction = self._predictions[name]
        answer = prediction._written(prediction.answer)
        said = f"You predicted {self._guesses[name]}. The answer is {answer}."
        return Verdict("noted", said, (prediction.why,), evidence)

    def progress(self) -> Verdict:
        """What is done and what is left. It is true once everything is done."""
        left = [name for name in self._predictions if name not in self._guesses]
        left += [name for name in self._exercises if name not in self._right]
        done = (
            f"Exercises right: {len(self._right)} of {len(self._exercises)}. "
            f"Predictions made: {len(self._guesses)} of {len(self._predictions)}."
        )
        if left:
            advice = "" if self._right or self._guesses else _AFTER_A_RESTART
            return Verdict("blank", done, (f"Still to do: {', '.join(left)}.", advice))
        return Verdict("right", done)

    def __repr__(self) -> str:
        return f"<Lesson: {self.title}>"


def _marked(exercise: Exercise, answer: object) -> Verdict:
    printed = Printed()
    cause: BaseException
    try:
        if is_blank(answer):
            raise Blank
        with guarded(answer, printed):
            exercise.mark(answer)
    except Blank as blank:
        return Verdict("blank", "Not answered yet.", (str(blank) or _FILL_IN,))
    except Wrong as wrong:
        fault, cause = str(wrong), wrong
    except Endless as endless:
        cause = endless
        fault = "Your code ran for too long, and was stopped. Does it have a loop that never ends?"
    except (Exception, SystemExit) as error:
        fault, cause = f"Trying your answer stopped with {described(error)}", error
    else:
        return Verdict("right", "Right.", (exercise.why,))
    output = printed.getvalue().strip()
    advice = [exercise.hint and f"Hint: {exercise.hint}"]
    slips = [advice_on(names)] if (names := overwritten(answer, cause)) else []
    slips += [_POWERS] if uses_caret(answer) else []
    if slips:
        # After a TypeError the answer may well be right, and the hint would mislead.
        advice = [*slips, *([] if is_type_error(cause) else advice)]
    lines = (fault, output and f"It printed: {output}", *advice)
    return Verdict("wrong", "Not right yet.", lines)


def _unknown(kind: str, name: object, names: Mapping[str, object]) -> Verdict:
    if not isinstance(name, str):
        advice = f"Keep the {kind}'s name, in its quotation marks, before your answer."
        return Verdict("wrong", f"Which {kind} is that for?", (advice, hint("", names)))
    return Verdict(
        "wrong", f"This lesson has no {kind} called {quoted(name)}.", (hint(name, names),)
    )
