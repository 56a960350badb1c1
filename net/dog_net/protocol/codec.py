"""Converts the engine's views and events to and from their wire form.

Decoding checks every seat, dog and place, so that no host can crash a client.
"""

import functools
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Annotated

import msgspec
from msgspec import Meta, Struct, field

from dog_engine import events
from dog_engine.board import HOME, MARBLES, Place, field_of
from dog_engine.cards import DECK, Card, Cards
from dog_engine.dogs import Catch, Dog, Pack, Trip, board_under, each_dog, trip_path
from dog_engine.game import Phase
from dog_engine.notation import NotationError, parse_place, place_text
from dog_engine.variant import Rules
from dog_engine.view import SeatView
from dog_net.protocol.framing import BadMessage, by_tag, read_one_of
from dog_net.protocol.messages import View, WireEvent
from dog_net.protocol.table_state import Count

_LARGEST_HAND = 6
_DECK_COUNTS = Counter(DECK)
_Dog = tuple[Count, Annotated[int, Meta(ge=0, lt=MARBLES)]]
_Hand = Annotated[Cards, Meta(max_length=_LARGEST_HAND)]


class _Catch(Struct):
    dog: _Dog
    on: str


class _Trip(Struct, omit_defaults=True):
    dog: _Dog
    origin: str = field(name="from")
    target: str = field(name="to")
    steps: Annotated[int, Meta(ge=-4, le=13)] = 0
    caught: tuple[_Catch, ...] = ()


class _Shuffled(Struct, tag="shuffled"):
    pass


class _RoundBegan(Struct, tag="round"):
    round: Count
    leader: Count
    hand_size: Annotated[int, Meta(ge=1, le=_LARGEST_HAND)]


class _Dealt(Struct, tag="dealt"):
    seat: Count
    cards: _Hand


class _GiftChosen(Struct, tag="gift-chosen"):
    seat: Count


class _Exchanged(Struct, tag="exchanged"):
    seat: Count
    gave: Card
    got: Card


class _Played(Struct, tag="played"):
    seat: Count
    card: Card
    rank: Card
    trips: Annotated[tuple[_Trip, ...], Meta(max_length=7)]


class _Folded(Struct, tag="folded"):
    seat: Count
    cards: _Hand


class _Finished(Struct, tag="finished"):
    seat: Count


class _Won(Struct, tag="won"):
    seats: tuple[Count, ...]


# Each has the fields of the engine's event, under the same names.
_WIRE_TYPES: dict[type[events.Event], type[Struct]] = {
    events.Shuffled: _Shuffled,
    events.RoundBegan: _RoundBegan,
    events.Dealt: _Dealt,
    events.GiftChosen: _GiftChosen,
    events.Exchanged: _Exchanged,
    events.Played: _Played,
    events.Folded: _Folded,
    events.Finished: _Finished,
    events.Won: _Won,
}
_EVENTS = {form: kind for kind, form in _WIRE_TYPES.items()}
_BY_TAG = by_tag(_EVENTS)


def event_to_wire(event: events.Event) -> WireEvent:
    form = _WIRE_TYPES[type(event)]
    values = {name: getattr(event, name) for name in form.__struct_fields__}
    if isinstance(event, events.Played):
        values["trips"] = tuple(map(_trip_to_wire, event.trips))
    wire: WireEvent = msgspec.to_builtins(form(**values))
    return wire


def event_from_wire(rules: Rules, wire: WireEvent) -> events.Event | None:
    """None for a kind of event that this version does not know."""
    form = read_one_of(wire, _BY_TAG)
    if form is None:
        return None
    values = msgspec.structs.asdict(form)
    check_seats(rules, [values.get("seat"), values.get("leader"), *values.get("seats", ())])
    if isinstance(form, _Folded) and not form.cards:
        raise BadMessage("an empty hand cannot be folded")
    if isinstance(form, _Won) and form.seats not in rules.all_teams():
        raise BadMessage("the winners are not a team")
    if isinstance(form, _Played):
        values["trips"] = tuple(_trip_from_wire(rules, trip) for trip in form.trips)
        _check_move(form.card, form.rank, values["trips"])
    return _EVENTS[type(form)](**values)


