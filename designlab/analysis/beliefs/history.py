"""What a viewer knows at each node of a match. Each moment is worked out from the one before."""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary

from designlab.analysis.beliefs import sampling
from designlab.analysis.beliefs.deals import Deal, scatters_pieces, unseen_armies
from designlab.analysis.beliefs.known_secrets import givens, givens_of_set_up
from designlab.analysis.beliefs.observations import (
    BEGUN,
    GIVEN,
    PLAYED,
    Observation,
    Observer,
    TooManyWorldsError,
    begin,
)
from designlab.analysis.beliefs.trails import Trail
from designlab.analysis.beliefs.world_sets import MOST_WORLDS, Knowledge, keeps_sides_apart
from designlab.analysis.beliefs.worlds import World
from designlab.core.engine import legality, sealed
from designlab.core.engine.store import ACTED, BOARD
from designlab.core.errors import DesignLabError, warn
from designlab.core.mistakes.blame import blaming_rules
from designlab.core.play.earlier_play import back_from
from designlab.core.secrets.components import Component, components
from designlab.core.secrets.secret_set_up import ArmyRule, army_rule
from designlab.core.secrets.shuffle import CardShuffle, Shuffle
from designlab.core.slices import Slices, finished

if TYPE_CHECKING:
    from collections.abc import Iterator

    from designlab.analysis.beliefs.priors import Assumptions
    from designlab.core.engine.position import Position
    from designlab.core.play.nodes import Node

# Worlds are kept for this many steps back, and at every such step. Others are replayed if needed.
_STEPS_KEPT = 32
# Each prior or seed that someone tries is remembered at every node, so the oldest are dropped.
_MOST_VIEWPOINTS = 24
# How many unseen actions are tried at one step before worlds are sampled instead: for one who is
# in a hurry, and where positions are hidden, whose number soon passes any limit.
_MOST_HURRIED_TRIES = 500
_MOST_POSITION_TRIES = 2_000
_MOMENTS: WeakKeyDictionary[Node, dict[Viewpoint, Moment]] = WeakKeyDictionary()


@dataclass(frozen=True)
class Viewpoint:
    """All that beliefs depend on, besides the play. A bot `is_hurried`, and samples sooner."""

    viewer: str
    assumptions: Assumptions
    seed: int = 0
    is_hurried: bool = False

    def __hash__(self) -> int:
        # A designer's prior or model need not be hashable.
        return hash((self.viewer, self.assumptions.words, self.seed, self.is_hurried))


@dataclass(eq=False)
class Moment:
    """What is known after one step.

    parent: the moment before, back to the deal. seen: the step between them.
    trail: the steps since the deal. is_replayed: its worlds are sampled along that, when asked for.
    is_inferred: `inferring` has done the work that a viewer in no hurry needs here.
    placing: the set-up goes on. Until the armies stand, `known` holds only earlier secrets.
    codes: for each square's cell that is in doubt, the weight of each piece code.
    givens: a sentence on the secrets that are taken as known, if any are.
    is_unproved: at some step, secrets were followed apart with no proof that they could be.
    """

    viewpoint: Viewpoint
    observer: Observer
    parent: Moment | None
    seen: Observation
    kept: Knowledge | None
    source: sampling.SampleSource | None
    trail: Trail
    placing: bool = False
    depth: int = 0
    bits: float = 0.0
    codes: dict[int, dict[int, Any]] = field(default_factory=dict)
    givens: str = ""
    is_unproved: bool = False
    is_replayed: bool = False
    is_inferred: bool = False

    @property
    def is_exact(self) -> bool:
        return self.source is None and not self.is_unproved and not self.is_replayed

    def known(self) -> Knowledge:
        if self.is_replayed:
            with blaming_rules():
                return finished(self.trail.sampling())
        missing, moment = [], self
        while moment.kept is None and moment.parent is not None:
            missing.append(moment)
            moment = moment.parent
        for later in reversed(missing):
            later.kept = moment.after(later.seen)[0]
            moment = later
        assert self.kept is not None
        return self.kept

    def after(self, seen: Observation) -> tuple[Knowledge, sampling.SampleSource | None]:
        seen.tries_left = seen.most_tries
        return sampling.continued(self.known(), self.source, seen, self.viewpoint.seed)


def moment_at(node: Node, viewpoint: Viewpoint) -> Moment:
    """What the viewer knows at a node. Only the steps not yet followed are replayed."""
    return finished(reaching(node, viewpoint))


