"""The rules of Dog as pure values and functions.

The names here are the public surface, described in docs/developers/python.md.
The modules may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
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

_MODULES = (
    "variant",
    "cards",
    "actions",
    "illegal_move",
    "record",
    "view",
    "notation",
    "bots",
    "selfplay",
)

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """Imports a name on first use, so that whoever needs one module need not load the bots."""
        if name in __all__:
            for each in _MODULES:
                if hasattr(module := import_module(f"{__name__}.{each}"), name):
                    return getattr(module, name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
