"""A position as one line of text: the game's standard fields, then `name=value` for the rest.

A variable is `pot=3` or `frozen=d1:True,d8:True`. Where it could also hold the word "1",
the number is `#1`, and a place called 1 is `@1`.
A `#` alone is the empty word. Tokens list all their stacks, as in
`armies=Red@a1:3,Blue@b2`, or are `none`. Piles are as in `cards/text.py`. The engine's own
fields are:

turn    the turn's number, where the standard fields imply another
next    the steps to come, then `move` or `end`. Without it, the turn is yet to start.
        In a set-up they are followed by `start`, and after the `end_turn` hooks by `pass`
during  the action, or stage of the turn, that waits for a roll; `rolled` has those made so far
result  `winner:reason`, where a rule has declared the game over. Several winners have commas
        between them, and a comma alone is a loss for all. Scores may follow, as `:Ann:3,Bob:2`,
        and `*` for the winner says that they decide
turn-order  any of `out:Bob`, `skip:Cy`, `next:Ann` and `reversed`, or else `usual`
sealed-answers  those given so far to the first step in `next`, as `Ann:rock,Bob:bid+3`
"""

from __future__ import annotations

import re
from itertools import takewhile
from typing import TYPE_CHECKING
from urllib.parse import quote_plus, unquote_plus

from designlab.core.cards.piles import Pile
from designlab.core.cards.text import read_piles, write_pile
from designlab.core.engine import legality, sealed, turns
from designlab.core.engine.ruleset import ENGINE_FIELDS
from designlab.core.engine.steps import SealedChoice
from designlab.core.engine.store import (
    ACT,
    ACTED,
    BEGIN_TURN,
    DECLARED,
    END_TURN,
    ENDING,
    SET_UP,
    SETTING_UP,
    TURN,
)
from designlab.core.engine.tokens import Tokens, stack_at
from designlab.core.errors import BadPosition, DesignLabError, RuleError, hint, quoted
from designlab.core.game.layout import plain
from designlab.core.players import turn_order
from designlab.core.players.outcome import Outcome, arguments_of

if TYPE_CHECKING:
    from collections.abc import Collection

    from designlab.core.engine.actions import Action
    from designlab.core.engine.position import Position
    from designlab.core.engine.variables import Variable
    from designlab.core.game.game import Game

LONGEST_TEXT = 100_000
_NO_TOKENS = "none"
_AFTER_STEPS = {"move": 0, "end": 1, "start": SETTING_UP, "pass": ENDING}
_STAGES = {"(set-up)": SET_UP, "(turn-start)": BEGIN_TURN, "(turn-end)": END_TURN}


def write(game: Game, pos: Position) -> str:
    """The shortest text that reads back as this position."""
    standard = game.notation.write_position(pos)
    base = _standard_position(game, standard.split())
    fields = _further_fields(pos, base)
    if pos.cells[DECLARED] or not _starts_as(base, fields, pos):
        fields |= _write_agenda(pos)
    return _as_line(standard, fields)


def write_draft(game: Game, pos: Position, left_out: Collection[str]) -> str:
    """The pieces, side to move and variables, but for those left out. It need not be playable."""
    standard = game.notation.write_position(pos)
    fields = _further_fields(pos, _standard_position(game, standard.split()))
    return _as_line(standard, {k: value for k, value in fields.items() if k not in left_out})


def read_draft(game: Game, text: str, *, foreign: bool = False) -> Position:
    """The pieces, side to move and variables of a text, with no turn begun and nothing judged."""
    standard, fields = _split(game, text, foreign)
    pos = _standard_position(game, standard)
    _read_variables(pos, fields)
    return pos


def read(game: Game, text: str, *, foreign: bool = False, judged: bool = True) -> Position:
    """The position that the text describes. `foreign` drops what only another game knows.

    One that play reached is not `judged`: no rule may reject it.
    """
    standard, fields = _split(game, text, foreign)
    try:
        pos = _standard_position(game, standard)
        _read_variables(pos, fields)
        is_setting_up = fields.get("next", "").lower().endswith(",start")
        if judged and "result" not in fields and not is_setting_up:
            _check_playable(pos)
        if "next" in fields or "result" in fields or "sealed-answers" in fields:
            _read_agenda(pos, fields, foreign, judged)
        else:
            _start_turn(pos, fields)
    except (BadPosition, RuleError):
        raise
    except DesignLabError as error:
        raise BadPosition(str(error)) from error
    return pos


