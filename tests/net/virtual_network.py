"""Computers on a network, in one thread and in time that is only counted.

The real hosts and clients run on it. It stands in for sockets, TLS, threads, locks and `fsync`.
A program is whatever runs in a context of its own, so it can be frozen or killed at any await.
"""

import asyncio
import contextvars
import itertools
import time
from collections import deque
from contextlib import ExitStack, contextmanager
from random import Random
from types import SimpleNamespace
from unittest.mock import patch

from dog_net.protocol import limits
from dog_net.protocol.addresses import Address
from dog_net.protocol.channel import Channel

PROGRAM = contextvars.ContextVar("program", default=None)
_RETRANSMIT = 0.5


class Computer:
    def __init__(self, address):
        self.address = address
        self.is_online = True
        self.ports = {}
        self.free_ports = itertools.count(40_000)


class Program:
    def __init__(self, computer, main):
        self.computer = computer
        self.ends = []
        self.held = None  # While it is frozen: what it would have done.
        self.context = contextvars.Context()
        self.context.run(PROGRAM.set, self)
        loop = asyncio.get_running_loop()
        loop.programs.append(self)
        self.task = loop.create_task(main, context=self.context.copy())

    def freeze(self):
        if self.held is None:
            self.held = []

    def thaw(self):
        held, self.held = self.held or [], None
        for handle in held:
            asyncio.get_running_loop()._ready.append(handle)

    def kill(self):
        self.freeze()
        self.computer.ports.clear()
        self.reset_connections()

    def reset_connections(self):
        for end in self.ends:
            if end.is_remote:
                end.abort()
        self.ends = []


class _Ready(deque):
    """The loop's queue of things to do, less those of frozen programs."""

    def append(self, handle):
        program = handle._context.get(PROGRAM)
        if program and program.held is not None:
            program.held.append(handle)
        else:
            super().append(handle)


class _End(asyncio.Transport):
    """One end of a connection. What it sends arrives in order, once both computers are online."""

    def __init__(self, loop, program, is_remote, certificate=None):
        super().__init__({"ssl_object": SimpleNamespace(getpeercert=lambda **_: certificate)})
        self.program, self.is_remote = program, is_remote
        self.other = self.protocol = None
        self._loop, self._is_closed, self._under_way = loop, False, deque()
        program.ends = [*(end for end in program.ends if not end._is_closed), self]

    def write(self, data):
        if not self._is_closed:
            self._send(data)

    def abort(self):
        if not self._is_closed:
            if self._loop.chance.random() < 0.5 and self.program.held is not None:
                self._under_way.clear()
            self._send(None)
            self._lose()

    close = abort

    def is_closing(self):
        return self._is_closed

    def get_write_buffer_size(self):
        return 0

    def pause_reading(self):
        pass

    resume_reading = pause_reading

    def _send(self, data):
        self._under_way.append(data)
        if len(self._under_way) == 1:
            self._try_in(self._loop.chance.uniform(0.001, 0.02) if self.is_remote else 0)

    def _try_in(self, seconds):
        self._loop.call_later(seconds, self._arrive, context=self._loop.outside)

    def _arrive(self):
        ends = (self, self.other)
        if self.is_remote and not all(end.program.computer.is_online for end in ends):
            if self.other._is_closed or self._is_closed:
                self._under_way.clear()
            else:
                self._try_in(_RETRANSMIT)
            return
        while self._under_way:
            data = self._under_way.popleft()
            self._loop.call_soon(self.other._receive, data, context=self.other.program.context)

    def _receive(self, data):
        if self._is_closed:
            return
        if data is None:
            self._lose()
        else:
            self.protocol.data_received(data)

    def _lose(self):
        self._is_closed = True
        if self.protocol:
            self._loop.call_soon(self.protocol.connection_lost, None, context=self.program.context)


