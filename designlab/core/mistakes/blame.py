"""Turning an exception inside a rule into an error that names the rule and the line."""

import linecache
import re
from collections.abc import Iterator
from contextlib import contextmanager
from traceback import walk_tb
from typing import NoReturn

from designlab.core.cards.piles import Pile
from designlab.core.cards.zone import Zone
from designlab.core.engine.rule import Rule
from designlab.core.engine.steps import Step
from designlab.core.engine.variables import Variable
from designlab.core.errors import DesignLabError, EndlessChain, RuleError, nearest, quoted
from designlab.core.game.rule_identity import members
from designlab.core.mistakes.at_build import variable_usage

# Python's complaint and the line, and the fix.
_CARD_SLIPS = (
    (
        r"Zone' has no len",
        "`.of(player)` is for moving cards. `self.hand[pos, player]` lists them.",
    ),
    (r"\bdraw\(\) (takes|got an unexp)", "For several cards, use `pos.deal(source, to, count)`."),
    (r"\(\) missing .*'to'", "Say which pile the cards go to, as in `self.hand.of(player)`."),
    (r"'NoneType' .*\.deal\(", "pos.deal gives nothing, as it deals later. pos.draw gives a card."),
    (r"string indices must be", "A card's field is read with a dot, as in `card.cost`."),
)


@contextmanager
def blaming_rules() -> Iterator[None]:
    """Run hooks inside this. The few callers on a hot path catch and call `blamed` themselves."""
    try:
        yield
    except Exception as error:
        raise blamed(error) from error.__cause__


def raise_blamed(error: Exception) -> NoReturn:
    """Raise what `blamed` gives, with the error's own cause."""
    raise blamed(error) from error.__cause__


def blamed(error: Exception) -> DesignLabError:
    """The error to raise in place of one that came out of running the rules."""
    # Only the traceback can tell which rule an endless chain runs through.
    if isinstance(error, RuleError) and (not isinstance(error, EndlessChain) or error.is_blamed):
        return error
    place = advice = ""
    for frame, line in walk_tb(error.__traceback__):
        rule = frame.f_locals.get("self")
        is_designers = not frame.f_globals.get("__name__", "").startswith("designlab.")
        if isinstance(rule, Rule) and is_designers:
            source = linecache.getline(frame.f_code.co_filename, line).strip()
            place = f"{type(rule).__name__}.{frame.f_code.co_name}, line {line}"
            place += f" ({source})" if source else ""
            if isinstance(error, TypeError):
                advice = _variable_advice(rule, source) or _bare_advice(rule, source, error)
            elif isinstance(error, AttributeError):
                advice = _attribute_advice(rule, error)
            if isinstance(error, TypeError | AttributeError):
                advice = _card_advice(rule, source, error) or _space_advice(source, error) or advice
                advice = advice or _dice_advice(frame.f_code.co_names, error)
    if isinstance(error, DesignLabError) and not place:
        return error
    what = str(error) if isinstance(error, DesignLabError) else f"{type(error).__name__}: {error}"
    if isinstance(error, AttributeError) and error.name and "Did you mean" not in what:
        close = nearest(error.name, (name for name in dir(error.obj) if name[0] != "_"), 0.75)
        if close not in (None, error.name) and not advice:
            what += f". Did you mean {close!r}?"
    message = f"Error in the rule {place}: {what}{advice}" if place else f"A rule failed: {what}"
    fault = RuleError(message)
    if isinstance(error, EndlessChain | RecursionError):
        fault = EndlessChain(message)
        fault.is_blamed = True
    fault.__cause__ = error
    # `raise ... from` replaces the cause, and the traceback must still reach the failing line.
    return fault.with_traceback(error.__traceback__)


def _variable_advice(rule: Rule, source: str) -> str:
    """The fix, if the line indexes a plain number as it would a variable."""
    for name, comma in re.findall(r"\bself\.(\w+)\[\w*\s*(,?)", source):
        value = members(rule).get(name)
        if isinstance(value, int):
            fix = f". To let it change in play, write `{name} = "
            if comma:
                return f"{fix}dl.PlayerVar({value})` in the class, or use a SquareVar or PieceVar."
            return f"{fix}dl.GameVar({value})` in the class."
    return ""


