import pickle
from dataclasses import dataclass

import pytest

import designlab as dl


class Blast(dl.Rule):
    """A bomb also hits everything within {radius} of its square."""

    radius = dl.Option(1, minimum=0, maximum=3, help="How far the blast reaches.")

    def on_event(self, pos, event):
        if event.name == "bomb":
            for square in event.square.neighbours(self.radius):
                pos.rule(dl.rules.Bomb).hit(pos, square)


class Purse(dl.Rule):
    def __init__(self, coins=3, dice="d6", judge=len):
        self.coins = dl.PlayerVar(coins)


@dataclass
class Toll(dl.Rule):
    price: float = 0.5


def survivors(game):
    return len(game.start().play("bomb e4").pieces())


def test_a_declared_option_is_an_option_of_the_game():
    game = dl.games.bomb_drop().with_rules(Blast())
    assert (game.options["radius"].maximum, game.options["radius"].group) == (3, "Blast")
    assert game.settings["radius"] == 1
    assert survivors(game) == 32
    assert survivors(game.replace(radius=2)) == 27
    assert game.replace(radius=2) == dl.games.bomb_drop().with_rules(Blast(2))
    assert game.replace(radius=2).changed_settings() == {"radius": 2}


def test_a_rules_option_and_the_games_own_survive_each_others_change():
    game = dl.games.bomb_drop().with_rules(Blast())
    expected = dl.games.bomb_drop(queen_hit_points=2).with_rules(Blast(radius=3))
    assert game.replace(radius=3).replace(queen_hit_points=2) == expected
    assert game.replace(queen_hit_points=2).replace(radius=3) == expected
    assert game.replace(queen_hit_points=2, radius=3) == expected
    assert repr(game.replace(radius=3)) == "<Game Bomb Drop: with Blast(radius=3)>"


def test_plain_arguments_are_options_however_the_rule_keeps_them():
    game = dl.games.bomb_drop().with_rules(Purse(5), Toll())
    added = {k: v for k, v in game.settings.items() if k not in dl.games.bomb_drop().settings}
    assert added == {"coins": 5, "purse_dice": "d6", "price": 0.5}
    assert game.replace(coins=7).start().variable("coins", "White") == 7
    assert game.replace(price=2).rules[-1].price == 2
    assert repr(Purse(5)) == "Purse(coins=5)"


def test_each_of_two_equal_rules_has_its_own_option():
    game = dl.games.bomb_drop().with_rules(Blast(), Blast())
    for name, radii in (("radius", [2, 1]), ("blast_radius", [1, 2])):
        changed = game.replace(**{name: 2}).replace(optional_roll=True)
        assert [rule.radius for rule in changed.rules[-2:]] == radii


def test_a_game_built_by_hand_has_its_rules_options_and_a_game_function_its_keywords():
    @dl.with_options(start=dl.Option(minimum=1))
    def shop(start=4):
        return dl.Game("Shop", rules=[Purse(start)])

    assert dl.Game("Shop", rules=[Purse()]).settings == {"coins": 3, "dice": "d6"}
    assert shop().settings == {"start": 4, "dice": "d6"}
    assert shop().replace(start=9).start().variable("coins", "Black") == 9


def test_a_subclass_may_change_a_default_or_add_an_option_to_a_built_in():
    class Wide(Blast):
        radius = 3

    class Dud(dl.rules.Bomb):
        duds = dl.Option(2)

    assert (Wide().radius, Wide(2).radius, Blast().radius) == (3, 2, 1)
    game = dl.games.bomb_drop().replace(Dud("2d6")).replace(duds=4)
    (bomb,) = [rule for rule in game.rules if isinstance(rule, Dud)]
    assert (bomb.dice, bomb.duds) == ("2d6", 4)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"radius": 4}, "from 0 up to 3"),
        ({"radios": 2}, "Did you mean 'radius'"),
        ({"coins": "many"}, "coins takes a number"),
        ({"coins": 2.5}, "coins takes a whole number"),
    ],
)
def test_a_bad_value_is_refused(change, message):
    with pytest.raises(dl.BadOption, match=message):
        dl.games.bomb_drop().with_rules(Blast(), Purse()).replace(**change)


def test_a_bad_call_is_refused():
    with pytest.raises(dl.BadOption, match="Did you mean 'radius'"):
        Blast(radios=2)
    with pytest.raises(dl.BadOption, match="up to 3"):
        Blast(9)
    with pytest.raises(dl.RuleError, match="does not take it"):

        class Deaf(dl.Rule):
            radius = dl.Option(1)

            def __init__(self):
                pass


def test_the_rulebook_gives_the_values():
    text = str(dl.games.bomb_drop().with_rules(Blast(2)).rulebook(options=True))
    assert "everything within 2 of its square" in text
    assert "radius=2. How far the blast reaches." in text


def test_options_travel_with_a_game():
    game = pickle.loads(pickle.dumps(dl.games.bomb_drop().with_rules(Blast(2))))
    assert survivors(game) == 27
    assert survivors(game.replace(radius=1)) == 32


@pytest.mark.parametrize(
    ("bogs", "words"),
    [
        (["a3", "c3", "e3"], "a3, c3 and e3"),
        (("a3", "c3"), "a3 and c3"),
        (["a3"], "a3"),
        ([], "none"),
        ({10, 9, 2}, "2, 9 and 10"),
        ([("a1", "b2"), ("c3", "d4")], "(a1, b2) and (c3, d4)"),
        (list(range(100)), ", ".join(map(str, range(99))) + " and 99"),
        ("a3 c3", "a3 c3"),
    ],
)
def test_a_list_in_a_docstring_reads_as_words(bogs, words):
    class Bogs(dl.Rule):
        """The bogs: {bogs}."""

        def __init__(self, bogs=()):
            self.bogs = bogs

    assert Bogs(bogs).describe() == f"The bogs: {words}."