def _split(game: Game, text: str, foreign: bool) -> tuple[list[str], dict[str, str]]:
    """The standard fields, and the named ones."""
    if not isinstance(text, str):
        raise BadPosition(f"A position is given as text, not as {quoted(text)}.")
    if len(text) > LONGEST_TEXT:
        raise BadPosition(f"A position's text may have at most {LONGEST_TEXT:,} characters.")
    words, typed = _tidy_words(text), text.split()
    standard = list(takewhile(lambda word: "=" not in word, typed))
    # Tidying would spoil a piece written × or a player called "Jr,".
    if standard != words[: len(standard)] and _is_as_written(game, standard):
        words = standard + _tidy_words(" ".join(typed[len(standard) :]))
    words = _with_card_names_whole(game, words)
    fields = _named_fields(game, [word for word in words if "=" in word], foreign)
    return [word for word in words if "=" not in word], fields


def _with_card_names_whole(game: Game, words: list[str]) -> list[str]:
    """People type `hand=Ann:Old King`, where the text itself has `Old+King`."""
    dealer = game.ruleset.dealer
    if dealer is None:
        return words
    piles = {pile.name.casefold() for pile in dealer.piles}
    later = {part for card in dealer.deck.distinct for part in card.name.casefold().split()[1:]}
    groups: list[list[str]] = []
    for word in words:
        goes_on = "=" not in word and re.split("[,/*@]", word.casefold())[0] in later
        if goes_on and groups and groups[-1][0].casefold().partition("=")[0] in piles:
            groups[-1].append(word)
        else:
            groups.append([word])
    return ["+".join(group) for group in groups]


def _tidy_words(text: str) -> list[str]:
    return re.sub(r" ?([=,:/]) ", r"\1", plain(text).strip("\"' ").replace(" =", "=")).split()


def _is_as_written(game: Game, standard: list[str]) -> bool:
    try:
        return game.notation.write_position(_standard_position(game, standard)).split() == standard
    except BadPosition:
        return False


def _further_fields(pos: Position, base: Position) -> dict[str, str]:
    fields = {} if base.turn == pos.turn else {"turn": str(pos.turn)}
    for name, variable in pos.ruleset.variables.items():
        if changes := _write_variable(variable, pos, base):
            fields[name] = changes
    if pos.order() != base.order():
        fields["turn-order"] = _write_order(pos)
    return fields


def _write_order(pos: Position) -> str:
    order, parts = pos.order(), []
    for seat, player in enumerate(pos.players):
        holds = {
            "out": pos.is_out(seat),
            "skip": order & turn_order.skip_bit(seat),
            "next": turn_order.chosen(order) == seat,
        }
        parts += [f"{word}:{_escape(player)}" for word in holds if holds[word]]
    return ",".join(parts + ["reversed"] * bool(order & turn_order.REVERSED)) or "usual"


def _read_order(pos: Position, text: str) -> None:
    order = 0
    for part in filter(None, text.split(",")):
        word, _, name = (unquote_plus(piece) for piece in part.partition(":"))
        word = word.lower()
        if word in ("out", "skip", "next"):
            seat = pos.equipment.seat(_in_any_case(name, pos.equipment.sides.players))
            if word == "next":
                order = turn_order.with_chosen(order, seat)
            else:
                order |= turn_order.out_bit(seat) if word == "out" else turn_order.skip_bit(seat)
        elif word == "reversed":
            order |= turn_order.REVERSED
        elif word != "usual":
            raise BadPosition(
                f"turn-order= takes out:, skip: or next: with a player, or reversed, "
                f"not {quoted(part)}."
            )
    pos.write(pos.ruleset.order, order)


