"""Gathering the games that people played into the same Results that bots produce."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import Any

from designlab import disk
from designlab.core.errors import DesignLabError, listed, warn
from designlab.core.game.game import Game
from designlab.core.game.game_differences import unseen_difference, usual_game
from designlab.core.names import counted
from designlab.core.play.match import Match
from designlab.core.play.recorded_result import as_played
from designlab.disk import BadFile, Source, name_of, read_text
from designlab.experiments.results.results import Results, start_of
from designlab.experiments.results.rows import Row, row_of
from designlab.files.json.document import LARGEST_FILE, MATCH, SEEN, contents, kind_of, opened
from designlab.files.json.game import checked_game
from designlab.files.pgn.reader import LARGEST_PGN, games_in
from designlab.files.pool.find_files import (
    MATCHES,
    all_named,
    ending_of,
    handed_in,
    stem_of,
)
from designlab.files.pool.typed_results import TypedResults, csv_rows, frame_rows, workbook_rows
from designlab.spreadsheet import FRAME, WORKBOOKS, is_frame, workbook_or_text

# A file's name, and what is wrong with it.
_FileFault = tuple[str, str]
_WHICH_GAME = (
    "A spreadsheet does not say which game was played. Give that too, as in "
    "dl.pool('results.csv', dl.games.bomb_drop())."
)
_WinnerAndTurns = tuple[str | None, int | None]
_DEEPEST = 32


def pool(
    source: Any, game: Game | None = None, *, skip_bad: bool = False, encoding: str | None = None
) -> Results:
    """The results of games that people played, to set beside a playtest with `dl.compare`.

    source: a CSV, a workbook or a DataFrame with a row a game, headed `winner` and perhaps `turns`
        and `reason`, or with each side's points. Or a folder of such files and of matches saved
        as JSON or PGN, with its subfolders. Or a zip of such a folder.
    game: what was played. Saved matches need it only if it has house rules.
    skip_bad: leave out a file, a game or a row that cannot be read, with a warning, instead of
        raising.
    encoding: that of the CSV and PGN files, such as "cp1251", if it is not UTF-8.

    In a sheet, `winner` may also be headed `result` or `who won`, and may hold an initial or a
    result such as 1-0. A column headed by a side's name says who played it, and the winner may then
    be that person. Other columns are not kept. Rows of totals are skipped, every sheet of a
    workbook with a `winner` column counts, hidden or not, and a formula gives the value last saved.
    Numbers files and workbooks with a password are not read.

    In a folder, a workbook and a CSV of one name count once, and the pool's own CSV is left out.
    Two files with the same seed and moves both count, with a warning. A match counts to the end of
    the line last visited, and a PGN game by its main line and recorded result. `where(file=...)`
    selects by file.

    A typed row has no events, and a game is left out of any figure that is not known for it. The
    ratings of one game are averaged first, since its players saw the same game. `dl.compare(...,
    on="rating")` compares two pools.
    """
    given = None if game is None else checked_game(game)
    disk.check_encoding(encoding)
    files, unread = ({FRAME: source}, "") if is_frame(source) else handed_in(source)
    if unread:
        warn(unread)
    faults: list[_FileFault] = []
    matches = _all_matches(files, given, encoding, faults)
    if given is None and not matches:
        told = _once_each(faults)
        raise BadFile(all_named(told, "\n")) if told else DesignLabError(_WHICH_GAME)
    game = given or _commonest([match.game for _, match in matches])
    whose = "the game given" if given else "the commonest game here"
    for name, match in matches:
        if usual_game(match.game) != usual_game(game):
            fault = (
                f"{name} is of {match.game!r}, but {whose} is {game!r}."
                f"{unseen_difference(match.game, game)} Move it out, or give each version of the "
                "rules a folder of its own."
            )
            faults.append((name, fault))
    matches = [
        (name, match) for name, match in matches if usual_game(match.game) == usual_game(game)
    ]
    sheets = _all_sheets(files, game, encoding, faults)
    rows = [row_of(0, match)._replace(file=name) for name, match in matches]
    if told := _once_each(faults):
        _report(told, skip_bad, bool(rows) or any(sheet.rows for sheet in sheets.values()))
    _warn_of_duplicates(matches)
    rows += _sheets_rows(sheets, rows)
    if not rows:
        name = FRAME if is_frame(source) else name_of(source)
        raise BadFile(f"{name} holds no games yet. Add a row for each.")
    # Bytes, DataFrames and some open files have no name.
    rows = [
        row._replace(number=number, file=None if row.file in (name_of(None), FRAME) else row.file)
        for number, row in enumerate(rows)
    ]
    recorded = {number: match for number, (_, match) in enumerate(matches)}
    return Results(start_of(recorded[0], game) if recorded else game, rows, matches=recorded)


def _all_matches(
    files: dict[str, Source], game: Game | None, encoding: str | None, faults: list[_FileFault]
) -> list[tuple[str, Match]]:
    matches = []
    for name, file in files.items():
        found: list[Match] = []
        problems: list[str] = []
        try:
            if ending_of(name) == ".pgn":
                text = read_text(file, LARGEST_PGN, encoding)
                found = games = games_in(text, name, game, "dl.pool")
                problems = games.problems
            elif ending_of(name) in MATCHES:
                found = [_saved_match(file, name, game)]
        except DesignLabError as error:
            problems = [str(error)]
        matches += [(name, match) for match in found]
        faults += [(name, problem) for problem in problems]
    return matches


def _saved_match(file: Source, name: str, game: Game | None) -> Match:
    fields = opened(read_text(file, LARGEST_FILE), name)
    if kind_of(fields) == SEEN:
        raise BadFile(
            f"{name} holds only what one seat saw. Ask for the whole match: on the Table, save "
            "once the game is over, or from the designer's seat. With dl.save, give no seat=."
        )
    if kind_of(fields) != MATCH:
        raise BadFile(f"{name} holds results, not a match. Move it out, and open it with dl.load.")
    match: Match = contents(fields, game, "dl.pool")
    return match


def _all_sheets(
    files: dict[str, Source], game: Game, encoding: str | None, faults: list[_FileFault]
) -> dict[str, TypedResults]:
    sheets: dict[str, TypedResults] = {}
    names_by_stem: dict[str, list[str]] = {}
    for name, file in files.items():
        if ending_of(name) not in MATCHES:
            names_by_stem.setdefault(stem_of(name).casefold(), []).append(name)
            try:
                sheets[name] = _sheet(file, name, game, encoding)
            except BadFile as fault:
                sheets[name] = TypedResults([], [str(fault)], [], False)
    for names in names_by_stem.values():
        if len(names) > 1 and any(ending_of(name) in WORKBOOKS for name in names):
            _keep_one_copy(names, sheets)
    faults += [(name, fault) for name, sheet in sheets.items() for fault in sheet.faults]
    return sheets


def _sheet(file: Source, name: str, game: Game, encoding: str | None) -> TypedResults:
    if is_frame(file):
        return frame_rows(file, name, game)
    content = workbook_or_text(file, name, encoding)
    if isinstance(content, bytes):
        return workbook_rows(content, name, game)
    return csv_rows(content, name, game)


def _keep_one_copy(names: list[str], sheets: dict[str, TypedResults]) -> None:
    """A workbook and the CSV saved from it are one sheet, and either may be the older."""
    games = {
        n: Counter((r.winner, r.reason, r.details, r.turns) for r in sheets[n].rows) for n in names
    }
    books = [name for name in names if ending_of(name) in WORKBOOKS and games[name]]
    # A workbook's unclear rows may be its newest, so no CSV stands in for it.
    unclear = [name for name in books if sheets[name].faults]
    whole = [
        name for name in names if games[name] and all(games[name] >= g for g in games.values())
    ]
    if not (best := unclear or whole or books):
        return
    for name in names:
        if name != best[0]:
            faults, lost = sheets.pop(name).faults, (games[name] - games[best[0]]).total()
            notice = f"{name} is left out, as another copy of {best[0]}"
            if faults and not games[name]:
                warn(f"{notice}. {faults[0]}")
            elif faults or games[name] != games[best[0]]:
                only = f" It has {counted(lost, 'game')} that {best[0]} lacks." if lost else ""
                fix = "Delete the older, or rename one to pool both."
                warn(f"{notice}, though they differ.{only} {fix}")


def _sheets_rows(sheets: dict[str, TypedResults], played: list[Row]) -> list[Row]:
    """The sheets' games, without any export of this very pool."""
    rows: list[Row] = []
    left_out = {}
    # Exports come last, when all that they may repeat is known.
    for name, sheet in sorted(sheets.items(), key=lambda pair: pair[1].is_export):
        own = [row._replace(file=row.file or name) for row in sheet.rows]
        only_here = _only_in_export(name, own, played + rows) if sheet.is_export and own else None
        if only_here is not None:
            # Or a file that was deleted or skipped would come back through it.
            warn(_left_out_notice(name, only_here))
        elif own:
            left_out[name] = sheet.left_out
            rows += own
    _warn_of_columns(left_out)
    return rows


