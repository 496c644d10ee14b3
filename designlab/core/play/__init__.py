"""Playing a game: states, matches, reruns and clocks."""
