"""Finding a `{placeholder}` in a rule's docstring that would reach the rulebook unfilled."""

import re
from collections.abc import Iterator
from weakref import WeakSet

from designlab.core.engine.rule import Rule
from designlab.core.errors import nearest
from designlab.core.game import rule_identity
from designlab.core.warning import warn

# `{need}`, and the ways of an f-string: `{self.need}`, `{ need }`, `{need:d}`.
_PLACEHOLDER = re.compile(r"(?<!\{)\{ *(?:self\.)?([A-Za-z_]\w*)(?:[:!][^{}\s]+)? *\}")
# A study builds many games from one rule, and one warning is enough.
_checked: WeakSet[type] = WeakSet()


def check_placeholders(rule: Rule) -> None:
    rule_class = type(rule)
    if rule_identity.is_built_in(rule_class) or rule_class in _checked:
        return
    _checked.add(rule_class)
    if next(cls for cls in rule_class.__mro__ if "describe" in vars(cls)) is Rule:
        for written, cure in dict(_unfilled(rule)).items():
            warn(f"The docstring of {rule_class.__name__} has {written}, which {cure}")


def _unfilled(rule: Rule) -> Iterator[tuple[str, str]]:
    """Braces with nothing to suggest a placeholder, such as an icon's `{gold}`, are text."""
    text, options = rule_identity.docstring(type(rule)), rule_identity.arguments(rule)
    unused = [name for name in options if f"{{{name}}}" not in text]
    members = rule_identity.members(rule)
    for found in _PLACEHOLDER.finditer(text):
        written, name = found[0], found[1]
        if name in options and written == f"{{{name}}}":
            continue
        if name not in options and isinstance(members.get(name), int | float | str):
            cure = f"To fill it in, declare `{name} = dl.Option({members[name]!r})` in the class."
            yield written, f"is not an option, so the rulebook shows it as it is. {cure}"
            continue
        could_be_renamed = len(name) > 1 and name.islower()
        meant = nearest(name, options) or (could_be_renamed and nearest(name, unused, cutoff=0))
        if meant:
            yield written, f"the rulebook shows as it is. Did you mean {{{meant}}}?"
