"""`dog-tui list`."""

import asyncio
import sys
from argparse import ArgumentParser, Namespace
from contextlib import aclosing, suppress

from dog_net.discovery import browse
from dog_net.protocol import event_loop
from dog_tui.cli.options import add_language_option
from dog_tui.cli.settings_options import catalog_from
from dog_tui.language.catalog import Catalog
from dog_tui.story.words.found_tables import table_facts

_LISTEN_FOR = 2.0


def add_arguments(parser: ArgumentParser) -> None:
    add_language_option(parser)


def run(args: Namespace) -> int:
    catalog = catalog_from(args)
    if not event_loop.run(_print_as_found(catalog)):
        print(catalog("launch.no_table"), file=sys.stderr)
    return 0


async def _print_as_found(catalog: Catalog) -> int:
    printed: set[str] = set()
    with suppress(TimeoutError):
        async with aclosing(browse()) as changes, asyncio.timeout(_LISTEN_FOR):
            async for tables in changes:
                for table in tables:
                    if table.id not in printed:
                        printed.add(table.id)
                        facts = ", ".join(table_facts(catalog, table))
                        print(f"{table.addresses[0]!s:<22} {table.name}  ({facts})", flush=True)
    return len(printed)
