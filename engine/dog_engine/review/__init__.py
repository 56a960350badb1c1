"""The coach's analysis of a game: chances, a grade for each decision, and everyone's luck."""

from dog_engine.review.grading import Decision, Grade, grade_attempt
from dog_engine.review.whole_game import Chance, Review, SeatReport, review

__all__ = ["Chance", "Decision", "Grade", "Review", "SeatReport", "grade_attempt", "review"]
