"""Bomb Drop against a plain model of its rules on python-chess, under every mix of options."""

import copy
import itertools
import random
from collections import Counter
from fractions import Fraction

import chess
import pytest

import designlab as dl

OPTIONS = {
    "optional_roll": [False, True],
    "friendly_fire": [True, False],
    "queen_hit_points": [None, 1, 2],
    "bomb_points": ["opponent", "roller", "nobody"],
    "claim_draws": [False, True],
    "dice": ["2d8", "2d6", "2d6-centred"],
    "queen_freeze": ["roller", "owner"],
    "mate": ["after_roll", "before_roll"],
    "exposed_king": ["play_on", "roller_wins"],
}
MIXES = [dict(zip(OPTIONS, mix, strict=True)) for mix in itertools.product(*OPTIONS.values())]
LINES = {"2d8": range(8), "2d6": range(6), "2d6-centred": range(1, 7)}
POINTS = {chess.PAWN: 1, chess.KNIGHT: 3, chess.BISHOP: 3, chess.ROOK: 5, chess.QUEEN: 9}
NAMES = {chess.WHITE: "White", chess.BLACK: "Black"}


class Model:
    def __init__(self, options):
        self.options, self.board = options, chess.Board()
        self.frozen, self.hits, self.score, self.seen = set(), Counter(), Counter(), Counter()
        self.exposed = False
        self.begin_turn()

    def begin_turn(self):
        key = (self.board.epd(en_passant="xfen"), *sorted(self.frozen), *sorted(self.hits.items()))
        self.seen[key] += 1
        self.times, self.rolled = self.seen[key], False

    def targets(self):
        lines = LINES[self.options["dice"]]
        return [chess.square(file, rank) for file in lines for rank in lines]

    def after_bomb(self, square):
        twin = copy.copy(self)
        twin.board = self.board.copy(stack=False)
        twin.frozen, twin.hits, twin.score = set(self.frozen), self.hits.copy(), self.score.copy()
        twin.bomb(square)
        return twin

    def bomb(self, square):
        piece, options = self.board.piece_at(square), self.options
        self.rolled = piece is None or piece.piece_type != chess.KING
        if piece is None or not self.rolled:
            return
        own = piece.color == self.board.turn
        harms = options["friendly_fire"] or not own
        if piece.piece_type == chess.QUEEN:
            if harms and options["queen_hit_points"]:
                self.hits[square] += 1
            if self.hits[square] == options["queen_hit_points"]:
                self.remove(square, piece, own)
            elif own or options["queen_freeze"] == "owner":
                self.frozen.add(square)
        elif harms:
            self.remove(square, piece, own)

    def remove(self, square, piece, own):
        board, who = self.board, self.options["bomb_points"]
        before = board.attackers(board.turn, board.king(not board.turn))
        board.remove_piece_at(square)
        board.halfmove_clock = 0
        board.castling_rights &= ~chess.BB_SQUARES[square]
        if board.ep_square is not None and square == board.ep_square + (-8 if board.turn else 8):
            board.ep_square = None
        self.frozen.discard(square)
        del self.hits[square]
        if who == "opponent" or (who == "roller" and not own):
            self.score[not piece.color] += POINTS[piece.piece_type]
        opened = board.attackers(board.turn, board.king(not board.turn)) - before
        self.exposed = bool(opened) and self.options["exposed_king"] == "roller_wins"

    def moves(self):
        """Tried out, since python-chess's shortcuts assume a position that chess reaches."""
        board = self.board
        king, in_check = board.king(board.turn), board.is_check()
        for move in list(board.pseudo_legal_moves):
            if move.from_square in self.frozen or move.to_square == board.king(not board.turn):
                continue
            # Any other move starts on no line from the king, and so cannot expose it.
            in_line = move.from_square == king or chess.ray(king, move.from_square)
            safe = True
            if in_check or in_line or move.to_square == board.ep_square:
                board.push(move)
                safe = not board.was_into_check()
                board.pop()
            if safe:
                yield move

    def move(self, move):
        board = self.board
        if board.is_capture(move):
            self.score[board.turn] += POINTS[board.piece_type_at(move.to_square) or chess.PAWN]
        self.frozen -= {move.to_square, *chess.SquareSet(board.occupied_co[board.turn])}
        del self.hits[move.to_square]
        if move.from_square in self.hits:
            self.hits[move.to_square] = self.hits.pop(move.from_square)
        board.push(move)
        self.begin_turn()

    def endings(self):
        """Every outcome that applies. Two draws may fall together."""
        board, claim = self.board, self.options["claim_draws"]
        if self.exposed:
            return [dl.Outcome(NAMES[board.turn], "exposed king")]
        stuck, found = not any(self.moves()), []
        if stuck and board.is_check() and (self.rolled or self.options["mate"] == "before_roll"):
            return [dl.Outcome(NAMES[not board.turn], "checkmate")]
        if stuck and self.rolled:
            found.append("stalemate")
        if board.is_insufficient_material():
            found.append("insufficient material")
        if not stuck and board.halfmove_clock >= (100 if claim else 150):
            found.append("fifty moves" if claim else "seventy-five moves")
        if self.times >= (3 if claim else 5):
            found.append("threefold repetition" if claim else "fivefold repetition")
        return [dl.Outcome(None, reason) for reason in found]


