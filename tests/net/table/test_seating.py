"""Tables of every size, and who sits where from one game to the next."""

import pytest

from dog_engine.variant import Rules, Teams
from dog_net.protocol.codes import Denial, NoticeKind, Permission, Reseat, SeatKind, Stage
from dog_net.protocol.requests import (
    Begin,
    DrawTeams,
    Rematch,
    Rename,
    SetRules,
    Sit,
    StandUp,
    SwapSeats,
    TakeSeat,
)
from dog_net.storage.finished_games import keep_game, read_game
from tests.net.memory_host import EVERY_TABLE, HOST, LOCAL, SSH, MemoryHost, table_name

NAMES = ["Ueli", "Mia", "Lea", "Ben", "Tim", "Nina"]


def fill(host, count=4):
    return [host.join("Ueli", HOST), *map(host.join, NAMES[1:count])]


def teams_of(table):
    return {frozenset(table.names[seat] for seat in team) for team in table.rules.all_teams()}


@pytest.mark.parametrize("rules", EVERY_TABLE, ids=table_name)
def test_every_kind_of_table_is_played_saved_and_kept(rules, tmp_path):
    host = MemoryHost()
    ueli, mia = fill(host, 2)
    assert ueli.send(SetRules.of(rules)) is None
    ueli.send(Begin())
    host.play(10)
    view = mia.view
    host.restart()
    ueli.connect()
    assert mia.connect().view == view and view.rules == rules
    host.skip_to_the_end()
    finished = mia.protocol.latest.finished
    assert finished.winners == mia.view.winners in rules.all_teams()
    assert read_game(keep_game(tmp_path, finished)) == finished


def test_teams_that_do_not_fit_the_seats_are_refused(host):
    assert host.join("Ueli", HOST).send(SetRules(4, frozenset(), Teams.TRIOS)) is Denial.MALFORMED


def test_nobody_and_no_bot_is_lost_when_only_the_teams_change():
    host = MemoryHost(rules=Rules(6), bots=2)
    ueli, *_ = fill(host)
    names = sorted(ueli.table.names)
    for teams in (Teams.TRIOS, Teams.SINGLES, Teams.PAIRS):
        ueli.send(SetRules(6, frozenset(), teams))
        assert sorted(ueli.table.names) == names


def test_four_people_choose_their_partners(host):
    ueli, mia, lea, _ = fill(host)
    mia.send(Sit(2))
    assert teams_of(ueli.table) == {frozenset({"Ueli", "Mia"}), frozenset({"Lea", "Ben"})}
    assert lea.table.me == 1 and (NoticeKind.SWAPPED, "Mia") in lea.notices
    assert mia.send(SwapSeats(0, 1)) is mia.send(DrawTeams()) is Denial.OWNER_ONLY
    ueli.send(SwapSeats(1, 3))
    assert ueli.table.names == ("Ueli", "Ben", "Mia", "Lea")
    assert ueli.send(SwapSeats(1, 4)) is Denial.WRONG_SEAT


def test_the_lot_can_give_every_partnership(host):
    ueli, *_ = fill(host)
    drawn = set()
    for _ in range(20):
        ueli.send(DrawTeams())
        drawn |= teams_of(ueli.table)
    assert len(drawn) == 6


@pytest.mark.parametrize("seats", [4, 6])
def test_rotating_gives_everyone_every_partner_once(seats):
    host = MemoryHost(rules=Rules(seats))
    ueli, *_ = fill(host, seats)
    ueli.send(Begin())
    pairs = set()
    for _ in range(seats - 1):
        pairs |= teams_of(ueli.table)
        host.skip_to_the_end()
        ueli.send(Rematch(seating=Reseat.ROTATE))
    assert len(pairs) == seats * (seats - 1) // 2
    assert sum(seat.wins for seat in ueli.table.seats) == 2 * (seats - 1)


def test_a_rematch_keeps_or_redraws_the_seats(host, players):
    ueli, orders = players[0], []
    for seating in (Reseat.KEEP, Reseat.REDRAW, Reseat.REDRAW):
        host.skip_to_the_end()
        ueli.send(Rematch(seating=seating))
        orders.append(ueli.table.names)
    assert orders[0] == ("Ueli", "Mia", "Lea", "Robo") and len(set(orders)) > 1


