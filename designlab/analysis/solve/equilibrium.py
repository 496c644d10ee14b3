"""The value of a small game with secrets, and a mixed strategy that nothing can beat by much."""

from __future__ import annotations

from collections.abc import Generator
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import ceil, floor, log10
from random import Random
from typing import Any

from designlab.analysis.beliefs.beliefs import beliefs_at
from designlab.analysis.beliefs.known_secrets import givens
from designlab.analysis.solve.information_tree import History, InformationTree
from designlab.analysis.solve.strategy import Mix, Strategy, mix_in_words, position_key, situations
from designlab.core.displayed import Displayed
from designlab.core.engine import legality, turns
from designlab.core.engine.actions import Action
from designlab.core.engine.position import Position
from designlab.core.engine.randomness import Stream
from designlab.core.errors import DesignLabError
from designlab.core.game.game import Game
from designlab.core.mistakes.blame import blamed
from designlab.core.names import capitalised
from designlab.core.play.earlier_play import back_from, before_answers, node_of
from designlab.core.play.match import Match
from designlab.core.play.nodes import Node
from designlab.core.play.state import State
from designlab.core.players.outcome import has_payoffs, payoffs, scores
from designlab.core.secrets.components import components
from designlab.core.secrets.sight import SPECTATOR
from designlab.core.slices import finished

MOST_STATES = 200_000
_LONGEST_LINE = 1000
# Random lines by which the tree's size is estimated, and how far over the limit that must be.
_PROBES, _MARGIN = 48, 2
# It stops once a best reply gains this share of the payoffs' range, or after so many rounds.
_TOLERANCE, _MOST_ROUNDS, _ROUNDS_IN_A_SLICE = 2e-5, 5000, 20
_LEAST_SHARE = 5e-4
_STATES_IN_A_SLICE = 100
_INSTEAD = "dl.train(game) gives a bot that has learnt it."
_KEPT = 16
_SOLVED: dict[tuple[State, int, int], Equilibrium | str] = {}


@dataclass(frozen=True, repr=False, eq=False)
class Equilibrium(Displayed):
    """A game with secrets under best play, which mixes its actions. Its figures are not exact.

    value: the first player's expected score. scores: every player's.
    bound: the true value is within this much of `value`.
    exploitability: what a best reply to the strategy gains, averaged over the players.
    mix: the chance of each action in `state`, for the player who decides there.
    bot: plays the strategy, in any seat. states: how many were walked.

    It comes from discounted CFR over the whole tree, run until a best reply gains under 1/50,000 of
    the range of scores, or for 5,000 rounds. Other strategies may be as good, and this one does not
    set out to punish mistakes. Where the players' points do not add up to a constant, `bound`
    covers only half the lead.

    A match is solved from its start, or from its cursor if nothing is hidden there. A game that can
    go on for ever, or in which both players can lose, is refused.
    """

    state: State
    value: float
    scores: dict[str, float]
    bound: float
    exploitability: float
    states: int
    note: str
    mix: dict[Action, float]
    bot: SolvedBot
    _root_turn: int
    # For each player, an example of each decision, its mix, and whether their own play leads there.
    _decisions: dict[str, list[tuple[History, Mix, bool]]] = field(repr=False)
    # Whether the first player's score is what they play for, so that `bound` covers it.
    _is_bounded: bool = True

    @cached_property
    def strategy(self) -> dict[str, dict[str, Mix]]:
        """For each player and each situation in words, the chance of each action."""
        return {
            player: {
                words: dict(mix)
                for words, (_, mix, _) in zip(
                    situations(self.state.game, player, [row[0] for row in rows]), rows, strict=True
                )
            }
            for player, rows in self._decisions.items()
        }

    @cached_property
    def advice(self) -> dict[str, list[str]]:
        """For each player, a sentence on each situation that their own best play can lead to."""
        return {player: self._advice(player, None) for player in self._decisions}

    def _advice(self, player: str, most: int | None) -> list[str]:
        rows = [row for row in self._decisions[player] if row[2]][:most]
        told = situations(self.state.game, player, [row[0] for row in rows])
        return [
            f"{capitalised(words)}: {mix_in_words(row[1])}."
            for words, row in zip(told, rows, strict=True)
        ]

    def at(self, state: State | Match) -> Equilibrium:
        """The same solution, with the `mix` of another moment. One that it lacks is solved anew."""
        return finished(solving(node_of(state), MOST_STATES, self))

    def _told(self) -> str:
        """The value to the places that the bound bears out."""
        if not self._is_bounded:
            said = f"{round(self.value, 2) + 0.0:.2f}".replace("-", "−")
            return f"{self.state.game.players[0]} scores about {said} (other best play may differ)"
        places = min(4, max(0, -floor(log10(self.bound or 1e-9))))
        value = round(self.value, places) + 0.0
        bound = max(1, ceil((self.bound + abs(value - self.value)) * 10**places)) / 10**places
        said = f"{value:.{places}f}, give or take {bound:.{places}f}".replace("-", "−")
        return f"{self.state.game.players[0]} scores {said}"

    def __repr__(self) -> str:
        return f"<Equilibrium: {self._told()}>"


