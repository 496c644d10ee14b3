"""Outbreak against a separate model, written from the rules with dicts and single dice."""

import ast
import inspect
import json
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product
from pathlib import Path
from random import Random

import pytest

import designlab as dl

Z = "Zombies"
endings = dl.rules.DiceBattle.endings


@cache
def losses(attack, defence):
    """The chance of each number of defenders lost in one round."""
    ways = Counter()
    for faces in product(range(6), repeat=attack + defence):
        pairs = zip(sorted(faces[:attack])[::-1], sorted(faces[attack:])[::-1], strict=False)
        ways[sum(a > d for a, d in pairs)] += 1
    return {lost: Fraction(n, 6 ** (attack + defence)) for lost, n in ways.items()}


@cache
def battle(attackers, defenders, most=(3, 2)):
    if not attackers or not defenders:
        return {("won", attackers) if attackers else ("lost", defenders): 1}
    dice, ends = (min(attackers, most[0]), min(defenders, most[1])), Counter()
    for lost, chance in losses(*dice).items():
        for end, p in battle(attackers - min(dice) + lost, defenders - lost, most).items():
            ends[end] += chance * p
    return dict(ends)


def as_chances(weights):
    return {end: Fraction(weight, sum(weights.values())) for end, weight in weights.items()}


def win_chance(*armies):
    return sum(p for (result, _), p in as_chances(endings(*armies)).items() if result == "won")


def test_battles_agree_with_osborne():
    assert losses(3, 2) == as_chances({0: 2275, 1: 2611, 2: 2890})
    published = {1: 0.417, 3: 0.470, 5: 0.506, 10: 0.568}
    assert {n: round(float(win_chance(n, n)), 3) for n in published} == published


@pytest.mark.parametrize("dice", [(3, 2), (1, 1), (1, 4), (2, 3), (4, 1)])
def test_a_battle_is_its_rounds_added_up(dice):
    for armies in product(range(1, 8), repeat=2):
        assert as_chances(endings(*armies, *dice)) == battle(*armies, dice)


def test_one_roll_agrees_with_the_battle_played_out():
    assert dl.solve(dl.games.risk_battle(4, 3)).value == pytest.approx(win_chance(4, 3))


def test_a_battle_refuses_what_it_cannot_count():
    with pytest.raises(dl.DesignLabError, match="defenders takes a whole number from 1 up to 1000"):
        endings(3, 0)


class Over(Exception):
    pass


