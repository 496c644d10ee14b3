"""The base of the widgets that follow a Match."""

from collections.abc import Mapping
from functools import partial
from typing import Any
from uuid import uuid4
from weakref import WeakKeyDictionary

from traitlets import EventHandler, Instance, Int, TraitType, Unicode, observe, validate

from designlab.analysis.beliefs.priors import assumed
from designlab.core.errors import DesignLabError, quoted
from designlab.core.game.game import Game
from designlab.core.play.match import Match
from designlab.core.play.nodes import Node
from designlab.core.play.state import State
from designlab.core.secrets.seen_steps import last_noticed, opens_step
from designlab.core.secrets.view import DESIGNER, SPECTATOR
from designlab.ui.base.line import Line
from designlab.ui.base.scene import Scene
from designlab.ui.base.seats import Curtain, checked_seat
from designlab.ui.base.widget import Widget

# Widgets on one match share a name, under which the page shares what the user points at.
_GROUPS: WeakKeyDictionary[Match, str] = WeakKeyDictionary()


class _MatchTrait(TraitType[Match, Game | State | Match]):
    """Holds a Match, and starts one when given a Game or a State."""

    def validate(self, obj: object, value: Game | State | Match) -> Match:
        return value if isinstance(value, Match) else Match(value)


class _StateTrait(Instance[State]):
    def get(self, obj: Any, cls: Any = None) -> Any:
        obj._rejoin()
        return super().get(obj, cls)


class _StepTrait(Int[int, int]):
    def get(self, obj: Any, cls: Any = None) -> Any:
        obj._rejoin()
        return super().get(obj, cls)


class MatchWidget(Widget):
    """Redraws whenever its match changes, whoever changed it."""

    match = _MatchTrait(help="The match shown. Set it to show another.")
    state = _StateTrait(State, read_only=True, help="The state under the match's cursor.")
    step = _StepTrait(help="How many rolls and moves lead to the cursor. Set it to go there.").tag(
        sync=True
    )
    seat = TraitType[str, str](SPECTATOR, help="Whose view of a game with secrets is shown.")
    prior = TraitType[Any, Any](None, True, help="What beliefs assume of secret set-ups.")
    model = TraitType[Any, Any](None, True, help="What beliefs assume of the others' play.")
    _group = Unicode().tag(sync=True)
    # A resting widget that nobody watches stops following its match until it is next used.
    _adrift = False

    def __init__(
        self, start: Game | State | Match, *, seed: int | None = None, **traits: Any
    ) -> None:
        if isinstance(start, Match) and seed is not None:
            raise DesignLabError(
                f"A Match has its own seed. For other dice, show match.rerun(seed={quoted(seed)})."
            )
        match = start if isinstance(start, Match) else Match(start, seed)
        self._line = Line(match)
        self._stamped: tuple[Node, int, str] | None = None
        self._curtain = Curtain()
        # The viewer for whom the line's steps are counted, in a game with secrets.
        self._counted_for: str | None = None
        # The set-ups being arranged, as kinds by square, for the node that each would follow.
        self._drafts: WeakKeyDictionary[Node, dict[str, str]] = WeakKeyDictionary()
        # The node last reached by playing here, as opposed to by looking back.
        self._played: Node | None = None
        super().__init__(match=match, **traits)

    def _viewer(self) -> str:
        """Whose view the page gets."""
        return self._curtain.viewer(self.seat, self._newest(), self._bots())

    def _newest(self) -> Node:
        """The end of the line that is shown, wherever the cursor is."""
        return self._line.step(self._line.length)[-1]

    def _guarded(self) -> bool:
        is_open = self.seat == DESIGNER or self._newest().outcome is not None
        return not is_open and self.match.game.ruleset.has_secrets()

    def _bots(self) -> Mapping[str, str]:
        """The bot in each seat that has one."""
        return {}

    def _subject(self) -> Scene:
        return Scene(self)

    @observe("match")
    def _follow(self, _change: object) -> None:
        self._line.match.unobserve(self._on_play)
        self._line = Line(self.match)
        self._curtain, self._counted_for = Curtain(), None
        self.match.observe(self._on_play)
        self._refresh()

    def _on_play(self, _match: Match) -> None:
        self._line.update()
        self._refresh()

    def _rest(self) -> None:
        super()._rest()
        watchers = [w for kinds in self._trait_notifiers.values() for w in kinds.get("change", ())]
        if self._resting and all(isinstance(own, EventHandler) for own in watchers):
            self.match.unobserve(self._on_play)
            self._adrift = True

    def _rejoin(self) -> None:
        if self._adrift:
            self._adrift = False
            self._follow(None)

    def _refresh(self) -> None:
        self._rejoin()
        super()._refresh()

    def _redraw(self) -> None:
        viewer = self._viewer()
        if viewer != self._counted_for and self.match.game.ruleset.has_secrets():
            self._line.regroup(partial(opens_step, viewer=viewer))
        self._counted_for = viewer
        # Not even the stamp may count a step that the viewer cannot see.
        shown = (last_noticed(self.match.node, viewer), self._line.cursor, viewer)
        if self._stamped != shown:
            self._notice = None
            self._stamped = shown
            self._stamp += 1
        # What one seat points at, such as a move's odds, must not show in another seat's widget.
        seat = self._viewer() if self.match.game.ruleset.has_secrets() else ""
        self._group = _GROUPS.setdefault(self.match, uuid4().hex) + seat
        super()._redraw()
        # Last, since their observers may play on.
        self.step = self._line.cursor
        self.set_trait("state", self.match.state)

    @validate("seat")
    def _known_seat(self, proposal: Any) -> str:
        return checked_seat(self.match.game, proposal.value)

    @validate("prior", "model")
    def _known_assumption(self, proposal: Any) -> Any:
        given = {"prior": None, "model": None, proposal.trait.name: proposal.value}
        assumed(self.match.game, **given)
        return proposal.value

    @observe("seat", "prior", "model")
    def _change_eyes(self, _change: object) -> None:
        self._refresh()

    @validate("step")
    def _nearest_step(self, proposal: Any) -> int:
        self._rejoin()
        return min(max(int(proposal.value), 0), self._line.length)

    @observe("step")
    def _seek(self, _change: object) -> None:
        if self.step != self._line.cursor:
            self._line.seek(self.step)

    def observe(self, *arguments: Any, **keywords: Any) -> None:
        """Call a function whenever a trait changes, as for any ipywidget."""
        self._rejoin()
        super().observe(*arguments, **keywords)

    def close(self) -> None:
        """Take the widget off the page, and stop following the match."""
        self._adrift = False
        if hasattr(self, "_line"):
            self._line.match.unobserve(self._on_play)
        super().close()

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {self.match.game.name}, turn {self.match.state.turn}>"
