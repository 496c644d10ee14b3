import pickle

import pytest

import designlab as dl
from designlab.bots import SelfTaught
from designlab.bots.memory import behaviour
from designlab.bots.self_taught import trainee
from designlab.core.slices import finished
from designlab.experiments.run import trainer
from designlab.experiments.run.plan import planned
from designlab.experiments.run.snapshot import snapshot_of
from designlab.experiments.studies.train import Training

HERE = {"seed": 1, "workers": 1}
PRIZE = "b"


class Guess(dl.Rule):
    """In turn each player picks a letter. Those who picked the prize's share the win."""

    picked = dl.PlayerVar("", choices=["", *"abcd"])

    def __init__(self, points=False, together=False, limit=0):
        self.points, self.together, self.limit = points, together, limit

    def offer(self, pos, actions):
        return list("abcd")

    def resolve(self, pos, action):
        self.picked[pos, pos.player] = action.name
        if pos.player == pos.players[-1]:
            right = [p for p in pos.players if self.picked[pos, p] == PRIZE]
            if self.points:
                pos.end({p: 5 * (p in right) for p in pos.players}, "points")
            elif self.together:
                pos.end("All" if len(right) == len(pos.players) else [], "guessed")
            else:
                pos.end(right[0] if len(right) == 1 else None, "guessed")


def guess(players=2, **keywords):
    """A game of a class of its own, so that nothing is remembered of it."""
    names = ["Ann", "Bob", "Cy"][:players]
    teams = {"All": names} if keywords.get("together") else None
    rule = type("Guess", (Guess,), {})(**keywords)
    return dl.Game("Guess", players=names, teams=teams, rules=[rule])


def perfect(view, rng):
    return PRIZE


def about_challenges(results):
    return " ".join(caution for caution in results.cautions if "challenge" in caution)


@pytest.fixture
def trainings(monkeypatch):
    started, slices = [], Training.slices
    monkeypatch.setattr(Training, "slices", lambda self: started.append(self) or slices(self))
    return started


@pytest.mark.slow
@pytest.mark.parametrize(
    ("keywords", "par"),
    [({}, 1 / 2), ({"players": 3}, 1 / 3), ({"together": True}, 0), ({"points": True}, 0)],
    ids=str,
)
def test_a_challenger_beats_random_bots_and_not_perfect_ones(keywords, par):
    game = guess(**keywords)
    weak, strong = (dl.playtest(game, bot, 4, **HERE) for bot in ("random", perfect))
    assert "not been challenged" in about_challenges(strong)
    lost, held = weak.challenge(positions=200), strong.challenge(positions=200)
    assert (lost.beaten, lost.par, held.beaten, held.stood_up) == (True, par, False, True)
    assert lost.score.interval() in lost.sentence or "together" in keywords
    assert lost.sentence in weak.cautions
    assert strong.cautions == dl.playtest(game, perfect, 2).cautions == []
    assert "not been" in about_challenges(dl.playtest(game.replace(limit=1), perfect, 2))


def test_too_few_games_clear_nobody_and_do_not_undo_a_defeat():
    game = guess()
    strong, weak = dl.playtest(game, perfect, 2, **HERE), dl.playtest(game, "random", 2, **HERE)
    assert not strong.challenge(2, positions=100).stood_up
    assert "could not tell" in about_challenges(strong)
    assert weak.challenge(30, positions=100).beaten
    weak.challenge(2, positions=100)
    assert "clearly beat" in about_challenges(weak)


def test_there_must_be_a_bot_to_challenge():
    with pytest.raises(dl.DesignLabError, match="No bots played"):
        dl.Results(guess(), []).challenge()
    with pytest.raises(dl.DesignLabError, match="Only the name"):
        dl.Results(guess(), [], bots=["mine", "mine"]).challenge()


@pytest.mark.slow
def test_it_trains_once_for_each_variant_and_again_when_a_global_changes(trainings, monkeypatch):
    game, bot = guess(), SelfTaught(100, trainings=2)
    results = dl.playtest(game, bot, 4, **HERE)
    assert [row.training for row in results.rows] == [0, 1, 0, 1]
    assert "intervals cover 2 trainings" in repr(results)
    results.match(1)
    dl.bots.choose(bot, game)
    dl.tournament(game, {"new": bot, "old": "random"}, 4, **HERE)
    assert len(trainings) == 2
    dl.sweep(game, bot, 2, limit=[0, 1], **HERE)
    assert [each.game.settings["limit"] for each in trainings] == [0, 0, 1, 1]
    monkeypatch.setitem(globals(), "PRIZE", "c")
    assert str(dl.playtest(game, bot, 2, **HERE).match(0).line()[1].action) == "c"


@pytest.mark.slow
def test_saved_games_of_trained_bots_replay_and_keep_their_intervals(tmp_path):
    game = dl.games.hexapawn()
    results = dl.playtest(game, SelfTaught(20, trainings=2), 4, **HERE)
    dl.save(results, tmp_path / "r.json")
    back = dl.load(tmp_path / "r.json")
    assert (back.rows, repr(back)) == (results.rows, repr(results))
    assert back.match(1).state == results.match(1).state


@pytest.mark.slow
def test_workers_train_and_play_the_same_bots():
    def played(workers):
        game = guess()
        bots = [SelfTaught(30, trainings=2), "random"]
        return dl.playtest(game, bots, 8, swap=True, seed=1, workers=workers).rows

    assert played(1) == played(2)


def test_a_copy_of_the_rules_teaches_the_same_bot():
    plan, regimen = planned(guess(), "random", 1, 10), SelfTaught(30).regimens()[0]
    game = plan.start.game
    here = behaviour(game), finished(trainee(game, regimen).slices())
    assert pickle.loads(pickle.dumps(trainer._train(snapshot_of([plan]), 0, regimen))) == here
