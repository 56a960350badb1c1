"""The value network's estimates of the chance of winning, with no guess at the other hands."""

from dog_engine.actions import Give
from dog_engine.board import Board, has_won
from dog_engine.bots import network
from dog_engine.bots.evaluation import evaluator_for
from dog_engine.bots.hound import (
    Candidate,
    candidates_for,
    forced_candidate,
)
from dog_engine.cards import without
from dog_engine.variant import Rules
from dog_engine.view import SeatView

MOVES_PER_CARD = 40  # The network weighs no more of a 7's or a joker's moves.


def estimated_choices(view: SeatView) -> list[Candidate]:
    """The choices, the best first, each scored with its chance. Empty if no card can be played.

    A play that forces a win comes alone, with a chance of 1.
    """
    if forced := forced_candidate(view):
        return [forced._replace(score=1.0)]
    scored = [
        each._replace(score=chance_after_choice(view, each))
        for each in candidates_for(evaluator_for(view.rules), view, MOVES_PER_CARD)
    ]
    return sorted(scored, key=lambda candidate: -candidate.score)


def chance_after_choice(view: SeatView, choice: Candidate) -> float:
    assert view.seat is not None
    if has_won(view.rules, choice.board, view.seat):
        return 1.0  # Training has no position after a win.
    rules, card, giving = view.rules, choice.action.card, isinstance(choice.action, Give)
    return network.chance_of_winning(
        rules,
        choice.board,
        view.seat,
        round_number=view.round,
        leader=view.leader,
        hand=without(view.hand, card),
        hand_sizes=[size - (seat == view.seat) for seat, size in enumerate(view.hand_sizes)],
        gift=card if giving else view.gift if view.hand_sizes[rules.gift_to(view.seat)] else None,
        received=view.received,
        giving=giving,
    )


def chance_after_round(rules: Rules, board: Board, seat: int, number: int, leader: int) -> float:
    """A seat's chance once the round of this number and leader is played out."""
    return network.chance_of_winning(rules, board, seat, round_number=number, leader=leader)
