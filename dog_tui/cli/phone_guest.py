"""The program that a phone gets: one seat at one table, and nothing on the host's disk."""

import logging
import os
import sys
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from dog_net.protocol import event_loop
from dog_net.web.messages import End, Keep
from dog_net.web.remote_page import RemotePage
from dog_tui.flows.visit import TableHasMoved, visit
from dog_tui.session.table_handle import LaunchError
from dog_tui.settings.file import settings_in, system_language
from dog_tui.settings.model import Settings, SettingsStore


class _OnThePhone(NamedTuple):
    """Settings are kept by the browser."""

    page: RemotePage

    def keep(self, fields: Mapping[str, Any], language: str) -> None:
        self.page.send(Keep(dict(fields)))


def main(host_language: str) -> None:
    page = RemotePage()
    logging.basicConfig()
    usual = Settings(language=system_language(os.environ, host_language), tutorial_offered=True)
    chosen: dict[str, Any] = settings_in(page.first.preferences) | {"name": page.details.name}
    store = SettingsStore(replace(usual, **chosen), writer=_OnThePhone(page))
    flow = partial(visit, page.details, page)
    try:
        if page.first.lines:
            from dog_tui.plain.page_console import PageConsole

            event_loop.run(PageConsole(store, page).run(flow))
        else:
            from dog_tui.tui.run import run_app

            run_app(store, flow, page)
    except LaunchError as error:
        page.send(End(str(error), "stop" if isinstance(error, TableHasMoved) else "offer"))
    else:
        page.send(End(store.settings.catalog("phones.left")))


if __name__ == "__main__":
    main(sys.argv[1])
