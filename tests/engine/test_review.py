from collections import Counter
from dataclasses import replace
from itertools import islice
from random import Random
from statistics import fmean, stdev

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
from dog_engine.bots.wolf import wolf
from dog_engine.cards import DECK, Card
from dog_engine.events import Played
from dog_engine.game import Phase
from dog_engine.record import Player, Record, Role, replay
from dog_engine.review import Grade, Review, grade_attempt, review
from dog_engine.review.grading import LEAST_LOSS
from dog_engine.review.whole_game import luck_of_deal
from dog_engine.takeover import take_over
from dog_engine.view import view_of
from tests.engine.positions import every_table, game_at, setting, view_at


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


def test_of_two_gifts_that_both_keep_the_win_neither_is_a_fault() -> None:
    for card in ("8", "9", "10", "Q"):
        record = record_of(RACE, "6 8 9 10 Q Q", f"0 give {card}", "2 give 2")
        assert my_verdict(record).faults == ()


def test_only_the_gift_that_was_given_counts() -> None:
    record = record_of(RACE, "6 8 9 10 Q Q", "0 give 6", *GIFTS)
    assert [each.played for each in list(review(record, 0))[-1].decisions] == [Give(Card.TEN)]


def test_what_a_stand_in_did_is_not_reviewed() -> None:
    record = record_of(RACE, "6 8 9 10 Q Q", *GIFTS, "0 Q 0:59+12")
    made_by = (*[None] * (len(record.entries) - 1), Player(1, "Mia", Role.STAND_IN))
    verdict = list(review(record._replace(made_by=made_by), 0))[-1]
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
    monkeypatch.setattr("dog_engine.review.whole_game.FULL_EFFORT_FOR", 0.01)
    monkeypatch.setattr("dog_engine.review.whole_game.OTHERS_GRADED", 1)
    monkeypatch.setattr("dog_engine.review.whole_game.OTHER_HANDS", 2)
    monkeypatch.setattr("dog_engine.review.grading.GUESSES_A_STAGE", 2)
    rules = replace(table, house=frozenset({HouseRule.QUICK_START}))
    moments = list(islice(play_game(rules, [at_random] * rules.seats, 1), 2 * rules.seats + 1))
    record = Record(rules, moments[0].before.leader, tuple(moment.entry for moment in moments))
    verdict = list(review(record, 0))[-1]
    assert verdict.done == verdict.total > 0
    assert all(miss.better.action in legal_actions(miss.view) for miss in verdict.faults)


def test_a_game_without_decisions_has_a_verdict() -> None:
    (verdict,) = review(Record(Rules(), 0), 0)
    assert (verdict.total, verdict.seats[0].accuracy) == (0, None)


def record_by(bot, entries: int) -> Record:
    moments = list(islice(play_game(Rules(), [bot, pup, pup, pup], 2), entries))
    return Record(Rules(), moments[0].before.leader, tuple(moment.entry for moment in moments))


def my_verdict(record: Record) -> Review:
    """Stops before the other seats' turn."""
    return next(step for step in review(record, 0) if step.seats[0].luck_spread)


def test_careless_play_has_faults_in_order_and_they_lower_the_accuracy() -> None:
    verdict = my_verdict(record_by(at_random, 70))
    faults = verdict.faults
    assert faults and verdict.seats[0].accuracy == pytest.approx(
        1 - len(faults) / len(verdict.decisions)
    )
    assert [fault.entry for fault in faults] == sorted(fault.entry for fault in faults)
    assert all(fault.better.action in legal_actions(fault.view) for fault in faults)
    assert all(fault.loss >= LEAST_LOSS[fault.grade] for fault in faults)


def test_sampling_noise_finds_no_fault_with_wolf_itself() -> None:
    verdict = my_verdict(record_by(wolf, 70))
    assert verdict.decisions and verdict.faults == ()


def test_the_chances_come_first_and_end_with_the_result() -> None:
    record = record_by(pup, 10_000)
    ours, theirs = (next(review(record, seat)).chances for seat in (0, 1))
    assert {ours[-1].value, theirs[-1].value} == {0, 1}
    assert ours[0].value == pytest.approx(0.5, abs=0.05)
    assert [each.entry for each in ours] == sorted({each.entry for each in ours})
    at_deals = {each.entry: each.value for each in theirs}
    sums = [each.value + at_deals[each.entry] for each in ours if each.entry in at_deals]
    assert len(sums) == ours[-1].round + 1
    assert sums == pytest.approx([1] * len(sums), abs=0.05)


def test_a_second_try_is_measured_against_the_better_move() -> None:
    view = view_at("59,b2,b3,b4/20,b3,b4/b3,b4/b3,b4", "6 Q")
    better, worse = parse_action("6 0:59+6b"), parse_action("Q 0:59+12")
    assert grade_attempt(view, better, better).grade is Grade.BEST
    assert grade_attempt(view, worse, better).grade.is_fault
    assert grade_attempt(view, better, worse).grade is Grade.GOOD


@pytest.mark.parametrize("seats", [3, 4])
def test_start_cards_are_lucky_for_a_seat_with_no_marble_out(seats: int) -> None:
    hands = "/".join(["A K 4 8", *["2 3 5 6"] * (seats - 1)])
    game = game_at("/".join("h" * seats), hands, phase=Phase.GIVE)._replace(stock=DECK)
    assert luck_of_deal(game, 0, Random(1)).value > 0 > luck_of_deal(game, 1, Random(1)).value


def test_luck_is_told_only_once_every_deal_has_been_weighed(
    monkeypatch: pytest.MonkeyPatch,
) -> None:
    monkeypatch.setattr("dog_engine.review.whole_game._has_choice", lambda _: False)
    monkeypatch.setattr("dog_engine.review.whole_game.OTHER_HANDS", 2)
    *partial, whole = review(record_by(pup, 70), 0)
    assert len(partial) > 1 and not any(step.seats[0].luck_spread for step in partial)
    assert whole.seats[0].luck_spread


def test_luck_comes_to_nothing_over_many_deals() -> None:
    deals = [next(play_game(Rules(), [pup] * 4, seed)).after for seed in range(40)]
    lucks = [luck_of_deal(game, 0, Random(n)).value for n, game in enumerate(deals)]
    assert abs(fmean(lucks)) < 3 * stdev(lucks) / len(lucks) ** 0.5


@pytest.mark.parametrize(("loss", "grade"), [(0.05, Grade.GOOD), (0.1, Grade.BLUNDER)])
def test_only_a_blunder_is_marked_without_a_reason(monkeypatch, loss, grade) -> None:
    monkeypatch.setattr("dog_engine.review.grading._measured_loss", lambda *_: (loss, True))
    view = view_at("20/h/h/h", "8 9")
    attempt, better = map(parse_action, ("8 0:20+8", "9 0:20+9"))
    decision = grade_attempt(view, attempt, better)
    assert (decision.grade, decision.loss) == (grade, loss)
