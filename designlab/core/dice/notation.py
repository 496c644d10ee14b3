"""Parsing dice notation such as `4d6kh3+1`. Its cost is known before any die is computed."""

from __future__ import annotations

import operator
import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import accumulate
from typing import Any, NamedTuple, NoReturn

import icepool

from designlab.core.dice.weights import MOST_OUTCOMES
from designlab.core.dice.words import Doubt, grouped, joined_words, passing, pool_words
from designlab.core.errors import DesignLabError, quoted
from designlab.core.game.layout import plain

LONGEST_EXPRESSION = 200
MOST_DICE = 200
MOST_SIDES_KEPT = 200
MOST_NESTING = 20
# Roughly the multiplications that icepool does in a second or two.
MOST_WORK = 6_000_000

_COMPARISONS = {
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
    "=": operator.eq,
}
_ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul}
_SPELLINGS = {"≥": ">=", "≤": "<=", "==": "=", "x": "*", "!!": "!"}
_BETWEEN = "Put + or - between them, or in a DicePanel a comma."
_EXAMPLES = "Write dice like 2d6+1, d%, 4d6kh3, 3d6!, 4dF or 5d10>=8."


class _Test(NamedTuple):
    """A comparison, and the index in the expression at which it starts."""

    sign: str
    target: int
    at: int

    def score(self, value: int) -> int:
        return int(_COMPARISONS[self.sign](value, self.target))

    def words(self) -> str:
        return passing(self.sign, self.target)


@dataclass(frozen=True)
class Term:
    """Part of an expression: how to build its die, with bounds on the values, size and work."""

    build: Callable[[], Any]
    low: int
    high: int
    size: int
    words: str
    work: int = 0
    explodes: bool = False
    # Whether it has a count of dice outside brackets.
    counts: bool = False


