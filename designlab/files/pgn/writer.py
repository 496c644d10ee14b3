"""Writing matches as PGN: plain for chess, with rolls in comments where there are dice."""

from __future__ import annotations

import json
import re
import textwrap
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from designlab.core.engine import legality
from designlab.core.errors import DesignLabError, quoted
from designlab.core.play.match import Match
from designlab.core.play.recorded_result import RESULTS, plain_result, result_of
from designlab.files.json.game import game_record
from designlab.files.json.match import is_rejected, ratings_record
from designlab.files.pgn import comments
from designlab.files.pgn.comments import NO_BREAK
from designlab.files.pgn.movetext import DEEPEST_VARIATION
from designlab.files.pgn.tags import ROSTER, tag_lines, writable
from designlab.games import bomb_drop, chess
from designlab.rules import Clock
from designlab.rules.chess.notation import ChessNotation

if TYPE_CHECKING:
    from designlab.core.play.nodes import Node

    _Marks = dict[Node, str]

_WIDTH = 79
_UNKNOWN = {"Date": "????.??.??"}
# Rules under which a game's moves are still those of chess, as other programs read it.
_HARMLESS = ("Clock", "NullMoves")


def to_pgn(matches: Match | Iterable[Match]) -> str:
    """A Match, or a list of them, as PGN. The line through the cursor is the main line.

    A tag's name is one word, in any script, though other programs may take only ASCII. The match
    itself stands for Variant, Designlab, Seed, FEN, SetUp, PlyCount, DesignlabRatings and
    DesignlabReached (a start that play reached and a rule would reject), so `tags` cannot set them.
    The standard allows a line 255 bytes, so a longer Annotator goes on in AnnotatorContinued1 and
    so on, which reading joins again.

    In a comment, what would close it or pass for a command is written as in HTML: } is &#125;.
    """
    # One NUL would make the whole file pass for binary.
    return "\n".join(map(_game, checked_matches(matches))).replace("\0", "\ufffd")


def checked_matches(matches: Match | Iterable[Match]) -> list[Match]:
    listed = list(matches) if isinstance(matches, Iterable) else [matches]
    if not listed or not all(isinstance(match, Match) for match in listed):
        raise DesignLabError(f"PGN holds a Match or a list of them, not {quoted(matches)}.")
    return listed


def has_pgn(match: Match) -> bool:
    game = match.game
    if not isinstance(game.notation, ChessNotation) or not game.equipment.has_two_armies:
        return False
    ends = (node.outcome for node in match.nodes if not node.children)
    return all(end is None or end.drawn or len(end.winners) == 1 for end in ends)


def _game(match: Match) -> str:
    if isinstance(match.game.notation, ChessNotation) and not has_pgn(match):
        raise DesignLabError(
            "PGN holds only a win, a loss or a draw between two players, with no neutral side, "
            f"and this {match.game.name} has more. Save it as JSON: dl.save(match, 'game.json')."
        )
    if not has_pgn(match):
        raise DesignLabError(
            f"PGN is for games in chess notation, which {match.game.name} is not. "
            "Save it as JSON: dl.save(match, 'game.json')."
        )
    tags = _tags(match)
    tags["Result"], marks = _results(match, plain_result(tags["Result"]))
    root = match.root
    words = [*_remarks(root, marks), *_line(_choices(root), marks, 0), tags["Result"]]
    text = " ".join(words).replace("( ", "(").replace(" )", ")")
    # A line that starts with % or [ would be taken for something else.
    text = re.sub(r" (?=[%\[])", NO_BREAK, text)
    lines = textwrap.wrap(text, _WIDTH, break_long_words=False, break_on_hyphens=False)
    header = "".join(line for name, value in tags.items() for line in tag_lines(name, value))
    return header + "\n" + "\n".join(lines).replace(NO_BREAK, " ") + "\n"


def _tags(match: Match) -> dict[str, str]:
    game, tags = match.game, {name: _UNKNOWN.get(name, "?") for name in ROSTER}
    tags |= writable(match.tags)
    if isinstance(clock := game.ruleset.rule_of(Clock), Clock):
        tags["TimeControl"] = "{:g}+{:g}".format(*clock.allowance())
    if not _is_chess(match):
        tags["Variant"] = game.name if game.name != "Chess" else "Chess with house rules"
    if game not in (plain := chess(), bomb_drop()):
        tags["Designlab"] = _as_tag(game_record(game))
    if match.ratings:
        tags["DesignlabRatings"] = _as_tag(ratings_record(match.ratings))
    if game.ruleset.has_dice():
        tags["Seed"] = str(match.root.seed)
    if (start := match.root.state.text()) != (game if "Variant" in tags else plain).start().text():
        tags |= {"SetUp": "1", "FEN": start}
        if is_rejected(match.root.state):
            tags["DesignlabReached"] = "1"
    return tags


def _as_tag(record: object) -> str:
    """A tag's spaces are run together, which must not change any text in the record."""
    return json.dumps(record).replace("  ", r"\u0020\u0020")


