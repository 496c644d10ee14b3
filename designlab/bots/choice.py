"""Asking a bot for its action."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Mapping
from typing import Any, TypeAlias
from zlib import crc32

from designlab.analysis.beliefs.known_secrets import warn_of_givens
from designlab.bots.bot import Bot, FunctionBot, Greedy, Random
from designlab.bots.searchers import MCTS, Search
from designlab.bots.self_taught import SelfTaught
from designlab.bots.view import BotView
from designlab.core.engine.actions import Action
from designlab.core.engine.randomness import Stream, draw
from designlab.core.errors import DesignLabError, IllegalAction, hint, listed, quoted
from designlab.core.game.game import Game
from designlab.core.mistakes.blame import blamed
from designlab.core.play.earlier_play import node_of
from designlab.core.play.match import Match, checked_seed
from designlab.core.play.nodes import Node
from designlab.core.play.state import CHANCE, State
from designlab.core.slices import Slices, finished

BotLike: TypeAlias = str | Bot | Callable[..., Any]

_NAMED: dict[str, type[Bot]] = {"random": Random, "greedy": Greedy, "search": Search, "mcts": MCTS}
# Programs loop over these, and must not find that they now train.
BOT_NAMES = tuple(_NAMED)
_NAMED["trained"] = SelfTaught
ALL_BOT_NAMES = tuple(_NAMED)
_MECHANICS = ("designlab.rules.", "designlab.core.")


def as_bot(given: object) -> Bot:
    """The bot meant by a name, a configured bot, or a function of a view and a generator."""
    if isinstance(given, Bot):
        return given
    if isinstance(given, str) and given.strip().lower() in _NAMED:
        return _NAMED[given.strip().lower()]()
    if isinstance(given, type) and given in _NAMED.values():
        return as_bot(given())
    if not callable(given):
        raise DesignLabError(f"There is no bot {quoted(given)}. {hint(given, ALL_BOT_NAMES)}")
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
    """A bot for each seat: one for all, or a list or a dict with one for each player or team."""
    sides = game.equipment.sides
    if isinstance(bots, list | tuple) and len(bots) == sides.count < len(game.players):
        bots = dict(zip(sides.names, bots, strict=True))
    if isinstance(bots, Mapping):
        for name in bots:
            if name not in dict(sides.teams):
                game.equipment.seat(name)
        keys = [player if player in bots else sides.name_of(player) for player in game.players]
        if missing := [key for key in dict.fromkeys(keys) if key not in bots]:
            raise DesignLabError(f"There is no bot for {listed(missing)}. Give each player one.")
        bots = [bots[key] for key in keys]
    if not isinstance(bots, list | tuple):
        return (as_bot(bots),) * len(game.players)
    if len(bots) != len(game.players):
        each = "each player or side" if sides.teams else "each player"
        raise DesignLabError(
            f"{game.name} has {len(game.players)} players ({listed(game.players)}), but the list "
            f"of bots has {len(bots)}. Give one bot for all, or one for {each}."
        )
    return tuple(as_bot(bot) for bot in bots)


def choose(bot: BotLike, state: Game | State | Match | BotView, seed: int | None = None) -> Action:
    """The action that a bot plays. The same position and seed give the same one.

    A bot of your own may pass its view, to hand a decision over.
    """
    return finished(choosing(bot, state, seed))


def choosing(
    bot: BotLike, where: Game | State | Match | BotView, seed: int | None
) -> Slices[Action]:
    """The same as `choose`, in slices."""
    node = node_of(where._state if isinstance(where, BotView) else where)
    state, chooser = node.state, as_bot(bot)
    if state.actor in (None, CHANCE):
        raise IllegalAction("A bot acts only where a player has a decision to make.")
    if not isinstance(where, BotView) and type(chooser) is not Random:
        warn_of_givens(node, str(state.actor))
    view = where if isinstance(where, BotView) else BotView(state, lambda: node)
    return deciding(chooser, view, checked_seed(seed), _number(node))


def _number(node: Node) -> int:
    """Tells this decision from the others of its turn, by nothing that its player cannot see."""
    state, pos = node.state, node.state.position()
    is_plain = all(type(rule).__module__.startswith(_MECHANICS) for rule in pos.ruleset.rules)
    # Under the built-in mechanics a turn has one main action between two rolls.
    if is_plain and pos.pending is None:
        return int(pos.draws())
    repeats, earlier = 0, node.parent
    while earlier is not None and earlier.state.turn == state.turn:
        repeats += _asked(earlier.state) == _asked(state)
        earlier = earlier.parent
    known = state.view(state.actor).to_dict() if pos.ruleset.has_secrets() else state.text()
    return crc32(repr((_asked(state), repeats, known)).encode())


def _asked(state: State) -> tuple[str, str, int]:
    """Who decides, at which step, and how many steps wait."""
    pending = state._pos.pending
    if pending is None:
        return str(state.actor), "", 0
    return str(state.actor), pending.step.key, pending.depth


def deciding(bot: Bot, view: BotView, seed: int, number: int) -> Slices[Action]:
    """A bot's action. `number` tells apart the decisions of one turn."""
    key = draw(seed, view._state.turn, number)
    stream, view._seed = Stream(key), key
    try:
        action = yield from bot.think(view, stream)
        return view.action(action)
    except Exception as error:
        if not view._is_rough or isinstance(bot, FunctionBot):
            raise blamed(error) from error.__cause__
    # The rules need not make sense of a rough world, nor offer the true actions there.
    return view.action((yield from Random().think(view, stream)))
