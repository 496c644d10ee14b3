"""Outbreak: a war for an island, on which a die brings zombies every turn."""

from collections.abc import Iterator
from typing import Any

from designlab.board.map import Map
from designlab.core.engine.actions import Action
from designlab.core.engine.position import Position
from designlab.core.engine.rule import Rule
from designlab.core.engine.steps import Choice, Roll, Step
from designlab.core.engine.tokens import Tokens
from designlab.core.engine.variables import GameVar, PlayerVar
from designlab.core.game.game import Game
from designlab.core.game.options import Option, with_options
from designlab.core.players.outcome import Outcome
from designlab.rules import DiceBattle

PLAYERS, ZOMBIES = ["Red", "Blue", "Yellow", "Purple", "Orange"], "Zombies"
# In the order of the die's faces: each territory's region, position and further links.
TERRITORIES = {
    "Tarn": ("Highlands", (0, 125), ["Rime", "Scree", "Mire"]),
    "Crag": ("Highlands", (170, 0), ["Rime", "Scree", "Larch"]),
    "Scree": ("Highlands", (128, 108), ["Gate"]),
    "Rime": ("Highlands", (32, 16), []),
    "Larch": ("Wildwood", (345, 4), ["Thorn", "Glade"]),
    "Briar": ("Wildwood", (512, 135), ["Thorn", "Glade", "Mesa"]),
    "Glade": ("Wildwood", (384, 110), ["Docks"]),
    "Thorn": ("Wildwood", (478, 26), []),
    "Mesa": ("Badlands", (506, 305), ["Dune", "Wells"]),
    "Kiln": ("Badlands", (338, 432), ["Dune", "Wells", "Reed"]),
    "Wells": ("Badlands", (380, 324), ["Abbey"]),
    "Dune": ("Badlands", (472, 414), []),
    "Reed": ("Marshes", (166, 428), ["Fen", "Ford"]),
    "Mire": ("Marshes", (-4, 296), ["Fen", "Ford"]),
    "Ford": ("Marshes", (124, 322), ["Mint"]),
    "Fen": ("Marshes", (30, 406), []),
    "Gate": ("Old Town", (256, 112), ["Docks", "Mint"]),
    "Docks": ("Old Town", (324, 216), ["Abbey"]),
    "Abbey": ("Old Town", (252, 320), ["Mint"]),
    "Mint": ("Old Town", (184, 216), []),
}
TINTS = {
    "Highlands": "#c5c3dc",
    "Wildwood": "#9cc48c",
    "Badlands": "#e8c88a",
    "Marshes": "#94c6bb",
    "Old Town": "#dba796",
}


def island() -> Map:
    return Map(
        {name: links for name, (_, _, links) in TERRITORIES.items()},
        regions={r: [name for name in TERRITORIES if TERRITORIES[name][0] == r] for r in TINTS},
        coordinates={name: point for name, (_, point, _) in TERRITORIES.items()},
        labels={name: str(number) for number, name in enumerate(TERRITORIES, 1)},
        tints=TINTS,
    )


