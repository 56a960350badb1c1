"""Undo by agreement, stand-ins on request, the turn clock and an idle owner."""

import pytest

from dog_engine.actions import Give, Play
from dog_engine.events import Finished, Played
from dog_engine.game import Phase
from dog_engine.record import Role
from dog_net.protocol import limits
from dog_net.protocol.codes import Denial, NoticeKind, Permission, Stage
from dog_net.protocol.requests import (
    Admit,
    AnswerUndo,
    Begin,
    HandOver,
    Nudge,
    Rematch,
    Remove,
    Say,
    SetClock,
    TakeBack,
    Undo,
)
from dog_net.protocol.table_state import UndoRequest
from dog_net.storage.finished_games import keep_game, read_game
from tests.net.memory_host import HOST, LOCAL, MemoryHost, pup_move


def play_a_card(host, client):
    """Plays on until the client has just played a card in mid-round. Returns the view before."""
    while True:
        host.run_bots()
        view = client.view
        is_card = view.waiting_for == (view.seat,) and isinstance(pup_move(view), Play)
        host.step()
        if is_card and client.view.phase is Phase.PLAY:
            return view


def test_a_card_is_taken_back_once_all_the_other_people_agree(host, players):
    ueli, mia, lea = players
    before = play_a_card(host, lea)
    assert lea.send(Undo()) is None and host.table.bot_turn() is None
    assert lea.send(AnswerUndo(True)) is Denial.NOT_NOW
    ueli.send(AnswerUndo(True))
    assert mia.table.undo_request == UndoRequest(2, (1,)) and lea.view != before
    mia.send(AnswerUndo(True))
    assert (lea.view, lea.table.undo_request) == (before, None)
    host.restart()
    assert lea.connect().view == before


@pytest.mark.parametrize("how", ["no", "silence", "cut off", "next card"])
def test_without_consent_the_card_stays(host, players, how):
    ueli, mia, lea = players
    before = play_a_card(host, ueli)
    while ueli.view.waiting_for != (1,):
        before = play_a_card(host, ueli)
    ueli.send(Undo())
    lea.send(AnswerUndo(True))
    if how == "no":
        mia.send(AnswerUndo(False))
    elif how == "next card":
        mia.act(pup_move(mia.view))
    else:
        if how == "cut off":
            mia.drop()
        host.wait(limits.UNDO_WAIT)
    assert ueli.table.undo_request is None and ueli.view.decision > before.decision
    assert (NoticeKind.UNDO_DECLINED, "Ueli") in lea.notices


def test_nothing_is_taken_back_once_a_new_card_has_been_seen(host, players):
    lea, offered = players[2], 0
    while lea.view.round < 6:
        if turn := host.table.bot_turn():
            host.handle(host.table.bot_acts(turn, pup_move(turn.view), host.now))
        else:
            host.step()
        last = [event for event in lea.protocol.history if not isinstance(event, Finished)][-1]
        mine = isinstance(last, Played) and last.seat == 2
        assert (Permission.UNDO in lea.table.may) == mine
        offered += mine
    assert offered


@pytest.mark.parametrize(("second", "asked"), [("Ueli", False), ("Mia", True)])
def test_at_one_terminal_another_person_is_asked_and_my_other_hand_is_not(second, asked):
    host = MemoryHost(solo=True, people=2)
    ueli, _ = host.join("Ueli", HOST), host.join(second, LOCAL)
    before = play_a_card(host, ueli)
    ueli.send(Undo())
    assert (ueli.view != before) == bool(ueli.table.undo_request) == asked


def test_anyone_hands_their_own_seat_to_a_bot_until_they_take_it_back(host, players):
    _, mia, lea = players
    assert mia.send(HandOver(2)) is Denial.OWNER_ONLY
    assert mia.send(HandOver(1)) is None
    mia.drop()
    assert mia.connect().table.seats[1].stand_in and host.table.bot_turn().seat == 1
    mia.send(TakeBack())
    assert not lea.table.seats[1].stand_in


