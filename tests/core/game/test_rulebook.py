"""The rulebook is for players."""

import re

import pytest

import designlab as dl

PYTHON = re.compile(r"\w=|\w_\w|\b(None|True|False)\b|[\[\]{}`]|\(-?\d+, -?\d+\)")
BAD_GRAMMAR = re.compile(r"\b1 (ranks|files|rows|columns|squares|turns|armies)|\b[Aa] [aeio]")


class Gust(dl.Rule):
    """Every {every} turns the wind blows. It pushes both sides: {both}."""

    every, both = dl.Option(3), dl.Option(True)
    strength = dl.Option(None, minimum=1, help="How far it pushes.")

    def end_turn(self, pos):
        pass


def tug():
    kinds = [dl.Kind("ox", "O", moves=[dl.step([(1, 0), (-1, 0)], captures=False)])]
    rules = [dl.rules.Movement(), Gust(), dl.rules.TurnLimit(1)]
    return dl.Game("Tug", board=dl.Grid("O9o"), kinds=kinds, rules=rules)


def hunt():
    owl = dl.Kind("owl", "O", moves=[dl.step([(1, 2), (0, -3)]), dl.slide("sideways", 2)])
    egg = dl.Kind("egg", "E", moves=[dl.step([(1, 1), (0, 1)])], promotes_to=["owl"])
    rules = [dl.rules.Movement(), dl.rules.FarRankWins("owl"), dl.rules.Escape("egg")]
    return dl.Game("Hunt", board=dl.Grid("eoe/3/3/EOE"), kinds=[owl, egg], rules=rules)


def orbs():
    rules = [dl.rules.Placement(), dl.rules.InARow(3), dl.rules.PushYourLuck(20, [1, 2, 2, 5])]
    return dl.Game("Orbs", board=dl.Grid(1, 7), kinds=[dl.Kind("orb")], rules=rules)


def words(game):
    return " ".join(str(game.rulebook()).split())


@pytest.mark.parametrize("make", [*map(vars(dl.games).get, dl.games.__all__), tug, hunt, orbs])
def test_it_is_plain_english(make):
    text = words(make())
    assert not PYTHON.search(text)
    assert not BAD_GRAMMAR.search(text.replace("files a to", ""))
    assert "no description" not in text


def test_it_says_only_what_can_happen():
    assert not re.search("captur|jump|pass over", words(tug()))
    assert not re.search("jump|pass over", words(dl.games.geister()))
    assert "cannot pass over other pieces unless it jumps" in words(dl.games.chess())


@pytest.mark.parametrize(
    ("make", "phrase"),
    [
        (tug, "one row of 11 squares, from a1 to k1"),
        (tug, "an ox on k1"),
        (tug, "moves one square to the right or to the left."),
        (tug, "It pushes both sides: yes. Strength: none. How far it pushes."),
        (hunt, "jumps 2 squares forwards and 1 square to the right, or 3 squares backwards"),
        (orbs, "a die with the faces 1, 2, 2 and 5"),
        (dl.games.pig, "a die numbered 1 to 6"),
        (dl.games.hexapawn, "White: pawns on a1, b1 and c1."),
        (dl.games.geister, "a6 or f6 for South; a1 or f1 for North"),
    ],
)
def test_it_says_what_a_player_needs(make, phrase):
    assert phrase in words(make())


@pytest.mark.parametrize("game", [dl.games.bomb_drop(clock="5+0"), dl.games.hidden_command()])
def test_every_option_shows_in_the_rules_own_words(game):
    for name, option in game.options.items():
        is_switch = isinstance(option.default, bool)
        for value in (True, False) if is_switch else option.choices or (7,):
            if value != game.settings[name]:
                assert words(game.replace(**{name: value})) != words(game), (name, value)


def test_the_rulebook_gives_the_numbers_that_a_house_rule_starts_with():
    class Economy(dl.Rule):
        coins, fuel, score = dl.PlayerVar(2), dl.PlayerVar(), dl.PlayerVar()
        hp, pot = dl.PieceVar(3, label="Hit points"), dl.GameVar(8)
        purse, private = dl.PlayerVar(7, seen_by="owner"), dl.GameVar(9, drawn=False)
        code, goal = dl.GameVar(4, seen_by="nobody"), dl.PlayerVar(1, seen_by="owner")

        def setup(self, pos):
            self.goal[pos, "Black"] = 2
            self.fuel[pos, "Black"] = 1

        def start_turn(self, pos):
            self.coins[pos, pos.player] += 1

    class Lottery(Economy):
        die = dl.Roll("die", "d6")

        def setup(self, pos):
            self.pot[pos] = pos.roll(self.die)

    class Dealt(Economy):
        deck, hand = dl.Pile(["A", "B"]), dl.Pile()

        def setup(self, pos):
            pos.deal(self.deck, self.hand)

    class Asked(Dealt):
        ante = dl.Choice("ante", [1, 2])

        def setup(self, pos):
            super().setup(pos)
            pos.push(self.ante)

    game = dl.games.hexapawn()
    assert "Pot: 8." in str(game.with_rules(Dealt()).rulebook())
    assert "Pot:" not in str(game.with_rules(Asked()).rulebook())
    assert game.with_rules(Economy()).rulebook().sections[0].paragraphs[2:] == (
        "Coins: 2 for each player.",
        "Fuel: 0 for White and 1 for Black.",
        "Hit points: 3 for each piece.",
        "Pot: 8.",
        "Purse: 7 for each player.",
    )
    assert "Pot:" not in str(game.with_rules(Lottery()).rulebook())
