"""Random sequences of every command that the Table has, held to what a user may count on.

The commands are found from the features, so a new one is tried as soon as it is added. What is
expected is worked out here from the commands sent and the matches, never from the Table's mode.
"""

import base64
import inspect
import json
import re
from collections import Counter
from random import Random
from types import SimpleNamespace

import pytest
from hypothesis import Phase, settings, strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test

import designlab as dl
from designlab import rules
from designlab.files.json.document import to_json
from designlab.ui.base.background_work import BackgroundWork
from designlab.ui.base.modes import MODES_OF
from designlab.ui.features.design import results
from designlab.ui.features.play import bots

STEP = dl.step("orthogonal")
CHIEF, GUARD = dl.Kind("chief", "C", moves=[STEP]), dl.Kind("guard", "G", moves=[STEP])


class Truce(dl.Rule):
    """Nobody may go to the far file if {fenced}, and it is a draw after {turns} turns."""

    def __init__(self, fenced=False, turns=6):
        self.fenced, self.turns = fenced, turns

    def forbid(self, pos, action):
        if self.fenced and action.origin and action.target and action.target.name[0] == "c":
            return "the file is fenced off"
        return None

    def end_turn(self, pos):
        if pos.turn >= self.turns:
            pos.end(None, "truce")


def skirmish(board, *own):
    ending = [rules.Movement(), rules.LastOfKind("chief"), rules.NoActionLoses(), Truce()]
    sides = ["South", "North"]
    return dl.Game("Raid", players=sides, board=board, kinds=[CHIEF, GUARD], rules=[*own, *ending])


class Orders(dl.Rule):
    """Instead of moving, play an order and draw another."""

    used = dl.Pile()
    deck = dl.Pile({"Wait": 2, "Rest": 2}, refill=used)
    hand = dl.PlayerPile()

    def setup(self, pos):
        for player in pos.players:
            pos.deal(self.deck, self.hand.of(player))

    def offer(self, pos, actions):
        return [dl.Action("play", card) for card in self.hand[pos, pos.player]]

    def resolve(self, pos, action):
        pos.play(action.card, self.used)
        pos.deal(self.deck, self.hand.of(pos.player))


ARMY = rules.SecretSetUp({"chief": 1, "guard": 1}, ranks=1, formations={"left": "CG1"})
GAMES = {
    "open": skirmish(dl.Grid("1cg/3/3/GC1"), rules.Bomb(("d3", "d4"), armoured="chief")),
    "secret": skirmish(dl.Grid(3, 4), ARMY, rules.HiddenKinds()),
    "cards": skirmish(dl.Grid("1cg/3/3/GC1"), Orders()),
}
PILES = ["deck", "used", "hand@South", "hand@North"]
PLAYS = {"play", "roll", "dice", "force", "force all", "play_hint", "ready", "ask bot"}
# Sent more often, so that games get somewhere and modes are left again.
OFTEN = {"play": 14, "roll": 8, "curtain": 3, "shuffle": 10, "ready": 20, "option": 6, "comment": 3}
OFTEN |= {
    "edit close": 4,
    "back": 2,
    "seat": 4,
    "seat_bot": 4,
    "new game": 3,
    "run": 2,
    "edit": 2,
    "resign": 1.5,
    "branch": 3,
}


