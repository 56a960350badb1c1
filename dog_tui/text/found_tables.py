"""What is said of a table that was found on the network."""

from __future__ import annotations

from typing import TYPE_CHECKING

from dog_tui.i18n.catalog import Catalog

if TYPE_CHECKING:
    from dog_net.discovery import FoundTable


def table_facts(words: Catalog, table: FoundTable) -> list[str]:
    if table.mismatch:
        return [words("launch.tables.other_version", version=table.version)]
    facts = [
        words(f"launch.tables.{table.stage}"),
        words("launch.tables.people", count=table.people, seats=table.seats),
    ]
    return [*facts, words("launch.tables.private")] if table.locked else facts
