"""Bots: a `SeatView` and a source of chance in, an action out.

They see nothing but the view, and budget their work by count, so a seed repeats a choice.
"""

from dog_engine.bots.hint_reasons import Advice, Aim, Motive
from dog_engine.bots.levels import Level, advise, choose

__all__ = ["Advice", "Aim", "Level", "Motive", "advise", "choose"]
