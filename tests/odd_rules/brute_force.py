"""Answers found by walking every line of play through `chances()` and `play()`.

Nothing is merged, folded or remembered. A chain of rerolls is cut off, so an answer is a pair of
bounds, which are equal wherever nothing was cut.
"""

from collections import Counter
from fractions import Fraction

import designlab as dl

MOST_THROWS = 5
MOST_IDLE_TURNS = 40


class TooBig(Exception):
    """The walk has used up its budget."""


class Marker(dl.Rule):
    """It follows one piece and counts losses, in a twin of the game that is being tested."""

    marked, lost, lost_tokens = dl.PieceVar(False), dl.PlayerVar(), dl.PlayerVar()

    def __init__(self, square=None):
        self.square = square

    def setup(self, pos):
        if self.square:
            self.marked[pos, self.square] = True

    def on_remove(self, pos, piece, cause):
        if piece.owner in pos.players:
            self.lost[pos, piece.owner] += piece.value

    def on_event(self, pos, event):
        if event.tokens and event.name == "remove" and event.side in pos.players:
            self.lost_tokens[pos, event.side] += event.count * (1 + (event.tokens == "sheaves"))


def side_of(game, player):
    return next((team for team in game.teams.values() if player in team), (player,))


def sides(game):
    """The first player's side comes first."""
    return list(dict.fromkeys(tuple(side_of(game, player)) for player in game.players))


def survives(state):
    return any(state.variable("marked", piece.square.name) for piece in state.pieces())


def keys(state):
    return [action.key for action in state.actions()]


def picture(state):
    """All that can be told of a state without playing on."""
    chances = [(action.key, chance) for action, chance in state.chances().items()]
    return repr((state.view("designer").to_dict(), keys(state), chances))


class Walk:
    def __init__(self, budget):
        self.budget = budget

    def play(self, state, action):
        self.budget -= 1
        if self.budget < 0:
            raise TooBig
        return state.play(action)

    def roll(self, state, throws=MOST_THROWS):
        """Each (chance, state) in which one whole roll ends, less the lines cut off.

        The draw of a card is a roll by itself.
        """
        for action, chance in state.chances().items():
            after = self.play(state, action)
            if (
                after.actor != dl.CHANCE
                or after.turn != state.turn
                or action.card
                or after.actions()[0].card
            ):
                yield chance, after
            elif throws > 1:
                yield from ((chance * share, end) for share, end in self.roll(after, throws - 1))

    def forecast(self, state, holds, rolls, moves=()):
        """Bounds on the chance after each number of rolls."""
        lines, curve = [(Fraction(1), state, tuple(moves))], []
        for number in range(rolls + 1):
            low = sum(chance for chance, end, _ in lines if holds(end))
            curve.append((low, low + 1 - sum(chance for chance, _, _ in lines)))
            if number < rolls:
                lines = [onward for line in lines for onward in self._next_roll(*line)]
        return curve

    def _next_roll(self, chance, state, moves):
        last_turn = state.turn + MOST_IDLE_TURNS
        while state.actor not in (None, dl.CHANCE) and state.turn < last_turn:
            legal = keys(state)
            action = next(key for key in (*moves[:1], "roll", "pass") if key in legal)
            state, moves = self.play(state, action), moves if action == "roll" else moves[1:]
        if state.actor != dl.CHANCE:
            return [(chance, state, moves)]
        return [(chance * share, end, moves) for share, end in self.roll(state)]

    def value(self, state):
        """Bounds on the first player's score under best play."""
        first = state.game.players[0]
        if (outcome := state.outcome) is not None:
            return (Fraction(1, 2) if outcome.drawn else Fraction(first in outcome.winners),) * 2
        if state.actor == dl.CHANCE:
            ends = [(chance, self.value(end)) for chance, end in self.roll(state)]
            low, high = (sum(chance * bounds[side] for chance, bounds in ends) for side in (0, 1))
            return low, high + 1 - sum(chance for chance, _ in ends)
        best = max if state.actor in side_of(state.game, first) else min
        lows, highs = zip(*(self.value(self.play(state, a)) for a in state.actions()), strict=True)
        return best(lows), best(highs)

    def payoffs(self, state, for_points):
        """Under best play: what each side plays for, the first player's score, and all points."""
        game, outcome = state.game, state.outcome
        if outcome is not None:
            scores = outcome.scores
            if for_points:
                own, *rival = [sum(scores[player] for player in side) for side in sides(game)]
                return own - sum(rival), sum(rival) - own, scores["Ann"], own + sum(rival)
            won = [int(side[0] in outcome.winners) for side in sides(game)]
            return won[0], won[-1], won[0], 0
        if state.actor == dl.CHANCE:
            ends = [(chance, self.payoffs(end, for_points)) for chance, end in self.roll(state)]
            if sum(chance for chance, _ in ends) < 1:
                raise TooBig
            return tuple(sum(chance * worth[n] for chance, worth in ends) for n in range(4))
        side = int(state.actor not in sides(game)[0])
        worths = [self.payoffs(self.play(state, a), for_points) for a in state.actions()]
        return max(worths, key=lambda worth: (worth[side], -worth[1 - side], worth[3]))

    def winners(self, state):
        """The chance of each winner, or None, under random play, less the lines cut off."""
        if state.outcome is not None:
            return Counter({state.outcome.winner: Fraction(1)})
        actions, totals = state.actions(), Counter()
        decided = ((Fraction(1, len(actions)), self.play(state, action)) for action in actions)
        for chance, after in self.roll(state) if state.actor == dl.CHANCE else decided:
            totals.update({winner: chance * p for winner, p in self.winners(after).items()})
        return totals

    def worlds(self, start, played, viewer, is_hidden):
        """Each (chance, state) that the viewer cannot tell from where the actions lead."""
        truth, worlds = start, [(Fraction(1), start)]
        for key in played:
            action = truth.action(key)
            truth, onward = truth.play(action), []
            for chance, world in worlds:
                shares = world.chances() or dict.fromkeys(world.actions(), 1)
                for other, share in shares.items():
                    if other.name == action.name and (is_hidden(action) or other.key == key):
                        after = self.play(world, other)
                        if after.view(viewer) == truth.view(viewer):
                            onward.append((chance * share, after))
            worlds = onward
        total = sum(chance for chance, _ in worlds)
        return [(chance / total, world) for chance, world in worlds]
