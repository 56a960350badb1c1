"""Opens, resumes or takes over a table, for this process alone or for the network."""

import asyncio
import secrets
import socket
import time
import weakref
from collections.abc import Coroutine, Sequence
from pathlib import Path
from typing import Any, Self, TypeVar

from msgspec.structs import replace

from dog_engine import bots
from dog_engine.record import Record
from dog_net.client import Client
from dog_net.client.takeover_standby import as_reached_from_here
from dog_net.host.bot_runner import Chooser
from dog_net.host.credentials import password_hash_of, tls_identity, with_credentials
from dog_net.host.handshake import Handshake
from dog_net.host.listener import Listener
from dog_net.host.loop_thread import LoopThread
from dog_net.host.persistence import GameStore
from dog_net.host.server import Server
from dog_net.host.takeover import take_over_from
from dog_net.protocol import limits
from dog_net.protocol.addresses import Address
from dog_net.protocol.channel import Channel
from dog_net.protocol.codes import Cause
from dog_net.protocol.listen import ListenOptions
from dog_net.storage.files import FileError, FileProblem, Saved
from dog_net.storage.journal import SUFFIX, Journal
from dog_net.storage.saved_games import last_hosted, locating_errors
from dog_net.table import Credentials, Origin, Setup, Source, Table, TableOutput
from dog_net.table.save_format import Hosted, SshSettings

T = TypeVar("T")

_RESULT_WAIT = 10.0
_IN_PROCESS_UNREAD = 64 * 1024 * 1024  # Many games' worth, for a terminal that is stalled.


