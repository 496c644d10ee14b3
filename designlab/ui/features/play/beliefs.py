"""What the viewer can infer about hidden pieces and cards. Costly answers wait to be asked for."""

import math
from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction
from typing import TypedDict

from designlab.analysis.beliefs.beliefs import Beliefs, beliefs_at
from designlab.analysis.beliefs.priors import models, priors
from designlab.analysis.beliefs.world_sets import Chance
from designlab.core.errors import DesignLabError
from designlab.core.names import capitalised
from designlab.core.play.nodes import Node
from designlab.core.secrets.view import DESIGNER, SPECTATOR
from designlab.display.charts import Series, line_chart
from designlab.ui.base.art import piece_key
from designlab.ui.base.feature import Command, Json, Part
from designlab.ui.base.inferring import Inferring
from designlab.ui.base.scene import Scene
from designlab.ui.base.step_text import is_remote
from designlab.ui.features.play.odds import shown_chance

_NO_ASSUMPTION = "no habits are assumed"
_OWN_ASSUMPTION = "as set from Python"


class BeliefsPart(TypedDict, total=False):
    title: str
    basis: str
    note: str
    assumption: str
    kinds: list[Json]
    chief: str | None
    pieces: dict[str, list[Json]]
    can_strike: bool
    uncertainty: str
    models: list[str]
    model: str
    unseen: list[Json]
    piles: list[Json]
    pending: bool


class Inference(Inferring):
    # A widget is redrawn far more often than it moves.
    _latest: tuple[object, BeliefsPart] | None = None

    @Part("beliefs", discreet=True)
    def present(self, scene: Scene) -> BeliefsPart | None:
        if not scene.has_secrets or scene.match.state.position().setting_up:
            return None
        return self._shown(scene)

    def _shown(self, scene: Scene) -> BeliefsPart:
        if not scene.has_secrets:
            return _empty(f"{scene.game.name} has no secrets, so there is nothing to infer.")
        try:
            if not self.has_inferred(_inferrer(scene)):
                return _empty("Working out what can be inferred…") | {"pending": True}
            beliefs = believed(scene)
        except DesignLabError as error:
            return _empty(str(error))
        if not beliefs:
            return _empty(beliefs.note)
        if self._latest is None or self._latest[0] is not beliefs._moment:
            self._latest = beliefs._moment, _out_of_sight(beliefs)
        return _of_kinds(scene, beliefs) | self._latest[1]

    @Command("infer", anytime=True, query=True, discreet=True)
    def infer(self) -> None:
        """The page asks for this while the beliefs are on show and `pending`."""
        if (scene := self.scene()).has_secrets:
            self.start_inferring(_inferrer(scene))

    def _may_answer(self, scene: Scene) -> bool:
        return scene.has_secrets and _may_weigh(scene) and self.has_inferred(str(scene.player))

    @Command("why", query=True, discreet=True)
    def why(self, square: str) -> list[str]:
        return believed(self.scene()).why(square)

    @Command("outcomes", query=True, discreet=True)
    def outcomes(self, action: str) -> list[Json]:
        """What one of the player's actions may do, by that player's beliefs."""
        scene = self.scene()
        if not self._may_answer(scene):
            return []
        return _rows(believed(scene, viewer=scene.player).outcomes(action))

    @Command("targets", query=True, discreet=True)
    def targets(self) -> list[Json]:
        """The odds of a strike on each target. Targets with the same odds share an entry."""
        scene = self.scene()
        if not self._may_answer(scene):
            return []
        alike = defaultdict[tuple[tuple[str, Chance], ...], list[str]](list)
        for action, chances in believed(scene, viewer=scene.player).targets().items():
            alike[tuple(chances.items())].append(str(scene.match.state.action(action).target))
        return [
            {"squares": list(dict.fromkeys(squares)), "rows": _rows(dict(chances))}
            for chances, squares in alike.items()
        ]

    @Command("uncertainty", query=True, discreet=True)
    def uncertainty(self) -> Json | None:
        """A chart of the bits as each turn of the line began. A click on a turn goes there."""
        scene = self.scene()
        beliefs, line = believed(scene, scene.newest), scene.line
        bits = beliefs.bits_by_turn
        if len(bits) < 2:
            return None
        # Only the corners of the curve are sent, so a long game's chart is no larger.
        turns = [t for t, now in bits.items() if not bits.get(t - 1) == now == bits.get(t + 1)]
        steps: dict[int, int] = {}
        for index in range(line.length + 1):
            state = line.step(index)[-1].state
            if state.turn > 1 or not state.position().setting_up:
                steps.setdefault(state.turn, index)
        picks = [str(steps[turn]) if turn in steps else None for turn in turns]
        return line_chart(
            "Uncertainty in bits, turn by turn",
            turns,
            [Series("Bits", [bits[turn] for turn in turns], picks=picks)],
            x_label="Turn",
            y_label=f"Bits ({'exact' if beliefs.exact else 'estimated'})",
            cursor=scene.match.state.turn,
            height=110,
        ).to_dict()

    @Command("assume", anytime=True, discreet=True)
    def assume(self, name: str) -> None:
        if name != _OWN_ASSUMPTION:
            is_prior = name in priors(self.match.game)
            is_plain = name == _NO_ASSUMPTION
            self.controller.widget.model = None if is_prior or is_plain else name
            self.controller.widget.prior = name if is_prior else None


