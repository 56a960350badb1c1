"""Opens, resumes or carries on a table, for this process alone or for the network."""

import asyncio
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
from dog_net.host.bot_runner import Chooser
from dog_net.host.handshake import Handshake
from dog_net.host.listener import Listener
from dog_net.host.persistence import GameStore
from dog_net.host.server import Server
from dog_net.protocol import limits
from dog_net.protocol.addresses import Address
from dog_net.protocol.channel import Channel
from dog_net.protocol.codes import Cause
from dog_net.protocol.event_loop import LoopThread
from dog_net.protocol.listen import ListenOptions
from dog_net.protocol.messages import Venue
from dog_net.protocol.password import PasswordHash, spoken_password
from dog_net.protocol.tls import Certificate
from dog_net.storage.files import FileError, FileProblem, Saved
from dog_net.storage.journal import SUFFIX, Journal
from dog_net.storage.saved_games import last_hosted, locating_errors
from dog_net.table import Credentials, Origin, Setup, Source, Table, TableOutput
from dog_net.table.save_format import Hosted, SshSettings, WebSettings
from dog_net.table.state import new_table_id
from dog_net.table.succession import Inheritance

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
        listen: ListenOptions | None = None,
        choose: Chooser = bots.choose,
    ) -> None:
        """Raises `ListenError`, or `ValueError` for a damaged certificate."""
        self.id = table.id
        self._table = table
        self._listener: Listener | None = None
        self._thread: LoopThread | None = None
        if listen:
            certificate = Certificate(hosted.certificate or "")
            self._listener = Listener(listen, hosted.port or limits.DEFAULT_PORT, certificate)
            port = self._listener.bound.port
            hosted = replace(hosted, port=port, bind=listen.bind, announce=listen.announce)
            table.listen(hosted)
            self._thread = LoopThread()
            # It outlasts `close`, since the servers for hosted guests are closed afterwards.
            weakref.finalize(self, self._thread.stop).atexit = False
        self._store = GameStore(journal, archive, hosted)
        self._handshake = Handshake(table, self.key)
        self._server = Server(table, self._handshake, self._store, choose)
        self._awaiting_heir: asyncio.Task[None] | None = None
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
        table = Table.new(new_table_id(), setup)
        hosted = await _with_credentials(Hosted(headless=setup.headless), setup.password, listen)
        return await cls(table, _new_journal(saves, table), archive, hosted, listen)._start()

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
        hints: bool = True,
        watch: bool = False,
    ) -> Self:
        """Keeps the saved password, pace and port unless given others.

        Raises `FileError` or `ListenError`.
        """
        journal = Journal(path)
        try:
            records = await asyncio.to_thread(journal.resume)
            with locating_errors(path):
                table = Table.restored(records, 0.0, headless, pace, hints, watch)
            hosted = replace(last_hosted(records), headless=headless)
            hosted = await _with_credentials(hosted, password, listen)
            try:
                host = cls(table, journal, archive, hosted, listen)
            except ValueError as error:
                raise FileError(path, FileProblem.DAMAGED) from error
        except BaseException:
            journal.release()
            raise
        host._store.records = records
        journal.add([host._store.hosted])
        return await host._start()

    @classmethod
    async def carry_on(
        cls,
        inheritance: Inheritance,
        listen: ListenOptions,
        *,
        saves: Path | None = None,
        archive: Path | None = None,
    ) -> Self:
        """Opens the table that a guest was handed or has taken over. Raises `ListenError`.

        Leave `listen.port` open: the others look for the port that the guest has offered.
        A table that was unannounced, or kept to this machine, stays so.
        """
        records, hosted = inheritance
        listen = ListenOptions(
            listen.port, listen.bind or hosted.bind, listen.announce and hosted.announce
        )
        table = Table.carried_on(records, 0.0)
        host = cls(table, _new_journal(saves, table), archive, hosted, listen)
        await asyncio.to_thread(host._store.write, [TableOutput(records, [])])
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
        """An unsaved solo game that goes on from a record, with `bot` on every other seat.

        It is how tests and benchmarks get a real table into a set position.
        """
        setup = Setup(names[seat], record.rules, pace=pace, seed=seed, solo=True)
        return await cls(
            Table.prepared(new_table_id(), setup, record, names, seat), choose=bot
        )._start()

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
        return self._listener.key if self._listener else None

    @property
    def locked(self) -> bool:
        return self._table.password is not None

    @property
    def own_password(self) -> str | None:
        """The one that `switch_private` made up. Of a chosen password only the hash is kept."""
        return self._store.hosted.password

    @property
    def saved(self) -> Saved:
        return self._store.saved

    @property
    def ssh(self) -> SshSettings | None:
        return self._store.hosted.ssh

    @property
    def web(self) -> WebSettings | None:
        return self._store.hosted.web

    @property
    def misses_phones(self) -> bool:
        return self._table.misses(Origin.WEB)

    @property
    def awaits_phones(self) -> bool:
        return self._table.awaits(Origin.WEB)

    @property
    def misses_ssh_guests(self) -> bool:
        return self._table.misses(Origin.SSH)

    @property
    def watches(self) -> bool:
        """Whether `sit` will take no seat."""
        return self._table.host_watches

    @property
    def companions(self) -> tuple[str, ...]:
        """After `resume`, the names for `sit_beside`."""
        return self._table.companions

    @property
    def handed_to(self) -> Venue | None:
        """Set once the table has closed with `Cause.MOVED`."""
        return self._server.handed_to

    async def run(self, work: Coroutine[Any, Any, T]) -> T:
        """Awaits `work` on the table's own loop, which no terminal can block."""
        return await (self._thread.run(work) if self._thread else work)

    async def invitation_changed(self) -> None:
        """Returns after each change of `addresses` or `announced`. For one caller at a time."""
        await self.run(self._listener.changed() if self._listener else asyncio.Event().wait())

    async def accepts(self, password: str, address: str = "") -> bool:
        """Wrong passwords count towards the table's limit, beyond which none is accepted."""
        return await self.run(self._handshake.accepts(password, address))

    def ticket(self, credentials: Credentials, address: str = "") -> str:
        """Vouches, once, for the way in which a hosted guest has come."""
        return self._handshake.ticket(Source(credentials, address))

    @property
    def companion_ticket(self) -> str:
        """Stands in for the password, for further people at a hosted guest's terminal."""
        return self._handshake.companion_ticket

    async def remember_ssh(self, ssh: SshSettings | None) -> None:
        await self.run(self._change_hosted(ssh=ssh))

    async def remember_web(self, web: WebSettings | None) -> None:
        await self.run(self._change_hosted(web=web))

    async def switch_private(self, on: bool, password: str | None = None) -> None:
        """Without a `password` it makes one up. Whoever has a seat keeps it."""
        own = (password or spoken_password()) if on else None
        salt, key = await asyncio.to_thread(PasswordHash.of, own) if own else (None, None)
        await self.run(self._change_hosted(salt=salt, key=key, password=own))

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

    async def close(self, abandon: bool = False, *, to_guests: bool = False) -> Cause:
        """Tells everyone what has become of the game, and returns the same.

        Between games nothing is saved. With `to_guests` they may then take the table over.
        """
        return await self.run(self._close_once(abandon, to_guests))

    async def _start(self) -> Self:
        async def start() -> None:
            await self._server.start()
            if self._listener:
                name = self._table.greeting().name
                await self._listener.start(self.id, name, self._server.accept)
                self._awaiting_heir = asyncio.create_task(self._close_for_heir())

        await self.run(start())
        return self

    async def _change_hosted(self, **changes: object) -> None:
        self._store.hosted = hosted = replace(self._store.hosted, **changes)
        self._table.listen(hosted)
        await self._server.save(hosted)

    async def _close_for_heir(self) -> None:
        await self._server.has_heir.wait()
        await self._close_once(abandon=False, to_guests=True)

    async def _close_once(self, abandon: bool, to_guests: bool) -> Cause:
        self._closed = self._closed or asyncio.create_task(self._close(abandon, to_guests))
        return await asyncio.shield(self._closed)

    async def _close(self, abandon: bool, to_guests: bool) -> Cause:
        if self._awaiting_heir:
            self._awaiting_heir.cancel()
        if self._listener:
            self._listener.close()
        cause = await self._server.close(abandon=abandon, to_guests=to_guests)
        if self._listener:
            await self._listener.wait_closed()
        return cause

    async def _join(self, name: str, origin: Origin) -> Client:
        host_end, guest_end = socket.socketpair()

        async def opening() -> Channel:
            streams = await asyncio.open_connection(sock=host_end)
            return Channel(*streams, limits.GUEST_FRAME, _IN_PROCESS_UNREAD)

        async def accept() -> None:
            self._server.accept(opening(), "")

        await self.run(accept())
        channel = Channel(*await asyncio.open_connection(sock=guest_end), limits.HOST_FRAME)
        ticket = self._handshake.ticket(Source(Credentials(origin)))
        looks_out = self._listener is not None and origin is not Origin.LOCAL
        return await Client.in_process(channel, name, ticket, looks_out=looks_out)


def _new_journal(saves: Path | None, table: Table) -> Journal | None:
    return Journal(saves / f"{table.id}{SUFFIX}") if saves else None


async def _with_credentials(
    hosted: Hosted, password: str | None, listen: ListenOptions | None
) -> Hosted:
    """With the hash of a new password, and a certificate if one is needed and there is none."""
    if password:
        salt, key = await asyncio.to_thread(PasswordHash.of, password)
        hosted = replace(hosted, salt=salt, key=key, password=None)
    if listen and not hosted.certificate:
        hosted = replace(hosted, certificate=(await asyncio.to_thread(Certificate.generate)).pem)
    return hosted
