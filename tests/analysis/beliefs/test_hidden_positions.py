"""Fog of war and Battleship, each written in several ways. Beliefs have no code for any."""

import itertools
import random
import re
from statistics import fmean

import pytest

import designlab as dl
from designlab.analysis.beliefs import trails
from designlab.bots.play_game import as_match
from designlab.bots.view import BotView

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def book(checkout):
    page, defined = (checkout / "docs" / "cookbook.md").read_text(encoding="utf-8"), {}
    for cell in re.findall(r"```python\n(.*?)```", page.partition("## Hidden pos")[2], re.DOTALL)[
        :2
    ]:
        exec(cell, defined := defined | {"__name__": "__main__", "dl": dl})

    class Small(defined["Fleet"]):
        """Two ships of three squares and one of two."""

        lengths = (3, 3, 2)

    defined["small"] = dl.Game(
        "Small", players=["Blue", "Red"], board=dl.Grid(6, 6), rules=[Small()]
    )
    return defined


class Shots(dl.Rule):
    """The enemy's pieces are never seen. Fire at any square of their half."""

    def conceal(self, pos, piece, viewer):
        return None if viewer == piece.owner else "piece"

    def offer(self, pos, actions):
        is_first = pos.player == pos.players[0]
        return [dl.Action("fire", at) for at in pos.squares if (at.rank > 5) == is_first]

    def resolve(self, pos, action):
        pos.remove(action.target, "shot")


class Bows(dl.Rule):
    """Red hides two ships of three squares, by a square and then a direction. Both fire."""

    hull = dl.SquareVar(0, seen_by="nobody")
    bow = dl.GameVar(None, seen_by="nobody")
    aim, turn = dl.Choice("aim"), dl.Choice("turn", ["across", "up"])

    def setup(self, pos):
        for step in (self.turn, self.aim) * 2:
            pos.push(step, "Red")

    def choices(self, pos, step):
        return [at for at in pos.squares if at.shifted(2, 2)]

    def conceal_action(self, pos, action, viewer):
        return action.name != "fire"

    def offer(self, pos, actions):
        return [dl.Action("fire", at) for at in pos.squares]

    def resolve(self, pos, action):
        if action.name == "aim":
            self.bow[pos] = action.target
        elif action.name == "turn":
            for n in range(3):
                self.hull[
                    pos, self.bow[pos].shifted(*((0, n) if action.value == "up" else (n, 0)))
                ] = 1
        else:
            pos.note("hit" if self.hull[pos, action.target] else "miss", action.target)


SHOTS = dl.Game(
    "Shots",
    players=["Blue", "Red"],
    board=dl.Grid(10, 10),
    kinds=[dl.Kind("ship", "S")],
    rules=[dl.rules.SecretSetUp({"ship": 10}, 5), Shots()],
)


def played(game, seed, turns):
    match, rng = dl.Match(game, seed), random.Random(seed)
    while match.state.turn <= turns and not match.outcome:
        match.play(rng.choice(match.state.actions()))
    return match


@pytest.fixture
def few(monkeypatch):
    monkeypatch.setattr(trails, "_ROUGH_WORLDS", 20)


def test_in_fog_the_start_is_known_and_the_first_unseen_move_is_counted(book):
    match = dl.Match(book["foggy"])
    assert dl.beliefs(match, "White").worlds == 1
    match.play("a3")
    match.play("h6")
    beliefs = dl.beliefs(match, "White")
    # Black has 20 moves, and only a5 would have come within two steps of a3.
    assert (beliefs.basis, beliefs.worlds) == ("exact", 19)
    assert beliefs.whereabouts["Black's knights"]["f6"] * 19 == 1


