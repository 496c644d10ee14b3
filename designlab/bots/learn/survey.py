"""A first look at a game, by random play: how it ends, and which flips of its board are sound."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from statistics import fmean, median_low
from typing import TYPE_CHECKING, Any

from librt.vecs import vec
from mypy_extensions import i64

from designlab.board.lattice import Lattice
from designlab.bots.learn.features import mirrored
from designlab.bots.learn.lookahead import play_through, roll
from designlab.bots.learn.model import Model, equipment_of
from designlab.bots.learn.readers import ON_BOARD
from designlab.bots.learn.sight import Sight, step_name
from designlab.core.cards.card_events import CardEvent
from designlab.core.cards.zone import EVERYONE
from designlab.core.engine import legality, turns
from designlab.core.engine.randomness import Stream
from designlab.core.engine.store import TURN
from designlab.core.players.outcome import Outcome, has_payoffs, payoffs
from designlab.core.shortcuts.random_action import random_action
from designlab.core.slices import Slices

if TYPE_CHECKING:
    from designlab.core.engine.position import Position
    from designlab.core.game.game import Game

_GAMES = 40
MOST_ACTIONS = 1500
_SAMPLES = 600
_MIRROR_TESTS = 8
_MOST_SUCCESSORS = 1500


@dataclass
class Survey:
    """left: positions that an action has left, with the seat that played it.

    starts: some at the start of a turn. lasts: those of each game's last decision.
    """

    game: Game
    left: list[tuple[Position, int]] = field(default_factory=list)
    starts: list[Position] = field(default_factory=list)
    lasts: list[Position] = field(default_factory=list)
    outcomes: list[Outcome] = field(default_factory=list)
    lengths: list[int] = field(default_factory=list)
    steps: set[str] = field(default_factory=lambda: {""})
    openers: set[str] = field(default_factory=set)
    actions: int = 0
    circles: bool = False
    pieces_move: bool = False
    passes_unseen_cards: bool = False

    def playing(self, most_actions: int, stream: Stream) -> Slices[None]:
        while len(self.lengths) < _GAMES and (len(self.lengths) < 2 or self.actions < most_actions):
            yield from self._one_game(stream)

    def _one_game(self, stream: Stream) -> Slices[None]:
        pos, seed = self.game.start().position(), stream.draw()
        pos.log = [] if pos.ruleset.dealer else None
        turn, met, last, left = 0, set[object](), None, []
        for number in range(MOST_ACTIONS):
            if pos.outcome is not None:
                break
            if pos.cells[TURN] != turn:
                turn, met = pos.cells[TURN], set()
                if pos.pending is not None and not pos.pending.step.is_draw:
                    self.openers.add(pos.pending.step.name)
                if not stream.below(8):
                    self.starts.append(pos.copy())
            if roll(pos, seed):
                met.clear()
                continue
            seat, action, draws = turns.acting_seat(pos), random_action(pos, stream), pos.draws()
            if action is None:
                pos.set_outcome(legality.stuck_outcome(pos))
                break
            self.circles = self.circles or (draws, pos.merge_key()) in met
            met.add((draws, pos.merge_key()))
            last = pos.copy()
            play_through(pos, action, seed, self.openers)
            pos.commit()
            self.pieces_move |= any(last.occupied(w) & ~pos.occupied(w) for w in range(pos.words))
            self.steps.add(step_name(pos))
            left.append((pos.copy(), seat))
            if number % 16 == 0:
                yield
        self.actions += len(left) + 1
        self.lengths.append(pos.cells[TURN])
        self.left += left[:: -1 - len(left) // 60]
        self.passes_unseen_cards |= any(map(changes_hands_unseen, pos.log or ()))
        if pos.outcome is not None:
            self.outcomes.append(pos.outcome)
            self.lasts += [last] if last else []

    def model(self) -> tuple[Model, list[Sight]]:
        """One with no features yet, and how each seat sees the game."""
        game, sides = self.game, self.game.equipment.sides
        paid = [payoffs(outcome, sides) for outcome in self.outcomes]
        points: tuple[float, ...] = ()
        if any(map(has_payoffs, self.outcomes)):
            centre = fmean(own[0] for own in paid) if sides.count == 1 else 0.0
            spread = fmean(abs(payoff - centre) for own in paid for payoff in own)
            points = centre, 8 * max(spread, abs(centre) / 8) or 8.0
        all_lose = bool(sides.neutral) or (not points and not all(map(any, paid)))
        is_shared = sides.count == 1 or (sides.count == 2 and not all_lose)
        is_shared = is_shared and not game.ruleset.has_secrets()
        dealer, steps, seats = game.ruleset.dealer, tuple(sorted(self.steps)), len(game.players)
        knows = dealer is not None and any(zone.owner for zone in dealer.zones)
        knows = knows and not self.passes_unseen_cards
        sights = [Sight(game, s * (not is_shared), steps, is_shared, knows) for s in range(seats)]
        rows = tuple((row.name, len(row.cells)) for row in sights[0].rows)
        openers = tuple(sorted(self.openers))
        about = seats, is_shared, knows, self.circles, median_low(self.lengths), points
        return Model(game.name, equipment_of(game), rows, steps, openers, *about), sights

    def seen(self, sights: list[Sight]) -> list[vec[i64]]:
        some = self.left[:: 1 + len(self.left) // _SAMPLES] or [(self.game.start().position(), 0)]
        return [sights[seat].look(pos) for pos, seat in some]

    def mirrors(self, sight: Sight, seen: list[vec[i64]]) -> Slices[list[tuple[int, ...]]]:
        """For each flip under which successors map to successors, every slot's source."""
        found, rows = [], [row for row in sight.rows if row.style in ON_BOARD]
        used = {slot for slot, own in enumerate(zip(*seen, strict=True)) if len(set(own)) > 1}
        tests = self.lasts[:_MIRROR_TESTS] + self.starts[:: 1 + len(self.starts) // _MIRROR_TESTS]
        for places in _flips(self.game):
            sources = list(range(len(seen[0])))
            for first in (sight.firsts[row.name] for row in rows):
                sources[first : first + len(places)] = [first + place for place in places]
            # In checkers a flip is sound, but leads to squares that are never used.
            is_sound = bool(tests) and 4 * sum(sources[slot] not in used for slot in used) < len(
                used
            )
            for pos in tests:
                is_sound = is_sound and _commutes(sight, pos, places, vec[i64](sources))
                yield
            found += [tuple(sources)] * is_sound
        return found


def changes_hands_unseen(event: Any) -> bool:
    if not isinstance(event, CardEvent) or event.source.owner is event.target.owner:
        return False
    return EVERYONE not in (event.source.seers, event.target.seers)


def _flips(game: Game) -> Iterator[list[int]]:
    board = game.board
    if not isinstance(board, Lattice):
        return
    met = [list(range(len(board.squares)))]
    for number in range(1, 8):
        places = []
        for square in board.squares:
            column = board.width - 1 - square.column if number & 1 else square.column
            row = board.height - 1 - square.row if number & 2 else square.row
            image = board.square_at(*((row, column) if number & 4 else (column, row)))
            places.append(-1 if image is None else image.index)
        if -1 not in places and places not in met:
            met.append(places)
            yield places


def _commutes(sight: Sight, pos: Position, places: list[int], sources: vec[i64]) -> bool:
    twin = pos.copy()
    for reader in sight.readers:
        reader.mirror(pos, twin, places)
    same = vec[i64](range(len(sources)))
    try:
        return _successors(sight, twin, same) == _successors(sight, pos.copy(), sources)
    except Exception:  # the flipped position may be one that the rules cannot meet
        return False


def _successors(sight: Sight, pos: Position, sources: vec[i64]) -> dict[object, float]:
    """What is seen, with its chance, where the board has first changed or the turn has ended."""
    found: dict[object, float] = defaultdict(float)
    spans = [(sight.firsts[r.name], len(r.cells)) for r in sight.rows if r.style in ON_BOARD]
    turn, before, tried = pos.cells[TURN], sight.look(pos), 0

    def follow(chance: float, depth: int) -> None:
        nonlocal tried
        actions, step = legality.legal_actions(pos), legality.current_step(pos)
        weights = legality.menu(pos, step).weights if step and step.is_chance else []
        for at, action in enumerate(actions):
            if (tried := tried + 1) > _MOST_SUCCESSORS:
                raise OverflowError
            mark, share = pos.mark(), chance * (weights[at] / sum(weights) if weights else 1)
            turns.apply(pos, action)
            seen = sight.look(pos)
            goes_on = pos.outcome is None and pos.cells[TURN] == turn and depth < 3
            is_same = all(seen[f : f + n] == before[f : f + n] for f, n in spans)
            if goes_on and (is_same or pos.suspended is not None):
                follow(share, depth + 1)
            else:
                found[tuple(mirrored(seen, sources)), pos.outcome] += share
            pos.undo(mark)

    follow(1.0, 0)
    return {key: round(chance, 9) for key, chance in found.items()}
