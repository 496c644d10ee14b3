import json
import pickle
from zlib import crc32

import pytest

import designlab as dl
from designlab.bots.learn.effort import usual_positions
from designlab.bots.learn.features import Sum
from designlab.bots.learn.judge import Judge
from designlab.bots.learn.learnt import Learnt
from designlab.bots.learn.self_play import SelfPlay
from designlab.core.slices import finished
from designlab.experiments.studies.train import Training


class Nim(dl.Rule):
    """Take one or two. Whoever takes the last wins."""

    size = dl.Option(8, minimum=1)
    heap = dl.GameVar()

    def setup(self, pos):
        self.heap[pos] = self.size

    def offer(self, pos, actions):
        return [dl.Action("take", value=count) for count in (1, 2) if count <= self.heap[pos]]

    def resolve(self, pos, action):
        self.heap[pos] -= action.value
        if not self.heap[pos]:
            pos.end(pos.player, "took the last")


class Pick(dl.Rule):
    """Twice, take a gem or a stone. A gem scores 3, and a stone 1."""

    gems, stones = dl.PlayerVar(), dl.PlayerVar()

    def offer(self, pos, actions):
        return ["gems", "stones"]

    def resolve(self, pos, action):
        getattr(self, action.name)[pos, pos.player] += 1
        if pos.turn == 2 * len(pos.players):
            pos.end({p: 3 * self.gems[pos, p] + self.stones[pos, p] for p in pos.players}, "done")


class Hoard(dl.Rule):
    """Buy a card face up, or where that is allowed, steal one unseen."""

    stealing = dl.Option(False)
    market = dl.Pile(dl.cards([1, 2, 3, 4]), seen_by="all")
    hand = dl.PlayerPile(seen_by="owner")

    def offer(self, pos, actions):
        if self.stealing and pos.turn == 3:
            return ["steal"]
        return [dl.Action("buy", card) for card in self.market[pos]]

    def resolve(self, pos, action):
        if action.name == "steal":
            pos.deal(self.hand.of("Ann"), self.hand.of(pos.player))
        else:
            pos.give(action.card, self.hand.of(pos.player))
        if pos.turn == 4:
            pos.end(pos.player, "bought last")


class Lanes(dl.Rule):
    """Move your own marker up one of two lanes."""

    white, black = dl.SquareVar(), dl.SquareVar()

    def offer(self, pos, actions):
        return [dl.Action("climb", square) for square in pos.squares]

    def resolve(self, pos, action):
        getattr(self, pos.player.lower())[pos, action.target] += 1
        if pos.turn == 10:
            pos.end(None, "done")


NIM = dl.Game("Nim", rules=[Nim()])


def brief(game, positions=100, **more):
    return dl.train(game, positions, **{"seed": 1, "contest": False, "progress": False} | more)


@pytest.mark.slow
def test_it_learns_the_winning_moves_of_nim():
    bot = brief(NIM, 6000).with_budget(1)
    # Leaving a multiple of three wins, and any other move loses to perfect play.
    for line in ([], ["take 2", "take 1"], ["take 2", "take 2"], ["take 1"]):
        state = NIM.start()
        for action in line:
            state = state.play(action)
        assert dl.bots.choose(bot, state, seed=1).value == state.variable("heap") % 3


@pytest.mark.slow
@pytest.mark.parametrize("players", [1, 2, 6])
def test_it_plays_for_points_with_any_number_of_players(players):
    game = dl.Game("Pick", players=list("ABCDEF"[:players]), rules=[Pick()])
    bot = brief(game, 2500)
    assert dl.playtest(game, bot, 1, seed=1).rows[0].points == dict.fromkeys(game.players, 6)
    assert bot.worth["gems +1"] > bot.worth["stones +1"]


class Adding(dl.Rule):
    score, die = dl.PlayerVar(), dl.Roll("die", "d4")

    def offer(self, pos, actions):
        return ["roll", "take two"]

    def resolve(self, pos, action):
        self.score[pos, pos.player] += pos.roll(self.die) if action.name == "roll" else 2
        if pos.turn == 6:
            pos.end({player: self.score[pos, player] for player in pos.players}, "points")


@pytest.mark.slow
@pytest.mark.parametrize("players", ["A", "AB", "ABC"])
def test_a_point_is_worth_a_point_with_any_number_of_players(players):
    game = dl.Game("Adding", players=list(players), rules=[Adding()])
    bot = dl.train(game, 60_000, seed=1, contest=False, progress=False)
    assert bot.worth["score +1"].value == pytest.approx(1, abs=0.15)


class Material(dl.Rule):
    def evaluate(self, pos, player):
        return 10 * pos.material(player)


@pytest.mark.slow
def test_it_takes_an_optional_roll_by_what_the_roll_may_do():
    game = dl.games.bomb_drop(optional_roll=True).with_rules(Material())
    bot = brief(game, 300)
    answers = {
        "only the enemy can be hit": ("rn2k3/8/8/8/8/8/8/3QK3 w - -", "roll"),
        "only its own can be hit": ("3qk3/8/8/8/8/8/8/RN2K3 w - -", "skip"),
        "Black, only the enemy": ("3qk3/8/8/8/8/8/8/RN2K3 b - -", "roll"),
        "Black, only its own": ("rn2k3/8/8/8/8/8/8/3QK3 b - -", "skip"),
        "ahead, but mated": ("4k3/8/8/8/8/NN6/5PPP/3r2K1 w - -", "roll"),
    }
    for name, (text, answer) in answers.items():
        assert str(dl.bots.choose(bot, game.position(text), seed=1)) == answer, name


