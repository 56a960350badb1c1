"""`dog-tui host --headless`: a table with no screen and no seat."""

import asyncio
from argparse import Namespace
from functools import partial

from dog_net.client.events import Link
from dog_tui.cli.run_unattended import Log, run_unattended
from dog_tui.flows.invitation_text import directions
from dog_tui.flows.launcher import Launcher
from dog_tui.flows.options import LaunchOptions
from dog_tui.language.catalog import Catalog
from dog_tui.session.table_handle import TableHandle


def run_headless(args: Namespace, options: LaunchOptions) -> int:
    return run_unattended(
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
