"""A designer's game changes, or only seems to, between saving and loading."""

import json

import pytest

import designlab as dl

pytestmark = pytest.mark.filterwarnings("error::UserWarning")


def quicksand(die="d6", banned=None):
    """The class, defined anew as by running its cell."""

    class Quicksand(dl.Rule):
        """A frog that steps into a bog rolls to wade."""

        wade = dl.Roll("wade", die)

        def __init__(self, bogs=("b3", "d3"), needed=4):
            self.bogs, self.needed = bogs, needed

        def forbid(self, pos, action):
            return "it is too deep" if action.key == banned else None

    return Quicksand


QUICKSAND = quicksand()


def marsh(needed=4, rule=QUICKSAND, start="1fff1/5/5/5/FFFFF"):
    own = rule(bogs=("b3", "d3"), needed=needed)
    return dl.Game(
        "Marsh",
        board=dl.Grid(start),
        kinds=[dl.Kind("frog", "F", moves=dl.step(["forward", "forward-diagonal"]))],
        rules=[dl.rules.Movement(), own, dl.rules.FarRankWins(), dl.rules.NoActionLoses()],
    )


def wrapped(needed):
    @dl.with_options(start=dl.Option(help="The diagram."))
    def build(start="1fff1/5/5/5/FFFFF"):
        return marsh(needed, start=start)

    return build()


def played(game, seed=1):
    match = dl.Match(game, seed=seed)
    match.play("a1-a2")
    return match


@pytest.fixture
def path(tmp_path):
    return tmp_path / "saved.json"


def test_a_list_and_a_tuple_are_the_same_value(tmp_path):
    listed = marsh().replace(bogs=["b3", "d3"])
    assert listed == marsh() != marsh().replace(bogs=["d3", "b3"])
    assert listed.changed_settings() == {}
    dl.save(played(listed), tmp_path / "a.json")
    dl.save(played(marsh(), 2), tmp_path / "b.json")
    assert len(dl.pool(tmp_path, marsh())) == 2


@pytest.mark.parametrize(
    ("other", "message"),
    [
        (marsh(5), "the rule Quicksand has needed=5 against needed=4"),
        (marsh(start="fffff/5/5/5/FFFFF"), "starting positions differ"),
        (marsh().replace(players=["Reed", "Mud"]), "their players differ"),
    ],
)
def test_games_that_print_alike_are_told_apart(other, message):
    with pytest.raises(dl.DesignLabError, match=message):
        dl.Results.from_matches([played(marsh()), played(other)])


def test_a_class_defined_again_is_named_with_a_fix_that_works():
    old, game = played(marsh()), marsh(rule=quicksand())
    with pytest.raises(dl.DesignLabError, match=r"Quicksand was defined again.*rerun\(game=game"):
        dl.Results.from_matches([old, played(game)])
    results = dl.Results.from_matches([old.rerun(game=game), played(game)])
    assert [row.turns for row in results.rows] == [1, 1]


def test_pooling_gives_each_fault_once_and_names_the_difference(tmp_path):
    for seed in range(3):
        dl.save(played(marsh(5), seed), tmp_path / f"s{seed}.json")
    with pytest.raises(dl.BadFile, match=r"^s0.json, s1.json, s2.json: This game") as caught:
        dl.pool(tmp_path)
    assert str(caught.value).count("never holds code") == 1
    with pytest.raises(dl.BadFile, match=r"^Each of s0.json, .*needed=5 against needed=4"):
        dl.pool(tmp_path, marsh())


def test_an_option_that_a_function_now_sets_must_have_the_saved_value(path):
    dl.save(played(marsh()), path)
    assert dl.load(path, wrapped(4)).state == played(wrapped(4)).state
    with pytest.raises(dl.BadFile, match=r"needed=4, but.*Quicksand's needed to 5\. Set"):
        dl.load(path, wrapped(5))


def test_an_argument_that_is_now_an_option_is_still_checked(path):
    dl.save(dl.with_options()(lambda: marsh(5))(), path)
    assert dl.load(path, marsh(5)).game == marsh(5)
    with pytest.raises(dl.BadFile, match="had needed=5, not needed=4"):
        dl.load(path, marsh())


def test_results_are_refused_under_other_dice(path):
    results = dl.playtest(marsh(), "random", games=2, seed=1)
    dl.save(results, path)
    for die in ("d6", 6, dict.fromkeys(range(1, 7), 2)):
        assert dl.load(path, marsh(rule=quicksand(die))).rows == results.rows
    for die, told in (("d20", "d20"), ([1, 1, 2], "{1: 2, 2: 1}")):
        with pytest.raises(dl.BadFile, match=f"had the roll wade d6, not the roll wade {told}"):
            dl.load(path, marsh(rule=quicksand(die)))
    data = json.loads(path.read_text())
    del data["game"]["parts"]["rules"][1]["rolls"]
    path.write_text(json.dumps(data))
    assert dl.load(path, marsh()).rows == results.rows


def test_an_action_that_is_now_illegal_points_to_the_house_rules(path):
    dl.save(played(marsh()), path)
    with pytest.raises(dl.IllegalAction, match="rule may have changed since the match was saved"):
        dl.load(path, marsh(rule=quicksand(banned="a1-a2")))


def test_a_sweeps_function_is_answered_with_the_list_that_works(path):
    dl.save(dl.sweep(marsh, needed=[3, 4], bots="random", games=2, seed=1), path)
    with pytest.raises(dl.DesignLabError, match=r"game=\[marsh\(needed=3\), marsh\(needed=4\)\]"):
        dl.load(path, marsh)
    assert dl.load(path, [marsh(needed=3), marsh(needed=4)]).at(needed=3).game == marsh(3)
    dl.save(marsh(), path)
    with pytest.raises(dl.DesignLabError, match=r"Call it: marsh\(\)"):
        dl.load(path, marsh)


@pytest.mark.parametrize(
    ("game", "other"),
    [
        (dl.games.chess(), dl.games.chess().without("Repetition")),
        (dl.games.chess(), dl.games.chess().with_rules(dl.rules.NullMoves()).without("Castling")),
        (dl.games.los_alamos(), dl.games.los_alamos().with_rules(dl.rules.NullMoves())),
    ],
)
def test_only_what_reading_pgn_loosens_counts_as_the_same_game(game, other):
    with pytest.raises(dl.DesignLabError, match="For games that differ"):
        dl.Results.from_matches([dl.Match(game), dl.Match(other)])
