"""How long a recorded game's moves stay playable under other rules and many sets of dice."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from statistics import median_low

from designlab.core.displayed import Displayed
from designlab.core.engine.randomness import draw
from designlab.core.errors import DesignLabError, quoted
from designlab.core.game.game import Game
from designlab.core.play.match import Match, checked_seed
from designlab.core.play.nodes import Node
from designlab.experiments.results.estimates import Estimate, Sample, share_of
from designlab.experiments.run.plan import checked_count

_MOST_RUNS = 100_000
_SEEDS = 10**9
_OPENING_ACTIONS = 32


@dataclass(frozen=True, repr=False)
class Survival(Displayed):
    """How many of a game's `length` moves were played under each set of dice.

    A move is one player's. `moves[n]` and `seeds[n]` belong to run n.
    """

    _original: Match
    game: Game
    seed: int
    length: int
    moves: tuple[int, ...]
    seeds: tuple[int, ...]

    @property
    def original(self) -> Match:
        """A copy of the game whose moves were rerun."""
        return self._original._copy()

    @property
    def mean(self) -> Estimate:
        """The mean number of moves that a run plays."""
        return Sample(enumerate(self.moves)).estimate()

    @property
    def median(self) -> int:
        """The median of these runs."""
        return median_low(self.moves)

    @property
    def whole(self) -> Estimate:
        """The share of runs in which every move was played."""
        return self.at_least(self.length)

    def at_least(self, moves: int) -> Estimate:
        """The share of runs in which this many moves were played, or more."""
        return share_of(sum(played >= moves for played in self.moves), len(self.moves))

    def stops(self) -> list[tuple[str, Estimate]]:
        """Each move that stopped a run, with its turn and its share of runs, commonest first."""
        played = _moves(self._original.line())
        counts = Counter(moves for moves in self.moves if moves < self.length)
        return [
            (_numbered(played[n]), share_of(k, len(self.moves))) for n, k in counts.most_common()
        ]

    def match(self, number: int) -> Match:
        """One run, to step through. Its `report` says what stopped it."""
        if number not in range(len(self.seeds)):
            last = len(self.seeds) - 1
            raise DesignLabError(f"There is no run {quoted(number)}. They go from 0 to {last}.")
        return self._original.rerun(self.game, self.seeds[number])

    def _source(self) -> str:
        return f"{len(self.moves):,} sets of dice, seed {self.seed}"

    def __repr__(self) -> str:
        return (
            f"<Under {self.game.name}, about {self.mean} of {self.length} moves survive; "
            f"estimated from {self._source()}, with a 95% interval>"
        )


def survival(
    match: Match, game: Game | None = None, *, runs: int = 1000, seed: int | None = None
) -> Survival:
    """Rerun a match's moves with many sets of dice, each until a move can no longer be played.

    game: the rules to rerun under, as in `dl.survival(real_game, dl.games.bomb_drop())`. Where
        the roll is optional it is always skipped, if the real game made none.

    It shows a curve, and where the runs most often stop. A move is one player's. The result has
    the `moves` of each run, the Estimates `mean`, `whole` and `at_least(n)`, the `stops()`, and
    `match(n)` to step through one run.
    """
    if not isinstance(match, Match):
        raise DesignLabError(
            f"One Match is needed here, such as dl.read_pgn(path)[0], not {quoted(match)}."
        )
    game = match.game if game is None else game
    if not isinstance(game, Game):
        raise DesignLabError(f"{quoted(game)} is not a game. Try dl.games.bomb_drop().")
    if not game.ruleset.has_dice():
        raise DesignLabError(
            f"{game.name} has no dice, so every run would be the same. "
            "Give a game that has, as in dl.survival(match, dl.games.bomb_drop())."
        )
    seed, line = checked_seed(seed), match.line()
    seeds = tuple(draw(seed, 0, n) % _SEEDS for n in range(checked_count("runs", runs, _MOST_RUNS)))
    whole = _copy(line)
    whole.tags = dict(match.tags)
    # Most runs stop early, and a rerun costs as much as its script is long.
    opening = _copy(line[: _OPENING_ACTIONS + 1])
    moves = []
    for dice in seeds:
        run = opening.rerun(game, dice)
        if run.report is not None and run.report.stopped is None and len(line) > len(opening.nodes):
            run = whole.rerun(game, dice)
        moves.append(len(_moves(run.nodes)))
    length = len(_moves(line))
    return Survival(whole, game, seed, length, tuple(min(n, length) for n in moves), seeds)


def _copy(line: list[Node]) -> Match:
    """The line by itself, so that later play in its match changes nothing here."""
    copy = Match(line[0].state, line[0].seed)
    for node in line[1:]:
        if node.action is not None:
            step = copy.node.after(node.action, node.seed, forced=node.forced, joined=node.joined)
            copy.extend([step])
    return copy


def _moves(line: list[Node]) -> list[Node]:
    """The last decision of each turn that was played to its end."""
    decided = {n.turn_played: n for n in line if n.action is not None and not n.is_roll}
    last = line[-1]
    if last.state.turn == last.turn_played and (last.is_roll or last.state.outcome is None):
        decided.pop(last.turn_played, None)
    return list(decided.values())


def _numbered(node: Node) -> str:
    return f"{node.turn_played}. {node.notation}"
