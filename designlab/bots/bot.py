"""What every bot is, and the simple ones."""

from __future__ import annotations

import random
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from designlab.bots.estimate import can_score, greedy_policy
from designlab.bots.playout import Policy, RandomPolicy
from designlab.core.engine import legality, sealed
from designlab.core.errors import DesignLabError, IllegalAction
from designlab.core.slices import Slices

if TYPE_CHECKING:
    from designlab.bots.view import BotView
    from designlab.core.engine.actions import Action
    from designlab.core.engine.randomness import Stream
    from designlab.core.game.game import Game


class Regimen(NamedTuple):
    """The arguments of one `dl.train`."""

    positions: int | None
    seed: int
    contest: bool


@dataclass(frozen=True)
class Bot:
    """The class of every built-in bot. One holds only its settings, so it can sit in many games."""

    @property
    def name(self) -> str:
        """What tables and charts call it."""
        return type(self).__name__.lower()

    @property
    def budget(self) -> int | None:
        """The count that bounds its thinking, or None if it has none."""
        return None

    def with_budget(self, budget: int) -> Bot:
        """The same bot with another budget."""
        raise DesignLabError(f"The bot {self.name!r} has no budget. Use 'search' or 'mcts'.")

    def doubled(self) -> Bot:
        """The same bot with twice the budget."""
        return self.with_budget(2 * (self.budget or 0))

    def policy(self, game: Game) -> Policy | None:
        """A compiled loop that plays as this bot does, if it is quick and sees no secret."""
        return None

    def is_blind(self, game: Game) -> bool:
        """Whether all positions short of the end are known to look alike to it."""
        return False

    def bluffs(self, game: Game) -> bool:
        """Whether it mixes its actions as sound play with secrets does."""
        return False

    def regimens(self) -> list[Regimen]:
        """The trainings that it needs for a playtest."""
        return []

    def after_training(self, number: int, taught: Mapping[Regimen, Bot]) -> Bot:
        """The bot that plays for it in the games of one of those."""
        return self

    def think(self, view: BotView, stream: Stream) -> Slices[Action]:
        """One of the view's actions."""
        raise NotImplementedError

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True)
class Random(Bot):
    """Plays any legal action, with equal chances. Its name is "random"."""

    def policy(self, game: Game) -> Policy:
        return RandomPolicy()

    def is_blind(self, game: Game) -> bool:
        return True

    def think(self, view: BotView, stream: Stream) -> Slices[Action]:
        yield
        actions = view.actions()
        return actions[stream.below(len(actions))]


@dataclass(frozen=True)
class Greedy(Bot):
    """Takes a win, or else the most material after one action.

    Ties are broken at random. Its name is "greedy".
    """

    def policy(self, game: Game) -> Policy | None:
        return None if game.ruleset.has_secrets() else greedy_policy(game)

    def is_blind(self, game: Game) -> bool:
        return not can_score(game)

    def think(self, view: BotView, stream: Stream) -> Slices[Action]:
        yield
        yield from view.recalling()
        pos = view.world(stream)
        sealed.guess_the_rest(pos, stream)
        policy = greedy_policy(view.game)
        if view._allowed is None:
            action = policy.choose(pos, stream)
        else:
            own = [each for each in legality.legal_actions(pos) if each in view._allowed]
            action = policy.best_of(pos, own or legality.legal_actions(pos), stream)
        assert action is not None
        return action


@dataclass(frozen=True)
class FunctionBot(Bot):
    """A designer's `function(view, rng)`, which returns an action or its notation."""

    function: Callable[..., Any]

    @property
    def name(self) -> str:
        inner = getattr(self.function, "func", self.function)
        return str(getattr(inner, "__name__", type(inner).__name__)).strip("<>")

    def bluffs(self, game: Game) -> bool:
        return getattr(self.function, "bluffs", False) is True

    def think(self, view: BotView, stream: Stream) -> Slices[Action]:
        yield
        try:
            answer = self.function(view, random.Random(stream.draw()))
        except Exception as error:
            raise DesignLabError(
                f"The bot {self.name} failed: {type(error).__name__}: {error}"
            ) from error
        try:
            return view.action(answer)
        except IllegalAction as error:
            raise IllegalAction(
                f"The bot {self.name} must return a legal action. {error}"
            ) from None
