import json

import designlab as dl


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
