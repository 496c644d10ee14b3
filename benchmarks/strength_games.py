"""Games as a student might write them, with no `evaluate` hook, and rules of thumb to play them."""

from collections import Counter
from functools import cache
from itertools import product

import designlab as dl

# Connect Four, against alpha-beta on open lines.

LINES = [
    sum(1 << (column + n * right) * 7 + row + n * up for n in range(4))
    for column, row, (right, up) in product(range(7), range(6), [(1, 0), (0, 1), (1, 1), (1, -1)])
    if column + 3 * right < 7 and 0 <= row + 3 * up < 6
]
OPEN_LINE = (0, 1, 4, 16, 0)


def has_four(discs):
    return any((pairs := discs & discs >> step) & pairs >> 2 * step for step in (1, 6, 7, 8))


def drops(taken):
    free = [column for column in (3, 2, 4, 1, 5, 0, 6) if not taken >> 7 * column + 5 & 1]
    return {column: taken + (1 << 7 * column) & 63 << 7 * column for column in free}


@cache
def open_lines(own, other):
    points = 0
    for line in LINES:
        if not other & line:
            points += OPEN_LINE[(own & line).bit_count()]
        elif not own & line:
            points -= OPEN_LINE[(other & line).bit_count()]
    return points


def negamax(own, other, depth, low, high):
    discs = drops(own | other).values()
    if any(has_four(own | disc) for disc in discs):
        return 1000 + depth
    if not discs or not depth:
        return open_lines(own, other) if discs else 0
    for disc in discs:
        low = max(low, -negamax(other, own | disc, depth - 1, -high, -low))
        if low >= high:
            break
    return low


def four_ahead(view, rng):
    own = other = 0
    for piece in view.sample(rng).pieces():
        disc = 1 << piece.square.column * 7 + piece.square.row
        own, other = (own | disc, other) if piece.owner == view.player else (own, other | disc)
    discs = drops(own | other)

    def worth(action):
        mine = own | discs[action.target.column]
        return 9999 if has_four(mine) else 3 * rng.random() - negamax(other, mine, 3, -9999, 9999)

    return max(view.actions(), key=worth)


# Ur, with pieces on a grid.

SHARED = ["a2", "b2", "c2", "d2", "e2", "f2", "g2", "h2"]
PATHS = {
    player: [*(f"{file}{rank}" for file in "dcba"), *SHARED, f"h{rank}", f"g{rank}"]
    for player, rank in (("White", 1), ("Black", 3))
}
ROSETTES = {"a1", "a3", "d2", "g1", "g3"}


class Race(dl.Rule):
    """Throw four binary dice, and move one man that far. A rosette is safe, and gives another
    throw. Bear off seven men to win.
    """

    waiting, home, throw = dl.PlayerVar(7), dl.PlayerVar(), dl.GameVar()
    dice = dl.Roll("throw", {0: 1, 1: 4, 2: 6, 3: 4, 4: 1})

    def start_turn(self, pos):
        pos.push(self.dice)

    def offer(self, pos, actions):
        player, throw, found = pos.player, self.throw[pos], []
        path = PATHS[player]
        men = [(path.index(man.square.name), man) for man in pos.pieces(player)]
        for at, man in men + [(-1, None)] * (self.waiting[pos, player] > 0) if throw else []:
            if at + throw == len(path):
                found.append(dl.Action("off", man.square))
            elif at + throw < len(path):
                target = path[at + throw]
                there = pos[target]
                if there is None or (there.owner != player and target not in ROSETTES):
                    found.append(dl.Action("run", target, piece=man))
        return found or ["pass"]

    def resolve(self, pos, action):
        player = pos.player
        self.throw[pos] = action.value if action.name == "throw" else 0
        if action.name == "off":
            pos.remove(action.target, "home")
            self.home[pos, player] += 1
            if self.home[pos, player] == 7:
                pos.end(player, "all home")
        elif action.name == "run":
            if action.piece:
                pos.move(action.piece, action.target)
            else:
                pos.place(action.target, player, "man")
                self.waiting[pos, player] -= 1
            if action.target.name in ROSETTES:
                pos.again()
                pos.push(self.dice)

    def on_remove(self, pos, piece, cause):
        if cause == "capture":
            self.waiting[pos, piece.owner] += 1


