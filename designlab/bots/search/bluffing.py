"""Looking ahead where players choose in secret, so that the best play may be to mix.

Each decision is keyed by what its actor has seen, and regret minimisation gives each a mix. A
small game is solved whole, once. In a larger one, the tree goes as deep as the budget allows.
"""

from __future__ import annotations

from collections.abc import Callable
from math import prod
from typing import TYPE_CHECKING

from designlab.analysis.solve.equilibrium import drawn, remembered, why_unsolvable
from designlab.analysis.solve.information_tree import History, InformationTree
from designlab.bots.estimate import evaluator
from designlab.bots.playout import Playout, RandomPolicy
from designlab.core.engine import legality, sealed, turns
from designlab.core.engine.randomness import DRAW_RANGE, Stream
from designlab.core.errors import DesignLabError
from designlab.core.players.outcome import draw_score, payoffs
from designlab.core.secrets.sight import sees_action
from designlab.core.slices import Slices, finished

if TYPE_CHECKING:
    from designlab.analysis.solve.strategy import Strategy
    from designlab.bots.view import BotView
    from designlab.core.engine.actions import Action
    from designlab.core.engine.position import Position
    from designlab.core.game.game import Game

# What a position is worth to each seat, whether or not the game is over.
Worth = Callable[["Position"], list[float]]
# A game is solved whole if it has no more states than so many decisions may visit, up to a limit.
_DECISIONS, _MOST_SOLVED = 50, 20_000
# How many random lines are searched for a secret choice, and for how many steps.
_PROBES, _PROBE_STEPS = 3, 6
# A step of a rollout costs much less than a position in the tree.
_STEPS_FOR_A_POSITION = 4
_ROLLOUT_TURNS = 200
_FEWEST_ENDS = 27
_ROUNDS = 60
# An option that is chosen less than this often, compared with the favourite, is noise.
_LEAST_SHARE = 0.05


def plays_solved(budget: int, game: Game) -> bool:
    """Whether a searcher with this budget plays an equilibrium of the whole game."""
    return game.ruleset.has_secrets() and finished(_strategy(budget, game)) is not None


def solved_action(view: BotView, stream: Stream, budget: int) -> Slices[Action | None]:
    strategy = yield from _strategy(budget, view.game)
    mix = strategy and strategy.mix(view._node())
    return view.action(drawn(mix, stream.draw() / DRAW_RANGE)) if mix else None


def _strategy(budget: int, game: Game) -> Slices[Strategy | None]:
    if len(game.players) != 2 or why_unsolvable(game):
        return None
    try:
        work = remembered(game.start(), min(_DECISIONS * budget, _MOST_SOLVED))
        while True:
            next(work)
            yield
    except StopIteration as done:
        strategy: Strategy = done.value.bot.strategy
        return strategy
    except DesignLabError:  # It is too large. A rule's fault is reported when play meets it.
        return None


def meets_secret_choice(start: Position, stream: Stream) -> bool:
    """Whether somebody will soon choose or roll unseen, which a plain search would show to all.

    Hidden pieces alone do not count: among them, seeing further tells more.
    """
    ruleset = start.ruleset
    if len(ruleset.conceal) > 0 and ruleset.sealed == 0:
        return False
    for _ in range(_PROBES):
        pos = start.copy()
        for depth in range(_PROBE_STEPS):
            if sealed.open_choice(pos) is not None and pos.outcome is None:
                return True
            if not (actions := legality.legal_actions(pos)):
                break
            action = actions[stream.below(len(actions))]
            if any(_is_secret(pos, each) for each in ([action] if depth else actions)):
                return True
            turns.apply(pos, action)
    return False


def _is_secret(pos: Position, action: Action) -> bool:
    if len(pos.ruleset.conceal) > 0 or legality.awaits_draw(pos):
        return False
    rivals = [player for player in pos.players if pos.are_enemies(player, pos.actor)]
    return not all(sees_action(pos, action, player) for player in rivals)


def evaluation(game: Game) -> Worth:
    """The evaluation that Search uses, from each seat."""
    judges = [evaluator(game, seat) for seat in range(len(game.players))]
    return lambda pos: [j.final(pos.outcome, 1) if pos.outcome else j.value(pos) for j in judges]


