# mypyc: compiled
"""A game's rules made ready to run: who has which hook, and where each variable lives."""

from __future__ import annotations

from typing import Any, Final

from librt.vecs import append, vec
from mypy_extensions import i64

from designlab.core.cards.dealer import Dealer
from designlab.core.cards.piles import Pile
from designlab.core.engine.actions import Action
from designlab.core.engine.equipment import Equipment
from designlab.core.engine.randomness import scramble
from designlab.core.engine.rule import Rule
from designlab.core.engine.steps import SealedChoice, Step
from designlab.core.engine.store import BOARD, MOVER
from designlab.core.engine.tokens import Tokens
from designlab.core.engine.variables import GameVar, PieceVar, Variable
from designlab.core.errors import DesignLabError, hint
from designlab.core.game.rule_identity import is_built_in, members
from designlab.core.mistakes.blame import not_a_step
from designlab.core.players.outcome import Outcome
from designlab.core.read_only import FixedDict
from designlab.core.shortcuts.fast_paths import Shortcuts

# The fields of a position's text that are not variables.
ENGINE_FIELDS: Final = (
    "turn",
    "next",
    "during",
    "rolled",
    "result",
    "turn-order",
    "sealed-answers",
)
# Of the outcomes that are kept to be used again, and of each rule's actions.
MOST_KEPT: Final = 1000


