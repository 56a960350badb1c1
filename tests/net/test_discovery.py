"""Real mDNS. Each scenario runs as a script on a private network, which no packet can leave."""

import asyncio
import contextlib
import os
import subprocess
import sys
from pathlib import Path

import pytest

from dog_net.client.events import Link, LinkState
from dog_net.discovery import announce, browse, find_tables, locate
from dog_net.protocol import limits
from dog_net.transport.addresses import Address, own_addresses
from dog_net.transport.listen import ListenOptions
from tests.net.loopback import Loopback, until

ROOT = Path(__file__).parents[2]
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
    mia = await loopback.join(host, "Mia", find=locate)
    ip("addr flush dev lan0")
    ip("addr add 10.77.0.6/24 dev lan0")
    await until(mia, lambda event: event == Link(LinkState.CONNECTED))
    assert host.addresses == [Address("10.77.0.6", 7364)]


@pytest.mark.parametrize(
    "scenario",
    [
        two_tables_and_a_container_bridge,
        a_table_that_does_not_answer_is_not_listed,
        the_network_comes_late_and_then_changes,
    ],
)
def test_on_a_private_network(scenario):
    if sys.platform != "linux" or subprocess.run([*LAN, "true"], capture_output=True).returncode:
        pytest.skip("needs network namespaces")
    command = [*LAN, sys.executable, "-m", "tests.net.test_discovery", scenario.__name__]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=90)
    assert (done.returncode, done.stderr) == (0, "")


async def run_scenario(scenario):
    assert own_addresses() == ["10.77.0.1"], "only ever on the private network"
    limits.HEARTBEAT, limits.HOST_SILENCE = 0.1, 1.0
    loopback = Loopback(Path())
    await scenario(loopback)
    await loopback.close()


if __name__ == "__main__":
    asyncio.run(run_scenario(globals()[sys.argv[1]]))