def values(page, command, rng):
    """What the page might send, by the name of a parameter."""
    table, flag = page.widget, [True, False]
    squares = [square.name for square in table.game.board.squares]
    legal = [action.key for action in table.state.actions()] or ["nonsense"]
    forks = [step["index"] for step in page.part("timeline")["steps"] if step.get("branches")]
    option = rng.choice(["fenced", "fenced", "turns"])
    settings = {"fenced": [str(not table.game.settings["fenced"])], "turns": ["3", "6"]}
    texts = {"option": settings[option], "edit text": ["1c1/3/G2/1C1 n", "3/3/3/1C1 s", "?"]}
    names = {"option": [option], "formation": ["left"], "open": ["saved.json"]}
    names["edit token"] = [tokens.name for tokens in table.game.ruleset.tokens]
    return {
        **dict.fromkeys(["square", "origin", "target"], squares),
        **dict.fromkeys(["on", "fresh", "keep", "sure", "shown", "running", "rolled"], flag),
        **dict.fromkeys(["index", "turn"], range(3)),
        **dict.fromkeys(["player", "owner"], table.game.players),
        **dict.fromkeys(["action", "result"], legal),
        **dict.fromkeys(["source", "pile", *["target"] * (command == "edit card")], PILES),
        "card": ["Wait", "Rest"],
        "with_moves": flag,
        "lifted": [True, True, True, False],
        "step": forks if command == "branch" else range(table._controller.line.length + 1),
        "branch": [0],
        "node": range(len(table.match.nodes)),
        "stars": [3],
        "remark": ["fun"],
        "number": [0] * any(node.is_roll for node in table.match.node.path()),
        "kind": ["chief", "guard"],
        "key": [""],
        "faces": [["1", "2"], ["3", "3"]],
        "rolls": [legal[:1]] if command == "force all" else [1],
        "questions": [[]],
        "seat": ["hot seat", "South", "North", "spectator", "designer", "designer"],
        "bot": ["human", "random"] if command == "seat_bot" else ["random"],
        "extension": ["json"],
        "name": names.get(command, ["mine", "other", ""]),
        "text": texts.get(command, [f"remark {rng.randrange(1000)}"]),
        "data": [saved(rng.choice(table.runs))] if command == "open" else [],
    }


def saved(match):
    return base64.b64encode(to_json(match).encode()).decode()


def people(table):
    return [name for name in table.game.players if name not in table.players]


def is_over(match):
    return match.line()[-1].outcome is not None


def remarks(match):
    return {words for node in match.nodes for words in node.comment.split("\n") if words}


