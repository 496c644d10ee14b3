"""The features with which a game is changed, studied and saved."""
