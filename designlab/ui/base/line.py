"""The line of play through a match's cursor, counted in steps: one move, or one whole roll."""

from bisect import bisect_right
from collections.abc import Callable

from designlab.core.play.match import Match
from designlab.core.play.nodes import Node


def opens_step(node: Node) -> bool:
    return not node.joined


class Line:
    """Kept between clicks and mended where it changed, so a long game is as quick as a short."""

    def __init__(self, match: Match) -> None:
        self.match = match
        self._nodes = [match.root]
        # The depth at which each step begins. Step 0 is the root alone.
        self._starts = [0]
        self._opens: Callable[[Node], bool] = opens_step
        self.update()

    def regroup(self, opens: Callable[[Node], bool]) -> None:
        """Count steps another way, as for a viewer who does not see them all."""
        self._opens = opens
        self._starts = [0, *(node.depth for node in self._nodes[1:] if opens(node))]

    def update(self) -> None:
        nodes, climbed = self._nodes, []
        node = self.match.node
        while node.parent is not None and nodes[node.depth : node.depth + 1] != [node]:
            climbed.append(node)
            node = node.parent
        if not climbed:
            while node.onward is not None and nodes[node.depth + 1 : node.depth + 2] == [
                node.onward
            ]:
                node = node.onward
        del nodes[node.depth + 1 :]
        del self._starts[bisect_right(self._starts, node.depth) :]
        while (onward := climbed.pop() if climbed else nodes[-1].onward) is not None:
            nodes.append(onward)
            if self._opens(onward):
                self._starts.append(onward.depth)

    @property
    def length(self) -> int:
        return len(self._starts) - 1

    @property
    def cursor(self) -> int:
        """The number of steps from the start to the match's cursor."""
        return bisect_right(self._starts, self.match.node.depth) - 1

    def step(self, index: int) -> list[Node]:
        """The nodes of a step, counted from 1."""
        end = self._starts[index + 1] if index < self.length else None
        return self._nodes[self._starts[index] : end]

    def seek(self, index: int) -> None:
        """Put the match's cursor after a step, or at the nearer end if there is no such step."""
        self.match.goto(self.step(min(max(index, 0), self.length))[-1])
