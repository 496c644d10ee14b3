import io
import math
import re
import subprocess
import sys

import pytest
from PIL import Image, ImageChops
from pypdf import PdfReader

import designlab as dl
from designlab.display.art import owned_svg
from designlab.display.kit.landmarks import landmarks
from designlab.display.kit.pieces import ConeNet, armies, cone, key_drawings

POINTS_IN_A_MM = 72 / 25.4
DARK = (0xC9, 0xD6, 0xE2)


@pytest.fixture
def kit(tmp_path):
    def made(game, **options):
        dl.print_kit(game, tmp_path / "kit.pdf", **options)
        return PdfReader(tmp_path / "kit.pdf").pages

    return made


def text_of(*pages):
    return " ".join(" ".join(page.extract_text() for page in pages).split())


@pytest.mark.slow
@pytest.mark.parametrize(("paper", "size"), [("a4", (210, 297)), ("Letter", (215.9, 279.4))])
def test_the_paper_and_the_squares_measure_what_they_should(
    paper, size, kit, tmp_path, require_program
):
    for page in kit(dl.games.chess(), paper=paper, square=25):
        measured = [side / POINTS_IN_A_MM for side in page.mediabox.upper_right]
        assert measured == pytest.approx(size, abs=0.01)
    first_page_at_ten_dots_a_mm = ["-r", "254", "-l", "1", tmp_path / "kit.pdf"]
    drawn = subprocess.check_output([require_program("pdftoppm"), *first_page_at_ten_dots_a_mm])
    image = Image.open(io.BytesIO(drawn))
    dark = image.getchannel("R").point(lambda red: 255 * (red == DARK[0]))
    left, top, right, bottom = dark.reduce(5).point(lambda mean: 255 * (mean == 255)).getbbox()
    assert (right - left) / 2 == pytest.approx(4 * 25, abs=1.1)
    assert (bottom - top) / 2 == pytest.approx(8 * 25, abs=1.1)


@pytest.mark.slow
def test_a_tiled_board_has_every_square_once_and_each_side_gets_its_cones(kit):
    pages = kit(dl.games.hidden_command(), paper="letter")
    names = re.findall(r"[a-j](?:10|[1-9])", text_of(*pages[:4]).replace(" ", " | "))
    assert sorted(names) == sorted(
        f"{file}{rank}" for file in "abcdefghij" for rank in range(1, 11)
    )
    for page, player in zip(pages[4:6], ["South", "North"], strict=True):
        text = text_of(page)
        assert f"{player}'s cones" in text.replace("’", "'")
        kinds = ["soldier", "commander", "commissar", "drone"]
        assert [text.count(kind) for kind in kinds] == [7, 1, 1, 1]
    assert "playtest record" in text_of(pages[-1])


@pytest.mark.slow
def test_the_squares_carry_the_dice_that_bomb_them(kit):
    game = dl.games.bomb_drop(dice="2d6-centred")
    printed = re.findall(r"([a-h][1-8]) \((\d), (\d)\)", text_of(kit(game)[0]))
    assert len(printed) == 36
    for square, first, second in printed:
        match = dl.Match(game)
        match.roll(int(first), int(second))
        assert match.node.notation == f"bomb {square}"


@pytest.mark.slow
def test_a_house_game_prints_with_its_words_as_text(kit):
    class Odd(dl.Rule):
        """#panic("no") *bold* $x$ <img onerror=alert(1)> =1+1"""

        swamp = dl.SquareVar(mark="<b>")

    art = '<svg viewBox="0 0 9 9"><circle r="4" cx="4" cy="4"/></svg>'
    game = dl.Game(
        "#pagebreak() Ωμέγα",
        players=["</text>", "]B", "C"],
        board=dl.Grid(4, 3),
        kinds=[dl.Kind("<stone>", "XYZ", art=art)],
        rules=[Odd(), dl.rules.Placement("<stone>"), dl.rules.NoActionDraws()],
    )
    text = text_of(*kit(game))
    for words in [Odd.__doc__, game.name, "</text>", "]B", "<stone>"]:
        assert words.replace(" ", "") in text.replace(" ", "")


@pytest.mark.slow
def test_cards_print_at_poker_size_with_their_backs_behind_them(kit, tmp_path, require_program):
    class Deck(dl.Rule):
        deck = dl.Pile({"Spy": {"copies": 10, "text": "<b>#look</b> & $leave$", "colour": "red"}})

    pages = kit(dl.Game("Spies", rules=[Deck()]))
    assert [text_of(page).count("Spy") for page in pages[:4]] == [9, 0, 1, 0]
    assert "<b>#look</b> & $leave$" in text_of(pages[2])
    command = [require_program("pdftoppm"), "-r", "127", "-l", "4", "-png", "kit.pdf", "page"]
    subprocess.run(command, cwd=tmp_path, check=True)

    def extent(page, colour):
        """In millimetres: the left, top, right and bottom of all that has this colour."""
        bands = Image.open(tmp_path / f"page-{page}.png").convert("RGB").split()
        masks = [
            band.point(lambda v, c=c: 255 * (v == c)) for band, c in zip(bands, colour, strict=True)
        ]
        return [
            edge / 5
            for edge in ImageChops.darker(ImageChops.darker(*masks[:2]), masks[2]).getbbox()
        ]

    heading, back = (0xC9, 0x3F, 0x32), (0x24, 0x40, 0x7A)
    nine, one = extent(1, heading), extent(3, heading)
    assert (nine[2] - one[2], nine[3] - one[3]) == pytest.approx((2 * 63, 2 * 88), abs=0.3)
    behind = extent(4, back)
    assert (one[0] + one[2]) / 2 == pytest.approx(210 - (behind[0] + behind[2]) / 2, abs=0.3)


