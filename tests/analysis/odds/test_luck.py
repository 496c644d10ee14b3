import json
from fractions import Fraction

import pytest

import designlab as dl


def at_risk(state, player):
    return sum(piece.value for piece in state.pieces(player) if piece.kind != "queen")


def worth(state, player):
    return sum(piece.value for piece in state.pieces(player))


@pytest.mark.parametrize("seed", [1, 2])
def test_luck_agrees_with_counting_the_pieces_before_and_after_each_roll(seed):
    match = dl.Match(dl.games.bomb_drop(optional_roll=seed == 2), seed)
    lost, expected = dict.fromkeys(match.game.players, 0), dict.fromkeys(match.game.players, 0)
    for _ in range(20):
        before = match.state
        match.roll()
        for player in lost:
            lost[player] += worth(before, player) - worth(match.state, player)
            expected[player] += Fraction(at_risk(before, player), 62)
        match.play(dl.bots.choose("greedy", match, seed))
    luck = dl.luck(match)
    assert any(lost.values())
    assert (luck.lost, luck.expected, luck.reached) == (lost, expected, 20)


def test_a_reroll_is_one_roll_and_the_totals_stop_at_the_cursor():
    match = dl.Match(dl.games.bomb_drop(), 1)
    for action in ("bomb e1", "bomb a1", "e4", "bomb b8"):
        match.play(action)
    match.back()
    luck = dl.luck(match)
    assert (luck.reached, luck.forced, len(luck.rolls)) == (1, 1, 3)
    assert luck.luck == {"White": Fraction(30, 62) - 5, "Black": Fraction(30, 62)}
    assert "1 of them forced" in luck._repr_html_()
    with pytest.raises(dl.DesignLabError, match="needs a Match"):
        dl.luck(match.state)


class Quicksand(dl.Rule):
    """A piece that moves sinks on a 1 or a 2."""

    die = dl.Roll("sink", "d6")

    def on_move(self, pos, piece, origin):
        if pos.roll(self.die) <= 2:
            pos.remove(piece, "sunk")


class Parry(dl.Rule):
    """A capture fails on a 1 or a 2."""

    die = dl.Roll("parry", "d6")

    def prevent_removal(self, pos, piece, cause):
        if cause == "capture" and pos.roll(self.die) <= 2:
            pos.remove(pos.captor, "parried")
            return True
        return False


@pytest.mark.parametrize(
    ("rule", "lost", "expected", "told"),
    [(Quicksand(), 0, 0, ""), (Parry(), 1, Fraction(2, 3), "pawn lost")],
)
def test_a_capture_is_the_dices_doing_only_if_they_could_stop_it(rule, lost, expected, told):
    match = dl.Match(dl.games.hexapawn().with_rules(rule).position("2p/1p1/P2 w"))
    match.play("a1-b2")
    match.roll(6)
    luck = dl.luck(match)
    assert luck.lost == {"White": 0, "Black": lost}
    assert luck.expected == {"White": Fraction(1, 3), "Black": expected}
    roll = json.loads(dl.Table(match)._part_timeline)["steps"][-1]
    assert (roll["detail"], roll["harm"]) == (told, bool(told))


def test_luck_says_what_each_side_lost_and_could_expect_to():
    match = dl.Match(dl.games.bomb_drop())
    for action in ["bomb a5", "e4", "bomb d1", "e5", "bomb h2", "Nf3"]:
        match.play(action)
    assert repr(dl.luck(match)) == (
        "<Luck after 3 rolls: White lost 1, expected 1.45; Black lost 0, expected 1.45>"
    )
