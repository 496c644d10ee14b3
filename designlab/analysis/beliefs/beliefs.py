"""What a player can infer about hidden pieces and cards from all that they have seen."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from typing import Any

from designlab.analysis.beliefs.deals import imagined_set_up
from designlab.analysis.beliefs.history import (
    Moment,
    Viewpoint,
    earlier_secrets,
    moment_at,
    reaching,
)
from designlab.analysis.beliefs.known_secrets import warn_of_givens
from designlab.analysis.beliefs.observations import counterpart, played
from designlab.analysis.beliefs.priors import Model, Prior, assumed
from designlab.analysis.beliefs.whereabouts import Chances, in_a_pile, in_counters, on_the_board
from designlab.analysis.beliefs.why import hand_reasons, reasons
from designlab.analysis.beliefs.world_sets import PROBES, Chance, Knowledge
from designlab.analysis.intervals import wilson
from designlab.core.cards.deck import Card
from designlab.core.cards.zone import Zone
from designlab.core.displayed import Displayed
from designlab.core.engine.actions import Action
from designlab.core.engine.events import Event
from designlab.core.engine.position import Position
from designlab.core.engine.randomness import Stream
from designlab.core.engine.store import BOARD
from designlab.core.errors import DesignLabError, hint, quoted
from designlab.core.game.game import Game
from designlab.core.mistakes.blame import blaming_rules
from designlab.core.names import capitalised, counted, possessive, with_article
from designlab.core.play.earlier_play import node_of
from designlab.core.play.match import Match, checked_seed
from designlab.core.play.nodes import Node
from designlab.core.play.state import State
from designlab.core.read_only import ReadOnly
from designlab.core.secrets.sight import concealment, seen_events
from designlab.core.secrets.view import checked_viewer
from designlab.core.slices import Slices

_TOO_EARLY = "Nothing can be inferred until the set-up is over."
_MOST_LISTED = 8


class Beliefs(Displayed, ReadOnly):
    """What one viewer can infer at one moment. It is false while armies are being placed.

    Chances are Fractions, or floats under a model of play or where worlds are sampled.
    """

    def __init__(self, state: State, moment: Moment) -> None:
        self._state = state
        self._moment = moment
        self.game = state.game
        self.viewer = moment.viewpoint.viewer
        self.turn = state.turn
        self._seal()

    @property
    def exact(self) -> bool:
        """True if every world was counted, False if the chances rest on a sample."""
        return self._moment.is_exact

    @property
    def basis(self) -> str:
        """One of "exact", "estimated", or "rough" where worlds were mended to fit."""
        return "exact" if self.exact else "rough" if self._known.is_rough else "estimated"

    @property
    def worlds(self) -> int:
        """How many worlds fit what has been seen: an estimate unless `exact`.

        Where unseen steps are sampled, it is only the size of the sample.
        """
        return round(self._known.size * (self._known.stands_for or 1)) if self else 0

    @property
    def samples(self) -> int | None:
        """The size of the sample, or None if the chances are exact."""
        if self._moment.source is not None or self._moment.is_replayed:
            return self._known.size
        return None if self.exact else PROBES

    @property
    def assumption(self) -> str:
        """How the worlds are weighed, in a sentence."""
        if self.basis == "rough":
            return "Unseen choices are taken to be random, and worlds are not weighed."
        assumptions = self._moment.viewpoint.assumptions
        if assumptions.prior is not None or assumptions.model is not None or not self:
            return assumptions.words
        if self._hidden_piles:
            return (
                "Each world that fits is as likely as its deal, and unseen choices are taken to be "
                "random. A seen choice shows only that it was legal."
            )
        if any(world.weight != part[0].weight for part in self._known.parts for world in part):
            return "Each world that fits is as likely as its rolls, with unseen choices at random."
        return assumptions.words

    @property
    def note(self) -> str:
        """Whether the chances are exact, or how they were estimated."""
        if not self:
            return _TOO_EARLY
        return f"{self._basis()} {self._moment.givens}".rstrip()

    def _basis(self) -> str:
        if self.exact:
            return f"Exact, over {counted(self.worlds, 'world')}."
        known, seed = self._known, self._moment.viewpoint.seed
        if known.is_rough:
            return (
                f"Rough: too few worlds fit to sample them fairly, so {known.size:,} were mended "
                f"to look right (seed {seed}). The chances are a guide, and have no interval."
            )
        margin = wilson(0.5, known.effective_size())[1] - 0.5
        if self._moment.is_replayed:
            return (
                f"Estimated from {counted(known.size, 'sampled world')}, worth "
                f"{known.effective_size():,.0f} independent ones (seed {seed}): each chance is "
                f"within {margin:.1%} (95% interval)."
            )
        if self._moment.source is None:
            return (
                f"Estimated: the secrets are taken as independent, as they were in {PROBES:,} "
                f"sampled worlds at each step. A sample of that size is good to {margin:.1%} "
                "(95% interval), but may miss a rare tie between them."
            )
        return (
            f"Estimated from {counted(self._known.size, 'sampled world')} (seed "
            f"{self._moment.viewpoint.seed}): each chance is within {margin:.1%} (95% interval)."
        )

    @property
    def bits(self) -> float:
        """The uncertainty: how many yes-or-no questions would find the true world.

        It is NaN where unseen steps are sampled, since the worlds are then not counted.
        """
        return self._moment.bits if self else 0.0

    @property
    def bits_by_turn(self) -> dict[int, float]:
        """The uncertainty as each turn began, and for this turn as it is now."""
        bits: dict[int, float] = {}
        moment = self._moment if self else None
        while moment is not None:
            bits[moment.seen.after.turn] = moment.bits
            moment = moment.parent
        bits = dict(reversed(bits.items())) | ({self.turn: self.bits} if self else {})
        return {turn: now for turn, now in bits.items() if not math.isnan(now)}

    @property
    def pieces(self) -> dict[str, dict[str, Chance]]:
        """For each piece whose kind is hidden, by its square: the chance of each kind."""
        return {square: dict(kinds) for square, kinds in self._pieces.items()}

    @cached_property
    def _pieces(self) -> dict[str, dict[str, Chance]]:
        pos = self._moment.seen.after
        hidden = [p for p in pos.pieces() if self and concealment(pos, p, self.viewer) == "kind"]
        return {piece.square.name: self.kinds(piece.square.name) for piece in hidden}

    @cached_property
    def _codes(self) -> dict[int, dict[int, Any]]:
        if self._moment.is_replayed:
            return self._known.weights(range(BOARD, BOARD + self._known.base.size))
        return self._moment.codes

    @property
    def whereabouts(self) -> dict[str, dict[str, Chance]]:
        """For each sort of thing that is out of sight: the chance that one is on each place."""
        trail = self._moment.trail
        found = on_the_board(self._known, trail.sighting) if self and trail.rows else {}
        return found | self._secret_counters[0]

    @property
    def _counters(self) -> dict[str, dict[str, Chance]]:
        """For each secret counter that holds no place, the chance of each value."""
        return self._secret_counters[1]

    @cached_property
    def _secret_counters(self) -> tuple[Chances, Chances]:
        # A secret that is taken as known would be shown as it truly is.
        if not self or self._moment.givens:
            return {}, {}
        return in_counters(self._known, self._moment.observer.components)

    @property
    def piles(self) -> dict[str, dict[str, Chance]]:
        """For each hidden pile, such as "East's hand": the chance that it holds each card."""
        return {
            zone.title(): {zone.card(n).name: p for n, p in in_a_pile(self._known, zone).items()}
            for zone in self._hidden_piles
        }

    @property
    def _hidden_piles(self) -> list[Zone]:
        cards, pos = self._moment.trail.cards, self._moment.seen.after
        return [zone for zone in cards.hidden if zone.size(pos)] if self and cards else []

    def holds(
        self, player: str, card: str | Callable[[Card], object] | None = None, **fields: object
    ) -> Chance:
        """The chance that a player has such a card in hand: `holds("East", "QS")`.

        card: its name, or a function of a card. fields: values that it has, as in suit="hearts".
        In place of a player, give the name of any pile, such as "the deck" or "East's discards".
        """
        if not self:
            raise DesignLabError(_TOO_EARLY)
        zones = self._piles_of(player)
        dealer = self._known.base.dealer()
        cards = list(dealer.deck.distinct)
        for name, value in fields.items():
            names = list(dict.fromkeys(field for each in dealer.deck for field in each.fields))
            if name not in names:
                raise DesignLabError(f"No card has a field {quoted(name)}. {hint(name, names)}")
            values = [each.fields[name] for each in dealer.deck.distinct if name in each.fields]
            if value not in values:
                known = list(dict.fromkeys(map(str, values)))
                raise DesignLabError(f"No card's {name} is {quoted(value)}. {hint(value, known)}")
            cards = [each for each in cards if each.fields.get(name) == value]
        if card is not None:
            only = None if callable(card) else dealer.deck.distinct[dealer.index(card)]
            cards = [each for each in cards if (card(each) if callable(card) else each is only)]
        indexes, weights = [dealer.index(each) for each in cards], {False: 0, True: 0}
        for pos, weight in self._known.positions():
            weights[any(zone.count(pos, index) for zone in zones for index in indexes)] += weight
        return self._known.share(weights[True], sum(weights.values()))

    def _piles_of(self, name: str) -> list[Zone]:
        """The pile with a title, or a player's hand: the piles of theirs that only they see."""
        dealer = self.game.ruleset.dealer
        if dealer is None:
            raise DesignLabError(f"{self.game.name} has no cards.")
        owned = [zone for zone in dealer.zones if zone.owner is not None and zone.owner == name]
        named = [z for z in dealer.zones if name in (z.title(), z.name if z.owner is None else "")]
        found = [zone for zone in owned if zone.pile.seen_by in ("owner", "team")] or owned or named
        if not found:
            names = [*self.game.players, *(zone.title() for zone in dealer.zones)]
            raise DesignLabError(f"There is no hand or pile {quoted(name)}. {hint(name, names)}")
        return found

    def kinds(self, square: str) -> dict[str, Chance]:
        """The chance that a square holds a piece of each kind."""
        if not self:
            raise DesignLabError(_TOO_EARLY)
        pos = self._moment.seen.after
        index, share = pos.square(square).index, self._known.share
        codes = self._known.shares(self._codes.get(BOARD + index) or {pos.code_at(index): 1})
        chances = {kind.name: share(0, 1) for kind in self.game.kinds}
        for code, chance in codes.items():
            if code:
                chances[str(pos.equipment.piece(code, index).kind)] += chance
        return chances

    def chance(self, square: str, kind: str) -> Chance:
        """The chance that the piece on a square is of a kind."""
        return self.kinds(square)[self.game.kinds[self.game.equipment.sort(kind)].name]

    def interval(self, square: str, kind: str) -> tuple[float, float]:
        """The 95% interval of `chance`. Where it is exact, both ends are the chance itself."""
        chance = float(self.chance(square, kind))
        if self.basis == "rough":
            return 0.0, 1.0
        return (chance, chance) if self.exact else wilson(chance, self._known.effective_size())

    def variable(self, name: str, key: str | None = None) -> dict[Any, Chance]:
        """The chance of each value of a rule's variable, as `state.variable` names it."""
        known, variable = self._known, self.game.ruleset.variable_named(name)
        cell = variable.offset + variable.index_of(known.base, key)
        weights = known.weights(range(cell, cell + 1))
        values = known.shares(weights.get(cell) or {known.base.cells[cell]: 1})
        assert variable.codec is not None
        return {variable.codec.decode(code ^ variable.base): p for code, p in values.items()}

    def why(self, square: str) -> list[str]:
        """What rules out each kind that the piece on a square cannot be.

        Given a player or a pile, it tells what rules cards out of that hand or pile.
        """
        pos = self._moment.seen.after
        if self and pos.ruleset.dealer is not None and not pos.equipment.place_if_any(square):
            is_hidden = any(zone in self._hidden_piles for zone in self._piles_of(square))
            nothing = "No one step rules out a card." if is_hidden else "No card there is hidden."
            return self._reasons(square, is_whole=True) or [nothing]
        self.kinds(square)
        piece = pos[square]
        if piece is None or concealment(pos, piece, self.viewer) == "piece":
            return [f"No piece can be seen on {pos.square(square)}."]
        if piece.square.name not in self._pieces:
            return [f"It is in plain sight: {possessive(piece.owner)} {piece.kind}."]
        if self._moment.is_replayed:
            return ["No reasons are kept where unseen steps are sampled."]
        return reasons(self._moment, piece.square.index, piece.seat) or [
            "Nothing seen so far rules out any kind."
        ]

    def _reasons(self, name: str, is_whole: bool = False) -> list[str]:
        zones = [zone for zone in self._piles_of(name) if zone in self._hidden_piles]
        trail = self._moment.trail
        with blaming_rules():
            found = [hand_reasons(trail, z, in_a_pile(self._known, z), is_whole) for z in zones]
        return [sentence for sentences in found for sentence in sentences]

    def outcomes(self, action: Action | str) -> dict[str, Chance]:
        """What one of the viewer's legal actions may do, likeliest first. The chances sum to 1."""
        if not self or self._state.actor != self.viewer:
            raise DesignLabError(f"{self.viewer} has no action to weigh here.")
        legal = self._state.action(action)
        with blaming_rules():
            weights = _outcome_weights(self._known, legal, self.viewer)
        total = sum(weights.values())
        likeliest_first = sorted(weights, key=lambda words: (-weights[words], words))
        return {words: self._known.share(weights[words], total) for words in likeliest_first}

    def targets(self) -> dict[str, dict[str, Chance]]:
        """The `outcomes` of each action aimed at a hidden piece from afar, such as a strike."""
        if not self or self._state.actor != self.viewer:
            return {}
        return {
            str(action): self.outcomes(action)
            for action in self._state.actions()
            if action.name != "move" and action.target and action.target.name in self._pieces
        }

    def sample(self, seed: int | None = None) -> State:
        """One of the worlds, each as likely as it is believed to be."""
        return State(self.game, self.world(Stream(checked_seed(seed))))

    def world(self, stream: Stream) -> Position:
        """Like `sample`, for a bot's search: a position of its own to change."""
        if self:
            return self._known.draw(stream)
        before = Knowledge(self._state.position(), earlier_secrets(self._moment))
        return imagined_set_up(before.draw(stream), self.viewer, stream)

    @cached_property
    def _known(self) -> Knowledge:
        known = self._moment.known()
        return replace(known, is_unproved=True) if self._moment.is_unproved else known

    def __bool__(self) -> bool:
        return not self._moment.placing

    def __repr__(self) -> str:
        if not self:
            return self.note
        names = [kind.name for kind in self.game.kinds]
        lines = [f"What {self.viewer} can infer on turn {self.turn}. {self.note}"]
        if self.pieces:
            lines.append("    " + "".join(f"  {name:>6}" for name in names))
        for square, chances in self.pieces.items():
            cells = (f"  {float(chances[name]):>{max(6, len(name))}.1%}" for name in names)
            lines.append(f"{square:<4}{''.join(cells)}")
        for title, chances in (self.whereabouts | self._counters | self.piles).items():
            likeliest = sorted(chances, key=lambda name: -chances[name])
            figures = [f"{name} {float(chances[name]):.0%}" for name in likeliest[:_MOST_LISTED]]
            more = [f"and {len(chances) - _MOST_LISTED} more"] * (len(chances) > _MOST_LISTED)
            lines.append(f"{capitalised(title)}: {', '.join(figures + more)}")
        return "\n".join([*lines, self.assumption])


