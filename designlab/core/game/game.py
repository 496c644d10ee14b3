"""A game: players, a board, kinds of piece and a list of rules."""

from __future__ import annotations

import copy
from collections.abc import Iterable, Mapping
from functools import cached_property, lru_cache, partial
from types import MappingProxyType
from typing import Any

from designlab.core.cards.card_options import CardOption, card_options
from designlab.core.cards.deck import Deck
from designlab.core.displayed import Displayed
from designlab.core.engine import turns
from designlab.core.engine.equipment import Equipment
from designlab.core.engine.rule import Rule
from designlab.core.engine.ruleset import Ruleset
from designlab.core.engine.store import SET_UP
from designlab.core.errors import DesignLabError, hint, quoted
from designlab.core.game.kinds import Kind
from designlab.core.game.layout import Layout, Notation
from designlab.core.game.options import Option, Origin, copied, refuse_unknown
from designlab.core.game.players import checked_colours, checked_sides, colours_of
from designlab.core.game.rule_identity import (
    duplicate,
    identity,
    is_built_in,
    redefines,
    value_text,
)
from designlab.core.game.rule_options import RuleOption, options_of, remade
from designlab.core.game.rulebook import Rulebook, write_rulebook
from designlab.core.mistakes.at_build import check_kept_state, check_wording
from designlab.core.mistakes.blame import blaming_rules
from designlab.core.numpy_values import native
from designlab.core.play import position_text
from designlab.core.play.state import State
from designlab.core.players.sides import Sides
from designlab.core.read_only import FixedDict

_PARTS = ("name", "players", "board", "kinds", "summary")
# Parts too, but a rule's argument of the same name keeps it as an option.
_SIDE_PARTS = ("teams", "neutral", "colours")
# A method of Game with its arguments, replayed when an option changes.
_Edit = tuple[str, tuple[Any, ...], dict[str, Any]]


