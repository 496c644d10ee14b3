"""What a built-in rule may declare about itself, so that the engine can skip work.

A rule declares them in its class body, as `_promises: ClassVar = Promise.A | Promise.B`. A subclass
inherits none, as it may have changed what its parent does. No promise changes a result.

A rule that offers actions or reacts to moves should make those that it can keep, and join the mixes
in tests/core/shortcuts/test_fast_paths.py.
"""

from enum import Flag, auto


class Promise(Flag):
    # `offer` only appends, and `_numbered_offer` gives each of its actions exactly one number.
    NUMBERS_OFFERS = auto()
    # `offer` only appends `_numbered_offer` for the index of each empty, open place, in order.
    OFFERS_EMPTY_PLACES = auto()
    # `_foresee` says what `forbid_result` will, for a move that changes only its two squares.
    FORESEES_RESULTS = auto()
    # Its reactions to a legal plain move only write variables that do not block a square.
    ONLY_KEEPS_RECORDS = auto()
    # It only draws the game, and only once a position has stood `_repetitions` times.
    ONLY_DRAWS_BY_REPETITION = auto()
    # While nobody moves, it never makes what happens to one piece depend on another. Royal
    # pieces, which rolls never remove, may matter.
    KEEPS_FATES_APART = auto()
    # What it lets a player do depends only on their own kinds and on what all can see, and what
    # then happens only on kinds that are shown. `_links_sides` gives any exceptions.
    KEEPS_SIDES_APART = auto()


def promises(rule: object, promise: Promise) -> bool:
    """Whether the rule's own class declares the promise."""
    declared = vars(type(rule)).get("_promises")
    return isinstance(declared, Promise) and promise in declared
