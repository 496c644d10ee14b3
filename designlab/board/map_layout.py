"""Where a map's places go when only their links are known.

Stress majorization makes distances on the page follow those along the links. A small map is laid
out from several seeded starts, and the clearest is kept. Points are complex numbers, in units of
the room that one place needs.
"""

import random
from collections.abc import Sequence
from math import sqrt

import numpy as np
from numpy.typing import NDArray

from designlab.board.linked_places import Territory

Points = NDArray[np.complex128]
Pairs = NDArray[np.intp]
_Numbers = NDArray[np.float64]

_SMALL = 80
# Steps that are added between regions, which draws each one together.
_BORDER = 0.45
# Powers of the distances. A lower one curls up a map that would be long and thin.
_POWERS = (1.0, 0.85, 0.6)
_ASPECT = 1.05
# How near a link may pass to the middle of a third place.
CLEARANCE = 0.56


def laid_out(places: Sequence[Territory], links: Pairs) -> Points:
    count = len(places)
    if count < 3:
        return np.array([0, 1.2][:count], dtype=np.complex128)
    steps = np.array([place.steps_to_each() for place in places], dtype=float)
    steps[steps < 0] = 0.35 * steps.max() + 1.5
    regions = np.unique([str(place.region) for place in places], return_inverse=True)[1]
    steps += _BORDER * (regions[:, None] != regions)
    rng = random.Random(0)

    def scattered() -> Points:
        return np.array([complex(rng.random(), rng.random()) for _ in places])

    if count > _SMALL:
        wanted = steps ** (1 if steps.max() < 3 * sqrt(count) else _POWERS[-1])
        return _packed(_relaxed(_by_scaling(wanted, scattered()), wanted, 15), links[:0], 25)
    tries = []
    for attempt in range(max(6, min(18, 450 // count))):
        wanted = steps ** _POWERS[attempt % len(_POWERS)]
        start = _by_scaling(wanted, scattered()) if attempt < len(_POWERS) else scattered()
        tries.append(_packed(_relaxed(start, wanted, 80), links, 40))
    # Rounded, so that another machine's arithmetic picks the same one of two that tie.
    return min(tries, key=lambda points: round(_untidiness(points, links), 3))


def _by_scaling(wanted: _Numbers, start: Points) -> Points:
    """Classical multidimensional scaling, by power iteration so that the start settles ties."""
    squares = wanted**2
    inner = squares.mean(0) + squares.mean(1)[:, None] - squares.mean() - squares
    x, y = start.real, start.imag
    for _ in range(25):
        x, y = inner @ x, inner @ y
        x = x / (np.linalg.norm(x) or 1)
        y = y - x * (x @ y)
        y = y / (np.linalg.norm(y) or 1)
    across, down = (np.sqrt(abs(axis @ inner @ axis) / 2) * axis for axis in (x, y))
    return np.asarray(across + 1j * down + 0.2 * start)


def _relaxed(points: Points, wanted: _Numbers, rounds: int) -> Points:
    apart = np.eye(len(points))
    weights = (1 - apart) / (wanted + apart) ** 2
    pulls, totals = weights * wanted, weights.sum(1)
    for _ in range(rounds):
        push = pulls / (abs(points[:, None] - points) + 1e-9)
        both = weights - push
        points = (both @ points.real + 1j * (both @ points.imag) + push.sum(1) * points) / totals
    return points


def _packed(points: Points, links: Pairs, rounds: int) -> Points:
    """Turned to fit a page, and as close as leaves room for each place and each link."""
    turns = np.exp(1j * np.radians(np.arange(0, 180, 5)))
    points = min((points * turn for turn in turns), key=lambda each: round(_span(each), 6))
    points = points / max(float(np.median(gaps(points).min(1))), 1e-3)
    for _ in range(rounds):
        near, far = np.nonzero((room := gaps(points)) < 1.02)
        away = points[near] - points[far]
        moves = np.zeros_like(points)
        np.add.at(moves, near, 0.45 * away / (abs(away) + 1e-9) * (1.04 - room[near, far]))
        if len(links):
            aside = from_links(points, links)
            shoves = 0.3 * aside / (abs(aside) + 1e-9) * np.maximum(0, CLEARANCE + 0.1 - abs(aside))
            moves += shoves.sum(1)
            np.add.at(moves, links, -shoves.sum(0)[:, None] / 2)
        points = points + moves
    return np.asarray(points / max(min(1.0, float(gaps(points).min())), 1e-3))


def gaps(points: Points) -> _Numbers:
    """Between each two places. Cards with round corners just keep apart at 1."""
    across, down = (np.square(axis[:, None] - axis) for axis in (points.real, points.imag))
    room = np.sqrt(np.sqrt(across * across + down * down))
    np.fill_diagonal(room, np.inf)
    return np.asarray(room)


def from_links(points: Points, links: Pairs) -> Points:
    """By place and link, the way from the link to the place. A link's own ends count as far off."""
    starts, along = points[links[:, 0]], points[links[:, 1]] - points[links[:, 0]]
    offsets = points[:, None] - starts
    aside = offsets - np.clip((offsets / along).real, 0, 1) * along
    aside[links.T, np.arange(len(links))] = 99
    return np.asarray(aside)


def _span(points: Points) -> float:
    return float(max((np.ptp(points.real) + 1) / _ASPECT, np.ptp(points.imag) + 1))


def _untidiness(points: Points, links: Pairs) -> float:
    """Crossings and links through places are worst. Then a smaller map has larger names."""
    size = 6 * _span(points) / sqrt(len(points))
    if not len(links):
        return size
    starts, ends = points[links[:, 0]], points[links[:, 1]]
    sides = [((end - starts[:, None]) / (ends - starts)[:, None]).imag for end in (starts, ends)]
    straddles = sides[0] * sides[1] < -1e-9
    crossings = (straddles & straddles.T).sum() / 2
    through = (abs(from_links(points, links)) < CLEARANCE).sum()
    return float(size + crossings + through + 2 * abs(ends - starts).mean())
