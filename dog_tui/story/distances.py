"""How far a dog has come, how far it has to go, and which dogs are within a card's reach."""

from typing import NamedTuple

from dog_engine.actions import Play
from dog_engine.board import (
    BARN,
    FRESH,
    HOME,
    Place,
    field_of,
    in_barn,
    places,
    steps_to_start,
)
from dog_engine.cards import JACK, RANKS, Card
from dog_engine.dogs import Dog, Pack, Trip, board_under, each_dog, follow
from dog_engine.movegen import outcomes
from dog_engine.referee import walk
from dog_engine.variant import Rules

LONGEST_RUN = 13


class Neighbour(NamedTuple):
    gap: int
    dog: Dog
    fresh: bool


def on_track(place: Place) -> bool:
    return place <= FRESH


def barn_field(place: Place) -> int:
    """From 1 at the door to 4 at the back."""
    return BARN.index(place) + 1


def steps_to_barn(rules: Rules, seat: int, place: Place) -> int:
    """From the track to the barn's first field."""
    return steps_to_start(rules, seat, place) + 1


def ground(rules: Rules, seat: int, place: Place) -> int:
    """How much of its way a dog has behind it. Coming out counts as one step."""
    if place == HOME:
        return 0
    if in_barn(place):
        return rules.fields + 1 + barn_field(place)
    return rules.fields + 2 - steps_to_barn(rules, seat, place)


def ground_won(rules: Rules, trip: Trip) -> int:
    return ground(rules, trip.dog.seat, trip.target) - ground(rules, trip.dog.seat, trip.origin)


def neighbours(rules: Rules, pack: Pack, dog: Dog, ahead: bool) -> list[Neighbour]:
    """The dogs within one card's run on the track, the nearest first."""
    here = field_of(dog.seat, pack[dog.seat][dog.number])
    if here is None:
        return []
    found = []
    for other, place in each_dog(pack):
        there = field_of(other.seat, place)
        if there is not None:
            gap = (there - here if ahead else here - there) % rules.fields
            if 0 < gap <= LONGEST_RUN:
                found.append(Neighbour(gap, other, place == FRESH))
    return sorted(found)


def pursuers(rules: Rules, pack: Pack, dog: Dog) -> list[Neighbour]:
    """The opponents close behind a dog that no fresh dog holds back."""
    found = []
    for behind in neighbours(rules, pack, dog, ahead=False):
        if behind.dog.seat not in rules.team(dog.seat):
            found.append(behind)
        if behind.fresh:
            break
    return found


def threats(rules: Rules, pack: Pack, dog: Dog) -> dict[Dog, list[Card]]:
    """Each opposing dog that could catch this one with a single card, and with which ranks.

    It goes by the board alone, and says nothing of who holds what.
    """
    board = board_under(pack)
    rivals = [seat for seat in range(rules.seats) if seat not in rules.team(dog.seat)]
    found: dict[Dog, dict[Card, None]] = {}
    for seat in rivals:
        for card in (rank for rank in RANKS if rank is not JACK):
            for after, move in outcomes(rules, board, seat, card).items():
                if places(after, dog.seat) == places(board, dog.seat):
                    continue
                boards = walk(rules, board, seat, Play(card, move))
                for trip in follow(rules, pack, board, move, boards)[1]:
                    if any(catch.dog == dog for catch in trip.caught):
                        found.setdefault(trip.dog, {})[card] = None
    return {hunter: list(cards) for hunter, cards in found.items()}
