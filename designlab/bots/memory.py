"""What has been found out about bots under one set of rules, kept until the rules change."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple
from zlib import crc32

from designlab.bots.estimate import typical
from designlab.bots.material import material, random_play

if TYPE_CHECKING:
    from designlab.bots.bot import Bot, Regimen
    from designlab.bots.self_taught import Trainee
    from designlab.core.game.game import Game

_GAMES = 4
_TURNS = 300


class Challenged(NamedTuple):
    """caution: what its playtests must say, or "" if it stood up to the challenger."""

    bot: Bot
    caution: str
    is_beaten: bool


@dataclass
class Memory:
    trainees: dict[Regimen, Trainee] = field(default_factory=dict)
    # A list, since a designer's bot need not be hashable.
    challenged: list[Challenged] = field(default_factory=list)


def memory_of(game: Game) -> Memory:
    return _by_behaviour(game).setdefault(behaviour(game), Memory())


def last_challenge(game: Game, bot: Bot | str) -> Challenged | None:
    """A defeat stands, whatever a weaker challenger does later."""
    if not _by_behaviour(game):
        return None
    own = [each for each in reversed(memory_of(game).challenged) if each.bot == bot]
    return max(own, key=lambda each: each.is_beaten, default=None)


@lru_cache(maxsize=32)
def behaviour(game: Game) -> int:
    """A digest of some random games. Equal Games differ in it if a global that they read has."""
    digest = 0
    for seed in range(_GAMES):
        for seat, pos in random_play(game, seed, _TURNS):
            digest = crc32(repr((seat, pos.fingerprint, str(pos.outcome))).encode(), digest)
    return digest


def forget_random_games() -> None:
    """What they showed is kept by game, and a global that the game reads may have changed."""
    for found in (typical, material, behaviour):
        found.cache_clear()


# Room for the largest sweep.
@lru_cache(maxsize=512)
def _by_behaviour(game: Game) -> dict[int, Memory]:
    return {}
