import csv
from xml.etree import ElementTree

import pytest
from PIL import Image

import designlab as dl

HOSTILE = "<img src=x onerror=alert(1)>"


def words_in(path):
    return " ".join(ElementTree.parse(path).getroot().itertext())


def test_an_svg_has_the_heat_map_unless_it_is_turned_off(tmp_path):
    path = tmp_path / "position.SVG"
    dl.save(dl.games.bomb_drop().start(), path)
    assert "1.6%, exactly 1/62" in words_in(path)
    dl.save(dl.games.bomb_drop().start(), path, heat_map=False)
    assert "%" not in words_in(path)


@pytest.mark.slow
def test_a_png_has_the_width_asked_for_and_tints_only_where_the_dice_reach(tmp_path):
    game, images = dl.games.bomb_drop(dice="2d6"), []
    for heat_map in (True, False):
        dl.save(game, tmp_path / "position.png", heat_map=heat_map, width=402)
        images.append(Image.open(tmp_path / "position.png").convert("RGB"))
    hot, plain = images
    c4, h4 = (18 + 48 * 2 + 24, 48 * 4 + 24), (18 + 48 * 7 + 24, 48 * 4 + 24)
    assert hot.width == 402
    assert (hot.getpixel(c4) == plain.getpixel(c4), hot.getpixel(h4) == plain.getpixel(h4)) == (
        False,
        True,
    )


def test_a_picture_shows_only_the_secrets_of_the_seat_asked_for(tmp_path):
    state = dl.games.hidden_command().position("4c5/10/10/10/10/10/10/10/1S8/4C5 s")
    told = []
    for seat in (None, "South", "designer"):
        dl.save(state, tmp_path / "position.svg", seat=seat)
        told.append(words_in(tmp_path / "position.svg").count("commander"))
    assert told == [0, 1, 2]


def test_beliefs_are_drawn_as_the_chance_of_the_royal_piece(tmp_path):
    state = dl.games.hidden_command().position("1sssc5/10/10/10/10/10/10/10/1S8/4C5 s")
    dl.save(dl.beliefs(state, "South"), tmp_path / "beliefs.svg")
    words = words_in(tmp_path / "beliefs.svg")
    assert "commander on each tinted square: 25.0%. Exact" in words
    assert "North: hidden piece b10 c10 d10 e10" in words


def test_names_stay_text_in_pictures_reports_and_csv(tmp_path):
    game = dl.games.hexapawn().replace(name=HOSTILE, players=["@SUM(1+1)", "<b>&"])
    dl.save(game, tmp_path / "position.svg")
    assert "<b>&" in words_in(tmp_path / "position.svg")
    results = dl.playtest(game, "random", 9, seed=1, measures={"=1+1": lambda state: 1})
    dl.save(results, tmp_path / "report.html")
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert (HOSTILE in page, "<b>&" in page, "&lt;img src=x" in page) == (False, False, True)
    dl.save(results, tmp_path / "rows.csv")
    with (tmp_path / "rows.csv").open(encoding="utf-8-sig", newline="") as file:
        cells = {cell for row in csv.reader(file) for cell in row}
    assert {"'=1+1", "'@SUM(1+1)"} <= cells
    assert not [cell for cell in cells if cell.startswith(("=", "@"))]


def test_what_one_seat_knows_is_not_saved_for_another(tmp_path):
    state = dl.games.hidden_command().position("3sc5/10/10/10/10/10/10/10/1S8/4C5 s")
    path = tmp_path / "north.svg"
    seen = dl.load(dl.save(state, tmp_path / "south.json", seat="South"))
    souths = [seen, state.view("South"), dl.beliefs(state, "South"), dl.odds(state, seat="South")]
    for known in (*souths, state.view("designer"), dl.odds(state)):
        with pytest.raises(dl.DesignLabError, match="cannot be saved for 'North'"):
            dl.save(known, path, seat="North")
    assert not path.exists()
    for known in souths:
        assert "South: commander e1" in dl.save(known, path, seat="South").read_text("utf-8")
