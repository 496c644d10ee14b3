"""Small random games, built from odd house rules.

To add equipment, put a board in BOARDS and its rules in a list below. A rule must keep its games
small, leave "pass" legal and without effect, and keep its variables drawn. Only ENDINGS end games.
"""

from random import Random

import designlab as dl

PLAYERS = ["Ann", "Bob", "Cy", "Di"]
# Each kind's letter for each player, and its value.
KINDS = {"man": ("ABCD", 1), "king": ("WXYZ", 3)}
# By the number of players. Each has a piece on WATCHED.
BOARDS = {1: ["3/A1A", "2A/AW1"], 2: ["B2/A1A", "1BB/AW1"], 3: ["C2/A1X"], 4: ["CD1/BW1"]}
WATCHED = "a1"
NEUTRAL = "Wolves"
# By the number of players.
TEAMS = {
    1: [{}],
    2: [{}, {}, {"Crew": PLAYERS[:2]}],
    3: [{}, {"Pair": ["Ann", "Cy"]}, {"Pair": ["Bob", "Cy"]}, {"Crew": PLAYERS[:3]}],
    4: [{}, {"Odd": ["Ann", "Cy"], "Even": ["Bob", "Di"]}, {"Pair": ["Ann", "Bob"]}],
}


class Ledger(dl.Rule):
    """Each player has a score, and may always pass."""

    score = dl.PlayerVar()

    def offer(self, pos, actions):
        return ["pass"]


def gain(pos, points, player=None):
    # Scores wrap round, so that different lines of play meet.
    score, player = pos.rule(Ledger).score, player or pos.player
    score[pos, player] = (score[pos, player] + points) % 3


def leader(pos):
    scores = {p: pos.rule(Ledger).score[pos, p] + pos.material(p) for p in pos.players}
    best = [player for player in scores if scores[player] == max(scores.values())]
    return best[0] if len(best) == 1 and scores[best[0]] % 3 else None


class RollsFirst(dl.Rule):
    """A rule whose `die` starts each turn."""

    def start_turn(self, pos):
        pos.push(self.die)


class Income(RollsFirst):
    die = dl.Roll("income", {0: 2, 1: 1})

    def resolve(self, pos, action):
        gain(pos, action.value)


class Reroll(RollsFirst):
    die = dl.Roll("reroll", {"again": 1, "low": 5, "high": 3})

    def resolve(self, pos, action):
        if action.value == "again":
            pos.push(self.die)
        else:
            gain(pos, action.value == "high")


class Rest(dl.Rule):
    """After a 1, nobody rolls for two turns."""

    die, rest = dl.Roll("nap", "d2"), dl.GameVar()

    def start_turn(self, pos):
        if self.rest[pos]:
            self.rest[pos] -= 1
        else:
            pos.push(self.die)

    def resolve(self, pos, action):
        self.rest[pos] = 2 * (action.value == 1)


class SkippedRound(dl.Rule):
    """A 1 ends this turn, and everybody else's as it begins."""

    die, skips = dl.Roll("skip", "d2"), dl.GameVar()

    def start_turn(self, pos):
        if self.skips[pos]:
            self.skips[pos] -= 1
            pos.end_turn()
        else:
            pos.push(self.die)

    def resolve(self, pos, action):
        if action.value == 1:
            self.skips[pos] = len(pos.players) - 1
            pos.end_turn()


class Calendar(dl.Rule):
    """Every third turn ends with a roll."""

    die = dl.Roll("feast", "d2")

    def end_turn(self, pos):
        if pos.turn % 3 == 0:
            gain(pos, pos.roll(self.die))


class TwoCards(dl.Rule):
    """A player may draw two cards of three, without replacement, and scores their gap."""

    card, gone = dl.Roll("card"), dl.GameVar()

    def choices(self, pos, step):
        return [card for card in (1, 2, 3) if card != self.gone[pos]]

    def offer(self, pos, actions):
        return ["draw"]

    def resolve(self, pos, action):
        self.gone[pos] = first = pos.roll(self.card)
        second = pos.roll(self.card)
        assert second != first, "one card was drawn twice"
        gain(pos, abs(second - first))
        self.gone[pos] = 0


class Bag(dl.Rule):
    """The first turn starts by emptying a bag, one chip at a time."""

    chip, reds, blues = dl.Roll("chip"), dl.GameVar(2), dl.GameVar(1)

    def choices(self, pos, step):
        return {"red": self.reds[pos], "blue": self.blues[pos]}

    def start_turn(self, pos):
        while self.blues[pos]:
            left = self.reds if pos.roll(self.chip) == "red" else self.blues
            left[pos] -= 1
            gain(pos, 1)


