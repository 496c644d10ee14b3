"""NumPy's numbers, flags and words are taken wherever Python's own are.

Each case is run twice: as written, and with every literal and every default as a NumPy scalar.
"""

import ast
import inspect
import re
import warnings
from pathlib import Path

import numpy as np
import pytest

import designlab as dl
from designlab import course

VARIABLE = "(1, label='Gold', choices=['calm'], mark='x')"
QUICK = "seed=1, max_turns=9, workers=1, progress=False"
CASES = [
    *(f"dl.games.{name}()" for name in dl.games.__all__),
    "dl.games.bomb_drop(queen_hit_points=2, clock='5+3', dice=(8, [1, 2]))",
    "dl.games.hidden_command(drone_range=2, quiet_limit=9)",
    "dl.games.chess(clock=5), dl.games.chess(clock=2.5)",
    "dl.games.pig().replace(target=9, name='Sow', summary='Short', players=3)",
    (
        "dl.Game('Row', players=['Ann', 'Bob'], board=dl.Grid(3, 2), kinds=[dl.Kind('stone', 'S')],"
        " rules=[dl.rules.Placement('stone'), dl.rules.InARow(), dl.rules.NoActionDraws()])"
    ),
    "race.replace(board=dl.Grid('ppp/.../PPP')), race.replace(board=dl.Grid(3, 3, 'p2/3/2P'))",
    (
        "race.replace(kinds=[dl.Kind('pawn', 'P', value=3, promotes_to=['pawn'], art='pawn',"
        " moves=[dl.step([(0, 1)], from_rank=1), dl.slide('forward', 2, from_rank=2)])])"
    ),
    *(
        f"dl.Game('Any', board={board}, kinds=[dl.Kind('stone')],"
        " rules=[dl.rules.Placement(), dl.rules.NoActionDraws()])"
        for board in (
            "dl.Hexes(3, 3, labels={'a1': 'Well'}, tints={'a2': 'red'})",
            "dl.Track(9, columns=3, loop=True, jumps={2: 7}, labels={4: 'Well'})",
            "dl.Map({'Bay': ['Fen'], 'Fen': ['Tor'], 'Tor': []}, regions={'Low': ['Bay', 'Fen']})",
        )
    ),
    "house(camps=dl.Tokens({'a2': 2}, value=2, label='Camps'))",
    "hook(lambda self, pos: pos.push(self.bid), bid=dl.SealedChoice('bid', [1, 'two']))",
    "list(dl.cards([{'name': 'Ace', 'copies': 2, 'cost': 1.5, 'rare': True}, 7, 'Two']))",
    (
        "hook(lambda self, pos: pos.deal(self.deck, self.hand.of('White'), 2, or_fewer=True),"
        " deck=dl.Pile({'Ace': 2, 'Two': 1}, label='Stock'), hand=dl.PlayerPile(ordered=True))"
    ),
    "dl.odds(dl.games.kuhn_poker().replace(k_copies=2), seat='Ann', pile='deck').events",
    "race.without('FarRankWins'), race.position('p2/3/2P w')",
    "race.with_rules(dl.rules.Points(), dl.rules.Escape('pawn'), dl.rules.LastOfKind('pawn'))",
    "race.with_rules(dl.rules.QuietTurns(4), dl.rules.Repetition(), dl.rules.TurnLimit(3))",
    "race.replace(dl.rules.FarRankWins('pawn'), dl.rules.NoActionLoses())",
    "race.with_rules(dl.rules.Clock()), race.with_rules(dl.rules.Bomb(armoured='pawn'))",
    "chess.with_rules(dl.rules.Bomb([{1: 2, 2: 0.5}, 'd8'], hit_points=2))",
    "war.replace(dl.rules.Aura(), dl.rules.RemoteStrike(reach=2))",
    "ghosts.replace(dl.rules.SecretSetUp({'good ghost': 2, 'bad ghost': 2}, files='b-e'))",
    "pig.replace(dl.rules.PushYourLuck(9, 4, [1, 2])), pig.replace(dl.rules.PushYourLuck())",
    "dl.games.risk_battle().replace(dl.rules.DiceBattle(2, 1))",
    *(
        f"house(gold=dl.{sort}Var{VARIABLE}), house(gold=dl.{sort}Var(True))"
        for sort in ("Game", "Player", "Square", "Piece")
    ),
    "house(size=dl.Option(2, help='Big', choices=[2, 3])).replace(size=3)",
    "house(size=dl.Option(2, minimum=1, maximum=4), rate=dl.Option(0.5)).replace(size=3, rate=1.5)",
    "dl.with_options(size=dl.Option(minimum=3))(lambda size=3: dl.games.hexapawn(size))(4)",
    "hook(lambda self, pos: pos.roll(self.die), die=dl.Roll('die', {1: 2, 'x': 0.5}, nominal=1))",
    "hook(lambda self, pos: pos.push(self.die), die=dl.Roll('die', [(1, 2), (2, 1)]))",
    "hook(lambda self, pos: pos.push(self.ask, 'Black'), ask=dl.Choice('ask', ['go', 2, True]))",
    "hook(lambda self, pos: pos.push(self.die), die=dl.Roll('die'), choices=lambda *_: [1, 2])",
    "hook(lambda self, pos: self.gold.__setitem__((pos, 'White'), 3), gold=dl.PlayerVar())",
    "hook(lambda self, pos: self.wet.__setitem__((pos, 'a2'), True), wet=dl.SquareVar(False))",
    "hook(lambda self, pos: pos.note('ping', 'a1', label='Ping', seen_by='White'))",
    "hook(lambda self, pos: pos.place('b2', 'White', 'pawn'))",
    "hook(lambda self, pos: pos['a1'] and pos.change('a1', 'pawn', 'Black'))",
    "hook(lambda self, pos: pos['a1'] and pos.remove(pos['a1'], 'flood'))",
    "hook(lambda self, pos: pos.turn == 2 and pos.end('White', 'tired'))",
    (
        "hook(lambda self, pos: pos.note(str([pos.material('White'), pos.opponent_of('White'),"
        " pos.blocked('a1'), pos.square('a1'), pos.pieces('White', 'pawn')])))"
    ),
    (
        "house(offer=lambda self, pos, actions: [dl.Action('bid', value=2), dl.Action('go', 'b2',"
        " faces=(1, 2), via=['a2'], notation='Go'), 'wait'])"
    ),
    (
        "house(offer=lambda self, pos, actions: [dl.Action('stir', effects=[dl.Put('a2', 'pawn'),"
        " dl.Move('a2', 'b2'), dl.Change('b2', 'pawn'), dl.Remove('b2', 'flood')])])"
    ),
    "house(outcome=lambda self, pos: dl.Outcome('White', 'tired') if pos.turn > 2 else None)",
    "house(forbid=lambda self, pos, action: True if action.target == 'a2' else False)",
    "house(forbid=lambda self, pos, action: 'no' if action.target == 'a2' else None)",
    "house(outcome=lambda self, pos: None if pos.turn < 3 else dl.Outcome(None, 'tired'))",
    "house(prevent_removal=lambda self, pos, piece, cause: True, reject=lambda self, pos: False)",
    "house(marks=lambda self, pos: [('a1', 'x', 'Wet')]).start().view().to_dict()",
    "house(conceal=lambda self, pos, piece, viewer: 'kind').start().view('White').to_dict()",
    "house(title=lambda self: 'Rain', describe=lambda self: 'It rains.')",
    "dl.bots.choose(lambda view, rng: 'a1-a2', race.start(), 1)",
    "dl.odds(bombs).chance(lambda state: True), dl.odds(bombs).squares['a1']",
    "dl.bots.choose('greedy', house(evaluate=lambda self, pos, player: 0.5).start(), 1)",
    "(a1 := race.start()['a1'].square).shifted(1, 1), a1.neighbours(), a1.distance('c3')",
    "race.start().play('a1-a2'), race.start().why_not('a1', 'a3'), race.start().view('White')",
    "bombs.start().variable('score', 'White'), race.start().pieces('White', 'pawn')",
    "after(dl.Match(bombs, 1), lambda m: (m.roll(4, 5), m.play('e4'), m.comment('Good')))",
    "after(dl.Match(bombs, 1), lambda m: (m.roll(seed=2), m.resign('White')))",
    "after(dl.Match(pig, 1), lambda m: (m.play('roll'), m.roll(4)))",
    "after(dl.Match(bombs, 1), lambda m: m.roll('e4')), played().rerun(seed=2)",
    "dl.Match(dl.games.chess(clock='5+3'), 1, time_source=lambda: 1.0).clock.remaining('White')",
    "dl.set_up(ghosts, seed=1)",
    "dl.odds(pig, after='roll').events, dl.odds(bombs, seat='designer').by_kind('destroyed')",
    "dl.every_roll(pig.start().play('roll'))[1], dl.luck(played())",
    "(curve := dl.forecast(bombs, lambda state: state['a1'] is None, 1, samples=10))[1], curve",
    "(seen := dl.beliefs(secret(), 'spectator')).chance('b1', 'good ghost'), seen.sample(1)",
    "dl.solve(race, max_states=9999), dl.perft(race, 2), dl.dice('d6!')",
    (
        "dl.run_scenarios(dl.Scenario('One', race.start(), ['a1-a2'])"
        ".ask('Turn', value=lambda state: 2, expect=2), {'Plain': race}).to_pandas()"
    ),
    (
        "dl.run_scenarios(dl.Scenario('One', pig.start(), ['roll'])"
        ".ask('A', chance=lambda _: True, expect=1).ask('B', chance=bool, expect=0.5)).sentence"
    ),
    (
        "dl.playtest(race, 'random', 3, measures={'m': lambda _: 1.5, 'n': lambda _: 2,"
        f" 'b': lambda match: True}}, {QUICK}).to_csv()"
    ),
    "results().match(1), results().score('White'), results().where(turns=3)",
    "results().heat_map().means()",
    f"dl.compare({{'A': race, 'B': pig}}, 'random', 2, {QUICK}).sentence",
    "dl.train(pig, 30, seed=1, contest=False, progress=False)",
    f"dl.sweep(pig, 'random', 2, target=[5, 9], {QUICK}).at(target=9)",
    f"dl.balance(pig, {{'turns': (2, 9)}}, 'random', 2, target=[5, 9], {QUICK}).figures",
    f"dl.importance(dl.games.pig(target=2), 'random', 2, {QUICK}).stakes",
    f"dl.readings(bombs, 'random', 2, alternatives={{'mate': ['before_roll']}}, {QUICK})",
    f"dl.tournament(race, ['random', 'greedy'], 2, {QUICK}).score('random', 'greedy')",
    f"dl.skill_ladder(race, 'mcts', 2, budget=2, rungs=2, {QUICK})",
    f"dl.metrics(race, 'random', 2, {QUICK})",
    f"dl.find(race, lambda state: state.turn == 2, 'random', 2, {QUICK})",
    "dl.win_chance(played(), 'random', 2, turns=1).to_pandas()",
    "(runs := dl.survival(played(), runs=2, seed=1)).at_least(1), runs.match(1), runs",
    "dl.check(race, 1).sentence, len(dl.rule_costs(race, 'random', 1, seed=1).hooks)",
    "(bot := dl.bots.Search(9, depth=1)).with_budget(5), dl.bots.choose(bot, race.start(), 1)",
    "dl.bots.SelfTaught(9, trainings=2, seed=1)",
    "(bot := dl.bots.MCTS(9, rollouts=True)), dl.bots.choose(bot, race.start(), 1)",
    "dl.save(played(), 'a.json'), dl.load('a.json'), dl.save(secret(), 'b.json', seat='spectator')",
    "dl.save(race.start(), 'a.png', width=90), dl.save(results(), 'a.html')",
    "dl.read_pgn('1. e4 *')[0], dl.pool(dl.save(played(), 'a.pgn'))",
    "dl.print_kit(race, 'a.pdf', square=30).name, dl.print_kit(race, 'a.pdf', square=30.5).name",
    "dl.Table(played(), {'Black': 'random'}, flipped=True, seat='White', step=1, solve=False)",
    "dl.Board(race, seed=1, flipped=True), dl.OddsPanel(bombs, seed=1), dl.Timeline(race, seed=1)",
    "dl.BeliefPanel(secret()), dl.RulesPanel(pig, seed=1), dl.SideBySide(played(), chess)",
    "dl.ScenarioTable([dl.Scenario('One', race.start())], {'Plain': race}).results",
    "after(dl.DicePanel('2d6', seed=1, mode='at least'), lambda panel: panel.roll(3))",
    f"after(dl.ResultsPanel(race, 'random', 2, {QUICK}), lambda panel: panel.wait()).results",
    "course.lesson(1).progress(), answered(course.Number(0.5), 0.5), answered(course.Number(2), 2)",
    "answered(course.Word('yes', ['yes', 'no']), 'yes')",
    "answered(course.Custom(lambda x: None if x == 1 else 'No'), 1)",
    "answered(course.Function({(1,): 2.0}), lambda x: 2.0)",
    "course.Lesson('One', {'q': course.Prediction(0.5, chance=True)}).predict('q', 0.25)",
]


