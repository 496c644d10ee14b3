"""Playing one game's tokens into a Match."""

import re
from collections import defaultdict

from designlab.core.errors import DesignLabError, IllegalAction, quoted
from designlab.core.play.match import Match, checked_seed
from designlab.core.play.nodes import Node
from designlab.core.play.recorded_result import RESULTS
from designlab.core.play.state import CHANCE
from designlab.core.players.outcome import Outcome
from designlab.files.json.match import grown
from designlab.files.pgn import comments
from designlab.files.pgn.comments import GLYPHS
from designlab.files.pgn.tokens import PgnToken
from designlab.rules.chess.null_moves import NULL_MOVE

DEEPEST_VARIATION = 200
NULL_MOVES = (NULL_MOVE, "Z0", "z0", "0000", "@@@@")
_GLYPH_AT_THE_END = re.compile(r"(?:[!?]{1,2}|[±∓⩲⩱∞□]|\+/?[-−=]|[-−=]/?\+)$")


class Movetext:
    """Takes tokens in order. `line` is that of the token last taken, for an error's message."""

    def __init__(self, match: Match) -> None:
        self.match, self.line = match, 0
        self._node = match.root
        # Where the last move's turn began, which is where a variation on it starts.
        self._before = self._after = match.root
        self._open: list[tuple[Node, Node, Node, int]] = []
        self._seed: int | None = None
        self._words: defaultdict[Node, dict[str, None]] = defaultdict(dict)
        # Words and glyphs at the head of a variation, which wait for its first action.
        self._waiting: list[str] | None = None
        self._glyphs: list[int] = []
        # The recorded result and its place, where a command gives them.
        self.result: tuple[str, Node] | None = None

    @property
    def is_drawn(self) -> bool:
        """Whether the rules have drawn the line being read."""
        outcome = self._node.state.outcome
        return outcome is not None and outcome.drawn

    def take(self, token: PgnToken) -> None:
        self.line = token.line
        if token.kind == "word":
            self._word(token.text)
        elif token.kind == "nag":
            self._mark(int(token.text[1:]))
        elif token.kind == "comment":
            for name, text in comments.parts(token.text, timed=self.match.clock is not None):
                self._command(name, text)
        elif token.kind == "open":
            if len(self._open) >= DEEPEST_VARIATION:
                raise DesignLabError(f"Variations may nest {DEEPEST_VARIATION} deep at most.")
            self._open.append((self._node, self._before, self._after, token.line))
            self._node = self._after = self._before
            self._waiting = []
        elif not self._open:
            raise DesignLabError("This ) closes no variation. Remove it, or add its (.")
        else:
            self._node, self._before, self._after, _ = self._open.pop()
            # A variation of words alone is a comment on the move that it follows.
            self._words[self._node].update(dict.fromkeys(self._waiting or ()))
            self._waiting = None
            self._stop_waiting()

    def finish(self) -> None:
        if self._open:
            self.line = self._open[-1][3]
            raise DesignLabError("A variation starts here and never ends. Add its ).")
        self._words[self._node].update(dict.fromkeys(self._waiting or ()))
        for node, words in self._words.items():
            node.comment = " ".join(words)
        for node in self.match.nodes:
            node.onward = node.children[0] if node.children else None
        self.match.goto(self._node)

    def _word(self, word: str) -> None:
        if word in GLYPHS:
            self._mark(GLYPHS[word])
            return
        if not word.strip("+#"):
            return
        glyph = _GLYPH_AT_THE_END.search(word[-3:])
        word = word.removesuffix(glyph[0]) if glyph else word
        if self._node.state.actor == CHANCE:
            raise IllegalAction(
                f"{quoted(word)} has no roll before it. Each roll is a comment such as "
                "{[%roll bomb d3]}. To bomb a game of chess, read it as chess and rerun it."
            )
        word = NULL_MOVE if word in NULL_MOVES else word
        if (shared := self._shared(word)) is None:
            self._play(word, again=True)
        else:
            self._node, self._seed = shared, None
            self._stop_waiting()
        self._before, self._after = self._after, self._node
        if glyph and glyph[0] in GLYPHS:
            self._mark(GLYPHS[glyph[0]])

    def _shared(self, word: str) -> Node | None:
        """The move that a variation replaces, if it repeats that move only to branch after it.

        So we write a line that ends in a roll or a resignation. Anywhere else it is analysis,
        which must not run on from the game's last move.
        """
        replaced = self._open[-1][2] if self._open else None
        if replaced is None or replaced.parent is not self._node or not replaced.children:
            return None
        seed = self._node.seed if self._seed is None else self._seed
        is_same = (replaced.action, replaced.seed) == (self._node.state.action(word), seed)
        return replaced if is_same else None

    def _mark(self, nag: int) -> None:
        if self._waiting is not None:
            self._glyphs.append(nag)
        elif nag not in self._node.nags:
            self._node.nags += (nag,)

    def _command(self, name: str, text: str) -> None:
        if name == "seed":
            self._seed = read_seed(text)
        elif name == "end":
            self._end(text)
        elif name == "clk":
            self._time(text)
        elif name == "result":
            self.result = text, self._node
        elif name == "before":
            self._waiting = [text]
        elif name:
            self._play(text, forced=name == "forced")
        elif text and self._waiting is not None:
            self._waiting.append(text)
        elif text:
            self._words[self._node][text] = None

    def _play(self, action: str, forced: bool = False, again: bool = False) -> None:
        node = self._node
        seed = node.seed if self._seed is None else self._seed
        self._node = grown(self.match, node, action, seed, forced=forced, again=again)
        self._seed = None
        self._stop_waiting()

    def _end(self, text: str) -> None:
        result, _, reason = text.partition(" ")
        if result not in RESULTS or not reason:
            raise DesignLabError(f"An ending reads [%end 1-0 resignation], not {quoted(text)}.")
        winner = (*self.match.game.players[:2], None)[RESULTS.index(result)]
        self._node = grown(self.match, self._node, Outcome(winner, reason), self._node.seed)
        self._stop_waiting()

    def _time(self, text: str) -> None:
        if (seconds := comments.seconds(text)) is None:
            raise DesignLabError(f"A time reads [%clk 0:04:58], not {quoted(text)}.")
        node, clock = self._node, self.match.clock
        if node.parent is None or self._waiting is not None or len(self.match.game.players) != 2:
            self._command("", f"[%clk {text}]")  # It is the time of no move.
            return
        last = node.parent
        while last.times is None and last.parent is not None:
            last = last.parent
        times: list[float | None] = [
            *(clock._recorded(last) if clock else last.times or [None] * 2)
        ]
        times[self.match.game.players.index(node.parent.state.player)] = seconds
        node.times = tuple(times)

    def _stop_waiting(self) -> None:
        if self._waiting:
            self._node.starting_comment = " ".join(self._waiting)
        self._waiting = None
        while self._glyphs:
            self._mark(self._glyphs.pop(0))


def read_seed(text: str) -> int:
    return checked_seed(int(text) if re.fullmatch(r"[0-9]{1,19}", text) else text)