class Gamble(dl.Rule):
    """The next player says whether the mover rolls."""

    dare, die = dl.Choice("dare", ["roll", "skip"]), dl.Roll("gamble", [1, 2])

    def start_turn(self, pos):
        players = pos.players
        pos.push(self.dare, players[(players.index(pos.player) + 1) % len(players)])

    def resolve(self, pos, action):
        if action.name == "gamble":
            gain(pos, action.value)
        elif action.value == "roll":
            pos.push(self.die)


class ExtraAction(dl.Rule):
    """Once in a game, a player may score and act again."""

    used = dl.PlayerVar(False)

    def offer(self, pos, actions):
        return [] if self.used[pos, pos.player] else ["hurry"]

    def resolve(self, pos, action):
        self.used[pos, pos.player] = True
        gain(pos, 1)
        pos.again()


class Weather(dl.Rule):
    """Its variable holds words that look like other things."""

    die = dl.Roll("sky", ["none", "1"])
    Score = dl.GameVar(1, choices=["1", "none"])

    def end_turn(self, pos):
        self.Score[pos] = pos.roll(self.die) if self.Score[pos] == 1 else 1


class Picky(dl.Rule):
    """It rejects set-ups that play can reach."""

    def reject(self, pos):
        return "somebody has scored" if pos.rule(Ledger).score[pos, "Ann"] else None


class Shelling(RollsFirst):
    die = dl.Roll("shell", ["a1", "b1"])

    def resolve(self, pos, action):
        pos.remove(action.target, "shell")


class Respawn(RollsFirst):
    """A piece that is hit comes back as new, and the die is rolled again."""

    die = dl.Roll("zap", {"hit": 1, "miss": 7})

    def resolve(self, pos, action):
        if action.value == "hit" and (piece := pos[WATCHED]):
            pos.remove(piece, "zap")
            pos.place(WATCHED, piece.owner, piece.kind)
            pos.push(self.die)


class Comet(dl.Rule):
    """It may strike every thirtieth turn."""

    die, wait = dl.Roll("comet", "d2"), dl.GameVar()

    def start_turn(self, pos):
        self.wait[pos] = (self.wait[pos] + 1) % 30
        if self.wait[pos] == 0 and pos.roll(self.die) == 1:
            pos.remove(WATCHED, "comet")


class Drift(RollsFirst):
    """A gust blows the first piece to its last neighbour, onto whatever is there."""

    die = dl.Roll("wind", ["calm", "gust"])

    def resolve(self, pos, action):
        for piece in pos.pieces()[: action.value == "gust"]:
            pos.move(piece, piece.square.neighbours()[-1])


class Armour(dl.Rule):
    """Each piece has one saving throw."""

    die, dented = dl.Roll("save", "d2"), dl.PieceVar(False)

    def prevent_removal(self, pos, piece, cause):
        if not self.dented[pos, piece]:
            self.dented[pos, piece] = True
            return pos.roll(self.die) == 2
        return False


class Turncoat(dl.Rule):
    """A player may try to win over the first piece that is not theirs."""

    die = dl.Roll("loyalty", "d2")

    def offer(self, pos, actions):
        others = [piece for piece in pos.pieces() if piece.owner != pos.player]
        return [dl.Action("bribe", piece.square) for piece in others[:1]]

    def resolve(self, pos, action):
        if pos.roll(self.die) == 2:
            pos.change(action.target, owner=pos.player)


class Herds(dl.Rule):
    """A player may drive one of their first herd on. It tramples a stranger's on a 2."""

    cows, die = dl.Tokens(start={"a1": 2}), dl.Roll("trample", "d2")

    def offer(self, pos, actions):
        herds = self.cows.places(pos, pos.player)[:1]
        return [dl.Action("drive", herd.neighbours()[0], origin=herd) for herd in herds]

    def resolve(self, pos, action):
        self.cows.move(pos, pos.player, action.origin, action.target)
        for owner in self.cows.owners(pos, action.target):
            if pos.are_enemies(owner, pos.player) and pos.roll(self.die) == 2:
                self.cows.remove(pos, owner, action.target, cause="hooves")


