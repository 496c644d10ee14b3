"""Reading a PGN file into matches."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import islice

from designlab.core.displayed import Displayed
from designlab.core.errors import DesignLabError, quoted, warn
from designlab.core.game.game import Game
from designlab.core.game.game_differences import DRAW_RULES
from designlab.core.play.match import Match
from designlab.core.play.recorded_result import RESULTS, plain_result, result_of
from designlab.disk import MEGABYTE, BadFile, Source, as_text, name_of, read_text
from designlab.display.page import DataTable, Page, note, paragraph
from designlab.display.pages import page_for
from designlab.files.json.game import checked_game, game_from, needs_code
from designlab.files.json.match import ratings_from, reached
from designlab.files.json.plain_json import Fields, parsed
from designlab.files.pgn.movetext import NULL_MOVES, Movetext, read_seed
from designlab.files.pgn.tags import OWN_TAGS, usual_name
from designlab.files.pgn.tokens import GameText, count_moves, split_games
from designlab.games import bomb_drop, chess
from designlab.rules import NullMoves

LARGEST_PGN = 5 * MEGABYTE
# Each move keeps its state, of some 4 KB, and a kernel on Binder may have only 1 GB.
MOST_MOVES = 200_000
_VARIANTS = {
    "": chess, "chess": chess, "standard": chess, "normal": chess, "classical": chess,
    "fromposition": chess, "bombdrop": bomb_drop,
}  # fmt: skip
_MOST_SHOWN = 20
_READ = "dl.read_pgn"


class Games(Displayed, list[Match]):
    """The matches of a PGN file. `problems` says why any other game in it was left out."""

    def __init__(self) -> None:
        self.problems: list[str] = []


@page_for.register(Games)
def _games_page(games: Games) -> Page:
    heads = ("White", "Black", "Event", "Date", "Result")
    rows = [
        [str(index), *(match.tags.get(head, "") for head in heads), str(turns_played(match))]
        for index, match in enumerate(games[:_MOST_SHOWN])
    ]
    more = len(games) - len(rows)
    return Page(
        content=[
            DataTable(["Index", *heads, "Turns"], rows, texts=6),
            note(f"And {more:,} more." if more else ""),
            *(paragraph(f"Left out: {problem}") for problem in games.problems[:_MOST_SHOWN]),
        ]
    )


def turns_played(match: Match) -> int:
    return len({node.turn_played for node in match.line() if node.action is not None})


def read_pgn(
    source: Source, game: Game | None = None, *, skip_bad: bool = False, encoding: str | None = None
) -> Games:
    """The games of a PGN file as a list of Matches, each at the end of its main line.

    source: a path, an open file, or the PGN itself.
    game: the game with its house rules, for a file that was written with them.
    skip_bad: leave out a game that cannot be read, with a warning, instead of raising.
    encoding: that of a file which is not UTF-8, such as "cp1251".

    It reads chess and Bomb Drop. Variations become branches, and tags go in `match.tags`. Each node
    has its `comment` and `nags`. `[%clk]` gives a node its `times`, but the game stays untimed.

    It takes FEN tags (also with rights as HAha), null moves (-- or Z0), UCI moves (also castling
    as e1h1), `;` comments, bare quotes in a tag, text between games, and play past an automatic
    draw. A new game starts at its tags, after a result, or where a line starts again from move 1.
    A comment between two games goes to the second if a blank line comes before it, or if it
    stands on the line above the second's start.

    A result that the position does not explain stays in `tags["Result"]`, and `match.outcome` is
    None, so you can play on. It belongs to the end of the file's main line, wherever the cursor
    goes. `dl.pool` counts it, with the reason in the Termination tag. A rerun keeps it only if
    every turn up to there goes the same way.

    It warns in these cases, and goes by:

    the Result tag is not the result after the moves    the one after the moves, unless that is *
    the result is not that of the last position         the position
    a game with tags stops with no result               the moves that are there, and the tag
    move numbers go back, or start past 1 with no FEN   the moves, in their order
    a game ends with two different results              the second
    """
    if isinstance(source, str) and _is_pgn_itself(source):
        name, text = "The text", as_text(source, LARGEST_PGN, "The text", encoding)
    else:
        name, text = name_of(source), read_text(source, LARGEST_PGN, encoding)
    games = games_in(text, name, None if game is None else checked_game(game))
    if games.problems:
        others = len(games.problems) - 1
        said = games.problems[0] + (f" {others:,} more cannot be read either." if others else "")
        if not skip_bad:
            advice = f" To get the other {len(games):,}, pass skip_bad=True." if games else ""
            raise BadFile(said + advice)
        warn(f"{said} See .problems for what was left out.")
    return games


def games_in(text: str, name: str, game: Game | None, call: str = _READ) -> Games:
    games, doubts = Games(), list[str]()
    for entry in _all_entries(text, name):
        try:
            games.append(entry.played(game, doubts.append, call))
        except BadFile as error:
            games.problems.append(str(error))
    if doubts:
        more = [f"And {len(doubts) - _MOST_SHOWN:,} more."] * (len(doubts) > _MOST_SHOWN)
        warn("\n".join(doubts[:_MOST_SHOWN] + more))
    return games


@dataclass(frozen=True)
class Entry:
    """One game of a file, not yet played through."""

    file: str
    number: int
    written: GameText

    @property
    def title(self) -> str:
        tags = self.written.tags
        facts = [_players(self.written), *(tags.get(name, "") for name in ("Event", "Result"))]
        return ", ".join(fact[:90] for fact in facts if fact.strip("?*")) or "Untitled"

    def needs_code(self) -> bool:
        record = _folded_tags(self.written).get("designlab")
        return record is not None and needs_code(parsed(record, "The Designlab tag"))

    def match(self, game: Game | None) -> Match:
        """This game alone, from a file whose moves have not been counted."""
        if count_moves(self.written.text, MOST_MOVES)[0] >= MOST_MOVES:
            raise BadFile(
                f"{self._where}, line {self.written.line}: It is over the limit of "
                f"{MOST_MOVES:,} moves. Shorten it."
            )
        return self.played(game, warn)

    def played(self, game: Game | None, doubt: Callable[[str], None], call: str = _READ) -> Match:
        """`call` is the function that an error tells the user to try again."""
        try:
            match = _match(self.written, game, call)
        except _Fault as fault:
            raise BadFile(f"{self._where}, line {fault.line}: {fault}") from None
        for said in _doubts(self.written, match):
            doubt(f"{self._where}: {said}")
        return match

    @property
    def _where(self) -> str:
        players = f" ({names})" if (names := _players(self.written)) else ""
        return f"{self.file}, game {self.number}{players}"


def _doubts(written: GameText, match: Match) -> Iterator[str]:
    """What suggests that the game as read is not the game as played."""
    tagged, closing = plain_result(_folded_tags(written).get("result", "")), written.result
    result = closing if closing in RESULTS else tagged
    outcome = match.node.outcome
    if tagged and closing and tagged != closing:
        yield (
            f"its Result tag says {tagged}, but its moves end with {closing}. "
            f"{result} was kept, so check that it is right."
        )
    if outcome is not None:
        if result in RESULTS and result != (ruled := result_of(match.game, outcome)):
            yield (
                f"its Result is {result}, but its moves end in {ruled} ({outcome.reason}), "
                "which is what counts."
            )
    elif not closing and written.tags and (written.is_last or tagged):
        yield (
            "it may be cut off, since its moves end with no result. If it is whole, end it with "
            "1-0, 0-1, 1/2-1/2 or *."
        )
    if written.doubt:
        yield f"{written.doubt}. Check that each game has one result, and a blank line after it."


def entries(text: str, name: str) -> Iterator[Entry]:
    number = 0
    for number, written in enumerate(split_games(text, name), 1):
        yield Entry(name, number, written)
    if not number:
        start = text.strip()[:200]
        why = f"it starts with {quoted(start)}" if start else "it is empty"
        advice = "Open a saved match with dl.load" if start[:1] == "{" else "PGN reads 1. e4 e5"
        raise BadFile(f"{name} is not PGN: {why}. {advice}.")


def _all_entries(text: str, name: str) -> list[Entry]:
    moves, line = count_moves(text, MOST_MOVES)
    if moves <= MOST_MOVES:
        # A game's start takes as much memory as a move.
        found = list(islice(entries(text, name), MOST_MOVES - moves + 1))
        if moves + len(found) <= MOST_MOVES:
            return found
        line = found[-1].written.line
    raise BadFile(
        f"{name} is over the limit of {MOST_MOVES:,} moves by line {line:,}. Split it up."
    )


class _Fault(Exception):
    def __init__(self, line: int, message: object, *, is_past_a_draw: bool = False) -> None:
        super().__init__(str(message))
        self.line, self.is_past_a_draw = line, is_past_a_draw


def _match(written: GameText, given: Game | None, call: str) -> Match:
    if written.fault:
        raise _Fault(*written.fault)
    tags = _folded_tags(written)
    try:
        game = _game(tags, given, call)
    except DesignLabError as error:
        raise _Fault(written.tag_lines.get("variant", written.line), error) from None
    is_usual = given is None or given in map(_standard, ("chess", "bombdrop"))
    is_foreign = is_usual and "designlab" not in tags
    if is_foreign and any(t.kind == "word" and t.text in NULL_MOVES for t in written.tokens):
        game = game.with_rules(NullMoves())
    try:
        return _played(written, tags, game)
    except _Fault as fault:
        if not is_foreign or not fault.is_past_a_draw:
            raise
    # People play on in dead positions, and no draw was automatic before 2014.
    return _played(written, tags, game.without(*DRAW_RULES))


def _game(tags: dict[str, str], given: Game | None, call: str) -> Game:
    if "designlab" in tags:
        return game_from(parsed(tags["designlab"], "The Designlab tag"), given, call)
    if given is not None:
        return given
    variant = re.sub(r"[\W_]", "", tags.get("variant", "").lower())
    if variant not in _VARIANTS:
        raise DesignLabError(
            f"The variant {quoted(tags['variant'])} is not supported. "
            "Standard chess and Bomb Drop are."
        )
    return _standard(variant)


@cache
def _standard(variant: str) -> Game:
    return _VARIANTS[variant]()


def _played(written: GameText, tags: dict[str, str], game: Game) -> Match:
    line = written.tag_lines.get("fen", written.line)
    try:
        if not (fen := tags.get("fen")):
            start = game.start()
        else:
            start = reached(game, fen) if "designlabreached" in tags else game.position(fen)
        line = written.tag_lines.get("seed", written.line)
        match = Match(start, read_seed(tags.get("seed", "0")) if game.ruleset.has_dice() else 0)
        if given := tags.get("designlabratings"):
            line, where = written.tag_lines.get("designlabratings", line), "The ratings' tag"
            match.ratings = ratings_from(Fields(parsed(given, where), where))
    except DesignLabError as error:
        raise _Fault(line, error) from None
    for name, value in written.tags.items():
        if name.lower() not in OWN_TAGS:
            match.tags[usual_name(name)] = value.strip()
    movetext = Movetext(match)
    try:
        for token in written.tokens:
            movetext.take(token)
        movetext.finish()
    except DesignLabError as error:
        raise _Fault(movetext.line, error, is_past_a_draw=movetext.is_drawn) from None
    tagged = plain_result(match.tags.get("Result", ""))
    closing = written.result if written.result in RESULTS else tagged
    result, end = movetext.result or (closing, match.node)
    if result in RESULTS:
        match.tags["Result"], match._result_at = result, end
    return match


def _folded_tags(written: GameText) -> dict[str, str]:
    # Text pasted from a page or a mail may have no-break spaces, which JSON does not allow.
    return {name.lower(): " ".join(value.split()) for name, value in written.tags.items()}


def _players(written: GameText) -> str:
    names = [written.tags.get(side, "?")[:40] for side in ("White", "Black")]
    return "" if names == ["?", "?"] else " – ".join(names)


def _is_pgn_itself(text: str) -> bool:
    # A Windows path typed without its r may hold a line end, as "D:\new.pgn" does.
    if "\n" in text.strip() and not re.fullmatch(r"(?i)[^\[{;]{1,260}\.(pgn|txt)", text):
        return True
    starts_like_pgn = re.match(
        r"[\s\ufeff]*(\[|\{|1\s*\.\s*\w{1,2}[1-8]\S{0,5}(\s|$)|[a-h][34]\s)", text
    )
    return bool(starts_like_pgn) and not re.search(r"(?i)\.(pgn|txt)$", text)
