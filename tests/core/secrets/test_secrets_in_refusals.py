"""Two positions that look the same to a seat refuse every typed move in the same words."""

import random
from collections import defaultdict
from itertools import combinations, product

import pytest

import designlab as dl

SQUARES = [file + rank for rank in "123" for file in "abc"]
KINDS = [
    dl.Kind("tower", "T", moves=[dl.slide("orthogonal")]),
    dl.Kind("guard", "G", moves=[dl.step("orthogonal")]),
]


class Fog(dl.Rule):
    def conceal(self, pos, piece, viewer):
        return "piece" if viewer != piece.owner else None


class Respect(dl.Rule):
    """Its reasons name secrets."""

    ward = dl.GameVar(0, seen_by="nobody")

    def forbid(self, pos, action):
        if action.target.rank == 3 and action.target.file == "a":
            return f"the ward is {self.ward[pos]}" if self.ward[pos] else "it is too far"
        victim = action.victim(pos)
        return victim and f"a {victim.kind} cannot be taken"


def game_with(*rules):
    rules = [dl.rules.Movement(), *rules]
    return dl.Game("Fog", players=["South", "North"], board=dl.Grid(3, 3), kinds=KINDS, rules=rules)


def refusal(state, text):
    try:
        state.action(text)
    except dl.IllegalAction as error:
        return str(error)
    return None


def positions(game, rng):
    for north in combinations(["b2", "c2", "a3", "b3", "c3"], 2):
        for _ in range(3):
            letters = dict(zip(north, rng.choices("tg", k=2), strict=True), a1="T", b1="G")
            rows = ["".join(letters.get(file + rank, ".") for file in "abc") for rank in "321"]
            ward = f" ward={rng.randrange(3)}" if "ward" in game.ruleset.variables else ""
            yield game.position("/".join(rows) + " s" + ward)


@pytest.mark.parametrize(
    "rules",
    [
        [Fog],
        [Fog, Respect],
        [dl.rules.HiddenKinds, Respect],
        [Fog, lambda: dl.rules.RemoteStrike("guard", 1), lambda: dl.rules.Aura("guard", 0)],
    ],
)
def test_a_refusal_depends_only_on_what_the_seat_sees(rules):
    game, pairs = game_with(*(rule() for rule in rules)), list(product(SQUARES, SQUARES[1::2]))
    texts = [f"{a}-{b}" for a, b in pairs] + [f"b1*{b}" for b in SQUARES] + ["a1a3", "b1-b2-b3"]
    alike = defaultdict(list)
    for state in positions(game, random.Random(1)):
        words = [refusal(state, text) for text in texts]
        words += [state.why_not(*pair) for pair in [*pairs, ("a1", "a3"), *zip(SQUARES)]]
        alike[state.view("South"), tuple(state.actions())].append(words)
    assert max(map(len, alike.values())) > 2
    for group in alike.values():
        assert all(words == group[0] for words in group)


def test_an_unseen_piece_is_refused_as_an_empty_square_is():
    state = game_with(Fog()).position("1t1/3/T2 s")
    for square in ("b3", "c3"):
        assert f"there is no piece on {square} that South can see" in refusal(state, f"{square}-b2")


def test_a_reason_is_given_unless_it_hangs_on_a_secret():
    state = game_with(Fog()).position("3/t2/T2 s")
    assert "does not move that way" in refusal(state, "a1-b2")
    assert "depends on something that South cannot see" in refusal(state, "a1-a3")


def test_the_cards_left_to_draw_are_not_named():
    class Draw(dl.Rule):
        gone, card = dl.GameVar(0, seen_by="nobody"), dl.Roll("card")

        def choices(self, pos, step):
            return [card for card in (1, 2, 3) if card != self.gone[pos]]

        def start_turn(self, pos):
            pos.push(self.card)

    game = dl.Game("Draw", players=["Ann", "Bob"], rules=[Draw()])
    states = [game.position(f"a gone={card}") for card in (1, 2, 3)]
    assert all(len({refusal(s, text) for s in states}) == 1 for text in ("card 9", "pass"))


def test_a_withheld_action_may_name_its_square():
    class Closed(dl.Rule):
        def withheld(self, pos):
            return [(dl.Action("dig", "b2"), "the ground is frozen")]

    assert "the ground is frozen" in refusal(game_with(Closed()).position("t2/3/T2 s"), "dig b2")
