"""A table outlives its host, over real sockets."""

import asyncio
from types import SimpleNamespace

import pytest

from dog_engine.game import Phase
from dog_engine.variant import Rules
from dog_net.client.events import Link, LinkState, Update
from dog_net.client.seat_tokens import remembered_tables
from dog_net.protocol import limits
from dog_net.protocol.codes import Cause, NoticeKind, Stage
from dog_net.protocol.requests import Begin, Rematch, Remove
from dog_net.protocol.tokens import KnownHost, derived_token, digest, token_for
from dog_net.storage.finished_games import list_games, read_game
from tests.net.loopback import (
    noticed,
    play,
    raw,
    read_until_closed,
    refusal_of,
    until,
    until_table,
)
from tests.net.memory_host import pup_move

CONNECTED = Link(LinkState.CONNECTED)


@pytest.fixture(autouse=True)
def quick_timers(monkeypatch):
    monkeypatch.setattr(limits, "OFFER_TAKEOVER_AFTER", 0)


async def until_successors(clients, count):
    for client in clients:
        while len(client._protocol.succession.successors) != count:
            await until(client, Update)


async def step(*clients):
    """Whoever is in turn acts, and all of these clients see it."""
    view = clients[0].view
    mover = next(client for client in clients if client.view.seat == view.waiting_for[0])
    mover.act(pup_move(mover.view))
    for client in clients:
        while (client.view.decision, client.view.waiting_for) == (view.decision, view.waiting_for):
            await until(client, Update)


async def reconnected(client):
    await until(client, lambda event: event == CONNECTED)
    return await until(client, Update)


async def gather(loopback, names, begin=True, **setup):
    """Ueli hosts. Every guest could take over, and reaches Ueli through a relay of their own."""
    host = await loopback.host(saved=True, rules=Rules(len(names) + 1), **setup)
    table = SimpleNamespace(host=host, ueli=await loopback.sit(host), relays={}, guests=[])
    for name in names:
        table.relays[name] = relay = await loopback.relay(host)
        options = {"tokens": loopback.tokens / name, "archive": loopback.archive / name}
        password = setup.get("password")
        table.guests.append(
            await loopback.join(relay, name, may_host=True, password=password, **options)
        )
    table.everyone = [table.ueli, *table.guests]
    await until_successors(table.everyone, len(names))
    if begin:
        table.ueli.send(Begin())
        for client in table.everyone:
            await until_table(client, lambda state: state.game)
        while table.ueli.view.decision < 4:
            await step(*table.everyone)
    return table


def cut(table, *names):
    for name in names:
        table.relays[name].up = False
        table.relays[name].disconnect()


async def take_over(loopback, client, name):
    await until(client, noticed(NoticeKind.MAY_TAKE_OVER))
    return await loopback.take_over(client, name)


async def test_a_guest_carries_on_and_the_game_ends_as_one_record(loopback):
    table = await gather(loopback, ["Mia", "Lea"], password="Bäri")
    mia, lea = table.guests
    tim = await loopback.join(table.host, "Tim", watch=True, password="Bäri")
    before, old_hand = lea.view, lea.view.hand
    assert not lea.may_take_over and await table.host.close() is Cause.SAVED
    host, mia = await take_over(loopback, mia, "Mia")
    for follower in (lea, tim):
        assert (await until(follower, noticed(NoticeKind.NEW_HOST))).name == "Mia"
    view = lea.view
    assert (view.pack, view.round, view.rules) == (before.pack, before.round, before.rules)
    assert view.phase is Phase.GIVE and len(view.hand) == 6 and view.hand != old_hand
    assert (mia.table.me, lea.table.me, lea.table.names) == (1, 2, ("Ueli", "Mia", "Lea"))
    assert lea.table.seats[0].stand_in and lea.table.seats[1].owner and lea.key == host.key
    assert await refusal_of(loopback.join(host, "Eve")) is Cause.PASSWORD_NEEDED

    lea.act(pup_move(lea.view))
    endings = await asyncio.gather(play(mia), play(lea))
    [kept], _ = list_games(loopback.archive / "Lea")
    assert read_game(kept.path).record == endings[0].finished.record
    assert sum(seat.wins for seat in lea.table.seats) == 1


async def test_between_games_the_host_hands_on_seats_rules_and_score(loopback):
    table = await gather(loopback, ["Mia"])
    [mia] = table.guests
    while not mia.view.winners:
        await step(*table.everyone)
    before = mia.table
    assert await table.host.close(hand_on=True) is Cause.HOST_LEFT
    assert not list(loopback.saves.glob("*.dogsave"))
    _, mia = await take_over(loopback, mia, "Mia")
    assert (mia.table.stage, mia.table.rules) == (Stage.OVER, before.rules)
    assert [seat.wins for seat in mia.table.seats] == [seat.wins for seat in before.seats]
    mia.send(Rematch())
    await until_table(mia, lambda state: state.game == 2)


async def test_a_restarted_guest_follows_by_its_token_and_an_ssh_guest_by_name(loopback):
    host = await loopback.host(saved=True, pace=limits.LONGEST_PACE)
    ueli, mia = await loopback.sit(host), await loopback.join(host, "Mia", may_host=True)
    lea = await loopback.join(host, "Lea", tokens=loopback.tokens)
    ben = await loopback.join(host, "Ben", ticket=host.ticket("SHA256:ben"))
    ueli.send(Begin())
    await until_successors([lea], 1)
    await until_table(mia, lambda state: state.game)
    await host.close()
    await ben.close()  # An SSH guest's process ends with its host, and does not follow.
    await lea.close()
    host, mia = await take_over(loopback, mia, "Mia")
    assert host.misses_ssh_guests
    [known] = remembered_tables(loopback.tokens)
    assert (
        await loopback.join(known, "Lea", table_id=known.id, tokens=loopback.tokens)
    ).table.me == 2
    assert (await loopback.join(host, "Ben", ticket=host.ticket())).table.me == 3
    old = await loopback.connect(host)
    old.send(raw({"type": "hello", "protocol": 1, "name": "Ueli", "token": "e" * 32}))
    assert await read_until_closed(old) == [{"type": "bye", "cause": "upgrade-guest"}]


async def test_a_guest_who_was_removed_is_no_longer_followed(loopback):
    table = await gather(loopback, ["Eve", "Lea"])
    eve, lea = table.guests
    cut(table, "Eve")
    await until(eve, noticed(NoticeKind.MAY_TAKE_OVER))
    table.ueli.send(Remove("Eve"))
    await until_successors([lea], 1)
    await table.host.close()
    false_host, _ = await loopback.take_over(eve, "Eve")
    table.relays["Lea"].target = false_host.local_address
    await until(lea, lambda event: event == Link(LinkState.RETRYING, Cause.KEY_CHANGED))


def test_a_successor_is_shown_only_a_token_that_is_worthless_elsewhere():
    first, mia, eve = (digest(name) for name in ("first", "mia", "eve"))
    at_mia = derived_token(digest("a" * 32), [mia])
    known = [KnownHost(first, "a" * 32, (mia, eve)), KnownHost(mia, at_mia, (eve,))]
    assert token_for(known[:1], mia, [first]) == at_mia
    shown = {
        token_for(known, eve, lineage) for lineage in ([first], [first, mia], [mia, first], [])
    }
    assert shown.isdisjoint({"a" * 32, at_mia}) and None in shown
    assert token_for(known, digest("stranger"), [first, mia]) is None
