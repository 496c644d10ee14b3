from fractions import Fraction

import designlab as dl


class Spell(dl.Rule):
    hp, tired = dl.PieceVar(2), dl.PieceVar(False)
    die = dl.Roll("die", "d6")

    def offer(self, pos, actions):
        return ["cast"]

    def resolve(self, pos, action):
        self.tired[pos, "a1"] = True
        face = pos.roll(self.die)
        if face <= 2:
            pos.change("c1", owner="White")
        elif face == 3:
            pos.change("c1", kind="ox")
        elif face <= 5:
            pos.move("c1", "b1")
            self.hp[pos, "b1"] -= 1
            if face == 5:
                pos.note("ouch", label="It cries out")


def game_of(*rules):
    kinds = [dl.Kind("mage"), dl.Kind("ox")]
    return dl.Game("Duel", board=dl.Grid("3/M1m"), kinds=kinds, rules=rules)


def test_the_odds_tell_what_a_roll_does_to_a_piece_though_no_rule_announces_it():
    odds = dl.odds(game_of(Spell()), "cast")
    # The caster tires whatever is rolled, which is no news. A 5 wounds as well as a 4.
    assert odds.highlights == {
        "Black's mage on c1 joins White": Fraction(2, 6),
        "Black's mage on c1: hp → 1": Fraction(2, 6),
        "Black's mage on c1 becomes an ox": Fraction(1, 6),
    }
    assert odds.events["die 1"] == Fraction(1, 6)


def test_they_tell_no_secret():
    hidden = game_of(Spell(), dl.rules.HiddenKinds())
    assert dl.odds(hidden, "cast").highlights == {}
    assert dl.odds(hidden, "cast", seat="White").highlights == {}


class Leak(dl.Rule):
    holes, planks, oars = dl.GameVar(2), dl.GameVar(2), dl.PlayerVar()
    nail, rock = dl.Roll("nail", "d6"), dl.Roll("rock", "d6")

    def offer(self, pos, actions):
        return ["patch"]

    def resolve(self, pos, action):
        self.planks[pos] -= 1
        self.holes[pos] -= pos.roll(self.nail) >= 3
        rock = pos.roll(self.rock)
        self.holes[pos] += rock <= 2
        self.oars[pos, pos.player] += rock == 6


def test_several_dice_that_announce_nothing_are_told_by_the_counters_that_they_decide():
    odds = dl.odds(dl.Game("Boat", players=["Ann", "Bob"], rules=[Leak()]), "patch")
    closes, opens = Fraction(2, 3), Fraction(1, 3)
    assert odds.highlights == {
        "Holes → 1": closes * (1 - opens),
        "Holes → 2": closes * opens + (1 - closes) * (1 - opens),
        "Holes → 3": (1 - closes) * opens,
        "Ann's oars → 0": Fraction(5, 6),
        "Ann's oars → 1": Fraction(1, 6),
    }
    assert len(odds.events) == 36
    assert "nail" not in repr(odds)


def test_counters_are_told_too_where_only_some_results_are_announced():
    class Kiln(dl.Rule):
        pots, die = dl.GameVar(), dl.Roll("die", "d6")

        def offer(self, pos, actions):
            return ["fire"]

        def resolve(self, pos, action):
            faces = [pos.roll(self.die) for _ in range(2)]
            self.pots[pos] = sum(face >= 5 for face in faces)
            if faces == [1, 1]:
                pos.note("shatter")

    odds = dl.odds(dl.Game("Kiln", rules=[Kiln()]), "fire")
    ninths = {"Pots → 0": 4, "Pots → 1": 4, "Pots → 2": 1}
    assert odds.highlights == {label: Fraction(count, 9) for label, count in ninths.items()}


def test_a_moves_own_capture_does_not_hide_what_the_die_does_to_the_captor():
    class Turncoat(dl.Rule):
        die = dl.Roll("loyalty", "d6")

        def on_move(self, pos, piece, origin):
            if pos.roll(self.die) == 6:
                pos.change(piece, owner=pos.opponent)

    state = dl.games.chess().with_rules(Turncoat()).position("k7/8/8/3p4/4P3/8/8/K7 w - - 0 1")
    assert dl.odds(state, "exd5").highlights == {"White's pawn on e4 joins Black": Fraction(1, 6)}
