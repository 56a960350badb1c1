"""Rivals with a habit: `hound`, with a bias added to the score of each choice.

A bias is in the scores' own unit, in which bringing a marble out is worth about 0.15. So a bias
of 1 nearly always has its way, though never against a forced win.
"""

from collections.abc import Callable
from enum import StrEnum
from random import Random

from dog_engine.actions import Action, Give, Play, Run, Swap
from dog_engine.board import (
    FRESH,
    Board,
    barn_count,
    bit,
    colour_moved,
    in_barn,
    lane,
    places,
    steps_to_start,
)
from dog_engine.bots.evaluation import evaluator_for
from dog_engine.bots.hound import Candidate, ranked_candidates
from dog_engine.bots.odds import Odds, cards_catching
from dog_engine.cards import JACK, JOKER
from dog_engine.view import SeatView, legal_actions

NEAR_BARN = 12  # Steps to the start, from where one card may get a marble in.


class Habit(StrEnum):
    RUNS_AHEAD = "runs-ahead"  # Runs the front marble as far as it can.
    GUARDS_GATE = "guards-gate"  # Leaves a fresh marble on the start.
    CATCHES = "catches"  # Catches whatever it can, team-mates too.
    SWAPS = "swaps"  # Saves Jacks for rivals' marbles that wait near their barn.
    HOARDS_JOKERS = "hoards-jokers"
    DAWDLES = "dawdles"  # Makes the shortest move.
    COUNTS_CARDS = "counts-cards"  # Stops where the fewest unseen cards could catch it.
    HUNTS_LEADER = "hunts-leader"  # Sets back whichever rival is furthest on.


def by_habit(habit: Habit, view: SeatView, chance: Random) -> Action:
    """`partial(by_habit, habit)` is a bot. It plans only one card beyond its choice."""
    assert view.seat is not None
    seat, bias = view.seat, _BIASES[habit]
    ranked = ranked_candidates(evaluator_for(view.rules), view, budget=0)
    if not ranked:
        return legal_actions(view)[0]
    return max(ranked, key=lambda each: each.score + bias(view, seat, each)).action


def front_run(view: SeatView, seat: int, choice: Candidate) -> int:
    """The steps that a choice runs the marble that is nearest its barn."""
    colour = colour_moved(view.rules, view.board, seat)
    runners = [place for place in places(view.board, colour) if not in_barn(place)]
    front = min(runners, key=lambda place: steps_to_start(view.rules, colour, place), default=None)
    return sum(run.steps for run in _runs(choice) if (run.seat, run.place) == (colour, front))


def guards_gate(view: SeatView, seat: int, choice: Candidate) -> bool:
    return bool(choice.board & bit(colour_moved(view.rules, view.board, seat), FRESH))


def catches(view: SeatView, seat: int, choice: Candidate) -> int:
    """Of any colour but the one that it moves."""
    own = colour_moved(view.rules, view.board, seat)
    others = (colour for colour in range(view.rules.seats) if colour != own)
    return sum(_out(view.board, colour) - _out(choice.board, colour) for colour in others)


def swaps_waiting_rival(view: SeatView, seat: int, choice: Candidate) -> bool:
    match choice.action:
        case Play(move=(Swap(other_seat=other, other_place=place),)):
            is_near = steps_to_start(view.rules, other, place) <= NEAR_BARN
            return is_near and other not in view.rules.team(seat)
    return False


def spends_joker(view: SeatView, seat: int, choice: Candidate) -> bool:
    return choice.action.card is JOKER


def steps_run(view: SeatView, seat: int, choice: Candidate) -> int:
    return sum(abs(run.steps) for run in _runs(choice))


def exposure(view: SeatView, seat: int, choice: Candidate) -> float:
    """How many of its marbles the rivals can be expected to have a catching card for."""
    rules, board, odds = view.rules, choice.board, Odds(view)
    return sum(
        odds.of_holding(cards_catching(rules, board, rival, place), max(1, size))
        for place in places(board, colour_moved(rules, view.board, seat))
        for rival, size in enumerate(view.hand_sizes)
        if place < FRESH and rival not in rules.team(seat)
    )


def hurts_leader(view: SeatView, seat: int, choice: Candidate) -> bool:
    rules, evaluator = view.rules, evaluator_for(view.rules)
    rivals = (each for each in range(rules.seats) if each not in rules.team(seat))
    leader = max(rivals, key=lambda rival: evaluator.worth(view.board, rival))
    return evaluator.worth(choice.board, leader) < evaluator.worth(view.board, leader)


def _saves_jack(view: SeatView, seat: int, choice: Candidate) -> float:
    if swaps_waiting_rival(view, seat, choice):
        return 2.0
    return -0.5 * (choice.action.card is JACK)


def _races_the_leader(view: SeatView, seat: int, choice: Candidate) -> float:
    """Better still than to set the leader back is to have the first marble in."""
    is_first_in = barn_count(choice.board, seat) > barn_count(view.board, seat) == 0
    return 2.0 * is_first_in + hurts_leader(view, seat, choice)


def _runs(choice: Candidate) -> list[Run]:
    move = () if isinstance(choice.action, Give) else choice.action.move
    return [part for part in move if isinstance(part, Run)]


def _out(board: Board, colour: int) -> int:
    return lane(board, colour).bit_count()


Trait = Callable[[SeatView, int, Candidate], float]


def _times(weight: float, trait: Trait) -> Trait:
    return lambda view, seat, choice: weight * trait(view, seat, choice)


_BIASES: dict[Habit, Trait] = {
    Habit.RUNS_AHEAD: _times(0.1, front_run),
    Habit.GUARDS_GATE: _times(3.0, guards_gate),
    Habit.CATCHES: _times(2.0, catches),
    Habit.SWAPS: _saves_jack,
    Habit.HOARDS_JOKERS: _times(-3.0, spends_joker),
    Habit.DAWDLES: _times(-0.1, steps_run),
    Habit.COUNTS_CARDS: _times(-0.6, exposure),
    Habit.HUNTS_LEADER: _races_the_leader,
}
