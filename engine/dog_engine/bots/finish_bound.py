"""A quick proof that a hand cannot bring a team's last marbles in, for `endgame` to prune by.

It compares the steps that the marbles need with the most that the cards could supply, and errs
only on the side of the cards: nothing is in the way, and steps need not fit exactly.

A marble has two ways to save steps. A swap lets it go on from where another marble stands now.
Backward 4s take it over its start, if it is just past it or has been started again.
"""

from functools import lru_cache
from typing import NamedTuple

from dog_engine.board import FRESH, LANE_OF, MARBLES, Board, in_barn, places, steps_to_start
from dog_engine.cards import JACK, JOKER, SEVEN, STARTERS, STEPS, Card, Cards
from dog_engine.movegen import may_win_with
from dog_engine.seven import SEVEN_STEPS
from dog_engine.tuple_equality import distinct
from dog_engine.variant import FIELDS_PER_SEAT, Rules

# No team-mate's start is nearer than this to mine.
_FROM_MATES_START = 2 * FIELDS_PER_SEAT


@distinct
class Supply(NamedTuple):
    """What some cards do, when each is put to one use."""

    starts: int = 0
    swaps: int = 0
    backward_fours: int = 0
    steps: int = 0
    entries: int = 0  # Marbles brought into a barn.


def spare_steps(rules: Rules, board: Board, seat: int, hand: Cards) -> int | None:
    """The most steps that a hand could have left over at the win. None if it cannot win."""
    if not any(card is not JACK and may_win_with(rules, card) for card in hand):
        return None
    own: list[int] = []
    colours, at_home, barn_steps = [], 0, 0
    for colour in rules.team(seat):
        distances, home, steps = _needs(rules.seats, colour, board & LANE_OF[colour])
        if distances:
            own += distances
            colours.append(colour)
            at_home += home
            barn_steps += steps
    others = _swap_distances(rules, board, colours) if JACK in hand or JOKER in hand else []
    best = -1
    for starts, swaps, fours, steps, _ in _supplies(hand, len(colours), at_home, len(own)):
        running = len(own)
        if fours:
            restarts = starts - at_home if len(own) > 1 else 0
            just_past = rules.fields - 4 * fours
            near = sum(distance >= just_past for distance in (own + others if swaps else own))
            running -= min(fours, near + restarts, running)
        swapped = 2 * swaps if len(colours) > 1 else swaps
        best = max(best, steps - barn_steps - sum(sorted(own + others[:swapped])[:running]))
    return best if best >= 0 else None


@lru_cache(4096)
def _needs(seats: int, colour: int, board: Board) -> tuple[tuple[int, ...], int, int]:
    """Each outside marble's steps to its start, the marbles at home, and the steps in the barn."""
    rules, marbles = Rules(seats), places(board, colour)
    at_home = MARBLES - len(marbles)
    distances = [steps_to_start(rules, colour, place) for place in marbles if not in_barn(place)]
    depths = sum(place - FRESH for place in marbles if in_barn(place))
    return (*distances, *[rules.fields] * at_home), at_home, sum(range(MARBLES + 1)) - depths


def _swap_distances(rules: Rules, board: Board, colours: list[int]) -> list[int]:
    """How far from its start a swap could leave one of these colours, the nearest first."""
    # A team-mate's marble may come out, and be swapped later.
    distances = [_FROM_MATES_START] * MARBLES * len(colours) if len(colours) > 1 else []
    for colour in colours:
        distances += _distances_from(rules.seats, colour, board & ~LANE_OF[colour])
    return sorted(distances)


@lru_cache(4096)
def _distances_from(seats: int, colour: int, board: Board) -> tuple[int, ...]:
    """The steps to a colour's start from every marble that can be swapped."""
    rules = Rules(seats)
    fields = [place for seat in range(seats) for place in places(board, seat) if place < FRESH]
    return tuple(steps_to_start(rules, colour, field) for field in fields)


@lru_cache(4096)
def _supplies(hand: Cards, colours: int, starts: int, entries: int) -> tuple[Supply, ...]:
    """The ways to use a hand that have enough starts and entries, each with its most steps."""
    supplies = {Supply()}
    for card in hand:
        uses = _uses(card, colours)
        supplies = {
            Supply(*map(sum, zip(supply, use, strict=True))) for supply in supplies for use in uses
        }
    # In ascending order, the last of those that differ only in steps and entries is kept.
    enough = (
        each for each in sorted(supplies) if each.starts >= starts and each.entries >= entries
    )
    return tuple({(each.starts, each.swaps, each.backward_fours): each for each in enough}.values())


def _uses(card: Card, colours: int) -> list[Supply]:
    """What one card can do for a team that has marbles of this many colours outside."""
    uses = []
    if STEPS[card]:
        uses.append(Supply(steps=max(STEPS[card]), entries=1))
    if card in STARTERS:
        uses.append(Supply(starts=1))
    if card in (Card.FOUR, JOKER):
        uses.append(Supply(backward_fours=1))
    if card in (JACK, JOKER):
        uses.append(Supply(swaps=1))
    if card in (SEVEN, JOKER):
        # Each colour's first marble takes a step or more, and a second one three more.
        uses.append(Supply(steps=SEVEN_STEPS, entries=colours + 1))
    return uses
