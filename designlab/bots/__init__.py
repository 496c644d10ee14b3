"""Opponents for any game."""

from designlab.bots.bot import Bot, Greedy, Random
from designlab.bots.choice import BOT_NAMES, choose
from designlab.bots.searchers import MCTS, Search
from designlab.bots.self_taught import SelfTaught

__all__ = ["BOT_NAMES", "MCTS", "Bot", "Greedy", "Random", "Search", "SelfTaught", "choose"]