def turns_beside_the_model(options, seed):
    """Play a random game in both, checking every step. Yield both at the start of each turn."""
    rng, model, state = random.Random(seed), Model(options), dl.games.bomb_drop(**options).start()
    while True:
        endings = model.endings()
        assert state.outcome in (endings or [None]), state.text()
        assert [state.variable("score", NAMES[c]) for c in NAMES] == [model.score[c] for c in NAMES]
        if endings:
            return
        if model.rolled:
            ours = {action.uci(): action for action in state.actions()}
            assert sorted(ours) == sorted(move.uci() for move in model.moves()), state.text()
            uci = rng.choice(sorted(ours))
            state = state.play(ours[uci])
            model.move(chess.Move.from_uci(uci))
            continue
        yield model, state
        if options["optional_roll"]:
            model.rolled = rng.random() < 0.3
            state = state.play("skip" if model.rolled else "roll")
        while not model.rolled:
            # Queens are aimed at, or their rules would hardly come up.
            queens = [s for s in model.targets() if model.board.queens & chess.BB_SQUARES[s]]
            square = rng.choice(queens if queens and rng.random() < 0.1 else model.targets())
            model.bomb(square)
            state = state.play(f"bomb {chess.square_name(square)}")


def check_odds(model, state):
    board, kings = model.board, chess.SquareSet(model.board.kings)
    landings = [square for square in model.targets() if square not in kings]
    share = Fraction(1, len(landings))
    events, loss, ends = Counter(), dict.fromkeys(NAMES.values(), 0), 0
    misses = [square for square in landings if board.piece_at(square) is None]
    if misses:
        # They all leave the same position.
        events["Miss"] = share * len(misses)
        ends += events["Miss"] * bool(model.after_bomb(misses[0]).endings())
    for square in set(landings) - set(misses):
        after, piece = model.after_bomb(square), board.piece_at(square)
        ends += share * bool(after.endings())
        if after.board.piece_at(square) is None:
            events[f"{NAMES[piece.color]} loses a piece"] += share
            loss[NAMES[piece.color]] += share * POINTS[piece.piece_type]
    odds = dl.odds(state)
    assert odds.squares == {chess.square_name(square): share for square in landings}
    assert {k: v for k, v in odds.events.items() if k == "Miss" or "loses" in k} == events
    assert sum(odds.events.values()) == 1
    assert odds.expected_loss == loss
    assert odds.chance(lambda after: after.outcome is not None) == ends, state.text()


def check_whole_game(options, seed):
    for model, state in turns_beside_the_model(options, seed):
        if (state.turn + seed) % 8 == 0 or model.board.ep_square is not None:
            text = state.text()
            assert text.split()[:6] == model.board.fen(en_passant="xfen").split()
            assert state.game.position(text) == state


@pytest.mark.parametrize("number", [0, len(MIXES) - 1])
def test_a_game_and_its_odds_agree_with_the_model(number):
    check_whole_game(MIXES[number], number)
    check_odds(*next(itertools.islice(turns_beside_the_model(MIXES[number], 1), 12, None)))


@pytest.mark.slow
@pytest.mark.parametrize("games", [20, pytest.param(300, marks=pytest.mark.long)])
def test_whole_games_agree_with_the_model(games):
    for seed, options in enumerate(random.Random(1).sample(MIXES, games)):
        check_whole_game(options, seed)


@pytest.mark.slow
@pytest.mark.parametrize("every", [41, pytest.param(1, marks=pytest.mark.long)])
def test_odds_agree_with_a_count_for_mixes_of_options(every):
    for seed, options in enumerate(MIXES[::every]):
        # A game that ends before the chosen turn is played again with other moves.
        for attempt in itertools.count(seed * 100):
            turns = itertools.islice(turns_beside_the_model(options, attempt), seed % 40, None)
            if (found := next(turns, None)) is not None:
                check_odds(*found)
                break
