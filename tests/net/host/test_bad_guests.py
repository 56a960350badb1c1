"""Whatever one connection does costs at most that connection."""

import asyncio
import contextlib
import socket
from types import SimpleNamespace

import pytest

from dog_net.client.events import Chat, Link, LinkState
from dog_net.protocol import limits
from dog_net.protocol.channel import Channel
from dog_net.protocol.requests import Say
from tests.net.loopback import HELLO, TIMEOUT, raw, read_until_closed, until, until_table


async def carries_on(client):
    client.send(Say("still here"))
    return await until(client, lambda event: isinstance(event, Chat) and event.text == "still here")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"GET / HTTP/1.1\r\nHost: table\r\n\r\n", "bad-guest"),
        (b"\x16\x03\x01\x02\x00\x01", "bad-guest"),
        (raw({"type": "ask", "seq": 1, "request": {"type": "begin"}}), "bad-guest"),
        (raw(HELLO | {"token": "../x"}), "bad-guest"),
        (raw(HELLO | {"name": "E" * 5000}), "bad-guest"),
        (raw({"type": "hello", "protocol": 3}), "upgrade-host"),
        (raw({"type": "hello", "protocol": 1}), "upgrade-guest"),
    ],
    ids=["browser", "tls", "no hello", "token", "too long", "newer", "older"],
)
async def test_a_connection_that_breaks_the_handshake_is_closed(loopback, data, cause):
    host = await loopback.host()
    ueli, connection = await loopback.sit(host), await loopback.connect(host)
    connection.send(data)
    assert await read_until_closed(connection) == [{"type": "bye", "cause": cause}]
    assert await carries_on(ueli) and ueli.table.names == ("Ueli", "", "", "")


async def test_a_guest_is_refused_an_unknown_request_and_dropped_for_garbage(loopback):
    host = await loopback.host()
    ueli, eve = await loopback.sit(host), await loopback.connect(host, "Eve")
    eve.send(raw({"type": "wave"}) + raw({"type": "ask", "seq": 1, "request": {"type": "dance"}}))
    eve.send(b"\0\0\0\1\xc1")
    assert await read_until_closed(eve) == [
        {"type": "refusal", "seq": 1, "reason": "malformed"},
        {"type": "bye", "cause": "bad-guest"},
    ]
    await until_table(ueli, lambda table: table.seats[1].away)


async def test_a_connection_that_says_nothing_is_dropped(loopback, monkeypatch):
    # For the greeting alone, since a busy machine takes longer than that to set up TLS.
    hasty = SimpleNamespace(**vars(limits) | {"HELLO_TIMEOUT": 0.05})
    monkeypatch.setattr("dog_net.host.handshake.limits", hasty)
    assert await read_until_closed(await loopback.connect(await loopback.host())) == []


async def test_idle_connections_cannot_lock_a_returning_player_out(loopback, monkeypatch):
    monkeypatch.setattr(limits, "HELLO_TIMEOUT", 2 * TIMEOUT)
    host = await loopback.host()
    relay = await loopback.relay(host)
    mia = await loopback.join(relay, "Mia")
    idlers = [await loopback.connect(host) for _ in range(limits.PENDING_CONNECTIONS + 10)]
    relay.disconnect()
    await until(mia, lambda event: event == Link(LinkState.CONNECTED))
    assert await read_until_closed(idlers[10]) == []


async def test_a_flood_is_read_slowly_and_holds_nobody_up(loopback):
    host = await loopback.host()
    ueli, eve = await loopback.sit(host), await loopback.connect(host, "Eve")
    say = {"type": "say", "text": "spam"}
    eve.send(b"".join(raw({"type": "ask", "seq": n, "request": say}) for n in range(1, 20_000)))
    while (await eve.receive(TIMEOUT)).get("seq", 0) < limits.FRAME_BURST:
        pass
    await carries_on(ueli)
    await host.close()
    assert len(await read_until_closed(eve)) < 2000


async def test_a_flood_of_arrivals_is_rationed_but_players_get_back(loopback, monkeypatch):
    monkeypatch.setattr(limits, "HELLO_BURST", 3)
    monkeypatch.setattr(limits, "HELLO_RATE", 0.001)
    host = await loopback.host()
    for name in ("Mia", "Lea", "Tim"):
        await loopback.connect(host, name)
    eve = await loopback.connect(host)
    eve.send(raw(HELLO))
    assert await read_until_closed(eve) == [{"type": "bye", "cause": "busy"}]
    await loopback.connect(host, "Mia")


async def test_a_guest_who_never_reads_is_cut_off():
    near, far = socket.socketpair()
    with far:
        reader, writer = await asyncio.open_connection(sock=near)
        channel, most = Channel(reader, writer, limits.GUEST_FRAME), 0
        for _ in range(1000):
            channel.send(bytes(10_000))
            most = max(most, writer.transport.get_write_buffer_size())
        assert limits.UNREAD < most <= limits.UNREAD + 10_000
        assert await read_until_closed(channel) == []


async def test_connections_that_never_finish_their_handshake_count_towards_the_limit(
    loopback, monkeypatch
):
    monkeypatch.setattr(limits, "HELLO_TIMEOUT", 2 * TIMEOUT)
    monkeypatch.setattr(limits, "PENDING_CONNECTIONS", 4)
    host, readers = await loopback.host(), []
    for _ in range(5):
        reader, writer = await asyncio.open_connection(*host.local_address)
        loopback.on_close(writer.close)
        writer.write(b"\x16")
        readers.append(reader)
    with contextlib.suppress(ConnectionError):
        assert await asyncio.wait_for(readers[0].read(), TIMEOUT) == b""
    assert (await loopback.join(host, "Mia")).table.me == 0
