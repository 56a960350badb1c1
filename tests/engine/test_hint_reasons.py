"""Barry names the fact that decides, and its price. Every claim is checked again in whole games."""

from collections import Counter
from dataclasses import replace
from functools import cache
from random import Random

import pytest

from dog_engine import Acted, Give, Play, Rules, legal_actions, parse_action, play_game
from dog_engine.board import (
    FRESH,
    HOME,
    barn_count,
    colour_moved,
    has_marble_on_track,
    has_won,
    in_barn,
    places,
    steps_to_start,
)
from dog_engine.bots import HintReason as Why
from dog_engine.bots import advise
from dog_engine.bots.forecast import events
from dog_engine.bots.hint_reasons import clearest, explain, explain_difference
from dog_engine.bots.levels import at_random
from dog_engine.bots.pup import KEEP_VALUE, pup
from dog_engine.cards import STEPS, Card, without
from dog_engine.dogs import Dog, board_under, each_dog, follow
from dog_engine.game import Phase
from dog_engine.movegen import can_play, outcomes
from dog_engine.referee import walk
from dog_engine.view import view_of
from tests.engine.positions import cards, every_table, random_rules, view_at

FULL = "b1,b2,b3,b4"
SAMPLE = 120  # Decisions of each game.


def view_for(position, hand, action):
    return view_at(position, hand, phase=Phase.GIVE if action.startswith("give") else Phase.PLAY)


def reasons(case):
    return [fact.reason for fact in (*case.gains, *case.prices)]


@pytest.mark.parametrize(
    ("position", "hand", "action", "said"),
    [
        ("h/h/h/h", "5", "fold", Why.MUST_FOLD),
        ("s/h/h/h", "J", "J", Why.IDLES),
        (f"0,b2,b3,b4/h/{FULL}/h", "A", "A 0:0+1b", Why.WINS),
        ("5/h/h/h", "2", "2 0:5+2", Why.ONLY_MOVE),
        ("5/7/h/h", "2 3", "2 0:5+2", Why.CATCHES),
        ("62/h/h/h", "5", "5 0:62+5b", Why.REACHES_BARN),
        ("s/h/h/h", "4", "4 0:s-4", Why.LINES_UP),
        ("5/60/h/h", "J 2", "J 0:5x1:60", Why.SWAP_GAINS),
        ("20/12/h/h", "J 2", "J 0:20x1:12", Why.SWAP_SETS_BACK),
        ("5/h/h/h", "K", "K 0:start", Why.STARTS),
        ("5,b1/h/h/h", "3", "3 0:b1+3b", Why.MAKES_ROOM),
        ("20/10,12/h/h", "9 2", "9 0:20+9", Why.ESCAPES),
        ("s,20/60/h/h", "9", "9 0:20+9", Why.BLOCKS),
        ("50/h/h/h", "9 8", "9 0:50+9", Why.PREPARES_BARN),
        ("10/s/h/h", "4 5", "4 0:10-4", Why.SHEDS),
        ("20/h/h/h", "5 W", "5 0:20+5", Why.PREPARES_START),
        ("20,b2,b3,b4/h/h/h", "5 W", "5 0:20+5", Why.KEEPS_GOOD_CARDS),
        ("s/h/h/h", "A", "A 0:s+1", Why.STAYS_NEAR_START),
        ("s,20/h/h/h", "9", "9 0:20+9", Why.STAYS_FRESH),
        ("5/12,b2,b3,b4", "7 9", "7 0:5+7", Why.STOPS_LAST_DOG),
        ("28,b2,b3,b4/h", "5 9", "give 9", Why.KEEPS_WINNING_CARD),
        ("h/12,b2,b3,b4", "5 9", "give 9", Why.WITHHOLDS_WINNING_CARD),
        ("5/h", "K 9", "give 9", Why.LETS_NOTHING),
        ("h/h/h/h", "A 6", "give A", Why.GAMBLE),
        ("5/h/h/h", "K 2", "give K", Why.LETS_BEGIN),
        ("5/h/40/h", "A K 2", "give A", Why.LETS_START),
        ("5/h/40/h", "K 2 3", "give K", Why.LAST_STARTER),
        ("5/h/30/h", "5 2", "give 5", Why.LETS_IN),
        ("5/45/40/h", "5 2", "give 5", Why.LETS_CATCH),
        ("5/h/s/h", "4 2", "give 4", Why.LETS_LINE_UP),
        ("h/2", "9 8", "give 9", Why.HAND_IS_STUCK),
        ("62/h/40/h", "5 Q", "give Q", Why.LETS_RUN),
    ],
)
def test_a_hint_names_what_matters(position, hand, action, said):
    assert said in reasons(explain(view_for(position, hand, action), parse_action(action)).case)


