"""Sets of places as bits."""

import random

from designlab.core.engine.bits import count_of, nth_place


def test_members_are_counted_and_found_by_number():
    rng = random.Random(1)
    for members in [0, 1, 1 << 31, (1 << 32) - 1, *(rng.getrandbits(32) for _ in range(200))]:
        places = [64 + bit for bit in range(32) if members >> bit & 1]
        assert [nth_place(2, members, number) for number in range(count_of(members))] == places
