"""docs/api.md is the promise, so the package has exactly its names, with its signatures.

An addition needs its line in scripts/api_names.md, from which the page is written. What has been
released is pinned in released_api.md too, and a change that fails against that must be undone.
"""

import ast
import inspect
import pydoc
import re
import runpy
from functools import cached_property
from pathlib import Path

import pytest
from traitlets import TraitType

import designlab as dl
from designlab import course
from designlab.core.mistakes.class_body import hooks_of
from designlab.sharing.publishing.publish import Published

PAGE = (Path(__file__).resolve().parents[2] / "docs" / "api.md").read_text(encoding="utf-8")
MODULES = {
    "dl": dl,
    "dl.bots": dl.bots,
    "dl.games": dl.games,
    "dl.rules": dl.rules,
    "dl.scenarios": dl.scenarios,
    "course": course,
}
INTERNAL_ARGUMENTS = {dl.Game: ("notation", "_card_settings"), dl.Option: ("name",)}


def names(page):
    return re.findall(r"^- `((?:dl|course)[\w.]*)\.(\w+)(\(.*?\))?`", page, re.MULTILINE)


def members(page):
    rows = re.findall(r"^ *- \*\*(.+?)\*\*.*?: (.*)$", page, re.MULTILINE)
    return {owner: re.findall(r"`(\w+)(\(.*?\))?`", listed) for owner, listed in rows}


def promises(page):
    """Each name and member, with its signature if it has one."""
    found = {f"{prefix}.{name}": written for prefix, name, written in names(page)}
    for owner, listed in members(page).items():
        found |= {f"{owner}.{name}": written for name, written in listed}
    for command, words in re.findall(r"^- `designlab (\S+) (.*?)`", page, re.MULTILINE):
        found |= {f"designlab {command} {word}": "" for word in words.split()}
    return found


def arguments(written):
    """Each argument's default, by its name, its sort and its place if it has one."""
    given = ast.parse(f"def f{written}: pass").body[0].args
    placed = [("/", one) for one in given.posonlyargs] + [("", one) for one in given.args]
    keys = [(one.arg, sort, place) for place, (sort, one) in enumerate(placed)]
    keys += [(one.arg, "keyword") for one in given.kwonlyargs]
    defaults = [None] * (len(placed) - len(given.defaults)) + given.defaults + given.kw_defaults
    found = {key: value and ast.unparse(value) for key, value in zip(keys, defaults, strict=True)}
    rest = {("*", len(placed)): given.vararg, ("**",): given.kwarg}
    return found | {key: "nothing" for key, one in rest.items() if one}


def keeps(before, now):
    """Whether every call that fitted one signature means the same under another."""
    if not (before and now):
        return before == now
    old, new = arguments(before), arguments(now)
    return old.items() <= new.items() and all(new[key] for key in new.keys() - old.keys())


NAMES, MEMBERS = names(PAGE), members(PAGE)


def signature(thing):
    """As the page writes it. A default that is not a plain literal is `...`, as when compiled."""
    parameters = []
    for parameter in inspect.signature(thing).parameters.values():
        default = parameter.default
        is_plain = default is None or default == () or isinstance(default, str | int | float)
        shown = default if is_plain or default is parameter.empty else ...
        if not (inspect.isclass(thing) and parameter.name in INTERNAL_ARGUMENTS.get(thing, ())):
            parameters.append(parameter.replace(annotation=parameter.empty, default=shown))
    return str(inspect.Signature(parameters)).replace("Ellipsis", "...").replace("'", '"')


def assert_signature(thing, written):
    pattern = re.escape(signature(thing))
    if dl.COMPILED:
        pattern = pattern.replace(re.escape("=..."), r"=(\.\.\.|\(.*?\)|[^,]+)")
    assert re.fullmatch(pattern, written), f"It is now {signature(thing)}"


class Broken(dl.Rule):
    def end_turn(self, pos):
        return 1 / 0


class Idle(dl.Rule):
    def end_turn(self, pos):
        return None


