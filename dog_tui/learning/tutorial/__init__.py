"""`dog-tui learn`: a story in short chapters, each played at a real table with a set deal."""

from dog_tui.learning.tutorial.coach import Coach
from dog_tui.learning.tutorial.runner import Tutorial

__all__ = ["Coach", "Tutorial"]
