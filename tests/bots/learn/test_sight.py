from random import Random

import pytest

import designlab as dl
from designlab.bots.learn.sight import Sight
from designlab.bots.learn.survey import Survey
from designlab.core.engine.randomness import Stream
from designlab.core.slices import finished


class Stash(dl.Rule):
    """Put a secret number in each kind of variable."""

    plan, mood = dl.PlayerVar(seen_by="owner"), dl.PieceVar(seen_by="owner")
    mine, spies = dl.SquareVar(seen_by="nobody"), dl.Tokens(seen_by="owner")

    def offer(self, pos, actions):
        return [dl.Action("stash", value=number) for number in (1, 2, 3)]

    def conceal_action(self, pos, action, viewer):
        return viewer != pos.player

    def resolve(self, pos, action):
        self.plan[pos, pos.player] = self.mood[pos, pos.pieces(pos.player)[0]] = action.value
        self.mine[pos, pos.squares[action.value]] = 1
        self.spies.add(pos, pos.player, pos.squares[action.value])


def sight(game, player):
    return Sight(game, game.players.index(player), [""], False, False)


def looks(state, player):
    return list(sight(state.game, player).look(state.position()))


def test_a_seat_sees_its_own_secrets_and_no_others():
    game = dl.Game("Stash", board=dl.Grid("2p/P2"), kinds=[dl.Kind("pawn")], rules=[Stash()])
    one, other = (game.start().play(f"stash {number}") for number in (1, 2))
    assert looks(one, "Black") == looks(other, "Black")
    assert looks(one, "White") != looks(other, "White")


@pytest.mark.parametrize(
    ("game", "steps"),
    [
        (dl.games.whist(hand_size=2), 10),
        pytest.param(dl.games.geister(), 20, marks=pytest.mark.slow),
        pytest.param(dl.games.hidden_command(), 24, marks=pytest.mark.slow),
    ],
    ids=repr,
)
def test_worlds_that_a_seat_cannot_tell_apart_look_alike_and_are_imagined_alike(game, steps):
    match, chance = dl.Match(game, seed=1), Random(1)
    for _ in range(steps):
        match.play(chance.choice(match.state.actions()))
    player, true = match.state.actor, match.state
    worlds = {true, *(dl.beliefs(match, player).sample(seed) for seed in range(4))}
    assert len(worlds) > 2
    assert len({tuple(looks(world, player)) for world in worlds}) == 1
    past, own = game.start().position(), sight(game, player)
    guesses = [own.imagined(world.position(), past, Stream(1)) for world in worlds]
    assert len({guess.merge_key() for guess in guesses}) == 1
    assert list(own.look(guesses[0])) == looks(true, player)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "flips"),
    [(dl.games.tic_tac_toe(), 7), (dl.games.connect_four(), 1), (dl.games.hex(size=4), 1)],
    ids=repr,
)
def test_only_the_true_symmetries_are_found(game, flips):
    survey = Survey(game)
    finished(survey.playing(150, Stream(1)))
    _, sights = survey.model()
    assert len(finished(survey.mirrors(sights[0], survey.seen(sights)))) == flips