@dataclass(frozen=True, eq=False)
class SolvedBot:
    """Plays an equilibrium. In a variant or a position that it lacks, it solves that too."""

    strategy: Strategy
    __name__ = "solved"
    bluffs = True

    def __call__(self, view: Any, rng: Random) -> str:
        node = view._node()
        mix = self.strategy.mix(node)
        if mix is None:
            *_, first = back_from(node)
            mix = finished(remembered(first.state, MOST_STATES)).bot.strategy.mix(node)
        assert mix is not None
        return drawn(mix, rng.random())

    def __repr__(self) -> str:
        return f"<Bot that plays {self.strategy.game.name} as solved>"


def drawn(mix: Mix, share: float) -> str:
    """The action on which a number from 0 to 1 falls."""
    for key, chance in mix.items():
        share -= chance
        if share < 0:
            return key
    return max(mix, key=mix.__getitem__)


def why_unsolvable(game: Game) -> str | None:
    """Team-mates with secrets from each other would have to plan together."""
    if game.ruleset.has_secrets() and not 2 >= len(game.players) == game.equipment.sides.count:
        return (
            f"{game.name} has secrets, so it can be solved only for one player or two rivals. "
            f"{_INSTEAD}"
        )
    return None


def solving(
    node: Node, limit: int, known: Equilibrium | None = None
) -> Generator[int, None, Equilibrium]:
    """From the node if nothing is hidden there, or else from as far back as play is known."""
    state = node.state
    decides = state.actor in state.game.players
    if known is not None and known.state.game == state.game:
        mix = known.bot.strategy.mix(node) if decides else {}
        if mix is not None:
            return replace(known, state=state, mix={state.action(k): p for k, p in mix.items()})
    root = before_answers(node)
    if not _is_open(root.state.position()):
        *_, root = back_from(node)
    solved = yield from _solving(root.state, limit)
    mix = solved.bot.strategy.mix(node) if decides else None
    return replace(solved, state=state, mix={state.action(k): p for k, p in (mix or {}).items()})


def remembered(root: State, limit: int) -> Generator[int, None, Equilibrium]:
    """For bots, which ask at each decision. A refusal is remembered too."""
    key = root, root.turn, limit
    if key not in _SOLVED:
        try:
            found: Equilibrium | str = yield from _solving(root, limit)
        except DesignLabError as error:
            found = str(error)
        if len(_SOLVED) >= _KEPT:
            del _SOLVED[next(iter(_SOLVED))]
        _SOLVED[key] = found
    if isinstance(found := _SOLVED[key], str):
        raise DesignLabError(found)
    return found


def _is_open(pos: Position) -> bool:
    dealer = pos.ruleset.dealer
    if len(pos.ruleset.conceal) or pos.suspended or (dealer is not None and dealer.has_secrets):
        return False
    return not any(part.secret_cells(pos) for part in components(pos.ruleset, SPECTATOR))


def _solving(root: State, limit: int) -> Generator[int, None, Equilibrium]:
    from designlab.analysis.solve.regret import RegretMinimiser  # numpy is slow to import

    if (why := why_unsolvable(root.game)) is not None:
        raise DesignLabError(why)
    try:
        walk = _Walk(root, limit)
        yield from walk.walking()
    except Exception as error:
        raise blamed(error) from error.__cause__
    tree, players = walk.tree, root.game.players
    minimiser = RegretMinimiser(tree)
    while True:
        yield tree.size
        minimiser.run(_ROUNDS_IN_A_SLICE)
        mixes = minimiser.mixes(_LEAST_SHARE)
        means, gains = minimiser.judged(mixes)
        if max(gains) <= _TOLERANCE * walk.span() or minimiser.rounds >= _MOST_ROUNDS:
            break
    strategy = Strategy(root.game, frozenset(walk.roots), {}, {})
    decisions: dict[str, list[tuple[History, Mix, bool]]] = {}
    for seat, player in enumerate(players):
        shares, plan = mixes[seat].tolist(), minimiser.seats[seat].plan_of(mixes[seat]).tolist()
        rows = []
        # Where several pasts lead to one position, the likeliest speaks for it.
        for key, each in sorted(tree.decisions[seat].items(), key=lambda i: -plan[i[1].parent]):
            mix = dict(zip(each.options, shares[each.first :][: len(each.options)], strict=True))
            strategy.by_history[seat, key] = mix
            where = position_key(each.example.pos, tree.observers[seat])
            strategy.by_position.setdefault(where, mix)
            rows.append((each.first, (each.example, mix, plan[each.parent] > 0)))
            if len(rows) % _STATES_IN_A_SLICE == 0:
                yield tree.size
        decisions[player] = [row for _, row in sorted(rows, key=lambda r: (r[1][0].depth, r[0]))]
    points = dict(zip(players, means[len(players) :], strict=True))
    offsets = {round(worth[len(players)] - worth[0], 9) for worth in walk.worths}
    return Equilibrium(
        root, points[players[0]], points, max(gains), sum(gains) / len(gains), tree.size,
        walk.note(), {}, SolvedBot(strategy), root.turn, decisions, len(offsets) <= 1,
    )  # fmt: skip


