"""What someone between a guest and its host can learn or do."""

import asyncio
import json
import ssl

import pytest

from dog_net.client.events import Link, LinkState
from dog_net.protocol import limits, listen
from dog_net.protocol.channel import Channel
from dog_net.protocol.codes import Cause
from dog_net.protocol.connect import dial
from dog_net.protocol.framing import frame
from dog_net.protocol.release_version import VERSION
from dog_net.protocol.requests import Begin, Say
from tests.net.loopback import HELLO, TIMEOUT, play, raw, read_until_closed, refusal_of, until


def stored_token(loopback):
    [path] = loopback.tokens.glob("*.token")
    return json.loads(path.read_text())["token"]


async def impostor_of(loopback, host, *, tls):
    """Answers in a host's place with its greeting, and notes whatever it is then sent."""
    channel, greeting, *_ = await dial(host.addresses)
    channel.abort()

    async def answer(reader, writer):
        writer.write(frame(greeting))
        impostor.heard += await reader.read(1000)
        writer.close()

    impostor = await loopback.serve(answer, tls=tls)
    impostor.heard = b""
    return impostor


async def test_a_relay_reads_nothing_not_even_the_tables_name(loopback):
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
    assert mia.key == host.key and len(relay.forwarded) > 5000
    secrets = ["Ueli", "table", host.id, "Mirjam", stored_token(loopback), "mitenand", "Bäri"]
    for secret in (*secrets, "greeting", "dog-tui", "proof", "hand_sizes", "dealt", "action"):
        assert secret.encode() not in relay.forwarded


async def test_only_tls_1_3_is_spoken(loopback):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    context.maximum_version = ssl.TLSVersion.TLSv1_2
    with pytest.raises(OSError):
        await asyncio.open_connection(*(await loopback.host()).local_address, ssl=context)


@pytest.mark.parametrize(
    "sent",
    [b"", b"\0\0", raw(HELLO)],
    ids=["release 1.0", "release 1.1", "a hello"],
)
async def test_in_the_clear_a_guest_learns_only_that_it_must_upgrade(loopback, monkeypatch, sent):
    monkeypatch.setattr(listen, "_FIRST_BYTE_WAIT", TIMEOUT if sent else 0.01)
    host = await loopback.host()
    ueli = await loopback.sit(host)
    old = Channel(*await asyncio.open_connection(*host.local_address), limits.HOST_FRAME)
    loopback.on_close(old.abort)
    old.send(sent)
    assert await read_until_closed(old) == [
        {"type": "greeting", "protocol": 2, "oldest": 2, "version": VERSION, "id": host.id}
    ]
    assert ueli.table.names == ("Ueli", "", "", "")


async def test_a_false_host_is_told_nothing_and_the_true_one_is_found_again(loopback):
    host = await loopback.host(headless=True, bots=3, pace=limits.LONGEST_PACE)
    relay, impostor = await loopback.relay(host), await impostor_of(loopback, host, tls=True)
    mia = await loopback.join(relay, "Mia", tokens=loopback.tokens)
    relay.target = impostor.addresses[0]
    relay.disconnect()
    await until(mia, lambda event: event == Link(LinkState.RETRYING, Cause.KEY_CHANGED))
    relay.target = host.local_address
    await until(mia, lambda event: event == Link(LinkState.CONNECTED))

    await mia.close()
    joining = loopback.join(impostor, "Mia", tokens=loopback.tokens)
    assert await refusal_of(joining) is Cause.KEY_CHANGED and not impostor.heard
    assert (await loopback.join(host, "Mia", tokens=loopback.tokens)).table.me == 0


async def test_a_table_with_another_key_is_joined_only_on_request_and_as_a_stranger(loopback):
    host = await loopback.host(headless=True, bots=3, pace=limits.LONGEST_PACE)
    await (await loopback.join(host, "Mia", tokens=loopback.tokens)).close()
    token, impostor = stored_token(loopback), await impostor_of(loopback, host, tls=True)
    await refusal_of(loopback.join(impostor, "Mia", afresh=True, tokens=loopback.tokens))
    assert b"hello" in impostor.heard and token.encode() not in impostor.heard


async def test_nothing_is_said_to_a_host_in_the_clear(loopback):
    impostor = await impostor_of(loopback, await loopback.host(password="secret"), tls=False)
    joining = loopback.join(impostor, "Mirjam", password="secret")
    assert await refusal_of(joining) is Cause.NOT_A_TABLE
    assert not any(word in impostor.heard for word in (b"Mirjam", b"hello", b"unlock"))
