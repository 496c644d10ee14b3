import base64
from importlib import resources
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings, strategies as st

from designlab.core.errors import DesignLabError
from designlab.display.art import data_uri, mark_svg, piece_svg

SVG = "{http://www.w3.org/2000/svg}"
CHESS = ["king", "queen", "rook", "bishop", "knight", "pawn"]
TOKENS = ["soldier", "commander", "commissar", "drone", "good ghost", "bad ghost", "stone", "mark"]
MARKS = ["frozen", "crater", "check", "bomb", "explosion", "lake", "mine", "revealed", "heart"]


def words(svg):
    return [text.text for text in ElementTree.fromstring(svg).iter(SVG + "text")]


def tags(svg):
    return {element.tag.removeprefix(SVG) for element in ElementTree.fromstring(svg).iter()}


def embedded(svg):
    (image,) = ElementTree.fromstring(svg).iter(SVG + "image")
    prefix, _, data = image.get("href").partition(",")
    assert prefix == "data:image/svg+xml;base64"
    return ElementTree.fromstring(base64.b64decode(data))


def test_every_bundled_file_is_a_small_svg_on_the_same_square():
    art = resources.files("designlab.display.art")
    files = [file for folder in ("pieces", "marks") for file in (art / folder).iterdir()]
    assert len(files) > len(CHESS + TOKENS + MARKS)
    for file in files:
        assert ElementTree.fromstring(file.read_bytes()).get("viewBox") == "0 0 100 100"
        assert len(file.read_bytes()) < 2000


def test_every_kind_and_seat_has_a_drawing_of_its_own():
    drawings = [piece_svg(kind, seat) for kind in [*CHESS, *TOKENS, None] for seat in range(6)]
    assert len(set(drawings)) == len(drawings)


@pytest.mark.parametrize("kind", CHESS + TOKENS)
def test_a_bundled_kind_is_drawn_and_not_lettered(kind):
    assert words(piece_svg(kind, 0, letter="X")) == words(piece_svg(kind, 1, letter="X")) == []


@pytest.mark.parametrize("mark", MARKS)
def test_a_bundled_mark_is_drawn_and_not_lettered(mark):
    assert words(mark_svg(mark)) == []


def test_seats_past_the_second_differ_by_more_than_colour():
    assert [words(piece_svg("stone", seat)) for seat in (2, 3)] == [["3"], ["4"]]


def test_a_face_down_piece_shows_nothing_of_its_letter_or_art():
    assert piece_svg(None, 1, letter="C", art="commander") == piece_svg(None, 1)


@pytest.mark.parametrize("name", ["Good Ghost", "good_ghost", " good-ghost "])
def test_a_drawing_is_found_however_its_name_is_typed(name):
    assert piece_svg(name, 0) == piece_svg("spirit", 0, art=name) == piece_svg("good ghost", 0)


def test_an_unknown_kind_shows_its_letter_or_else_its_initial():
    assert words(piece_svg("wizard", 0, letter="Z")) == ["Z"]
    assert words(piece_svg("wizard", 0)) == ["W"]


@pytest.mark.parametrize("art", ["A", "10", "<", "🐉", "🧙🏽‍♀️", "👨‍👩‍👧‍👦", "🏳️", "王"])
def test_a_letter_or_an_emoji_goes_whole_on_a_token_or_a_mark(art):
    assert words(piece_svg("king", 0, art=art)) == words(mark_svg(art)) == [art]


def test_a_long_word_on_a_mark_is_cut_short():
    assert words(mark_svg("radioactive waste")) == ["radioac…"]


def test_a_misspelt_drawing_gets_the_nearest_name():
    with pytest.raises(DesignLabError, match="Did you mean 'knight'"):
        piece_svg("horse", 0, art="knigt")


def test_a_name_is_never_a_path():
    assert words(piece_svg("../marks/bomb", 0)) == ["."]


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.text(st.characters(), max_size=12))
def test_any_text_gives_well_formed_svg(text):
    for svg in (piece_svg("?" + text, 0, letter=text), mark_svg("?" + text)):
        assert tags(svg) <= {"svg", "circle", "rect", "text"}


def test_a_designers_svg_appears_only_as_an_image():
    svg = piece_svg("x", 0, art='<svg onload="go()"><script>go()</script><circle r="9"/></svg>')
    assert "go()" not in svg
    assert embedded(svg).find(SVG + "circle").get("r") == "9"


@pytest.mark.parametrize(
    ("art", "view_box"),
    [
        ("<svg><g/></svg>", "0 0 100 100"),
        ('<svg width="45px" height="1in"><g/></svg>', "0 0 45 96"),
        ('\ufeff\n<?xml version="1.0"?><!-- é <svg> --><svg><g/></svg>', "0 0 100 100"),
        ('<svg viewBox="0 0 9 9"><g><use xlink:href="#a"/></g></svg>', "0 0 9 9"),
        ('<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 5 5"><g/></svg>', "0 0 5 5"),
    ],
)
def test_svg_as_people_write_it_is_completed_so_that_it_shows(art, view_box):
    drawing = embedded(piece_svg("x", 0, art=art))
    assert (drawing.tag, drawing.get("viewBox")) == (SVG + "svg", view_box)


@pytest.mark.parametrize(
    ("art", "cause"),
    [
        ("<svg>" + "<g/>" * 30_000 + "</svg>", "100,000"),
        ("<svg><g></svg>", "cannot be read"),
        ('<circle r="4"/>', "inside <svg>"),
        ('<!DOCTYPE svg [<!ENTITY a "b">]><svg>&a;</svg>', "entity"),
    ],
    ids=["too big", "unclosed", "a fragment", "an entity"],
)
def test_bad_svg_is_refused_with_its_cause(art, cause):
    with pytest.raises(DesignLabError, match=cause):
        piece_svg("x", 0, art=art)


def test_a_data_uri_reads_back_as_its_svg():
    svg = mark_svg("🔥")
    assert base64.b64decode(data_uri(svg).partition(",")[2]).decode() == svg
