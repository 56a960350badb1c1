"""Hosts and clients over real sockets."""

import asyncio
import errno
import json
import os
import queue
import socket
import stat
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from unittest import mock

import pytest

from dog_engine.actions import Fold, Give, Shuffle
from dog_engine.bots import Level
from dog_engine.cards import DECK, Card
from dog_engine.illegal_move import Reason
from dog_engine.record import Record
from dog_engine.variant import PRESETS, Rules
from dog_net.client import Client
from dog_net.client.events import Chat, Link, LinkState, MissedGame, Notice, RequestRefused, Update
from dog_net.client.seat_tokens import forget_table, remembered_tables
from dog_net.discovery import confirm
from dog_net.host import Host, SshSettings, listener
from dog_net.protocol import limits
from dog_net.protocol.addresses import LOOPBACK, Address
from dog_net.protocol.codes import Cause, NoticeKind, Stage
from dog_net.protocol.listen import ListenError, ListenOptions, ListenProblem
from dog_net.protocol.requests import Admit, Begin, Rematch, Rename, Say, SetPace, TakeSeat
from dog_net.storage.file_lock import FileLock
from dog_net.storage.files import FileError, FileProblem
from dog_net.storage.finished_games import list_games, read_game
from dog_net.storage.saved_games import list_saves
from dog_net.table import Credentials, Origin
from dog_net.worker import process as worker_process
from tests.net.loopback import noticed, play, refusal_of, until, until_table
from tests.net.memory_host import pup_move
from tests.net.storage.files_on_disk import no_space


async def test_six_people_play_a_game_and_each_keeps_it(loopback, tmp_path):
    host = await loopback.host(rules=Rules(6, PRESETS["braendi"]), headless=True)
    observer = loopback.keep(await host.observe())
    guests = [await loopback.join(host, name, archive=tmp_path / name) for name in "ABCDEF"]
    results = await asyncio.gather(*map(play, [*guests, observer]))
    assert len({result.finished.record for result in results}) == 1
    assert observer.table.spectators == ()
    for seat, name in enumerate("ABCDEF"):
        [kept], _ = list_games(tmp_path / name)
        assert read_game(kept.path) == results[seat].finished and kept.me == seat


async def test_solo_opens_no_port_and_its_save_becomes_a_finished_game(loopback):
    host = await loopback.host(None, solo=True, saved=True)
    ueli = await loopback.sit(host)
    [save], _ = list_saves(loopback.saves)
    assert (host.addresses, save.listen, save.solo, save.in_use) == ([], None, True, True)
    if sys.platform != "win32":
        assert stat.S_IMODE(save.path.stat().st_mode) == 0o600
    result = await play(ueli)
    assert await host.close() is Cause.CLOSED
    [kept], _ = list_games(loopback.archive)
    assert (read_game(kept.path).record, kept.me) == (result.finished.record, 0)
    assert list(loopback.saves.iterdir()) == []


async def test_a_request_is_in_flight_until_its_answer_is_taken(loopback):
    ueli = await loopback.sit(await loopback.host(None, solo=True, pace=limits.LONGEST_PACE))
    await until(ueli, Update)
    ueli.act(Fold())
    assert ueli.in_flight
    assert (await anext(ueli)).reason is Reason.GIVE_FIRST and not ueli.in_flight
    ueli.send(Say("\ud800" + "woof " * 5000))
    assert len((await until(ueli, Chat)).text) < 200 and not ueli.in_flight
    ueli.send(SetPace(-1))
    assert isinstance(await anext(ueli), RequestRefused)
    ueli.send(SetPace(0))
    await until(ueli, lambda event: event.view.waiting_for == (0,))


async def test_a_prepared_table_plays_its_own_bot_and_logs_its_failure(loopback, caplog):
    def bot(level, view, random):
        if view.seat == 1:
            raise RuntimeError("no idea")
        return Give(view.hand[0])

    record = Record(Rules(), 0, (Shuffle(DECK),))
    host = loopback.keep(await Host.prepared(record, ["Mia", "Robo", "Me", "Lea"], 2, bot, pace=0))
    me = await loopback.sit(host, "Me")
    assert (me.table.me, me.table.names[0], me.view.hand[0]) == (2, "Mia", Card.ACE)
    assert (await until(me, noticed(NoticeKind.BOT_FAILED))).name == "Robo"
    assert "no idea" in caplog.text


