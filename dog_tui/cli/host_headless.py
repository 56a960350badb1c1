"""`dog-tui host --headless`: a table with no screen and no seat."""

from argparse import Namespace
from functools import partial

from dog_tui.cli.run_unattended import Log, run_unattended
from dog_tui.launch.api import StartMode
from dog_tui.launch.invitation_text import directions
from dog_tui.launch.local import LocalLauncher
from dog_tui.launch.options import LaunchOptions


def run_headless(args: Namespace, options: LaunchOptions, mode: StartMode) -> int:
    return run_unattended(args, options, partial(_keep_table, mode=mode, once=args.once))


async def _keep_table(launcher: LocalLauncher, mode: StartMode, once: bool) -> None:
    handle = await (launcher.resume() if mode is StartMode.RESUME else launcher.host())
    assert handle.invitation is not None
    invitation = directions(launcher.catalog, handle.invitation, logged=True)
    print("\n".join(text for text, _ in invitation), flush=True)
    log = Log(handle.client.table, launcher.catalog)
    async for event in handle.client:
        if log.tell(event):
            log.name_winners()
            if once:
                return