class Sitting(RuleBasedStateMachine):
    """One person's time at one Table. `sit` gives it a game, and what sittings share."""

    @initialize(seed=st.integers(0, 2**32), bot=st.sampled_from([None, "North", "South"]))
    def sit_down(self, seed, bot):
        self.rng, self.log = Random(seed), []
        self.pending.clear()
        self.fresh_seeds.seed(seed)
        start = self.game
        if start is GAMES["secret"] and self.rng.random() < 0.6:
            start = dl.set_up(start, seed=seed)
        table = dl.Table(start, {bot: "random"} if bot else {}, seed=seed, adviser="random")
        self.table, self.page = table, self.page_of(table)
        # Every match that has been shown outside the editor, with its nodes and their comments.
        self.work = {table.match: {}}
        # The node that somebody has played to. A bot may go on from there alone.
        self.tip = table.match.node
        # For each match, the players whose secrets have been asked for.
        self.asked = {table.match: self.own_side()}
        self.lifted_for = self.before_editing = self.many_from = self.undo = None
        self.exposed = set()
        # The nodes at which an army is being arranged.
        self.arranged = set()

    @rule()
    def act(self):
        """Hypothesis gives the seed alone, as its own choices repeat too much to finish a game."""
        rng, page, commands = self.rng, self.page, self.table._controller.commands
        if rng.random() < 0.2:
            self.let_time_pass()
            return
        refused = page.part("refused")
        often, curtain = OFTEN, (page.part("seat") or {}).get("curtain")
        if curtain and not curtain["lifted"]:
            often = OFTEN | {"curtain": 60}
        weights = [0.05 if name in refused else often.get(name, 0.5) for name in commands]
        (name,) = rng.choices(list(commands), weights)
        parameters = inspect.signature(commands[name][1]).parameters.values()
        wanted = [p.name for p in parameters if p.kind != p.VAR_POSITIONAL]
        offered = values(page, name, rng)
        assert offered.keys() >= set(wanted), f"List values to try for the command {name!r}."
        if not all(offered[each] for each in wanted):
            return
        args, stamp = {each: rng.choice(offered[each]) for each in wanted}, self.table._stamp
        self.send(name, args, stamp)
        if name in (*PLAYS, "delete run", "new game", "rerun") and self.table._stamp != stamp:
            held = [(match, len(match.nodes)) for match in self.table.runs]
            self.receive(name, args, stamp)
            assert held == [(m, len(m.nodes)) for m in self.table.runs], "a double click counted"

    def let_time_pass(self):
        """The page asks for a bot's step as it would, and the kernel gets on with its work."""
        if (due := self.page.part("bots"))["due"] and due["eager"]:
            self.send("bot", {}, self.table._stamp)
        was = self.look()
        self.log.append("time passes")
        while self.pending:
            self.pending.pop(0).wait()
        if len(was.match.nodes) > was.size:
            assert was.node is self.tip, "a bot moved outside live play"
            assert not was.draft, "a bot moved in the editor"
            self.tip = self.table.match.node
        self.check("", {}, was, obeyed=False)

    def receive(self, name, args, stamp):
        self.table._controller.receive({"id": 0, "command": name, "args": args, "stamp": stamp})
        return json.loads(self.page.received[-1])["content"]["result"]

    def send(self, name, args, stamp):
        self.table._controller.dismiss()
        was = self.look()
        self.log.append((name, {k: v for k, v in args.items() if k != "data"}))
        reply = self.receive(name, args, stamp)
        warned = name in ("seat", "seat_bot") and reply
        obeyed = not self.page.notice and not warned
        self.obeyed[name] += obeyed
        self.check(name, args, was, obeyed)

    def look(self):
        table, page = self.table, self.page
        page.received.clear()
        moves, draft = page.part("moves"), page.part("editor")
        return SimpleNamespace(
            match=table.match,
            node=table.match.node,
            size=len(table.match.nodes),
            runs=table.runs,
            over=is_over(table.match),
            seat=table.seat,
            waiting=not table.match.node.children and table.state.player in people(table),
            draft=draft,
            army=page.pieces if page.part("setup") else None,
            choosing=bool(moves["roll"] and moves["roll"]["choosing"]),
            scenarios=table.scenarios,
            curtain=(page.part("seat") or {}).get("curtain"),
        )

    def check(self, name, args, was, obeyed):
        name = name if obeyed else ""
        try:
            assert (self.page.part("notice") or {}).get("kind") != "error", self.page.notice
            self.follow_play(name, was)
            self.no_work_is_lost(name, args, was)
            self.drafts_and_endings_stay(name, args, was)
            self.rules_changed_back_give_the_earlier_game(name, was)
            self.labels_are_true(name, was)
            self.secrets_are_kept(name, args, was)
        except AssertionError as failure:
            failure.add_note("\n".join(map(str, [*self.log, self.page.notice])))
            raise

    def follow_play(self, name, was):
        match = self.table.match
        if name in PLAYS or name == "new game":
            self.tip = match.node
        elif name in ("option", "rerun") and match is not was.match and not was.draft:
            is_whole = not any(
                m.report and m.report.stopped for m in (match, was.match)[: 1 + (name == "option")]
            )
            self.tip = match.node if is_whole and (was.node is self.tip or was.waiting) else None

    def no_work_is_lost(self, name, args, was):
        table, page, match = self.table, self.page, self.table.match
        draft = page.part("editor")
        if name == "delete run":
            del self.work[was.runs[args["index"]]]
        if not draft:
            self.work.setdefault(match, {})
        assert set(self.work) <= set(table.runs), "a run is out of reach"
        for run, comments in self.work.items():
            assert set(comments) <= set(run.nodes), "a line is out of reach"
            if not (name == "comment" and run is match):
                assert all(node.comment == words for node, words in comments.items())
            comments.update({node: node.comment for node in run.nodes})
        if name == "comment":
            assert args["text"] in remarks(match)
        if name != "drop scenario":
            assert table.scenarios[: len(was.scenarios)] == was.scenarios

    def drafts_and_endings_stay(self, name, args, was):
        page, match, draft = self.page, self.table.match, self.page.part("editor")
        if name == "edit":
            self.before_editing = was.match
        if was.draft and not name.startswith("edit"):
            assert draft, "the editor was shut"
            pieces = [each["position"]["pieces"] for each in (draft, was.draft)]
            assert pieces[0] == pieces[1], "the draft was wiped"
        if name == "edit close" and not args["keep"]:
            assert match is self.before_editing, "Cancel did not cancel"
        if name == "option" and was.army is not None and not was.node.children:
            assert page.pieces == was.army, "the army was dropped"
        if was.over and was.seat != "designer" and match.game.ruleset.has_secrets():
            assert is_over(match) or name in ("new game", "run", "delete run", "open")

    def rules_changed_back_give_the_earlier_game(self, name, was):
        match = self.table.match
        if name == "option" and match is not was.match and not was.draft:
            if self.undo is not None and self.undo.game == match.game:
                assert match is self.undo, "the earlier rules did not give the earlier game"
            elif match not in was.runs and not remarks(was.match) <= remarks(match):
                assert "comment" in match.report.left_behind
            self.undo = was.match if match not in was.runs else None
        elif (
            match is not was.match
            or len(match.nodes) > was.size
            or name in ("comment", "rate", "delete run")
        ):
            self.undo = None

    def labels_are_true(self, name, was):
        table, page, match = self.table, self.page, self.table.match
        assert {c["name"]: c["value"] for c in page.part("options")}.items() >= {
            option: str(match.game.settings[option]) for option in ("fenced", "turns")
        }.items()
        assert (page.part("mode") == "editing") == bool(page.part("editor"))
        assert page.part("timeline")["cursor"] == table.step
        assert ("other run" in page.part("files")["left_out"]) == (len(table.runs) > 1)
        if runs := page.part("runs"):
            label = runs["labels"][runs["current"]]
            assert table.runs[runs["current"]] is match
            assert len(set(runs["labels"])) == len(table.runs)
            if not re.search("mine|other", label):
                assert ("fenced" in label) == match.game.settings["fenced"]
                assert ("turns 3" in label) == (match.game.settings["turns"] == 3)
                origins = {"option": "rules", "rerun": "dice from", "open": "saved.json"}
                if match not in was.runs:
                    assert ("edited" if was.draft else origins.get(name, name)) in label

        if name in ("place", "shift", "formation", "shuffle", "option"):
            self.arranged.add(match.node)
        elif name == "ready":
            self.arranged.discard(was.node)
        if not page.part("setup"):
            shown = {at: label.split()[0] for at, label in page.pieces.items()}
            standing = {piece.square.name: piece.owner for piece in table.state.pieces()}
            assert shown.items() <= standing.items()
            assert shown == standing or table.state.position().setting_up
        elif match.node not in self.arranged:
            standing = {piece.square.name for piece in table.state.pieces()}
            assert set(page.pieces) <= standing, "an army shows a step early"

        if any(node.forced for node in was.match.nodes[was.size :]):
            assert name in ("dice", "force all") or was.choosing, "a roll was forced by a slip"
        if (roll := page.part("position")["roll"]) and not match.node.joined:
            assert ("forced" in roll["text"]) == match.node.forced
        if name == "keep":
            assert not (was.draft and was.draft["problem"]), "another position was kept"
            assert len({scenario.name for scenario in table.scenarios}) == len(table.scenarios)
        if name == "many":
            self.many_from = (match.game, match.state)
        if (many := page.part("many")) and many["panel"]:
            assert many["stale"] or self.many_from == (match.game, match.state)

    def own_side(self):
        """One person alone needs no curtain."""
        return set(people(self.table)) if len(people(self.table)) == 1 else set()

    def secrets_are_kept(self, name, args, was):
        table, match = self.table, self.table.match
        if not match.game.ruleset.has_secrets():
            return
        everyone, inherited = set(match.game.players), self.asked.get(was.match, set())
        if name in ("new game", "open"):
            self.asked[match] = self.own_side()
        elif match is not was.match and name not in ("run", "delete run"):
            self.asked[match] = self.asked.get(match, set()) | inherited
        if name in ("seat", "seat_bot"):
            seat = table.seat
            wanted = self.own_side() if seat == "hot seat" else {seat} & everyone
            wanted = everyone if seat == "designer" else wanted
            is_blank = len(match.nodes) == 1 and match.state.position().setting_up and not was.army
            is_meant = args["sure"] or was.over or is_blank
            self.asked[match] = wanted if is_meant else wanted & (inherited | self.exposed)
        # A draw or a roll is part of its player's turn, so their curtain stays up through it.
        newest = match.line()[-1].state
        player = newest.player if newest.actor == "chance" else newest.actor
        if name == "curtain" and was.curtain:
            self.lifted_for = (match, player) if args["lifted"] else None
        elif name == "option" and self.lifted_for == (was.match, player):
            self.lifted_for = (match, player)
        elif self.lifted_for != (match, player):
            self.lifted_for = None

        def told(text):
            kinds, hand = r'"label":"(\w+) (?:chief|guard)"', r'@(\w+)","hand":true,"cards":\[\{'
            return set(re.findall(hand if match.game.cards else kinds, text.replace("\\", "")))

        self.exposed = told(table._part_position) | ({player} if self.lifted_for else set())
        if not is_over(match):
            allowed = self.asked[match] | ({player} if self.lifted_for else set())
            parts = (json.loads(message)["state"] for message in self.page.received)
            sent = told(
                "".join(
                    part.get("_part_position", "") + part.get("_part_editor", "") for part in parts
                )
            )
            assert sent | self.exposed <= allowed, "a secret was shown unasked"

    def teardown(self):
        if hasattr(self, "table"):
            self.table.close()


