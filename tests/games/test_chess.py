"""Chess against published counts and against python-chess."""

import random

import chess
import pytest

import designlab as dl

GAME = dl.games.chess()
KIWIPETE = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -"
PERFT = {
    chess.STARTING_FEN: [20, 400, 8_902, 197_281, 4_865_609, 119_060_324],
    KIWIPETE: [48, 2_039, 97_862, 4_085_603],
}
REASONS = {
    chess.Termination.CHECKMATE: "checkmate",
    chess.Termination.STALEMATE: "stalemate",
    chess.Termination.INSUFFICIENT_MATERIAL: "insufficient material",
    chess.Termination.SEVENTYFIVE_MOVES: "seventy-five moves",
    chess.Termination.FIVEFOLD_REPETITION: "fivefold repetition",
}


def played(moves, game=GAME, fen=None):
    state = game.start() if fen is None else game.position(fen)
    for move in moves.split():
        state = state.play(move)
    return state


def check_perft(fen, counts, most):
    state = GAME.position(fen)
    wanted = [count for count in counts if count <= most]
    assert [dl.perft(state, depth + 1) for depth in range(len(wanted))] == wanted, fen


@pytest.mark.parametrize("fen", PERFT)
def test_shallow_perft_matches_the_published_counts(fen):
    check_perft(fen, PERFT[fen], 10_000)


@pytest.mark.slow
@pytest.mark.parametrize("fen", PERFT)
def test_deep_perft_matches_the_published_counts(fen):
    check_perft(fen, PERFT[fen], 120_000_000 if dl.COMPILED else 200_000)


@pytest.mark.slow
def test_perft_matches_the_public_suite(shared_data):
    lines = (shared_data / "perft.epd").read_text(encoding="utf-8").strip().splitlines()
    assert len(lines) > 100
    for line in lines:
        fen, *fields = line.split(";")
        counts = {int(depth[1:]): int(count) for depth, count in map(str.split, fields)}
        state = GAME.position(fen)
        for depth, count in counts.items():
            if count <= (1_000_000 if dl.COMPILED else 3_000):
                assert dl.perft(state, depth) == count, (fen, depth)


def play_beside_python_chess(seed):
    """Every turn's moves, played SAN and end are compared; each 16th, the FEN and all SAN too."""
    rng, board, state = random.Random(seed), chess.Board(), GAME.start()
    while (outcome := board.outcome()) is None:
        assert state.outcome is None, board.fen()
        ours = {action.uci(): action for action in state.actions()}
        theirs = {move.uci(): move for move in board.legal_moves}
        assert ours.keys() == theirs.keys(), board.fen()
        uci = rng.choice(sorted(ours))
        if (board.ply() + seed) % 16 == 0 or board.ep_square is not None:
            assert state.text() == board.fen()
        if (board.ply() + seed) % 64 == 0:
            assert GAME.position(board.fen()) == state
            assert state.action(board.san(theirs[uci])) == ours[uci]
            assert {str(a) for a in ours.values()} == {board.san(m) for m in theirs.values()}
        assert str(ours[uci]) == board.san_and_push(theirs[uci]), board.fen()
        state = state.play(ours[uci])
    assert state.text() == board.fen()
    assert state.outcome.winner == {None: None, True: "White", False: "Black"}[outcome.winner]
    # A position can be both stalemate and dead, and either reason is true.
    both = board.is_stalemate() and board.is_insufficient_material()
    assert state.outcome.reason == REASONS[outcome.termination] or both
    return state.outcome.reason


def test_two_random_games_agree_with_python_chess():
    assert {play_beside_python_chess(seed) for seed in range(2)} <= set(REASONS.values())


@pytest.mark.slow
@pytest.mark.parametrize("games", [60, pytest.param(2000, marks=pytest.mark.long)])
def test_many_random_games_agree_with_python_chess(games):
    reasons = {play_beside_python_chess(seed) for seed in range(games)}
    assert reasons >= {"checkmate", "insufficient material", "seventy-five moves"}


@pytest.mark.parametrize(
    ("claim", "times", "reason"),
    [(False, 5, "fivefold repetition"), (True, 3, "threefold repetition")],
)
def test_repetition_draws_on_the_stated_count(claim, times, reason):
    almost = played(
        "Nf3 Nf6 Ng1 Ng8 " * (times - 2) + "Nf3 Nf6 Ng1", GAME.replace(claim_draws=claim)
    )
    assert almost.outcome is None
    assert almost.play("Ng8").outcome == dl.Outcome(None, reason)


def test_a_lost_castling_right_makes_another_position():
    game = dl.games.chess(claim_draws=True)
    assert played("Nf3 Nf6 " + "Rg1 Rg8 Rh1 Rh8 " * 2, game).outcome is None


@pytest.mark.parametrize(
    ("claim", "limit", "reason"), [(False, 150, "seventy-five moves"), (True, 100, "fifty moves")]
)
def test_quiet_moves_draw_unless_the_last_one_mates(claim, limit, reason):
    state = dl.games.chess(claim_draws=claim).position(f"k7/8/1K6/8/8/8/8/7R w - - {limit - 1} 90")
    assert state.play("Rh2").outcome == dl.Outcome(None, reason)
    assert state.play("Rh8#").outcome == dl.Outcome("White", "checkmate")


def test_a_pinned_en_passant_capture_leaves_no_square_in_the_fen():
    state = played("c5", fen="4k3/2p5/8/KP5r/8/8/8/8 b - - 0 1")
    assert state.text() == "4k3/8/8/KPp4r/8/8/8/8 w - - 0 2"


def test_a_position_with_an_impossible_check_plays_and_the_king_is_safe():
    state = GAME.position("4k3/8/8/8/8/8/4R3/4K3 w - - 0 1")
    assert state.play("Re3").actor == "Black"
    with pytest.raises(dl.IllegalAction, match="never captured"):
        state.play("Rxe8")