@pytest.mark.parametrize(
    ("position", "hand", "better", "played", "said"),
    [
        ("25/h/h/h", "A", "A 0:25+11", "A 0:25+1", Why.FALLS_BEHIND),
        ("20/h/32/h", "8 Q", "8 0:20+8", "Q 0:20+12", Why.SENDS_OWN_HOME),
        ("20/30/h/h", "8 Q", "8 0:20+8", "Q 0:20+12", Why.EXPOSED),
        ("10/h/h/h", "6 Q", "Q 0:10+12", "6 0:10+6", Why.ON_RIVALS_START),
        ("62/h/h/h", "3 6", "6 0:62+6b", "3 0:62+3b", Why.JAMS_BARN),
        ("62/h/h/h", "5", "5 0:62+5b", "5 0:62+5", Why.OVERSHOOTS),
        ("50,10/h/h/h", "9 8", "9 0:50+9", "9 0:10+9", Why.MISSES_BARN),
        ("s,20/60/h/h", "9", "9 0:20+9", "9 0:s+9", Why.OPENS_BLOCKADE),
        ("10/s/h/h", "4 9", "4 0:10-4", "4 0:10+4", Why.STRANDS),
    ],
)
def test_a_verdict_names_what_is_wrong_with_the_move_played(position, hand, better, played, said):
    view = view_for(position, hand, better)
    explanation = explain_difference(view, parse_action(better), parse_action(played), 0.03)
    assert said in reasons(explanation.other_case)


def test_when_every_card_overshoots_that_is_the_reason():
    view = view_at("63/55/h/h", "9 Q")
    explanation = explain(view, parse_action("Q 0:63+12"))
    assert (explanation.forced.reason, explanation.forced.dogs) == (Why.OVERSHOOTS, (Dog(0, 0),))


def test_a_swap_that_brings_the_leader_near_winning_has_that_price():
    view = view_at("12/37,b2,b3,b4/h", "J 2")
    gains, prices = explain(view, parse_action("J 0:12x1:37")).case
    assert (gains[0].reason, gains[0].number) == (Why.SWAP_GAINS, 25)
    assert (Why.LAST_DOG_NEAR, 5) in [(price.reason, price.number) for price in prices]


def test_a_gift_is_told_apart_by_a_blocked_barn_door():
    """The dog on the first field must move up before the other fits, which only a 7 can do."""
    view = view_at("5/h/30,b1/h", "3 7", phase=Phase.GIVE)
    explanation = explain_difference(view, parse_action("give 7"), parse_action("give 3"), 0.1)
    assert Why.LETS_IN in reasons(explanation.case)
    assert Why.PLAYS_OUT_WORSE not in reasons(explanation.other_case)


def test_a_dog_that_passes_its_barn_is_not_praised_for_being_safe():
    view = view_at("28/20", "5 9 Q")
    explanation = explain(view, parse_action("5 0:28+5"))
    assert reasons(explanation.case) == [Why.KEEPS_DOG_OUT, Why.OVERSHOOTS, Why.EXPOSED]


def test_the_measured_loss_is_the_last_resort():
    view = view_at("5/h/40/h", "8 9 7", phase=Phase.GIVE)
    explanation = explain_difference(view, parse_action("give 8"), parse_action("give 9"), 0.03)
    assert explanation.other_case.prices[-1][::3] == (Why.PLAYS_OUT_WORSE, 3)


def verdict(position, hand, better, played):
    view = view_for(position, hand, better)
    return explain_difference(view, parse_action(better), parse_action(played), 0.03)


def test_what_a_swap_hands_the_rival_is_named_on_both_sides():
    case, _, other, _ = verdict("6,12/28", "10 J", "J 0:6x1:28", "J 0:12x1:28")
    handed = [f.number for side in (case, other) for f in side.prices if f[0] is Why.HELPS_RIVAL]
    assert handed == [10, 16]


