"""The base of the widgets that follow a Match."""

from __future__ import annotations

from bisect import bisect_right
from collections import deque
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any, ClassVar, TypeVar, cast
from uuid import uuid4
from weakref import WeakKeyDictionary

from traitlets import Unicode, observe, validate

from designlab.analysis.beliefs.priors import assumed
from designlab.core.errors import DesignLabError, quoted
from designlab.core.game.game import Game
from designlab.core.play.match import Match
from designlab.core.play.nodes import Node
from designlab.core.play.state import State
from designlab.core.secrets.seen_steps import last_noticed, opens_step
from designlab.core.secrets.view import DESIGNER, SPECTATOR
from designlab.ui.base import modes
from designlab.ui.base.controller import LOCK, Controller
from designlab.ui.base.feature import Feature
from designlab.ui.base.modes import Mode
from designlab.ui.base.scene import HOT_SEAT, Curtain, Scene, checked_seat, seats_of
from designlab.ui.base.traits import Instance, Int, TraitType
from designlab.ui.base.widget import Widget

_Feature = TypeVar("_Feature", bound=Feature)
# Widgets on one match share a name, under which the page shares what the user points at.
_GROUPS: WeakKeyDictionary[Match, str] = WeakKeyDictionary()
# The matches last worked on in any widget, newest first. They outlive the page that showed them.
RECENT: deque[Match] = deque(maxlen=20)


class Line:
    """The line of play through a match's cursor, counted in steps: one move, or one whole roll.

    It is kept between clicks and mended where it changed, so a long game is as quick as a short.
    """

    def __init__(self, match: Match) -> None:
        self.match = match
        self._nodes = [match.root]
        # The depth at which each step begins. Step 0 is the root alone.
        self._starts = [0]
        self._opens: Callable[[Node], bool] = lambda node: not node.joined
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
            while node.onward is not None and node.onward in nodes[node.depth + 1 : node.depth + 2]:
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


