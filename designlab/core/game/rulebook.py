"""A game's rules in words, gathered from the rules themselves."""

from __future__ import annotations

import textwrap
from dataclasses import dataclass
from typing import TYPE_CHECKING

from designlab.core.displayed import Displayed
from designlab.core.errors import listed
from designlab.core.mistakes.blame import blaming_rules

if TYPE_CHECKING:
    from designlab.core.game.game import Game

_LINE_WIDTH = 88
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


def write_rulebook(game: Game) -> Rulebook:
    players = f"The players are {listed(game.players)}, and {game.players[0]} goes first."
    introduction = " ".join(filter(None, [game.summary, players, game.board.describe()]))
    sections = []
    for rule in game.ruleset.rules:
        with blaming_rules():
            heading, text = rule.title(), str(rule.describe() or "")
        paragraphs = tuple(filter(None, text.split("\n\n")))
        sections.append(Section(heading, paragraphs or ("This rule has no description yet.",)))
    groups = dict.fromkeys([*_OPTION_HEADINGS, *(o.group for o in game.options.values())])
    for group in groups:
        heading = _OPTION_HEADINGS.get(group, f"Options: {group}")
        lines = tuple(
            f"{name}={game.settings[name]!r}. {option.help}".strip()
            for name, option in game.options.items()
            if option.group == group
        )
        if lines:
            sections.append(Section(heading, lines))
    return Rulebook(game.name, introduction, tuple(sections))


def _wrapped(paragraph: str) -> str:
    return textwrap.fill(paragraph, _LINE_WIDTH, break_on_hyphens=False)
