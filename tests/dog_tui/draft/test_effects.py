"""Options come in the order of their plain facts."""

import pytest

from dog_engine.cards import Card
from dog_tui.draft.draft import Draft
from dog_tui.draft.effects import Effect
from tests.dog_tui.sample_games import view_at


def options(position, card):
    return [each.draft for each in Draft(view_at(position, card)).with_card(Card(card)).choices]


def test_a_catch_comes_first_then_the_barn_a_start_and_runs_and_a_catch_of_our_own_last():
    moves = options("5,20,55/31/6/h", "A")
    assert [move.effect for move in moves] == [
        Effect.CATCH,
        Effect.BARN,
        Effect.START,
        *[Effect.RUN] * 4,
        Effect.OWN_CATCH,
    ]
    assert [move.gain for move in moves if move.effect is Effect.RUN] == [11, 1, 1, -53]


def test_going_back_from_the_gate_gains_more_than_going_on():
    assert [move.gain for move in options("s/h/h/h", "4")] == [60, 4]


def test_a_swap_counts_what_the_team_gains_and_its_opponents_lose():
    assert [move.gain for move in options("20/10,30/40/h", "J")] == [64, 44, 20]


@pytest.mark.parametrize(
    ("position", "hand", "is_only"),
    [("h/h/h/h", "2 3", True), ("5/h/h/h", "9 9 J", True), ("5,9/h/h/h", "9", False)],
)
def test_a_turn_knows_when_it_leaves_no_choice(position, hand, is_only):
    assert bool(Draft(view_at(position, hand)).only_action) == is_only


def test_a_joker_offers_the_barn_that_only_its_seven_reaches():
    first = options("61/h/h/h", "W")[0]
    assert (first.rank, first.effect, first.action is not None) == (Card.SEVEN, Effect.BARN, True)
