"""A person is neither a seat nor a name: the record says who made each entry."""

from random import Random

import pytest
from msgspec.structs import replace

from dog_engine.record import Role
from dog_engine.review import review
from dog_engine.takeover import take_over
from dog_net.protocol.requests import Admit, Begin, HandOver, Leave, Rename, TakeBack
from dog_net.storage.finished_games import keep_game, read_game
from dog_net.table.save_format import SavedMove, Seated
from tests.engine.positions import SHORT_DUEL
from tests.net.memory_host import HOST, LOCAL, MemoryHost


@pytest.fixture
def duel():
    host = MemoryHost(rules=SHORT_DUEL)
    ueli, mia = host.join("Ueli", HOST), host.join("Mia")
    ueli.send(Begin())
    return host, ueli, mia


def replace_by(name, host, owner, leaver):
    leaver.send(Leave())
    newcomer = host.join(name)
    owner.send(Admit(owner.table.knocks[0].id))
    return newcomer


def finished(client):
    return client.protocol.latest.finished


def makers(record, seat):
    return list(dict.fromkeys((each.name, each.role) for each in record.deciders(seat)))


def test_a_game_counts_for_whoever_played_most_of_a_seat(duel, tmp_path):
    host, ueli, mia = duel
    host.play(8)
    zoe = replace_by("Zoe", host, ueli, mia)
    host.play()
    game = finished(zoe)
    assert makers(game.record, 1) == [("Mia", Role.PERSON), ("Zoe", Role.PERSON)]
    assert (game.names, game.my_seats, finished(ueli).id) == (("Ueli", "Zoe"), (1,), game.id)
    assert read_game(keep_game(tmp_path, game)) == game


def test_each_is_graded_for_her_own_moves_alone(duel):
    host, ueli, mia = duel
    host.play(12)
    zoe = replace_by("Zoe", host, ueli, mia)
    host.play()
    record = finished(zoe).record
    for client, player in ((mia, mia.table.my_id), (zoe, None)):
        first = next(step for step in review(record, 1, player) if step.decisions).decisions[0]
        assert record.maker(first.entry).name == client.table.my_name


def test_a_stand_in_wins_nothing_for_a_person(duel):
    host, ueli, mia = duel
    host.play(4)
    for client in (ueli, mia):
        client.send(HandOver(client.table.me))
    host.run_bots()
    game = finished(mia)
    assert (game.players[1].role, game.my_seats, game.me) == (Role.STAND_IN, (), 1)
    assert [seat.wins for seat in mia.table.seats] == [0, 0]


def test_who_comes_after_the_end_has_played_nothing(duel):
    host, ueli, mia = duel
    host.play()
    mia.send(Leave())
    zoe = host.join("Zoe")
    for knock in ueli.table.knocks:
        ueli.send(Admit(knock.id))
    assert (finished(zoe).names, finished(zoe).me) == (("Ueli", "Mia"), None)
    assert zoe.table.seats[1].wins == 0


def test_a_new_name_and_a_new_device_make_no_new_person(duel):
    host, ueli, mia = duel
    host.play(6)
    mia.send(Rename("Maria"))
    again = replace_by("maria", host, ueli, mia)
    host.play()
    assert makers(finished(again).record, 1) == [("maria", Role.PERSON)]


@pytest.mark.parametrize(
    ("first", "second", "is_one"),
    [("Anna V", "Anna I", False), ("Mia", "mia", True), ("Sixteen lettersX",) * 2 + (True,)],
)
def test_one_name_at_one_keyboard_is_one_person(first, second, is_one):
    host = MemoryHost()
    here = host.join(first, HOST), host.join(second, LOCAL)
    there = [host.join(name, terminal="ab" * 16) for name in (first, second)]
    ids = [client.table.my_id for client in (*here, *there)]
    assert (ids[0] == ids[1], ids[2] == ids[3], ids[0] == ids[2]) == (is_one, is_one, False)


@pytest.mark.parametrize("is_old", [False, True])
def test_a_save_keeps_who_did_what(duel, is_old):
    host, ueli, mia = duel
    host.play(6)
    mia.send(HandOver(1))
    host.play(8)
    mia.send(TakeBack())
    zoe = replace_by("Zoe", host, ueli, mia)
    if is_old:
        host.records = list(map(as_version_2, host.records))
    host.restart()
    ueli.connect(), zoe.connect()
    host.play()
    assert makers(finished(zoe).record, 1) == [
        ("Mia", Role.PERSON),
        ("Mia", Role.STAND_IN),
        ("Zoe", Role.PERSON),
    ]


def as_version_2(record):
    if isinstance(record, Seated):
        return replace(record, seats=tuple(seat and replace(seat, id=0) for seat in record.seats))
    if isinstance(record, SavedMove) and record.by:
        return replace(record, by=None, bot=record.by.role is not Role.PERSON)
    return record


def test_a_guest_knows_who_took_each_turn_and_so_does_a_takeover(duel):
    host, _, mia = duel
    mia.send(HandOver(1))
    host.play(12)
    mia.drop()
    seen = mia.connect().protocol
    record = take_over(SHORT_DUEL, seen.history, Random(0), made_by=seen.made_by)
    assert makers(record, 1) == [("Mia", Role.STAND_IN)]
    assert makers(record, 0) == [("Ueli", Role.PERSON)]