def house(**body):
    return dl.games.hexapawn().with_rules(type("House", (dl.Rule,), body)())


def after(thing, change):
    change(thing)
    return thing


NAMES = {
    "dl": dl,
    "course": course,
    "race": dl.games.hexapawn(),
    "chess": dl.games.chess(),
    "bombs": dl.games.bomb_drop(),
    "ghosts": dl.games.geister(),
    "war": dl.games.hidden_command(),
    "pig": dl.games.pig(9),
    "house": house,
    "after": after,
    "hook": lambda start_turn, **body: house(start_turn=start_turn, **body),
    "played": lambda: after(dl.Match(NAMES["bombs"], 1), lambda m: (m.roll("d5"), m.play("e4"))),
    "secret": lambda: dl.Match(dl.set_up(NAMES["ghosts"], seed=1), 1),
    "results": lambda: dl.playtest(NAMES["race"], "random", 3, seed=1, workers=1, progress=False),
    "answered": lambda question, answer: course.Lesson("One", {"q": question}).check("q", answer),
}
SCALARS = {int: np.int64, bool: np.bool_, float: np.float32, str: np.str_}


def as_numpy(value):
    if type(value) is float and np.float32(value).item() != value:
        return np.float64(value)
    return SCALARS[type(value)](value) if type(value) in SCALARS else value


