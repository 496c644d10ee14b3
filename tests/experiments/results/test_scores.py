import pytest

import designlab as dl


class Claim(dl.Rule):
    """The first player says who wins."""

    def offer(self, pos, actions):
        return ["mine", "ours"]

    def resolve(self, pos, action):
        pos.end(pos.player if action.name == "mine" else pos.players[:2], "claimed")


def selfish(view, rng):
    return "mine"


def kind(view, rng):
    return "ours"


TRIO = dl.Game("Claim", players=["Ann", "Bob", "Cy"], rules=[Claim()])


def test_a_bot_is_asked_for_as_it_was_given():
    other = dl.bots.Random()
    results = dl.playtest(TRIO, [selfish, other, kind], games=2, seed=1)
    assert [results.score(bot).value for bot in (selfish, other, "selfish")] == [1, 0, 1]


def test_a_bot_on_several_sides_has_no_one_score():
    with pytest.raises(dl.DesignLabError, match=r"more than one side.*score\('Ann'\)"):
        dl.playtest(TRIO, kind, games=2, seed=1).score(kind)


def test_printed_wins_that_exceed_the_games_are_explained():
    assert "A shared win counts for each" in str(dl.playtest(TRIO, kind, games=2, seed=1))
    assert "shared" not in str(dl.playtest(TRIO, selfish, games=2, seed=1))
