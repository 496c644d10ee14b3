"""Games that played no part in choosing the learning rates, each with a rule of thumb."""

import designlab as dl

PITS = {"South": [1, 2, 3, 4, 5, 6], "North": [8, 9, 10, 11, 12, 13]}
STORES = {"South": 7, "North": 14}


class Sow(dl.Rule):
    """Kalah. Sow a pit's seeds. End in your store to go again, or in an empty pit of yours to
    capture. When a side is empty, each keeps their own seeds, and most wins.
    """

    seeds = dl.SquareVar()

    def setup(self, pos):
        for pit in PITS["South"] + PITS["North"]:
            self.seeds[pos, pit] = 4

    def offer(self, pos, actions):
        return [dl.Action("sow", str(pit)) for pit in PITS[pos.player] if self.seeds[pos, pit]]

    def resolve(self, pos, action):
        seeds, at, store = self.seeds, action.target.number, STORES[pos.player]
        left, seeds[pos, at] = seeds[pos, at], 0
        while left:
            at = at % 14 + 1
            if at != STORES[pos.opponent]:
                seeds[pos, at] += 1
                left -= 1
        if at == store:
            pos.again()
        elif at in PITS[pos.player] and seeds[pos, at] == 1 and seeds[pos, 14 - at]:
            seeds[pos, store] += 1 + seeds[pos, 14 - at]
            seeds[pos, at] = seeds[pos, 14 - at] = 0
        if not all(any(seeds[pos, pit] for pit in pits) for pits in PITS.values()):
            south = sum(seeds[pos, pit] for pit in range(1, 8))
            pos.end(None if south == 24 else pos.players[south < 24], "most seeds")


def again_or_most(view, rng):
    state = view.sample(rng)

    def worth(action):
        after = state.play(action)
        return after.actor == view.player, after.variable("seeds", str(STORES[view.player]))

    return max(view.actions(), key=lambda action: (worth(action), rng.random()))


class Melt(dl.Rule):
    """The floe that a penguin leaves melts."""

    water = dl.SquareVar(False, blocks=True, mark="lake")

    def on_move(self, pos, piece, origin):
        self.water[pos, origin] = True


def most_room(view, rng):
    """Leave yourself many steps, and the other few."""
    state = view.sample(rng)

    def worth(action):
        after = state.play(action)
        free = [at for at in action.target.neighbours() if not after.variable("water", at.name)]
        return 99 if after.outcome else len(free) - len(after.actions()) + rng.random()

    return max(view.actions(), key=worth)


class TakeOrPay(dl.Rule):
    """Take the card with the chips on it, or put a chip on it. After nine cards, each chip is a
    point for you, and each card counts its number against you.
    """

    deck, offered = dl.Pile(dl.cards(list(range(3, 18)))), dl.Pile(seen_by="all")
    taken = dl.PlayerPile(seen_by="all")
    chips, pot = dl.PlayerVar(5), dl.GameVar()

    def setup(self, pos):
        pos.deal(self.deck, self.offered)

    def offer(self, pos, actions):
        return ["take", "pay"] if self.chips[pos, pos.player] else ["take"]

    def resolve(self, pos, action):
        paid = 1 if action.name == "pay" else -self.pot[pos]
        self.chips[pos, pos.player] -= paid
        self.pot[pos] += paid
        if action.name == "take":
            pos.give(self.offered, self.taken.of(pos.player))
            if len(self.deck[pos]) > 6:
                return pos.deal(self.deck, self.offered)
            owed = {p: sum(card.value for card in self.taken[pos, p]) for p in pos.players}
            pos.end({p: self.chips[pos, p] - owed[p] for p in pos.players}, "most points")
        return None


def half_paid_for(view, rng):
    state = view.sample(rng)
    is_cheap = 2 * state.variable("pot") >= state.variable("offered")[0].value
    return "take" if is_cheap or len(view.actions()) == 1 else "pay"


GAMES = {
    "Kalah": dl.Game("Kalah", players=list(PITS), board=dl.Track(14, loop=True), rules=[Sow()]),
    "Floes": dl.Game(
        "Floes",
        board=dl.Hexes(4, start={"a4": "P", "g4": "p"}),
        kinds=[dl.Kind("penguin", moves=dl.step("any", captures=False))],
        rules=[dl.rules.Movement(), Melt(), dl.rules.NoActionLoses()],
    ),
    "Take or Pay": dl.Game("Take or Pay", players=["Ann", "Bob", "Cy"], rules=[TakeOrPay()]),
}
RULES_OF_THUMB = {"Kalah": again_or_most, "Floes": most_room, "Take or Pay": half_paid_for}
