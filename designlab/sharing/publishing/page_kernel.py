"""What runs in a published page: one Table, whose messages go to the page in place of Jupyter."""

from __future__ import annotations

import asyncio
import json
from collections.abc import Callable
from typing import Any

import comm
from comm.base_comm import BaseComm

from designlab.core.errors import DesignLabError
from designlab.core.play.match import Match
from designlab.files.json import document
from designlab.files.json.game import game_record
from designlab.files.json.match import match_record
from designlab.sharing.publishing.rebuilding import Edition, rebuilt


class PageKernel:
    """post: takes JSON for the page. kept: the match that the browser has from its last visit."""

    def __init__(self, gathered: bytes, kept: str, post: Callable[[str], object]) -> None:
        self._to_the_page = post
        self._comms: dict[str, BaseComm] = {}
        self._kept: object = None
        self._is_keeping = True
        kernel = self

        class PageComm(BaseComm):
            def publish_msg(self, msg_type: str, data: Any = None, *_: Any, **__: Any) -> None:
                kernel._comms[self.comm_id] = self
                kernel._post(kind=msg_type, id=self.comm_id, data=data)
                kernel._keep_soon()

        comm.create_comm = PageComm
        edition = rebuilt(gathered)
        self._post(kind="stage", text="Setting the table…", share=0.75)
        from designlab.ui.widgets.table import Table

        self.table = Table(self._resumed(edition, kept), edition.players, play=edition.play)
        self._kept, self._is_keeping = self._progress(), False
        self._post(kind="show", id=self.table.model_id)

    def receive(self, text: str) -> None:
        message = json.loads(text)
        self._comms[message["id"]].handle_msg({"content": message, "buffers": []})

    def _post(self, **message: object) -> None:
        self._to_the_page(json.dumps(message))

    def _resumed(self, edition: Edition, kept: str) -> Match:
        try:
            if kept:
                match: Match = document.contents(document.opened(kept, "It"), edition.game)
                match.to_end()
                return match
        except DesignLabError as error:
            self._post(kind="problem", text=f"Your last game could not be resumed. {error}")
        return Match(edition.game)

    def _keep_soon(self) -> None:
        """After the reply, so that a click does not wait for it."""
        if not self._is_keeping:
            self._is_keeping = True
            asyncio.get_event_loop().call_soon(self._keep)

    def _keep(self) -> None:
        self._is_keeping = False
        if self._kept != (progress := self._progress()):
            self._kept, match = progress, self.table.match
            # Not by `to_json`, which would play the whole match again to check it.
            heading = {"format": document.MATCH, "version": document.VERSION}
            record = heading | {"game": game_record(match.game)} | match_record(match)
            self._post(kind="keep", text=json.dumps(record))

    def _progress(self) -> object:
        match = self.table.match
        return match, len(match.nodes), match.node, match.node.comment, match.ratings
