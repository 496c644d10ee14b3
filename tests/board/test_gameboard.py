"""What a grid has, every board has."""

import pickle
import random
from fractions import Fraction

import pytest
from pypdf import PdfReader

import designlab as dl
from designlab.display.board import position_svg
from designlab.files.python_code import Program

RIDER = dl.Kind("rider", moves=dl.slide("any", 2))
AWKWARD = ["North Ridge", "Åland", "St. Mary's, Upper", "a=b+c@d/e:f", "7", "White", "東京", "X–Y"]
BOARDS = {
    "grid": dl.Grid(
        "r..r/.#../..f./R..R", holes="#", terrain={"forest": "f"}, labels={"a1": "<Camp>"}
    ),
    "hexes": dl.Hexes(
        3, start={"c1": "R", "e1": "R", "a5": "r"}, holes="c3", terrain={"forest": "b4"},
        labels={"c1": "<Camp>"}, edges={"top-left": "red"},
    ),
    "track": dl.Track(
        12, loop=True, jumps={2: 9}, off_board="start", start={1: "R", 7: "r", 8: "r"}, holes=5,
        terrain={"forest": [3]}, labels={1: "<Camp>"},
    ),
    "map": dl.Map(
        {name: [AWKWARD[n - 1], AWKWARD[n - 3]] for n, name in enumerate(AWKWARD)},
        start=dict(zip(AWKWARD, "RRRrrr", strict=False)), regions={"West": AWKWARD[:3]},
        terrain={"forest": ["7"]}, labels={"Åland": "<Camp>"},
    ),
}  # fmt: skip
each_board = pytest.mark.parametrize("kind", BOARDS)


class Trail(dl.Rule):
    """It keeps places in variables."""

    last, visits = dl.GameVar(None), dl.SquareVar()

    def on_move(self, pos, piece, origin):
        self.last[pos] = origin
        self.visits[pos, piece.square.name.upper()] += 1


def game_on(board, *more):
    rules = [dl.rules.Movement(), Trail(), dl.rules.NoActionLoses(), dl.rules.TurnLimit(30), *more]
    return dl.Game("Riders", board=board, kinds=[RIDER], rules=rules)


def played(game, seed=1, steps=10):
    match, rng = dl.Match(game, seed=seed), random.Random(seed)
    for _ in range(steps):
        if match.outcome is None:
            match.play(str(rng.choice(match.state.actions())))
    return match


@each_board
def test_every_position_reads_back_from_its_text(kind):
    game = game_on(BOARDS[kind], dl.rules.Bomb(("d2", "d3")))
    for node in (node for seed in range(4) for node in played(game, seed).line()):
        again = game.position(node.state.text())
        assert again.view().to_dict()["pieces"] == node.state.view().to_dict()["pieces"]
        assert again.variable("last") == node.state.variable("last")
        assert again.text() == node.state.text()


@each_board
def test_a_match_is_saved_copied_as_python_and_pickled(kind, tmp_path):
    match = played(game_on(BOARDS[kind], dl.rules.Bomb()))
    assert dl.load(dl.save(match, tmp_path / "m.json"), match.game).state == match.state
    program, names = Program(), {"Trail": Trail}
    program.match(match, "match")
    exec(program.text(), names)
    assert names["match"].state.text() == match.state.text()
    copy = pickle.loads(pickle.dumps(BOARDS[kind]))
    assert copy == names["match"].game.board == BOARDS[kind]
    assert copy.squares[0].neighbours() == BOARDS[kind].squares[0].neighbours() != []


