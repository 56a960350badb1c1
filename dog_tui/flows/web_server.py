"""Opens a table's server for phones. Importing this imports aiohttp."""

import asyncio
import sys

from dog_net import web
from dog_net.guest import GuestProgram
from dog_net.host import Host
from dog_net.protocol.codes import Cause
from dog_net.protocol.listen import ListenOptions, open_listener
from dog_net.table.save_format import WebSettings
from dog_net.web.credentials import new_secret, server_context
from dog_net.web.server import WebServer
from dog_tui.flows.error_text import wording_listen_errors
from dog_tui.language.catalog import Catalog
from dog_tui.session.table_handle import LaunchError
from dog_tui.settings import paths
from dog_tui.settings.file import system_language


async def open_web(host: Host, port: int | None, catalog: Catalog) -> WebServer:
    """A resumed table keeps its link, so that the phones come back by themselves."""

    def theirs(locale: str) -> Catalog:
        return Catalog(system_language({"LANG": locale}, catalog.language))

    def farewell(cause: Cause, locale: str) -> str:
        if host.handed_to:
            return theirs(locale)("phones.heir", name=host.handed_to.name)
        return theirs(locale)(f"phones.farewell.{cause}")

    def words(locale: str) -> dict[str, str]:
        return {"language": theirs(locale).language, **theirs(locale).entry("phones.page")}

    before = host.web or WebSettings(web.DEFAULT_PORT, new_secret())
    try:
        tls = await asyncio.to_thread(server_context, paths.web_certificate_file())
    except OSError as error:
        raise LaunchError(catalog("launch.listen.no-certificate")) from error
    command = [sys.executable, "-m", "dog_tui.cli.phone_guest", catalog.language]
    server = WebServer(host, GuestProgram(command, farewell), words, before.secret, tls)
    with wording_listen_errors(catalog):
        bind = host.listen_options.bind if host.listen_options else None
        listener = open_listener(ListenOptions(port, bind), before.port)
    await host.run(server.listen(listener))  # There, the host's terminal cannot hold it up.
    await host.remember_web(WebSettings(server.port, server.secret))
    return server
