"""TD(λ) by self-play: look one move ahead, and learn each position from what followed it."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple

from librt.vecs import vec
from mypy_extensions import i64

from designlab.bots.learn.design import Design
from designlab.bots.learn.features import mirrored
from designlab.bots.learn.lookahead import LISTING, Lookahead, play_through, roll
from designlab.bots.learn.model import Judge, Model, packed
from designlab.bots.learn.network import HIDDEN
from designlab.bots.learn.sight import step_name
from designlab.bots.learn.survey import MOST_ACTIONS, Survey, changes_hands_unseen
from designlab.core.engine import legality, sealed, turns
from designlab.core.engine.randomness import DRAW_RANGE, Stream
from designlab.core.players.outcome import Outcome
from designlab.core.slices import Slices

if TYPE_CHECKING:
    from designlab.core.engine.actions import Action
    from designlab.core.engine.position import Position
    from designlab.core.game.game import Game

_MOST_SLOTS_KEPT = 10_000_000
_RECENT = 200


@dataclass(frozen=True)
class Recipe:
    """A pair is the value at the start of training and at its end.

    exploring: the share of random actions. rates: see `Network.learn`. trace: λ.
    memory: the share of the positions so far that are replayed.
    replays: steps of learning for each new position.
    spread, output, lead: the first weights of the hidden layer, its outputs and the evaluation.
    samples: see `Lookahead`. worlds: how many are imagined where a secret may decide.
    """

    exploring: tuple[float, float]
    rates: tuple[float, ...]
    trace: float
    memory: float
    pace: tuple[float, float] = (1.0, 0.1)
    replays: int = 3
    spread: float = 0.25
    output: float = 0.5
    lead: float = 0.7
    samples: int = 4
    worlds: int = 4


WITHOUT_LUCK = Recipe((0.3, 0.08), (0.12, 2.0, 0.3, 0.05), trace=0.65, memory=0.25)
# Patterns are so many that they would learn the luck by heart. Dice do not explore enough by
# themselves: a bot that has seldom stopped never finds out what stopping is worth.
WITH_LUCK = Recipe((0.25, 0.04), (0.35, 0.1, 0.2, 0.03), trace=0.85, memory=0.25)


class _Decision(NamedTuple):
    """best: the worth of the best action. seen, value: of what the one played led to."""

    seat: int
    best: float
    explored: bool
    seen: vec[i64] | None = None
    value: float = 0.0


class SelfPlay:
    """`tried` counts the positions spent, of `positions`. `model()` is what it has learnt so far.

    earlier: a model to go on from. begun: how far along the schedule of rates to start, 0 to 1.
    """

    def __init__(
        self, game: Game, positions: int, seed: int, earlier: Model | None, begun: float = 0
    ) -> None:
        self.game, self.positions, self.begun = game, positions, begun
        self.stream = Stream(seed)
        has_luck = game.ruleset.has_dice() or game.ruleset.has_secrets()
        self.recipe = WITH_LUCK if has_luck else WITHOUT_LUCK
        self.judge = None if earlier is None else Judge(earlier, game)
        self.tried = self.games = self.choices = 0
        # Some of the latest positions that an action has left, with the seat that played it.
        self.recent: list[tuple[Position, int]] = []
        self._memory: list[tuple[vec[i64], float]] = []
        self._remembered = 0
        self._start = game.start().position()
        # By seat and step, where that was to be decided in an earlier game and in this one.
        self._past: dict[tuple[int, str], Position] = {}
        self._present: dict[tuple[int, str], Position] = {}

    def model(self) -> Model | None:
        judge = self.judge
        return replace(judge.model, weights=packed(judge.network.weights)) if judge else None

    def slices(self) -> Slices[None]:
        if self.judge is None:
            self.judge = Judge((yield from self._new_model()), self.game)
        # A game with no choice in it has nothing to teach.
        while self.tried < self.positions and (self.choices or self.games < 20):
            yield from self._one_game(self.judge)

    def _new_model(self) -> Slices[Model]:
        survey, recipe = Survey(self.game), self.recipe
        yield from survey.playing(self.positions // 100, self.stream)
        model, sights = survey.model()
        seen = survey.seen(sights)
        mirrors = tuple((yield from survey.mirrors(sights[0], seen)))
        if mirrors:
            seen += [mirrored(s, vec[i64](mirrors[n % len(mirrors)])) for n, s in enumerate(seen)]
        features = []
        for feature in Design(self.game, sights[0], seen, survey.pieces_move).features():
            features.append(feature)
            yield
        model = replace(model, features=tuple(features), mirrors=mirrors)
        network = model.blank_network()
        weights = [0.0] * network.size
        # Units start as twins with opposite outputs, so that at first they add no noise.
        for at in range(0, network.first_output, 2):
            weights[at] = weights[at + 1] = recipe.spread * (2 * self._chance() - 1)
        outputs = [recipe.output, -recipe.output] * (HIDDEN // 2)
        weights[network.first_output : network.first_output + HIDDEN] = outputs
        if any(row.style == "lead" for row in sights[0].rows):
            weights[network.first_linear + network.features[0].first] = recipe.lead
        return replace(model, weights=packed(weights))

    def _chance(self) -> float:
        return self.stream.draw() / DRAW_RANGE

    def _now(self, ends: tuple[float, float]) -> float:
        along = self.begun + (1 - self.begun) * min(1.0, self.tried / self.positions)
        return ends[0] + (ends[1] - ends[0]) * along

    def _one_game(self, judge: Judge) -> Slices[None]:
        pos, seed, made = self._start.copy(), self.stream.draw(), list[_Decision]()
        last_turn, waiting = max(100, 4 * judge.model.turns), list[_Decision]()
        pos.log = [] if judge.model.knows_holdings and pos.ruleset.has_secrets() else None
        for _ in range(MOST_ACTIONS):
            if pos.outcome is not None or self.tried >= self.positions:
                break
            self.tried += 1
            if roll(pos, seed):
                continue
            if not (actions := legality.legal_actions(pos)):
                pos.set_outcome(legality.stuck_outcome(pos))
            elif pos.setting_up and pos.ruleset.has_secrets():
                turns.apply(pos, actions[self.stream.below(len(actions))])
            elif pos.turn > last_turn:
                break
            else:
                action, decision = self._decide(judge, pos, actions)
                waiting.append(decision)
                play_through(pos, action, seed, judge.model.openers)
                # Sealed answers all lead to the position after the last of them.
                if not sealed.answered(pos):
                    made += [self._with_result(judge, pos, each) for each in waiting]
                    waiting.clear()
                yield
            pos.commit()
        # A game in which a secret may have been read teaches nothing.
        if any(map(changes_hands_unseen, pos.log or ())):
            self._forget_holdings()
            return
        self.games += 1
        self._past.update(self._present)
        yield from self._replay(judge, self._remember(judge, pos, made))

    def _forget_holdings(self) -> None:
        """Random play missed that cards can change hands unseen. From now on holdings read as 0."""
        model = self.model()
        assert model is not None
        self.judge = Judge(replace(model, game=self.game.name, knows_holdings=False), self.game)
        self._memory.clear()

    def _decide(
        self, judge: Judge, pos: Position, actions: list[Action]
    ) -> tuple[Action, _Decision]:
        seat = turns.acting_seat(pos)
        look, sign = Lookahead(judge, seat, self.stream, self.recipe.samples), judge.sign(seat)
        if pos.ruleset.has_secrets():
            values = self._imagined_values(look, pos, actions) if len(actions) > 1 else [0.0]
        else:
            values = [sign * look.worth(pos, action) for action in actions]
        best = max(values)
        is_exploring = self._chance() < self._now(self.recipe.exploring)
        among = [at for at, value in enumerate(values) if is_exploring or value > best - 1e-9]
        at = among[self.stream.below(len(among))]
        self.tried += look.tried + LISTING
        self.choices += len(actions) > 1
        return actions[at], _Decision(seat, sign * best, values[at] < best)

    def _with_result(self, judge: Judge, pos: Position, decision: _Decision) -> _Decision:
        seat = decision.seat
        if pos.outcome is not None:
            return decision._replace(value=judge.value(pos, seat))
        if not self.stream.below(8):
            self.recent = [*self.recent[1 - _RECENT :], (pos.copy(), seat)]
        seen = judge.sights[seat].look(pos)
        return _Decision(*decision[:3], seen, judge.network.value(seen))

    def _imagined_values(
        self, look: Lookahead, pos: Position, actions: list[Action]
    ) -> list[float]:
        """Actions are tried in worlds that the seat imagines, and never in the true one."""
        totals, worlds, key = [0.0] * len(actions), 0, (look.seat, step_name(pos))
        if is_sealed := sealed.open_choice(pos) is not None:
            pos = sealed.asked_first(pos, look.seat)
        self._present[key] = pos.copy()
        # How a game ends is what most often hangs on a secret.
        while worlds < (self.recipe.worlds if look.met_an_end or is_sealed else 1):
            past = self._past.get(key, self._start)
            world = look.judge.sights[look.seat].imagined(pos, past, self.stream)
            look.tried += 2 * LISTING
            try:
                sealed.guess_the_rest(world, self.stream)
                own = {action.key: action for action in legality.legal_actions(world)}
                values = [look.worth(world, own[action.key]) for action in actions]
            except Exception:  # a guess may be a position that the rules cannot meet
                break
            totals = [total + value for total, value in zip(totals, values, strict=True)]
            worlds += 1
        return [total / max(1, worlds) for total in totals]

    def _remember(self, judge: Judge, end: Position, made: list[_Decision]) -> int:
        """Store each position with its λ-return, and give how many there were."""
        is_stalled = end.outcome is None and self.tried < self.positions and not judge.model.points
        outcome = Outcome(None if judge.sides.count > 1 else [], "") if is_stalled else end.outcome
        has_secrets, targets, count = end.ruleset.has_secrets(), dict[int, float](), 0
        for seat, best, explored, seen, value in reversed(made):
            side = 0 if judge.model.is_shared else judge.sides.of_seat[seat]
            if side not in targets:
                targets[side] = value if outcome is None else judge.final(outcome, end, seat)
            if seen is not None:
                self._memory.append((seen, targets[side]))
                count += 1
            # Starting from the best worth takes out the luck of the dice that were averaged.
            expected = value if has_secrets and not explored else best
            targets[side] = expected + (not explored) * self.recipe.trace * (targets[side] - value)
        return count

    def _replay(self, judge: Judge, new: int) -> Slices[None]:
        recipe, memory, stream = self.recipe, self._memory, self.stream
        self._remembered += new
        if new:
            most = min(int(recipe.memory * self._remembered), _MOST_SLOTS_KEPT // len(memory[0][0]))
            del memory[: -max(most, 2 * new)]
        mirrors = [vec[i64](sources) for sources in judge.model.mirrors]
        pace, rates = self._now(recipe.pace), vec[float](recipe.rates)
        for number in range(new * recipe.replays):
            seen, target = memory[stream.below(len(memory))]
            if image := stream.below(len(mirrors) + 1):
                seen = mirrored(seen, mirrors[image - 1])
            judge.network.learn(seen, target, pace, rates)
            if number % 64 == 0:
                yield
