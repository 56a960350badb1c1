"""Joins somebody else's table."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from dog_net.client import Client
from dog_net.discovery import FoundTable, locate
from dog_net.protocol.codes import Cause
from dog_net.transport.addresses import Address, parse_address
from dog_net.transport.connect import JoinError
from dog_tui.i18n.catalog import Catalog
from dog_tui.launch.api import LaunchError
from dog_tui.launch.options import LaunchOptions
from dog_tui.settings import paths
from dog_tui.text.notices import join_failure


class JoinedTable:
    invitation = None
    ends_table = False
    saved = None

    def __init__(self, client: Client, catalog: Catalog) -> None:
        self.client = client
        self._catalog = catalog

    async def switch_ssh(self, on: bool) -> None:
        raise LaunchError(self._catalog("launch.ssh.host_only"))

    async def close(self, *, abandon: bool = False) -> None:
        await self.client.close()


async def join(
    catalog: Catalog,
    table: str | FoundTable,
    name: str,
    options: LaunchOptions,
    watch: bool,
    on_waiting: Callable[[], None] | None,
) -> JoinedTable:
    addresses: Sequence[Address]
    if isinstance(table, str):
        typed = _typed_address(catalog, table)
        addresses, table_id = [typed], None
    else:
        typed, addresses, table_id = None, table.addresses, table.id
    # A table on this machine cannot move, so the network is never asked for it.
    is_local = typed is not None and typed.host.startswith(("127.", "::1", "localhost"))
    with wording_join_errors(catalog, typed):
        client = await Client.join(
            addresses,
            name,
            table_id=table_id,
            password=options.password,
            watch=watch,
            unattended=options.unattended,
            tokens=paths.tokens_folder(),
            archive=paths.games_folder(),
            find=None if is_local else locate,
            on_waiting=on_waiting,
        )
    return JoinedTable(client, catalog)


def _typed_address(catalog: Catalog, text: str) -> Address:
    try:
        return parse_address(text)
    except ValueError as error:
        raise LaunchError(catalog("launch.bad_address", text=repr(text))) from error


@contextmanager
def wording_join_errors(catalog: Catalog, address: Address | None = None) -> Iterator[None]:
    try:
        yield
    except JoinError as error:
        message = join_failure(catalog, error)
        raise LaunchError(
            f"{address}: {message}" if address else message,
            wants_password=error.cause in (Cause.PASSWORD_NEEDED, Cause.WRONG_PASSWORD),
        ) from error
