import json
from unittest.mock import patch

import pytest

import designlab as dl
from designlab.ui.base.background_work import BackgroundWork

# Names that are drawn at random for each widget, whatever it shows.
LABELS = ("_group", "_anywidget_id", "_library", "layout")
# The same in every widget, and long.
FILES = ("_script", "_styles")


class Page:
    """Stands where the browser would, and keeps everything that a widget sends it."""

    def __init__(self, widget):
        self.widget, self.received = widget, []
        self._keep({"state": widget.get_state()})
        widget.comm.__class__ = type("Live", (type(widget.comm),), {"kernel": "running"})
        widget._send = lambda message, buffers=None: self._keep(message)

    def _keep(self, message):
        state = {k: v for k, v in message.get("state", {}).items() if k not in LABELS + FILES}
        self.received.append(json.dumps(message | {"state": state}, sort_keys=True))

    def send(self, command, **args):
        """The reply to a command."""
        message = {"id": 0, "command": command, "args": args, "stamp": self.widget._stamp}
        # Done at once, even where a browser test has left an event loop running.
        with patch.object(BackgroundWork, "start", BackgroundWork.wait):
            self.widget._controller.receive(message)
        return json.loads(self.received[-1])["content"]["result"]

    def do(self, command, **args):
        """Like `send`, for a command that must be obeyed."""
        reply = self.send(command, **args)
        assert self.notice == ""
        return reply

    def part(self, name):
        return json.loads(getattr(self.widget, f"_part_{name}"))

    @property
    def notice(self):
        return (self.part("notice") or {"text": ""})["text"]

    @property
    def pieces(self):
        return {piece["square"]: piece["label"] for piece in self.part("position")["pieces"]}

    def saved(self):
        """What a notebook keeps of the widget besides its traits."""
        data, _ = self.widget._repr_mimebundle_()
        return {kind: text for kind, text in data.items() if kind.startswith("text/")}


@pytest.fixture(scope="session")
def page_of():
    return Page


@pytest.fixture
def ask():
    """Gives a widget a command, and lets any error through."""
    return lambda widget, command, **args: widget._controller.obey(command, args, widget._stamp)


@pytest.fixture
def part():
    """Reads a part of a widget that shows no error."""

    def read(widget, name):
        assert widget._part_notice == "null"
        return json.loads(getattr(widget, f"_part_{name}"))

    return read


@pytest.fixture
def played():
    """Makes a match of Bomb Drop, by default four turns long."""
    opening = ("bomb a5", "e4", "bomb d1", "e5", "bomb a5", "Qh5", "bomb a4", "a6")

    def play(*actions, game=None):
        match = dl.Match(game or dl.games.bomb_drop(), seed=1)
        for action in actions or opening:
            match.play(action)
        return match

    return play


@pytest.fixture(autouse=True)
def no_real_publishing(monkeypatch):
    """Some tests send every command, and this one would download Pyodide. Its page is its input."""
    from designlab.sharing.publishing import publish

    def page(game, players, play):
        return publish.PlayablePage(repr((game, dict(players), play)).encode(), ["Done."], "")

    monkeypatch.setattr(publish, "playable_page", page)