class Host:
    """Made by one of its class methods. Without `ListenOptions` it opens no port.

    With a port, the table runs on a thread of its own. The methods may be called from any loop.
    """

    def __init__(
        self,
        table: Table,
        journal: Journal | None = None,
        archive: Path | None = None,
        hosted: Hosted = Hosted(),  # noqa: B008 (it is frozen)
        listener: Listener | None = None,
        choose: Chooser = bots.choose,
    ) -> None:
        """Raises `ListenError`, or `ValueError` for a damaged certificate."""
        self.id = table.id
        self._table = table
        self._listener = listener
        self._tls = tls_identity(hosted, listener) if listener else None
        self._thread: LoopThread | None = None
        if listener and self._tls:
            bind, announce = listener.options.bind, listener.options.announce
            hosted = replace(hosted, port=listener.bound.port, bind=bind, announce=announce)
            table.allow_succession(self._tls.key, hosted)
            self._thread = LoopThread()
            # It outlasts `close`, since an SSH server on it is closed afterwards.
            weakref.finalize(self, self._thread.stop).atexit = False
        self._store = GameStore(journal, archive, hosted)
        self._handshake = Handshake(table, password_hash_of(hosted), self._tls)
        self._server = Server(table, self._handshake, self._store, choose)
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
        hosted = await with_credentials(Hosted(headless=setup.headless), setup.password, listen)
        listener = Listener(listen, limits.DEFAULT_PORT) if listen else None
        return await cls(table, journal, archive, hosted, listener)._start()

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
            hosted = replace(last_hosted(records), headless=headless)
            hosted = await with_credentials(hosted, password, listen)
            try:
                listener = Listener(listen, hosted.port or limits.DEFAULT_PORT) if listen else None
                host = cls(table, journal, archive, hosted, listener)
            except ValueError as error:
                raise FileError(path, FileProblem.DAMAGED) from error
        except BaseException:
            journal.release()
            raise
        journal.add([host._store.hosted])
        return await host._start()

    @classmethod
    async def take_over(
        cls,
        client: Client,
        listen: ListenOptions,
        *,
        saves: Path | None = None,
        archive: Path | None = None,
    ) -> Self:
        """Carries on the table of a client that `may_take_over`, and ends that client.

        Leave `listen.port` open: the others look for the port that the client has offered.
        A table that was unannounced, or kept to this machine, stays so.
        Raises `ListenError` or `JoinError`, and the client then goes on waiting.
        """
        table, journal, hosted, listener = take_over_from(client, listen, saves)
        host = cls(table, journal, archive, hosted, listener)
        await client.become_host()
        return await host._start()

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
        return await cls(Table.prepared(_new_id(), setup, record, names, seat), choose=bot)._start()

    @property
    def addresses(self) -> list[Address]:
        """What a guest can type, the likeliest first. It follows changes of the network."""
        return self._listener.addresses if self._listener else []

    @property
    def local_address(self) -> Address:
        """How a process on this machine reaches the table."""
        assert self._listener, "this host does not listen"
        return self._listener.local_address

    @property
    def listen_options(self) -> ListenOptions | None:
        return self._listener.options if self._listener else None

    @property
    def announced(self) -> bool | None:
        """Whether guests can find the table without its address. None until that is known."""
        return self._listener.announced if self._listener else False

    @property
    def key(self) -> str | None:
        return self._tls.key if self._tls else None

    @property
    def locked(self) -> bool:
        return self._handshake.password_hash is not None

    @property
    def saved(self) -> Saved:
        return self._store.saved

    @property
    def ssh(self) -> SshSettings | None:
        return self._store.hosted.ssh

    @property
    def misses_ssh_guests(self) -> bool:
        return self._table.misses(Origin.SSH)

    @property
    def companions(self) -> tuple[str, ...]:
        """After `resume`, the names for `sit_beside`."""
        return self._table.companions

    @property
    def has_successors(self) -> bool:
        """Whether a guest who could carry the table on is connected."""
        return bool(self._table.offers(connected=True))

    @property
    def successors(self) -> list[Address]:
        """Where each of those guests would host it."""
        offers = self._table.offers(connected=True)
        seen = as_reached_from_here(offers, self.addresses[0]) if offers else []
        return [Address(offer.host, offer.port) for offer in seen]

    async def run(self, work: Coroutine[Any, Any, T]) -> T:
        """Awaits `work` on the table's own loop, which no terminal can block."""
        return await (self._thread.run(work) if self._thread else work)

    async def invitation_changed(self) -> None:
        """Returns after each change of `addresses` or `announced`. For one caller at a time."""
        await self.run(self._listener.changed() if self._listener else asyncio.Event().wait())

    async def accepts(self, password: str) -> bool:
        known = self._handshake.password_hash
        return known is not None and await asyncio.to_thread(known.matches, password)

    def ticket(self, key: str | None = None, address: str = "") -> str:
        """Vouches, once, for a guest's SSH login, its listed key and its address."""
        return self._handshake.ticket(Source(Credentials(Origin.SSH, key), address))

    @property
    def companion_ticket(self) -> str:
        """Stands in for the password, for further people at an SSH guest's terminal."""
        return self._handshake.companion_ticket

    async def remember_ssh(self, ssh: SshSettings | None) -> None:
        async def save() -> None:
            if not self._closed:
                self._store.hosted = replace(self._store.hosted, ssh=ssh)
                self._server.publish(TableOutput([self._store.hosted], []))
                await self._server.delivered()

        await self.run(save())

    async def sit(self, name: str) -> Client:
        """Takes the host's own seat, which owns the table."""
        return await self._join(name, Origin.HOST)

    async def sit_beside(self, name: str) -> Client:
        """Seats another person at the host's terminal. Raises `JoinError` if it is full."""
        return await self._join(name, Origin.LOCAL)

    async def observe(self) -> Client:
        """Sees what a spectator sees, and is not listed as one."""
        return await self._join("", Origin.OBSERVER)

    async def wait_for_guests(self) -> None:
        """Gives players who were cut off as the game ended a few seconds to fetch the result."""
        deadline = time.monotonic() + _RESULT_WAIT
        while self._table.owes_result and time.monotonic() < deadline:
            await asyncio.sleep(0.1)

    async def close(self, abandon: bool = False, *, hand_on: bool = False) -> Cause:
        """Tells everyone what has become of the game, and returns the same.

        With `hand_on`, the table is left to a guest, if there is one who could carry it on.
        """
        wanted = Cause.ABANDONED if abandon else Cause.HOST_LEFT if hand_on else Cause.SAVED
        return await self.run(self._close_once(wanted))

    async def _start(self) -> Self:
        async def start() -> None:
            await self._server.start()
            if self._listener:
                await self._listener.start(
                    self.id, self._table.greeting().name, self._server.accept
                )

        await self.run(start())
        return self

    async def _close_once(self, wanted: Cause) -> Cause:
        self._closed = self._closed or asyncio.create_task(self._close(wanted))
        return await asyncio.shield(self._closed)

    async def _close(self, wanted: Cause) -> Cause:
        if self._listener:
            self._listener.close()
        cause = await self._server.close(wanted)
        if self._listener:
            await self._listener.wait_closed()
        return cause

    async def _join(self, name: str, origin: Origin) -> Client:
        host_end, guest_end = socket.socketpair()

        async def accept() -> None:
            streams = await asyncio.open_connection(sock=host_end)
            self._server.accept(Channel(*streams, limits.GUEST_FRAME, _IN_PROCESS_UNREAD), "")

        await self.run(accept())
        channel = Channel(*await asyncio.open_connection(sock=guest_end), limits.HOST_FRAME)
        ticket = self._handshake.ticket(Source(Credentials(origin)))
        return await Client.in_process(channel, name, ticket)


def _new_id() -> str:
    return secrets.token_hex(8)
