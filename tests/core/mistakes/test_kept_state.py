import warnings

import pytest

import designlab as dl

GAME = dl.games.tic_tac_toe()


@pytest.fixture
def define(tmp_path):
    """A rule from a file, whose hook's first line is line 9."""

    def defined(held, line):
        source = f"""class Peek(dl.Rule):
    def __init__(self):
        self.peeks = {held}

    def _spend(self):
        self.peeks -= 1

    def end_turn(self, pos):
        {line}
"""
        if "_spend" not in line:
            source = source.replace("self.peeks -= 1", "pass", 1)
        path, names = tmp_path / "peek.py", {"dl": dl, "__name__": "__main__"}
        path.write_text(source, encoding="utf-8")
        exec(compile(source, path, "exec"), names)
        return names["Peek"]()

    return defined


def warned(*rules):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        GAME.with_rules(*rules).with_rules()
    return caught


@pytest.mark.parametrize(
    ("held", "line", "cure"),
    [
        ("2", "self.peeks -= 1", "dl.GameVar(2)"),
        ("2", "Peek.peeks = 1", "dl.GameVar(2)"),
        ("False", "self.peeks, other = True, 1; self.peeks = False", "dl.GameVar(False)"),
        ("{'X': 2, 'O': 2}", "self.peeks[pos.player] -= 1", "dl.GameVar()"),
        ("{'X': [], 'O': []}", "self.peeks[pos.player].append(1)", "dl.GameVar()"),
        ("set()", "self.peeks.add(pos.turn)", "dl.GameVar()"),
    ],
)
def test_state_on_a_rule_gets_one_warning_with_its_line_and_its_cure(define, held, line, cure):
    (warning,) = warned(define(held, line))
    assert str(warning.message).startswith("Peek.end_turn changes self.peeks during play")
    assert f"`peeks = {cure}`" in str(warning.message)
    assert (warning.filename[-7:], warning.lineno) == ("peek.py", 9)


def test_a_method_that_a_hook_uses_is_read_too(define):
    (warning,) = warned(define("2", "self._spend()"))
    assert (str(warning.message).split()[0], warning.lineno) == ("Peek._spend", 6)


@pytest.mark.parametrize(
    ("held", "line"),
    [
        ("dl.PlayerVar(2)", "self.peeks[pos, pos.player] -= 1"),
        ("dl.SquareVar()", "self.peeks.clear(pos)"),
        ("['a1']", "left = list(self.peeks); left.remove(self.peeks[0])"),
        ("{'X': 1}", "seen = {}; seen[self.peeks['X']] = pos.remove(self.peeks.get('O'))"),
    ],
)
def test_variables_and_tables_that_are_only_read_get_no_warning(define, held, line):
    assert warned(define(held, line)) == []


def test_prepare_and_its_methods_may_set_attributes():
    class Lakes(dl.Rule):
        def prepare(self, game):
            self._survey(game)

        def _survey(self, game):
            self.lakes = game.board.squares[:2]

        def forbid(self, pos, action):
            return "a lake" if action.target in self.lakes else None

    assert warned(Lakes()) == []


@pytest.mark.parametrize("line", ["self.peeks -= 1", "self.peeks = 0"])
def test_setting_a_variable_without_its_brackets_is_refused_each_time(define, line):
    rule = define("dl.PlayerVar(2)", line)
    for _ in range(2):
        with pytest.raises(dl.RuleError, match=r"line 9.*`self\.peeks\[pos, player\]`"):
            GAME.with_rules(rule)


@pytest.mark.parametrize(
    "line", ["self.peeks > 0", "1 + self.peeks", "range(self.peeks)", "self.peeks != 0"]
)
def test_reading_a_variable_without_its_brackets_names_them(define, line):
    state = GAME.with_rules(define("dl.GameVar(2)", line)).start()
    with pytest.raises(dl.RuleError, match=r"self\.peeks\[pos\]"):
        state.play("a1")


def test_a_rule_with_no_source_gets_its_advice_in_play():
    names = {"dl": dl, "__name__": "__main__"}
    body = "peeks = dl.GameVar(2)\n def end_turn(self, pos): self.peeks -= 1"
    exec(f"class Peek(dl.Rule):\n {body}", names)
    with pytest.raises(dl.RuleError, match=r"`self\.peeks\[pos\]`"):
        GAME.with_rules(names["Peek"]).start().play("a1")


def test_changing_another_rules_list_is_warned_of_but_not_its_variable():
    class Shield(dl.Rule):
        safe, wounds = ["a1"], dl.GameVar()

    class Growth(dl.Rule):
        def end_turn(self, pos):
            pos.rule(Shield).wounds[pos] += 1
            pos.rule(Shield).safe.append("a2")

    (warning,) = warned(Shield(), Growth())
    assert "Growth.end_turn changes pos.rule(Shield).safe during play" in str(warning.message)
