"""The built-in rules among three or more players, in teams, and with a neutral side."""

import random
from pathlib import Path

import pytest

import designlab as dl
from designlab.files.python_code import Program
from designlab.rules import LastOfKind, Movement, NoActionLoses, Points

THREE = ["Ann", "Bob", "Cy"]
OWLS = {"Owls": ["Ann", "Cy"]}
SAVED = Path(__file__).parents[1] / "files" / "saved"


def melee(diagram, *rules, moves="any", players=THREE, **sides):
    letters = "ABC"[: len(players)] + "Z"
    kinds = [dl.Kind("guard", letters, moves=dl.step(moves), value=2)]
    board, rules = dl.Grid(diagram), [Movement(), *rules]
    return dl.Game("Melee", players=players, board=board, kinds=kinds, rules=rules, **sides)


def after(game, *actions):
    state = game.start()
    for action in actions:
        state = state.play(action)
    return state


def scores(state):
    return [state.variable("score", player) for player in state.game.players]


@pytest.mark.parametrize("rule", [LastOfKind("guard"), NoActionLoses()])
def test_a_bystander_does_not_win(rule):
    game = melee("AB1C", rule)
    state = after(game, "a1-b1")
    assert (state.outcome, state.player, state.position().playing) == (None, "Cy", ["Ann", "Cy"])
    assert after(game, "a1-b1", "d1-c1", "b1-c1").outcome.winners == ("Ann",)
    assert "is out, and the rest play on" in " ".join(str(game.rulebook()).split())


def test_a_lone_player_who_is_stuck_loses():
    outcome = melee("A", NoActionLoses(), players=["Ann"], neutral="Rats").start().outcome
    assert (str(outcome), outcome.scores) == ("Ann loses: no action", {"Ann": 0})


def test_team_mates_are_not_captured_and_the_neutral_side_is():
    game = melee("1B1/CAZ", LastOfKind("guard"), Points(), teams=OWLS, neutral="Rats")
    assert {"b1-c1", "b1-b2"} <= {action.key for action in game.start().actions()}
    assert "team-mate" in game.start().why_not("b1", "a1")
    taken = after(game, "b1-c1")
    assert (taken.outcome, scores(taken)) == (None, [2, 0, 0])
    assert after(game, "b1-b2").outcome.winner == "Owls"


@pytest.mark.parametrize(
    ("square", "teams", "friendly_fire", "scored", "left"),
    [
        ("a1", None, True, [0, 0, 0], 2),
        ("c1", None, True, [2, 0, 0], 2),
        ("c1", OWLS, True, [0, 2, 0], 2),
        ("c1", OWLS, False, [0, 0, 0], 3),
    ],
)
def test_who_scores_a_bombed_piece(square, teams, friendly_fire, scored, left):
    bomb = dl.rules.Bomb(("d3", "d2"), friendly_fire=friendly_fire)
    match = dl.Match(melee("3/ABC", bomb, Points(), NoActionLoses(), teams=teams))
    match.roll(square)
    assert (scores(match.state), len(match.state.pieces())) == (scored, left)


def test_a_line_may_be_a_teams_but_not_the_neutral_sides():
    row = dl.rules.InARow(3)
    assert melee("B2/ACA", row, teams=OWLS).start().outcome.winner == "Owls"
    assert melee("B2/ACA", row).start().outcome is None
    assert melee("ABC/3/ZZZ", row, neutral="Rats").start().outcome is None


def test_team_mates_see_each_others_kinds_lend_auras_and_are_not_struck():
    extra = dl.rules.HiddenKinds(), dl.rules.RemoteStrike("guard")
    state = melee("A1B1C1Z", *extra, teams=OWLS, neutral="Rats").start()
    assert [p["owner"] for p in state.view("Ann").to_dict()["pieces"] if p["kind"]] == OWLS["Owls"]
    assert [a.key for a in state.actions() if a.name == "strike"] == ["a1*c1", "a1*g1"]
    kinds = [*state.game.kinds, dl.Kind("flag", "DEF")]
    for teams in (OWLS, None):
        game = melee("A", teams=teams).replace(board=dl.Grid("FA2B"), kinds=kinds)
        moves = game.with_rules(dl.rules.Aura("flag")).start().actions()
        assert any(action.via for action in moves) == bool(teams)


