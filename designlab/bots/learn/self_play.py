"""TD(λ) by self-play: look one move ahead, and learn each position from what followed it."""

from __future__ import annotations

from collections import defaultdict, deque
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple

from librt.vecs import vec
from mypy_extensions import i64

from designlab.bots.learn.design import Design
from designlab.bots.learn.features import mirrored
from designlab.bots.learn.judge import Judge
from designlab.bots.learn.lookahead import LISTING, Lookahead, play_through, roll
from designlab.bots.learn.model import Model, packed
from designlab.bots.learn.network import HIDDEN, Network
from designlab.bots.learn.replay import Afterstate, Replay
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
_STEPS_IN_A_SLICE = 64
_MOST_AVERAGES = 400


@dataclass(frozen=True)
class Recipe:
    """A pair is the value at the start of training and at its end.

    exploring: the share of random actions. rates: see `Network.learn`. trace: λ.
    games: after so many, each flip counted, patterns learn at half their rate, and hidden units
        at a quarter.
    slip: a random action that seems to lose this much halves the trace.
    haste: how much of a lead is lost by taking as long as a random game.
    memory: the share of the positions so far that are replayed.
    replays: steps of learning for each new position, with one more for each flip.
    averaged: how far along training the mean of the weights begins.
    spread, output, lead: the first weights of the hidden layer, its outputs and the evaluation.
    samples: see `Lookahead`. worlds: how many are imagined where a secret may decide.
    """

    exploring: tuple[float, float] = (0.27, 0.07)
    rates: tuple[float, float, float, float] = (0.12, 2.0, 2.0, 0.03)
    pace: tuple[float, float] = (1.0, 0.3)
    trace: tuple[float, float] = (0.75, 0.3)
    games: int = 400
    slip: float = 0.05
    haste: float = 0.3
    memory: float = 0.35
    replays: int = 3
    averaged: float = 0.65
    spread: float = 0.25
    output: float = 0.5
    lead: float = 0.7
    samples: int = 4
    worlds: int = 4


RECIPE = Recipe()


class _Decision(NamedTuple):
    """best: the worth of the best action. loss: how much less the one played seemed worth.

    seen, value, turn: of what it led to.
    """

    seat: int
    best: float
    loss: float
    seen: vec[i64] | None = None
    value: float = 0.0
    turn: int = 0


class SelfPlay:
    """`tried` counts the positions spent, of `positions`. `model()` is what it has learnt so far.

    earlier: a model to go on from. begun: how far along the schedule of rates to start, 0 to 1.
    played: how many games the earlier model has learnt from.
    """

    def __init__(
        self,
        game: Game,
        positions: int,
        seed: int,
        earlier: Model | None,
        begun: float = 0,
        played: int = 0,
    ) -> None:
        self.game, self.positions, self.begun, self.played = game, positions, begun, played
        self.stream = Stream(seed)
        self.recipe = RECIPE
        self.judge = None if earlier is None else Judge(earlier, game)
        self.tried = self.games = self.choices = 0
        # Some of the latest positions that an action has left, with the seat that played it.
        self.recent: deque[tuple[Position, int]] = deque(maxlen=_RECENT)
        self._memory = Replay((), 0)
        self._mean: Network | None = None
        self._averages, self._next_average = 0, self.recipe.averaged * positions
        self._remembered = 0
        self._start = game.start().position()
        # By seat and step, where that was to be decided in an earlier game and in this one.
        self._past: dict[tuple[int, str], Position] = {}
        self._present: dict[tuple[int, str], Position] = {}

    def model(self) -> Model | None:
        judge = self.judge
        if judge is None:
            return None
        return replace(judge.model, weights=packed((self._mean or judge.network).weights))

    def slices(self) -> Slices[None]:
        if self.judge is None:
            self.judge = Judge((yield from self._new_model()), self.game)
        self._memory = Replay(self.judge.model.mirrors, self.stream.draw())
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
        self._memory.keep(0)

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
        return actions[at], _Decision(seat, sign * best, best - values[at])

    def _with_result(self, judge: Judge, pos: Position, decision: _Decision) -> _Decision:
        seat = decision.seat
        if pos.outcome is not None:
            return decision._replace(value=judge.value(pos, seat), turn=pos.turn)
        if not self.stream.below(8):
            self.recent.append((pos.copy(), seat))
        seen = judge.sights[seat].look(pos)
        return _Decision(*decision[:3], seen, judge.network.value(seen), pos.turn)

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
        model, sides, before = judge.model, judge.sides, len(self._memory.steps)
        is_stalled = end.outcome is None and self.tried < self.positions and not model.points
        outcome = Outcome(None if sides.count > 1 else [], "") if is_stalled else end.outcome
        lines: dict[int, list[_Decision]] = defaultdict(list)
        for decision in made:
            lines[0 if model.is_shared else sides.of_seat[decision.seat]].append(decision)
        for line in lines.values():
            last = line[-1]
            worth = last.value if outcome is None else judge.final(outcome, end, last.seat)
            self._memory.steps += reversed(self._steps(judge, line, worth))
        return len(self._memory.steps) - before

    def _steps(self, judge: Judge, line: list[_Decision], target: float) -> list[Afterstate]:
        """Those of one side, from the last back."""
        recipe, par, has_secrets = (
            self.recipe,
            1 / judge.sides.count,
            self.game.ruleset.has_secrets(),
        )
        # Without haste, a side that always loses finds all its actions alike, and never improves.
        haste = recipe.haste / max(10, judge.model.turns) * (par < 1 and not judge.model.points)
        steps, trace = [], self._now(recipe.trace)
        for at in reversed(range(len(line))):
            _, best, loss, seen, value, turn = line[at]
            kept = max(0.0, 1 - haste * (turn - line[max(0, at - 1)].turn))
            # Starting from the best worth takes out the luck of the dice that were averaged.
            expected = par + kept * ((value if has_secrets and not loss else best) - par)
            # What follows a slip tells of the best action too. What follows a blunder does not.
            carry = (at > 0) * kept / (1 + loss * loss / (recipe.slip * recipe.slip))
            if seen is not None:
                steps.append(
                    Afterstate(seen, target, expected - carry * value, carry, carry * trace)
                )
            target = expected + carry * trace * (target - value)
        return steps

    def _replay(self, judge: Judge, new: int) -> Slices[None]:
        recipe, memory, flips = self.recipe, self._memory, len(judge.model.mirrors)
        self._remembered += new
        if new:
            room = _MOST_SLOTS_KEPT // len(memory.steps[0].seen)
            memory.keep(max(2 * new, min(int(recipe.memory * self._remembered), room)))
        # Patterns and hidden units would learn a few games by heart, luck and all.
        games = (self.played + self.games) * (1 + flips)
        linear, patterns, hidden, outputs = recipe.rates
        trust, pace = games / (games + recipe.games), self._now(recipe.pace)
        rates = vec[float]([linear, trust * patterns, trust * trust * hidden, outputs])
        for left in range(new * (recipe.replays + flips), 0, -_STEPS_IN_A_SLICE):
            memory.teach(judge.network, min(left, _STEPS_IN_A_SLICE), pace, rates)
            yield
        # `effort` cannot know of flips, and a step takes about half as long as a position.
        self.tried += new * flips // 2
        self._average(judge)

    def _average(self, judge: Judge) -> None:
        """Each step adds noise to the weights, which their mean over the late training lacks."""
        if self.tried >= min(self._next_average, self.positions):
            self._next_average = self.tried + self.positions / _MOST_AVERAGES
            self._averages += 1
            self._mean = self._mean or judge.model.network()
            self._mean.move_towards(judge.network, 1 / self._averages)
