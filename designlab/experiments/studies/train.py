"""`dl.train`: learn a game by self-play, then find out which bot is the strongest."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, NamedTuple

from designlab.bots.bot import Bot, Greedy
from designlab.bots.learn.effort import effort, usual_positions
from designlab.bots.learn.judge import judge_of
from designlab.bots.learn.learnt import Learnt
from designlab.bots.learn.lookahead import can_look_further
from designlab.bots.learn.model import Model
from designlab.bots.learn.self_play import SelfPlay
from designlab.bots.learn.worth import measuring
from designlab.bots.searchers import Search
from designlab.bots.self_taught import MOST_TRAINING_POSITIONS
from designlab.core.displayed import Displayed
from designlab.core.engine.randomness import draw
from designlab.core.errors import DesignLabError, hint, quoted
from designlab.core.game.game import Game
from designlab.core.mistakes.blame import blaming_rules
from designlab.core.play.match import checked_seed
from designlab.core.slices import Slices
from designlab.experiments.results import quantities
from designlab.experiments.results.estimates import Estimate, Sample, games_of
from designlab.experiments.run.plan import MAX_TURNS, checked_count, planned
from designlab.experiments.run.progress import complete
from designlab.experiments.run.runner import Run

if TYPE_CHECKING:
    from designlab.bots.view import BotView
    from designlab.core.engine.actions import Action
    from designlab.core.engine.randomness import Stream

# The effort that a model may spend on one game, over the decisions of all the players.
_EFFORT_IN_A_GAME = 200_000
_MOST_IN_A_DECISION = 1000
# In the contest Search may try up to so many times the positions that a model may.
_SEARCH_IS_GIVEN = 2
# For each match of the contest, as a share of the training's positions.
_SHARE_OF_A_MATCH = 0.07
_FEWEST_GAMES, _MOST_GAMES = 8, 200
# A close match against Search is played again, with up to so many times the effort.
_IN_A_REMATCH = 4
# The match against Greedy decides nothing, and Greedy looks through even the widest roll.
_AGAINST_GREEDY = 0.3
# With secrets a bot first works out its beliefs, which self-play never does.
_EFFORT_OF_BELIEFS = 1_500


class Qualifier(NamedTuple):
    """A `bot`'s `score` against a `rival`, over the finished games. `par` is the score of equals.

    A side that has no rival plays alone. Its score is its share of wins or its mean points.
    """

    bot: str
    rival: str | None
    score: Estimate
    par: float | None
    unfinished: int


class Worth(NamedTuple):
    """What a thing adds for its owner. `places` has the same by place, for one `player`."""

    name: str
    estimate: Estimate
    player: str
    places: tuple[tuple[str, float], ...]


@dataclass(frozen=True, repr=False)
class Trained(Bot, Displayed):
    """What `dl.train` gives: a bot, which shows how it did and what it learnt.

    plays: the bot that makes its decisions. positions, games: how much it has been trained.
    trials: the matches by which that bot was chosen.
    """

    plays: Bot
    model: Model
    seed: int
    positions: int
    games: int
    trials: tuple[Qualifier, ...] = field(default=(), compare=False)
    worths: tuple[Worth, ...] = field(default=(), compare=False)
    # Only to draw the board. No copy keeps it, since it may hold a designer's code.
    game: Game | None = field(default=None, compare=False)

    @property
    def name(self) -> str:
        """What tables and charts call it."""
        return "trained"

    @property
    def budget(self) -> int | None:
        """The positions that it may try for a decision."""
        return self.plays.budget

    def with_budget(self, budget: int) -> Trained:
        """The same bot with another budget."""
        return replace(self, plays=self.plays.with_budget(budget), trials=())

    def bluffs(self, game: Game) -> bool:
        return self.plays.bluffs(game)

    def think(self, view: BotView, stream: Stream) -> Slices[Action]:
        judge_of(self.model, view.game)
        return self.plays.think(view, stream)

    @property
    def worth(self) -> dict[str, Estimate]:
        """What a kind, a token, a card or one more of a resource seems to add for its owner.

        It is a chance of winning, or where scores decide, points of lead over the average rival.
        Its interval covers only the positions that were sampled, and not the model's mistakes.
        """
        return {worth.name: worth.estimate for worth in self.worths}

    def worth_by_place(self, name: str) -> dict[str, float]:
        """The `worth` of a kind or a token on each place, for the first player who has any."""
        placed = {worth.name: dict(worth.places) for worth in self.worths if worth.places}
        if name not in placed:
            raise DesignLabError(f"Nothing called {quoted(name)} has a place. {hint(name, placed)}")
        return placed[name]

    @property
    def sentence(self) -> str:
        """How it plays, and how well."""
        own = self.plays.name
        how = f"by what it learnt, trying {self.budget:,} positions for a decision"
        if not isinstance(self.plays, Learnt):
            how = f"as {own} does, since what it learnt did not beat that"
        elif self.budget == 1:
            how = "by what it learnt, looking one move ahead"
        scores = [
            f"{t.score} {f'against {t.rival}' if t.rival else 'alone'} in {games_of(t.score.games)}"
            for t in self.trials
            if t.bot == own and t.score.games and t.rival != Learnt(self.model).name
        ]
        return f"This bot plays {how}." + f" It scored {', and '.join(scores)}." * bool(scores)

    @property
    def basis(self) -> str:
        """The training that the estimates rest on."""
        return (
            f"Trained on {self.model.game} for {self.positions:,} positions, in "
            f"{games_of(self.games)} against itself, from seed {self.seed}."
        )

    def __getstate__(self) -> dict[str, object]:
        return vars(self) | {"game": None}

    def __repr__(self) -> str:
        return f"{self.sentence}\n{self.basis}"


class Training:
    """One call of `train`, in slices. `bot()` gives the best so far at any time."""

    unit = "positions"

    def __init__(
        self,
        game: Game,
        positions: int | None = None,
        seed: int | None = None,
        resume: Trained | None = None,
        contest: bool = True,
    ) -> None:
        if not isinstance(game, Game):
            raise DesignLabError(f"A bot is trained on a Game, not on {quoted(game)}.")
        if resume is not None and not isinstance(resume, Trained):
            raise DesignLabError(f"resume= takes a bot that dl.train gave, not {quoted(resume)}.")
        self.game, self.seed, self.resume, self.contest = game, checked_seed(seed), resume, contest
        positions = usual_positions(game) if positions is None else positions
        self.positions = checked_count("positions", positions, MOST_TRAINING_POSITIONS)
        self._before = before = resume.positions if resume else 0
        self._play = SelfPlay(
            game,
            self.positions,
            draw(self.seed, 0, before),
            resume.model if resume else None,
            min(0.5, before / (before + self.positions)),
            resume.games if resume else 0,
        )
        self._match_size = int(_SHARE_OF_A_MATCH * self.positions)
        self.total = self.positions + 3 * self._match_size * bool(contest)
        self._run: Run | None = None
        self._trials: list[Qualifier] = []
        self._worths: tuple[Worth, ...] = ()
        self._best: Bot | None = None

    @property
    def done(self) -> int:
        matches = len(self._trials) + (self._run.done / self._run.total if self._run else 0)
        tried = min(self._play.tried, self.positions)
        return min(self.total, tried + int(matches * self._match_size))

    @property
    def kept(self) -> str:
        return f"Interrupted after {self._play.tried:,} positions. Go on with resume=."

    def slices(self) -> Slices[None]:
        with blaming_rules():
            yield from self._play.slices()
        model = self._play.model()
        assert model is not None
        self._best = self._deepest(model)
        yield from self._measuring(model)
        if self.contest and self.game.equipment.sides.count == 1:
            yield from self._alone(model, [self._best, Learnt(model), Search(), Greedy()])
        elif self.contest:
            yield from self._against_rivals(model, self._best)

    def bot(self) -> Trained:
        model = self._play.model()
        if model is None:
            raise DesignLabError("Training was stopped before anything had been learnt.")
        play, games = self._play, self.resume.games if self.resume else 0
        return Trained(
            self._best or self._deepest(model),
            model,
            self.seed,
            self._before + min(play.tried, self.positions),
            games + play.games,
            tuple(self._trials),
            self._worths,
            self.game,
        )

    def _choices(self) -> float:
        """In a game, by all the players."""
        return max(1.0, self._play.choices / max(1, self._play.games))

    def _affordable(self) -> int:
        """The positions for a decision, if a game is to be quick."""
        return max(1, int(_EFFORT_IN_A_GAME / effort(self.game) / self._choices()))

    def _deepest(self, model: Model) -> Learnt:
        budget = min(_MOST_IN_A_DECISION, self._affordable())
        # A budget that the first move's look nearly spends is not worth a match of its own.
        is_enough = budget > 2 * self._play.tried / max(1, self._play.choices)
        return Learnt(model, budget if is_enough and can_look_further(model, self.game) else 1)

    def _measuring(self, model: Model) -> Slices[None]:
        found = yield from measuring(judge_of(model, self.game), list(self._play.recent))
        worths = []
        for name, own in found.items():
            # As a share, a mean would get an interval that stops at 0.
            estimate = replace(Sample(own.gains).estimate(), is_share=not model.points)
            worths.append(Worth(name, estimate, own.player, own.by_place()))
        self._worths = tuple(sorted(worths, key=lambda worth: -worth.estimate.value))

    def _search(self) -> Search:
        """Under heavy rules, a few games of the usual one would take longer than the training."""
        return Search(min(Search().positions, _SEARCH_IS_GIVEN * self._affordable()))

    def _against_rivals(self, model: Model, best: Bot) -> Slices[None]:
        """Looking further is taken to help unless it clearly does not."""
        par = 1 / self.game.equipment.sides.count
        if (
            best != Learnt(model)
            and (yield from self._trial(model, best, Learnt(model))).high < par
        ):
            best = self._best = Learnt(model)
        is_solved = Search().bluffs(self.game)
        rival = Search() if is_solved else self._search()
        score = yield from self._trial(model, best, rival)
        first, second = (self._games(best, rival, n) for n in (1, _IN_A_REMATCH))
        is_close = score.low + score.value < 2 * par < score.high + score.value
        if is_close and second >= 2 * first and not is_solved:
            self._trials.pop()
            score = yield from self._trial(model, best, rival, _IN_A_REMATCH)
        # Search takes several rivals for one, and is seldom good there, so doubt goes against it.
        doubt = (score.high - score.value) / 2 if par < 0.5 else 0.0
        # In a small game with secrets Search plays an equilibrium, which only luck can beat.
        if not score.value + doubt > par or is_solved:
            best = self._best = Search()
        yield from self._trial(model, best, Greedy(), _AGAINST_GREEDY)

    def _alone(self, model: Model, bots: Sequence[Bot]) -> Slices[None]:
        """All play on the same dice. The first stays unless the interval of its score is passed."""
        needed = None
        for bot in dict.fromkeys(bots):
            score = yield from self._trial(model, bot, None)
            if score.games and bot != Greedy() and (needed is None or score.value > needed):
                self._best, needed = bot, score.high

    def _games(self, bot: Bot, rival: Bot | None, times: float) -> int:
        """For a match. It is fixed beforehand, and by counts, so that a seed repeats."""
        sides, play = int(self.game.equipment.sides.count), self._play
        thinking = ((bot.budget or 0) + (sides - 1) * ((rival or bot).budget or 0)) / sides
        if self.game.ruleset.has_secrets():
            thinking += _EFFORT_OF_BELIEFS / effort(self.game)
        cost = play.tried / max(1, play.games) + thinking * self._choices()
        affordable = int(min(_MOST_GAMES, times * self._match_size / cost))
        return sides * max(2, max(_FEWEST_GAMES, affordable) // sides)

    def _trial(
        self, model: Model, bot: Bot, rival: Bot | None, times: float = 1
    ) -> Slices[Estimate]:
        sides = self.game.equipment.sides
        bots = bot if rival is None else [bot, *[rival] * (sides.count - 1)]
        max_turns = min(MAX_TURNS, max(100, 4 * model.turns))
        plan = planned(self.game, bots, self.seed, max_turns, swap=True)
        self._run = Run([plan], self._games(bot, rival, times), workers=1)
        yield from self._run.slices()
        rows, self._run = self._run.results()[0].rows, None
        quantity = quantities.ALL_POINTS if model.points else quantities.WON_GAMES
        if rival is not None:
            quantity = quantities.contested(quantities.score("", sides, 0, True), sides)
        score, unfinished = quantity.sample(rows).estimate(), sum(not r.finished for r in rows)
        par = None if rival is None else 1 / sides.count
        self._trials.append(
            Qualifier(bot.name, rival.name if rival else None, score, par, unfinished)
        )
        return score


def train(
    game: Game,
    positions: int | None = None,
    *,
    seed: int | None = None,
    resume: Trained | None = None,
    contest: bool = True,
    progress: bool = True,
) -> Trained:
    """Learn a game by playing it against itself, and give the strongest bot that was found.

    positions: how many it may try while it learns. The default is worked out from how heavy the
        rules are, and takes about 15 seconds. The same count and seed give the same bot.
    resume: a trained bot to go on from. It may have been trained on a variant.
    contest: False skips the closing matches, which may show that "search" is still stronger.

    An interrupt returns the bot as it is by then. Learning starts from an `evaluate` hook, if a
    game with no secrets has one. The bot counts the cards that each player owns only until it
    meets a game in which one changes hands unseen. It looks ahead best first, or just one move
    where there are secrets, a roll of over 40 results, or heavy rules. A wide roll that may be
    skipped is judged by its exact odds. A win that rivals share counts as a part of one.
    """
    training = Training(game, positions, seed, resume, contest)
    complete(training, progress)
    return training.bot()