class Game(Displayed):
    """A game: players, a board, kinds of piece and rules.

    Take one from `dl.games`, or build one from its players' names, a board such as
    `dl.Grid(3, 3)`, a list of `dl.Kind`s and a list of rules. It never changes: `with_rules`,
    `without` and `replace` give variants of it.

    summary: the words that open its rulebook.
    teams: each team's players, as in `{"Allies": ["Ann", "Cy"]}`. They win and lose together.
    neutral: the name of a side that owns pieces and takes no turns, such as "Zombies".
    colours: by name, a word such as "teal" or a code such as "#d2691e".

    By default a name with a colour in it gets that colour. The other players get white, black, red,
    blue, yellow, green and so on, and the neutral side gets grey.
    """

    ruleset: Ruleset

    def __init__(
        self,
        name: str,
        *,
        players: Iterable[str] = ("White", "Black"),
        board: Layout | None = None,
        kinds: Iterable[Kind] = (),
        rules: Iterable[Rule | type[Rule]] = (),
        notation: Notation | None = None,
        summary: str = "",
        teams: Mapping[str, Iterable[str]] | None = None,
        neutral: str | None = None,
        colours: Mapping[str, str] | None = None,
        _card_settings: Mapping[str, Any] | None = None,
    ) -> None:
        board = Layout() if board is None else board
        if not isinstance(board, Layout):
            raise DesignLabError(
                f"{quoted(board)} is not a board. Try board=dl.Grid(8, 8), dl.Hexes(4), "
                "dl.Track(30) or dl.Map('places.csv')."
            )
        self.name = str(name)
        self.summary = summary
        sides = checked_sides(players, teams, neutral)
        self.players = sides.players
        self.teams: Mapping[str, tuple[str, ...]] = FixedDict(sides.teams)
        self.neutral = sides.neutral or None
        self._chosen_colours = checked_colours(colours, sides)
        self.colours: Mapping[str, str] = FixedDict(colours_of(sides, self._chosen_colours))
        self.kinds = _checked_kinds(kinds)
        self.rules = tuple(duplicate(_as_rule(rule)) for rule in rules)
        self.equipment = _shared_equipment(sides, board, self.kinds)
        self.board = self.equipment.board
        self.notation = notation or self.board.notation()
        self._origin: Origin | None = None
        self._edits: tuple[_Edit, ...] = ()
        # Set first, so that `prepare` cannot change the game either.
        self._identity: object = None
        prepared = [duplicate(rule) for rule in self.rules]
        with blaming_rules():
            for rule in prepared:
                rule.prepare(self)
        for rule in prepared:
            check_kept_state(rule, prepared)
            check_wording(rule)
        vars(self)["ruleset"] = Ruleset(self.equipment, prepared, dict(_card_settings or {}))
        # The cards' numbers that `replace` has changed, by keyword.
        self._card_settings = {
            keyword: value
            for keyword, value in sorted((_card_settings or {}).items())
            if keyword in self._card_options and value != self._card_options[keyword].option.default
        }
        self._identity = (
            (self.name, sides, self.board, self.kinds, self.notation),
            tuple(identity(rule) for rule in self.rules),
            self._card_settings,
        )
        # A designer's rule that changes itself in play gets a warning, and `dl.check` finds it.
        for rule in (*self.rules, *(r for r in prepared if is_built_in(type(r)))):
            rule._sealed = True

    def start(self) -> State:
        """The state in which the game starts."""
        pos = turns.empty_position(self.ruleset)
        self.board.set_up(pos)
        with blaming_rules():
            turns.run_from(pos, SET_UP, None, [])
        return State(self, pos)

    def position(self, text: str) -> State:
        """The state that a position's text describes: FEN in the chess family.

        Unless it has a `next=` field, it stands at the start of a turn, before any roll. The text
        holds no history, so repetition is counted afresh. Write a space in a name as "+". A card
        that you put in a hand leaves the deck by itself, as in "Ann hand=Ann:Dragon/Bob:Scout*2".
        An empty pile is "none", "^Dragon" lies on top of a shuffled pile, and "^Dragon@Ann" is
        known to Ann.
        """
        with blaming_rules():
            return State(self, position_text.read(self, text))

    def rulebook(self, *, options: bool = False) -> Rulebook:
        """The rules in words, for players. `options=True` adds each keyword, for a designer."""
        return write_rulebook(self, options)

    @property
    def cards(self) -> Deck:
        """All the cards of its piles."""
        if "ruleset" not in vars(self):
            raise DesignLabError("game.cards is not ready in prepare. Use it in another hook.")
        return Deck() if self.ruleset.dealer is None else self.ruleset.dealer.deck

    @property
    def options(self) -> Mapping[str, Option]:
        """The keywords that `replace` takes: the game's own, then its house rules' arguments.

        It also takes a card's numbers, such as `guard_copies`. They are listed once changed.
        """
        own = {} if self._origin is None else self._origin.options
        own |= {k: copy.copy(self._card_options[k].option) for k in self._card_settings}
        return MappingProxyType({**own, **{k: o.option for k, o in self._rule_options.items()}})

    @property
    def settings(self) -> Mapping[str, Any]:
        """The value of each option in this game."""
        own = ({} if self._origin is None else self._origin.settings) | self._card_settings
        return MappingProxyType({**own, **{k: o.value for k, o in self._rule_options.items()}})

    @cached_property
    def _rule_options(self) -> dict[str, RuleOption]:
        taken = (*_PARTS, *(() if self._origin is None else self._origin.options))
        return options_of(self.rules, self._is_from_function, taken)

    @cached_property
    def _card_options(self) -> dict[str, CardOption]:
        return {} if self.ruleset.dealer is None else card_options(self.ruleset.dealer.declared)

    def _with_cards(self, settings: Mapping[str, Any]) -> Game:
        """This game with these numbers on its cards, and the others as they were declared."""
        if settings == self._card_settings:
            return self
        options = self._card_options
        refuse_unknown(self.name, settings, options)
        checked = {keyword: options[keyword].checked(value) for keyword, value in settings.items()}
        game = Game(**{**self._parts(), "_card_settings": checked})
        game._origin, game._edits = self._origin, self._edits
        return game

    def _fixed_options(self) -> dict[str, RuleOption]:
        """The rules' arguments that would be options, had the game's function not set them."""
        every = options_of(self.rules, lambda _: False, _PARTS)
        return {name: own for name, own in every.items() if name not in self.options}

    def _is_from_function(self, rule: Rule) -> bool:
        added = (identity(r) for _, given, _ in self._edits for r in given)
        return self._origin is not None and identity(rule) not in added

    def _tuned(self) -> dict[str, Any]:
        """The changed options of the rules that the game's function made. No edit records them."""
        own = self._rule_options
        made = [name for name in own if self._is_from_function(self.rules[own[name].index])]
        return {
            name: value for name, value in self.changed_settings().items() if name in made
        } | self._card_settings

    def changed_settings(self) -> dict[str, Any]:
        """The options that are not at their defaults."""
        options, text = self.options, value_text
        return {k: v for k, v in self.settings.items() if text(v) != text(options[k].default)}

    def with_rules(self, *rules: Rule | type[Rule]) -> Game:
        """This game with more rules. One whose class was defined again replaces its old self."""
        given = [duplicate(_as_rule(rule)) for rule in _flat(rules)]
        newer = [r for r in given if any(redefines(r, old) for old in self.rules)]
        added = tuple(rule for rule in given if not any(rule is other for other in newer))
        game = self.replace(*newer) if newer else self
        if newer and not added:
            return game
        return game._edited(("with_rules", added, {}), rules=[*game.rules, *added])

    def without(self, *rules: Rule | type[Rule] | str) -> Game:
        """This game without some rules, each given by its class or its class's name."""
        names = tuple(type(self.rules[self._index_of(rule)]).__name__ for rule in _flat(rules))
        return self._without_names(*names)

    def replace(self, *rules: Rule | type[Rule], **changes: Any) -> Game:
        """This game with other options, or with a rule in place of the one of the same class.

        The keywords `name`, `players`, `board`, `kinds`, `summary`, `teams`, `neutral` and
        `colours` replace those parts. A card's name and one of its numbers make a keyword too:
        `guard_copies=4`.

        Where two piles start with the same card, its copies take the pile's name too, as in
        `supply_copper_copies`. Only the cards that come from a pile carry a change, and the list
        that the pile was made from does not.
        """
        named = [k for k in (*_PARTS, *_SIDE_PARTS) if k in changes and k not in self.options]
        parts = {k: changes.pop(k) for k in named}
        others = [k for k in changes if k in self._card_settings or k not in self.options]
        refuse_unknown(
            self.name, changes, {**self.options, **(self._card_options if others else {})}
        )
        cards = self._card_settings | {k: changes.pop(k) for k in others}
        game = self._with_cards(cards)._with_arguments(
            {k: changes.pop(k) for k in self._rule_options if k in changes}
        )
        if changes and self._origin is not None:
            edits, tuned = game._edits, game._tuned()
            game = self._origin.factory(**{**self._origin.settings, **changes})
            for method, arguments, keywords in edits:
                game = getattr(game, method)(*arguments, **keywords)
            game = game._with_arguments({k: tuned[k] for k in game._rule_options if k in tuned})
            game = game._with_cards({k: v for k, v in cards.items() if k in game._card_options})
        if not rules and not parts:
            return game
        given = tuple(duplicate(_as_rule(rule)) for rule in _flat(rules))
        swapped = list(game.rules)
        for rule in given:
            swapped[game._index_of(rule)] = rule
        parts = copied(native(parts))
        return game._edited(("replace", given, parts), rules=swapped, **parts)

    def made_by(self, origin: Origin) -> Game:
        """This game, as the result of a function whose keywords are its options."""
        game = copy.copy(self)
        game._origin, game._edits = origin, ()
        return game

    def _with_arguments(self, changes: Mapping[str, Any]) -> Game:
        """This game as if its house rules had been given these arguments in the first place."""
        if not changes:
            return self
        asked = [(self._rule_options[name], value) for name, value in changes.items()]
        rules, edits = list(self.rules), self._edits
        for index in sorted({own.index for own, _ in asked}):
            old = rules[index]
            rules[index] = remade(old, [change for change in asked if change[0].index == index])
            twins = sum(identity(rule) == identity(old) for rule in rules[index:])
            edits = _swapped(edits, old, rules[index], twins)
        game = Game(**{**self._parts(), "rules": rules})
        game._origin, game._edits = self._origin, edits
        return game

    def _without_names(self, *names: str) -> Game:
        kept = [rule for rule in self.rules if type(rule).__name__ not in names]
        return self._edited(("_without_names", names, {}), rules=kept)

    def _index_of(self, wanted: Rule | type[Rule] | str) -> int:
        # Matching by name also finds a class that a notebook has since defined again.
        if isinstance(wanted, str):
            lineage = [wanted]
        else:
            cls = wanted if isinstance(wanted, type) else type(wanted)
            lineage = [base.__name__ for base in cls.__mro__ if base not in (Rule, object)]
        for name in lineage:
            for index, rule in enumerate(self.rules):
                if name in [base.__name__ for base in type(rule).__mro__[:-2]]:
                    return index
        name = lineage[0] if lineage else "Rule"
        names = [type(rule).__name__ for rule in self.rules]
        raise DesignLabError(
            f"{self.name} has no rule {name}. {hint(name, names)} To add one, use with_rules()."
        )

    def _parts(self) -> dict[str, Any]:
        parts = {name: getattr(self, name) for name in (*_PARTS, *_SIDE_PARTS, "rules", "notation")}
        if self._card_settings:
            parts["_card_settings"] = self._card_settings
        return parts | {"teams": dict(self.teams), "colours": self._chosen_colours}

    def _edited(self, edit: _Edit, **parts: Any) -> Game:
        game = Game(**{**self._parts(), **parts})
        game._origin, game._edits = self._origin, (*self._edits, edit)
        return game

    def __setattr__(self, name: str, value: object) -> None:
        if not name.startswith("_") and "_identity" in vars(self):
            call = "with_rules(...)" if name == "rules" else f"replace({name}=...)"
            raise DesignLabError(f"A game never changes. Make a variant: game = game.{call}.")
        super().__setattr__(name, value)

    def __delattr__(self, name: str) -> None:
        self.__setattr__(name, None)

    def __copy__(self) -> Game:
        game = object.__new__(type(self))
        vars(game).update(vars(self))
        vars(game).pop("_rule_options", None)
        return game

    def __reduce__(self) -> tuple[Any, ...]:
        history = {"_origin": self._origin, "_edits": self._edits}
        return partial(Game, **self._parts()), (), history

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, Game) and self._identity == other._identity)

    def __hash__(self) -> int:
        return hash((self.name, self.players))

    def __repr__(self) -> str:
        changed = {k: v for k, v in self.changed_settings().items() if k not in self._rule_options}
        notes = [f"{k}={quoted(v)}" for k, v in (changed | self._tuned()).items()]
        for method, rules, _ in self._edits:
            word = "without" if method == "_without_names" else "with"
            notes += [f"{word} {rule}" for rule in rules]
        return f"<Game {self.name}{': ' if notes else ''}{', '.join(notes)}>"


