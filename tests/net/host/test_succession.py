"""A table outlives its host, over real sockets."""

import asyncio
import os
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from dog_engine.game import Phase
from dog_engine.record import Role
from dog_engine.variant import Rules
from dog_net.client.events import Link, LinkState, OtherTable, Relation, Update
from dog_net.client.seat_tokens import remembered_tables
from dog_net.protocol import limits
from dog_net.protocol.codes import Cause, NoticeKind, Permission, Stage
from dog_net.protocol.messages import Forerunner, NowHosting
from dog_net.protocol.requests import (
    Admit,
    AnswerHandOn,
    Begin,
    HandOn,
    HandOver,
    Rematch,
    Remove,
    Rename,
    SetHints,
    TakeAdvice,
    TakeBack,
)
from dog_net.storage.files import Saved
from dog_net.storage.finished_games import list_games, read_game
from dog_net.storage.saved_games import list_saves
from tests.engine.positions import SHORT_DUEL
from tests.net.loopback import (
    TIMEOUT,
    noticed,
    play,
    raw,
    refusal_of,
    until,
    until_table,
)
from tests.net.memory_host import pup_move
from tests.net.storage.files_on_disk import no_space

CONNECTED = Link(LinkState.CONNECTED)


@pytest.fixture(autouse=True)
def quick_timers(monkeypatch):
    monkeypatch.setattr(limits, "OFFER_TAKEOVER_AFTER", 0)
    monkeypatch.setattr(limits, "LOOK_OUT_EVERY", 0.05)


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


async def gather(loopback, names, begin=True, **setup):
    """Ueli hosts. Every guest could take over, and reaches Ueli through a relay of their own."""
    host = await loopback.host(saved=True, **{"rules": Rules(len(names) + 1)} | setup)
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


async def take_over(loopback, client):
    await until(client, noticed(NoticeKind.MAY_TAKE_OVER))
    host, own = await loopback.carry_on(client.take_over([client.table.me], "Copy"), client.name)
    await client.close()
    return host, own


async def follow(loopback, client, venue, owner, **options):
    """By the ordinary door: the owner is asked."""
    joining = asyncio.create_task(loopback.follow(client, venue, **options))
    owner.send(Admit((await until_table(owner, lambda state: state.knocks)).table.knocks[0].id))
    return await joining


async def accept(table, heir):
    table.ueli.send(HandOn())
    await until_table(heir, lambda state: Permission.ANSWER_HAND_ON in state.may)
    heir.send(AnswerHandOn(True))
    await asyncio.wait_for(heir.wait_until_heir(), TIMEOUT)


async def hand_on(loopback, table, heir):
    await accept(table, heir)
    host, own = await loopback.carry_on(heir.inherit([heir.table.me]), heir.name)
    await heir.confirm_hosting(NowHosting(host.local_address.port, host.saved is Saved.WHOLLY))
    return host, own


async def until_moved(client):
    await until(client, lambda event: event == Link(LinkState.CLOSED, Cause.MOVED))
    return client.handed_to


def listed(folder):
    return [save.names for save in list_saves(folder)[0]]


async def test_handing_on_moves_the_whole_game_and_only_then_retires_the_save(loopback):
    table = await gather(loopback, ["Mia", "Lea"], password="Bäri")
    mia, lea = table.guests
    views, makers = (mia.view, lea.view), list(lea._protocol.made_by)
    await accept(table, mia)
    assert listed(loopback.saves) == [("Ueli", "Mia", "Lea")]
    host, own = await loopback.carry_on(mia.inherit([1]), "Mia")
    await mia.confirm_hosting(NowHosting(host.local_address.port, saved=True))
    lea = await loopback.follow(lea, await until_moved(lea))
    assert await table.host.close() is Cause.MOVED
    assert listed(loopback.saves) == [] and len(listed(loopback.saves_of("Mia"))) == 1
    assert (own.view.hand, lea.view.hand) == (views[0].hand, views[1].hand)
    assert lea.key == host.key != table.host.key and lea.table.seats[0].stand_in
    assert await refusal_of(loopback.join(host, "Eve")) is Cause.PASSWORD_NEEDED

    ending, _ = await asyncio.gather(play(own), play(lea))
    assert lea._protocol.made_by[: len(makers)] == makers
    assert ending.finished.record.deciders(0)[0].role is Role.PERSON