def test_in_fog_worlds_look_like_the_truth_and_beliefs_say_that_they_are_rough(book, few):
    match = played(book["foggy"], 2, 30)
    beliefs = dl.beliefs(match, "White")
    assert (beliefs.basis, beliefs.interval("e8", "king")) == ("rough", (0, 1))
    assert beliefs.note.startswith("Rough")
    worlds = [beliefs.sample(seed) for seed in range(10)]
    assert all(world.view("White") == match.state.view("White") for world in worlds)
    assert {len(world.pieces()) for world in worlds} == {len(match.state.pieces())}
    assert fmean(len(set(world.actions()) ^ set(match.state.actions())) for world in worlds) <= 1
    # Far more of the chance lies on the true squares than an even spread would put there.
    places = beliefs.whereabouts["Black's pieces"]
    assert sum(p for at, p in places.items() if match.state[at]) > 0.6 * sum(places.values())


@pytest.mark.parametrize("bot", ["greedy", dl.bots.Search(30), dl.bots.MCTS(20, worlds=2)], ids=str)
def test_bots_play_on_in_fog(book, bot):
    results = dl.playtest(book["foggy"], bots=bot, games=1, seed=1, max_turns=24, progress=False)
    assert results.match(0).state.turn > 24 or results.match(0).outcome


def test_fog_gives_nothing_away(book, few):
    met = []
    for unseen in ("h6 g6 Nc6 b6", "b6 Bb7 Nf6 g6"):
        match = dl.Match(book["foggy"])
        for white, black in zip(["Nf3", "Ng1"] * 2, unseen.split(), strict=True):
            match.play(white)
            match.play(black)
        beliefs = dl.beliefs(match, "White")
        met.append((beliefs.basis, beliefs.whereabouts, str(dl.bots.choose("search", match, 1))))
    assert met[0] == met[1]
    assert met[0][0] == "rough"


def test_a_check_does_not_mark_the_square_of_a_king_that_is_out_of_sight(book):
    state = book["foggy"].position("4k3/8/8/8/8/8/8/K3R3 b - - 0 1")
    marks = [state.view(player).to_dict()["marks"] for player in ("White", "Black")]
    assert [[mark["square"] for mark in seen] for seen in marks] == [[], ["e8"]]


def test_a_world_is_the_same_whichever_were_asked_for_on_the_way(book):
    match, texts = played(book["foggy"], 3, 28), []
    keys = [node.action.key for node in match.line()[1:]]
    for first in (0, -1):
        for node in as_match(match.game.start(), 3, keys).line()[::2][first:]:
            world = BotView(node.state, lambda node=node: node).sample(1)
        texts.append(world.text())
    assert texts[0] == texts[1]


def test_rough_beliefs_in_battleship_are_near_those_of_counting_every_fleet(book):
    match = played(book["small"], 4, 24)
    shots = {row["square"]: row["name"] for row in tokens(match, "Blue") if row["name"] != "ships"}
    hits = {at for at, name in shots.items() if name == "hits"}
    lines = [[f"{f}{r}" for f in "abcdef"] for r in range(1, 7)]
    lines += list(zip(*lines, strict=True))
    ships = {n: [set(line[i : i + n]) for line in lines for i in range(7 - n)] for n in (2, 3)}
    ships = {n: [ship for ship in ships[n] if ship & set(shots) <= hits] for n in ships}
    fleets = [a | b | c for a, b, c in itertools.product(ships[3], ships[3], ships[2])]
    fleets = [fleet - hits for fleet in fleets if len(fleet) == 8 and hits <= fleet]
    believed = dl.beliefs(match, "Blue").whereabouts["Red's ships"]
    assert hits
    assert not set(believed) & set(shots)
    squares = {at for line in lines for at in line} - set(shots)
    errors = [abs(believed.get(at, 0) - fmean(at in fleet for fleet in fleets)) for at in squares]
    assert fmean(errors) < 0.06


def tokens(match, owner):
    return [row for row in match.state.view(owner).to_dict()["tokens"] if row["owner"] == owner]