def raised(call):
    with pytest.raises(dl.DesignLabError) as caught:
        call()
    return caught.value


def seat_view():
    seen = []
    dl.bots.choose(lambda view, _: seen.append(view) or view.actions()[0], dl.games.chess())
    return seen[0]


def played_objects(folder):
    game = dl.games.bomb_drop(clock="5+3")
    match = dl.Match(game, seed=1)
    match.roll("a8")
    match.play("e4")
    match.rate(4)
    state, odds = match.state, dl.odds(match)
    hidden = dl.set_up(dl.Match(dl.games.geister(), seed=1))
    dl.save(hidden, folder / "seen.json", seat=hidden.game.players[0])
    seen = dl.load(folder / "seen.json")
    scenario = dl.Scenario("Start", game).ask("Legal moves")
    bomb = next(rule for rule in game.ruleset.rules if isinstance(rule, dl.rules.Bomb))
    return {
        "Game": game,
        "Rulebook": game.rulebook(),
        "State": state,
        "Outcome": dl.Outcome(None, "draw"),
        "View": state.view(),
        "Match": match,
        "Node": match.node,
        "Rerun report": match.rerun(seed=2).report,
        "Rating": match.ratings[0],
        "Clock": match.clock,
        "Rule": dl.Rule(),
        "Position": state.position(),
        "Piece": state["e4"],
        "Square": state["e4"].square,
        "Action": match.node.action,
        "Event": match.node.events[0],
        "Step": dl.Roll("die", "d6"),
        "Grid": game.board,
        "PlayerPile": dl.PlayerPile(),
        "Deck": dl.cards(),
        "Card": dl.cards()["QS"],
        "Card figures": dl.playtest(dl.games.kuhn_poker(), "random", 2, progress=False).cards["K"],
        "Hexes": dl.Hexes(2),
        "Hex": dl.Hexes(2).squares[0],
        "Track": dl.Track(3),
        "Space": dl.Track(3).squares[0],
        "Map": dl.Map({"Fen": []}),
        "Territory": dl.Map({"Fen": []}).squares[0],
        "Kind": game.kinds[0],
        "Option": game.options["dice"],
        "Any variable": dl.GameVar(),
        "SquareVar": dl.SquareVar(),
        "PieceVar": dl.PieceVar(),
        "Tokens": dl.Tokens({"a1": 2}),
        "Bomb": bomb,
        "DiceBattle": dl.rules.DiceBattle(1, 1),
        "SecretSetUp": dl.rules.SecretSetUp({"soldier": 1}),
        "Odds": odds,
        "Roll result": odds.results[0],
        "Distinct result": dl.every_roll(match)[0],
        "Forecast": dl.forecast(match, "g1", 1),
        "Luck": dl.luck(match),
        "Beliefs": dl.beliefs(hidden, hidden.game.players[0]),
        "Equilibrium": dl.solve(dl.games.goofspiel(1)),
        "Solution": dl.solve(dl.games.hexapawn()),
        "Die": dl.dice("d6"),
        "Scenario": scenario,
        "Verdicts": scenario.run(),
        "Cell": scenario.run().cells[0],
        "Survival": dl.survival(match, runs=2, seed=1),
        "Seat's record": seen,
        "Seen step": seen.steps[0],
        "PGN games": dl.read_pgn("1. e4 e5"),
        "Published": Published(Path("play.html"), ""),
    }


