"""The rules of Dog as pure values and functions.

The names here are the public surface, described in docs/python.md. The modules may change.
"""

from dog_engine.actions import Action, Fold, Give, Play
from dog_engine.bots import Level, choose
from dog_engine.cards import Card
from dog_engine.illegal_move import IllegalMove
from dog_engine.notation import NotationError, action_text, parse_action, position_text
from dog_engine.record import Acted
from dog_engine.selfplay import play_game
from dog_engine.variant import HouseRule, Rules, Teams
from dog_engine.view import SeatView, board_after, legal_actions

__all__ = [
    "Acted",
    "Action",
    "Card",
    "Fold",
    "Give",
    "HouseRule",
    "IllegalMove",
    "Level",
    "NotationError",
    "Play",
    "Rules",
    "SeatView",
    "Teams",
    "action_text",
    "board_after",
    "choose",
    "legal_actions",
    "parse_action",
    "play_game",
    "position_text",
]
