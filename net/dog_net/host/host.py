"""Opens a table, for this process alone or for the network."""

import asyncio
import secrets
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Self

from msgspec.structs import replace

from dog_engine import bots
from dog_engine.record import Record
from dog_net.client import Client
from dog_net.discovery import announce
from dog_net.host.bot_runner import Chooser
from dog_net.host.handshake import Handshake
from dog_net.host.persistence import GameStore
from dog_net.host.server import Server
from dog_net.protocol import limits
from dog_net.protocol.codes import Cause
from dog_net.protocol.password import PasswordHash
from dog_net.storage.files import Saved
from dog_net.storage.journal import SUFFIX, Journal
from dog_net.storage.saved_games import last_hosted, locating_errors
from dog_net.table import Credentials, Origin, Setup, Source, Table
from dog_net.table.save_format import Hosted
from dog_net.transport.adapters import changed_addresses, own_addresses
from dog_net.transport.addresses import LOOPBACK, Address
from dog_net.transport.channel import Channel
from dog_net.transport.listen import EVERYWHERE, ListenOptions, open_listener

_RESULT_WAIT = 10.0


class Host:
    """Made by `open`, `resume` or `prepared`. Without `ListenOptions` it opens no port."""

    def __init__(
        self,
        table: Table,
        store: GameStore,
        password_hash: PasswordHash | None,
        choose: Chooser = bots.choose,
    ) -> None:
        self.id = table.id
        self._table = table
        self._store = store
        self._handshake = Handshake(table, password_hash)
        self._server = Server(table, self._handshake, store, choose)
        self._listener: asyncio.Server | None = None
        self._bound: Address | None = None
        self._own_addresses: list[str] = []
        self._network_tasks: list[asyncio.Task[None]] = []
        self._closed: asyncio.Task[Cause] | None = None

    @classmethod
    async def open(
        cls,
        setup: Setup,
        listen: ListenOptions | None = None,
        *,
        saves: Path | None = None,
        archive: Path | None = None,
    ) -> Self:
        """Raises `ListenError`."""
        table = Table.new(_new_id(), setup, time.monotonic())
        journal = Journal(saves / f"{table.id}{SUFFIX}") if saves else None
        host = cls(
            table, GameStore(table.id, journal, archive), await _hash_password(setup.password)
        )
        await host._listen(listen, limits.DEFAULT_PORT, setup.headless)
        host._server.start()
        return host

    @classmethod
    async def resume(
        cls,
        path: Path,
        listen: ListenOptions | None = None,
        *,
        archive: Path | None = None,
        headless: bool = False,
        password: str | None = None,
        pace: float | None = None,
    ) -> Self:
        """Keeps the saved password, pace and port unless given others.

        Raises `FileError` or `ListenError`.
        """
        journal = Journal(path)
        try:
            records = await asyncio.to_thread(journal.resume)
            with locating_errors(path):
                table = Table.restored(records, time.monotonic(), headless, pace)
            was = last_hosted(records)
            password_hash = PasswordHash(was.salt, was.key) if was.salt and was.key else None
            host = cls(
                table,
                GameStore(table.id, journal, archive),
                await _hash_password(password) or password_hash,
            )
            await host._listen(listen, was.port or limits.DEFAULT_PORT, headless)
        except BaseException:
            journal.release()
            raise
        journal.add([host._store.hosted])
        host._server.start()
        return host

    @classmethod
    async def prepared(
        cls,
        record: Record,
        names: Sequence[str],
        seat: int,
        bot: Chooser,
        *,
        pace: float = 1.0,
        seed: int | None = None,
    ) -> Self:
        """An unsaved solo game that goes on from a record, with `bot` on every other seat."""
        setup = Setup(names[seat], record.rules, pace=pace, seed=seed, solo=True)
        table = Table.prepared(_new_id(), setup, record, names, seat)
        host = cls(table, GameStore(table.id, None, None), None, bot)
        host._server.start()
        return host

    @property
    def addresses(self) -> list[Address]:
        """What a guest can type, the likeliest first. It follows changes of the network."""
        if not self._bound:
            return []
        bind, port = self._bound
        hosts = self._own_addresses or [LOOPBACK] if bind in (EVERYWHERE, "::") else [bind]
        return [Address(host, port) for host in hosts]

    @property
    def local_address(self) -> Address:
        """How a process on this machine reaches the table."""
        assert self._bound, "this host does not listen"
        bind, port = self._bound
        return Address({EVERYWHERE: LOOPBACK, "::": "::1"}.get(bind, bind), port)

    @property
    def locked(self) -> bool:
        return self._handshake.password_hash is not None

    @property
    def saved(self) -> Saved:
        return self._store.saved

    @property
    def misses_ssh_guests(self) -> bool:
        return self._table.misses(Origin.SSH)

    @property
    def companions(self) -> tuple[str, ...]:
        """After `resume`, the names for `sit_beside`."""
        return self._table.companions

    async def accepts(self, password: str) -> bool:
        password_hash = self._handshake.password_hash
        return password_hash is not None and await asyncio.to_thread(
            password_hash.matches, password
        )

    def ticket(self, key: str | None = None, address: str = "") -> str:
        """Vouches, once, for a guest's SSH login, its listed key and its address."""
        return self._handshake.ticket(Source(Credentials(Origin.SSH, key), address))

    async def sit(self, name: str) -> Client:
        """Takes the host's own seat, which owns the table."""
        return await self._join(name, Origin.HOST)

    async def sit_beside(self, name: str) -> Client:
        """Seats another person at the host's terminal. Raises `JoinError` if it is full."""
        return await self._join(name, Origin.LOCAL)

    async def wait_for_guests(self) -> None:
        """Gives players who were cut off as the game ended a few seconds to fetch the result."""
        deadline = time.monotonic() + _RESULT_WAIT
        while self._table.owes_result and time.monotonic() < deadline:
            await asyncio.sleep(0.1)

    async def observe(self) -> Client:
        """Sees what a spectator sees, and is not listed as one."""
        return await self._join("", Origin.OBSERVER)

    async def close(self, abandon: bool = False) -> Cause:
        """Tells everyone what has become of the game, and returns the same."""
        self._closed = self._closed or asyncio.create_task(self._close(abandon))
        return await asyncio.shield(self._closed)

    async def _close(self, abandon: bool) -> Cause:
        if self._listener:
            self._listener.close()
        for task in self._network_tasks:
            task.cancel()
        cause = await self._server.close(abandon)
        await asyncio.gather(*self._network_tasks, return_exceptions=True)
        return cause

    async def _join(self, name: str, origin: Origin) -> Client:
        host_end, guest_end = await Channel.pair()
        self._server.accept(host_end, "")
        return await Client.in_process(
            guest_end, name, self._handshake.ticket(Source(Credentials(origin)))
        )

    async def _listen(self, listen: ListenOptions | None, usual_port: int, headless: bool) -> None:
        salt, key = self._handshake.password_hash or (None, None)
        hosted = Hosted(headless=headless, salt=salt, key=key)
        if listen:
            listener = open_listener(listen, usual_port)
            self._bound = Address(*listener.getsockname()[:2])
            if self._bound.host in (EVERYWHERE, "::"):
                self._own_addresses = await asyncio.to_thread(own_addresses)
                self._network_tasks.append(asyncio.create_task(self._follow_addresses()))
            self._listener = await asyncio.start_server(self._accept, sock=listener, limit=4096)
            hosted = replace(
                hosted, port=self._bound.port, bind=listen.bind, announce=listen.announce
            )
            if listen.announce:
                name = self._table.greeting().name
                announcing = announce(self.id, name, self._bound)
                self._network_tasks.append(asyncio.create_task(announcing))
        self._store.hosted = hosted

    async def _follow_addresses(self) -> None:
        while True:
            self._own_addresses = await changed_addresses(self._own_addresses)

    def _accept(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        address, *_ = writer.get_extra_info("peername") or [""]
        self._server.accept(Channel(reader, writer, limits.GUEST_FRAME), address)


def _new_id() -> str:
    return secrets.token_hex(8)


async def _hash_password(password: str | None) -> PasswordHash | None:
    return await asyncio.to_thread(PasswordHash.of, password) if password else None
