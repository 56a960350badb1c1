import pytest

from dog_engine.bots import Level
from dog_engine.variant import HouseRule, Rules
from dog_net.protocol import limits
from dog_net.protocol.codes import Cause, Denial, NoticeKind, Permission, SeatKind, Stage
from dog_net.protocol.requests import (
    AddBot,
    Admit,
    Begin,
    HandOver,
    Leave,
    Rematch,
    Remove,
    RemoveBot,
    Say,
    SetLevel,
    SetMatch,
    SetPace,
    SetRules,
    Sit,
)
from tests.net.memory_host import HOST, MemoryHost


def test_people_pick_a_seat_and_so_a_partner(host):
    ueli, mia = host.join("Ueli", HOST), host.join("Mia")
    assert mia.send(Sit(2)) is None
    assert ueli.table.names == ("Ueli", "", "Mia", "")
    assert mia.send(Sit(0)) is None
    assert ueli.table.names == ("Mia", "", "Ueli", "")
    assert mia.send(Sit(4)) is Denial.WRONG_SEAT


def test_sitting_on_a_bots_seat_changes_places_with_it():
    ueli = MemoryHost(bots=1).join("Ueli", HOST)
    ueli.send(Sit(3))
    assert ueli.table.names == ("Robo", "", "", "Ueli")


def test_the_owner_arranges_the_bots(host):
    ueli = host.join("Ueli", HOST)
    for request in (
        AddBot(),
        AddBot(1, Level.WOLF),
        AddBot(),
        SetLevel(3, Level.HOUND),
        RemoveBot(2),
    ):
        assert ueli.send(request) is None
    assert [seat.level for seat in ueli.table.seats] == [None, Level.WOLF, None, Level.HOUND]
    assert ueli.send(RemoveBot(0)) is Denial.WRONG_SEAT
    assert ueli.send(AddBot(1)) is Denial.SEAT_TAKEN


@pytest.mark.parametrize(
    "wanted",
    [
        AddBot(),
        Begin(),
        SetPace(0),
        SetRules(6, frozenset()),
        Remove("Ueli"),
        HandOver(0),
        Admit(1),
    ],
)
def test_a_guest_cannot_do_the_owners_business(host, wanted):
    ueli, mia = host.join("Ueli", HOST), host.join("Mia")
    before = ueli.received
    assert wanted.permission not in mia.table.may
    assert mia.send(wanted) is Denial.OWNER_ONLY
    assert ueli.received == before


def test_beginning_fills_the_empty_seats_with_bots(players):
    table = players[1].table
    assert (table.stage, table.seats[3].kind, table.game) == (Stage.PLAYING, SeatKind.BOT, 1)
    assert len(players[1].view.hand) == 6
    assert players[0].send(SetRules(6, frozenset())) is Denial.NOT_NOW


def test_partners_stay_partners_when_the_table_grows_or_shrinks(host):
    ueli, *_ = host.join("Ueli", HOST), *map(host.join, ["Ben", "Mia", "Lea"])
    house = frozenset({HouseRule.QUICK_START})
    ueli.send(SetRules(6, house))
    assert ueli.table.rules == Rules(6, house)
    assert ueli.table.names == ("Ueli", "Ben", "", "Mia", "Lea", "")
    fifth = host.join("Tim")
    assert ueli.send(SetRules(4, house)) is Denial.TOO_MANY_PEOPLE
    ueli.send(Remove("Ben"))
    ueli.send(SetRules(4, house))
    assert fifth.table.names == ("Ueli", "Tim", "Mia", "Lea")


def test_names_and_letters_are_unique_and_clean():
    host = MemoryHost(rules=Rules(6))
    names = ["Zoë", "zoë", "Zeno", "小明", "a[/x]\x1b[2J\u202e", " \t"]
    table = [host.join(name) for name in names][-1].table
    assert table.names == ("Zoë", "zoë II", "Zeno", "小明", "a[/x][2J", "?")
    assert table.letters == ("Z", "E", "N", "A", "X", "B")


def test_a_fifth_guest_finds_the_table_full(host):
    for name in ("Ben", "Mia", "Lea", "Tim"):
        host.join(name)
    assert host.join("Nina").bye is Cause.FULL


