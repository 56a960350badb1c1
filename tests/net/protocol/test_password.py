"""A private table: SPAKE2 within TLS, and a limit on guesses."""

import contextlib

import pytest

from dog_net.client.events import Link, LinkState
from dog_net.host.handshake import GuessLimit
from dog_net.protocol import limits
from dog_net.protocol.channel import Channel
from dog_net.protocol.codes import Cause
from dog_net.protocol.connect import dial
from dog_net.protocol.framing import frame
from dog_net.protocol.messages import Unlock, Unlocking
from dog_net.protocol.password import Exchange, PasswordHash
from dog_net.protocol.requests import Begin
from tests.net.loopback import (
    HELLO,
    TIMEOUT,
    raw,
    read_until_closed,
    refusal_of,
    until,
    until_table,
)


async def false_host(loopback, host, answer):
    """With the true host's greeting and a key of its own. `heard` has what guests send it."""

    async def serve(reader, writer):
        guest, (true, greeting, *_) = Channel(reader, writer, 4096), await dial(host.addresses)
        guest.send(frame(greeting))
        with contextlib.suppress(OSError):
            server.heard.append(await guest.receive(TIMEOUT))
            guest.send(await answer(server, true, greeting))
            server.heard.append(await guest.receive(TIMEOUT))
        true.abort()

    server = await loopback.serve(serve, tls=True)
    server.heard = []
    return server


async def guessing(server, true, greeting):
    exchange = Exchange(PasswordHash.of("guess", greeting.salt), server.key, as_host=True)
    return frame(Unlocking(exchange.share, exchange.finish(server.heard[-1]["share"]).host))


async def relaying(server, true, greeting):
    true.send(raw(server.heard[-1]))
    return raw(await true.receive(TIMEOUT))


@pytest.mark.parametrize("answer", [guessing, relaying])
async def test_a_false_host_gets_no_proof_no_name_and_no_token(loopback, answer):
    host = await loopback.host(password="secret")
    server = await false_host(loopback, host, answer)
    joining = loopback.join(server, "Mia", password="secret", tokens=loopback.tokens)
    assert await refusal_of(joining) is Cause.WRONG_PASSWORD
    assert [message["type"] for message in server.heard] == ["unlock"]
    assert (await loopback.join(host, "Mia", password="secret", tokens=loopback.tokens)).table


async def test_a_proof_opens_only_the_connection_that_it_was_made_on(loopback):
    host = await loopback.host(password="secret")
    mia, greeting, _, key = await dial(host.addresses)
    loopback.on_close(mia.abort)
    eve = await loopback.connect(host)
    exchange = Exchange(PasswordHash.of("secret", greeting.salt), key, as_host=False)
    for channel in (mia, eve):
        channel.send(frame(Unlock(exchange.share)))
    answer, echo = await mia.receive(TIMEOUT), await eve.receive(TIMEOUT)
    hello = raw(HELLO | {"proof": exchange.finish(answer["share"]).guest})
    eve.send(hello)
    assert answer != echo
    assert await read_until_closed(eve) == [{"type": "bye", "cause": "wrong-password"}]
    mia.send(hello)
    assert (await mia.receive(TIMEOUT))["type"] == "report"


@pytest.mark.parametrize("share", ["41" + "00" * 32, "41" + "ff" * 32, "42" + "01" * 32, "41"])
async def test_a_share_that_is_no_point_ends_the_connection(loopback, share):
    eve = await loopback.connect(await loopback.host(password="secret"))
    eve.send(raw({"type": "unlock", "share": share}))
    assert await read_until_closed(eve) == [{"type": "bye", "cause": "bad-guest"}]


async def test_wrong_passwords_run_out_by_any_door_and_a_token_still_gets_in(loopback, monkeypatch):
    monkeypatch.setattr(limits, "GUESS_BURST", 4)
    monkeypatch.setattr(limits, "GUESS_RATE", 0.001)
    host = await loopback.host(password="secret", headless=True)
    relay = await loopback.relay(host)
    for _ in range(2):
        await loopback.join(host, "Fan", password="secret", watch=True)
    mia = await loopback.join(relay, "Mia", password="secret")
    assert await refusal_of(loopback.join(host, "Eve", password="a")) is Cause.WRONG_PASSWORD
    assert not await host.accepts("b", "127.0.0.1")
    assert await refusal_of(loopback.join(host, "Eve", password="secret")) is Cause.BUSY
    relay.disconnect()
    await until(mia, lambda event: event == Link(LinkState.CONNECTED))


def test_many_addresses_share_one_limit_which_one_alone_cannot_use_up():
    guesses = GuessLimit()
    assert sum(guesses.take("10.0.0.1") for _ in range(100)) == limits.GUESS_BURST // 2
    assert sum(guesses.take(f"10.0.1.{n}") for n in range(100)) == limits.GUESS_BURST // 2


async def test_a_spectator_whose_token_has_lapsed_comes_back_by_the_password(loopback):
    host = await loopback.host(password="secret")
    ueli, relay = await loopback.sit(host), await loopback.relay(host)
    tim = await loopback.join(relay, "Tim", password="secret", watch=True)
    await until_table(ueli, lambda table: table.spectators)
    relay.up = False
    relay.disconnect()
    await until_table(ueli, lambda table: not table.spectators)
    relay.up = True
    await until(tim, lambda event: event == Link(LinkState.CONNECTED))


async def test_a_table_is_made_private_and_shows_its_password_again_after_a_restart(loopback):
    host = await loopback.host(saved=True, pace=limits.LONGEST_PACE)
    ueli, mia = await loopback.sit(host), await loopback.join(host, "Mia", tokens=loopback.tokens)
    await host.switch_private(True)
    password = host.own_password
    assert await refusal_of(loopback.join(host, "Eve")) is Cause.PASSWORD_NEEDED
    assert (await loopback.join(host, "Lea", password=password)).table.me == 2
    ueli.send(Begin())
    await until_table(mia, lambda table: table.game)
    await host.close()
    await mia.close()
    host = await loopback.resume()
    assert host.locked and host.own_password == password
    assert (await loopback.join(host, "Mia", tokens=loopback.tokens)).table.me == 1
    await host.switch_private(False)
    assert not host.locked and host.own_password is None
