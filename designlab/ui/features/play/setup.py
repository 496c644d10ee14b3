"""The secret set-up that a player is arranging. It is not played until they are ready."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TypedDict
from weakref import WeakKeyDictionary

from designlab.analysis.beliefs.set_up_text import RANDOM, formations, placements, set_up
from designlab.core.engine.actions import Action
from designlab.core.errors import BadPosition, IllegalAction
from designlab.core.names import capitalised
from designlab.core.play.nodes import Node
from designlab.core.secrets.secret_set_up import ArmyRule, army_rule
from designlab.ui.base.art import piece_key
from designlab.ui.base.feature import Command, Feature, Json, Part
from designlab.ui.base.scene import Scene


class SetUpPart(TypedDict):
    player: str | None
    squares: list[str]
    tray: list[Json]
    formations: Sequence[str]
    can_undo: bool


@dataclass
class _Army:
    """A set-up so far, as the kind on each square, and those that it replaced wholesale."""

    # How many set-ups had been played from its node. One more, and this draft is spent.
    played: int
    kinds: dict[str, str] = field(default_factory=dict)
    earlier: list[dict[str, str]] = field(default_factory=list)


@dataclass
class SetUp(Feature):
    # By the node that each would follow.
    _armies: WeakKeyDictionary[Node, _Army] = field(default_factory=WeakKeyDictionary)

    @property
    def is_begun(self) -> bool:
        """Whether anyone has a draft at the cursor, on show or not."""
        return bool(self._army().kinds or self._army().earlier)

    def draft(self, scene: Scene) -> dict[str, str]:
        """The kind on each square of the viewer's set-up so far."""
        return self._army().kinds if scene.arranging else {}

    def after_rules_change(self, earlier: Node) -> None:
        """The army stays, less any piece that the new rules have no place for."""
        old, state = self._armies.get(earlier), self.match.state
        if old is None or old.played != len(earlier.children):
            return
        if state.actor == earlier.state.actor:
            army = self._army()
            army.kinds, army.earlier = self._fitting(old.kinds), list(old.earlier)

    def _fitting(self, kinds: dict[str, str]) -> dict[str, str]:
        state, rule = self.match.state, army_rule(self.match.game.ruleset)
        if rule is None or rule.placer(state.position()) < 0:
            return {}
        offered = _placements(self.scene())
        left, fitting = dict(rule.to_place(state.position(), str(state.actor))), {}
        for square, kind in kinds.items():
            if (kind, square) in offered and left.get(kind, 0) > 0:
                fitting[square] = kind
                left[kind] -= 1
        return fitting

    def _army(self) -> _Army:
        node = self.match.node
        if node not in self._armies or self._armies[node].played != len(node.children):
            self._armies[node] = _Army(len(node.children))
        return self._armies[node]

    def _start_again(self, kinds: dict[str, str]) -> None:
        army = self._army()
        if army.kinds and army.kinds != kinds:
            army.earlier.append(army.kinds)
        army.kinds = kinds

    @Part("setup", discreet=True)
    def present(self, scene: Scene) -> SetUpPart | None:
        if scene.arranging is None:
            return None
        return {
            "player": scene.player,
            "squares": list(dict.fromkeys(square for _, square in _placements(scene))),
            "tray": [
                {"kind": kind, "art": piece_key(scene.game, scene.player, kind), "left": count}
                for kind, count in self._left_to_place(scene, scene.arranging).items()
            ],
            "formations": formations(scene.game),
            "can_undo": bool(self._army().earlier),
        }

    @Command("place", discreet=True)
    def place(self, kind: str | None, target: str) -> None:
        """Put a piece from the tray on a square. One that stood there goes back to the tray."""
        scene, rule = self._arranging()
        if kind is None:
            raise IllegalAction("Every piece is placed. Move or swap them, or press Ready.")
        _check(scene, rule, kind, target)
        if self._left_to_place(scene, rule)[kind] == 0:
            placed = [square for square, other in self.draft(scene).items() if other == kind]
            if len(placed) > 1:
                raise IllegalAction(f"No {kind} is left to place. Move one that is on the board.")
            del self.draft(scene)[placed[0]]
        self.draft(scene)[target] = kind

    @Command("shift", discreet=True)
    def shift(self, origin: str, target: str) -> None:
        """Move a placed piece, or swap it with another."""
        scene, rule = self._arranging()
        draft = self.draft(scene)
        if origin not in draft:
            raise IllegalAction(f"There is no piece on {origin} that can still be moved.")
        _check(scene, rule, draft[origin], target)
        if target in draft:
            _check(scene, rule, draft[target], origin)
            draft[origin], draft[target] = draft[target], draft[origin]
        else:
            draft[target] = draft.pop(origin)

    @Command("formation", discreet=True)
    def formation(self, name: str) -> None:
        """Start again from a named formation. A random one owes nothing to the match's seed."""
        scene, _ = self._arranging()
        chosen = set(placements(self.match.state, name))
        offered = _placements(scene).items()
        self._start_again({at: kind for (kind, at), action in offered if action.key in chosen})

    @Command("shuffle", discreet=True)
    def shuffle(self) -> None:
        self.formation(RANDOM)

    @Command("clear", discreet=True)
    def clear(self) -> None:
        self._start_again({})

    @Command("undo set-up", discreet=True)
    def undo(self) -> None:
        """Bring back the army that a formation, Random or Clear replaced."""
        if (army := self._army()).earlier:
            army.kinds = self._fitting(army.earlier.pop())

    @Command("ready", discreet=True)
    def ready(self) -> None:
        scene, _ = self._arranging()
        if not self.draft(scene):
            raise BadPosition("No piece is placed yet. Drag them to the board, or press Random.")
        offered = _placements(scene)
        keys = sorted(offered[kind, square].key for square, kind in self.draft(scene).items())
        node = self.match.node
        set_up(self.match, " ".join(keys))
        del self._armies[node]
        self.controller.live = self.match.node

    def _arranging(self) -> tuple[Scene, ArmyRule]:
        scene = self.scene()
        assert scene.arranging is not None
        return scene, scene.arranging

    def _left_to_place(self, scene: Scene, rule: ArmyRule) -> dict[str, int]:
        drafted = list(self.draft(scene).values())
        wanted = rule.to_place(scene.match.state.position(), str(scene.player))
        return {kind: count - drafted.count(kind) for kind, count in wanted.items()}


def _placements(scene: Scene) -> dict[tuple[str, str], Action]:
    """Each legal placement, by its kind and its square."""
    return {(str(a.value), str(a.target)): a for a in scene.match.state.actions()}


def _check(scene: Scene, rule: ArmyRule, kind: str, square: str) -> None:
    if (kind, square) not in _placements(scene):
        equipment = scene.game.equipment
        code = equipment.code(equipment.seat(scene.player), equipment.sort(kind))
        piece = equipment.piece(code, equipment.place(square).index)
        reason = rule.obstacle(scene.match.state.position(), piece) or "a rule forbids it"
        raise IllegalAction(f"{capitalised(reason)}.")
