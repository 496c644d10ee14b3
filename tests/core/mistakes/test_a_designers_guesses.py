"""What a designer tries first either works, or fails at once and says what to write."""

import pickle
from fractions import Fraction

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


class Volleys(dl.Rule):
    near = dl.Roll("near", "3d6>=4")
    shots = {"near": near, "far": dl.Roll("far", "d6>=4")}  # noqa: RUF012
    rerolls = [dl.Roll("again", f"d{n}") for n in (2, 3)]  # noqa: RUF012
    hits = dl.GameVar()

    def offer(self, pos, actions):
        return list(self.shots)

    def resolve(self, pos, action):
        self.hits[pos] = pos.roll(self.shots[action.name]) or -pos.roll(self.rerolls[1])
        pos.end(pos.player, "fired")


def test_rolls_may_be_kept_in_a_dict_or_a_list():
    game = dl.Game("Volleys", rules=[Volleys()])
    for each in (game, game.replace(name="Again"), pickle.loads(pickle.dumps(game))):
        assert dl.odds(each, "near").chance(lambda s: s.variable("hits") == 3) == Fraction(1, 8)
        assert dl.odds(each, "far").chance(lambda s: s.variable("hits") == -3) == Fraction(1, 6)
    assert dl.check(game, games=3).ok


@pytest.mark.parametrize(
    "slip",
    [lambda s: s >= 4, lambda s: s < 4, lambda s: s - s, lambda s: s % 2, int],
)
def test_a_space_that_is_taken_for_a_number_points_to_its_number(slip):
    class Race(dl.Rule):
        def setup(self, pos):
            return slip(pos.squares[0]) < 1

    with pytest.raises(dl.RuleError, match=r"`space\.number`"):
        dl.Game("Race", board=dl.Track(5), rules=[Race()]).start()


def test_a_variable_that_is_read_without_its_key_says_which_it_needs():
    class Race(dl.Rule):
        fuel, cars = dl.PlayerVar(), dl.Tokens()

    state = dl.Game("Race", board=dl.Track(5), rules=[Race()]).start()
    with pytest.raises(dl.DesignLabError, match=r"variable\('fuel', player\)"):
        state.variable("fuel")
    with pytest.raises(dl.DesignLabError, match=r"variable\('cars', \(place, side\)\)"):
        state.variable("cars", "White")


def test_a_map_says_that_a_place_needs_its_own_entry():
    with pytest.raises(dl.DesignLabError, match=r"link to 'Port'.* needs an entry of its own"):
        dl.Map({"Fen": ["Port"]})


def test_hit_points_show_before_the_first_wound():
    class Health(dl.Rule):
        hp, wounds = dl.PieceVar(3), dl.PieceVar()

    marks = dl.games.hexapawn().with_rules(Health()).start().view().to_dict()["marks"]
    assert [mark["value"] for mark in marks] == [3] * 6


@pytest.mark.parametrize("slip", [lambda r: r.faces, lambda r: 1 in r, sum, len, lambda r: r[0]])
def test_a_total_that_is_taken_for_the_dice_says_how_to_get_each_face(slip):
    class Kiln(dl.Rule):
        dice = dl.Roll("dice", "3d6")

        def start_turn(self, pos):
            slip(pos.roll(self.dice))

    with pytest.raises(dl.RuleError, match="roll one die several times"):
        dl.Game("Kiln", rules=[Kiln()]).start().play("dice 9")


@pytest.mark.parametrize("declare", [dl.PlayerVar, dl.GameVar, lambda n: dl.Roll("die", n)])
def test_an_option_that_is_given_to_a_declaration_says_where_to_read_it(declare):
    with pytest.raises(dl.DesignLabError, match="Read the option in a hook"):
        declare(dl.Option(6))


def test_sealed_options_that_follow_the_wrong_player_get_a_warning():
    class Auction(dl.Rule):
        coins, bid = dl.PlayerVar(5), dl.SealedChoice("bid")

        def choices(self, pos, step):
            return range(self.coins[pos, pos.player] + 1)

    class Open(Auction):
        bid = dl.Choice("bid")

    with pytest.warns(UserWarning, match=r"write pos\.actor") as caught:
        games = [dl.Game("Auction", rules=[rule()]) for rule in (Auction, Open)]
    assert (len(games), len(caught)) == (2, 1)


def test_the_odds_of_a_handful_of_dice_do_not_list_every_throw():
    class Kiln(dl.Rule):
        die = dl.Roll("die", "d6")

        def start_turn(self, pos):
            if 1 in [pos.roll(self.die) for _ in range(3)]:
                pos.note("crack")

        def offer(self, pos, actions):
            return ["pass"]

    odds = dl.odds(dl.Game("Kiln", rules=[Kiln()]))
    assert [line.split()[-1] for line in str(odds).splitlines()[1:]] == ["91/216", "125/216"]
    assert len(odds.events) == 1 + 5**3