def mixed_action(
    view: BotView, stream: Stream, positions: int, worlds: list[Position], worth: Worth | None
) -> Slices[Action]:
    """An action drawn from the mix that a look ahead finds. With no `worth`, it rolls out."""
    from designlab.analysis.solve.regret import RegretMinimiser  # numpy is slow to import

    actions, seat = view.actions(), view.game.equipment.seat(view.player)
    tree, roots = InformationTree(view.game.ruleset), dict[object, History]()
    for pos in worlds:
        if legality.legal_actions(pos) == actions:
            root = roots.setdefault(pos.merge_key(), tree.root(pos, 0.0))
            root.chance += 1
            # They are all one to the searcher, even where its beliefs are rough.
            root.seen[seat] = b"", tree.observers[seat].look(pos)
    if not roots or len(actions) == 1:
        return actions[stream.below(len(actions))]
    seed = stream.draw()
    if worth is None:
        length = len(_rollout(worlds[0], seed).actions)
        positions = positions * _STEPS_FOR_A_POSITION // (length + 1)
    ends = yield from _growing(tree, list(roots.values()), positions, stream)
    # Every end gets the same dice, so that less of the difference between them is luck.
    seeds = range(seed, seed + max(1, positions // len(ends)))
    for end in ends:
        yield
        tree.end(end, _rolled_out(end.pos, seeds) if worth is None else worth(end.pos))
    minimiser = RegretMinimiser(tree, seat)
    minimiser.run(_ROUNDS)
    decision, shares = tree.decisions[seat][b""], minimiser.mixes(_LEAST_SHARE)[seat].tolist()
    mix = dict(zip(decision.options, shares[decision.first :], strict=False))
    return view.action(drawn(mix, stream.draw() / DRAW_RANGE))


def _growing(
    tree: InformationTree, level: list[History], most: int, stream: Stream
) -> Slices[list[History]]:
    """The ends of a tree of even depth. A round of sealed answers is one level."""
    kept = _widths(level[0].pos, max(_FEWEST_ENDS, most // len(level)))

    def pick(seat: int, options: list[str]) -> list[str]:
        """Evenly spaced, as options are often amounts in order."""
        count = min(len(options), kept.get(seat, len(options)))
        offset = stream.below(len(options))
        return [options[(index * len(options) + offset) // count] for index in range(count)]

    ends: list[History] = []
    while level:
        grown: list[History] = []
        for history in level:
            answering = [history]
            for _ in sealed.unanswered(history.pos) or [0]:
                answering = [after for each in answering for after in tree.grow(each, pick)]
                yield
            grown += answering
            ends += [] if answering else [history]
        ends += [history for history in grown if history.pos.outcome is not None]
        level, kept = [history for history in grown if history.pos.outcome is None], {}
        size = tree.size
        for history in level:
            size += prod(_widths(history.pos, None).values())
            if size > most:
                return ends + level
    return ends


def _widths(pos: Position, most: int | None) -> dict[int, int]:
    """How many options to try, for each seat of the next level. The first keeps the most."""
    step = sealed.open_choice(pos)
    if step is None:
        return {turns.acting_seat(pos): len(legality.legal_actions(pos))}
    widths = {seat: len(sealed.options(pos, step, seat)) for seat in sealed.unanswered(pos)}
    first = next(iter(widths))
    while most is not None and prod(widths.values()) > most:
        widths[max(widths, key=lambda s: widths[s] / 2 if s == first else widths[s] + 0.1)] -= 1
    return widths


def _rollout(pos: Position, seed: int) -> Playout:
    playout = Playout(pos.copy(), [RandomPolicy() for _ in pos.players], seed, _ROLLOUT_TURNS)
    playout.run(-1)
    return playout


def _rolled_out(pos: Position, seeds: range) -> list[float]:
    """A rollout that is cut off favours nobody."""
    sides = pos.equipment.sides
    outcomes = [pos.outcome] if pos.outcome else [_rollout(pos, s).pos.outcome for s in seeds]
    even = [draw_score(sides)] * len(sides.players)
    each = [even if outcome is None else payoffs(outcome, sides) for outcome in outcomes]
    return [sum(column) / len(each) for column in zip(*each, strict=True)]
