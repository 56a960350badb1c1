from random import Random

import pytest

from dog_engine.actions import Fold, Give, Play, Shuffle, Start
from dog_engine.cards import DECK, Card
from dog_engine.events import Dealt, Exchanged, Shuffled, seen_by
from dog_engine.game import Phase
from dog_engine.illegal_move import Reason
from dog_engine.record import Acted, Record, replay
from dog_engine.variant import Rules
from dog_net.protocol import limits
from dog_net.protocol.codes import Denial, NoticeKind, Permission
from dog_net.protocol.requests import Act, Begin, HandOver, Hurry, Nudge, Rematch, Undo
from dog_net.table import Setup, Table
from tests.net.memory_host import (
    EVERY_TABLE,
    HOST,
    LOCAL,
    TABLE_ID,
    MemoryHost,
    pup_move,
    table_name,
)


def test_both_partners_can_give_on_one_decision_and_change_their_minds(players):
    ueli, mia, lea = players
    first, second = ueli.view.hand[0], ueli.view.hand[-1]
    leas_gift = lea.request_for(Give(lea.view.hand[0]))
    ueli.act(Give(first))
    received = mia.received
    assert ueli.act(Give(second)) is None
    assert mia.received == received
    assert lea.send(leas_gift) is None
    assert lea.protocol.history[-1].got == second
    assert ueli.act(Give(ueli.view.hand[0])) is Reason.GIFT_GONE


def test_a_gift_cannot_be_changed_without_end(players):
    answers = [
        players[0].act(Give(players[0].view.hand[0])) for _ in range(limits.GIFT_CHANGES + 2)
    ]
    assert answers[-2:] == [None, Denial.TOO_FAST]


def test_a_request_sent_again_is_done_once(host, players):
    ueli = players[0]
    old = ueli.protocol.ask(ueli.request_for(Give(ueli.view.hand[0])))
    ueli.send_ask(old)
    ueli.act(Give(ueli.view.hand[-1]))
    host.restart()
    ueli.connect().send_ask(old)
    assert ueli.view.gift == ueli.view.hand[-1] != ueli.view.hand[0]


def test_refusals_name_their_reason_and_change_nothing(host, players):
    spectator = host.spectator("Tim")
    host.play(3)
    waiting = next(person for person in players if not person.view.may_act)
    decision, saved = waiting.view.decision, len(host.records)
    assert waiting.act(Play(Card.KING, (Start(waiting.view.seat),))) is Reason.NOT_YOUR_TURN
    assert waiting.send(Act(1, decision - 1, "fold")) is Denial.STALE
    assert waiting.send(Act(2, decision, "fold")) is Denial.STALE
    assert waiting.send(Act(1, decision, "K 0:nowhere")) is Denial.MALFORMED
    assert waiting.send(Undo()) is Denial.CARD_SEEN
    assert spectator.act(Fold()) is Denial.NO_SEAT
    assert len(host.records) == saved


def test_the_record_reaches_everyone_at_the_end_and_nobody_before(host, players):
    spectator = host.spectator("Tim")
    while not spectator.view.winners:
        assert b"reveal" not in spectator.received and spectator.view.hand == ()
        host.step()
    [result] = host.results
    events = [event for moment in replay(result.record) for event in moment.events]
    for client in (*players, spectator, host.spectator("Late")):
        finished = client.protocol.latest.finished
        assert (finished.record, finished.names) == (result.record, ("Ueli", "Mia", "Lea", "Robo"))
        assert tuple(client.protocol.history) == seen_by(client.table.me, events)


def bytes_of_a_round(deck, watch):
    """What seat 0, or a spectator, is sent while every other seat gives a 2 and must fold."""
    record = Record(Rules(), 0, (Shuffle(deck),))
    host = MemoryHost(Table.prepared(TABLE_ID, Setup("Test"), record, "ABCD", 0))
    me, spectator = host.join("A", HOST), host.spectator("S")
    while turn := host.table.bot_turn():
        gift = Card.TWO if turn.seat == 2 else turn.view.hand[-1]
        host.handle(host.table.bot_acts(turn, Give(gift), 0))
    me.act(Give(Card.KING))
    me.act(Play(Card.KING, (Start(0),)))
    assert me.view.waiting_for == (1,)
    client = spectator if watch else me
    client.drop()
    return client.connect().received


@pytest.mark.parametrize("watch", [False, True])
def test_cards_that_a_seat_cannot_see_change_no_byte_sent_to_it(watch):
    def deck(seed, my_last):
        known = {0: Card.KING, 4: Card.KING, 8: Card.FIVE, 12: Card.SIX, 16: Card.SIX, 2: Card.TWO}
        known[20] = my_last
        rest = list(DECK)
        for card in known.values():
            rest.remove(card)
        Random(seed).shuffle(rest)
        return tuple(known.get(index) or rest.pop() for index in range(len(DECK)))

    assert len({bytes_of_a_round(deck(seed, Card.NINE), watch) for seed in range(20)}) == 1
    other_hand = bytes_of_a_round(deck(0, Card.TEN), watch)
    assert (other_hand == bytes_of_a_round(deck(0, Card.NINE), watch)) == watch


