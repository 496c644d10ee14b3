import pytest

import designlab as dl
from designlab.experiments.balance.restricted import Restricted, things_of

QUIET = {"seed": 1, "workers": 1, "progress": False}

HEIGHTS = {"vault": 8, "hop": 5, "nap": 0}


class Jumps(dl.Rule):
    """White picks a jump, and wins on a d10 of at most its height."""

    die = dl.Roll("die", "d10")

    def offer(self, pos, actions):
        return list(HEIGHTS)

    def resolve(self, pos, action):
        pos.end("White" if pos.roll(self.die) <= HEIGHTS[action.name] else "Black", "jumped")


JUMPS = dl.Game("Jumps", rules=[Jumps()])


def highest(view, rng):
    return max(view.actions(), key=lambda action: HEIGHTS[action.name])


@pytest.mark.slow
@pytest.mark.parametrize("bots", [highest, dl.bots.SelfTaught(60)])
def test_it_finds_a_planted_dominant_action_and_planted_dead_ones(bots, tmp_path):
    found = dl.importance(JUMPS, bots, 200, **QUIET)
    assert (found.dominant, sorted(found.dead)) == (["vault"], ["hop", "nap"])
    assert 0.5 - 0.8 in found.stakes["vault"].never
    assert 0.0 - 0.8 in found.stakes["nap"].always
    assert (found.stakes["vault"].used.value, found.stakes["nap"].used.value) == (1, 0)
    assert found.stakes["nap"].sides == ("White",)
    again = dl.load(dl.save(found, tmp_path / "worth.json"), game=JUMPS)
    assert (again.stakes, repr(again)) == (found.stakes, repr(found))


def test_a_few_games_call_nothing_dead():
    found = dl.ResultsPanel(dl.importance, JUMPS, highest, 10, only="nap", **QUIET).wait()
    assert list(found.stakes) == ["nap"]
    assert found.stakes["nap"].verdict == "cannot tell"
    assert "If never used" in found._repr_html_()
    assert len(found.summary()) == 2


@pytest.mark.slow
def test_rolling_in_pig_is_a_real_decision():
    found = dl.importance(dl.games.pig(target=8), "greedy", 20, only="roll", **QUIET)
    assert found.stakes["roll"].verdict == "a real decision"


def test_an_unknown_thing_is_refused_and_a_game_of_luck_has_none(duel):
    with pytest.raises(dl.DesignLabError, match="Did you mean 'vault'"):
        dl.importance(JUMPS, highest, 2, only="valt", **QUIET)
    assert "No player had a choice" in dl.importance(duel, **QUIET).sentence


def test_an_action_uses_its_name_its_kind_its_card_or_its_option():
    assert things_of(dl.games.chess().start().action("Nf3")) == {"move", "knight"}
    assert things_of(dl.Action("play", card="Guard")) == {"play", "Guard"}
    assert things_of(dl.Action("take", value=2)) == {"take", "take 2"}
    assert things_of(dl.Action("drop", "a1", effects=[dl.Put("a1", "wall")])) == {"drop", "wall"}


@pytest.mark.parametrize(
    "bot", [dl.bots.Greedy(), dl.bots.Search(60), dl.bots.MCTS(200, rollouts=True)], ids=str
)
def test_a_bot_that_is_bound_plays_its_next_best(bot, monkeypatch):
    monkeypatch.setitem(
        globals(), "HEIGHTS", {"vault": 10, "hop": 9, "nap": 0, "trip": 0, "slip": 0}
    )
    game, bound = dl.Game("Jumps", rules=[Jumps()]), Restricted(bot, "vault")
    assert {dl.bots.choose(bound, game, seed).name for seed in range(3)} == {"hop"}


@pytest.mark.slow
@pytest.mark.parametrize("bot", ["greedy", "search"])
def test_a_restriction_holds_in_a_sealed_choice(bot):
    game = dl.games.goofspiel(3)
    found = dl.importance(game, bot, 2, **QUIET)
    thing = next(iter(found.stakes))
    match = found[f"{game.players[0]}: always {thing}"].match(0)
    first = next(
        node.action for node in match.line()[1:] if node.parent.state.actor in game.players
    )
    assert thing in things_of(first)


def test_a_free_action_that_must_be_used_still_lets_the_turn_end():
    class Fidget(dl.Rule):
        def offer(self, pos, actions):
            return ["fidget", "finish"]

        def resolve(self, pos, action):
            pos.again() if action.name == "fidget" else pos.end("White", "done")

    game = dl.Game("Fidget", rules=[Fidget()])
    assert (
        dl.playtest(game, Restricted(dl.bots.Random(), "fidget", True), 1, **QUIET).rows[0].winner
    )
