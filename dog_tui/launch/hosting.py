"""A visit to a table that this program holds, alone with bots or open to others."""

import asyncio
from dataclasses import replace
from importlib import import_module
from typing import TYPE_CHECKING

from dog_engine.bots import Level
from dog_net import ssh
from dog_net.client import Client
from dog_net.host import Host
from dog_net.protocol.codes import Cause, Stage
from dog_net.storage.files import Saved
from dog_net.storage.saved_games import SavedGame
from dog_net.table import Setup
from dog_net.transport.listen import ListenOptions
from dog_tui.i18n.catalog import Catalog
from dog_tui.launch import saved_games
from dog_tui.launch.api import Invitation, LaunchError, SshInvitation
from dog_tui.launch.error_text import wording_file_errors, wording_listen_errors
from dog_tui.launch.options import LaunchOptions
from dog_tui.settings import paths
from dog_tui.settings.model import SettingsStore

if TYPE_CHECKING:
    from dog_net.ssh.server import SshServer

_TIME_TO_SEE_THE_END = 5.0  # An SSH guest's screen goes with the table.


class HostedTable:
    ends_table = True

    def __init__(
        self, host: Host, client: Client, wishes: LaunchOptions, store: SettingsStore
    ) -> None:
        self.client = client
        self._host = host
        self._wishes = wishes
        self._store = store
        self._ssh: SshServer | None = None
        self._switching = asyncio.Lock()
        self._closing: asyncio.Task[Saved | None] | None = None

    @property
    def invitation(self) -> Invitation | None:
        host = self._host
        if not (addresses := tuple(host.addresses)):
            return None
        return Invitation(
            addresses,
            self._wishes.announce,
            host.locked,
            self._wishes.password,
            self._ssh_invitation(self._ssh, addresses[0].host) if self._ssh else None,
            host.misses_ssh_guests,
        )

    @property
    def saved(self) -> Saved:
        return self._host.saved

    async def switch_ssh(self, on: bool) -> None:
        if not ssh.is_available():
            raise LaunchError(self._words("launch.ssh.unavailable"))
        if self.invitation is None:
            raise LaunchError(self._words("launch.ssh.host_only"))
        async with self._switching:
            if on and self._ssh is None and self._closing is None:
                # Importing asyncssh would freeze the screen, and the table, for half a second.
                await asyncio.to_thread(import_module, "dog_tui.launch.ssh_server")
                from dog_tui.launch.ssh_server import open_ssh

                self._ssh = await open_ssh(self._host, self._wishes, self._words)
            elif not on:
                await self._close_ssh(Cause.REMOVED)

    async def close(self, *, abandon: bool = False) -> Saved | None:
        self._closing = self._closing or asyncio.create_task(self._close(abandon))
        return await asyncio.shield(self._closing)

    @property
    def _words(self) -> Catalog:
        return Catalog(self._store.settings.language)

    def _ssh_invitation(self, server: "SshServer", address: str) -> SshInvitation:
        command = f"ssh -p {server.port} {self._words('launch.ssh.your_name')}@{address}"
        return SshInvitation(command, server.own_password, server.fingerprint, server.key_is_kept)

    async def _close(self, abandon: bool) -> Saved | None:
        cause = await self._host.close(abandon=abandon)
        async with self._switching:
            await self._close_ssh(cause)
        await self.client.close()
        return None if abandon or cause is Cause.CLOSED else self.saved

    async def _close_ssh(self, cause: Cause) -> None:
        server, self._ssh = self._ssh, None
        if server is not None:
            just_won = cause is Cause.CLOSED and self.client.table.stage is Stage.OVER
            await server.close(cause, _TIME_TO_SEE_THE_END if just_won else 0.0)


class Hosting:
    """Opens tables as the command line and the settings ask."""

    def __init__(self, store: SettingsStore, wishes: LaunchOptions) -> None:
        self._store = store
        self._wishes = wishes
        self._words = Catalog(store.settings.language)

    async def solo(self, lobby: bool) -> HostedTable:
        setup = replace(self._setup(), solo=True, lobby=lobby, password=None)
        return await self._open(setup, None)

    async def host(self) -> HostedTable:
        wishes = self._wishes
        return await self._open(
            self._setup(), ListenOptions(wishes.port, wishes.bind, wishes.announce)
        )

    async def resume(self, save: SavedGame | None) -> HostedTable:
        wishes, words = self._wishes, self._words
        if save is None and wishes.save:
            save = saved_games.save_named(words, wishes.save)
        save = save or saved_games.latest_save(words, wishes.solo_save)
        if wishes.solo_save not in (None, save.solo):
            command = "solo" if save.solo else "host"
            raise LaunchError(words("launch.other_command", command=command))
        # A table that was kept to one address, or unannounced, stays so.
        door = save.door and ListenOptions(
            wishes.port, wishes.bind or save.door.bind, wishes.announce and save.door.announce
        )
        with wording_file_errors(words), wording_listen_errors(words):
            host = await Host.resume(
                save.path,
                door,
                archive=paths.games_folder(),
                headless=wishes.headless,
                password=wishes.password,
                pace=wishes.pace,
            )
        if door:
            wishes = replace(wishes, bind=door.bind, announce=door.announce)
        return await self._enter(host, wishes, is_new=False)

    def _setup(self) -> Setup:
        wishes, settings = self._wishes, self._store.settings
        return Setup(
            name=self._words("launch.table_name", name=settings.name),
            rules=wishes.rules,
            bots=wishes.bots,
            level=wishes.level or Level.HOUND,
            pace=settings.pace if wishes.pace is None else wishes.pace,
            seed=wishes.seed,
            headless=wishes.headless,
            password=wishes.password,
        )

    async def _open(self, setup: Setup, door: ListenOptions | None) -> HostedTable:
        with wording_listen_errors(self._words):
            host = await Host.open(
                setup, door, saves=paths.saves_folder(), archive=paths.games_folder()
            )
        return await self._enter(host, self._wishes, is_new=True)

    async def _enter(self, host: Host, wishes: LaunchOptions, *, is_new: bool) -> HostedTable:
        client = await (host.observe() if wishes.headless else host.sit(self._store.settings.name))
        visit = HostedTable(host, client, wishes, self._store)
        if wishes.ssh:
            try:
                await visit.switch_ssh(True)
            except BaseException:
                await visit.close(abandon=is_new)
                raise
        return visit
