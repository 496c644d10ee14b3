"""A secret that is played face up is no leak. One that slips out is."""

import pytest

import designlab as dl


class Cards(dl.Rule):
    card, die = dl.PlayerVar(0, seen_by="owner"), dl.Roll("draw", "d6")

    def setup(self, pos):
        for player in pos.players:
            self.card[pos, player] = pos.roll(self.die)

    def conceal_action(self, pos, action, viewer):
        return action.name == "draw"

    def offer(self, pos, actions):
        return ["play"]


class ByValue(Cards):
    def offer(self, pos, actions):
        return [dl.Action("play", value=self.card[pos, pos.player])]


class Discarded(Cards):
    def resolve(self, pos, action):
        pos.note("played", None, f"{pos.player} plays a {self.card[pos, pos.player]}")
        self.card[pos, pos.player] = 0


class Replaced(Cards):
    def resolve(self, pos, action):
        pos.note("played", None, f"{pos.player} plays a {self.card[pos, pos.player]}")
        self.card[pos, pos.player] = pos.roll(self.die)


class Showdown(Cards):
    def resolve(self, pos, action):
        pos.note("shown", None, f"{pos.player} has a {self.card[pos, pos.player]}")
        pos.end(pos.player, "showdown")


class Tally(Cards):
    def resolve(self, pos, action):
        self.card[pos, pos.player] += 1
        pos.note("raised", None, f"{pos.player} now has {self.card[pos, pos.player]}")


class Theirs(Cards):
    def offer(self, pos, actions):
        return [dl.Action("play", value=self.card[pos, pos.opponent])]


def kinds_of_problem(rule):
    game = dl.Game("Cards", players=["Ann", "Bob"], rules=[rule(), dl.rules.TurnLimit(6)])
    return [problem.kind for problem in dl.check(game, 3).problems]


@pytest.mark.parametrize("rule", [ByValue, Discarded, Replaced, Showdown])
def test_a_card_played_face_up(rule):
    assert "leaked secret" not in kinds_of_problem(rule)


@pytest.mark.parametrize("rule", [Tally, Theirs])
def test_a_secret_that_is_told_and_still_held(rule):
    assert "leaked secret" in kinds_of_problem(rule)