def hit_or_rosette(view, rng):
    """Capture, else a rosette, else the furthest man who is not on the centre rosette."""
    state, actions = view.sample(rng), view.actions()

    def rank(action):
        target, runs = action.target.name, action.name == "run"
        stays = action.origin is None or action.origin.name != "d2"
        along = PATHS[view.player].index(target)
        return runs and state[target] is not None, runs and target in ROSETTES, stays, along

    return actions[0] if len(actions) == 1 else max(actions, key=rank)


# Can't Stop, with a square for each column.

HEIGHTS = {total: 13 - 2 * abs(total - 7) for total in range(2, 13)}
COLUMNS = {total: f"{file}1" for total, file in zip(HEIGHTS, "abcdefghijk", strict=True)}
FOUR_DICE = Counter(int("".join(sorted(faces))) for faces in product("123456", repeat=4))


class Climb(dl.Rule):
    """Roll four dice, pair them, and advance up to three runners. Stop to keep your progress, or
    go bust and lose it. Three columns win.
    """

    red, blue, runner, dice = dl.SquareVar(), dl.SquareVar(), dl.SquareVar(), dl.GameVar()
    four = dl.Roll("dice", dict(FOUR_DICE))

    def is_open(self, pos, total):
        rows = self.red, self.blue, self.runner
        return max(row[pos, COLUMNS[total]] for row in rows) < HEIGHTS[total]

    def climbs(self, pos):
        a, b, c, d = map(int, str(self.dice[pos]))
        running, found = {square.column + 2 for square in self.runner.squares(pos)}, set()
        for pair in (a + b, c + d), (a + c, b + d), (a + d, b + c):
            totals = sorted(total for total in pair if self.is_open(pos, total))
            if totals and len(running.union(totals)) <= 3:
                found.add(tuple(totals))
            else:
                found |= {(total,) for total in totals if len(running | {total}) <= 3}
        return sorted(found)

    def offer(self, pos, actions):
        if self.dice[pos]:
            return [dl.Action("climb", value=totals) for totals in self.climbs(pos)]
        return ["roll", "stop"] if self.runner.squares(pos) else ["roll"]

    def resolve(self, pos, action):
        own = self.red if pos.player == "Red" else self.blue
        if action.name == "roll":
            self.dice[pos] = pos.roll(self.four)
            if self.climbs(pos):
                return pos.again()
        elif action.name == "climb":
            for total in action.value:
                reached = max(self.runner[pos, COLUMNS[total]], own[pos, COLUMNS[total]])
                self.runner[pos, COLUMNS[total]] = min(HEIGHTS[total], reached + 1)
            self.dice[pos] = 0
            return pos.again()
        else:
            for square in self.runner.squares(pos):
                own[pos, square] = self.runner[pos, square]
            if sum(own[pos, COLUMNS[total]] == top for total, top in HEIGHTS.items()) >= 3:
                pos.end(pos.player, "three columns")
        self.dice[pos] = 0
        return self.runner.clear(pos)


def rule_of_28(view, rng):
    state, actions = view.sample(rng), view.actions()
    runners = {total: n for total in HEIGHTS if (n := state.variable("runner", COLUMNS[total]))}
    if actions[0].name == "climb":
        return max(actions, key=lambda a: sum(1 - abs(t - 7) + 6 * (t in runners) for t in a.value))
    at_stake = sum(
        (height - state.variable(view.player.lower(), COLUMNS[total]) + 1) * (abs(total - 7) + 1)
        for total, height in runners.items()
    )
    is_at_a_top = any(height == HEIGHTS[total] for total, height in runners.items())
    return "stop" if is_at_a_top or (len(runners) == 3 and at_stake >= 28) else "roll"


# Pig, against the optimum.


class Dare(dl.Rule):
    """Roll for as long as you dare: a 1 loses the turn's total. The first to bank 100 wins."""

    score, total, die = dl.PlayerVar(), dl.GameVar(), dl.Roll("die", "d6")

    def offer(self, pos, actions):
        return ["roll", "hold"]

    def resolve(self, pos, action):
        if action.name == "hold":
            self.score[pos, pos.player] += self.total[pos]
            if self.score[pos, pos.player] >= 100:
                pos.end(pos.player, "reached 100")
        elif (face := pos.roll(self.die)) > 1:
            self.total[pos] += face
            return pos.again()
        self.total[pos] = 0
        return None


