"""How heavy a game's rules are. It is counted and not timed, so every machine agrees."""

from __future__ import annotations

from typing import TYPE_CHECKING

from designlab.bots.learn.lookahead import LISTING, play_through, roll
from designlab.bots.learn.readers import AMOUNTS, readers
from designlab.core.engine import legality
from designlab.core.engine.randomness import Stream
from designlab.core.mistakes.blame import blaming_rules

if TYPE_CHECKING:
    from designlab.core.engine.actions import Action
    from designlab.core.engine.position import Position
    from designlab.core.game.game import Game

_STEPS = 300
# In microseconds on a quick machine, as fitted to some 35 games of the catalogue, the cookbook and
# the benchmarks. Most took within a third of what these predict.
_A_POSITION, _A_CELL, _A_READ, _AN_EVALUATION = 1.2, 0.023, 0.18, 1.9
_A_PIECE, _A_HIDDEN_PIECE, _A_COUNT_ON_A_PLACE = 0.16, 0.46, 0.3
_TRAINING = 13_000_000


def effort(game: Game) -> float:
    """About how many microseconds it takes to try, judge and learn a position, compiled."""
    # A copy, since the engine's guesses from earlier games would change the count.
    start, stream = game.replace(name=game.name).start(), Stream(0)
    pos, ruleset = start.position(), start.game.ruleset
    hooks = [] if ruleset.has_secrets() else [r for r in ruleset.evaluate if not _is_compiled(r)]
    rows = [row for reader in readers(game, 0, False) for row in reader.rows()]
    firsts = {c: pos.cells[c] for r in rows if r.style in AMOUNTS for own in r.cells for c in own}
    tried, reads, pieces, counts = _STEPS, 0, 0, 0
    with blaming_rules():
        for number in range(_STEPS):
            pieces += len(pos.pieces())
            counts += sum(pos.cells[cell] != first for cell, first in firsts.items())
            before = ruleset.reads
            if not (actions := legality.legal_actions(pos)):
                pos = start.position()
            elif roll(pos, number):
                reads += ruleset.reads - before
            else:
                reads += ruleset.reads - before
                reads += len(actions) * _reads_to_try(pos, actions[stream.below(len(actions))])
                tried += len(actions) + LISTING
    a_piece = _A_HIDDEN_PIECE if len(ruleset.conceal) > 0 else _A_PIECE
    each = _A_POSITION + _A_CELL * int(ruleset.cell_count) + _A_READ * reads / tried
    each += (a_piece * pieces + _A_COUNT_ON_A_PLACE * counts) / _STEPS
    return float(each + _AN_EVALUATION * len(hooks) * len(game.players))


def _reads_to_try(pos: Position, action: Action) -> int:
    ruleset, before = pos.ruleset, pos.ruleset.reads
    play_through(pos, action, pos.turn, ())
    after = ruleset.reads
    for rule in ruleset.outcome:
        if _is_compiled(rule):
            rule.outcome(pos)
    return max(0, int(after - before - (ruleset.reads - after)))


def _is_compiled(rule: object) -> bool:
    """Where anything is. What such a rule reads costs next to nothing."""
    return type(rule).__module__.startswith("designlab.rules.")


def usual_positions(game: Game) -> int:
    """The default budget of a training, in round thousands."""
    return 1000 * max(1, int(_TRAINING / effort(game) / 1000))
