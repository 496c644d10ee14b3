"""Reading which bots a designer means."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, TypeAlias

from designlab.bots.bot import Bot, FunctionBot, Greedy, Random
from designlab.bots.searchers import MCTS, Search
from designlab.core.errors import DesignLabError, hint, listed, quoted

if TYPE_CHECKING:
    from designlab.core.game.game import Game

BotLike: TypeAlias = str | Bot | Callable[..., Any]

_NAMED: dict[str, type[Bot]] = {"random": Random, "greedy": Greedy, "search": Search, "mcts": MCTS}
BOT_NAMES = tuple(_NAMED)


def as_bot(given: object) -> Bot:
    """The bot meant by a name, a configured bot, or a function of a view and a generator."""
    if isinstance(given, Bot):
        return given
    if isinstance(given, str) and given.strip().lower() in _NAMED:
        return _NAMED[given.strip().lower()]()
    if isinstance(given, type) and given in _NAMED.values():
        return as_bot(given())
    if not callable(given):
        raise DesignLabError(f"There is no bot {quoted(given)}. {hint(given, BOT_NAMES)}")
    bot = FunctionBot(given)
    try:
        inspect.signature(given).bind("view", "rng")
    except (TypeError, ValueError):
        raise DesignLabError(
            f"A bot takes a view and a random generator, and {bot.name} does not. Write it as "
            "`def my_bot(view, rng): return rng.choice(view.actions())`."
        ) from None
    return bot


def seated(game: Game, bots: object) -> tuple[Bot, ...]:
    """A bot for each seat, from one for all, a list in the order of play, or a dict by player."""
    if isinstance(bots, Mapping):
        for player in bots:
            game.equipment.seat(player)
        if missing := [player for player in game.players if player not in bots]:
            raise DesignLabError(f"There is no bot for {listed(missing)}. Give each player one.")
        bots = [bots[player] for player in game.players]
    if not isinstance(bots, list | tuple):
        return (as_bot(bots),) * len(game.players)
    if len(bots) != len(game.players):
        raise DesignLabError(
            f"{game.name} has {len(game.players)} players ({listed(game.players)}), but the list "
            f"of bots has {len(bots)}. Give one bot for all, or one for each player."
        )
    return tuple(as_bot(bot) for bot in bots)