class _Walk:
    """Every history, from each way in which the root's secrets could lie."""

    def __init__(self, root: State, limit: int) -> None:
        self.root, self.limit = root, limit
        self.tree = InformationTree(root.game.ruleset)
        self.roots: set[bytes] = set()
        self.worlds = 1
        # The payoffs and then the scores of each different end.
        self.worths: set[tuple[float, ...]] = set()

    def walking(self) -> Generator[int, None, None]:
        tree, sides = self.tree, self.root.game.equipment.sides
        waiting = [tree.root(pos, chance) for pos, chance in reversed(self._worlds())]
        self.roots = {root.key(observer) for root in waiting for observer in tree.observers}
        pause = 0
        while waiting:
            history = waiting.pop()
            waiting += reversed(tree.grow(history))
            if (outcome := history.pos.outcome) is not None:
                worth = payoffs(outcome, sides)
                worth += scores(outcome, sides) if has_payoffs(outcome) else worth
                self.worths.add(tuple(worth))
                tree.end(history, worth)
            if tree.size > self.limit or history.depth > _LONGEST_LINE:
                raise self._too_large(tree.size <= self.limit)
            if tree.size >= pause:
                pause += _STATES_IN_A_SLICE
                yield tree.size
        if len(sides.players) == 2 and not self._is_constant(slice(2)):
            raise DesignLabError(
                f"In {self.root.game.name} both players can lose or win together, so with secrets "
                f"it has no one value. {_INSTEAD}"
            )

    def _worlds(self) -> list[tuple[Position, float]]:
        size = _estimated_size(self.root.position(), _MARGIN * self.limit)
        if size <= _MARGIN * self.limit:
            beliefs = beliefs_at(Node(self.root, 0), SPECTATOR)
            self.worlds = beliefs._known.size
            if beliefs.exact and size * self.worlds <= _MARGIN * self.limit:
                # In an order that owes nothing to the true one.
                worlds = sorted(beliefs._known.positions(), key=lambda w: w[0].merge_key()[:2])
                total = sum(weight for _, weight in worlds)
                return [(pos.copy(), float(weight / total)) for pos, weight in worlds]
        raise self._too_large(False)

    def _too_large(self, is_endless: bool) -> DesignLabError:
        name = self.root.game.name
        if is_endless:
            return DesignLabError(
                f"{name} has secrets and can go on for over {_LONGEST_LINE:,} steps, so it cannot "
                f"be solved. Give each replay or reroll a limit. Or {_INSTEAD}"
            )
        return DesignLabError(
            f"{name} has secrets and over {self.limit:,} states, too many to solve. {_INSTEAD} "
            "Or solve a smaller version, or raise max_states."
        )

    def _is_constant(self, columns: slice) -> bool:
        totals = [sum(worth[columns]) for worth in self.worths]
        return max(totals) - min(totals) <= 1e-9 * self.span()

    def span(self) -> float:
        return max(self.worths)[0] - min(self.worths)[0] or 1.0

    def note(self) -> str:
        words = ["The value is within the bound, not exact."]
        if len(self.tree.observers) == 2 and not self._is_constant(slice(2, 4)):
            words[0] = (
                "Not exact. Each player plays for the lead in points, and the bound is on half "
                "of that lead: another strategy as good may give both more points, or fewer."
            )
        if self.worlds > 1:
            words.append("The secrets of the first position were dealt again, in every way.")
        return " ".join([*words, givens(self.root, SPECTATOR)]).rstrip()


def _estimated_size(start: Position, enough: int) -> float:
    """Knuth's estimate of a tree's nodes, from random lines. It stops once it is past `enough`."""
    stream, total = Stream(0), 0.0
    for _ in range(_PROBES):
        pos, width = start.copy(), 1.0
        for _ in range(_LONGEST_LINE):
            actions = legality.legal_actions(pos)
            width *= len(actions)
            total += width / _PROBES
            if total > enough:
                return total
            if not actions:
                break
            turns.apply(pos, actions[stream.below(len(actions))])
    return total
