"""Scripted moves and rolls, written once and played under any variant's rules."""

from __future__ import annotations

import re
from collections.abc import Iterable

from designlab.core.engine import legality
from designlab.core.engine.actions import Action
from designlab.core.errors import DesignLabError, IllegalAction, quoted
from designlab.core.game.game import Game
from designlab.core.game.layout import squeezed
from designlab.core.play.match import Match
from designlab.core.play.nodes import choice_to_roll
from designlab.core.play.state import CHANCE, State

Script = str | Iterable[str | Action]
MOST_STEPS = 10_000
_MOST_ROLLS_LEFT_OUT = 20
_MOVE_NUMBER = re.compile(r"^[0-9]+(\.+|…)\s*")


def read_script(script: Script, game: Game) -> tuple[str, ...]:
    """One action an item. Text is cut at its commas, or at its spaces if it has none."""
    if isinstance(script, str):
        chunks = re.split(r"[,;\n]", script) if re.search("[,;]", script) else _words(script, game)
        items: list[object] = [_MOVE_NUMBER.sub("", chunk.strip()) for chunk in chunks]
    else:
        items = list(script) if isinstance(script, Iterable) else [script]
    if len(items) > MOST_STEPS:
        raise DesignLabError(f"A script has at most {MOST_STEPS:,} moves and rolls.")
    for item in items:
        if not isinstance(item, str | Action):
            raise DesignLabError(
                f"{quoted(item)} is not a move or a roll. Write them as text: 'e4, e5, Nf3'."
            )
    return tuple(text for item in items if (text := str(item).strip()))


def _words(script: str, game: Game) -> list[str]:
    """The name of a roll stays with the word after it, as in "bomb e4"."""
    words: list[str] = []
    for word in script.split():
        if words and words[-1].casefold() in _roll_names(game):
            words[-1] += f" {word}"
        else:
            words.append(word)
    return words


def _roll_names(game: Game) -> set[str]:
    return {step.name.casefold() for step in game.ruleset.steps.values() if step.is_chance}


def names_a_roll(item: str, game: Game) -> bool:
    return any(item.casefold().startswith(f"{name} ") for name in _roll_names(game))


def play_script(match: Match, script: Iterable[str], written_for: Game) -> list[str]:
    """Play a script, taking each roll that it leaves out as one that changes nothing.

    Where every result changes something, the first that leaves the pieces alone stands in, and is
    returned. A refusal leaves the match where the script stopped.
    """
    assumed_rolls: list[str] = []
    side_choices = {
        str(option).casefold()
        for step in written_for.ruleset.steps.values()
        if not step.is_chance
        for option in step.options or ()
    }
    for number, item in enumerate(script, 1):
        try:
            # A side decision that these rules do not ask for is passed over.
            if item.casefold() not in side_choices or _is_listed(match.state, item):
                _play(match, item, assumed_rolls)
        except IllegalAction as refusal:
            raise IllegalAction(f"Step {number} of the script ({item}): {refusal}") from None
    return assumed_rolls


def _is_listed(state: State, item: str) -> bool:
    return any(squeezed(action.key) == squeezed(item) for action in state.actions())


def _play(match: Match, item: str, assumed_rolls: list[str]) -> None:
    is_roll = names_a_roll(item, match.game)
    for _ in range(_MOST_ROLLS_LEFT_OUT):
        state = match.state
        if is_roll and state.outcome is None:
            return match.roll(item)
        if legality.current_step(state.position()) is None or state.outcome is not None:
            break
        if _is_listed(state, item):
            break
        if state.actor == CHANCE:
            match.play(_harmless_result(state, item, assumed_rolls))
            continue
        roll = choice_to_roll(state)
        others = [action for action in state.actions() if action != roll]
        if roll is None or len(others) != 1:
            break
        match.play(others[0])
    return match.play(item)


def _harmless_result(state: State, then: str, assumed_rolls: list[str]) -> Action:
    cells, pieces = state.position().merge_key()[0], state.pieces()
    harmless = []
    for result in state.actions():
        after = state.play(result)
        if after.turn == state.turn and after.actor != CHANCE and after.pieces() == pieces:
            if after.position().merge_key()[0] == cells:
                return result
            if pieces and result.target is not None and after[result.target.name] is None:
                harmless.append((result, after))
    if not harmless:
        raise IllegalAction(
            f"a roll comes first, and no result of it is harmless. Script one, such as "
            f"{state.actions()[0].key!r}."
        )
    result = next((r for r, after in harmless if _allows(after, then)), harmless[0][0])
    assumed_rolls.append(result.key)
    return result


def _allows(state: State, item: str) -> bool:
    try:
        state.action(item)
    except IllegalAction:
        return False
    return True