def playtested_objects():
    game, few = dl.games.hexapawn(), {"games": 2, "seed": 1, "workers": 1}
    results = dl.playtest(game, "random", **few)
    comparison = dl.compare([game, game], "random", on="turns", **few)
    readings = dl.readings(game, "random", alternatives={"size": [4]}, **few)
    weighed = dl.importance(dl.games.pig(target=2), "random", **few)
    chance = dl.win_chance(dl.Match(game), "random", 2, turns=1)
    report = dl.check(game.with_rules(Broken()), 1)
    costs = dl.rule_costs(game.with_rules(Idle()), "random", 2)
    challenge = results.challenge(positions=1, **few)
    trained = dl.train(game, 50, seed=1)
    return {
        "Trained bot": trained,
        "Trial": trained.trials[0],
        "Challenge": challenge,
        "Estimate": results.length,
        "Results": results,
        "Row": results.rows[0],
        "Heat map": results.heat_map(),
        "Any report": comparison,
        "Comparison": comparison,
        "Difference": comparison.differences[0],
        "Sweep": dl.sweep(game, "random", size=[3, 4], **few),
        "Balance": dl.balance(game, bots="random", size=[3, 4], **few),
        "Importance": weighed,
        "Stake": weighed.stakes["roll"],
        "Readings": readings,
        "Ranked reading": readings.ranking[0],
        "Tournament": dl.tournament(game, ["random", "greedy"], **few),
        "Ladder": dl.skill_ladder(game, "search", budget=1, rungs=1, **few),
        "Metrics": dl.metrics(game, "random", **few),
        "Win chance": chance,
        "Win chance step": chance.steps[0],
        "Check report": report,
        "Problem": report.problems[0],
        "Costs": costs,
        "Hook cost": costs.hooks[0],
        "Bot": dl.bots.Search(),
        "Bot's view": seat_view(),
        "NotFound": raised(lambda: dl.find(game, "nothing", "random", **few)),
        "PlaytestError": raised(lambda: dl.playtest(game.with_rules(Broken()), **few)),
        "Lesson": course.lesson(1),
    }


def widgets():
    game = dl.games.hexapawn()
    return {
        "Any widget on a match": dl.Timeline(game),
        "Board": dl.Board(game),
        "Table": dl.Table(game),
        "BeliefPanel": dl.BeliefPanel(game),
        "RulesPanel": dl.RulesPanel(game),
        "SideBySide": dl.SideBySide(game, game),
        "ScenarioTable": dl.ScenarioTable(dl.Scenario("Start", game)),
        "DicePanel": dl.DicePanel(),
        "ResultsPanel": dl.ResultsPanel(dl.playtest(game, "random", 2, workers=1)),
    }


@pytest.fixture(scope="module")
def objects(tmp_path_factory):
    return played_objects(tmp_path_factory.mktemp("api")) | playtested_objects() | widgets()


def test_the_page_is_up_to_date(checkout):
    written = runpy.run_path(str(checkout / "scripts" / "api_reference.py"))["page"]()
    assert written.splitlines() == PAGE.splitlines(), "Run: python scripts/api_reference.py"


def test_the_page_keeps_all_that_was_released():
    """The tests below hold the running package to the page, so it keeps all that too."""
    released = promises(Path(__file__).with_name("released_api.md").read_text(encoding="utf-8"))
    now = promises(PAGE)
    assert {"dl.Game", "Match.rerun", "designlab share [--no-run]"} < released.keys()
    assert released.keys() - now.keys() == set()
    assert [name for name in released if not keeps(released[name], now[name])] == []


@pytest.mark.parametrize(
    "now",
    ["", "(a, *, c=2)", "(z, b=1, *, c=2)", "(a, b=0, *, c=2)", "(a, z=0, b=1, *, c=2)",
     "(a, *, b=1, c=2)", "(a, /, b=1, *, c=2)", "(a, b=1, *, c=2, z)", "(a, b=1, *, c)"],
)  # fmt: skip
def test_a_signature_that_would_break_a_call_is_caught(now):
    assert keeps("(a, b=1, *, c=2)", "(a, b=1, y=0, *, z=0, c=2)")
    assert not keeps("(a, b=1, *, c=2)", now)


@pytest.mark.parametrize("prefix", MODULES)
def test_a_module_exports_just_the_names_on_the_page(prefix):
    listed = [name for owner, name, _ in NAMES if owner == prefix]
    assert sorted(listed) == sorted(MODULES[prefix].__all__), "See scripts/api_names.md"


