"""The base of every widget, and the front end's script and styles, which they all share."""

from contextlib import suppress
from contextvars import Context, copy_context
from functools import cache
from hashlib import sha256
from importlib import resources
from typing import Any

from anywidget import AnyWidget
from IPython.core.getipython import get_ipython
from ipywidgets import Layout
from traitlets import Int, Unicode

from designlab.core.errors import DesignLabError, hint
from designlab.core.numpy_values import native
from designlab.ui.base.cell_lifetime import Resting
from designlab.ui.base.controller import LOCK, Controller
from designlab.ui.base.feature import Json


@cache
def static_file(name: str) -> str:
    return (resources.files("designlab.ui") / "static" / name).read_text(encoding="utf-8")


@cache
def library_version() -> str:
    """Tells apart the libraries of two kernels that share a page."""
    text = static_file("library.js") + static_file("library.css")
    return sha256(text.encode()).hexdigest()[:12]


class Library(AnyWidget):
    """Never shown. It holds the files as traits, so that a reloaded page can fetch them again."""

    _esm = "export default {};\n"
    _script = Unicode().tag(sync=True)
    _styles = Unicode().tag(sync=True)


def _files() -> dict[str, str]:
    return {"_script": static_file("library.js"), "_styles": static_file("library.css")}


@cache
def _newest() -> Library:
    return Library(**_files())


def _library_traits() -> dict[str, str]:
    """The widgets of a Jupyter kernel share a Library. Elsewhere each holds the files itself.

    marimo closes a widget with the cell that made it, and serves many pages from one process.
    """
    if get_ipython() is None:
        return _files()
    if _newest().comm is None:  # closed, as by Widget.close_all()
        _newest.cache_clear()
    return {"_library": _newest().model_id}


class Widget(Resting):
    """A subclass names its view in the front end, and may mark parts and commands of its own."""

    _esm = static_file("stub.js")

    _view = Unicode().tag(sync=True)
    _library = Unicode().tag(sync=True)
    _script = Unicode().tag(sync=True)
    _styles = Unicode().tag(sync=True)
    _library_version = Unicode().tag(sync=True)
    _stamp = Int().tag(sync=True)
    _part_notice = Unicode().tag(sync=True)
    _part_refused = Unicode().tag(sync=True)

    def __init__(self, controller: Controller, /, **traits: Any) -> None:
        self._controller = controller
        self._made_in = copy_context()
        self.add_traits(**{f"_part_{name}": Unicode().tag(sync=True) for name in controller.parts})
        # Drawn before the comm opens, so that the page's first message is complete.
        with controller.one_change():
            for name, value in traits.items():
                if not self.has_trait(name):
                    known = [n for n in self.trait_names() if not hasattr(Resting, n)]
                    advice = hint(name, [n for n in known if n[0] != "_"])
                    raise DesignLabError(f"{type(self).__name__} takes no {name!r}. {advice}")
                setattr(self, name, value)
        super().__init__(**_library_traits(), _library_version=library_version())
        self.on_msg(lambda _, message, __: self._context().run(controller.receive, message))
        # A Layout is a widget too. One that was handed in may be shared, and is not ours to close.
        self._own_layout = None if isinstance(traits.get("layout"), Layout) else self.layout

    def _context(self) -> Context:
        """This moment's context variables, over those of the cell that made the widget.

        A click may make another widget, and marimo refuses one that it cannot trace to a cell.
        """
        context = self._made_in.copy()
        for variable, value in copy_context().items():
            context.run(variable.set, value)
        return context

    def __setattr__(self, name: str, value: object) -> None:
        # traitlets refuses NumPy's flags.
        super().__setattr__(name, value if name[0] == "_" else native(value))

    def set_state(self, sync_data: Json) -> None:
        """Take the traits that the page has set, in turn with commands and background work."""
        with LOCK:
            super().set_state(sync_data)

    def _picture(self) -> str:
        """HTML for a reader with no kernel."""
        raise NotImplementedError

    def _refresh(self) -> None:
        self._controller.refresh()

    def _rest(self) -> None:
        super()._rest()
        if self._resting:  # IPython's `Out` may keep it, so it should be small
            for name in self._controller.shown:
                setattr(self, f"_part_{name}", "")
            self._controller.shown.clear()

    def _repr_mimebundle_(self, **options: Any) -> tuple[Json, Json] | None:
        bundle = super()._repr_mimebundle_(**options)
        if bundle is not None:
            with suppress(DesignLabError):  # the widget itself shows what went wrong
                bundle[0]["text/html"] = self._picture()
        return bundle
