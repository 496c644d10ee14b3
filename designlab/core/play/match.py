"""A match: a tree of play with a cursor."""

from __future__ import annotations

import secrets
import time
from dataclasses import replace
from inspect import ismethod
from numbers import Integral
from typing import TYPE_CHECKING, Any
from weakref import WeakMethod

from designlab.core.displayed import Displayed
from designlab.core.engine.randomness import MASK
from designlab.core.engine.turns import resignation
from designlab.core.errors import DesignLabError, IllegalAction, quoted
from designlab.core.game.game import Game
from designlab.core.names import possessive
from designlab.core.play.clock import Clock, MatchClock
from designlab.core.play.nodes import Node, roll_from
from designlab.core.play.ratings import Rating, with_rating
from designlab.core.play.rerun import Rerunner, RerunReport, first_difference
from designlab.core.play.state import CHANCE, State, carried_over
from designlab.core.players.outcome import Outcome

if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from designlab.core.engine.actions import Action

MOST_NODES = 200_000


class Match(Displayed):
    """A game being played, from its start or from any State.

    Nothing is lost: playing something else in the past makes a branch. The dice come from the
    seed and the turn, so going back and rolling again gives the same dice. A call that raises
    leaves the match as it was.

    `tags` holds PGN's facts about the game, such as the players' names. In a timed game `clock`
    keeps the time, which it reads in seconds from `time_source`; otherwise it is None.
    `ratings` holds what was given to `rate`. `root` is the node of the start, and in a match that
    `rerun` gave, `report` says how it differs from the original.
    """

    def __init__(
        self,
        start: Game | State | Match,
        seed: int | None = None,
        *,
        time_source: Callable[[], float] = time.monotonic,
    ) -> None:
        self.root = Node(starting_state(start), checked_seed(seed))
        # Every node, by its number.
        self.nodes = [self.root]
        # How this match compares with the one that it is a rerun of.
        self.report: RerunReport | None = None
        self._node = self.root
        self._observers: list[Callable[[], Callable[[Match], object] | None]] = []
        self.tags: dict[str, str] = {}
        self.ratings: tuple[Rating, ...] = ()
        # Where the game that the Result tag speaks of ended. If None, it is any line's end.
        self._result_at: Node | None = None
        self._time_source = time_source
        rule = self.game.ruleset.rule_of(Clock)
        self.clock = MatchClock(self, rule, time_source) if isinstance(rule, Clock) else None

    @property
    def game(self) -> Game:
        """The game that is played."""
        return self.root.state.game

    @property
    def seed(self) -> int:
        """The seed of the dice at the cursor."""
        return self._node.later_seed

    @property
    def node(self) -> Node:
        """The node under the cursor."""
        return self._node

    @property
    def state(self) -> State:
        """The state under the cursor."""
        return self._node.state

    @property
    def outcome(self) -> Outcome | None:
        """The state's outcome, or else a resignation or a fallen flag at the cursor."""
        return self._node.outcome or (self.clock._fallen(self._node) if self.clock else None)

    def line(self) -> list[Node]:
        """The nodes from the root through the cursor to the end of the line last visited."""
        nodes = self._node.path()
        while (onward := nodes[-1].onward) is not None:
            nodes.append(onward)
        return nodes

    def play(self, action: Action | str) -> None:
        """Play an Action or its notation. Playing a roll's result forces that roll."""
        self._refuse_if_ended()
        self._take([self._node.after(action, self.seed, forced=True)])

    def roll(self, *forced: Any, new_dice: bool = False, seed: int | None = None) -> None:
        """Roll, through any rerolls, up to the next decision or the end of the turn.

        `roll("bomb e4")` or `roll("e4")` forces a result, and `roll(5, 4)` enters the faces of
        physical dice; a reroll then waits for the next call. `new_dice=True` starts a branch
        with another seed, and `seed` with that one. Where rolling is a choice, this makes it.
        """
        self._refuse_if_ended()
        seed = checked_seed(seed) if new_dice or seed is not None else self.seed
        self._take(roll_from(self._node, seed, forced))

    def resign(self, player: str | None = None) -> None:
        """Resign for a player's side: by default that of the player to move.

        If two other sides or more are in, they play on. Otherwise this line ends.

        Where others play on it is an action, written "Ann resigns". It is played when Ann is to
        decide or to roll, though not in a set-up or a sealed choice.
        """
        if self.outcome is not None:
            raise IllegalAction(f"Nobody can resign: the game is over ({self.outcome}).")
        pos, actor = self.state.position(), self.state.actor
        awaited = self.state.player if actor is None or actor == CHANCE else actor
        if player is None:
            player = awaited if len(pos.sides_in()) > 2 else self.state.player
        if pos.is_out(pos.equipment.seat(player)):
            raise IllegalAction(f"{player} cannot resign, being out of the game already.")
        others = [side for side in pos.sides_in() if side != pos.side(player)]
        if len(others) <= 1:
            self._take([self._node.ended(Outcome(others, "resignation"))])
        elif (action := resignation(pos)) is None:
            raise IllegalAction(
                "The others would play on, so finish the set-up or the sealed choice, then resign."
            )
        elif pos.side(player) != pos.side(awaited):
            raise IllegalAction(
                f"The others would play on, so {player} must wait to resign: {awaited} is to play."
            )
        else:
            self.play(action)

    def comment(self, text: str) -> None:
        """Put a comment on the roll or move at the cursor, in place of any that it has."""
        self._node.comment = str(text)
        self._notify()

    def rate(self, stars: float | None, remark: str = "", *, by: str | None = None) -> None:
        """Keep a playtester's rating of the whole match, from 1 to 5, and their remark.

        `by` is their side or their name. Rating again replaces that person's earlier rating, and
        `rate(None)` with no remark takes it away.

        One seat's file of a game with secrets keeps all the stars, but only that seat's remark.
        """
        self.ratings = with_rating(self.ratings, stars, remark, by)
        self._notify()

    def back(self) -> None:
        """Undo one move or one whole roll. At the start it does nothing."""
        node = self._node
        while node.joined and node.parent is not None:
            node = node.parent
        self.goto(node.parent or node)

    def forward(self) -> None:
        """Redo one move or one whole roll, along the line last visited."""
        node = self._node.onward or self._node
        while node.onward is not None and node.onward.joined:
            node = node.onward
        self.goto(node)

    def to_start(self) -> None:
        """Put the cursor before the first roll or move."""
        self.goto(self.root)

    def to_end(self) -> None:
        """Put the cursor at the end of the line last visited."""
        self.goto(self.line()[-1])

    def goto(self, node: Node) -> None:
        """Put the cursor on one of this match's nodes."""
        if not isinstance(node, Node) or not self._holds(node):
            raise DesignLabError(f"{quoted(node)} is not a node of this match. See match.line().")
        if node is self._node:
            return
        # Above the old cursor the path is marked already, so the walk is as long as the jump.
        new, old = node, self._node
        while new is not old:
            if old.depth > new.depth and old.parent is not None:
                old = old.parent
            elif new.parent is not None:
                new.parent.onward = new
                new = new.parent
        self._node = node
        self._notify()

    def extend(self, nodes: Sequence[Node]) -> None:
        """Attach a chain of nodes made with `Node.after`, and go to the last."""
        self._attach(nodes)
        if nodes:
            self.goto(nodes[-1])

    def _take(self, nodes: Sequence[Node]) -> None:
        """Like `extend`, for what a player does now and so on the clock."""
        self._attach(nodes)
        if self.clock is not None:
            self.clock._press(nodes)
        self.goto(nodes[-1])

    def _attach(self, nodes: Sequence[Node]) -> None:
        if len(self.nodes) + len(nodes) > MOST_NODES:
            raise DesignLabError(f"A match holds at most {MOST_NODES:,} actions. Start a new one.")
        for node in nodes:
            if node.parent is not None and not self._holds(node):
                node.number = len(self.nodes)
                self.nodes.append(node)
                node.parent.children.append(node)

    def rerun(
        self,
        game: Game | None = None,
        seed: int | None = None,
        *,
        from_here: bool = False,
        side_lines: bool = True,
    ) -> Match:
        """A new Match with this line's moves, under another game's rules or with other dice.

        Comments, tags and side lines go with it, and each line stops where a move is no longer
        legal. Its `report` gives the first turn that differs, and what could not be carried.
        Forced rolls are kept unless the dice are new. With `from_here`, the past stands and only
        what follows the cursor is played again. `side_lines=False` gives this line alone.

        A forced roll that the new rules lack is drawn instead. It comes back in a later rerun whose
        rules have it, unless the match went through a file in between. Ratings are carried only
        if the game is the same and no seed is given.
        """
        if game is not None and not isinstance(game, Game):
            raise DesignLabError(
                f"{quoted(game)} is not a game. Try match.rerun(game=match.game.replace(...)) "
                "or match.rerun(seed=2)."
            )
        line, cursor = self.line(), self._node
        seed = None if seed is None else checked_seed(seed)
        if from_here and game is not None and game != self.game:
            line = line[cursor.depth :]
        first = line[0]
        start = first.state if game is None else carried_over(first.state, game)
        boundary = cursor if from_here else first
        first_seed = first.later_seed if seed is None or boundary is not first else seed
        rerun = Match(start, first_seed, time_source=self._time_source)
        player = Rerunner(first, rerun.root, rerun._attach)
        nodes, stopped = player.play(line, seed, boundary)
        rerun.goto(nodes[-1])
        if side_lines:
            player.play_side_lines(line, seed, boundary)
        # A rating speaks of the rules and the dice that were played.
        if seed is None and rerun.game == self.game:
            rerun.ratings = self.ratings
        lost = player.left_behind(self.nodes, len(self.ratings) - len(rerun.ratings))
        turn, difference = first_difference(line, nodes, stopped is not None)
        rerun.report = RerunReport(turn, difference, stopped, lost)
        self._pass_tags(rerun, line, player.places)
        if not from_here and cursor is not line[-1]:
            rerun.goto(same_moment(cursor, nodes))
        return rerun

    def _pass_tags(self, rerun: Match, line: list[Node], places: dict[Node, Node]) -> None:
        """A recorded result holds for a rerun only if that reaches it by the same course."""
        assert rerun.report is not None
        end, parted = self._result_at or line[-1], rerun.report.first_difference
        new_end = places.get(end)
        if end in line:
            new_end = rerun.node if end is line[-1] else same_moment(end, rerun.node.path())
        elif new_end is not None:
            parted, _ = first_difference(end.path()[line[0].depth :], new_end.path(), False)
        rerun.tags = dict(self.tags)
        if new_end is None or (parted is not None and parted <= end.turn_played):
            rerun.tags.pop("Result", None)
            rerun.tags.pop("Termination", None)
        elif self._result_at is not None:
            rerun._result_at = new_end

    def _copy(self) -> Match:
        """The same tree, tags and cursor, with the clock paused and nobody observing."""
        twin = Match(self.root.state, self.root.seed, time_source=self._time_source)
        twin.tags, twin.report, twin.ratings = dict(self.tags), self.report, self.ratings
        nodes = twin.nodes = [replace(node, children=[]) for node in self.nodes]
        for node in nodes:
            node.onward = node.onward and nodes[node.onward.number]
            if node.parent is not None:
                node.parent = nodes[node.parent.number]
                node.parent.children.append(node)
        twin.root, twin._node = nodes[0], nodes[self._node.number]
        twin._result_at = self._result_at and nodes[self._result_at.number]
        if self.clock is not None and twin.clock is not None:
            twin.clock._stand_at(nodes[self.clock._live.number], self.clock._current())
        return twin

    def observe(self, callback: Callable[[Match], object]) -> None:
        """Call this with the match after each change. A method does not keep its object alive."""
        self._observers.append(WeakMethod(callback) if ismethod(callback) else lambda: callback)

    def unobserve(self, callback: Callable[[Match], object]) -> None:
        """Stop calling a function that was given to `observe`."""
        self._observers = [held for held in self._observers if held() != callback]

    def _notify(self) -> None:
        self._observers = [held for held in self._observers if held() is not None]
        faults = []
        for held in list(self._observers):
            try:
                if (callback := held()) is not None:
                    callback(self)
            except Exception as fault:  # the other widgets must still hear of the change
                faults.append(fault)
        if faults:
            raise faults[0]

    def _holds(self, node: Node) -> bool:
        return node.number < len(self.nodes) and self.nodes[node.number] is node

    def _refuse_if_ended(self) -> None:
        if self.clock is not None:
            self.clock.check()
        if self._node.ending is not None:
            raise IllegalAction(f"The game is over ({self._node.ending}). Go back to play on.")

    def __repr__(self) -> str:
        status = self.outcome or f"{possessive(self.state.player)} turn"
        report = "" if self.report is None else f". {self.report}"
        return f"<Match of {self.game.name}, turn {self.state.turn}, {status}{report}>"


