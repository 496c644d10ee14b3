"""A board that is no grid is drawn from its geometry alone."""

import io
import json
import math
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

import pytest
from PIL import Image
from pypdf import PdfReader

import designlab as dl
from designlab.core.engine.equipment import Place
from designlab.core.game.geometry import Background, Caption, Geometry, PlaceShape, Shape
from designlab.core.game.layout import Layout
from designlab.display.board import position_svg
from designlab.display.board_json import board_json
from designlab.display.kit.board import board_pages
from designlab.display.kit.paper import Area
from designlab.display.kit.print_kit import _usual_side
from designlab.display.picture_files import as_png

NAMES = ["hub", "east", "fen", "moor", "west", "wood", "hill"]
LIGHT, RULED, GREEN, BLUE = (233, 237, 240), (119, 144, 166), (0, 200, 0), (0, 0, 200)


def polar(radius, degrees, x=0, y=0):
    angle = math.radians(degrees)
    return round(x + radius * math.cos(angle)), round(y + radius * math.sin(angle))


CENTRES = dict(
    zip(NAMES, [(260, 250), *(polar(180, 60 * n, 260, 250) for n in range(6))], strict=True)
)


@dataclass(frozen=True)
class Wheel(Layout):
    """Six hexes linked to a seventh, on ground that is green to the left and blue to the right."""

    @cached_property
    def squares(self):
        return [Place(name, index) for index, name in enumerate(NAMES)]

    def geometry(self):
        hexagon = tuple(polar(80, 30 + 60 * n) for n in range(6))
        ground = (
            '<svg width="520" height="500"><path d="M0 0h260v500H0z" fill="#00c800"/>'
            '<path d="M260 0h260v500H260z" fill="#0000c8"/></svg>'
        )
        links = "".join("M260 250L{} {}".format(*at) for at in CENTRES.values())
        return Geometry(
            520,
            500,
            tuple(PlaceShape(name, at, hexagon) for name, at in CENTRES.items()),
            Background(ground, 0, 0, 520, 500),
            ground=(Shape(links, stroke="#7790a6", width=6),),
            captions=tuple(Caption(f"<{name}>", at, 18, (0, 40)) for name, at in CENTRES.items()),
        )


def wheel_game():
    rules = [dl.rules.Placement("stone"), dl.rules.NoActionDraws()]
    return dl.Game("Wheel", board=Wheel(), kinds=[dl.Kind("stone", "XO")], rules=rules)


def colours(svg):
    """A function from a point of the SVG to the colour drawn there."""
    left, top, width, _ = map(float, svg.split('viewBox="')[1].split('"')[0].split())
    image = Image.open(io.BytesIO(as_png(svg, 1000))).convert("RGB")
    scale = image.width / width
    return lambda x, y: image.getpixel(((x - left) * scale, (y - top) * scale))


@pytest.mark.parametrize("flip", [False, True])
def test_a_picture_has_the_outlines_links_background_and_pieces(flip):
    game = wheel_game()
    view = game.start().play("east").play("fen").view().to_dict()
    svg = position_svg(game, view, flip=flip, last_move=["moor"], heat={"wood": Fraction(1)})
    drawn = colours(svg)

    def at(name, right=0, down=0):
        x, y = CENTRES[name][0] + right, CENTRES[name][1] + down
        return drawn(520 - x, 500 - y) if flip else drawn(x, y)

    assert at("hub") == at("hub", 0, 70) == LIGHT
    assert (at("hub", -60, 66), at("hub", 60, 66)) == (GREEN, BLUE)
    assert at("hub", 90) == RULED
    assert min(at("east")) > 200 > 100 > max(at("fen"))
    # A highlight and the heat reach the tip of a hex, where a square would not.
    assert LIGHT not in (at("moor", 0, -64), at("wood", 0, -64))
    assert "&lt;hub&gt;" in svg


def test_a_saved_picture_and_a_notebook_show_the_board(tmp_path):
    match = dl.Match(wheel_game())
    match.play("hub")
    assert "&lt;west&gt;" in dl.save(match, tmp_path / "wheel.svg").read_text(encoding="utf-8")
    assert "<img" in match._repr_html_()


def test_the_kit_draws_it_to_scale():
    game = wheel_game()
    (page,) = board_pages(game, game.board.geometry(), 20, Area(190, 250))
    drawn = colours(page.to_dict()["svg"])
    # The board is 104 by 100 mm, centred, and a third of the way down the room left over.
    x, y = 43 + 52, 50 + 50
    assert drawn(x, y - 14) == drawn(x + 36, y) == (255, 255, 255)
    assert (drawn(x - 12, y + 13.2), drawn(x + 12, y + 13.2)) == (GREEN, BLUE)
    assert drawn(x + 18, y) == RULED
    assert (drawn(x - 51, y), drawn(x - 53, y)) == (GREEN, (0, 0, 0))


@pytest.mark.slow
def test_a_large_one_is_printed_over_several_sheets(tmp_path):
    pages = PdfReader(dl.print_kit(wheel_game(), tmp_path / "kit.pdf", square=50)).pages
    texts = [page.extract_text() for page in pages if "Board, sheet" in page.extract_text()]
    assert len(texts) == 4
    assert all(any(f"<{name}>" in text for text in texts) for name in NAMES)
    assert "<east>" not in texts[0]


@pytest.mark.parametrize("width", range(300, 850, 37))
def test_a_board_that_fits_the_paper_is_not_cut_in_two(width):
    # At 20 mm a piece the widest is 164 mm across, and A4 has room for 173.
    geometry = replace(Wheel().geometry(), width=width)
    game, a4 = wheel_game(), Area(190, 251)
    (page,) = board_pages(game, geometry, _usual_side(game, geometry, a4), a4)
    assert page.title == "Board"


def test_the_page_is_sent_each_outline_once():
    sent = json.loads(json.dumps(board_json(Wheel())))
    assert [len(outline) for outline in sent["outlines"]] == [6]
    assert sent["places"][1] == ["east", 440, 250, 0, "plain", "", ""]
    assert sent["background"][0].startswith("data:image/svg+xml")


def test_a_table_is_sent_the_geometry_and_the_pieces_on_it():
    match = dl.Match(wheel_game())
    match.play("fen")
    table = dl.Table(match)
    board, position = json.loads(table._part_game)["board"], json.loads(table._part_position)
    assert {name: (x, y) for name, x, y, *_ in board["places"]} == CENTRES
    assert [caption[0] for caption in board["captions"]] == [f"<{name}>" for name in NAMES]
    assert [piece["square"] for piece in position["pieces"]] == ["fen"]
