"""The actions that are open to me now, as the rows of each menu at a table."""

from dog_tui.session.menus.lobby import house_rules_menu, lobby_menu
from dog_tui.session.menus.seats import seat_menu, seat_role
from dog_tui.session.menus.table import result_menu, table_menu

__all__ = [
    "house_rules_menu",
    "lobby_menu",
    "result_menu",
    "seat_menu",
    "seat_role",
    "table_menu",
]
