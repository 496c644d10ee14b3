"""What a designer tries first either works, or fails at once and says what to write."""

import pickle

import pytest

import designlab as dl

TIDE = """
class Tide(dl.Rule):
    '''Version {version}.'''
    strength = dl.Option(1, minimum=0, maximum=3)
    depth = dl.PlayerVar()

    def start_turn(self, pos):
        self.depth[pos, pos.player] += self.strength
"""


def tide_from_a_cell(version=1):
    cell = {"__name__": "__main__", "dl": dl}
    exec(TIDE.format(version=version), cell)
    return cell["Tide"]


class Tide(dl.Rule):
    strength = dl.Option(1, minimum=0, maximum=3)
    reach = dl.Option(1)
    depth = dl.GameVar()

    def setup(self, pos):
        self.depth[pos] = 10 * self.reach + self.strength


@dl.with_options(size=dl.Option(minimum=3, maximum=9))
def flood(size=3):
    rules = [dl.rules.Placement(), dl.rules.NoActionDraws(), Tide(reach=size)]
    return dl.Game("Flood", board=dl.Grid(size), kinds=[dl.Kind("stone")], rules=rules)


def test_a_rule_keeps_the_options_that_the_games_function_does_not_pass():
    assert flood().settings == {"size": 3, "strength": 1}
    assert flood().replace(strength=2).settings == {"size": 3, "strength": 2}


@pytest.mark.parametrize(
    "game",
    [
        flood().replace(size=5, strength=2),
        flood().replace(strength=2).replace(size=5),
        flood(5).replace(strength=3).replace(strength=2),
        flood().replace(strength=2).with_rules(dl.rules.InARow(3)).replace(size=5),
    ],
)
def test_a_rules_option_and_the_functions_combine_in_any_order_and_are_kept(game, tmp_path):
    assert game.start().variable("depth") == 52
    assert "size=5, strength=2" in repr(game)
    assert pickle.loads(pickle.dumps(game)).replace(size=4).start().variable("depth") == 42
    dl.save(dl.Match(game), tmp_path / "flood.json")
    assert dl.load(tmp_path / "flood.json", game.replace(size=3, strength=0)).game == game
    table, copied = dl.Table(game), {"flood": flood, "Tide": Tide}
    exec(table.to_python().removesuffix("dl.Table(match)\n"), copied)
    table.close()
    assert copied["game"] == game


def test_naming_a_default_makes_no_other_game():
    chess = dl.games.chess()
    assert chess.with_rules(Tide()) == chess.with_rules(Tide(strength=1))


def test_a_rule_defined_again_takes_the_place_of_its_old_self():
    game = dl.games.pig()
    for version in (1, 2, 3):
        game = game.with_rules(tide_from_a_cell(version)())
    for made in (game, game.replace(target=50)):
        assert [rule.describe() for rule in made.rules if type(rule).__name__ == "Tide"] == [
            "Version 3."
        ]


def test_one_class_may_still_be_added_twice():
    class Blank(dl.Rule):
        __module__, __qualname__ = "__main__", "Blank"

    game = dl.games.pig()
    assert len(game.with_rules(Blank()).with_rules(Blank()).rules) == len(game.rules) + 2


def test_a_file_is_never_quietly_unequal_to_a_number():
    square = dl.games.chess().start()["c1"].square
    assert square.file == "c"
    assert square.file != "d"
    assert square.file in {"c"}
    with pytest.raises(dl.DesignLabError, match=r"square\.column"):
        assert square.file == 3


def test_a_list_of_directions_is_all_of_them():
    assert set(dl.step(["forward", "sideways"]).offsets) == {(0, 1), (-1, 0), (1, 0)}


@pytest.mark.parametrize(
    ("guess", "advice"),
    [
        (lambda: dl.Grid("7x6"), r"dl\.Grid\(7, 6\)"),
        (lambda: dl.Grid((7, 6)), r"dl\.Grid\(7, 6\)"),
        (lambda: dl.Kind("sheep", moves="forward"), r"dl\.step"),
        (lambda: dl.Kind("sheep", moves=[(0, 1)]), r"dl\.step"),
        (lambda: setattr(flood(), "size", 5), r"game\.replace\(size="),
        (lambda: setattr(flood(), "rules", []), r"game\.with_rules"),
    ],
)
def test_a_wrong_guess_says_what_to_write(guess, advice):
    with pytest.raises(dl.DesignLabError, match=advice):
        guess()


def test_an_estimate_compares_and_adds_as_its_value():
    results = dl.playtest(dl.games.tic_tac_toe(), "random", games=50, seed=1)
    x, o = results.wins["X"], results.wins["O"]
    counted = sum(row.winner == "X" for row in results.rows) / 50
    assert o < 0.45 < x
    assert max(results.wins, key=results.wins.get) == "X"
    assert abs(x - 0.5) == pytest.approx(abs(counted - 0.5))
    assert round(x * 100) == round(100 * x) == round(100 * counted)
    assert sum([x, o, results.draws]) == pytest.approx(1)


def test_a_kit_is_printed_from_a_match_too(tmp_path):
    pytest.importorskip("typst")
    dl.print_kit(dl.Match(flood()), tmp_path / "kit.pdf")
    assert (tmp_path / "kit.pdf").read_bytes().startswith(b"%PDF")
