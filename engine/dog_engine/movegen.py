"""Everything that a card can do. This needs only the rules, the board, a seat and the card."""

from collections.abc import Iterable

from dog_engine.actions import Move, Swap
from dog_engine.board import (
    FRESH,
    MARBLES,
    Board,
    colour_moved,
    full_barns,
    has_marble_on_track,
    has_won,
    places,
)
from dog_engine.cards import JACK, JOKER, SEVEN, STARTERS, STEPS, Card
from dog_engine.routes import run_routes, start_route, swapped
from dog_engine.seven import SEVEN_STEPS, can_share, sevens
from dog_engine.variant import HouseRule, Rules


def outcomes(rules: Rules, board: Board, seat: int, card: Card) -> dict[Board, Move]:
    """Every distinct board that the card can lead to, each with one move that gets there."""
    if card is SEVEN:
        return sevens(rules, board, seat)
    if card is JOKER:
        return _allowed_to_joker(
            rules, seat, sevens(rules, board, seat) | one_part_outcomes(rules, board, seat, card)
        )
    return one_part_outcomes(rules, board, seat, card)


def one_part_outcomes(rules: Rules, board: Board, seat: int, card: Card) -> dict[Board, Move]:
    """The card's starts, runs and swaps. It leaves out sevens, and does not apply rule 18."""
    colour = colour_moved(rules, board, seat)
    marbles = places(board, colour)
    results: dict[Board, Move] = {}
    if card in STARTERS and len(marbles) < MARBLES:
        barred_by, spares, lands, move = start_route(colour)
        if not board & barred_by:
            results[board & spares | lands] = move
    lengths = STEPS[card]
    for place in marbles:
        for barred_by, spares, lands, move in run_routes(rules.fields, colour, place, lengths):
            if not board & barred_by:
                results[board & spares | lands] = move
    if card is JACK or card is JOKER:
        own = [place for place in marbles if place < FRESH]
        for other in range(rules.seats):
            if other == colour or not own:
                continue
            for other_place in places(board, other):
                if other_place < FRESH:
                    for place in own:
                        swap = Swap(colour, place, other, other_place)
                        results[swapped(board, swap)] = (swap,)
    return results


def may_win_with(rules: Rules, card: Card) -> bool:
    """Rule 18: whether this card may make the winning move."""
    return card is not JOKER or HouseRule.JOKER_FINISH in rules.house


def can_play(rules: Rules, board: Board, seat: int, card: Card) -> bool:
    may_win = may_win_with(rules, card)
    results = one_part_outcomes(rules, board, seat, card)
    if any(may_win or not has_won(rules, after, seat) for after in results):
        return True
    return card in (SEVEN, JOKER) and can_share(rules, board, seat, SEVEN_STEPS, may_win=may_win)


def must_fold(rules: Rules, board: Board, seat: int, hand: Iterable[Card]) -> bool:
    """Rule 7: whether no card of the hand can be played."""
    return not any(can_play(rules, board, seat, card) for card in hand)


def may_idle(rules: Rules, board: Board, seat: int, hand: tuple[Card, ...]) -> bool:
    """Whether a Jack may be laid down with no effect instead of folding (`idle-jack`)."""
    return (
        HouseRule.IDLE_JACK in rules.house
        and JACK in hand
        and has_marble_on_track(board, colour_moved(rules, board, seat))
        and must_fold(rules, board, seat, hand)
    )


def _allowed_to_joker(rules: Rules, seat: int, results: dict[Board, Move]) -> dict[Board, Move]:
    if may_win_with(rules, JOKER):
        return results
    won = full_barns(rules, seat)
    return {after: move for after, move in results.items() if after & won != won}
