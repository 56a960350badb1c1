from collections import Counter
from dataclasses import replace
from itertools import islice
from random import Random

import pytest

from dog_engine import (
    Acted,
    Give,
    HouseRule,
    Rules,
    action_text,
    legal_actions,
    parse_action,
    play_game,
)
from dog_engine.actions import Shuffle
from dog_engine.bots.levels import at_random
from dog_engine.bots.pup import pup
from dog_engine.bots.review import Grade, Review, review
from dog_engine.bots.wolf import wolf
from dog_engine.cards import DECK, Card
from dog_engine.events import Played
from dog_engine.record import Record, replay
from dog_engine.takeover import take_over
from dog_engine.view import view_of
from tests.engine.positions import every_table, setting


def record_of(position: str, my_hand: str, *actions: str) -> Record:
    """Seat 0 leads and gets a 2 from its partner. Everyone else holds low cards."""
    pile, dealt = list(DECK), []
    others = ("222", "333", "333", "555", "555", "222")
    for mine, theirs in zip(my_hand.split(), others, strict=True):
        dealt += [pile.pop(pile.index(Card(card))) for card in (mine, *theirs)]
    entries = [Shuffle((*dealt, *pile)), *(Acted(n, Give(Card.TWO)) for n in (1, 3))]
    entries += [Acted(int(action[0]), parse_action(action[2:])) for action in actions]
    rules, board = setting(position)
    return Record(rules, 0, tuple(entries), board)


RACE = "59,b2,b3,b4/10,b2,b3,b4/b1,b2,b3,b4/b1,b2,b3,b4"
GIFTS = ("0 give 10", "2 give 2")


def test_a_missed_win_is_found_with_what_the_seat_knew() -> None:
    record = record_of(RACE, "6 8 9 10 Q Q", *GIFTS, "0 Q 0:59+12")
    steps = list(review(record, 0))
    assert [(step.done, step.total) for step in steps] == [(n, 6) for n in range(7)]
    miss = steps[-1].faults[-1]
    moment = list(replay(record))[miss.entry]
    assert (miss.view, Acted(0, miss.played)) == (view_of(moment.before, 0), moment.entry)
    assert action_text(miss.better.action) == "6 0:59+6b"
    assert miss.loss > 0.3 and miss.grade is Grade.BLUNDER
    assert list(review(record, 0)) == steps


def test_only_the_gift_that_was_given_counts() -> None:
    record = record_of(RACE, "6 8 9 10 Q Q", "0 give 6", *GIFTS)
    assert [each.played for each in list(review(record, 0))[-1].decisions] == [Give(Card.TEN)]


def test_what_a_stand_in_did_is_not_reviewed() -> None:
    record = record_of(RACE, "6 8 9 10 Q Q", *GIFTS, "0 Q 0:59+12")
    verdict = list(review(record._replace(by_stand_in=frozenset({len(record.entries) - 1})), 0))[-1]
    assert (len(verdict.decisions), verdict.faults) == (1, ())


def test_a_round_cut_short_by_a_takeover_is_not_reviewed() -> None:
    moments = list(islice(play_game(Rules(), [pup] * 4, 2), 40))
    record = take_over(Rules(), [event for moment in moments for event in moment.events], Random(1))
    plays = [
        moment.before for moment in moments if any(isinstance(e, Played) for e in moment.events)
    ]
    mine = Counter(game.round for game in plays if game.turn == 0)
    graded = {decision.view.round for decision in list(review(record, 0))[-1].decisions}
    assert mine[1] and mine[2] and graded == {1}


@every_table
def test_a_review_at_every_table_advises_legal_moves(
    table: Rules, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setattr("dog_engine.bots.wolf.BUDGET", 1000)
    monkeypatch.setattr("dog_engine.bots.grading.GUESSES", range(4, 5))
    rules = replace(table, house=frozenset({HouseRule.QUICK_START}))
    moments = list(islice(play_game(rules, [at_random] * rules.seats, 1), 2 * rules.seats + 1))
    record = Record(rules, moments[0].before.leader, tuple(moment.entry for moment in moments))
    verdict = list(review(record, 0))[-1]
    assert verdict.done == verdict.total > 0
    assert all(miss.better.action in legal_actions(miss.view) for miss in verdict.faults)


def test_a_game_without_decisions_has_a_verdict() -> None:
    (verdict,) = review(Record(Rules(), 0), 0)
    assert (verdict.total, verdict.seats[0].accuracy) == (0, None)


def reviewed(bot) -> Review:
    moments = list(islice(play_game(Rules(), [bot, pup, pup, pup], 2), 70))
    record = Record(Rules(), moments[0].before.leader, tuple(moment.entry for moment in moments))
    return list(review(record, 0))[-1]


def test_careless_play_gets_a_few_misses_in_order() -> None:
    misses = reviewed(at_random).faults
    assert misses
    assert [miss.entry for miss in misses] == sorted(miss.entry for miss in misses)
    assert all(miss.better.action in legal_actions(miss.view) for miss in misses)


def test_sampling_noise_finds_no_fault_with_wolf_itself() -> None:
    assert reviewed(wolf).faults == ()
