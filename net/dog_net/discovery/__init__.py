"""Announcing and finding tables on the local network."""

from dog_net.discovery.browse import FoundTable, announce, browse, confirm, find_tables, locate

__all__ = ["FoundTable", "announce", "browse", "confirm", "find_tables", "locate"]
