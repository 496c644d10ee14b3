"""Splitting PGN into games and their tokens, in one pass and with no knowledge of chess."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from designlab.core.play.recorded_result import WRITTEN_RESULT, plain_result
from designlab.disk import BadFile
from designlab.files.pgn.comments import GLYPHS
from designlab.files.pgn.tags import NAME, QUOTES, ROSTER, rejoined, usual_name

_END = r"(?![^\s{}()\[;])"
# Possessive throughout, so that no input makes it go back over the same text.
_NOT_MOVES = rf"""
    (?P<tag>\[[^\S\n]*+(?P<name>{NAME})(?P<value>
        [^\S\n]*+"(?:[^"\\\n]|\\.)*+"[^\S\n]*+(?=\])
        |[^\S\n]*+"(?:(?!"\]|\[\w{{1,80}}+\ *+")[^\n]){{0,255}}+"(?=\])  # with bare quotes inside
        |[^\]\n]*+)(?P<shut>\])?)
    |(?P<comment>\{{(?P<words>
        [^{{}}\n]*+\{{[^{{}}\n]*+\}}[^{{}}\n\[;]*+(?=\}})  # with a pair of braces inside
        |(?:[^}}\n]++|\n(?!\[Event\ "))*+)(?P<closed>\}}(?:\ *+\}})*+)?)
    |(?P<remark>;[^\n]*+)
"""
_TOKEN = re.compile(
    rf"""
    (?P<skip>^%[^\n]*+|\n|[^\S\n]++|[,\u200b]|[.…]++|\([=D]\)|(?:e\.?p|mate|check(?:mate)?)\.?{_END})
    |(?P<aside>\[\ *+[0-9]{{1,6}}+\.[^\[\]]{{0,2000}}+\]?)
    |{_NOT_MOVES}
    |(?P<html></?[a-z!][^<>\n]{{0,200}}+>|&(?:quot|nbsp);)
    |(?P<open>\()|(?P<close>\))
    |(?P<result>(?P<score>{WRITTEN_RESULT})[.,!]?{_END}(?:\ *+\((?P<how>[^\d()\n]{{1,80}}+)\))?)
    |(?P<ending>(?:(?:white|black)\ )?resign(?:s|ed)|draw(?:n|\ agreed)?)
        (?=[.,]?\s*+{WRITTEN_RESULT})
    |(?P<number>[0-9]{{1,6}}+(?:[.…]++|{_END}))
    |(?P<nag>\$[0-9]{{1,3}}+)
    |(?P<word>(?:e\.p|(?!(?<=\#)[01])[^\s{{}}()\[;$,<.…])++(?:\([QRBN]\)[+\#]?)?|.)
    """,
    re.VERBOSE | re.MULTILINE | re.IGNORECASE,
)
_MOVE = re.compile(
    rf"(?P<move>(?:[^\W\d]|--|0-0|0000|@@@@)[^\s{{}}()\[;$,<.…]*+)|^%[^\n]*+|{_NOT_MOVES}",
    re.VERBOSE | re.MULTILINE | re.IGNORECASE,
)
_FIRST_MOVE = re.compile(r"1(?:\.|(?=\s))\s*+(?![.…])")
_PLAYED = re.compile(r"\[%(?:roll|forced|choose|end)\s")
_LOOKS_LIKE_A_MOVE = re.compile(r"(?i)[o0]-?[o0].*|\S{0,4}[a-z][0-9]\S{0,6}")


class PgnToken(NamedTuple):
    kind: str
    text: str
    line: int


@dataclass
class GameText:
    """One game as written. `fault` is a mistake in its punctuation, with the line."""

    line: int
    text: str = ""
    tags: dict[str, str] = field(default_factory=dict)
    tag_lines: dict[str, int] = field(default_factory=dict)
    tokens: list[PgnToken] = field(default_factory=list)
    result: str = ""
    fault: tuple[int, str] | None = None
    has_moves: bool = False
    first_word: str = ""
    depth: int = 0
    # The words of the main line, its last move number, and the words before that number.
    plies: int = 0
    number: int = 0
    plies_before: int = 0
    # The first sign that two games have run together, or that one has been split.
    doubt: str = ""
    is_last: bool = False

    def is_prose(self) -> bool:
        """Whether this is only text around the games, such as a title or a signature."""
        return not self.tags and not _LOOKS_LIKE_A_MOVE.fullmatch(self.first_word)


def count_moves(text: str, most: int) -> tuple[int, int]:
    """The moves and rolls, and the line at which they pass `most`. Far quicker than splitting."""
    count = 0
    for found in _MOVE.finditer(text):
        count += 1 if found.lastgroup == "move" else len(_PLAYED.findall(found[0]))
        if count > most:
            return count, 1 + text.count("\n", 0, found.start())
    return count, 0


def split_games(text: str, name: str) -> Iterator[GameText]:
    """Without the text around them. Comments in that text go to the next game, or the last."""
    last, loose = None, list[PgnToken]()
    for part in _parts(text, name):
        if part.is_prose():
            loose += [token for token in part.tokens if token.kind == "comment"]
            continue
        if last is not None:
            yield last
        part.tags, part.tokens = rejoined(part.tags), loose + part.tokens
        last, loose = part, []
    if last is not None:
        last.tokens, last.is_last = last.tokens + loose, True
        yield last


def _parts(text: str, name: str) -> Iterator[GameText]:
    game, line, start = GameText(1), 1, 0
    # The line ends since the last token, and those before each comment since the last other one.
    breaks, gaps = 0, list[int]()
    for found in _TOKEN.finditer(text):
        kind = found.lastgroup or ""
        if kind == "html":
            raise BadFile(
                f"{name} has HTML ({found[0][:30]} on line {line}) where PGN belongs. "
                "Download the PGN itself, not the page that shows it."
            )
        if kind != "skip":
            if _starts_another(game, kind, found, max([breaks, *gaps[:9]])):
                heading = _taken_heading(game, gaps, breaks)
                game.text, start = text[start : found.start()], found.start()
                yield game
                game = GameText(line, tokens=heading)
            _add(game, kind, found, line)
            if kind in ("comment", "remark"):
                gaps.append(breaks)
            else:
                gaps.clear()
        line += found[0].count("\n")
        breaks = breaks + (found[0] == "\n") if kind == "skip" else 0
    game.text = text[start:]
    yield game


def _starts_another(game: GameText, kind: str, found: re.Match[str], breaks: int) -> bool:
    if kind == "tag":
        name = usual_name(found["name"])
        leads = name == "Event" or (name in ROSTER and breaks > 1)
        is_second = leads and name.lower() in game.tag_lines
        return game.has_moves or bool(game.result or game.fault) or is_second
    if kind == "number" and game.has_moves and game.is_prose():
        return found[0].rstrip(".") == "1"
    if kind == "number" and not game.depth and _FIRST_MOVE.match(found.string, found.start()):
        # Black's first move may be numbered 1. too, and a game from a FEN may start with it.
        is_opening = game.plies < 2 or ("fen" in game.tag_lines and game.number < 2)
        if game.plies and breaks > is_opening:
            return True
    return bool(game.result) and kind in ("number", "word")


def _taken_heading(game: GameText, gaps: list[int], breaks: int) -> list[PgnToken]:
    """Those of a game's last comments that are laid out as the start of the next game."""
    least = 1 if game.result and breaks < 2 else 2
    first = next((index for index, gap in enumerate(gaps) if gap >= least), None)
    if first is None or not (game.has_moves or game.result) or game.fault:
        return []
    heading = game.tokens[first - len(gaps) :]
    del game.tokens[first - len(gaps) :]
    return heading


def _add(game: GameText, kind: str, found: re.Match[str], line: int) -> None:
    if not game.tags and not game.tokens:
        game.line = line
    if kind == "tag":
        game.tags[found["name"]] = _tag_value(found["value"])
        game.tag_lines[found["name"].lower()] = line
    elif kind == "comment":
        if not found["closed"]:
            game.fault = game.fault or (line, "A comment starts here and never ends. Add its }.")
        game.tokens.append(PgnToken(kind, found["words"], line))
    elif kind == "remark":
        game.tokens.append(PgnToken("comment", found[0][1:], line))
    elif kind == "ending":
        game.tokens.append(PgnToken("comment", found[0], line))
    elif kind == "aside":
        game.fault = game.fault or (line, "A variation stands in ( ), and only a tag in [ ].")
    elif kind == "result":
        _note_result(game, found, line)
    elif kind == "number":
        if not game.depth:
            _note_number(game, int(found[0].rstrip(".…")), line)
    elif not game.has_moves and found[0] == game.tags.get("Result"):
        game.result = plain_result(found[0]) or "*"  # a forfeit: +:- or 0-0
    else:
        game.has_moves = True
        game.first_word = game.first_word or found[0][:20] * (kind == "word")
        game.plies += kind == "word" and not game.depth and found[0] not in GLYPHS
        game.depth = max(0, game.depth + (kind == "open") - (kind == "close"))
        game.tokens.append(PgnToken(kind, found[0], line))


def _note_result(game: GameText, found: re.Match[str], line: int) -> None:
    if not game.depth:
        last, game.result = game.result, plain_result(found["score"])
        if last not in ("", "*", game.result):
            game.doubt = game.doubt or f"it ends with {last}, and again on line {line}"
    elif found["score"] != "*":  # of a game that a variation quotes
        game.tokens.append(PgnToken("comment", found["score"], line))
    if found["how"]:
        game.tokens.append(PgnToken("comment", found["how"], line))


def _note_number(game: GameText, number: int, line: int) -> None:
    if number < game.number or (number == game.number and game.plies > game.plies_before + 1):
        game.doubt = game.doubt or f"its move numbers go back on line {line}"
    elif number > 1 and not (game.plies or game.tokens or "fen" in game.tag_lines):
        game.doubt = game.doubt or f"it starts at move {number} on line {line}, with no FEN tag"
    if number != game.number:
        game.number, game.plies_before = number, game.plies


def _tag_value(written: str) -> str:
    value = written.strip()
    if value[:1] and value[0] in QUOTES:
        value = value[1:-1] if len(value) > 1 and value[-1] in QUOTES else value[1:]
    return re.sub(r'\\(["\\])', r"\1", value)
