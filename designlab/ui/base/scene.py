"""One moment of a match as one viewer meets it: what every part is made from."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, Any

from designlab.core.engine.actions import Action
from designlab.core.names import possessive
from designlab.core.play.nodes import Node, choice_to_roll
from designlab.core.play.state import CHANCE, State
from designlab.core.secrets.secret_set_up import ArmyRule, army_rule
from designlab.core.secrets.sight import DESIGNER
from designlab.ui.base.seats import player_at

if TYPE_CHECKING:
    from designlab.ui.base.match_widget import MatchController


class Scene:
    """Made anew for each redraw, so what several parts need is worked out once."""

    def __init__(self, controller: MatchController) -> None:
        self.widget = controller.widget
        self.match = self.widget.match
        self.game = self.match.game
        self.line = controller.line
        self.curtain = controller.curtain
        self.newest = controller.newest
        self.viewer = controller.viewer
        self.bots = controller.bots
        self.guarded = controller.guarded

    @cached_property
    def view(self) -> dict[str, Any]:
        return self.match.state.view(self.viewer).to_dict()

    @cached_property
    def player(self) -> str | None:
        """Who decides or rolls next, if the game goes on."""
        return player_at(self.match.node)

    @cached_property
    def barred(self) -> str:
        """Why the viewer cannot play here without learning a secret, or "" if they can."""
        if self.viewer == DESIGNER or self.player is None or not self.has_secrets:
            return ""
        if self.is_reviewing:
            return "Playing from the past could give away secrets. Go to the latest turn."
        if self.viewer != self.player:
            whose = possessive(self.player)
            return f"It is {whose} turn, and this is not {whose} seat."
        return ""

    @property
    def has_secrets(self) -> bool:
        return self.game.ruleset.has_secrets()

    @property
    def is_reviewing(self) -> bool:
        """Whether the cursor is in the past of a game whose secrets are still kept."""
        return self.guarded and self.match.node is not self.newest

    @property
    def is_behind_curtain(self) -> bool:
        """Whether the screen is being passed from one person to the next."""
        return self.curtain.due is not None and not self.curtain.lifted and not self.is_reviewing

    @cached_property
    def arranging(self) -> ArmyRule | None:
        """The rule of the set-up that the viewer may now make, if there is one."""
        rule = army_rule(self.game.ruleset)
        if rule is None or self.player is None or self.barred:
            return None
        if self.player in self.bots and not self.match.node.children:
            return None
        return rule if rule.placer(self.match.state.position()) >= 0 else None

    @cached_property
    def at_roll(self) -> State | None:
        """The state in which the dice fall, if the player must or may roll now."""
        state = self.match.state
        if self.player is None or (self.barred and state.actor != CHANCE):
            return None
        if (choice := choice_to_roll(state)) is not None:
            state = state.play(choice)
        return state if state.actor == CHANCE else None

    @cached_property
    def decisions(self) -> list[Action]:
        """What the player can do besides rolling."""
        state = self.match.state
        if self.player is None or self.barred or self.arranging or state.actor == CHANCE:
            return []
        roll = None if self.at_roll is None else choice_to_roll(state)
        return [action for action in state.actions() if action != roll]

    @property
    def has_dice(self) -> bool:
        return self.game.ruleset.has_dice()

    def step_played(self, back: int = 0) -> list[Node]:
        """The step that led to the cursor, or an earlier one. Empty before the first."""
        index, depth = self.line.cursor - back, self.match.node.depth
        return [node for node in self.line.step(index) if node.depth <= depth] if index > 0 else []
