"""What `host --headless` and `join --bot` share: nobody at the keyboard, and the story as a log."""

import sys
from argparse import Namespace
from collections.abc import Callable, Coroutine

from dog_net.client.events import ClientEvent
from dog_net.protocol import event_loop
from dog_net.protocol.codes import Stage
from dog_net.protocol.table_state import TableState
from dog_tui.cli.settings_options import store_from
from dog_tui.cli.signals import handling_signals
from dog_tui.flows.launcher import Launcher
from dog_tui.flows.options import LaunchOptions
from dog_tui.language.catalog import Catalog
from dog_tui.session.table_follower import TableFollower
from dog_tui.story.narrator import Verbosity, winners_line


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


def run_unattended(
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