@lru_cache(maxsize=32)
def _shared_equipment(sides: Sides, board: Layout, kinds: tuple[Kind, ...]) -> Equipment:
    return Equipment(sides, board, kinds)


def _swapped(edits: tuple[_Edit, ...], old: Rule, new: Rule, later: int) -> tuple[_Edit, ...]:
    """The edits with one rule in place of another, which `later` equal rules follow."""
    for at in reversed(range(len(edits))):
        method, given, keywords = edits[at]
        for place in reversed(range(len(given))):
            if identity(given[place]) == identity(old) and (later := later - 1) < 0:
                edit = (method, (*given[:place], new, *given[place + 1 :]), keywords)
                return (*edits[:at], edit, *edits[at + 1 :])
    return edits


def _flat(rules: tuple[Any, ...]) -> list[Any]:
    return [r for given in rules for r in (given if isinstance(given, list | tuple) else [given])]


def _as_rule(given: object) -> Rule:
    if isinstance(given, type) and issubclass(given, Rule):
        return given()
    if isinstance(given, Rule):
        return given
    raise DesignLabError(
        f"{quoted(given)} is not a rule. Define one as `class MyRule(dl.Rule):` and pass MyRule()."
    )


def _checked_kinds(kinds: Iterable[Kind]) -> tuple[Kind, ...]:
    given = (kinds,) if isinstance(kinds, Kind | str) else tuple(kinds)
    for kind in given:
        if not isinstance(kind, Kind):
            raise DesignLabError(f"{quoted(kind)} is not a kind of piece. Try dl.Kind('pawn').")
    if len({kind.name for kind in given}) < len(given):
        raise DesignLabError("Two kinds of piece have the same name. Rename one.")
    return given
