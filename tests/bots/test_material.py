import pytest

import designlab as dl
from designlab.bots.estimate import can_judge
from designlab.bots.material import material


class BearOff(dl.Rule):
    """Move a piece on by the throw, or off the far end. The first with none left wins."""

    die, throw = dl.Roll("throw", "d2"), dl.GameVar()

    def start_turn(self, pos):
        pos.push(self.die)

    def offer(self, pos, actions):
        for piece in pos.pieces(pos.player):
            to = piece.square.shifted(self.throw[pos], 0)
            if to is None:
                yield dl.Action("off", piece.square)
            elif pos[to] is None:
                yield dl.Action("run", to, piece=piece)
        yield "wait"

    def resolve(self, pos, action):
        if action.name == "throw":
            self.throw[pos] = action.value
        elif action.name == "run":
            pos.move(action.piece, action.target)
        elif action.name == "off":
            pos.remove(action.target, "home")
            if not pos.pieces(pos.player):
                pos.end(pos.player, "all home")


class StuckWins(dl.Rule):
    """Captures are forced, and a player with no move wins."""

    def forbid(self, pos, action):
        mine, theirs = pos.pieces(pos.player), pos.pieces(pos.opponent)
        near = (a.square.shifted(x, y) for a in mine for x in (-1, 0, 1) for y in (-1, 0, 1))
        if not pos[action.target] and {b.square for b in theirs}.intersection(near):
            return "you must capture"
        return None

    def stuck(self, pos):
        return dl.Outcome(pos.player, "stuck")


def race(value=1):
    kinds = [dl.Kind("man", value=value)]
    return dl.Game("Race", board=dl.Grid("mm2/MM2"), kinds=kinds, rules=[BearOff()])


def brawl(rows="mmm/3/MMM", ending=dl.rules.NoActionLoses):
    kinds = [dl.Kind("man", moves=dl.step("any"))]
    return dl.Game("Brawl", board=dl.Grid(rows), kinds=kinds, rules=[dl.rules.Movement(), ending()])


@pytest.mark.parametrize("value", [1, 5])
def test_greedy_bears_off_where_that_wins(value):
    assert not material(race(value)).pieces
    assert dl.playtest(race(value), games=5, seed=1, max_turns=100).unfinished.value == 0


def test_pieces_that_are_worth_less_than_nothing_tell_who_wins_a_race():
    assert material(race(-1)).pieces


def test_discs_are_not_counted():
    plain = dl.games.connect_four()
    valued = plain.replace(kinds=[dl.Kind("disc", "XO")])
    assert not can_judge(valued)
    for bot in (dl.bots.MCTS(20), dl.bots.Search(30)):
        assert [str(dl.bots.choose(bot, valued, seed)) for seed in range(3)] == [
            str(dl.bots.choose(bot, plain, seed)) for seed in range(3)
        ]


@pytest.mark.parametrize("bot", ["greedy", dl.bots.Search(30), dl.bots.MCTS(60)], ids=str)
def test_kinds_with_no_values_are_still_captured(bot):
    state = brawl("mmmm/4/4/MMMM").position("3m/4/1m2/M2M w")
    assert {dl.bots.choose(bot, state, seed).target.name for seed in range(4)} == {"b2"}


def test_material_counts_between_unequal_armies_and_not_where_losing_it_wins():
    assert material(brawl("mmm/m1m/1M1")).pieces
    assert not material(brawl("mmmm/4/4/MMMM", StuckWins)).pieces


@pytest.mark.parametrize("name", ["chess", "bomb_drop", "breakthrough", "hidden_command"])
def test_it_counts_in_games_of_capturing(name):
    assert material(getattr(dl.games, name)()).pieces