async def test_the_former_host_cannot_use_the_token_of_a_guest_who_has_arrived(loopback):
    table = await gather(loopback, ["Mia", "Lea"])
    mia, lea = table.guests
    host, _ = await hand_on(loopback, table, mia)
    heir = await until_moved(lea)
    seen = lea.referral(heir).former
    await loopback.follow(lea, heir)
    for tokens in ({"token": seen}, {"token": "e" * 32, "former": seen}):
        ueli = await loopback.connect(host)
        ueli.send(raw({"type": "hello", "protocol": 2, "name": "Ueli"} | tokens))
        assert await ueli.receive(TIMEOUT) == {"type": "waiting"}


async def test_a_table_that_nobody_accepts_stays_where_it_is_and_is_saved(loopback):
    table = await gather(loopback, ["Mia", "Lea"])
    mia, lea = table.guests
    table.ueli.send(HandOn())
    await until(mia, noticed(NoticeKind.HAND_ON_ASKED))
    mia.send(AnswerHandOn(False))
    await lea.close()
    await until(table.ueli, noticed(NoticeKind.NO_HEIR))
    assert Permission.HAND_ON in table.ueli.table.may and not mia._protocol.handed_save
    assert await table.host.close() is Cause.SAVED and len(listed(loopback.saves)) == 1


async def test_the_save_stays_if_the_heir_vanishes(loopback):
    table = await gather(loopback, ["Mia", "Lea"])
    mia, lea = table.guests
    await accept(table, mia)
    cut(table, "Mia")
    assert await until(lea, Link) == Link(LinkState.RETRYING, Cause.SAVED)
    assert len(listed(loopback.saves)) == 1


async def test_the_save_stays_if_the_heirs_disk_fails(loopback, monkeypatch):
    table = await gather(loopback, ["Mia"])
    monkeypatch.setattr(os, "fsync", no_space)
    await hand_on(loopback, table, table.guests[0])
    assert await table.host.close() is Cause.MOVED and len(listed(loopback.saves)) == 1


async def test_the_save_stays_if_the_heir_cannot_be_reached(loopback):
    table = await gather(loopback, ["Mia"])
    [mia] = table.guests
    await accept(table, mia)
    await mia.confirm_hosting(NowHosting(mia._link.standby.port, saved=True))  # Nothing listens.
    assert await table.host.close() is Cause.MOVED and len(listed(loopback.saves)) == 1


async def test_an_heir_returns_to_the_old_table_only_after_renouncing(loopback):
    table = await gather(loopback, ["Mia", "Lea"])
    mia, lea = table.guests
    await accept(table, mia)
    table.relays["Mia"].disconnect()
    await table.host.close()
    [save], _ = list_saves(loopback.saves)
    table.ueli = await loopback.sit(await loopback.resume(save.listen))
    await until(lea, lambda event: event == CONNECTED)
    assert lea.table.seats[1].away and not mia._protocol.seated

    mia.renounce()
    await until_table(table.ueli, lambda state: not state.seats[1].away)
    await accept(table, mia)
    assert mia.inherit([1]).hosted.forerunner.table == table.host.id


async def test_an_heir_is_a_copy_once_the_old_table_has_gone_on(loopback):
    table = await gather(loopback, ["Mia", "Lea"])
    lea = table.guests[1]
    greeting, turns = table.host._table.greeting(), len(lea._protocol.made_by)

    def compared(game, turns):
        made_from = Forerunner(table.host.id, game, turns)
        other = lea._protocol.compare(None, replace(greeting, id="", forerunner=made_from))
        return other.relation, other.missing

    assert compared(1, turns) == compared(2, 0) == (Relation.HEIR, 0)
    assert compared(1, turns - 1) == (Relation.COPY, 1)


async def test_a_guest_who_missed_the_handing_on_is_told_and_gets_the_same_hand(loopback):
    table = await gather(loopback, ["Mia", "Lea"])
    mia, lea = table.guests
    cut(table, "Lea")
    _, mia = await hand_on(loopback, table, mia)
    other = await until(lea, OtherTable)
    assert (other.relation, other.venue.name, other.redealt) == (Relation.HEIR, "Mia", False)
    assert lea.referral(other.venue).former is None  # Anyone who offered to host could claim that.
    assert (await follow(loopback, lea, other.venue, mia)).view.hand == lea.view.hand


