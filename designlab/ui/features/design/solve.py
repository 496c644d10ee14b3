"""The value of each action, for a game that is small enough to solve."""

from collections.abc import Generator
from itertools import islice
from typing import NotRequired, TypedDict

from designlab.analysis.solve.equilibrium import MOST_STATES, Equilibrium, solving, why_unsolvable
from designlab.analysis.solve.solve import Solution, Solver
from designlab.core.errors import DesignLabError
from designlab.core.play.earlier_play import back_from
from designlab.core.play.nodes import Node
from designlab.display.pages import solutions
from designlab.ui.base.background_work import BackgroundWork
from designlab.ui.base.feature import Json, Part, TableFeature
from designlab.ui.base.scene import Scene

# On a larger board solving nearly always fails, so only `solve=True` brings up the button.
_MOST_SQUARES_OFFERED = 16


class SolvedPart(TypedDict):
    note: str
    player: NotRequired[str]
    basis: NotRequired[str]
    rows: list[Json]


class ActionValues(TableFeature):
    """Solves the position under the cursor, in the background, while `solve` is on."""

    _solver: Solver | None = None
    _equilibrium: Equilibrium | None = None
    _solving: BackgroundWork[None] | None = None
    _solved_node: Node | None = None
    # The solution, or why there is none.
    _solved: Solution | Equilibrium | str | None = None

    @Part("solved", discreet=True)
    def present(self, scene: Scene) -> SolvedPart | None:
        game = scene.game
        if scene.guarded:
            # Any other first position has secrets of its own, on which the solution would rest.
            *_, first = back_from(scene.match.root)
            if first.state != game.start():
                return None
        if not self.table.solve:
            is_small = len(game.board.squares) <= _MOST_SQUARES_OFFERED
            may_be_solved = game.equipment.sides.count <= 2 and why_unsolvable(game) is None
            return {"note": "", "rows": []} if is_small and may_be_solved else None
        solution = self._solution()
        if solution is None:
            walked = self._solving and self._solving.progress
            return {"note": f"Solving: {walked or 0:,} states so far.", "rows": []}
        if isinstance(solution, str):
            return {"note": solution, "rows": []}
        if scene.player is None:
            return {"note": "The game is over.", "rows": []}
        if isinstance(solution, Equilibrium):
            return _mixed(scene, solution)
        return {
            "note": solutions.verdict(solution),
            "player": solutions.whose(solution),
            "basis": "estimated" if solution.note else "exact",
            "rows": [
                {
                    "text": text,
                    "value": float(length),
                    "words": words,
                    "best": is_best,
                }
                for text, length, words, is_best in solutions.ranked(solution)
            ],
        }

    def stop(self) -> None:
        """Without a redraw, since it may be called from one."""
        work, self._solving, self._solved_node = self._solving, None, None
        if work is not None:
            changing, self.controller.changing = self.controller.changing, True
            work.stop()
            self.controller.changing = changing

    def _solution(self) -> Solution | Equilibrium | str | None:
        """None while it is being worked out."""
        if self._solved_node is not self.match.node:
            self.stop()
            self._solved_node, self._solved = self.match.node, None
            slices = self._solve_slices(self.match.node)
            # A state that was reached before takes a slice for each action, and need not flicker.
            for _ in islice(slices, len(self.match.state.actions()) + 4):
                pass
            if self._solved is None:
                self._solving = BackgroundWork(self.controller, slices)
                self._solving.start()
        return self._solved

    def _solve_slices(self, node: Node) -> Generator[int, None, None]:
        state = node.state
        try:
            if state.game.ruleset.has_secrets():
                found = yield from solving(node, MOST_STATES, self._equilibrium)
                self._solved = self._equilibrium = found
                return
            if self._solver is None or self._solver.game != state.game:
                self._solver = Solver(state.game)
            self._solved = yield from self._solver.solving(state)
        except DesignLabError as error:
            self._solver, self._solved = None, str(error)


def _mixed(scene: Scene, solution: Equilibrium) -> SolvedPart:
    """A mix rests on its player's secrets, so only those who may see them get it."""
    mix = solution.mix if not scene.guarded or scene.viewer == scene.player else {}
    start = solution._root_turn
    since = "Over the whole game" if start == 1 else f"From turn {start}"
    how = " How often to play each action:" if mix else ""
    return {
        "note": f"{since}, {solution._told()}.{how}",
        "player": str(scene.player),
        "basis": "within a bound",
        "rows": [
            {"text": action.key, "value": chance, "words": f"{chance:.0%}", "best": False}
            for action, chance in sorted(mix.items(), key=lambda pair: -pair[1])
        ],
    }