def test_the_catch_of_the_move_played_is_not_left_out():
    explanation = verdict("12,s,b2,b3/28,b1,b3,b4", "8 9 W", "9 0:12+9", "W 0:s-4")
    assert Why.CATCHES in reasons(explanation.other_case)


def test_a_way_in_that_both_moves_leave_is_not_credited_to_one():
    case, _, other, _ = verdict("3,b2,b3,b4/h", "A 2 6 10 Q", "6 0:3+6", "Q 0:3+12")
    assert (Why.PREPARES_BARN in reasons(case)) == (Why.PREPARES_BARN in reasons(other))


def test_the_cards_left_are_judged_by_every_line_and_not_by_one():
    case, _, other, _ = verdict("15,s/s,39/43", "7 9 10 10 J", "9 0:s+9", "10 0:s+10")
    assert Why.STRANDS not in reasons(case) + reasons(other)
    other = verdict("9,44,b3,b4/20/43", "3 5 6 W", "6 0:44+6b", "W 0:9x2:43").other_case
    assert Why.PREPARES_BARN in reasons(other)


def test_a_win_is_said_first_and_so_is_the_joker_that_cannot_finish():
    case, _, other, _ = verdict("20,b2,b3,b4/8", "3 W", "W 0:20+10", "3 0:20+3")
    assert (reasons(case), reasons(other)) == ([Why.PREPARES_WIN], [Why.JOKER_CANNOT_FINISH])


def test_a_gift_is_named_for_one_use():
    case = verdict("h/h/46/57", "A K", "give A", "give K").case
    assert [each for each in reasons(case) if each.startswith("lets-")] == [Why.LETS_CATCH]


def test_a_dog_that_my_next_card_moves_up_does_not_jam_the_barn():
    other = verdict("s,b1,b4/h", "2 4 4", "2 0:b1+2b", "4 0:s-4").other_case
    assert Why.JAMS_BARN not in reasons(other)


def test_a_plan_is_the_shortest_one():
    case = verdict("23,b4/27", "2 8 9 K W", "give K", "give W").case
    assert [fact.cards for fact in case.gains if fact.reason is Why.PREPARES_BARN] == [cards("W")]


def test_a_place_is_not_praised_if_the_other_cards_carry_the_dog_on():
    assert Why.STAYS_NEAR_START not in reasons(verdict("s/h", "3 9", "3 0:s+3", "9 0:s+9").case)


def test_every_dog_in_danger_is_named_and_the_moved_one_first():
    case = verdict("52/h/5/58", "6 9", "9 0:52+9", "6 0:52+6").case
    assert case.prices[0][:2] == (Why.ALL_EXPOSED, (Dog(0, 0), Dog(2, 0)))


def test_moves_that_differ_only_in_order_are_said_to():
    explanation = explain(view_at("20/h/h/h", "8 9"), parse_action("8 0:20+8"))
    assert Why.ONLY_ORDER in reasons(explanation.other_case)


def test_of_two_equal_moves_the_one_with_a_reason_is_advised():
    view = view_at("h/h/h/h", "K W")
    assert clearest(view, parse_action("W 0:start"), Random(1)) == parse_action("K 0:start")


def test_a_risk_that_outweighs_a_gain_comes_with_how_often_it_strikes():
    view = view_at("s/56,58/h/h", "4 9 10 Q")._replace(hand_sizes=(4, 4, 4, 4))
    explanation = explain_difference(view, *map(parse_action, ("9 0:s+9", "4 0:s-4")), 0.05)
    *_, forecast = explanation.other_case.prices
    assert forecast.reason is Why.OFTEN_CAUGHT and forecast.number >= forecast.instead + 20
    assert explanation.convinces


def test_the_card_that_i_gave_a_rival_is_a_known_threat():
    view = view_at("10/2", "2 9")._replace(gift=Card.TEN, hand_sizes=(2, 2))
    explanation = explain_difference(view, *map(parse_action, ("9 0:10+9", "2 0:10+2")), 0.05)
    assert Why.EXPOSED_TO_GIFT in reasons(explanation.other_case)
    harmless = view._replace(gift=Card.THREE, hand_sizes=(2, 1))
    explanation = explain_difference(harmless, *map(parse_action, ("9 0:10+9", "2 0:10+2")), 0.05)
    assert Why.EXPOSED not in reasons(explanation.other_case)


