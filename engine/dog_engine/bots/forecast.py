"""What goes wrong more often after one choice than after another, over guesses at the hidden hands.

A look at the board tells what could happen. Playing the round out tells how often it does, which is
the reason whenever a risk outweighs a gain.
"""

from collections import Counter
from collections.abc import Iterator
from math import sqrt
from random import Random
from typing import NamedTuple

from dog_engine.actions import Give, Play
from dog_engine.board import Board, at_home, has_won, lane
from dog_engine.bots.advice import Fact
from dog_engine.bots.advice import HintReason as Why
from dog_engine.bots.choices import ABOUT_WINNING, BARN_FACTS
from dog_engine.bots.endgame import plays_alone
from dog_engine.bots.hound import Candidate
from dog_engine.bots.move_facts import DANGERS
from dog_engine.bots.outlook import ground, housed
from dog_engine.bots.playout import Playouts, Turn
from dog_engine.cards import LONGEST_RUN
from dog_engine.tuple_equality import distinct
from dog_engine.variant import Rules
from dog_engine.view import SeatView, board_after

FEWEST_GUESSES, MOST_GUESSES, BUDGET = 20, 80, 25_000  # The last is in `Playouts.work`.
STANDARD_ERRORS = 2.5
LEAST_WEIGHT = 8  # Of a difference that decides.


@distinct
class _Event(NamedTuple):
    worth: int  # To me, roughly in steps.
    causes: set[Why]  # The facts that would account for a difference in how often it happens.


TO_THE_BARN = {*BARN_FACTS, Why.SUITS_GIFT, Why.NEARS_BARN, Why.LINES_UP, Why.LETS_IN}
TO_THE_BARN |= {Why.MISSES_BARN, Why.TAKES_LONGER, Why.FREES_MATE, Why.BARS_MATE}
_RISKS = {*DANGERS, Why.ALL_EXPOSED, Why.EASIER_PREY, Why.ESCAPES, Why.SENDS_OWN_LATER}
_BARRING = {Why.BLOCKS, Why.OPENS_BLOCKADE, Why.HELPS_RIVAL, Why.SWAP_SETS_BACK, Why.CATCHES}
# Each by the fact that blames a choice for making a good event rare, or a bad one common.
_EVENTS = {
    Why.SELDOM_WINS: _Event(100, TO_THE_BARN | ABOUT_WINNING),
    Why.SELDOM_GETS_IN: _Event(40, TO_THE_BARN),
    Why.SELDOM_GETS_TWO_IN: _Event(40, TO_THE_BARN),
    Why.SELDOM_CATCHES: _Event(25, {Why.TAKES_AIM, Why.LETS_CATCH}),
    Why.OFTEN_LOSES: _Event(-100, {*_BARRING, Why.LAST_DOG_NEAR, Why.KEEPS_STOPPER, Why.LETS_STOP}),
    Why.OFTEN_CAUGHT: _Event(-45, _RISKS),
    Why.OFTEN_OVERSHOOTS: _Event(
        -35, {Why.OVERSHOOTS_LATER, Why.RIDS_OF_OVERSHOOT, Why.KEEPS_SMALL}
    ),
    Why.OFTEN_LETS_RIVAL_IN: _Event(-30, {*_BARRING, Why.LETS_IN, Why.LETS_NEAR}),
    Why.OFTEN_FOLDS: _Event(-15, {Why.STRANDS, Why.KEEPS_DOG_OUT, Why.LAST_STARTER}),
    Why.OFTEN_FOLDS_MATE: _Event(-15, {Why.LETS_BEGIN, Why.BARS_MATE, Why.FREES_MATE}),
}


def forecast(
    view: SeatView, better: Play | Give, worse: Play | Give, facts: set[Why]
) -> Fact | None:
    """The weightiest fault of `worse` that is beyond doubt, if it outweighs its merits.

    One of the `facts` must account for it. A bare figure teaches nothing, and may only be a whim of
    how the playouts are played.
    """
    explicable = [event for event in _EVENTS if facts & _EVENTS[event].causes]
    if plays_alone(view) or not explicable:
        return None
    playouts = Playouts(view, Random(view.decision), keeps_to_plan=True)
    choices = [Candidate(each, board_after(view, each)) for each in (better, worse)]
    ours, theirs, either, guesses = Counter[Why](), Counter[Why](), Counter[Why](), 0
    while guesses < FEWEST_GUESSES or (guesses < MOST_GUESSES and playouts.work < BUDGET):
        one, other = ({*events(view, course)} for course in playouts.courses(choices))
        ours.update(one)
        theirs.update(other)
        either.update(one ^ other)
        guesses += 1
    leads = {
        name: each.worth * (ours[name] - theirs[name]) / guesses for name, each in _EVENTS.items()
    }
    clear = [
        event
        for event in explicable
        if leads[event] >= LEAST_WEIGHT
        if abs(ours[event] - theirs[event]) >= STANDARD_ERRORS * sqrt(either[event])
        if either[event] < guesses  # What is certain is no forecast.
    ]
    if not clear or sum(leads.values()) < LEAST_WEIGHT:
        return None
    event = max(clear, key=leads.__getitem__)
    share, instead = (5 * round(20 * each[event] / guesses) for each in (theirs, ours))
    return Fact(event, number=share, weight=-leads[event], instead=instead)


def events(view: SeatView, course: list[Turn]) -> Iterator[Why]:
    """What happens in a round that is played out, each by the fact that would speak of it."""
    assert view.seat is not None
    rules, me, before = view.rules, view.seat, view.board
    us = rules.team(me)
    for number, (seat, after) in enumerate(course):
        for colour in range(rules.seats):
            if at_home(after, colour) > at_home(before, colour) and {seat, colour} & {*us}:
                yield Why.OFTEN_CAUGHT if colour in us else Why.SELDOM_CATCHES
        has_folded = seat in us and after == before and number > 0
        # A fold does no harm once the cards have got a dog in.
        if has_folded and housed(rules, after, me) == housed(rules, view.board, me):
            yield Why.OFTEN_FOLDS if seat == me else Why.OFTEN_FOLDS_MATE
        if seat in us and _overshoots(rules, seat, before, after):
            yield Why.OFTEN_OVERSHOOTS
        before = after
    for team in rules.all_teams():
        gain = housed(rules, before, team[0]) - housed(rules, view.board, team[0])
        if has_won(rules, before, team[0]):
            yield Why.SELDOM_WINS if me in team else Why.OFTEN_LOSES
        if me in team:
            yield from (Why.SELDOM_GETS_IN, Why.SELDOM_GETS_TWO_IN)[:gain]
        elif gain:
            yield Why.OFTEN_LETS_RIVAL_IN


def _overshoots(rules: Rules, seat: int, before: Board, after: Board) -> bool:
    """Nothing else costs one colour nearly a lap, and leaves it all its marbles."""
    changed = [each for each in range(rules.seats) if lane(before ^ after, each)]
    lost = ground(rules, before, seat) - ground(rules, after, seat)
    is_run = len(changed) == 1 and before.bit_count() == after.bit_count()
    return is_run and lost >= rules.fields - LONGEST_RUN
