# mypyc: compiled
"""The positions of recent games, and learning from them again."""

from __future__ import annotations

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from designlab.bots.learn.features import Boxed, mirrored
from designlab.bots.learn.network import Network

# Steps of one game in a row would pull the network towards that game's result.
_READERS: Final = 32
_MEAN_RUN: Final = 64


class Afterstate:
    """A position that an action left, and its λ-return, `target`.

    The one before it is worth `base + carry * value`, by the network's value of this one, and
    is also given the share `trace` of this one's error. Both are 0 at the start of a game.
    """

    def __init__(self, seen: Boxed, target: float, base: float, carry: float, trace: float) -> None:
        self.seen: vec[i64] = seen
        self.target = target
        self.base = base
        self.carry = carry
        self.trace = trace


class Replay:
    """It reads games backwards, so each return is worked out afresh by today's network.

    With the returns of the day, news of the end would never reach the start of a long game.
    """

    def __init__(self, mirrors: Boxed, seed: i64) -> None:
        self.steps: list[Afterstate] = []
        self.mirrors = [vec[i64](sources) for sources in mirrors]
        self.places = vec[i64]([-1] * _READERS)
        self.reader: i64 = 0
        self.state: i64 = 1 + seed % 2147483646

    def keep(self, most: i64) -> None:
        extra: i64 = len(self.steps) - most
        if extra > 0:
            del self.steps[:extra]
            for reader in range(_READERS):
                self.places[reader] -= extra

    def _below(self, limit: i64) -> i64:
        self.state = self.state * 48271 % 2147483647
        return self.state % limit

    def teach(self, network: Network, count: i64, pace: float, rates: Boxed) -> None:
        steps = self.steps
        for _ in range(count):
            self.reader = (self.reader + 1) % _READERS
            at = self.places[self.reader]
            if at < 0 or self._below(_MEAN_RUN) == 0:
                at = self._below(len(steps))
            step, image = steps[at], self._below(len(self.mirrors) + 1)
            seen = step.seen
            if image > 0:
                seen = mirrored(seen, self.mirrors[image - 1])
            value = network.learn(seen, step.target, pace, rates)
            if at > 0 and step.carry > 0.0:
                error = step.target - value
                steps[at - 1].target = step.base + step.carry * value + step.trace * error
            self.places[self.reader] = at - 1
