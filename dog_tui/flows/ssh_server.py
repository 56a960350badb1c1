"""Opens a table's SSH server. Importing this imports asyncssh and needs a POSIX system."""

import sys
from collections.abc import Callable
from pathlib import Path

from dog_net import ssh
from dog_net.client.standby import as_reached_from_here
from dog_net.guest import GuestProgram
from dog_net.host import Host
from dog_net.protocol.codes import HOST_HAS_QUIT, Cause
from dog_net.protocol.listen import ListenOptions, open_listener
from dog_net.protocol.messages import Venue
from dog_net.protocol.password import spoken_password
from dog_net.ssh.credentials import arrives_unchanged
from dog_net.ssh.server import SshServer
from dog_net.table.save_format import SshSettings
from dog_tui.flows.error_text import wording_listen_errors
from dog_tui.flows.invitation_text import ssh_directions, ssh_heir_directions
from dog_tui.flows.options import LaunchOptions
from dog_tui.language.catalog import Catalog
from dog_tui.session.table_handle import LaunchError
from dog_tui.settings import paths
from dog_tui.settings.file import system_language


async def open_ssh(
    host: Host, options: LaunchOptions, catalog: Catalog, successors: Callable[[str], list[Venue]]
) -> SshServer:
    """As the command line asks, or else as it was before. `successors` is that of a `Client`."""

    def farewell(cause: Cause, locale: str) -> str:
        theirs = Catalog(system_language({"LANG": locale}, catalog.language))
        here = host.addresses[0].host
        for heir in as_reached_from_here(filter(None, [host.handed_to]), here):
            return ssh_heir_directions(theirs, heir)
        text = theirs(f"launch.ssh.farewell.{cause}")
        venues = successors(here) if cause in HOST_HAS_QUIT else []
        return f"{text} {ssh_directions(theirs, venues)}" if venues else text

    before = host.ssh or SshSettings(ssh.DEFAULT_PORT)
    keys = options.ssh_keys or (Path(before.keys) if before.keys else None)
    command = [sys.executable, "-m", "dog_tui.cli.ssh_guest", catalog.language]
    program = GuestProgram(command, farewell)
    try:
        server = SshServer(host, program, paths.ssh_key_file(), keys, _own_password(host, options))
    except ssh.KeyFileError as error:
        key = f"launch.ssh.keys.{error.problem}"
        message = catalog(key, path=error.path, line=error.line, detail=error.detail)
        raise LaunchError(message) from error
    with wording_listen_errors(catalog):
        bind = host.listen_options.bind if host.listen_options else None
        listener = open_listener(ListenOptions(options.ssh_port, bind), before.port)
    await host.run(server.listen(listener))  # There, the host's terminal cannot hold it up.
    listed = str(keys.absolute()) if keys else None
    await host.remember_ssh(SshSettings(server.port, listed, server.own_password))
    return server


def _own_password(host: Host, options: LaunchOptions) -> str | None:
    """None where the table's password is known to serve for SSH too."""
    if options.password and arrives_unchanged(options.password):
        return None
    if host.ssh and (host.ssh.password or not options.password):
        return host.ssh.password
    return spoken_password()
