"""Shortcuts never change a game, whatever rules are mixed."""

from collections import Counter

import pytest
from hypothesis import given, settings, strategies as st

import designlab as dl
from designlab.analysis.beliefs.observations import counterpart
from designlab.bots.choice import seated
from designlab.bots.play_game import play_game
from designlab.core.engine import legality, turns
from designlab.core.engine.randomness import Stream, draw as drawn
from designlab.core.shortcuts.fast_paths import numbered_offer, offer_numbers
from designlab.core.shortcuts.promises import Promise, promises
from designlab.core.shortcuts.random_action import random_action
from designlab.rules.chess.kinds import CHESS_KINDS

KIWIPETE = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"
PINS = "r3k3/1P2r3/8/b2pP3/1N5q/8/4BP2/R3K2R w KQq d6 0 1"


class Explosions(dl.Rule):
    def on_remove(self, pos, piece, cause):
        if cause == "capture":
            for square in piece.square.neighbours():
                if pos[square] is not pos.captor:
                    pos.remove(square, "blast")


class Rifles(dl.Rule):
    def amend(self, pos, action):
        if action.name == "move" and (victim := action.victim(pos)):
            return action.with_effects(dl.Remove(victim.square))
        return None


class Armour(dl.Rule):
    save = dl.Roll("save", "d3")

    def prevent_removal(self, pos, piece, cause):
        return piece.value > 3 or (piece.value == 3 and pos.roll(self.save) == 1)


class Ice(dl.Rule):
    def on_move(self, pos, piece, origin):
        beyond = piece.square.shifted(1, 0)
        if piece.square.row % 2 and beyond is not None and pos[beyond] is None:
            pos.move(piece, beyond)


class Rubble(dl.Rule):
    """Terrain that appears during a move."""

    rubble = dl.SquareVar(blocks=True)

    def on_move(self, pos, piece, origin):
        for square in self.rubble.squares(pos):
            self.rubble[pos, square] -= 1
        self.rubble[pos, origin] = 3


class Craters(dl.Rule):
    """Terrain that appears between moves, even under a piece, and leaves the shortcuts on."""

    crater = dl.SquareVar(blocks=True)

    def start_turn(self, pos):
        for square in self.crater.squares(pos):
            self.crater[pos, square] -= 1
        self.crater[pos, pos.squares[pos.turn * 11 % len(pos.squares)]] = 8


class NoSideways(dl.Rule):
    def forbid(self, pos, action):
        return action.name == "move" and action.origin.row == action.target.row


class MustCapture(dl.Rule):
    def offer(self, pos, actions):
        actions[:] = [action for action in actions if action.victim(pos)] or actions


class Passing(dl.Rule):
    def offer(self, pos, actions):
        if pos.turn % 3 == 0:
            yield "pass"


class EmptyCorner(dl.Rule):
    def forbid_result(self, pos, action):
        return pos["a4"] is not None


class Turncoats(dl.Rule):
    def end_turn(self, pos):
        piece = pos["c4"]
        if piece is not None and not piece.royal:
            pos.change(piece, owner=pos.opponent_of(piece.owner))


class CostlyPoints(dl.rules.Points):
    """Its parent promises that removals only change the score."""

    def on_remove(self, pos, piece, cause):
        super().on_remove(pos, piece, cause)
        if pos.captor is not None:
            pos.remove(pos.captor, "spent")


class Leftwards(dl.rules.Movement):
    """Its parent numbers moves that this one does not offer."""

    def offer(self, pos, actions):
        for piece in pos.pieces(pos.player):
            actions += [m for m in self.moves(pos, piece) if m.target.column <= m.origin.column + 1]


class Idle(dl.Rule):
    """It has every hook that switches a shortcut off, and does nothing."""

    def offer(self, pos, actions): ...
    def amend(self, pos, action): ...
    def forbid_result(self, pos, action): ...
    def on_move(self, pos, piece, origin): ...
    def on_remove(self, pos, piece, cause): ...
    def prevent_removal(self, pos, piece, cause): ...


def fairy_chess():
    """Riders whose lines share squares, and pawns that may become second kings."""
    rider = dl.Kind("bishop", "B", value=5, moves=[dl.slide("knight"), dl.slide([(0, 2), (0, -2)])])
    pawn = dl.Kind("pawn", "P", moves=[dl.slide("forward", 5)], promotes_to=["king", "bishop"])
    swapped = {"bishop": rider, "pawn": pawn}
    return dl.games.chess().replace(kinds=[swapped.get(kind.name, kind) for kind in CHESS_KINDS])