def test_the_card_that_i_gave_my_partner_is_planned_for():
    view = view_at(f"52,b2,b3,b4/h/{FULL}/h", "9 2")._replace(gift=Card.FOUR)
    assert Why.GIFT_WINS in reasons(explain(view, parse_action("9 0:52+9")).case)


def test_a_gift_is_said_not_to_matter_when_we_move_the_same_dogs():
    view = view_at(f"{FULL}/h/40,b2,b3,b4/h", "6 10", phase=Phase.GIVE)
    explanation = explain(view, parse_action("give 10"))
    assert explanation.forced and not reasons(explanation.case)


def test_a_forced_win_is_spelled_out():
    view = view_at("20,b2,b3,b4/h", "6 7")._replace(hand_sizes=(2, 0))
    (fact,) = explain(view, parse_action("6 0:20+6")).case.gains
    assert (fact.reason, fact.cards) == (Why.FORCES_WIN, cards("7"))


def test_the_winning_card_is_given_because_the_partner_plays_first():
    view = view_at(f"60,b2,b3,b4/h/{FULL}/h", "5 9", phase=Phase.GIVE)._replace(leader=1)
    assert Why.LETS_WIN in reasons(explain(view, parse_action("give 5")).case)


def test_advice_is_a_move_with_its_explanation():
    action, explanation = advise(view_at("62/h/h/h", "6 Q"), Random(1))
    assert (action, explanation.reason) == (parse_action("6 0:62+6b"), Why.REACHES_BARN)


@pytest.mark.parametrize(
    ("boards", "happened"),
    [
        (["62/h/h/h", "b3/h/h/h"], {Why.SELDOM_GETS_IN}),
        (["62/h/h/h", "3/h/h/h"], {Why.OFTEN_OVERSHOOTS}),
        (["5/7/h/h", "7/h/h/h"], {Why.SELDOM_CATCHES}),
        (["5/2/h/h", "7/2/h/h", "h/7/h/h"], {Why.OFTEN_CAUGHT}),
        (
            ["5/14/h/h", "7/14/h/h", "7/b1/h/h", "7/b1/h/h"],
            {Why.OFTEN_LETS_RIVAL_IN, Why.OFTEN_FOLDS_MATE},
        ),
        ([f"0,b2,b3,b4/h/{FULL}/h", f"{FULL}/h/{FULL}/h"], {Why.SELDOM_GETS_IN, Why.SELDOM_WINS}),
    ],
)
def test_a_round_has_its_events(boards, happened):
    first, *later = (view_at(each, "2") for each in boards)
    assert {*events(first, [(seat, each.board) for seat, each in enumerate(later)])} == happened


