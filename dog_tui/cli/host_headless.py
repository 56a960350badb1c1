"""`dog-tui host --headless`: a table with no screen and no seat."""

from argparse import Namespace
from functools import partial

from dog_tui.cli.run_unattended import Log, run_unattended
from dog_tui.launch.api import StartMode
from dog_tui.launch.invitation_text import directions
from dog_tui.launch.local import LocalLauncher
from dog_tui.launch.options import LaunchOptions


def run_headless(args: Namespace, wishes: LaunchOptions, way: StartMode) -> int:
    return run_unattended(args, wishes, partial(_keep_table, way=way, once=args.once))


async def _keep_table(launcher: LocalLauncher, way: StartMode, once: bool) -> None:
    visit = await (launcher.resume() if way is StartMode.RESUME else launcher.host())
    assert visit.invitation is not None
    invitation = directions(launcher.words, visit.invitation, logged=True)
    print("\n".join(text for text, _ in invitation), flush=True)
    log = Log(visit.client.table, launcher.words)
    async for news in visit.client:
        if log.tell(news):
            log.name_winners()
            if once:
                return
