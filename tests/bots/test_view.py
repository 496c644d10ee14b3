"""Swap hidden kinds in any way that fits the history, and nothing that a seat meets may change."""

import json
import random

import pytest
from hypothesis import assume, given, settings, strategies as st

import designlab as dl
from designlab.analysis.beliefs import beliefs as beliefs_module
from designlab.bots.play_game import as_match, play_game

HIDDEN = dl.games.hidden_command()
SMALL = HIDDEN.replace(
    dl.rules.SecretSetUp({"soldier": 2, "commander": 1, "commissar": 1, "drone": 1}, 2),
    board=dl.Grid(4, 5),
)
GAMES = [SMALL, SMALL.with_rules(dl.rules.Bomb("2d5")), HIDDEN, dl.games.geister()]
BOTS = ["random", "greedy", dl.bots.Search(20), dl.bots.MCTS(10)]


def public_facts(match):
    """What the rules say that everyone learns, written without the engine's own filters."""
    return [
        (event.name, event.square, event.name in ("remove", "reveal") and event.piece)
        for node in match.line()
        for event in node.events
        if event.name != "place"
    ], match.outcome


def twins(game, seed, turns, viewer):
    """A random match, and one with the same moves in which some of the enemy's kinds differ."""
    rng, match = random.Random(seed), dl.set_up(dl.Match(game, seed))
    placements = [node.notation for node in match.line()[1:]]
    while not match.outcome and (match.state.turn <= turns or match.state.player != viewer):
        match.play(rng.choice(match.state.actions()))
    half = len(placements) // 2
    enemy = range(half) if viewer == "North" else range(half, 2 * half)
    for _ in range(30):
        swapped = list(placements)
        for one, other in (rng.sample(enemy, 2) for _ in range(rng.choice([1, 1, 3]))):
            a, b = swapped[one], swapped[other]
            swapped[one], swapped[other] = b[0] + a[1:], a[0] + b[1:]
        twin = dl.Match(game, seed)
        try:
            for action in swapped + [node.notation for node in match.line()[len(swapped) + 1 :]]:
                twin.play(action)
        except dl.IllegalAction:
            continue
        if twin.state != match.state and public_facts(twin) == public_facts(match):
            return match, twin
    return match, None


def refusals(match):
    state, texts = match.state, []
    squares = [piece.square for piece in state.pieces()][::3]
    for origin in squares:
        for target in [*squares, *origin.neighbours()[:2]]:
            texts.append(state.why_not(origin.name, target.name))
            for action in (
                f"{origin}-{target}",
                f"{origin}*{target}",
                f"{origin}-{target}-{origin}",
            ):
                try:
                    texts.append(str(state.action(action)))
                except dl.IllegalAction as error:
                    texts.append(str(error))
    return texts


def everything_met(match, viewer, bots):
    beliefs = dl.beliefs(match, viewer)
    weighed = dl.beliefs(match, viewer, model="moves are random")
    odds = dl.odds(match, seat=viewer)
    met = [
        json.dumps([node.state.view(viewer).to_dict() for node in match.line()]),
        repr(match) + repr(match.state) + match._repr_html_(),
        beliefs._repr_html_() + odds._repr_html_() + odds.state.text(),
        repr([beliefs.bits_by_turn, beliefs.targets(), weighed.pieces, weighed.bits]),
        [beliefs.why(square) for square in beliefs.pieces],
        [beliefs.sample(seed).text() for seed in range(3)],
        [(result.chance, result.state.text()) for result in odds.results[::7]],
    ]
    if match.state.actor == viewer:
        met += [refusals(match), [str(dl.bots.choose(bot, match, seed=7)) for bot in bots]]
    return met


@pytest.mark.slow
@settings(max_examples=30)
@given(
    st.sampled_from(GAMES),
    st.integers(0, 10**6),
    st.integers(0, 14),
    st.sampled_from(["South", "North"]),
)
def test_swapping_hidden_kinds_changes_nothing_that_a_seat_meets(game, seed, turns, viewer):
    match, twin = twins(game, seed, turns, viewer)
    assume(twin is not None)
    assert everything_met(match, viewer, BOTS) == everything_met(twin, viewer, BOTS)


