"""Dice that name a place: by its file and its rank, or by its number."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

from designlab.board.grid import Grid
from designlab.board.lattice import Lattice
from designlab.core.dice.weights import MOST_OUTCOMES, weights_of
from designlab.core.engine.actions import Action
from designlab.core.errors import BadOption, DesignLabError, hint, listed, quoted
from designlab.core.game.layout import Layout

USUAL_DICE = ("2d8", "2d6", "2d6-centred")


@dataclass(frozen=True)
class SquareDice:
    """Each die's weights by face. Centred dice are shifted to the middle of the board."""

    files: dict[int, int]
    ranks: dict[int, int]
    centred: bool = False
    name: str = ""

    def results(self, name: str, grid: Lattice) -> dict[Action, int]:
        """An action for each pair of faces, with no target where it is off the board."""
        results = {}
        right, up = self._shift(grid)
        for file, file_weight in self.files.items():
            for rank, rank_weight in self.ranks.items():
                column, row = file + right - 1, rank + up - 1
                square = grid.square_at(column, row)
                action = Action(name, square, value=square or (file, rank), faces=(file, rank))
                results[action] = file_weight * rank_weight
        return results

    def describe(self, grid: Lattice) -> str:
        results = self.results("roll", grid)
        squares = sorted(action.target for action in results if action.target is not None)
        text = f"One die gives the file and the other the rank ({self.name or 'special dice'})"
        if squares:
            text += f", so the roll names a {grid.noun} from {squares[0]} to {squares[-1]}"
        if len(set(results.values())) > 1:
            text += ". The dice are loaded"
        return text + (". A roll off the board is a miss." if len(squares) < len(results) else ".")

    def _shift(self, grid: Lattice) -> tuple[int, int]:
        if not self.centred:
            return 0, 0
        return (grid.width - len(self.files)) // 2, (grid.height - len(self.ranks)) // 2


class PlaceRoll(NamedTuple):
    """A roll's results on one board, what is `thrown`, and how that names a place, in words."""

    results: dict[Action, int]
    thrown: str
    meaning: str


def aimed(name: str, given: object, board: Layout) -> PlaceRoll:
    if not board.squares:
        raise DesignLabError("Bomb needs a board, such as dl.Grid(8, 8).")
    dice = read_dice(given)
    if isinstance(given, str) and given == USUAL_DICE[0] and not isinstance(board, Grid):
        dice = {}
    if isinstance(dice, SquareDice) and isinstance(board, Lattice):
        return PlaceRoll(dice.results(name, board), "two dice", dice.describe(board))
    off_board = getattr(board, "off_board", ())
    places = {
        getattr(place, "number", place.index + 1): place
        for place in board.squares
        if place.name not in off_board
    }
    if isinstance(dice, SquareDice):
        totals: Counter[int] = Counter()
        for (first, weight), (second, other) in product(dice.files.items(), dice.ranks.items()):
            totals[first + second] += weight * other
        weights, thrown = dict(totals), f"{dice.name or 'two special dice'} and adds them"
    else:
        weights = dice or dict.fromkeys(places, 1)
        thrown = f"a {len(weights)}-sided die"
    results = {
        Action(name, places.get(face), value=places.get(face) or f"{face} (wide)", faces=face): w
        for face, w in weights.items()
    }
    named = [f"{face} is {places[face]}" for face in weights if face in places]
    words = f"That names a {board.noun}"
    if any(str(face) != place.name for face, place in places.items()):
        words += f": {listed(named, most=MOST_OUTCOMES)}"
    misses = " Any other roll is a miss." * (len(named) < len(weights))
    return PlaceRoll(results, thrown, f"{words}.{misses}")


def read_dice(dice: object) -> SquareDice | dict[int, int]:
    """A pair, or the weights of one die such as "d20"."""
    if isinstance(dice, str) and (one := re.fullmatch(r"1?d([1-9]\d{0,3})", dice.strip().lower())):
        return weights_of(int(one[1]))
    return square_dice(dice)


def square_dice(dice: object) -> SquareDice:
    """Read "2d8", "2d6-centred", or a pair of any dice."""
    if isinstance(dice, str):
        named = re.fullmatch(r"2d([1-9][0-9]?)-?(centred|centered)?", "".join(dice.lower().split()))
        if named is None:
            raise BadOption(
                f"dice cannot be {quoted(dice)}. {hint(dice, USUAL_DICE)} "
                "A pair such as ('d8', [1, 1, 2, 3]) works too."
            )
        die = weights_of(int(named[1]))
        return SquareDice(die, die, bool(named[2]), f"two {named[1]}-sided dice")
    if not isinstance(dice, list | tuple) or len(dice) != 2:
        raise BadOption(
            f"dice takes a name such as '2d8' or a pair such as ('d8', 'd6'), not {quoted(dice)}."
        )
    try:
        files, ranks = (weights_of(die) for die in dice)
    except DesignLabError as error:
        raise BadOption(f"dice: {error}") from None
    if not all(type(face) is int for face in (*files, *ranks)):
        raise BadOption("dice: every face must be a whole number, with 1 for file a or rank 1.")
    if len(files) * len(ranks) > MOST_OUTCOMES:
        raise BadOption(f"dice: the pair may have at most {MOST_OUTCOMES:,} results.")
    return SquareDice(files, ranks)