def _write_result(outcome: Outcome) -> str:
    (first, reason), keywords = arguments_of(outcome)
    scores = first if isinstance(first, dict) else keywords.get("scores")
    if isinstance(first, list):
        who = ",".join(map(_escape, first)) or ","
    else:
        who = "*" if first is scores is not None else _escape(first or "").replace("*", "%2A")
    text = f"{who}:{_escape(reason)}"
    if isinstance(scores, dict):
        text += ":" + ",".join(f"{_escape(name)}:{_escape(n)}" for name, n in scores.items())
    return text


def _read_result(text: str) -> Outcome:
    who, _, rest = text.partition(":")
    reason, _, listing = rest.partition(":")
    pairs = [[unquote_plus(piece) for piece in part.split(":")] for part in listing.split(",")]
    try:
        scores = {name: float(points) for name, points in pairs}
    except ValueError:
        # With no scores, a reason that someone typed may hold a colon.
        return Outcome(_winners_in(who), unquote_plus(rest))
    if who == "*":
        return Outcome(scores, unquote_plus(reason))
    return Outcome(_winners_in(who), unquote_plus(reason), scores=scores)


def _winners_in(who: str) -> object:
    names = [unquote_plus(name) for name in who.split(",") if name]
    return names if "," in who else next(iter(names), None)


def _as_line(standard: str, fields: dict[str, str]) -> str:
    named = [f"{n if n.isidentifier() else _escape(n)}={value}" for n, value in fields.items()]
    # A reader drops quotation marks from around the text.
    return " ".join([standard, *(re.sub("'$", "%27", field) for field in named)])


def _standard_position(game: Game, standard: list[str]) -> Position:
    """The pieces of the standard fields, amid whatever else the rules set up."""
    pos = turns.laid_out(game.ruleset)
    for piece in pos.pieces():
        pos.set_code(piece.square.index, 0)
    game.notation.read_position(pos, standard)
    return pos


def _starts_as(base: Position, fields: dict[str, str], pos: Position) -> bool:
    if pos.suspended is not None and pos.suspended.stage != BEGIN_TURN:
        return False
    _read_variables(base, fields)
    try:
        _start_turn(base, fields)
    except Exception:  # The turn has begun once already, and its hooks need not bear a second time.
        return False
    # An outcome may rest on the history, which no text holds.
    return base.merge_key()[:2] == pos.merge_key()[:2] and base.turn == pos.turn


def _start_turn(pos: Position, fields: dict[str, str]) -> None:
    turn = pos.cells[TURN]
    turns.run_from(pos, BEGIN_TURN, None, [])
    if fields and pos.suspended is None:
        if pos.cells[TURN] != turn:
            # That turn ended as it began, so its order of play has been used up.
            fields = {name: value for name, value in fields.items() if name != "turn-order"}
        # The fields give values as they stand, not as they were before the turn's hooks ran.
        _read_variables(pos, fields)
        if not pos.cells[DECLARED]:
            pos.set_outcome(None)
            turns.judge(pos)


def _check_playable(pos: Position) -> None:
    if pos.out() and len(pos.sides_in()) < min(2, pos.equipment.sides.count):
        raise BadPosition("This position cannot be played: too few players are still in.")
    for rule in pos.ruleset.having("reject"):
        if reason := rule.reject(pos):
            said = reason if isinstance(reason, str) else f"{rule.title()} rejects it"
            raise BadPosition(f"This position cannot be played: {said.rstrip('.')}.")


def _named_fields(game: Game, words: list[str], foreign: bool) -> dict[str, str]:
    known = [*ENGINE_FIELDS, *game.ruleset.variables]
    fields: dict[str, str] = {}
    for word in words:
        typed, _, value = word.partition("=")
        name = typed if typed in known else unquote_plus(typed)
        # Another game's `Score` is not this one's `score`.
        if foreign and name not in known:
            continue
        name = _in_any_case(name, known)
        if name not in known:
            raise BadPosition(f"{game.name} has no field {quoted(name)}. {hint(name, known)}")
        if name in fields:
            raise BadPosition(f"The field {name!r} is given twice. Join its parts with commas.")
        fields[name] = value
    return fields


