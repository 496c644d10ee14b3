"""Tokens, from the hooks that move them to the files and the counts that record them."""

import pickle
import warnings
from collections import Counter
from fractions import Fraction
from functools import cache

import pytest
from hypothesis import given, settings, strategies as st

import designlab as dl
from designlab.bots.estimate import can_judge
from designlab.core.names import plural, singular
from designlab.experiments.results.rows import row_of

SIDES = ["Red", "Blue", "Zombies"]
PLACES = ["a1", "b1", "c1", "a2", "b2", "c2"]


class March(dl.Rule):
    """March any number of armies next door. A d6 there kills up to two enemies."""

    armies = dl.Tokens(start={"Red": {"a1": 3}, "Blue": {"c2": 3}, "Zombies": {"b1": 2}})
    die = dl.Roll("die", "d6")

    def offer(self, pos, actions):
        for place in self.armies.places(pos, pos.player):
            for target in place.neighbours():
                for count in range(1, self.armies[pos, place, pos.player] + 1):
                    yield dl.Action("march", target, origin=place, value=count)

    def forbid(self, pos, action):
        return "the marsh is shut" if action.target == "a2" else None

    def resolve(self, pos, action):
        self.armies.move(pos, pos.player, action.origin, action.target, action.value)
        for side in self.armies.owners(pos, action.target):
            if side != pos.player:
                for _ in range(min(pos.roll(self.die) // 3, self.armies[pos, action.target, side])):
                    self.armies.remove(pos, side, action.target, cause="battle")

    def outcome(self, pos):
        return None if self.armies.total(pos, pos.player) else pos.opponent


def game_of(*rules, **parts):
    parts = {"players": SIDES[:2], "neutral": SIDES[2], "board": dl.Grid(3, 2)} | parts
    return dl.Game("March", rules=rules or [March()], **parts)


GAME = game_of()
EDITS = st.tuples(
    st.sampled_from(["add", "remove", "move", "set"]),
    st.sampled_from(SIDES),
    st.sampled_from(PLACES),
    st.sampled_from(PLACES),
    st.integers(0, 3),
)


@settings(max_examples=15, deadline=None, derandomize=True)
@given(st.lists(EDITS, max_size=12))
def test_tokens_agree_with_a_counter_and_their_text_reads_back(edits):
    pos, armies = GAME.start().position(), March.armies
    start, mark = pos.merge_key(), pos.mark()
    model = Counter({("a1", "Red"): 3, ("c2", "Blue"): 3, ("b1", "Zombies"): 2})
    for edit, side, place, target, count in edits:
        if edit == "set":
            armies[pos, place, side] = model[place, side] = count
        elif edit == "add":
            armies.add(pos, side, place, count)
            model[place, side] += count
        else:
            where = (place, target) if edit == "move" else (place,)
            if count > model[place, side]:
                with pytest.raises(dl.DesignLabError, match=f"from {place}, where {side} has"):
                    getattr(armies, edit)(pos, side, *where, count)
                continue
            getattr(armies, edit)(pos, side, *where, count)
            model[place, side] -= count
            model[target, side] += count * (edit == "move")
    for place in PLACES:
        counts = {side: model[place, side] for side in SIDES}
        most = [side for side in SIDES if counts[side] == max(counts.values()) > 0]
        assert {side: armies[pos, place, side] for side in SIDES} == counts
        assert armies[pos, place] == sum(counts.values())
        assert armies.owners(pos, place) == [side for side in SIDES if counts[side]]
        assert armies.owner(pos, place) == (most[0] if len(most) == 1 else None)
    assert armies.places(pos, "Red") == [place for place in PLACES if model[place, "Red"]]
    assert armies.total(pos) == model.total()
    state = dl.State(GAME, pos.copy())
    assert GAME.position(state.text()).position().merge_key()[0] == pos.merge_key()[0]
    pos.undo(mark)
    assert pos.merge_key() == start


def test_the_text_lists_every_stack_and_is_read_as_people_type_it():
    state = GAME.start().play("march a1-b2 2")
    assert state.text() == "3/3 b armies=Red@a1,Red@b2:2,Blue@c2:3,Zombies@b1:2"
    typed = "3/3 b Armies = zombies@B1:2, red@b2, red@b2, RED@a1:1, Blue@c2 : 3"
    assert GAME.position(typed) == state
    assert GAME.position("3/3 r armies=none").variable("armies", "a1") == 0


@pytest.mark.parametrize(
    ("field", "words"),
    [
        ("a1:3", "such as Red@a1:3"),
        ("Red@a1:-1", "such as Red@a1:3"),
        ("Red@z9", "'z9'"),
        ("Green@a1", "'Green'"),
        ("Red@a1:100001", "from 0 to 100,000"),
    ],
)
def test_a_bad_stack_in_a_text_is_named(field, words):
    with pytest.raises(dl.BadPosition, match=words):
        GAME.position(f"3/3 r armies={field}")


def test_taking_too_many_names_the_place_and_leaves_the_match_alone():
    class Toll(dl.Rule):
        def end_turn(self, pos):
            March.armies.remove(pos, "Red", "a1", 2)

    match = dl.Match(GAME.with_rules(Toll()))
    before = match.state
    with pytest.raises(dl.RuleError, match="2 armies cannot be taken from a1, where Red has 1"):
        match.play("march a1-b2 2")
    assert match.state is before
    assert not match.node.children
    assert match.state.variable("armies", ("a1", "Red")) == 3


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("march a1-b2 4", "there is only march a1-b2 1, march a1-b2 2 or march a1-b2 3"),
        ("march a1-a2 1", "the marsh is shut"),
        ("march c2-c1 1", "Red has no armies on c2"),
        ("a1-c1", "the only way from there is to b1 or b2"),
        ("a1-b2", "is ambiguous"),
    ],
)
def test_a_refused_move_says_why(text, words):
    with pytest.raises(dl.IllegalAction, match=words):
        GAME.start().play(text)


