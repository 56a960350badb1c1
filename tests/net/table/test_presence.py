import pytest
from msgspec.structs import replace

from dog_engine.actions import Give
from dog_engine.variant import HouseRule
from dog_net.protocol import limits
from dog_net.protocol.codes import Cause, Denial, NoticeKind, Permission, SeatKind
from dog_net.protocol.requests import (
    Admit,
    Begin,
    HandOver,
    Leave,
    Rematch,
    Remove,
    Say,
    SetClock,
    SetRules,
    Sit,
    TakeBack,
    WaitFor,
)
from dog_net.table import Credentials, Origin, Table
from tests.net.memory_host import HOST, LAN, SSH, MemoryHost


def test_after_a_minute_away_a_bot_stands_in_until_the_player_is_back(host, players):
    ueli, mia, _ = players
    mia.drop()
    host.wait(59)
    assert (ueli.table.seats[1].away, ueli.table.seats[1].stand_in) == (True, False)
    host.wait(1)
    assert ueli.table.seats[1].stand_in
    host.play(10)
    known = len(mia.protocol.history)
    mia.connect()
    update = mia.protocol.latest
    assert update.catch_up and update.missed == len(update.events) - known > 0
    assert not (ueli.table.seats[1].away or ueli.table.seats[1].stand_in)
    assert [what for what, name in ueli.notices if name == "Mia"][-3:] == [
        NoticeKind.AWAY,
        NoticeKind.STAND_IN,
        NoticeKind.BACK,
    ]


def test_the_owner_can_wait_longer_or_not_at_all(host, players):
    ueli, mia, _ = players
    assert ueli.send(WaitFor(1)) is Denial.NOT_NOW
    mia.drop()
    ueli.send(WaitFor(1))
    host.wait(3600)
    assert ueli.table.seats[1].awaited and not ueli.table.seats[1].stand_in
    ueli.send(HandOver(1))
    assert host.table.bot_turn().seat == 1


@pytest.mark.parametrize("origin", [Origin.SSH, Origin.WEB])
def test_a_new_host_waits_for_guests_whose_programs_ended_with_the_old_one(host, origin):
    ueli = host.join("Ueli", HOST)
    host.join("Mia", Credentials(origin))
    host.join("Lea")
    ueli.send(Begin())
    host.clients.clear()
    host.table = Table.carried_on(host.records, host.now)
    ueli.connect()
    host.wait(600)
    assert [seat.stand_in for seat in ueli.table.seats[1:3]] == [False, True]
    assert host.table.awaits(origin)
    mia = host.join("Mia", Credentials(origin))
    ueli.send(Admit(mia.peer))
    assert len(mia.view.hand) == 6 and not host.table.awaits(origin)


def test_an_idle_player_takes_the_seat_back_by_asking_or_by_playing(host, players):
    ueli, mia, _ = players
    ueli.send(HandOver(1))
    turn = host.table.bot_turn()
    assert mia.send(TakeBack()) is None
    assert host.table.bot_acts(turn, Give(turn.view.hand[0]), 0).records == []
    ueli.send(HandOver(1))
    mia.act(Give(mia.view.hand[0]))
    assert not ueli.table.seats[1].stand_in


def test_whoever_leaves_is_stood_in_for_at_once_and_may_return(players):
    ueli, mia, _ = players
    hand = mia.view.hand
    mia.send(Leave())
    assert mia.bye is Cause.LEFT and ueli.table.seats[1].stand_in
    assert mia.connect().view.hand == hand


def test_no_bot_plays_the_hosts_own_seat_while_the_program_quits():
    host = MemoryHost(solo=True)
    host.join("Ueli", HOST).send(Leave())
    host.wait(3600)
    assert host.table.bot_turn() is None


def test_a_seat_in_the_lobby_is_kept_for_a_minute(host):
    ueli = host.join("Ueli", HOST)
    host.join("Mia").drop()
    host.wait(59)
    assert ueli.table.names[1] == "Mia"
    host.wait(1)
    assert ueli.table.seats[1].kind is SeatKind.EMPTY


def test_a_removed_player_is_told_so_and_a_bot_plays_on(players):
    ueli, mia, lea = players
    lea.drop()
    for name in ("Mia", "Lea"):
        assert ueli.send(Remove(name)) is None
    assert mia.bye is lea.connect().bye is Cause.REMOVED
    assert [seat.kind for seat in ueli.table.seats[1:]] == [SeatKind.BOT] * 3


def test_the_owner_can_remove_a_spectator_but_no_bot_and_not_themselves(host, players):
    ueli, tim = players[0], host.spectator("Tim")
    assert ueli.send(Remove("Ueli")) is ueli.send(Remove("Robo")) is Denial.WRONG_SEAT
    ueli.send(Remove("Tim"))
    assert (tim.bye, ueli.table.spectators) == (Cause.REMOVED, ())


def test_a_headless_table_passes_to_the_next_who_came():
    host = MemoryHost(headless=True)
    host.spectator("Tim")
    mia, lea, ben = map(host.join, ["Mia", "Lea", "Ben"])
    mia.send(Leave())
    assert Permission.BEGIN in lea.table.may and Permission.BEGIN not in ben.table.may
    lea.send(Begin())
    lea.drop()
    host.wait(9)
    assert Permission.REMOVE not in ben.table.may
    host.wait(1)
    assert Permission.REMOVE in ben.table.may


