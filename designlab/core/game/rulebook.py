"""A game's rules in words, gathered from the rules themselves."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from numbers import Real
from typing import TYPE_CHECKING

from designlab.core.cards.faces import cards_in_words
from designlab.core.displayed import Displayed
from designlab.core.engine import turns
from designlab.core.engine.position import Position
from designlab.core.engine.rule import Rule, value_in_words
from designlab.core.engine.store import SET_UP
from designlab.core.engine.variables import GameVar, PieceVar, PlayerVar
from designlab.core.errors import listed
from designlab.core.game import rule_identity
from designlab.core.game.players import COLOURS
from designlab.core.mistakes.blame import blaming_rules
from designlab.core.names import as_words, capitalised, plural, with_article
from designlab.core.secrets.components import Pieces, Tables
from designlab.core.secrets.sight import SPECTATOR

if TYPE_CHECKING:
    from designlab.core.game.game import Game

_LINE_WIDTH = 88
_PLAIN_VALUES = (Real, str, list, tuple, set, frozenset, dict, range, type(None))
_OPTION_HEADINGS = {"edit": "Options", "reading": "Readings"}


@dataclass(frozen=True)
class Section:
    heading: str
    paragraphs: tuple[str, ...]


@dataclass(frozen=True, repr=False)
class Rulebook(Displayed):
    """A title, an introduction, and a section for each rule. `str()` gives plain text."""

    title: str
    introduction: str
    sections: tuple[Section, ...]

    def __str__(self) -> str:
        blocks = [f"{self.title}\n{'=' * len(self.title)}", _wrapped(self.introduction)]
        for section in self.sections:
            blocks.append(f"{section.heading}\n{'-' * len(section.heading)}")
            blocks.extend(_wrapped(paragraph) for paragraph in section.paragraphs)
        return "\n\n".join(blocks) + "\n"

    __repr__ = __str__


def write_rulebook(game: Game, options: bool = False) -> Rulebook:
    players = _players_in_words(game)
    introduction = " ".join(filter(None, [game.summary, players, game.board.describe()]))
    starts = (*_starting_pieces(game), *filter(None, _starting_values(game)))
    sections = [Section("At the start", starts)] if starts else []
    for rule in game.ruleset.rules:
        with blaming_rules():
            heading, text = rule.title(), str(rule.describe() or "")
        paragraphs = tuple(filter(None, [*text.split("\n\n"), *_untold_settings(rule)]))
        sections.append(Section(heading, paragraphs or ("This rule has no description yet.",)))
    if game.ruleset.dealer is not None:
        sections.append(Section("Cards", cards_in_words(game.ruleset.dealer)))
    groups = dict.fromkeys([*_OPTION_HEADINGS, *(o.group for o in game.options.values())])
    for group in groups if options else ():
        heading = _OPTION_HEADINGS.get(group, f"Options: {group}")
        lines = tuple(
            f"{name}={game.settings[name]!r}. {option.help}".strip()
            for name, option in game.options.items()
            if option.group == group
        )
        if lines:
            sections.append(Section(heading, lines))
    return Rulebook(game.name, introduction, tuple(sections))


def setting_in_words(name: str, value: object) -> str:
    """'Friendly fire: no'."""
    words = value_in_words(value)
    return f"{as_words(name)}: {words.replace('_', ' ') if words.isidentifier() else words}"


def _starting_pieces(game: Game) -> tuple[str, ...]:
    """As a spectator sees them, so that it tells no secret."""
    armies: dict[str, dict[str, list[str]]] = {player: {} for player in game.players}
    # A whole view would fail in a game that has no actions yet.
    seen: Tables = {"pieces": []}
    Pieces(SPECTATOR, []).show(game.start().position(), seen)
    for piece in seen["pieces"]:
        army = armies.setdefault(piece["owner"], {})
        army.setdefault(piece["kind"] or "hidden piece", []).append(piece["square"])
    told = {
        owner: [
            f"{plural(kind) if at[1:] else with_article(kind)} on {listed(at, most=len(at))}"
            for kind, at in army.items()
        ]
        for owner, army in armies.items()
    }
    return tuple(f"{owner}: {'; '.join(groups)}." for owner, groups in told.items() if groups)


def _starting_values(game: Game) -> Iterator[str]:
    """The tokens, and house rules' public numbers that do not start at 0, such as coins."""
    own = [rule for rule in game.ruleset.rules if not rule_identity.is_built_in(type(rule))]
    held = [member for rule in own for member in rule_identity.members(rule).values()]
    shown = [v for v in held if isinstance(v, GameVar | PlayerVar | PieceVar) and v.drawn]
    pos = _after_setup(game) if shown or game.ruleset.tokens else None
    yield from (tokens.describe(game.equipment, pos) for tokens in game.ruleset.tokens)
    if pos is None:
        return
    for variable in shown:
        values: dict[str, object]
        if isinstance(variable, PieceVar):
            pieces = [p for p in pos.pieces() if not variable.only or str(p.kind) in variable.only]
            values = {f"on {piece.square}": variable[pos, piece] for piece in pieces}
            each = f" for each {listed(variable.only, 'or') if variable.only else 'piece'}"
        elif isinstance(variable, PlayerVar):
            values, each = {f"for {p}": variable[pos, p] for p in game.players}, " for each player"
        else:
            values, each = {"": variable[pos]}, ""
        numbers = {who: value for who, value in values.items() if type(value) is int}
        # Each player sees their own, so a value that all are declared to start with is no secret.
        is_common = variable.seen_by != "nobody" and set(values.values()) == {variable.initial}
        if (variable.seen_by == "all" or is_common) and any(numbers.values()):
            told = listed([f"{n} {who}" for who, n in numbers.items()], most=len(numbers))
            if len(set(values.values())) == 1:
                told = f"{next(iter(numbers.values()))}{each}"
            yield f"{capitalised(variable.noun())}: {told}."