def test_why_not_speaks_of_tokens():
    start = GAME.start()
    assert start.why_not("a1", "b2") is None
    assert start.why_not("a1", "a2") == "Red cannot move from a1 to a2: the marsh is shut."
    assert start.why_not("c2") == "Red has no armies on c2."
    assert str(start.action("a1-b2 2")) == "march a1-b2 2"


def test_a_move_of_tokens_leaves_a_piece_on_its_origin_alone():
    class Plain(March):
        def offer(self, pos, actions):
            return dl.Action("move", "b2", origin="a1", value=1)

    game = game_of(Plain(), board=dl.Grid("3/T2"), kinds=[dl.Kind("tower")])
    after = game.start().play("a1-b2")
    assert after["a1"].kind == "tower"
    assert after.variable("armies", "b2") == 1


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: dl.Tokens(3), "start takes counts by place"),
        (lambda: dl.Tokens({"a1": -1}), "start takes counts by place"),
        (lambda: game_of(board=None), "need a board"),
        (lambda: game_of(board=dl.Grid(2, 2)), "'armies' cannot start there.*'c2'"),
        (lambda: game_of(players=["Red", "Green"]), "'armies' cannot start there.*'Blue'"),
        (lambda: March.armies[GAME.start().position()], r"\[pos, place, side\]"),
        (lambda: March.armies.places("Red"), "Give pos first"),
        (lambda: March.armies.add(GAME.start().position(), "Red", "a1", 0.5), "whole numbers"),
        (lambda: setattr(GAME.ruleset.tokens[0], "stacks", ()), "cannot be changed"),
    ],
)
def test_a_mistake_is_named(make, words):
    with pytest.raises(dl.DesignLabError, match=words):
        make()


