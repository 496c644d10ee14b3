"""The checking machinery, as a teacher and a student use it."""

import sys
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, strategies as st

import designlab as dl
from designlab import course
from designlab.course import Custom, Function, Lesson, Number, Prediction, Word


@pytest.fixture
def lesson():
    return new_lesson()


def new_lesson():
    return Lesson(
        "Test",
        {
            "coins": Number(
                1 / 4, hint="List them.", why="One of four.", mistakes={1 / 3: "Order!"}
            ),
            "side": Word("heads up", ["heads up", "tails up"]),
            "total": Function([([1, 2], 3), ([5], 5)]),
            "even": Custom(lambda n: "It is odd." if n % 2 else None),
            "guess": Prediction(0.741, chance=True, why="Many places."),
            "pick": Prediction("d12", choices=["2d6", "d12"]),
        },
    )


@pytest.mark.parametrize(
    "answer", [0.25, 0.254, Fraction(1, 4), "1/4", " 25 % ", "0.25", np.float32(0.25)]
)
def test_a_number_is_right_however_it_is_written(lesson, answer):
    assert repr(lesson.check("coins", answer)) == "✓ Right.\nOne of four."


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (0.26, "It is not 0.26"),
        (0.333, "Order!"),
        (25, "For a percentage"),
        ((0, 25), "with a point"),
        ("a quarter", "A number is needed"),
        ("1/0", "A number is needed"),
        (float("nan"), "A number is needed"),
        (10**400, "A number is needed"),
        (True, "A number is needed"),
        ([0.25], "A number is needed"),
    ],
)
def test_a_wrong_number_gets_its_reason_and_the_hint(lesson, answer, words):
    verdict = lesson.check("coins", answer)
    assert not verdict
    assert words in repr(verdict)
    assert "Hint: List them." in repr(verdict)
    assert "One of four" not in repr(verdict)


def test_a_decimal_comma_is_not_read_as_its_first_half(lesson):
    assert "with a point" in repr(lesson.check("coins", 0, 25))
    assert not lesson.predict("guess", 0, 5)


@pytest.mark.parametrize("blank", [..., None, "", "...", [...]])
def test_a_blank_is_false_and_gives_nothing_away(lesson, blank):
    verdict = lesson.check("coins", blank)
    assert (bool(verdict), verdict.status) == (False, "blank")
    assert "List them" not in repr(verdict)


def test_a_word_is_read_in_any_case_and_spacing(lesson):
    assert lesson.check("side", " Heads  UP. ")
    assert not lesson.check("side", "tails up")
    assert "'heads up' or 'tails up'" in repr(lesson.check("side", "edge"))


def loops(numbers):
    while True:
        try:
            print("again")
        except Exception:
            continue


def spins(numbers):
    while True: pass  # noqa: E701  # fmt: skip


def recurses(numbers):
    return recurses(numbers)


@pytest.mark.parametrize(
    ("function", "words"),
    [
        (len, "len([1, 2]) gave 2, not 3"),
        (lambda numbers: 3, "([5]) gave 3, not 5"),
        (lambda numbers: numbers[9], "stopped with IndexError"),
        (lambda numbers: print(sum(numbers)), "`return`?\nIt printed: 3"),
        (lambda numbers: "3", "gave '3', not 3"),
        (lambda: 3, "must take these arguments"),
        (lambda numbers: sys.exit(), "SystemExit"),
        (lambda numbers: ..., "Not answered yet"),
        (3, "no brackets"),
        (recurses, "RecursionError"),
        (loops, "never ends"),
        (spins, "never ends"),
    ],
)
def test_a_faulty_function_is_explained(lesson, function, words, capsys, monkeypatch):
    monkeypatch.setattr("designlab.course.endless_loops.MOST_LINES", 50_000)
    tracer = sys.gettrace()
    verdict = lesson.check("total", function)
    assert not verdict
    assert words in repr(verdict)
    assert len(repr(verdict)) < 1000
    assert (sys.gettrace(), capsys.readouterr().out) == (tracer, "")


def test_a_function_that_empties_its_list_spoils_no_later_try(lesson):
    assert not lesson.check("total", lambda numbers: numbers.clear())
    assert lesson.check("total", sum)


def test_an_interrupt_still_stops_a_check(lesson):
    def interrupted(numbers):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        lesson.check("total", interrupted)


def test_a_custom_test_passes_only_by_finding_nothing(lesson):
    assert lesson.check("even", 4)
    assert "It is odd." in repr(lesson.check("even", 3))
    assert "TypeError" in repr(lesson.check("even", [4]))
    assert not Lesson("", {"no": Custom(lambda answer: False)}).check("no", 1)


def test_an_answer_shows_only_after_a_prediction_which_then_stands(lesson):
    for no_guess in (..., 74, "likely"):
        assert not lesson.predict("guess", no_guess)
        hidden = lesson.reveal("guess", "the evidence")
        for shown in (repr(hidden), hidden._repr_html_()):
            assert not any(secret in shown for secret in ("74.1", "Many places", "the evidence"))
    assert lesson.predict("guess", 0.1)
    assert lesson.predict("guess", "20%")
    revealed = "● You predicted 20%. The answer is 74.1%.\nMany places.\nthe evidence"
    assert repr(lesson.reveal("guess", "the evidence")) == revealed
    assert "stays 20%" in repr(lesson.predict("guess", 0.741))
    assert repr(lesson.reveal("guess", "the evidence")) == revealed


def test_evidence_draws_itself_and_a_students_text_stays_text(lesson):
    lesson.predict("pick", "2D6")
    page = lesson.reveal("pick", dl.dice("d12"), "<b>")._repr_html_()
    assert "<img" in page
    assert "<b>" not in page + lesson.check("coins", "`<b>`")._repr_html_()


