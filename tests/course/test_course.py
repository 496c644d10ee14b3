"""The lessons, with the solutions that the teacher's notes give."""

import ast
import json
import random
import re
import sys
from itertools import combinations, permutations, product
from math import comb
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError

import designlab as dl
from designlab import course

CHECKOUT = Path(__file__).resolve().parents[2]
FOLDER = CHECKOUT / "notebooks/course"
NOTES = (CHECKOUT / "designlab/course/keys/teachers-notes.md").read_text(encoding="utf-8")
each_lesson = pytest.mark.parametrize("number", range(1, 12))


def path_of(number):
    (path,) = FOLDER.glob(f"{number:02}-*.ipynb")
    return path


def cells_of(number, kind="code"):
    cells = json.loads(path_of(number).read_text(encoding="utf-8"))["cells"]
    return [
        cell | {"source": "".join(cell["source"])} for cell in cells if cell["cell_type"] == kind
    ]


def asked(method, code):
    found = re.search(rf'lesson\.{method}\("(.+?)"', code)
    return found and found[1]


def section_of(number):
    return re.search(rf"(?ms)^## {number}\. .*?(?=^## |\Z)", NOTES)[0]


def solutions(number):
    blocks = re.findall(r"(?s)```python\n(.*?)```", section_of(number))
    return {asked("check", block): block for block in blocks}


def run(code, namespace):
    """Run a cell, and give the value of its last line."""
    tree = ast.parse(code)
    is_shown = tree.body and isinstance(tree.body[-1], ast.Expr)
    last = tree.body.pop().value if is_shown else ast.Constant(None)
    exec(compile(tree, "cell", "exec"), namespace)
    return eval(compile(ast.fix_missing_locations(ast.Expression(last)), "cell", "eval"), namespace)


@pytest.fixture
def names(number, monkeypatch):
    """A new student's namespace, once the lesson's first cell has run."""
    for module in [name for name in sys.modules if name.startswith("designlab.course.keys.")]:
        monkeypatch.delitem(sys.modules, module)
    monkeypatch.chdir(FOLDER)
    namespace = {"__name__": "__main__", "display": repr}  # a kernel has `display` built in
    run(cells_of(number)[0]["source"], namespace)
    return namespace


@each_lesson
def test_a_lesson_has_all_its_parts_and_fills_fifty_minutes(number, names):
    prose = "\n".join(cell["source"] for cell in cells_of(number, "markdown"))
    assert all(part in prose for part in ("**Aims.**", "## Play", "## Predict", "## Design"))
    code, lesson = [cell["source"] for cell in cells_of(number)], names["lesson"]
    checks, guesses, reveals = (
        sorted(filter(None, (asked(method, cell) for cell in code)))
        for method in ("check", "predict", "reveal")
    )
    assert checks == sorted(lesson._exercises) == sorted(solutions(number))
    assert guesses == reveals == sorted(lesson._predictions)
    assert sum(map(int, re.findall(r"(?m)^\| (\d+) \|", section_of(number)))) == 50


@each_lesson
def test_a_committed_lesson_gives_nothing_away(number):
    for cell in cells_of(number):
        if re.search(r"lesson\.(check|predict|reveal)\(", cell["source"]):
            (output,) = cell["outputs"]
            assert "".join(output["data"]["text/plain"]).startswith("○ ")
            assert "<img" not in "".join(output["data"]["text/html"])


@each_lesson
def test_blanks_are_not_right_in_any_order(number, names):
    for cell in reversed(cells_of(number) * 2):
        if asked("(?:check|predict)", cell["source"]):
            assert run(cell["source"], names).status == "blank"
    assert re.search("right: 0 of .* made: 0 of", repr(names["lesson"].progress()))


@each_lesson
def test_nonsense_is_marked_wrong(number, names):
    lesson = names["lesson"]
    nonsense = [-7, 0.987, "banana", [1], {}, dl.games.pig(), lambda *_: 1 / 0, lambda *_: 0.123]
    for name, answer in product(lesson._exercises, nonsense):
        verdict = lesson.check(name, answer)
        assert verdict.status == "wrong", (name, answer)
        assert "Hint: " in repr(verdict)


