"""Running rules on a position: actions, steps, variables and turns. Most of it is compiled."""
