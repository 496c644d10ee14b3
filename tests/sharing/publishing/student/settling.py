"""A student's own module, beside their notebook."""

import designlab as dl

API_KEY = "module-secret"
WORTH = {"Ridge": 1, "Fen": 2, "Port": 3, "Moor": 1}


def worth(place):
    return WORTH[place.name]


class Settle(dl.Rule):
    """Settle an empty place, and score its worth."""

    score = dl.PlayerVar()

    def on_move(self, pos, piece, origin):
        raise AssertionError("nothing moves")

    def end_turn(self, pos):
        import settling

        own = pos.pieces(pos.player)
        self.score[pos, pos.player] = sum(settling.worth(piece.square) for piece in own)

    def stuck(self, pos):
        return dl.Outcome(max(pos.players, key=lambda player: self.score[pos, player]), "land")
