"""The drawings that a game needs, as SVG by the key under which the page looks them up."""

from functools import lru_cache

from designlab.core.game.game import Game
from designlab.display.art import owned_svg
from designlab.display.art.cards import back_svg, card_svg
from designlab.display.art.drawings import held_svg, holder
from designlab.display.art.stacks import TALLEST, stack_svg
from designlab.ui.base.feature import Json


def piece_key(game: Game, owner: str | None, kind: str | None) -> str:
    """A piece with no kind lies face down."""
    seat = game.players.index(owner) if owner in game.players else len(game.players)
    return f"{seat} {kind or ''}"


def stack_key(name: str, side: str, height: int = 1) -> str:
    return f"tokens {name} {height} {side}"


@lru_cache(maxsize=16)
def tokens_art(game: Game) -> dict[str, str]:
    drawn = [tokens for tokens in game.ruleset.tokens if tokens.drawn]
    drawings = {
        stack_key(tokens.name, side, height): stack_svg(game, tokens, side, height)
        for tokens in drawn
        for side in game.equipment.owners
        for height in range(1, TALLEST + 1)
    }
    if drawn and not game.kinds:
        drawings |= {f"player {p}": drawings[stack_key(drawn[0].name, p)] for p in game.players}
    return drawings


@lru_cache(maxsize=16)
def cards_art(game: Game) -> dict[str, str]:
    """Every face, so that which are sent tells nothing of a hand."""
    faces = {f"card {card.name}": card_svg(card) for card in game.cards.distinct}
    return faces and faces | {"back": back_svg()}


def mark_key(mark: str, side: str | None = None) -> str:
    return f"mark {mark}" if side is None else f"mark {mark} of {side}"


def marks_art(game: Game, view: Json) -> dict[str, str]:
    marks = dict.fromkeys((mark["mark"], holder(game, mark)) for mark in view["marks"])
    return {mark_key(mark, side): held_svg(game, mark, side) for mark, side in marks}


def pieces_art(game: Game, diagram: str = "") -> dict[str, str]:
    return _pieces(game, tuple(game.colours.values()), diagram)


@lru_cache(maxsize=16)
def _pieces(game: Game, colours: tuple[str, ...], diagram: str) -> dict[str, str]:
    """`colours` is for the cache, since games that differ only in those are equal."""
    drawings, kinds = {}, game.kinds
    for seat, owner in enumerate(game.colours):
        for kind in kinds:
            drawings[piece_key(game, owner, kind.name)] = owned_svg(game, owner, kind.name)
        if game.ruleset.has_secrets():
            drawings[piece_key(game, owner, None)] = owned_svg(game, owner, None)
        if kinds:
            # Where the armies differ, a player's emblem is a piece of their own.
            own = [kind for kind in kinds if (kind.letter_of(seat) or "=") in diagram] or kinds
            emblem = next((kind for kind in own if kind.royal), own[0])
            drawings[f"player {owner}"] = drawings[piece_key(game, owner, emblem.name)]
    return drawings