@each_lesson
def test_no_listed_mistake_passes_for_the_answer(number, names):
    lesson = names["lesson"]
    for name, exercise in lesson._exercises.items():
        for mistake, words in getattr(exercise, "mistakes", {}).items():
            assert words in repr(lesson.check(name, mistake))


@each_lesson
def test_a_right_number_may_be_rounded_to_two_figures(number, names):
    lesson = names["lesson"]
    for name, exercise in lesson._exercises.items():
        if isinstance(exercise, course.Number):
            assert lesson.check(name, f"{exercise.answer:.2g}"), name


def test_the_counts_of_lesson_two_are_the_engines():
    exercises, loss = course.lesson(2)._exercises, "White loses a piece"
    small, usual = dl.odds(dl.games.bomb_drop(dice="2d6")), dl.odds(dl.games.bomb_drop())
    assert exercises["small dice"].answer == float(small.events[loss])
    pawns = sum(usual.squares[f"{file}2"] for file in "abcdefgh")
    assert exercises["pawn"].answer == float(pawns / usual.events[loss])


def test_a_long_winded_fight_is_not_taken_for_an_endless_one():
    def best_of(count):
        best = 0
        for _ in range(count):
            face = random.randint(1, 6)
            if face > best:
                best = face
        return best

    assert course.lesson(2).check("fight", lambda: best_of(3) > best_of(2))


# Each changes one thing in the notes' solution.
NEAR_MISSES = [
    (1, "expectation", "len(faces)", "6"),
    (1, "gain", "-total", "0"),
    (1, "die", "0, 0, 5, 5, 5, 6", "1, 4, 4, 4, 4, 4"),
    (1, "die", "0, 0", "6, 6"),
    (2, "fight", ") > max", ") >= max"),
    (2, "fight", "roll(), roll(), roll()", "roll(), roll()"),
    (2, "fight", "max(roll(), roll(), roll()) > max(roll(), roll())", "roll() > 3"),
    (2, "fight", "max(roll(), roll(), roll()) > max(roll(), roll())", "random.random() < 0.5"),
    (2, "rank die", "6, 7]", "6, 6]"),
    (2, "rank die", "3, 3,", "9, 9,"),
    (2, "rank die", "3, 3,", "0, 0,"),
    (2, "rank die", "3, 3, 4, 4, 4, 5, 5, 5, 6, 6", "4, 5"),
    (3, "run", "length in flips or", "length or"),
    (3, "deck", "HHHHHHMM", "HHHHHHHHHMMM"),
    (3, "deck", "HHHHHHMM", "HHHM"),
    (4, "decide", ">= 20", "> 20"),
    (4, "decide", ">= 100", "> 100"),
    (4, "best of three", " + (1 - p) * p * p", ""),
    (5, "charge", "(bad_charges + good_charges)", "0.8"),
    (6, "price", "3 / 5.25", "5.25 / 3"),
    (6, "piece", ', dl.step("any")', ""),
    (7, "rally", ">= 5", "> 5"),
    (7, "rally", ">= 5", ">= 4"),
    (7, "battle", "(8, 12)", "(9, 10)"),
    (7, "battle", "with_rules(SecondWind())", "replace(dl.rules.DiceBattle(9, 10))"),
    (8, "margin", "**0.5", ""),
    (9, "track", "27: 9", "9: 27"),
    (9, "track", "27: 9", "27: 9, 7: 22"),
    (9, "track", "(30", "(31"),
    (9, "track", ', off_board="start"', ""),
    (9, "mud", "skip(pos.player)", "skip(pos.opponent)"),
    (9, "mud", "skip(pos.player)", "end(pos.player, 'lucky')"),
    (9, "mud", '== "mud"', '!= "mud"'),
    (9, "bedtime", "4: 8, ", ""),
    (9, "bedtime", ", 29: 11", ""),
    (9, "bedtime", "23: 2", "24: 2, 25: 2, 26: 2, 28: 2"),
    (10, "call", "2 * p", "p"),
    (10, "deck", '"Q": 2, "K": 2', '"Q": 1, "K": 1'),
    (10, "deck", '1, "Q": 2, "K": 2', '4, "Q": 1, "K": 1'),
    (10, "deck", '1, "Q": 2, "K": 2', '3, "Q": 6, "K": 6'),
    (11, "harm", "(turns - sharpens)", "turns"),
    (11, "dials", "14", "13"),
    (11, "dials", '14, "whetstone": 1', '20, "whetstone": 2'),
    (11, "dials", '14, "whetstone": 1', '13, "whetstone": 0'),
    (11, "dials", "12", "12.5"),
    *(
        pytest.param(*miss, marks=pytest.mark.slow)
        for miss in [
            (4, "head start", "25", "15"),
            (7, "battle", "+= 2", "+= 0"),
            (7, "battle", "+= 2", "+= 9"),
        ]
    ),
]


