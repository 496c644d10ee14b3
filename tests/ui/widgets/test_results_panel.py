"""The results widget, through the commands that its page sends."""

import asyncio
import json
import multiprocessing

import pytest

import designlab as dl
from designlab.bots.self_taught import trainee
from designlab.ui.features.design.results import ManyGames

NOUGHTS = dl.games.tic_tac_toe()
HERE = {"seed": 1, "workers": 1}


def send(widget, command, **args):
    widget._controller.receive({"command": command, "args": args, "stamp": widget._stamp})


def part(widget, name):
    return json.loads(getattr(widget, f"_part_{name}"))


def test_stop_keeps_what_is_done_and_resume_plays_the_same_games():
    async def session():
        def stop_once(state):
            if next(calls) == 9:
                send(panel, "stop")

        calls = iter(range(999))
        panel = dl.ResultsPanel(NOUGHTS, "random", 40, measures=stop_once, **HERE)
        assert (panel.status, len(panel.results)) == ("running", 0)
        while panel.status == "running":
            await asyncio.sleep(0)
        assert (panel.status, len(panel.results)) == ("stopped", part(panel, "run")["done"])
        assert 9 <= len(panel.results) <= 10
        send(panel, "resume")
        return panel.wait()

    assert asyncio.run(session()).rows == dl.playtest(NOUGHTS, "random", 40, **HERE).rows


def test_every_bar_opens_the_games_that_it_counts():
    panel = dl.ResultsPanel(NOUGHTS, "random", 60, **HERE)
    table = panel.results.to_pandas()
    expected = {"O wins": "winner == 'O'", "Ending: full board": "reason == 'full board'"}
    expected |= {f"Length in turns: {turns}": f"turns == {turns}" for turns in range(5, 10)}
    for name, query in expected.items():
        send(panel, "pick", name=name)
        numbers = list(table.query(query).index)
        assert [game["number"] for game in part(panel, "opened")["games"]] == numbers
        send(panel, "open", number=numbers[-1])
        assert panel.match.seed == table["seed"][numbers[-1]]
        assert panel._table.match is panel.match
    send(panel, "shut")
    assert (panel.match, part(panel, "opened")) == (None, None)


def test_a_histograms_bars_share_out_all_the_games():
    measures = {"x": lambda match: match.seed % 1000 / 77 - 3, "same": lambda state: 0.3}
    panel = dl.ResultsPanel(NOUGHTS, "random", 40, measures=measures, **HERE)
    for title in ("X:", "Same:"):
        tests = [test for name, (_, test) in panel._picks.items() if name.startswith(title)]
        assert [sum(map(bool, (test(row) for test in tests))) for row in panel.results.rows] == [
            1
        ] * 40


@pytest.mark.parametrize(
    "arguments",
    [
        ({"a": NOUGHTS, "b": NOUGHTS.start().play("b2")}, "random", 6),
        (dl.tournament, NOUGHTS, ["random", "greedy"], 4),
        (dl.skill_ladder, dl.games.risk_battle(2, 2), "search", 2),
        (dl.metrics, dl.games.pig(target=10), "random", 3),
    ],
)
def test_any_experiment_shows_from_no_games_on_and_opens_its_games(arguments):
    panel = dl.ResultsPanel(*arguments, **HERE)
    assert (panel.status, part(panel, "notice")) == ("done", None)
    send(panel, "pick", name=next(iter(panel._sheet.picks)))
    assert panel.match.outcome is not None
    assert part(dl.ResultsPanel(panel.results), "sheet") == part(panel, "sheet")
    assert "<img" in panel._repr_mimebundle_()[0]["text/html"]


def test_a_rules_fault_shows_with_the_game_that_met_it():
    class Brittle(dl.Rule):
        def start_turn(self, pos):
            assert pos.turn < 9

    panel = dl.ResultsPanel(NOUGHTS.with_rules(Brittle()), "random", 50, **HERE)
    assert "Brittle.start_turn" in part(panel, "notice")["text"]
    assert (panel.status, panel.match.state.turn) == ("failed", 8)
    with pytest.raises(dl.RuleError):
        panel.wait()


