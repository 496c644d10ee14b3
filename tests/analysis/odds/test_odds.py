from fractions import Fraction

import pytest

import designlab as dl


def game_of(rule):
    return dl.Game("Toy", rules=[rule, dl.rules.NoActionDraws()])


def test_odds_after_a_move_are_those_of_the_next_roll():
    state = dl.games.bomb_drop().position("4k3/8/8/8/8/2n5/1P6/4K3 w - - 0 1").play("bomb a5")
    assert not dl.odds(state)
    assert "White is to play" in dl.odds(state).note
    assert "Black loses a piece" not in dl.odds(state, after="bxc3").events
    assert dl.odds(state, after="b3").events["Black loses a piece"] == Fraction(1, 62)


def test_a_game_with_no_dice_says_so():
    assert "has no dice" in dl.odds(dl.games.chess()).note


def test_rows_open_by_kind():
    assert dl.odds(dl.games.bomb_drop()).by_kind("White loses a piece") == {
        "pawn": Fraction(8, 62),
        **dict.fromkeys(["rook", "knight", "bishop"], Fraction(2, 62)),
    }


def test_loops_within_loops_fold_to_the_gamblers_ruin():
    class Walk(dl.Rule):
        coin = dl.Roll("coin", {1: 1, -1: 2})
        purse = dl.GameVar(2)

        def start_turn(self, pos):
            pos.push(self.coin)

        def resolve(self, pos, action):
            self.purse[pos] += action.value
            if 0 < self.purse[pos] < 5:
                pos.push(self.coin)

    odds = dl.odds(game_of(Walk()))
    assert odds.chance(lambda after: after.variable("purse") == 5) == Fraction(2**2 - 1, 2**5 - 1)
    assert sum(result.chance for result in odds.results) == 1


def test_a_roll_that_can_grow_without_end_is_refused():
    class Exploding(dl.Rule):
        die = dl.Roll("die", "d2")
        total = dl.GameVar()

        def start_turn(self, pos):
            pos.push(self.die)

        def resolve(self, pos, action):
            self.total[pos] += action.value
            if action.value == 2:
                pos.push(self.die)

    with pytest.raises(dl.RuleError, match="limit"):
        dl.odds(game_of(Exploding()))


def test_a_seats_odds_allow_for_a_reroll_on_a_hidden_commander_which_gives_it_away():
    game = dl.games.hidden_command().with_rules(dl.rules.Bomb("2d10"))
    match = dl.Match(game.position("4c5/1p8/7d2/10/4s5/4S5/10/10/1D5S2/4C5 s"))
    assert dl.odds(match).squares["e10"] == 0
    assert dl.odds(match, seat="South").squares["e10"] == Fraction(3, 4) * Fraction(1, 98)
    match.play("bomb e10")
    assert dl.beliefs(match, "South").chance("e10", "commander") == 1


class Tide(dl.Rule):
    huts = dl.Tokens()
    tide = dl.Roll("tide", ["Gull", "Hub", "Seal"])

    def offer(self, pos, actions):
        return [dl.Action("build", isle) for isle in pos.squares]

    def resolve(self, pos, action):
        self.huts.add(pos, pos.player, action.target, 2)
        if self.huts[pos, isle := pos.roll(self.tide), pos.player]:
            self.huts.remove(pos, pos.player, isle)


def tides():
    board = dl.Map({"Gull": ["Hub"], "Hub": ["Seal"], "Seal": []})
    return dl.Game("Tides", players=["Red", "Blue"], board=board, rules=[Tide()])


def test_a_moves_own_tokens_do_not_hide_the_risk_on_their_place():
    odds = dl.odds(tides(), "build Gull")
    assert odds.squares == dict.fromkeys(["Gull", "Hub", "Seal"], Fraction(1, 3))
    assert odds.events == {"Red gains 2 huts": 1, "Red loses 1 hut": Fraction(1, 3)}


def test_the_odds_of_a_deal_say_that_they_are_of_one_card():
    assert repr(dl.odds(dl.games.kuhn_poker())).startswith("The next card (exact)")


def test_the_odds_of_a_die_say_when_they_leave_out_a_card_that_follows():
    class Bail(dl.Rule):
        deck, spent, die = dl.Pile(["Flood", "Calm"]), dl.Pile(), dl.Roll("die", "d3")

        def offer(self, pos, actions):
            return ["bail", "rest"]

        def resolve(self, pos, action):
            pos.roll(self.die)
            if action.name == "bail" and pos.draw(self.deck, self.spent) == "Flood":
                pos.end([], "flood")

    game = dl.Game("Dykes", players=["Ann"], rules=[Bail()])
    assert repr(dl.odds(game, "bail")).startswith("This roll, before the card that follows")
    assert repr(dl.odds(game, "rest")).startswith("This roll (exact)")
