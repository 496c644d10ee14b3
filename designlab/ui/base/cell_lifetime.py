"""Putting away the widgets of a cell that has run again.

ipywidgets keeps every widget alive, in the kernel and on the page, until it is closed. So a cell
run 200 times would leave 200 Tables, each redrawn at every move of a match that they share. A
widget whose cells have all run again is on no screen, so it rests: it gives up its line to the
page, and can be collected like any object. It still works from Python, and wakes if it is shown.

marimo cuts the line of such a widget itself, and does not tell it. That one is closed for good.

This is the only module that uses the private members of ipywidgets, comm and traitlets.
"""

from __future__ import annotations

from functools import cache
from typing import Any
from weakref import WeakSet

from anywidget import AnyWidget
from IPython.core.getipython import get_ipython
from ipywidgets import Output
from ipywidgets.widgets import widget as registry
from traitlets import EventHandler


class Resting(AnyWidget):
    """Knows the cells that made it or showed it."""

    _resting = False
    _had_line = False
    # Held where no cell speaks for it, as by a box or a link, so it must stay awake.
    _pinned = False
    # The Layout that opens and closes with it, if it has one to itself.
    _own_layout: Any = None
    # ipywidgets 7 shows a widget by this method, and would never ask for `_repr_mimebundle_`.
    _ipython_display_ = None

    def __init__(self, **traits: Any) -> None:
        for earlier in _open_widgets():
            if isinstance(earlier, Resting):
                earlier._close_if_cut_off()
        self._cells: set[str] = set()
        super().__init__(**traits)
        self._pinned = False
        self._had_line = self._has_line()
        _note(self)

    @property
    def model_id(self) -> Any:
        """Its name on the page. Whoever asks for it may show it anywhere."""
        self._wake()
        self._pinned = True
        return super().model_id

    def _refresh(self) -> None:
        raise NotImplementedError

    def _has_line(self) -> bool:
        return self.comm is not None and not getattr(self.comm, "_closed", False)

    def _close_if_cut_off(self) -> None:
        if self._had_line and self.comm is not None and not self._has_line():
            self.close()

    def _is_watched(self) -> bool:
        """Whether anything outside the widget's own class observes its traits."""
        watchers = (w for kinds in self._trait_notifiers.values() for w in kinds.get("change", ()))
        return not all(isinstance(watcher, EventHandler) for watcher in watchers)

    def _rest(self) -> None:
        if self.comm is not None:
            self._leave_page()
            self._resting, self._pinned = True, False
            # Closing blanks this method, and opening would reuse the name.
            self.__dict__.pop("_repr_mimebundle_", None)
            self._model_id = None

    def _wake(self) -> None:
        if self._resting:
            self._resting = False
            self._refresh()
            if self._own_layout is not None:
                self._own_layout._model_id = None
                self._own_layout.open()
            self.open()

    def _leave_page(self) -> None:
        super().close()
        if self._own_layout is not None:  # ipywidgets leaves it open
            self._own_layout.close()

    def close(self) -> None:
        """Take the widget off the page for good."""
        self._resting = False
        self._leave_page()
        self._repr_mimebundle_ = None  # type: ignore[assignment,method-assign]

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]] | None:
        pinned = self._pinned
        bundle = super()._repr_mimebundle_(**options)
        is_caught = any(isinstance(one, Output) and one.msg_id for one in _open_widgets())
        self._pinned = pinned or is_caught
        _note(self)
        return bundle


def _open_widgets() -> list[Any]:
    in_version_8 = getattr(registry, "_instances", None)
    return list((registry.Widget.widgets if in_version_8 is None else in_version_8).values())


class _Cells:
    """The widgets that each cell made or showed when it last ran."""

    def __init__(self, shell: Any) -> None:
        self.fresh: WeakSet[Resting] = WeakSet()
        self._by_cell: dict[str, WeakSet[Resting]] = {}
        shell.events.register("pre_run_cell", self._before)
        shell.events.register("post_run_cell", self._after)

    def _before(self, _info: object) -> None:
        # These came between cells, from a click or a task.
        for widget in self.fresh:
            widget._pinned = True
        self.fresh = WeakSet()

    def _after(self, result: Any) -> None:
        cell = getattr(getattr(result, "info", None), "cell_id", None)
        if cell is None:
            return
        fresh, self.fresh = self.fresh, WeakSet()
        for widget in fresh:
            widget._cells.add(cell)
        for widget in self._by_cell.pop(cell, WeakSet()) - fresh:
            widget._cells.discard(cell)
            if not widget._cells and not widget._pinned:
                widget._rest()
        if fresh:
            self._by_cell[cell] = fresh


_cells_of = cache(_Cells)


def _note(widget: Resting) -> None:
    if (shell := get_ipython()) is not None:
        _cells_of(shell).fresh.add(widget)
