"""DicePanel: compare dice expressions exactly, then roll them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict
from functools import lru_cache
from itertools import accumulate
from math import sqrt
from random import Random
from typing import Any, TypedDict

from traitlets import Unicode, observe, validate

from designlab.analysis.intervals import CONFIDENCE, normal
from designlab.core.dice.dice import USUAL_DEPTH, WrittenDie, unwarned_dice
from designlab.core.errors import DesignLabError, hint, quoted
from designlab.core.game.options import Option
from designlab.core.play.match import checked_seed
from designlab.display.pages import html_of
from designlab.display.pages.dice import MODES, contests, dice_chart, dice_page, figures, notes
from designlab.display.words import percent
from designlab.ui.base.controller import Controller
from designlab.ui.base.feature import Command, Json, Part
from designlab.ui.base.traits import TraitType
from designlab.ui.base.widget import Widget

MOST_EXPRESSIONS = 4
_TIMES = Option(1, name="times", minimum=1, maximum=1_000_000)
# Below this many rolls, a normal interval for the mean says little.
_ROLLS_FOR_AN_INTERVAL = 30


class DiceFigures(TypedDict):
    rows: Sequence[object]
    readings: list[Json]
    contests: list[Json]
    note: str


class DicePart(DiceFigures):
    expressions: list[str]
    most: int
    mode: str
    chart: Json
    rolls: int
    seed: int
    rolled: list[Json]


class _Rolls:
    """The rolls of one die. However they are batched, a seed gives the same ones."""

    def __init__(self, die: WrittenDie, seed: str) -> None:
        self.totals = list(die)
        self.bounds = [ways / die.denominator() for ways in accumulate(die.values())]
        self.random = Random(seed)
        self.counts: Counter[int] = Counter()
        self.last: int | None = None

    def roll(self, times: int) -> None:
        rolls = self.random.choices(self.totals, cum_weights=self.bounds, k=times)
        self.counts.update(rolls)
        self.last = rolls[-1]

    def mean_in_words(self) -> str:
        number = self.counts.total()
        mean = sum(total * times for total, times in self.counts.items()) / number
        if number < _ROLLS_FOR_AN_INTERVAL:
            return f"{mean:,.2f}"
        squares = sum((total - mean) ** 2 * times for total, times in self.counts.items())
        return f"{mean:,.2f} ± {normal(CONFIDENCE) * sqrt(squares / (number - 1) / number):,.2f}"


@lru_cache(maxsize=8)
def _exact_figures(names: tuple[str, ...], depth: int) -> DiceFigures:
    shown = {name: unwarned_dice(name, depth) for name in names}
    return {
        "rows": [figures(name, die) for name, die in shown.items()],
        "readings": [
            {"words": die.reading, "doubts": [asdict(doubt) for doubt in die.doubts]}
            for die in shown.values()
        ],
        "contests": [
            {"first": a, "second": b, "wins": percent(wins), "ties": percent(ties)}
            for a, b, wins, ties in contests(shown)
        ],
        "note": notes(shown),
    }


class DicePanel(Widget):
    """Compare up to four dice expressions exactly, then roll them. Try `DicePanel("2d6", "d12")`.

    mode: "exactly", "at least" or "at most".
    seed: the rolls. depth: how many times a die may explode.

    Traits: `expressions` and `mode`. `dice` has the icepool dice, and `rolled` the counts.
    """

    expressions = TraitType[tuple[str, ...], Any]((), help="The dice, in the usual notation.")
    mode = TraitType[str, Any]("exactly", help='"exactly", "at least" or "at most".')

    _view = Unicode("dice").tag(sync=True)

    def __init__(
        self, *expressions: str, seed: int | None = None, depth: int = USUAL_DEPTH, **traits: Any
    ) -> None:
        self._seed, self._depth = checked_seed(seed), depth
        self._tallies: dict[str, _Rolls] = {}
        super().__init__(Controller(self), **{"expressions": expressions or ("2d6",), **traits})

    @property
    def seed(self) -> int:
        """The seed of the rolls."""
        return self._seed

    @property
    def dice(self) -> dict[str, WrittenDie]:
        """The icepool die of each expression."""
        return {name: unwarned_dice(name, self._depth) for name in self.expressions}

    @property
    def rolled(self) -> dict[str, dict[int, int]]:
        """How often each expression has given each total."""
        return {name: dict(sorted(t.counts.items())) for name, t in self._tallies.items()}

    @Command("roll", anytime=True)
    def roll(self, times: int = 1) -> None:
        """Roll every expression so many more times."""
        times = _TIMES.checked(times)
        for tally in self._tallies.values():
            tally.roll(times)
        self._refresh()

    @Command("reset", anytime=True)
    def reset(self) -> None:
        """Forget the rolls. Those that follow are new ones."""
        for tally in self._tallies.values():
            tally.counts.clear()
        self._refresh()

    @validate("expressions")
    def _readable(self, proposal: Any) -> tuple[str, ...]:
        given = proposal.value
        if isinstance(given, tuple) and len(given) == 1 and isinstance(given[0], list | tuple):
            given = given[0]
        given = given if isinstance(given, list | tuple) else [given]
        texts = [one.expression if isinstance(one, WrittenDie) else one for one in given]
        if not 1 <= len(texts) <= MOST_EXPRESSIONS:
            raise DesignLabError(f"Give from 1 to {MOST_EXPRESSIONS} expressions, such as '2d6'.")
        return tuple(dict.fromkeys(unwarned_dice(text, self._depth).expression for text in texts))

    @validate("mode")
    def _known_mode(self, proposal: Any) -> str:
        if proposal.value not in MODES:
            advice = hint(proposal.value, MODES)
            raise DesignLabError(f"mode cannot be {quoted(proposal.value)}. {advice}")
        return str(proposal.value)

    @observe("expressions", "mode")
    def _on_change(self, change: Any) -> None:
        if change.name == "expressions":
            self._tallies = {n: _Rolls(d, f"{self._seed} {n}") for n, d in self.dice.items()}
        self._refresh()

    def _picture(self) -> str:
        return html_of(dice_page(self.dice, self.mode))

    def __repr__(self) -> str:
        return f"<DicePanel of {', '.join(self.expressions)}>"

    @Part("dice")
    def _present(self) -> DicePart:
        tallies = self._tallies
        return {
            **_exact_figures(self.expressions, self._depth),
            "expressions": list(self.expressions),
            "most": MOST_EXPRESSIONS,
            "mode": self.mode,
            "chart": dice_chart(self.dice, self.mode, self.rolled).to_dict(),
            "rolls": next(iter(tallies.values())).counts.total(),
            "seed": self.seed,
            "rolled": [
                {"last": str(t.last).replace("-", "−"), "mean": t.mean_in_words().replace("-", "−")}
                for t in tallies.values()
                if t.counts
            ],
        }

    @Command("set", anytime=True)
    def _set(self, **traits: object) -> None:
        for name in traits.keys() & {"expressions", "mode"}:
            setattr(self, name, traits[name])
