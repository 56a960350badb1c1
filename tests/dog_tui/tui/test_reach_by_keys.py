"""The arrows and Enter reach every legal result, and nothing else."""

from copy import copy
from itertools import islice
from random import Random

import pytest

from dog_engine.cards import Card
from dog_engine.game import Phase, new_game
from dog_engine.movegen import outcomes
from dog_engine.notation import parse_position
from dog_engine.selfplay import play_game
from dog_engine.variant import HouseRule, Rules, Teams
from dog_engine.view import board_after, legal_actions, view_of
from dog_tui.draft.draft import Draft
from dog_tui.draft.selection import Selection

KEYS = (("move_sideways", 1), ("move_down", 1), ("enter",))
CANADIAN = frozenset({HouseRule.CANADIAN_SEVEN})


def reached(view):
    """Presses every sequence of Right, Down and Enter, as long as one leads somewhere new."""
    first = Selection()
    first.follow(view, Draft(view))
    first.move_sideways(1)
    waiting, seen, boards = [first], set(), set()
    while waiting:
        before = waiting.pop()
        for key, *step in KEYS:
            selection = copy(before)
            selection.counters = seven = copy(before.counters)
            if move := getattr(selection, key)(*step):
                boards.add(board_after(view, move.action))
            state = (selection.draft, selection.cursor, selection.in_options)
            state += (seven.dog, frozenset(seven._set.items())) if seven else ()
            if state not in seen:
                seen.add(state)
                waiting.append(selection)
    return boards


def holding(rules, board, seat, card):
    game = new_game(rules, seat, board)._replace(phase=Phase.PLAY, hands=((card,),) * rules.seats)
    return view_of(game, seat)


@pytest.mark.parametrize(
    ("position", "rules"),
    [
        ("5,7/6/h/h", Rules()),
        ("61,63,b1/0/h/h", Rules()),
        ("62,b2,b3,b4/h/28,30/h", Rules()),
        ("62,b2,b3,b4/h/31,b2,b3,b4/h", Rules()),
        ("s,62/s/h/h", Rules()),
        ("30/h/28,b3/h", Rules(house=CANADIAN)),
        ("95,b2,b3,b4/h/31,b2,b3,b4/h/60/h", Rules(6, teams=Teams.TRIOS)),
    ],
)
@pytest.mark.parametrize("card", [Card.SEVEN, Card.JOKER])
def test_in_positions_where_the_order_of_a_seven_matters(position, rules, card):
    _, board = parse_position(position)
    assert reached(holding(rules, board, 0, card)) == set(outcomes(rules, board, 0, card))


@pytest.mark.parametrize("rules", [Rules(), Rules(3), Rules(6, teams=Teams.TRIOS)])
def test_with_every_card_in_positions_from_a_game(rules):
    bots = [lambda view, chance: chance.choice(legal_actions(view))] * rules.seats
    for moment in islice(play_game(rules, bots, seed=3), 100, 400, 100):
        board, seat = moment.after.board, Random(moment.after.decision).randrange(rules.seats)
        for card in Card:
            if expected := set(outcomes(rules, board, seat, card)):
                assert reached(holding(rules, board, seat, card)) == expected, card
