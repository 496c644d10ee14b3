import asyncio
import json

import pytest

import designlab as dl
from designlab.ui.features.play.bots import BotPlayers, WinChanceChart

SLOW = dl.bots.MCTS(5_000_000)
MATE_IN_ONE = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"


def send(table, command, **args):
    table._controller.receive({"command": command, "args": args, "stamp": table._stamp})


def part(table, name):
    return json.loads(getattr(table, f"_part_{name}"))


def first_action(view, rng):
    return view.actions()[0]


@pytest.mark.parametrize(
    "bot", ["search", dl.bots.MCTS(50), first_action], ids=["name", "bot", "def"]
)
def test_any_bot_takes_a_seat_and_gives_a_hint(bot):
    table = dl.Table(dl.games.tic_tac_toe(), {"X": bot}, adviser=bot)
    send(table, "bot")
    assert table.step == 1
    send(table, "hint")
    hint = part(table, "advice")["hint"]
    send(table, "play_hint")
    assert table.state[hint["path"][0]].owner == "O"
    assert part(table, "advice")["hint"] is None


def test_a_hint_is_the_advisers_move_and_waits_for_the_dice():
    table = dl.Table(dl.games.bomb_drop().position(MATE_IN_ONE))
    send(table, "hint")
    assert "The dice come first" in part(table, "notice")["text"]
    table.match.play("bomb d4")
    send(table, "hint")
    assert part(table, "advice")["hint"] == {"text": "Ra8+", "path": ["a1", "a8"]}


@pytest.mark.parametrize(
    "interrupt",
    [
        lambda table: send(table, "pause_bot"),
        lambda table: send(table, "seat_bot", player="White", bot="human"),
        lambda table: table.match.play("e4"),
        lambda table: table.close(),
    ],
    ids=["pause", "unseat", "play", "close"],
)
def test_a_thinking_bot_gives_way_and_plays_nothing(interrupt):
    async def session():
        table = dl.Table(dl.games.chess(), {"White": SLOW})
        send(table, "bot")
        assert part(table, "bots")["thinking"]
        await asyncio.sleep(0.01)
        interrupt(table)
        line = table.match.line()
        while table._controller[BotPlayers]._turn.running:
            await asyncio.sleep(0)
        assert table.match.line() == line
        assert not part(table, "bots")["thinking"]

    asyncio.run(session())


def test_a_failing_bot_shows_why_and_leaves_the_match():
    table = dl.Table(dl.games.chess(), {"White": lambda view, rng: 1 / 0})
    send(table, "bot")
    assert "ZeroDivisionError" in part(table, "notice")["text"]
    assert table.step == 0


def test_the_chart_follows_play_and_agrees_with_the_function():
    table = dl.Table(dl.games.tic_tac_toe(), adviser="random")
    assert part(table, "chance") is None
    table.win_chance = True
    table.match.play("b2")
    expected = dl.win_chance(table.match, "random").steps[-1].chance
    assert f"about {expected.value:.0%}" in part(table, "chance")["chance"]
    assert part(table, "chance")["done"] == 1
    table.win_chance = False
    assert part(table, "chance") is None


def test_stop_keeps_the_estimates_and_holds_until_asked_to_go_on():
    async def session():
        table = dl.Table(dl.games.chess(), adviser=dl.bots.Search(1))
        send(table, "win_chance", shown=True)
        while not table._controller[WinChanceChart]._continuations.games(table.match.node):
            await asyncio.sleep(0)
        send(table, "estimate", running=False)
        table.match.play("e4")
        stopped = part(table, "chance")
        assert (stopped["running"], 0 < stopped["done"] < 1) == (False, True)
        send(table, "estimate", running=True)
        assert part(table, "chance")["running"]
        table.close()

    asyncio.run(session())


def test_with_secrets_the_chart_waits_for_the_designers_seat():
    start = dl.set_up(dl.games.geister(), seed=1)
    table = dl.Table(start, seat="South", adviser="random", win_chance=True)
    assert part(table, "chance") is None
    table.seat = "designer"
    assert part(table, "chance")["done"] == 1


@pytest.mark.parametrize("name", ["my bot", "my  bot", " my bot "])
def test_a_menu_names_a_bot_with_its_spaces_and_choosing_that_name_keeps_it(name):
    def bot(view, rng):
        return view.actions()[0]

    bot.__name__ = name
    table = dl.Table(dl.games.tic_tac_toe(), {"O": bot}, adviser=bot)
    assert part(table, "bots")["seats"]["O"] == part(table, "advice")["adviser"] == name
    send(table, "seat_bot", player="O", bot=name)
    send(table, "adviser", bot=name)
    assert (table.players["O"], table.adviser, part(table, "notice")) == (bot, bot, None)


def test_two_random_bots_throw_alike_a_third_of_the_time():
    class Throws(dl.Rule):
        throw = dl.Choice("throw", ["rock", "paper", "scissors"])

        def start_turn(self, pos):
            pos.push(self.throw, "Bob")
            pos.push(self.throw, "Ann")

        def offer(self, pos, actions):
            return ["pass"]

    game, alike = dl.Game("Throws", players=["Ann", "Bob"], rules=[Throws()]), 0
    for seed in range(30):
        table = dl.Table(dl.Match(game, seed), {"Ann": "random", "Bob": "random"})
        send(table, "bot")
        send(table, "bot")
        ann, bob = table.match.line()[1:3]
        alike += ann.action == bob.action
    assert 3 < alike < 18


def test_a_bot_waits_to_be_asked_in_a_position_that_came_ready_made():
    table = dl.Table(dl.games.tic_tac_toe(), {"O": "random"})
    send(table, "edit")
    send(table, "edit side", player="O")
    send(table, "edit close", keep=True)
    send(table, "bot")
    assert (part(table, "mode"), part(table, "bots")["eager"], table.step) == ("review", False, 0)
    send(table, "ask bot")
    assert (part(table, "mode"), table.step) == ("live", 1)
    table.match.play(table.state.actions()[0])
    send(table, "back")
    assert part(table, "mode") == "review"
    send(table, "forward")
    assert part(table, "bots")["eager"]