def beliefs(
    match: Match | State | Game,
    seat: str | None = None,
    *,
    prior: Prior | str | None = None,
    model: Model | str | None = None,
    seed: int = 0,
) -> Beliefs:
    """What a seat can infer about the secrets of a match.

    The seat is a player, or by default the "spectator". The moment is the match's cursor.

    The rules are replayed in every world, and those that would have looked different are dropped.
    A State has no past, so from one only the kinds that are left are known. A secret that cannot
    be dealt again is then taken as known, with a warning.

    prior: "the commander starts at the back", or a function of (pos, player) that weighs a set-up.
    model: "the commander rarely moves", or a function of (pos, action) that weighs a legal action.
    seed: for the sample, where there are too many worlds to count.

    Each world that fits is as likely as its deal and its rolls. An unseen choice is taken to be
    made at random, and a seen one shows only that it was legal. So a card that is played is no
    likelier from a hand with two copies, unless a model says so. A prior gets a position with only
    that player's pieces. A model's weights are scaled to sum to 1 over the legal actions, and it
    makes each turn several times slower. A weight of 0 can rule out the true world. The phrases
    follow the game's royal kind, or each kind if it has none, and "moves are random" is a model
    too.

    Up to 20,000 worlds are followed exactly. So are a spectator's, one side at a time, under
    built-in rules that cannot tie one side's kinds to the other's. Under other rules that
    independence is checked on 1,000 combinations at each step, so the chances are estimates, and a
    tie in under one combination in 100 may go unnoticed.

    Otherwise up to 2,000 worlds are sampled, and drawn again when fewer than 200 are left, which
    takes seconds in a long game. Cards are dealt by a Metropolis chain that keeps to every card
    seen or ruled out, and are then replayed and weighed.

    Beliefs are rough where hidden positions have over 2,000 results at one step, or a sample is
    worth fewer than 25 worlds. Those learn from what is in sight, from the player's own legal
    actions and from the places that an action names. They mostly miss an announcement such as that
    a ship has sunk, may put a piece where it could not have gone, and partly or wholly ignore
    priors and models. Neither they nor sampled cards become exact again.
    """
    node = node_of(match)
    warn_of_givens(node, checked_viewer(node.state.game, seat))
    return beliefs_at(node, seat, prior=prior, model=model, seed=seed)