def test_one_such_swap_changes_nothing_for_the_seat_but_does_for_the_designer():
    match, twin = twins(SMALL, 2, 2, "South")
    assert everything_met(match, "South", ["greedy"]) == everything_met(twin, "South", ["greedy"])
    assert match.state.view("designer") != twin.state.view("designer")


@pytest.mark.slow
def test_a_spectators_beliefs_do_not_depend_on_the_truth_even_when_sampled():
    game, met = dl.games.hidden_command(aura="all"), []
    for south, north in (("S", "p"), ("P", "s")):
        back = {"S": "P", "P": "S", "p": "s", "s": "p"}
        text = (
            f"sssscdss2/10/10/10/4{north}5/4{south}5/10/5{back[north]}4/10/SSSSCDSS{back[south]}1"
        )
        match = dl.Match(game.position(text))
        match.play("e5-d5-c5")
        met.append((repr(dl.beliefs(match)), dl.beliefs(match).sample(1).text()))
    assert met[0] == met[1]


def reachable(thing, depth=4):
    """The states and positions that public attributes and collections lead to."""
    if isinstance(thing, dl.State | dl.Position):
        yield thing
    elif depth and isinstance(thing, list | tuple):
        for part in thing:
            yield from reachable(part, depth - 1)
    elif (
        depth and type(thing).__module__.startswith("designlab") and not isinstance(thing, dl.Game)
    ):
        for name in dir(thing):
            if not name.startswith("_"):
                yield from reachable(getattr(thing, name, None), depth - 1)


def test_nothing_public_in_a_bots_seat_leads_to_a_state():
    found = []

    def nosy(view, rng):
        actions = view.actions()[:2]
        found.extend(reachable([view, actions, view.action(str(actions[0])), view.beliefs]))
        return actions[0]

    match = dl.set_up(dl.Match(SMALL, 1))
    dl.bots.choose(nosy, match)
    assert found == []
    assert list(reachable(match.state.actions()[0]))


def test_greedy_does_not_know_which_of_two_pieces_is_the_commander():
    state = HIDDEN.position("10/10/10/10/3cSs4/10/10/10/10/C9 s")
    choices = {str(dl.bots.choose("greedy", state, seed)) for seed in range(12)}
    ends = {play_game(state, [dl.bots.Greedy()] * 2, seed, 1).outcome for seed in range(12)}
    assert choices == {"e6-d6", "e6-f6"}
    assert ends == {None, dl.Outcome("South", "commander captured")}


def test_a_bot_in_a_playtest_remembers_what_a_player_at_the_table_would():
    remembered = []

    def thinker(view, rng):
        if not view.setting_up:
            remembered.append(view.beliefs.pieces)
            assert view.sample(rng).view(view.player).to_dict() == view.to_dict()
        return rng.choice(view.actions())

    bots = [dl.bots.choice.as_bot(thinker), dl.bots.Random()]
    played = play_game(SMALL.start(), bots, 3, 8)
    assert played.fault is None
    line = as_match(SMALL.start(), 3, played.actions).line()[10:-1]
    expected = [beliefs_module.beliefs_at(node, "South").pieces for node in line[::2]]
    assert remembered == expected
    assert len(expected) > 1


def test_beliefs_are_never_worked_out_for_a_bot_that_does_not_ask(monkeypatch):
    monkeypatch.setattr("designlab.analysis.beliefs.history._steps_back", None)
    simple = dl.bots.choice.as_bot(lambda view, rng: rng.choice(view.actions()))
    assert play_game(SMALL.start(), [simple, dl.bots.Random()], 1, 10).fault is None
    assert play_game(SMALL.start(), [dl.bots.Greedy()] * 2, 1, 10).fault is not None
