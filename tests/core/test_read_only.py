"""Nothing that a hook or a bot can reach may be changed so as to harm a game."""

import contextlib
import copy
import pickle
import random
from collections.abc import Mapping

import pytest

import designlab as dl

SHARED = ("Piece", "Square", "Action", "Event", "Kind", "Moves", "Grid", "Game", "Outcome")
GAMES = {
    "bomb drop": lambda: dl.games.bomb_drop(queen_hit_points=2, optional_roll=True),
    "castling": dl.games.chess,
    "hidden command": dl.games.hidden_command,
    "geister": dl.games.geister,
    "pig": lambda: dl.games.pig(20),
    "risk": lambda: dl.games.risk_battle(4, 3),
    "tic-tac-toe": dl.games.tic_tac_toe,
}
STARTS = {"castling": "r3k2r/6P1/8/3pP3/8/8/8/R3K2R w KQkq d6 0 2"}
# The engine's side of an object, which the reference does not list.
INTERNAL = {"ruleset", "codec", "menu", "alone", "declared", "rule", "state"}
INTERNAL |= {"notation"}


def start_of(name, game):
    if name in STARTS:
        return game.position(STARTS[name])
    secret = name in ("hidden command", "geister")
    return dl.set_up(dl.Match(game, seed=1), seed=1).state if secret else game.start()


def playthrough(name, game, steps=25):
    state, rng = start_of(name, game), random.Random(1)
    told = [str(game.rulebook()), repr(game), repr(game.options), repr(game.settings)]
    for _ in range(steps):
        if state.outcome:
            break
        told += [state.text(), [(a.key, repr(a.value), len(a.effects)) for a in state.actions()]]
        told += [list(state.chances().values()), [(p.value, p.square.rank) for p in state.pieces()]]
        state = state.play(rng.choice(state.actions()))
    return told


class Vandal:
    """Tries to change every public attribute and container that it can reach."""

    def __init__(self):
        self.seen, self.accepted, self.classes = {}, set(), set()

    def attack(self, thing, depth=4):
        if id(thing) in self.seen or not depth or isinstance(thing, str | int | float | None):
            return
        self.seen[id(thing)] = thing
        if isinstance(thing, list | tuple | set | Mapping):
            values = list(thing.values()) if isinstance(thing, Mapping) else []
            for item in [*thing, *values]:
                self.attack(item, depth - 1)
            with contextlib.suppress(AttributeError, dl.DesignLabError):
                thing.clear()
        elif type(thing).__module__.startswith("designlab.") and not callable(thing):
            self._attributes(thing, depth)

    def _attributes(self, thing, depth):
        kind = next(c.__name__ for c in type(thing).__mro__ if c.__name__[0] != "_")
        self.classes.add(kind)
        is_opaque = isinstance(thing, dl.Rule | dl.Roll | dl.Choice)
        for name in [*(name for name in dir(thing) if name[0] != "_"), "brand_new"]:
            value = getattr(thing, name, None)
            if callable(value):
                continue
            if name not in INTERNAL and not is_opaque:
                self.attack(value, depth - 1)
            for change in (lambda: setattr(thing, name, 7), lambda: delattr(thing, name)):  # noqa: B023
                with contextlib.suppress(AttributeError, dl.DesignLabError):
                    change()
                    self.accepted.add(f"{kind}.{name}")


def vandal_rule(vandal):
    class Vandalism(dl.Rule):
        pot, die = dl.GameVar(), dl.Roll("spare", "d6")

        def prepare(self, game):
            vandal.attack(game.board)
            vandal.attack(game.kinds)

        def start_turn(self, pos):
            lists = [pos.players, pos.squares, pos.pieces(), pos.board, self.pot, self.die]
            vandal.attack(lists + [square.neighbours() for square in pos.squares[:3]])
            for rule_class in (dl.rules.Bomb, dl.rules.Movement, dl.rules.PushYourLuck):
                with contextlib.suppress(dl.DesignLabError):
                    vandal.attack(pos.rule(rule_class))

        def offer(self, pos, actions):
            vandal.attack(list(actions))

        def intercept(self, pos, action):
            vandal.attack(action)

        def on_move(self, pos, piece, origin):
            vandal.attack([piece, origin, pos.action])

        def on_remove(self, pos, piece, cause):
            vandal.attack([piece, pos.captor, pos.action])

        def on_event(self, pos, event):
            vandal.attack(event)

    return Vandalism()