@pytest.mark.filterwarnings("ignore:Widget.* is deprecated")  # help() reads every attribute
@pytest.mark.parametrize(("prefix", "name", "written"), NAMES, ids=[name for _, name, _ in NAMES])
def test_a_name_has_its_signature_and_its_help(prefix, name, written):
    thing = getattr(MODULES[prefix], name)
    if written:
        assert_signature(thing, written)
    else:
        assert not inspect.isroutine(thing)
    if callable(thing) or inspect.ismodule(thing):
        # A dataclass with no docstring is given its signature for one.
        assert not (thing.__doc__ or f"{name}(").startswith(f"{name}(")
        assert inspect.getdoc(thing).splitlines()[0] in pydoc.plaintext.document(thing)


@pytest.mark.parametrize("owner", MEMBERS)
def test_an_object_has_its_members_with_their_signatures_and_help(owner, objects):
    thing, undocumented = objects[owner], []
    for name, written in MEMBERS[owner]:
        member, declared = getattr(thing, name), inspect.getattr_static(type(thing), name, None)
        if written:
            assert_signature(member, written)
        assert bool(written) == inspect.isroutine(member), name
        if written or isinstance(declared, property | cached_property):
            undocumented += [name] * (not inspect.getdoc(getattr(type(thing), name)))
        elif isinstance(declared, TraitType):
            undocumented += [name] * (not declared.help)
    assert undocumented == []


SHARED = {
    "Any report": ["Sweep", "Balance", "Importance", "Readings", "Tournament", "Ladder"],
    "Any variable": ["SquareVar", "PieceVar"],
    "Any widget on a match": ["Table", "Board", "BeliefPanel", "RulesPanel", "SideBySide"],
    "Board": ["Table"],
    "Bot": ["Trained bot"],
    "Comparison": ["Sweep", "Readings"],
    "Table": ["ScenarioTable"],
}


@pytest.mark.parametrize("owner", SHARED)
def test_members_that_the_page_gives_once_are_on_all_who_share_them(owner, objects):
    wanted = [(other, name) for other in SHARED[owner] for name, _ in MEMBERS[owner]]
    assert [(other, name) for other, name in wanted if name not in dir(objects[other])] == []


INTERNAL = re.compile(r" at 0x|designlab\.|\b_[A-Z]|WrittenDie|Moves\(|Layout\(|array\(")


@pytest.mark.parametrize("owner", MEMBERS)
def test_an_object_and_its_members_show_no_internal_name(owner, objects):
    thing = objects[owner]
    held = [getattr(thing, name) for name, written in MEMBERS[owner] if not written]
    for shown in (thing, *held):
        assert not INTERNAL.search(f"{shown!r} {shown!s} {shown}")


def test_every_object_and_every_hook_is_on_the_page(objects):
    assert MEMBERS.keys() == objects.keys()
    assert {name for name, _ in MEMBERS["Rule"]} == hooks_of(dl.Rule).keys()


def test_every_error_is_a_designlab_error():
    errors = [getattr(dl, name) for name in dl.__all__]
    errors = [e for e in errors if inspect.isclass(e) and issubclass(e, Exception)]
    assert dl.BadFile in errors
    assert all(issubclass(error, dl.DesignLabError) for error in errors)
    assert issubclass(dl.DesignLabError, ValueError)


def test_the_manual_and_the_notebooks_use_only_promised_names(checkout):
    promised = {f"{prefix}.{name}" for prefix, name, _ in NAMES}
    files = [checkout / "README.md", *checkout.glob("docs/*.md")]
    files += [path for path in checkout.glob("notebooks/**/*.ipynb") if "checkp" not in str(path)]
    used = r"(?<![\w./-])dl\.(?:(?:bots|games|rules|scenarios)\.)?[A-Za-z]\w*"
    found = {name for path in files for name in re.findall(used, path.read_text(encoding="utf-8"))}
    assert "dl.Table" in found
    assert found - promised == set()