def _in_any_case(typed: str, names: Collection[str]) -> str:
    """The name that was typed, or else one that differs only in case."""
    if typed in names:
        return typed
    return next((name for name in names if name.casefold() == typed.casefold()), typed)


def _escape(value: object) -> str:
    return quote_plus(str(value), safe="*@()'#>")


def _write_tokens(tokens: Tokens, pos: Position, base: Position) -> str:
    indexes = range(pos.equipment.owner_count * pos.size)
    counts = [tokens.get(pos, index) for index in indexes]
    if counts == [tokens.get(base, index) for index in indexes]:
        return ""
    stacks = [
        "@".join(quote_plus(str(name)) for name in stack_at(pos.equipment, index))
        + (f":{count}" if count > 1 else "")
        for index, count in enumerate(counts)
        if count
    ]
    return ",".join(stacks) or _NO_TOKENS


def _read_tokens(tokens: Tokens, pos: Position, text: str) -> None:
    tokens.clear(pos)
    for part in () if text.lower() == _NO_TOKENS else filter(None, text.split(",")):
        stack = re.fullmatch(r"([^@]+)@([^:]+)(?::([0-9]{1,18}))?", part)
        if stack is None:
            example = f"{quote_plus(pos.player)}@{quote_plus(pos.squares[0].name)}:3"
            raise BadPosition(f"{tokens.name}= takes stacks such as {example}, not {quoted(part)}.")
        side = _in_any_case(unquote_plus(stack[1]), [str(name) for name in pos.equipment.owners])
        index = tokens.index_of(pos, (unquote_plus(stack[2]), side))
        tokens.set_value_at(pos, index, tokens.get(pos, index) + int(stack[3] or 1))


def _write_variable(variable: Variable, pos: Position, base: Position) -> str:
    if isinstance(variable, Tokens):
        return _write_tokens(variable, pos, base)
    if isinstance(variable, Pile):
        return write_pile(variable, pos, base)
    codec = variable.codec
    assert codec is not None
    return ",".join(
        (f"{_escape(key)}:" if key else "") + _escape(codec.spelling(variable.get(pos, index)))
        for index, key in enumerate(variable.keys(pos.equipment))
        if variable.get(pos, index) != variable.get(base, index)
    )


def _read_variables(pos: Position, fields: dict[str, str]) -> None:
    if "turn" in fields:
        if not re.fullmatch(r"[1-9][0-9]{0,8}", fields["turn"]):
            raise BadPosition(f"turn= takes a number from 1, not {quoted(fields['turn'])}.")
        pos.write(TURN, int(fields["turn"]))
    if "turn-order" in fields:
        _read_order(pos, fields["turn-order"])
    if pos.ruleset.dealer is not None:
        read_piles(pos.ruleset.dealer, pos, fields)
    for name, variable in pos.ruleset.variables.items():
        if name not in fields or isinstance(variable, Pile):
            continue
        if isinstance(variable, Tokens):
            _read_tokens(variable, pos, fields[name])
            continue
        assert variable.codec is not None
        keys = dict.fromkeys(variable.keys(pos.equipment))
        for part in filter(None, fields[name].split(",")):
            key, colon, value = (unquote_plus(piece) for piece in part.partition(":"))
            if "" in keys:
                key, value = "", unquote_plus(part)
            elif not colon:
                value = "true" if variable.codec.is_flag else "1"
            index = variable.index_of(pos, _in_any_case(key, keys))
            parsed = variable.codec.parse(value)
            if isinstance(variable.initial, int) and not isinstance(parsed, int):
                _refuse_unless_storable(variable, parsed)
            variable.set_value_at(pos, index, parsed)


def _refuse_unless_storable(variable: Variable, value: object) -> None:
    assert variable.codec is not None
    try:
        variable.codec.encode(value)
    except DesignLabError:
        wanted = "True or False" if variable.codec.is_flag else "a whole number"
        raise BadPosition(f"{variable.name}= takes {wanted}, not {quoted(value)}.") from None


