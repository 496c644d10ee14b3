import json
from unittest.mock import patch

import pytest

from designlab.ui.base.background_work import BackgroundWork

# Names that are drawn at random for each widget, whatever it shows.
LABELS = ("_group", "_anywidget_id", "_library", "layout")


class Page:
    """Stands where the browser would, and keeps everything that a widget sends it."""

    def __init__(self, widget):
        self.widget, self.received = widget, []
        self._keep({"state": widget.get_state()})
        widget.comm.kernel = "running"
        widget._send = lambda message, buffers=None: self._keep(message)

    def _keep(self, message):
        state = {k: v for k, v in message.get("state", {}).items() if k not in LABELS}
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
