"""Gathering the games that people played into the same Results that bots produce."""

from __future__ import annotations

from typing import TYPE_CHECKING

from designlab.core.disk import MEGABYTE, BadFile, Source, name_of, read_text
from designlab.core.errors import DesignLabError, listed
from designlab.core.match import Match
from designlab.core.warning import warn
from designlab.experiments.results import Results
from designlab.experiments.rows import Row, row_of
from designlab.formats.handed_in import MATCHES, ending_of, handed_in
from designlab.formats.pgn.reading import read_pgn
from designlab.formats.records.documents import LARGEST_FILE, contents, opened
from designlab.formats.records.game import checked_game
from designlab.formats.typed_results import refuse_all, typed_rows

if TYPE_CHECKING:
    from designlab.core.game import Game

LARGEST_SHEET = 10 * MEGABYTE


def pool(source: Source, game: Game | None = None) -> Results:
    """The results of games that people played, to set beside a playtest with `dl.compare`.

    source: a CSV with a row a game, headed `winner` and perhaps `turns` and `reason`. Or a
        folder of such files and of matches saved as JSON or PGN, with its subfolders.
        Or a zip of such a folder.
    game: what was played. Saved matches need it only if it has house rules.
    """
    given = None if game is None else checked_game(game)
    files = handed_in(source)
    matches: list[tuple[str, Match]] = []
    faults = []
    for name, file in files.items():
        if ending_of(name) in MATCHES:
            try:
                matches += [(name, match) for match in _matches(file, name, given)]
            except BadFile as fault:
                faults.append(str(fault))
    if given is None and not matches:
        refuse_all(faults)
        raise DesignLabError(
            "A spreadsheet does not say which game was played. Give that too, as in "
            "dl.pool('results.csv', dl.games.bomb_drop())."
        )
    game = given or _commonest([match.game for _, match in matches])
    whose = "the game given" if given else "the commonest game here"
    faults += [
        f"{name} is of {match.game!r}, but {whose} is {game!r}. Move it out, or give each "
        "version of the rules a folder of its own."
        for name, match in matches
        if match.game != game
    ]
    left_out: dict[str, list[str]] = {}
    rows = [row_of(number, match) for number, (_, match) in enumerate(matches)]
    for name, file in files.items():
        if ending_of(name) not in MATCHES:
            try:
                typed, left_out[name] = typed_rows(read_text(file, LARGEST_SHEET), name, game)
                rows += _numbered(typed, len(rows))
            except BadFile as fault:
                faults.append(_naming(name, str(fault)))
    refuse_all(faults)
    _warn_of_twins(matches)
    _warn_of_columns(left_out)
    if not rows:
        raise BadFile(f"{name_of(source)} holds no games yet. Add a row for each.")
    recorded = {number: match for number, (_, match) in enumerate(matches)}
    return Results(recorded[0].root.state if recorded else game, rows, matches=recorded)


def _numbered(rows: list[Row], first: int) -> list[Row]:
    return [row._replace(number=number) for number, row in enumerate(rows, first)]


def _naming(name: str, fault: str) -> str:
    return fault if fault.startswith(name) else f"{name}: {fault}"


def _matches(file: Source, name: str, game: Game | None) -> list[Match]:
    try:
        if ending_of(name) == ".pgn":
            return list(read_pgn(file, game))
        found = contents(opened(read_text(file, LARGEST_FILE), name), game)
    except DesignLabError as error:
        raise BadFile(_naming(name, str(error).replace("dl.load(", "dl.pool("))) from None
    if not isinstance(found, Match):
        raise BadFile(
            f"{name} is not a whole match: it holds a playtest, or what one seat saw. "
            "Move it out, or save the match again with no seat=."
        )
    return [found]


def _commonest(games: list[Game]) -> Game:
    kinds: list[Game] = []
    for game in games:
        if game not in kinds:
            kinds.append(game)
    return max(kinds, key=games.count)


def _warn_of_twins(matches: list[tuple[str, Match]]) -> None:
    names_by_play: dict[object, list[str]] = {}
    for name, match in matches:
        line = match.line()
        play = (match.root.state, line[-1].seed, *(node.notation for node in line))
        names_by_play.setdefault(play, []).append(name)
    if twins := [listed(names) for names in names_by_play.values() if len(names) > 1]:
        warn(
            f"These have the same seed and moves, and each is counted: {'; '.join(twins[:5])}. "
            "If both players handed in one game, delete a copy."
        )


def _warn_of_columns(left_out: dict[str, list[str]]) -> None:
    """One warning, however many sheets were copied from the same form."""
    if names := [name for name, columns in left_out.items() if columns]:
        columns = dict.fromkeys(column for name in names for column in left_out[name])
        warn(
            f"{listed(names)}: the results leave out {listed(columns)}. They keep only winner, "
            "turns and reason. If a column is one of those, give it that heading."
        )
