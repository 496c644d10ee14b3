"""The other libraries' side of each job, each written as its own manual would have it."""

from __future__ import annotations

import random

from harness import Sample, rate


def open_spiel_turns() -> Sample:
    import pyspiel

    game = pyspiel.load_game("chess")

    def play(seed: int) -> int:
        choice, state = random.Random(seed).choice, game.new_initial_state()
        while not state.is_terminal():
            state.apply_action(choice(state.legal_actions()))
        return state.move_number()

    return rate(play)


def open_spiel_games(name: str, games: int = 100) -> Sample:
    """Seeding takes as long as a hand of poker, so games share it. Its deals are all uniform."""
    import pyspiel

    game = pyspiel.load_game(name)

    def play(seed: int) -> int:
        choice = random.Random(seed).choice
        for _ in range(games):
            state = game.new_initial_state()
            while not state.is_terminal():
                state.apply_action(choice(state.legal_actions()))
        return games

    return rate(play)


def python_chess_turns() -> Sample:
    import chess

    def play(seed: int) -> int:
        choice, board = random.Random(seed).choice, chess.Board()
        while moves := list(board.legal_moves):
            board.push(choice(moves))
            is_claimed = board.halfmove_clock >= 100 or board.is_repetition(3)
            if is_claimed or board.is_insufficient_material():
                break
        return len(board.move_stack)

    return rate(play)


def bulletchess_turns() -> Sample:
    import bulletchess

    def play(seed: int) -> int:
        choice, board, turns = random.Random(seed).choice, bulletchess.Board(), 0
        while board not in bulletchess.DRAW and (moves := board.legal_moves()):
            board.apply(choice(moves))
            turns += 1
        return turns

    return rate(play)


def open_spiel_perft(fens: tuple[str, ...], depth: int) -> Sample:
    import pyspiel

    def count(state, depth: int) -> int:
        actions = state.legal_actions()
        if depth == 1:
            return len(actions)
        return sum(count(state.child(action), depth - 1) for action in actions)

    game = pyspiel.load_game("chess")
    return rate(lambda _: sum(count(game.new_initial_state(fen), depth) for fen in fens))


def python_chess_perft(fens: tuple[str, ...], depth: int) -> Sample:
    import chess

    def count(board: chess.Board, depth: int) -> int:
        if depth == 1:
            return board.legal_moves.count()
        total = 0
        for move in board.legal_moves:
            board.push(move)
            total += count(board, depth - 1)
            board.pop()
        return total

    return rate(lambda _: sum(count(chess.Board(fen), depth) for fen in fens))


def bulletchess_perft(fens: tuple[str, ...], depth: int) -> Sample:
    from bulletchess.utils import perft_fen

    return rate(lambda _: sum(perft_fen(fen, depth) for fen in fens))


def open_spiel_mcts(name: str, simulations: int) -> Sample:
    import pyspiel

    game = pyspiel.load_game(name)

    def think(seed: int) -> int:
        rollouts = pyspiel.RandomRolloutEvaluator(n_rollouts=1, seed=seed)
        # Its scores run from -1 to 1 and ours from 0 to 1, so this explores as much as ours does.
        bot = pyspiel.MCTSBot(game, rollouts, 2.0, simulations, 1000, True, seed, False)
        bot.step(game.new_initial_state())
        return simulations

    return rate(think)
