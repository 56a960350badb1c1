"""Positions to try: puzzles, and the mistakes that a review has found in my own games."""

from dog_tui.learning.practice.exercise import Exercise, ExerciseOutcome, exercise_from
from dog_tui.learning.practice.progress import remember_mistakes

__all__ = ["Exercise", "ExerciseOutcome", "exercise_from", "remember_mistakes"]