@pytest.mark.parametrize(("number", "name", "right", "wrong"), NEAR_MISSES)
def test_a_near_miss_is_marked_wrong(number, names, name, right, wrong):
    verdict = run(solutions(number)[name].replace(right, wrong), names)
    assert verdict.status == "wrong"
    assert "stopped with" not in repr(verdict)


def chance_of_a_run(length, flips):
    ways = [2] + [0] * (length - 2)  # with no such run yet, by the length of the last run
    for _ in range(flips - 1):
        ways = [sum(ways), *ways[:-1]]
    return 1 - sum(ways) / 2**flips


def width(results):
    return results.wins["Attacker"].high - results.wins["Attacker"].low


def is_near(number, within=0.001):
    return lambda answer: abs(answer - number) <= within


def race_by_hand(spaces, jumps):
    """The mean turns of two runners and the first one's chance, from one runner's spread."""
    spread, turns, first_wins = {0: 1}, 0, 0
    while (running := sum(spread.values())) > 1e-9:
        before, spread = spread, {}
        for (space, chance), face in product(before.items(), range(1, 7)):
            if (to := jumps.get(space + face, space + face)) < spaces:
                spread[to] = spread.get(to, 0) + chance / 6
        turns += running * (running + sum(spread.values()))
        first_wins += running * (running - sum(spread.values()))
    return turns, first_wins


def races_borne_out(n, exercises):
    jumps = {7: 22, 9: 20, 18: 12}
    (turns, first), (longer, _) = race_by_hand(24, jumps), race_by_hand(24, jumps | {5: 10})
    assert (n["before"], n["after"]) == pytest.approx((turns, longer))
    assert dl.solve(n["race"]).value == pytest.approx(first)
    reached = [{0}]
    while max(reached[-1]) < 24:
        reached.append({jumps.get(s + f, s + f) for s in reached[-1] for f in range(1, 7)})
    assert exercises["fewest"].answer == len(reached) - 1
    assert exercises["climb"].answer == sum(jumps.get(s, 0) > s for s in range(6, 12)) / 6
    # The check and the lesson's own cell race by different rules, and must agree.
    snakes = {4: 12, 15: 21, 19: 6, 27: 9}
    track, (length, _) = dl.Track(30, jumps=snakes, off_board="start"), race_by_hand(30, snakes)
    assert dl.solve(n["race"].replace(board=track)).turns == pytest.approx(length)
    assert f"takes {length:.1f} turns" in exercises["bedtime"].test(track)
    assert dl.check(n["my_game"], games=3)
    return {
        "first": lambda share: share == f"about {first:.0%}",
        "ladder": lambda way: way == "longer" and longer > turns,
    }


def best_reply_to_bob(cards, bob):
    """What Ann can win a hand from Bob's strategy, counted over every deal."""

    def worth(mine, his):
        showdown = ("JQK".index(mine) > "JQK".index(his)) - ("JQK".index(mine) < "JQK".index(his))
        calls, bets = bob[f"with {his}, after bet"]["call"], bob[f"with {his}, after check"]["bet"]
        checked = (1 - bets) * showdown
        return 1 - calls + 2 * calls * showdown, checked - bets, checked + 2 * bets * showdown

    deals = list(permutations(cards, 2))
    plans = [zip(*(worth(*d) for d in deals if d[0] == mine), strict=True) for mine in "JQK"]
    return sum(max(map(sum, each)) for each in plans) / len(deals)


