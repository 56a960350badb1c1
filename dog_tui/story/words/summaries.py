"""What a list says of each table on the network, and of each saved or finished game."""

from __future__ import annotations

from contextlib import suppress
from datetime import datetime
from typing import TYPE_CHECKING

from dog_net.protocol.codes import Stage
from dog_net.storage.finished_games import KeptGame
from dog_net.storage.saved_games import SavedGame
from dog_tui.language.catalog import Catalog

if TYPE_CHECKING:
    from dog_net.client.seat_tokens import RememberedTable
    from dog_net.discovery import FoundTable


def table_facts(catalog: Catalog, table: FoundTable) -> list[str]:
    if table.mismatch:
        return [catalog("launch.tables.other_version", version=table.version)]
    facts = [
        catalog(f"launch.tables.{table.stage}"),
        catalog("launch.tables.people", count=table.people, seats=table.seats),
    ]
    return [*facts, catalog("launch.tables.private")] if table.locked else facts


def when(moment: datetime) -> str:
    with suppress(OverflowError, OSError, ValueError):  # The calendar's ends have no local time.
        moment = moment.astimezone()
    return moment.replace(tzinfo=None).isoformat(" ", "minutes")


def save_kind(save: SavedGame) -> str:
    return "running" if save.in_use else "solo" if save.solo else "hosted"


def save_summary(catalog: Catalog, save: SavedGame) -> str:
    kind, names = catalog(f"launch.saves.{save_kind(save)}"), catalog.listing(list(save.names))
    if save.stage is not Stage.PLAYING:
        stage = catalog(f"launch.tables.{save.stage}")
        return catalog("company.saved_table", kind=kind, stage=stage, names=names)
    return catalog("launch.saves.summary", kind=kind, round=save.round, names=names)


def guest_table_summary(catalog: Catalog, table: RememberedTable) -> str:
    name = table.name or catalog("company.unnamed_table")
    return catalog("company.guest_table", table=name, names=catalog.listing(list(table.names)))


def winners_of(catalog: Catalog, game: KeptGame) -> str:
    return catalog.listing([game.names[seat] for seat in game.winners])


def game_summary(catalog: Catalog, game: KeptGame) -> str:
    others = catalog.listing([n for seat, n in enumerate(game.names) if seat not in game.winners])
    return catalog("launch.game_summary", winners=winners_of(catalog, game), others=others)
