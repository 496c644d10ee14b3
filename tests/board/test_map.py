"""A map's spreadsheet, its layout and its picture."""

import io
import random
from itertools import combinations

import pandas as pd
import pytest
from PIL import Image

import designlab as dl
from designlab.display.board import position_svg
from designlab.display.picture_files import as_png

LINKS = {"North Ridge": ["Åland", "Fen"], "Åland": ["Fen"], "Fen": []}
VALLEY = dl.Map(LINKS, regions={"Up": ["North Ridge", "Åland"], "Down": ["Fen"]})
CLEAN = "place,links,region\nNorth Ridge,Åland; Fen,Up\nÅland,Fen,Up\nFen,,Down\n"


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode(),
        f"{CLEAN}Total,,\n".encode(),
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        'My map;;\n\nTerritory;Neighbors;Continent\nNorth Ridge;"åland, FEN";Up\n'
        "Åland ;Fen;up\n;;\nFen;-;Down\n".encode(),
        "region,name,borders\nUp,North Ridge,Åland,Fen\nUp,Åland,Fen\nDown,Fen\n".encode(),
        "Place,Link 1,Link 2,Region,Notes\nNorth Ridge,Åland,Fen,Up,x\n"
        "Åland,Fen,,Up\nFen,,,Down".encode(),
    ],
)  # fmt: skip
def test_a_sheet_as_people_save_it_is_the_same_map(saved):
    assert dl.Map(io.BytesIO(saved)) == VALLEY


@pytest.mark.slow
def test_a_dataframe_a_workbook_and_a_list_of_links_are_read(tmp_path):
    frame = pd.read_csv(io.StringIO(CLEAN))
    frame.to_excel(tmp_path / "map.xlsx", index=False)
    assert dl.Map(frame) == dl.Map(tmp_path / "map.xlsx") == VALLEY
    assert dl.Map(pd.DataFrame({"place": [*LINKS], "links": [*LINKS.values()]})) == dl.Map(LINKS)
    pairs = "from,to\nNorth Ridge,Åland\nNorth Ridge,Fen\nÅland,Fen\n"
    assert dl.Map(io.StringIO(pairs)) == dl.Map(LINKS)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN.replace("Åland,Fen,", "Åland,Fenn,"), "row 3: Åland has a link to 'Fenn'.*'Fen'"),
        (CLEAN.replace("Åland; Fen", "Åland,Fen"), "row 2: 'Up' is under no heading"),
        (CLEAN.replace("links", "roads"), "needs the columns 'place' and 'links'"),
        ('place,links,x,y\nA,,"1,200",3', "row 2: x takes a plain number"),
        ("place;links;x;y\nA;;1.200;3,5", "row 2: x takes a plain number"),
    ],
)
def test_a_sheet_that_is_unclear_is_refused_with_its_row(text, message):
    with pytest.raises(dl.BadFile, match=message):
        dl.Map(io.StringIO(text))


def assert_cards_apart(geometry):
    boxes = [
        [*map(min, zip(*p.corners, strict=True)), *map(max, zip(*p.corners, strict=True))]
        for p in geometry.places
    ]
    for one, other in combinations(boxes, 2):
        assert one[2] < other[0] or other[2] < one[0] or one[3] < other[1] or other[3] < one[1]


@pytest.mark.parametrize(
    ("count", "links"),
    [(1, 0), (2, 1), (5, 0), (6, 30), pytest.param(14, 16, marks=pytest.mark.slow), (90, 150)],
)
def test_a_layout_is_the_same_each_time_and_no_cards_touch(count, links):
    rng, names = random.Random(count), [f"P{n}" for n in range(count)]
    pairs = [rng.sample(names, 2) for _ in range(links)]
    given = {name: [b for a, b in pairs if a == name] for name in names}
    geometry = dl.Map(given).geometry()
    assert geometry == dl.Map(given).geometry()
    assert_cards_apart(geometry)
    assert max(geometry.width, geometry.height) < 700 * count**0.5


def test_a_lattice_is_laid_out_with_its_neighbours_nearest():
    links = {
        f"{x} {y}": [f"{x - 1} {y}"] * (x > 0) + [f"{x} {y - 1}"] * (y > 0)
        for x in range(4)
        for y in range(4)
    }
    board = dl.Map(links)
    at = {place.name: complex(*place.centre) for place in board.geometry().places}
    for place in board.squares:
        nearest = sorted(at, key=lambda name: abs(at[name] - at[place.name]))[1]
        assert nearest in place.neighbours()


@pytest.mark.slow
@pytest.mark.parametrize("ending", ["png", "jpg", "svg"])
def test_places_lie_on_the_designers_picture_at_their_pixels(ending, tmp_path):
    path = tmp_path / f"land.{ending}"
    if ending == "svg":
        path.write_text('<svg viewBox="0 0 400 200"><path d="M0 0h400v200H0z" fill="#00f"/></svg>')
    else:
        Image.new("RGB", (400, 200), "#0000ff").save(path)
    board = dl.Map({"A": "B", "B": ""}, coordinates={"A": (100, 100), "B": (300, 50)}, picture=path)
    geometry = board.geometry()
    across = [place.centre[0] / geometry.width for place in geometry.places]
    assert across == pytest.approx([0.25, 0.75], abs=0.002)
    game = dl.Game("Land", board=board, kinds=[dl.Kind("man")], rules=[dl.rules.Placement()])
    drawn = Image.open(io.BytesIO(as_png(position_svg(game, game.start().view().to_dict()), 100)))
    assert drawn.convert("RGB").getpixel((50, 42)) == pytest.approx((0, 0, 255), abs=4)
    with pytest.raises(dl.DesignLabError, match="outside the picture"):
        dl.Map({"A": ""}, coordinates={"A": (100, 201)}, picture=path)


def test_there_is_no_distance_to_an_island():
    a, *_ = dl.Map({"A": "B", "B": "", "C": ""}).squares
    assert (a.distance("B"), a.distance("c"), a.neighbours(9)) == (1, float("inf"), ["B"])


def test_a_label_in_words_starts_a_line_of_its_own():
    labels = {"Park": "1 vote", "Market": "4 votes", "Fen": "2", "Tor": "★"}
    town = dl.Map({"Park": ["Market"], "Market": ["Fen"], "Fen": ["Tor"], "Tor": []}, labels=labels)
    lines = [caption.text for caption in town.geometry().captions]
    assert lines == ["Park", "1 vote", "Market", "4 votes", "2 Fen", "Tor ★"]
