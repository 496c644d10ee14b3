"""Reading a whole secret set-up from text: placements, a diagram, a formation's name, "random"."""

from __future__ import annotations

import re
from typing import TypeVar, overload

from designlab.board.grid import grid_of
from designlab.core.engine.actions import Action
from designlab.core.engine.equipment import Piece
from designlab.core.engine.position import Position
from designlab.core.engine.randomness import Stream, draw
from designlab.core.errors import BadPosition, DesignLabError, IllegalAction, hint, listed, quoted
from designlab.core.game.game import Game
from designlab.core.game.layout import plain
from designlab.core.names import counted, possessive
from designlab.core.play.match import Match, checked_seed, starting_state
from designlab.core.play.state import State
from designlab.core.secrets.secret_set_up import ArmyRule, army_rule

RANDOM = "random"
_LONGEST_TEXT = 10_000
_MOST_RANDOM_TRIES = 100
_Match = TypeVar("_Match", bound=Match)


@overload
def set_up(
    start: _Match, /, *set_ups: str, seed: int | None = None, **by_player: str
) -> _Match: ...
@overload
def set_up(
    start: Game | State, /, *set_ups: str, seed: int | None = None, **by_player: str
) -> State: ...
def set_up(
    start: Game | State | Match, /, *set_ups: str, seed: int | None = None, **by_player: str
) -> State | Match:
    """Place whole armies, in a game with a secret set-up.

    For example: `set_up(game, "wedge", "random")` or `set_up(game, South="wedge")`.

    Each set-up is "random", a formation's name, placements such as "S@c2 C@e1 ...", or a diagram
    of the home ranks as their owner sees them, front rank first. With none given, all are random.
    A Match is played on and returned. A Game or a State gives the State that follows.
    """
    state = starting_state(start)
    seed = start.seed if seed is None and isinstance(start, Match) else checked_seed(seed)
    played: list[str] = []
    for text in _in_order(state, set_ups, by_player):
        for action in placements(state, text, seed):
            played.append(action)
            state = state.play(action)
    if not isinstance(start, Match):
        return state
    nodes = [start.node]
    for action in played:
        nodes.append(nodes[-1].after(action, start.seed, forced=False))
    start.extend(nodes[1:])
    return start


def placements(state: State, text: str, seed: int | None = None) -> list[str]:
    """The actions with which the player who is setting up would complete this set-up."""
    pos = state.position()
    rule, seat = _rule_and_placer(state, pos)
    if not isinstance(text, str) or len(text) > _LONGEST_TEXT:
        raise BadPosition(
            f"A set-up is text of at most {_LONGEST_TEXT:,} characters, such as 'random' or "
            f"'S@c2 C@e1 ...', not {quoted(text)}."
        )
    word = plain(text).strip("\"' ").casefold()
    if word == RANDOM:
        stream = Stream(draw(checked_seed(seed), 0, seat))
        return [action.key for action in random_placements(pos, rule, seat, stream)]
    named = {name.casefold(): diagram for name, diagram in (rule.formations or {}).items()}
    try:
        return _checked(pos, rule, seat, _read(pos, rule, seat, named.get(word, text)))
    except DesignLabError as error:
        raise BadPosition(f"{possessive(pos.players[seat])} set-up is wrong: {error}") from None


def formations(game: Game) -> list[str]:
    """The names of a game's formations."""
    rule = army_rule(game.ruleset)
    return [] if rule is None else list(rule.formations or ())


def _rule_and_placer(state: State, pos: Position) -> tuple[ArmyRule, int]:
    rule = army_rule(pos.ruleset)
    if rule is None:
        raise IllegalAction(f"{state.game.name} has no secret set-up.")
    if rule.placer(pos) < 0:
        why = "another step comes first" if pos.setting_up else "the set-up is over"
        raise IllegalAction(f"No army can be placed here: {why}.")
    return rule, rule.placer(pos)


def _in_order(state: State, set_ups: tuple[str, ...], by_player: dict[str, str]) -> list[str]:
    pos = state.position()
    waiting = pos.players[_rule_and_placer(state, pos)[1] :]
    if not set_ups and not by_player:
        return [RANDOM] * len(waiting)
    if len(set_ups) > len(waiting):
        raise IllegalAction(f"{len(set_ups)} set-ups are too many for {listed(waiting)}.")
    texts = dict(zip(map(str, waiting), set_ups, strict=False))
    names = {player.casefold(): str(player) for player in pos.players}
    for given, text in by_player.items():
        player = str(pos.players[pos.equipment.seat(names.get(given.casefold(), given))])
        if player in texts or player not in waiting:
            raise IllegalAction(f"{player} has a set-up already.")
        texts[player] = text
    for player in waiting[: len(texts)]:
        if player not in texts:
            raise IllegalAction(f"{player} sets up first. Give a set-up for {player} too.")
    return [texts[player] for player in waiting[: len(texts)]]


