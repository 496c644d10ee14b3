"""A mixed strategy: looked up for a moment of play, and put into words."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

from designlab.analysis.beliefs.observations import Observer
from designlab.analysis.solve.information_tree import History, digest
from designlab.core.engine import sealed, turns
from designlab.core.engine.position import Position
from designlab.core.errors import listed
from designlab.core.game.game import Game
from designlab.core.play.earlier_play import back_from
from designlab.core.play.nodes import Node
from designlab.core.play.state import State
from designlab.core.secrets.sight import SPECTATOR, seen_events, sees_action

# The chance of each action, by its key.
Mix = dict[str, float]
_NUMBERS = "no one two three four five six seven eight nine ten".split()  # noqa: SIM905
# How far a chance may be from the fraction that it is called.
_NEAR = 0.005


@dataclass(frozen=True, eq=False)
class Strategy:
    """Both players' mixes, as plain data.

    by_history: by the key of all that the actor has seen since one of the `roots`.
    by_position: by what they know of the position alone, for a state that has no past.
    """

    game: Game
    roots: frozenset[bytes]
    by_history: dict[tuple[int, bytes], Mix]
    by_position: dict[bytes, Mix]

    def mix(self, node: Node) -> Mix | None:
        """For the player who decides. None where the game that was solved does not lead."""
        state = node.state
        if state.game != self.game:
            return None
        if len(actions := state._legal_actions()) == 1:
            return {actions[0].key: 1.0}
        observer = Observer(state.game.ruleset, str(state.actor))
        history = None
        for each in reversed(list(back_from(node))):
            pos = each.state.position()
            if history is None:
                root = History(pos)
                history = root if root.key(observer) in self.roots else None
            elif each.action is not None:
                history = History(pos, parent=history, action=each.action, events=each.events)
        found = history and self.by_history.get((observer.seat, history.key(observer)))
        return found or self.by_position.get(position_key(state.position(), observer))


def position_key(pos: Position, observer: Observer) -> bytes:
    """It takes in the variables that are no secret, but are not drawn."""
    other = pos.copy()
    for part in observer.components:
        part.stand_in(pos, other, 0)
    return digest(observer.look(pos), other.merge_key()[:2])


def situations(game: Game, player: str, histories: list[History]) -> list[str]:
    """Words such as "with J, after check", which differ for each of a player's decisions."""
    short = [_situation(game, player, history, False) for history in histories]
    times, used, words = Counter(short), Counter[str](), []
    for history, brief in zip(histories, short, strict=True):
        text = brief if times[brief] == 1 else _situation(game, player, history, True)
        used[text] += 1
        words.append(text if used[text] == 1 else f"{text} ({used[text]})")
    return words


def _situation(game: Game, player: str, history: History, in_full: bool) -> str:
    state, line = State(game, history.pos), [history]
    while line[-1].parent is not None:
        line.append(line[-1].parent)
    public = [] if in_full else list(_facts(state, SPECTATOR, player))
    own = [fact for fact in _facts(state, player, player) if fact not in public]
    steps = [words for pair in pairwise(line[::-1]) for words in _step(*pair, player, in_full)]
    parts = [own and f"with {listed(own, most=len(own))}", steps and f"after {', '.join(steps)}"]
    return ", ".join(part for part in parts if part) or "at first"


def _facts(state: State, viewer: str, player: str) -> Iterator[str]:
    view = state.view(viewer).to_dict()
    for pile in view.get("piles", ()):
        cards = " ".join(filter(None, pile["cards"] or pile["top"]))
        if cards:
            yield cards if pile["owner"] == player else f"{pile['label'].lower()} {cards}"
    for counter in view["counters"]:
        whose = "" if counter["player"] in (None, player) else f"{counter['player']}: "
        yield f"{whose}{counter['label'].lower()} {counter['value']}"
    for row in (*view["pieces"], *view["marks"], *view.get("tokens", ())):
        if name := row.get("kind") or row.get("label"):
            yield f"{name} on {row['square']}"


def _step(before: History, after: History, player: str, in_full: bool) -> Iterator[str]:
    """Briefly: the decisions that the player saw, and the rolls and draws that everybody did."""
    pos, action, choice = before.pos, after.action, sealed.open_choice(before.pos)
    assert action is not None
    is_seen, is_roll = sees_action(pos, action, player), turns.acting_seat(pos) < 0
    if choice is None or not choice.revealed:
        if is_seen and (in_full or not is_roll or sees_action(pos, action, SPECTATOR)):
            yield f"({action.key})" if is_roll else action.key
        elif choice is None and not is_roll:
            yield "a secret choice"
    for event in seen_events(after.events, after.pos, player, is_seen):
        if event.label and (in_full or event.name == sealed.REVEALED):
            yield f"({event.label})"


def mix_in_words(mix: Mix) -> str:
    """Such as "bet one time in three, otherwise check"."""
    *rarer, usual = sorted((key for key in mix if mix[key] >= _NEAR), key=mix.__getitem__) or [""]
    if not rarer and usual:
        return f"{'always' if mix[usual] == 1 else 'nearly always'} {usual}"
    chances = [chance for chance in mix.values() if chance]
    if max(chances) - min(chances) < _NEAR:
        return f"{listed([key for key in mix if mix[key]], 'or', most=len(mix))}, equally often"
    return ", ".join([*(f"{key} {_how_often(mix[key])}" for key in rarer), f"otherwise {usual}"])


def _how_often(chance: float) -> str:
    simple = Fraction(chance).limit_denominator(len(_NUMBERS) - 1)
    if abs(simple - chance) >= _NEAR or not simple:
        return f"about {chance:.0%} of the time"
    times = "time" if simple.numerator == 1 else "times"
    return f"{_NUMBERS[simple.numerator]} {times} in {_NUMBERS[simple.denominator]}"
