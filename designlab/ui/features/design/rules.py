"""A game's rulebook and option controls. Values travel as the text that shows them."""

import ast
from functools import lru_cache
from typing import TypedDict

from designlab.core.game.game import Game
from designlab.core.game.options import Option
from designlab.ui.base.feature import Feature, Part
from designlab.ui.base.scene import Scene

_GROUPS = {"edit": "Changes to the game", "reading": "Readings"}
_LONGEST_LITERAL = 1000
# Of more, as the standard 52 have, only those that were changed are listed.
_MOST_CARD_NUMBERS = 100


class OptionControl(TypedDict):
    name: str
    label: str
    help: str
    group: str
    control: str
    value: str
    choices: list[str]
    minimum: float | None
    maximum: float | None


class RulebookSection(TypedDict):
    title: str
    paragraphs: list[str]


class OptionForm(Feature):
    @Part("options", discreet=True)
    def present(self, scene: Scene) -> list[OptionControl] | None:
        return [_control(*each) for each in adjustable(scene.game).values()] or None


class RulebookText(Feature):
    @Part("rulebook", discreet=True)
    def present(self, scene: Scene) -> list[RulebookSection]:
        # Games that play alike are equal, but their rulebooks may word or list things differently.
        return _sections(scene.game, id(scene.game))


@lru_cache(maxsize=8)
def _sections(game: Game, _identity: int) -> list[RulebookSection]:
    book = game.rulebook()
    return [
        {"title": book.title, "paragraphs": [book.introduction]},
        *(RulebookSection(title=s.heading, paragraphs=list(s.paragraphs)) for s in book.sections),
    ]


def adjustable(game: Game) -> dict[str, tuple[Option, object]]:
    """Each option that has a control, with its value. The numbers on cards come last."""
    options, settings, numbers = game.options, game.settings, game._card_options
    found = {k: (options[k], settings[k]) for k in options if k not in game._card_settings}
    for name, number in numbers.items():
        if name in game._card_settings or len(numbers) <= _MOST_CARD_NUMBERS:
            found.setdefault(name, (number.option, settings.get(name, number.option.default)))
    return found


def changes(game: Game) -> list[str]:
    """The options that are not at their defaults, in words."""
    return [_change(_spoken(name), value) for name, value in game.changed_settings().items()]


def _change(name: str, value: object) -> str:
    if isinstance(value, bool):
        return name if value else f"no {name}"
    return f"{name} {_spoken(as_text(value)) or 'none'}"


def _spoken(keyword: str) -> str:
    return keyword.replace("_", " ")


def as_text(value: object) -> str:
    return "" if value is None else value if isinstance(value, str) else repr(value)


def from_text(option: Option, text: str) -> object:
    """The value that someone chose or typed. The option itself judges it afterwards."""
    text = text.strip()
    for choice in option.choices or ():
        if as_text(choice) == text:
            return choice
    if isinstance(option.default, str) or len(text) > _LONGEST_LITERAL:
        return text
    try:
        return ast.literal_eval(text) if text else None
    except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        return text


def _control(option: Option, value: object) -> OptionControl:
    choices = [as_text(choice) for choice in (*(option.choices or ()), value)]
    return {
        "name": option.name,
        "label": _spoken(option.name).capitalize(),
        "help": option.help,
        "group": _GROUPS.get(option.group, option.group),
        "control": _kind_of_control(option),
        "value": as_text(value),
        "choices": list(dict.fromkeys(choices)),
        "minimum": option.minimum,
        "maximum": option.maximum,
    }


def _kind_of_control(option: Option) -> str:
    if isinstance(option.default, bool):
        return "switch"
    if option.choices is not None:
        return "menu"
    is_bounded = option.minimum is not None or option.maximum is not None
    return "number" if is_bounded or isinstance(option.default, int) else "text"
