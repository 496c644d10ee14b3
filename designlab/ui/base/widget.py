"""The base of every widget: parts go down to the page as JSON, and commands come up."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any, ClassVar

from ipywidgets import Layout, widget_serialization
from traitlets import Instance, Int, Unicode

from designlab.core.errors import DesignLabError, hint
from designlab.core.numpy_values import native
from designlab.ui.base.cell_lifetime import Resting
from designlab.ui.base.library import Library, library_version, shared_library, static_file
from designlab.ui.base.notices import Notice, notice_of
from designlab.ui.base.secrecy import KeptSecret, is_discreet

Json = dict[str, Any]
# Presenters, by the name under which the page reads their JSON.
Parts = dict[str, Callable[[Any], object]]


@dataclass(frozen=True)
class Command:
    """Something that the page may ask for. `run(widget, **args)` gives the reply.

    anytime: it makes sense in any position. Other commands are dropped if they arrive late.
    query: it changes nothing, so nothing is redrawn and the notice stays.
    discreet: it tells nothing that the viewer must not know. Others are refused while guarded.
    """

    run: Callable[..., object]
    anytime: bool = False
    query: bool = False
    discreet: bool = False


class Widget(Resting):
    """A subclass names its view in the front end, and lists its parts and its commands."""

    _esm = static_file("stub.js")
    _parts: ClassVar[Parts] = {}
    _commands: ClassVar[dict[str, Command]] = {}

    _view = Unicode().tag(sync=True)
    _library = Instance(Library).tag(sync=True, **widget_serialization)
    _library_version = Unicode().tag(sync=True)
    _stamp = Int().tag(sync=True)
    _part_notice = Unicode().tag(sync=True)
    _part_refused = Unicode().tag(sync=True)

    def __init__(self, **traits: Any) -> None:
        self._shown: Json = {}
        self._notice: Notice | None = None
        self._changing = False
        self.add_traits(**{f"_part_{name}": Unicode().tag(sync=True) for name in self._parts})
        # Drawn before the comm opens, so that the page's first message is complete.
        with self._one_change():
            for name, value in traits.items():
                if not self.has_trait(name):
                    known = [
                        n for n in self.trait_names() if n[0] != "_" and not hasattr(Resting, n)
                    ]
                    owner = type(self).__name__
                    raise DesignLabError(f"{owner} takes no {name!r}. {hint(name, known)}")
                setattr(self, name, value)
        super().__init__(_library=shared_library(), _library_version=library_version())
        self.on_msg(self._receive)
        # A Layout is a widget too. One that was handed in may be shared, and is not ours to close.
        self._own_layout = None if isinstance(traits.get("layout"), Layout) else self.layout

    def __setattr__(self, name: str, value: object) -> None:
        # traitlets refuses NumPy's flags.
        super().__setattr__(name, value if name[0] == "_" else native(value))

    def _subject(self) -> object:
        """What the presenters are given."""
        return self

    def _guarded(self) -> bool:
        """Whether there are secrets to keep from the page. See `secrecy`."""
        return False

    def _picture(self) -> str:
        """HTML for a reader with no kernel."""
        raise NotImplementedError

    def _refresh(self) -> None:
        """Send the parts that changed, in one message."""
        if not self._changing:
            with self.hold_sync():
                self._redraw()

    def _rest(self) -> None:
        super()._rest()
        if self._resting:  # IPython's `Out` may keep it, so it should be small
            for name in self._shown:
                setattr(self, f"_part_{name}", "")
            self._shown.clear()

    def _redraw(self) -> None:
        if self._resting:
            return
        subject, failure = self._subject(), None
        guarded = self._guarded()
        refused = [name for name, command in self._commands.items() if not command.discreet]
        self._show("refused", refused if guarded else [])
        for name, present in self._parts.items():
            try:
                self._show(name, None if guarded and not is_discreet(present) else present(subject))
            except Exception as error:  # a designer's rule: the other parts still show
                failure = failure or notice_of(error)
                self._show(name, None)
        self._show("notice", self._notice or failure)

    def _show(self, name: str, part: object) -> None:
        if name not in self._shown or self._shown[name] != part:
            self._shown[name] = part
            setattr(self, f"_part_{name}", json.dumps(part, separators=(",", ":")))

    @contextmanager
    def _one_change(self) -> Iterator[None]:
        """Redraw once at the end, however much changes inside."""
        outer, self._changing = self._changing, True
        try:
            yield
        finally:
            self._changing = outer
            self._refresh()

    def _receive(self, _widget: object, message: Json, _buffers: object) -> None:
        result = None
        try:
            result = self._obey(message["command"], message["args"], message["stamp"])
        except Exception as error:  # raised from here, it would show nowhere
            self._notice = notice_of(error)
            self._show("notice", self._notice)
        self.send({"id": message.get("id"), "result": result})

    def _obey(self, name: str, args: Json, stamp: int) -> object:
        command = _DISMISS if name == "dismiss" else self._commands.get(name)
        if command is None or not (command.anytime or stamp == self._stamp):
            return None
        if not command.discreet and self._guarded():
            raise KeptSecret
        if command.query:
            return command.run(self, **args)
        with self._one_change():
            self._notice = None
            return command.run(self, **args)

    def _repr_mimebundle_(self, **options: Any) -> tuple[Json, Json] | None:
        bundle = super()._repr_mimebundle_(**options)
        if bundle is not None:
            with suppress(DesignLabError):  # the widget itself shows what went wrong
                bundle[0]["text/html"] = self._picture()
        return bundle


def _dismiss(widget: Widget) -> None:
    widget._notice = None
    widget._show("notice", None)


_DISMISS = Command(_dismiss, anytime=True, query=True, discreet=True)
