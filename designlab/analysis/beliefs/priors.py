"""What a viewer may assume of the other players: how they set up, and how they play."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass
from numbers import Real
from typing import TYPE_CHECKING, Any, cast

from designlab.board.grid import grid_of
from designlab.core.errors import DesignLabError, hint, quoted
from designlab.core.names import plural

if TYPE_CHECKING:
    from designlab.board.squares import Square
    from designlab.core.engine.actions import Action
    from designlab.core.engine.position import Position
    from designlab.core.game.game import Game

# The weight of one player's set-up, given a position that holds their pieces alone.
Prior = Callable[["Position", str], Any]
# How likely a player is to choose a legal action, compared with their others.
Model = Callable[["Position", "Action"], Any]


@dataclass(frozen=True)
class StartsAtTheBack:
    """A prior: each piece of this kind on its owner's back rank makes a set-up `odds` as likely."""

    kind: str
    odds: int = 20

    def __call__(self, pos: Position, player: str) -> int:
        back = grid_of(pos).home_row(pos.equipment.seat(player))
        rows = [cast("Square", piece.square).row for piece in pos.pieces(player, self.kind)]
        return int(self.odds ** rows.count(back))


@dataclass(frozen=True)
class RarelyMoves:
    """A model: each action of this kind of piece is `share` as likely as another."""

    kind: str
    share: float = 0.02

    def __call__(self, pos: Position, action: Action) -> float:
        piece = action.piece
        return self.share if piece is not None and str(piece.kind) == self.kind else 1.0


def plays_at_random(pos: Position, action: Action) -> float:
    """A model: every legal action is equally likely."""
    return 1.0


def priors(game: Game) -> dict[str, Prior]:
    """The priors that can be given by name."""
    return {
        f"{subject} {'starts' if one else 'start'} at the back": StartsAtTheBack(kind)
        for kind, subject, one in _subjects(game)
    }


def models(game: Game) -> dict[str, Model]:
    """The models of play that can be given by name."""
    named: dict[str, Model] = {
        f"{subject} rarely {'moves' if one else 'move'}": RarelyMoves(kind)
        for kind, subject, one in _subjects(game)
    }
    return named | {"moves are random": plays_at_random}


def _subjects(game: Game) -> list[tuple[str, str, bool]]:
    royal = [(kind.name, f"the {kind.name}", True) for kind in game.kinds if kind.royal]
    return royal or [(kind.name, plural(kind.name), False) for kind in game.kinds]


@dataclass(frozen=True)
class Assumptions:
    """A prior and a model, either of which may be None, and the two in words."""

    prior: Prior | None = None
    model: Model | None = None
    words: str = "All worlds that fit what has been seen are taken as equally likely."

    def set_up_weight(self, pos: Position, seat: int) -> Any:
        """The prior's weight for one seat's pieces. The position is used up."""
        if self.prior is None:
            return 1
        for piece in pos.pieces():
            if piece.seat != seat:
                pos.set_code(piece.square.index, 0)
        return _weights("prior", self.prior, pos, [pos.players[seat]])[0]

    def action_shares(self, pos: Position, legal: list[Action], wanted: list[Action]) -> Any:
        """The chance, by the model, that the player chooses each of some legal actions."""
        assert self.model is not None
        total = math.fsum(_weights("model", self.model, pos, legal))
        return [w / total if total else 0.0 for w in _weights("model", self.model, pos, wanted)]


def assumed(game: Game, prior: Prior | str | None, model: Model | str | None) -> Assumptions:
    """Read the `prior` and `model` of `dl.beliefs`."""
    if prior is None and model is None:
        return Assumptions()
    chosen, set_ups = _chosen("prior", prior, priors(game), "pos, player")
    playing, play = _chosen("model", model, models(game), "pos, action")
    both = " and that ".join(filter(None, [set_ups, play]))
    words = f"Worlds that fit what has been seen are weighed by assuming that {both}."
    return Assumptions(chosen, playing, words)


def _chosen(role: str, given: object, named: dict[str, Any], arguments: str) -> tuple[Any, str]:
    if given is None:
        return None, ""
    name = " ".join(given.casefold().split()) if isinstance(given, str) else None
    for known, function in named.items():
        if name == known.casefold() or given == function:
            return function, known
    if not callable(given):
        raise DesignLabError(
            f"There is no {role} {quoted(given)}. {hint(given, named)} "
            f"A function of ({arguments}) that returns a weight works too."
        )
    what = "set-ups follow" if role == "prior" else "play follows"
    return given, f"{what} {getattr(given, '__name__', None) or repr(given)}"


def _weights(role: str, function: Any, pos: Position, arguments: list[Any]) -> list[Any]:
    try:
        weights = [function(pos, argument) for argument in arguments]
    except Exception as error:
        raise DesignLabError(f"The {role} failed: {type(error).__name__}: {error}") from error
    for index, weight in enumerate(weights):
        is_plain = type(weight) is float or type(weight) is int
        if not (is_plain or isinstance(weight, Real)) or not 0 <= weight < 1e100:
            raise DesignLabError(
                f"The {role} must return a weight from 0 to 1e100, not {quoted(weight)}."
            )
        if not is_plain:
            weights[index] = int(weight) if weight == int(weight) else float(weight)
    return weights
