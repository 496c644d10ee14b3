"""A game's options as form controls. Values travel both ways as the text that shows them."""

import ast

from designlab.core.game.options import Option
from designlab.ui.base.scene import Scene
from designlab.ui.base.secrecy import discreet
from designlab.ui.base.widget import Json

_GROUPS = {"edit": "Changes to the game", "reading": "Readings"}
_LONGEST_LITERAL = 1000


@discreet
def present(scene: Scene) -> list[Json] | None:
    settings = scene.game.settings
    return [_control(option, settings[name]) for name, option in scene.game.options.items()] or None


def spoken(keyword: str) -> str:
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


def _control(option: Option, value: object) -> Json:
    choices = [as_text(choice) for choice in (*(option.choices or ()), value)]
    return {
        "name": option.name,
        "label": spoken(option.name).capitalize(),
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
