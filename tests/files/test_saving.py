import json
import sys
from fractions import Fraction
from pathlib import Path

import pytest

import designlab as dl

SAVED = Path(__file__).parent / "saved"


class Craters(dl.Rule):
    """A miss leaves a crater."""

    turns = dl.Option(3)
    crater = dl.SquareVar(blocks=True, mark="crater")

    def on_event(self, pos, event):
        if event.name == "miss":
            self.crater[pos, event.square] = self.turns


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.json"


@pytest.fixture
def again(path):
    def saved_and_loaded(thing, game=None, **options):
        dl.save(thing, path, **options)
        return dl.load(path, game)

    return saved_and_loaded


def edited(path, **changes):
    path.write_text(json.dumps(json.loads(path.read_text(encoding="utf-8")) | changes))
    return path


@pytest.mark.parametrize(
    "game",
    [
        *(getattr(dl.games, name)() for name in dl.games.__all__ if name != "risk_battle"),
        dl.games.risk_battle(9, 7),
        dl.games.pig(players=3),
        dl.games.bomb_drop(optional_roll=True, clock="3+2", dice=("d8", {1: Fraction(1, 3), 4: 1})),
        dl.games.chess().without("Castling").with_rules(dl.rules.Bomb("2d6", hit_points=2)),
    ],
    ids=repr,
)
def test_a_match_comes_back_whole(game, wander, outline, again):
    match = wander(game, seed=3)
    match.back()
    match.tags["Event"] = "Club night"
    back = again(match)
    assert (back.game, back.tags, outline(back)) == (game, match.tags, outline(match))
    assert [n.joined for n in back.nodes] == [n.joined for n in match.nodes]
    assert [n.number for n in back.line()] == [n.number for n in match.line()]
    assert back.node.number == match.node.number


def test_the_dice_go_on_after_loading_as_in_an_unbroken_run(again):
    def three_rolls(match):
        for _ in range(3):
            match.roll()
            match.play(match.state.actions()[0])
        return match

    unbroken = three_rolls(three_rolls(dl.Match(dl.games.bomb_drop(), seed=7)))
    broken = three_rolls(again(three_rolls(dl.Match(dl.games.bomb_drop(), seed=7))))
    assert [n.notation for n in broken.line()] == [n.notation for n in unbroken.line()]


def test_recorded_rolls_do_not_depend_on_the_generator(path, wander):
    match = wander(dl.games.bomb_drop(), seed=1)
    dl.save(match, path)
    assert dl.load(edited(path, seed=12345)).state == match.state


def test_a_start_keeps_its_history_of_repetitions(again):
    state = dl.games.chess(claim_draws=True).start()
    for move in ["Nf3", "Nf6", "Ng1", "Ng8", "Nf3", "Nf6", "Ng1"]:
        state = state.play(move)
    assert again(state).state.play("Ng8").outcome.reason == "threefold repetition"


def test_a_running_clock_comes_back_paused_with_the_time_left(again):
    now = [0]
    match = dl.Match(dl.games.chess(clock="5+0"), time_source=lambda: now[0])
    match.play("e4")
    now[0] = 42
    clock = again(match).clock
    assert (clock.paused, clock.remaining("Black")) == (True, 258)


def test_house_rules_are_named_and_handed_in_and_the_file_sets_their_options(path):
    match = dl.Match(dl.games.bomb_drop(queen_hit_points=2).with_rules(Craters(turns=5)))
    match.play("bomb e4")
    dl.save(match, path)
    with pytest.raises(dl.DesignLabError, match=r"needs Craters\(turns=5\).*game=dl.games.bomb_d"):
        dl.load(path)
    with pytest.raises(dl.DesignLabError, match="with Craters, which the game given lacks"):
        dl.load(path, game=dl.games.bomb_drop())
    with pytest.raises(dl.DesignLabError, match="game of Bomb Drop, but the game given is Pig"):
        dl.load(path, game=dl.games.pig())
    assert dl.load(path, game=dl.games.bomb_drop().with_rules(Craters())).state == match.state


