"""The client of a table that runs in this process or across the network."""

from dog_net.client.client import Client

__all__ = ["Client"]
