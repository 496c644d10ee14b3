"""The features with which a game is played: its board, dice, cards, seats and odds."""