def test_other_rules_than_those_played_are_refused(again):
    with pytest.raises(dl.DesignLabError, match=r"without Craters.*rerun"):
        again(dl.games.bomb_drop(), dl.games.bomb_drop().with_rules(Craters()))


def test_a_position_that_has_drifted_is_warned_of(path):
    match = dl.Match(dl.games.chess())
    match.play("e4")
    dl.save(match, path)
    edited(path, lines=[{"actions": ["d4"]}])
    for read in (dl.load, dl.pool):
        with pytest.warns(UserWarning, match=r"game\.json now lead to another position") as caught:
            read(path)
        assert [warning.filename for warning in caught] == [__file__]


@pytest.mark.parametrize(
    "game",
    [
        {"name": "x", "catalogue": "planted.run"},
        {"name": "x", "catalogue": "__import__", "options": {"name": "planted"}},
        {"name": "x", "catalogue": "chess", "edits": [{"with": "planted.Rule"}]},
        {"name": "x", "catalogue": "chess", "needs": ["__import__('planted')"]},
        {"name": "x", "catalogue": "bomb_drop", "options": {"dice": "__import__('planted')"}},
    ],
)
def test_loading_imports_nothing_that_the_file_names(game, path, monkeypatch):
    (path.parent / "planted.py").write_text("run = Rule = print")
    monkeypatch.syspath_prepend(path.parent)
    dl.save(dl.games.chess(), path)
    with pytest.raises(dl.DesignLabError):
        dl.load(edited(path, game=game))
    assert "planted" not in sys.modules


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"version": 2}, "newer designlab.*version 2.*Upgrade"),
        ({"format": "other"}, "dl.save did not write it"),
        ({"lines": None}, '"lines" is missing'),
        ({"lines": [{"actions": ["e4", "Ke7"]}]}, "Action 2, on turn 2: Ke7 cannot be played"),
        ({"lines": [{"from": 4, "actions": []}]}, "names action 4"),
        ({"lines": [{"actions": ["e4"] * 200_000}]}, "at most 200,000 actions"),
        ({"seed": "7"}, "must be a whole number"),
    ],
)
def test_a_damaged_file_is_refused_with_the_cause(changes, message, path):
    dl.save(dl.games.chess(), path)
    with pytest.raises(dl.DesignLabError, match=message):
        dl.load(edited(path, **changes))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        ('{"format": "designlab match",\n"version": 1', "line 2.*cut short"),
        ('{"a":' + "[" * 100_000, "nests over 32 deep"),
        ('{"a":' + "9" * 9000 + "}", "thousands of digits"),
        ("1. e4 e5", "dl.read_pgn"),
        ('```json\n{"format": "designlab match"}\n```', "Delete what is outside"),
    ],
    ids=range(6),
)
def test_what_is_no_saved_file_is_refused_with_the_cause(text, message, path):
    path.write_text(text)
    with pytest.raises(dl.DesignLabError, match=message):
        dl.load(path)


def test_a_file_past_the_limit_is_refused(path):
    with path.open("wb") as file:
        file.truncate(50_000_001)
    with pytest.raises(dl.DesignLabError, match="limit of 50 MB"):
        dl.load(path)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.filterwarnings("ignore:.*not UTF-8")
def test_a_file_that_windows_has_saved_again_reads_the_same(encoding, outline):
    text = (SAVED / "match-1.json").read_text(encoding="utf-8")
    resaved = text.replace("\n", "\r\n").replace('"lines"', '"Lines"')
    resaved = (
        resaved.replace('"opponent"', '" Opponent"').replace(": 2,", ": 2.0,").encode(encoding)
    )
    assert outline(dl.load(resaved)) == outline(dl.load(SAVED / "match-1.json"))


