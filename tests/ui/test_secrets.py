"""Two worlds that a seat cannot tell apart send its page the same bytes, whatever it asks.

Every widget that follows a Match is tried with every command that it has, so a new part or
command is covered as soon as it is added.
"""

import inspect
import random
from itertools import product

import pytest
from hypothesis import given, settings, strategies as st

import designlab as dl
from designlab.rules import Bomb
from designlab.ui.base.feature import Part
from designlab.ui.base.match_widget import MatchWidget
from designlab.ui.features.design.results import ManyGames

PUBLIC = [getattr(dl, name) for name in dl.__all__]
WIDGETS = [each for each in PUBLIC if isinstance(each, type) and issubclass(each, MatchWidget)]
GAMES = {
    "hidden command": dl.games.hidden_command(),
    "other readings": dl.games.hidden_command(captures="all", aura="all", drone_targets="any"),
    "geister": dl.games.geister(),
    "bombs": dl.games.hidden_command().with_rules(Bomb("2d10")),
}
# Playing on shows something new, as it should. Only its refusals are compared.
PLAYS = {"play_hint", "resign", "roll", "bot", "ask bot", "shuffle"}


def shown_by(node, viewer):
    """What a viewer learns from a step, worked out apart from the widgets."""
    state = node.state
    removed = [(e.square, e.piece.kind) for e in node.events if e.name == "remove"]
    options = sorted(action.key for action in state.actions()) if state.actor == viewer else []
    notes = [e.label for e in node.events if e.name not in ("move", "place")]
    return state.view(viewer).to_dict(), removed, options, notes


def twins(game, viewer, seed, turns):
    """Two matches with the same history, as far as the viewer knows, and other hidden kinds."""
    rng = random.Random(seed)
    pieces = dl.set_up(game, seed=seed).pieces
    pair = dl.Match(game, seed=seed), dl.Match(game, seed=seed + 1)
    for player, match in product(game.players, pair):
        letters = {kind.name: kind.letter_of(0) for kind in game.kinds}
        kinds = [letters[piece.kind] for piece in pieces(player)]
        squares = [piece.square.name for piece in pieces(player)]
        placed = list(zip(kinds, squares, strict=True))
        if match is pair[1] and player != viewer:
            placed = list(zip(rng.sample(kinds, len(kinds)), squares, strict=True))
            rng.shuffle(placed)
        dl.set_up(match, " ".join(f"{kind}@{square}" for kind, square in placed))
    for _ in range(turns):
        shared = sorted(
            {a.key for a in pair[0].state.actions()} & {a.key for a in pair[1].state.actions()}
        )
        rng.shuffle(shared)
        # Left to chance, the armies would not meet.
        shared.sort(key=lambda key: -boldness(pair[0].state, key) * rng.random())
        for key in shared:
            first, second = (m.node.after(key, m.seed, forced=True) for m in pair)
            if first.outcome is None and shown_by(first, viewer) == shown_by(second, viewer):
                pair[0].extend([first])
                pair[1].extend([second])
                break
    return pair


def boldness(state, key):
    action = state.action(key) if "*" in key or key.count("-") == 1 else None
    if action is None:
        return 0.5
    forward = (action.target.row - action.origin.row) * (1 if state.actor == "South" else -1)
    return 9 if state[action.target] and "*" not in key else min(forward, 1)


def arguments(state):
    """Values to try, by the name of a command's parameter. None of them makes a legal move."""
    view = state.view().to_dict()
    south, north = (
        [p["square"] for p in view["pieces"] if p["owner"] == o] for o in view["players"]
    )
    squares = [*south[:1], *north[:2], "c4"]
    wrong = [f"{a}{sign}{b}" for a, b in product(north[:3], south[:1]) for sign in "*-"]
    # It holds every step, so it is made only where there are few worlds to weigh at each.
    web_page = ["html"] if state.game.name == "Geister" else []
    return {
        "action": [*wrong, *(f"{at}-c4-c5" for at in north[:2]), "C@e9", "nonsense"],
        "origin": [None, *squares],
        "target": squares,
        "square": [*north, *south[:2], "z0"],
        "step": [0, 1, 2, 3, 99],
        "seat": ["nobody"],
        "lifted": [True],
        "bot": ["greedy", "nonsense"],
        "player": ["nobody"],
        "kind": ["drone"],
        "name": ["wedge", "good ghosts start at the back", "captures", "nonsense"],
        "on": [False],
        "extension": ["json", "pgn", "svg", *web_page],
        "data": ["e30="],
        "index": [],  # of a game in a file that was opened, which puts this match away
        "text": ["all"],
        "result": ["nonsense"],
        "faces": [["0", "0"]],
        "pile": ["deck", "hand@North", "hand@South", "nonsense"],
    }


