"""Checks a move by walking its parts, and names the reason when it fails."""

from dataclasses import replace

from dog_engine.actions import Move, Part, Play, Run, Start, Swap
from dog_engine.board import (
    FRESH,
    FULL_BARN,
    HOME,
    Board,
    Place,
    at_home,
    bit,
    colour_moved,
    has_won,
    in_barn,
    places,
    steps_to_start,
)
from dog_engine.cards import JACK, JOKER, LONGEST_RUN, SEVEN, STARTERS, STEPS, Card
from dog_engine.illegal_move import IllegalMove, Reason
from dog_engine.movegen import can_play, may_win_with, outcomes
from dog_engine.routes import run_route, start_route, swapped
from dog_engine.seven import SEVEN_STEPS, colours_shared
from dog_engine.variant import HouseRule, Rules


def walk(rules: Rules, board: Board, seat: int, play: Play) -> list[Board]:
    """The board after each part of a legal move. Raises `IllegalMove` for any other."""
    rank = play.rank
    _check_fit(rank, play.move)
    boards = []
    for part in play.move:
        board = take_part(rules, board, seat, part, rank is SEVEN)
        boards.append(board)
    if not may_win_with(rules, play.card) and has_won(rules, board, seat):
        raise IllegalMove(Reason.JOKER_CANNOT_WIN)
    return boards


def take_part(rules: Rules, board: Board, seat: int, part: Part, of_seven: bool) -> Board:
    """The board after one part, without asking whether it fits a card. Raises `IllegalMove`."""
    if part.seat != colour_moved(rules, board, seat) and not (
        of_seven and part.seat in colours_shared(rules, board, seat)
    ):
        raise IllegalMove(Reason.NOT_YOUR_MARBLE)
    if isinstance(part, Run):
        return _run(rules, board, part, of_seven)
    if isinstance(part, Start):
        return _start(board, part)
    return _swap(rules, board, part)


def why_stuck(rules: Rules, board: Board, seat: int, card: Card) -> Reason | None:
    """The main reason why a card has no move at all; none if it has one."""
    if can_play(rules, board, seat, card):
        return None
    if card is JOKER and outcomes(
        replace(rules, house=rules.house | {HouseRule.JOKER_FINISH}), board, seat, card
    ):
        return Reason.JOKER_CANNOT_WIN
    colour = colour_moved(rules, board, seat)
    marbles = places(board, colour)
    on_track = [place for place in marbles if place <= FRESH]
    if not on_track and at_home(board, colour) and card not in STARTERS:
        return Reason.NO_MARBLE_OUT
    if card is JACK:
        return Reason.SWAP_FRESH if on_track == [FRESH] else Reason.NOBODY_TO_SWAP
    if card is SEVEN:
        return Reason.SEVEN_STUCK
    return Reason.BLOCKED if on_track else Reason.BARN_TOO_SHORT


def _check_fit(rank: Card, move: Move) -> None:
    """Rule 8: the move is what the card says, no more and no less."""
    if rank is SEVEN:
        lengths = [part.steps if isinstance(part, Run) else 0 for part in move]
        if not lengths or min(lengths) < 1:
            raise IllegalMove(Reason.WRONG_CARD)
        if sum(lengths) != SEVEN_STEPS:
            raise IllegalMove(Reason.SEVEN_NOT_SEVEN)
        return
    part = move[0] if len(move) == 1 else None
    if isinstance(part, Run):
        fits = part.steps in STEPS[rank]
    elif isinstance(part, Start):
        fits = rank in STARTERS
    else:
        fits = part is not None and rank is JACK
    if not fits:
        raise IllegalMove(Reason.WRONG_CARD)


def _start(board: Board, start: Start) -> Board:
    if not at_home(board, start.seat):
        raise IllegalMove(Reason.NOBODY_AT_HOME)
    route = start_route(start.seat)
    if board & route.barred_by:
        raise IllegalMove(Reason.START_TAKEN)
    return board & route.spares | route.lands


def _run(rules: Rules, board: Board, run: Run, sweeping: bool) -> Board:
    if run.place == HOME:
        raise IllegalMove(Reason.STILL_AT_HOME)
    _check_there(rules, board, run.seat, run.place)
    if not 0 < abs(run.steps) <= LONGEST_RUN:
        raise IllegalMove(Reason.WRONG_CARD)
    route = run_route(rules.fields, run, sweeping)
    if route is None:
        raise IllegalMove(_why_no_route(rules, run))
    if in_the_way := board & route.barred_by:
        on_track = in_the_way & ~FULL_BARN[run.seat]
        raise IllegalMove(Reason.BLOCKED if on_track else Reason.BARN_BLOCKED)
    return board & route.spares | route.lands


def _why_no_route(rules: Rules, run: Run) -> Reason:
    if run.steps < 0:
        return Reason.BARN_BACKWARDS
    if in_barn(run.place):
        return Reason.BARN_TOO_SHORT if run.barn else Reason.STAYS_IN_BARN
    if run.place == FRESH:
        return Reason.FRESH_INTO_BARN
    if run.steps <= steps_to_start(rules, run.seat, run.place):
        return Reason.BARN_OUT_OF_REACH
    return Reason.BARN_TOO_SHORT


def _swap(rules: Rules, board: Board, swap: Swap) -> Board:
    if swap.seat == swap.other_seat:
        raise IllegalMove(Reason.SWAP_SAME_COLOUR)
    for seat, place in ((swap.seat, swap.place), (swap.other_seat, swap.other_place)):
        if place > FRESH:
            raise IllegalMove(Reason.SWAP_OFF_TRACK)
        _check_there(rules, board, seat, place)
        if place == FRESH:
            raise IllegalMove(Reason.SWAP_FRESH)
    return swapped(board, swap)


def _check_there(rules: Rules, board: Board, seat: int, place: Place) -> None:
    if not (0 <= seat < rules.seats and 0 <= place < HOME and board & bit(seat, place)):
        raise IllegalMove(Reason.NO_MARBLE_THERE)
