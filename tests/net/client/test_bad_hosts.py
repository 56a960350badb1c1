"""A client is as wary of its host as the host is of it."""

import copy
import functools

import pytest
from hypothesis import given, settings

from dog_engine.dogs import trip_path
from dog_engine.events import Played
from dog_engine.view import legal_actions
from dog_net.client.events import Chat, Link, LinkState, Update
from dog_net.client.protocol import ClientProtocol
from dog_net.discovery import confirm
from dog_net.protocol import limits
from dog_net.protocol.codes import Cause, Permission
from dog_net.protocol.connect import JoinError
from dog_net.protocol.framing import BadMessage, frame, read_from_host
from tests.net.loopback import raw, refusal_of, until
from tests.net.malformed_data import mangled
from tests.net.memory_host import HOST, TABLE_ID, MemoryHost, unframe

GREETING = unframe(frame(MemoryHost().table.greeting()))[0]


@functools.cache
def a_report():
    """From the middle of a game, with a few moves in it."""
    host = MemoryHost(solo=True)
    ueli = host.join("Ueli", HOST)
    host.play(30)
    host.run_bots()
    report = unframe(host.join("Ueli", token=ueli.hello.token).received)[-1]
    moves = [event for event in report["events"] if event["type"] == "played"]
    return report | {"events": [*moves[-3:], *report["events"][-6:]]}


async def host_that_says(loopback, *messages, tls=True):
    async def speak(reader, writer):
        writer.write(b"".join(data if isinstance(data, bytes) else raw(data) for data in messages))
        await reader.read()
        writer.close()

    return await loopback.serve(speak, tls=tls)


@pytest.mark.parametrize(
    ("messages", "cause"),
    [
        ([b"SSH-2.0-OpenSSH_9.2\r\n"], Cause.NOT_A_TABLE),
        ([GREETING | {"id": "../../.bashrc"}], Cause.NOT_A_TABLE),
        ([GREETING, {"type": "chat", "name": "a", "text": "b"}], Cause.BAD_HOST),
        ([GREETING, b"\x7f\xff\xff\xff"], Cause.BAD_HOST),
        ([GREETING, {"type": "bye", "cause": "bedtime"}], Cause.UNKNOWN),
    ],
)
async def test_joining_something_odd_names_the_cause(loopback, messages, cause):
    with pytest.raises(JoinError) as caught:
        await loopback.join(await host_that_says(loopback, *messages), "Mia")
    assert caught.value.cause is cause


@pytest.mark.parametrize("messages", [[b"SSH-2.0-OpenSSH_9.2\r\n"], [GREETING, a_report()]])
async def test_nothing_that_speaks_in_the_clear_is_a_table(loopback, messages):
    host = await host_that_says(loopback, *messages, tls=False)
    assert await refusal_of(loopback.join(host, "Mia")) is Cause.NOT_A_TABLE


async def test_a_table_is_not_forced_on_a_guest(loopback):
    save = {"type": "save", "records": [], "last": True}
    mia = await loopback.join(await host_that_says(loopback, GREETING, a_report(), save), "Mia")
    assert await until(mia, Link) == Link(LinkState.CLOSED, Cause.BAD_HOST)


@pytest.mark.parametrize(("protocol", "cause"), [(3, Cause.UPGRADE_GUEST), (1, Cause.UPGRADE_HOST)])
async def test_another_version_says_who_should_upgrade(loopback, protocol, cause):
    versions = {"protocol": protocol, "version": "9.9\x1b", "id": TABLE_ID}
    host = await host_that_says(loopback, {"type": "greeting"} | versions, tls=protocol > 1)
    with pytest.raises(JoinError) as caught:
        await loopback.join(host, "Mia")
    assert (caught.value.cause, caught.value.version) == (cause, "9.9")
    assert (await confirm(TABLE_ID, host.addresses)).mismatch is cause


async def test_a_newer_hosts_additions_are_skipped_and_its_text_is_cleaned(loopback):
    report = copy.deepcopy(a_report())
    report["table"] |= {"may": ["say", "dance"], "weather": "fine", "name": "\x1b[2JT"}
    report["table"]["seats"][1]["name"] = "\u202eRobo\x9b"
    report["events"] = [{"type": "barked"}, {"type": "shuffled"}]
    novelties = [{"type": "confetti"}, {"type": "notice", "what": "sneezed"}]
    chat = {"type": "chat", "name": "\x07Eve", "text": "a\r\nb"}
    host = await host_that_says(loopback, GREETING | {"confetti": True}, report, *novelties, chat)
    mia = await loopback.join(host, "Mia")
    table, events = (update := await anext(mia)).table, update.events
    assert (table.name, table.names[1], table.may, len(events)) == (
        "[2JT",
        "Robo",
        {Permission.SAY},
        1,
    )
    assert await anext(mia) == Chat("Eve", "a b")


async def test_a_history_without_end_is_cut_off(loopback, monkeypatch):
    monkeypatch.setattr(limits, "CATCH_UP", 50_000)
    pieces = [{"type": "history", "events": [{"type": "shuffled"}] * 200}] * 40
    mia = await loopback.join(await host_that_says(loopback, GREETING, a_report(), *pieces), "Mia")
    assert await until(mia, Link) == Link(LinkState.CLOSED, Cause.BAD_HOST)


@settings(derandomize=True, deadline=None, max_examples=500)
@given(mangled(a_report()))
def test_a_mangled_report_is_refused_or_else_safe_to_show(fields):
    try:
        message = read_from_host(fields)
        if message is None:
            return
        update, _ = ClientProtocol().handle(message)
    except BadMessage:
        return
    assert isinstance(update, Update)
    table, view = update.table, update.view
    assert "".join([table.name, *table.names, *table.letters]).isprintable()
    assert all(table.names[seat] for seat in (*view.waiting_for, view.leader))
    assert bool(legal_actions(view)) == view.may_act
    for event in update.events:
        for trip in event.trips if isinstance(event, Played) else ():
            assert table.names[trip.dog.seat] and trip_path(view.rules, trip)


def read(report):
    protocol = ClientProtocol()
    return protocol.handle(read_from_host(report)).event, protocol


@pytest.mark.parametrize(
    ("card", "rank", "trips"),
    [
        ("J", "J", 1),
        ("J", "J", 3),
        ("W", "J", 0),
        ("K", "K", 0),
        ("7", "7", 2),
        ("W", "W", 1),
        ("2", "J", 2),
    ],
)
def test_a_card_with_trips_that_it_cannot_make_is_refused(card, rank, trips):
    trip = {"dog": [0, 0], "from": "5", "to": "9"}
    played = {"type": "played", "seat": 0, "card": card, "rank": rank, "trips": [trip] * trips}
    with pytest.raises(BadMessage):
        read(a_report() | {"events": [played]})


def test_discards_that_no_deck_holds_are_refused():
    with pytest.raises(BadMessage):
        read(a_report() | {"view": a_report()["view"] | {"discards": ["W"] * 256}})
