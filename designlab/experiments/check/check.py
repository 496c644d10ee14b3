"""`dl.check`: the contract that every game must meet, tried on seeded random games."""

from __future__ import annotations

import warnings
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random

from designlab.analysis.odds.odds import odds
from designlab.bots.play_game import as_match
from designlab.core.dice.weights import doubts_of, stated_total, weights_of
from designlab.core.displayed import Displayed
from designlab.core.engine import legality, turns
from designlab.core.engine.actions import Action
from designlab.core.engine.events import Event
from designlab.core.errors import (
    BadPosition,
    DesignLabError,
    EndlessChain,
    NothingToPlay,
    RuleError,
)
from designlab.core.game import rule_identity
from designlab.core.game.game import Game
from designlab.core.game.options import Option
from designlab.core.mistakes.blame import blamed
from designlab.core.names import capitalised, counted, possessive
from designlab.core.play import nodes
from designlab.core.play.match import Match, checked_seed, starting_state
from designlab.core.play.state import CHANCE, State, carried_over
from designlab.core.secrets.sight import DESIGNER
from designlab.experiments.check.hook_watch import Finding, HookWatch, own_rules
from designlab.experiments.check.leaks import leaks
from designlab.experiments.check.outside_state import outside_values
from designlab.experiments.run.code_copy import Copier, loaded

_LONGEST_TURN = 2000
# A rule that has not fired gets this many times as many games, each as many times as long.
_MORE_GAMES, _LONGER = 3, 5
# Reading a position's text back is slow, so after a game's first actions only some are tried.
_FIRST_TEXTS, _TEXT_EVERY = 12, 7
_NAMING_A_RULE = ("exception", "state on the rule", "state outside the game", "side effect")
_KEEP_IT_IN = "Take chance from a dl.Roll, and keep what changes in variables."
# The kinds of problem that the engine itself raises.
_RAISED: dict[type, str] = {NothingToPlay: "no action", EndlessChain: "endless chain"}


@dataclass(frozen=True)
class Problem:
    """Something wrong with a game.

    kind: "exception", "odds", "doubtful dice", "own randomness", "state on the rule",
        "state outside the game", "side effect", "swallowed roll", "leaked secret",
        "same notation", "no action", "endless chain", "unreadable text", "cannot reach workers"
        or "never fires".
    match: a replay, with its cursor where the problem showed. None if it did not show in play.
    action: what was being played there, if anything.
    """

    kind: str
    message: str
    match: Match | None = field(repr=False)
    action: str | None = None

    @property
    def where(self) -> str:
        """The seed, the turn and the action at which it showed."""
        if self.match is None:
            return "at the start"
        playing = "" if self.action is None else f", playing {self.action}"
        return f"seed {self.match.seed}, turn {self.match.state.turn}{playing}"


@dataclass(frozen=True, repr=False)
class CheckReport(Displayed):
    """The `problems` that `dl.check` found. With none, it is true and so is `ok`."""

    game: Game
    problems: tuple[Problem, ...]
    games: int
    actions: int
    seed: int

    @property
    def ok(self) -> bool:
        """Whether no problem was found."""
        return not self.problems

    @property
    def sentence(self) -> str:
        """How many problems were found, and in how much play."""
        found = counted(len(self.problems), "problem") if self.problems else "No problem"
        games = counted(self.games, "random game")
        return f"{found} found in {games} ({counted(self.actions, 'action')}, seed {self.seed})."

    def __bool__(self) -> bool:
        return self.ok

    def __repr__(self) -> str:
        lines = [f"- {p.kind} ({p.where}): {p.message}" for p in self.problems]
        return "\n".join([f"{self.game.name}: {self.sentence}", *lines])


