import pytest

import designlab as dl
from designlab.games import bomb_drop


class NoKnights(dl.Rule):
    """Knights stay at home."""

    def forbid(self, pos, action):
        return action.piece.kind == "knight"


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"queen_hitpoints": 2}, "Did you mean 'queen_hit_points'"),
        ({"mate": "before roll"}, "Did you mean 'before_roll'"),
        ({"dice": "2d6-center"}, "Did you mean '2d6-centred'"),
        ({"queen_hit_points": 0}, "from 1"),
        ({"friendly_fire": "no"}, "True or False"),
    ],
)
def test_a_bad_option_names_the_fix(options, words):
    for make in (bomb_drop, bomb_drop().replace):
        with pytest.raises(dl.BadOption, match=words):
            make(**options)


def test_variants_leave_the_game_alone_and_keep_house_rules():
    game = bomb_drop()
    variant = game.with_rules(NoKnights()).replace(queen_hit_points=2)
    assert variant == bomb_drop(queen_hit_points=2).with_rules(NoKnights())
    assert len(variant.start().play("bomb a5").actions()) == 16
    assert len(game.start().play("bomb a5").actions()) == 20
    assert "Knights stay at home." in str(variant.rulebook())


def test_a_rule_can_be_taken_out_or_swapped():
    assert bomb_drop().without("Bomb").start().actor == "White"
    assert len(bomb_drop().replace(dl.rules.Bomb("2d4")).start().actions()) == 16
    with pytest.raises(dl.DesignLabError, match="Did you mean 'Castling'"):
        bomb_drop().without("castle")


def test_a_function_given_for_a_game_is_explained():
    with pytest.raises(dl.DesignLabError, match=r"Call it: bomb_drop\(\)"):
        dl.Match(bomb_drop)


def test_king_safety_holds_under_a_rule_that_reacts_to_captures():
    class Explode(dl.Rule):
        def on_remove(self, pos, piece, cause):
            if cause == "capture":
                for square in piece.square.neighbours():
                    if pos[square] and pos[square].kind == "knight":
                        pos.remove(square)

    fen = "k3r3/8/8/3p4/4N3/8/8/3RK3 w - - 0 1"
    assert "Rxd5" in map(str, dl.games.chess().position(fen).actions())
    with pytest.raises(dl.IllegalAction, match="in check"):
        dl.games.chess().with_rules(Explode()).position(fen).play("Rxd5")