class Model:
    """`play` yields who acts and the options, with their chances at a roll, and is sent one."""

    def __init__(self, game):
        vars(self).update(game.settings)
        self.names, self.regions = list(game.players), list(game.board.regions.values())
        self.links = {p.name: [q.name for q in p.neighbours()] for p in game.board.squares}
        self.land = dict.fromkeys(self.links, (Z, self.zombies) if self.zombies else (None, 0))
        self.alive, self.invaders = list(self.names), {}

    def of(self, *owners):
        return [place for place, (owner, _) in self.land.items() if owner in owners]

    def stacks(self):
        return {(p, owner): n for p, (owner, n) in self.land.items() if owner} | self.invaders

    def play(self):
        homes = {2: [0, 2], 3: [0, 1, 3]}.get(self.players, range(5))
        for number, (seat, player) in product(range(self.territories), enumerate(self.names)):
            place = self.regions[homes[seat]][number]
            if self.homes == "chosen":
                place = (yield player, [f"settle {p}" for p in self.of(Z, None)]).split()[1]
            self.land[place] = player, self.garrison
        self.judge()
        for _, player in product(range(self.rounds), self.names):
            if player in self.alive:
                yield from self.turn(player)
        scores = {p: (len(self.of(p)), self.strength(p)) for p in self.alive}
        best = max(scores.values())
        ours = len(self.of(*self.names)) if self.cooperative else best[0]
        if self.time_up == "beat_zombies" and ours <= len(self.of(Z)):
            raise Over([])
        if self.cooperative:
            raise Over(self.names if self.time_up == "beat_zombies" else [])
        raise Over([p for p in scores if scores[p] == best])

    def strength(self, player):
        return sum(self.land[p][1] for p in self.of(player)) if self.ties == "armies" else 0

    def turn(self, player):
        rolled = yield dl.CHANCE, {f"outbreak {p}": Fraction(1, 20) for p in self.land}
        yield from self.arrive(Z, self.outbreak, rolled.split()[1])
        if player not in self.alive:
            return
        is_shared = self.cooperative and self.whole_region == "team"
        ours = self.of(*self.names) if is_shared else self.of(player)
        whole = [region for region in self.regions if all(p in ours for p in region)]
        new = self.reinforcements + self.region_bonus * len(whole)
        place = (yield player, [f"reinforce {p}" for p in self.of(player)]).split()[1]
        self.land[place] = player, self.land[place][1] + new
        for _ in range(self.acts):
            chosen = yield player, ["done", *self.moves(player)]
            if chosen == "done":
                return
            origin, target = chosen.split()[1].split("-")
            count, self.land[origin] = self.land[origin][1] - 1, (player, 1)
            yield from self.arrive(player, count, target)

    def moves(self, player):
        for origin in self.of(player):
            for target in self.links[origin] if self.land[origin][1] > 1 else []:
                owner = self.land[target][0]
                if owner == Z or (owner not in (player, None) and not self.cooperative):
                    yield f"attack {origin}-{target}"
                elif owner in (player, None) or self.allies == "gift":
                    yield f"march {origin}-{target}"

    def arrive(self, side, count, place):
        owner, there = self.land[place]
        if owner in (side, None) or (self.cooperative and Z not in (side, owner)):
            self.land[place] = owner or side, there + count
            return self.judge()
        self.invaders = {(place, side): count}
        ends = battle(count, there, (self.attack_dice, self.defence_dice))
        rolled = yield dl.CHANCE, {f"battle {how} {n}": p for (how, n), p in ends.items()}
        self.invaders, (_, how, left) = {}, rolled.split()
        winner, left = side if how == "won" else owner, int(left)
        if winner == Z and (side == Z or self.rising == "any"):
            humans = there if side == Z else count
            dead = humans if self.fallen == "living" else count + there - left
            left += dead // self.dead_per_zombie
        self.land[place] = winner, left
        self.alive = [player for player in self.alive if self.of(player)]
        return self.judge()

    def judge(self):
        if len(self.alive) == (0 if self.cooperative else 1):
            raise Over(self.alive)
        if self.cooperative and len(self.of(*self.names)) >= self.team_goal:
            raise Over(self.names)
        if not self.cooperative and (
            won := [p for p in self.names if len(self.of(p)) >= self.goal]
        ):
            raise Over(won)
        if len(self.of(Z)) >= self.zombie_goal:
            raise Over([])


def stacks(state):
    return {(r["square"], r["owner"]): r["count"] for r in state.view().to_dict()["tokens"]}


def compared(game, random):
    """Play a random game in both, and give its outcome."""
    model, state, chosen = Model(game), game.start(), None
    steps = model.play()
    while True:
        try:
            actor, options = steps.send(chosen)
        except Over as over:
            (winners,) = over.args
            break
        assert (state.actor, stacks(state)) == (actor, model.stacks())
        if "done" in options:
            assert state.variable("land", actor) == len(model.of(actor))
            assert state.variable("overrun") == len(model.of(Z))
        if actor == dl.CHANCE:
            assert {action.key: p for action, p in state.chances().items()} == options
            (chosen,) = random.choices(list(options), options.values())
        else:
            assert sorted(action.key for action in state.actions()) == sorted(options)
            (chosen,) = random.choices(options, [4 if "attack" in o else 1 for o in options])
        state = state.play(chosen)
    assert (list(state.outcome.winners), stacks(state)) == (winners, model.stacks())
    assert not state.outcome.drawn
    return state.outcome


def variant(random):
    ranges = {
        "players": (2, 5), "territories": (1, 4), "garrison": (1, 4), "zombies": (0, 2),
        "outbreak": (1, 8), "reinforcements": (0, 4), "region_bonus": (0, 3), "acts": (1, 3),
        "attack_dice": (1, 3), "defence_dice": (1, 2), "dead_per_zombie": (1, 3), "goal": (6, 12),
        "team_goal": (14, 20), "zombie_goal": (15, 20), "rounds": (1, 8),
    }  # fmt: skip
    options = dl.games.outbreak().options
    return dl.games.outbreak(
        cooperative=random.random() < 0.4,
        **{name: random.randint(*ends) for name, ends in ranges.items()},
        **{n: random.choice(o.choices) for n, o in options.items() if o.group == "reading"},
    )