def _report(faults: list[str], skip_bad: bool, has_others: bool) -> None:
    """All at once, so that they can be mended in one go."""
    told = all_named(faults, "\n")
    if not (skip_bad and has_others):
        raise BadFile(told + ("\nTo pool the rest, pass skip_bad=True." if has_others else ""))
    warn(f"These are left out:\n{told}")


def _once_each(faults: list[_FileFault]) -> list[str]:
    """Each fault, after the names of all the files that have it."""
    files: dict[str, dict[str, None]] = {}
    for name, fault in faults:
        rest = fault.removeprefix(name) if fault.startswith(name) else f": {fault}"
        files.setdefault(rest, {})[name] = None
    return [
        ("Each of " if len(names) > 1 and rest.startswith(" ") else "")
        + all_named(list(names))
        + rest
        for rest, names in files.items()
    ]


def _commonest(games: list[Game]) -> Game:
    """Rules that were loosened to read some of the files count as the usual ones."""
    ((usual, count),) = Counter(map(usual_game, games)).most_common(1)
    own, own_count = Counter(g for g in games if usual_game(g) == usual).most_common(1)[0]
    return own if own_count == count else usual


def _warn_of_duplicates(matches: list[tuple[str, Match]]) -> None:
    names_by_play: dict[object, list[str]] = {}
    for name, match in matches:
        line, _ = as_played(match)
        if len(line) == 1:
            continue
        play = (match.root.state, line[-1].seed, *(node.notation for node in line))
        names_by_play.setdefault(play, []).append(name)
    if copies := [listed(names) for names in names_by_play.values() if len(names) > 1]:
        warn(
            f"These have the same seed and moves, and each is counted: {all_named(copies, '; ')}. "
            "If both players handed in one game, delete a copy."
        )


