"""Learning a game by playing it against oneself.

`readers` says what one seat sees of each sort of state, and a `Sight` joins that into one row of
integers. `survey` plays at random, `design` chooses features from what was seen, and `self_play`
fits a `Network` to them, through a `Replay` of its recent games. A `Model` holds all of that as
data, and a `Judge` values positions by it.
"""
