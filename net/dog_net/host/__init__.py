"""Running a table: sockets, the clock, the disk and the bots."""

from dog_net.host.host import Host
from dog_net.protocol.listen import ListenOptions
from dog_net.table import Setup
from dog_net.table.save_format import SshSettings

__all__ = ["Host", "ListenOptions", "Setup", "SshSettings"]
