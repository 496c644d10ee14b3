# mypyc: compiled
"""The steps of a turn besides its main action: rolls, and side decisions."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Any, Final

from librt.vecs import append, vec
from mypy_extensions import i64

from designlab.core import arguments
from designlab.core.dice.weights import weights_of
from designlab.core.engine.actions import Action
from designlab.core.engine.equipment import Place
from designlab.core.engine.randomness import DRAW_RANGE
from designlab.core.engine.store import Pending
from designlab.core.errors import quoted
from designlab.core.numpy_values import native
from designlab.core.read_only import guard

if TYPE_CHECKING:
    from designlab.core.engine.equipment import Equipment
    from designlab.core.engine.position import Position
    from designlab.core.engine.rule import Rule

_MOST_MENUS_KEPT: Final = 512
_LONGEST_MENU_KEPT: Final = 64


def share_of_range(part: int, total: int) -> i64:
    if total >= 1 << 30:
        return part * DRAW_RANGE // total
    # The same, with no number too large for a machine integer.
    whole: i64 = DRAW_RANGE
    above, below = i64(part), i64(total)
    return above * (whole // below) + above * (whole % below) // below


class Menu:
    """The actions of a step, with their exact weights."""

    def __init__(self, actions: list[Action], weights: list[int]) -> None:
        self.actions = actions
        self.weights = weights
        total = 0
        for weight in weights:
            total += weight
        self.total: int = total
        self.bounds: vec[i64] = vec[i64](capacity=len(weights))
        so_far = 0
        for weight in weights:
            so_far += weight
            self.bounds = append(self.bounds, share_of_range(so_far, total))

    def pick(self, drawn: i64) -> Action:
        """The action whose share of the range of draws holds this one."""
        # Starting where equal weights would put it, fair dice need no search.
        index: i64 = ((drawn >> 30) * len(self.bounds)) >> 32
        while drawn >= self.bounds[index]:
            index += 1
        while index > 0 and drawn < self.bounds[index - 1]:
            index -= 1
        return self.actions[index]


class DrawMenu(Menu):
    """The cards that may be drawn. The pile and the draw's number key it, and not the turn."""

    def __init__(self, actions: list[Action], weights: list[int], pile: i64, number: i64) -> None:
        super().__init__(actions, weights)
        self.pile = pile
        self.number = number


class Step:
    """A point in a turn at which one of some listed things happens."""

    def __init__(self, name: object, options: Any, is_chance: bool, nominal: Any) -> None:
        if not isinstance(name, str) or not name.strip():
            call = "Roll('save', 'd6')" if is_chance else "Choice('gamble', ['roll', 'skip'])"
            raise arguments.refusal("name", f"a word, which comes first as in dl.{call}", name)
        self.name: str = str(name)
        self.options: dict[Any, int] | None = None
        if options is not None and is_chance:
            self.options = arguments.weights("outcomes", options)
        elif options is not None:
            self.options = arguments.weights("options", options, "a list such as ['roll', 'skip']")
        self.is_chance = is_chance
        # Whether it draws a card. The engine lists and settles such a step, and no rule does.
        self.is_draw = False
        self.nominal = native(nominal)
        # Set in the copy that a game makes for itself.
        self.key = ""
        self.declared: Step | None = None
        self.rule: Rule | None = None
        self.menu: Menu | None = None
        self._recent_menus: dict[object, Menu] = {}
        # By seat, the stack that holds only this step, so that most pushes allocate nothing.
        self.alone: vec[Pending] = vec[Pending]()
        self._sealed = True

    def copy(self) -> Step:
        raise NotImplementedError

    def listed(self, pos: Position) -> Menu:
        raise NotImplementedError

    def picked(self, pos: Position, seed: i64) -> Action | None:
        """What its menu would give for this seed, if that is known without making the menu."""
        return None

    def settle(self, pos: Position, action: Action) -> None:
        raise NotImplementedError

    def bound(self, key: str, rule: Rule, equipment: Equipment) -> Step:
        """A copy that belongs to one rule of one game."""
        step = self.copy()
        step._sealed = False
        step.key = key
        step.declared = self
        step.rule = rule
        step.alone = vec[Pending]([Pending(step, seat, None) for seat in range(equipment.seats)])
        if step.options is not None:
            step.menu = step.menu_of(step.options, equipment)
        step._sealed = True
        return step

    def menu_for(self, options: object, equipment: Equipment) -> Menu:
        """For what a `choices` hook has listed. Hooks list the same few again and again."""
        key = _plain_key(options)
        menu = None if key is None else self._recent_menus.get(key)
        if menu is None:
            menu = self.menu_of(weights_of(options), equipment)
            if key is not None and len(menu.actions) <= _LONGEST_MENU_KEPT:
                if len(self._recent_menus) >= _MOST_MENUS_KEPT:
                    self._recent_menus.clear()
                self._recent_menus[key] = menu
        return menu

    def menu_of(self, weights: dict[Any, int], equipment: Equipment) -> Menu:
        actions = [self._action(value, equipment) for value in weights]
        for action in actions:
            action._sealed = False
            action.rule = self.rule
            action._sealed = True
        return Menu(actions, list(weights.values()))

    def _action(self, value: Any, equipment: Equipment) -> Action:
        if isinstance(value, Action):
            return value.bound(None, equipment)
        if isinstance(value, Place) or (type(value) is str and value in equipment.places_by_name):
            place = equipment.place(value)
            return Action(self.name, place, value=place)
        if isinstance(value, str) and not self.is_chance:
            return Action(self.name, value=value, notation=value)
        faces = value if isinstance(value, tuple) else (value,)
        are_faces = self.is_chance and all(type(face) is int for face in faces)
        return Action(self.name, value=value, faces=faces if are_faces else ())

    def __eq__(self, other: object) -> bool:
        # Or `self.die == 6` would be quietly false.
        if isinstance(other, int | str):
            raise TypeError(f"A {type(self).__name__} is never equal to {quoted(other)}")
        return self is other

    def __hash__(self) -> int:
        return id(self)