def test_in_the_lobby_people_stand_up_and_spectators_sit_down_at_once(host):
    ueli, mia, *_ = fill(host)
    tim = host.spectator("Tim")
    assert tim.send(TakeSeat(1)) is Denial.SEAT_TAKEN
    tim.send(TakeSeat())
    assert ueli.table.queue == ("Tim",)
    mia.send(StandUp())
    assert (tim.table.me, mia.table.me, mia.table.my_name) == (1, None, "Mia")
    assert (ueli.table.spectators, ueli.table.queue) == (("Mia",), ())


def test_a_seat_changes_hands_only_when_the_next_game_begins(host, players):
    ueli, mia, lea = players
    tim, ben = host.spectator("Tim"), host.spectator("Ben")
    for client, request in [(tim, TakeSeat()), (ben, TakeSeat()), (ueli, StandUp())]:
        client.send(request)
    assert lea.send(StandUp()) is lea.send(TakeSeat()) is None
    assert (tim.view.hand, len(ueli.view.hand)) == ((), 6)
    assert [seat.standing_up for seat in mia.table.seats] == [True, False, False, False]
    host.skip_to_the_end()
    ueli.send(Rematch())
    assert mia.table.names == ("Tim", "Mia", "Lea", "Ben") and len(tim.view.hand) == 6
    assert ueli.view.hand == () and Permission.SET_PACE in ueli.table.may


def test_a_host_who_watches_goes_on_watching_after_a_crash(host):
    ueli, _ = fill(host, 2)
    ueli.send(StandUp())
    ueli.send(Begin())
    host.restart()
    assert host.join("Ueli", HOST).table.me is None


def test_five_people_take_turns_at_four_seats(host):
    ueli, *_ = fill(host)
    host.spectator("Tim").send(TakeSeat())
    ueli.send(Begin())
    sat_out = []
    for _ in range(5):
        sat_out += ueli.table.spectators
        host.skip_to_the_end()
        ueli.send(Rematch(seating=Reseat.ROTATE))
    assert sorted(sat_out) == sorted(NAMES[:5])


def test_a_headless_table_that_began_with_free_seats_goes_back_to_its_lobby():
    host = MemoryHost(headless=True)
    mia = host.join("Mia")
    mia.send(Begin())
    host.skip_to_the_end()
    mia.send(Rematch(lobby=True))
    host.wait(1)
    host.restart(headless=True)
    assert mia.connect().table.stage is Stage.LOBBY


def test_an_ssh_guest_who_finds_the_table_full_watches(host):
    fill(host)
    tim = host.join("Tim", SSH)
    assert tim.table.spectators == ("Tim",) and tim.notices == [(NoticeKind.TABLE_FULL, "Tim")]
    assert Permission.TAKE_SEAT in tim.table.may


def test_a_solo_table_deals_once_everyone_at_the_terminal_sits_and_gives_them_their_seats_again():
    host = MemoryHost(solo=True, people=3)
    ueli, mia = host.join("Ueli", HOST), host.join("Mia", LOCAL)
    assert (ueli.table.stage, mia.table.me) == (Stage.LOBBY, 2)
    lea = host.join("Lea", LOCAL)
    assert lea.table.stage is Stage.PLAYING and lea.table.seats[3].kind is SeatKind.BOT
    host.restart()
    assert host.table.companions == ("Lea", "Mia")
    assert host.join("Mia", LOCAL).view == mia.view


def test_bots_leave_room_for_everyone_at_the_terminal():
    host = MemoryHost(bots=3, people=2)
    assert host.join("Ueli", HOST).table.names.count("") == 1


def test_anyone_can_take_a_new_name_at_any_time(host, players):
    ueli, mia, lea = players
    tim = host.spectator("Tim")
    ueli.send(Rename("Zoë", "Zoë's table"))
    mia.send(Rename("zoë", "Mine"))
    tim.send(Rename("Tom"))
    assert lea.send(Rename("\u3164")) is Denial.MALFORMED
    assert (lea.table.names[:2], lea.table.letters[:2]) == (("Zoë", "zoë II"), ("Z", "E"))
    assert (lea.table.spectators, tim.table.my_name) == (("Tom",), "Tom")
    host.restart()
    assert (lea.connect().table.name, lea.table.names[0]) == ("Zoë's table", "Zoë")


@pytest.mark.parametrize(
    "name", ["\u3164", "\u115f\u1160", "\uffa0", "\u2800 ", "\u0301", "\ufe0f"]
)
def test_a_name_that_cannot_be_seen_becomes_one_that_can(host, name):
    assert host.join(name).table.names[0] == "?"