@pytest.fixture
def sit(page_of, monkeypatch):
    """Runs sittings at a game, and gives how often each command was obeyed."""
    pending, fresh_seeds = [], Random()
    monkeypatch.setattr("secrets.randbelow", fresh_seeds.randrange)
    monkeypatch.setattr(BackgroundWork, "start", lambda w: w._begin() and pending.append(w))
    monkeypatch.setattr(results, "GAMES", 1)
    monkeypatch.setattr(bots, "_ROUNDS", (1,))

    def run(game, sittings):
        given = {"page_of": page_of, "game": GAMES[game], "pending": pending, "obeyed": Counter()}
        machine = type("Sitting", (Sitting,), given | {"fresh_seeds": fresh_seeds})
        # A failure's note lists the commands. Shrinking a seed would only find another failure.
        plan = settings(
            max_examples=sittings,
            stateful_step_count=80,
            phases=[Phase.generate],
            report_multiple_bugs=False,
        )
        run_state_machine_as_test(machine, settings=plan)
        return +machine.obeyed

    return run


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_no_sequence_of_commands_loses_work_moves_a_bot_misleads_or_leaks(sit, game):
    obeyed = sit(game, sittings=20)
    assert obeyed.keys() >= {"play", "bot", "option", "new game", "comment", "run"}


def test_a_curtain_lifted_for_a_draw_shows_the_past_hand_of_that_player_alone(page_of):
    page = page_of(dl.Table(GAMES["cards"], seed=1))

    def hands_shown():
        return {p["key"] for p in page.part("position")["piles"] if p["hand"] and p["cards"]}

    match = page.widget.match
    for step in ("Wait", "Rest"):
        match.roll(step)
    match.play("play Wait")
    assert (match.state.actor, match.state.player) == ("chance", "South")
    page.do("back")
    assert hands_shown() == set()
    page.do("last")
    page.do("curtain", lifted=True)
    page.do("back")
    assert hands_shown() == {"hand@South"}
    page.do("last")
    page.do("roll")
    assert page.part("seat")["curtain"] == {"player": "North", "lifted": False}
    page.do("back")
    page.do("back")
    assert hands_shown() == set()


def test_every_command_is_given_its_modes():
    table = dl.ScenarioTable(dl.Scenario("start", GAMES["open"].start()))
    assert set(table._controller.commands) <= set(MODES_OF)
