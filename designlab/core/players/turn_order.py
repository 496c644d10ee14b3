# mypyc: compiled
"""Who plays next. One cell holds the whole order, and is 0 while play just goes round.

From its lowest bit up: the seats that are out, those that will miss a turn, whether play is
reversed, and one more than the seat that was chosen to go next.
"""

from typing import Final

from mypy_extensions import i64

MOST_PLAYERS: Final = 12
_SEATS: Final = (1 << MOST_PLAYERS) - 1
REVERSED: Final = 1 << (2 * MOST_PLAYERS)
_CHOSEN: Final = 2 * MOST_PLAYERS + 1
_BELOW_CHOSEN: Final = (1 << _CHOSEN) - 1


def out_bit(seat: i64) -> i64:
    return 1 << seat


def skip_bit(seat: i64) -> i64:
    return 1 << (seat + MOST_PLAYERS)


def anyone_out(order: i64) -> bool:
    return order & _SEATS != 0


def chosen(order: i64) -> i64:
    """The seat that was chosen to go next, or -1."""
    return (order >> _CHOSEN) - 1


def with_chosen(order: i64, seat: i64) -> i64:
    return order & _BELOW_CHOSEN | (seat + 1) << _CHOSEN


def seat_after(order: i64, seat: i64, seats: i64) -> i64:
    """The next seat round the table that is still in. With none, it is this one."""
    step: i64 = 1
    if order & REVERSED != 0:
        step = seats - 1
    other = seat
    for _ in range(seats):
        other = (other + step) % seats
        if order & out_bit(other) == 0:
            return other
    return seat


def passed_on(order: i64, seat: i64, seats: i64) -> tuple[i64, i64]:
    """The order once this seat's turn is over, and the seat whose turn it then is."""
    mover = chosen(order)
    order = with_chosen(order, -1)
    if mover < 0 or order & out_bit(mover) != 0:
        mover = seat_after(order, seat, seats)
    while order & skip_bit(mover) != 0:
        order ^= skip_bit(mover)
        mover = seat_after(order, mover, seats)
    return order, mover
