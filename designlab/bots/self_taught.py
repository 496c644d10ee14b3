"""The bot named "trained", which learns whatever game it is given when it first needs to."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, replace
from threading import Lock
from typing import TYPE_CHECKING

from designlab.bots.bot import Bot, Regimen
from designlab.bots.memory import memory_of
from designlab.bots.searchers import check_counts, name_with_settings
from designlab.core.errors import DesignLabError
from designlab.core.play.match import checked_seed

if TYPE_CHECKING:
    from designlab.bots.view import BotView
    from designlab.core.engine.actions import Action
    from designlab.core.engine.randomness import Stream
    from designlab.core.game.game import Game
    from designlab.core.slices import Slices
    from designlab.experiments.studies.train import Training

MOST_TRAINING_POSITIONS = 10**9
_MOST_TRAININGS = 100


@dataclass(frozen=True)
class SelfTaught(Bot):
    """Runs `dl.train` on each game that it meets, and remembers the result until the rules change.

    positions: the budget of each training. By default that of `dl.train`.
    trainings: how many bots share a playtest's games, so that its intervals cover the luck of
        training too. Anywhere else the first one plays.
    seed: that of the first training. The others take the next ones.
    """

    positions: int | None = None
    _: KW_ONLY
    trainings: int = 4
    seed: int = 0

    def __post_init__(self) -> None:
        check_counts(self, trainings=_MOST_TRAININGS)
        if self.positions is not None:
            check_counts(self, positions=MOST_TRAINING_POSITIONS)
        object.__setattr__(self, "seed", checked_seed(self.seed))

    @property
    def name(self) -> str:
        return name_with_settings("trained", self)

    @property
    def budget(self) -> int | None:
        return self.positions

    def with_budget(self, budget: int) -> SelfTaught:
        return replace(self, positions=budget)

    def doubled(self) -> Bot:
        if self.positions is None:
            raise DesignLabError("Give it a budget to double, as in dl.bots.SelfTaught(10_000).")
        return super().doubled()

    def bluffs(self, game: Game) -> bool:
        bots = (trainee(game, regimen).bot for regimen in self.regimens())
        return all(bot is not None and bot.bluffs(game) for bot in bots)

    def regimens(self) -> list[Regimen]:
        return [Regimen(self.positions, self.seed + n, True) for n in range(self.trainings)]

    def after_training(self, number: int, taught: Mapping[Regimen, Bot]) -> Bot:
        return taught.get(self.regimens()[number % self.trainings], self)

    def think(self, view: BotView, stream: Stream) -> Slices[Action]:
        bot = yield from trainee(view.game, self.regimens()[0]).slices()
        return (yield from bot.think(view, stream))


class Trainee:
    """One training, which anyone may take further. Stopping the slices loses none of it."""

    def __init__(self, game: Game, regimen: Regimen) -> None:
        self.game, self.regimen = game, regimen
        self.bot: Bot | None = None
        self._work: tuple[Training, Slices[None]] | None = None
        # A cell and a widget's click may run on different threads.
        self._lock = Lock()

    @property
    def share(self) -> float:
        """How much is done, from 0 to 1."""
        if self.bot is not None or (work := self._work) is None:
            return float(self.bot is not None)
        return min(1.0, work[0].done / work[0].total)

    def slices(self) -> Slices[Bot]:
        while self.bot is None:
            with self._lock:
                self._advance()
            yield
        self._work = None
        return self.bot

    def _advance(self) -> None:
        # Training ends with matches, which are experiments, and those import the bots.
        from designlab.experiments.studies.train import Training

        # An error or an interrupt ends the generator, so the next try must start again.
        work, self._work = self._work, None
        if self.bot is not None:
            return
        if work is None:
            positions, seed, contest = self.regimen
            training = Training(self.game, positions, seed, None, contest)
            work = training, training.slices()
        try:
            next(work[1])
        except StopIteration:
            self.bot = work[0].bot()
        else:
            self._work = work


def trainee(game: Game, regimen: Regimen) -> Trainee:
    return memory_of(game).trainees.setdefault(regimen, Trainee(game, regimen))