def test_a_restarted_table_has_the_same_seats_hands_and_stock(host, players):
    twin = MemoryHost()
    twin_ueli, *_ = twin.join("Ueli", HOST), twin.join("Mia"), twin.join("Lea")
    twin_ueli.send(Begin())
    host.play(40)
    before = [(client.table, client.view) for client in players]
    host.restart()
    players = [host.join("Ueli", HOST), players[1].connect(), players[2].connect()]
    assert [(client.table, client.view) for client in players] == before
    host.play()
    twin.play()
    assert host.results == twin.results


def test_a_headless_game_can_be_resumed_with_a_seat_and_the_other_way_round(host, players):
    host.restart(headless=True)
    mia = players[1].connect()
    host.wait(60)
    assert mia.table.seats[1].owner and mia.table.seats[0].stand_in

    other = MemoryHost(headless=True, bots=3)
    lea = other.join("Lea")
    other.restart()
    ueli = other.join("Ueli", HOST)
    assert [seat.owner for seat in lea.connect().table.seats] == [False, True, False, False]
    assert ueli.table.me == 1


def test_a_resumed_table_knows_whether_it_misses_an_ssh_guest(host):
    ueli = host.join("Ueli", HOST)
    host.join("Mia", SSH)
    ueli.send(Begin())
    assert not host.table.misses(SSH.origin)
    host.restart()
    assert host.table.misses(SSH.origin) and not host.table.misses(LAN.origin)


def test_a_table_with_no_person_connected_waits_and_then_gives_the_others_their_minute():
    host = MemoryHost(headless=True, bots=1)
    program, mia, lea = host.join("Pup", unattended=True), host.join("Mia"), host.join("Lea")
    host.spectator("Tim")
    mia.drop()
    lea.drop()
    for _ in range(5):
        host.wait(3600)
    assert host.table.bot_turn() is None
    assert not any(seat.stand_in for seat in program.table.seats)
    mia.connect()
    host.wait(59)
    assert host.table.bot_turn().seat == 3 and not mia.table.seats[2].stand_in
    host.wait(1)
    assert mia.table.seats[2].stand_in


def test_the_lobby_and_the_time_between_games_survive_a_crash(host):
    def crash():
        before = [client.table for client in clients]
        host.restart()
        assert [client.table for client in [each.connect() for each in clients]] == before

    ueli, mia = clients = host.join("Ueli", HOST), host.join("Mia")
    ueli.send(SetRules(3, frozenset({HouseRule.IDLE_JACK})))
    ueli.send(SetClock(30))
    swap = mia.protocol.ask(Sit(0))
    mia.send_ask(swap)
    crash()
    mia.send_ask(swap)
    assert mia.table.me == 0
    ueli.send(Begin())
    host.skip_to_the_end()
    crash()
    ueli.send(Rematch(lobby=True))
    crash()
    assert (mia.table.game, sum(seat.wins for seat in mia.table.seats)) == (1, 1)


def test_a_guest_who_slept_through_the_end_and_the_rematch_gets_the_game(host, players):
    ueli, mia, _ = players
    mia.drop()
    host.skip_to_the_end()
    record = ueli.protocol.latest.finished.record
    host.wait(60)
    ueli.send(Rematch())
    mia.hello = replace(mia.hello, unfinished=1)
    assert mia.connect().waiting
    missed = mia.events[-1].finished
    assert (missed.record, missed.me) == (record, 1)


def test_a_spectator_who_reconnects_in_a_loop_gains_no_chat_and_floods_no_notices(host):
    ueli = host.join("Ueli", HOST)
    for _ in range(100):
        eve = host.spectator("Eve", address="10.0.0.9")
        for _ in range(limits.CHAT_BURST):
            eve.send(Say("spam"))
        eve.drop()
    assert len(ueli.chat) == limits.CHAT_BURST and len(ueli.notices) <= limits.SPECTATORS
    assert host.spectator("Tim", address="10.0.0.8").send(Say("hi")) is None


def test_a_removal_outlasts_the_connection_and_the_token_until_the_owner_relents(host):
    ueli = host.join("Ueli", HOST)
    host.spectator("Eve", address="10.0.0.9")
    ueli.send(Remove("Eve"))
    watcher = host.join("Eva", watch=True, address="10.0.0.9")
    assert watcher.waiting
    watcher.drop()
    eve = host.join("Eva", address="10.0.0.9")
    assert eve.waiting
    ueli.send(Admit(ueli.table.knocks[0].id))
    assert eve.table.me == 1
    ueli.send(Remove("Eva"))
    assert host.join("Eva", address="10.0.0.9").waiting
    assert host.join("Mia", address="10.0.0.9").table.me == 1


def test_a_shared_table_waits_while_everybody_is_away_unless_its_host_calls_stand_ins():
    host = MemoryHost(people=0)
    screen, mia = host.join("Host", HOST), host.join("Mia")
    screen.send(Begin())
    mia.drop()
    host.wait(3600)
    assert screen.table.me is None and not screen.table.seats[0].stand_in
    screen.send(HandOver(0))
    host.play(10)
    assert screen.view.discards and not screen.view.hand
