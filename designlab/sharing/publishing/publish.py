"""`dl.publish`, and the page that the Table's button makes."""

from __future__ import annotations

import sys
import textwrap
from collections.abc import Mapping
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from designlab.bots.choice import BotLike, as_bot
from designlab.bots.self_taught import SelfTaught, trainee
from designlab.core import arguments
from designlab.core.displayed import Displayed
from designlab.core.errors import DesignLabError, listed, quoted
from designlab.core.game.game import Game
from designlab.core.slices import finished
from designlab.disk import MEGABYTE, as_bytes, checked_path, write_whole
from designlab.display.page import Page, note, tag
from designlab.display.pages import page_for
from designlab.sharing.publishing.gathering import Gathered
from designlab.sharing.publishing.listing import published_names, published_source
from designlab.sharing.publishing.page import page_html
from designlab.sharing.publishing.page_files import page_files
from designlab.sharing.publishing.rebuilding import Edition
from designlab.sharing.publishing.trial import tried
from designlab.ui.widgets.table import Table, seated_bots

_CODE = "max-height:24em;overflow:auto;padding:8px;background-color:rgba(128,128,128,0.1)"


class PlayablePage(NamedTuple):
    """report: sentences for the designer. source: their code and values that are in it."""

    content: bytes
    report: list[str]
    source: str


@dataclass(frozen=True)
class Published(Displayed):
    """The `path` of a published page, and the `source` of yours that it holds."""

    path: Path
    source: str

    def __fspath__(self) -> str:
        return str(self.path)

    def __repr__(self) -> str:
        return f"{self.path}\n\n{self.source}".strip()


@page_for.register
def _published_page(published: Published) -> Page:
    source = published.source and tag("pre", published.source, style=_CODE)
    return Page(content=[note(str(published.path)), source])


def publish(
    game: Game | Table,
    path: str | PathLike[str] = "play.html",
    players: Mapping[str, BotLike] | None = None,
    *,
    play: bool = True,
) -> Published:
    """Write one web page that plays the game, with no Python, server or network.

    game: a Game, or a Table, which gives its game as now set, and its bots.
    players: a bot for each seat that no person takes, as in {"Black": "search"}.
    play: False gives the designer's tools too, in place of asking for a rating.

    The file holds every secret, and the source and values that your rules and bots use. It lists
    them, and first checks that they play the same games in a fresh process. The first call
    downloads about 20 MB, which is kept. A playtester hands back a file that `dl.pool` reads.
    """
    if isinstance(game, Table):
        players = game.players if players is None else players
        game = game.game
    if not isinstance(game, Game):
        raise DesignLabError(_not_a_game(game))
    target = checked_path(path)
    if target.suffix.lower() not in (".html", ".htm"):
        raise DesignLabError(f"A page's name ends in .html, as in {quoted(f'{target.stem}.html')}.")
    page = playable_page(game, seated_bots(game, players), play=arguments.flag("play", play))
    write_whole(target, page.content)
    size = len(page.content) / MEGABYTE
    print(
        f"Wrote {target.name} ({size:.0f} MB). It opens with a double click, or from any website."
    )
    print(*(textwrap.fill(sentence, 90) for sentence in page.report), sep="\n")
    return Published(target.absolute(), page.source)


def playable_page(game: Game, players: Mapping[str, BotLike], *, play: bool) -> PlayablePage:
    if sys.platform == "emscripten":
        raise DesignLabError(
            "dl.publish needs Python on a computer, and this notebook runs inside your browser. "
            "Download the notebook, and run it on Binder or where designlab is installed."
        )
    edition = Edition(game, {seat: _ready(bot, game) for seat, bot in players.items()}, play)
    gathered = Gathered(edition)
    names, source = published_names(gathered), published_source(gathered)
    trial = tried(edition, gathered.data)
    files = page_files(gathered.data)
    yours = listed(names, most=len(names)) if names else "its rules"
    report = [
        f"Anyone who has the file can read every secret of the game, and the source of {yours}.",
        f"A copy played {trial.games} seeded games ({trial.steps:,} steps) just as yours does.",
        trial.fault and f"Caution: playtesters may meet this error. {trial.fault}",
        files.remark,
    ]
    content = as_bytes(page_html(game, gathered.data, files))
    return PlayablePage(content, list(filter(None, report)), source)


def _ready(bot: BotLike, game: Game) -> BotLike:
    """A bot that trains itself does so here, so that playtesters need not wait."""
    if isinstance(own := as_bot(bot), SelfTaught):
        return finished(trainee(game, own.regimens()[0]).slices())
    return bot


def _not_a_game(given: object) -> str:
    if isinstance(given, str | PathLike):
        return "The game comes first, as in dl.publish(game, 'play.html')."
    if isinstance(getattr(given, "game", None), Game):
        return f"A page starts from the beginning. Give this {type(given).__name__}'s .game."
    if callable(given) and hasattr(given, "__name__") and not isinstance(given, type):
        return f"dl.publish takes a Game, not a function. Call it: {given.__name__}()."
    return f"dl.publish takes a Game or a Table, not {quoted(given)}."