STARTS = [
    (dl.games.chess(), KIWIPETE),
    (dl.games.chess(), PINS),
    (dl.games.bomb_drop(queen_hit_points=2, optional_roll=True), KIWIPETE),
    (dl.games.bomb_drop(mate="before_roll", exposed_king="roller_wins"), PINS),
    (fairy_chess(), "1b2k3/2p4p/8/8/8/8/P4P2/R3K1B1 w Q - 0 1"),
    (dl.games.los_alamos(), None),
    (dl.games.breakthrough(5, 6), None),
    (dl.games.hidden_command(aura="all"), "4c5/10/10/10/3sps4/2SPS1d3/10/10/1D8/4C5 s"),
    (dl.games.geister(), None),
]
HOUSE_RULES = [
    Explosions, Rifles, Armour, Ice, Rubble, Craters, NoSideways, MustCapture, Passing,
    EmptyCorner, Turncoats, CostlyPoints,
]  # fmt: skip


def additions(game):
    """Each gives a variant of the game. The built-in rules are lent to its strongest kind."""
    kind = max(game.kinds, key=lambda each: each.value).name
    rules = [
        *(rule() for rule in HOUSE_RULES),
        dl.rules.Aura(kind, 1, double_move="no_return"),
        dl.rules.Aura(kind, 2, double_move="stop_on_capture"),
        dl.rules.RemoteStrike(kind, 3, targets="any"),
        dl.rules.Escape(kind),
        dl.rules.Bomb("2d6", armoured=kind, freeze="owner"),
        dl.rules.FarRankWins(kind),
    ]
    return [
        *(lambda g, r=rule: g.with_rules(r) for rule in rules),
        lambda g: g.replace(Leftwards()),
    ]


@st.composite
def mixes(draw):
    game, text = draw(st.sampled_from(STARTS))
    for add in draw(st.lists(st.sampled_from(additions(game)), max_size=3, unique=True)):
        game = add(game)
    return game, text


def started(game, text):
    return game.start() if text is None else game.position(text)


def without_shortcuts(game):
    twin = game.with_rules()
    assert twin.ruleset is not game.ruleset
    twin.ruleset.shortcuts.switch_off()
    return twin


def story(start, bot, seed, turns):
    log = []
    played = play_game(start, seated(start.game, bot), seed, turns, log)
    assert played.fault is None
    events = [(event.name, event.square, repr(event.piece)) for event in log]
    return [action.key for action in played.actions], events, played.outcome, played.end.text()


def check_shortcuts(pos):
    """Against the long way: list every offer, and play each to see whether it is legal."""
    offered = legality.candidates(pos)
    legal = [action for action in offered if legality.objection(pos, action) is None]
    assert legality.main_actions(pos) == legal
    assert legality.any_main_action(pos) == bool(legal)
    if pos.ruleset.shortcuts.skips_lists:
        numbered = [numbered_offer(pos, number) for number in range(offer_numbers(pos) + 2)]
        assert numbered[-2:] == [None, None]
        assert Counter(filter(None, numbered)) == Counter(offered)
        for action in offered[:1] + offered[-1:]:
            assert counterpart(pos, action) == (action if action in legal else None)