class Ruleset:
    """Takes prepared rules that belong to one game, and binds their variables and steps."""

    def __init__(
        self, equipment: Equipment, rules: list[Rule], card_settings: dict[str, Any]
    ) -> None:
        self.equipment = equipment
        self.rules = rules
        self.variables: dict[str, Variable] = {}
        self.tokens: list[Tokens] = []
        self.steps: dict[str, Step] = {}
        # None in a game with no cards.
        self.dealer: Dealer | None = None
        # Each cell's weight in the repetition fingerprint: 0 if it does not count.
        self.salts: vec[i64] = vec[i64]()
        self.cell_count: i64 = 0
        # The first cell of the count of terrain on each square, or 0 in a game with none.
        self.walls: i64 = 0
        self.piece_layers: vec[i64] = vec[i64]()
        # Where each code was last put, in any position. It is only a guess, checked before use.
        self.last_put: vec[i64] = vec[i64]([0] * equipment.codes)
        self.shortcuts = Shortcuts()
        # Counts reads of `pos.turn`, so a search can prove that it may merge across turns.
        self.turn_reads: i64 = 0
        # The same for the times that a rule reaches for another's GameVar with `repeats=False`.
        self.count_reads: i64 = 0
        # Counts reads of squares and variables, which tells a learner how heavy the rules are.
        self.reads: i64 = 0
        # The rules that have such a variable.
        self.counting: list[Rule] = []

        self.setup = _having(rules, "setup")
        self.start_turn = _having(rules, "start_turn")
        self.end_turn = _having(rules, "end_turn")
        self.offer = _having(rules, "offer")
        self.amend = _having(rules, "amend")
        self.forbid = _having(rules, "forbid")
        self.forbid_result = _having(rules, "forbid_result")
        self.intercept = _having(rules, "intercept")
        self.prevent_removal = _having(rules, "prevent_removal")
        self.on_remove = _having(rules, "on_remove")
        self.on_move = _having(rules, "on_move")
        self.on_event = _having(rules, "on_event")
        self.outcome = _having(rules, "outcome")
        self.stuck = _having(rules, "stuck")
        self.evaluate = _having(rules, "evaluate")
        self.conceal = _having(rules, "conceal")
        self.conceal_action = _having(rules, "conceal_action")
        self.marks = _having(rules, "marks")
        # For each rule that offers, its actions that are only a word, such as "pass".
        self.words: list[dict[str, Action]] = [{} for _ in range(len(self.offer))]
        self._scored: dict[object, Outcome] = {}

        self.add_cells(MOVER, False)
        self.add_cells(1, True)
        self.add_cells(BOARD - MOVER - 1, False)
        self.add_cells(equipment.size, True)
        self.add_cells(equipment.codes + equipment.owner_count * equipment.words, False)
        for rule in rules:
            self._bind(rule)
        for rule in rules:
            if not is_built_in(type(rule)):
                self._bind_collections(rule)
        # The cell that says who is out and who is next. See `turn_order.py`.
        self.order: i64 = self.add_cells(1, True)
        # The first of the cells for each seat's sealed answer, or 0. See `sealed.py`.
        self.sealed: i64 = 0
        if any(isinstance(step, SealedChoice) for step in self.steps.values()):
            self.sealed = self.add_cells(equipment.seats, True)
        # The cells from this one on only count draws, so the merge key leaves them out.
        self.merged_cells: i64 = self.cell_count
        self._add_cards(card_settings)
        self.shortcuts.derive(self)

    def having(self, hook: str) -> list[Rule]:
        """The rules that override a hook."""
        return [rule for rule in self.rules if overrides(rule, hook)]

    def rule_of(self, rule_class: type) -> Rule | None:
        for rule in self.rules:
            if isinstance(rule, rule_class):
                return rule
        return None

    def scored(self, points: dict[Any, Any], reason: str) -> Outcome:
        """The outcome that these scores give while nobody is out. Short games repeat a few."""
        parts: list[object] = [reason]
        for name, score in points.items():
            if type(score) is not int or type(reason) is not str:
                return Outcome(points, reason)
            parts.append(name)
            parts.append(score)
        key = tuple(parts)
        outcome = self._scored.get(key)
        if outcome is None:
            outcome = Outcome(points, reason).among(self.equipment.sides)
            if len(self._scored) < MOST_KEPT:
                self._scored[key] = outcome
        return outcome

    def keep_word(self, offerer: i64, action: Action) -> Action:
        if len(self.words[offerer]) < MOST_KEPT:
            self.words[offerer][action.name] = action
        return action

    def has_dice(self) -> bool:
        """Or cards: any chance at all."""
        return self.dealer is not None or self.has_rolls()

    def has_rolls(self) -> bool:
        return any(step.is_chance for step in self.steps.values())

    def has_secrets(self) -> bool:
        if self.sealed != 0:
            return True
        if self.dealer is not None and self.dealer.has_secrets:
            return True
        values = [each for each in self.variables.values() if not isinstance(each, Pile)]
        secret_variables = any(variable.seen_by != "all" for variable in values)
        return secret_variables or len(self.conceal) + len(self.conceal_action) > 0

    def variable_named(self, name: str) -> Variable:
        if name not in self.variables:
            raise DesignLabError(f"There is no variable {name!r}. {hint(name, self.variables)}")
        return self.variables[name]

    def step_named(self, key: str) -> Step | None:
        """A rule's step, or a deal from one pile to another."""
        if key in self.steps or self.dealer is None:
            return self.steps.get(key)
        return self.dealer.step_named(key)

    def own_step(self, step: object) -> Step:
        """This game's copy of a step."""
        if not isinstance(step, Step):
            raise not_a_step(step)
        if step.rule is not None:
            return step
        for own in self.steps.values():
            if own.declared is step:
                return own
        raise DesignLabError(
            f"The step {step.name!r} belongs to no rule of this game. Declare it in the rule's "
            "class body, as in `save = dl.Roll('save', 'd6')`, and use it as self.save."
        )

    def own_variable(self, variable: Variable) -> Variable:
        """This game's copy of a variable."""
        self.reads += 1
        return self._bound_copy(variable) if variable.declared is None else variable

    def _bound_copy(self, variable: Variable) -> Variable:
        if not variable.repeats:
            self.count_reads += 1
        for own in self.variables.values():
            if own.declared is variable:
                return own
        raise DesignLabError(
            "That variable belongs to no rule of this game. Declare it in the rule's class body, "
            "not in a list or a dict: write `pot = dl.GameVar()`, and use it as self.pot."
        )

    def add_cells(self, count: i64, repeats: bool) -> i64:
        first = self.cell_count
        self.cell_count += count
        for cell in range(first, self.cell_count):
            self.salts = append(self.salts, scramble(cell) | 1 if repeats else 0)
        return first

    def _bind(self, rule: Rule) -> None:
        rule.claims_offers = overrides(rule, "resolve") or not is_built_in(type(rule))
        for name, member in members(rule).items():
            if isinstance(member, Variable):
                key = _unused(name, [*self.variables, *ENGINE_FIELDS])
                setattr(rule, name, self._add_variable(key, member))
                if isinstance(member, GameVar) and not member.repeats:
                    self.counting.append(rule)
            elif isinstance(member, Step):
                setattr(rule, name, self._add_step(member, rule))

    def _bind_collections(self, rule: Rule) -> None:
        """Steps may be kept in a list or a dict, such as a die for each kind of piece."""
        for name, member in members(rule).items():
            if type(member) in (list, tuple, dict):
                items = list(member.values() if isinstance(member, dict) else member)
                if any(isinstance(item, Step) for item in items):
                    own: Any = tuple([self._collected(item, rule) for item in items])
                    if isinstance(member, dict):
                        own = FixedDict(zip(member, own, strict=True))
                    setattr(rule, name, own)

    def _collected(self, item: object, rule: Rule) -> object:
        if not isinstance(item, Step):
            return item
        for own in self.steps.values():
            if own.declared is item:
                return own
        return self._add_step(item, rule)

    def _add_step(self, declared: Step, rule: Rule) -> Step:
        key = _unused(declared.name, [*self.steps, "move", "end", "start"])
        step = self.steps[key] = declared.bound(key, rule, self.equipment)
        return step

    def _add_cards(self, settings: dict[str, Any]) -> None:
        piles = [each for each in self.variables.values() if isinstance(each, Pile)]
        if piles:
            held = [(member, rule) for rule in self.rules for member in members(rule).values()]
            rules = {member.name: rule for member, rule in held if isinstance(member, Pile)}
            dealer = self.dealer = Dealer(self, piles, rules, settings)
            for variable in self.variables.values():
                assert variable.codec is not None
                variable.codec.learn(dealer.deck.distinct)

    def _add_variable(self, name: str, declared: Variable) -> Variable:
        if declared.blocks and self.walls == 0:
            self.walls = self.add_cells(self.equipment.size, False)
        offset = self.add_cells(len(declared.keys(self.equipment)), declared.repeats)
        if isinstance(declared, PieceVar):
            self.piece_layers = append(self.piece_layers, offset)
        variable = self.variables[name] = declared.bound(name, offset, self.equipment)
        if isinstance(variable, Tokens):
            self.tokens.append(variable)
        return variable


def overrides(rule: Rule, hook: str) -> bool:
    return getattr(type(rule), hook) is not getattr(Rule, hook)


def _having(rules: list[Rule], hook: str) -> vec[Rule]:
    return vec[Rule]([rule for rule in rules if overrides(rule, hook)])


def _unused(name: str, taken: list[str]) -> str:
    """The name, numbered if another rule has it already."""
    candidate, number = name, 1
    while candidate in taken:
        number += 1
        candidate = f"{name}_{number}"
    return candidate
