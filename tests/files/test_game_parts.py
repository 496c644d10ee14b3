"""A game that is handed in must be the one that was saved."""

import base64
import json
from pathlib import Path

import pytest

import designlab as dl
from designlab.ui.features.design.files import FileDrawer

SAVED = Path(__file__).parent / "saved"
RULES = (dl.rules.Movement(), dl.rules.FarRankWins(), dl.rules.NoActionLoses())


class Zones(dl.Rule):
    """Some squares count for more."""

    def __init__(self, zones, turns=1):
        self.zones, self.turns = zones, turns


def guard(**changes):
    return dl.Kind("guard", "S", **{"moves": dl.step(["forward", "forward-diagonal"])} | changes)


def guards(top="ssss", **changes):
    parts = {"board": dl.Grid(f"{top}/4/4/SSSS"), "kinds": [guard()], "rules": RULES}
    return dl.Game("Guards", **parts | changes)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.json"


@pytest.mark.parametrize(
    ("other", "message"),
    [
        (guards("s3"), "the starting position was ssss/4/4/SSSS, not s3/4/4/SSSS"),
        (guards(board=dl.Grid("ssss/4/SSSS")), "the board was 4 by 4, not 4 by 3"),
        (guards(players=["Red", "Blue"]), "the players were White and Black, not Red and Blue"),
        (guards(kinds=[guard(value=2)]), "the kind guard had value=1, not value=2"),
        (guards(kinds=[guard(moves=dl.step("any"))]), r"not moves=\[step\('any'\)\]"),
        (guards(kinds=[guard(), dl.Kind("king")]), "played without the kind king"),
        (guards(rules=RULES[::2]), "played with the rule FarRankWins"),
        (guards(rules=[*RULES, dl.rules.TurnLimit(9)]), "played without the rule TurnLimit"),
        (guards(rules=[*RULES, RULES[1]]), "played without another rule FarRankWins"),
        (guards(rules=RULES[::-1]), "in the order Movement, FarRankWins, NoActionLoses"),
        (
            guards(rules=[RULES[0], dl.rules.FarRankWins("guard"), RULES[2]]),
            "the rule FarRankWins had kind=None, not kind='guard'",
        ),
    ],
)
def test_a_hand_built_game_that_differs_is_refused_with_the_difference(other, message, path):
    for thing in (guards(), dl.playtest(guards(), "random", games=2, seed=1)):
        dl.save(thing, path)
        with pytest.raises(dl.BadFile, match=f"{message}.*Make the game as it was"):
            dl.load(path, other)
        assert dl.load(path, guards()).game == guards()


def test_a_new_drawing_or_summary_makes_no_new_game(path):
    dl.save(guards(), path)
    redrawn = guards(kinds=[guard(art="rook")], summary="Run.")
    assert dl.load(path, redrawn).game == redrawn


def test_a_catalogue_games_own_parts_are_checked_both_ways(path):
    usual = dl.games.hexapawn()
    two, one = (usual.replace(board=dl.Grid(f"{top}/3/PPP")) for top in ("pp1", "p2"))
    for saved, given in [(usual, two), (two, usual), (two, one)]:
        dl.save(saved, path)
        with pytest.raises(dl.BadFile, match=f"was {saved.board.start}, not {given.board.start}"):
            dl.load(path, given)
        assert dl.load(path, saved).game == saved
    noughts = dl.games.tic_tac_toe()
    dl.save(noughts.replace(dl.rules.InARow(2)), path)
    with pytest.raises(dl.BadFile, match="InARow had length=2, not length=4"):
        dl.load(path, noughts.replace(dl.rules.InARow(4)))
    dl.save(noughts, path)
    parts = {name: getattr(noughts, name) for name in ("players", "board", "kinds")}
    with pytest.raises(dl.BadFile, match="played with the rule InARow"):
        dl.load(path, dl.Game(noughts.name, **parts, rules=noughts.rules[::2]))


def test_the_file_sets_a_house_rules_options_and_checks_its_other_arguments(path):
    saved = guards().with_rules(Zones({"b": {"b2", "b3"}, "a": (1.0, len)}, turns=4))
    dl.save(saved, path)
    alike = guards().with_rules(Zones({"a": [1, lambda: 0], "b": {"b3", "b2"}}))
    assert dl.load(path, alike).game.settings == {"turns": 4}
    dl.save(guards().with_rules(Zones({"a": [0] * 500})), path)
    with pytest.raises(dl.BadFile, match="the rule Zones had zones="):
        dl.load(path, guards().with_rules(Zones({"a": [0] * 499 + [1]})))


def test_each_variant_of_a_sweep_gets_its_own_board(path):
    tops = ["ssss", "s3"]
    dl.save(dl.sweep(guards, top=tops, bots="random", games=2, seed=1), path)
    with pytest.raises(dl.BadFile, match=r"variant .*top=.?s3.*was s3/.*a game for each variant"):
        dl.load(path, guards())
    back = dl.load(path, [guards(top) for top in reversed(tops)])
    assert [back.at(top=top).game for top in tops] == [guards(top) for top in tops]


def test_pgn_and_the_table_check_the_game_too(path):
    chess = dl.games.chess()
    odds = chess.replace(board=dl.Grid(chess.board.start.replace("Q", "1")))
    text = dl.to_pgn(dl.Match(odds))
    assert dl.read_pgn(text, odds)[0].game == odds
    with pytest.raises(dl.BadFile, match="the starting position was"):
        dl.read_pgn(text, chess)
    data = base64.b64encode(dl.save(guards(), path).read_bytes()).decode()
    with pytest.raises(dl.BadFile, match="the starting position was ssss"):
        dl.Table(guards("s3"))._controller[FileDrawer].open("four.json", data)


def test_neither_a_seats_view_nor_an_error_tells_a_hidden_diagram(path):
    def hidden(top):
        kinds = [guard(), dl.Kind("king", "K")]
        return guards(top, kinds=kinds, rules=[*RULES, dl.rules.HiddenKinds()])

    views = {dl.save(hidden(top), path, seat="White").read_text() for top in ("ksss", "sssk")}
    assert len(views) == 1
    dl.save(hidden("ksss"), path)
    with pytest.raises(dl.BadFile, match=r"starting position was another\. Make"):
        dl.load(path, hidden("sssk"))


def test_a_hand_built_game_of_format_version_1_still_opens(path):
    saved = SAVED / "hand-built-1.json"
    assert dl.load(saved, guards()).state == guards().start().play("a1-a2")
    with pytest.raises(dl.BadFile, match="the starting position was ssss"):
        dl.load(saved, guards("s3"))
    data = json.loads(saved.read_text())
    del data["game"]["parts"]
    path.write_text(json.dumps(data))
    assert dl.load(path, guards()).game == guards()


def icy(dice):
    class Ice(dl.Rule):
        """A piece that moves is lost on a 1."""

        die = dl.Roll("ice", dice)

        def on_move(self, pos, piece, origin):
            if pos.roll(self.die) == 1:
                pos.remove(piece, "ice")

    return guards(rules=[*RULES, Ice()])


def test_a_house_rules_dice_in_format_version_1_are_still_checked():
    saved = SAVED / "house-dice-1.json"
    assert len(dl.load(saved, icy("d6")).state.pieces()) == 7
    with pytest.raises(dl.BadFile, match="the rule Ice"):
        dl.load(saved, icy("d20"))
