"""Beliefs have no code for any of these rules, and must be right under them."""

import itertools
import random
from collections import Counter
from fractions import Fraction

import pytest

import designlab as dl

GAME = dl.games.hidden_command()
ARENA = dl.Grid(4, 4)
START = "{}{}2/1{}{}1/1SS1/PDC1 s"


class Duel(dl.Rule):
    """A piece survives a capture on a roll, which is likelier for a commander."""

    brave = dl.Roll("brave", {True: 2, False: 1})
    meek = dl.Roll("meek", {True: 1, False: 2})

    def prevent_removal(self, pos, piece, cause):
        return cause == "capture" and pos.roll(self.brave if piece.royal else self.meek)


class Scouting(dl.Rule):
    """A drone that moves shows its owner the pieces beside it."""

    def on_move(self, pos, piece, origin):
        for square in piece.square.neighbours() if piece.kind == "drone" else ():
            pos.reveal(square, to=piece.owner)


class Volatile(dl.Rule):
    """Whoever captures a drone is destroyed, and a commissar hums as it moves."""

    def on_remove(self, pos, piece, cause):
        if piece.kind == "drone" and pos.captor:
            pos.remove(pos.captor)

    def on_move(self, pos, piece, origin):
        if piece.kind == "commissar":
            pos.note("hum")


def observed(match, viewer):
    """What the public API shows a viewer of the last step."""
    state = match.state
    events = [event for event in match.node.events if event.seen_by in (None, viewer)]
    told = [(e.name, e.label, e.square, e.name == "remove" and e.piece) for e in events]
    return state.view(viewer), told, state.actor == viewer and state.actions()


@pytest.mark.parametrize("rule", [Duel, Scouting, Volatile, dl.rules.Bomb("2d4")], ids=repr)
@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(s, marks=pytest.mark.slow) for s in range(1, 25))]
)
def test_beliefs_agree_with_replaying_every_world_as_a_match(rule, seed):
    game = GAME.without("SecretSetUp").replace(board=ARENA).with_rules(rule)
    rng = random.Random(seed)
    worlds = [dl.Match(game.position(START.format(*o))) for o in itertools.permutations("scpd")]
    truth = dl.Match(rng.choice(worlds).state)
    while not truth.outcome and truth.state.turn < 12:
        action = rng.choice(truth.state.actions())
        truth.play(action)
        worlds = [world for world in worlds if action in world.state.actions()]
        for world in worlds:
            world.play(action)
        worlds = [w for w in worlds if observed(w, "South") == observed(truth, "South")]
        beliefs = dl.beliefs(truth, "South")
        assert beliefs.worlds == len(worlds)
        for square, chances in beliefs.pieces.items():
            counts = Counter(world.state[square].kind for world in worlds)
            assert chances == {kind: Fraction(counts[kind], len(worlds)) for kind in chances}


class Morale(dl.Rule):
    """After a move a coin is tossed in public, which favours heads if a commander moved."""

    coin = dl.Roll("coin")
    led = dl.GameVar(False, seen_by="nobody")

    def on_move(self, pos, piece, origin):
        self.led[pos] = piece.royal
        pos.push(self.coin)

    def choices(self, pos, step):
        return {"heads": 3 if self.led[pos] else 1, "tails": 1}


def test_a_roll_whose_odds_hang_on_a_secret_weighs_the_worlds():
    match = dl.Match(GAME.with_rules(Morale).position("s8c/10/10/10/10/10/10/10/10/C8S n"))
    match.play("a10-a9")
    assert dl.odds(match, seat="South").events == {
        "coin heads": Fraction(5, 8),
        "coin tails": Fraction(3, 8),
    }
    match.roll("heads")
    assert dl.beliefs(match, "South").chance("a9", "commander") == Fraction(3, 5)


class Mines(dl.Rule):
    """Before the armies are placed, each player secretly mines a square of the middle."""

    lay = dl.Choice("lay", ["a2", "b2", "c2"])
    mine = dl.PlayerVar(None, seen_by="owner")

    def setup(self, pos):
        for player in reversed(pos.players):
            pos.push(self.lay, player)

    def conceal_action(self, pos, action, viewer):
        return action.name == "lay"

    def resolve(self, pos, action):
        player = "South" if self.mine[pos, "South"] is None else "North"
        self.mine[pos, player] = action.target

    def on_move(self, pos, piece, origin):
        if piece.square == self.mine[pos, pos.opponent]:
            pos.remove(piece, "mine")


def small_game(set_up):
    return GAME.replace(set_up, board=dl.Grid(3, 5))