def check(
    game: Game | State | Match, games: int = 20, *, seed: int = 0, max_turns: int = 150
) -> CheckReport:
    """Play random games, from the start or from a State, and report mistakes in the rules.

    Each problem has a replay: `dl.Table(report.problems[0].match)`. A check that passes proves
    nothing about positions that its games did not reach.

    What a player can deduce from play, such as a piece's kind from how it moved, is not a leak. Nor
    is a card played face up, if it is the action's `value` or its variable is cleared as it is
    played. A built-in rule, or a subclass of one, is never reported as idle.
    """
    games = Option(1, name="games", minimum=1).checked(games)
    max_turns = Option(1, name="max_turns", minimum=1).checked(max_turns)
    checker = _Checker(game if isinstance(game, Game) else starting_state(game))
    seed = checked_seed(seed)
    seeds = [(seed + number) % 2**63 for number in range(games * (1 + _MORE_GAMES))]
    for own in seeds[:games]:
        checker.play(own, max_turns)
    if not checker.problems:
        checker.look_for_idle_rules(seeds[games:], max_turns * _LONGER)
    checker.try_sending()
    problems = tuple(checker.problems.values())
    return CheckReport(checker.given, problems, checker.games, checker.actions, seed)


class _Checker:
    def __init__(self, start: Game | State) -> None:
        self.given = start if isinstance(start, Game) else start.game
        self.state = None if isinstance(start, Game) else start
        self.game = self.given.with_rules()
        self.watch = HookWatch(self.game)
        self.problems: dict[object, Problem] = {}
        self.games = self.actions = 0
        # The game in hand.
        self.seed = 0
        self.played: list[str] = []
        self.playing: str | None = None
        self.rolls_counted: set[str] = set()

    def _start(self, game: Game) -> State:
        return game.start() if self.state is None else carried_over(self.state, game)

    def play(self, seed: int, max_turns: int) -> None:
        """One game, up to its first problem."""
        self.seed, self.played, self.playing, self.rolls_counted = seed, [], None, set()
        self.games += 1
        try:
            found = self._first_findings(Random(seed), max_turns)
        except Exception as error:
            fault = blamed(error)
            kind = _RAISED.get(type(fault), "exception")
            found = [*self.watch.findings(True)[:1], (kind, str(fault))]
        self.actions += len(self.played) + (self.playing is not None)
        for kind, message in found:
            # One mistake comes back in other words in each game, so most kinds are reported once.
            key = (kind, message.partition(": ")[0]) if kind in _NAMING_A_RULE else kind
            if key not in self.problems:
                self.problems[key] = Problem(kind, message, self._replay(), self.playing)

    def look_for_idle_rules(self, seeds: list[int], max_turns: int) -> None:
        self.watch.strict = False
        for seed in seeds:
            if self.watch.idle() and not self.problems:
                self.play(seed, max_turns)
        for rule in [] if self.problems else self.watch.idle():
            message = (
                f"{type(rule).__name__} did nothing in {counted(self.games, 'random game')}. "
                "Look at its conditions and the names of its events. If it is meant to be rare, "
                "check from a position where it should fire."
            )
            self.problems[id(rule)] = Problem("never fires", message, self._replay())

    def try_sending(self) -> None:
        if (error := _why_unsendable(self.given)) is None:
            return
        culprits = [
            f"{type(rule).__name__} uses {name}"
            for rule in own_rules(self.given.rules)
            for name, value in (
                *((f"self.{name}", value) for name, value in rule_identity.members(rule).items()),
                *((outside.name, outside.read()) for outside in outside_values(type(rule))),
            )
            if not name.startswith("self.__") and not callable(value) and _why_unsendable(value)
        ]
        message = (
            f"{culprits[0] if culprits else 'The game holds something'}, which cannot be copied "
            f"to other processes ({error}), so a long playtest would fail. Keep only plain data "
            "such as numbers and lists there, or playtest with workers=1."
        )
        self.problems["workers"] = Problem("cannot reach workers", message, None)

    def _replay(self) -> Match | None:
        # On a copy, since a rule that keeps state on itself would be changed by it.
        for actions in (self.played, []):
            with suppress(DesignLabError):
                return as_match(self._start(self.given.with_rules()), self.seed, actions)
        return None

    def _first_findings(self, random: Random, max_turns: int) -> list[Finding]:
        state = self._start(self.game)
        if self.games == 1:
            self.game.rulebook()
        if self.watch.rules and not _are_alike(state, self._start(self.game)):
            message = f"Starting the game twice gave two different positions. {_KEEP_IT_IN}"
            return self.watch.findings() or [("own randomness", message)]
        last_turn, in_this_turn = state.turn + max_turns, 0
        while state.outcome is None and state.turn < last_turn:
            strict = self.watch.strict
            if strict and (found := [*self._in_state(state), *self.watch.findings()]):
                return found
            is_due = len(self.played) < _FIRST_TEXTS or len(self.played) % _TEXT_EVERY == 0
            is_roll = state.actor == CHANCE
            action = nodes.drawn(state, self.seed) if is_roll else random.choice(state.actions())
            self.playing = action.key
            log: list[Event] = []
            after = state.advance(action, log)
            after.actions()  # So that what the hooks do in the new state is blamed on this action.
            if strict and (
                found := self.watch.findings() or [*self._in_action(action, after, random)]
            ):
                return found
            self.played.append(action.key)
            self.playing = None
            if strict and is_due and (found := [*self._in_text(after)]):
                return found
            in_this_turn = in_this_turn + 1 if after.turn == state.turn else 0
            if in_this_turn > _LONGEST_TURN:
                message = f"One turn went on for more than {_LONGEST_TURN:,} actions."
                return [("endless chain", f"{message} Give the rule that extends it a limit.")]
            state = after
        state.view(DESIGNER)
        return self.watch.findings(True)

    def _in_state(self, state: State) -> Iterator[Finding]:
        """What is wrong with a state."""
        actions = state.actions()
        for texts in ([action.key for action in actions], [str(action) for action in actions]):
            text, times = Counter(texts).most_common(1)[0]
            if times > 1:
                advice = "Give each its own target, value= or notation=."
                yield "same notation", f"{times} actions are written {text!r}. {advice}"
        if self.watch.rules:
            state.view(DESIGNER)
            pos = state.position()
            for rule in self.game.ruleset.having("evaluate"):
                rule.evaluate(pos, state.player)
        if state.actor == CHANCE:
            yield from self._at_roll(state)

    def _in_text(self, state: State) -> Iterator[Finding]:
        """Whether the text of a state that play reached gives that state back."""
        if state.outcome is not None:
            return  # Rules rightly reject a finished game as a set-up.
        text = state.text()
        try:
            read = self.game.position(text)
        except BadPosition as refusal:
            what = f"is refused. {refusal} Let reject() allow whatever play can reach."
        else:
            if read.turn == state.turn and _are_alike(read, state):
                return
            what = f"reads back as {read.text()!r}. {_KEEP_IT_IN}"
        yield "unreadable text", f"Play reached {text!r}, but that text {what}"

    def _at_roll(self, state: State) -> Iterator[Finding]:
        pos = state.position()
        step = legality.current_step(pos)
        assert step is not None
        assert step.rule is not None
        # Listing them again shows the watch what `choices` gives, even in the midst of a hook.
        turns.relist(pos)
        legality.menu(pos, step)
        given = (step.declared or step).options or self.watch.listed.get(step.key, 1)
        with warnings.catch_warnings(action="ignore"):  # play has given them already
            weights = weights_of(given)
        owner = type(step.rule).__name__
        for doubt in doubts_of(weights)[:1]:
            yield "doubtful dice", f"{possessive(owner)} roll {step.name!r} looks wrong. {doubt}"
        total = stated_total(weights)
        if total != 1:
            message = (
                f"The chances of {possessive(owner)} roll {step.name!r} sum to {float(total):.6g}."
            )
            yield "odds", f"{message} Make them sum to 1, or give whole numbers as weights."
        if step.key not in self.rolls_counted:
            self.rolls_counted.add(step.key)
            try:
                odds(state)
            except RuleError:
                raise
            except DesignLabError:
                pass  # Too many ways to count is a limit of ours, not a mistake in the rules.

    def _in_action(self, action: Action, after: State, random: Random) -> Iterator[Finding]:
        """What is wrong with playing an action."""
        state = action.state
        if self.watch.rules and not _are_alike(after, state.play(action)):
            message = f"Playing {action} twice from one position gave two different results."
            yield "own randomness", f"{message} {_KEEP_IT_IN}"
            return
        if self.game.ruleset.has_secrets():
            for message in leaks(state, action, random):
                yield "leaked secret", capitalised(message)


def _are_alike(one: State, other: State) -> bool:
    is_same = one == other and one.actions() == other.actions()
    return is_same and one.chances() == other.chances() and one.outcome == other.outcome


def _why_unsendable(value: object) -> str | None:
    try:
        loaded(Copier().copied(value))
    except Exception as error:  # a value may refuse in any way
        return str(error)
    return None