def cards_borne_out(n, exercises):
    hands = list(combinations(range(30), 5))  # each is sorted, and the dragons come first
    lucky = [sum(hand[0] < copies for hand in hands) / len(hands) for copies in (3, 10, 11)]
    assert lucky[1] < 0.9 <= lucky[2] == pytest.approx(n["chance_of_a_dragon"](11))
    assert exercises["copies"].answer == 11
    assert exercises["no dragon"].answer == pytest.approx(comb(27, 3) / comb(30, 3))
    bob = n["solved"].strategy["Bob"]
    bets = [bob[f"with {card}, after check"]["bet"] for card in "JQK"]
    assert [*bets, dl.solve(n["poker"]).value] == pytest.approx([1 / 3, 0, 1, -1 / 18], abs=0.005)
    assert dl.solve(n["poker"].replace(bet=2)).value == pytest.approx(0, abs=0.001)
    assert best_reply_to_bob("JJQK", n["best"].strategy["Bob"]) == pytest.approx(
        n["best"].value, abs=0.001
    )
    assert f"wins {-n['best'].value:.3f} chips" in exercises["deck"].test(n["copies"])
    assert 1 / 18 in n["by_solved"]
    assert 1 / 3 in n["by_bluffer"]
    return {
        "opening": is_near(lucky[0]),
        "which": lambda card: card == "the jack",
        "punish": lambda bot: bot == "the bluffer" and n["by_bluffer"].low > n["by_solved"].high,
    }


def balancing_borne_out(n, exercises):
    assert (n["by_greedy"].settings, n["by_greedy"].confirmed) == ({"giant": 13}, True)
    assert (n["by_best"].settings, n["by_best"].confirmed) == ({"giant": 20}, True)
    (challenge,) = (cell["source"] for cell in cells_of(11) if ".challenge(" in cell["source"])
    assert run(challenge, n).beaten
    # The check solves the duel by a recursion of its own.
    told = f"wins {float(n['expert']):.1%}, and a beginner {float(n['beginner']):.1%}."
    assert told in exercises["dials"].test(n["dials"])
    thief = exercises["dial"].answer
    scores = [
        dl.playtest(n["duel"].replace(giant=16, thief=t), "greedy", 400, seed=1).score("Thief")
        for t in (thief - 1, thief, thief + 1)
    ]
    assert [0.5 in score for score in scores] == [False, True, False]
    left = {line.split()[-3]: float(line.split()[-1].rstrip("%.")) for line in n["lines"]}
    assert round(100 * (1 - n["expert"]) - left["punch"]) == 4
    return {
        "perfect": lambda share: share == f"about {float(dl.solve(n['confirmed']).value):.0%}",
        "least": lambda action: action == max(left, key=left.get),
    }


