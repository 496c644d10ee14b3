"""Whatever a game's parts are called and its variables hold, its text reads back."""

import pickle

import pytest
from hypothesis import given, settings, strategies as st

import designlab as dl

ODD = [
    *["1", "2", "-1", "+1", "01", "none", "None", "True", "yes", "a1", "A1", "#", "#1", "#none"],
    *["", " ", "a b", "a+b", "a,b", "a:b", "a=b", "Jr,", '"q"', "boys'", "'tis", "50%", "%41"],
    *["Ann", "ann", "A nn", "×", "a–b", "Zoë", "ß", "ss", "move", "end", "Start", "a/", "a\nb"],
]
NAMES = ["score", "Score", "SCORE", "turn", "Turn", "next", "Result", "größe", "gold of Ann"]
NAMES += ["en_passant", "quiet_turns", "castling", "score_2", "frozen"]
words = st.sampled_from(ODD) | st.text(st.characters(exclude_categories=["Cs"]), max_size=3)
variables = st.tuples(
    st.sampled_from(NAMES),
    st.sampled_from([dl.GameVar, dl.PlayerVar, dl.SquareVar, dl.PieceVar]),
    st.sampled_from([0, 1, True, False, None, "a1"]) | words,
    st.lists(words, max_size=4),
)


class Scribble(dl.Rule):
    """Writes any value anywhere, with odd rolls, side decisions and endings between."""

    def __init__(self, declared, word):
        self.declared, self.word = declared, word
        for name, sort, initial, choices in declared:
            setattr(self, name, sort(initial, choices=choices))
        self.luck = dl.Roll(f"{word}.", [(1, 2), (2, "a b"), f"{word}'", 0, None])
        self.ask = dl.Choice(f"ask{word}", ["it's'", "a,b"])

    def offer(self, pos, actions):
        return [dl.Action("write", value=number) for number in range(12)]

    def resolve(self, pos, action):
        if action.name != "write":
            return
        number = action.value
        for name, (sort, choices) in {d[0]: (d[1], d[3]) for d in self.declared}.items():
            values = [*choices, 1, None, True, pos.squares[0], *pos.players, -1, 2, 10**15, 0]
            keys = {dl.PlayerVar: pos.players, dl.SquareVar: pos.squares[:3]}
            keys[dl.PieceVar] = pos.pieces()[:3]
            for index, key in enumerate(keys.get(sort, [None])):
                where = pos if key is None else (pos, key)
                getattr(self, name)[where] = values[(number + index) % len(values)]
        if number in (1, 2):
            pos.roll(self.luck), pos.roll(self.luck)
        if number in (3, 4):
            pos.push(self.ask, pos.players[-number % len(pos.players)])
        if number == 11:
            pos.end(pos.players[-1], self.word)


@st.composite
def games(draw):
    rules = [Scribble(draw(st.lists(variables, min_size=1, max_size=4)), draw(words))]
    base = draw(st.sampled_from([None, None, None, dl.games.bomb_drop, dl.games.los_alamos]))
    if base:
        return base().with_rules(*rules)
    is_name = lambda word: word and "=" not in word  # noqa: E731
    players = draw(st.lists(words.filter(is_name), min_size=1, max_size=3, unique=True))
    letters = "".join(draw(st.permutations("Xx×–\"',:%#♞"))[:3])
    kind = dl.Kind(draw(words.filter(str.strip)), letters)
    board = dl.Grid(f"{letters[0]}./.{letters[len(players) - 1]}")
    return dl.Game("Odd", players=players, board=board, kinds=[kind], rules=rules)


@settings(max_examples=100)
@given(games(), st.lists(st.integers(0, 11), min_size=3, max_size=6))
def test_any_position_reads_back_from_its_text(game, picks):
    state = game.start()
    for pick in picks:
        if not (actions := state.actions()):
            break
        actions = [action for action in actions if action.name == "write"] or actions
        state = state.play(actions[pick % len(actions)])
        again = game.position(state.text())
        assert (again, again.turn, again.text()) == (state, state.turn, state.text())


class Mood(dl.Rule):
    mood = dl.GameVar(choices=["1", "none", "#2", "it's", "a b"])


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ("mood=1", "1"),
        ("mood=#1", 1),
        ("mood=2", 2),
        ("mood=none", "none"),
        ("mood=None", "none"),
        ("mood=#None", None),
        ("mood=%232", "#2"),  # As the first release wrote it.
        ("mood=#2", "#2"),
        ("MOOD = it's", "it's"),
        ("mood=a+b", "a b"),
    ],
)
def test_a_word_comes_before_the_number_or_constant_that_it_spells(typed, value):
    game = dl.Game("Moody", rules=[Mood(), dl.rules.NoActionDraws()])
    assert game.position(f"w {typed}").variable("mood") == value


def test_a_variable_is_not_taken_for_another_games_that_differs_in_case():
    class Tally(dl.Rule):
        Score = dl.PlayerVar()

    game = dl.games.bomb_drop().with_rules(Tally())
    state = game.position("4k3/8/8/8/8/8/P7/4K3 w - - 0 1 score=White:2 Score=White:7")
    assert (state.variable("score", "White"), state.variable("Score", "White")) == (2, 7)
    assert dl.Match(state).rerun(dl.games.bomb_drop()).state.variable("score", "White") == 2


class Poison(dl.Rule):
    dose = dl.PieceVar()

    def start_turn(self, pos):
        for piece in pos.pieces():
            self.dose[pos, piece] += 1
            if self.dose[pos, piece] == 2:
                pos.remove(piece)


def test_a_position_has_a_text_though_its_turn_could_not_begin_twice():
    state = dl.games.hexapawn().with_rules(Poison()).start()
    assert state.game.position(state.text()) == pickle.loads(pickle.dumps(state)) == state
