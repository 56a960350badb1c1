"""What someone between a guest and its host can learn or do."""

import asyncio
import contextlib
import json
import ssl

import pytest

from dog_net.client.events import Chat, Link, LinkState
from dog_net.protocol import limits
from dog_net.protocol.channel import Channel
from dog_net.protocol.codes import Cause
from dog_net.protocol.connect import dial
from dog_net.protocol.password import PasswordHash
from dog_net.protocol.requests import Begin, Say
from dog_net.protocol.tls import Certificate, TlsSession
from tests.net.loopback import (
    TIMEOUT,
    play,
    raw,
    read_until_closed,
    refusal_of,
    until,
)

HELLO = {"type": "hello", "protocol": 1, "name": "Eve", "token": "e" * 32}


def stored_token(loopback):
    [path] = loopback.tokens.glob("*.token")
    return json.loads(path.read_text())["token"]


class Impostor:
    """Answers in a host's place, in the clear or with a key of its own, and notes each hello."""

    def __init__(self, greeting, *, encrypts):
        self.greeting = greeting
        self.context = Certificate.generate().server_context() if encrypts else None
        self.hellos = []

    async def serve(self, reader, writer):
        channel = Channel(reader, writer, limits.GUEST_FRAME)
        with contextlib.suppress(OSError):
            channel.send(raw(self.greeting | {"tls": bool(self.context)}))
            if self.context:
                await channel.receive(TIMEOUT)
                await channel.start_tls(TlsSession(self.context))
                channel.send(raw(self.greeting))
            self.hellos.append(await channel.receive(TIMEOUT))
        channel.abort()


async def impostor_of(loopback, host, *, encrypts, **changes):
    """It has fetched the true host's greeting on a connection that it keeps open."""
    real = Channel(*await asyncio.open_connection(*host.local_address), limits.HOST_FRAME)
    loopback.on_close(real.abort)
    impostor = Impostor(await real.receive(TIMEOUT) | changes, encrypts=encrypts)
    impostor.real, impostor.addresses = real, (await loopback.serve(impostor.serve)).addresses
    return impostor


async def test_a_relay_sees_no_name_token_chat_or_card(loopback, monkeypatch):
    monkeypatch.setattr(limits, "EARLY_BYTES_WAIT", TIMEOUT)
    host = await loopback.host(name="Ueli's table", password="Bäri")
    ueli, relay = await loopback.sit(host), await loopback.relay(host)
    mia = await loopback.join(
        relay, "Mirjam", password="Bäri", tokens=loopback.tokens, may_host=True
    )
    mia.send(Say("Grüezi mitenand"))
    ueli.send(Begin())

    def second_round(update):
        return update.view and update.view.round == 2

    await asyncio.gather(play(ueli, second_round), play(mia, second_round))
    assert mia.key == host.key and not ueli.table.unencrypted and len(relay.forwarded) > 5000
    secrets = ["Ueli", "Mirjam", stored_token(loopback), "mitenand", "challenge", "proof"]
    for secret in (*secrets, "hand_sizes", "dealt", "cards", "action"):
        assert secret.encode() not in relay.forwarded


async def test_only_tls_1_3_is_spoken(loopback):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    context.maximum_version = ssl.TLSVersion.TLSv1_2
    reader, writer = await asyncio.open_connection(*(await loopback.host()).local_address)
    await reader.readexactly(int.from_bytes(await reader.readexactly(4), "big"))
    writer.write(raw({"type": "start-tls"}))
    with pytest.raises(OSError):
        await writer.start_tls(context)
    writer.close()


async def test_a_frame_slipped_in_before_the_handshake_does_not_count_as_encrypted(loopback):
    host = await loopback.host()
    ueli, eve = await loopback.sit(host), await loopback.connect(host)
    eve.send(raw({"type": "start-tls"}) + raw(HELLO))
    assert await read_until_closed(eve) == []
    ueli.send(Say("alone"))
    await until(ueli, Chat)
    assert ueli.table.names == ("Ueli", "", "", "")


@pytest.mark.parametrize(
    ("encrypts", "cause"),
    [(True, Cause.KEY_CHANGED), (False, Cause.NOT_ENCRYPTED)],
    ids=["swapped key", "stripped upgrade"],
)
async def test_a_false_host_is_told_nothing_and_the_true_one_is_found_again(
    loopback, encrypts, cause
):
    host = await loopback.host(headless=True, bots=3, pace=limits.LONGEST_PACE)
    relay, impostor = (
        await loopback.relay(host),
        await impostor_of(loopback, host, encrypts=encrypts),
    )
    mia = await loopback.join(relay, "Mia", tokens=loopback.tokens)
    relay.target = impostor.addresses[0]
    relay.disconnect()
    await until(mia, lambda event: event == Link(LinkState.RETRYING, cause))
    relay.target = host.local_address
    await until(mia, lambda event: event == Link(LinkState.CONNECTED))

    await mia.close()
    assert await refusal_of(loopback.join(impostor, "Mia", tokens=loopback.tokens)) is cause
    assert impostor.hellos == []
    assert (await loopback.join(host, "Mia", tokens=loopback.tokens)).table.me == 0


async def test_a_false_host_cannot_relay_a_password_proof(loopback):
    host = await loopback.host(password="secret")
    impostor = await impostor_of(loopback, host, encrypts=True)
    await refusal_of(loopback.join(impostor, "Mia", password="secret"))
    impostor.real.send(raw(impostor.hellos[0]))
    assert await read_until_closed(impostor.real) == [{"type": "bye", "cause": "wrong-password"}]

    channel, greeting, _, key = await dial(host.addresses)
    impostor.greeting |= {"challenge": greeting.challenge}
    await refusal_of(loopback.join(impostor, "Mia", password="secret"))
    relayed = impostor.hellos[1]
    assert relayed["proof"] != PasswordHash.of("secret", greeting.salt).proof(
        greeting.challenge, key
    )
    channel.send(raw(relayed))
    assert await read_until_closed(channel) == [{"type": "bye", "cause": "wrong-password"}]
    channel.abort()
