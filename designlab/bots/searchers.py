"""The bots that look ahead."""

from __future__ import annotations

from dataclasses import KW_ONLY, dataclass, fields, replace
from typing import TYPE_CHECKING

from designlab.bots.bot import Bot
from designlab.bots.estimate import can_judge, evaluator
from designlab.bots.search import bluffing
from designlab.bots.search.alpha_beta import AlphaBeta, IterativeDeepening
from designlab.bots.search.chance import may_choose_wide_roll
from designlab.bots.search.mcts_evaluated import EvaluatedTree
from designlab.bots.search.mcts_rollouts import RolloutTree
from designlab.core.engine import legality
from designlab.core.game.options import Option
from designlab.core.slices import Slices, uncollected

if TYPE_CHECKING:
    from designlab.bots.view import BotView
    from designlab.core.engine.actions import Action
    from designlab.core.engine.position import Position
    from designlab.core.engine.randomness import Stream
    from designlab.core.game.game import Game

MOST_POSITIONS = 10_000_000
# Each simulation keeps a node of about a hundred bytes, or more.
_MOST_SIMULATIONS = 5_000_000
_MOST_DEPTH = 30
_MOST_WORLDS = 10_000
_POSITIONS_IN_A_SLICE = 400


class _Searcher(Bot):
    """Guesses at the secrets, if there are any, and looks ahead in those worlds."""

    worlds: int

    @property
    def name(self) -> str:
        return name_with_settings(super().name, self)

    def bluffs(self, game: Game) -> bool:
        return bluffing.plays_solved(self.budget or 0, game)

    def think(self, view: BotView, stream: Stream) -> Slices[Action]:
        return uncollected(self._think(view, stream))

    def _think(self, view: BotView, stream: Stream) -> Slices[Action]:
        actions = sorted(view.actions(), key=lambda _: stream.draw())
        has_secrets = view.game.ruleset.has_secrets()
        if len(actions) == 1:
            return actions[0]
        budget = self.budget or 0
        if has_secrets and (solved := (yield from bluffing.solved_action(view, stream, budget))):
            return solved
        # In a secret set-up, a predictable choice is a bad one.
        if has_secrets and view.setting_up and not view._is_sealed:
            return actions[0]
        yield from view.recalling()
        worlds = []
        for _ in range(self.worlds if has_secrets else 1):
            yield
            worlds.append(view.world(stream))
        if has_secrets and bluffing.meets_secret_choice(worlds[0], stream):
            worth = None if self._rolls_out(view.game) else bluffing.evaluation(view.game)
            return (yield from bluffing.mixed_action(view, stream, budget, worlds, worth))
        return (yield from self._best(view, stream, actions, worlds))

    def _rolls_out(self, game: Game) -> bool:
        return not can_judge(game)

    def _best(
        self, view: BotView, stream: Stream, actions: list[Action], worlds: list[Position]
    ) -> Slices[Action]:
        raise NotImplementedError


@dataclass(frozen=True)
class Search(_Searcher):
    """Looks ahead one move, then two, and so on, averaging over rolls. Its name is "search".

    It judges a position by adding up, for each player: each piece's `value`, and a little for
    squares from which it reaches more; the progress of pieces that only go forwards; how near
    their capturing pieces are to an enemy royal piece, and when well ahead, how far that has been
    driven to a corner; and what the `evaluate` hooks return. Material is left out if, in up to 20
    random games, each side always has as much, or a side does worse when it has more.

    A roll is averaged by its exact odds if it has at most 12 results, settles an action, is the
    bot's own choice now, or could undo a mate in the next two moves. A wider roll that usually
    changes little, like a bomb, is taken to do just that, unless four moves are still to be looked
    at. So it does not keep pieces off the likelier squares of loaded dice.

    A game with secrets is solved whole if it has two rivals, and at most 20,000 states and 50
    times the budget. Otherwise, near a sealed or unseen choice in a game without hidden pieces,
    it mixes its answers by regret minimisation, weakly if there is no `evaluate` hook. Anywhere
    else it picks the best mean over its guesses. Large secret armies are set up at random.

    At a Table it pauses only between its own candidate moves, which shows with huge budgets.

    positions: how many it may visit for a decision. It always finishes looking one move ahead.
    depth: the most moves to look ahead, counting both players'. Captures are followed further.
    worlds: where there are secrets, how many guesses at them share the budget.
    """

    positions: int = 400
    _: KW_ONLY
    depth: int | None = None
    worlds: int = 3

    def __post_init__(self) -> None:
        check_counts(self, positions=MOST_POSITIONS, worlds=_MOST_WORLDS)
        if self.depth is not None:
            check_counts(self, depth=_MOST_DEPTH)

    @property
    def budget(self) -> int:
        return self.positions

    def with_budget(self, budget: int) -> Search:
        return replace(self, positions=budget)

    def is_blind(self, game: Game) -> bool:
        return not can_judge(game)

    def _best(
        self, view: BotView, stream: Stream, actions: list[Action], worlds: list[Position]
    ) -> Slices[Action]:
        search = IterativeDeepening(
            _alpha_beta(view, stream), worlds, in_each_world(worlds, actions)
        )
        while not search.run(self.positions, self.depth or _MOST_DEPTH, _POSITIONS_IN_A_SLICE):
            yield
        return actions[search.best]