def beliefs_at(
    node: Node,
    seat: str | None,
    *,
    prior: Prior | str | None = None,
    model: Model | str | None = None,
    seed: int = 0,
) -> Beliefs:
    """Like `beliefs`, at any node."""
    moment = moment_at(node, hurried(node, seat, prior, model, seed))
    if moment.is_replayed:
        moment = moment_at(node, replace(moment.viewpoint, is_hurried=False))
    return Beliefs(node.state, moment)


def hurried(
    node: Node,
    seat: str | None,
    prior: Prior | str | None = None,
    model: Model | str | None = None,
    seed: int = 0,
) -> Viewpoint:
    """A bot's viewpoint. Until it has to sample, it knows just what any other does."""
    game = node.state.game
    viewer = checked_viewer(game, seat)
    return Viewpoint(viewer, assumed(game, prior, model), checked_seed(seed), is_hurried=True)


def inferring(node: Node, in_a_hurry: Moment) -> Slices[None]:
    """Do the long work of `beliefs_at` beforehand, in slices."""
    moment = yield from reaching(node, replace(in_a_hurry.viewpoint, is_hurried=False))
    with blaming_rules():
        yield from moment.trail.trying_hands()
        if moment.is_replayed:
            yield from moment.trail.sampling()
    in_a_hurry.is_inferred = True