def is_true(fact, view, action, compared):
    """Judged by playing the engine's moves out, apart from how the fact was found."""
    rules, seat, (reason, dogs, held, number, _, instead) = view.rules, view.seat, fact
    us, receiver, card = rules.team(seat), rules.gift_to(seat), action.card
    rest, dog = without(view.hand, card), dogs[0] if dogs else None

    def played(pack, player, play):
        board = board_under(pack)
        return follow(rules, pack, board, play.move, walk(rules, board, player, play))[0]

    @cache
    def packs(pack, player, each):
        moves = outcomes(rules, board_under(pack), player, each).values()
        return [played(pack, player, Play(each, move)) for move in moves]

    def in_turn(pack, line):
        found = {pack}
        for each in line:
            found = {later for one in found for later in packs(one, seat, each)}
        return found

    def any_order(pack, hand, test):
        return test(pack, hand) or any(
            any_order(later, without(hand, each), test)
            for each in set(hand)
            for later in packs(pack, seat, each)
        )

    def at(pack, which=dog):
        return pack[which.seat][which.number]

    def to_go(pack, which=dog):
        return steps_to_start(rules, which.seat, at(pack, which)) + 1

    def gain(pack, which=dog):
        return to_go(was, which) - to_go(pack, which)

    def gap(pack, other):
        mine, theirs = (16 * d.seat if at(pack, d) == FRESH else at(pack, d) for d in (dog, other))
        return (mine - theirs) % rules.fields

    def catches(pack, rivals):
        return any(at(end) == HOME for n in rivals for c in Card for end in packs(pack, n, c))

    def bars(pack, friendly):
        return at(pack) == FRESH and all(
            gap(pack, other) < 13 and (other.seat in us) == friendly for other in dogs[1:]
        )

    def inside(pack):
        return sum(in_barn(place) for d, place in each_dog(pack) if d.seat in us)

    def is_last(pack):
        team = rules.team(dog.seat)
        return [d for d, p in each_dog(pack) if d.seat in team and not in_barn(p)] == [dog]

    def wins(player, each):
        return any(has_won(rules, board_under(end), player) for end in packs(was, player, each))

    def lets(test):
        return any(map(test, packs(was, receiver, card)))

    def overshot(pack):
        return at(pack) < FRESH and gain(pack) < 0

    def playable(hand):
        return any(can_play(rules, view.board, seat, each) for each in hand)

    def catching(pack):
        """The kinds of card, of the rivals who will hold some before I move again."""
        armed = [n for n in rivals if view.hand_sizes[n] or not rest]
        return {c for c in Card for n in armed if HOME in map(at, packs(pack, n, c))}

    @cache
    def boards_after(board, hand):
        later = [
            (end, without(hand, c)) for c in set(hand) for end in outcomes(rules, board, seat, c)
        ]
        if not later or has_won(rules, board, seat):
            return {board}
        return {end for each in later for end in boards_after(*each)}

    def ends(pack, hand):
        """Wherever the cards can lead, by the time that none has a move."""
        return boards_after(board_under(pack), hand)

    def housed(board):
        return sum(barn_count(board, n) for n in us)

    def ground(board):
        return sum(
            rules.fields + (p - FRESH if in_barn(p) else -steps_to_start(rules, n, p))
            for n in us
            for p in places(board, n)
        )

    def is_won(pack):
        return has_won(rules, board_under(pack), seat)

    def is_held_off(pack):
        return at(pack) == HOME or to_go(pack) > 13

    def turn(player):
        return (player - view.leader) % rules.seats

    def shares_dogs(mate, pack):
        return (
            mate != seat
            and len({colour_moved(rules, board_under(pack), n) for n in (mate, seat)}) == 1
        )

    def can_stay_short(pack, hand):
        """Whether any line is played out with no dog running past its barn."""
        board = board_under(pack)
        plays = [Play(c, m) for c in set(hand) for m in outcomes(rules, board, seat, c).values()]
        for play in plays:
            later, trips = follow(rules, pack, board, play.move, walk(rules, board, seat, play))
            runs = [t for t in trips if t.steps > 0 and not in_barn(t.target)]
            is_short = all(t.steps <= steps_to_start(rules, t.dog.seat, t.origin) for t in runs)
            if is_short and can_stay_short(later, without(hand, play.card)):
                return True
        return not plays or is_won(pack)

    def brings_in():
        return Counter(held) <= Counter(rest) and any(
            all(in_barn(at(end, d)) for d in dogs) for end in in_turn(now, held)
        )

    def turns_to(pack, hand, count):
        states, turns = {(board_under(pack), hand)}, 0
        while states and all(housed(each) < count for each, _ in states):
            states = {
                (e, without(h, c))
                for p, h in states
                for c in h
                for e in outcomes(rules, p, seat, c)
            }
            turns += 1
        return turns if states else None

    was = view.pack
    other = played(was, seat, compared) if isinstance(compared, Play) else was
    other_rest = without(view.hand, compared.card) if compared else ()
    now = played(was, seat, action) if isinstance(action, Play) else was
    rivals = [n for n in range(rules.seats) if n not in us]
    ours, theirs = (all((d.seat in us) == side for d in dogs) for side in (True, False))
    go_home = all(at(was, d) != HOME == at(now, d) for d in dogs)
    mine = colour_moved(rules, view.board, seat)
    if reason.startswith(
        ("seldom-", "often-")
    ):  # `test_a_round_has_its_events` checks what is counted.
        return number != instead and (number < instead) == reason.startswith("seldom-")
    return {
        Why.WINS: lambda: has_won(rules, board_under(now), seat),
        Why.FORCES_WIN: lambda: any(
            has_won(rules, board_under(end), seat) for end in in_turn(now, held)
        ),
        Why.ONLY_MOVE: lambda: len(legal_actions(view)) == 1,
        Why.CATCHES: lambda: theirs and go_home,
        Why.SENDS_OWN_HOME: lambda: ours and go_home,
        Why.STARTS: lambda: (at(was), at(now)) == (HOME, FRESH),
        Why.REACHES_BARN: lambda: all(in_barn(at(now, d)) > in_barn(at(was, d)) for d in dogs),
        Why.MAKES_ROOM: lambda: all(FRESH < at(was, d) < at(now, d) < HOME for d in dogs),
        Why.LINES_UP: lambda: to_go(now) == number <= 5,
        Why.ADVANCES: lambda: gain(now) > 0 and to_go(now) == number,
        Why.OVERSHOOTS: lambda: to_go(was) <= 13 and overshot(now),
        Why.CANNOT_TURN_IN: lambda: (
            overshot(now) and not any(housed(e) > inside(was) for e in ends(was, view.hand))
        ),
        Why.TRADES_PLACES: lambda: ours and sum(gain(now, d) for d in dogs) == 0 != gain(now),
        Why.SWAP_GAINS: lambda: ours and sum(gain(now, d) for d in dogs) == number > 0,
        Why.LOSES_GROUND: lambda: (
            ours
            and number > 0
            and (
                lets(lambda end: at(end) < FRESH and gain(end) < 0)
                if isinstance(action, Give)
                else gain(now) < 0
            )
        ),
        Why.SWAP_SETS_BACK: lambda: theirs and -gain(now) == number > 0,
        Why.HELPS_RIVAL: lambda: (
            theirs
            and number > 0
            and (
                lets(lambda end: at(end) < FRESH and gain(end) == number)
                if isinstance(action, Give)
                else gain(now) == number
            )
        ),
        Why.ESCAPES: lambda: catches(was, rivals) and not catches(now, [dogs[1].seat]),
        Why.LEAVES_RIVALS_START: lambda: at(was) == 16 * dogs[1].seat != at(now),
        Why.OPENS_BLOCKADE: lambda: bars(was, False) and at(now) != FRESH,
        Why.FREES_MATE: lambda: bars(was, True) and at(now) != FRESH,
        Why.STOPS_LAST_DOG: lambda: is_last(was) and (at(now) == HOME or to_go(now) > 13),
        Why.SHEDS: lambda: held == (card,) and bool(rest),
        Why.EXPOSED: lambda: gap(now, dogs[1]) == number and catches(now, rivals),
        Why.EXPOSED_TO_FOUR: lambda: gap(now, dogs[1]) == rules.fields - 4 and catches(now, rivals),
        Why.ON_RIVALS_START: lambda: at(now) == 16 * dogs[1].seat and catches(now, rivals),
        Why.ALL_EXPOSED: lambda: all(
            any(at(end, d) == HOME for n in rivals for c in Card for end in packs(now, n, c))
            for d in dogs
        ),
        Why.EASIER_PREY: lambda: len(catching(now)) > len(catching(other)),
        Why.STAYS_FRESH: lambda: at(was) == at(now) == FRESH != at(other),
        Why.CHASES: lambda: (
            rules.fields - gap(now, dogs[1]) == number
            and any(at(end, dogs[1]) == HOME for c in Card for end in packs(now, dog.seat, c))
        ),
        Why.BLOCKS: lambda: bars(now, False),
        Why.BARS_MATE: lambda: bars(now, True),
        Why.JAMS_BARN: lambda: (
            at(now) > FRESH
            and sum(p not in now[dog.seat] for p in range(at(now), HOME)) == number > 0
        ),
        Why.LAST_DOG_NEAR: lambda: theirs and is_last(now) and to_go(now) == number,
        Why.STANDS_SAFE: lambda: not catches(now, rivals),
        Why.STAYS_NEAR_START: lambda: any(
            at(end) < FRESH and to_go(end) == number for end in packs(now, dog.seat, Card.FOUR)
        ),
        Why.NEARS_BARN: lambda: all(
            any(in_barn(at(end)) for end in packs(now, dog.seat, each)) for each in held
        ),
        Why.PREPARES_BARN: brings_in,
        Why.SWAPS_TO_BARN: lambda: brings_in() and bool({*held} & {*"JW"}),
        Why.TAKES_LONGER: lambda: any(
            (mine := turns_to(now, rest, count))
            and mine - number == turns_to(other, other_rest, count)
            for count in range(inside(was) + 1, inside(was) + 5)
        ),
        Why.PREPARES_LINE_UP: lambda: (
            held[0] in rest and any(at(e) < FRESH and to_go(e) <= 5 for e in in_turn(now, held))
        ),
        Why.MISSES_BARN: lambda: not any_order(now, rest, lambda end, _: inside(end) > inside(was)),
        Why.TAKES_AIM: lambda: held[0] in rest and HOME in map(at, in_turn(now, held)),
        Why.STRANDS: lambda: not any_order(now, rest, lambda _, hand: len(hand) < number),
        Why.OVERSHOOTS_LATER: lambda: not can_stay_short(now, rest),
        Why.FALLS_BEHIND: lambda: (
            number > 0
            and max(map(ground, ends(now, rest))) + number in map(ground, ends(other, other_rest))
        ),
        Why.PREPARES_WIN: lambda: (
            Counter(held) <= Counter(rest) and any(map(is_won, in_turn(now, held)))
        ),
        Why.MISSES_WIN: lambda: not any(has_won(rules, end, seat) for end in ends(now, rest)),
        Why.JOKER_CANNOT_FINISH: lambda: (
            Card.JOKER in rest and not any(has_won(rules, end, seat) for end in ends(now, rest))
        ),
        Why.MATE_MOVES_FIRST: lambda: any(view.hand_sizes[n] and shares_dogs(n, now) for n in us),
        Why.PREPARES_SWAP: lambda: (
            held[0] in rest
            and any(
                sum(to_go(now, d) - to_go(end, d) for d in dogs) == number
                for end in packs(now, seat, Card.JACK)
            )
        ),
        Why.HELPS_RIVAL_LATER: lambda: (
            theirs
            and any_order(
                now, rest, lambda end, _: at(end) < FRESH and to_go(now) - to_go(end) == number
            )
        ),
        Why.LETS_STOP: lambda: is_last(was) and lets(is_held_off),
        Why.KEEPS_STOPPER: lambda: (
            held[0] in rest and any(map(is_held_off, packs(was, seat, held[0])))
        ),
        Why.LETS_SET_UP_WIN: lambda: (
            held[0] in rest and lets(lambda end: any(map(is_won, packs(end, seat, held[0]))))
        ),
        Why.LETS_HARM: lambda: (
            not lets(lambda end: ground(board_under(end)) > ground(view.board))
            or receiver not in us
        ),
        Why.PLAYED_SOONER: lambda: shares_dogs(receiver, was) and turn(receiver) < turn(seat),
        Why.PLAYED_LATER: lambda: shares_dogs(receiver, was) and turn(receiver) > turn(seat),
        Why.KEEPS_DOG_OUT: lambda: (
            any(place <= FRESH for n in us for place in now[n])
            or any(each in "AKW" for each in rest)
        ),
        Why.KEEPS_SMALL: lambda: (
            held[0] in rest and held[0] not in other_rest and STEPS[held[0]] < STEPS[card]
        ),
        Why.WASTES_STARTER: lambda: (
            [each for each in view.hand if each in "AKW"] == [card]
            and all(at(now, d) == HOME for d, place in each_dog(was) if place == HOME)
        ),
        Why.SPENDS: lambda: held == (card,) and card not in rest and KEEP_VALUE[card] > 0,
        Why.LETS_WIN: lambda: wins(receiver, card),
        Why.LETS_IN: lambda: lets(lambda end: all(in_barn(at(end, d)) for d in dogs)),
        Why.LETS_CATCH: lambda: lets(lambda end: all(at(end, d) == HOME for d in dogs)),
        Why.LETS_BEGIN: lambda: card in "AKW" and not has_marble_on_track(view.board, receiver),
        Why.LETS_START: lambda: lets(lambda end: (at(was), at(end)) == (HOME, FRESH)),
        Why.LETS_LINE_UP: lambda: lets(lambda end: at(end) < FRESH and to_go(end) == number <= 5),
        Why.LETS_SWAP: lambda: lets(lambda end: sum(gain(end, d) for d in dogs) == number),
        Why.LETS_SET_BACK: lambda: lets(lambda end: -gain(end) == number),
        Why.LETS_MAKE_ROOM: lambda: lets(lambda end: FRESH < at(was) < at(end) < HOME),
        Why.LETS_IN_SHORT: lambda: (
            max(at(e) for e in packs(was, receiver, card) if in_barn(at(e))) == FRESH + number
        ),
        Why.LETS_NEAR: lambda: lets(lambda end: at(end) < FRESH and to_go(end) == number),
        Why.LETS_CHOOSE: lambda: held == (card,) and card in "47WAK",
        Why.LETS_FINE_TUNE: lambda: card in "23" and sum(map(in_barn, was[dog.seat])) == 3,
        Why.LETS_RUN: lambda: lets(lambda end: end != was),
        Why.RUNS_MORE: lambda: STEPS[card][0] - STEPS[compared.card][0] == number,
        Why.LETS_OVERSHOOT: lambda: lets(overshot),
        Why.LETS_LATER: lambda: card in "47" and not packs(was, receiver, card),
        Why.LETS_NOTHING: lambda: not packs(was, receiver, card),
        Why.KEEPS_WINNING_CARD: lambda: held[0] in rest and wins(seat, held[0]),
        Why.WITHHOLDS_WINNING_CARD: lambda: held[0] != card and wins(receiver, held[0]),
        Why.KEEPS_TWIN: lambda: held == (card,) and card in rest,
        Why.KEEPS_STARTER: lambda: held[0] in rest and held[0] in "AKW",
        Why.NEEDS_NO_STARTER: lambda: (
            not any(
                FRESH in end[n] and FRESH not in was[n]
                for end in packs(was, seat, card)
                for n in us
            )
        ),
        Why.RIDS_OF_OVERSHOOT: lambda: any(map(overshot, packs(was, seat, card))),
        Why.RIDS_OF_UNPLAYABLE: lambda: playable(rest) and not playable([card]),
        Why.HAND_IS_STUCK: lambda: not playable(view.hand),
        Why.KEEPS_GOOD_CARDS: lambda: held[0] in rest and compared.card in (held[0], Card.JOKER),
        Why.LAST_STARTER: lambda: [each for each in view.hand if each in "AKW"] == [card],
        Why.GAMBLE: lambda: playable([card]) and not playable(rest),
        Why.ONLY_ORDER: lambda: ends(now, rest) & ends(other, other_rest),
        Why.LACKS: lambda: now != other or card != compared.card,
        Why.PLAYS_OUT_WORSE: lambda: number > 0,
        Why.OPENS_HAND: lambda: sum(place <= FRESH for place in now[mine]) == 1 and bool(rest),
        Why.STAYS_AT_DOOR: lambda: at(was) == at(now) and overshot(other),
        Why.SENDS_OWN_LATER: lambda: ours and any_order(now, rest, lambda end, _: at(end) == HOME),
        Why.SUITS_GIFT: lambda: (
            held == (view.gift,) and any(in_barn(at(end)) for end in packs(now, receiver, held[0]))
        ),
        Why.KEEPS_STRONG: lambda: (
            not KEEP_VALUE[card] and all(KEEP_VALUE[c] and c in rest for c in held)
        ),
        Why.EXPOSED_TO_GIFT: lambda: (
            held == (view.gift,) and HOME in map(at, packs(now, receiver, view.gift))
        ),
        Why.DODGES_GIFT: lambda: (
            [HOME in map(at, packs(p, receiver, view.gift)) for p in (was, now)] == [True, False]
        ),
        Why.PREPARES_START: lambda: held[0] in rest and held[0] in "AKW",
        Why.GIFT_WINS: lambda: (
            held == (view.gift,) and any(map(is_won, packs(now, receiver, view.gift)))
        ),
        Why.SAME_DOGS: lambda: shares_dogs(receiver, was),
        Why.CLOSE_CALL: lambda: action != compared,
    }[reason]()


@every_table
def test_every_claim_in_a_game_is_true(table: Rules) -> None:
    seed = repr(table)
    rules = replace(table, house=random_rules(Random(seed)).house)
    moments = play_game(rules, ([pup, at_random] * 3)[: rules.seats], seed)
    chosen = [
        (view_of(before, entry.seat), entry.action)
        for before, entry, _, _ in moments
        if isinstance(entry, Acted)
        if isinstance(entry.action, Give) or (isinstance(entry.action, Play) and entry.action.move)
    ]
    for view, action in Random(seed).sample(chosen, min(len(chosen), SAMPLE)):
        case, other, other_case, forced = explain(view, action)
        said, against = ((*each.gains, *each.prices) for each in (case, other_case))
        if Why.LIKEWISE in reasons(other_case):
            against = (*case.gains, *against[1:])
        claims = [(fact, action, other) for fact in said]
        claims += [(fact, other, action) for fact in against]
        claims += [(forced, each, None) for each in legal_actions(view)]
        for fact, about, compared in claims:
            assert not fact or is_true(fact, view, about, compared), (view, about, fact)