@dataclass(frozen=True)
class MCTS(_Searcher):
    """Tries many lines of play, and more of those that look good.

    This is Monte Carlo tree search, over information sets where there are secrets. Its name is
    "mcts". It treats rolls and secrets as Search does, but pools its later decisions over its
    guesses. With the evaluation it backs up the best reply, and leaves the choice of an optional
    roll to a Search with the same budget. With rollouts it is plain UCT.

    simulations: how many new positions it may value for a decision.
    rollouts: True values each by uniformly random play to the end, and False by the evaluation
        that Search uses. By default it rolls out only in a game with nothing to evaluate.
    worlds: where there are secrets, how many guesses at them share the tree.
    """

    simulations: int = 5000
    _: KW_ONLY
    rollouts: bool | None = None
    worlds: int = 8

    def __post_init__(self) -> None:
        check_counts(self, simulations=_MOST_SIMULATIONS, worlds=_MOST_WORLDS)
        if self.rollouts is not None:
            rollouts = Option(True, name="rollouts").checked(self.rollouts)
            object.__setattr__(self, "rollouts", rollouts)

    @property
    def budget(self) -> int:
        return self.simulations

    def with_budget(self, budget: int) -> MCTS:
        return replace(self, simulations=budget)

    def _rolls_out(self, game: Game) -> bool:
        return not can_judge(game) if self.rollouts is None else self.rollouts

    def is_blind(self, game: Game) -> bool:
        return self.rollouts is False and not can_judge(game)

    def _best(
        self, view: BotView, stream: Stream, actions: list[Action], worlds: list[Position]
    ) -> Slices[Action]:
        if self._rolls_out(view.game):
            plain = RolloutTree(worlds, view.game.ruleset.has_secrets(), stream)
            while not plain.run(self.simulations, _POSITIONS_IN_A_SLICE):
                yield
            best = plain.best()
            return actions[actions.index(best if best in actions else plain.best_of(actions))]
        if may_choose_wide_roll(worlds[0]):
            # A tree of uneven depth would drown the small difference between rolling and not.
            return (yield from Search(self.simulations, worlds=self.worlds).think(view, stream))
        tree = EvaluatedTree(
            _alpha_beta(view, stream), worlds, in_each_world(worlds, actions), stream
        )
        while not tree.run(self.simulations, _POSITIONS_IN_A_SLICE):
            yield
        return actions[tree.best()]


def name_with_settings(kind: str, bot: Bot) -> str:
    """Its kind, with each setting that is not the default: "mcts(200, rollouts=True)"."""
    settings = [
        f"{field.name}={value}" if field.kw_only else str(value)
        for field in fields(bot)
        if (value := getattr(bot, field.name)) != field.default
    ]
    return kind + (f"({', '.join(settings)})" if settings else "")


def check_counts(bot: Bot, **limits: int) -> None:
    """Check that each of these settings is a whole number from 1 to its limit."""
    for name, most in limits.items():
        count = Option(1, name=name, minimum=1, maximum=most).checked(getattr(bot, name))
        object.__setattr__(bot, name, count)


def in_each_world(worlds: list[Position], actions: list[Action]) -> list[list[Action]]:
    """The player's actions as each world has them, since what one does may hang on a secret."""
    if len(worlds) == 1 and not worlds[0].ruleset.has_secrets():
        return [actions]
    keys = [action.key for action in actions]
    listed = [{action.key: action for action in legality.legal_actions(pos)} for pos in worlds]
    return [[own.get(key, a) for key, a in zip(keys, actions, strict=True)] for own in listed]


def _alpha_beta(view: BotView, stream: Stream) -> AlphaBeta:
    return AlphaBeta(evaluator(view.game, view.game.equipment.seat(view.player), stream.draw()))
