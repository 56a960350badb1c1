"""Whatever one connection does costs at most that connection."""

import asyncio
import socket

import pytest

from dog_net.client.events import Chat, Link, LinkState
from dog_net.protocol import limits
from dog_net.protocol.password import PasswordHash
from dog_net.protocol.requests import Say
from dog_net.transport.channel import Channel
from dog_net.transport.password_backoff import PasswordBackoff
from tests.net.sockets import PATIENCE, last_words, raw, until, until_table

HELLO = {"type": "hello", "protocol": 1, "name": "Eve", "token": "e" * 32}


async def carries_on(client):
    client.send(Say("still here"))
    return await until(client, lambda news: isinstance(news, Chat) and news.text == "still here")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"GET / HTTP/1.1\r\nHost: table\r\n\r\n", "bad-guest"),
        (b"\x16\x03\x01\x02\x00\x01", "bad-guest"),
        (raw({"type": "ask", "seq": 1, "request": {"type": "begin"}}), "bad-guest"),
        (raw(HELLO | {"token": "../x"}), "bad-guest"),
        (raw(HELLO | {"name": "E" * 5000}), "bad-guest"),
        (raw({"type": "hello", "protocol": 2}), "upgrade-host"),
        (raw({"type": "hello", "protocol": 0}), "upgrade-guest"),
    ],
    ids=["browser", "tls", "no hello", "token", "too long", "newer", "older"],
)
async def test_a_stranger_who_is_no_guest_is_shown_out(venue, data, cause):
    host = await venue.host()
    ueli, stranger = await venue.sit(host), await venue.connect(host)
    stranger.send(data)
    assert await last_words(stranger) == [{"type": "bye", "cause": cause}]
    assert await carries_on(ueli) and ueli.table.names == ("Ueli", "", "", "")


async def test_a_guest_is_refused_an_unknown_request_and_dropped_for_garbage(venue):
    host = await venue.host()
    ueli, eve = await venue.sit(host), await venue.connect(host, "Eve")
    eve.send(raw({"type": "wave"}) + raw({"type": "ask", "seq": 1, "request": {"type": "dance"}}))
    eve.send(b"\0\0\0\1\xc1")
    assert await last_words(eve) == [
        {"type": "refusal", "seq": 1, "reason": "malformed"},
        {"type": "bye", "cause": "bad-guest"},
    ]
    await until_table(ueli, lambda table: table.seats[1].away)


async def test_a_stranger_who_says_nothing_is_dropped(venue, monkeypatch):
    monkeypatch.setattr(limits, "GREET_WITHIN", 0.05)
    assert await last_words(await venue.connect(await venue.host())) == []


async def test_idle_connections_cannot_lock_a_returning_player_out(venue, monkeypatch):
    monkeypatch.setattr(limits, "GREET_WITHIN", 2 * PATIENCE)
    host = await venue.host()
    cable = await venue.cable(host)
    mia = await venue.join(cable, "Mia")
    idlers = [await venue.connect(host) for _ in range(limits.STRANGERS + 10)]
    cable.snap()
    await until(mia, lambda news: news == Link(LinkState.CONNECTED))
    assert await last_words(idlers[10]) == []


async def test_a_flood_is_read_slowly_and_holds_nobody_up(venue):
    host = await venue.host()
    ueli, eve = await venue.sit(host), await venue.connect(host, "Eve")
    say = {"type": "say", "text": "spam"}
    eve.send(b"".join(raw({"type": "ask", "seq": n, "request": say}) for n in range(1, 20_000)))
    while (await eve.receive(PATIENCE)).get("seq", 0) < limits.FRAME_BURST:
        pass
    await carries_on(ueli)
    await host.close()
    assert len(await last_words(eve)) < 2000


async def test_a_flood_of_arrivals_is_rationed_but_players_get_back(venue, monkeypatch):
    monkeypatch.setattr(limits, "HELLO_BURST", 3)
    monkeypatch.setattr(limits, "HELLO_RATE", 0.001)
    host = await venue.host()
    for name in ("Mia", "Lea", "Tim"):
        await venue.connect(host, name)
    eve = await venue.connect(host)
    eve.send(raw(HELLO))
    assert await last_words(eve) == [{"type": "bye", "cause": "busy"}]
    await venue.connect(host, "Mia")


async def test_a_guest_who_never_reads_is_cut_off():
    near, far = socket.socketpair()
    with far:
        reader, writer = await asyncio.open_connection(sock=near)
        channel, most = Channel(reader, writer, limits.GUEST_FRAME), 0
        for _ in range(1000):
            channel.send(bytes(10_000))
            most = max(most, writer.transport.get_write_buffer_size())
        assert limits.UNREAD < most <= limits.UNREAD + 10_000
        assert await last_words(channel) == []


async def test_a_proof_that_was_overheard_is_worthless(venue):
    host = await venue.host(password="secret")
    overheard = Channel(*await asyncio.open_connection(*host.local_address), limits.HOST_FRAME)
    greeting = await overheard.receive(PATIENCE)
    hello = raw(
        HELLO | {"proof": PasswordHash.of("secret", greeting["salt"]).proof(greeting["challenge"])}
    )
    eve = await venue.connect(host)
    eve.send(hello)
    assert await last_words(eve) == [{"type": "bye", "cause": "wrong-password"}]
    overheard.send(hello)
    assert (await overheard.receive(PATIENCE))["type"] == "report"
    overheard.abort()


async def test_wrong_tries_wait_longer_and_longer_even_side_by_side(monkeypatch):
    pauses, throttle = [], PasswordBackoff()

    async def sleep(seconds):
        pauses.append(max(0, seconds))

    async def wrong():
        return False

    monkeypatch.setattr(asyncio, "sleep", sleep)
    monkeypatch.setattr(asyncio.get_running_loop(), "time", lambda: 0.0)
    await asyncio.gather(*(throttle.judge("10.0.0.1", wrong) for _ in range(6)))
    await throttle.judge("10.0.0.2", wrong)
    assert pauses == [0, 0.5, 1, 2, 4, 4, 0]
