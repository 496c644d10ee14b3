import random
import re
from fractions import Fraction
from xml.etree import ElementTree

import chess
import pytest

from designlab.board.grid import Grid
from designlab.core.errors import DesignLabError
from designlab.core.game.game import Game
from designlab.core.game.kinds import Kind
from designlab.display.art import piece_svg
from designlab.display.board import HOT, heat_svg, position_svg
from designlab.rules import Placement

SVG = "{http://www.w3.org/2000/svg}"
AWKWARD = '<b x="1">&\x00'


def view(width=8, height=8, **parts):
    board = {"width": width, "height": height} if width else None
    empty = {"players": ["White", "Black"], "pieces": [], "marks": [], "counters": []}
    return {**empty, "board": board, **parts}


def picture(shown, kinds=(), **options):
    board = shown["board"] and Grid(**shown["board"])
    return position_svg(Game("Drawn", board=board, kinds=kinds), shown, **options)


def piece(square, kind="queen", owner="White"):
    return {"square": square, "kind": kind, "owner": owner}


def mark(square, name, style, value=None):
    return {"square": square, "mark": name, "label": name, "style": style, "value": value}


def chess_view(board):
    return view(
        pieces=[
            piece(
                chess.square_name(at), chess.piece_name(p.piece_type), ["Black", "White"][p.color]
            )
            for at, p in board.piece_map().items()
        ]
    )


def shapes(element):
    return [
        (part.tag, part.attrib, part.text) for part in element.iter() if part.tag != SVG + "svg"
    ]


def stamps(svg):
    """What is drawn where, in drawing order, as (x, y, the drawing)."""
    root = ElementTree.fromstring(svg)
    defined = {"#" + group.get("id"): group[-1] for group in root.find(SVG + "defs")}
    return [
        (int(use.get("x")), int(use.get("y")), defined[use.get("href")])
        for use in root.iter(SVG + "use")
        if use.get("href") in defined
    ]


def words(svg):
    return [text.text for text in ElementTree.fromstring(svg).iter(SVG + "text")]


@pytest.mark.parametrize("flip", [False, True])
def test_every_piece_stands_where_python_chess_has_it(flip):
    board, draw = chess.Board(), random.Random(1)
    for _ in range(40):
        board.push(draw.choice(list(board.legal_moves)))
    expected = {}
    for at, p in board.piece_map().items():
        column, row = chess.square_file(at), 7 - chess.square_rank(at)
        corner = (700 - column * 100, 700 - row * 100) if flip else (column * 100, row * 100)
        drawing = piece_svg(chess.piece_name(p.piece_type), 0 if p.color else 1)
        expected[corner] = shapes(ElementTree.fromstring(drawing))
    drawn = stamps(picture(chess_view(board), flip=flip))
    assert {(x, y): shapes(drawing) for x, y, drawing in drawn} == expected