@pytest.mark.parametrize("sides", [{"players": THREE}, {"teams": {"Us": ["White", "Black"]}}])
@pytest.mark.parametrize(
    "name",
    ["KingSafety", "Castling", "EnPassant", "InsufficientMaterial", "MateBeforeRoll",
     "ExposedKingLoses", "Clock", "DiceBattle"],
)  # fmt: skip
def test_a_rule_for_two_opponents_refuses_other_games(name, sides):
    rule = getattr(dl.rules, name)(*{"Clock": ["5+0"], "DiceBattle": [3, 2]}.get(name, []))
    kinds = dl.games.chess().kinds
    with pytest.raises(dl.BadOption, match=f"{name} is for two players who oppose"):
        dl.Game("G", board=dl.Grid(4, 4), kinds=kinds, rules=[rule], **sides)


def test_a_neutral_piece_gives_check_and_keeps_chess_out_of_pgn():
    class Dragon(dl.Rule):
        def setup(self, pos):
            pos.place("d3", "Dragon", "knight")

    game = dl.games.chess().replace(neutral="Dragon").with_rules(Dragon())
    assert sorted(str(action) for action in game.start().actions()) == ["cxd3", "exd3"]
    assert game.position(game.start().text()) == game.start()
    with pytest.raises(dl.DesignLabError, match=r"neutral side.*JSON"):
        dl.to_pgn(dl.Match(game))


def brawl():
    rules = LastOfKind("guard"), NoActionLoses(), Points(), dl.rules.TurnLimit(40)
    return melee("ABZ/C1B/ZAC", *rules, teams=OWLS, neutral="Rats", colours={"Bob": "teal"})


@pytest.mark.parametrize("seed", range(4))
def test_random_games_are_saved_and_copied_as_python(seed, tmp_path):
    game = brawl().replace(teams=OWLS if seed % 2 else None)
    match, stream = dl.Match(game, seed=seed), random.Random(seed)
    while match.outcome is None:
        assert match.state.pieces(match.state.player)
        assert game.position(match.state.text()) == match.state
        match.play(stream.choice(match.state.actions()))
    match.back()
    match.resign()
    match.to_start()
    match.resign()
    again = dl.load(dl.save(match, tmp_path / "m.json"), game=game)
    assert [n.outcome for n in again.nodes] == [n.outcome for n in match.nodes]
    names, program = {}, Program()
    program.match(match, "match")
    exec(program.text(), names)
    assert (names["match"].outcome, names["game"].colours) == (match.outcome, game.colours)
    with pytest.raises(dl.DesignLabError, match="the sides were"):
        dl.load(tmp_path / "m.json", game=game.replace(teams={"Bats": ["Ann", "Bob"]}))


def test_the_sample_files_open():
    match = dl.load(SAVED / "teams-1.json", game=brawl())
    assert (match.outcome.winner, match.outcome.winners) == ("Owls", ("Ann", "Cy"))
    assert match.state.position().playing == ["Ann", "Bob"]
    last = dl.load(SAVED / "teams-view-1.json", game=brawl()).steps[-1].view.to_dict()
    assert (last["out"], last["outcome"]["winners"]) == (["Cy"], ["Ann", "Cy"])


def test_a_neutral_side_with_a_plural_name_loses_a_piece_in_the_plural():
    class Cull(dl.Rule):
        die = dl.Roll("cull", ["rat", "guard"])

        def start_turn(self, pos):
            pos.remove(pos.pieces("Rats" if pos.roll(self.die) == "rat" else "Ann")[0], "cull")

    events = dl.odds(melee("AA1B1C1ZZ", Cull(), neutral="Rats")).events
    assert set(events) == {"Rats lose a piece", "Ann loses a piece"}
