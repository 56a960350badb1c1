"""Running a table: sockets, the clock, the disk and the bots."""

from dog_net.door import Door
from dog_net.host.host import Host
from dog_net.table import Setup

__all__ = ["Door", "Host", "Setup"]
