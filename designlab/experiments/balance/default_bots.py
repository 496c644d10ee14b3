"""The bots that `balance` and `importance` use by default: trained ones, made quick enough."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from designlab.bots.bot import Bot, Regimen
from designlab.bots.learn.effort import usual_positions
from designlab.bots.searchers import Search
from designlab.bots.self_taught import SelfTaught, trainee
from designlab.core.engine.randomness import draw
from designlab.core.game.game import Game
from designlab.experiments.results.cautions import MANY_STALLED, stalls
from designlab.experiments.results.results import Results
from designlab.experiments.run.plan import Plan
from designlab.experiments.run.stages import Script, Stages
from designlab.experiments.studies.challenge import Challenge, challenge
from designlab.experiments.studies.train import Trained

_BRIEF = 6
_AUDITION_GAMES = 24
# A brief training will do if in so many games a whole one gains under a tenth of a standard
# deviation on it, which is five points of an even game, and is not clearly the better.
_MATCH_GAMES, _NEGLIGIBLE = 1024, 0.1
# Fewer games of self-play tell too little of what one costs.
_TELLING_GAMES = 4


@dataclass(frozen=True)
class QuickTrained(SelfTaught):
    """It looks one move ahead, unless `is_deep`, so that it can play thousands of games.

    brief: the positions of a training that only screens a setting.
    """

    brief: int = 1
    is_brief: bool = False
    is_deep: bool = False

    def __post_init__(self) -> None:
        """What was asked for has been checked, and confirming may take more trainings than that."""

    @property
    def name(self) -> str:
        return f"{'briefly ' * self.is_brief}trained{' one-move' * (not self.is_deep)}"

    def regimens(self) -> list[Regimen]:
        return [regimen._replace(contest=False) for regimen in super().regimens()]

    def after_training(self, number: int, taught: Mapping[Regimen, Bot]) -> Bot:
        bot = super().after_training(number, taught)
        return bot if self.is_deep or bot is self else bot.with_budget(1)

    def once(self) -> QuickTrained:
        return replace(self, trainings=1)

    def briefly(self) -> QuickTrained:
        return replace(self.once(), positions=self.brief, is_brief=True)

    def after(self, earlier: QuickTrained) -> QuickTrained:
        """With seeds that none of that one's trainings has."""
        return replace(self, seed=earlier.seed + earlier.trainings)

    def games_in(self, game: Game, positions: int) -> float | None:
        """How many games cost as much as that much training, once it has trained on the game."""
        bot = trainee(game, self.regimens()[0]).bot
        if not isinstance(bot, Trained) or bot.games < _TELLING_GAMES:
            return None
        return bot.games * positions / bot.positions


def asked_for_training(plan: Plan) -> SelfTaught | None:
    """The bot in every seat, if it is "trained"."""
    first = plan.bots[0]
    is_all = type(first) is SelfTaught and all(bot == first for bot in plan.bots)
    return first if is_all and isinstance(first, SelfTaught) else None


def auditioning(stages: Stages, game: Game, asked: SelfTaught, seed: int) -> Script[Bot]:
    """Trained bots, unless Search clearly beats a briefly trained one, as in games like chess.

    A small game is learnt in a brief training, and then no training need be longer.
    """

    def challenging(rival: Bot, games: int, **how: Any) -> Script[Challenge]:
        rivals = Results(game, [], bots=[rival] * len(game.players), seed=seed)
        match = challenge({"": rivals}, games, brief, seed, stages.workers, stages.executor, **how)
        assert not isinstance(match.run, Stages)
        yield match.run
        return match.report()

    own_seed = draw(seed, 0, -1 - asked.seed % 10**9) % 10**9
    positions = asked.positions or usual_positions(game)
    brief = max(1, positions // _BRIEF)
    bot = QuickTrained(positions, brief, trainings=asked.trainings, seed=own_seed)
    found = yield from challenging(Search(), _AUDITION_GAMES)
    if found.score.high < found.par:
        return Search()
    if asked.positions or (bot.briefly().games_in(game, positions) or 0) < _MATCH_GAMES:
        return bot
    found = yield from challenging(
        bot.briefly(), _MATCH_GAMES, by=bot.once(), tolerance=_NEGLIGIBLE
    )
    # Bots that both get nowhere are equals too.
    is_stalling = found.results._estimate(stalls(game)).value >= MANY_STALLED
    return replace(bot, positions=brief) if found.stood_up and not is_stalling else bot