async def test_a_guest_takes_over_and_the_game_ends_as_one_record(loopback):
    table = await gather(loopback, ["Mia", "Lea"], password="Bäri")
    mia, lea = table.guests
    mia.send(HandOver(1))
    await asyncio.gather(*(play(each, lambda u: u.view.round == 2) for each in (table.ueli, lea)))
    mia.send(TakeBack())
    await until(lea, noticed(NoticeKind.BACK))
    before, makers = lea.view, list(lea._protocol.made_by)
    assert not lea.may_take_over and await table.host.close() is Cause.SAVED
    host, mia = await take_over(loopback, mia)
    other = await until(lea, OtherTable)
    assert (other.relation, other.redealt, other.missing) == (Relation.COPY, True, 0)
    assert lea.link.state is LinkState.RETRYING and mia.table.seats[2].away
    assert await refusal_of(loopback.join(host, "Eve")) is Cause.PASSWORD_NEEDED

    lea = await follow(loopback, lea, other.venue, mia, archive=loopback.archive / "Lea")
    view = lea.view
    assert (view.pack, view.round, view.rules) == (before.pack, before.round, before.rules)
    assert view.phase is Phase.GIVE and len(view.hand) == 5
    assert (mia.table.me, lea.table.me, lea.table.names) == (1, 2, ("Ueli", "Mia", "Lea"))
    assert lea.table.seats[0].stand_in and lea.table.seats[1].owner
    assert lea.key == host.key and host.id != table.host.id and len(listed(loopback.saves)) == 1
    assert lea._protocol.made_by == makers and Role.STAND_IN in {each.role for each in makers}

    mia.act(pup_move(mia.view))
    endings = await asyncio.gather(play(mia), play(lea))
    [kept], _ = list_games(loopback.archive / "Lea")
    assert read_game(kept.path).record == endings[0].finished.record
    assert read_game(kept.path).my_seats == (2,)


async def test_a_follower_is_told_how_many_turns_the_copy_lacks(loopback):
    table = await gather(loopback, ["Mia", "Lea"])
    mia, lea = table.guests
    while mia.view.waiting_for != (2,):
        await step(*table.everyone)
    cut(table, "Mia")
    await step(table.ueli, lea)
    await step(table.ueli, lea)
    await table.host.close()
    await take_over(loopback, mia)
    assert (await until(lea, OtherTable)).missing == 2


async def test_a_guest_who_was_only_cut_off_leaves_the_table_untouched_and_can_go_back(loopback):
    table = await gather(loopback, ["Mia", "Lea"])
    (mia, lea), views = table.guests, [each.view for each in table.everyone]
    cut(table, "Mia")
    _, at_copy = await take_over(loopback, mia)
    await play(at_copy, lambda update: True)
    table.relays["Mia"].up = True
    for client in (table.ueli, lea):
        assert (await until(client, OtherTable)).relation is Relation.COPY
    original = await until(at_copy, OtherTable)
    assert (original.relation, original.venue.name) == (Relation.ORIGINAL, "Ueli")
    mia = await loopback.follow(at_copy, original.venue, tokens=loopback.tokens / "Mia")
    assert [each.view for each in (table.ueli, mia, lea)] == views
    assert len(listed(loopback.saves)) == 1


async def test_when_the_old_host_returns_both_sides_are_told_and_nobody_is_moved(loopback):
    table = await gather(loopback, ["Mia", "Lea"])
    (mia, lea), hand = table.guests, table.ueli.view.hand
    await table.host.close()
    _, mia = await take_over(loopback, mia)
    old_lea, lea = lea, await follow(loopback, lea, (await until(lea, OtherTable)).venue, mia)
    await old_lea.close()
    assert [each.id for each in remembered_tables(loopback.tokens / "Lea")] == [table.host.id]

    [save], _ = list_saves(loopback.saves)
    ueli = await loopback.sit(await loopback.resume(save.listen))
    copy = await until(ueli, OtherTable)
    assert (copy.relation, ueli.view.hand) == (Relation.COPY, hand)
    for client in (mia, lea):
        assert (await until(client, OtherTable)).relation is Relation.ORIGINAL
        assert client.link == CONNECTED
    assert (await follow(loopback, ueli, copy.venue, mia)).table.me == 0


async def test_two_who_take_over_at_once_hear_of_each_other_and_a_third_of_both(loopback):
    table = await gather(loopback, ["Mia", "Lea", "Ben"])
    mia, lea, ben = table.guests
    await table.host.close()
    (_, mia), (_, lea) = await asyncio.gather(take_over(loopback, mia), take_over(loopback, lea))
    for client, name in ((mia, "Lea"), (lea, "Mia")):
        other = await until(client, OtherTable)
        assert (other.relation, other.venue.name) == (Relation.COUSIN, name)
    assert {(await until(ben, OtherTable)).venue.name for _ in range(2)} == {"Mia", "Lea"}


