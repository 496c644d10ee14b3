"""`dl.publish`: a game as one web page, in which the real engine and Table run."""