def test_the_table_plays_many_games_from_its_cursor_and_opens_them_as_runs(monkeypatch):
    monkeypatch.setattr("designlab.ui.features.design.results.GAMES", 12)
    table = dl.Table(NOUGHTS)
    for move in ("a1", "a2", "b1", "b2"):
        table.match.play(move)
    played = table.match
    send(table, "many")
    assert (len(table.many_games), table.many_games.wins["X"].value) == (12, 1)
    send(table._controller[ManyGames].panel, "pick", name="X wins")
    assert (table.runs[0], table.match.outcome.winner) == (played, "X")
    send(table, "shut many")
    assert table.many_games is None


def test_a_seat_cannot_play_out_a_game_whose_secrets_it_does_not_know():
    table = dl.Table(dl.set_up(dl.games.hidden_command(), seed=1), seat="South")
    send(table, "many")
    assert (table.many_games, part(table, "many")) == (None, None)


@pytest.mark.parametrize("workers", [1, pytest.param(2, marks=pytest.mark.slow)])
def test_closing_during_a_playtest_ends_its_processes_and_keeps_the_games(workers):
    async def session():
        others = set(multiprocessing.active_children())
        panel = dl.ResultsPanel(NOUGHTS, "random", 1_000_000, seed=1, workers=workers)
        while panel.status == "running" and not len(panel.results):
            await asyncio.sleep(0)
        crew = set(multiprocessing.active_children()) - others
        assert bool(crew) == (workers > 1)
        panel.close()
        assert not crew & set(multiprocessing.active_children())
        await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()})
        return panel

    panel = asyncio.run(session())
    assert panel.status == "stopped"
    assert 0 < len(panel.results) == panel._experiment.run.done < 1_000_000
    kept = panel.results.rows[0]
    assert kept == dl.playtest(NOUGHTS, "random", kept.number + 1, **HERE).rows[-1]


def test_a_typed_row_has_a_note_in_place_of_the_last_board(tmp_path):
    dl.save(dl.playtest(NOUGHTS, "random", 1, **HERE).match(0), tmp_path / "a.json")
    (tmp_path / "b.csv").write_text("winner\nX\nO\ndraw\n")
    people = dl.pool(tmp_path)
    panel = dl.ResultsPanel(people)
    winner = people.rows[0].winner
    send(panel, "pick", name=f"{winner} wins" if winner else "Draws")
    assert part(panel, "opened")["table"]
    send(panel, "open", number=panel.selection.rows[1].number)
    opened = part(panel, "opened")
    assert (opened["table"], panel.match) == (None, None)
    assert "no moves to show" in opened["note"]
    send(panel, "open", number=0)
    assert (part(panel, "opened")["note"], panel.match.outcome.winner) == ("", winner)


def test_an_opened_list_says_when_more_games_have_come_in():
    async def session():
        def stop_once(state):
            if next(calls) == 9:
                send(panel, "stop")

        calls = iter(range(999))
        panel = dl.ResultsPanel(NOUGHTS, "random", 20, measures=stop_once, **HERE)
        while panel.status == "running":
            await asyncio.sleep(0)
        for note in ("More games", ""):
            send(panel, "pick", name="X wins")
            assert part(panel, "opened")["note"] == ""
            send(panel, "resume")
            panel.wait()
            assert part(panel, "opened")["note"][:10] == note

    asyncio.run(session())


@pytest.mark.slow
def test_the_button_runs_the_challenger_and_its_verdict_takes_the_cautions_place(monkeypatch):
    monkeypatch.setattr("designlab.experiments.studies.challenge._BRIEF", 1e-4)
    panel = dl.ResultsPanel(dl.games.hexapawn().replace(name="Challenged"), "random", 4, **HERE)
    assert part(panel, "challenge")["offered"]
    assert "not been challenged" in part(panel, "sheet")["cautions"][-1]
    send(panel, "challenge", running=True)
    panel._challenging.wait()
    assert "clearly beat the random bots" in part(panel, "sheet")["cautions"][-1]
    assert not part(panel, "challenge")["offered"]


def test_stopping_a_training_loses_none_of_it():
    game, bot = NOUGHTS.replace(name="Stopped"), dl.bots.SelfTaught(10**5, trainings=1)

    async def session():
        panel = dl.ResultsPanel(game, bot, 4, **HERE)
        while not (share := trainee(game, bot.regimens()[0]).share):
            await asyncio.sleep(0)
        send(panel, "stop")
        assert (panel.status, part(panel, "run")["training"]) == ("stopped", int(100 * share))
        send(panel, "resume")
        assert trainee(game, bot.regimens()[0]).share == share
        panel.close()

    asyncio.run(session())
