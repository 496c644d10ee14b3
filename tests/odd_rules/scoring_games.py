"""Small games for teams, for points, for a co-op and for one player, as a student writes them."""

import designlab as dl

NAMES = ("Ann", "Bob", "Cy", "Di", "Ed", "Flo")
PARTNERS = {"Reds": ["Ann", "Cy"], "Blues": ["Bob", "Di"]}
NEIGHBOURS = {"Reds": ["Ann", "Bob"], "Blues": ["Cy", "Di"]}


class Stones(dl.Rule):
    """Take one or two stones. Whoever takes the last wins for their team."""

    stones = dl.Option(7)
    taken = dl.GameVar()

    def offer(self, pos, actions):
        for count in (1, 2)[: self.stones - self.taken[pos]]:
            yield dl.Action("take", value=count)

    def resolve(self, pos, action):
        self.taken[pos] += action.value
        if self.taken[pos] == self.stones:
            pos.end(pos.player, "last stone")


def stones(count=7, teams=PARTNERS):
    return dl.Game("Stones", players=NAMES[:4], teams=teams, rules=[Stones(stones=count)])


class Harvest(dl.Rule):
    """Gather 3 points, or roll a die for them. The most points after {rounds} rounds win."""

    rounds = dl.Option(3)
    points, die = dl.PlayerVar(), dl.Roll("die", "d6")

    def offer(self, pos, actions):
        return [dl.Action("gather"), dl.Action("gamble")]

    def resolve(self, pos, action):
        self.points[pos, pos.player] += 3 if action.name == "gather" else pos.roll(self.die)
        if pos.turn == self.rounds * len(pos.players):
            pos.end({player: self.points[pos, player] for player in pos.players}, "harvest in")

    def evaluate(self, pos, player):
        return self.points[pos, player]


def harvest(players=3, rounds=3, **keywords):
    return dl.Game("Harvest", players=NAMES[:players], rules=[Harvest(rounds=rounds)], **keywords)


class Flood(dl.Rule):
    """Build or bail. Then a 5 or 6 raises the water. Build {walls} walls before it is 3 deep."""

    walls = dl.Option(5)
    built, water, die = dl.GameVar(), dl.GameVar(), dl.Roll("rain", "d6")

    def offer(self, pos, actions):
        return [dl.Action("build"), dl.Action("bail")]

    def resolve(self, pos, action):
        if action.name == "build":
            self.built[pos] += 1
        else:
            self.water[pos] = max(0, self.water[pos] - 1)
        self.water[pos] += (0, 0, 0, 0, 1, 2)[pos.roll(self.die) - 1]
        if self.water[pos] >= 3:
            pos.end([], "flooded")
        elif self.built[pos] == self.walls:
            pos.end(pos.player, "dam built")


def flood(players=2, walls=5):
    crew = {"Crew": NAMES[:players]} if players > 1 else {}
    return dl.Game("Flood", players=NAMES[:players], teams=crew, rules=[Flood(walls=walls)])


class ThreeThrows(dl.Rule):
    """Throw a die up to three times, and score the last throw."""

    face, die = dl.GameVar(), dl.Roll("die", "d6")

    def start_turn(self, pos):
        self.face[pos] = pos.roll(self.die)

    def offer(self, pos, actions):
        return [dl.Action("keep"), dl.Action("again")][: 1 if pos.turn == 3 else 2]

    def resolve(self, pos, action):
        if action.name == "keep":
            pos.end({pos.player: self.face[pos]}, "kept")


def three_throws():
    return dl.Game("Three Throws", players=["Ann"], rules=[ThreeThrows()])


class Raid(dl.Rule):
    """Loot and risk waking the dragon, or hide. The first to two treasures wins."""

    loot, die = dl.PlayerVar(), dl.Roll("die", "d6")

    def offer(self, pos, actions):
        return [dl.Action("loot"), dl.Action("hide")]

    def resolve(self, pos, action):
        if action.name == "loot":
            face = pos.roll(self.die)
            self.loot[pos, pos.player] += face > 3
            if face == 1:
                pos.end("Dragon", "awake")
            elif self.loot[pos, pos.player] == 2:
                pos.end(pos.player, "rich")


def raid(players=2):
    return dl.Game("Raid", players=NAMES[:players], neutral="Dragon", rules=[Raid()])
