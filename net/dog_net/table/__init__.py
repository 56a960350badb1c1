"""A table: who sits where, what each may do, and the game they play.

It has no sockets, no disk and no clock. Requests and the time go in; save records and
addressed messages come out.
"""

from dog_net.table.people import Credentials, Origin, Source
from dog_net.table.play import BotTurn
from dog_net.table.state import Setup
from dog_net.table.table import Table, TableOutput

__all__ = ["BotTurn", "Credentials", "Origin", "Setup", "Source", "Table", "TableOutput"]