def interrogate(page, values):
    """Send every command, with every mix of the values, and return all that came back."""
    widget = page.widget
    if "adviser" in widget._controller.commands:
        widget.adviser = "greedy"
    for name, (command, run) in widget._controller.commands.items():
        if not command.discreet:
            page.send(name)
            assert "could give away secrets" in page.notice, name
        elif name not in PLAYS or widget._controller.scene().barred:
            if name in ("bot", "ask bot") and not widget._controller.scene().is_reviewing:
                continue
            parameters = inspect.signature(run).parameters.values()
            names = [
                p.name for p in parameters if p.default is p.empty and p.kind != p.VAR_POSITIONAL
            ]
            assert values.keys() >= set(names), f"List values to try for the command {name!r}."
            for mix in product(*(values[each] for each in names)):
                page.send(name, **dict(zip(names, mix, strict=True)))
                assert (page.part("notice") or {}).get("kind") != "error", page.part("notice")
        if name == "undo set-up":
            page.send("clear")  # or Ready would play it, and show where both armies stand
        if widget._controller.scene().is_reviewing:
            page.send("last")
    assert widget._controller.guarded
    return [*page.received, page.saved()]


def shown_in(kind, match, seat):
    if kind is dl.SideBySide:
        return kind(match, match.game, seat=seat)
    if kind is dl.ScenarioTable:
        widget = kind(dl.Scenario("start", match.game.start()), seat=seat)
        widget.match = match
        return widget
    return kind(match, seat=seat)


def assert_alike(page_of, kind, pair, seat):
    values = arguments(pair[0].state)
    first, second = (interrogate(page_of(shown_in(kind, match, seat)), values) for match in pair)
    for one, other in zip(first, second, strict=True):
        assert one == other


@pytest.mark.parametrize(
    "kind", [pytest.param(k, marks=() if k is dl.Table else pytest.mark.slow) for k in WIDGETS]
)
def test_every_widget_sends_a_seat_the_same_in_both_worlds(page_of, kind):
    pair = twins(GAMES["geister"], "South", seed=3, turns=4)
    assert pair[0].state != pair[1].state
    assert_alike(page_of, kind, pair, "South")


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=4)
@given(
    viewer=st.sampled_from(["South", "North", "spectator"]),
    seed=st.integers(0, 10**6),
    turns=st.integers(6, 40),
)
def test_a_table_sends_the_same_after_any_history(page_of, game, viewer, seed, turns):
    assert_alike(page_of, dl.Table, twins(GAMES[game], viewer, seed, turns), viewer)


class Orders(dl.Rule):
    """Instead of moving, a player may pass a card to the other, or put one back on the deck."""

    deck = dl.Pile(["Wait", "Rest", "Feint", "Rally", "Scout", "Hold"])
    hand = dl.PlayerPile()

    def setup(self, pos):
        for player in pos.players:
            pos.deal(self.deck, self.hand.of(player), 2)

    def offer(self, pos, actions):
        return [dl.Action(v, card) for card in self.hand[pos, pos.player] for v in ("pass", "hide")]

    def resolve(self, pos, action):
        if action.name == "hide":
            pos.put_on_top(action.card, self.deck)
        else:
            pos.give(action.card, self.hand.of(pos.opponent))


@pytest.mark.slow
@pytest.mark.parametrize("seat", ["South", "spectator"])
def test_a_table_sends_the_same_whatever_the_other_hand_holds(page_of, seat):
    game = dl.games.hexapawn().replace(players=["South", "North"]).with_rules(Orders())
    pair = dl.Match(game, seed=1), dl.Match(game, seed=2)
    for match, (kept, hidden) in zip(pair, [("Feint", "Rally"), ("Hold", "Scout")], strict=True):
        for card in ("Wait", "Rest", kept, hidden):
            match.roll(card)
        match.play("pass Wait")
        match.play(f"hide {hidden}")
    assert_alike(page_of, dl.Table, pair, seat)


