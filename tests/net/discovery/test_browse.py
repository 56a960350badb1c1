"""Real mDNS. Each scenario runs as a script on a private network, which no packet can leave."""

import asyncio
import contextlib
import errno
import logging.handlers
import os
import socket
import subprocess
import sys
from pathlib import Path
from unittest import mock

import pytest

from dog_net.client.events import Link, LinkState
from dog_net.discovery import announce, browse, find_tables, locate
from dog_net.protocol import limits
from dog_net.protocol.adapters import own_addresses
from dog_net.protocol.addresses import Address
from dog_net.protocol.listen import ListenOptions
from tests.net.loopback import Loopback, until
from tests.requirements import missing
from tests.waiting import PATIENCE

ROOT = Path(__file__).parents[3]
LAN = [ROOT / "scripts" / "lan", "run"]


def ip(command):
    path = os.environ["PATH"] + ":/usr/sbin:/sbin"
    subprocess.run(["ip", *command.split()], check=True, env={"PATH": path})


async def until_listed(changes, *names):
    while True:
        tables = await anext(changes)
        if [table.name for table in tables] == list(names):
            return tables


async def two_tables_and_a_container_bridge(loopback):
    ip("link add docker0 type veth peer name docker0-end")
    ip("addr add 172.17.0.1/16 dev docker0")
    first = await loopback.host(ListenOptions(), name="Jr.")
    await loopback.host(ListenOptions(), name="小明" * 30, password="x")
    assert [str(address) for address in first.addresses] == ["10.77.0.1:7364", "172.17.0.1:7364"]
    async with contextlib.aclosing(browse()) as changes:
        tables = await until_listed(changes, "Jr.", "小明" * 20)
        assert [table.locked for table in tables] == [False, True]
        assert tables[0].addresses[0].host == "10.77.0.1"
        assert (await loopback.join(tables[0], "Mia", table_id=tables[0].id)).table.id == first.id
        await first.close()
        await until_listed(changes, "小明" * 20)


async def a_table_that_does_not_answer_is_not_listed(loopback):
    ghost = asyncio.create_task(announce("0" * 16, "Ghost", Address("10.77.0.1", 9)))
    while not await locate("0" * 16):
        pass
    await loopback.host(ListenOptions(), name="Alive")
    while not (tables := await find_tables(0.7)):
        pass
    assert [table.name for table in tables] == ["Alive"]
    ghost.cancel()


async def the_network_comes_late_and_then_changes(loopback):
    ip("addr flush dev lan0")
    ip("link set lo down")
    host = await loopback.host(ListenOptions(), name="Late")
    assert await find_tables(0.3) == await locate(host.id) == []
    async with contextlib.aclosing(browse()) as changes:
        ip("link set lo up")
        ip("addr add 10.77.0.5/24 dev lan0")
        await until_listed(changes, "Late")
    while host.addresses != [Address("10.77.0.5", 7364)]:
        await asyncio.sleep(0.02)
    mia = await loopback.join(host, "Mia", find=locate)
    ip("addr flush dev lan0")
    ip("addr add 10.77.0.6/24 dev lan0")
    await until(mia, lambda event: event == Link(LinkState.CONNECTED))
    assert host.addresses == [Address("10.77.0.6", 7364)]


async def one_adapter_raises_and_the_others_go_on(loopback):
    ip("link add wlan0 type veth peer name wlan0-end")
    ip("addr add 10.78.0.1/24 dev wlan0")
    set_option = socket.socket.setsockopt

    def refuse_one(sock, level, option, value):
        if option == socket.IP_ADD_MEMBERSHIP and value[4:] == socket.inet_aton("10.78.0.1"):
            raise OSError(errno.EPERM, "not on this adapter")
        set_option(sock, level, option, value)

    socket.socket.setsockopt = refuse_one
    logging.root.addHandler(logged := logging.handlers.BufferingHandler(100))
    await loopback.host(ListenOptions(), name="Found")
    async with contextlib.aclosing(browse()) as changes:
        await until_listed(changes, "Found")
    assert "on 10.78.0.1: " in logged.buffer[0].getMessage()


async def announcing_reports_that_the_port_is_held_and_then_free(loopback):
    logging.root.addHandler(logging.NullHandler())
    statuses = asyncio.Queue()
    with socket.socket(type=socket.SOCK_DGRAM) as other_program:
        other_program.bind(("", 5353))
        bound = Address("0.0.0.0", 9)
        announcing = asyncio.create_task(announce("0" * 16, "Late", bound, statuses.put_nowait))
        assert await statuses.get() is False
    assert await statuses.get() is True
    announcing.cancel()


async def a_finder_asks_again_when_a_new_hosts_announcements_are_lost(loopback):
    from zeroconf import Zeroconf

    Zeroconf._async_broadcast_service = mock.AsyncMock()
    async with contextlib.aclosing(browse()) as changes:
        listed = asyncio.create_task(until_listed(changes, "Quiet"))
        await asyncio.sleep(16)  # A browser of zeroconf's asks for the last time after 14 s.
        await loopback.host(ListenOptions(), name="Quiet")
        await asyncio.wait_for(listed, 30)


async def reading_a_hosts_addresses_lists_no_adapters(loopback):
    host = await loopback.host(ListenOptions(announce=False))
    with mock.patch("ifaddr.get_adapters", side_effect=AssertionError):
        assert host.addresses == [Address("10.77.0.1", 7364)]


@pytest.mark.parametrize(
    "scenario",
    [
        two_tables_and_a_container_bridge,
        a_table_that_does_not_answer_is_not_listed,
        the_network_comes_late_and_then_changes,
        one_adapter_raises_and_the_others_go_on,
        announcing_reports_that_the_port_is_held_and_then_free,
        a_finder_asks_again_when_a_new_hosts_announcements_are_lost,
        reading_a_hosts_addresses_lists_no_adapters,
    ],
)
def test_on_a_private_network(scenario):
    if sys.platform != "linux" or subprocess.run([*LAN, "true"], capture_output=True).returncode:
        missing("network namespaces")
    command = [*LAN, sys.executable, "-m", "tests.net.discovery.test_browse", scenario.__name__]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=PATIENCE)
    assert (done.returncode, done.stderr) == (0, "")


async def run_scenario(scenario):
    assert own_addresses() == ["10.77.0.1"], "only ever on the private network"
    limits.HEARTBEAT, limits.HOST_SILENCE = 0.1, 1.0
    loopback = Loopback(Path())
    await scenario(loopback)
    await loopback.close()


if __name__ == "__main__":
    asyncio.run(run_scenario(globals()[sys.argv[1]]))
