"""Every bot, or every set-up, against every other."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import combinations, permutations
from typing import Any

from designlab.analysis.beliefs.set_up_text import placements, set_up
from designlab.bots.bot import Bot, Regimen
from designlab.bots.choice import as_bot
from designlab.bots.playout import Policy
from designlab.bots.view import BotView
from designlab.core.engine.actions import Action
from designlab.core.engine.randomness import Stream
from designlab.core.errors import DesignLabError, hint, listed, quoted
from designlab.core.game.game import Game
from designlab.core.play.match import checked_seed, starting_state
from designlab.core.play.state import State
from designlab.core.slices import Slices
from designlab.experiments.results import quantities
from designlab.experiments.results.estimates import Estimate, corrected, record
from designlab.experiments.results.measures import MeasuresLike
from designlab.experiments.results.report import Report
from designlab.experiments.results.results import Results
from designlab.experiments.run.plan import MAX_TURNS, Start, planned
from designlab.experiments.run.playtest import Experiment, blocking, side_by_side

_MOST_ENTRANTS = 24
Pair = tuple[str, str]


class Tournament(Report[Pair]):
    """`score(a, b)` is a's score against b. The intervals of all pairs hold at once with 95%.

    dominant: the entrant that clearly beats every other, or None.
    cycle: entrants of which each clearly beats the next, and the last the first. May be empty.

    With three or more sides, a plays one side and b all the others. `par` is the score of equals.
    """

    def __init__(self, results: Mapping[Pair, Results]) -> None:
        super().__init__(results)
        self.entrants = tuple(dict.fromkeys(name for pair in results for name in pair))
        self._scores: dict[Pair, Estimate] = {}
        sides = next(iter(results.values())).game.equipment.sides
        self.par = 1 / sides.count
        for pair, games in results.items():
            for side, key in enumerate([pair, (pair[1], pair[0])] if sides.count == 2 else [pair]):
                score = quantities.contested(quantities.score(key[0], sides, side, True), sides)
                self._scores[key] = score.sample(games.rows).estimate(corrected(len(results)))
        # Among three, whichever plays alone may gain by it, and then neither is the better.
        ahead = [pair for pair, score in self._scores.items() if score.low > self.par]
        self._beaten = {
            name: [b for a, b in ahead if a == name and (b, a) not in ahead]
            for name in self.entrants
        }
        others = len(self.entrants) - 1
        self.dominant = next(
            (a for a, beaten in self._beaten.items() if len(beaten) == others), None
        )
        self.cycle = _shortest_cycle(self._beaten)

    def score(self, entrant: str, opponent: str) -> Estimate:
        """The mean score in their finished games, with each in each seat."""
        for name in (entrant, opponent):
            if name not in self.entrants:
                raise DesignLabError(f"{quoted(name)} did not play. {hint(name, self.entrants)}")
        if entrant == opponent:
            raise DesignLabError(f"{quoted(entrant)} did not play itself. For that, use playtest.")
        return self._scores[entrant, opponent]

    def matrix(self) -> Any:
        """Each row's score against each column, as a pandas table."""
        return (
            self.summary()
            .pivot(index="entrant", columns="opponent", values="score")
            .loc[list(self.entrants), list(self.entrants)]
        )

    @property
    def sentence(self) -> str:
        if self.dominant is not None:
            return f"“{self.dominant}” is dominant: it clearly beats every other."
        if self.cycle:
            ring = " beats ".join(f"“{name}”" for name in (*self.cycle, self.cycle[0]))
            return f"There is a cycle, and nothing is dominant: {ring}."
        losers = {name for beaten in self._beaten.values() for name in beaten}
        if not losers:
            return "These games cannot tell any of them apart."
        unbeaten = listed(f"“{name}”" for name in self.entrants if name not in losers)
        return f"These games show no dominant one and no cycle. Nothing clearly beats {unbeaten}."

    def __getitem__(self, key: Pair) -> Results:
        turned = (key[1], key[0]) if isinstance(key, tuple) and len(key) == 2 else key
        return super().__getitem__(
            turned if key not in self.results and turned in self.results else key
        )

    def _labels(self, key: Pair) -> Mapping[str, Any]:
        return {"entrant": key[0], "opponent": key[1]}

    def _records(self) -> list[dict[str, Any]]:
        return [{**self._labels(pair), **record("score", s)} for pair, s in self._scores.items()]

    def _source(self) -> str:
        games = list(self.results.values())
        first, counts = games[0], sorted({len(each) for each in games})
        each = f"{counts[0]:,}" + f" to {counts[-1]:,}" * (len(counts) > 1)
        bot = first.bots and first.bots[0]
        bots = f"{bot.bot.name} bots, " if isinstance(bot, Entrant) and bot.set_up else ""
        trainings = max(each._trainings() for each in games)
        return f"{each} games a pair{trainings}, {bots}seats swapped, seed {first.seed}"