def test_a_leaking_part_would_be_caught(page_of):
    class Leaky(dl.Board):
        @Part("hash", discreet=True)
        def _hash(self, scene):
            return hash(scene.match.state)

    with pytest.raises(AssertionError):
        assert_alike(page_of, Leaky, twins(GAMES["geister"], "South", 3, 0), "South")


@pytest.mark.slow
@pytest.mark.parametrize("seat", ["North", "spectator", "hot seat"])
def test_nothing_of_a_set_up_shows_until_both_are_done(page_of, seat):
    heard = []
    for formation in ("wedge", "fortress"):
        page = page_of(dl.Table(GAMES["hidden command"], seat=seat))
        dl.set_up(page.widget.match, formation)
        heard.append(interrogate(page, arguments(page.widget.state)))
    assert heard[0] == heard[1]


class Dither(dl.Rule):
    """South may think again, unseen, any number of times before each move."""

    think = dl.Choice("think", ["again", "enough"])

    def start_turn(self, pos):
        if pos.player == "South":
            pos.push(self.think)

    def resolve(self, pos, action):
        if action.value == "again":
            pos.push(self.think)

    def conceal_action(self, pos, action, viewer):
        return action.name == "think"


def test_an_unseen_step_changes_nothing_not_even_a_count(page_of):
    start = dl.set_up(dl.games.geister().with_rules(Dither()), "mixed", "mixed")
    heard = []
    for thoughts in (0, 3):
        page = page_of(dl.Table(start, seat="North"))
        for action in [*["again"] * thoughts, "enough", "b2-b3", "b5-b4", "enough"]:
            page.widget.match.play(action)
        assert page.widget.step == 2
        heard.append(interrogate(page, arguments(start)))
    assert heard[0] == heard[1]


@pytest.mark.slow
def test_a_branch_made_from_python_is_not_shown_to_a_seat(page_of):
    plain, branched = twins(GAMES["hidden command"], "South", seed=3, turns=1)
    step = next(a.key for a in plain.state.actions() if not a.via and a.name == "move")
    branched.play(next(a for a in branched.state.actions() if a.name == "strike"))
    branched.back()
    for match in (plain, branched):
        match.play(step)
    assert_alike(page_of, dl.Table, (plain, branched), "South")


class Mines(dl.Rule):
    """A piece that has moved carries a mine, which only its owner sees."""

    armed = dl.PieceVar(False, mark="mine", seen_by="owner")

    def on_move(self, pos, piece, origin):
        self.armed[pos, piece.square] = True


def test_nothing_lingers_from_an_earlier_seat(page_of):
    match = dl.Match(dl.set_up(dl.games.geister().with_rules(Mines()), "mixed", "mixed"))
    match.play("b2-b3")
    fresh, used = dl.Table(match, seat="North"), dl.Table(match, seat="designer")
    assert "mark mine" in used._part_art
    used._controller[ManyGames].panel = inner = dl.ResultsPanel(match.state, "random", 1)
    used.seat = "North"
    parts = [name for name in fresh.keys if name.startswith("_part_")]
    assert used.get_state(parts) == fresh.get_state(parts)
    assert inner.comm is None


def test_rules_change_from_a_seat_only_before_anything_is_set_up(page_of):
    page = page_of(dl.Table(dl.games.hidden_command(), seat="South"))
    page.do("option", name="captures", text="all")
    assert page.widget.match.game.settings["captures"] == "all"
    dl.set_up(page.widget.match, "wedge")
    page.send("option", name="captures", text="soldiers")
    assert "could give away secrets" in page.notice


class Dare(dl.Rule):
    """Both say roll or stay. The die is rolled only if both want it."""

    dare, die = dl.SealedChoice("dare", ["roll", "stay"]), dl.Roll("die", "d6")

    def start_turn(self, pos):
        pos.push(self.dare)

    def resolve(self, pos, action):
        if set(action.value.values()) == {"roll"}:
            pos.end(pos.players[pos.roll(self.die) % 2], "dared")


@pytest.mark.parametrize("seat", ["North", pytest.param("spectator", marks=pytest.mark.slow)])
def test_a_table_keeps_a_sealed_answer(page_of, seat):
    game = dl.Game("Dare", players=["South", "North"], rules=[Dare, dl.rules.TurnLimit(3)])
    pair = dl.Match(game, seed=1), dl.Match(game, seed=2)
    for match, last in zip(pair, ("roll", "stay"), strict=True):
        for action in ("roll", "stay", last):
            match.play(action)
    assert_alike(page_of, dl.Table, pair, seat)
