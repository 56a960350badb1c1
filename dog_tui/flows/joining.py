"""Joins somebody else's table."""

import secrets
from collections.abc import Callable, Coroutine, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any

from dog_net.client import Client
from dog_net.client.identity import Referral
from dog_net.client.seat_tokens import RememberedTable
from dog_net.discovery import FoundTable, locate
from dog_net.protocol.addresses import Address, parse_address
from dog_net.protocol.codes import Cause
from dog_net.protocol.connect import JoinError
from dog_net.protocol.messages import Venue
from dog_tui.flows.options import LaunchOptions
from dog_tui.flows.terminal_clients import TerminalClients
from dog_tui.language.catalog import Catalog
from dog_tui.session.table_handle import LaunchError
from dog_tui.settings import paths
from dog_tui.story.words.notices import join_failure

_THIS_MACHINE = ("127.", "::1", "localhost")


class JoinedTable(TerminalClients):
    invitation = None
    doors = None
    last_table = None
    ends_table = False
    keeps_games = True
    saved = None

    def __init__(
        self,
        client: Client,
        catalog: Catalog,
        join_as: Callable[..., Coroutine[Any, Any, Client]],
    ) -> None:
        super().__init__(client)
        self._catalog, self._join_as = catalog, join_as

    async def add_companion(
        self,
        name: str,
        on_waiting: Callable[[], None] | None = None,
        referral: Referral | None = None,
    ) -> Client:
        join_as = partial(self._join_as, referral=referral) if referral else self._join_as
        joining = join_as(name, on_waiting=on_waiting)
        with wording_join_errors(self._catalog, name):
            return await self._seat_companion(joining)

    async def close(self, *, abandon: bool = False, to_guests: bool = False) -> None:
        if self.succession:
            await self.succession.stop()
        await self._close_clients()


async def join(
    catalog: Catalog,
    table: str | FoundTable | RememberedTable,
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
    join_as = _joining(addresses, table_id, options)
    with wording_join_errors(catalog, typed):
        client = await join_as(
            name,
            watch=watch,
            may_host=not options.unattended,
            afresh=options.afresh,
            on_waiting=on_waiting,
        )
    handle = JoinedTable(client, catalog, join_as)
    others = [] if watch else [(other, None) for other in options.companions]
    return await _with_companions(handle, others, on_waiting)


async def follow(
    catalog: Catalog,
    old: TerminalClients,
    venue: Venue,
    options: LaunchOptions,
    on_waiting: Callable[[], None],
) -> JoinedTable:
    """Brings the people at this terminal to a table that their old one has vouched for."""
    address, first = Address(venue.host, venue.port), old.client
    # Whoever is added later has only the password of the others.
    referral = first.referral(venue)
    join_as = partial(_joining([address], None, options), referral=referral._replace(former=None))
    with wording_join_errors(catalog, address):
        client = await join_as(
            first.name,
            referral=referral,
            watch=first.table.me is None,
            may_host=not options.unattended,
            on_waiting=on_waiting,
        )
    handle = JoinedTable(client, catalog, join_as)
    others = [(each.name, each.referral(venue)) for each in old.companions]
    return await _with_companions(handle, others, on_waiting)


def _joining(
    addresses: Sequence[Address], table_id: str | None, options: LaunchOptions
) -> Callable[..., Coroutine[Any, Any, Client]]:
    # A table on this machine keeps its address, so the network is never asked for it.
    is_local = bool(addresses) and all(each.host.startswith(_THIS_MACHINE) for each in addresses)
    return partial(
        Client.join,
        addresses,
        table_id=table_id,
        password=options.password,
        unattended=options.unattended,
        tokens=paths.tokens_folder(),
        archive=paths.games_folder(),
        find=None if is_local else locate,
        terminal=secrets.token_hex(16),
    )


async def _with_companions(
    handle: JoinedTable,
    others: Sequence[tuple[str, Referral | None]],
    on_waiting: Callable[[], None] | None,
) -> JoinedTable:
    try:
        for name, referral in others:
            await handle.add_companion(name, on_waiting, referral)
    except BaseException:
        await handle.close()
        raise
    return handle


def _typed_address(catalog: Catalog, text: str) -> Address:
    try:
        return parse_address(text)
    except ValueError as error:
        raise LaunchError(catalog("launch.bad_address", text=repr(text))) from error


@contextmanager
def wording_join_errors(catalog: Catalog, subject: Address | str | None = None) -> Iterator[None]:
    """The message begins with the address, or with the name of whoever could not join."""
    try:
        yield
    except JoinError as error:
        message = join_failure(catalog, error)
        raise LaunchError(
            f"{subject}: {message}" if subject else message,
            wants_password=error.cause in (Cause.PASSWORD_NEEDED, Cause.WRONG_PASSWORD),
            is_full=error.cause is Cause.FULL and not isinstance(subject, str),
            is_suspect=error.cause is Cause.KEY_CHANGED,
        ) from error
