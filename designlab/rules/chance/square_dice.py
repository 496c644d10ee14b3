"""A pair of dice that names a square: one gives the file, the other the rank."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import TYPE_CHECKING

from designlab.core.dice.weights import MOST_OUTCOMES, weights_of
from designlab.core.engine.actions import Action
from designlab.core.errors import BadOption, DesignLabError, hint, quoted

if TYPE_CHECKING:
    from designlab.board.grid import Grid

USUAL_DICE = ("2d8", "2d6", "2d6-centred")


@dataclass(frozen=True)
class SquareDice:
    """Each die's weights by face. Centred dice are shifted to the middle of the board."""

    files: dict[int, int]
    ranks: dict[int, int]
    centred: bool = False
    name: str = ""

    def results(self, name: str, grid: Grid) -> dict[Action, int]:
        """An action for each pair of faces, with no target where it is off the board."""
        results = {}
        right, up = self._shift(grid)
        for file, file_weight in self.files.items():
            for rank, rank_weight in self.ranks.items():
                column, row = file + right - 1, rank + up - 1
                on_board = 0 <= column < grid.width and 0 <= row < grid.height
                square = grid.square_at(column, row) if on_board else None
                action = Action(name, square, value=square or (file, rank), faces=(file, rank))
                results[action] = file_weight * rank_weight
        return results

    def describe(self, grid: Grid) -> str:
        results = self.results("roll", grid)
        squares = sorted(action.target for action in results if action.target is not None)
        text = f"One die gives the file and the other the rank ({self.name or 'special dice'})"
        if squares:
            text += f", so the roll names a square from {squares[0]} to {squares[-1]}"
        if len(set(results.values())) > 1:
            text += ". The dice are loaded"
        return text + (". A roll off the board is a miss." if len(squares) < len(results) else ".")

    def _shift(self, grid: Grid) -> tuple[int, int]:
        if not self.centred:
            return 0, 0
        return (grid.width - len(self.files)) // 2, (grid.height - len(self.ranks)) // 2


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
