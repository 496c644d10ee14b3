# mypyc: compiled
"""The class that every rule derives from, and its hooks."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from mypy_extensions import i64, mypyc_attr

from designlab.core.errors import listed
from designlab.core.game import rule_identity, rule_options
from designlab.core.mistakes import class_body
from designlab.core.names import as_words
from designlab.core.read_only import guard

if TYPE_CHECKING:
    from designlab.core.engine.actions import Action
    from designlab.core.engine.equipment import Piece, Place
    from designlab.core.engine.events import Event
    from designlab.core.engine.position import Position
    from designlab.core.engine.steps import Step
    from designlab.core.game.game import Game


# Hooks return `object`, or compiled code would reject a designer's harmless return value.
@mypyc_attr(allow_interpreted_subclasses=True)
class Rule:
    """One rule of a game, for you to subclass. Override only the hooks that the rule needs.

    The docstring is its paragraph in the rulebook. Keep what changes during play in variables
    (GameVar, PlayerVar, SquareVar, PieceVar, Tokens, piles), never on `self`, and get chance from
    a Roll, never from `random`: hooks also run while moves are tried and odds are counted.

    Its arguments, and each `name = dl.Option(...)` in its class body, become options of the game.

    An argument becomes an option if it is a number, a word, True, False, None or a list of those.
    If its name is taken, the rule's name goes in front, as in `blast_radius`. `{radius}` in the
    docstring shows an option's value, and any option that it leaves out is listed after it.

    States that differ only in `pos.turn` are equal, so a rule that counts turns is safest with a
    variable of its own.
    """

    # Set by the game: whether this rule's offers need checking and tying to its `resolve`.
    claims_offers: bool = False
    numbers_offers: bool = False
    # Set on the rules that a game shows, and on the built-in ones that it plays.
    _sealed: bool = False

    def __init_subclass__(cls) -> None:
        if not rule_identity.is_built_in(cls):
            rule_identity.keep_order(cls)
            rule_identity.check_subclass(cls)
            class_body.check_hooks(cls, Rule)
            rule_options.add_options(cls)

    def prepare(self, game: Game) -> object:
        """Called once, on the game's own copy of the rule, to work out tables from the game."""
        return None

    def setup(self, pos: Position) -> object:
        """Called when a game starts, once the pieces are on the board.

        Steps that it pushes are played before the first turn starts.
        """
        return None

    def start_turn(self, pos: Position) -> object:
        """Called as each turn starts."""
        return None

    def end_turn(self, pos: Position) -> object:
        """Called as each turn ends. `pos.player` is still the player whose turn it was."""
        return None

    def offer(self, pos: Position, actions: list[Action]) -> object:
        """Add main actions for the player: yield them, or append them to those offered so far."""
        return None

    def amend(self, pos: Position, action: Action) -> object:
        """Return an action to offer in place of this one, or None to leave it."""
        return None

    def forbid(self, pos: Position, action: Action) -> object:
        """Return the reason why a main action is not allowed, or None if it is."""
        return None

    def forbid_result(self, pos: Position, action: Action) -> object:
        """Like `forbid`, but `pos` is the position after the action and all its reactions."""
        return None

    def withheld(self, pos: Position) -> object:
        """Give (action, reason) for what a player may try but this rule does not offer now."""
        return None

    def choices(self, pos: Position, step: Step) -> object:
        """Return the options of this rule's step, if it was declared without any."""
        return None

    def resolve(self, pos: Position, action: Action) -> object:
        """Carry out an action that this rule offered, or a result of one of its steps."""
        return None

    def intercept(self, pos: Position, action: Action) -> object:
        """Return True to take over a result of any Roll or Choice, in place of its `resolve`."""
        return None

    def prevent_removal(self, pos: Position, piece: Piece, cause: str) -> object:
        """Return True, or words for the log, to keep a piece on the board."""
        return None

    def on_remove(self, pos: Position, piece: Piece, cause: str) -> object:
        """Called after a piece has left the board. The cause is "capture" or a rule's word."""
        return None

    def on_move(self, pos: Position, piece: Piece, origin: Place) -> object:
        """Called after a piece has moved from `origin` to `piece.square`."""
        return None

    def on_event(self, pos: Position, event: Event) -> object:
        """Called for each event that a rule announces with `pos.note`, and each one of tokens."""
        return None

    def outcome(self, pos: Position) -> object:
        """Return an Outcome, or just the winner, if the game is over. Asked after each action."""
        return None

    def stuck(self, pos: Position) -> object:
        """Return the Outcome for when the player has no legal main action."""
        return None

    def reject(self, pos: Position) -> object:
        """Return the reason why a position that someone set up cannot be played, or None."""
        return None

    def conceal(self, pos: Position, piece: Piece, viewer: str | None) -> object:
        """Return "kind" or "piece" to hide that much from a player, or a spectator (None)."""
        return None

    def conceal_action(self, pos: Position, action: Action, viewer: str | None) -> object:
        """Return True to keep another player, or a spectator, from seeing an action or a roll."""
        return None

    def marks(self, pos: Position) -> object:
        """Give (square, mark, label) for what the board should show.

        Add a piece as a fourth item to show the mark only to those who see that piece's kind.
        """
        return None

    def highlights(self, before: Position, after: Position) -> object:
        """Give a label for each thing that matters about a roll's result, for the odds."""
        return None

    def evaluate(self, pos: Position, player: str) -> object:
        """Return what the position is worth to a player, in points on top of their material."""
        return None

    def title(self) -> str:
        """The rule's heading in the rulebook. By default, the name of its class."""
        return as_words(type(self).__name__)

    def describe(self) -> object:
        """The rule's text in the rulebook. By default, its docstring."""
        text = rule_identity.docstring(type(self))
        for name, value in rule_identity.arguments(self).items():
            text = text.replace(f"{{{name}}}", value_in_words(value))
        return text

    def _landmarks(self) -> list[tuple[str, str]]:
        """The places that matter to this rule, each with a few words for a printed board."""
        return []

    # What some promises need of the rule that declares them. See `promises.py`.

    def _offer_numbers(self, pos: Position) -> i64:
        """How many numbers `_numbered_offer` takes here."""
        return 0

    def _numbered_offer(self, pos: Position, number: i64) -> Action | None:
        """The offer with this number, or None for a blank."""
        return None

    def _foresee(self, pos: Position, action: Action) -> i64:
        """What `forbid_result` will say of a plain move, as a constant of `fast_paths.py`."""
        return 0

    def _doubtful_origins(self, pos: Position) -> tuple[i64, i64]:
        """Two squares, from any but which `_foresee` would allow every move. Or else -1 twice."""
        return -1, -1

    def _repetitions(self) -> i64:
        """How often a position must have stood for this rule to draw the game."""
        return 0

    def _links_sides(self, is_double_move: bool) -> bool:
        """Whether its options or the action make an exception to `KEEPS_SIDES_APART`."""
        return False

    def __repr__(self) -> str:
        return rule_identity.as_code(self)

    def __reduce__(self) -> tuple[Any, ...]:
        return rule_identity.blank, (type(self),), rule_identity.attributes(self)

    def __setstate__(self, attributes: dict[str, Any]) -> None:
        for name, value in attributes.items():
            setattr(self, name, value)


def value_in_words(value: Any, is_inner: bool = False) -> str:
    """A list as "a3, c3 and e3". It is never cut short: players need it all."""
    if value is None or isinstance(value, bool):
        return "none" if value is None else "yes" if value else "no"
    if isinstance(value, dict):
        pairs = [f"{value_in_words(k, True)} {value_in_words(v, True)}" for k, v in value.items()]
        return listed(pairs, most=len(pairs))
    if isinstance(value, range) and value.step == 1 and value.stop > value.start + 1:
        return f"{value.start} to {value.stop - 1}"
    if type(value) not in (list, tuple, set, frozenset):
        return str(value)
    words = [value_in_words(item, True) for item in value]
    if isinstance(value, (set, frozenset)):
        words.sort(key=lambda word: (len(word), word))  # so that 9 comes before 10
    return f"({', '.join(words)})" if is_inner else listed(words, most=len(words))


guard(
    Rule,
    "Make a variant with game.replace(...), and keep what changes in play in a dl.GameVar.",
)
