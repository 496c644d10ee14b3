import json

import pytest

import designlab as dl

RULES = [dl.rules.Movement(), dl.rules.NoActionLoses()]


def tray(match):
    return json.loads(dl.Board(match)._part_tray)


def test_a_risk_round_shows_both_sides_dice_and_their_losses():
    match = dl.Match(dl.games.risk_battle(5, 4))
    match.roll(6, 3, 1)
    match.roll(5, 4)
    assert tray(match) == {
        "throws": [
            {"name": "Attack", "faces": ["6", "3", "1"], "pips": True},
            {"name": "Defence", "faces": ["5", "4"], "pips": True},
        ],
        "text": "Each side loses 1",
        "changes": [
            {"label": "Armies", "player": "Attacker", "by": -1},
            {"label": "Armies", "player": "Defender", "by": -1},
        ],
    }


def test_only_a_die_of_up_to_six_gets_pips():
    match = dl.Match(dl.games.pig().replace(dl.rules.PushYourLuck(die="d8")))
    match.roll(3)
    assert tray(match)["throws"] == [{"name": "Die", "faces": ["3"], "pips": False}]


def test_a_game_on_a_board_has_no_tray():
    assert tray(dl.games.bomb_drop()) is None


def test_a_players_emblem_is_a_piece_that_they_start_with():
    kinds = [dl.Kind(name, moves=dl.step("any")) for name in ("sheep", "wolf")]
    table = dl.Table(dl.Game("Flood", board=dl.Grid("1w1/3/SSS"), kinds=kinds, rules=RULES))
    art = json.loads(table._part_art)
    table.close()
    assert (art["player White"], art["player Black"]) == (art["0 sheep"], art["1 wolf"])


def test_the_largest_board_plays_with_exact_odds_and_a_larger_one_is_refused():
    board = dl.Grid("/".join(["r" * 26, *["26"] * 24, "R" * 26]))
    kinds = [dl.Kind("rook", moves=dl.slide("orthogonal"))]
    game = dl.Game("Wide", board=board, kinds=kinds, rules=[*RULES, dl.rules.Bomb("2d26")])
    table = dl.Table(game)
    table.match.roll("m13")
    assert len(json.loads(table._part_moves)["list"]) == 26 * 25
    table.match.play("z1-z26")
    assert json.loads(table._part_notice) is None
    assert dl.odds(table.state).events["Black loses a piece"] * 26 * 26 == 25
    table.close()
    with pytest.raises(dl.DesignLabError, match="1 to 26"):
        dl.Grid(27)