async def test_a_wolf_runs_in_another_process(loopback, monkeypatch):
    start_worker = mock.Mock(wraps=worker_process._start_worker)
    monkeypatch.setattr(worker_process, "_start_worker", start_worker)
    ueli = await loopback.sit(await loopback.host(None, solo=True, level=Level.WOLF))
    ueli.act(pup_move(ueli.view))
    event = await until(ueli, lambda event: not isinstance(event, Update) or event.view.decision)
    assert isinstance(event, Update) and start_worker.call_count == 1


async def test_the_usual_port_gives_way_and_an_asked_one_does_not(loopback, monkeypatch):
    first = await loopback.host()
    taken = first.local_address.port
    monkeypatch.setattr(limits, "DEFAULT_PORT", taken)
    second = await loopback.host(ListenOptions(None, LOOPBACK, announce=False))
    assert (await loopback.join(second, "Mia")).table.id == second.id != first.id
    for listen, problem in [
        (ListenOptions(taken, LOOPBACK, False), ListenProblem.PORT_TAKEN),
        (ListenOptions(None, "203.0.113.1", False), ListenProblem.BAD_ADDRESS),
    ]:
        with pytest.raises(ListenError) as caught:
            await loopback.host(listen, headless=True, bots=4, saved=True)
        assert caught.value.problem is problem
    assert not loopback.saves.exists()


async def test_of_several_addresses_the_one_with_the_right_table_wins(loopback):
    other, host = (
        await loopback.host(),
        await loopback.host(name="Ueli's\x1b", password="x", bots=1),
    )
    mute = await loopback.serve(lambda reader, _: reader.read())
    with socket.socket() as closed:
        closed.bind((LOOPBACK, 0))
        dead = Address(*closed.getsockname())
        addresses = [*mute.addresses, dead, *other.addresses, *host.addresses]
        found = await confirm(host.id, addresses)
        assert (found.name, found.free, found.locked) == ("Ueli's", 3, True)
        assert found.addresses[0] == host.local_address
        assert await confirm(host.id, [dead, *other.addresses]) is None
        assert await refusal_of(Client.join([dead], "Mia")) is Cause.UNREACHABLE


async def test_a_password_is_asked_for_and_is_neither_sent_nor_saved(loopback):
    host = await loopback.host(password="Bärner Senn", headless=True, bots=3, saved=True)
    relay = await loopback.relay(host)
    assert await refusal_of(loopback.join(relay, "Mia", watch=True)) is Cause.PASSWORD_NEEDED
    assert await refusal_of(loopback.join(relay, "Mia", password="Senn")) is Cause.WRONG_PASSWORD
    mia = await loopback.join(relay, "Mia", password="Ba\u0308rner Senn", tokens=loopback.tokens)
    await mia.close()
    await host.close()
    assert b"Senn" not in relay.forwarded + next(loopback.saves.glob("*.dogsave")).read_bytes()
    host = await loopback.resume(headless=True, pace=limits.LONGEST_PACE)
    assert await host.accepts("Bärner Senn") and not await host.accepts("Senn")
    assert await refusal_of(loopback.join(host, "Tim")) is Cause.PASSWORD_NEEDED
    assert (await loopback.join(host, "Mia", tokens=loopback.tokens)).table.me == 0


async def test_a_ticket_works_once(loopback):
    host = await loopback.host(password="secret")
    ticket = host.ticket(Credentials(Origin.SSH))
    assert (await loopback.join(host, "Mia", ticket=ticket)).table.me == 0
    assert await refusal_of(loopback.join(host, "Tim", ticket=ticket)) is Cause.PASSWORD_NEEDED


async def test_a_latecomer_waits_for_the_owner(loopback):
    host = await loopback.host(bots=3, pace=limits.LONGEST_PACE)
    ueli, waiting = await loopback.sit(host), asyncio.Event()
    joining = asyncio.create_task(loopback.join(host, "Tim", on_waiting=waiting.set))
    update = await until_table(ueli, lambda table: table.knocks)
    await waiting.wait()
    ueli.send(Admit(update.table.knocks[0].id))
    assert (await joining).table.names[1] == "Tim"


@pytest.fixture
async def running(loopback):
    """A saved game in its second round, with Mia behind a relay."""
    host = await loopback.host(saved=True)
    ueli, relay = await loopback.sit(host), await loopback.relay(host)
    mia = await loopback.join(relay, "Mia", tokens=loopback.tokens)
    ueli.send(Begin())

    def bots_have_given(update):
        return update.view and (update.view.round, update.view.waiting_for) == (2, (0, 1))

    def second_round(update):
        return update.view and update.view.round == 2

    await asyncio.gather(play(ueli, second_round), play(mia, second_round))
    for client in (ueli, mia):
        await until(client, lambda event: isinstance(event, Update) and bots_have_given(event))
    return host, ueli, mia, relay