def test_a_set_has_the_starting_pieces_and_spares_to_promote_to():
    white, black = armies(dl.games.chess())
    assert white == black
    assert {kind.letter: n for kind, n in white.items()} == dict(K=1, Q=2, R=3, B=3, N=3, P=8)  # noqa: C408
    assert [army.total() for army in armies(dl.games.tic_tac_toe())] == [5, 5]
    assert [army.total() for army in armies(dl.games.geister())] == [8, 8]


@pytest.mark.parametrize("side", [12, 30, 70])
def test_a_net_rolls_up_into_a_cone_that_stands_on_one_square(side):
    net = ConeNet(side)
    steps = [[float(n) for n in net.point(net.slant, t / 100 - 0.5).split()] for t in range(101)]
    way_round = sum(map(math.dist, steps, steps[1:]))
    assert 0.8 * side < way_round / math.pi < 0.9 * side


@pytest.mark.slow
def test_cones_differ_only_where_the_opponent_cannot_see():
    from PIL import ImageChops

    from designlab.display.kit.paper import KitPage
    from designlab.display.picture_files import as_png

    net, scale = ConeNet(30), 4
    width = round(net.size.width * scale)
    nets = [
        KitPage("", "", net.size, cone(net, game, game.players[0], kind))
        for game in [dl.games.hidden_command()]
        for kind in game.kinds
    ]
    first, *others = (Image.open(io.BytesIO(as_png(n.to_dict()["svg"], width))) for n in nets)
    for other in others:
        changed = ImageChops.difference(first, other).convert("L")
        apex = (net.size.width - net.tab) / 2 * scale
        turns = [
            math.atan2(x - apex, y) / net.angle
            for x in range(changed.width)
            for y in range(changed.height)
            if changed.getpixel((x, y))
        ]
        # The owner faces the point at -1/4 of a turn. All that differs is within 55 degrees of it.
        assert turns
        assert max(abs(turn + 0.25) for turn in turns) < 55 / 360


@pytest.mark.parametrize(
    ("game", "options", "message"),
    [
        (dl.games.chess, {}, "A Game is needed"),
        (dl.games.chess(), {"paper": "A9"}, "'A4'"),
        (dl.games.chess(), {"square": 2.5}, "12 to 70 millimetres"),
    ],
)
def test_what_cannot_be_printed_is_explained(game, options, message, kit):
    with pytest.raises(dl.DesignLabError, match=message):
        kit(game, **options)


def test_a_game_of_dice_alone_gets_its_rules_and_a_record_sheet(kit):
    rules, record = map(text_of, kit(dl.games.pig()))
    assert "Pig: rules" in rules
    assert "keep count here" in rules
    assert "Pig: playtest record" in record


def test_without_the_extra_the_error_says_what_to_install(kit, monkeypatch):
    monkeypatch.setitem(sys.modules, "typst", None)
    with pytest.raises(dl.DesignLabError, match=r'pip install "designlab\[print\]"$'):
        kit(dl.games.hexapawn())


def test_a_kit_says_where_it_is_as_a_saved_file_does(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert dl.print_kit(dl.games.hexapawn(), "kit.pdf") == tmp_path / "kit.pdf"
    assert dl.save(dl.games.hexapawn(), "game.svg") == tmp_path / "game.svg"


def test_a_kind_that_only_black_has_or_can_promote_to_is_black_in_the_key():
    fox, goose = dl.Kind("fox", "F"), dl.Kind("goose", "G", promotes_to=["swan"])
    swan = dl.Kind("swan", "S")
    game = dl.Game("Geese", board=dl.Grid("ggg/3/1F1"), kinds=[fox, goose, swan])
    assert armies(game) == [{fox: 1}, {goose: 3, swan: 1}]
    assert owned_svg(game, "Black", "goose") != owned_svg(game, "White", "goose")
    assert key_drawings(game) == {
        "fox": owned_svg(game, "White", "fox"),
        "goose": owned_svg(game, "Black", "goose"),
        "swan": owned_svg(game, "Black", "swan"),
    }


def test_the_rules_mark_set_up_areas_exits_and_goals():
    marked = landmarks(dl.games.geister())
    assert {s for s, said in marked.items() if said == ["South's exit"]} == {"a6", "f6"}
    offered = {action.target.name for action in dl.games.geister().start().actions()}
    assert {s for s, said in marked.items() if said == ["South sets up"]} == offered
    assert landmarks(dl.games.hexapawn())["b3"] == ["White's goal"]


@pytest.mark.slow
def test_a_secret_set_up_gets_a_screen_and_no_marker_goes_unnamed(kit):
    secret = text_of(*kit(dl.games.geister()))
    assert (secret.count("North sets up"), secret.count("No peeking")) == (8, 1)
    assert "arker" not in secret
    bombs = text_of(*kit(dl.games.bomb_drop(friendly_fire=False)))
    assert "marker: frozen" in bombs
    assert "Friendly fire: no" in bombs
    assert "No peeking" not in bombs


def test_a_wide_board_goes_sideways_if_that_saves_cutting_it(kit):
    game = dl.games.connect_four().replace(board=dl.Grid(11, 4))
    first = text_of(kit(game)[0])
    assert "sheet" not in first
    assert all(name in first for name in ("a1", "k4", "20 mm"))


@pytest.mark.slow
def test_every_hit_point_has_a_marker_and_every_counter_a_box(kit):
    class Upkeep(dl.Rule):
        hearts, fuel = dl.PieceVar(3, mark="crater"), dl.PlayerVar()

    _, pieces, rules, _ = kit(dl.games.hexapawn().with_rules(Upkeep()))
    assert text_of(pieces).count("hearts") == 6 * 3
    assert "Fuel: keep count here White Black" in text_of(rules)