def _results(match: Match, recorded: str) -> tuple[str, _Marks]:
    """The main line's result, and a command for the recorded one if that would not say it."""
    end = match.root
    while end.children:
        end = end.onward or end.children[0]
    place = match._result_at or end
    if end.outcome is not None:
        result = result_of(end.state.game, end.outcome)
    else:
        result = recorded if recorded in RESULTS and place in end.path() else "*"
    if recorded not in RESULTS or (place is end and result == recorded):
        return result, {}
    return result, {place: comments.command("result", recorded).replace(" ", NO_BREAK)}


def _is_chess(match: Match) -> bool:
    game, plain = match.game, chess()
    usual = {type(rule).__name__ for rule in plain.rules}.union(_HARMLESS)
    same_set = (game.board, game.kinds) == (plain.board, plain.kinds)
    return same_set and all(type(rule).__name__ in usual for rule in game.rules)


def _is_move(node: Node) -> bool:
    if node.action is None or node.parent is None:
        return False
    is_main = legality.current_step(node.parent.state.position()) is None
    # A house rule's action may be several words, which only a command can hold.
    return is_main and re.fullmatch(r"[A-Za-z][\w=+#-]+|--", node.notation) is not None


def _choices(node: Node) -> list[list[Node]]:
    """Each way on, as far as the next move or else to a line's end. The main line is first."""
    found, paths = [], [[node]]
    while paths:
        path = paths.pop()
        last = path[-1]
        if last is not node and (not last.children or _is_move(last)):
            found.append(path[1:])
        else:
            ordered = sorted(last.children, key=lambda child: child is not last.onward)
            paths.extend([*path, child] for child in reversed(ordered))
    return found


def _line(choices: list[list[Node]], marks: _Marks, depth: int) -> Iterator[str]:
    """A line and the variations on it."""
    if depth >= DEEPEST_VARIATION:
        raise DesignLabError(
            f"PGN variations may nest {DEEPEST_VARIATION} deep at most. Save this match as JSON."
        )
    numbered, is_head = True, depth > 0
    while choices:
        main, *others = choices
        onward = _choices(main[-1])
        if len(onward) > 1 and not _is_move(onward[0][-1]):
            # A variation replaces a move, so a line that ends without one repeats the last.
            others = [[*main, *path] for path in onward[1:]] + others
            main, onward = [*main, *onward[0]], []
        words = list(_words(main, marks, numbered, is_head))
        yield from words
        for other in others:
            yield from ("(", *_line([other], marks, depth + 1), ")")
        numbered = bool(others) or words[-1].endswith("}")
        choices, is_head = onward, False


def _words(path: list[Node], marks: _Marks, numbered: bool, is_head: bool) -> Iterator[str]:
    for node in path:
        assert node.parent is not None
        if before := str(node.starting_comment).strip():
            # Anywhere else, plain words would pass for a comment on the move before.
            if is_head and node is path[0]:
                yield _braced(comments.written(before, timed=True))
            else:
                yield _braced(comments.command("before", before))
            numbered = True
        if node.seed != node.parent.seed:
            yield f"{{{comments.command('seed', node.seed)}}}"
        if _is_move(node):
            turn = node.turn_played
            if turn % 2 or numbered:
                yield f"{(turn + 1) // 2}{'.' if turn % 2 else '...'}{NO_BREAK}{node.notation}"
            else:
                yield node.notation
            yield from _remarks(node, marks)
        else:
            yield from _remarks(node, marks, _command(node))
            numbered = True


def _command(node: Node) -> str:
    if node.ending is not None:
        result = result_of(node.state.game, node.ending)
        return comments.command("end", f"{result} {node.ending.reason}")
    name = "forced" if node.forced else "roll" if node.is_roll else "choose"
    return comments.command(name, node.action.key if node.action else "").replace(" ", NO_BREAK)


def _remarks(node: Node, marks: _Marks, command: str = "") -> list[str]:
    nags = [f"${nag}" for nag in node.nags]
    if not all(re.fullmatch(r"\$[0-9]{1,3}", nag) for nag in nags):
        raise DesignLabError(
            f"PGN numbers its glyphs, as 1 for '!', so nags cannot be {quoted(node.nags)} on turn "
            f"{node.turn_played}. Use numbers up to 255."
        )
    timed = node.times is not None or node.state.game.ruleset.rule_of(Clock) is not None
    words = comments.written(node.comment, timed=timed).strip()
    inside = " ".join(filter(None, [command, _time(node), marks.get(node), words]))
    comment = [_braced(inside)] if inside else []
    return [*comment, *nags] if command else [*nags, *comment]


def _braced(inside: str) -> str:
    # The no-break space keeps a bracket in someone's words from being joined to its neighbour.
    return "{" + inside.replace("( ", f"({NO_BREAK}").replace(" )", f"{NO_BREAK})") + "}"


def _time(node: Node) -> str:
    if node.times is None or node.parent is None:
        return ""
    left = node.times[node.state.game.players.index(node.parent.state.player)]
    if left is None:
        return ""
    minutes, seconds = divmod(left, 60)
    written = f"{int(minutes) // 60}:{int(minutes) % 60:02}:{seconds:06.3f}".rstrip("0").rstrip(".")
    return comments.command("clk", written).replace(" ", NO_BREAK)