@pytest.mark.parametrize("flip", [False, True])
@pytest.mark.parametrize(("width", "height"), [(8, 8), (5, 6), (7, 7)])
def test_squares_are_dark_where_a_chessboards_are(width, height, flip):
    root = ElementTree.fromstring(picture(view(width, height), flip=flip))
    path = root.find(SVG + "path[@fill='#93abc0']").get("d")
    squares = re.findall(r"M(\d+) (\d+)H(\d+)V(\d+)", path)
    drawn = {tuple(min(map(int, ends)) // 100 for ends in (s[::2], s[1::2])) for s in squares}
    for file in range(width):
        for rank in range(height):
            column, row = (width - 1 - file, rank) if flip else (file, height - 1 - rank)
            dark = chess.square(file, rank) in chess.SquareSet(chess.BB_DARK_SQUARES)
            assert ((column, row) in drawn) == dark


def test_coordinates_turn_with_the_board():
    assert words(picture(view(3, 2))) == ["a", "b", "c", "2", "1"]
    assert words(picture(view(3, 2), flip=True)) == ["c", "b", "a", "1", "2"]


def test_each_drawing_is_defined_once():
    svg = picture(chess_view(chess.Board()))
    assert len(ElementTree.fromstring(svg).find(SVG + "defs")) == 12
    assert len(svg) < 14_000


def test_the_largest_board_is_drawn_and_a_larger_one_refused():
    ((x, y, _),) = stamps(picture(view(26, 26, pieces=[piece("z26")])))
    assert (x, y) == (2500, 0)
    with pytest.raises(DesignLabError, match="1 to 26"):
        picture(view(27, 3))


def test_a_square_off_the_board_is_refused():
    with pytest.raises(DesignLabError, match="a1 to c3"):
        picture(view(3, 3), last_move=["d1"])


def test_a_hidden_piece_lies_face_down():
    ((_, _, drawing),) = stamps(picture(view(pieces=[piece("a1", None, "Black")])))
    assert shapes(drawing) == shapes(ElementTree.fromstring(piece_svg(None, 1)))


def test_a_kinds_own_letters_and_art_are_used():
    kinds = [Kind("wizard", "Z"), Kind("pet", art="🐉"), Kind("peg", "XO")]
    pieces = [piece("a1", "wizard", "Black"), piece("a2", "pet"), piece("a3", "peg", "Black")]
    assert words(picture(view(pieces=pieces), kinds=kinds))[:3] == ["Z", "🐉", "O"]


def test_square_marks_lie_under_a_piece_and_the_others_over_it():
    marks = [mark("a8", "over", "piece"), mark("a8", "under", "square")]
    drawn = stamps(picture(view(pieces=[piece("a8", "x")], marks=marks)))
    assert [drawing.findtext(f".//{SVG}text") for _, _, drawing in drawn] == ["under", "X", "over"]


def test_badges_on_one_square_take_different_corners():
    marks = [mark("a8", "frozen", "badge"), mark("a8", "", "badge", 2)]
    svg = picture(view(marks=marks))
    assert [(x, y) for x, y, _ in stamps(svg)] == [(56, 0), (0, 0)]
    assert words(svg)[0] == "2"


def test_a_likelier_square_is_hotter_and_says_so_in_figures():
    svg = picture(view(), heat={"a8": Fraction(3, 4), "b8": Fraction(1, 4), "c8": Fraction(0)})
    depth = {x: float(d.get("opacity")) for x, _, d in stamps(svg) if d.get("fill") == HOT}
    assert depth.keys() == {0, 100}
    assert depth[0] > depth[100]
    assert words(svg)[:2] == ["75.0%", "25.0%"]


def test_a_game_with_no_board_shows_its_counters():
    counters = [
        {"label": "score", "player": "Ann", "value": 12},
        {"label": "pot", "player": None, "value": 0},
    ]
    assert words(picture(view(None, counters=counters))) == ["Ann: score", "12", "pot", "0"]


def test_users_text_stays_text():
    counters = [{"label": AWKWARD, "player": AWKWARD, "value": AWKWARD}]
    marks = [mark("a1", AWKWARD, "square", AWKWARD)]
    for shown in (view(None, counters=counters), view(marks=marks, pieces=[piece("a1", AWKWARD)])):
        svg = picture(shown)
        assert not ElementTree.fromstring(svg).findall(f".//{SVG}b")
        assert any(word.startswith("<b ") for word in words(svg))


def test_a_figure_keeps_clear_of_its_places_label():
    board = Grid(3, 1, labels={"a1": "★", "b1": "Camp"})
    start = Game("Camp", board=board, kinds=[Kind("man")], rules=[Placement()]).start()
    figures = {"a1": "1.5", "b1": "2.5", "c1": "3.5"}
    svg = heat_svg(start, dict.fromkeys(figures, Fraction(1)), figures)
    under, over, middle = (int(re.search(rf'y="(\d+)">{n}<', svg)[1]) for n in figures.values())
    assert over < middle < under
