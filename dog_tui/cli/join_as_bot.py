"""`dog-tui join --bot`: a bot plays a seat for one game."""

import asyncio
from argparse import Namespace
from contextlib import aclosing, closing, suppress
from functools import partial
from random import Random

from dog_engine.bots import Level, choose
from dog_net.client import Client
from dog_net.client.events import Link, LinkState
from dog_net.discovery import FoundTable
from dog_net.protocol.codes import Cause, Permission
from dog_net.protocol.requests import Rematch
from dog_net.worker.process import WorkerProcess
from dog_tui.cli.run_unattended import Log, run_unattended
from dog_tui.flows.launcher import Launcher
from dog_tui.flows.options import LaunchOptions
from dog_tui.session.table_handle import LaunchError
from dog_tui.story.words.notices import news_lines

_LOOK_FOR = 10.0  # Scripts start a host and its guests together.


def run_bot(args: Namespace, options: LaunchOptions) -> int:
    level = Level(args.bot)
    if not hasattr(args, "name"):
        args.name = level.capitalize()
    return run_unattended(args, options, partial(_play_seat, address=args.address, level=level))


async def _play_seat(launcher: Launcher, address: str | None, level: Level) -> None:
    catalog = launcher.catalog
    handle = await launcher.join(
        address or await _only_table(launcher),
        on_waiting=lambda: print(catalog("launch.headless.waiting"), flush=True),
    )
    client, log = handle.client, Log(handle.client.table, catalog)
    with closing(WorkerProcess()) as worker:
        async for event in client:
            if isinstance(event, Link) and event.state is LinkState.CLOSED:
                if event.cause is not Cause.LEFT:
                    raise LaunchError(news_lines(catalog, log.seating, event)[0].text)
                return
            if log.tell(event):
                if not log.came_after_the_end:
                    log.name_winners()
                    return
                print(catalog("launch.headless.next_game"), flush=True)
            if not client.in_flight:
                await _do_my_part(client, log, worker, level)


async def _do_my_part(client: Client, log: Log, worker: WorkerProcess, level: Level) -> None:
    view, may = client.view, client.table.may
    if view and view.seat in view.waiting_for and Permission.ACT in may:
        client.act(await worker.run(choose, level, view, Random()), view.decision)
    elif (
        log.came_after_the_end and client.table.game == log.table.game and Permission.REMATCH in may
    ):
        client.send(Rematch())


async def _only_table(launcher: Launcher) -> FoundTable:
    tables = await launcher.find_tables()
    if not tables:
        with suppress(TimeoutError):
            async with aclosing(launcher.browse()) as changes, asyncio.timeout(_LOOK_FOR):
                while not tables:
                    tables = await anext(changes)
    if not tables:
        raise LaunchError(launcher.catalog("launch.no_table"))
    if len(tables) > 1:
        listed = ", ".join(f"{table.addresses[0]} ({table.name})" for table in tables)
        raise LaunchError(launcher.catalog("launch.several_tables", tables=listed))
    return tables[0]
