"""A position that play reached is never judged again, and keeps all its history."""

import pickle
import random
import signal
import tracemalloc
from collections import Counter

import cloudpickle
import pytest

import designlab as dl

KINDS = [dl.Kind("king", moves=dl.step("any")), dl.Kind("guard", moves=dl.step("any"))]


def siege(*rules):
    rules = [dl.rules.Movement(), dl.rules.LastOfKind("king"), dl.rules.NoActionLoses(), *rules]
    return dl.Game("Siege", board=dl.Grid("gggg/4/4/GKG1"), kinds=KINDS, rules=rules)


class HomeRanks(dl.Rule):
    def reject(self, pos):
        return any(piece.square.rank in (2, 3) for piece in pos.pieces()) and "start at home"


def test_a_side_that_never_had_the_kind_may_lack_it():
    game = siege()
    assert game.position(game.start().text()) == game.start()
    with pytest.raises(dl.BadPosition, match="White has no king"):
        game.position("gggg/4/4/G1G1 w")


def test_an_army_that_is_placed_in_secret_still_needs_its_kinds():
    with pytest.raises(dl.BadPosition, match="has no"):
        dl.games.geister().position("6/6/6/6/6/6")


def test_a_reached_position_goes_to_a_worker_unjudged():
    state = siege(HomeRanks()).start().play("a1-a2")
    assert pickle.loads(cloudpickle.dumps(state)).text() == state.text()
    with pytest.raises(dl.BadPosition, match="start at home"):
        state.game.position(state.text())


@pytest.mark.slow
def test_a_reached_position_is_played_on_workers_saved_and_loaded(tmp_path):
    game = siege(HomeRanks())
    state = game.start().play("a1-a2")
    here, there = (dl.playtest(state, "random", 8, seed=1, workers=n) for n in (1, 2))
    assert here.to_csv() == there.to_csv()
    assert dl.load(dl.save(there, tmp_path / "results.json"), game).start == state
    assert dl.load(dl.save(state, tmp_path / "match.json"), game).state == state


def wander(times, size=4):
    board = dl.Grid("/".join([f"k{size - 1}", *[str(size)] * (size - 2), f"K{size - 1}"]))
    kinds = [dl.Kind("king", moves=dl.step("any", captures=False))]
    rules = [dl.rules.Movement(), dl.rules.Repetition(times)]
    return dl.Game("Wander", board=board, kinds=kinds, rules=rules)


@pytest.mark.parametrize("seed", range(4))
def test_a_long_history_counts_as_a_plain_tally_does(seed):
    state, rng, seen = wander(6).start(), random.Random(seed), Counter()
    while True:
        seen[state.text().split()[0], state.player] += 1
        assert bool(state.outcome) == (max(seen.values()) == 6)
        if state.outcome:
            break
        state = state.play(rng.choice(state.actions()))
        if state.turn % 150 == 0:
            state = pickle.loads(pickle.dumps(state))
    assert state.turn > 130


def test_states_share_their_history():
    def bytes_kept(state):
        tracemalloc.start()
        kept = [state.play(state.actions()[0]) for _ in range(50)]
        size = tracemalloc.get_traced_memory()[0]
        tracemalloc.stop()
        return size / len(kept)

    early = late = wander(10**6).start()
    for _ in range(1000):
        late = late.play(late.actions()[0])
    # A copy of the history would be 8,000 bytes.
    assert bytes_kept(late) - bytes_kept(early) < 1000


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs Unix's timers")
def test_perft_heeds_an_interrupt_on_a_wide_board():
    rules = [dl.rules.Placement(), dl.rules.InARow(5)]
    gomoku = dl.Game("Gomoku", board=dl.Grid(26), kinds=[dl.Kind("stone")], rules=rules)
    before = signal.signal(signal.SIGVTALRM, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_VIRTUAL, 0.1)
    try:
        with pytest.raises(KeyboardInterrupt) as caught:
            dl.perft(gomoku, 4)
    finally:
        signal.signal(signal.SIGVTALRM, before)
    assert any(entry.name == "count_lines" for entry in caught.traceback)
