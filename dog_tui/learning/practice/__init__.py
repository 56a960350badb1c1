"""Positions to try: puzzles, and the mistakes that a review has found in my own games."""
