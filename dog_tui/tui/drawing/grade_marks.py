"""How a grade is marked: the signs of chess, so that colour is never needed."""

from typing import NamedTuple

from dog_engine.review import Grade
from dog_tui.tui.drawing.cell_grid import Span
from dog_tui.tui.style.palette import AUTO

_MARKS = {
    Grade.BEST: Span("✓", "homecoming"),
    Grade.GOOD: Span("·", "faint"),
    Grade.INACCURACY: Span("?!", "accent", bold=True),
    Grade.MISTAKE: Span("?", "warning", bold=True),
    Grade.BLUNDER: Span("??", AUTO, "alarm", bold=True),
}


class DecisionAt(NamedTuple):
    """What a click on a mark gives."""

    entry: int


def grade_mark(grade: Grade) -> Span:
    return _MARKS[grade]


def grade_colour(grade: Grade) -> str:
    """For the words beside its mark."""
    return "catch" if grade is Grade.BLUNDER else _MARKS[grade].colour