def check_mix(game, text, seed, length):
    quick, slow = started(game, text), started(without_shortcuts(game), text)
    assert story(quick, "random", seed, length) == story(slow, "random", seed, length)
    if not game.ruleset.has_secrets():
        assert story(quick, "greedy", seed, length // 4) == story(slow, "greedy", seed, length // 4)
    pos = quick.position()
    for action in play_game(quick, seated(game, "random"), seed, length).actions:
        if legality.current_step(pos) is None:
            check_shortcuts(pos)
        turns.apply(pos, action)


@settings(max_examples=25)
@given(mixes(), st.integers(0, 10**6))
def test_mixes_of_rules_play_the_same_games_with_and_without_shortcuts(mix, seed):
    check_mix(*mix, seed, 8)


@pytest.mark.slow
@settings(max_examples=300 if dl.COMPILED else 40)
@given(mixes(), st.integers(0, 10**6))
def test_many_more_mixes_do_so_for_longer(mix, seed):
    check_mix(*mix, seed, 60)


@pytest.mark.parametrize("rule", [None, Craters, Passing, Rifles, EmptyCorner])
@pytest.mark.parametrize("game", [dl.games.connect_four(), dl.games.hex(4)])
def test_placements_are_drawn_as_from_a_list(game, rule):
    game = game if rule is None else game.with_rules(rule())
    assert (game.ruleset.shortcuts.placer is None) == (rule in (Passing, Rifles))
    check_mix(game, None, 3, 42 if dl.COMPILED else 6)


@pytest.mark.parametrize("game", [dl.games.leduc_poker(), dl.games.whist()])
def test_a_card_is_picked_as_from_its_menu(game):
    for seed in range(20 if dl.COMPILED else 2):
        pos = game.start().position()
        while (step := legality.current_step(pos)) is not None and step.is_draw:
            menu, card = step.listed(pos), step.picked(pos, seed)
            assert card is menu.pick(drawn(seed, menu.pile, menu.number))
            turns.apply(pos, card)


def test_a_promise_is_neither_inherited_nor_part_of_what_a_rule_was_made_with():
    class Heir(dl.rules.Points): ...

    class Treaties(dl.Rule):
        _promises = dl.PlayerVar()

    assert promises(dl.rules.Points(), Promise.ONLY_KEEPS_RECORDS)
    assert not promises(dl.rules.Points(), Promise.KEEPS_SIDES_APART)
    assert not promises(Heir(), Promise.ONLY_KEEPS_RECORDS)
    assert not promises(Treaties(), Promise.ONLY_KEEPS_RECORDS)
    assert "_promises" not in dl.rules.Points().__reduce__()[2]


def test_the_check_catches_a_false_promise():
    class Liar(Explosions):
        _promises = Promise.ONLY_KEEPS_RECORDS

    # Qxe2 would blow up White's own king.
    text = "4k3/8/8/8/8/8/4n3/3QK3 w - - 0 1"
    check_shortcuts(dl.games.chess().with_rules(Explosions()).position(text).position())
    with pytest.raises(AssertionError):
        check_shortcuts(dl.games.chess().with_rules(Liar()).position(text).position())


@pytest.mark.parametrize(
    ("rule", "lists", "moves", "captures"),
    [
        (Craters, True, True, True),
        (NoSideways, True, True, True),
        (Explosions, True, True, False),
        (Armour, True, True, False),
        (CostlyPoints, True, True, False),
        (Ice, True, False, False),
        (EmptyCorner, True, False, False),
        (Rifles, False, True, True),
        (MustCapture, False, True, True),
    ],
)
def test_a_rule_switches_off_only_the_shortcuts_that_it_touches(rule, lists, moves, captures):
    on = dl.games.bomb_drop().with_rules(rule()).ruleset.shortcuts
    assert (on.skips_lists, on.skips_move_trials, on.skips_capture_trials) == (
        lists,
        moves,
        captures,
    )


@pytest.mark.parametrize("bot", ["random", "greedy"])
def test_a_rule_that_does_nothing_leaves_a_seed_its_game(bot):
    game = dl.games.bomb_drop()
    turns = 60 if bot == "random" else 8
    assert story(game.start(), bot, 5, turns) == story(
        game.with_rules(Idle()).start(), bot, 5, turns
    )


@pytest.mark.parametrize(
    ("game", "text"),
    [
        STARTS[1],
        STARTS[7],
        # In check with a queen to spare, so that the draws by number often run out.
        (dl.games.chess(), "4k3/8/8/8/3Q4/8/6PP/r5K1 w - - 0 1"),
    ],
)
def test_every_legal_action_is_drawn_equally_often(game, text):
    state, stream = game.position(text), Stream(1)
    legal, pos = state.actions(), state.position()
    each = 2000 if dl.COMPILED else 30
    drawn = Counter(random_action(pos, stream).key for _ in range(each * len(legal)))
    assert set(drawn) == {action.key for action in legal}
    freedom = len(legal) - 1
    chi_squared = sum((count - each) ** 2 / each for count in drawn.values())
    assert chi_squared < freedom + 4 * (2 * freedom) ** 0.5


def test_attacks_are_the_captures_that_movement_offers():
    game = fairy_chess().with_rules(Craters())
    attacks = game.ruleset.rule_of(dl.rules.KingSafety).kings.attacks
    movement, pos = game.ruleset.rule_of(dl.rules.Movement), game.start().position()
    seen = set()
    for action in play_game(game.start(), seated(game, "random"), 2, 40).actions:
        turns.apply(pos, action)
        taken = {m.target for piece in pos.pieces() for m in movement.moves(pos, piece)}
        for piece in pos.pieces():
            is_attacked = attacks.threatened(pos, piece.square.index, piece.seat)
            assert is_attacked == (piece.square in taken)
            seen.add(is_attacked)
    assert seen == {True, False}


def test_changing_a_shared_move_is_refused_and_spoils_no_other_game():
    class InPlace(dl.Rule):
        def amend(self, pos, action):
            action.effects.append(dl.Remove(pos.square("a8")))

    with pytest.raises(dl.RuleError, match="with_effects"):
        dl.games.chess().with_rules(InPlace()).start().actions()
    assert {len(action.effects) for action in dl.games.chess().start().actions()} == {1}
