"""Restricted play (Jaffe and others, 2012): a bot that may never use a thing, or must."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from designlab.bots.bot import Bot, Regimen
from designlab.core.engine import legality, turns
from designlab.core.engine.actions import Action, Change, Put
from designlab.core.mistakes.blame import blaming_rules

if TYPE_CHECKING:
    from designlab.bots.play_game import Played
    from designlab.bots.view import BotView
    from designlab.core.engine.randomness import Stream
    from designlab.core.game.game import Game
    from designlab.core.play.state import State
    from designlab.core.slices import Slices
    from designlab.experiments.results.rows import Row

# Past so many actions in one turn the restriction is lifted, or a free action would never end.
_LONGEST_TURN = 100
_TRIES = 4
COULD, DID = " could use ", " used "


def things_of(action: Action) -> set[str]:
    """What an action uses: its own name, its kinds of piece, its card, or the option chosen."""
    things = [action.name, *(e.kind for e in action.doing() if isinstance(e, Put | Change))]
    if action.piece is not None:
        things.append(action.piece.kind)
    if action.card is not None:
        things.append(action.card)
    elif action.value is not None and not action.stops():
        things.append(action.key)
    return {"".join(thing) for thing in things}


@dataclass(frozen=True)
class Restricted(Bot):
    """With no `thing` it is free. It plays as a free one does until the restriction binds."""

    bot: Bot
    thing: str | None = None
    always: bool = False

    @property
    def name(self) -> str:
        how = f" ({'always' if self.always else 'never'} {self.thing})"
        return self.bot.name + how * (self.thing is not None)

    def is_blind(self, game: Game) -> bool:
        return self.bot.is_blind(game)

    def bluffs(self, game: Game) -> bool:
        return self.bot.bluffs(game)

    def regimens(self) -> list[Regimen]:
        return self.bot.regimens()

    def after_training(self, number: int, taught: Mapping[Regimen, Bot]) -> Bot:
        return replace(self, bot=self.bot.after_training(number, taught))

    def think(self, view: BotView, stream: Stream) -> Slices[Action]:
        action = yield from self.bot.think(view, stream)
        if self.thing is None or view._actions_in_turn > _LONGEST_TURN:
            return action
        allowed = [a for a in view.actions() if (self.thing in things_of(a)) == self.always]
        if not allowed:
            return action
        # A bot that mixes its actions, or ignores the list, may need asking more than once.
        for _ in range(_TRIES):
            if action in allowed or len(allowed) == 1:
                break
            action = yield from self.bot.think(view._allowing(allowed), stream)
        return action if action in allowed else allowed[stream.below(len(allowed))]


def noting_choices(row: Row, start: State, played: Played) -> Row:
    """A probe: at how many decisions each side could choose for or against each thing, and did."""
    pos, sides, counts = start.position(), start.game.equipment.sides, Counter[str]()
    with blaming_rules():
        for action in played.actions:
            if (seat := turns.acting_seat(pos)) >= 0:
                side = sides.names[sides.of_seat[seat]]
                uses = [things_of(each) for each in legality.legal_actions(pos)]
                open_ = set.union(*uses) - set.intersection(*uses)
                counts.update(f"{side}{COULD}{thing}" for thing in open_)
                counts.update(f"{side}{DID}{thing}" for thing in open_ & things_of(action))
            turns.apply(pos, action)
            pos.commit()
    return row._replace(measures={name: float(n) for name, n in sorted(counts.items())})