@cache
def pig_rolls():
    """By own score, the other's and the turn's total, whether to roll. It is value iteration."""
    import numpy as np

    start, rolls = np.full((100, 100), 0.5), np.zeros((100, 100, 100), bool)
    own, other = np.indices((100, 100))
    for _ in range(120):
        wins = np.ones((106, 100, 100))
        for total in reversed(range(100)):
            rolling = (1 - start.T + wins[total + 2 : total + 7].sum(axis=0)) / 6
            holding = 1 - start[other, np.minimum(99, own + total)]
            wins[total] = np.where(own + total >= 100, 1, np.maximum(rolling, holding))
            rolls[:, :, total] = (rolling > holding) & (own + total < 100)
        start = wins[0]
    return rolls


def optimum(view, rng):
    state = view.sample(rng)
    own, other = (
        state.variable("score", p) for p in sorted(view.game.players, key=view.player.__ne__)
    )
    return "roll" if pig_rolls()[own, other, min(99, state.variable("total"))] else "hold"


# A skirmish.


class Fight(dl.Rule):
    """A turn is two action points. One steps a unit, or attacks: a d6 of 3 or more wounds.
    Knights have {knight_hp} hit points, and deal 2 next to them. Archers have {archer_hp}, and
    deal 1 at up to {reach} steps. Wiping out the enemy wins.
    """

    knight_hp = dl.Option(4, minimum=1)
    archer_hp, reach = dl.Option(2, minimum=1), dl.Option(3, minimum=1)
    hp, left, hit = dl.PieceVar(), dl.GameVar(label="Action points"), dl.Roll("to hit", "d6")

    def setup(self, pos):
        for unit in pos.pieces():
            self.hp[pos, unit] = self.knight_hp if unit.kind == "knight" else self.archer_hp

    def start_turn(self, pos):
        self.left[pos] = 2

    def offer(self, pos, actions):
        for unit, enemy in product(pos.pieces(pos.player), pos.pieces(pos.opponent)):
            if unit.square.distance(enemy.square) <= (1 if unit.kind == "knight" else self.reach):
                yield dl.Action("attack", enemy, piece=unit)
        yield "done"

    def on_move(self, pos, piece, origin):
        self.spend(pos)

    def spend(self, pos):
        self.left[pos] -= 1
        if self.left[pos]:
            pos.again()

    def resolve(self, pos, action):
        if action.name == "attack":
            if pos.roll(self.hit) >= 3:
                self.hp[pos, action.target] -= 2 if action.piece.kind == "knight" else 1
                if self.hp[pos, action.target] <= 0:
                    pos.remove(action.target, "slain")
            self.spend(pos)

    def outcome(self, pos):
        for player in pos.players:
            if not pos.pieces(player):
                return dl.Outcome(pos.opponent_of(player), "wiped out")
        return None


def charge(view, rng):
    """Hit the weakest, or else step nearest to an enemy."""
    state, actions = view.sample(rng), sorted(view.actions(), key=lambda _: rng.random())
    if attacks := [action for action in actions if action.name == "attack"]:
        return min(attacks, key=lambda action: state.variable("hp", action.target.name))
    enemies = [unit.square for unit in state.pieces() if unit.owner != view.player]
    return min(actions, key=lambda a: min(map(a.target.distance, enemies)) if a.target else 99)


# Reversi.

DIRECTIONS = [way for way in product((-1, 0, 1), repeat=2) if any(way)]
QUARTER = [[100, -20, 10, 5], [-20, -50, -2, -2], [10, -2, -1, -1], [5, -2, -1, -1]]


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


class Outflank(dl.Rule):
    """Place a disc that outflanks enemy discs, which flip, or else pass. Most discs wins."""

    def squares(self, pos, player):
        return (square for square in pos.squares if not pos[square] and flips(pos, square, player))

    def offer(self, pos, actions):
        return [dl.Action("place", square) for square in self.squares(pos, pos.player)] or ["pass"]

    def resolve(self, pos, action):
        if action.name == "place":
            for square in flips(pos, action.target, pos.player):
                pos.change(square, owner=pos.player)
            pos.place(action.target, pos.player, "disc")

    def outcome(self, pos):
        if any(any(self.squares(pos, player)) for player in pos.players):
            return None
        black, white = (pos.count_pieces(player) for player in pos.players)
        return dl.Outcome(None if black == white else pos.players[white > black], "most discs")