def with_defaults(function, /, *arguments, **keywords):
    if str(getattr(function, "__module__", "")).startswith("designlab"):
        signature = inspect.signature(function)
        given = signature.bind(*arguments, **keywords).arguments
        for name, parameter in signature.parameters.items():
            if name not in given and type(parameter.default) in SCALARS:
                keywords[name] = as_numpy(parameter.default)
    return function(*arguments, **keywords)


class ToNumpy(ast.NodeTransformer):
    def visit_Constant(self, node):
        return ast.Call(ast.Name("as_numpy", ast.Load()), [node], [])

    def visit_Call(self, node):
        self.generic_visit(node)
        name = ast.Name("with_defaults", ast.Load())
        return ast.Call(name, [node.func, *node.args], node.keywords)


def shown(value):
    """What a user would see of a value, and what it would save."""
    if isinstance(value, tuple):
        return [shown(part) for part in value]
    if isinstance(value, Path):
        return value.read_bytes()
    if isinstance(value, dl.Game):
        match = dl.Match(value, 1, time_source=lambda: 0)
        for _ in range(5):
            if actions := match.state.actions():
                match.play(actions[-1])
        return repr((value, value.rules, value.kinds)), str(value.rulebook()), shown(match)
    if isinstance(value, dl.Match):
        steps = [(node.notation, node.events, node.state.text()) for node in value.line()]
        return repr((steps, value.outcome, value.seed)), shown(dl.save(value, "shown.json"))
    if hasattr(value, "get_state"):
        return repr(value), {k: v for k, v in value.get_state().items() if k.startswith("_part")}
    return repr(value)