async def test_a_silent_link_is_noticed_and_mended_and_loses_no_move(running, monkeypatch):
    _, ueli, mia, relay = running
    for name, seconds in {"HEARTBEAT": 0.05, "HOST_SILENCE": 1, "GUEST_SILENCE": 1}.items():
        monkeypatch.setattr(limits, name, seconds)
    relay.disconnect()  # The next connection has the shorter times.
    await until(mia, lambda event: event == Link(LinkState.CONNECTED))
    await until(ueli, noticed(NoticeKind.BACK))
    relay.up = relay.down = False
    mia.act(Give(mia.view.hand[0]))
    assert await until(mia, Link) == Link(LinkState.RETRYING, Cause.LOST)
    await until(ueli, noticed(NoticeKind.AWAY))
    relay.up = relay.down = True
    assert (await until(mia, Update)).catch_up
    await until(ueli, lambda event: isinstance(event, Update) and event.view.waiting_for == (0,))


async def test_a_move_whose_answer_was_lost_is_not_made_again(running):
    _, ueli, mia, relay = running
    relay.down = False
    mia.act(Give(mia.view.hand[0]))
    await until(ueli, Update)
    relay.disconnect()
    relay.down = True
    assert (await until(mia, Update)).missed == 2 and not mia.in_flight
    mia.send(Say("back"))
    assert isinstance(
        await until(mia, lambda event: isinstance(event, Chat | RequestRefused)), Chat
    )


async def test_guests_wait_for_a_saved_game_and_rejoin_by_themselves(loopback, running):
    host, ueli, mia, _ = running
    with pytest.raises(FileError) as caught:
        await loopback.resume()
    assert caught.value.problem is FileProblem.IN_USE
    views = ueli.view, mia.view
    assert await host.close() is Cause.SAVED
    assert await until(mia, Link) == Link(LinkState.RETRYING, Cause.SAVED)
    assert await until(ueli, Link) == Link(LinkState.CLOSED, Cause.SAVED)
    [save], _ = list_saves(loopback.saves)
    ueli = await loopback.sit(await loopback.resume(save.listen))
    assert (ueli.view, (await until(mia, Update)).view) == views


async def test_a_table_that_has_moved_is_found_again_by_its_id(loopback):
    host, places = (
        await loopback.host(headless=True, bots=3, pace=limits.LONGEST_PACE, saved=True),
        {},
    )

    async def find(table_id):
        return places.get(table_id, [])

    mia = await loopback.join(host, "Mia", find=find)
    await host.close()
    await loopback.host(ListenOptions(host.local_address.port, LOOPBACK, announce=False))
    places[host.id] = (await loopback.resume(headless=True)).addresses
    await until(mia, lambda event: event == Link(LinkState.CONNECTED))
    assert (mia.table.id, mia.table.stage) == (host.id, Stage.PLAYING)


async def test_an_abandoned_game_leaves_nothing_behind(loopback, running):
    host, _, mia, _ = running
    assert await host.close(abandon=True) is Cause.ABANDONED
    assert [event async for event in mia][-1] == Link(LinkState.CLOSED, Cause.ABANDONED)
    assert [*loopback.saves.iterdir(), *loopback.tokens.iterdir()] == []


async def test_nobody_is_told_of_a_move_before_it_is_on_disk(loopback, running, monkeypatch):
    host, ueli, mia, _ = running
    syncing, synced = threading.Event(), threading.Event()
    monkeypatch.setattr(os, "fsync", lambda _: (syncing.set(), synced.wait(60)))
    mia.act(Give(mia.view.hand[0]))
    await asyncio.to_thread(syncing.wait, 60)
    await loopback.connect(host)  # The host is alive meanwhile, and has had time to talk.
    received = ueli.view.waiting_for, mia.view.waiting_for
    synced.set()
    assert received == ((0, 1), (0, 1))
    assert (await until(ueli, Update)).view.waiting_for == (0,)


async def test_a_full_disk_warns_and_play_goes_on_and_is_saved_later(
    loopback, running, monkeypatch
):
    host, ueli, mia, _ = running
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", no_space)
        mia.act(Give(mia.view.hand[0]))
        await until(ueli, noticed(NoticeKind.SAVE_FAILED))
        assert ueli.view.waiting_for == (0,)
    ueli.send(SetPace(limits.LONGEST_PACE))
    await until(mia, noticed(NoticeKind.SAVING_AGAIN))
    await host.close()
    assert (await loopback.sit(await loopback.resume())).view == ueli.view