def borne_out(number, n):
    """For each prediction, whether its answer is what the lesson's own cells or a count find."""
    match number:
        case 1:
            d12, two = (dl.dice(text).probability(">=", 10) for text in ("d12", "2d6"))
            return {
                "stop": lambda total: n["gain"](total - 1) > 0 == n["gain"](total),
                "lock": lambda die: die == "d12" and d12 > two,
            }
        case 2:
            by_size = dict(zip(n["sizes"], n["runs"], strict=True))
            return {
                "rescue": is_near(dl.odds(n["mated"]).chance(lambda after: not after.outcome)),
                "trials": lambda size: 1.9 < width(by_size[100]) / width(by_size[size]) < 2.1,
            }
        case 3:
            assert abs(n["found"] / 10_000 - chance_of_a_run(5, 40)) < 0.02
            return {
                "five in a row": is_near(chance_of_a_run(5, 40)),
                "due": is_near(n["after"].count("H") / len(n["after"]), 0.02),
            }
        case 4:
            shorter = n["by_length"].difference(variant="to 10")
            return {
                "pig": lambda share: share == "over 95%" and n["long_game"].low > 0.95,
                "short": lambda bot: bot == "random" and shorter.high < 0,
            }
        case 5:
            assert n["by_habit"].chance("h9", "commander") > 0.8
            assert n["watch"].state["h9"].kind == "soldier"
            assert n["winnings"](0.5, "call", 2) == n["winnings"](0.5, "fold", 2)
            best = max(range(301), key=lambda rate: n["guaranteed"](rate / 300))
            return {
                "still": is_near(n["by_rules"].chance("h9", "commander")),
                "bluff": lambda rate: rate == "a third of the time" and best == 100,
            }
        case 6:
            assert n["reach"]([dl.step("knight")]) == 336 / 64
            score, bombs = n["no_queen"].score("White"), n["queen_side"].difference()
            assert n["no_queen"].draws.low > 0.5
            return {
                "no queen": lambda share: share == "about 45%" and 0.35 < score.low < 0.5,
                "bombs": lambda side: side == "the queens" and bombs.low > 0,
            }
        case 7:
            horde, underdogs = n["snowball"].difference, n["catch_up"].difference
            assert horde("survivors").low > 0 > underdogs("survivors").high
            assert underdogs("Attacker wins").low > 0
            return {
                "horde": lambda way: way == "lower" and horde("Attacker wins").high < 0,
                "cost": lambda way: way == "much longer" and underdogs("turns").low > 5,
            }
        case 9 | 10 | 11:
            tests = {9: races_borne_out, 10: cards_borne_out, 11: balancing_borne_out}
            return tests[number](n, n["lesson"]._exercises)
    assert n["bots"].wins["Player 1"].low > 0.5
    return {
        "seven": is_near(sum(comb(10, wins) for wins in range(11) if abs(wins - 5) > 1) / 2**10),
        "twenty": is_near(sum(comb(20, k) * 0.05**k * 0.95 ** (20 - k) for k in range(1, 21))),
    }


@pytest.mark.slow
@each_lesson
def test_the_notes_solutions_finish_a_lesson_and_its_answers_are_borne_out(number, names):
    lesson, solved = names["lesson"], solutions(number)
    for cell in cells_of(number):
        code = solved.get(asked("check", cell["source"]) or "", cell["source"])
        if name := asked("predict", code):
            code = code.replace("...", repr(lesson._predictions[name].answer))
        shown = run(code, names)
        if "lesson." in code and "course.lesson" not in code.splitlines()[-1]:
            assert shown is None or (shown and shown._repr_html_()), shown
    assert course.lesson(number).progress()
    tests = borne_out(number, names)
    assert [name for name, p in lesson._predictions.items() if not tests[name](p.answer)] == []


@pytest.mark.slow
def test_run_all_gets_past_mistakes_in_the_cells_themselves():
    notebook = nbformat.read(path_of(1), as_version=4)
    mistakes = iter(["twenty", "50%", "1 / 0", "total +", "d12", "[0, 0"])
    for cell in notebook.cells:
        if cell.cell_type == "code" and "..." in cell.source:
            cell.source = cell.source.replace("...", next(mistakes))
    NotebookClient(notebook, kernel_name="python3", timeout=600).execute()
    assert "Exercises right: 0 of 4" in notebook.cells[-1].outputs[0].data["text/plain"]


@pytest.mark.parametrize("path", sorted(FOLDER.glob("[0-9]*.ipynb")), ids=lambda path: path.name)
def test_every_cell_after_the_first_lets_run_all_go_on(path):
    cells = [cell for cell in nbformat.read(path, as_version=4).cells if cell.cell_type == "code"]
    assert all("raises-exception" in cell.metadata.tags for cell in cells[1:])


