import pickle

import pytest

import designlab as dl
from designlab.core.game.players import COLOURS
from designlab.core.secrets.sight import seen_events
from designlab.display.art import owned_svg
from designlab.display.art.drawings import palette

THREE = ["Ann", "Bob", "Cy"]


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"teams": {"Owls": ["Ann", "Bobb"]}}, "'Owls' has 'Bobb'.*Did you mean 'Bob'"),
        ({"teams": {"Owls": ["Ann"], "Bats": ["Ann"]}}, "Ann is in both"),
        ({"teams": {"Ann": ["Ann", "Bob"]}}, "team cannot be called 'Ann'"),
        ({"teams": [["Ann", "Bob"]]}, "each team's name"),
        ({"teams": {"Owls": "Ann"}}, "a list of its players"),
        ({"neutral": "Cy"}, "neutral side cannot be called"),
        ({"neutral": ["Rats", "Bats"]}, "one name"),
        ({"colours": {"Ann": "gren"}}, "Did you mean 'green'"),
        ({"colours": {"Ann": '#fff"/><script>'}}, "cannot have the colour"),
        ({"colours": {"Anne": "red"}}, "Did you mean 'Ann'"),
    ],
)
def test_bad_sides_are_named(given, message):
    with pytest.raises(dl.DesignLabError, match=message):
        dl.Game("G", players=THREE, **given)


def test_colours_come_from_the_designer_then_the_name_then_the_seat():
    players = ["Black", "Ann", "Red Baron", "Bob", "White"]
    game = dl.Game("G", players=players, neutral="Rats", colours={"Bob": "#0AF"})
    named = [COLOURS.get(c, c) for c in ("black", "blue", "red", "#00aaff", "white", "grey")]
    assert list(game.colours.values()) == named
    assert pickle.loads(pickle.dumps(game)).colours == game.colours
    assert COLOURS["white"] not in owned_svg(game, "Black", "pawn")
    assert len(set(dl.Game("G", players=list("ABCDEFGHIJKL"), neutral="Z").colours.values())) == 13


def luminance(colour):
    parts = [part / 255 for part in bytes.fromhex(colour[1:])]
    linear = [p / 12.92 if p <= 0.04045 else ((p + 0.055) / 1.055) ** 2.4 for p in parts]
    return sum(w * p for w, p in zip((0.2126, 0.7152, 0.0722), linear, strict=True))


def test_a_letter_reads_on_every_colour_by_the_wcag_measure():
    for colour in COLOURS.values():
        dark, light = sorted(map(luminance, (colour, palette(colour).ink)))
        assert (light + 0.05) / (dark + 0.05) >= 4, colour


def test_sides_make_another_game_and_reach_the_rulebook():
    plain = dl.Game("G", players=THREE)
    game = plain.replace(teams={"Owls": ["Cy", "Ann"]}, neutral="Rats")
    assert game != plain
    assert game.replace(teams=None, neutral=None) == plain
    assert "The team Owls is Ann and Cy." in game.rulebook().introduction
    assert "The neutral side, Rats, takes no turns." in game.rulebook().introduction


def test_a_kind_named_like_the_neutral_side_is_its_own_in_a_diagram():
    kinds = [dl.Kind("zombie"), dl.Kind("guard")]
    game = dl.Game("G", neutral="Zombies", board=dl.Grid("GZg"), kinds=kinds)
    assert [piece.owner for piece in game.start().pieces()] == ["White", "Zombies", "Black"]
    assert "The colours are: Zombies grey." in game.rulebook().introduction


def test_a_rules_own_argument_called_teams_stays_an_option():
    class Own(dl.Rule):
        teams = dl.Option(2)

    assert dl.Game("G", rules=[Own()]).replace(teams=3).settings["teams"] == 3


def test_a_team_shares_its_secrets():
    class Plans(dl.Rule):
        plan = dl.PlayerVar(7, seen_by="team")

        def offer(self, pos, actions):
            return ["whisper"]

        def resolve(self, pos, action):
            pos.note("whisper", seen_by="team")

    game = dl.Game("G", players=THREE, teams={"Owls": ["Ann", "Cy"]}, rules=[Plans()])
    node = dl.Match(game).root.after("whisper", 1, forced=False)
    for viewer, seen in {"Cy": ["Ann", "Cy"], "Bob": ["Bob"], "spectator": []}.items():
        assert [c["player"] for c in node.state.view(viewer).to_dict()["counters"]] == seen
        assert len(seen_events(node.events, node.state.position(), viewer)) == (viewer == "Cy")
