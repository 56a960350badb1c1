"""Moves in words and in shorthand."""