@dataclass(frozen=True)
class Entrant(Bot):
    """A bot under another name, which places its army as it is told if it has a set-up."""

    label: str
    bot: Bot
    set_up: str | None = None

    @property
    def name(self) -> str:
        return self.label

    def policy(self, game: Game) -> Policy | None:
        return self.bot.policy(game) if self.set_up is None else None

    def regimens(self) -> list[Regimen]:
        return self.bot.regimens()

    def after_training(self, number: int, taught: Mapping[Regimen, Bot]) -> Bot:
        return replace(self, bot=self.bot.after_training(number, taught))

    def think(self, view: BotView, stream: Stream) -> Slices[Action]:
        if self.set_up is not None and view.setting_up:
            return view.action(placements(view._state, self.set_up, stream.draw())[0])
        return (yield from self.bot.think(view, stream))


@blocking
def tournament(
    start: Start,
    bots: object = None,
    games: int = 200,
    *,
    set_ups: Mapping[str, str] | Iterable[str] | None = None,
    seed: int | None = None,
    max_turns: int = MAX_TURNS,
    measures: MeasuresLike = None,
    workers: int | None = None,
    executor: object = None,
    progress: bool = True,
) -> Experiment[Tournament]:
    """Set each bot, or each set-up, against each other one, on the same dice and in both seats.

    bots: those that compete, in a list or by name. With set-ups, the one that plays them all.
    set_ups: in a game with a secret set-up, those that compete, as `dl.set_up` takes them.
    games: for each pair.

    The other arguments are those of `playtest`.

    An entrant plays every seat of its team. Games that all lost or all won are left out. A bot does
    not learn its opponent's set-up from one game to the next, as a person would.
    """
    state, seed = starting_state(start), checked_seed(seed)
    rivals = state.game.equipment.sides.count - 1
    if not rivals:
        raise DesignLabError(
            f"{state.game.name} has only one side, so bots cannot play each other. Playtest each "
            "with the same seed, and give the results to dl.compare."
        )
    entrants = _bots(bots) if set_ups is None else _set_ups(state, set_ups, bots)
    plans = {
        (a, b): planned(
            start, [entrants[a]] + [entrants[b]] * rivals, seed, max_turns, measures, swap=True
        )
        for a, b in (combinations if rivals == 1 else permutations)(entrants, 2)
    }
    return side_by_side(plans, Tournament, games, workers, executor, progress)


def _bots(given: object) -> dict[str, Bot]:
    bots = {name: as_bot(bot) for name, bot in _named(given, lambda b: as_bot(b).name).items()}
    return {name: bot if bot.name == name else Entrant(name, bot) for name, bot in bots.items()}


def _set_ups(state: State, given: object, bot: object) -> dict[str, Bot]:
    if isinstance(bot, list | tuple | Mapping):
        raise DesignLabError("One bot plays every set-up. Give it alone, as in bots='greedy'.")
    texts, player = _named(given, str), as_bot(bot or "greedy")
    for text in texts.values():
        if isinstance(text, str) and "@" in text:
            raise DesignLabError(
                "Placements such as 'S@c2' suit only one side, and each set-up here plays both. "
                "Give a formation's name, 'random', or a diagram of the home ranks."
            )
        set_up(state, text, text, seed=0)
    return {name: Entrant(name, player, text) for name, text in texts.items()}


def _named(given: Any, name_of: Any) -> dict[str, Any]:
    if not isinstance(given, Mapping | list | tuple) or not 2 <= len(given) <= _MOST_ENTRANTS:
        raise DesignLabError(
            f"A tournament takes 2 to {_MOST_ENTRANTS} entrants, as in bots=['random', 'greedy'] "
            f"or set_ups=['wedge', 'line'], not {quoted(given)}."
        )
    pairs = given.items() if isinstance(given, Mapping) else ((name_of(e), e) for e in given)
    named = {str(name): entrant for name, entrant in pairs}
    if len(named) < len(given):
        raise DesignLabError("Two entrants have the same name. Give them in a dict, by name.")
    return named


def _shortest_cycle(beaten: Mapping[str, list[str]]) -> tuple[str, ...]:
    cycles = []
    for first in beaten:
        paths: list[tuple[str, ...]] = [(first,)]
        seen = {first}
        for path in paths:
            if first in beaten[path[-1]]:
                cycles.append(path)
                break
            paths += [(*path, name) for name in beaten[path[-1]] if name not in seen]
            seen.update(beaten[path[-1]])
    return min(cycles, key=len, default=())
