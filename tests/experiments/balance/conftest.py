"""One-roll games whose figures are known."""

import pytest

import designlab as dl


class Duel(dl.Rule):
    """White wins on a d100 of at most `white` + `bonus`, after some idle turns."""

    white, bonus, turns, paint = dl.Option(80), dl.Option(0), dl.Option(1), dl.Option("red")
    die = dl.Roll("die", "d100")

    def offer(self, pos, actions):
        yield "pass"

    def resolve(self, pos, action):
        if pos.turn == self.turns:
            face = pos.roll(self.die)
            if face <= 10 * self.turns:
                pos.note("flourish")
            if face > 100:
                pos.note("miracle")
            pos.end("White" if face <= self.white + self.bonus else "Black", "duel")


@pytest.fixture(scope="session")
def duel():
    return dl.Game("Duel", rules=[Duel()])