class Blight(RollsFirst):
    """A sheaf withers and is sown again, for another roll, or the mover's first is eaten."""

    sheaves = dl.Tokens(
        start={
            "Ann": {"b1": 2},
        },
        value=2,
    )
    die = dl.Roll("blight", {"wither": 1, "eaten": 4, "grow": 3})

    def resolve(self, pos, action):
        owner = self.sheaves.owner(pos, "b1")
        if action.value == "grow" or owner is None:
            self.sheaves[pos, "b1", pos.player] = 1
            return
        self.sheaves.remove(pos, owner, "b1")
        if action.value == "wither":
            self.sheaves.add(pos, owner, "b1")
            pos.push(self.die)


class Wolves(RollsFirst):
    """The neutral side takes over the watched piece, or loses it, and its cubs come and go."""

    cubs, die = dl.Tokens(start={NEUTRAL: {"c1": 1}}), dl.Roll("howl", ["bite", "litter"])

    def resolve(self, pos, action):
        if action.value == "litter":
            self.cubs[pos, "c1", NEUTRAL] = 1 - self.cubs[pos, "c1"]
        elif (piece := pos[WATCHED]) and piece.owner == NEUTRAL:
            pos.remove(piece, "hunt")
        else:
            pos.change(WATCHED, owner=NEUTRAL)


class UTurn(dl.Rule):
    def offer(self, pos, actions):
        return ["turn"]

    def resolve(self, pos, action):
        pos.reverse()


class Trip(RollsFirst):
    """The next player may miss a turn, or the mover may."""

    die = dl.Roll("trip", ["next", "self"])

    def resolve(self, pos, action):
        pos.skip(pos.player if action.value == "self" else None)


class Usurp(dl.Rule):
    """On a 2, the last player is next, even if they are out or have just played."""

    die = dl.Roll("usurp", "d2")

    def end_turn(self, pos):
        if pos.roll(self.die) == 2:
            pos.play_next(pos.players[-1])


class Trapdoor(RollsFirst):
    """A player may drop out before they act, if that leaves every side in."""

    die = dl.Roll("trapdoor", {"open": 1, "shut": 2})

    def resolve(self, pos, action):
        sides = [pos.side(player) for player in pos.playing]
        is_spare = sides.count(pos.side(pos.player)) > 1 or len(set(sides)) > 2
        if action.value == "open" and is_spare:
            pos.eliminate(pos.player)


class Omens(dl.Rule):
    """Each turn starts by turning up a card. A player may draw one, and put it back on top."""

    seen = dl.Pile(ordered=True)
    omens = dl.Pile([0, 1, 1], refill=seen)

    def start_turn(self, pos):
        pos.deal(self.omens, self.seen)

    def offer(self, pos, actions):
        return ["scry"]

    def resolve(self, pos, action):
        pos.put_on_top(pos.draw(self.omens, self.seen), self.omens)

    def on_event(self, pos, event):
        if event.name == "draw" and event.card in self.omens.cards:
            gain(pos, event.card.value)


class Tithe(dl.Rule):
    """Each player has two cards of their own, and turns one up as their turn ends."""

    paid = dl.PlayerPile(seen_by="all")
    owed = dl.PlayerPile(["due", "free"], seen_by="all", refill=paid)

    def end_turn(self, pos):
        gain(pos, "due" in self.paid[pos, pos.player])
        pos.deal(self.owed.of(pos.player), self.paid.of(pos.player))


class Secret(dl.Rule):
    """A rule that hides the results of the rolls that it names."""

    hidden = ()

    def conceal_action(self, pos, action, viewer):
        return action.name in self.hidden


class Hands(Secret):
    """Up to two players are dealt a card. Anyone may then turn up one of those left, for a look."""

    hidden = ("deal",)
    deal, flip = dl.Roll("deal"), dl.Roll("flip")
    held = dl.PlayerVar(seen_by="owner")

    def choices(self, pos, step):
        held = [self.held[pos, player] for player in pos.players]
        return {card: card for card in (1, 2, 3, 4) if card not in held}

    def setup(self, pos):
        for player in pos.players[:2]:
            card = pos.roll(self.deal)
            assert card in self.choices(pos, self.deal), "one card was dealt twice"
            self.held[pos, player] = card

    def offer(self, pos, actions):
        return ["look"]

    def resolve(self, pos, action):
        gain(pos, pos.roll(self.flip))


