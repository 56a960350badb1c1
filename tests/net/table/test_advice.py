"""Advice among people is told and counted, and a table can do without it."""

from dog_engine.variant import Rules
from dog_net.protocol.codes import Denial, NoticeKind, Permission
from dog_net.protocol.requests import Begin, HandOver, Rematch, SetHints, Sit, TakeAdvice, Undo
from tests.net.memory_host import HOST, LOCAL, MemoryHost


def counts(client):
    return {each.name: each.times for each in client.table.advised}


def test_advice_is_told_and_counted_once_a_position(host, players):
    ueli, mia, _ = players
    tim = host.spectator("Tim")
    assert mia.send(TakeAdvice()) is None and mia.send(TakeAdvice()) is None
    assert ueli.notices.count((NoticeKind.ADVISED, "Mia")) == 1
    host.play(steps=4)
    mia.send(TakeAdvice())
    assert counts(ueli) == counts(tim) == {"Mia": 2}
    assert tim.send(TakeAdvice()) is Denial.NO_SEAT


def test_the_count_outlasts_a_restart_and_the_end_but_not_the_game(host, players):
    ueli, mia, _ = players
    mia.send(TakeAdvice())
    host.restart()
    assert counts(ueli.connect()) == {"Mia": 1}
    host.skip_to_the_end()
    assert counts(ueli) == {"Mia": 1}
    ueli.send(Rematch())
    assert counts(ueli) == {}


def test_an_undo_takes_no_advice_back():
    host = MemoryHost(rules=Rules(2))
    ueli, mia = host.join("Ueli", HOST), host.join("Mia")
    ueli.send(Begin())
    while Permission.UNDO not in ueli.table.may:
        host.step()
    ueli.send(TakeAdvice())
    mia.send(HandOver(1))
    assert ueli.send(Undo()) is None and ueli.notices[-1][0] is NoticeKind.UNDONE
    assert counts(mia) == {"Ueli": 1}


def test_partners_bots_programs_and_my_other_hand_are_no_opponents(host):
    ueli = host.join("Ueli", HOST, terminal="a" * 32)
    mia = host.join("Mia")
    mia.send(Sit(2))
    host.join("Ueli", LOCAL, terminal="a" * 32)
    host.join("Wolf", unattended=True)
    ueli.send(Begin())
    assert Permission.TAKE_ADVICE not in ueli.table.may
    assert Permission.TAKE_ADVICE in mia.table.may  # She plays against Ueli's second hand.


def test_without_hints_nobody_is_advised_or_lets_a_bot_play(host, players):
    ueli, mia, _ = players
    assert mia.send(SetHints(False)) is Denial.OWNER_ONLY
    ueli.send(SetHints(False))
    host.restart()
    ueli.connect(), mia.connect()
    assert not mia.table.hints
    for client in (ueli, mia):
        assert client.send(TakeAdvice()) is Denial.NO_HINTS
        assert client.send(HandOver(client.table.me)) is Denial.NO_HINTS
    assert ueli.send(HandOver(2)) is None  # Lea is away, and the game must go on.
