"""Who is looking at a match, and one moment of it as they meet it."""

from __future__ import annotations

from collections.abc import Collection
from functools import cached_property
from typing import TYPE_CHECKING, Any

from designlab.core.engine.actions import Action
from designlab.core.engine.legality import awaits_draw
from designlab.core.errors import DesignLabError, hint, quoted
from designlab.core.game.game import Game
from designlab.core.names import possessive
from designlab.core.play.nodes import Node, choice_to_roll
from designlab.core.play.state import CHANCE, State
from designlab.core.secrets.secret_set_up import ArmyRule, army_rule
from designlab.core.secrets.view import DESIGNER, SPECTATOR
from designlab.ui.base.modes import Mode

if TYPE_CHECKING:
    from designlab.ui.base.match_widget import MatchController


# The people at the table take turns at the screen. One alone simply has their own seat.
HOT_SEAT = "hot seat"


def seats_of(game: Game) -> tuple[str, ...]:
    return (HOT_SEAT, *game.players, SPECTATOR, DESIGNER)


def checked_seat(game: Game, seat: object) -> str:
    """A seat's own name, however it was capitalised."""
    for known in seats_of(game):
        if isinstance(seat, str) and known.casefold() == seat.strip().casefold():
            return known
    raise DesignLabError(f"There is no seat {quoted(seat)}. {hint(seat, seats_of(game))}")


def player_at(node: Node) -> str | None:
    """Who decides or rolls next, if the game goes on."""
    if node.outcome is not None:
        return None
    return node.state.player if node.state.actor == CHANCE else node.state.actor


def is_dealing(node: Node) -> bool:
    """Whether the opening deal comes next. It is nobody's turn, so anyone may make it."""
    if node.state.game.ruleset.dealer is None or node.state.actor != CHANCE:
        return False
    pos = node.state.position()
    return pos.setting_up and awaits_draw(pos)


class Curtain:
    """Hangs between two people's turns at one screen. Behind it is only the spectator's view."""

    def __init__(self) -> None:
        # The person who may lift it, if it hangs at all.
        self.due: str | None = None
        self.lifted = False

    def viewer(self, seat: str, newest: Node, bots: Collection[str]) -> str:
        """Whose view a seat gives, now that play has reached the newest node."""
        game = newest.state.game
        people = [name for name in game.players if name not in bots]
        shared = seat == HOT_SEAT and game.ruleset.has_secrets()
        player = player_at(newest) if shared and len(people) > 1 else None
        due = player if player in people and not is_dealing(newest) else None
        if due != self.due:
            self.due, self.lifted = due, False
        if seat != HOT_SEAT:
            return seat if seat in seats_of(game) else SPECTATOR
        if shared and len(people) == 1:
            return people[0]
        return due if due is not None and self.lifted else SPECTATOR


class Scene:
    """What every part is made from. It is new at each redraw, and works each thing out once."""

    def __init__(self, controller: MatchController) -> None:
        self.widget = controller.widget
        self.match = self.widget.match
        self.game = self.match.game
        self.has_secrets = self.game.ruleset.has_secrets()
        self.line = controller.line
        self.curtain = controller.curtain
        self.newest = controller.newest
        self.viewer = controller.viewer
        self.bots = controller.bots
        self.guarded = controller.guarded
        self._is_live = controller.live is self.match.node
        self._is_editing = controller.draft_problem is not None and not self.guarded

    @cached_property
    def mode(self) -> Mode:
        node = self.match.node
        if self._is_editing:
            return Mode.EDITING
        if self.arranging is not None:
            return Mode.SET_UP
        if self.player is None or self.is_reviewing:
            return Mode.REVIEW
        awaits_a_person = not node.children and self.player not in self.bots
        return Mode.LIVE if self._is_live or awaits_a_person else Mode.REVIEW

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
        if self.match.node is not self.newest:
            return self.keeps_to_its_line
        if self.viewer != self.player and not is_dealing(self.newest):
            whose = possessive(self.player)
            return f"It is {whose} turn, and this is not {whose} seat."
        return ""

    @property
    def keeps_to_its_line(self) -> str:
        """Why the viewer cannot leave the line that was played, or "" if they can."""
        if self.viewer == DESIGNER or not self.has_secrets:
            return ""
        return "Another line would hide this one from your seat. Press Show every secret first."

    @property
    def is_untouched(self) -> bool:
        """Whether the first set-up is still to be played, so the match holds no secret yet."""
        start = self.game.start()
        is_at_start = self.line.length == 0 and self.match.root.state == start
        return is_at_start and start.position().setting_up

    @property
    def is_reviewing(self) -> bool:
        """Whether the cursor is in the past of a game whose secrets are still kept."""
        return self.guarded and self.match.node is not self.newest

    @cached_property
    def arranging(self) -> ArmyRule | None:
        """The rule of the set-up that the viewer may now make, if there is one."""
        rule = army_rule(self.game.ruleset)
        if rule is None or self.player is None or self.barred:
            return None
        if self.player in self.bots and (not self.match.node.children or self._is_live):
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