class Dealt(Secret):
    """Up to two players draw a card. Anyone may then turn one up, and shuffle it back."""

    hidden = ("draw",)
    deck, hand, shown = dl.Pile({"a": 1, "b": 2, "c": 1}), dl.PlayerPile(), dl.Pile()
    held, last = dl.PlayerVar(seen_by="owner"), dl.GameVar()

    def setup(self, pos):
        for player in pos.players[:2]:
            pos.deal(self.deck, self.hand.of(player))

    def on_event(self, pos, event):
        if (
            event.name == "draw"
            and event.card in self.hand[pos, event.side or "Ann"][: pos.setting_up]
        ):
            self.held[pos, event.side] = event.card

    def offer(self, pos, actions):
        return ["look"]

    def resolve(self, pos, action):
        self.last[pos] = pos.draw(self.deck, self.shown)
        pos.shuffle(self.shown, self.deck)


class Fuse(Secret):
    """It burns down unseen. A player may listen, and scores if it is short."""

    hidden = ("burn",)
    die, fuse = dl.Roll("burn", {0: 1, 1: 2}), dl.GameVar(3, seen_by="nobody")

    def start_turn(self, pos):
        pos.push(self.die)

    def offer(self, pos, actions):
        return ["listen"]

    def resolve(self, pos, action):
        if action.name == "burn":
            self.fuse[pos] = max(0, self.fuse[pos] - action.value)
        else:
            gain(pos, self.fuse[pos] < 2)


class Stash(Secret):
    """Ann buries gold that only her team sees. A player may dig, and scores if it is on a1."""

    hidden = ("bury",)
    gold, die = dl.Tokens(seen_by="team"), dl.Roll("bury", {"a1": 1, "b1": 2})

    def setup(self, pos):
        self.gold.add(pos, "Ann", pos.roll(self.die))

    def offer(self, pos, actions):
        return ["dig"]

    def resolve(self, pos, action):
        gain(pos, self.gold[pos, "a1"])


class Showdown(dl.Rule):
    """Each turn starts with sealed bids, up to one over the score. A tie is settled by a roll."""

    bid, die = dl.SealedChoice("bid"), dl.Roll("tie", "d2")

    def start_turn(self, pos):
        pos.push(self.bid)

    def choices(self, pos, step):
        return range(2 + min(1, pos.rule(Ledger).score[pos, pos.actor]))

    def resolve(self, pos, action):
        bids = action.value
        best = [player for player in bids if bids[player] == max(bids.values())]
        gain(pos, 1, best[0 if len(best) == 1 else pos.roll(self.die) - 1])


class Pledges(dl.Rule):
    """A player may call for pledges from the first two. Only whether they agree is shown."""

    pledge = dl.SealedChoice("pledge", ["yes", "no"], revealed=False)
    pledged = dl.PlayerVar(False, seen_by="owner")

    def offer(self, pos, actions):
        return ["call"]

    def resolve(self, pos, action):
        if action.name == "call":
            pos.push(self.pledge, pos.playing[:2])
            return
        for player, answer in action.value.items():
            self.pledged[pos, player] = answer == "yes"
        gain(pos, len(set(action.value.values())))


class Deadline(dl.Rule):
    def __init__(self, turns):
        self.turns = turns

    def outcome(self, pos):
        return dl.Outcome(leader(pos), "deadline") if pos.turn > self.turns else None


class Reckoning(Deadline):
    """It ends in points, or in a win for any number of players, or for the neutral side."""

    def __init__(self, turns, result):
        self.turns, self.result = turns, result

    def outcome(self, pos):
        if pos.turn <= self.turns:
            return None
        scores = {p: pos.rule(Ledger).score[pos, p] - pos.material(p) for p in pos.players}
        winners = [player for player in pos.playing if scores[player] % 2]
        results = {"points": scores, "winners": winners, "neutral": winners or NEUTRAL}
        return dl.Outcome(results[self.result], "reckoning")


class Bust(dl.Rule):
    """Whoever ends a turn on a score of 2 is out."""

    def end_turn(self, pos):
        for player in pos.playing:
            if pos.rule(Ledger).score[pos, player] == 2:
                pos.eliminate(player)


class Whistle(dl.Rule):
    """It counts the turns for itself, and ends the game as one of them ends."""

    played = dl.GameVar()

    def __init__(self, turns):
        self.turns = turns

    def end_turn(self, pos):
        self.played[pos] += 1
        if self.played[pos] >= self.turns:
            pos.end(leader(pos), "whistle")


class Race(dl.Rule):
    def outcome(self, pos):
        return next((p for p in pos.players if pos.rule(Ledger).score[pos, p] == 2), None)