def test_the_odds_add_up_a_rolls_losses_and_say_where_they_fall():
    coming = dl.odds(GAME.start(), "march a1-b1 3")
    assert coming.events == {
        "Red moves 3 armies to b1": 1,
        "Zombies lose 1 army": Fraction(1, 2),
        "Zombies lose 2 armies": Fraction(1, 6),
    }
    assert coming.squares == {"b1": Fraction(1, 2) + Fraction(1, 6)}
    against_blue = GAME.position("3/3 r armies=Red@b2,Blue@c2:3")
    assert dl.odds(against_blue, "b2-c2").expected_loss == {"Red": 0, "Blue": Fraction(5, 6)}


def test_rules_hear_of_tokens():
    class Bounty(dl.Rule):
        kills = dl.PlayerVar()

        def on_event(self, pos, event):
            if event.tokens == "armies" and event.name == "remove" and event.side == "Zombies":
                self.kills[pos, pos.player] += event.count

    after = GAME.with_rules(Bounty()).start().play("march a1-b1 1").play("die 6")
    assert after.variable("kills", "Red") == 2


def test_a_playtest_counts_and_maps_what_its_replays_show():
    results = dl.playtest(GAME, "random", 4, seed=1, workers=1, max_turns=40, progress=False)
    for row in results.rows:
        match = results.match(row.number)
        left = March.armies.total(match.line()[-1].state.position())
        assert row.counts.get("removed by battle", 0) == 8 - left
        replayed = row_of(row.number, match)
        assert replayed.counts == row.counts
        assert {k: list(v) for k, v in replayed.squares.items()} == {
            k: list(v) for k, v in row.squares.items()
        }
    assert results.heat_map("move")["a2"].value == 0 < results.heat_map("move")["b1"].value


@pytest.mark.slow
def test_bots_fight_for_tokens():
    state = GAME.position("3/3 r armies=Red@b2,Blue@c2:9")
    assert can_judge(GAME)
    for bot in ("greedy", "search"):
        assert {str(dl.bots.choose(bot, state, seed=n)) for n in range(3)} == {"march b2-c2 1"}


def test_a_match_with_tokens_is_saved_and_pickled(tmp_path):
    match = dl.Match(GAME.position("3/3 r armies=Red@a1:4,Blue@b1:3"), seed=3)
    match.play("march a1-b1 2")
    match.roll(6)
    dl.save(match, tmp_path / "match.json")
    assert dl.load(tmp_path / "match.json", game=GAME).state == match.state
    dl.save(match, tmp_path / "seen.json", seat="Red")
    assert dl.load(tmp_path / "seen.json", game=GAME).view == match.state.view("Red")
    assert repr(pickle.loads(pickle.dumps(March.armies))) == repr(March.armies)
    action = pickle.loads(pickle.dumps(dl.Action("march", "b1", origin="a1", value=2)))
    assert action.key == "march a1-b1 2"


def test_a_rerun_reports_the_stack_that_differs():
    class Desert(dl.Rule):
        def end_turn(self, pos):
            March.armies[pos, "b1", "Zombies"] = 1

    match = dl.Match(GAME, seed=1)
    match.play("march a1-b2 1")
    report = match.rerun(game=GAME.with_rules(Desert())).report
    assert "Armies (Zombies on b1) is 1, and was 2" in report.difference


class Nim(dl.Rule):
    stones = dl.Tokens(start={"Zombies": {"a1": 1, "b1": 2, "c1": 4}}, value=0)

    def offer(self, pos, actions):
        for heap in self.stones.places(pos):
            for count in range(1, self.stones[pos, heap] + 1):
                yield dl.Action("take", heap, value=count)

    def resolve(self, pos, action):
        self.stones[pos, action.target, "Zombies"] -= action.value
        if not self.stones.total(pos):
            pos.end(pos.player, "last stone")


def test_solve_merges_equal_stacks_and_finds_boutons_move():
    solution = dl.solve(game_of(Nim()))
    assert [str(action) for action in solution.best] == ["take c1 1"]
    assert solution.states <= 2 * (2 * 3 * 5)


