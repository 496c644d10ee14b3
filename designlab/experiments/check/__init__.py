"""Checking a designer's rules for mistakes and for cost."""
