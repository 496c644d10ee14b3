"""A list or dict that was given to a game, or got from one, can be changed without harm."""

import numpy as np
import pytest

import designlab as dl


def spoil(value):
    """Empty every list, dict and set inside the value, and zero every array."""
    if isinstance(value, np.ndarray):
        value[:] = 0
    elif isinstance(value, list | tuple | dict | set):
        for part in list(value.values() if isinstance(value, dict) else value):
            spoil(part)
        if not isinstance(value, tuple):
            value.clear()


def spoil_options(game):
    for name, option in game.options.items():
        spoil([game.settings[name], game.changed_settings(), option.default, option.choices])


def faces(game):
    return [action.value for action in game.start().chances()]


class Throw(dl.Rule):
    throw = dl.Roll("throw")

    def choices(self, pos, step):
        return list(self.dice[0])

    def start_turn(self, pos):
        pos.push(self.throw)


class ByConstructor(Throw):
    def __init__(self, dice=([7],), bonus=0):
        self.dice = dice


class ByOption(Throw):
    dice = dl.Option([[7]])
    bonus = dl.Option(0)


@dl.with_options()
def by_function(dice=([7],), bonus=0):
    class Closed(Throw):
        def choices(self, pos, step):
            return list(dice[0])

    return dl.Game("Throw", rules=[Closed()])


@pytest.mark.parametrize(
    "make",
    [
        lambda dice: dl.Game("Throw", rules=[ByConstructor(dice)]),
        lambda dice: dl.Game("Throw", rules=[ByOption(dice=dice)]),
        lambda dice: dl.Game("Throw", rules=[ByOption()]).replace(dice=dice),
        by_function,
        lambda dice: by_function().replace(dice=dice),
    ],
)
@pytest.mark.parametrize(
    "given", [lambda: [[1, 2]], lambda: ({1, 2},), lambda: {0: [1, 2]}, lambda: np.array([[1, 2]])]
)
def test_an_options_value_is_copied(make, given):
    dice = given()
    game = make(dice)
    spoil(dice)
    spoil_options(game)
    assert faces(game) == faces(game.replace(bonus=1)) == [1, 2]
    assert repr(game.settings.get("dice", given())) == repr(given())
    assert faces(by_function()) == faces(dl.Game("Throw", rules=[ByOption()])) == [7]


def test_a_rule_is_copied_with_its_nested_lists():
    rule = ByConstructor([[1, 2]])
    game = dl.Game("Throw", rules=[rule])
    spoil(rule.dice)
    assert faces(game) == [1, 2]


def test_replaced_parts_are_copied():
    players = ["Ann", "Bob"]
    game = dl.games.hexapawn().replace(players=players)
    players.reverse()
    assert game.replace(size=4).players == ("Ann", "Bob")


@pytest.mark.parametrize("form", [lambda menu: menu, dict.keys, iter])
def test_an_options_choices_are_copied(form):
    menu = {"calm": 1, "gale": 2}

    class Weather(dl.Rule):
        wind = dl.Option("calm", choices=form(menu))

    game = dl.games.hexapawn().with_rules(Weather())
    menu.clear()
    spoil_options(game)
    assert list(game.replace(wind="gale").options["wind"].choices) == ["calm", "gale"]


@pytest.mark.parametrize(
    ("make", "given"),
    [
        (lambda dice: dl.games.bomb_drop(dice=dice), [[1, 2], {3: 1, 4: 2}]),
        (lambda dice: dl.games.chess().with_rules(dl.rules.Bomb(dice)), [[1, 2], {3: 1, 4: 2}]),
        (lambda die: dl.games.pig().replace(dl.rules.PushYourLuck(9, *die)), [[1, 2, 3], [1, 2]]),
        (
            lambda army: dl.games.geister().replace(dl.rules.SecretSetUp(army, 2)),
            {"good ghost": 2, "bad ghost": 2},
        ),
    ],
)
def test_a_built_in_rules_arguments_are_copied(make, given):
    def played(game):
        rows = dl.playtest(game, "random", 2, seed=1, max_turns=8, workers=1, progress=False).rows
        return repr(game), repr(game.rules), str(game.rulebook()), rows

    game = make(given)
    before = played(game.replace(name="Again"))
    spoil(given)
    spoil_options(game)
    assert played(game.replace(name="Again")) == before