def test_equal_stacks_are_a_repetition():
    state = GAME.with_rules(dl.rules.Repetition(2)).start()
    for move in ("a1-b2 1", "c2-c1 1", "b2-a1 1"):
        state = state.play(move)
    assert state.outcome is None
    assert state.play("c1-c2 1").outcome.drawn


class Spies(dl.Rule):
    spies = dl.Tokens(start={"a1": 2}, seen_by="owner")

    def offer(self, pos, actions):
        for place in self.spies.places(pos, pos.player):
            for target in place.neighbours():
                yield dl.Action("sneak", target, origin=place)

    def resolve(self, pos, action):
        self.spies.move(pos, pos.player, action.origin, action.target)


@cache
def after_a_sneak(target):
    match = dl.Match(game_of(Spies()), seed=1)
    match.play(f"sneak a1-{target}")
    return match


def test_secret_tokens_show_only_to_their_owner(tmp_path):
    one, other = after_a_sneak("b1"), after_a_sneak("a2")
    assert one.state.view("Red") != other.state.view("Red")
    assert one.state.view().to_dict()["tokens"] == []
    assert one._repr_html_() == other._repr_html_()
    for name, match in (("one", one), ("other", other)):
        dl.save(match, tmp_path / f"{name}.json", seat="Blue")
    records = [dl.load(tmp_path / f"{n}.json", game=one.game).steps for n in ("one", "other")]
    assert records[0] == records[1]
    assert records[0][1].action is None


def test_a_bot_is_not_told_where_secret_tokens_are():
    def worlds_of(match):
        seen = set()

        def peeking(view, random):
            for _ in range(40):
                seen.add(tuple(map(str, Spies.spies.places(view.sample().position(), "Red"))))
            return view.actions()[0]

        dl.bots.choose(peeking, match, seed=1)
        return seen

    with warnings.catch_warnings():
        warnings.simplefilter("error")
        assert worlds_of(after_a_sneak("b1")) == {("a1", "b1"), ("a1", "a2"), ("a1", "b2")}


@pytest.mark.slow
@pytest.mark.parametrize("rule", [March, Spies, Nim])
def test_check_finds_nothing_wrong(rule):
    game = game_of(rule(), dl.rules.TurnLimit(8))
    assert not dl.check(game, 3).problems


@pytest.mark.slow
def test_check_finds_a_hook_that_moves_tokens_while_it_is_only_asked():
    class Meddling(dl.Rule):
        def forbid(self, pos, action):
            March.armies.add(pos, "Red", "a1")

    assert "forbid" in str(dl.check(GAME.with_rules(Meddling(), dl.rules.TurnLimit(4)), 1))


def test_the_rulebook_says_where_tokens_start():
    assert "Blue starts with 3 armies on c2." in str(GAME.rulebook())
    assert "Each player starts with 2 spies on a1." in str(game_of(Spies()).rulebook())


class HeadStart(dl.Rule):
    bikes = dl.Tokens(start={"1": 1})

    def setup(self, pos):
        self.bikes.move(pos, "Blue", "1", "3")


def test_the_rulebook_says_where_a_setup_hook_leaves_tokens():
    game = dl.Game("Race", players=["Red", "Blue"], board=dl.Track(5), rules=[HeadStart()])
    assert "Red starts with 1 bike on 1. Blue starts with 1 bike on 3." in str(game.rulebook())


def test_one_token_has_its_own_word():
    words = "armies army,zombies zombie,men man,wolves wolf,foxes fox,gold gold,horses horse"
    assert all(singular(pair.split()[0]) == pair.split()[1] for pair in words.split(","))


@pytest.mark.parametrize(
    "pair",
    [
        "life lives",
        "knife knives",
        "olive olives",
        "valve valves",
        "shelf shelves",
        "sheaf sheaves",
        "wharf wharves",
        "cache caches",
        "axe axes",
        "torch torches",
        "bonus bonuses",
        "virus viruses",
        "house houses",
        "hive hives",
    ],
)
def test_a_token_is_named_rightly_for_one_and_for_many(pair):
    one, many = pair.split()
    assert (singular(many), plural(one)) == (one, many)