def _warn_of_columns(left_out: dict[str, list[str]]) -> None:
    """One warning, however many sheets were copied from the same form."""
    if names := [name for name, columns in left_out.items() if columns]:
        columns = dict.fromkeys(column for name in names for column in left_out[name])
        warn(
            f"{listed(names)}: the results leave out {listed(columns)}. They keep only winner, "
            "turns, reason, every side's points, remark and a rating from 1 to 5. If a column is "
            "one of those, give it that heading."
        )


def _only_in_export(name: str, exported: Sequence[Row], pooled: Sequence[Row]) -> list[Row] | None:
    """The rows of the export called `name` that are not pooled. None if it is of another pool."""
    here = {row.file for row in pooled}
    placed = [row._replace(file=_found(row.file or "", name, here)) for row in exported]
    named = [row for row in placed if row.file is not None]
    # Another class may have handed in other games under the same names, so most must agree.
    if 2 * (_by_file(named) & _by_file(pooled)).total() <= len(named):
        is_same = Counter(map(_result, exported)) == Counter(map(_result, pooled))
        return [] if is_same and not named else None
    # A file that is here speaks for itself, even if it was corrected after the export.
    known = {row.file for row in named}
    renamed = Counter(_result(row) for row in pooled if row.file not in known)
    new = []
    for row, found in zip(exported, placed, strict=True):
        if found.file is None:
            renamed[_result(row)] -= 1
            if row.file == name or renamed[_result(row)] < 0:
                new.append(row)
    return new


def _left_out_notice(name: str, only_here: Sequence[Row]) -> str:
    notice = f"{name} is an export of this pool, so it is left out. Keep exports in another folder."
    if not only_here:
        return notice
    files = dict.fromkeys(row.file for row in only_here if row.file != name)
    sources = [f"from {all_named([str(file) for file in files])}"] if files else []
    if typed := sum(row.file == name for row in only_here):
        sources.append(f"{typed:,} typed into it")
    count = "1 row that is" if len(only_here) == 1 else f"{len(only_here):,} rows that are"
    return (
        f"{notice} It has {count} nowhere else in the pool, and so not counted: "
        f"{', and '.join(sources)}. To count such rows, delete all the others from {name}."
    )


def _found(file: str, export: str, here: set[str | None]) -> str | None:
    """Its name in this pool, which may have begun in a folder above or below the export's."""
    folders, path = export.split("/")[:-1], file.split("/")[-_DEEPEST:]
    above = ([*folders[:depth], *path] for depth in range(len(folders), 0, -1))
    below = (path[depth:] for depth in range(len(path)))
    return next((name for name in map("/".join, (*above, *below)) if name in here), None)


def _result(row: Row) -> _WinnerAndTurns:
    return row.winner, row.turns


def _by_file(rows: Sequence[Row]) -> Counter[tuple[str | None, _WinnerAndTurns]]:
    # The first release exported a PGN game that ended off the board with no winner.
    return Counter(
        (row.file, (None, row.turns) if ending_of(row.file or "") == ".pgn" else _result(row))
        for row in rows
    )