def test_a_finished_game_notes_the_moves_of_a_stand_in_also_across_a_crash(host, players, tmp_path):
    _, mia, lea = players
    mia.send(HandOver(1))
    host.run_bots()
    mia.send(TakeBack())
    host.restart()
    for client in players:
        client.connect()
    host.play()
    game = read_game(keep_game(tmp_path, lea.protocol.latest.finished))
    [index] = [n for n, by in enumerate(game.record.made_by) if by and by.role is Role.STAND_IN]
    entry = game.record.entries[index]
    assert entry.seat == 1 and isinstance(entry.action, Give) and game.bots == {3}


def test_there_is_no_clock_unless_the_owner_sets_one(host, players):
    host.run_bots()
    host.wait(3600)
    assert host.table.bot_turn() is None and players[1].protocol.latest.seconds_left is None
    assert players[0].send(SetClock(limits.SHORTEST_CLOCK - 1)) is Denial.MALFORMED


def test_when_time_is_up_a_bot_makes_that_one_move(host, players):
    ueli, mia, lea = players
    host.run_bots()
    host.wait(100)
    ueli.send(SetClock(20))
    host.wait(15)
    ueli.act(pup_move(ueli.view))
    lea.act(pup_move(lea.view))
    assert mia.protocol.latest.seconds_left == 5 and host.table.bot_turn() is None
    host.wait(5)
    host.run_bots()
    assert (NoticeKind.TIMED_OUT, "Mia") in ueli.notices and not ueli.table.seats[1].stand_in
    assert (mia.view.phase, mia.protocol.latest.seconds_left) == (Phase.PLAY, 20)


def test_the_clock_stands_while_nobody_is_there():
    host = MemoryHost(headless=True, bots=3, clock=10)
    mia = host.join("Mia")
    host.run_bots()
    mia.drop()
    host.wait(3600)
    assert host.table.bot_turn() is None
    assert mia.connect().protocol.latest.seconds_left == 10


def test_an_idle_owner_blocks_nobody():
    host = MemoryHost(headless=True)
    mia, lea = host.join("Mia"), host.join("Lea")
    assert lea.send(Begin()) is Denial.OWNER_ONLY
    assert lea.send(Nudge()) is None and (NoticeKind.NUDGED, "Mia") in mia.notices
    host.wait(limits.OWNER_IDLE)
    assert (NoticeKind.OWNER_IDLE, "Mia") in lea.notices and lea.table.owner_idle
    assert lea.send(Remove("Mia")) is Denial.OWNER_ONLY
    assert lea.send(Begin()) is None

    tim = host.join("Tim")
    host.wait(limits.OWNER_IDLE)
    assert lea.send(Admit(lea.table.knocks[0].id)) is None and tim.table.me == 2
    assert lea.send(HandOver(0)) is None
    host.skip_to_the_end()
    host.wait(limits.OWNER_IDLE)
    assert lea.send(Rematch(lobby=True)) is None


def test_an_owner_who_acts_again_has_the_table_to_themselves(host):
    ueli, mia = host.join("Ueli", HOST), host.join("Mia")
    host.wait(limits.OWNER_IDLE)
    ueli.send(Say("One moment"))
    assert mia.send(Begin()) is Denial.OWNER_ONLY and mia.table.stage is Stage.LOBBY


def test_a_stand_in_is_offered_only_for_the_seat_that_holds_the_table_up(host, players):
    ueli, mia, lea = players
    while mia.view.waiting_for != (2,):
        one_move(host)
    assert (ueli.table.stand_in_for, mia.table.stand_in_for) == ((2,), ())
    assert ueli.send(HandOver(1)) is Denial.NOT_AWAITED
    host.wait(limits.OWNER_IDLE)
    assert (mia.table.stand_in_for, lea.table.stand_in_for) == ((2,), ())
    assert mia.send(HandOver(0)) is Denial.NOT_AWAITED
    assert mia.send(HandOver(2)) is None and lea.table.seats[2].stand_in


def test_the_clock_pauses_for_an_undo_and_does_not_restart(host, players):
    ueli, mia, lea = players
    ueli.send(SetClock(90))
    while not (Permission.UNDO in ueli.table.may and ueli.view.waiting_for == (1,)):
        one_move(host)
    host.wait(12)
    ueli.send(Undo())
    host.wait(20)
    lea.send(AnswerUndo(False))
    assert mia.protocol.latest.seconds_left == 78


def one_move(host):
    if host.table.bot_turn():
        host.run_bots()
    else:
        host.step()
