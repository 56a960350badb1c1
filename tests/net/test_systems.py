"""What Windows and macOS need of sockets and files. Some of it can fail only under Wine."""

import asyncio
import os
import re
import signal
import socket
import struct
import subprocess
import sys
import threading
from types import SimpleNamespace

import pytest

from dog_net.client import Client
from dog_net.client.events import Link
from dog_net.host import Host, ListenOptions, Setup
from dog_net.protocol import event_loop
from dog_net.protocol.addresses import parse_address
from dog_net.protocol.codes import Cause, Stage
from dog_net.storage.files import write_atomically
from tests.net.loopback import until


def test_connections_that_are_reset_as_they_arrive_do_not_close_the_port():
    linger = struct.pack("hh" if sys.platform == "win32" else "ii", 1, 0)

    async def scenario():
        listen = ListenOptions(0, "127.0.0.1", announce=False)
        host = await Host.open(Setup("Test", headless=True), listen)
        for _ in range(10):
            with socket.create_connection(host.local_address) as reset:
                reset.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, linger)
        mia = await Client.join([host.local_address], "Mia")
        await host.close()
        await mia.close()
        return mia.table.me

    assert event_loop.run(scenario()) == 0


def test_ctrl_c_wakes_an_idle_loop():
    async def idle():
        # On POSIX the signal must reach the main thread, as one from the terminal does.
        if sys.platform == "win32":
            threading.Timer(0.05, signal.raise_signal, [signal.SIGINT]).start()
        else:
            threading.Timer(
                0.05, signal.pthread_kill, [threading.get_ident(), signal.SIGINT]
            ).start()
        await asyncio.Event().wait()

    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            event_loop.run(idle())
    finally:
        signal.signal(signal.SIGINT, before)


@pytest.mark.parametrize(("refused", "expected"), [(False, ["full"]), (True, ["full", "plain"])])
def test_a_mac_flushes_the_drives_cache_where_it_can(tmp_path, monkeypatch, refused, expected):
    calls = []

    def control(descriptor, command):
        calls.append(command)
        if refused:
            raise OSError("not on a network drive")

    with monkeypatch.context() as mac:
        mac.setattr(sys, "platform", "darwin")
        mac.setitem(sys.modules, "fcntl", SimpleNamespace(fcntl=control, F_FULLFSYNC="full"))
        mac.setattr(os, "fsync", lambda _: calls.append("plain"))
        write_atomically(tmp_path / "save", b"moves")
    assert calls == expected * (2 if os.name == "posix" else 1)  # The file, then its folder.


# Calls the function through which Windows tells a process that its window is being closed.
HOST_WHOSE_WINDOW_CLOSES = """
import ctypes, sys, threading
from dog_tui.cli import main

def close_the_window():
    sys.stdin.buffer.raw.readline()
    ctypes.windll.kernelbase.CtrlRoutine(2)
    ctypes.windll.kernel32.TerminateProcess(ctypes.c_void_p(-1), 1)

threading.Thread(target=close_the_window, daemon=True).start()
main("host --headless --bots 3 --bind 127.0.0.1 --port 0 --no-announce".split())
"""


@pytest.mark.skipif(sys.platform != "win32", reason="elsewhere a closed window is a SIGHUP")
async def test_closing_a_windows_console_tells_the_guests_that_the_game_is_saved():
    command, pipe = [sys.executable, "-c", HOST_WHOSE_WINDOW_CLOSES], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as host:
        try:
            address = next(filter(None, map(re.compile(r"join (\S+:\d+)").search, host.stdout)))[1]
            mia = await Client.join([parse_address(address)], "Mia")
            await until(mia, lambda _: mia.table.stage is Stage.PLAYING)
            print(file=host.stdin, flush=True)
            parting = await until(mia, lambda event: isinstance(event, Link) and event.cause)
            await mia.close()
        finally:
            host.kill()
    assert parting.cause is Cause.SAVED
