import traceback

import pytest

import designlab as dl


def share_out(points, players):
    return points / len(players)


class Sharing(dl.Rule):
    def end_turn(self, pos):
        share_out(3, [])


def test_a_fault_names_the_rule_and_its_traceback_ends_at_the_line_that_failed():
    state = dl.games.tic_tac_toe().with_rules(Sharing()).start()
    with pytest.raises(dl.RuleError, match=r"Sharing\.end_turn.*ZeroDivisionError") as caught:
        state.play("a1")
    assert traceback.extract_tb(caught.value.__traceback__)[-1].name == "share_out"


def test_a_plain_number_used_as_a_variable_names_the_cure():
    class Peeks(dl.Rule):
        peeks = 2

        def end_turn(self, pos):
            self.peeks[pos, pos.player] -= 1

    class Tide(dl.Rule):
        tide = 0

        def end_turn(self, pos):
            self.tide[pos] = 1

    for rule, cure in ((Peeks(), "peeks = dl.PlayerVar(2)"), (Tide(), "tide = dl.GameVar(0)")):
        with pytest.raises(dl.RuleError) as caught:
            dl.games.tic_tac_toe().with_rules(rule).start().play("a1")
        assert cure in str(caught.value)


DECLARE = "Declare `die = dl.Roll('die', {!r})`"
ROLL_IT = "`pos.roll(self.die)` gives its value"
GUESSES = [
    (lambda self, pos: pos.roll("2d6"), DECLARE.format("2d6")),
    (lambda self, pos: pos.push("d6"), DECLARE.format("d6")),
    (lambda self, pos: pos.roll(8), DECLARE.format("d8")),
    (lambda self, pos: pos.roll([1, 1, 2]), DECLARE.format([1, 1, 2])),
    (lambda self, pos: pos.roll(dl.dice("3d4")), DECLARE.format("3d4")),
    (lambda self, pos: pos.roll("die"), ROLL_IT),
    (lambda self, pos: pos.roll(), DECLARE.format("d6")),
    (lambda self, pos: self.roll("d6"), DECLARE.format("d6")),
    (lambda self, pos: self.die.roll(), ROLL_IT),
    (lambda self, pos: self.die.value, ROLL_IT),
    (lambda self, pos: self.die(), ROLL_IT),
    (lambda self, pos: self.die[pos], ROLL_IT),
    (lambda self, pos: self.die >= 5, ROLL_IT),
    (lambda self, pos: self.die == 6, ROLL_IT),
    (lambda self, pos: self.die != 6, ROLL_IT),
    (lambda self, pos: self.die + 1, ROLL_IT),
    (lambda self, pos: self.pick == "left", "`pos.push(self.pick)` asks the player"),
    (lambda self, pos: self.peeks - 1, "`self.peeks[pos, player]`"),
    (lambda self, pos: self.peeks.value, "`self.peeks[pos, player]`"),
]


@pytest.mark.parametrize(("guess", "cure"), GUESSES)
def test_a_first_guess_at_dice_or_variables_names_the_cure(guess, cure):
    class Guess(dl.Rule):
        die = dl.Roll("die", "d6")
        pick = dl.Choice("pick", ["left", "right"])
        peeks = dl.PlayerVar(2)

        def end_turn(self, pos):
            guess(self, pos)

    with pytest.raises(dl.RuleError) as caught:
        dl.games.tic_tac_toe().with_rules(Guess()).start().play("a1")
    assert cure in str(caught.value)


def test_a_step_is_never_quietly_unequal_to_its_name():
    class Pick(dl.Rule):
        pick = dl.Choice("pick")

        def start_turn(self, pos):
            pos.push(self.pick)

        def choices(self, pos, step):
            assert step == self.pick
            return ["left"] if step == "pick" else ["right"]

    with pytest.raises(dl.RuleError, match=r"`step is self\.pick`"):
        dl.games.tic_tac_toe().with_rules(Pick()).start().actions()
