"""The results of games that people played, typed into a spreadsheet, a row for each."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from designlab import spreadsheet
from designlab.core.errors import listed, nearest, quoted, warn
from designlab.core.game.game import Game
from designlab.core.play.ratings import BEST, LONGEST_REMARK, WORST, with_rating
from designlab.core.players.outcome import Outcome
from designlab.core.players.sides import Sides
from designlab.disk import BadFile
from designlab.experiments.results.rows import NO_REASON, UNFINISHED, Row, details_of
from designlab.experiments.results.tables import as_written
from designlab.experiments.run.plan import MOST_TURNS
from designlab.files.pool.typed_points import PointColumns, point_headings
from designlab.spreadsheet import SheetRow, Worksheet, heading, plain

_DRAW = "draw"
_HEADINGS = {
    **dict.fromkeys(["winner", "result", "outcome", "who won", "won by", "winning side"], "winner"),
    **dict.fromkeys(["who won the game", "which side won", "which player won"], "winner"),
    **dict.fromkeys(["winners", "winning team", "which team won", "did you win"], "winner"),
    **dict.fromkeys(["how many turns", "total turns", "turns taken", "no. of turns"], "turns"),
    **dict.fromkeys(["turns", "turn", "turn count", "number of turns", "plies"], "turns"),
    **dict.fromkeys(["reason", "ending", "how it ended", "termination"], "reason"),
}
_UNCLEAR_LENGTHS = ("moves", "rounds", "length", "number of moves")
_NOBODY_WON = {
    **dict.fromkeys(["draw", "drawn", "tie", "tied", "stalemate", "1/2-1/2", "0.5-0.5"], _DRAW),
    **dict.fromkeys([UNFINISHED, "not finished", "abandoned", "*"], UNFINISHED),
    **dict.fromkeys(["dnf", "did not finish", "didn't finish", "didn’t finish"], UNFINISHED),
}
_ALL = "(everyone|everybody|all|we all|both|all players)"
_ALL_LOST = re.compile(rf"{_ALL} (lost|loses?)|loss for all")
_ALL_WON = re.compile(rf"{_ALL} (won|wins?)")
# For a side with no rival.
_LOST = "lost|loses?|loss|defeat|no|nobody|(the )?game( won| wins)?"
_WON = "won|wins?|victory|yes"
_NUMBERED = {
    spelling: f"player {number}"
    for number, word in enumerate(("one", "two", "three", "four", "five", "six"), 1)
    for spelling in (f"p{number}", f"p {number}", f"player {word}")
}
_NOT_KNOWN = ("", "?", "-", "n/a", "na", "#n/a", "nan", "null", "none", "unknown")
# `Results.to_csv` writes these, and leaves the winner of a draw empty.
_OUR_OWN = {"game", "winner", "reason", "turns", "seed"}
_SUMMARY = re.compile(r"(averages?|avg|mean|median|totals?|sum)( (of )?(turns|length|games))?")
_NUMBERING = re.compile(r"((game|match|row) ?)?(no|nr|number|id)?")


class TypedResults(NamedTuple):
    """What a sheet holds.

    faults: why each of the other rows is unclear.
    left_out: the columns that hold something which no Row keeps.
    is_export: whether `to_csv` wrote it, of games that people played.
    """

    rows: list[Row]
    faults: list[str]
    left_out: list[str]
    is_export: bool


def _headings(game: Game, with_names: bool) -> list[str]:
    return [*_HEADINGS, *point_headings(game.equipment.sides, with_names)]


def _table(read: Callable[[Collection[str]], Worksheet], game: Game) -> Worksheet:
    """Names make a header only where nothing else does, since a game's row has them too."""
    table = read(_headings(game, with_names=False))
    return table if _is_headed(table, game) else read(_headings(game, with_names=True))


def _is_headed(table: Worksheet, game: Game) -> bool:
    return not set(map(heading, table.header.cells)).isdisjoint(_headings(game, with_names=False))


def csv_rows(text: str, name: str, game: Game) -> TypedResults:
    return _typed(_table(partial(spreadsheet.table_in, text, name), game), name, game)


def frame_rows(frame: Any, name: str, game: Game) -> TypedResults:
    return _typed(_table(partial(spreadsheet.table_in_frame, frame, name), game), name, game)