@pytest.mark.parametrize("cooperative", [False, True])
def test_the_game_as_written_agrees_with_the_model(cooperative):
    assert compared(dl.games.outbreak(cooperative=cooperative), Random(1))


@pytest.mark.slow
def test_every_option_and_reading_agrees_with_the_model():
    reasons = {compared(variant(random), random).reason for random in map(Random, range(60))}
    assert reasons == {"conquest", "overrun", "time up", "most territories", "last one left"}


def test_the_defaults_are_the_written_rules():
    game = dl.games.outbreak()
    assert Counter((side, n) for (_, side), n in stacks(game.start()).items()) == {
        ("Red", 3): 3, ("Blue", 3): 3, ("Yellow", 3): 3, (Z, 3): 11
    }  # fmt: skip
    assert [len(region) for region in game.board.regions.values()] == [4] * 5
    assert [action.faces for action in game.start().actions()] == [(n,) for n in range(1, 21)]
    assert all(place.distance("Gate") < 20 for place in game.board.squares)


def test_the_defaults_are_what_the_study_found():
    study = Path(__file__).parents[2] / "notebooks/studies/outbreak.ipynb"
    cells = {cell["id"]: cell for cell in json.loads(study.read_text(encoding="utf-8"))["cells"]}
    found = ast.literal_eval("".join(cells["result"]["outputs"][0]["data"]["text/plain"]))
    defaults = dl.games.outbreak().settings
    assert found == {n: defaults[n] for n in ("zombies", "outbreak", "goal", "team_goal", "rounds")}


def test_the_odds_of_the_outbreak_and_of_an_attack():
    start = dl.games.outbreak(zombies=1, outbreak=2).start()
    odds = dl.odds(start)
    assert set(odds.squares.values()) == {Fraction(1, 20)}
    assert odds.events["Red loses a territory"] == Fraction(3, 20) * win_chance(2, 3)
    lost = sum(p * (3 if how == "won" else 3 - n) for (how, n), p in battle(2, 3).items())
    assert odds.expected_loss["Blue"] == Fraction(3, 20) * lost
    ready = start.play("outbreak Fen").play("reinforce Crag")
    assert dl.odds(ready, "attack Crag-Larch").events["Red takes Larch"] == win_chance(5, 3)
    assert ready.play("attack Crag-Rime").play("battle won 5").why_not("Crag", "Larch") == (
        "Red cannot move from Crag to Larch: the last army must stay."
    )


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("r armies=Red@Tarn,Blue@Tarn,Yellow@Fen", "Tarn has two sides"),
        ("r armies=Red@Tarn,Blue@Fen", "Yellow needs a territory"),
        ("r armies=Red@Tarn,Blue@Rime,Yellow@Fen front=Fen", "battle for Fen"),
    ],
)
def test_a_set_up_that_cannot_be_played_is_refused(text, reason):
    with pytest.raises(dl.DesignLabError, match=reason):
        dl.games.outbreak().position(text)


def test_a_match_is_saved_in_mid_battle_and_rerun(tmp_path):
    match = dl.Match(dl.games.outbreak(2, cooperative=True), seed=3)
    match.roll(20)
    match.play("reinforce Scree")
    match.play("attack Scree-Gate")
    loaded = dl.load(dl.save(match, tmp_path / "match.json"))
    assert (loaded.game, loaded.state) == (match.game, match.state)
    changed = stacks(match.rerun(match.game.replace(zombies=4, reinforcements=1)).state)
    assert (changed["Gate", Z], changed["Gate", "Red"]) == (4, 3)


def test_a_rerun_stops_at_the_choice_where_the_line_did():
    match = dl.Match(dl.games.outbreak(), seed=3)
    match.roll(20)
    rerun = match.rerun()
    assert (rerun.state, rerun.report.stopped) == (match.state, None)


@pytest.mark.slow
def test_a_copy_in_a_notebook_passes_the_check():
    """The check watches a designer's own rules more closely than the built-in ones."""
    exec(inspect.getsource(inspect.getmodule(dl.games.outbreak)), cell := {"__name__": "__main__"})
    report = dl.check(cell["outbreak"](homes="chosen", rounds=2), 2)
    assert report.ok, report
