"""One seeded game between bots."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from designlab.bots.bot import Bot
from designlab.bots.choice import deciding
from designlab.bots.playout import Playout
from designlab.bots.view import BotView, Past
from designlab.core.engine.actions import Action
from designlab.core.engine.events import Event, Tally
from designlab.core.errors import DesignLabError, RuleError
from designlab.core.mistakes.blame import blamed
from designlab.core.play.match import Match
from designlab.core.play.nodes import follows_the_choice_to_roll
from designlab.core.play.state import State
from designlab.core.players.outcome import Outcome
from designlab.core.slices import Slices, finished

# Few enough for a greedy bot under a notebook's rules to pause in good time.
ACTIONS_IN_A_SLICE = 16
# Where only Ctrl-C has to be heard.
ACTIONS_BETWEEN_INTERRUPTS = 1000


@dataclass
class Played:
    """One game.

    outcome: None if the game was cut off, or stopped by a fault.
    turns: how many were played, counting one that the end cut short.
    counts: of each event that a rule noted, of "capture", and of "removed by <cause>".
    actions: every roll and decision that was carried out, in order.
    end: the last state, or None after a fault.
    fault: what a rule or a bot raised.
    squares: for each event, the index of each square on which it happened, if asked for.
    cards: who drew and played which cards, as `card_uses` reads it.
    """

    outcome: Outcome | None
    turns: int
    counts: dict[str, int]
    actions: list[Action] = field(repr=False)
    end: State | None = field(repr=False)
    fault: DesignLabError | None = None
    squares: Mapping[str, Sequence[int]] | None = field(default=None, repr=False)
    cards: bytes = field(default=b"", repr=False)


def play_game(
    start: State, bots: Sequence[Bot], seed: int, max_turns: int, log: list[Event] | None = None
) -> Played:
    """Play with a bot for each seat, on the dice of `Match(start, seed)`. A log gets each event."""
    return finished(playing(start, bots, seed, max_turns, log, ACTIONS_BETWEEN_INTERRUPTS))


def playing(
    start: State,
    bots: Sequence[Bot],
    seed: int,
    max_turns: int,
    log: list[Event] | None = None,
    batch: int = ACTIONS_IN_A_SLICE,
    mapped: bool = False,
) -> Slices[Played]:
    """The same game as `play_game`, in slices."""
    game, pos = start.game, start.position()
    playout = Playout(pos, [bot.policy(game) for bot in bots], seed, max_turns)
    playout.log = log
    tally = playout.tally = Tally(mapped)
    past, fault = Past(start, playout.actions), None
    try:
        while not playout.run(batch):
            if playout.waiting_seat() < 0:
                yield
                continue
            state = State(game, pos.copy())
            if state.outcome is not None:
                pos.set_outcome(state.outcome)
                break
            bot = bots[playout.waiting_seat()]
            view = BotView(state, past.up_to_now())
            view._actions_in_turn = playout.actions_in_turn * (playout.turn == state.turn)
            playout.play((yield from deciding(bot, view, seed, len(playout.actions))))
    except Exception as error:
        fault = blamed(error)
    turns = playout.turns_since(start.turn)
    outcome, end = (None, None) if fault else (pos.outcome, State(game, pos))
    squares = tally.squares() if mapped else None
    return Played(
        outcome, turns, tally.counts(), playout.actions, end, fault, squares, tally.cards()
    )


def as_match(start: State, seed: int, actions: Iterable[Action | str]) -> Match:
    """A played game as a Match, with its cursor at the end or just before a rule's fault."""
    match = Match(start, seed)
    node, nodes = match.root, []
    for action in actions:
        try:
            node = node.after(action, seed, forced=False, joined=follows_the_choice_to_roll(node))
        except RuleError:
            break
        nodes.append(node)
    match.extend(nodes)
    return match