async def test_a_guest_who_left_finds_her_table_again_under_her_new_name(loopback, running):
    host, _, mia, relay = running
    mia.send(Rename("Maria"))
    await until(mia, noticed(NoticeKind.RENAMED))
    assert remembered_tables(loopback.tokens) == []
    await mia.close()
    [table] = remembered_tables(loopback.tokens)
    assert (table.id, table.name, table.names) == (host.id, "Test", ("Maria",))
    assert table.addresses == tuple(relay.addresses)
    again = await loopback.join(table, "Maria", table_id=table.id, tokens=loopback.tokens)
    assert again.table.me == 1
    await again.close()
    forget_table(loopback.tokens, table.id)
    assert list(loopback.tokens.iterdir()) == []


async def test_a_token_of_the_first_release_is_offered_and_its_table_is_looked_for(loopback):
    host = await loopback.host(headless=True, bots=3, pace=limits.LONGEST_PACE)
    (await loopback.connect(host, "Mia")).abort()
    loopback.tokens.mkdir()
    old = {"token": b"Mia".hex().ljust(32, "0"), "name": "Mia", "terminal": "", "version": 1}
    (loopback.tokens / f"{host.id}-0a1b2c3d.token").write_text(json.dumps(old))
    [table] = remembered_tables(loopback.tokens)

    async def find(_):
        return host.addresses

    mia = await loopback.join(table, "Mia", table_id=table.id, tokens=loopback.tokens, find=find)
    assert mia.table.me == 0


async def test_people_at_one_terminal_each_have_their_own_seat_and_token(loopback):
    host = await loopback.host(people=2, saved=True, pace=limits.LONGEST_PACE)
    ueli, vreni = await loopback.sit(host), loopback.keep(await host.sit_beside("Vreni"))
    couple = [await loopback.join(host, name, tokens=loopback.tokens) for name in ("Mia", "Ben")]
    assert await refusal_of(host.sit_beside("Tim")) is Cause.FULL
    ueli.send(Begin())
    for client in (vreni, *couple):
        await until_table(client, lambda table: table.game)
    await host.close()
    for client in couple:
        await client.close()
    [table] = remembered_tables(loopback.tokens)
    host = await loopback.resume()
    assert host.companions == ("Vreni",) and sorted(table.names) == ["Ben", "Mia"]
    assert loopback.keep(await host.sit_beside("Vreni")).view.hand == vreni.view.hand
    assert (await loopback.join(host, "Ben", tokens=loopback.tokens)).table.me == 3


async def test_a_spectator_who_takes_a_seat_gets_a_way_back_to_it(loopback):
    host = await loopback.host(pace=limits.LONGEST_PACE)
    ueli, tim = (
        await loopback.sit(host),
        await loopback.join(host, "Tim", watch=True, tokens=loopback.tokens),
    )
    tim.send(TakeSeat(2))
    await until_table(ueli, lambda table: table.names[2])
    ueli.send(Begin())
    await until_table(tim, lambda table: table.game)
    await tim.close()
    assert (await loopback.join(host, "Tim", tokens=loopback.tokens)).table.me == 2


async def test_a_sleeper_is_told_the_result_and_that_the_owner_is_being_asked(
    loopback, running, monkeypatch
):
    _, ueli, mia, relay = running
    monkeypatch.setattr(limits, "STAND_IN_AFTER", 0)
    relay.up = False
    relay.disconnect()
    record = (await play(ueli)).finished.record
    await until(mia, Link)
    ueli.send(Rematch())
    await until_table(ueli, lambda table: table.game == 2)
    relay.up = True
    assert (await until(mia, MissedGame)).finished.record == record
    assert await until(mia, Link) == Link(LinkState.RETRYING, Cause.ASKING_OWNER)
    ueli.send(Admit((await until_table(ueli, lambda table: table.knocks)).table.knocks[0].id))
    assert await until(mia, Link) == Link(LinkState.CONNECTED)


async def test_a_guest_who_cannot_keep_the_game_does_not_blame_the_host(loopback, tmp_path):
    (tmp_path / "file").touch()
    host = await loopback.host(headless=True, rules=Rules(2), bots=1)
    mia = await loopback.join(host, "Mia", archive=tmp_path / "file" / "games")
    await play(mia)
    assert (await until(mia, Notice)).what is NoticeKind.KEEP_FAILED