@pytest.mark.parametrize("name", GAMES)
def test_a_hook_that_changes_all_it_can_reach_harms_no_game(name):
    before, vandal = playthrough(name, GAMES[name]()), Vandal()
    game = GAMES[name]().with_rules(vandal_rule(vandal))
    assert playthrough(name, game)[4:] == before[4:]
    assert "Action" in vandal.classes
    assert vandal.accepted == set()
    assert playthrough(name, GAMES[name]()) == before


# Nobody decides anything in the Risk battle.
@pytest.mark.parametrize("name", [name for name in GAMES if name != "risk"])
def test_a_bot_that_changes_all_it_can_reach_harms_no_game(name):
    game, vandal = GAMES[name](), Vandal()
    before = playthrough(name, game)

    def bot(view, rng):
        world = view.sample(rng)
        reach = [view.game, view.actions(), view.to_dict(), world, world.actions(), world.pieces()]
        vandal.attack([*reach, world.view(), world.chances(), game.changed_settings()], 6)
        return rng.choice(view.actions())

    dl.playtest(start_of(name, game), bot, 1, seed=1, max_turns=2, workers=1, progress=False)
    assert vandal.classes >= {"Game", "Action"}
    assert [what for what in vandal.accepted if what.partition(".")[0] in SHARED] == []
    assert playthrough(name, game) == playthrough(name, GAMES[name]()) == before


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("pos.captor.value += 1", "PieceVar"),
        ("piece.kind = 'queen'", "pos.change"),
        ("piece.owner = 'White'", "pos.change"),
        ("piece.square.rank = 7", "pos.move"),
        ("pos.action.effects.append(dl.Remove(piece))", "with_effects"),
        ("pos.action.effects += [dl.Remove(piece)]", "with_effects"),
        ("pos.action.effects[0].square = piece.square", "with_effects"),
        ("pos.action.target = piece.square", "with_effects"),
        ("pos.rule(dl.rules.Repetition).times = 1", "game.replace"),
        ("pos.action = None", "action"),
        ("pos.score = 1", "score"),
    ],
)
def test_a_write_names_its_rule_and_what_to_write_instead(line, advice):
    class Veteran(dl.Rule):
        def on_remove(self, pos, piece, cause):
            exec(line, {"pos": pos, "piece": piece, "dl": dl})

    state = dl.games.chess().with_rules(Veteran()).start().play("e4").play("d5")
    with pytest.raises(dl.RuleError, match=rf"Veteran\.on_remove.*{advice}"):
        state.play("exd5")


def test_a_list_that_was_handed_out_still_adds_sorts_and_compares():
    state = dl.games.chess().start()
    square, effects = state["e2"].square, state.action("e4").effects
    assert sorted(square.neighbours() + [square])[0] == "d1"  # noqa: RUF005
    assert state.game.board.squares[:2] + state.position().squares[2:3] == ["a1", "b1", "c1"]
    assert effects == [effects[0]]
    for own in (effects + effects, effects.copy(), effects[:], copy.copy(effects)):
        own.append(None)
    assert len(state.action("e4").effects) == 1


def test_an_action_is_its_makers_to_change_until_it_is_offered():
    class Sweep(dl.Rule):
        def offer(self, pos, actions):
            sweep = dl.Action("sweep")
            for pawn in pos.pieces(pos.opponent, "pawn"):
                sweep.effects.append(dl.Remove(pawn))
            sweep.value = len(sweep.effects)
            return [sweep, "wait"]

    state = dl.games.hexapawn().with_rules(Sweep()).start()
    assert state.play("sweep 3").pieces("Black") == []
    assert len(state.play("wait").pieces("Black")) == 3
    assert dl.Action("other").effects == []


def test_a_games_rule_is_changed_through_a_copy():
    game = dl.games.pig(20)
    with pytest.raises(dl.DesignLabError, match=r"game\.replace"):
        game.rules[0].target = 5
    for rule in (copy.copy(game.rules[0]), pickle.loads(pickle.dumps(game.rules[0]))):
        rule.target = 5
        assert " 5 " in str(game.replace(rule).rulebook())
