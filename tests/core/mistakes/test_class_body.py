import re

import pytest

import designlab as dl


def define(body):
    exec(f"class Mine(dl.Rule):\n    {body}", {"dl": dl, "__name__": "__main__"})


@pytest.mark.parametrize(
    ("body", "advice"),
    [
        ("def on_remov(self, pos, piece, cause): ...", "def on_remove(self, pos, piece, cause):"),
        ("def startTurn(self, pos): ...", "def start_turn(self, pos):"),
        ("def set_up(self, pos): ...", "def setup(self, pos):"),
        ("def forbids(self, pos, action): ...", "def forbid(self, pos, action):"),
        ("def on_capture(self, pos, piece): ...", "def on_remove(self, pos, piece, cause):"),
        ("def on_turn_end(self, pos): ...", "def end_turn(self, pos):"),
        ("def on_miss(self, pos): ...", "on_event gets each named event"),
        ("def on_event(self, event): ...", "def on_event(self, pos, event):"),
        ("def start_turn(pos): ...", "def start_turn(self, pos):"),
        ("def outcome(self, pos, player): ...", "def outcome(self, pos):"),
        ("def forbid(self, action, pos): ...", "wrong order"),
        ("async def setup(self, pos): ...", "async"),
        ("def forbid(self, pos, action): yield 'no'", "`yield`"),
        ("marks = dl.SquareVar()", "choose another name"),
        ("setup = staticmethod(print)", "plain method"),
    ],
)
def test_a_mistake_fails_when_the_class_is_defined(body, advice):
    with pytest.raises(dl.RuleError, match=re.escape(advice)):
        define(body)


@pytest.mark.parametrize(
    "body",
    [
        "def forbid(self, p, move, strict=True): ...",
        "def on_move(self, *anything): ...",
        "def offer(self, pos, actions): yield 'pass'",
        "def _on_capture(self): ...",
        "def explode(self, pos): ...",
        "def on_fire(self, s): ...\n    def marks(self, pos): [self.on_fire(s) for s in 'ab']",
    ],
)
def test_methods_of_ones_own_and_other_parameter_names_are_allowed(body):
    assert define(body) is None