def test_the_default_bot_sinks_a_fleet_much_sooner_than_firing_at_random(book):
    shots = []
    for seed in range(4):
        match = played(book["small"], seed, 0)
        while not match.outcome:
            if match.state.actor == "Blue":
                match.play(dl.bots.choose("search", match, seed))
            else:  # Red fires at open water for as long as there is any.
                match.play(
                    min(
                        match.state.actions(),
                        key=lambda a: match.state.variable("ships", (a.target, "Blue")),
                    )
                )
        shots.append(match.state.turn / 2)
    # At random, the last of 8 squares among 36 takes 8 * 37 / 9 = 32.9 shots, give or take 3.2.
    assert fmean(shots) < 26


def test_an_unseen_army_stays_in_its_half_and_off_the_squares_that_were_missed(few):
    match = played(SHOTS, 1, 40)
    fired = {node.action.target.name for node in match.line()[21::2]}
    places = dl.beliefs(match, "Blue").whereabouts["Red's ships"]
    assert sum(places.values()) == pytest.approx(len(match.state.pieces("Red")))
    assert all(int(at[1:]) > 5 and at not in fired for at in places)
    assert dl.bots.choose("search", match) in match.state.actions()


def test_a_ship_that_is_placed_in_two_steps_is_sought_next_to_a_hit(few):
    match = dl.Match(dl.Game("Bows", players=["Blue", "Red"], board=dl.Grid(9, 9), rules=[Bows()]))
    for action in ("aim a1", "up", "aim e5", "across", "fire a1", "fire b1"):
        match.play(action)
    beliefs = dl.beliefs(match, "Blue")
    places = beliefs.whereabouts["Hull"]
    assert (beliefs.basis, places["a1"], places["a2"], places["a3"]) == ("rough", 1, 1, 1)
    assert "b1" not in places


def test_the_panel_samples_only_when_the_page_asks_and_then_shows_places(book, few):
    panel = dl.BeliefPanel(played(book["small"], 1, 4), "Blue")
    controller = panel._controller
    assert controller.shown["beliefs"]["pending"]
    controller.obey("infer", {}, 0)
    shown = controller.shown["beliefs"]
    assert (shown["basis"], shown["unseen"][0]["name"]) == ("rough", "Red's ships")
    assert shown["unseen"][0]["places"] == pytest.approx(panel.beliefs.whereabouts["Red's ships"])


class Sonar(dl.Rule):
    """Each hides two subs. A ping sinks one there, and tells how far the nearest other is."""

    subs, echo, hide = dl.Tokens(seen_by="owner"), dl.PlayerVar(), dl.Choice("hide")

    def setup(self, pos):
        for player in 2 * [pos.players[1]] + 2 * [pos.players[0]]:
            pos.push(self.hide, player)

    def choices(self, pos, step):
        return [square for square in pos.squares if not self.subs[pos, square, pos.actor]]

    def conceal_action(self, pos, action, viewer):
        return action.name == "hide"

    def offer(self, pos, actions):
        return [dl.Action("ping", square) for square in pos.squares]

    def resolve(self, pos, action):
        at = action.target
        if action.name == "hide":
            return self.subs.add(pos, pos.actor, at)
        if self.subs[pos, at, pos.opponent]:
            self.subs.remove(pos, pos.opponent, at)
            pos.note("sunk", at)
        if not (left := self.subs.places(pos, pos.opponent)):
            return pos.end(pos.player, "both sunk")
        self.echo[pos, pos.player] = min(at.distance(sub) for sub in left)
        return None


def test_a_bot_draws_on_every_clue_that_exact_beliefs_do():
    game = dl.Game("Sonar", players=["Blue", "Red"], board=dl.Grid(5, 5), rules=[Sonar()])
    match = dl.Match(game)
    # Only e5 is eight steps from a1.
    for action in ["hide b2", "hide c2", "hide a1", "hide e5", "ping a1", "ping e4"]:
        match.play(action)
    assert {str(dl.bots.choose("greedy", match, seed=seed)) for seed in range(5)} == {"ping e5"}