class Parser:
    """Reads one expression by recursive descent. `doubts` gathers what may have been misread."""

    def __init__(self, text: str, depth: int) -> None:
        self.text, self.depth, self.nesting = text, depth, 0
        if len(text) > LONGEST_EXPRESSION:
            self.refuse(f"an expression has at most {LONGEST_EXPRESSION} characters.")
        self.spaced = plain(unicodedata.normalize("NFKC", text)).lower()
        if re.search(r"[0-9] [0-9]", self.spaced):
            self.refuse(f"two numbers stand side by side. {_BETWEEN}")
        self.whole = self.spaced.replace(" ", "")
        for typed, meant in _SPELLINGS.items():
            self.whole = self.whole.replace(typed, meant)
        self.rest = self.whole
        self.doubts: list[Doubt] = []

    @property
    def at(self) -> int:
        return len(self.whole) - len(self.rest)

    def refuse(self, why: str) -> NoReturn:
        raise DesignLabError(f"{quoted(self.text)} cannot be rolled: {why}")

    def read(self) -> Term:
        term = self._compared()
        if self.rest:
            self.refuse(f"it cannot be read from {quoted(self.rest)} on. {_EXAMPLES}")
        self._doubt_typing()
        return term

    def _take(self, pattern: str) -> re.Match[str] | None:
        found = re.match(pattern, self.rest)
        if found is not None:
            self.rest = self.rest[found.end() :]
        return found

    def _compared(self) -> Term:
        start, total = self.at, self._sum()
        if (test := self._test()) is None:
            return total
        left, right = self.whole[start : test.at], self.whole[test.at : self.at]
        if self.rest[:1] in _ARITHMETIC:
            self.refuse("a sum after a comparison needs brackets, as in d20+5>=(15-2).")
        if total.counts:
            why = f"{right} tests the count that {left} gives, not the faces."
            self._doubt(why, start, self.at, {f"({left}){right}": "to test that count"})
        words = f"1 if {grouped(total.words)} is {test.words()}, else 0"
        return replace(
            total, build=lambda: total.build().map(test.score), low=0, high=1, size=2, words=words
        )

    def _test(self) -> _Test | None:
        at = self.at
        if (found := self._take(r"(>=|<=|>|<|=)(-?[0-9]+|(?=\())")) is None:
            return None
        if found[2]:
            return _Test(found[1], int(found[2]), at)
        target = self._factor()
        if target.low != target.high:
            self.refuse("dice are compared with a number. Subtract other dice, as in (d20-d4)>=10.")
        return _Test(found[1], target.low, at)

    def _sum(self) -> Term:
        first = total = self._product()
        while sign := self._take(r"[-+]"):
            term = self._product()
            if term.counts and not first.counts:
                self.refuse(
                    "the comparison could apply to the last dice or to the total. Add brackets, "
                    "as in (d6+d8)>=7 or 1+(5d10>=8)."
                )
            total = self._joined(total, sign[0], term)
        return total

    def _product(self) -> Term:
        start, total = self.at, self._factor()
        while self._take(r"\*"):
            at, factor = self.at, self._factor()
            if factor.counts and not total.counts:
                self._doubt_lead(start, at)
            total = self._joined(total, "*", factor)
        return total

    def _factor(self) -> Term:
        start = self.at
        if sign := self._take(r"[-+](?![-+])"):
            signed = self._factor()
            if sign[0] == "+":
                return signed
            if signed.counts:
                self._doubt_lead(start, start + 1)
            words = f"minus {grouped(signed.words)}"
            return replace(self._joined(_constant(0), "-", signed), words=words)
        if self._take(r"\("):
            self.nesting += 1
            if self.nesting > MOST_NESTING:
                self.refuse(f"brackets go at most {MOST_NESTING} deep.")
            inner = self._compared()
            self.nesting -= 1
            if not self._take(r"\)"):
                self.refuse("a bracket is not closed.")
            return replace(inner, counts=False)
        if dice := self._take(r"([0-9]*)d([0-9]+|%|f)?"):
            return self._checked(self._pool(int(dice[1] or 1), dice[2], start))
        if (number := self._take(r"[0-9]+")) is None:
            where = f"at {quoted(self.rest)}" if self.rest else "at the end"
            self.refuse(f"dice or a number are missing {where}. {_EXAMPLES}")
        return self._checked(_constant(int(number[0])))

    def _pool(self, count: int, sides: str | None, start: int) -> Term:
        faces = self._faces(count, sides)
        explodes = self._take("!") is not None
        if sides in ("66", "666") and count == 1 and not explodes:
            digits = "d6*10+d6" if sides == "66" else "d6*100+d6*10+d6"
            why = f"d{sides} is one die with {sides} sides."
            self._doubt(why, start, self.at, {f"({digits})": "for 6-sided dice read as digits"})
        keep, test = self._keep(count, start), self._test()
        if explodes and len(faces) == 1:
            self.refuse("every face explodes, so the roll would never end.")
        if explodes and keep and test:
            self.refuse("exploding dice can be kept or counted, but not both.")
        depth = self.depth * explodes
        kept = keep[1] if keep else count
        spread = len(faces) * (depth + 1)
        if keep and spread > MOST_SIDES_KEPT:
            self.refuse(
                f"dice that are kept or dropped have at most {MOST_SIDES_KEPT} values each, "
                "counting explosions."
            )
        if test:
            self._doubt_count(start, test, faces, count == 1 and not explodes)

        def build() -> Any:
            score: Callable[[int], int] = test.score if test else int
            if keep and test:
                ranks = slice(-kept, None) if keep[0] == "h" else slice(kept)
                pool: Any = icepool.Die(faces).pool(count)[ranks]
                return pool.keep_outcomes([face for face in faces if score(face)]).size()
            throws = [score(face) for face in faces]
            again = [throws[-1] + icepool.Again] if explodes else throws[-1:]
            die: Any = icepool.Die([*throws[:-1], *again], again_depth=depth)
            if keep:
                return (die.highest if keep[0] == "h" else die.lowest)(count, kept)
            return count @ die

        low, high = (0, depth + 1) if test else (faces[0], faces[-1] * (depth + 1))
        width = high - low + 1
        work = 8 * (spread * kept) ** 2 + 2 * count**2 * spread if keep else 0
        work = work or count * (count - 1) * width**2 + 10 * spread * (depth + 1)
        size = kept * (high - low) + 1
        words = pool_words(count, faces, keep, explodes, test.words() if test else "")
        return Term(build, kept * low, kept * high, size, words, work, explodes, test is not None)

    def _faces(self, count: int, sides: str | None) -> range:
        if sides is None:
            self.refuse("the number of sides is missing after the d, as in 2d6.")
        if not 1 <= count <= MOST_DICE:
            self.refuse(f"roll from 1 to {MOST_DICE} dice at a time.")
        if sides == "f":
            return range(-1, 2)
        number = 100 if sides == "%" else int(sides)
        if not 1 <= number <= MOST_OUTCOMES:
            self.refuse(f"a die has from 1 to {MOST_OUTCOMES:,} sides.")
        return range(1, number + 1)

    def _keep(self, count: int, start: int) -> tuple[str, int] | None:
        """Which end is kept, "h" or "l", and how many dice."""
        found = self._take(r"(k[hl]?|d[hl]|d(?=[0-9]))([0-9]*)")
        if found is None:
            return None
        if self.rest[:1] in ("k", "d"):
            self.refuse("dice are kept or dropped only once. Use one of kh, kl, dh and dl.")
        word, number = found[1], int(found[2] or 1)
        kept = number if word[0] == "k" else count - number
        pool = self.whole[start : self.at - len(found[0])]
        is_apart = word == "d" and number > 1 and f" {found[0]}" in self.spaced
        if not 1 <= kept <= count:
            advice = f" Are {pool} and {found[0]} separate dice? {_BETWEEN}" * (word == "d")
            self.refuse(f"{found[0]} must leave from 1 to {count} of the dice.{advice}")
        if is_apart:
            offers = {
                f"{pool}, {found[0]}": "to compare them in a DicePanel",
                f"{pool}+{found[0]}": "to add them",
                f"{pool}dl{number}": "to drop dice",
            }
            why = f"After {pool}, “{found[0]}” is not a die: it drops the lowest {number}."
            self._doubt(why, start, self.at, offers)
        elif count == 1 and word[0] == "k":
            why = f"{pool} is a single die, so {found[0]} changes nothing."
            two = f"2{pool[pool.index('d') :]}{found[0]}"
            self._doubt(why, start, self.at, {two: "to roll two and keep one"})
        return "l" if word in ("kl", "dh") else "h", kept

    def _joined(self, left: Term, sign: str, right: Term) -> Term:
        apply = _ARITHMETIC[sign]
        ends = [apply(a, b) for a in (left.low, left.high) for b in (right.low, right.high)]
        pairs = left.size * right.size
        return self._checked(
            Term(
                lambda: apply(left.build(), right.build()),
                min(ends),
                max(ends),
                min(pairs, max(ends) - min(ends) + 1),
                joined_words(left.words, sign, right.words),
                left.work + right.work + 2 * pairs + 20 * (left.size + right.size),
                left.explodes or right.explodes,
                left.counts or right.counts,
            )
        )

    def _checked(self, term: Term) -> Term:
        if term.size > MOST_OUTCOMES:
            self.refuse(f"it has more than {MOST_OUTCOMES:,} results. Use fewer or smaller dice.")
        if max(term.high, -term.low) > 10**12:
            self.refuse("its results must stay within a million million.")
        if term.work > MOST_WORK:
            self.refuse(
                "it is too large to compute exactly. The limit is about 20d100 or 200d10; "
                "use fewer or smaller dice" + (", or a lower depth." if term.explodes else ".")
            )
        return term

    def _doubt(self, why: str, start: int, end: int, offers: dict[str, str]) -> None:
        """`offers` has other ways to write the part from start to end, each with its purpose."""
        ways = [f"“{form}” {purpose}" for form, purpose in offers.items()]
        advice = f" Write {', or '.join(ways)}." if ways else ""
        wholes = tuple(self.whole[:start] + form + self.whole[end:] for form in offers)
        self.doubts.append(Doubt(why + advice, wholes))

    def _doubt_count(self, start: int, test: _Test, faces: range, is_single: bool) -> None:
        """What is often meant by dice with a comparison, other than a count of those that pass."""
        end = self.at
        pool, versus = self.whole[start : test.at], self.whole[test.at : end]
        passes = sum(map(test.score, faces))
        if "!=" in self.spaced and pool[-1] == "!" and test.sign == "=":
            why = f"“!=” is not “differs from”: the “!” makes {pool[:-1]} explode."
            count = int(pool[: pool.index("d")] or 1)
            others = f"({count}-({pool[:-1]}{versus}))"
            explode = f"{count}{pool[pool.index('d') :]} {versus}"
            offers = {others: "to count the other faces", explode: "to explode"}
            self._doubt(why, start, end, offers)
        elif "!!" in self.spaced and "!" in pool:
            why = f"“!!” is read as “!”, so each extra roll is tested alone against {versus}."
            one = f"({pool[pool.index('d') :]}){versus}"
            self._doubt(f"{why} One die whose rolls are added up first is {one}.", start, end, {})
        elif passes in (0, len(faces)):
            which = "every die shows" if passes else "no die can show"
            why = f"{pool}{versus} counts single dice, and {which} {test.words()}."
            offers = {} if is_single else {f"({pool}){versus}": "to test the total"}
            self._doubt(why, start, end, offers)
        elif pool[0] == "d" and pool[-1] == "!":
            why = f"{pool}{versus} tests each extra roll alone, and counts those that pass."
            offers = {f"({pool}){versus}": "to test the total", f"1{pool}{versus}": "to count"}
            self._doubt(why, start, end, offers)
        # Adding one count to another is plain enough.
        if re.match(r"[-+*](?!\(?[0-9]*d[^-+*()]*[<>=])", self.rest):
            depths = accumulate((letter == "(") - (letter == ")") for letter in self.rest)
            tail = self.rest[: next((n for n, depth in enumerate(depths) if depth < 0), None)]
            target = versus.removeprefix(test.sign) + tail
            offers = {}
            if "d" not in tail:
                offers[f"{pool}{test.sign}({target})"] = "to change the target"
            elif is_single:
                offers[f"({pool}-({target})){test.sign}0"] = "to change the target"
            offers[f"({pool}{versus}){tail}"] = "to change the result"
            why = f"The “{tail}” applies to the result of {pool}{versus}, not to its target. "
            self._doubt(why + "It needs brackets.", start, end + len(tail), offers)

    def _doubt_lead(self, start: int, at: int) -> None:
        """A count of dice, from `at` to here, has a multiplier or a minus before it."""
        lead, count = self.whole[start:at], self.whole[at : self.at]
        pool = re.split(r"[<>=]", count)[0]
        offers = {
            f"({lead}{pool}){count.removeprefix(pool)}": "to test the total",
            f"{lead}({count})": "to change the result",
        }
        why = f"{count} is tested first, and the “{lead}” applies to its result. It needs brackets."
        self._doubt(why, start, self.at, offers)

    def _doubt_typing(self) -> None:
        """Slips that vanish once the text is tidied."""
        run_on = re.fullmatch(r"([^d]*(?<![0-9] )d[^ ].*[-+*x] ?[0-9]+) (d[0-9%f].*)", self.spaced)
        if run_on:
            first, second = run_on.groups()
            offers = {
                f"{first}, {second}": "to compare them in a DicePanel",
                f"{first}+{second}": "to add them",
            }
            why = f"The number before {second} is read as how many of those dice to roll."
            self._doubt(why, 0, len(self.whole), offers)
        if (span := re.fullmatch(r"([0-9]+)-([0-9]+)", self.whole)) and (
            (sides := int(span[2]) - int(span[1]) + 1) > 1
        ):
            die = f"d{sides}{int(span[1]) - 1:+}".removesuffix("+0")
            why = f"{self.whole} is a subtraction, with no dice."
            self._doubt(why, 0, len(self.whole), {die: "for a number in that range"})
        for letter in dict.fromkeys(self.text):
            if letter.isdigit() and not letter.isdecimal():
                self._doubt(f"{letter} is read as an ordinary digit: {self.whole}.", 0, 0, {})


def _constant(value: int) -> Term:
    return Term(lambda: icepool.Die([value]), value, value, 1, str(value))