def test_progress_follows_the_latest_answers(lesson):
    for name, answer in {"coins": 0.25, "side": "heads up", "total": sum, "even": 2}.items():
        lesson.check(name, answer)
        lesson.check(name, answer)
    lesson.predict("guess", 0.5)
    assert "4 of 4. Predictions made: 1 of 2.\nStill to do: pick." in repr(lesson.progress())
    lesson.predict("pick", "d12")
    assert lesson.progress()
    lesson.check("even", 1)
    assert not lesson.progress()


def test_a_misspelt_name_gets_the_nearest(lesson):
    assert "Did you mean 'coins'?" in repr(lesson.check("coin", 0.25))


WORDS = st.text("019./%-e<` d", max_size=6)
ANYTHING = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | WORDS | st.complex_numbers(),
    lambda inner: st.lists(inner) | st.tuples(inner, inner) | st.dictionaries(WORDS, inner),
    max_leaves=4,
)


@given(ANYTHING)
def test_nothing_that_a_student_passes_raises(value):
    lesson = new_lesson()
    for name in ("coins", "side", "total", "even", "guess", "pick", value):
        for method in (lesson.check, lesson.predict, lesson.reveal):
            assert method(name, value)._repr_html_().startswith("<div")


@pytest.mark.parametrize(
    "mistake",
    [
        lambda: Lesson("", {"five": 4 / 36}),
        lambda: Word("edge", ["heads", "tails"]),
        lambda: Function([]),
        lambda: Number("many"),
        lambda: Prediction("d12"),
        lambda: Prediction(74, chance=True),
        lambda: course.lesson(12),
    ],
)
def test_a_teachers_mistake_is_refused_at_once(mistake):
    with pytest.raises(dl.DesignLabError):
        mistake()


def test_advice_on_percentages_uses_the_students_number_and_not_the_answer(lesson):
    for verdict in (lesson.check("coins", 60), lesson.predict("guess", 60)):
        assert 'write 0.6 or "60%"' in repr(verdict)
        assert "25" not in repr(verdict)


@pytest.mark.parametrize("answer", ["1 in 4", "9 out of 36"])
def test_a_chance_may_be_written_as_it_is_spoken(lesson, answer):
    assert lesson.check("coins", answer)


def test_the_start_of_a_choice_will_do_unless_two_start_so():
    choices = ["the same", "a third of the time", "a half"]
    lesson = Lesson("Test", {"how": Prediction("a half", choices=choices)})
    assert "“the same”" in repr(lesson.predict("how", "Same"))
    assert "“a third of the time”" in repr(lesson.predict("how", "a third"))
    assert not lesson.predict("how", "a")
    assert not lesson.predict("how", "time")


def test_an_answer_typed_over_the_name_is_explained(lesson):
    assert "Keep the exercise's name" in repr(lesson.check(0.25))


def test_empty_progress_says_how_to_recover_from_a_restart(lesson):
    assert "Run All" in repr(lesson.progress())
    lesson.check("coins", 0.25)
    assert "Run All" not in repr(lesson.progress())


@pytest.mark.parametrize("slip", ["sixteen", 74, ...])
def test_a_guess_that_is_not_taken_leaves_the_earlier_one(lesson, slip):
    lesson.predict("guess", 0.15)
    refusal = lesson.predict("guess", slip)
    assert not refusal
    assert "Your prediction stays 15%." in repr(refusal)
    assert "You predicted 15%." in repr(lesson.reveal("guess"))


def test_dice_that_are_compared_share_one_chart(lesson):
    lesson.predict("pick", "2d6")
    page = lesson.reveal("pick", "Before", dl.dice("2d6"), dl.dice("d12"), "After")._repr_html_()
    assert page.count("<img") == 1
    assert page.index("Before") < page.index("each total with 2d6, d12") < page.index("After")


def total_in_a_notebook(code):
    names = {"__name__": "__main__"}
    exec(code, names)
    return names["total"]


@pytest.mark.parametrize(
    "code",
    [
        "sum = 12\ndef total(numbers): return sum(numbers)",
        "sum = 12\ndef add(numbers): return sum(numbers)\ndef total(numbers): return add(numbers)",
        "def sum(a, b): return a + b\ndef total(numbers): return sum(numbers)",
        "def sum(numbers): return -1\ndef total(numbers): return sum(numbers)",
    ],
)
def test_an_overwritten_built_in_is_named_with_its_fix(lesson, code):
    verdict = lesson.check("total", total_in_a_notebook(code))
    assert not verdict
    assert "Run `del sum`" in repr(verdict)


def test_an_overwritten_built_in_takes_the_place_of_the_hint():
    lesson = Lesson("Test", {"total": Function([([1, 2], 3)], hint="Add them.")})
    total = total_in_a_notebook("sum = len = 12\ndef total(n): return sum(n[: len(n)])")
    assert "Run `del len, sum`" in repr(lesson.check("total", total))
    assert "Hint" not in repr(lesson.check("total", total))
    exec("del len, sum", total.__globals__)
    assert lesson.check("total", total)


@pytest.mark.parametrize(
    "code",
    [
        "sum = 12\ndef total(numbers): return numbers.sum()",
        "max = 12\ndef total(numbers): return sum(numbers) + 'a'",
        "max = 12\ndef total(numbers): return max",
        "from math import pow\ndef total(numbers): return pow(numbers, 2)",
    ],
)
def test_a_built_in_that_is_not_at_fault_is_not_blamed(lesson, code):
    assert "`del" not in repr(lesson.check("total", total_in_a_notebook(code)))