def workbook_rows(content: bytes, name: str, game: Game) -> TypedResults:
    """The games of every sheet that has a column of winners."""
    tables = spreadsheet.tables_in_workbook(content, name, _headings(game, with_names=False))
    if not any(_is_headed(table, game) for table in tables.values()):
        tables = spreadsheet.tables_in_workbook(content, name, _headings(game, with_names=True))
    titles = [
        title
        for title, table in tables.items()
        if any(_HEADINGS.get(heading(cell)) == "winner" for cell in table.header.cells)
    ]
    # Beside sheets with winners, one of points alone may well be a summary.
    sides = game.equipment.sides
    scored = [t for t, table in tables.items() if PointColumns(table.header, sides, True).columns]
    titles = titles or scored or list(tables)[:1]
    whole = TypedResults([], [], [], True)
    for title in titles:
        where = f"{name}, sheet {quoted(title)}" if len(tables) > 1 else name
        try:
            sheet = _typed(tables[title], where, game)
        except BadFile as fault:
            sheet = TypedResults([], [str(fault)], [], False)
        whole = TypedResults(
            whole.rows + sheet.rows,
            whole.faults + sheet.faults,
            whole.left_out + sheet.left_out,
            whole.is_export and sheet.is_export,
        )
    if whole.rows and (others := [quoted(title) for title in tables if title not in titles]):
        warn(f"{name}: sheets with no column headed 'winner' are left out: {listed(others)}.")
    return whole


def _typed(table: Worksheet, name: str, game: Game) -> TypedResults:
    """A Row for each game. None is guessed at."""
    header, lines, separator = table
    columns = _ColumnMeanings(header, name, game.equipment.sides)
    columns.find_ratings(lines)
    rows: list[Row] = []
    faults, games = [], []
    for line in [header, *lines] if separator else []:
        if columns.has_unclosed_quote(line, separator):
            advice = "If that cell is a note, put it on one line."
            raise BadFile(f"{spreadsheet.unclosed_quote(name, line.number)} {advice}")
    for line in lines:
        try:
            if not (columns.is_unused(line) or columns.is_summary(line)):
                rows.append(columns.row(len(rows), line))
                games.append(line)
        except BadFile as fault:
            faults.append(f"{name}, row {line.number}: {fault}")
    # Only bots' games have seeds.
    is_export = columns.is_ours and not all(columns.cell(line, "seed") for line in games)
    return TypedResults(rows, faults, columns.left_out(games), is_export)