@pytest.mark.parametrize("rules", EVERY_TABLE, ids=table_name)
def test_at_every_turn_the_stock_and_the_other_hands_change_no_byte(rules):
    """Two tables play one game. At the second, each report is made with the hidden cards mixed."""
    hosts = [MemoryHost(solo=True, rules=rules) for _ in range(2)]
    plain, mixed = ([host.join("Ueli", HOST), host.spectator("Tim")] for host in hosts)
    table, random = hosts[1].table, Random(1)
    honest_reports = table._updates.reports

    def reports_with_hidden_cards_mixed():
        live = table._data.live
        game = live.game
        hidden = [*game.stock, *(card for hand in game.hands[1:] for card in hand)]
        random.shuffle(hidden)
        hands = [tuple(hidden.pop() for _ in hand) for hand in game.hands[1:]]
        gifts = [gift and random.choice(DECK) for gift in game.gifts[1:]]
        live.game = game._replace(
            hands=(game.hands[0], *hands), stock=tuple(hidden), gifts=(game.gifts[0], *gifts)
        )
        outgoing, live.game = honest_reports(), game
        return outgoing

    table._updates.reports = reports_with_hidden_cards_mixed
    for host in hosts:
        host.play(None if rules == Rules() else 50)
    assert plain[0].view.winners or plain[0].protocol.history.count(Shuffled()) > 1
    for client, twin in zip(plain, mixed, strict=True):
        assert client.received == twin.received
        private = [e for e in client.protocol.history if isinstance(e, Dealt | Exchanged)]
        assert {event.seat for event in private} == {client.table.me} - {None}


def test_a_seed_repeats_a_game_and_no_seed_does_not():
    def first_hands(seed):
        host = MemoryHost(solo=True, seed=seed)
        ueli = host.join("Ueli", HOST)
        host.play(20)
        return [event for event in ueli.protocol.history if isinstance(event, Dealt)]

    assert first_hands(5) == first_hands(5) != first_hands(6)
    assert first_hands(None) != first_hands(None)


def test_undo_goes_back_to_my_previous_decision_and_the_save_agrees():
    host = MemoryHost(solo=True)
    ueli = host.join("Ueli", HOST)
    assert Permission.UNDO not in ueli.table.may
    choices = []
    while ueli.view.round < 4:
        host.run_bots()
        if pup_move(ueli.view) != Fold():
            choices.append((ueli.view, list(ueli.protocol.history)))
        host.step()
    for before in reversed(choices):
        assert ueli.send(Undo()) is None
        assert (ueli.view, ueli.protocol.history) == before
        assert (ueli.protocol.latest.catch_up, ueli.protocol.latest.missed) == (True, 0)
    assert ueli.view.phase is Phase.GIVE and Permission.UNDO not in ueli.table.may
    host.play(5)
    view = ueli.view
    host.restart()
    assert ueli.connect().view == view


def test_undo_stops_at_the_end_of_a_prepared_record():
    record = Record(Rules(), 0, (Shuffle(DECK), Acted(0, Give(Card.ACE))))
    table = Table.prepared(TABLE_ID, Setup("Test", solo=True), record, "ABCD", 0)
    assert MemoryHost(table).join("A", HOST).send(Undo()) is Denial.NOT_NOW


def test_a_bots_answer_from_before_an_undo_or_a_rematch_is_dropped():
    host = MemoryHost(solo=True)
    ueli = host.join("Ueli", HOST)
    ueli.act(Give(ueli.view.hand[0]))
    turn = host.table.bot_turn()
    ueli.send(Undo())
    assert host.table.bot_acts(turn, pup_move(turn.view), 0).records == []
    host.play()
    ueli.send(Rematch())
    assert host.table.bot_acts(turn, None, 0).records == []


@pytest.mark.parametrize("answer", [None, Fold()])
def test_a_bot_that_fails_is_replaced_by_a_legal_move(host, players, answer):
    host.handle(host.table.bot_acts(host.table.bot_turn(), answer, 0))
    assert players[1].view.waiting_for == (0, 1, 2)
    assert (NoticeKind.BOT_FAILED, "Robo") in players[1].notices


def test_only_the_last_person_playing_hurries_the_bots_and_only_until_their_turn(host, players):
    ueli, *others = players
    pace = host.table.pace
    assert pace and ueli.send(Hurry()) is Denial.NOT_NOW
    for other in others:
        other.send(HandOver(other.view.seat))
    assert ueli.send(Hurry()) is None and host.table.pace == pace  # The game waits for him.
    ueli.act(Give(ueli.view.hand[0]))
    ueli.send(Hurry())
    while turn := host.table.bot_turn():
        if ueli.view.seat in ueli.view.waiting_for:
            break
        assert host.table.pace == 0
        host.handle(host.table.bot_acts(turn, pup_move(turn.view), 0))
    assert host.table.pace == pace


def test_a_person_with_two_hands_hurries_the_bots_until_either_is_due():
    host = MemoryHost()
    hands = host.join("Ueli", HOST), host.join("Ueli", LOCAL)
    hands[0].send(Begin())
    pace, paces = host.table.pace, set()
    for _ in range(12):
        due = [hand for hand in hands if hand.view.seat in hand.view.waiting_for]
        if due:
            assert host.table.pace == pace
            due[0].act(pup_move(due[0].view))
            assert hands[0].send(Hurry()) is None
        else:
            paces.add(host.table.pace)
            turn = host.table.bot_turn()
            host.handle(host.table.bot_acts(turn, pup_move(turn.view), 0))
    assert pace and paces == {0}


def test_only_those_whom_the_game_waits_for_can_be_nudged(players):
    ueli, mia, lea = players
    mia.act(Give(mia.view.hand[0]))
    assert ueli.send(Nudge(1)) is Denial.WRONG_SEAT
    assert ueli.send(Nudge()) is None
    assert [notice for notice in lea.notices if notice[0] is NoticeKind.NUDGED] == [
        (NoticeKind.NUDGED, "Lea")
    ]
