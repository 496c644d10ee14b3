"""What passes between a widget and its page: parts go down as JSON, and commands come up."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from threading import RLock
from traceback import format_exception
from typing import TYPE_CHECKING, TypedDict

from designlab.core.errors import DesignLabError, RuleError
from designlab.ui.base.feature import Command, Json, KeptSecret, Part, declared

if TYPE_CHECKING:
    from designlab.ui.base.widget import Widget

_FRAMES_SHOWN = 2
# Held round each command, redraw and slice of background work, since a kernel may handle clicks on
# another thread than cells. All widgets share it, as they share matches and hold one another.
LOCK = RLock()


class Notice(TypedDict):
    kind: str
    text: str
    detail: str


def notice_of(error: Exception) -> Notice:
    """Bad input is a refusal. A rule's fault names its line itself; ours gets a traceback."""
    if isinstance(error, DesignLabError):
        kind = "error" if isinstance(error, RuleError) else "refusal"
        return {"kind": kind, "text": str(error), "detail": ""}
    frames = format_exception(error, limit=-_FRAMES_SHOWN, chain=False)[1:-1]
    return {"kind": "error", "text": f"{type(error).__name__}: {error}", "detail": "".join(frames)}


class Controller:
    """The inside of a widget. Every command passes through `obey`, and every part through `redraw`.

    shown: each part as last sent. notice: the error on show. changing: redraws are held back.
    """

    def __init__(self, widget: Widget, features: Iterable[object] = ()) -> None:
        self.widget = widget
        self.shown: Json = {}
        self.notice: Notice | None = None
        self.changing = False
        owners = (self, *features, widget)
        self.parts, self.commands = declared(Part, owners), declared(Command, owners)

    @property
    def stamp(self) -> int:
        """Counts the positions shown. The page sends it back with each command."""
        return self.widget._stamp

    @property
    def guarded(self) -> bool:
        """Whether there are secrets to keep from the page. See `feature`."""
        return False

    def refusals(self) -> dict[str, DesignLabError]:
        """Each command that would now be refused, with the reason. The page hides its control."""
        if not self.guarded:
            return {}
        return {name: KeptSecret() for name, (c, _) in self.commands.items() if not c.discreet}

    def withholds(self, part: str) -> bool:
        """Whether a part is left out for another reason than secrets."""
        return False

    def refresh(self) -> None:
        """Send the parts that changed, in one message."""
        with LOCK:
            if not self.changing:
                with self.widget.hold_sync():
                    self.redraw()

    def redraw(self, *scene: object) -> None:
        if self.widget._resting:
            return
        guarded, failure = self.guarded, None
        self._show("refused", list(self.refusals()))
        for name, (part, present) in self.parts.items():
            left_out = (guarded and not part.discreet) or self.withholds(name)
            try:
                self._show(name, None if left_out else present(*scene))
            except Exception as error:  # a designer's rule: the other parts still show
                failure = failure or notice_of(error)
                self._show(name, None)
        self._show("notice", self.notice or failure)

    def _show(self, name: str, part: object) -> None:
        if name not in self.shown or self.shown[name] != part:
            self.shown[name] = part
            setattr(self.widget, f"_part_{name}", json.dumps(part, separators=(",", ":")))

    @contextmanager
    def one_change(self) -> Iterator[None]:
        """Redraw once at the end, however much changes inside."""
        with LOCK:
            outer, self.changing = self.changing, True
            try:
                yield
            finally:
                self.changing = outer
                self.refresh()

    def receive(self, message: Json) -> None:
        result = None
        with LOCK:
            try:
                result = self.obey(message["command"], message["args"], message["stamp"])
            except Exception as error:  # raised from here, it would show nowhere
                self.notice = notice_of(error)
                self._show("notice", self.notice)
            self.widget.send({"id": message.get("id"), "result": result})

    def obey(self, name: str, args: Json, stamp: int) -> object:
        if name not in self.commands:
            return None
        command, run = self.commands[name]
        if not command.anytime and stamp != self.stamp:
            return None
        if (refusal := self.refusals().get(name)) is not None:
            raise refusal
        if command.query:
            return run(**args)
        with self.one_change():
            self.notice = None
            reply = run(**args)
            self.obeyed(name)
            return reply

    def obeyed(self, name: str) -> None:
        """Called after each command that may have changed something, before the redraw."""

    @Command("dismiss", anytime=True, query=True, discreet=True)
    def dismiss(self) -> None:
        self.notice = None
        self._show("notice", None)
