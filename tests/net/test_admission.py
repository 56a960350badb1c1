import pytest

from dog_net.protocol import limits
from dog_net.protocol.codes import Cause, Denial, NoticeKind, Permission
from dog_net.protocol.messages import Bye
from dog_net.protocol.requests import Admit, Begin, Deny, Leave
from dog_net.table import Credentials, Origin
from tests.net.memory_table import HOST, LAN, SSH, Parlour

KEY = Credentials(Origin.SSH, "SHA256:mia")


def test_my_token_takes_over_from_my_old_connection_quietly(parlour, trio):
    ueli, mia, _ = trio
    heard = ueli.received
    again = parlour.join("Someone", token=mia.hello.token)
    assert (again.view, mia.bye) == (mia.view, Cause.REPLACED)
    assert ueli.received == heard


def test_a_hello_that_was_held_up_does_not_unseat_a_newer_connection(parlour, trio):
    older = next(parlour.peers)
    mia = parlour.join("Mia", token=trio[1].hello.token)
    assert parlour.table.arrive(older, mia.hello, LAN, 0).letters == [(older, Bye(Cause.REPLACED))]


@pytest.mark.parametrize("way", [LAN, SSH])
def test_a_name_alone_takes_no_seat_but_the_owner_can_give_it(parlour, trio, way):
    ueli, mia, lea = trio
    mia.drop()
    other_device = parlour.join("Mia", way)
    assert other_device.waiting and other_device.guest.latest is None
    [knock] = ueli.table.knocks
    assert (knock.name, knock.seat, lea.table.knocks) == ("Mia", 1, ())
    assert ueli.notices.count((NoticeKind.KNOCKED, "Mia")) == 1
    ueli.send(Admit(knock.id))
    assert (other_device.view, other_device.table.names[1]) == (mia.view, "Mia")
    assert mia.connect().bye is Cause.REPLACED


def test_another_device_can_ask_while_the_old_one_looks_alive(parlour):
    ueli, mia, *_ = parlour.join("Ueli", HOST), *map(parlour.join, ["Mia", "Lea", "Ben"])
    ueli.send(Begin())
    assert parlour.join("Nina").bye is parlour.join("Ueli").bye is Cause.FULL
    other_device = parlour.join("Mia")
    ueli.send(Admit(ueli.table.knocks[0].id))
    assert (mia.bye, other_device.view) == (Cause.REPLACED, mia.view)


def test_the_owner_decides_whether_a_namesake_is_a_latecomer(parlour, trio):
    ueli, mia, _ = trio
    other_device = parlour.join("Mia")
    [knock] = ueli.table.knocks
    assert knock.seat == 3
    ueli.send(Admit(knock.id, seat=1))
    assert (mia.bye, other_device.view) == (Cause.REPLACED, mia.view)


def test_a_latecomer_takes_over_from_a_bot_with_consent(parlour, trio):
    ueli, tim = trio[0], parlour.join("Tim")
    knock = ueli.table.knocks[0].id
    assert ueli.send(Admit(knock, seat=1)) is Denial.SEAT_TAKEN
    ueli.send(Admit(knock))
    assert (tim.table.me, len(tim.view.hand), parlour.table.bot_turn()) == (3, 6, None)
    assert (NoticeKind.TOOK_OVER, "Tim") in trio[1].notices


def test_a_knock_ends_in_a_no_in_silence_or_in_going_away(parlour, trio):
    ueli = trio[0]
    denied, ignored, impatient = map(parlour.join, ["Tim", "Ben", "Nina"])
    ueli.send(Deny(ueli.table.knocks[0].id))
    impatient.drop()
    assert [knock.name for knock in ueli.table.knocks] == ["Ben"]
    parlour.wait(limits.KNOCK_WAIT)
    assert (denied.bye, ignored.bye) == (Cause.DENIED, Cause.UNANSWERED)
    assert ueli.send(Admit(1)) is Denial.NOBODY_KNOCKING


def test_crowds_at_the_door_and_in_the_gallery_keep_no_player_out(parlour, trio):
    mia = trio[1]
    mia.drop()
    knockers = [parlour.join("Tim") for _ in range(limits.KNOCKS + 1)]
    gallery = [parlour.join("Ben", watch=True) for _ in range(limits.SPECTATORS + 1)]
    assert [visitor.bye for visitor in knockers[-2:]] == [None, Cause.BUSY]
    assert [visitor.bye for visitor in gallery[-2:]] == [None, Cause.FULL]
    assert mia.connect().guest.seated


def test_a_listed_key_gets_its_seat_at_once_also_after_a_restart(parlour):
    ueli, mia = parlour.join("Ueli", HOST), parlour.join("Mia", KEY)
    ueli.send(Begin())
    assert parlour.join("Mia", KEY).view == mia.view
    parlour.restart()
    assert parlour.join("Mia", Credentials(Origin.SSH, "SHA256:other")).waiting
    assert parlour.join("Maria", KEY).view == mia.view


def test_two_people_with_one_key_get_two_seats(parlour):
    assert [parlour.join(name, KEY).table.me for name in ("Mia", "Lea")] == [0, 1]


def test_the_ssh_password_suffices_when_nobody_is_left_to_ask():
    parlour = Parlour(headless=True, bots=3)
    mia = parlour.join("Mia", SSH)
    again = parlour.join("Mia", SSH)
    assert again.waiting
    mia.drop()
    assert again.view == mia.view and Permission.SET_PACE in again.table.may
    again.drop()
    assert parlour.join("Mia", LAN).waiting


@pytest.mark.parametrize("first", [LAN, KEY])
def test_the_ssh_password_never_takes_a_seat_that_has_a_token_or_a_key(first):
    parlour = Parlour(headless=True, bots=3)
    parlour.join("Mia", first).drop()
    assert parlour.join("Mia", SSH).waiting


def test_a_table_with_no_owner_gives_a_bots_seat_to_whoever_comes():
    parlour = Parlour(headless=True, bots=3)
    parlour.join("Mia").send(Leave())
    tim = parlour.join("Tim")
    assert tim.table.me == 1 and tim.table.seats[1].owner


def test_where_only_a_program_plays_a_latecomer_gets_a_bots_seat_and_the_table():
    parlour = Parlour(headless=True, bots=3)
    pup = parlour.join("Pup", unattended=True)
    assert Permission.SET_PACE in pup.table.may
    mia = parlour.join("Mia")
    assert len(mia.view.hand) == 6
    assert parlour.join("Tim").waiting
    assert ([knock.name for knock in mia.table.knocks], pup.table.knocks) == (["Tim"], ())


@pytest.mark.parametrize(("way", "answer"), [(LAN, Cause.NOBODY_TO_ASK), (SSH, None)])
def test_a_program_gives_a_persons_seat_to_no_name_but_does_not_block_ssh(way, answer):
    parlour = Parlour(headless=True, bots=2)
    parlour.join("Pup", unattended=True)
    mia = parlour.join("Mia", way)
    mia.drop()
    parlour.wait(limits.OWNER_AWAY)
    again = parlour.join("Mia", way)
    assert (again.bye, again.waiting) == (answer, False)
    assert answer or again.view == mia.view
    assert mia.connect().bye is (None if answer else Cause.REPLACED)
