"""What it means for one player to lose, which depends on who else is playing."""

from designlab.core.game.game import Game


def is_duel(game: Game) -> bool:
    """Whether one player's loss is the other's win, so that nobody need be eliminated."""
    return len(game.players) == 2 and all(len(team) == 1 for team in game.teams.values())


def losing_in_words(game: Game, alone: str) -> str:
    """What follows "A player who ..." in the rulebook. `alone` is for when that ends the game."""
    if is_duel(game) or len(game.players) == 1:
        return alone
    if any(len(team) == len(game.players) for team in game.teams.values()):
        return "is out, and the rest play on. If all are out, the team loses"
    last = "side with a player" if game.teams else "player"
    return f"is out, and the rest play on. The last {last} still in wins"
