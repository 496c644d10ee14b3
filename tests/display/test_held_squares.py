import json

from pypdf import PdfReader

import designlab as dl
from designlab.display.board import position_svg


class Claims(dl.Rule):
    """Claim a free square."""

    land = dl.SquareVar(None)

    def setup(self, pos):
        self.land[pos, "a1"], self.land[pos, "d4"] = "Red", "Blue"

    def offer(self, pos, actions):
        return [dl.Action("claim", at) for at in pos.squares if self.land[pos, at] is None]

    def resolve(self, pos, action):
        self.land[pos, action.target] = pos.player


GAME = dl.Game(
    "Claims",
    players=["Red", "Blue"],
    colours={"Red": "#aa1122", "Blue": "#1122aa"},
    board=dl.Grid(4),
    rules=[Claims(), dl.rules.NoActionDraws()],
)


def test_a_square_that_holds_a_player_has_their_colour_on_the_table():
    table = dl.Table(GAME)
    art, marks = json.loads(table._part_art), json.loads(table._part_position)["marks"]
    drawn = {mark["square"]: art[mark["art"]] for mark in marks}
    assert ["#aa1122" in drawn[at] for at in ("a1", "d4")] == [True, False]
    assert "#1122aa" in drawn["d4"]
    assert {(mark["label"], mark["text"]) for mark in marks} == {
        ("Land Red", ""),
        ("Land Blue", ""),
    }


def test_a_picture_gives_each_holder_a_colour_and_a_name():
    svg = position_svg(GAME, GAME.start().view().to_dict())
    assert [svg.count(part) for part in ("#aa1122", "#1122aa", ">Red<", ">Blue<")] == [1] * 4


def test_the_kit_has_markers_for_each_holder_and_prints_none_on_the_board(tmp_path):
    board, markers, *_ = PdfReader(dl.print_kit(GAME, tmp_path / "kit.pdf")).pages
    assert "land" not in board.extract_text()
    text = markers.extract_text()
    # Each player ends with eight squares, and gets half as many again.
    assert [text.count(f"{side}'s land") for side in GAME.players] == [12, 12]