ANYWHERE = [Income, Reroll, Rest, SkippedRound, Calendar, TwoCards, Bag, Gamble, ExtraAction]
ANYWHERE += [Weather, Picky]
ON_A_BOARD = [Shelling, Respawn, Comet, Drift, Armour, Turncoat]
TURN_ORDER = [UTurn, Trip, Usurp, Trapdoor]
TOKENS = [Herds, Blight]
DELAYS = (Rest, SkippedRound)
SECRETS = [Hands, Fuse]
SEALED = [Showdown, Pledges]
ENDINGS = [
    lambda turns: [Deadline(turns)],
    lambda turns: [Deadline(turns + 3)],
    lambda turns: [Whistle(turns)],
    lambda turns: [Race(), dl.rules.TurnLimit(turns)],
    lambda turns: [Race(), dl.rules.Repetition(2)],
    lambda turns: [Reckoning(turns, "points")],
    lambda turns: [Reckoning(turns, "winners")],
    lambda turns: [Reckoning(turns, "neutral")],
    lambda turns: [Bust(), Deadline(turns)],
]
ENDING_RULES = (Deadline, Whistle, Race, Bust, dl.rules.TurnLimit, dl.rules.Repetition)


def odd_board(diagram, seed):
    """The six squares of a diagram, as each kind of board in turn."""
    names = ["a1", "b1", "c1", "a2", "b2", "c2"]
    letters = "".join(reversed(dl.Grid.ranks_of(diagram)))
    start = {name: letter for name, letter in zip(names, letters, strict=True) if letter != "."}
    return [
        dl.Grid(diagram),
        dl.Grid(diagram, holes=[name for name in names[3:] if name not in start][:1]),
        dl.Hexes(3, 2, start=start),
        dl.Track(names, loop=True, start=start),
        dl.Map({name: [names[n - 2], names[n - 3]] for n, name in enumerate(names)}, start=start),
    ][seed % 5]


def odd_game(seed, *, players=(1, 2, 3, 4), board=None, secrets=None, sealed=False):
    """The game of a seed. `board` and `secrets` are left to chance unless True or False."""
    random = Random(seed)
    names = PLAYERS[: random.choice(players)]
    board = random.random() < 0.5 if board is None else board
    secrets = random.random() < 0.3 if secrets is None else secrets
    rules = random.sample(ANYWHERE, random.randint(0 if board or secrets else 1, 2))
    rules += random.sample(ON_A_BOARD, random.randint(1, 2) * board)
    rules += random.sample(SECRETS + [Stash] * board, int(secrets))
    rules += random.sample(TURN_ORDER, int(random.random() < 0.4))
    rules += random.sample([*TOKENS, Wolves], int(board and random.random() < 0.6))
    ending = random.choice(ENDINGS)(random.randint(2, 4))
    has_neutral = Wolves in rules or getattr(ending[0], "result", "") == "neutral"
    rules = [Ledger, *rules, *ending]
    rules += random.sample(SEALED, random.randint(1, 2)) if sealed else []
    random.shuffle(rules)
    # Cards come by the seed itself, and leave the other seeds' games as they were.
    if seed % 3 == 2:
        rules = [Dealt if rule is Hands else rule for rule in rules]
        rules += [] if secrets else [(Omens, Tithe)[seed % 2]]
    equipment = {
        "teams": random.choice(TEAMS[len(names)]),
        "neutral": NEUTRAL if has_neutral else None,
    }
    if board:
        kinds = [
            dl.Kind(k, marks[: len(names)], value=value) for k, (marks, value) in KINDS.items()
        ]
        equipment |= {"board": odd_board(random.choice(BOARDS[len(names)]), seed), "kinds": kinds}
    return dl.Game(f"Odd game {seed}", players=names, rules=rules, **equipment)


def without(game, classes):
    return game.without(*(type(rule) for rule in game.rules if isinstance(rule, classes)))


def is_hidden(game, action):
    return any(action.name in rule.hidden for rule in game.rules if isinstance(rule, Secret))


def secret_variables(game):
    """The name and key of each value that somebody cannot see."""
    kinds = {type(rule) for rule in game.rules}
    held = [("held", player) for player in game.players] if kinds & {Hands, Dealt} else []
    held += [("gold", (place, "Ann")) for place in ("a1", "b1") if Stash in kinds]
    held += [("pledged", player) for player in game.players if Pledges in kinds]
    return held + [("fuse", None)] * (Fuse in kinds)
