"""Scenarios for the catalogue's games. Each function gives a list, ready for `dl.ScenarioTable`."""

from designlab import games
from designlab.analysis.scenarios.scenario import Scenario

__all__ = ["bomb_drop"]


def bomb_drop() -> list[Scenario]:
    """Six positions in which the bomb matters. Expected answers are for the rules as written."""
    game = games.bomb_drop()
    return [
        Scenario("The first roll", game).ask("White loses a piece").ask("Black loses a piece"),
        Scenario("Fool's mate", game, "f3 e5 g4 Qh4+").ask("White escapes mate", expect="2/31"),
        Scenario("Scholar's mate", game, "e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7+").ask(
            "Black escapes mate", expect="1/62"
        ),
        Scenario(
            "The only defender freezes",
            game.position("6k1/8/8/8/8/3Q4/5PPP/r5K1 w - - 0 1"),
            "bomb d3",
        ).ask("Black wins: checkmate", expect=1),
        Scenario(
            "A bomb opens a line to the waiting king",
            game.position("4k3/4p3/8/8/8/8/8/4R1K1 w - - 0 1"),
        )
        .ask("Black is put in check", expect="1/62")
        .ask("The game ends", chance=lambda after: after.outcome is not None),
        Scenario(
            "Castling after a rook is bombed",
            game.position("r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1"),
            "bomb h1, O-O-O",
        ).ask("White's rooks", value=lambda state: len(state.pieces("White", "rook")), expect=1),
    ]