def _after_setup(game: Game) -> Position | None:
    """The position before the first turn starts, unless dice decide it or pieces are hidden."""
    start = game.start().position()
    is_rolling = start.suspended is not None and start.suspended.stage == SET_UP
    # A deal changes no number, but a rule's own step may.
    pending = start.pending
    while pending is not None and pending.step.is_draw:
        pending = pending.below
    is_asking = start.setting_up and pending is not None and pending.step.rule is not None
    if game.ruleset.having("conceal") or is_asking or is_rolling:
        return None
    with blaming_rules():
        return turns.laid_out(game.ruleset)


def _untold_settings(rule: Rule) -> list[str]:
    """The values of a house rule that its docstring does not give, which players still need."""
    if rule_identity.is_built_in(type(rule)) or type(rule).describe is not Rule.describe:
        return []
    text, declared = rule_identity.docstring(type(rule)), getattr(rule, "_options", {})
    return [
        f"{setting_in_words(name, value)}. {getattr(declared.get(name), 'help', '')}".strip()
        for name, value in rule_identity.arguments(rule).items()
        if f"{{{name}}}" not in text and isinstance(value, _PLAIN_VALUES)
    ]


def _players_in_words(game: Game) -> str:
    first, teams = game.players[0], game.teams
    sentences = [f"The players are {listed(game.players)}, and {first} goes first."]
    if len(game.players) == 1:
        sentences = [f"{first} plays alone."]
    elif len(game.players) > 2:
        sentences.append("Turns go round in that order.")
    if teams and game.equipment.sides.count == 1:
        sentences.append(f"They are one team, {next(iter(teams))}, and win or lose together.")
    elif teams:
        sentences += [f"The team {team} is {listed(teams[team])}." for team in teams]
        sentences.append("Team-mates win or lose together, and are not each other's enemies.")
    if game.neutral:
        sentences.append(f"The neutral side, {game.neutral}, takes no turns.")
    words = {colour: word for word, colour in reversed(COLOURS.items())}
    told = [
        f"{o} {words[c]}" for o, c in game.colours.items() if words.get(c, o.lower()) != o.lower()
    ]
    if told and game.board.squares and (len(game.colours) > 2 or game._chosen_colours):
        sentences.append(f"The colours are: {listed(told)}.")
    return " ".join(sentences)


def _wrapped(paragraph: str) -> str:
    return textwrap.fill(paragraph, _LINE_WIDTH, break_on_hyphens=False)
