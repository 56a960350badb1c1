"""Which marble is which. The rules do not care, but players follow each dog by its name."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from dog_engine.actions import Move, Run, Start, Swap
from dog_engine.board import FRESH, HOME, MARBLES, Board, Place, bit, in_barn, places
from dog_engine.routes import path
from dog_engine.tuple_equality import distinct
from dog_engine.variant import Rules


@distinct
class Dog(NamedTuple):
    seat: int
    number: int  # 0 to 3, shown as a to d.


# `pack[seat][number]` is where that dog is.
Pack = tuple[tuple[Place, ...], ...]


@distinct
class Catch(NamedTuple):
    dog: Dog
    place: Place


@distinct
class Trip(NamedTuple):
    """One dog's share of a move. Starting and swapping take no steps."""

    dog: Dog
    origin: Place
    target: Place
    steps: int
    caught: tuple[Catch, ...] = ()

    @property
    def is_swap(self) -> bool:
        return not self.steps and self.origin != HOME

    @property
    def enters_barn(self) -> bool:
        return in_barn(self.target) and not in_barn(self.origin)


def pack_on(rules: Rules, board: Board) -> Pack:
    """Numbers the marbles of a board that has no history, in the order of `places`."""
    return tuple(
        (*places(board, seat), *(HOME,) * MARBLES)[:MARBLES] for seat in range(rules.seats)
    )


def board_under(pack: Pack) -> Board:
    """The board with a marble for each dog that is not at home."""
    return sum(bit(dog.seat, place) for dog, place in each_dog(pack) if place != HOME)


def each_dog(pack: Pack) -> Iterator[tuple[Dog, Place]]:
    for seat, own in enumerate(pack):
        for number, place in enumerate(own):
            yield Dog(seat, number), place


def dog_on(pack: Pack, seat: int, place: Place) -> Dog:
    """The dog of a colour on a place. At home, that is the next one to come out."""
    return Dog(seat, pack[seat].index(place))


def follow(
    rules: Rules, pack: Pack, before: Board, move: Move, boards: Sequence[Board]
) -> tuple[Pack, tuple[Trip, ...]]:
    """The pack after a legal move, and each dog's trip. `boards` are those after each part."""
    trips: list[Trip] = []
    for part, after in zip(move, boards, strict=True):
        if isinstance(part, Swap):
            seat, place, other_seat, other_place = part
            trips.append(Trip(dog_on(pack, seat, place), place, other_place, 0))
            trips.append(Trip(dog_on(pack, other_seat, other_place), other_place, place, 0))
            pack = after_trip(after_trip(pack, trips[-2]), trips[-1])
        else:
            trips.append(_trip(rules, pack, part, before, after))
            pack = after_trip(pack, trips[-1])
        before = after
    return pack, tuple(trips)


def move_behind(trips: Sequence[Trip]) -> Move:
    """The move for which `follow` returns these trips."""
    match trips:
        case [Trip(dog, origin, steps=0), Trip(other, other_origin, steps=0)]:
            return (Swap(dog.seat, origin, other.seat, other_origin),)
    return tuple(
        Start(dog.seat) if origin == HOME else Run(dog.seat, origin, steps, in_barn(target))
        for dog, origin, target, steps, _ in trips
    )


def after_trip(pack: Pack, trip: Trip) -> Pack:
    for catch in trip.caught:
        pack = with_dog_on(pack, catch.dog, HOME)
    return with_dog_on(pack, trip.dog, trip.target)


def before_trip(pack: Pack, trip: Trip) -> Pack:
    for catch in trip.caught:
        pack = with_dog_on(pack, catch.dog, catch.place)
    return with_dog_on(pack, trip.dog, trip.origin)


def with_dog_on(pack: Pack, dog: Dog, place: Place) -> Pack:
    seat, number = dog
    own, everyone = list(pack[seat]), list(pack)
    own[number] = place
    everyone[seat] = tuple(own)
    return tuple(everyone)


def trip_path(rules: Rules, trip: Trip) -> tuple[Place, ...]:
    """The places that a trip touches, its target last."""
    if not trip.steps:
        return (trip.target,)
    return path(rules.fields, Run(trip.dog.seat, trip.origin, trip.steps, in_barn(trip.target)))


def _trip(rules: Rules, pack: Pack, part: Start | Run, before: Board, after: Board) -> Trip:
    if isinstance(part, Start):
        origin, target, steps, others = HOME, FRESH, 0, before
    else:
        origin, target, steps = part.place, path(rules.fields, part)[-1], part.steps
        others = before ^ bit(part.seat, origin)
    gone = others & ~(after ^ bit(part.seat, target))
    caught = _catches(rules, pack, gone) if gone else ()
    return Trip(dog_on(pack, part.seat, origin), origin, target, steps, caught)


def _catches(rules: Rules, pack: Pack, gone: Board) -> tuple[Catch, ...]:
    return tuple(
        Catch(dog_on(pack, seat, place), place)
        for seat in range(rules.seats)
        for place in places(gone, seat)
    )