def reaching(node: Node, viewpoint: Viewpoint) -> Slices[Moment]:
    """The same as `moment_at`, in slices."""
    ahead: list[Node] = []
    moment = None
    for earlier in _steps_back(node):
        if (moment := _MOMENTS.get(earlier, {}).get(viewpoint)) is not None:
            break
        ahead.append(earlier)
    for later in reversed(ahead):
        yield
        last = moment
        with blaming_rules():
            moment = _first(later, viewpoint) if moment is None else _next(moment, later)
        if last is not None and moment.givens != last.givens:
            warn(moment.givens)
        moments = _MOMENTS.setdefault(later, {})
        if len(moments) >= _MOST_VIEWPOINTS:
            del moments[next(iter(moments))]
        moments[viewpoint] = moment
    assert moment is not None
    return moment


def _steps_back(node: Node) -> Iterator[Node]:
    """A round of sealed answers that has been shown is one step, as guesses at them multiply."""
    is_shown = False
    for earlier in back_from(node):
        if not (is_shown and sealed.answered(earlier.state._pos)):
            yield earlier
            before = earlier.parent if earlier.action else None
            is_shown = before is not None and sealed.is_revealing(before.state._pos)


def _first(root: Node, viewpoint: Viewpoint) -> Moment:
    pos, viewer = root.state.position(), viewpoint.viewer
    observer = Observer(pos.ruleset, viewer)
    seen = Observation(observer, GIVEN, pos, None, (), pos, None)
    # A position that someone gave is one that the rules accept, if the true one is.
    seen.judges = [rule for rule in pos.ruleset.having("reject") if not rule.reject(pos.copy())]
    placing = pos.setting_up and army_rule(pos.ruleset) is not None
    shuffles = _shuffles(pos, components(pos.ruleset, viewer))
    if any(scatters_pieces(shuffle, pos) for shuffle in shuffles):
        usual = root.state.game.start()
        # The rulebook tells everyone where the pieces start.
        if (root.state, root.state.turn) == (usual, usual.turn):
            shuffles = [shuffle for shuffle in shuffles if not scatters_pieces(shuffle, pos)]
    moment = _begun(viewpoint, Deal(pos, [], shuffles, _weigher(viewpoint, None)), seen, placing)
    moment.givens = givens(root.state, viewer)
    return _summed_up(moment)


def _begun(viewpoint: Viewpoint, deal: Deal, seen: Observation, placing: bool) -> Moment:
    trail = Trail(deal, seen, viewpoint.seed, None).then(seen)
    moment = Moment(viewpoint, seen.observer, None, seen, None, None, trail, placing)
    # A blind sample of these dies out within a few steps.
    is_frail = any(
        isinstance(shuffle, CardShuffle) or (trail.rows and not any(shuffle.values[0]))
        for shuffle in deal.shuffles
    )
    most = _most_tries(moment) if viewpoint.is_hurried else MOST_WORLDS
    moment.is_replayed = is_frail and deal.size > most
    if not moment.is_replayed:
        moment.kept, moment.source = sampling.begun(deal, seen, viewpoint.seed)
        moment.is_replayed = _has_died_out(moment)
    return moment


def _has_died_out(moment: Moment) -> bool:
    """Where every world was followed and none is left, a rule or a prior is at fault."""
    may_be_chance = moment.source is not None or moment.viewpoint.is_hurried
    return may_be_chance and moment.known().size == 0


def _next(last: Moment, node: Node) -> Moment:
    if node.action is None or node.parent is None:
        return last
    viewpoint, assumptions = last.viewpoint, last.viewpoint.assumptions
    before, after = node.parent.state.position(), node.state.position()
    rule = army_rule(before.ruleset)
    if last.placing and rule is not None and rule.is_placing(before):
        has_begun = rule.placer(before) >= 0 or before.pieces() != last.seen.after.pieces()
        if has_begun:
            # There are far too many set-ups to follow, so they are dealt when the armies stand.
            return last if rule.is_placing(after) else _dealt(last, node, rule)
    model = None if assumptions.model is None else assumptions.action_shares
    seen = Observation(last.observer, PLAYED, before, node.action, node.events, after, model)
    if seen.is_silent:
        return last
    placing, trail = last.placing and after.setting_up, last.trail.then(seen)
    moment = Moment(
        viewpoint, last.observer, last, seen, None, None, trail, placing, last.depth + 1
    )
    moment.givens, moment.is_unproved = last.givens, last.is_unproved
    moment.is_replayed = last.is_replayed or not _is_followed(last, moment)
    is_first = moment.is_replayed and not last.is_replayed
    # Cards and positions are guessed at in the light of later steps, so they go back to the deal.
    if is_first and last.source is None and trail.cards is None and not trail.rows:
        deal = Deal(last.known().base, last.known().parts)
        moment.trail = Trail(deal, last.seen, viewpoint.seed, None).then(seen)
    _forget_behind(moment)
    return _summed_up(moment)


