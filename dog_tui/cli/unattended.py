"""`host --headless` and `join --bot`: nobody at the keyboard, and the story as a log."""

import asyncio
import sys
from argparse import Namespace
from collections.abc import Callable, Coroutine
from contextlib import aclosing, closing, suppress
from functools import partial
from random import Random

from dog_engine.bots import Level, choose
from dog_net.client import Client
from dog_net.client.events import ClientEvent, Link, LinkState
from dog_net.discovery import FoundTable
from dog_net.protocol import event_loop
from dog_net.protocol.codes import Cause, Permission, Stage
from dog_net.protocol.requests import Rematch
from dog_net.protocol.table_state import TableState
from dog_net.worker.process import WorkerProcess
from dog_tui.cli.options import store_from
from dog_tui.cli.signals import handling_signals
from dog_tui.flows.invitation_text import directions
from dog_tui.flows.launcher import Launcher
from dog_tui.flows.options import LaunchOptions
from dog_tui.language.catalog import Catalog
from dog_tui.session.table_follower import TableFollower
from dog_tui.session.table_handle import LaunchError, TableHandle
from dog_tui.settings.model import Verbosity
from dog_tui.story.narrator import winners_line
from dog_tui.story.words.notices import news_lines

_LOOK_FOR = 10.0  # Scripts start a host and its guests together.


class Log(TableFollower):
    """Prints a line for each thing that happens."""

    def __init__(self, table: TableState, catalog: Catalog) -> None:
        super().__init__(table, catalog)
        self.verbosity = Verbosity.BRIEF
        self._last_won = 0

    def tell(self, event: ClientEvent) -> bool:
        """Returns whether this is the first event after a game's end."""
        for line in self.handle(event):
            print(line.text, flush=True)
        if self.table.stage is not Stage.OVER or self.table.game == self._last_won:
            return False
        self._last_won = self.table.game
        return True

    def name_winners(self) -> None:
        assert self.view
        print(winners_line(self.seating, self.view.winners), flush=True)


def _run_unattended(
    args: Namespace,
    options: LaunchOptions,
    work: Callable[[Launcher], Coroutine[None, None, None]],
) -> int:
    store = store_from(args)
    for problem in store.problems:
        print(problem, file=sys.stderr)
    launcher = Launcher(store, options)

    async def working() -> None:
        try:
            await work(launcher)
        finally:
            await launcher.leave()

    with handling_signals(launcher):
        event_loop.run(working())
    return 0


def run_headless(args: Namespace, options: LaunchOptions) -> int:
    return _run_unattended(
        args, options, partial(_keep_table, resumes=args.resume is not None, once=args.once)
    )


async def _keep_table(launcher: Launcher, resumes: bool, once: bool) -> None:
    handle = await (launcher.resume() if resumes else launcher.host())
    assert handle.invitation is not None
    invitation = directions(launcher.catalog, handle.invitation, logged=True)
    print("\n".join(text for text, _ in invitation), flush=True)
    telling = asyncio.create_task(_print_news(handle))
    try:
        await _print_events(handle, launcher.catalog, once)
        await handle.close()
    finally:
        telling.cancel()
        await launcher.leave()
        if kept := await handle.close():
            print(launcher.catalog(f"launch.headless.stopped.{kept}"), flush=True)


async def _print_events(handle: TableHandle, catalog: Catalog, once: bool) -> None:
    log, succession = Log(handle.client.table, catalog), handle.succession
    assert succession is not None
    async for event in handle.client:
        if isinstance(event, Link):
            continue  # It is worded for a guest. What is saved is said at the end.
        if log.tell(event):
            log.name_winners()
            if once:
                await succession.wait_for_guests()
                return


async def _print_news(handle: TableHandle) -> None:
    async for text in handle.news():
        print(text, flush=True)


def run_bot(args: Namespace, options: LaunchOptions) -> int:
    level = Level(args.bot)
    if not hasattr(args, "name"):
        args.name = level.capitalize()
    return _run_unattended(args, options, partial(_play_seat, address=args.address, level=level))


async def _play_seat(launcher: Launcher, address: str | None, level: Level) -> None:
    catalog = launcher.catalog
    knocked = partial(print, catalog("launch.headless.waiting"), flush=True)
    handle: TableHandle | None
    handle = await launcher.join(address or await _only_table(launcher), on_waiting=knocked)
    with closing(WorkerProcess()) as worker:
        while handle:
            await _play_at(handle.client, catalog, worker, level)
            handle = await handle.next_table(knocked)


async def _play_at(client: Client, catalog: Catalog, worker: WorkerProcess, level: Level) -> None:
    log = Log(client.table, catalog)
    async for event in client:
        if isinstance(event, Link) and event.state is LinkState.CLOSED:
            if event.cause not in (Cause.LEFT, Cause.MOVED):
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