class Armies(Rule):
    armies = Tokens()
    home = Choice("settle")

    def __init__(self, territories: int, garrison: int, zombies: int, homes: str) -> None:
        self.territories, self.garrison, self.zombies = territories, garrison, zombies
        self.homes = homes

    def prepare(self, game: Game) -> None:
        board: Any = game.board
        regions, players = list(board.regions.values()), game.players
        self.starts = {
            player: regions[seat * len(regions) // len(players)][: self.territories]
            for seat, player in enumerate(players if self.homes == "fixed" else [])
        }

    def setup(self, pos: Position) -> None:
        for place in pos.squares:
            self.armies.add(pos, ZOMBIES, place, self.zombies)
        if self.homes == "chosen":
            for player in reversed(pos.players * self.territories):  # the last pushed is first
                pos.push(self.home, player)
        for player, places in self.starts.items():
            for place in places:
                self.settle(pos, player, place)

    def choices(self, pos: Position, step: Step) -> list[Any]:
        return [place for place in pos.squares if holder(pos, place) not in pos.players]

    def resolve(self, pos: Position, action: Action) -> None:
        self.settle(pos, pos.actor, action.target)
        pos.rule(Victory).recount(pos)

    def settle(self, pos: Position, player: str, place: object) -> None:
        self.armies[pos, place, ZOMBIES] = 0
        self.armies[pos, place, player] = self.garrison

    def evaluate(self, pos: Position, player: str) -> float:
        """Bots count armies already. Land is worth more, and so is a stack that can attack."""
        land = held(pos, player)
        points, ours = 4.0 * len(land), set(land)
        for place in land:
            if not ours.issuperset(place.neighbours()):
                spare = self.armies[pos, place, player] - 1
                points += spare / 4 + min(spare, 8) ** 2 / 40
        return points

    def describe(self) -> str:
        starts = " ".join(f"{p} starts on {', '.join(at)}." for p, at in self.starts.items())
        chosen = f"The players take turns to choose a territory, until each has {self.territories}."
        return (
            f"{starts or chosen} Put armies on each: {self.garrison}. Put zombies on every other "
            f"territory: {self.zombies}. A side holds a territory while it has armies there."
        )


def held(pos: Position, side: str) -> list[Any]:
    return Armies.armies.places(pos, side)


def holder(pos: Position, place: object) -> str | None:
    return Armies.armies.owner(pos, place)


class Outbreak(Rule):
    """A turn starts with a roll of the d20. In the territory with that number, zombies appear:
    {zombies} of them. If a player holds it, they attack at once.
    """

    def __init__(self, zombies: int) -> None:
        self.zombies = zombies

    def prepare(self, game: Game) -> None:
        places: list[Any] = list(game.board.squares)
        self.die = Roll("outbreak", [Action("outbreak", p.name, faces=p.number) for p in places])

    def start_turn(self, pos: Position) -> None:
        pos.push(pos.rule(Reinforce).choice)
        pos.push(self.die)  # the last step pushed comes first

    def resolve(self, pos: Position, action: Action) -> None:
        pos.note("outbreak", action.target, "")
        pos.rule(Battles).enter(pos, ZOMBIES, action.target, self.zombies)


class Reinforce(Rule):
    """Next, the player puts new armies on one of their territories: {armies}, and {bonus} more
    for each region that the {whole_region} holds whole.
    """

    choice = Choice("reinforce")

    def __init__(self, armies: int, bonus: int, whole_region: str) -> None:
        self.armies, self.bonus, self.whole_region = armies, bonus, whole_region

    def choices(self, pos: Position, step: Step) -> list[Any]:
        return held(pos, pos.player)

    def resolve(self, pos: Position, action: Action) -> None:
        board: Any = pos.board
        team = [p for p in pos.players if not pos.are_enemies(p, pos.player)]
        owners = team if self.whole_region == "team" else [pos.player]
        ours = {place.name for owner in owners for place in held(pos, owner)}
        count = self.armies + self.bonus * sum(map(ours.issuperset, board.regions.values()))
        Armies.armies.add(pos, pos.player, action.target, count)


class Act(Rule):
    acts = GameVar(label="Acts left")

    def __init__(self, most: int, allies: str) -> None:
        self.most, self.allies = most, allies

    def start_turn(self, pos: Position) -> None:
        self.acts[pos] = self.most

    def offer(self, pos: Position, actions: list[Action]) -> Iterator[Action]:
        for place in held(pos, pos.player):
            for other in place.neighbours() if Armies.armies[pos, place] > 1 else []:
                name = "attack" if pos.are_enemies(holder(pos, other), pos.player) else "march"
                yield Action(name, other, origin=place)
        yield Action("done")

    def withheld(self, pos: Position) -> Iterator[tuple[Action, str]]:
        for place in held(pos, pos.player):
            for other in place.neighbours() if Armies.armies[pos, place] == 1 else []:
                yield Action("march", other, origin=place), "the last army must stay"

    def forbid(self, pos: Position, action: Action) -> str | None:
        if action.name == "march" and self.allies == "closed":
            is_open = holder(pos, action.target) in (None, pos.player)
            return None if is_open else "a team-mate holds that territory"
        return None

    def resolve(self, pos: Position, action: Action) -> None:
        if action.name == "done":
            return
        count = Armies.armies[pos, action.origin] - 1
        pos.rule(Battles).enter(pos, pos.player, action.target, count, action.origin)
        self.acts[pos] -= 1
        if self.acts[pos] > 0:
            pos.again()

    def describe(self) -> str:
        allies = "cannot be entered" if self.allies == "closed" else "takes the armies as a gift"
        return (
            f"Then the player may act. The most acts in a turn is {self.most}. In an act, all but "
            "one of a territory's armies go next door: a march if it is the player's own, and an "
            f"attack if it is an enemy's. In a team, a team-mate's territory {allies}."
        )


class Battles(Rule):
    dice = Roll("battle")
    front, attacker = GameVar(None, drawn=False), GameVar(None, drawn=False)

    def __init__(
        self, attack_dice: int, defence_dice: int, dead_per_zombie: int, rising: str, fallen: str
    ) -> None:
        self.attack_dice, self.defence_dice = attack_dice, defence_dice
        self.dead_per_zombie, self.rising, self.fallen = dead_per_zombie, rising, fallen

    def enter(self, pos: Position, side: str, place: Any, count: int, origin: Any = None) -> None:
        """Bring armies into a territory, and start a battle if an enemy holds it."""
        armies, owner = Armies.armies, holder(pos, place)
        if origin is None:
            armies.add(pos, side, place, count)
        else:
            armies.move(pos, side, origin, place, count)
        if pos.are_enemies(side, owner):
            self.front[pos], self.attacker[pos] = place, side
            pos.push(self.dice)
        elif owner is None:
            pos.rule(Victory).recount(pos)
        elif owner != side:
            armies.remove(pos, side, place, count, "gift")
            armies.add(pos, owner, place, count)

    def forces(self, pos: Position) -> dict[str, int]:
        """The attacker's armies, and then the defender's."""
        front, attacker = self.front[pos], self.attacker[pos]
        sides = [attacker, *Armies.armies.owners(pos, front)]
        return {side: Armies.armies[pos, front, side] for side in sides}

    def choices(self, pos: Position, step: Step) -> dict[tuple[str, int], int]:
        attackers, defenders = self.forces(pos).values()
        return DiceBattle.endings(attackers, defenders, self.attack_dice, self.defence_dice)

    def resolve(self, pos: Position, action: Action) -> None:
        (result, left), front, fell = action.value, self.front[pos], self.forces(pos)
        attacker, defender = fell
        winner = attacker if result == "won" else defender
        fell[winner] -= left
        self.front[pos] = self.attacker[pos] = None
        if attacker != ZOMBIES:
            did = "takes" if winner == attacker else "fails to take"
            pos.note("attack " + result, front, f"{attacker} {did} {front}")
        elif winner == ZOMBIES:
            pos.note("overrun", front, f"{defender} loses a territory")
        for side, count in fell.items():
            Armies.armies.remove(pos, side, front, count, "battle")
        if winner == ZOMBIES and (winner == attacker or self.rising == "any"):
            dead = sum(fell.values()) - (fell[ZOMBIES] if self.fallen == "living" else 0)
            Armies.armies.add(pos, ZOMBIES, front, dead // self.dead_per_zombie)
        pos.rule(Victory).recount(pos)
        if defender != ZOMBIES and not held(pos, defender):
            pos.eliminate(defender)

    def reject(self, pos: Position) -> str | None:
        front = self.front[pos]
        for place in pos.squares:
            sides = Armies.armies.owners(pos, place)
            if place is front and (len(sides) != 2 or self.attacker[pos] not in sides):
                return f"the battle for {place} needs the attacker and one defender there"
            if place is not front and len(sides) > 1:
                return f"{place} has two sides on it"
        landless = [player for player in pos.playing if not held(pos, player)]
        return f"{landless[0]} needs a territory" if landless and not pos.setting_up else None

    def describe(self) -> str:
        when = "win a battle, even in defence" if self.rising == "any" else "win an attack"
        whose = "of the player's armies" if self.fallen == "living" else "armies, of either side,"
        return (
            "A battle is fought until one side is gone. In each round the attacker rolls a d6 for "
            f"each army, up to {self.attack_dice}, and the defender up to {self.defence_dice}. "
            "Pair the dice from the highest down. The lower of each pair costs its side an army, "
            "and a tie costs the attacker. A player with no territory left is out.\n\n"
            f"The dead rise. When zombies {when}, one more joins them for every "
            f"{self.dead_per_zombie} {whose} that fell in it, rounded down."
        )


class Victory(Rule):
    round = GameVar(1)
    # These two only show the players how near the end is.
    land, overrun = PlayerVar(label="Territories"), GameVar(label="Zombie territories")

    def __init__(self, goal: int, zombie_goal: int, rounds: int, time_up: str, ties: str) -> None:
        self.goal, self.zombie_goal, self.rounds = goal, zombie_goal, rounds
        self.time_up, self.ties = time_up, ties

    def prepare(self, game: Game) -> None:
        self.is_coop = len(game.teams) == 1

    def start_turn(self, pos: Position) -> None:
        self.recount(pos)

    def recount(self, pos: Position) -> None:
        self.overrun[pos] = len(held(pos, ZOMBIES))
        for player in pos.players:
            self.land[pos, player] = len(held(pos, player))

    def end_turn(self, pos: Position) -> None:
        later = pos.players[pos.players.index(pos.player) + 1 :]
        if not any(player in pos.playing for player in later):
            self.round[pos] += 1

    def outcome(self, pos: Position) -> Outcome | None:
        if pos.rule(Battles).front[pos]:
            return None  # two sides stand there until the battle is rolled
        land: dict[str, int] = {}
        for owner in [ZOMBIES, *pos.playing]:
            land[pos.side(owner)] = land.get(pos.side(owner), 0) + len(held(pos, owner))
        zombies = land.pop(ZOMBIES)
        most = max(land.values())
        leaders = [side for side in land if land[side] == most]
        if most >= self.goal:
            return Outcome(leaders, "conquest")
        if zombies >= self.zombie_goal:
            return Outcome(ZOMBIES, "overrun")
        if self.round[pos] <= self.rounds:
            return None
        if zombies >= most if self.time_up == "beat_zombies" else self.is_coop:
            return Outcome(ZOMBIES, "time up")
        if self.ties == "armies" and len(leaders) > 1:
            armies = {player: Armies.armies.total(pos, player) for player in leaders}
            leaders = [player for player in leaders if armies[player] == max(armies.values())]
        return Outcome(leaders, "most territories")

    def describe(self) -> str:
        first = f"The first to hold {self.goal} territories wins, and so does the last one left."
        tie = "A tie goes to most armies, and is then" if self.ties == "armies" else "A tie is"
        last = f"most territories wins. {tie} a shared win."
        if self.is_coop:
            first = f"The team wins by holding {self.goal} territories together."
            last = "the team wins." if self.time_up == "beat_zombies" else "the team has lost."
        if self.time_up == "beat_zombies":
            last = f"everyone loses unless a side holds more than the zombies. If so, {last}"
        return (
            f"{first} If the zombies hold {self.zombie_goal}, everyone loses. "
            f"When round {self.rounds} ends, {last}"
        )


def _number(help: str, minimum: int, maximum: int) -> Option:  # noqa: A002
    return Option(help=help, minimum=minimum, maximum=maximum)


def _reading(help: str, *choices: str) -> Option:  # noqa: A002
    return Option(help=help, choices=choices, group="reading")


@with_options(
    players=_number("How many play.", 2, 5),
    cooperative=Option(help="The players are one team, against the zombies."),
    territories=_number("Each player's territories at the start.", 1, 4),
    garrison=_number("The armies on each of those.", 1, 20),
    zombies=_number("The zombies on every other territory.", 0, 20),
    outbreak=_number("The zombies that each outbreak brings.", 1, 10),
    reinforcements=_number("The new armies each turn.", 0, 10),
    region_bonus=_number("The further armies for each whole region.", 0, 5),
    acts=_number("The most marches and attacks in a turn.", 1, 10),
    attack_dice=_number("The most dice that an attacker rolls.", 1, 5),
    defence_dice=_number("The most dice that a defender rolls.", 1, 5),
    dead_per_zombie=_number("The fallen armies that make one new zombie.", 1, 20),
    goal=_number("The territories with which a player wins.", 1, 20),
    team_goal=_number("The territories with which the team wins a co-op.", 1, 20),
    zombie_goal=_number("The territories with which the zombies win.", 1, 20),
    rounds=_number("The most rounds in a game.", 1, 60),
    homes=_reading("Whether players start in a region each, or choose.", "fixed", "chosen"),
    rising=_reading("After which of the zombies' wins the dead rise.", "any", "attack"),
    fallen=_reading("Whether fallen zombies can rise again too.", "living", "all"),
    time_up=_reading(
        "Whether the zombies' land counts after the last round.", "players", "beat_zombies"
    ),
    ties=_reading("What settles a tie for most territories.", "shared", "armies"),
    allies=_reading("Whether armies may be sent to a team-mate.", "closed", "gift"),
    whole_region=_reading("Who must hold a region for its bonus.", "player", "team"),
)
def outbreak(
    players: int = 3,
    *,
    cooperative: bool = False,
    territories: int = 3,
    garrison: int = 3,
    zombies: int = 3,
    outbreak: int = 3,
    reinforcements: int = 3,
    region_bonus: int = 2,
    acts: int = 2,
    attack_dice: int = 3,
    defence_dice: int = 2,
    dead_per_zombie: int = 2,
    goal: int = 7,
    team_goal: int = 16,
    zombie_goal: int = 16,
    rounds: int = 12,
    homes: str = "fixed",
    rising: str = "any",
    fallen: str = "living",
    time_up: str = "players",
    ties: str = "shared",
    allies: str = "closed",
    whole_region: str = "player",
) -> Game:
    """A war for 20 territories, in which a die brings zombies to one of them every turn.

    `outbreak().rulebook(options=True)` gives the rules and what each keyword does. The defaults
    are tuned for three players.
    """
    return Game(
        "Outbreak",
        summary="A war for an island, on which any plan can be torn up by zombies.",
        players=PLAYERS[:players],
        teams={"Survivors": PLAYERS[:players]} if cooperative else None,
        neutral=ZOMBIES,
        colours={ZOMBIES: "#5d7048"},
        board=island(),
        rules=[
            Armies(territories, garrison, zombies, homes),
            Outbreak(outbreak),
            Reinforce(reinforcements, region_bonus, whole_region),
            Act(acts, allies),
            Battles(attack_dice, defence_dice, dead_per_zombie, rising, fallen),
            Victory(team_goal if cooperative else goal, zombie_goal, rounds, time_up, ties),
        ],
    )