def test_a_headless_table_belongs_to_the_first_and_starts_when_full():
    host = MemoryHost(headless=True, bots=2)
    mia = host.join("Mia")
    assert mia.table.seats[0].owner and mia.table.stage is Stage.LOBBY
    host.join("Lea")
    joined, dealt = mia.events[-2:]
    assert (joined.name, dealt.table.stage) == ("Lea", Stage.PLAYING)


def test_solo_starts_at_once_unless_it_asks_for_the_lobby():
    assert MemoryHost(solo=True).join("Ueli", HOST).table.stage is Stage.PLAYING
    table = MemoryHost(solo=True, lobby=True).join("Ueli", HOST).table
    assert (table.stage, table.names) == (Stage.LOBBY, ("Ueli", "Volt", "Tinker", "Robo"))


def test_a_rematch_keeps_the_score_and_replaces_who_has_left(host, players):
    ueli, _, lea = players
    host.play()
    assert [seat.wins for seat in ueli.table.seats] == [n in ueli.view.winners for n in range(4)]
    winners = ueli.view.winners
    lea.send(Leave())
    assert ueli.table.names[2] == "Lea"
    ueli.send(Rematch())
    assert (ueli.table.game, ueli.view.round, ueli.table.seats[2].kind) == (2, 1, SeatKind.BOT)
    assert [seat.wins for seat in ueli.table.seats[:2]] == [0 in winners, 1 in winners]
    assert not ueli.events[-1].catch_up


def test_a_full_headless_table_can_go_back_to_its_lobby():
    host = MemoryHost(headless=True, bots=3)
    mia = host.join("Mia")
    host.play()
    mia.send(Rematch(lobby=True))
    host.wait(1)
    assert (mia.table.stage, mia.view) == (Stage.LOBBY, None)


def test_a_deserted_headless_table_opens_again():
    host = MemoryHost(headless=True, bots=3)
    host.join("Mia").send(Leave())
    assert host.table.bot_turn() is None
    host.wait(limits.DESERTED)
    host.play()
    host.wait(1)
    lea = host.join("Lea")
    assert (lea.table.game, lea.table.stage) == (2, Stage.PLAYING)
    assert Permission.SET_PACE in lea.table.may


def test_chat_is_cleaned_cut_and_rationed(host):
    mia, lea = host.join("Mia"), host.join("Lea", watch=True)
    mia.send(Say("hi\x1b]0;x\x07\n there" + "!" * 300))
    assert lea.chat == [("hi]0;x there" + "!" * 300)[:200]]
    assert [mia.send(Say("woof")) for _ in range(5)] == [None] * 4 + [Denial.TOO_FAST]
    host.wait(2)
    assert mia.send(Say("woof")) is None
    assert (NoticeKind.WATCHING, "Lea") in mia.notices


def wins(client):
    return [seat.wins for seat in client.table.seats]


def test_a_match_has_a_champion_and_then_begins_again():
    host = MemoryHost(rules=Rules(2), first_to=2)
    ueli = host.join("Ueli", HOST)
    ueli.send(Begin())
    host.skip_to_the_end()
    while max(wins(ueli)) < 2:
        assert not ueli.table.champions
        ueli.send(Rematch())
        host.skip_to_the_end()
    host.restart()
    assert ueli.connect().table.champions == ueli.view.winners
    ueli.send(Rematch())
    assert (wins(ueli), ueli.table.first_to, ueli.table.champions) == ([0, 0], 2, ())


def test_games_already_won_count_for_a_match_unless_they_would_decide_it():
    host = MemoryHost(rules=Rules(2))
    ueli, mia = host.join("Ueli", HOST), host.join("Mia")
    ueli.send(Begin())
    host.skip_to_the_end()
    while max(wins(ueli)) < 2:
        ueli.send(Rematch())
        host.skip_to_the_end()
    assert mia.send(SetMatch(3)) is Denial.OWNER_ONLY
    assert ueli.send(SetMatch(1)) is Denial.MALFORMED
    ueli.send(SetMatch(3))
    assert max(wins(mia)) == 2
    ueli.send(SetMatch(2))
    assert wins(mia) == [0, 0] and not mia.table.champions