async def test_the_table_plays_on_while_the_hosts_own_loop_is_blocked(loopback):
    host = await loopback.host(headless=True, rules=Rules(2), bots=1)
    loopback.keep(await host.observe())

    async def guest():
        client = await Client.join(host.addresses, "Mia")
        update = await play(client, lambda update: update.view and update.view.round == 3)
        await client.close()
        return update

    with ThreadPoolExecutor() as pool:  # Waiting for it blocks this loop, as a `print` would.
        assert pool.submit(asyncio.run, guest()).result(60).view.round == 3


async def test_a_host_whose_disk_fell_behind_says_what_is_saved(running, monkeypatch):
    host, ueli, mia, _ = running
    monkeypatch.setattr(os, "fsync", no_space)
    mia.act(Give(mia.view.hand[0]))
    await until(ueli, noticed(NoticeKind.SAVE_FAILED))
    assert await host.close() is Cause.SAVED_PARTLY
    assert await until(mia, Link) == Link(LinkState.RETRYING, Cause.SAVED_PARTLY)


@pytest.mark.skipif(sys.platform == "win32", reason="a read-only folder takes new files there")
async def test_a_save_in_a_read_only_folder_is_resumed_only_once(loopback, running, monkeypatch):
    def read_only(_):
        raise OSError(errno.EROFS, "Read-only file system")

    await running[0].close()
    monkeypatch.setattr(FileLock, "take", read_only)
    await loopback.resume()
    with pytest.raises(FileError) as caught:
        await loopback.resume()
    assert caught.value.problem is FileProblem.IN_USE and list_saves(loopback.saves)[0][0].in_use


async def crash_and_resume(loopback, host, **options):
    """Resumes from the save as it is now, as if the host had been killed."""
    [path] = loopback.saves.glob("*.dogsave")
    data = path.read_bytes()
    await host.close()
    path.write_bytes(data)
    return await loopback.resume(**options)


async def test_a_lobby_comes_back_with_its_key_its_seats_and_ssh(loopback):
    host = await loopback.host(saved=True, rules=Rules(3))
    await loopback.sit(host)
    relay, ssh = await loopback.relay(host), SshSettings(7322, "/keys", "kiwi-lava-gold-12")
    mia = await loopback.join(relay, "Mia")
    await host.remember_ssh(ssh)
    [save], _ = list_saves(loopback.saves)
    assert (save.stage, save.names, save.ssh) == (Stage.LOBBY, ("Ueli", "Mia"), ssh)
    relay.up = False
    relay.disconnect()
    again = await crash_and_resume(loopback, host)
    relay.target, relay.up = again.local_address, True
    await until(mia, lambda event: event == Link(LinkState.CONNECTED))
    assert (mia.table.me, mia.table.rules, again.key, again.ssh) == (1, Rules(3), host.key, ssh)


async def test_a_host_killed_on_the_last_move_waits_to_tell_the_result(loopback):
    host = await loopback.host(saved=True, headless=True, rules=Rules(2), bots=1)
    relay = await loopback.relay(host)
    mia = await loopback.join(relay, "Mia")
    await play(mia)
    relay.up = False
    relay.disconnect()
    host = await crash_and_resume(loopback, host, headless=True)
    waiting = asyncio.create_task(host.wait_for_guests())
    await loopback.connect(host)
    assert not waiting.done()
    relay.target, relay.up = host.local_address, True
    await waiting
    await host.close()
    assert Link(LinkState.CONNECTED) in [event async for event in mia]
    assert sum(seat.wins for seat in mia.table.seats) == 1


async def test_a_host_says_when_it_cannot_announce_and_when_its_address_changes(
    loopback, monkeypatch
):
    addresses = queue.SimpleQueue()

    async def cannot_announce(table_id, name, bound, on_status):
        on_status(False)

    async def changed_addresses(known):
        while addresses.empty():
            await asyncio.sleep(0.01)
        return addresses.get()

    monkeypatch.setattr(listener, "announce", cannot_announce)
    monkeypatch.setattr(listener, "changed_addresses", changed_addresses)
    monkeypatch.setitem(listener._LOOPBACK_OF, LOOPBACK, LOOPBACK)  # As if on every interface.
    host = await loopback.host(ListenOptions(0, LOOPBACK))
    await host.invitation_changed()
    assert host.announced is False
    addresses.put(["10.0.0.7"])
    await host.invitation_changed()
    assert [address.host for address in host.addresses] == ["10.0.0.7"]