@pytest.mark.slow
def test_ones_own_game_stops_at_a_mistake():
    notebook = nbformat.read(FOLDER / "your-own-game.ipynb", as_version=4)
    assert not any("raises-exception" in cell.metadata.get("tags", ()) for cell in notebook.cells)
    (rule,) = (cell for cell in notebook.cells if "class Run" in cell.source)
    rule.source = rule.source.replace("action):", "action)")
    with pytest.raises(CellExecutionError, match="SyntaxError"):
        NotebookClient(notebook, kernel_name="python3", timeout=100).execute()


@pytest.mark.slow
@pytest.mark.parametrize("start", ["race", "card_game", "map_game", "grid_game"])
def test_each_start_of_ones_own_game_works_alone_and_prints(start, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cells = nbformat.read(FOLDER / "your-own-game.ipynb", as_version=4).cells
    names = {"__name__": "__main__"}
    for code in (cell.source for cell in cells if cell.cell_type == "code"):
        if "dl.Game(" not in code or f"\n{start} = " in code:
            few = re.sub(r"games=\d+", "games=4", code.replace("game = race ", f"game = {start} "))
            shown = run(re.sub(r"^# (dl\.(print_kit|save))", r"\1", few), names)
            assert shown or not code.startswith("dl.check"), shown
    assert names["game"] is names[start]
    assert names["results"].unfinished.value == 0
    assert {path.name for path in tmp_path.iterdir()} == {"kit.pdf", "playtest.html"}


@pytest.mark.web
@pytest.mark.parametrize("path", ["tour.ipynb", "course/your-own-game.ipynb"])
def test_the_last_lines_publish_a_page_and_print_a_kit(path, pyodide_folder, tmp_path):
    notebook = nbformat.read(FOLDER.parent / path, as_version=4)
    for cell in notebook.cells:
        cell.source = re.sub(r"(?m)^# (dl\.(publish|print_kit))", r"\1", cell.source)
    where = {"metadata": {"path": str(tmp_path)}}
    NotebookClient(notebook, kernel_name="python3", timeout=600, resources=where).execute()
    assert {file.name for file in tmp_path.iterdir()} == {"play.html", "kit.pdf"}


def test_the_index_the_guide_and_the_notes_give_one_order():
    plans = [CHECKOUT / "notebooks/index.ipynb", CHECKOUT / "docs/teaching.md"]
    orders = [re.findall(r"\| \d+ \| (\d+)\b", path.read_text(encoding="utf-8")) for path in plans]
    order = re.findall(r"(?m)^## (\d+)\.", NOTES)
    assert orders == [order, order]
    assert sorted(map(int, order)) == list(range(1, 12))


@pytest.mark.parametrize("guess", ["70%", 0.7, 70, "About 70%"])
def test_a_figure_alone_picks_its_choice(guess):
    assert "about 70%" in course.lesson(4).predict("pig", guess).heading


def test_a_wrong_choice_in_quotation_marks_gets_no_advice_about_them():
    verdict = course.lesson(4).predict("pig", "60%")
    assert not verdict
    assert "quotation" not in repr(verdict)


def test_a_caret_is_explained_in_place_of_the_maths():
    told = repr(course.lesson(4).check("best of three", lambda p: p ^ 2 * (3 - 2 * p)))
    assert "`x ** 2`" in told
    assert "Hint" not in told


@pytest.mark.slow
def test_the_timid_bot_is_even_at_twenty():
    (code,) = (cell["source"] for cell in cells_of(4) if "def timid" in cell["source"])
    *definitions, contest = code.replace(">= 8", ">= 20").replace("400", "40").splitlines()
    names = {"dl": dl}
    exec("\n".join(definitions), names)
    assert eval(contest, names).value == 0.5


def test_the_queens_evidence_opens_with_the_score_that_was_predicted():
    (code,) = (c["source"] for c in cells_of(6) if 'reveal("no queen"' in c["source"])
    lesson, start = course.lesson(6), dl.games.hexapawn()
    names = {"dl": dl, "lesson": lesson, "armies": lambda _: start}
    lesson.predict("no queen", "45%")
    *before, reveal = code.replace("300", "10").splitlines()
    exec("\n".join(before), names)
    first = eval(reveal, names).evidence[0]
    assert first.startswith(f"White scores {names['no_queen'].score('White')}")