def weighted_squares(view, rng):
    state, actions = view.sample(rng), view.actions()

    def weight(square):
        return QUARTER[min(square.row, 7 - square.row)][min(square.column, 7 - square.column)]

    def worth(action):
        flipped = flips(state, action.target, view.player)
        return weight(action.target) + 2 * sum(map(weight, flipped)) + rng.random()

    return actions[0] if len(actions) == 1 else max(actions, key=worth)


# Checkers.


class Jumps(dl.Rule):
    """Jump an enemy to capture it. Jumping is compulsory, and goes on while it can."""

    def paths(self, pos, piece, at, taken):
        ups = (1, -1) if piece.kind == "king" else (1 if piece.owner == "Dark" else -1,)
        goes_on = False
        for right, up in product((1, -1), ups):
            over, to = at.shifted(right, up), at.shifted(2 * right, 2 * up)
            is_free = to and (not pos[to] or to == piece.square) and over not in taken
            if is_free and pos.are_enemies(piece, pos[over]):
                goes_on = True
                for rest, victims in self.paths(pos, piece, to, [*taken, over]):
                    yield [to, *rest], victims
        if not goes_on:
            yield [], taken

    def offer(self, pos, actions):
        jumps = []
        for piece in pos.pieces(pos.player):
            for path, victims in self.paths(pos, piece, piece.square, []):
                if path:
                    effects = [dl.Remove(square, "capture", piece) for square in victims]
                    effects.append(dl.Move(piece.square, path[-1]))
                    effects += [dl.Change(path[-1], "king")] * (path[-1].rank in (1, 8))
                    how = {"piece": piece, "via": path[:-1], "effects": effects}
                    jumps.append(dl.Action("jump", path[-1], **how))
        if jumps:
            actions[:] = jumps


def checkers():
    forward, any_way = (dl.step(way, captures=False) for way in ("forward-diagonal", "diagonal"))
    return dl.Game(
        "Checkers",
        players=["Dark", "Light"],
        board=dl.Grid("1m1m1m1m/m1m1m1m1/1m1m1m1m/8/8/M1M1M1M1/1M1M1M1M/M1M1M1M1"),
        kinds=[
            dl.Kind("man", "M", moves=forward, promotes_to=["king"]),
            dl.Kind("king", "K", value=2, moves=any_way),
        ],
        rules=[dl.rules.Movement(), Jumps(), dl.rules.NoActionLoses(), dl.rules.QuietTurns(80)],
    )


def skirmish():
    walk = dl.step("orthogonal", captures=False)
    return dl.Game(
        "Skirmish",
        players=["Knights", "Archers"],
        board=dl.Grid("1aaaa1/6/6/6/6/1KKK2"),
        kinds=[dl.Kind("knight", "K", moves=walk), dl.Kind("archer", "A", moves=walk)],
        rules=[dl.rules.Movement(), Fight(), dl.rules.TurnLimit(100)],
    )


GAMES = {
    "Connect Four": dl.games.connect_four(),
    "Ur": dl.Game("Ur", board=dl.Grid(8, 3), kinds=[dl.Kind("man")], rules=[Race()]),
    "Can't Stop": dl.Game(
        "Can't Stop", players=["Red", "Blue"], board=dl.Grid(11, 1), rules=[Climb()]
    ),
    "Pig": dl.Game("Pig", players=["Ann", "Bob"], rules=[Dare()]),
    "Skirmish": skirmish(),
    "Reversi": dl.Game(
        "Reversi",
        players=["Black", "White"],
        board=dl.Grid("8/8/8/3Dd3/3dD3/8/8/8"),
        kinds=[dl.Kind("disc", "D")],
        rules=[Outflank()],
    ),
    "Checkers": checkers(),
}
RULES_OF_THUMB = {
    "Connect Four": four_ahead,
    "Ur": hit_or_rosette,
    "Can't Stop": rule_of_28,
    "Pig": optimum,
    "Skirmish": charge,
    "Reversi": weighted_squares,
}
