import pytest
from msgspec.structs import replace

from dog_net.protocol import limits
from dog_net.protocol.codes import Cause, Denial, NoticeKind, Permission
from dog_net.protocol.messages import Bye
from dog_net.protocol.requests import Admit, Begin, Deny, Leave, Remove, Say
from dog_net.table import Credentials, Origin
from tests.net.memory_host import HOST, LAN, SSH, MemoryClient, MemoryHost

KEY = Credentials(Origin.SSH, "SHA256:mia")


def test_my_token_takes_over_from_my_old_connection_quietly(host, players):
    ueli, mia, _ = players
    received = ueli.received
    again = host.join("Someone", token=mia.hello.token)
    assert (again.view, mia.bye) == (mia.view, Cause.REPLACED)
    assert ueli.received == received


def test_a_hello_that_was_held_up_does_not_unseat_a_newer_connection(host, players):
    older = next(host.peers)
    mia = host.join("Mia", token=players[1].hello.token)
    assert host.table.arrive(older, mia.hello, mia.source, 0).outgoing == [
        (older, Bye(Cause.REPLACED))
    ]


@pytest.mark.parametrize("origin", [LAN, SSH])
def test_a_name_alone_takes_no_seat_but_the_owner_can_give_it(host, players, origin):
    ueli, mia, lea = players
    mia.drop()
    other_device = host.join("Mia", origin)
    assert other_device.waiting and other_device.protocol.latest is None
    [knock] = ueli.table.knocks
    assert (knock.name, knock.seat, lea.table.knocks) == ("Mia", 1, ())
    assert ueli.notices.count((NoticeKind.KNOCKED, "Mia")) == 1
    ueli.send(Admit(knock.id))
    assert (other_device.view, other_device.table.names[1]) == (mia.view, "Mia")
    assert mia.connect().bye is Cause.REPLACED


def test_another_device_can_ask_while_the_old_one_looks_alive(host):
    ueli, mia, *_ = host.join("Ueli", HOST), *map(host.join, ["Mia", "Lea", "Ben"])
    ueli.send(Begin())
    assert host.join("Nina").bye is host.join("Ueli").bye is Cause.FULL
    other_device = host.join("Mia")
    [knock] = ueli.table.knocks
    assert knock.in_use and ueli.send(Admit(knock.id)) is Denial.SEAT_IN_USE
    ueli.send(Admit(knock.id, in_use=True))
    assert (mia.bye, other_device.view) == (Cause.REPLACED, mia.view)


def test_the_owner_decides_whether_a_namesake_is_a_latecomer(host, players):
    ueli, mia, _ = players
    other_device = host.join("Mia")
    [knock] = ueli.table.knocks
    assert knock.seat == 3
    assert ueli.send(Admit(knock.id, seat=1)) is Denial.SEAT_IN_USE
    ueli.send(Admit(knock.id, seat=1, in_use=True))
    assert (mia.bye, other_device.view) == (Cause.REPLACED, mia.view)


def test_a_latecomer_takes_over_from_a_bot_with_consent(host, players):
    ueli, tim = players[0], host.join("Tim")
    knock = ueli.table.knocks[0].id
    assert ueli.send(Admit(knock, seat=1)) is Denial.SEAT_TAKEN
    ueli.send(Admit(knock))
    assert (tim.table.me, len(tim.view.hand), host.table.bot_turn()) == (3, 6, None)
    assert (NoticeKind.TOOK_OVER, "Tim") in players[1].notices


def test_a_knock_ends_in_a_no_in_silence_or_in_going_away(host, players):
    ueli = players[0]
    denied, ignored, impatient = map(host.join, ["Tim", "Ben", "Nina"])
    ueli.send(Deny(ueli.table.knocks[0].id))
    impatient.drop()
    assert [knock.name for knock in ueli.table.knocks] == ["Ben"]
    host.wait(limits.KNOCK_WAIT)
    assert (denied.bye, ignored.bye) == (Cause.DENIED, Cause.UNANSWERED)
    assert ueli.send(Admit(1)) is Denial.NOBODY_KNOCKING


def test_crowds_of_knocks_and_spectators_keep_no_player_out(host, players):
    mia = players[1]
    mia.drop()
    knockers = [host.join("Tim") for _ in range(limits.KNOCKS + 1)]
    spectators = [host.spectator("Ben") for _ in range(limits.SPECTATORS + 1)]
    assert [client.bye for client in knockers[-2:]] == [None, Cause.BUSY]
    assert [client.bye for client in spectators[-2:]] == [None, Cause.FULL]
    assert mia.connect().protocol.seated


