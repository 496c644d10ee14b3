"""Whole games as a student would write them in a notebook, where no rule is compiled."""

# ruff: noqa: RET503 (a hook with nothing to say just ends)

import designlab as dl

DIRECTIONS = [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]


class Gravity(dl.Rule):
    """A disc must rest on the bottom or on another disc."""

    def forbid(self, pos, action):
        below = action.target.shifted(0, -1)
        if below and not pos[below]:
            return "It would fall."


def connect_four():
    return dl.Game(
        "Connect Four",
        players=["Red", "Yellow"],
        board=dl.Grid(7, 6),
        kinds=[dl.Kind("disc")],
        rules=[dl.rules.Placement(), Gravity(), dl.rules.InARow(4), dl.rules.NoActionDraws()],
    )


class Kuhn(dl.Rule):
    """Each antes 1 and is dealt a card. One bet of 1 is allowed. The higher card wins."""

    deck = dl.Pile(["J", "Q", "K"], seen_by="nobody")
    hand = dl.PlayerPile(seen_by="owner")
    stake = dl.PlayerVar(1)

    def setup(self, pos):
        for player in pos.players:
            pos.deal(self.deck, self.hand.of(player))

    def offer(self, pos, actions):
        faces_a_bet = self.stake[pos, pos.opponent] > self.stake[pos, pos.player]
        yield from ("fold", "call") if faces_a_bet else ("check", "bet")

    def resolve(self, pos, action):
        if action.name in ("bet", "call"):
            self.stake[pos, pos.player] += 1
        if action.name == "fold":
            self.pay(pos, pos.opponent, "fold")
        elif action.name == "call" or (action.name == "check" and pos.player == pos.players[1]):
            for player in pos.players:
                pos.reveal(self.hand.of(player))
            self.pay(pos, max(pos.players, key=lambda p: self.hand[pos, p][0]), "higher card")

    def pay(self, pos, winner, reason):
        loser = pos.opponent_of(winner)
        chips = self.stake[pos, loser]
        pos.end({winner: chips, loser: -chips}, reason)


def kuhn_poker():
    return dl.Game("Kuhn poker", players=["Ann", "Bob"], rules=[Kuhn()])


def flips(pos, square, player):
    found = []
    for way in DIRECTIONS:
        run, ahead = [], square.shifted(*way)
        while ahead and pos[ahead] and pos[ahead].owner != player:
            run.append(ahead)
            ahead = ahead.shifted(*way)
        if run and ahead and pos[ahead]:
            found += run
    return found


def moves(pos, player):
    return (square for square in pos.squares if not pos[square] and flips(pos, square, player))


class Outflank(dl.Rule):
    """Place a disc that outflanks enemy discs, which flip, or else pass. Most discs wins."""

    def offer(self, pos, actions):
        return [dl.Action("place", square) for square in moves(pos, pos.player)] or ["pass"]

    def resolve(self, pos, action):
        if action.name == "place":
            for square in flips(pos, action.target, pos.player):
                pos.change(square, owner=pos.player)
            pos.place(action.target, pos.player, "disc")

    def outcome(self, pos):
        if not any(any(moves(pos, player)) for player in pos.players):
            black, white = (len(pos.pieces(player)) for player in pos.players)
            return dl.Outcome(None if black == white else pos.players[white > black], "most discs")


class OutflankWithQueries(dl.Rule):
    """Place a disc that outflanks enemy discs, which flip, or else pass. Most discs wins."""

    def moves(self, pos, player):
        near = pos.empty_squares(beside=pos.opponent_of(player))
        return (square for square in near if pos.flanked(square, player))

    def offer(self, pos, actions):
        return [dl.Action("place", square) for square in self.moves(pos, pos.player)] or ["pass"]

    def resolve(self, pos, action):
        if action.name == "place":
            for run in pos.flanked(action.target, pos.player):
                for disc in run:
                    pos.change(disc, owner=pos.player)
            pos.place(action.target, pos.player, "disc")

    def outcome(self, pos):
        if not any(any(self.moves(pos, player)) for player in pos.players):
            black, white = (pos.count_pieces(player) for player in pos.players)
            return dl.Outcome(None if black == white else pos.players[white > black], "most discs")


def reversi(rule=Outflank):
    return dl.Game(
        "Reversi",
        players=["Black", "White"],
        board=dl.Grid("8/8/8/3Dd3/3dD3/8/8/8"),
        kinds=[dl.Kind("disc", "D")],
        rules=[rule()],
    )


def reversi_with_queries():
    return reversi(OutflankWithQueries)
