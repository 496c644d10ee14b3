"""A wrong type gets an error that names the argument and what it takes, compiled or not."""

import inspect
import pickle
import re
from fractions import Fraction

import pytest

import designlab as dl

CLASSES = [getattr(dl.rules, name) for name in dl.rules.__all__]
CLASSES += [dl.Kind, dl.Grid, dl.Roll, dl.Choice]
CLASSES += [dl.GameVar, dl.PlayerVar, dl.SquareVar, dl.PieceVar]
REQUIRED = {
    "army": {"pawn": 1},
    "attackers": 2,
    "defenders": 2,
    "kind": "pawn",
    "limit": 9,
    "name": "pawn",
    "turns": 9,
    "width": 3,
}
WRONG = [object(), len, [[1], [2], [3]], 1.5, "x", 7, ["x"], {"x": "y"}, None]
# What an argument takes out of WRONG, besides the type of its default or of its REQUIRED value.
ALSO_RIGHT = {
    "art": [str],
    "choices": [str, list, dict],
    "control": [int, float],
    "die": [int],
    "files": [str],
    "formations": [dict],
    "height": [int],
    "hit_points": [int],
    "holes": [type(None)],
    "initial": [str, type(None)],
    "kind": [str],
    "only": [str, list, dict],
    "options": [int, list, dict],
    "outcomes": [int, list, dict],
    "promotes_to": [str, list, dict],
    "reach": [int],
    "width": [str],
}


def parameters(cls):
    return {} if cls.__init__ is dl.Rule.__init__ else inspect.signature(cls).parameters


@pytest.mark.parametrize(
    ("cls", "name"),
    # A roll's outcomes may be anything, so its nominal one may be too.
    [(cls, name) for cls in CLASSES for name in parameters(cls) if name != "nominal"],
)
def test_a_wrong_type_names_the_argument_and_what_it_takes(cls, name):
    usual = {
        n: REQUIRED[n] if p.default is p.empty else p.default for n, p in parameters(cls).items()
    }
    needed = {n: usual[n] for n, p in parameters(cls).items() if p.default is p.empty}
    cls(**needed)
    right = [type(usual[name]), *ALSO_RIGHT.get(name, [])]
    for value in WRONG:
        if type(value) not in right or value is WRONG[2]:
            with pytest.raises(dl.DesignLabError) as caught:
                cls(**needed | {name: value})
            wrong = "takes |has |'x' has |cannot have |cannot be .* (Choose from|Did you mean) "
            said = rf"\b{name}(: .* must be | ({wrong}))"
            assert re.search(said, str(caught.value)), value


def push_your_luck(bust):
    rule = dl.rules.PushYourLuck(target=30, die=[1, 2, 3], bust=bust)
    return dl.Game("Dare", rules=[rule])


@pytest.mark.parametrize(("bust", "faces"), [(1, 1), ([1], 1), ([1, 2], 2), ((2, 1), 2)])
def test_each_busting_face_busts(bust, faces, tmp_path):
    game = push_your_luck(bust)
    (chance,) = (
        c for label, c in dl.odds(game.start().play("roll")).events.items() if "Bust" in label
    )
    assert chance == Fraction(faces, 3)
    assert pickle.loads(pickle.dumps(game)) == game
    dl.save(dl.Match(game), tmp_path / "dare.json")
    assert dl.load(tmp_path / "dare.json", game).game == game


def test_the_rulebook_lists_the_busting_faces():
    assert "A 1 or 2 loses that total" in push_your_luck([1, 2]).rules[0].describe()


def test_a_die_that_cannot_be_added_up_is_refused_at_once():
    with pytest.raises(dl.BadOption, match="die takes a die of whole numbers"):
        dl.rules.PushYourLuck(die=["skull", 2, 3])


def test_one_choice_is_a_word_and_not_its_letters():
    assert dl.GameVar(choices="calm").choices == ("calm",)
