"""Every award is checked against the record, by another road than the one that found it."""

from itertools import groupby

import pytest

from dog_engine.actions import Fold, Give, Play, Swap
from dog_engine.board import FRESH, at_home, barn_count
from dog_engine.record import Acted, replay
from dog_tui.history.awards import Deed, all_awards, award_texts, awards
from dog_tui.story.places import ground
from tests.dog_tui.sample_games import DE, EN, TABLES, finished_game, seating_for

GAMES = [("two", 1), ("four", 1), ("trios", 1), *(("short", seed) for seed in range(1, 13))]


def actions(moments, kind):
    acted = (each for each in moments if isinstance(each.entry, Acted))
    return [each for each in acted if isinstance(each.entry.action, kind)]


def check_gift(award, rules, moments):
    receiver = rules.gift_to(award.seat)
    in_round = [each for each in moments if each.before.round == award.figure]
    given = {each.entry.seat: each.entry.action.card for each in actions(in_round, Give)}
    assert given[award.seat] is award.card
    assert actions(in_round, Play | Fold)[0].before.hands[receiver].count(award.card) == 1
    [used] = (
        each
        for each in actions(in_round, Play)
        if (each.entry.seat, each.entry.action.card) == (receiver, award.card)
    )
    seat = award.dog.seat
    assert barn_count(used.after.board, seat) > barn_count(used.before.board, seat)
    assert (used is moments[-1]) is (award.deed is Deed.DECIDING_GIFT)


def check_blockade(award, rules, moments):
    def longest(seat, number):
        turns = actions(moments, Play | Fold)
        fresh = (
            each.before.pack[seat][number] == each.after.pack[seat][number] == FRESH
            for each in turns
        )
        return max((len(list(run)) for is_fresh, run in groupby(fresh) if is_fresh), default=0)

    assert award.dog.seat == award.seat and longest(*award.dog) == award.figure
    assert award.figure == max(longest(s, n) for s in range(rules.seats) for n in range(4))


def check_swap(award, rules, moments):
    gains = [
        (ground(rules, seat, after) - ground(rules, seat, before), each.entry.seat, seat, number)
        for each in actions(moments, Play)
        if any(isinstance(part, Swap) for part in each.entry.action.move)
        for seat in rules.team(each.entry.seat)
        for number, (before, after) in enumerate(
            zip(each.before.pack[seat], each.after.pack[seat], strict=True)
        )
    ]
    assert (award.figure, award.seat, *award.dog) in gains and award.figure == max(gains)[0]


def check_count(award, rules, moments):
    counts = [0] * rules.seats
    for each in actions(moments, Play if award.deed is Deed.HUNTER else Fold):
        rivals = set(range(rules.seats)) - set(rules.team(each.entry.seat))
        caught = sum(at_home(each.after.board, s) - at_home(each.before.board, s) for s in rivals)
        counts[each.entry.seat] += caught if award.deed is Deed.HUNTER else 1
    assert counts.pop(award.seat) == award.figure > max(counts)


CHECKS = {
    Deed.DECIDING_GIFT: check_gift,
    Deed.GIFT: check_gift,
    Deed.BLOCKADE: check_blockade,
    Deed.SWAP: check_swap,
    Deed.HUNTER: check_count,
    Deed.PATIENCE: check_count,
}


def test_every_award_is_true_of_its_game():
    seen = set()
    for table, seed in GAMES:
        record = finished_game(TABLES[table], seed)
        moments = list(replay(record))
        for award in all_awards(record):
            CHECKS[award.deed](award, record.rules, moments)
            seen.add(award.deed)
    assert seen == set(Deed)


@pytest.mark.parametrize("catalog", [EN, DE])
def test_a_few_are_given_and_spread_over_the_seats(catalog):
    for table, seed in GAMES:
        record = finished_game(TABLES[table], seed)
        earned, given = all_awards(record), awards(record)
        assert len(given) == min(3, len(earned)) and set(given) <= set(earned)
        assert len({each.seat for each in given}) == min(3, len({each.seat for each in earned}))
        seating = seating_for(record.rules)
        for award, text in zip(given, award_texts(catalog, seating, given), strict=True):
            assert seating.names[award.seat] in text and "None" not in text