class _ColumnMeanings:
    """What each column means."""

    def __init__(self, header: SheetRow, name: str, sides: Sides) -> None:
        self.sides, self.titles = sides, header.cells
        self.players = [str(player) for player in sides.players]
        self.names = [*self.players, *dict(sides.teams), *filter(None, [sides.neutral])]
        self.headings = [heading(cell) for cell in header.cells]
        self.is_ours = _OUR_OWN.issubset(self.headings)
        self.columns: dict[str, int] = {}
        where = f"{name}, row {header.number}"
        for meaning in dict.fromkeys(_HEADINGS.values()):
            found = [at for at, text in enumerate(self.headings) if _HEADINGS.get(text) == meaning]
            found = [at for at in found if self.headings[at] == meaning] or found
            if len(found) > 1:
                raise spreadsheet.rival_columns(where, (header.cells[at] for at in found), meaning)
            if found:
                self.columns[meaning] = found[0]
        if self.is_ours and "file" in self.headings:
            self.columns["file"] = self.headings.index("file")
        if self.is_ours and "result" in self.headings:
            self.columns["result"] = self.headings.index("result")
        # Beside a winner, a column headed by a player alone says who sat there.
        self.points = PointColumns(header, sides, may_be_bare="winner" not in self.columns)
        self.columns |= {f"points of {who}": at for who, at in self.points.columns.items()}
        if "winner" not in self.columns and not self.points.columns:
            raise BadFile(
                f"{name} has no column headed 'winner': {spreadsheet.row_in_words(header)}. Put a "
                "row above the games with the headings winner and, if you have them, turns and "
                "reason."
            )
        for text in self.headings:
            if text in _UNCLEAR_LENGTHS and "turns" not in self.columns:
                raise BadFile(
                    f"{where}: {text!r} may count each player's turn, or a turn of each. Count "
                    "each player's, and head the column 'turns'."
                )
            close = nearest(text, {"turns", "reason"} - self.columns.keys(), 0.8)
            if close is not None and text != "season":
                raise BadFile(f"{where}: is {text!r} meant to be {close!r}? Rename it either way.")

    def find_ratings(self, lines: list[SheetRow]) -> None:
        """A column headed "rating" may hold a chess player's, so it counts only if all fit."""
        games = [line for line in lines if not self.is_summary(line)]
        if "rating" in self.headings:
            cells = [self.cell(line, "rating") for line in games]
            if all(plain(cell) in _NOT_KNOWN or _stars(cell) for cell in cells):
                self.columns["rating"] = self.headings.index("rating")
        for title in [text for text in self.headings if text in ("remark", "remarks")][:1]:
            if all(len(self.cell(line, title)) <= LONGEST_REMARK for line in games):
                self.columns["remark"] = self.headings.index(title)

    def cell(self, line: SheetRow, title: str) -> str:
        return dict(enumerate(line.cells)).get(self.headings.index(title), "")

    def left_out(self, games: list[SheetRow]) -> list[str]:
        """The filled columns that mean nothing here, apart from one that numbers the rows."""
        filled: dict[int, list[str]] = {}
        for line in games:
            for at, cell in enumerate(line.cells):
                if cell and at not in self.columns.values():
                    filled.setdefault(at, []).append(cell)
        return [
            quoted(self.titles[at]) if self.titles[at] else f"column {at + 1} (no heading)"
            for at, cells in sorted(filled.items())
            if self.headings[at] not in map(plain, self.players)
            and not (_NUMBERING.fullmatch(self.headings[at]) and _counts_up(cells))
        ]

    def is_unused(self, line: SheetRow) -> bool:
        """Whether it is a row that was numbered beforehand and never filled in."""
        (at, cell), *others = [(at, cell) for at, cell in enumerate(line.cells) if cell]
        return not others and cell.isdecimal() and at < min(self.columns.values())

    def is_summary(self, line: SheetRow) -> bool:
        """Whether it starts with a label such as "Average", and names no winner."""
        label = next(filter(None, line.cells))
        if not _SUMMARY.fullmatch(heading(label)) or plain(label) in map(plain, self.players):
            return False
        winner = dict(enumerate(line.cells)).get(self.columns.get("winner", -1), "")
        if winner == label:
            return line.cells.count(label) == 1
        return re.fullmatch(r"#.*|[\d.,% ]*", winner) is not None

    def has_unclosed_quote(self, line: SheetRow, separator: str) -> bool:
        """Whether a cell runs on into what reads as another row, as between two stray marks."""
        for cell in line.cells:
            for text in cell.split("\n")[1:]:
                if separator in text:
                    with suppress(BadFile):
                        self.row(0, SheetRow(0, [part.strip() for part in text.split(separator)]))
                        return True
        return False

    def row(self, number: int, line: SheetRow) -> Row:
        if any(line.cells[len(self.headings) :]):
            raise BadFile(
                f"{quoted(line.cells)} has more cells than there are headings. Give each column "
                "a heading, and put quotation marks round a cell that holds a comma."
            )
        cells = dict(enumerate(line.cells))
        typed = {meaning: cells.get(at, "") for meaning, at in self.columns.items()}
        reason = plain(typed.get("reason", ""))
        reason = NO_REASON if reason in _NOT_KNOWN else reason
        implied = _NOBODY_WON.get(reason)
        points = self.points.read(cells)
        # An export has no winner where several won or all lost, and says so in words.
        typed["winner"] = typed.get("winner") or typed.get("result", "")
        result: str | list[str] | dict[str, float]
        if self.is_ours and points and re.search(r" scores? [-\d.e+]+$", typed.get("result", "")):
            result = points
        elif typed["winner"]:
            result = self._winners(typed["winner"], cells)
        elif points and not implied:
            result = points
        elif implied or (self.is_ours and plain(typed["reason"]) not in _NOT_KNOWN):
            result = implied or _DRAW
        else:
            raise BadFile(f"the winner is empty. {self._choices()}, or delete the row.")
        # In our own export the reason is the game's, and a stalemate may well have a winner.
        if implied not in (None, result) and not (self.is_ours and reason != UNFINISHED):
            raise BadFile(
                f"the winner is {quoted(typed['winner'])}, but the reason is "
                f"{quoted(typed['reason'])}. Correct one of them."
            )
        if result == UNFINISHED:
            reason = UNFINISHED
        elif reason == NO_REASON and plain(typed["winner"]) == "stalemate":
            reason = "stalemate"
        outcome = self._outcome(result, reason, points)
        winner = None if outcome is None else outcome.winner
        file = as_written(typed.get("file", "")) or None
        stars, remark = _stars(typed.get("rating", "")), as_written(typed.get("remark", ""))
        turns, ratings = _turns(typed.get("turns", "")), with_rating((), stars, remark, None)
        return Row(
            number, winner, reason, turns, file=file, ratings=ratings, details=details_of(outcome)
        )

    def _outcome(self, result: object, reason: str, points: dict[str, float]) -> Outcome | None:
        if result == UNFINISHED:
            return None
        named = Outcome(None if result == _DRAW else result, reason).among(self.sides)
        if not points or result is points:
            return named
        ranked = Outcome(points, reason).among(self.sides)
        # A winner who is not the highest won some other way, as where the lowest score wins.
        is_highest = (ranked.winners, ranked.drawn) == (named.winners, named.drawn)
        if is_highest and self.sides.count > 1:
            return ranked
        return Outcome(None if named.drawn else result, reason, scores=points).among(self.sides)

    def _winners(self, cell: str, cells: dict[int, str]) -> str | list[str]:
        """What `_result` gives, or a list of several winners. It is empty if all lost."""
        word = " ".join(plain(cell).rstrip(".!").split())
        if word not in map(plain, self.names):
            if _ALL_LOST.fullmatch(word):
                return []
            if _ALL_WON.fullmatch(word):
                return list(self.sides.names)
            if self.sides.count == 1:
                own = "|".join(re.escape(plain(name)) for name in self.sides.names)
                if re.fullmatch(rf"((we|i|(the )?(team|players)|{own}) )?({_LOST})", word):
                    return []
                if re.fullmatch(rf"((we|i|(the )?(team|players)|{own}) )?({_WON})", word):
                    return self.sides.names[0]
        try:
            return self._result(cell, cells)
        except BadFile:
            parts = [part for part in re.split(r"[,;&+/]| and ", word) if part.strip()]
            # In a duel, two names may as well be a draw, or the pair who played.
            if len(parts) < 2 or self.sides.is_duel:
                raise
            winners = [self._result(part, cells) for part in parts]
            if not set(winners) <= set(self.names):
                raise
            return winners

    def _result(self, cell: str, cells: dict[int, str]) -> str:
        """A player's or a side's name, or one of the two ways in which nobody wins."""
        word = re.sub(r" (wins?|won)$", "", plain(cell).rstrip(".!"))
        people = {self.headings[at]: plain(text) for at, text in cells.items() if text}
        meant = {
            player
            for player in self.names
            if _squeezed(word.removeprefix("team ")) == _squeezed(plain(player))
            or _squeezed(word) == _squeezed(plain(player))
            or _NUMBERED.get(word) == plain(player)
            or people.get(plain(player)) == word
        }
        if nobody := _NOBODY_WON.get(word) or _NOBODY_WON.get(_squeezed(word)):
            meant.add(nobody)
        if self.sides.is_duel and _squeezed(word) in ("1-0", "0-1"):
            meant.add(self.players[word.startswith("0")])
        if not meant and len(word) == 1:
            meant = {each for each in (*self.names, _DRAW) if plain(each).startswith(word)}
            # Under "result", a W may be a win and a 1 a score.
            if self.headings[self.columns["winner"]] in ("result", "outcome"):
                meant = set() if word == "w" else meant
            else:
                meant |= {each for each in self.players if plain(each).endswith(f" {word}")}
        if len(meant) == 1:
            return meant.pop()
        doubt = f"could be {listed(sorted(meant), 'or')}" if meant else "does not say who won"
        raise BadFile(f"{quoted(cell)} {doubt}. {self._choices()}.")

    def _choices(self) -> str:
        sides = self.sides
        names = ["won", "lost"] if sides.count == 1 else [*sides.names]
        names += filter(None, [sides.neutral])
        names += ["everyone lost"] * (sides.count > 1 and not sides.is_duel)
        return f"Write {listed([*names, _DRAW, UNFINISHED], 'or', most=12)}"