def view_to_wire(view: SeatView) -> View:
    return View(
        tuple([tuple(map(place_text, litter)) for litter in view.pack]),
        view.hand,
        view.hand_sizes,
        view.discards,
        view.phase,
        view.round,
        view.leader,
        view.waiting_for,
        view.decision,
        view.gift,
        view.winners,
        view.received,
    )


def view_from_wire(rules: Rules, seat: int | None, view: View) -> SeatView:
    check_seats(rules, [view.leader, *view.waiting_for, *view.winners])
    sizes, over = view.hand_sizes, view.phase is Phase.OVER
    if len(sizes) != rules.seats or max(sizes) > _LARGEST_HAND:
        raise BadMessage("impossible hand sizes")
    if len(view.hand) != (0 if seat is None else sizes[seat]):
        raise BadMessage("my hand is not of its stated size")
    if view.winners not in (rules.all_teams() if over else [()]) or bool(view.waiting_for) == over:
        raise BadMessage("the game is neither running nor won")
    if not Counter((*view.hand, *view.discards)) <= _DECK_COUNTS:
        raise BadMessage("the deck does not have these cards")
    pack = _pack_from_wire(rules, view.dogs)
    return SeatView(
        rules,
        board_under(pack),
        pack,
        seat,
        view.hand,
        sizes,
        view.discards,
        view.gift,
        view.phase,
        view.round,
        view.leader,
        view.waiting_for,
        view.decision,
        view.winners,
        view.received,
    )


def check_seats(rules: Rules, seats: Iterable[int | None]) -> None:
    for seat in seats:
        if seat is not None and seat >= rules.seats:
            raise BadMessage(f"there is no seat {seat}")


def _check_move(card: Card, rank: Card, trips: Sequence[Trip]) -> None:
    """Whether the trips have the shape of a move with that card."""
    if rank is Card.JOKER or card not in (rank, Card.JOKER):
        raise BadMessage("the card cannot stand for that rank")
    if rank is Card.JACK:
        swap = len(trips) == 2 and all(trip.is_swap for trip in trips)
        fits = swap or (card is Card.JACK and not trips)
    elif rank is Card.SEVEN:
        fits = all(trip.steps > 0 for trip in trips) and sum(trip.steps for trip in trips) == 7
    else:
        fits = len(trips) == 1 and (trips[0].origin == HOME) == (trips[0].steps == 0)
    if not fits:
        raise BadMessage("the card makes no such move")


def _pack_from_wire(rules: Rules, dogs: tuple[tuple[str, ...], ...]) -> Pack:
    if [len(litter) for litter in dogs] != [MARBLES] * rules.seats:
        raise BadMessage("every seat has four dogs")
    pack = tuple([tuple([_place(rules.fields, text) for text in litter]) for litter in dogs])
    spots = [
        (dog.seat, place) if (track := field_of(dog.seat, place)) is None else track
        for dog, place in each_dog(pack)
        if place != HOME
    ]
    if len(set(spots)) < len(spots):
        raise BadMessage("two dogs share a field")
    return pack


def _trip_to_wire(trip: Trip) -> _Trip:
    caught = tuple(_Catch((*catch.dog,), place_text(catch.place)) for catch in trip.caught)
    return _Trip((*trip.dog,), place_text(trip.origin), place_text(trip.target), trip.steps, caught)


def _trip_from_wire(rules: Rules, wire: _Trip) -> Trip:
    caught = tuple(Catch(Dog(*catch.dog), _place(rules.fields, catch.on)) for catch in wire.caught)
    origin, target = _place(rules.fields, wire.origin), _place(rules.fields, wire.target)
    trip = Trip(Dog(*wire.dog), origin, target, wire.steps, caught)
    check_seats(rules, [trip.dog.seat, *(catch.dog.seat for catch in caught)])
    on_board = target != HOME and not (trip.steps and origin == HOME)
    if not on_board or trip_path(rules, trip)[-1:] != (target,):
        raise BadMessage("the board has no such way")
    return trip


@functools.lru_cache(1024)
def _place(fields: int, text: str) -> Place:
    try:
        return parse_place(text, fields)
    except NotationError as error:
        raise BadMessage("the board has no such place") from error
