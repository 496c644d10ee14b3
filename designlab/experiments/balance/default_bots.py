"""The bots that `balance` and `importance` use by default: trained ones, made quick enough."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace

from designlab.bots.bot import Bot, Regimen
from designlab.bots.learn.effort import usual_positions
from designlab.bots.searchers import Search
from designlab.bots.self_taught import SelfTaught
from designlab.core.engine.randomness import draw
from designlab.core.game.game import Game
from designlab.experiments.results.results import Results
from designlab.experiments.run.plan import Plan
from designlab.experiments.run.stages import Script, Stages
from designlab.experiments.studies.challenge import challenge

_BRIEF = 6
_AUDITION_GAMES = 24


@dataclass(frozen=True)
class QuickTrained(SelfTaught):
    """It looks one move ahead, unless `is_deep`, so that it can play thousands of games."""

    is_brief: bool = False
    is_deep: bool = False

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
        return replace(
            self.once(), positions=max(1, (self.positions or 0) // _BRIEF), is_brief=True
        )

    def afresh(self) -> QuickTrained:
        """With seeds that none of this one's trainings has."""
        return replace(self, seed=self.seed + self.trainings)


def asked_for_training(plan: Plan) -> SelfTaught | None:
    """The bot in every seat, if it is "trained"."""
    first = plan.bots[0]
    is_all = type(first) is SelfTaught and all(bot == first for bot in plan.bots)
    return first if is_all and isinstance(first, SelfTaught) else None


def auditioning(stages: Stages, game: Game, asked: SelfTaught, seed: int) -> Script[Bot]:
    """Trained bots, unless Search clearly beats a briefly trained one, as in games like chess."""
    own_seed = draw(seed, 0, -1 - asked.seed % 10**9) % 10**9
    positions = asked.positions or usual_positions(game)
    bot = QuickTrained(positions, trainings=asked.trainings, seed=own_seed)
    rival = Results(game, [], bots=[Search()] * len(game.players), seed=seed)
    audition = challenge(
        {"": rival}, _AUDITION_GAMES, bot.briefly().positions, seed, stages.workers, stages.executor
    )
    assert not isinstance(audition.run, Stages)
    yield audition.run
    found = audition.report()
    return Search() if found.score.high < found.par else bot
