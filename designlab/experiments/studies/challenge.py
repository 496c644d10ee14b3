"""A briefly trained bot against those of a playtest. If it wins, their figures are in doubt."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import sqrt
from typing import NamedTuple

from designlab.analysis.intervals import CONFIDENCE
from designlab.bots.bot import Bot, Regimen
from designlab.bots.learn.effort import usual_positions
from designlab.bots.memory import Challenged, memory_of
from designlab.bots.searchers import MCTS, Search
from designlab.bots.self_taught import SelfTaught
from designlab.core.displayed import Displayed
from designlab.core.engine.randomness import draw
from designlab.core.errors import DesignLabError
from designlab.core.game.game import Game
from designlab.core.play.match import checked_seed
from designlab.core.players.outcome import has_payoffs, payoffs
from designlab.core.players.sides import Sides
from designlab.experiments.results import quantities
from designlab.experiments.results.cautions import HOW_TO_CHALLENGE
from designlab.experiments.results.differences import difference
from designlab.experiments.results.estimates import Estimate, games_of
from designlab.experiments.results.quantities import Quantity
from designlab.experiments.results.results import Results
from designlab.experiments.results.rows import Row, outcome_of
from designlab.experiments.run.plan import MAX_TURNS, Plan, planned
from designlab.experiments.run.playtest import Experiment, side_by_side
from designlab.experiments.studies.skill_ladder import aim_of
from designlab.experiments.studies.train import Trained

# A challenger has this part of the usual training.
_BRIEF = 1 / 6
# A bot has stood up if the challenger is at most this many standard deviations better. Between two
# sides, that is a score of two thirds.
_TOLERANCE = 1 / 3


@dataclass(frozen=True)
class _Challenger(SelfTaught):
    """contest: whether Search may take the place of what was learnt, as against a weaker bot."""

    contest: bool = False

    @property
    def name(self) -> str:
        return "challenger"

    def regimens(self) -> list[Regimen]:
        return [Regimen(self.positions, self.seed, self.contest)]


class Bout(NamedTuple):
    """The challenger against one bot, in one variant. See `Challenge` for the fields."""

    variant: str
    bot: Bot
    score: Estimate
    par: float
    beaten: bool
    stood_up: bool
    sentence: str
    results: Results


class Challenge(Displayed):
    """How a challenger did. With several bots or variants, it prints each and holds the worst.

    score: its score, or its lead in points, or with no rival its gain on the same dice.
    par: what an equal would get.
    beaten: whether it is clearly the better. stood_up: whether it is clearly not much better.
    results: the challenger's games.
    """

    def __init__(self, bouts: Sequence[Bout]) -> None:
        self.bouts = tuple(bouts)
        worst = max(bouts, key=lambda bout: (bout.beaten, not bout.stood_up))
        self.score, self.par, self.results = worst.score, worst.par, worst.results
        self.beaten, self.stood_up = worst.beaten, worst.stood_up
        self.sentence = labelled(worst)

    def _sentences(self) -> list[str]:
        return [labelled(bout) for bout in self.bouts]

    def __repr__(self) -> str:
        return "\n".join(self._sentences())


def challenge(
    playtests: Mapping[str, Results],
    games: int,
    positions: int | None = None,
    seed: int | None = None,
    workers: int | None = None,
    executor: object = None,
    progress: bool = True,
    *,
    by: SelfTaught | None = None,
    tolerance: float = _TOLERANCE,
) -> Experiment[Challenge]:
    """Each bot of each playtest meets a challenger, from the start of the game.

    by: the challenger, if not the usual one.
    """
    entries = _entries(playtests)
    first = next(each for each in playtests.values() if each.bots)
    seed = checked_seed(first.seed if seed is None else seed)
    cap = max(MAX_TURNS, first.max_turns or 0)
    plans: dict[tuple[int, bool], Plan] = {}
    for index, (_, game, bot) in enumerate(entries):
        challenger = by or _challenger(game, bot, positions, seed)
        if rivals := game.equipment.sides.count - 1:
            plans[index, True] = planned(game, [challenger] + [bot] * rivals, seed, cap, swap=True)
        else:
            plans[index, True] = planned(game, challenger, seed, cap)
            plans[index, False] = planned(game, bot, seed, cap)

    def conclude(played: Mapping[tuple[int, bool], Results]) -> Challenge:
        bouts = [
            _bout(name, bot, played[index, True], played.get((index, False)), tolerance)
            for index, (name, _, bot) in enumerate(entries)
        ]
        # To stop when the score looks right would prove nothing.
        if all(len(each) == each.asked for each in played.values()):
            for bout in bouts:
                caution = bout.sentence + HOW_TO_CHALLENGE * (not bout.beaten)
                met = Challenged(bout.bot, "" if bout.stood_up else caution, bout.beaten)
                memory_of(bout.results.game).challenged.append(met)
        return Challenge(bouts)

    return side_by_side(plans, conclude, games, workers, executor, progress)


def _entries(playtests: Mapping[str, Results]) -> list[tuple[str, Game, Bot]]:
    entries: list[tuple[str, Game, Bot]] = []
    for name, results in playtests.items():
        for bot in results.bots or ():
            if isinstance(bot, str):
                raise DesignLabError(
                    f"Only the name of the bot {bot} was saved, so it cannot play. Run the "
                    "playtest again, and challenge that."
                )
            if all((game, other) != (results.game, bot) for _, game, other in entries):
                entries.append((name, results.game, bot))
    if not entries:
        raise DesignLabError("No bots played these games, so there are none to challenge.")
    return entries


def _challenger(game: Game, bot: Bot, positions: int | None, seed: int) -> _Challenger:
    if positions is None:
        usual = usual_positions(game)
        # A trained bot has nothing to fear from one that was trained less.
        own = (bot.positions or usual) if isinstance(bot, SelfTaught | Trained) else 0
        positions = max(int(_BRIEF * usual), own)
    is_strong = isinstance(bot, Search | MCTS) and bot.budget >= (type(bot)().budget or 0)
    own_seed = draw(seed, 0, -1) % 10**9
    return _Challenger(positions, not is_strong, trainings=1, seed=own_seed)


def _bout(variant: str, bot: Bot, played: Results, alone: Results | None, tolerance: float) -> Bout:
    """`alone` holds the bot's own games, where there is no rival for it to be."""
    sides, par, is_telling = played.game.equipment.sides, 0.0, True
    if alone is not None:
        aim = aim_of([played, alone])
        before, after = aim.sample(alone.rows), aim.sample(played.rows)
        gain = difference("", aim, before, after, CONFIDENCE)
        score = Estimate(gain.value, gain.low, gain.high, after.size, aim.is_share)
        spread, is_telling = gain.spread, any([*before.values, *after.values])
        did = (
            f"took {aim.phrase} from {gain.before.figure()} to {gain.after.figure()} on the same "
            f"dice (95% interval of the change {gain.interval()})"
        )
    else:
        has_points = any(row.details and has_payoffs(row.details) for row in played.rows)
        aim = quantities.contested(quantities.score("", sides, 0, follows_bot=True), sides)
        aim, par = (_lead(sides), 0.0) if has_points else (aim, 1 / sides.count)
        sample = aim.sample(played.rows)
        score, spread = sample.estimate(), sqrt(sample.variance)
        did = (
            f"{'had a lead in points of' if has_points else 'scored'} {score.figure()} (95% "
            f"interval {score.interval()}), where an equal gets {f'{par:.0%}' if par else 0}"
        )
    beaten = score.low > par
    room = tolerance * (0.5 if aim.is_share else spread)
    stood_up = not beaten and is_telling and score.high <= par + room
    if beaten:
        advice = (
            "Train them for longer"
            if isinstance(bot, SelfTaught | Trained)
            else 'Use bots="trained"'
        )
        verdict = (
            f"A challenger clearly beat the {bot} bots, so the figures may show their mistakes "
            f"and not the design. {advice}."
        )
    elif stood_up:
        verdict = f"The {bot} bots stood up to a challenger."
    else:
        advice = (
            "It takes more games" if is_telling else "It needs more training, as neither scored"
        )
        verdict = f"A challenge could not tell how good the {bot} bots are. {advice}."
    challenger = next(each for each in played.bots or () if isinstance(each, SelfTaught))
    method = f"{games_of(score.games)}, seed {played.seed}"
    evidence = f"Trained on {challenger.positions:,} positions, the challenger {did}; {method}."
    sentence = f"{verdict} {evidence if score.games else 'No game was decided.'}"
    return Bout(variant, bot, score, par, beaten, stood_up, sentence, played)


def _lead(sides: Sides) -> Quantity:
    """The challenger's points above those of the average side."""
    seats = quantities.first_seats(sides)

    def read(row: Row) -> float | None:
        outcome = outcome_of(row)
        if outcome is None or not has_payoffs(outcome):
            return None
        return payoffs(outcome, sides)[seats[row.rotation]]

    return Quantity("lead", "the lead", read)


def labelled(bout: Bout) -> str:
    return f"“{bout.variant}”: {bout.sentence}" if bout.variant else bout.sentence