class MatchController(Controller):
    """Holds a widget's features, and what they share: the line of play, and who is looking.

    bots: the bot in each seat that has one.
    live: the node that play has got to, if the match is being played here. See `modes`.
    draft_problem: while the editor is open, why its draft cannot be played, or "". Else None.
    home_seat: the seat that Python gave. One taken on the page holds for that run only.
    viewer_drawn: whose view the page was last sent.
    """

    widget: MatchWidget
    # Whether it moves along when another widget on its match shows another run.
    follows_runs = True

    def __init__(
        self, widget: MatchWidget, match: Match, features: Iterable[type[Feature]]
    ) -> None:
        self.line = Line(match)
        self.curtain = Curtain()
        self.bots: Mapping[str, str] = {}
        self.live: Node | None = self.newest
        self.draft_problem: str | None = None
        self.home_seat: str | None = None
        self._nodes_known = len(match.nodes)
        self._seatings: WeakKeyDictionary[Match, tuple[str, Mapping[str, str]]]
        self._seatings = WeakKeyDictionary()
        self.viewer_drawn: str | None = None
        # A resting widget that nobody watches stops following its match until it is next used.
        self.adrift = False
        self._stamped: tuple[object, ...] | None = None
        self.features = {kind: kind(self) for kind in features}
        super().__init__(widget, self.features.values())

    def __getitem__(self, kind: type[_Feature]) -> _Feature:
        return cast(_Feature, self.features[kind])

    @property
    def viewer(self) -> str:
        """Whose view the page gets."""
        return self.curtain.viewer(self.widget.seat, self.newest, self.bots)

    @property
    def newest(self) -> Node:
        """The end of the line that is shown, wherever the cursor is."""
        return self.line.step(self.line.length)[-1]

    @property
    def guarded(self) -> bool:
        is_open = self.widget.seat == DESIGNER or self.newest.outcome is not None
        return not is_open and self.widget.match.game.ruleset.has_secrets()

    def scene(self) -> Scene:
        return Scene(self)

    def refusals(self) -> dict[str, DesignLabError]:
        scene, problem = self.scene(), self.draft_problem
        reasons = {name: modes.why_not(name, scene.mode) for name in self.commands}
        if scene.mode is Mode.EDITING and problem:
            reasons |= dict.fromkeys(modes.OF_THE_POSITION, f"Mend the position first. {problem}")
        if scene.keeps_to_its_line:
            reasons |= dict.fromkeys(modes.LEAVE_THE_LINE, scene.keeps_to_its_line)
        refused = {name: DesignLabError(reasons[name]) for name in self.commands if reasons[name]}
        return refused | super().refusals()

    def obeyed(self, name: str) -> None:
        match = self.widget.match
        if name in modes.PLAYS:
            self.live = match.node
        is_blank = len(match.nodes) == 1 and name not in ("edit close", "comment")
        if not is_blank:
            if match in RECENT:
                RECENT.remove(match)
            RECENT.appendleft(match)

    def outdate_commands(self) -> None:
        """Have those that are on their way dropped, as when the position changes."""
        self._stamped = None

    def sharing(self) -> list[MatchController]:
        """The controllers, this one among them, that move from run to run together."""
        observers = (getattr(held(), "__self__", None) for held in self.widget.match._observers)
        return [one for one in observers if isinstance(one, MatchController) and one.follows_runs]

    def show(self, match: Match, *, live: bool, reseat: bool) -> None:
        """Show another run.

        reseat: it is not made from the one shown, so its secrets are not this seat's to see. It
            gets the seat and the bots that it was left with, or else the seat that Python gave.
        """
        widget, game = self.widget, match.game
        with self.one_change():
            self._seatings[widget.match] = (widget.seat, self.bots)
            same_players = game.players == widget.match.game.players
            curtain = self.curtain
            widget.match = match
            self.live = self.newest if live else None
            self.curtain = self.curtain if reseat else curtain
            home = self.home_seat or widget.seat
            home = HOT_SEAT if home == DESIGNER != widget.seat else home
            seat, bots = self._seatings.get(match, (home, self.bots))
            has_secrets = game.ruleset.has_secrets()
            if reseat and has_secrets:
                self.take_seat(seat if seat in seats_of(game) else HOT_SEAT)
            if widget.has_trait("players") and reseat and (has_secrets or not same_players):
                widget.set_trait("players", {p: bots[p] for p in bots if p in game.players})

    def take_seat(self, seat: str) -> None:
        """Change seats from the page."""
        home, seatings = self.home_seat or self.widget.seat, self._seatings
        self.widget.seat = seat
        self.home_seat, self._seatings = home, seatings

    def forget_seats(self) -> None:
        self.home_seat, self._seatings = None, WeakKeyDictionary()

    def follow(self) -> None:
        """Redraw whenever the widget's match changes."""
        with LOCK:
            match = self.widget.match
            if match is not self.line.match:
                self._nodes_known = len(match.nodes)
                self.live = None if match.root.children else match.root
            self.unfollow()
            self.line = Line(match)
            self.curtain, self.viewer_drawn = Curtain(), None
            match.observe(self._on_play)
            self._on_play(match)

    def unfollow(self, *, adrift: bool = False) -> None:
        self.line.match.unobserve(self._on_play)
        self.adrift = adrift

    def rejoin(self) -> None:
        if self.adrift:
            self.follow()

    def _on_play(self, match: Match) -> None:
        with LOCK:
            if len(match.nodes) > self._nodes_known:  # played from anywhere, Python included
                self.live, self._nodes_known = match.node, len(match.nodes)
            elif self.live is not None and self.live is not match.node and self.live.children:
                self.live = None  # stepping through it again must not set a bot off
            self.line.update()
            self.refresh()

    def refresh(self) -> None:
        self.rejoin()
        super().refresh()

    def redraw(self, *_scene: object) -> None:
        for feature in self.features.values():
            feature.before_drawing()
        widget, match, viewer = self.widget, self.widget.match, self.viewer
        has_secrets = match.game.ruleset.has_secrets()
        if viewer != self.viewer_drawn and has_secrets:
            self.line.regroup(partial(opens_step, viewer=viewer))
        self.viewer_drawn = viewer
        # Not even the stamp may count a step that the viewer cannot see.
        scene = self.scene()
        noticed = last_noticed(match.node, viewer)
        shown = (noticed, self.line.cursor, viewer, scene.mode, bool(self.draft_problem))
        if self._stamped != shown:
            self.notice, self._stamped = None, shown
            widget._stamp += 1
        # What one seat points at, such as a move's odds, must not show in another seat's widget.
        widget._group = _GROUPS.setdefault(match, uuid4().hex) + (viewer if has_secrets else "")
        super().redraw(scene)
        # Last, since their observers may play on.
        widget.step = self.line.cursor
        widget.set_trait("state", widget.match.state)