def _plain_key(options: Any) -> object:
    """None unless equal keys surely mean the same menu, which 1, 1.0 and True do not."""
    if type(options) is range:
        return options
    if type(options) is dict:
        options = tuple(options.items())
        return (dict, options) if _is_plain(options) else None
    if type(options) is list or type(options) is tuple:
        options = tuple(options)
        return (list, options) if _is_plain(options) else None
    return None


def _is_plain(value: Any) -> bool:
    if type(value) is not tuple:
        return type(value) is int or type(value) is str or isinstance(value, Place)
    items: tuple[Any, ...] = value
    return all(_is_plain(item) for item in items)


class Roll(Step):
    """A chance step: `Roll("save", "d6")`. Declare it on a rule.

    `outcomes` is a die's name, a list of equally likely values, a mapping from value to weight,
    or an icepool die. Leave it out to list them for each position in the rule's `choices` hook.
    `pos.push(roll)` makes it the next step; `pos.roll(roll)` gives its value on the spot, and
    gives `nominal` (by default the first outcome) while a move is only being tried.

    A `choices` hook sees the position at the moment of the roll, so two rolls in one hook can be
    without replacement. To reroll, push it again: the odds allow for the loop. A pandas Series
    gives weights if it has labels, and otherwise faces. The faces 0, 1, 2 and so on look like row
    numbers, so give their weights as a dict.
    """

    def __init__(self, name: object, outcomes: Any = None, *, nominal: Any = None) -> None:
        super().__init__(name, outcomes, True, nominal)

    def copy(self) -> Step:
        return Roll(self.name, self.options, nominal=self.nominal)

    def __reduce__(self) -> tuple[object, ...]:
        return partial(Roll, nominal=self.nominal), (self.name, self.options)

    def __repr__(self) -> str:
        return f"Roll({self.name!r}, {quoted(self.options)})"


class Choice(Step):
    """A side decision: `Choice("gamble", ["roll", "skip"])`. Declare it on a rule.

    Leave `options` out to list them for each position in the rule's `choices` hook.
    `pos.push(choice)` makes it the next step.
    """

    def __init__(self, name: object, options: Any = None) -> None:
        super().__init__(name, options, False, None)

    def copy(self) -> Step:
        return Choice(self.name, self.options)

    def __reduce__(self) -> tuple[object, ...]:
        return Choice, (self.name, self.options)

    def __repr__(self) -> str:
        return f"Choice({self.name!r}, {quoted(self.options)})"


class SealedChoice(Choice):
    """A decision that several players make at once: `SealedChoice("bid", [0, 1, 2])`.

    `pos.push(choice)` asks everyone who is still in, and `pos.push(choice, players)` only those.
    Once all have answered, `resolve` gets one action whose value is {player: answer}.
    Leave `options` out to list those of `pos.actor` in the rule's `choices` hook.

    revealed: False keeps the answers from the other players afterwards too.

    The answers are steps of the match, in the order of the seats, and no hook can read one early.
    An option may be an Action, for `resolve` to carry out. `pos.end_turn()` there ends the turn, as
    it ends by itself in a game with no other actions.
    """

    def __init__(self, name: object, options: Any = None, *, revealed: object = True) -> None:
        self.revealed = arguments.flag("revealed", revealed)
        super().__init__(name, options)

    def copy(self) -> Step:
        return SealedChoice(self.name, self.options, revealed=self.revealed)

    def __reduce__(self) -> tuple[object, ...]:
        return partial(SealedChoice, revealed=self.revealed), (self.name, self.options)

    def __repr__(self) -> str:
        kept = "" if self.revealed else ", revealed=False"
        return f"SealedChoice({self.name!r}, {quoted(self.options)}{kept})"


guard(Step, "For outcomes that vary, declare it with none, and return them from choices().")
