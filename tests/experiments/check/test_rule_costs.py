"""The rule-cost profiler. Its clock is replaced by one that only the rules advance."""

import pytest

import designlab as dl
from designlab.experiments.check import rule_costs

HEXAPAWN = dl.games.hexapawn()


class Time:
    now = 0.0

    @classmethod
    def spend(cls, milliseconds):
        cls.now += milliseconds / 1000


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    for name in ("perf_counter", "process_time"):
        monkeypatch.setattr(rule_costs, name, lambda: Time.now)
    # Games without a rule of the tests' would otherwise take no time at all.
    playing = rule_costs.Plan.playing
    monkeypatch.setattr(rule_costs.Plan, "playing", lambda *given: Time.spend(4) or playing(*given))


class Herald(dl.Rule):
    def end_turn(self, pos):
        Time.spend(1)
        pos.note("fanfare")


class Crowd(dl.Rule):
    def on_event(self, pos, event):
        Time.spend(3)


def hints(game, rule):
    return dl.rule_costs(game.with_rules(rule), "random", 2, seed=1, max_turns=6).hints


def test_each_hook_gets_its_own_time_and_not_that_of_the_hooks_it_sets_off():
    game = HEXAPAWN.with_rules(Herald(), Crowd())
    found = dl.rule_costs(game, "random", 5, seed=1, max_turns=2)
    assert [(c.rule, c.hook, c.calls) for c in found.hooks] == [
        ("Crowd", "on_event", 2),
        ("Herald", "end_turn", 2),
    ]
    assert [c.milliseconds.value for c in found.hooks] == pytest.approx([6, 2])
    assert [c.share for c in found.hooks] == pytest.approx([6 / 12, 2 / 12])
    assert found.milliseconds.value == pytest.approx(12)
    assert found.slowdown == pytest.approx(3)
    assert found.hints == ()


def test_the_calls_are_those_of_the_playtest_with_that_seed():
    game = HEXAPAWN.with_rules(Herald())
    (cost,) = dl.rule_costs(game, "random", 10, seed=4).hooks
    rows = dl.playtest(game, "random", 10, seed=4).rows
    assert cost.calls == sum(row.counts["fanfare"] for row in rows) / 10


def test_the_game_is_left_without_clocks():
    game = HEXAPAWN.with_rules(Herald())
    dl.rule_costs(game, "random", 2, seed=1)
    assert "end_turn" not in vars(game.ruleset.rule_of(Herald))


def test_an_offer_that_only_filters_is_pointed_to_forbid():
    class Filter(dl.Rule):
        def offer(self, pos, actions):
            actions[:] = actions[:1]

    class Adder(dl.Rule):
        def offer(self, pos, actions):
            del actions[1:]
            yield "pass"

    (hint,) = hints(HEXAPAWN, Filter())
    assert hint.startswith("`Filter.offer` only took actions away. A `forbid` hook")
    assert hints(HEXAPAWN, Adder()) == ()


def test_on_move_is_blamed_for_trials_only_where_moves_are_tried():
    class Steps(dl.Rule):
        def on_move(self, pos, piece, origin): ...

    assert "play each move" in hints(dl.games.chess(), Steps())[0]
    assert hints(HEXAPAWN, Steps()) == ()


@pytest.mark.parametrize(("milliseconds", "hinted"), [(5, True), (0, False)])
def test_hooks_that_scan_or_poll_get_a_hint_once_they_are_dear(milliseconds, hinted):
    class Scanner(dl.Rule):
        def forbid(self, pos, action):
            Time.spend(milliseconds)
            return not pos.pieces()

        def outcome(self, pos):
            Time.spend(milliseconds)

    found = " ".join(hints(HEXAPAWN, Scanner()))
    assert ("`start_turn`" in found, "`pos.end(" in found) == (hinted, hinted)


def test_a_game_that_is_nothing_without_its_rules_has_no_slowdown():
    class Wait(dl.Rule):
        def offer(self, pos, actions):
            yield "wait"

    found = dl.rule_costs(dl.Game("Waiting", rules=[Wait()]), "random", 2, seed=1, max_turns=3)
    assert (found.slowdown, found.hooks[0].hook) == (None, "offer")


def test_it_shows_its_source_and_keeps_names_as_text():
    game = HEXAPAWN.with_rules(Herald()).replace(name="<b>")
    found = dl.rule_costs(game, "random", 3, seed=8)
    for shown in (repr(found), found._repr_html_()):
        assert "Herald.end_turn" in shown
        assert "3 games between random bots, seed 8" in shown
    assert "&lt;b&gt;" in found._repr_html_()
    assert "No hook of your own" in repr(dl.rule_costs(HEXAPAWN, "random", 1, seed=1))


def test_a_faulty_rule_and_a_bad_count_are_explained():
    class Broken(dl.Rule):
        def end_turn(self, pos):
            return 1 / 0

    with pytest.raises(dl.RuleError, match=r"Broken\.end_turn"):
        dl.rule_costs(HEXAPAWN.with_rules(Broken()), "random")
    with pytest.raises(dl.DesignLabError, match="games takes a whole number"):
        dl.rule_costs(HEXAPAWN, games=0)