def test_a_listed_key_gets_its_seat_at_once_also_after_a_restart(host):
    ueli, mia = host.join("Ueli", HOST), host.join("Mia", KEY)
    ueli.send(Begin())
    assert host.join("Mia", KEY).view == mia.view
    host.restart()
    assert host.join("Mia", Credentials(Origin.SSH, "SHA256:other")).waiting
    assert host.join("Maria", KEY).view == mia.view


def test_two_people_with_one_key_get_two_seats(host):
    assert [host.join(name, KEY).table.me for name in ("Mia", "Lea")] == [0, 1]


def test_the_ssh_password_suffices_when_nobody_is_left_to_ask():
    host = MemoryHost(headless=True, bots=3)
    mia = host.join("Mia", SSH)
    again = host.join("Mia", SSH)
    assert again.waiting
    mia.drop()
    assert again.view == mia.view and Permission.SET_PACE in again.table.may
    again.drop()
    assert host.join("Mia", LAN).waiting


@pytest.mark.parametrize("first", [LAN, KEY])
def test_the_ssh_password_never_takes_a_seat_that_has_a_token_or_a_key(first):
    host = MemoryHost(headless=True, bots=3)
    host.join("Mia", first).drop()
    assert host.join("Mia", SSH).waiting


def test_a_table_with_no_owner_gives_a_bots_seat_to_whoever_comes():
    host = MemoryHost(headless=True, bots=3)
    host.join("Mia").send(Leave())
    tim = host.join("Tim")
    assert tim.table.me == 1 and tim.table.seats[1].owner


def test_where_only_a_program_plays_a_latecomer_gets_a_bots_seat_and_the_table():
    host = MemoryHost(headless=True, bots=3)
    pup = host.join("Pup", unattended=True)
    assert Permission.SET_PACE in pup.table.may
    mia = host.join("Mia")
    assert len(mia.view.hand) == 6
    assert host.join("Tim").waiting
    assert ([knock.name for knock in mia.table.knocks], pup.table.knocks) == (["Tim"], ())


@pytest.mark.parametrize(("origin", "answer"), [(LAN, Cause.NOBODY_TO_ASK), (SSH, None)])
def test_a_program_gives_a_persons_seat_to_no_name_but_does_not_block_ssh(origin, answer):
    host = MemoryHost(headless=True, bots=2)
    host.join("Pup", unattended=True)
    mia = host.join("Mia", origin)
    mia.drop()
    host.wait(limits.OWNER_AWAY)
    again = host.join("Mia", origin)
    assert (again.bye, again.waiting) == (answer, False)
    assert answer or again.view == mia.view
    assert mia.connect().bye is (None if answer else Cause.REPLACED)


def test_the_lobby_is_open_to_spectators_and_a_game_is_not(host):
    ueli, early = host.join("Ueli", HOST), host.join("Tim", watch=True)
    ueli.send(Begin())
    stranger = host.join("Eve", watch=True)
    ueli.send(Say("between us"))
    assert early.chat == ["between us"] and stranger.waiting and stranger.events == []
    [knock] = ueli.table.knocks
    assert knock.seat is None and (NoticeKind.ASKS_TO_WATCH, "Eve") in ueli.notices
    assert ueli.send(Admit(knock.id, seat=2)) is Denial.WRONG_SEAT
    ueli.send(Admit(knock.id))
    assert ueli.table.spectators == ("Tim", "Eve")


def test_a_spectator_who_loses_the_connection_does_not_knock_again(host, players):
    tim = host.spectator("Tim")
    tim.drop()
    assert tim.connect().protocol.seated


def test_after_a_game_the_door_stays_closed_and_a_stranger_gets_no_record(host, players):
    ueli, mia, _ = players
    host.skip_to_the_end()
    mia.send(Leave())
    eve = MemoryClient(host, "Eve", "e" * 32, LAN, watch=False)
    eve.hello = replace(eve.hello, unfinished=1)
    assert eve.connect().waiting and eve.events == []
    ueli.send(Admit(eve.peer))
    assert eve.table.me == 1


def test_with_no_person_to_ask_a_spectator_comes_in():
    host = MemoryHost(headless=True, bots=3)
    host.join("Pup", unattended=True)
    assert host.join("Tim", watch=True).protocol.seated


def test_an_ssh_guest_at_a_full_table_knocks_to_watch(host):
    ueli, *_ = host.join("Ueli", HOST), *map(host.join, ["Mia", "Lea", "Ben"])
    ueli.send(Begin())
    nina = host.join("Nina", SSH)
    assert nina.waiting and ueli.table.knocks[0].seat is None
    ueli.send(Admit(nina.peer))
    assert nina.table.me is None and (NoticeKind.TABLE_FULL, "Nina") in nina.notices