def test_a_failed_write_leaves_the_old_file_and_nothing_else(path, monkeypatch):
    def full(_descriptor):
        raise OSError(28, "No space left on device")

    path.write_text("old")
    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(dl.DesignLabError, match="No space left"):
        dl.save(dl.games.chess(), path)
    assert [file.read_text() for file in path.parent.iterdir()] == ["old"]


@pytest.mark.parametrize(
    ("name", "message"),
    [("game.jsn", "Did you mean '.json'"), ("no/game.json", "no folder"), ("game.csv", "playtest")],
)
def test_a_bad_destination_is_explained(name, message, tmp_path):
    with pytest.raises(dl.DesignLabError, match=message):
        dl.save(dl.games.chess(), tmp_path / name)


def secret_match(north, seed):
    match = dl.Match(dl.games.hidden_command(), seed=seed)
    for placement in zip("abcdefghij", "SSSSSSSCPD", strict=True):
        match.play("{1}@{0}3".format(*placement))
    for file, kind in north:
        match.play(f"{kind}@{file}8")
    for move in ["a3-a4", "e8-e7", "i3-i4-i5"]:
        match.play(move)
    match.comment(f"North has {north}")
    return match


def test_a_seats_record_is_the_same_whatever_the_other_side_hides(path):
    one = list(zip("abcdefghij", "CPDSSSSSSS", strict=True))
    other = list(zip("jihgfedcba", "CPDSSSSSSS", strict=True))
    files = {}
    for seat in ["South", "spectator", "North", None]:
        for north, seed in [(one, 1111), (other, 2222)]:
            dl.save(secret_match(north, seed), path, seat=seat)
            files.setdefault(seat, set()).add(path.read_bytes())
    assert [len(found) for found in files.values()] == [1, 1, 2, 2]
    assert b"seed" not in files["South"].pop()


def test_a_seats_record_holds_each_of_its_views(again):
    match = secret_match(list(zip("abcdefghij", "CPDSSSSSSS", strict=True)), 1)
    seen = again(match, seat="South")
    assert [step.view for step in seen.steps[-4:]] == [
        node.state.view("South") for node in match.line()[-4:]
    ]
    assert [step.action for step in seen.steps[-4:]] == [None, "a3-a4", "e8-e7", "i3-i4-i5"]
    assert again(seen) == seen
    assert "as South sees it" in seen._repr_html_()


def test_results_come_back_and_replay(again):
    measures = {"long": lambda state: state.turn > 8, "turn": lambda state: state.turn / 3}
    bots = ["random", dl.bots.Search(20)]
    results = dl.playtest(dl.games.tic_tac_toe(), bots, 6, seed=1, swap=True, measures=measures)
    back = again(results)
    assert (back.rows, back.bots, repr(back)) == (results.rows, results.bots, repr(results))
    assert back.match(3).state == results.match(3).state


def test_a_designers_bot_is_kept_by_name_and_recorded_games_whole(again, wander, outline):
    def first(view, rng):
        return view.actions()[0]

    assert again(dl.playtest(dl.games.hexapawn(), first, 2, seed=1)).bots == ("first", "first")
    match = wander(dl.games.bomb_drop(), seed=1)
    assert outline(again(dl.Results.from_matches([match])).match(0)) == outline(match)


@pytest.mark.slow
def test_reports_come_back_with_the_same_findings(again):
    game, few = dl.games.bomb_drop(), {"games": 4, "seed": 1, "max_turns": 8}
    variants = {"plain": game, "craters": game.with_rules(Craters())}
    reports = [
        dl.compare(variants, "random", on="miss", **few),
        dl.sweep(dl.games.hexapawn, size=[3, 4], bots="random", **few),
        dl.tournament(dl.games.hexapawn(), bots=["random", "greedy"], **few),
    ]
    for report in reports:
        assert again(report, variants)._repr_html_() == report._repr_html_()
    with pytest.raises(dl.DesignLabError, match="needs Craters"):
        again(reports[0])