def random_placements(start: Position, rule: ArmyRule, seat: int, stream: Stream) -> list[Action]:
    """Placements that complete a seat's army at random."""
    for _ in range(_MOST_RANDOM_TRIES):
        pos, placed = start.copy(), []
        while actions := rule.open_placements(pos, seat):
            placed.append(actions[stream.below(len(actions))])
            placed[-1].effects[0].apply(pos)
        # Where kinds are kept to some squares, earlier pieces may fill all that one can use.
        if not rule.to_place(pos, pos.players[seat]):
            return placed
    raise BadPosition(
        f"{possessive(start.players[seat])} army does not fit on the squares that are left."
    )


def _read(pos: Position, rule: ArmyRule, seat: int, text: str) -> list[Piece]:
    text = text.replace("\ufeff", "").replace("\u200b", "").strip().strip("\"'")
    if "@" in text:
        listing = re.sub(r" ?@ ?", "@", plain(text))
        return [_placed(pos, seat, word) for word in re.split(r"[\s,;.]+", listing) if word]
    if re.search(r"[/\n\r.0-9]", text) or (rule.ranks == 1 and text.isupper()):
        return _diagram(pos, seat, text)
    raise BadPosition(
        f"there is no formation {quoted(text)}. {hint(text, [*(rule.formations or ()), RANDOM])} "
        "Placements such as 'S@c2' work too."
    )


def _placed(pos: Position, seat: int, word: str) -> Piece:
    letter, at, square = word.partition("@")
    if not at:
        raise BadPosition(f"{quoted(word)} is not a placement. Write letter@square, as in S@c2.")
    return _piece(pos, seat, letter, pos.square(square).index)


def _piece(pos: Position, seat: int, letter: str, index: int) -> Piece:
    kinds = pos.equipment.kinds
    for sort, kind in enumerate(kinds):
        if letter.casefold() in (kind.letter_of(seat).casefold(), kind.name.casefold()):
            return pos.equipment.piece(pos.equipment.code(seat, sort), index)
    letters = listed(f"{kind.letter_of(0)} ({kind.name})" for kind in kinds)
    raise BadPosition(f"{quoted(letter)} is no piece of this game. The letters are {letters}.")


def _diagram(pos: Position, seat: int, text: str) -> list[Piece]:
    grid = grid_of(pos)
    ranks = grid.ranks_of(text)
    if len(ranks) > grid.height:
        raise BadPosition(f"it has {len(ranks)} ranks, and the board only {grid.height}.")
    # A whole board is drawn the usual way up. Home ranks alone are as their owner sees them.
    turned = seat % 2 == 1 and len(ranks) < grid.height
    pieces = []
    for row, rank in enumerate(reversed(ranks)):
        if len(rank) != grid.width:
            number = grid.height - row if turned else row + 1
            raise BadPosition(f"rank {number} has {len(rank)} squares. It must have {grid.width}.")
        for column, letter in enumerate(rank):
            if letter != ".":
                at = (grid.width - 1 - column, grid.height - 1 - row) if turned else (column, row)
                pieces.append(_piece(pos, seat, letter, grid.index_at(*at)))
    return pieces


def _checked(pos: Position, rule: ArmyRule, seat: int, pieces: list[Piece]) -> list[str]:
    player, placed = pos.players[seat], []
    # A piece that is on the board already may be written again.
    already = set(pos.pieces(player))
    new = [piece for piece in pieces if piece not in already]
    problems = _miscounts(pos, rule, player, new)
    for piece in new:
        obstacle = rule.obstacle(pos, piece)
        if obstacle is None:
            pos.set_code(piece.square.index, piece.code)
            placed.append(rule.placement(piece).key)
        elif pos[piece.square] is not None or not rule.may_start(piece) or not problems:
            problems.append(obstacle)
    if problems:
        raise BadPosition("; ".join(list(dict.fromkeys(problems))[:5]) + ".")
    return placed


def _miscounts(pos: Position, rule: ArmyRule, player: str, new: list[Piece]) -> list[str]:
    problems = []
    for kind in pos.equipment.kinds:
        has = len(pos.pieces(player, kind.name)) + sum(piece.kind == kind.name for piece in new)
        wanted = rule.army.get(kind.name, 0)
        if has != wanted:
            amount = counted(has, kind.name) if has else f"no {kind.name}"
            problems.append(f"it has {amount}, and needs {wanted}")
    return problems
