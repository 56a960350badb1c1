"""Opens and closes a table that this program hosts, alone with bots or for others."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from importlib import import_module
from typing import TYPE_CHECKING

from msgspec import structs

from dog_engine.bots import Level
from dog_net import ssh
from dog_net.client import Client
from dog_net.host import Host
from dog_net.protocol.addresses import Address
from dog_net.protocol.codes import Cause, Stage
from dog_net.protocol.connect import JoinError
from dog_net.protocol.listen import ListenOptions
from dog_net.protocol.password import spoken_password
from dog_net.storage.files import Saved
from dog_net.storage.saved_games import SavedGame
from dog_net.table import Setup
from dog_net.table.succession import Inheritance
from dog_tui.flows import stored_games
from dog_tui.flows.error_text import wording_file_errors, wording_listen_errors
from dog_tui.flows.invitation_text import changes
from dog_tui.flows.options import LaunchOptions
from dog_tui.flows.terminal_clients import TerminalClients
from dog_tui.history.last_table import LastTable, keep_last_table, read_last_table
from dog_tui.language.catalog import Catalog
from dog_tui.session.table_handle import Doors, Invitation, LaunchError, SshInvitation
from dog_tui.settings import paths
from dog_tui.settings.model import SettingsStore

if TYPE_CHECKING:
    from dog_net.ssh.server import SshServer
    from dog_net.web.server import WebServer
    from dog_tui.session.table_handle import Kept

_TIME_TO_ANNOUNCE = 2.0
_TIME_TO_SEE_THE_END = 5.0  # A hosted guest's screen goes with the table.


class HostedTable(TerminalClients):
    ends_table = True
    keeps_games = True

    def __init__(
        self, host: Host, client: Client, options: LaunchOptions, store: SettingsStore
    ) -> None:
        super().__init__(client)
        self.last_table = read_last_table() if host.addresses and not options.headless else None
        self.host = host
        self._options = replace(options, password=host.own_password or options.password)
        self._store = store
        self._ssh: SshServer | None = None
        self._web: WebServer | None = None
        self._switching = asyncio.Lock()
        self._closing: asyncio.Task[Kept | None] | None = None
        self._watching = asyncio.create_task(self._tell_of_new_directions())

    @property
    def invitation(self) -> Invitation | None:
        host = self.host
        if not (addresses := tuple(host.addresses)):
            return None
        return Invitation(
            addresses,
            host.announced is not False,
            host.locked,
            self._options.password,
            self._ssh_invitation(self._ssh, addresses[0].host) if self._ssh else None,
            host.misses_ssh_guests,
            self._link(self._web, addresses[0].host) if self._web else None,
            host.misses_phones,
            host.awaits_phones,
        )

    @property
    def doors(self) -> Doors | None:
        return self if self.host.addresses else None

    @property
    def saved(self) -> Saved:
        return self.host.saved

    async def add_companion(self, name: str) -> Client:
        try:
            return await self._seat_companion(self.host.sit_beside(name))
        except JoinError as error:
            raise LaunchError(self._catalog("session.companions.no_seat", name=name)) from error

    async def switch_ssh(self, on: bool) -> None:
        if not ssh.is_available():
            raise LaunchError(self._catalog("launch.ssh.unavailable"))
        async with self._switching:
            if on and self._ssh is None and self._closing is None:
                # Importing asyncssh would freeze the screen, and the table, for half a second.
                await asyncio.to_thread(import_module, "dog_tui.flows.ssh_server")
                from dog_tui.flows.ssh_server import open_ssh

                self._ssh = await open_ssh(
                    self.host, self._options, self._catalog, self.client.successors
                )
            elif not on:
                server, self._ssh = self._ssh, None
                await self._close_door(server, Cause.REMOVED)
                await self.host.remember_ssh(None)

    async def switch_web(self, on: bool) -> None:
        async with self._switching:
            if on and self._web is None and self._closing is None:
                await asyncio.to_thread(import_module, "dog_tui.flows.web_server")  # As above.
                from dog_tui.flows.web_server import open_web

                self._web = await open_web(self.host, self._options.web_port, self._catalog)
            elif not on:
                server, self._web = self._web, None
                await self._close_door(server, Cause.REMOVED)
                await self.host.remember_web(None)

    async def switch_private(self, on: bool) -> None:
        async with self._switching:
            host, server = self.host, self._ssh
            if on == host.locked:
                return
            # One password is easier to pass on than two, and SSH is never without one.
            await host.switch_private(on, server.own_password if server else None)
            self._options = replace(self._options, password=host.own_password)
            if server and host.ssh:
                server.own_password = server.own_password or spoken_password()
                await host.remember_ssh(structs.replace(host.ssh, password=server.own_password))

    async def reopen(self, switch: Callable[[bool], Awaitable[None]]) -> None:
        """For guests who came that way before. The table is worth having even if it fails."""
        try:
            await switch(True)
        except LaunchError as error:
            self.tell(str(error))

    async def close(self, *, abandon: bool = False, to_guests: bool = False) -> Kept | None:
        if self.succession:
            await self.succession.stop()
        self._closing = self._closing or asyncio.create_task(self._close(abandon, to_guests))
        return await asyncio.shield(self._closing)

    @property
    def _catalog(self) -> Catalog:
        return Catalog(self._store.settings.language)

    @staticmethod
    def _link(server: WebServer, address: str) -> str:
        return f"https://{Address(address, server.port)}/#{server.secret}"

    def _ssh_invitation(self, server: SshServer, address: str) -> SshInvitation:
        command = f"ssh -p {server.port} {self._catalog('launch.ssh.your_name')}@{address}"
        own = server.own_password if server.own_password != self._options.password else None
        return SshInvitation(command, own, server.fingerprint, server.key_is_kept)

    async def _tell_of_new_directions(self) -> None:
        listening, before = self.host.listen_options, self.invitation
        if listening and listening.announce and self.host.announced is False:
            self.tell(self._catalog("launch.changed.unannounced"))
        while before:
            await self.host.invitation_changed()
            after = self.invitation
            for text in changes(self._catalog, before, after) if after else ():
                self.tell(text)
            before = after

    async def _close(self, abandon: bool, to_guests: bool) -> Kept | None:
        host, table = self.host, self.client.table
        if self.invitation and table.game > 0 and not self._options.headless:
            keep_last_table(LastTable.of(table, ssh=bool(self._ssh), web=bool(self._web)))
        self._watching.cancel()
        cause = await host.close(abandon, to_guests=to_guests)
        async with self._switching:
            servers, self._ssh, self._web = (self._ssh, self._web), None, None
            await asyncio.gather(*(self._close_door(each, cause) for each in servers))
        await self._close_clients()
        if cause is Cause.HOST_LEFT:
            return cause
        if cause is Cause.MOVED and self.saved is Saved.NOT:
            return None
        return None if abandon or cause is Cause.CLOSED else self.saved

    async def _close_door(self, server: SshServer | WebServer | None, cause: Cause) -> None:
        if server is not None:
            just_won = cause is Cause.CLOSED and self.client.table.stage is Stage.OVER
            await self.host.run(
                server.close(
                    cause, _TIME_TO_SEE_THE_END if just_won or cause is Cause.MOVED else 0.0
                )
            )


class Hosting:
    """Opens tables as the command line and the settings ask."""

    def __init__(self, store: SettingsStore, options: LaunchOptions) -> None:
        self._store = store
        self._options = options
        self._catalog = Catalog(store.settings.language)

    async def solo(self, lobby: bool, companions: Sequence[str] = ()) -> HostedTable:
        if companions:
            self._options = self._options.with_companions(companions)
        setup = replace(self._setup(), solo=True, lobby=lobby, password=None)
        return await self._open(setup, None)

    async def host(self, shared: bool = False) -> HostedTable:
        """`shared`: as the shared table of people with phones, whatever the command line said."""
        if shared:
            self._options = replace(self._options, watch=True, web=True, companions=())
        options = self._options
        return await self._open(
            self._setup(), ListenOptions(options.port, options.bind, options.announce)
        )

    async def resume(self, save: SavedGame | None) -> HostedTable:
        options, catalog = self._options, self._catalog
        if save is None and options.save:
            save = stored_games.save_named(catalog, options.save)
        save = save or stored_games.latest_save(catalog, options.solo_save)
        if options.solo_save not in (None, save.solo):
            command = "solo" if save.solo else "host"
            raise LaunchError(catalog("launch.other_command", command=command))
        # A table that was kept to one address, or unannounced, stays so.
        listen_options = save.listen and ListenOptions(
            options.port,
            options.bind or save.listen.bind,
            options.announce and save.listen.announce,
        )
        with wording_file_errors(catalog), wording_listen_errors(catalog):
            host = await Host.resume(
                save.path,
                listen_options,
                archive=paths.games_folder(),
                headless=options.headless,
                password=options.password,
                pace=options.pace,
                hints=options.hints,
                watch=options.watch,
            )
        companions = () if options.headless else host.companions
        handle = await self._enter(host, replace(options, companions=companions), is_new=False)
        if host.ssh:
            await handle.reopen(handle.switch_ssh)
        if host.web:
            await handle.reopen(handle.switch_web)
        return handle

    async def carry_on(self, inheritance: Inheritance, name: str) -> HostedTable:
        """Opens a table that I was handed or have taken over, with the doors that it needs."""
        options = self._options
        with wording_listen_errors(self._catalog):
            host = await Host.carry_on(
                inheritance,
                ListenOptions(None, options.bind, options.announce),
                saves=paths.saves_folder(),
                archive=paths.games_folder(),
            )
        # The password that I came with is worth showing only if it is the table's.
        password = options.password if await host.accepts(options.password or "") else None
        options = replace(options, companions=host.companions, password=password)
        handle = await self._enter(host, options, name, is_new=False)
        if ssh.is_available() and (host.ssh or host.misses_ssh_guests):
            await handle.reopen(handle.switch_ssh)
        if host.misses_phones:
            await handle.reopen(handle.switch_web)
        return handle

    def _setup(self) -> Setup:
        options, settings = self._options, self._store.settings
        return Setup(
            name=self._catalog("launch.table_name", name=settings.name),
            rules=options.rules,
            bots=options.bots,
            people=0 if options.watch else 1 + len(options.companions),
            level=options.level or Level.HOUND,
            pace=settings.pace if options.pace is None else options.pace,
            seed=options.seed,
            headless=options.headless,
            password=options.password,
            hints=options.hints,
            first_to=options.first_to,
        )

    async def _open(self, setup: Setup, listen_options: ListenOptions | None) -> HostedTable:
        with wording_listen_errors(self._catalog):
            host = await Host.open(
                setup, listen_options, saves=paths.saves_folder(), archive=paths.games_folder()
            )
        return await self._enter(host, self._options, is_new=True)

    async def _enter(
        self, host: Host, options: LaunchOptions, name: str = "", *, is_new: bool
    ) -> HostedTable:
        if host.watches:  # The player's own name stays free for their phone.
            name = self._catalog("shared_table.name")
        name = name or self._store.settings.name
        client = await (host.observe() if options.headless else host.sit(name))
        handle = None
        try:
            if options.headless and host.announced is None:  # A log cannot take a line back.
                with suppress(TimeoutError):
                    await asyncio.wait_for(host.invitation_changed(), _TIME_TO_ANNOUNCE)
            handle = HostedTable(host, client, options, self._store)
            for companion in options.companions:
                await handle.add_companion(companion)
            if options.ssh:
                await handle.switch_ssh(True)
            if options.web:
                await handle.switch_web(True)
        except BaseException:
            await (handle or host).close(abandon=is_new)
            raise
        return handle