@pytest.mark.parametrize(
    ("one", "other", "named"),
    [
        (dl.Map({"A": "B", "B": "C", "C": ""}), dl.Map({"A": "C", "B": "C", "C": ""}), "A; next"),
        (dl.Map({"A": "B", "B": ""}), dl.Map({"A": "Z", "Z": ""}), "a map of 2 places.*next to B"),
        (dl.Track(9, jumps={2: 5}), dl.Track(9, jumps={2: 6}), "leads to 5"),
        (dl.Track(9), dl.Track(9, loop=True), "'9', not '9; next 1'"),
        (dl.Hexes(2, 3), dl.Hexes(3, 2), "6 hexes.*'a2', not 'c1'"),
        (dl.Grid(3, 3), dl.Grid(3, 3, holes="b2"), "3 by 3, not 3 by 3 with holes"),
        (dl.Grid(3, 3, holes="b2"), dl.Grid(3, 3, holes="b3"), "'c2', not 'b2'"),
    ],
)  # fmt: skip
def test_a_file_saved_on_another_board_is_refused_with_the_difference(one, other, named, tmp_path):
    def game(board):
        return dl.Game("Fill", board=board, kinds=[RIDER], rules=[dl.rules.Placement()])

    path = dl.save(played(game(one), steps=1), tmp_path / "m.json")
    with pytest.raises(dl.BadFile, match=named):
        dl.load(path, game(other))


def test_a_file_opens_on_the_same_map_in_other_colours(tmp_path):
    links, start = {"A": "B", "B": "C", "C": ""}, {"A": "R", "C": "r"}
    path = dl.save(played(game_on(dl.Map(links, start=start)), steps=1), tmp_path / "m.json")
    redrawn = dl.Map({"A": "", "B": "A, C", "C": ""}, start=start, tints="red", labels={"A": "x"})
    assert dl.load(path, game_on(redrawn)).state["B"].owner == "White"


@each_board
def test_a_picture_and_the_rulebook_show_labels_and_terrain_from_both_sides(kind):
    game = game_on(BOARDS[kind])
    for flip in (False, True):
        svg = position_svg(game, game.start().view().to_dict(), flip=flip)
        assert "&lt;Camp&gt;" in svg
        assert ">forest<" in svg
    assert "Forest: " in game.rulebook().introduction


@each_board
def test_places_keep_apart_and_inside_the_board(kind):
    geometry = BOARDS[kind].geometry()
    for place in geometry.places:
        assert all(0 <= x <= geometry.width and 0 <= y <= geometry.height for x, y in place.corners)
        assert place.area >= 100 * 100


@pytest.mark.parametrize("kind", ["hexes", "track", "map"])
def test_the_bomb_lands_on_each_place_alike(kind):
    board = BOARDS[kind]
    names = [place.name for place in board.squares if place.name != "start"]
    odds = dl.odds(game_on(board, dl.rules.Bomb()))
    assert odds.squares == dict.fromkeys(names, Fraction(1, len(names)))
    white = board.start.count("R@")
    assert odds.events["White loses a piece"] == Fraction(white, len(names))


def test_dice_that_name_a_hole_or_no_place_miss():
    squares = dl.odds(game_on(BOARDS["track"], dl.rules.Bomb("2d6"))).squares
    assert squares == {str(n): Fraction(6 - abs(n - 7), 36) for n in range(2, 13) if n != 5}
    assert sum(dl.odds(game_on(BOARDS["map"], dl.rules.Bomb("d20"))).squares.values()) == Fraction(
        8, 20
    )
    assert sum(dl.odds(game_on(BOARDS["grid"], dl.rules.Bomb("2d4"))).squares.values()) == Fraction(
        15, 16
    )


@pytest.mark.parametrize("kind", ["hexes", "track", "map"])
def test_a_rule_that_needs_a_grid_refuses_the_board_when_the_game_is_built(kind):
    rules = dl.rules
    refused = [rules.Aura("rider"), rules.Escape("rider"), rules.RemoteStrike("rider")]
    refused += [rules.Castling(), rules.EnPassant(), rules.KingSafety()]
    refused += [rules.SecretSetUp({"rider": 1})]
    refused += [rules.InARow(), rules.FarRankWins()] * (kind != "hexes")
    for rule in refused:
        with pytest.raises(dl.DesignLabError, match=f"{type(rule).__name__} needs a board of sq"):
            game_on(BOARDS[kind], rule)


