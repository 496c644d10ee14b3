"""Splitting PGN into games and their tokens, in one pass and with no knowledge of chess."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from designlab.core.disk import BadFile
from designlab.formats.pgn.tags import NAME, QUOTES

_DASH = "[-‐‑‒–—−]"
_HALF = "(?:1/2|½|0[.,]5)"
_END = r"(?![^\s{}()\[;])"
# Possessive throughout, so that no input makes it go back over the same text.
_NOT_MOVES = rf"""
    (?P<tag>\[[^\S\n]*+(?P<name>{NAME})(?P<value>
        [^\S\n]*+"(?:[^"\\\n]|\\.)*+"[^\S\n]*+(?=\])|[^\]\n]*+)(?P<shut>\])?)
    |(?P<comment>\{{(?:[^}}\n]++|\n(?!\[Event\ "))*+(?P<closed>\}})?)
    |(?P<remark>;[^\n]*+)
"""
_TOKEN = re.compile(
    rf"""
    (?P<skip>^%[^\n]*+|\n|[^\S\n]++|[,\u200b]|[.…]++|\(=\)|e\.?p\.?{_END})
    |{_NOT_MOVES}
    |(?P<html></?[a-z!][^<>\n]{{0,200}}+>|&(?:quot|nbsp);)
    |(?P<open>\()|(?P<close>\))
    |(?P<result>(?:1\ ?(?:{_DASH}|:)\ ?0|0\ ?(?:{_DASH}|:)\ ?1
        |{_HALF}(?:\ ?(?:{_DASH}|:)\ ?{_HALF})?|\*){_END})
    |(?P<number>[0-9]{{1,6}}+(?:[.…]++|{_END}))
    |(?P<nag>\$[0-9]{{1,3}}+)
    |(?P<word>[^\s{{}}()\[;$,<]++(?:\([QRBN]\)[+\#]?)?|.)
    """,
    re.VERBOSE | re.MULTILINE | re.IGNORECASE,
)
_MOVE = re.compile(
    rf"(?P<move>(?:[^\W\d]|--|0-0|0000|@@@@)[^\s{{}}()\[;$,<]*+)|^%[^\n]*+|{_NOT_MOVES}",
    re.VERBOSE | re.MULTILINE | re.IGNORECASE,
)
_PLAYED = re.compile(r"\[%(?:roll|forced|choose|end)\s")
_LOOKS_LIKE_A_MOVE = re.compile(r"(?i)[o0]-?[o0].*|\S{0,4}[a-z][0-9]\S{0,6}")


class Token(NamedTuple):
    kind: str
    text: str
    line: int


@dataclass
class GameText:
    """One game as written. `fault` is a mistake in its punctuation, with the line."""

    line: int
    tags: dict[str, str] = field(default_factory=dict)
    tag_lines: dict[str, int] = field(default_factory=dict)
    tokens: list[Token] = field(default_factory=list)
    result: str = ""
    fault: tuple[int, str] | None = None
    has_moves: bool = False
    first_word: str = ""
    depth: int = 0

    def moves(self) -> int:
        """With the rolls and other actions that stand in comments."""
        return sum(
            token.kind == "word" or len(_PLAYED.findall(token.text)) for token in self.tokens
        )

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
    game, line = GameText(1), 1
    for found in _TOKEN.finditer(text):
        kind = found.lastgroup or ""
        if kind == "html":
            raise BadFile(
                f"{name} has HTML ({found[0][:30]} on line {line}) where PGN belongs. "
                "Download the PGN itself, not the page that shows it."
            )
        if kind != "skip":
            if _starts_another(game, kind, found):
                yield game
                game = GameText(line)
            _add(game, kind, found, line)
        line += found[0].count("\n")
    yield game


def _starts_another(game: GameText, kind: str, found: re.Match[str]) -> bool:
    if kind == "tag":
        is_second_event = found["name"].lower() == "event" and "event" in game.tag_lines
        return game.has_moves or bool(game.result or game.fault) or is_second_event
    if kind == "number" and game.has_moves and game.is_prose():
        return found[0].rstrip(".") == "1"
    return bool(game.result) and kind in ("number", "word")


def _add(game: GameText, kind: str, found: re.Match[str], line: int) -> None:
    if not game.tags and not game.tokens:
        game.line = line
    if kind == "tag":
        game.tags[found["name"]] = _tag_value(found["value"])
        game.tag_lines[found["name"].lower()] = line
    elif kind == "comment":
        if not found["closed"]:
            game.fault = game.fault or (line, "A comment starts here and never ends. Add its }.")
        game.tokens.append(Token(kind, found[0][1:-1], line))
    elif kind == "remark":
        game.tokens.append(Token("comment", found[0][1:], line))
    elif kind == "result":
        game.result = game.result if game.depth else _plain_result(found[0])
    elif kind != "number":
        game.has_moves = True
        game.first_word = game.first_word or found[0][:20] * (kind == "word")
        game.depth = max(0, game.depth + (kind == "open") - (kind == "close"))
        game.tokens.append(Token(kind, found[0], line))


def _tag_value(written: str) -> str:
    value = written.strip()
    if value[:1] and value[0] in QUOTES:
        value = value[1:-1] if len(value) > 1 and value[-1] in QUOTES else value[1:]
    return re.sub(r'\\(["\\])', r"\1", value)


def _plain_result(written: str) -> str:
    digits = re.sub(r"[^0-9*]", "", written)
    return {"10": "1-0", "01": "0-1", "*": "*"}.get(digits, "1/2-1/2")
