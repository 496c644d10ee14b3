"""What many games say: a row for each, and the estimates drawn from the rows."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy
from dataclasses import replace
from operator import attrgetter
from os import PathLike
from typing import Any

from designlab.bots.bot import Bot
from designlab.bots.choice import as_bot
from designlab.bots.play_game import Played, as_match, playing
from designlab.bots.self_taught import trainee
from designlab.core.browser import data_frame
from designlab.core.displayed import Displayed
from designlab.core.engine.events import Event
from designlab.core.errors import DesignLabError, hint, listed, quoted
from designlab.core.game.game import Game
from designlab.core.game.game_differences import unseen_difference, usual_game
from designlab.core.play.match import Match, starting_state
from designlab.core.play.ratings import BEST, WORST
from designlab.core.play.state import State, carried_over
from designlab.core.players.outcome import has_payoffs, to_data
from designlab.core.slices import Slices, finished
from designlab.experiments.results import quantities, tables
from designlab.experiments.results.card_figures import CardFigures, card_figures
from designlab.experiments.results.cautions import Cautioned
from designlab.experiments.results.estimates import Estimate, games_of
from designlab.experiments.results.fixed_rows import fixed_rows
from designlab.experiments.results.heat_map import HeatMap
from designlab.experiments.results.measures import MeasuresLike, as_measures
from designlab.experiments.results.quantities import Quantity
from designlab.experiments.results.rows import (
    Row,
    details_of,
    result_words,
    row_of,
    squares_of,
    winner_and_reason,
)
from designlab.experiments.run.plan import MOST_GAMES, Start, checked_count, rotated


class NoSuchName(DesignLabError, KeyError):
    __str__ = DesignLabError.__str__


class _UnknownLength(DesignLabError, TypeError):
    pass


class _ByName(dict[str, Any]):
    def __missing__(self, name: str) -> Any:
        raise NoSuchName(f"These games have no {quoted(name)}. {hint(name, self)}")


class Results(Cautioned, Displayed):
    """The results of many games. Each figure is an Estimate, with its 95% interval.

    `dl.playtest` gives them, and `Results.from_matches` takes games that people played. `len()`
    counts the games.

    rows: a Row for each game.
    bots: one for each seat. Names alone will do, but cannot replay. None where people played.
    asked: how many games were asked for, if the run may have been stopped early.
    matches: recorded games, by their rows' numbers.

    A game is kept as its seed and summary, and `match` plays it again. The first 2,000 games, or
    100 if all the bots are random, also keep their squares, and `heat_map(event, games=n)` replays
    more. An unfinished game counts in `length` as far as it went.
    """

    def __init__(
        self,
        start: Start,
        rows: Iterable[Row],
        *,
        bots: Sequence[Bot | str] | None = None,
        seed: int | None = None,
        max_turns: int | None = None,
        asked: int | None = None,
        matches: Mapping[int, Match] | None = None,
    ) -> None:
        self.start = starting_state(start)
        self.game = self.start.game
        self._sides = sides = self.game.equipment.sides
        given = sorted(rows, key=attrgetter("number"))
        for winner in {row.winner for row in given}:
            if winner is not None and str(winner) not in self._all_names():
                raise DesignLabError(
                    f"{quoted(winner)} does not play {self.game.name}. "
                    f"{hint(winner, self._all_names())}"
                )
        self.rows: tuple[Row, ...] = fixed_rows(given, sides)
        self.bots = None if bots is None else tuple(bots)
        self.seed = seed
        self.max_turns = max_turns
        self.asked = len(self.rows) if asked is None else asked
        self._matches = {number: match._copy() for number, match in (matches or {}).items()}
        self._is_selection = False
        self._saved_cautions: Mapping[str, str] | None = None

    @classmethod
    def from_matches(cls, matches: Iterable[Match], measures: MeasuresLike = None) -> Results:
        """The results of recorded games, such as those that people played."""
        given = list(matches) if isinstance(matches, Iterable) else [matches]
        if not given or not all(isinstance(match, Match) for match in given):
            raise DesignLabError(f"A list of Matches is needed here, not {quoted(given)}.")
        functions, game = as_measures(measures), given[0].game
        if any(match.game != game for match in given):
            game = usual_game(game)
        for number, match in enumerate(given):
            if game not in (match.game, usual_game(match.game)):
                raise DesignLabError(
                    f"Match {number} is of {match.game!r}, but the first is of {given[0].game!r}."
                    f"{unseen_difference(match.game, given[0].game)} For games that differ, "
                    "make one Results for each, and set them side by side with dl.compare."
                )
        rows = [row_of(number, match, functions) for number, match in enumerate(given)]
        return cls(start_of(given[0], game), rows, matches=dict(enumerate(given)))

    @property
    def matches(self) -> dict[int, Match]:
        """A copy of each recorded game, by its row's number."""
        return {
            n: self._matches[n]._copy() for row in self.rows if (n := row.number) in self._matches
        }

    def __len__(self) -> int:
        return len(self.rows)

    def _playtests(self) -> Mapping[str, Results]:
        return {"": self}

    @property
    def wins(self) -> dict[str, Estimate]:
        """The share of all the games that each player, team or neutral side won, alone or not."""
        names = self._all_names()
        return _ByName({name: self._estimate(quantities.wins(name, self._sides)) for name in names})

    @property
    def losses(self) -> Estimate:
        """The share of games that every player lost."""
        return self._estimate(quantities.losses(self._sides))

    @property
    def points(self) -> dict[str, Estimate]:
        """Each player's and team's mean points, in the games that gave any."""
        names = [name for name in self._all_names() if name != self._sides.neutral]
        names = names if any(row.points for row in self.rows) else []
        return _ByName({n: self._estimate(quantities.points(n, self._sides)) for n in names})

    @property
    def draws(self) -> Estimate:
        """The share of games that were drawn. A loss for all is no draw."""
        return self._estimate(quantities.DRAWS)

    @property
    def unfinished(self) -> Estimate:
        """The share of games that were cut off at `max_turns`."""
        return self._estimate(quantities.UNFINISHED)

    @property
    def endings(self) -> dict[str, Estimate]:
        """The share of games that ended for each reason, the commonest first."""
        return _ByName({q.name: self._estimate(q) for q in self._endings()})

    @property
    def length(self) -> Estimate:
        """The mean number of turns. An unfinished game counts as far as it went."""
        return self._estimate(quantities.LENGTH)

    @property
    def events(self) -> dict[str, Estimate]:
        """How many times a game each named event happens, in the games whose events are known."""
        return _ByName({q.name: self._estimate(q) for q in self._events()})

    @property
    def cards(self) -> dict[str, CardFigures]:
        """For each card, its `draws` and `plays` a game, and how often its player won."""
        return _ByName(card_figures(self.game, self.rows))

    @property
    def measures(self) -> dict[str, Estimate]:
        """The mean of each of the designer's measures."""
        return _ByName({q.name: self._estimate(q) for q in self._measures()})

    @property
    def rating(self) -> Estimate:
        """The mean rating, from 1 to 5, of the games that people rated. Each game counts once."""
        mean = self._estimate(quantities.RATING)
        if mean.games < 2:
            return mean
        return replace(mean, low=max(mean.low, WORST), high=min(mean.high, BEST))

    def score(self, who: str | Bot | Callable[..., object] | None = None) -> Estimate:
        """A player's, a team's or a bot's share of wins in the finished games. A draw is shared.

        By default, the score of the player who is first to move. A bot is given by its name, or as
        it was given to the playtest.
        """
        if isinstance(who, Bot) or callable(who):
            who = str(as_bot(who))
        return self._estimate(self._score(who))

    def where(self, test: Callable[[Row], object] | None = None, **columns: Any) -> Results:
        """Some of the games, as in `where(winner="White")` or `where(lambda g: g.turns < 20)`."""
        for name in columns:
            if name not in Row._fields:
                known = hint(name, ("winner", "reason", "turns", "seed"))
                raise DesignLabError(f"A game has no {name!r}. {known}")
        if test is not None and not callable(test):
            raise DesignLabError(f"{quoted(test)} is not a function. Try where(winner=...).")
        if columns.get("winner") is not None:
            columns["winner"] = self._sides.name_of(columns["winner"])
        some = copy(self)
        rows = (r for r in self.rows if all(getattr(r, k) == v for k, v in columns.items()))
        some.rows = tuple(row for row in rows if test is None or _passes(test, row))
        some.asked, some._is_selection = len(some.rows), True
        return some

    def match(self, number: int) -> Match:
        """One game, to step through: a copy of its record, or played again from its seed."""
        return finished(self._replaying(number))

    def heat_map(self, event: str = "move", games: int | None = None) -> HeatMap:
        """Where an event happens. The first games keep their squares; `games` replays more."""
        # With no events anywhere, the first row's replay gives the error.
        able = [row for row in self.rows if row.has_counts] or list(self.rows)
        if games is None:
            rows = [row for row in able if row.squares is not None]
            rows = rows or [self._mapped(row) for row in able[:100]]
        else:
            rows = [self._mapped(row) for row in able[: checked_count("games", games, MOST_GAMES)]]
        known = sorted({name for row in rows for name in row.squares or ()})
        if event not in known:
            raise DesignLabError(f"No {quoted(event)} happened on a square. {hint(event, known)}")
        return HeatMap(self.start, event, rows, self._source(len(rows)))

    def to_pandas(self) -> Any:
        """A row a game: winner, reason, turns, seed, the count of each event, and the measures.

        `result` and each one's points are there if the winner does not say it all.
        Pooled games also have the `file` that each came from, and any `rating` and `remarks`.
        What is not known is NaN.
        """
        return data_frame(self._columns()).set_index("game")

    def to_csv(self, path: str | PathLike[str] | None = None) -> str | None:
        """Write a row for each game as CSV, or give it as text if there is no path."""
        return tables.write_csv(self._columns(), path)

    def _extended(self, more: Results) -> Results:
        """With the games of a run that went on from this one."""
        whole = copy(more)
        whole.rows, whole.asked = self.rows + more.rows, len(self) + more.asked
        return whole

    def _estimate(self, quantity: Quantity) -> Estimate:
        return quantity.sample(self.rows).estimate()

    def _endings(self) -> list[Quantity]:
        reasons = Counter(row.reason for row in self.rows)
        return [quantities.ending(reason) for reason, _ in reasons.most_common()]

    def _events(self) -> list[Quantity]:
        names = {name for row in self.rows for name in row.counts}
        return [quantities.event(name) for name in sorted(names)]

    def _measures(self) -> list[Quantity]:
        is_truth: dict[str, bool] = {}
        for row in self.rows:
            for name, value in row.measures.items():
                is_truth[name] = is_truth.get(name, True) and isinstance(value, bool)
        return [quantities.measure(name, truth) for name, truth in is_truth.items()]

    def _all_names(self) -> list[str]:
        sides = self._sides
        return [*self.game.players, *dict(sides.teams), *filter(None, [sides.neutral])]

    def _outcomes(self) -> list[Quantity]:
        """Who won, as a report lists it."""
        sides, rows = self._sides, self.rows
        shown = [
            quantities.wins(name, sides) for name in filter(None, (*sides.names, sides.neutral))
        ]
        lost = quantities.losses(sides, with_neutral_wins=False)
        if sides.count == 1 and any(row.details and has_payoffs(row.details) for row in rows):
            # With no rival, a score is neither a win nor a loss.
            others = [*shown[1:], lost, quantities.DRAWS, quantities.UNFINISHED]
            return [quantity for quantity in others if any(map(quantity.read, rows))]
        shown += [lost] * any(map(lost.read, rows))
        shown += [quantities.DRAWS] * (sides.count > 1 or any(row.drawn for row in rows))
        return [*shown, quantities.UNFINISHED]

    def _points(self) -> list[Quantity]:
        """Each side's points, and then those of team-mates who score for themselves."""
        named = {
            name
            for row in self.rows
            if row.details
            for name in to_data(row.details).get("scores", ())
        }
        names = [*self._sides.names, *(p for p in self.game.players if p in named)] if named else []
        return [quantities.points(name, self._sides) for name in dict.fromkeys(names)]

    def _score(self, who: str | None) -> Quantity:
        sides, bots = self._sides, self._bot_sides()
        who = sides.name_of(self.start.player) if who is None else who
        if who in self.game.players or who in sides.names:
            return quantities.score(who, sides, sides.number(who))
        if who in bots:
            return quantities.score(who, sides, bots[who], follows_bot=True)
        if who in self._bot_names():
            raise DesignLabError(
                f"The bot {quoted(who)} played for more than one side, so it has no one score. "
                f"Ask for a player's, as in score({self.game.players[0]!r})."
            )
        known = [*self.game.players, *dict(sides.teams), *bots]
        raise DesignLabError(f"No one seat is {quoted(who)}. {hint(who, known)}")

    def _bot_sides(self) -> dict[str, int]:
        """The side on which each bot starts, if it plays for only one."""
        found: dict[str, set[int]] = {}
        for seat, name in enumerate(self._bot_names()):
            found.setdefault(name, set()).add(self._sides.of_seat[seat])
        return {name: min(sides) for name, sides in found.items() if len(sides) == 1}

    def _bot_names(self) -> list[str]:
        return [str(bot) for bot in self.bots or ()]

    def _line_up(self) -> list[str]:
        """Each side's bots."""
        seats = list(zip(self._bot_names(), self._sides.of_seat, strict=False))
        return [
            " with ".join(dict.fromkeys(name for name, own in seats if own == side))
            for side in range(self._sides.count)
        ]

    def _is_swapped(self) -> bool:
        return any(row.rotation for row in self.rows)

    def _columns(self, events: Sequence[Quantity] = ()) -> tables.Columns:
        rows, names, players = self.rows, self._bot_names(), self.game.players
        columns: tables.Columns = {"game": [row.number for row in rows]}
        for name in ("winner", "reason", "turns", "seed"):
            columns[name] = [getattr(row, name) for row in rows]
        if any(row.details for row in rows):
            columns["result"] = [result_words(row) for row in rows]
            columns |= {each.name: list(map(each.read, rows)) for each in self._points()}
        if any(row.training is not None for row in rows):
            columns["training"] = [row.training for row in rows]
        if any(row.file is not None for row in rows):
            columns["file"] = [row.file for row in rows]
        if any(row.ratings for row in rows):
            columns["rating"] = [quantities.RATING.read(row) for row in rows]
            columns["remarks"] = [_remarks(row) for row in rows]
        if len(set(names)) > 1:
            seated = [rotated(names, by, self._sides) for by in range(self._sides.count)]
            for seat, player in enumerate(players):
                columns[f"{player} bot"] = [seated[row.rotation][seat] for row in rows]
        for kind, group in (("measure", self._measures()), ("count", events or self._events())):
            for quantity in group:
                name = f"{quantity.name} ({kind})" if quantity.name in columns else quantity.name
                columns[name] = [quantity.read(row) for row in rows]
        return columns

    def _row(self, number: int) -> Row:
        for row in self.rows:
            if row.number == number:
                return row
        numbers = listed(row.number for row in self.rows)
        raise DesignLabError(f"There is no game {quoted(number)}. These are numbered {numbers}.")

    def _replaying(self, number: int) -> Slices[Match]:
        row = self._row(number)
        if row.number in self._matches:
            return self._matches[row.number]._copy()
        played = yield from self._playing(row, None)
        return as_match(self.start, row.seed or 0, played.actions)

    def _mapped(self, row: Row) -> Row:
        if row.squares is not None:
            return row
        log: list[Event] = []
        finished(self._playing(row, log))
        return row._replace(squares=squares_of(log))

    def _can_replay(self, row: Row) -> bool:
        has_bots = self.bots is not None and all(isinstance(bot, Bot) for bot in self.bots)
        return has_bots and row.seed is not None and row.turns is not None

    def _playing(self, row: Row, log: list[Event] | None) -> Slices[Played]:
        if not self._can_replay(row):
            raise DesignLabError(
                f"Only the result of game {row.number} was kept. To replay a game takes its "
                "recorded match, or its seed and its bots."
            )
        own, number, taught = (
            [b for b in self.bots or () if isinstance(b, Bot)],
            row.training or 0,
            {},
        )
        for regimens in filter(None, (bot.regimens() for bot in own)):
            regimen = regimens[number % len(regimens)]
            taught[regimen] = yield from trainee(self.game, regimen).slices()
        bots = rotated([b.after_training(number, taught) for b in own], row.rotation, self._sides)
        cap = self.max_turns or (row.turns or 0) + 1
        played = yield from playing(self.start, bots, row.seed or 0, cap, log)
        winner, _ = winner_and_reason(played.outcome)
        again = winner, details_of(played.outcome), played.turns
        if played.fault or again != (row.winner, row.details, row.turns):
            raise DesignLabError(
                f"Game {row.number} does not play as it did. Either a rule or a bot has changed, "
                "or one keeps a memory of its own or draws from `random`, not from its `rng`."
            ) from played.fault
        return played

    def _source(self, games: int | None = None) -> str:
        """Where the figures come from: the number of games, the bots and the seed."""
        count, names = games_of(len(self) if games is None else games), self._bot_names()
        if games is None and len(self) < self.asked:
            count += f" of {self.asked:,}"
        if self._is_selection:
            count = f"a selection of {count}"
        if not names:
            # A file cannot vouch for who played: its rows may be bots', or made up.
            return count.replace(" game", " pooled game")
        bots = f"{names[0]} bots" if len(set(names)) == 1 else " against ".join(self._line_up())
        swapped = ", seats swapped" if self._is_swapped() else ""
        return f"{count}, {bots}{self._trainings()}{swapped}" + (
            "" if self.seed is None else f", seed {self.seed}"
        )

    def _trainings(self) -> str:
        count = len({row.training for row in self.rows})
        return f" (intervals cover {count} trainings)" * (count > 1)

    def __repr__(self) -> str:
        headings = {
            "draws": "Draws",
            "unfinished": "Unfinished",
            "everyone loses": "Everyone loses",
            "nobody wins": "Nobody wins",
        }
        shown = (*self._outcomes(), *self._points())
        figures = {headings.get(q.name, q.name): self._estimate(q) for q in shown}
        if self._is_swapped():
            bots = [name for name in self._bot_sides() if name not in self.game.players]
            figures |= {f"Score of {name}": self.score(name) for name in bots}
        figures |= {"Turns": self.length} | self.measures
        figures |= {"Rating": self.rating} if self.rating.games else {}
        width = max(map(len, figures))
        heading = f"{self.game.name}: estimated from {self._source()}, with 95% intervals"
        lines = (
            f"  {name:{width}}  {e}" + f", {games_of(e.games)}" * (0 < e.games < len(self))
            for name, e in figures.items()
        )
        return "\n".join(filter(None, [heading, *self._caution_lines(), *lines, self._sharing()]))

    def _sharing(self) -> str:
        """Why the shares of wins may add up to more than all the games."""
        is_shared = any(row.winner is None and row.winners for row in self.rows)
        return "A shared win counts for each winner." if is_shared else ""


def start_of(match: Match, game: Game) -> State:
    """Where a match began, under rules that reading its PGN may have loosened."""
    return match.root.state if match.game == game else carried_over(match.root.state, game)


def _remarks(row: Row) -> str | None:
    said = [f"{by}: {remark}" if by else remark for _, remark, by in row.ratings if remark]
    return "\n".join(said) or None


def _passes(test: Callable[[Row], object], row: Row) -> object:
    try:
        return test(row)
    except TypeError as error:
        if row.turns is not None:
            raise
        raise _UnknownLength(
            f"The test failed on game {row.number}, whose length was not recorded. Write it as in "
            "where(lambda game: game.turns is not None and game.turns < 20)."
        ) from error
