"""What a roll does to counters, and to pieces that stay, where no rule announces it."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import compress

from designlab.analysis.odds.roll_paths import Path
from designlab.core.engine.equipment import Piece
from designlab.core.engine.events import Event
from designlab.core.engine.position import Position
from designlab.core.engine.rule import value_in_words
from designlab.core.engine.variables import GameVar, PieceVar, PlayerVar
from designlab.core.names import capitalised, possessive, with_article


def silent_changes(before: Position, paths: Sequence[Path]) -> list[list[str]]:
    """For each path, its changes of a piece's owner, kind or variable, in words.

    A change counts if some path makes it with no word from a rule, and some other does not make it.
    """
    told_of = [{event.label for event in path.events if event.label} for path in paths]
    # What every result announces, such as the move's own capture, says nothing of the dice.
    certain = set.intersection(*told_of) if told_of else set()
    silent = [labels == certain for labels in told_of]
    if not any(silent) or before.ruleset.has_secrets():
        return [[] for _ in paths]
    made = [list(_changes(before, path)) for path in paths]
    untold = set().union(*(each for each, is_silent in zip(made, silent, strict=True) if is_silent))
    news = untold - untold.intersection(*made)
    told = [[change for change in each if change in news] for each in made]
    # One die's faces can be read as they are. The combinations of several cannot.
    if any(len(path.actions) > 1 for path in compress(paths, silent)):
        for counter in _counters(before, paths):
            if len(set(compress(counter, silent))) > 1:
                for own, value in zip(told, counter, strict=True):
                    own.append(value)
    return told


def _counters(before: Position, paths: Sequence[Path]) -> Iterator[list[str]]:
    """For each counter, where each path leaves it."""
    for variable in before.ruleset.variables.values():
        if not isinstance(variable, GameVar | PlayerVar) or not variable.drawn:
            continue
        names = [capitalised(variable.noun())]
        if isinstance(variable, PlayerVar):
            names = [f"{possessive(player)} {variable.noun()}" for player in before.players]
        for index, name in enumerate(names):
            yield [f"{name} → {value_in_words(variable.value_at(p.end, index))}" for p in paths]


def _changes(before: Position, path: Path) -> Iterator[str]:
    variables = [
        v for v in before.ruleset.variables.values() if isinstance(v, PieceVar) and v.drawn
    ]
    for index, old in _survivors(before, path.events).items():
        if (new := path.end.at(index)) is None:
            continue
        if new.seat != old.seat:
            yield f"{old} joins {new.owner}"
        if new.sort != old.sort:
            yield f"{old} becomes {with_article(new.kind)}"
        for variable in variables:
            if variable.get(before, old.square.index) != variable.get(path.end, index):
                value = value_in_words(variable.value_at(path.end, index))
                yield f"{old}: {variable.noun()} → {value}"


def _survivors(before: Position, events: Iterable[Event]) -> dict[int, Piece]:
    """Each piece as it was, by the index of the place where it ends up."""
    pieces = {piece.square.index: piece for piece in before.pieces()}
    for event in events:
        if event.piece is None or event.square is None:
            continue
        if event.name == "remove":
            pieces.pop(event.square.index, None)
        elif event.name == "move" and event.origin is not None and event.origin.index in pieces:
            pieces[event.square.index] = pieces.pop(event.origin.index)
    return pieces