def test_a_name_is_found_in_any_case_and_spelling_of_its_accents():
    state = game_on(BOARDS["map"]).start()
    assert state["north ridge"] is state["NorthRidge"] is state["North Ridge"] is not None
    assert state.play("A\u030aLAND-7").variable("last") == "Åland"
    with pytest.raises(dl.DesignLabError, match="Did you mean 'North Ridge'"):
        state["Nort Ridge"]
    with pytest.raises(dl.DesignLabError, match="Did you mean 'forest'"):
        _ = state["7"].square.terrain == "Forest"


def test_a_rule_may_name_a_target():
    class Shell(dl.Rule):
        def offer(self, pos, actions):
            yield dl.Action("shell", "north ridge", effects=dl.Remove("NORTH RIDGE"))

    assert game_on(BOARDS["map"], Shell()).start().play("shell North Ridge")["North Ridge"] is None


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: dl.Grid("K../...", holes="a2"), "a piece on 'a2', which is a hole"),
        (lambda: dl.Grid("...", holes="#"), "symbol '#', which the diagram lacks"),
        (lambda: dl.Grid(1, 1, holes="a1"), "Every square is a hole"),
        (lambda: dl.Grid(2, tints={"a1": '"><x'}), "tints cannot have the colour"),
        (lambda: dl.Grid(2, terrain={"mud": "a1", "ice": "a1"}), "'a1' in both 'mud' and 'ice'"),
        (lambda: dl.Hexes(". .\n. ."), "out of line"),
        (lambda: dl.Hexes(10**9), "1 to 2,000 hexes"),
        (lambda: dl.Hexes(3, edges={"north": "red"}), "no edge 'north'"),
        (lambda: dl.Track(2001), "1 to 2,000 spaces, not 2,001"),
        (lambda: dl.Track(30, jumps={4: 31}), "The jump from 4 to 31 is off the track"),
        (lambda: dl.Track(10, jumps={3: 12}), "no space of this board. Choose from '1', '2'"),
        (lambda: game_on("isles.csv"), r"not a board.*dl\.Map"),
        (lambda: dl.Track(5, routes=[1, 2, 9]), "route has 9"),
        (lambda: dl.Track(5, routes=[1, 2, 1, 3]), "passes '1' twice"),
        (lambda: game_on(dl.Track(5, routes={"White": [1, 2]})), "no route for 'Black'"),
        (lambda: dl.Map({"Port": ["Old Mil"], "Old Mill": []}), "Port has a link to 'Old Mil'"),
        (lambda: dl.Map({"Port": "Old Mil", "Old Mill": []}), "link to 'Old Mil'"),
        (lambda: dl.Map({"Port": [], "port": []}), "Two places are called 'port'"),
        (lambda: dl.Map({"A": [], "B": []}, coordinates={"A": (0, 0)}), "no coordinates for B"),
        (lambda: game_on(BOARDS["map"]).position("R@Nowhere w"), "no place 'Nowhere'"),
        (lambda: game_on(BOARDS["grid"]).position("4/1R2/4/4 w"), "b3 is a hole"),
    ],
)  # fmt: skip
def test_a_mistake_is_named(make, message):
    with pytest.raises(dl.DesignLabError, match=message):
        make()


@pytest.mark.slow
@each_board
def test_the_tools_work_on_it(kind, tmp_path):
    game = game_on(BOARDS[kind], dl.rules.Bomb())
    assert not dl.check(game, 3).problems
    results = dl.playtest(game, ["greedy", "random"], 6, seed=1, workers=1)
    heat = results.heat_map("bomb")
    assert set(heat) == {place.name for place in game.board.squares}
    assert heat.means()
    assert dl.save(heat, tmp_path / "heat.png").stat().st_size
    sheets = PdfReader(dl.print_kit(game, tmp_path / "kit.pdf")).pages
    printed = "".join(sheet.extract_text() for sheet in sheets if "Board" in sheet.extract_text())
    assert "<Camp>" in printed
    assert "forest" in printed