def starting_state(start: object) -> State:
    """A Game's start, a State itself, or the state under a Match's cursor."""
    if isinstance(start, Game):
        return start.start()
    shown = getattr(start, "match", None)  # a Table's
    if isinstance(match := shown if isinstance(shown, Match) else start, Match):
        return match.state
    if isinstance(start, State):
        return start
    if callable(start) and hasattr(start, "__name__"):
        raise DesignLabError(f"That is a function, not a game. Call it: {start.__name__}().")
    raise DesignLabError(
        f"A Game or a State is needed here, not {quoted(start)}. "
        "Take a game from dl.games, or make a state with game.position(text)."
    )


def checked_seed(seed: object) -> int:
    """The seed, or a fresh one that is short enough to type."""
    if seed is None:
        return secrets.randbelow(10**9)
    if not isinstance(seed, Integral) or not 0 <= int(seed) <= MASK:
        raise DesignLabError(f"A seed is a whole number from 0 to 2**63 - 1, not {quoted(seed)}.")
    return int(seed)


def same_moment(cursor: Node, line: list[Node]) -> Node:
    """The node of a rerun that is as far into the same turn as the cursor is."""
    turn = cursor.state.turn
    steps = sum(not n.joined for n in cursor.path()[1:] if n.turn_played == turn)
    found = line[0]
    for node in line[1:]:
        steps -= node.turn_played == turn and not node.joined
        if node.state.turn > turn or steps < 0:
            break
        found = node
    return found
