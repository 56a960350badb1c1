"""Time asleep is not time away."""

import asyncio

import pytest

from dog_engine.bots import Level
from dog_net.client import Client
from dog_net.host import Host, ListenOptions, Setup
from dog_net.protocol import limits
from dog_net.protocol.requests import Begin
from tests.net.virtual_network import Program, virtual_network


async def mias_seat_after(loop, seconds, *, is_asleep):
    """The host's link goes on Mia's turn, and is back 5 seconds after those."""
    laptop, clients = loop.computer(), {}

    async def hosting():
        host = await Host.open(Setup("Test", level=Level.PUP, pace=0), ListenOptions())
        clients["Ueli"] = await host.sit("Ueli")
        return host

    ueli = Program(laptop, hosting())
    host = await ueli.task
    mia = await Program(loop.computer(), Client.join(host.addresses, "Mia")).task
    ueli.context.run(clients["Ueli"].send, Begin())
    await asyncio.sleep(1)
    laptop.is_online = False
    await asyncio.sleep(limits.GUEST_SILENCE + 1)
    if is_asleep:
        ueli.freeze()
    await asyncio.sleep(seconds)
    ueli.thaw()
    await asyncio.sleep(5)
    laptop.is_online = True
    await asyncio.sleep(5)
    assert mia.link.cause is None
    return mia.view


@pytest.mark.parametrize("is_asleep", [True, False])
def test_a_bot_stands_in_only_for_time_that_the_host_was_awake(is_asleep):
    with virtual_network(1) as loop:
        view = loop.run_until_complete(mias_seat_after(loop, 70, is_asleep=is_asleep))
    assert (view.seat in view.waiting_for) is is_asleep