def test_files_of_format_version_1_still_open():
    match = dl.load(SAVED / "match-1.json")
    assert match.game == dl.games.bomb_drop(queen_hit_points=2, clock="5+3")
    assert [node.notation for node in match.line()[1:]][:4] == ["bomb d1", "e4", "bomb b8", "e5"]
    assert match.line()[2].comment == "Très classique"
    assert (match.outcome, len(match.nodes)) == (dl.Outcome("Black", "resignation"), 7)
    (as_pgn,) = dl.read_pgn(SAVED / "match-1.pgn")
    assert (as_pgn.state, as_pgn.outcome, len(as_pgn.nodes)) == (match.state, match.outcome, 7)
    seen = dl.load(SAVED / "view-1.json")
    kinds = {piece["square"]: piece["kind"] for piece in seen.view.to_dict()["pieces"]}
    assert kinds == {"e1": "commander", "e4": "soldier", "e10": None}
    results = dl.load(SAVED / "results-1.json")
    assert (len(results), results.seed, results.bots[1].name) == (4, 1, "greedy")
    assert dl.load(SAVED / "report-1.json").at(size=4).game == dl.games.hexapawn(size=4)
    assert sum(share.value for share in results.wins.values()) == 1


def test_saved_results_of_trained_bots_keep_their_trainings_and_cautions():
    results = dl.load(SAVED / "results-trained-1.json")
    assert [row.training for row in results.rows] == [0, 1, 0, 1]
    assert results.bots[0] == dl.bots.SelfTaught(20, trainings=2)
    assert "not been challenged" in results.cautions[-1]


def test_a_saved_balance_importance_and_card_game_still_open():
    balance = dl.load(SAVED / "balance-1.json")
    assert (balance.game, balance.confirmed) == (dl.games.hexapawn(size=4), False)
    stakes = dl.load(SAVED / "importance-1.json").stakes
    assert {name: stake.used.value for name, stake in stakes.items()} == {"hold": 0.75, "roll": 1.5}
    poker = dl.load(SAVED / "cards-1.json")
    assert poker.state.text() == "b deck=Q hand=Ann:J/Bob:K stake=Ann:2"


def test_a_saved_repetition_history_still_counts():
    """Its fingerprints are salted by cell, so a new cell must come after all the old ones."""
    match = dl.load(SAVED / "repetition-1.json")
    assert match.outcome is None
    match.play("skip")
    match.play("Ng8")
    assert match.outcome == dl.Outcome(None, "threefold repetition")


def test_saved_matches_on_a_track_hexes_and_a_map_still_open():
    race = dl.load(SAVED / "track-1.json")
    assert race.game == dl.games.snakes_and_ladders()
    assert [(r.stars, r.remark, r.by) for r in race.ratings] == [(2, "All luck", "Zoë")]
    assert [node.notation for node in race.line()[1:]] == ["die 2", "die 2"]
    assert race.state.text() == "r turn=3 counters=Red@2,Blue@2"
    hexes = dl.load(SAVED / "hexes-1.json")
    assert hexes.state.text() == "X@a1,X@a2,O@g7 b turn=4"
    war = dl.load(SAVED / "map-1.json")
    assert (war.node.notation, war.state.position().playing) == ("Red resigns", ["Blue", "Yellow"])
    assert war.state.variable("armies", ("Rime", "Zombies")) == 3


def test_a_seats_record_tells_a_draw_of_a_card_from_a_roll(tmp_path):
    match = dl.Match(dl.games.kuhn_poker())
    for card in ("draw Q", "draw J"):
        match.play(card)
    seen = dl.load(dl.save(match, tmp_path / "seen.json", seat="Ann"))
    assert "to draw" in seen.steps[0].view._repr_html_()
    assert [step.view for step in seen.steps] == [node.state.view("Ann") for node in match.line()]
    assert dl.load(SAVED / "cards-view-1.json").steps == seen.steps
