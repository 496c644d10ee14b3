"""Each query agrees with a plain loop over the squares, on every kind of board."""

import random
from itertools import product

import pytest

import designlab as dl

LATTICES = {
    "small grid": dl.Grid(4, 3),
    "grid of three words": dl.Grid(9, 8),
    "as large as one number": dl.Grid(9, 7, holes=["e4"]),
    "wide": dl.Grid(26, 3),
    "holes": dl.Grid(7, 7, holes=["d4", "a1", "g3", "c6"]),
    "hexagon": dl.Hexes(4),
    "rhombus": dl.Hexes(6, 6),
}
ROADS = {"Ash": ["Elm", "Ford"], "Elm": ["Mill"], "Ford": ["Mill"], "Mill": ["Tor"], "Tor": []}
BOARDS = LATTICES | {"track": dl.Track(40), "map": dl.Map(ROADS | {"Isle": []})}
SIDES = {
    "duel": {"players": ["Ann", "Bob"]},
    "teams": {"players": ["Ann", "Bob", "Cy"], "teams": {"Pair": ["Ann", "Cy"]}, "neutral": "Wild"},
}


class Walls(dl.Rule):
    wall = dl.SquareVar(blocks=True)


def positions(board, sides):
    kinds = [dl.Kind("stone"), dl.Kind("tower")]
    game = dl.Game("Test", board=BOARDS[board], kinds=kinds, rules=[Walls()], **SIDES[sides])
    owners, rng = [*game.players, *filter(None, [game.neutral])], random.Random(1)
    for crowd in (0.1, 0.4, 0.7, 0.95):
        pos = game.start().position()
        for square in pos.squares:
            if rng.random() < crowd:
                pos.place(square, rng.choice([*owners, "Ann"]), rng.choice(["stone", "tower"]))
            elif rng.random() < 0.2:
                Walls.wall[pos, square] = 1
        yield pos, rng


def is_ours(pos, square, player):
    return pos[square] is not None and not pos.are_enemies(pos[square], player)


def ray(square, way):
    while (square := square.shifted(*way)) is not None:
        yield square


def ways(pos):
    around = [way for way in product((-1, 0, 1), repeat=2) if any(way)]
    return [way for way in around if way[0] != way[1] or not isinstance(pos.board, dl.Hexes)]


@pytest.mark.parametrize(("board", "sides"), list(product(BOARDS, SIDES)))
def test_the_queries_for_any_board(board, sides):
    joined = set()
    for pos, rng in positions(board, sides):
        empty = [s for s in pos.squares if pos[s] is None and not pos.blocked(s)]
        assert pos.empty_squares() == empty
        for player in pos.players:
            ours = [s for s in pos.squares if is_ours(pos, s, player)]
            near = [s for s in empty if not set(s.neighbours()).isdisjoint(ours)]
            assert pos.empty_squares(player) == pos.empty_squares(pos.side(player)) == near
            these, those = rng.choices(pos.squares, k=4), rng.choices(pos.squares, k=4)
            chain = {each for s in these if s in ours for each in s.group(ours)}
            joined.add(pos.connects(player, these, (s.name for s in those)))
            assert pos.connects(player, these, those) == bool(chain.intersection(those))
            towers = [p for p in pos.pieces(player, "tower") if p.square in these]
            assert pos.pieces(player, "tower", on=these * 2) == towers
            kept = tuple(these)
            assert pos.pieces(player, "tower", kept) == pos.pieces(player, "tower", kept) == towers
            assert pos.count_pieces(on=[*those, None]) == sum(bool(pos[s]) for s in set(those))
        start = rng.choice(pos.squares)
        assert pos.reachable(start) == [s for s in start.group(empty) if s != start]
        reached = {start}
        for steps in range(4):
            assert pos.reachable(start.name, steps) == sorted(reached - {start})
            reached |= {s for s in empty if any(s.distance(each) == 1 for each in reached)}
    assert joined == {True, False}


@pytest.mark.parametrize(("board", "sides"), list(product(LATTICES, SIDES)))
def test_the_queries_along_straight_lines(board, sides):
    for pos, rng in positions(board, sides):
        for square, player in product(rng.sample(pos.squares, 8), pos.players):
            runs = []
            for way in ways(pos):
                ahead = [*(pos[s] for s in ray(square, way)), None]
                count = next(n for n, p in enumerate(ahead) if not pos.are_enemies(p, player))
                runs += [tuple(ahead[:count])] if count and ahead[count] else []
            assert sorted(map(str, map(tuple, pos.flanked(square, player)))) == sorted(
                map(str, runs)
            )
        for length in (2, 3, 5):
            lines = {
                frozenset(pos[s] for s in line)
                for piece, way in product(pos.pieces(), ways(pos))
                if all(
                    line := [piece.square.shifted(way[0] * n, way[1] * n) for n in range(length)]
                )
                and all(is_ours(pos, s, piece) for s in line)
            }
            assert len(pos.lines(length)) == len(lines)
            assert set(map(frozenset, pos.lines(length))) == lines
            bobs = {line for line in lines if next(iter(line)).owner == "Bob"}
            assert set(map(frozenset, pos.lines(length, "Bob"))) == bobs
        assert pos.lines(10**30) == []


@pytest.mark.parametrize("board", LATTICES)
def test_a_line_is_found_when_it_is_the_only_one(board):
    game = dl.Game("Test", board=BOARDS[board], kinds=[dl.Kind("stone")], rules=[Walls()])
    start = game.start()
    for square, way in product(game.board.squares, ways(start.position())):
        pos, line = start.position(), [square, *ray(square, way)][:3]
        for each in line:
            pos.place(each, "Black", "stone")
        assert len(pos.lines(3)) == (len(line) == 3)


@pytest.mark.parametrize(
    ("board", "ask", "message"),
    [
        ("map", lambda pos: pos.lines(3), "only a dl.Grid or dl.Hexes"),
        ("track", lambda pos: pos.flanked(1, "Ann"), "only a dl.Grid or dl.Hexes"),
        ("holes", lambda pos: pos.lines("Ann"), "length takes"),
        ("holes", lambda pos: pos.lines(1), "length takes"),
        ("holes", lambda pos: pos.reachable("b2", -1), "steps takes"),
        ("holes", lambda pos: pos.empty_squares("ann"), "Did you mean 'Ann'"),
        ("holes", lambda pos: pos.connects("Ann", "b2", "z9"), "no square 'z9'"),
        ("holes", lambda pos: pos.pieces(on="d4"), "no square 'd4'"),
    ],
)
def test_a_mistake_is_named(board, ask, message):
    pos, _ = next(positions(board, "duel"))
    with pytest.raises(dl.DesignLabError, match=message):
        ask(pos)


@pytest.mark.parametrize("board", ["rhombus", "grid of three words"])
def test_what_a_position_remembers_of_a_chain_follows_every_change(board):
    *_, (pos, rng) = positions(board, "duel")
    ranks = pos.board.ranks()
    near, far, answers = tuple(ranks[0]), tuple(ranks[3]), set()
    for _ in range(60):
        mark, square = pos.mark(), rng.choice(pos.squares)
        pos.change(square, owner="Ann") if rng.random() < 0.6 else pos.remove(square)
        for _ in ("as changed", "as perhaps undone"):
            for player in pos.players:
                own = [piece.square for piece in pos.pieces(player)]
                joined = any(set(s.group(own)) & set(far) for s in near if s in own)
                assert pos.connects(player, near, far) == joined
                answers.add(joined)
            if rng.random() < 0.3:
                pos.undo(mark)
    assert answers == {True, False}
