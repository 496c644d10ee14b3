"""Dice, however a designer writes them."""
