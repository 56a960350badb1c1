"""Bots: a `SeatView` and a random generator in, an action out.

They see nothing but the view, and budget their work by count, so a seed repeats a choice.
"""

from dog_engine.bots.advice import Advice, Explanation, HintReason
from dog_engine.bots.levels import Level, advise, choose

__all__ = ["Advice", "Explanation", "HintReason", "Level", "advise", "choose"]