@pytest.mark.parametrize("case", CASES, ids=lambda case: re.sub(r"\W+", " ", case)[:50])
def test_numpy_values_give_what_pythons_own_do(case, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    tree = ast.fix_missing_locations(ToNumpy().visit(ast.parse(case, mode="eval")))
    seen = []
    for code in (case, compile(tree, "<case>", "eval")):
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always", UserWarning)
            value = eval(code, NAMES | {"as_numpy": as_numpy, "with_defaults": with_defaults})
            said = [str(one.message) for one in caught if one.category is UserWarning]
            seen.append((shown(value), said, capsys.readouterr().out))
    assert repr(seen[1]).split(",") == repr(seen[0]).split(",")


def test_the_cases_call_everything_that_takes_a_plain_value(checkout):
    reference = (checkout / "docs" / "api.md").read_text(encoding="utf-8")
    calls = set(re.findall(r"^- `((?:dl|course)\.[\w.]+\()[^)]", reference, re.MULTILINE))
    assert "dl.Game(" in calls
    # One takes only matches, and the other needs a download.
    missing = {call for call in calls if call not in "".join(CASES)} - {"dl.to_pgn(", "dl.publish("}
    assert not missing - {f"dl.{sort}Var(" for sort in ("Game", "Player", "Square", "Piece")}
