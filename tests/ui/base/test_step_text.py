import json

import designlab as dl
from designlab.ui.base.step_text import tell


class Ones(dl.Rule):
    """Each turn opens with a die, and a 1 is thrown again."""

    die = dl.Roll("die", "d6")
    total = dl.GameVar()

    def start_turn(self, pos):
        pos.push(self.die)

    def resolve(self, pos, action):
        if action.value == 1:
            pos.note("again", label="Throw again")
            pos.push(self.die)
        else:
            self.total[pos] += action.value
            pos.note("score", label="Scores")


def told(game, *throws):
    match = dl.Match(game)
    for throw in throws:
        match.roll(throw)
    return tell(match.line()[1:], "spectator").results


def test_a_throw_that_was_made_again_is_left_out_whatever_its_rule_calls_it():
    assert told(dl.games.bomb_drop(), "e1", "b8") == ("Black's knight lost",)
    assert told(dl.games.tic_tac_toe().with_rules(Ones()), 1, 4) == ("Scores",)


def test_a_throw_that_waits_to_be_made_again_says_so():
    assert told(dl.games.bomb_drop(), "e1") == ("Reroll",)


def test_a_plural_name_takes_a_bare_apostrophe():
    pawn = dl.Kind("pawn", moves=dl.step("forward"))
    rules = [dl.rules.Movement(), dl.rules.Bomb(dice=([1], [3])), dl.rules.NoActionLoses()]
    game = dl.Game(
        "Raid", players=["Guards", "Smugglers"], board=dl.Grid("pp/2/PP"), kinds=[pawn], rules=rules
    )
    assert told(game, "a3") == ("Smugglers' pawn lost",)


class Home(dl.Rule):
    """A piece that reaches the far rank goes home."""

    def on_move(self, pos, piece, origin):
        if piece.square.rank == 3:
            pos.remove(piece, "home")


def test_a_piece_that_gets_away_is_not_lost():
    kinds = [dl.Kind("hare", "H", moves=[dl.step("forward")])]
    for rule, board, move, words in (
        (dl.rules.Escape("hare"), "H1h/3/3", "escape a3", "hare escapes"),
        (Home(), "2h/H2/3", "a2-a3", "hare leaves the board (home)"),
    ):
        rules = [dl.rules.Movement(), rule, dl.rules.NoActionDraws()]
        match = dl.Match(dl.Game("Run", board=dl.Grid(board), kinds=kinds, rules=rules))
        match.play(move)
        (result,) = tell([match.node], "spectator").results
        assert result.endswith(words)


def test_a_resignation_is_not_spoken_as_a_move():
    table = dl.Table(dl.games.hexapawn())
    table.match.resign()
    shown = json.loads(table._part_position)
    assert (shown["said"], shown["status"]) == ("", "Black wins: resignation")


def test_an_arrow_marks_a_throw_made_again_and_a_comma_one_that_counts():
    class Twice(Ones):
        def start_turn(self, pos):
            pos.push(self.die)
            pos.push(self.die)

        def offer(self, pos, actions):
            return ["pass"]

    match = dl.Match(dl.Game("Twice", rules=[Twice()]))
    for throw in (1, 4, 5):
        match.roll(throw)
    assert tell(match.line()[1:], "spectator").text == "1 → 4, 5"


def test_dice_rolled_in_a_loop_all_count():
    class Handful(dl.Rule):
        die, total = dl.Roll("die", "d6"), dl.GameVar()

        def offer(self, pos, actions):
            return ["throw"]

        def resolve(self, pos, action):
            self.total[pos] += sum(pos.roll(self.die) for _ in range(3))

    match = dl.Match(dl.Game("Handful", rules=[Handful()]))
    match.play("throw")
    for face in (2, 6, 3):
        match.roll(face)
    assert tell(match.line()[2:], "spectator").text == "2, 6, 3"


def test_a_button_that_moves_a_token_leaves_its_own_trace():
    class Walk(dl.Rule):
        walkers = dl.Tokens(start={"1": 1})

        def offer(self, pos, actions):
            return ["walk"]

        def resolve(self, pos, action):
            self.walkers.move(pos, pos.player, "1", "3")

    table = dl.Table(dl.Game("Walk", board=dl.Track(5), rules=[Walk()]))
    table.match.play("walk")
    assert json.loads(table._part_position)["path"] == ["1", "3"]


def test_the_timeline_says_whose_each_sealed_answer_is():
    class Bids(dl.Rule):
        bid = dl.SealedChoice("bid", [1, 2, 3])

        def start_turn(self, pos):
            pos.push(self.bid)

        def resolve(self, pos, action):
            pos.note("sold", label="Cy takes it")

    table = dl.Table(dl.Game("Bids", players=["Ann", "Bob", "Cy"], rules=[Bids()]), seat="Ann")
    for bid in (1, 2, 3):
        table.match.play(f"bid {bid}")
    assert [(s["text"], s["detail"]) for s in json.loads(table._part_timeline)["steps"]] == [
        ("Ann: bid 1", ""),
        ("Bob: (sealed)", ""),
        ("Revealed:", "Ann: bid 1, Bob: bid 2, Cy: bid 3, Cy takes it"),
    ]
