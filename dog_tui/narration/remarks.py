"""An optional remark after a move: at most one a card, and only one that is true.

Catches and arrivals in the barn always earn one. Near misses and the like do when they concern
me, or when the player has asked for everything. A dog named in the facts needs no owner again.
"""

from collections.abc import Sequence

from dog_engine.board import FRESH, HOME, MARBLES
from dog_engine.dogs import Dog, Trip
from dog_tui.narration.moves import PlayedCard
from dog_tui.narration.standings import (
    DOGS_A_PAIR,
    dogs_in_barn,
    ground,
    ground_won,
    neighbours,
    on_track,
    pursuers,
    steps_to_barn,
)
from dog_tui.narration.variety import VariantPicker

_NEAR_THE_BARN = 8
_ON_THE_HEELS = 5
_GREAT_SWAP = 16
_OFTEN = 3


def remark_on(
    say: VariantPicker, play: PlayedCard, earlier: Sequence[PlayedCard], verbose: bool
) -> str | None:
    if not play.played.trips:
        return None
    if play.catches:
        return _on_a_catch(say, play, earlier)
    if play.arrivals:
        return _on_an_arrival(say, play)
    if play.is_swap:
        return _on_a_swap(say, play, verbose)
    trip = play.played.trips[-1]
    if not on_track(trip.target):
        return None
    if trip.origin == HOME:
        return _on_a_blockade(say, play, trip.dog, verbose)
    return _on_a_near_miss(say, play, trip, verbose) or _on_the_way(say, play, trip, verbose)


def _concerns_me(say: VariantPicker, *dogs: Dog) -> bool:
    return any(dog.seat == say.names.seating.me for dog in dogs)


def _on_a_catch(say: VariantPicker, play: PlayedCard, earlier: Sequence[PlayedCard]) -> str | None:
    rules, seat, me = play.rules, play.played.seat, say.names.seating.me
    victim, place = max(
        play.catches,
        key=lambda catch: (catch.dog.seat == me, ground(rules, catch.dog.seat, catch.place)),
    )
    dog = say.names.seating.short_name(victim)
    if victim.seat in rules.team(seat):
        return say("remarks.catch.friendly")
    if (steps := steps_to_barn(rules, victim.seat, place)) <= _NEAR_THE_BARN:
        return say("remarks.catch.so_close", dog=dog, count=steps)
    catchers = [past for past in earlier if past.catches]
    if catchers and catchers[-1].played.seat == victim.seat:
        last = catchers[-1]
        if play.round - last.round <= 1 and any(c.dog.seat == seat for c in last.catches):
            return say("remarks.catch.revenge")
    times = 1 + sum(catch.dog == victim for past in catchers for catch in past.catches)
    if times >= _OFTEN:
        return say("remarks.catch.again", dog=dog, times=times)
    if victim.seat == me:
        return say("remarks.catch.mine", dog=dog)
    if me in rules.team(victim.seat):
        return say("remarks.catch.partners", dog=dog)
    return say("remarks.catch.theirs", dog=dog)


def _on_an_arrival(say: VariantPicker, play: PlayedCard) -> str | None:
    rules, names, dog = play.rules, say.names, play.arrivals[-1].dog
    inside = dogs_in_barn(play.after, rules.team(dog.seat))
    if inside == DOGS_A_PAIR or dogs_in_barn(play.after, (dog.seat,)) == MARBLES:
        return None  # The next event says more.
    if inside == DOGS_A_PAIR - 1:
        return say("remarks.barn.seventh")
    for gap, pursuer, _ in pursuers(rules, play.before, dog)[:1]:
        if gap <= _ON_THE_HEELS:
            return say("remarks.barn.escape", other=names.dog(pursuer), count=gap)
    if not dogs_in_barn(play.before, tuple(range(rules.seats))):
        return say("remarks.barn.first")
    side = "ours" if names.seating.me in rules.team(dog.seat) else "theirs"
    return say(f"remarks.barn.{side}", inside=inside)


def _on_a_swap(say: VariantPicker, play: PlayedCard, verbose: bool) -> str | None:
    trips = play.played.trips
    trip = next((trip for trip in trips if _concerns_me(say, trip.dog)), trips[0])
    gain = ground_won(play.rules, trip)
    if abs(gain) < _GREAT_SWAP and not verbose and not _concerns_me(say, trip.dog):
        return None
    return say(
        f"remarks.swap.{'gain' if gain > 0 else 'loss'}",
        dog=say.names.seating.short_name(trip.dog),
        count=abs(gain),
        field=say.names.field(trip.dog, trip.target),
    )


def _on_a_blockade(say: VariantPicker, play: PlayedCard, dog: Dog, verbose: bool) -> str | None:
    for gap, other, _ in pursuers(play.rules, play.after, dog)[:1]:
        if gap <= _NEAR_THE_BARN and (verbose or _concerns_me(say, dog, other)):
            return say("remarks.blockade", other=say.names.dog(other))
    return None


def _on_a_near_miss(say: VariantPicker, play: PlayedCard, trip: Trip, verbose: bool) -> str | None:
    for ahead in (True, False):
        for gap, other, fresh in neighbours(play.rules, play.after, trip.dog, ahead)[:1]:
            if gap > 1 or fresh or other.seat in play.rules.team(trip.dog.seat):
                continue
            if verbose or say.names.seating.me is None or _concerns_me(say, trip.dog, other):
                overshot = ahead == (trip.steps < 0)
                key = "remarks.just_past" if overshot else "remarks.just_short"
                return say(key, other=say.names.dog(other))
    return None


def _on_the_way(say: VariantPicker, play: PlayedCard, trip: Trip, verbose: bool) -> str | None:
    rules, seat = play.rules, trip.dog.seat
    dog, left = say.names.seating.short_name(trip.dog), steps_to_barn(rules, seat, trip.target)
    drew_near = left <= _NEAR_THE_BARN < steps_to_barn(rules, seat, trip.origin)
    if drew_near and (verbose or _concerns_me(say, trip.dog)):
        key = "remarks.shortcut" if trip.origin == FRESH or trip.steps < 0 else "remarks.nearly"
        return say(key, dog=dog, count=left)
    return say("remarks.to_go", count=left) if verbose else None
