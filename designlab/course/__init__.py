"""Predictions and exercises that check themselves, for the course and for a teacher's own."""

from importlib import import_module

from designlab.core.errors import DesignLabError, quoted
from designlab.core.numpy_values import native
from designlab.course.lessons import Lesson, Prediction
from designlab.course.questions import Custom, Function, Number, Word

__all__ = ["Custom", "Function", "Lesson", "Number", "Prediction", "Word", "lesson"]

_KEYS = (
    "dice", "odds", "streaks", "skill", "secrets", "pieces", "feedback", "playtests",
    "races", "cards", "balancing",
)  # fmt: skip


def lesson(number: int) -> Lesson:
    """One of the course's lessons, 1 to 11. Asking again gives the same one, with its answers."""
    number = native(number)
    if type(number) is not int or not 1 <= number <= len(_KEYS):
        raise DesignLabError(f"The lessons are numbered 1 to {len(_KEYS)}, not {quoted(number)}.")
    found: Lesson = import_module(f"designlab.course.keys.{_KEYS[number - 1]}").LESSON
    return found