class InferenceAlone(Inference):
    def present(self, scene: Scene) -> BeliefsPart:
        """With nothing beside it, the panel says why it is empty."""
        return self._shown(scene)


def believed(scene: Scene, node: Node | None = None, viewer: str | None = None) -> Beliefs:
    widget, viewer = scene.widget, viewer or _inferrer(scene)
    return beliefs_at(node or scene.match.node, viewer, prior=widget.prior, model=widget.model)


def _inferrer(scene: Scene) -> str:
    """The designer has nothing to infer, and so is shown what a spectator can."""
    return SPECTATOR if scene.viewer == DESIGNER else scene.viewer


def _out_of_sight(beliefs: Beliefs) -> BeliefsPart:
    unseen = [
        {"name": name, "places": {at: round(float(p), 4) for at, p in places.items()}}
        for name, places in beliefs.whereabouts.items()
    ]
    counters = [_secret(name, "may be", values, []) for name, values in beliefs._counters.items()]
    piles = [
        _secret(name, "holds at least one", cards, beliefs._reasons(name))
        for name, cards in beliefs.piles.items()
    ]
    return {"unseen": unseen, "piles": counters + piles}


def _secret(name: str, verb: str, chances: Mapping[str, Chance], reasons: list[str]) -> Json:
    cards = [[value, round(float(p), 4)] for value, p in chances.items()]
    return {"name": capitalised(name), "verb": verb, "cards": cards, "reasons": reasons}


def _of_kinds(scene: Scene, beliefs: Beliefs) -> BeliefsPart:
    game, pieces = scene.game, beliefs.pieces
    owners = [piece["owner"] for piece in scene.view["pieces"] if piece["square"] in pieces]
    chiefs = [kind for kind in game.kinds if kind.royal] or game.kinds
    who = "a spectator" if beliefs.viewer == SPECTATOR else beliefs.viewer
    bits = f"Uncertainty: {'' if beliefs.exact else 'about '}{beliefs.bits:.1f} bits"
    return {
        "title": f"What {who} can infer",
        "basis": beliefs.basis,
        "note": "",
        "assumption": f"{beliefs.note} {beliefs.assumption}",
        "kinds": [{"name": k.name, "art": piece_key(game, owners[0], k.name)} for k in game.kinds]
        if owners
        else [],
        "chief": chiefs[0].name if chiefs else None,
        "pieces": {at: [_chance(c) for c in kinds.values()] for at, kinds in pieces.items()},
        "can_strike": bool(pieces)
        and _may_weigh(scene)
        and any(map(is_remote, scene.match.state.actions())),
        "uncertainty": "" if math.isnan(beliefs.bits) else bits,
        **_assumptions(scene),
    }


def _empty(note: str) -> BeliefsPart:
    return {"note": note, "kinds": [], "pieces": {}}


def _chance(chance: Chance) -> Json:
    shown = shown_chance(Fraction(chance))
    return shown if isinstance(chance, Fraction) else shown | {"fraction": ""}


def _assumptions(scene: Scene) -> BeliefsPart:
    names = [_NO_ASSUMPTION, *priors(scene.game), *models(scene.game)]
    given = [each for each in (scene.widget.prior, scene.widget.model) if each is not None]
    if not given or (len(given) == 1 and given[0] in names):
        return {"models": names, "model": given[0] if given else _NO_ASSUMPTION}
    return {"models": [*names, _OWN_ASSUMPTION], "model": _OWN_ASSUMPTION}


def _may_weigh(scene: Scene) -> bool:
    """Whether the viewer knows the actions of the player who is to act."""
    actor = scene.match.state.actor
    return scene.player is not None and actor == scene.player and scene.viewer in (actor, DESIGNER)


def _rows(outcomes: Mapping[str, Chance]) -> list[Json]:
    plain: Json = {"squares": [], "harm": False, "kinds": []}
    return [_chance(chance) | plain | {"label": label} for label, chance in outcomes.items()]
