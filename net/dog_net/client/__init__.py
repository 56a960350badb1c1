"""Being at a table, whether it runs in this process or across the network."""

from dog_net.client.client import Client

__all__ = ["Client"]