def test_a_secret_choice_is_followed_through_the_set_up_and_narrowed_by_play():
    game = small_game(dl.rules.SecretSetUp({"soldier": 2, "commander": 1}, 1)).with_rules(Mines)
    match = dl.Match(game)
    match.play("lay a2")
    match.play("lay c2")
    dl.set_up(match, "SCS", "SCS")
    mine = lambda: dl.beliefs(match, "South").variable("mine", "North")  # noqa: E731
    assert mine() == dict.fromkeys(["a2", "b2", "c2"], Fraction(1, 3))
    match.play("a1-a2")
    assert mine() == dict.fromkeys(["b2", "c2"], Fraction(1, 2))
    assert dl.beliefs(match, "South").variable("mine", "South") == {"a2": 1}


class Orders(dl.Rule):
    """A player whose commander is on the a-file gives a secret order before moving."""

    order = dl.Choice("order", ["attack", "hold"])
    given = dl.PlayerVar("hold", seen_by="owner", choices=["attack"])

    def start_turn(self, pos):
        if pos.pieces(pos.player, "commander")[0].square.file == "a":
            pos.push(self.order)

    def conceal_action(self, pos, action, viewer):
        return action.name == "order"

    def resolve(self, pos, action):
        self.given[pos, pos.player] = action.value


def test_a_step_that_a_player_cannot_see_tells_them_nothing_not_even_that_it_happened():
    game, shown = GAME.with_rules(Orders), []
    for rank, actions in (("c8s", ["attack", "a10-a9"]), ("s8c", ["a10-a9"])):
        match = dl.Match(game.position(f"{rank}/10/10/10/10/10/10/10/10/S8C s"))
        for action in ["a1-a2", *actions]:
            match.play(action)
        beliefs = dl.beliefs(match, "South")
        shown.append((beliefs.pieces, beliefs.variable("given", "North"), beliefs.bits_by_turn))
    assert shown[0] == shown[1]
    assert shown[0][0]["a9"]["commander"] == Fraction(1, 2)
    assert shown[0][1] == {"attack": Fraction(1, 4), "hold": Fraction(3, 4)}


class CommanderOnTheEdge(dl.rules.SecretSetUp):
    def allows(self, player, kind, square):
        return kind != "commander" or square.file != "b"


def test_set_ups_that_the_rules_forbid_are_no_worlds():
    match = dl.Match(small_game(CommanderOnTheEdge({"soldier": 2, "commander": 1}, 1)))
    with pytest.raises(dl.BadPosition, match="a commander may not start on b1"):
        dl.set_up(match, "SCS")
    beliefs = dl.beliefs(dl.set_up(match), "South")
    assert [beliefs.chance(f"{file}5", "commander") for file in "abc"] == [0.5, 0, 0.5]


class Salute(dl.Rule):
    """Each turn starts by announcing whether North's commander is in a corner."""

    def start_turn(self, pos):
        if pos.pieces("North", "commander")[0].square in ("a5", "c5"):
            pos.note("salute")


def test_what_the_first_turn_announces_counts():
    game = small_game(dl.rules.SecretSetUp({"soldier": 2, "commander": 1}, 1)).with_rules(Salute)
    assert dl.beliefs(dl.set_up(dl.Match(game), "SCS", "SCS"), "South").worlds == 1
    assert dl.beliefs(dl.set_up(dl.Match(game), "SCS", "SSC"), "South").worlds == 2


class Stealth(dl.Rule):
    """The enemy does not see a drone at all, nor its moves."""

    def conceal(self, pos, piece, viewer):
        return "piece" if piece.kind == "drone" and viewer != piece.owner else None


def test_a_piece_that_cannot_be_seen_at_all_may_be_on_any_empty_square():
    game = GAME.without("SecretSetUp").replace(board=ARENA).with_rules(Stealth)
    match = dl.Match(game.position("c2d/4/4/C2S n"))
    assert dl.beliefs(match, "South").chance("b2", "drone") == Fraction(1, 13)
    match.play("d4-d3")
    beliefs = dl.beliefs(match, "South")
    assert sum(beliefs.chance(square.name, "drone") for square in ARENA.squares) == 1
    assert beliefs.chance("b2", "drone") > beliefs.chance("d4", "drone") > 0


def test_each_world_keeps_its_own_history_of_repetitions():
    game = GAME.with_rules(dl.rules.Repetition(3))
    match = dl.Match(game.position("s8c/10/10/10/10/10/10/10/10/C8S s"))
    for action in ["a1-a2", "a10-a9", "a2-a1", "a9-a10"] * 2:
        match.play(action)
    assert match.outcome is not None
    assert dl.beliefs(match, "South").worlds == 2


def test_a_kind_takes_the_article_that_it_is_spoken_with():
    kinds = [dl.Kind("unicorn", "U"), dl.Kind("elf", "E", moves=[dl.step("any")])]
    rules = [dl.rules.HiddenKinds(), dl.rules.Movement()]
    match = dl.Match(dl.Game("Glade", board=dl.Grid("e2/3/UUE"), kinds=kinds, rules=rules))
    match.play("c1-c2")
    assert dl.beliefs(match, "Black").why("c2") == ["Not a unicorn: it moved c1-c2 on turn 1."]