def quick_world(node: Node, viewpoint: Viewpoint, stream: Stream) -> tuple[Position, bool]:
    """One world, with no whole sample made, and whether it is rough."""
    moment = moment_at(node, viewpoint)
    if not moment.is_replayed or moment.placing:
        return Beliefs(node.state, moment).world(stream), False
    with blaming_rules():
        return moment.trail.world(stream)


def _outcome_weights(known: Knowledge, action: Action, viewer: str) -> dict[str, Any]:
    """The weight of each result, in words. What happens in every world is left unsaid."""
    weights: dict[frozenset[str], Any] = defaultdict(int)
    for pos, weight in known.positions():
        own = counterpart(pos, action)
        if own is None:  # Only a rough world can lack one of the player's actions.
            continue
        events = seen_events(played(pos, own), pos, viewer)
        labels = [_label(event) for event in events if event.label]
        if pos.outcome is not None:
            labels.append(str(pos.outcome))
        elif pos.suspended is not None:
            labels.append("A roll decides")
        weights[frozenset(labels)] += weight
    weights = weights or {frozenset(): 1}
    common = frozenset.intersection(*weights)
    in_words: dict[str, Any] = defaultdict(int)
    for said, weight in weights.items():
        in_words["; ".join(sorted(said - common or said)) or "Nothing more is seen"] += weight
    return in_words


def _label(event: Event) -> str:
    piece = event.piece
    if event.name != "remove" or piece is None:
        return event.label
    return f"{piece.owner} loses {with_article(piece.kind)}"
