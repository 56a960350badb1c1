"""What is said of a table that was found on the network."""

from __future__ import annotations

from typing import TYPE_CHECKING

from dog_tui.language.catalog import Catalog

if TYPE_CHECKING:
    from dog_net.discovery import FoundTable


def table_facts(catalog: Catalog, table: FoundTable) -> list[str]:
    if table.mismatch:
        return [catalog("launch.tables.other_version", version=table.version)]
    facts = [
        catalog(f"launch.tables.{table.stage}"),
        catalog("launch.tables.people", count=table.people, seats=table.seats),
    ]
    return [*facts, catalog("launch.tables.private")] if table.locked else facts