def _write_agenda(pos: Position) -> dict[str, str]:
    steps = []
    pending = pos.pending
    while pending is not None:
        is_usual = pending.seat == pos.mover() and not isinstance(pending.step, SealedChoice)
        decider = "" if is_usual else f":{_escape(pos.players[pending.seat])}"
        steps.append(_escape(pending.step.key) + decider)
        pending = pending.below
    then = next(word for word, acted in _AFTER_STEPS.items() if acted == pos.cells[ACTED])
    fields = {"next": ",".join([*steps, then])}
    if pos.pending is not None and (seats := sealed.answered(pos)):
        keys = {pos.players[s]: sealed.answer_of(pos, pos.pending.step, s).key for s in seats}
        fields["sealed-answers"] = ",".join(f"{_escape(p)}:{_escape(k)}" for p, k in keys.items())
    if (waiting := pos.suspended) is not None:
        stages = {stage: name for name, stage in _STAGES.items()}
        during = stages[waiting.stage] if waiting.action is None else waiting.action.key
        fields["during"] = _escape(during)
        if waiting.answers:
            fields["rolled"] = ",".join(_escape(answer.key) for answer in waiting.answers)
    if pos.outcome is not None and pos.cells[DECLARED]:
        fields["result"] = _write_result(pos.outcome)
    return fields


def _read_agenda(pos: Position, fields: dict[str, str], foreign: bool, judged: bool) -> None:
    steps = pos.ruleset.steps
    for part in reversed(fields.get("next", "move").split(",")):
        name, _, player = (unquote_plus(piece) for piece in part.partition(":"))
        if (step := pos.ruleset.step_named(name)) is not None:
            pos.push(step, player or None)
        elif name.lower() in _AFTER_STEPS:
            pos.write(ACTED, _AFTER_STEPS[name.lower()])
        elif not foreign:
            raise BadPosition(f"There is no step {quoted(name)}. {hint(name, [*steps, 'move'])}")
    if not foreign or sealed.open_choice(pos) is not None:
        for part in filter(None, fields.get("sealed-answers", "").split(",")):
            _read_answer(pos, part)
    if "result" in fields:
        pos.declare(_read_result(fields["result"]))
    elif "during" in fields:
        _resume(pos, fields, foreign)
    elif pos.setting_up and pos.pending is None:
        pos.write(ACTED, 0)
        if judged:
            _check_playable(pos)
        turns.run_from(pos, BEGIN_TURN, None, [])
    elif pos.pending is None and (pos.acted or pos.is_out(pos.mover())):
        turns.run_from(pos, END_TURN, None, [])
    else:
        turns.judge(pos)
        if not pos.equipment.sides.is_duel and turns.drops_out(pos):
            turns.run_from(pos, END_TURN, None, [])


def _read_answer(pos: Position, text: str) -> None:
    name, _, key = (unquote_plus(piece) for piece in text.partition(":"))
    seat = pos.equipment.seat(_in_any_case(name, pos.equipment.sides.players))
    step = sealed.open_choice(pos)
    if step is None or sealed.unanswered(pos)[0] == seat:
        raise BadPosition(
            f"{name} has a sealed answer, so next= must start with that choice, for a player who "
            "has yet to answer."
        )
    legal = {action.key: action for action in sealed.options(pos, step, seat)}
    answer = legal.get(_in_any_case(key, legal)) or legal.get(f"{step.name} {key}")
    if answer is None:
        raise BadPosition(f"{name} cannot answer {quoted(key)} here. {hint(key, legal)}")
    sealed.seal(pos, seat, answer)


def _resume(pos: Position, fields: dict[str, str], foreign: bool) -> None:
    during = unquote_plus(fields["during"])
    if during in _STAGES:
        turns.run_from(pos, _STAGES[during], None, [])
    else:
        turns.run_from(pos, ACT, _legal_action(pos, during), [])
    for answer in filter(None, fields.get("rolled", "").split(",")):
        if foreign and pos.suspended is None:
            break
        turns.apply(pos, _legal_action(pos, unquote_plus(answer)))


def _legal_action(pos: Position, key: str) -> Action:
    legal = {action.key: action for action in legality.legal_actions(pos)}
    if key not in legal:
        raise BadPosition(f"{quoted(key)} cannot happen in this position. {hint(key, legal)}")
    return legal[key]