@pytest.mark.parametrize("is_handed_on", [True, False])
async def test_between_games_seats_rules_and_score_go_on(loopback, is_handed_on):
    table = await gather(loopback, ["Mia"])
    [mia] = table.guests
    while not mia.view.winners:
        await step(*table.everyone)
    before = mia.table
    if is_handed_on:
        _, mia = await hand_on(loopback, table, mia)
    else:
        assert await table.host.close(to_guests=True) is Cause.HOST_LEFT
        _, mia = await take_over(loopback, mia)
    assert (mia.table.stage, mia.table.rules) == (Stage.OVER, before.rules)
    assert [seat.wins for seat in mia.table.seats] == [seat.wins for seat in before.seats]
    mia.send(Rematch())
    await until_table(mia, lambda state: state.game == 2)
    await table.host.close()
    assert listed(loopback.saves) == []


@pytest.mark.parametrize("is_handed_on", [True, False])
async def test_hints_advice_and_the_match_go_on(loopback, is_handed_on):
    table = await gather(loopback, ["Mia"], first_to=3)
    [mia] = table.guests
    table.ueli.send(TakeAdvice())
    table.ueli.send(SetHints(False))
    await until_table(mia, lambda state: not state.hints)
    if is_handed_on:
        _, mia = await hand_on(loopback, table, mia)
    else:
        await table.host.close(to_guests=True)
        _, mia = await take_over(loopback, mia)
    assert (mia.table.hints, mia.table.first_to) == (False, 3)
    assert [(each.name, each.times) for each in mia.table.advised] == [("Ueli", 1)]


async def test_a_guest_who_was_removed_is_no_longer_followed(loopback):
    table = await gather(loopback, ["Eve", "Mia", "Lea"])
    eve, mia, lea = table.guests
    cut(table, "Eve")
    await until(eve, noticed(NoticeKind.MAY_TAKE_OVER))
    table.ueli.send(Remove("Eve"))
    await until_successors([lea], 2)
    await table.host.close()
    await loopback.carry_on(eve.take_over([1], "Eve's"), "Eve")
    await take_over(loopback, mia)
    await until(lea, OtherTable)
    assert [other.venue.name for other in lea.other_tables] == ["Mia"]


async def finish(*clients):
    while not clients[0].view.winners:
        await step(*clients)


async def test_a_finished_game_that_is_taken_over_after_a_renaming_stays_one_game(loopback):
    table = await gather(loopback, ["Mia"], rules=SHORT_DUEL)
    [mia] = table.guests
    await finish(*table.everyone)
    table.ueli.send(Rename("Ulrich"))
    await until(mia, noticed(NoticeKind.RENAMED))
    await table.host.close(to_guests=True)
    _, at_copy = await take_over(loopback, mia)
    assert at_copy.table.names == ("Ulrich", "Mia")
    assert at_copy._protocol.latest.finished.id == mia._protocol.latest.finished.id


async def test_a_guest_keeps_every_game_of_the_copy_and_of_the_resumed_table(loopback):
    table = await gather(loopback, ["Mia", "Lea"], rules=Rules(3, SHORT_DUEL.house))
    (mia, lea), archive = table.guests, loopback.archive / "Lea"

    async def two_games(owner, guest):
        for client in (owner, guest):
            client.send(HandOver(client.table.me))
        await until(guest, lambda event: isinstance(event, Update) and event.finished)
        owner.send(Rematch())
        for client in (owner, guest):
            await until_table(client, lambda state: state.game == 2)
            client.send(HandOver(client.table.me))
        await until(guest, lambda event: isinstance(event, Update) and event.finished)
        await guest.close()

    await table.host.close()
    copy, mia = await take_over(loopback, mia)
    venue = (await until(lea, OtherTable)).venue
    at_copy = await follow(loopback, lea, venue, mia, archive=archive)
    await lea.close()
    await two_games(mia, at_copy)
    await copy.close()

    host = await loopback.resume()
    ueli = await loopback.sit(host)
    lea = await loopback.join(host, "Lea", tokens=loopback.tokens / "Lea", archive=archive)
    ueli.send(Remove("Mia"))
    await two_games(ueli, lea)
    assert len(list_games(archive)[0]) == 4
