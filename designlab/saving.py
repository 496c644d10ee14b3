"""Saving and loading. A file's extension chooses its format."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from designlab.core.errors import DesignLabError, hint, quoted
from designlab.core.game.game import Game
from designlab.core.play.match import Match
from designlab.core.play.state import State
from designlab.core.secrets.view import DESIGNER
from designlab.disk import Source, checked_path, name_of, read_text, write_whole
from designlab.display.html import render, web_page
from designlab.display.pages import display_of
from designlab.display.picture_files import as_png, picture_of
from designlab.files.json.document import LARGEST_FILE, contents, opened, to_json
from designlab.files.json.seat_match import SeenMatch, seen_by
from designlab.files.pgn.save import pgn_file

if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping
    from os import PathLike
    from pathlib import Path

_EXTENSIONS = (".json", ".pgn", ".html", ".svg", ".png", ".csv")


def save(
    thing: object,
    path: str | PathLike[str],
    *,
    seat: str | None = None,
    heat_map: bool = True,
    width: int = 1200,
) -> Path:
    """Write a file, in the format that its extension names.

    It takes a Match, a State, results, a trained bot or a widget, and writes all or nothing.

    .json       everything, for `dl.load`
    .pgn        a Match or a list of them, in the chess family
    .html       one page that works offline: a replay of a match, or a playtest's report
    .svg, .png  the position, with the `heat_map` of the coming roll. A PNG is `width` pixels wide.
    .csv        a playtest's rows

    seat: in a game with secrets, keep only what this player or the "spectator" saw, and no seed.
        By default JSON holds every secret, and a page or a picture holds none.

    It gives the file's full path, which a notebook shows.

    A replay page holds no rules, fetches nothing, and shows a still picture where scripts are
    blocked. With seat="designer" it has every secret, branch and comment, and otherwise, in a game
    with secrets, only the current line. In CSV, text that a spreadsheet would take for a formula
    gets an apostrophe in front.
    """
    if isinstance(thing, str) and not isinstance(path, str):
        raise DesignLabError("What to save comes first, as in dl.save(match, 'game.json').")
    target = checked_path(path)
    extension = {".htm": ".html"}.get(target.suffix.lower(), target.suffix.lower())
    if extension not in _EXTENSIONS:
        raise DesignLabError(
            f"The extension of {quoted(target.name)} must name its format. "
            f"{hint(extension, _EXTENSIONS)}"
        )
    thing = _subject(thing)
    if extension in (".svg", ".png"):
        svg = picture_of(thing.view if isinstance(thing, SeenMatch) else thing, seat, heat_map)
        write_whole(target, svg if extension == ".svg" else as_png(svg, width))
    else:
        write_whole(target, _text(thing, extension, seat))
    return target.absolute()


def load(
    path: Source,
    game: Game | Iterable[Game] | Mapping[str, Game] | None = None,
    *,
    encoding: str | None = None,
) -> Any:
    """Open what `dl.save` wrote as JSON. That is a Match, one seat's record, results or a bot.

    A file holds no code. For a game with house rules, hand in the `game` that has them.
    The file's options still apply. A comparison takes a list or a dict of its games.

    A game that was built with `dl.Game` always needs `game`. A catalogue game with Bomb, Clock or
    built-in rules that take no arguments added does not. An option counts as code unless it is a
    number, text, None, a range of up to 10,000 numbers, or lists, tuples and dicts of those up to
    6 deep. Set any other in the game that you hand in.

    That game must have the saved players, board, start, kinds, rules and declared rolls, and the
    saved value of each argument of a rule that is not an option. Its art and summary may change.
    A change inside a hook shows only on replay: in a match at once, and in results when
    `results.match(n)` finds another winner or length.

    encoding: such as "cp1251", if an editor has saved the file as something other than UTF-8.

    A board's tints, labels, coordinates and picture may have changed since it was saved, and so may
    a card's text and art.
    """
    return contents(opened(read_text(path, LARGEST_FILE, encoding), name_of(path)), game)


def _subject(thing: object) -> object:
    if isinstance(thing, Game | State):
        return Match(thing)
    # A ResultsPanel stands for its results, even while it has one of their games open.
    if hasattr(thing, "selection") and hasattr(thing, "results"):
        return thing.results
    shown = getattr(thing, "match", None)
    return shown if isinstance(shown, Match) else thing


def _text(thing: object, extension: str, seat: str | None) -> str:
    if seat not in (None, DESIGNER) and (not isinstance(thing, Match) or extension == ".pgn"):
        raise DesignLabError("Only a Match can be saved as one seat saw it, and not as PGN.")
    if extension == ".json":
        is_whole = not isinstance(thing, Match) or seat in (None, DESIGNER)
        return to_json(thing if is_whole else seen_by(thing, seat))  # type: ignore[arg-type]
    if extension == ".pgn":
        return pgn_file(thing)  # type: ignore[arg-type]
    if extension == ".html":
        return _page(thing, seat)
    if not hasattr(thing, "to_csv"):
        raise DesignLabError(f"CSV holds a playtest's results, not {quoted(thing)}.")
    # Without the mark, Excel does not read it as UTF-8.
    return f"\ufeff{thing.to_csv()}"


def _page(thing: object, seat: str | None) -> str:
    if isinstance(thing, Match):
        from designlab.ui.widgets.replay import replay_page

        return replay_page(thing, seat)
    if (shown := display_of(thing)) is None:
        raise DesignLabError(f"A page shows a Match or a playtest's results, not {quoted(thing)}.")
    game = getattr(thing, "game", None)
    return web_page(game.name if isinstance(game, Game) else "designlab", render(shown))