class _MatchTrait(TraitType[Match, Game | State | Match]):
    """Holds a Match, and starts one when given a Game or a State."""

    def validate(self, obj: object, value: Game | State | Match) -> Match:
        return value if isinstance(value, Match) else Match(value)


class _StateTrait(Instance[State]):
    def get(self, obj: Any, cls: Any = None) -> Any:
        obj._controller.rejoin()
        return super().get(obj, cls)


class _StepTrait(Int[int, int]):
    def get(self, obj: Any, cls: Any = None) -> Any:
        obj._controller.rejoin()
        return super().get(obj, cls)


class MatchWidget(Widget):
    """Redraws whenever its match changes, whoever changed it. A subclass lists its features."""

    match = _MatchTrait(help="The match shown. Set it to show another.")
    state = _StateTrait(State, read_only=True, help="The state under the match's cursor.")
    step = _StepTrait(help="Rolls and moves up to the cursor. Set it to go there.").tag(sync=True)
    seat = TraitType[str, str](SPECTATOR, help="Whose view of a game with secrets is shown.")
    prior = TraitType[Any, Any](None, True, help="What beliefs assume of secret set-ups.")
    model = TraitType[Any, Any](None, True, help="What beliefs assume of the others' play.")
    _group = Unicode().tag(sync=True)
    _features: ClassVar[tuple[type[Feature], ...]] = ()
    _controller_class: ClassVar[type[MatchController]] = MatchController
    _controller: MatchController

    def __init__(
        self, start: Game | State | Match, *, seed: int | None = None, **traits: Any
    ) -> None:
        if isinstance(start, Match) and seed is not None:
            raise DesignLabError(
                f"A Match has its own seed. For other dice, show match.rerun(seed={quoted(seed)})."
            )
        match = start if isinstance(start, Match) else Match(start, seed)
        super().__init__(self._controller_class(self, match, self._features), match=match, **traits)

    @observe("match")
    def _follow(self, _change: object) -> None:
        self._controller.follow()

    def _rest(self) -> None:
        super()._rest()
        if self._resting and not self._is_watched():
            self._controller.unfollow(adrift=True)

    @validate("seat")
    def _known_seat(self, proposal: Any) -> str:
        return checked_seat(self.match.game, proposal.value)

    @validate("prior", "model")
    def _known_assumption(self, proposal: Any) -> Any:
        given = {"prior": None, "model": None, proposal.trait.name: proposal.value}
        assumed(self.match.game, **given)
        return proposal.value

    @observe("seat", "prior", "model")
    def _change_viewer(self, change: Any) -> None:
        if change.name == "seat":
            self._controller.forget_seats()
        self._refresh()

    @validate("step")
    def _nearest_step(self, proposal: Any) -> int:
        self._controller.rejoin()
        return min(max(int(proposal.value), 0), self._controller.line.length)

    @observe("step")
    def _seek(self, _change: object) -> None:
        with LOCK:
            if self.step != self._controller.line.cursor:
                self._controller.line.seek(self.step)

    def observe(self, *arguments: Any, **keywords: Any) -> None:
        """Call a function whenever a trait changes, as for any ipywidget."""
        if hasattr(self, "_controller"):
            self._controller.rejoin()
        super().observe(*arguments, **keywords)

    def close(self) -> None:
        """Take the widget off the page, and stop following the match."""
        if hasattr(self, "_controller"):
            self._controller.unfollow()
        super().close()

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {self.match.game.name}, turn {self.match.state.turn}>"
