"""Who was winning at each step of a match, and how much each roll and move changed that."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from designlab.analysis.beliefs.known_secrets import warn_of_givens
from designlab.bots.bot import Random
from designlab.bots.choice import BotLike, as_bot
from designlab.bots.estimate import can_judge_chance, credit, standing, typical
from designlab.bots.play_game import playing
from designlab.core.browser import data_frame
from designlab.core.displayed import Displayed
from designlab.core.engine.randomness import draw
from designlab.core.errors import DesignLabError, quoted
from designlab.core.game.options import Option
from designlab.core.names import counted, possessive
from designlab.core.play.earlier_play import recalled
from designlab.core.play.match import Match, checked_seed
from designlab.core.players.outcome import draw_score
from designlab.core.slices import Slices, finished
from designlab.experiments.results.estimates import Estimate, Sample, games_of
from designlab.experiments.run.plan import MAX_TURNS

if TYPE_CHECKING:
    import pandas as pd

    from designlab.core.game.game import Game
    from designlab.core.play.nodes import Node

GAMES = 64
TURNS = 6


@dataclass(frozen=True)
class StepEstimate:
    """One move, or one whole roll. Step 0 is the start.

    chance: the player's expected score after it, a draw counting half.
    swing: how much that changed. None at the start, and until both sides of it are estimated.
    is_over: the game has ended, so the chance is exact.
    """

    number: int
    text: str
    is_roll: bool
    chance: Estimate | None
    swing: Estimate | None
    is_over: bool


class Continuations:
    """Scores of games played on from nodes. The nth game has the same dice from every node."""

    def __init__(
        self, game: Game, bot: BotLike, turns: int | None, seed: int, player: str | None = None
    ) -> None:
        self.game, self.sides = game, game.equipment.sides
        self.side = self.sides.name_of(game.players[0] if player is None else player)
        if self.side == self.sides.neutral:
            raise DesignLabError(f"{self.side} is the neutral side. Ask about a player or a team.")
        self._player = self.sides.members(self.side)[0]
        # The chance of a side that is level.
        self.par = draw_score(self.sides)
        self.bot = as_bot(bot)
        self.turns = turns if can_judge_chance(game) else None
        self.seed = seed
        self._scores: WeakKeyDictionary[Node, list[float]] = WeakKeyDictionary()

    def games(self, node: Node) -> int:
        return len(self._scores.get(node, ()))

    def playing(self, node: Node, games: int) -> Slices[None]:
        """Play on from a node until it has so many scores."""
        if self.sides.count == 1 and typical(self.game).points:
            raise DesignLabError(
                f"{self.game.name} is played for points, with no rival, so there is no win to "
                "chart. For the points to expect from here, use dl.playtest or dl.solve."
            )
        scores, seat = self._scores.setdefault(node, []), self.game.equipment.seat(self._player)
        bots, start = [self.bot] * len(self.game.players), recalled(node)
        if type(self.bot) is not Random and not scores:
            warn_of_givens(node)
        while len(scores) < games:
            if node.outcome is not None:
                scores.append(credit(node.outcome, self.sides, seat))
                continue
            seed = draw(self.seed, 0, len(scores))
            played = yield from playing(start, bots, seed, self.turns or MAX_TURNS)
            if played.end is None:
                raise played.fault or DesignLabError("A game could not be played on.")
            scores.append(standing(played.end, self._player))
            yield

    def steps(
        self, steps: Sequence[Sequence[Node]], texts: Sequence[str], first: int
    ) -> list[StepEstimate]:
        """What is known so far of some consecutive steps, the first of which has that number."""
        found: list[StepEstimate] = []
        before: list[float] = []
        for number, (nodes, text) in enumerate(zip(steps, texts, strict=True), first):
            scores, is_over = self._scores.get(nodes[-1], []), nodes[-1].outcome is not None
            chance = Sample(enumerate(scores), is_share=True).estimate() if scores else None
            if is_over and scores:
                chance = Estimate(scores[0], scores[0], scores[0], len(scores), True)
            is_roll = any(node.is_roll for node in nodes)
            found.append(
                StepEstimate(number, text, is_roll, chance, _swing(before, scores), is_over)
            )
            before = scores
        return found

    def method(self, games: int) -> str:
        how = f"Estimated from {games_of(games)} between {self.bot.name} bots from each step"
        if self.turns is not None:
            how += f", each judged by material and position after {counted(self.turns, 'turn')}"
        drawn = "A draw counts half" if self.sides.count <= 2 else "A draw is shared evenly"
        return (
            f"{how}; seed {self.seed}. {drawn}. The 95% intervals cover the luck of "
            "those games, not the bots' errors of judgement."
        )


def _swing(before: list[float], after: list[float]) -> Estimate | None:
    changes = [new - old for old, new in zip(before, after, strict=False)]
    if len(changes) < 2:
        return None
    # Sample keeps the interval of numbers that are never negative from going below 0.
    lowered = Sample(enumerate(change - 2 for change in changes)).estimate()
    low, high = max(-1.0, lowered.low + 2), min(1.0, lowered.high + 2)
    return Estimate(round(lowered.value + 2, 12), low, high, lowered.games, True)


def biggest_swings(steps: Sequence[StepEstimate], count: int) -> list[StepEstimate]:
    """The largest swings that the sample can tell from none, in the order of play."""
    sizes = {s.number: abs(s.swing.value) for s in steps if s.swing and 0 not in s.swing}
    largest = sorted(sizes, key=lambda number: -sizes[number])[:count]
    return [step for step in steps if step.number in largest and sizes[step.number] >= 0.005]


@dataclass(frozen=True, repr=False)
class WinChance(Displayed):
    """The estimated chance of a `player` or team along a match.

    Each of `steps` has a `number`, `text`, `is_roll`, and Estimates of `chance` and `swing`.
    `basis` says how they were estimated.
    """

    player: str
    steps: tuple[StepEstimate, ...]
    basis: str
    _par: float = 0.5

    def to_pandas(self) -> pd.DataFrame:
        """A row a step, with the chance and the swing and their intervals."""
        rows = [
            {"step": step.number, "text": step.text, "is_roll": step.is_roll}
            | {
                name + suffix: getattr(estimate, part, None)
                for name, estimate in (("chance", step.chance), ("swing", step.swing))
                for suffix, part in (("", "value"), ("_low", "low"), ("_high", "high"))
            }
            for step in self.steps
        ]
        return data_frame(rows).set_index("step")

    def __repr__(self) -> str:
        first, last = self.steps[0].chance, self.steps[-1].chance
        return f"<{possessive(self.player)} chance: {first} at first, {last} at last. {self.basis}>"


def win_chance(
    match: Match,
    bot: BotLike = "search",
    games: int = GAMES,
    *,
    turns: int | None = TURNS,
    seed: int = 0,
    player: str | None = None,
) -> WinChance:
    """Estimate who was winning after each roll and move of a match.

    From each step the bot plays all sides, `games` times, for `turns` turns, and then the
    position is judged. With `turns=None` it plays to the end. The games go on from the true
    position, and each bot knows only what its player does. A game with nothing to evaluate, with
    one side or with a neutral side is always played to its end. A draw is shared evenly.

    A swing is the change from the step before. Both steps are played on with the same dice, so
    its interval is often narrower than the chance's.

    player: whose chance it is, or a team's. By default the first player's.
    """
    if not isinstance(match, Match):
        raise DesignLabError(
            f"win_chance follows a Match, not {quoted(match)}. For one position, use dl.playtest."
        )
    games = Option(GAMES, name="games", minimum=2, maximum=100_000).checked(games)
    turns = Option(name="turns", minimum=1, maximum=MAX_TURNS).checked(turns)
    continuations = Continuations(match.game, bot, turns, checked_seed(seed), player)
    steps: list[list[Node]] = []
    for node in match.line():
        if node.joined or (node.parent and node.parent.state.position().setting_up):
            steps[-1].append(node)
        else:
            steps.append([node])
    for nodes in steps:
        finished(continuations.playing(nodes[-1], games))
    texts = ["start", *(", ".join(node.notation for node in nodes) for nodes in steps[1:])]
    found = tuple(continuations.steps(steps, texts, 0))
    return WinChance(continuations.side, found, continuations.method(games), continuations.par)