def _counts_up(cells: list[str]) -> bool:
    numbers = [int(cell) for cell in cells if re.fullmatch(r"[0-9]{1,9}", cell)]
    return len(numbers) == len(cells) and numbers == sorted(set(numbers))


def _stars(cell: str) -> float | None:
    """From "4", "3,5", "4/5" or "4 stars". None if it is no rating."""
    found = re.fullmatch(rf"([0-9](?:[.,][0-9]+)?) ?(?:/ ?{BEST}|stars?)?", plain(cell))
    stars = float(found[1].replace(",", ".")) if found else 0
    return stars if WORST <= stars <= BEST else None


def _squeezed(text: str) -> str:
    return text.replace(" ", "")


def _turns(cell: str) -> int | None:
    text = plain(cell)
    if text in _NOT_KNOWN:
        return None
    text = re.sub(r" ?turns?$", "", text).removeprefix("+")
    # 1,200 can only be thousands, since turns are whole. 1,000 could be either.
    if re.fullmatch(r"[1-9]\d{0,2}( \d{3}|[,.'’](?!000)\d{3})", text):
        text = re.sub(r"\D", "", text)
    whole = re.fullmatch(r"(\d{1,9})([.,](?!000$)0*)?", text)
    if whole is None or int(whole[1]) > MOST_TURNS:
        raise BadFile(
            f"{quoted(cell)} is not a plain number of turns. Write a whole number up to "
            f"{MOST_TURNS}, in digits alone, or leave it empty."
        )
    return int(whole[1])