def test_a_seed_gives_the_same_bot_compiled_or_not():
    game = dl.games.pig(12)
    bot = brief(game, 300)
    assert (crc32(bot.model.weights), usual_positions(game)) == (3063001387, 7439000)
    assert bot == pickle.loads(pickle.dumps(bot)) != brief(game, 300, seed=2)


def test_an_interrupt_keeps_what_was_learnt_and_training_goes_on_from_it(monkeypatch, capsys):
    one_game = SelfPlay._one_game

    def interrupted(self, judge):
        if self.games == 3:
            raise KeyboardInterrupt
        return one_game(self, judge)

    with monkeypatch.context() as patch:
        patch.setattr(SelfPlay, "_one_game", interrupted)
        bot = brief(NIM, 1000)
    assert bot.games == 3
    assert f"Interrupted after {bot.positions} positions" in capsys.readouterr().err
    more = brief(NIM.replace(size=9), resume=bot)
    assert more.positions == bot.positions + 100
    assert more.model.features == bot.model.features
    assert more.model.weights != bot.model.weights


def test_it_stops_reading_holdings_once_a_card_changes_hands_unseen(tmp_path):
    game = dl.Game("Hoard", players=["Ann", "Bob", "Cy"], rules=[Hoard()])
    bot, thieves = brief(game), game.replace(stealing=True)
    assert brief(game, resume=bot).model.knows_holdings
    more = brief(thieves, 300, resume=bot)
    assert not more.model.knows_holdings
    assert more.games > bot.games
    assert dl.load(dl.save(more, tmp_path / "bot.json"), game=thieves) == more


def test_a_lead_of_one_row_over_another_is_an_input_of_its_own():
    game = dl.Game("Lanes", board=dl.Grid(2, 1), rules=[Lanes()])
    model, state = brief(game).model, game.start()
    totals = [data[1] for data in model.features if data[0] == "number"]
    leads = [Sum(*total) for total in totals if min(total[1], default=0) < 0]
    signs = []
    for _ in range(4):
        state = state.play("climb a1")
        seen = Judge(model, game).sights[0].look(state.position())
        signs.append({round(lead.of_each([seen])[0], 12) != 0 for lead in leads})
    assert signs == [{True}, {False}, {True}, {False}]


def test_it_refuses_a_game_with_other_equipment():
    bot = brief(dl.games.hexapawn())
    with pytest.raises(dl.DesignLabError, match=r"trained on Hexapawn.*other places.*dl\.train"):
        dl.bots.choose(bot, dl.games.hexapawn(size=4))
    with pytest.raises(dl.DesignLabError, match=r"trained on Nim.*lacks 'heap'"):
        brief(dl.games.pig(), resume=brief(NIM))


@pytest.mark.slow
def test_search_plays_where_it_is_stronger_or_plays_an_equilibrium():
    for game in (dl.games.hexapawn(), dl.games.kuhn_poker()):
        bot = brief(game, 50, contest=True)
        assert bot.plays == dl.bots.Search()
        assert "against greedy" in bot.sentence


@pytest.mark.slow
@pytest.mark.parametrize("game", [dl.games.pig(12), dl.games.goofspiel()], ids=repr)
def test_workers_play_the_same_games(game):
    bot = brief(game, 200).with_budget(10)
    here, there = (dl.playtest(game, bot, 2, seed=1, workers=count) for count in (1, 2))
    assert here.rows == there.rows


@pytest.mark.slow
def test_it_is_saved_as_data_with_its_report(tmp_path):
    game = dl.games.tic_tac_toe()
    bot = brief(game, 400)
    loaded = dl.load(dl.save(bot, tmp_path / "bot.json"), game=game)
    assert loaded == bot
    assert loaded._repr_html_() == bot._repr_html_()
    assert "model&#x27;s opinions" in bot._repr_html_().replace("'", "&#x27;")


def test_a_bot_that_was_saved_earlier_still_plays(checkout):
    bot = dl.load(checkout / "tests/files/saved/bot-1.json")
    game = dl.games.hexapawn()
    assert bot.trials[0].score.games == 8
    assert dl.playtest(game, ["random", bot.with_budget(1)], 10, seed=1).wins["Black"].value == 1


@pytest.mark.parametrize(
    "change",
    [
        {"weights": "AAAA"},
        {"seats": 10**9},
        {"features": [["os"]]},
        {"mirrors": [[1]]},
        {"rows": {}},
    ],
    ids=str,
)
def test_a_damaged_model_is_refused(change, checkout, tmp_path):
    data = json.loads((checkout / "tests/files/saved/bot-1.json").read_text(encoding="utf-8"))
    data["model"] |= change
    (tmp_path / "bot.json").write_text(json.dumps(data))
    with pytest.raises(dl.BadFile, match="damaged"):
        dl.load(tmp_path / "bot.json")


def test_a_contest_with_secrets_allows_for_the_cost_of_beliefs():
    def games_in_a_match(game):
        training = Training(game, 300, seed=1, contest=False)
        finished(training.slices())
        training._match_size, model = 50_000, training.bot().model
        next(training._trial(model, Learnt(model), dl.bots.Greedy()))
        return training._run.total

    # Their games have about as many decisions, with about as many options.
    assert games_in_a_match(dl.games.goofspiel(4)) < games_in_a_match(dl.games.tic_tac_toe()) / 2


def test_a_win_that_rivals_share_is_a_part_of_one():
    game = dl.games.outbreak()
    judge, pos = Judge(brief(game, 50).model, game), game.start().position()
    ends = ["Red"], ["Red", "Blue"], ["Red", "Blue", "Yellow"], ["Blue", "Yellow"]
    worths = [judge.final(dl.Outcome(winners, "tie"), pos, 0) for winners in ends]
    assert worths == pytest.approx([1, 1 / 2, 1 / 3, 0])