def _most_tries(moment: Moment) -> int:
    trail = moment.trail
    # A sample of hidden positions is rough and misses clues, so even a bot follows those in full.
    if moment.viewpoint.is_hurried and (trail.cards is not None or not trail.rows):
        return _MOST_HURRIED_TRIES
    return _MOST_POSITION_TRIES if trail.rows else MOST_WORLDS


def _is_followed(last: Moment, moment: Moment) -> bool:
    """Follow the last moment's worlds to this one. False if they become too many, or die out."""
    moment.seen.most_tries = _most_tries(moment)
    try:
        moment.kept, moment.source = last.after(moment.seen)
    except TooManyWorldsError:
        return False
    has_outgrown = moment.source is not None and last.source is None and moment.seen.is_unseen
    return not has_outgrown and not _has_died_out(moment)


def _shuffles(pos: Position, parts: list[Component]) -> list[Shuffle]:
    return [shuffle for part in parts for shuffle in part.shuffles(pos) if shuffle.size > 1]


def _dealt(last: Moment, node: Node, rule: ArmyRule) -> Moment:
    """The moment at which the last army is complete."""
    assert node.parent is not None
    assert node.action is not None
    viewpoint, pos, after = last.viewpoint, node.parent.state.position(), node.state.position()
    is_last = pos.suspended is None and not after.setting_up and after.outcome is None
    if is_last and pos.pending is not None:
        # Stop short of the first turn's hooks, so that they can run in every world.
        pos.set_pending(pos.pending.below)
        legality.perform(pos, node.action)
        pos.write(ACTED, 0)
        seen = Observation(last.observer, BEGUN, pos, None, begin(pos.copy()), after, None)
    else:
        pos = after
        seen = Observation(last.observer, GIVEN, pos, None, (), pos, None)
    # Only the pieces are dealt. The other secrets were followed up to the first placement.
    shuffles = _shuffles(pos, components(pos.ruleset, viewpoint.viewer)[:1])
    if any(scatters_pieces(shuffle, pos) for shuffle in shuffles):
        shuffles = [shuffle for shuffle in shuffles if not scatters_pieces(shuffle, pos)]
        shuffles += unseen_armies(pos, rule, viewpoint.viewer)
    deal = Deal(pos, earlier_secrets(last), shuffles, _weigher(viewpoint, rule))
    moment = _begun(viewpoint, deal, seen, after.setting_up)
    moment.is_replayed |= last.is_replayed
    made = givens_of_set_up(pos, last.seen.after, viewpoint.viewer)
    moment.givens, moment.is_unproved = f"{last.givens} {made}".strip(), last.is_unproved
    return _summed_up(moment)


def earlier_secrets(moment: Moment) -> list[list[World]]:
    """What was in doubt before any piece was placed, as changes that fit a later position."""
    parts = [part for part in moment.known().parts if len(part) > 1]
    return [[World(world.changes, None, world.weight) for world in part] for part in parts]


def _weigher(viewpoint: Viewpoint, rule: ArmyRule | None) -> Any:
    is_limited = rule is not None and rule.limits_kinds()

    def weigh(pos: Position, seat: int) -> Any:
        if is_limited and rule is not None:
            pieces = pos.pieces(pos.players[seat])
            if not all(rule.may_start(piece) for piece in pieces if piece.kind in rule.army):
                return 0
        is_own = str(pos.players[seat]) == viewpoint.viewer
        return 1 if is_own else viewpoint.assumptions.set_up_weight(pos, seat)

    return weigh if is_limited or viewpoint.assumptions.prior else None


def _summed_up(moment: Moment) -> Moment:
    """Work out what is still asked of a moment once its worlds are forgotten."""
    if moment.is_replayed:
        moment.kept, moment.source, moment.bits = None, None, math.nan
        return moment
    known = moment.known()
    if known.size == 0:
        raise DesignLabError(_why_none_fits(moment))
    moment.is_unproved |= len(known.parts) > 1 and not keeps_sides_apart(moment.seen)
    moment.bits = known.bits()
    moment.codes = known.weights(range(BOARD, BOARD + known.base.size))
    return moment


def _why_none_fits(moment: Moment) -> str:
    assumptions = moment.viewpoint.assumptions
    start = f"No world fits what {moment.viewpoint.viewer} saw on turn {moment.seen.turn}"
    if assumptions.prior is not None or assumptions.model is not None:
        return f"{start}, under this prior and model. Give what is unlikely a small weight, not 0."
    return f"{start}. A rule may be drawing its own random numbers, or keeping state on itself."


def _forget_behind(moment: Moment) -> None:
    if moment.depth % _STEPS_KEPT == 0:
        old = moment.parent
        for back in range(1, 3 * _STEPS_KEPT):
            if old is None:
                break
            if back > _STEPS_KEPT and old.depth % _STEPS_KEPT:
                old.kept = None
            old = old.parent