def test_someone_at_the_owners_keyboard_needs_no_consent_but_a_namesake_elsewhere_does():
    host = MemoryHost(headless=True, bots=3)
    host.join("Mia", terminal="ab" * 16)
    assert host.join("Lea", terminal="cd" * 16).waiting
    assert host.join("Lea", terminal="ab" * 16).protocol.seated


@pytest.mark.parametrize("fourth", ["Ben", None])
def test_an_idle_owners_deputy_cannot_give_herself_a_seat_that_is_in_use(host, fourth):
    ueli, mia, lea = host.join("Ueli", HOST), host.join("Mia"), host.join("Lea")
    if fourth:
        host.join(fourth)
    ueli.send(Begin())
    impostor = host.join("Lea")
    host.wait(limits.OWNER_IDLE)
    assert mia.table.owner_idle and not any(knock.in_use for knock in mia.table.knocks)
    assert mia.send(Admit(impostor.peer, seat=2, in_use=True)) is Denial.OWNER_ONLY
    assert impostor.waiting and lea.bye is None


def test_a_player_may_move_her_own_seat_to_another_device(host):
    ueli, mia, lea, _ = host.join("Ueli", HOST), *map(host.join, ["Mia", "Lea", "Ben"])
    ueli.send(Begin())
    phone = host.join("Lea")
    assert mia.table.knocks == () and lea.table.knocks[0].in_use
    lea.send(Admit(phone.peer, in_use=True))
    assert (phone.view, phone.table.my_id, lea.bye) == (lea.view, lea.table.my_id, Cause.REPLACED)


def test_only_the_owner_lets_someone_back_who_was_removed(host, players):
    ueli, mia, _ = players
    host.spectator("Eve", address="10.0.0.9")
    ueli.send(Remove("Eve"))
    eve = host.join("Eve", watch=True, address="10.0.0.9")
    host.wait(limits.OWNER_IDLE)
    assert mia.table.owner_idle and mia.send(Admit(eve.peer)) is Denial.OWNER_ONLY
    assert ueli.send(Admit(eve.peer)) is None


def test_a_deputy_gives_an_absent_players_seat_late_and_never_to_her_own_computer(host):
    ueli = host.join("Ueli", HOST)
    mia, lea, _ = (host.join(name, address=name) for name in ("Mia", "Lea", "Ben"))
    ueli.send(Begin())
    host.wait(limits.OWNER_IDLE)
    lea.drop()
    impostor, phone = host.join("Lea", address="Mia"), host.join("Lea", address="phone")
    assert mia.table.owner_idle and mia.send(Admit(phone.peer)) is Denial.OWNER_ONLY
    host.wait(limits.STAND_IN_AFTER)
    assert mia.send(Admit(impostor.peer)) is Denial.OWNER_ONLY
    assert mia.send(Admit(phone.peer)) is None and phone.view.hand == lea.view.hand


def test_the_token_of_someone_who_was_removed_no_longer_stands_in_for_the_password(host, players):
    ueli, mia, lea = players
    host.skip_to_the_end()
    ueli.send(Remove("Mia"))
    assert host.table.knows(lea.hello.token) and not host.table.knows(mia.hello.token)


@pytest.mark.parametrize("restarts", [False, True])
def test_whoever_is_removed_after_a_game_is_not_let_back_by_key_or_token(host, restarts):
    listed = SSH._replace(key="SHA256:mia")
    ueli, mia = host.join("Ueli", HOST), host.join("Mia", listed)
    ueli.send(Begin())
    host.skip_to_the_end()
    ueli.send(Remove("Mia"))
    if restarts:
        host.restart()
        ueli.connect()
        assert mia.connect().waiting
    assert host.join("Mia", listed).waiting


def test_a_phone_gets_its_seat_back_by_its_key_and_once_removed_is_known_under_any_name(host):
    phone = Credentials(Origin.WEB, "digest")
    ueli, mia = host.join("Ueli", HOST), host.join("Mia", phone, address="10.0.0.9")
    mia.drop()
    assert host.join("Mimi", phone, address="10.0.0.9").table.my_name == "Mia"
    ueli.send(Remove("Mia"))
    host.join("Eve", phone, address="10.0.0.10")
    host.join("Ida", phone._replace(key="cleared"), address="10.0.0.9")
    assert [knock.name for knock in ueli.table.knocks] == ["Eve", "Ida"]
