"""Reasons to doubt the bots of a playtest. Its intervals cover the dice, and not these."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import TYPE_CHECKING

from designlab.bots.bot import Bot
from designlab.bots.material import random_play
from designlab.bots.memory import last_challenge
from designlab.core.engine import legality, turns
from designlab.core.errors import listed
from designlab.core.play.state import State
from designlab.experiments.results.estimates import games_of
from designlab.experiments.results.quantities import Quantity, share

if TYPE_CHECKING:
    from designlab.core.game.game import Game
    from designlab.experiments.results.results import Results
    from designlab.experiments.studies.challenge import Challenge

# A widget has a button in its place.
HOW_TO_CHALLENGE = " To find out, call .challenge()."
# Two, three, four or six sides share these evenly.
CHALLENGE_GAMES = 48
MANY_STALLED = 0.2
_GAMES_SEARCHED = 8
_TURNS_SEARCHED = 300


class Cautioned:
    """One playtest, or several side by side."""

    @property
    def cautions(self) -> list[str]:
        """Reasons to doubt the bots, and so the figures. It is empty if there are none."""
        return list(self._cautions().values())

    def challenge(
        self,
        games: int = CHALLENGE_GAMES,
        *,
        positions: int | None = None,
        seed: int | None = None,
        workers: int | None = None,
        executor: object = None,
        progress: bool = True,
    ) -> Challenge:
        """Train a bot briefly, play it against these bots, and say whether it is clearly better.

        Bots that stand up to it are no longer cautioned as unchallenged, under these rules.

        games: for each bot and variant. positions: the budget of the training.
        seed: by default the playtest's. The other arguments are those of `playtest`.

        The challenger plays from the game's start, from every side in turn. In a co-op each plays
        alone on the same dice. The bots have stood up if it clearly scores under two thirds between
        two sides, or gains under a third of a standard deviation of the points. Trainings and
        challenges are remembered until the rules change or the kernel stops.
        """
        # Experiments are made of Results.
        from designlab.experiments.studies.challenge import challenge

        return challenge(
            self._playtests(), games, positions, seed, workers, executor, progress
        ).play()

    def _playtests(self) -> Mapping[str, Results]:
        raise NotImplementedError

    def _cautions(self) -> dict[str, str]:
        return _merged(self._playtests())

    def _caution_lines(self) -> list[str]:
        return [f"Caution: {sentence}" for sentence in self.cautions]


def _cautions_of(results: Results) -> dict[str, str]:
    """A sentence for each kind of doubt that applies."""
    game, given = results.game, results.bots or ()
    bots = [bot for seat, bot in enumerate(given) if bot not in given[:seat]]
    challenges = [last_challenge(game, bot) for bot in bots]
    if results._saved_cautions is not None and not all(challenges):
        return dict(results._saved_cautions)
    if not bots or not has_choices(results.start):
        return {}
    known = [bot for bot in bots if isinstance(bot, Bot)]
    untried = [bot for bot, met in zip(bots, challenges, strict=True) if met is None]
    about_challenges = [met.caution for met in challenges if met and met.caution]
    if untried:
        alone = " With no rival to offset those, good players may do much better."
        about_challenges.append(
            f"{_the(untried)} have not been challenged on this game, so the figures may show "
            f"their mistakes and not its design.{alone * (game.equipment.sides.count == 1)}"
            f"{HOW_TO_CHALLENGE}"
        )
    found = {"stalled": _stalled(results)}
    # To ask may take solving the game, which playing it has done already.
    is_secret = bool(results.rows) and _has_private_secrets(game)
    sound = [bot for bot in known if is_secret and bot.bluffs(game)]
    if blind := [bot for bot in known if bot not in sound and bot.is_blind(game)]:
        found["blind"] = (
            f"{_the(blind)} could tell no positions apart short of the end, so most of their "
            'moves were aimless. Try bots="trained".'
        )
    if is_secret and len(sound) < len(bots):
        found["bluffing"] = (
            "Rivals keep secrets here, so the game may turn on bluffing, at which these bots are "
            "poor."
        )
    found["challenge"] = " ".join(about_challenges)
    return {kind: sentence for kind, sentence in found.items() if sentence}


def _merged(playtests: Mapping[str, Results]) -> dict[str, str]:
    """Each kind of doubt once, naming the variants if it is not the same for all."""
    by_kind: dict[str, dict[str, str]] = defaultdict(dict)
    for name, results in playtests.items():
        for kind, sentence in _cautions_of(results).items():
            by_kind[kind][name] = sentence
    found = {}
    for kind, said in by_kind.items():
        (first, sentence), *others = said.items()
        if len(said) < len(playtests) or len(set(said.values())) > 1:
            rest = listed(f"“{name}”" for name, _ in others)
            sentence = f"“{first}”: {sentence}" + f" There is doubt too in {rest}." * bool(others)
        found[kind] = sentence
    return found


def _the(bots: Iterable[Bot | str]) -> str:
    return f"The {listed(map(str, bots))} bots"


def stalls(game: Game) -> Quantity:
    """Cut off, or drawn by a rule that is there to end a game which goes nowhere."""
    rules = game.ruleset.rules
    reasons = {rule._stalled_reason() for rule in rules if hasattr(rule, "_stalled_reason")}
    return share(
        "stalled games",
        "the share of games that stall",
        lambda row: not row.finished or (row.drawn and row.reason in reasons),
    )


def _stalled(results: Results) -> str:
    ways = Counter(
        f"drawn by {row.reason}" if row.finished else "cut off"
        for row in filter(stalls(results.game).read, results.rows)
    )
    if not ways or ways.total() < MANY_STALLED * len(results):
        return ""
    return (
        f"{ways.total():,} of {games_of(len(results))} stalled ({' or '.join(sorted(ways))}). "
        "The bots may not see how to make progress, or the rules may reward waiting."
    )


def _has_private_secrets(game: Game) -> bool:
    """What is hidden from all, like a deck, gives nobody anything to bluff about."""
    rules = game.ruleset
    is_held = any(each.seen_by in ("owner", "team") for each in rules.variables.values())
    is_hidden = bool(rules.sealed or len(rules.conceal) or len(rules.conceal_action))
    return game.equipment.sides.count > 1 and (is_held or is_hidden)


def has_choices(start: State) -> bool:
    """Where the dice decide everything, any bot is as good as another."""
    with suppress(Exception):
        return (turns.acting_seat(start._pos) >= 0 and len(start.actions()) > 1) or any(
            pos.outcome is None
            and turns.acting_seat(pos) >= 0
            and len(legality.legal_actions(pos)) > 1
            for seed in range(_GAMES_SEARCHED)
            for _, pos in random_play(start, seed, _TURNS_SEARCHED)
        )
    return True
