"""`dog-tui host --headless`: a table with no screen and no seat."""

from argparse import Namespace
from functools import partial

from dog_tui.cli.run_unattended import Log, run_unattended
from dog_tui.launch.api import Way
from dog_tui.launch.local import HomeLauncher
from dog_tui.launch.options import Wishes
from dog_tui.text.invitation import directions


def run_headless(args: Namespace, wishes: Wishes, way: Way) -> int:
    return run_unattended(args, wishes, partial(_keep_table, way=way, once=args.once))


async def _keep_table(launcher: HomeLauncher, way: Way, once: bool) -> None:
    visit = await (launcher.resume() if way is Way.RESUME else launcher.host())
    assert visit.invitation is not None
    invitation = directions(launcher.words, visit.invitation, logged=True)
    print("\n".join(text for text, _ in invitation), flush=True)
    log = Log(visit.client.table, launcher.words)
    async for news in visit.client:
        if log.tell(news):
            log.name_winners()
            if once:
                return