class VirtualLoop(asyncio.BaseEventLoop):
    def __init__(self, chance):
        super().__init__()
        self.chance, self.now, self.computers, self.programs = chance, 0.0, {}, []
        self.outside = contextvars.Context()
        self._ready, self._selector = _Ready(), self

    def computer(self):
        computer = Computer(f"10.0.0.{len(self.computers) + 1}")
        self.computers[computer.address] = computer
        return computer

    def time(self):
        return self.now

    def select(self, timeout):
        assert timeout is not None, "everything waits for something else"
        self.now += timeout

    def _process_events(self, _):
        pass

    def _write_to_self(self):
        pass

    def run_in_executor(self, _, work, *args):
        """It is done halfway through its time, so a crash can come before or after."""

        async def thread():
            await asyncio.sleep(0.001)
            result = work(*args)
            await asyncio.sleep(0.001)
            return result

        return self.create_task(thread())

    async def create_connection(self, factory, host=None, port=None, *, sock=None, **_):
        end = sock or await self._dial(self.computers[host], port)
        end.protocol = protocol = factory()
        protocol.connection_made(end)
        return end, protocol

    def pair(self, far_program=None, certificate=None):
        program, is_remote = PROGRAM.get(), far_program is not None
        near = _End(self, program, is_remote, certificate)
        far = _End(self, far_program or program, is_remote)
        near.other, far.other = far, near
        return near, far

    async def _dial(self, there, port):
        await asyncio.sleep(0.01)
        listener = there.ports.get(port)
        is_asleep = listener and listener.program.held is not None
        if is_asleep or not (there.is_online and PROGRAM.get().computer.is_online):
            await self.create_future()
        if not listener:
            raise ConnectionRefusedError
        near, far = self.pair(listener.program, listener.key)
        listener.program.context.copy().run(listener.accept, far)
        return near


class _Listener:
    announced = False

    def __init__(self, options, usual_port, certificate):
        self.options, self.key, self.program = options, certificate.key, PROGRAM.get()
        self.bound = self.local_address = Address(self.program.computer.address, usual_port)
        self.addresses = [self.bound]

    async def start(self, table_id, name, accept):
        async def opening(end):
            return Channel(*await asyncio.open_connection(sock=end), limits.GUEST_FRAME)

        self.accept = lambda end: accept(opening(end), end.other.program.computer.address)
        self.program.computer.ports[self.bound.port] = self

    async def changed(self):
        await asyncio.get_running_loop().create_future()

    def close(self):
        self.program.computer.ports.pop(self.bound.port, None)

    async def wait_closed(self):
        pass


class _Certificate:
    def __init__(self, pem):
        self.pem = self.key = pem

    @classmethod
    def generate(cls):
        return cls(f"{asyncio.get_running_loop().chance.getrandbits(256):064x}")


class _SameThread:
    async def run(self, work):
        return await work

    def stop(self):
        pass


class _NoLock:
    """A computer runs one program at a time."""

    def __init__(self, path):
        path.parent.mkdir(parents=True, exist_ok=True)

    def take(self):
        return True

    def is_held_elsewhere(self):
        return False

    def release(self, remove=False):
        pass


def _reserve_port():
    port = next(PROGRAM.get().computer.free_ports)
    return SimpleNamespace(getsockname=lambda: ("", port), close=lambda: None)


async def _announced_at(table_id):
    return []


async def _end_every_task(loop):
    for program in loop.programs:
        program.thaw()
    while others := asyncio.all_tasks() - {asyncio.current_task()}:
        for task in others:
            task.cancel()
        await asyncio.wait(others, timeout=1)


@contextmanager
def virtual_network(seed):
    """Gives the loop. Whatever any task raises and nobody catches fails the run."""
    loop, errors = VirtualLoop(Random(seed)), []
    loop.set_exception_handler(lambda _, context: errors.append(context))
    stand_ins = {
        "dog_net.host.host.Listener": _Listener,
        "dog_net.host.host.LoopThread": _SameThread,
        "dog_net.host.host.Certificate": _Certificate,
        "dog_net.host.host.socket": SimpleNamespace(socketpair=loop.pair),
        "dog_net.client.standby.Certificate": _Certificate,
        "dog_net.client.standby.reserve_port": _reserve_port,
        "dog_net.client.client.SystemRandom": lambda: loop.chance,
        "dog_net.table.state.SystemRandom": lambda: loop.chance,
        "dog_net.protocol.connect.key_of": lambda certificate: certificate,
        "dog_net.client.seat_tokens.FileLock": _NoLock,
        "dog_net.storage.journal.FileLock": _NoLock,
        "dog_net.storage.journal.InodeLock": _NoLock,
        "dog_tui.flows.joining.locate": _announced_at,
        "os.fsync": lambda _: None,
        # Most of an evening is waiting, so what is done at intervals is done less often.
        "dog_net.host.server.TICK": 2.0,
        "dog_net.protocol.limits.HEARTBEAT": 3.0,
        "dog_net.protocol.limits.LOOK_OUT_EVERY": 2.0,
        "dog_net.protocol.connect._REDIAL_EVERY": 1.5,
    }
    with ExitStack() as patches:
        for name, stand_in in stand_ins.items():
            patches.enter_context(patch(name, stand_in))
        patches.enter_context(patch.object(time, "monotonic", loop.time))
        try:
            yield loop
            failures = [each["exception"] for each in errors if "exception" in each]
            if failures:
                raise failures[0]
        finally:
            loop.run_until_complete(_end_every_task(loop))
            loop.close()
