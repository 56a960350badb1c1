"""Running a table: sockets, the clock, the disk and the bots."""

from dog_net.host.host import Host
from dog_net.host.rival_hosts import TableMoved
from dog_net.table import Setup
from dog_net.table.save_format import SshSettings
from dog_net.transport.listen import ListenOptions

__all__ = ["Host", "ListenOptions", "Setup", "SshSettings", "TableMoved"]
