"""Who plays with whom, in what order, and how a game ends for each of them."""
