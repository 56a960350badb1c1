"""Where a dog is: how far it has come, how it got there, who is near, and by which landmark."""

from enum import StrEnum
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
    start_field,
    steps_to_start,
)
from dog_engine.cards import JACK, LONGEST_RUN, RANKS, Card
from dog_engine.dogs import Dog, Pack, Trip, board_under, each_dog, follow
from dog_engine.movegen import outcomes
from dog_engine.referee import walk
from dog_engine.variant import FIELDS_PER_SEAT, Rules
from dog_tui.language.dogs_and_landmarks import LANDMARKS, landmark_field
from dog_tui.language.names import Names, Phrase


class Motion(StrEnum):
    """What one dog did, in any move but a swap."""

    START = "start"
    RUN = "run"
    BACK = "back"
    LAP = "lap"  # Past its own barn door.
    BARN = "barn"
    DEEPER = "deeper"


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


def motion_of(rules: Rules, trip: Trip) -> Motion:
    if trip.origin == HOME:
        return Motion.START
    if in_barn(trip.target):
        return Motion.DEEPER if in_barn(trip.origin) else Motion.BARN
    if trip.steps < 0:
        return Motion.BACK
    is_lap = trip.steps > steps_to_start(rules, trip.dog.seat, trip.origin)
    return Motion.LAP if is_lap else Motion.RUN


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


# Gates and landmarks take turns along the lane, this far apart.
_SPACING = FIELDS_PER_SEAT // 2


def whereabouts(names: Names, rules: Rules, pack: Pack, dog: Dog) -> Phrase:
    """What follows "Asta is": `by the mill, 41 steps from her barn`, `in the kennel`."""
    catalog, place = names.catalog, pack[dog.seat][dog.number]
    if place == HOME:
        return Phrase(catalog("farm.whereabouts.kennel"))
    if in_barn(place):
        return Phrase(catalog("farm.whereabouts.barn", field=barn_field(place)))
    if place == FRESH:
        at = spot(names, rules, start_field(dog.seat))
        return Phrase(catalog("farm.whereabouts.fresh", at=at))
    steps = names.number(steps_to_barn(rules, dog.seat, place))
    at = spot(names, rules, place)
    return Phrase(catalog("farm.whereabouts.lane", at=at, n=steps, dog=names.dog(dog)))


def spot(names: Names, rules: Rules, field: int) -> Phrase:
    """`by the mill`, `just short of Mia's gate`."""
    mark = _nearest_mark(field)
    form = "at" if _is_at(mark, field) else "before" if field < mark else "beyond"
    return _worded(names, rules, mark, form)


def destination(names: Names, rules: Rules, trip: Trip) -> Phrase:
    """Of a run along the lane, either way: `to the mill`, `past your gate`, `towards the pond`."""
    origin = field_of(trip.dog.seat, trip.origin)
    assert origin is not None
    end = origin + trip.steps
    nearest = _nearest_mark(end)
    if _is_at(nearest, end):
        if not _is_at(nearest, origin):
            return _worded(names, rules, nearest, "to")
    elif min(origin, end) < nearest < max(origin, end) and not _is_at(nearest, origin):
        return _worded(names, rules, nearest, "past")
    onwards = _SPACING if trip.steps > 0 else -_SPACING
    is_ahead = (nearest - end) * onwards > 0 and not _is_at(nearest, end)
    return _worded(names, rules, nearest if is_ahead else nearest + onwards, "towards")


def landmark_at(field: int) -> str | None:
    """A key of `LANDMARKS`, if the field is right beside one."""
    number = field // FIELDS_PER_SEAT
    return LANDMARKS[number] if _is_at(landmark_field(number), field) else None


def _nearest_mark(field: int) -> int:
    return (field + _SPACING // 2) // _SPACING * _SPACING


def _is_at(mark: int, field: int) -> bool:
    """A gate is one field wide, and a landmark three."""
    return abs(field - mark) <= (1 if mark % FIELDS_PER_SEAT else 0)


def _worded(names: Names, rules: Rules, mark: int, form: str) -> Phrase:
    seat, past_gate = divmod(mark % rules.fields, FIELDS_PER_SEAT)
    key = f"farm.place.{LANDMARKS[seat]}" if past_gate else names.person(seat, "farm.place.gate")
    return Phrase(names.catalog(f"{key}.{form}", who=names.player(seat)))