def _bare_advice(rule: Rule, source: str, error: TypeError) -> str:
    """The fix, if a variable or a step stood for its value.

    With no source to read, the error names its class.
    """
    if re.search(r"\b(roll|push)\(\) missing .*'step'", str(error)):
        return f". {how_to_roll()}"
    for name, value in members(rule).items():
        if isinstance(value, Variable | Step) and type(value).__name__ in str(error):
            follows = r"[\[.]" if isinstance(value, Variable) else r"\."
            if not source or re.search(rf"\.{name}\b(?!{follows})", source):
                return f". {_usage(name, value)}"
            if isinstance(value, Step) and re.search(r"\bstep *[=!]=", source):
                return f". Write `step is self.{name}`, or compare `step.name`."
    return ""


def _attribute_advice(rule: Rule, error: AttributeError) -> str:
    """The fix for `self.die.roll()`, `self.peeks.value` or `self.roll("d6")`."""
    for name, value in members(rule).items():
        if value is not error.obj:
            continue
        if isinstance(value, Step) or (isinstance(value, Variable) and error.name == "value"):
            return f". {_usage(name, value)}"
    return f". {how_to_roll()}" if error.name == "roll" else ""


def _card_advice(rule: Rule, source: str, error: TypeError | AttributeError) -> str:
    """The fix, if a pile was taken for a list, or a card for a dict."""
    if not any(isinstance(value, Pile) for value in members(rule).values()):
        return ""
    held = error.obj if isinstance(error, AttributeError) else None
    pile = held.pile if isinstance(held, Zone) else held
    if isinstance(pile, Pile):
        own = f"self.{pile.name}" + ".of(player)" * pile.has_owners()
        return (
            f". `self.{pile.name}{pile.usage()}` lists its cards, and `pos` moves them, as in "
            f"`pos.draw({own}, to)`, `pos.give(card, {own})` and `pos.shuffle(cards, {own})`."
        )
    said = f"{error} in {source}"
    return next((f". {fix}" for slip, fix in _CARD_SLIPS if re.search(slip, said)), "")


def _space_advice(source: str, error: Exception) -> str:
    """The fix, if a track's space was taken for its number."""
    if re.search(r"(operand type|not supported between|int\(\) argument).*[.']Space'", str(error)):
        return ". `space.ahead(3)` is the space three steps on, and `space.number` is its number."
    if "<" in source and re.search(r"'int' .* attribute 'index'|Place object expected", str(error)):
        return ". A place is not a number. On a track, compare `space.number`."
    return ""


def _dice_advice(names: tuple[str, ...], error: Exception) -> str:
    """The fix, if a hook that rolls took a total for the dice."""
    slip = r"'int' .*(not iterable|not subscriptable|no len|'(faces|dice|count)')|non-iterable int"
    if "roll" not in names or not re.search(slip, str(error)):
        return ""
    return (
        ". A roll such as '3d6' gives only the total. For each die's face, roll one die several "
        "times: `[pos.roll(self.die) for _ in range(3)]`."
    )


def _usage(name: str, value: Variable | Step) -> str:
    if isinstance(value, Step):
        return step_usage(name, value.is_chance)
    return variable_usage(name, value)


def how_to_roll(die: object = "d6") -> str:
    return (
        f"Declare `die = dl.Roll('die', {quoted(die)})` in the rule's class body. Then "
        "`pos.roll(self.die)` gives its value, and `pos.push(self.die)` makes it the next step."
    )


def not_a_step(given: object) -> DesignLabError:
    """The error for `pos.roll("d6")` and the like."""
    die = getattr(given, "expression", given)
    is_notation = isinstance(die, str) and re.search(r"[dD][0-9%F]", die)
    if type(die) is int:
        die = f"d{die}"
    elif not is_notation and not isinstance(die, list | dict):
        die = "d6"
    return DesignLabError(f"{quoted(given)} is not a Roll or a Choice. {how_to_roll(die)}")


def step_usage(name: str, is_chance: bool) -> str:
    """Advice for a step that was used as if it were its result."""
    if is_chance:
        return f"A Roll only lists its outcomes: `pos.roll(self.{name})` gives its value."
    return (
        f"A Choice only lists its options: `pos.push(self.{name})` asks the player, "
        "and `resolve` gets the answer as `action.value`."
    )
