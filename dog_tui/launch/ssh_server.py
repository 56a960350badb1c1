"""Opens a table's SSH server. Importing this imports asyncssh and needs a POSIX system."""

import sys
from collections.abc import Mapping
from functools import partial

from dog_net import ssh
from dog_net.host import Host
from dog_net.protocol.codes import Cause
from dog_net.ssh.server import SshServer
from dog_net.transport.listen import ListenOptions, open_listener
from dog_tui.i18n.catalog import Catalog
from dog_tui.launch.api import LaunchError
from dog_tui.launch.error_text import wording_listen_errors
from dog_tui.launch.options import LaunchOptions
from dog_tui.settings import paths
from dog_tui.settings.file import system_language


async def open_ssh(host: Host, options: LaunchOptions, catalog: Catalog) -> SshServer:
    command = [sys.executable, "-m", "dog_tui.cli.ssh_guest", catalog.language]
    program = ssh.GuestProgram(command, partial(_farewell, catalog.language))
    try:
        server = SshServer(host, program, paths.ssh_key_file(), options.ssh_keys)
    except ssh.KeyFileError as error:
        key = f"launch.ssh.keys.{error.problem}"
        message = catalog(key, path=error.path, line=error.line, detail=error.detail)
        raise LaunchError(message) from error
    with wording_listen_errors(catalog):
        listener = open_listener(ListenOptions(options.ssh_port, options.bind), ssh.DEFAULT_PORT)
    await server.listen(listener)
    return server


def _farewell(host_language: str, cause: Cause, environment: Mapping[str, str]) -> str:
    return Catalog(system_language(environment, host_language))(f"launch.ssh.farewell.{cause}")
