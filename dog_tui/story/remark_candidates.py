"""Finds what is worth a remark in a turn or at the start of a round. There are no words here.

Every candidate is true of the game. Its kind is a key of the `remarks` catalogue, or of the dog's
own lines. Turns are judged before `StoryMemory` has been told of them.
"""

from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

from dog_engine.board import FRESH, HOME, MARBLES, in_barn
from dog_engine.cards import LONGEST_RUN, Card
from dog_engine.dogs import Dog, Pack, Trip, each_dog
from dog_engine.events import Folded
from dog_engine.variant import Rules, Team
from dog_tui.story.places import (
    Motion,
    Neighbour,
    barn_field,
    ground,
    ground_won,
    landmark_at,
    neighbours,
    on_track,
    pursuers,
    steps_to_barn,
)
from dog_tui.story.played_card import PlayedCard
from dog_tui.story.standings import clear_leaders, dogs_in_barn, dogs_to_win
from dog_tui.story.story_memory import StoryMemory

NEAR = 8  # Steps: a barn this near is in sight, and a fresh dog this near is in the way.
GREAT_SWAP = 16
OFTEN = 3
_AT_THE_HEELS = 3
_LATE_ROUND = 8


class Weight(IntEnum):
    COLOUR = 1
    NOTABLE = 2
    MAJOR = 3


COLOUR, NOTABLE, MAJOR = Weight


class Remark(NamedTuple):
    kind: str
    weight: Weight
    dog: Dog | None = None
    other: Dog | None = None
    number: int = 0
    field: int | None = None
    seat: int | None = None
    team: Team = ()
    card: Card | None = None


Candidates = Iterator[Remark]


def of_play(memory: StoryMemory, play: PlayedCard) -> Candidates:
    trips = play.played.trips
    if play.catches:
        yield from _of_catch(memory, play)
    if play.arrivals:
        yield from _of_arrival(memory, play, play.arrivals[-1])
    if play.is_swap:
        yield from _of_swap(memory, play)
    elif len(trips) == 1 and not play.catches and on_track(trips[0].target):
        started = play.motion(trips[0]) is Motion.START
        yield from (_of_start if started else _of_run)(memory, play, trips[0])
    elif len(trips) == 1 and play.motion(trips[0]) is Motion.DEEPER:
        yield Remark("barn.deeper", COLOUR, trips[0].dog)
    yield from _of_gift(memory, play)


def of_fold(memory: StoryMemory, fold: Folded) -> Candidates:
    whole_hand = len(fold.cards) == memory.rules.hand_size(memory.round)
    if whole_hand and (before := memory.folds_running[fold.seat]):
        yield Remark("fold.again", NOTABLE, number=before + 1, seat=fold.seat)
    if memory.gave in fold.cards and memory.is_my_gift(fold.seat, memory.gave):
        yield Remark("gift.folded", COLOUR, seat=fold.seat, card=memory.gave)


def of_round(memory: StoryMemory, pack: Pack) -> Candidates:
    """Before `StoryMemory` has begun the round."""
    rules, leaders = memory.rules, clear_leaders(memory.rules, pack)
    if leaders and leaders not in memory.leaders[-1:]:
        kind = "back" if leaders in memory.leaders else "taken" if memory.leaders else "first"
        yield Remark(f"lead.{kind}", MAJOR, team=leaders)
    for dog, place in each_dog(pack):
        rounds = memory.round - memory.came_out.get(dog, 0)
        if place == FRESH and rounds >= 2 and (waiting := _held_up_by(rules, pack, dog)):
            yield Remark("blockade.lasts", MAJOR, dog, waiting.dog, rounds)
    running = sum(on_track(place) for _, place in each_dog(pack))
    if not running:
        yield Remark("lane.empty", NOTABLE)
    if running > 2 * rules.seats:
        yield Remark("lane.crowded", NOTABLE, number=running)
    caught = sum(capture.round == memory.round for capture in memory.catches)
    if caught > OFTEN:
        yield Remark("lane.rough", NOTABLE, number=caught)
    if memory.round >= _LATE_ROUND:
        idle = [dog for dog, place in each_dog(pack) if place == HOME and not memory.has_run(dog)]
        if len(idle) == 1:
            yield Remark("lane.never_out", NOTABLE, idle[0])


def closest_rival(rules: Rules, pack: Pack, dog: Dog, ahead: bool) -> Neighbour | None:
    """The next dog on the lane, if it is an opponent and very near."""
    for near in neighbours(rules, pack, dog, ahead)[:1]:
        if near.gap <= _AT_THE_HEELS and near.dog.seat not in rules.team(dog.seat):
            return near
    return None


def _held_up_by(rules: Rules, pack: Pack, blocker: Dog) -> Neighbour | None:
    return next((near for near in pursuers(rules, pack, blocker) if near.gap <= NEAR), None)


def _of_catch(memory: StoryMemory, play: PlayedCard) -> Candidates:
    rules = play.rules
    hunter, (victim, place) = max(
        ((trip.dog, catch) for trip in play.played.trips for catch in trip.caught),
        key=lambda each: ground(rules, each[1].dog.seat, each[1].place),
    )
    losses, left = memory.losses(victim), steps_to_barn(rules, victim.seat, place)
    if len(play.catches) > 1:
        yield Remark("catch.several", MAJOR, number=len(play.catches))
    if victim.seat in rules.team(hunter.seat):
        yield Remark("catch.own_side", MAJOR, victim, hunter)
        return
    if left <= NEAR:
        yield Remark("catch.so_close", MAJOR, victim, hunter, left)
    for grudge in memory.losses(hunter)[-1:]:
        if grudge.hunter == victim and not any(c.hunter == hunter for c in losses):
            kind = "revenge_here" if abs(grudge.place - place) <= _AT_THE_HEELS else "revenge"
            yield Remark(f"catch.{kind}", MAJOR, victim, hunter, field=grudge.place)
    if earlier := sum(capture.hunter == hunter for capture in losses):
        yield Remark("catch.same_hunter", MAJOR, victim, hunter, earlier + 1)
    if len(losses) + 1 >= OFTEN:
        yield Remark("catch.again", MAJOR, victim, hunter, len(losses) + 1)
    if _was_stalking(memory, hunter, victim):
        yield Remark("catch.stalked", NOTABLE, victim, hunter)
    if memory.came_out.get(victim) == memory.round:
        yield Remark("catch.just_out", NOTABLE, victim, hunter)
    if (tally := len(memory.prey(hunter)) + 1) >= OFTEN and len(play.catches) == 1:
        yield Remark("catch.tally", NOTABLE, victim, hunter, tally)
    yield Remark("dog.caught", NOTABLE, victim)
    yield Remark("dog.catches", NOTABLE, hunter)


def _was_stalking(memory: StoryMemory, hunter: Dog, victim: Dog) -> bool:
    """Whether the last that either dog did was the hunter's run up to the victim's heels."""
    for play in reversed(memory.plays):
        if trips := [trip for trip in play.played.trips if trip.dog in (hunter, victim)]:
            prey = closest_rival(play.rules, play.after, hunter, ahead=True)
            ran_up = trips[-1].dog == hunter and trips[-1].steps > 0
            return ran_up and prey is not None and prey.dog == victim
    return False


def _of_arrival(memory: StoryMemory, play: PlayedCard, trip: Trip) -> Candidates:
    rules, dog, after = play.rules, trip.dog, play.after
    team = rules.team(dog.seat)
    if dogs_in_barn(after, team) == dogs_to_win(rules) - 1:
        last = next(d for d, place in each_dog(after) if d.seat in team and not in_barn(place))
        yield Remark("barn.one_missing", MAJOR, dog, last)
    if (losses := len(memory.losses(dog))) >= 2:
        yield Remark("barn.at_last", MAJOR, dog, number=losses)
    before = memory.trips.get(dog, [])
    if before and before[-1].origin == FRESH and before[-1].steps < 0:
        yield Remark("barn.shortcut", NOTABLE, dog)
    for chaser in pursuers(rules, play.before, dog)[:1]:
        if chaser.gap <= NEAR and on_track(after[chaser.dog.seat][chaser.dog.number]):
            yield Remark("barn.escape", NOTABLE, dog, chaser.dog, chaser.gap)
    if barn_field(after[dog.seat][dog.number]) == 1 and dogs_in_barn(after, (dog.seat,)) < MARBLES:
        yield Remark("barn.doorway", NOTABLE, dog)
    yield Remark("dog.in", MAJOR, dog)


def _of_swap(memory: StoryMemory, play: PlayedCard) -> Candidates:
    rules, (own, other) = play.rules, play.played.trips
    undone = Trip(own.dog, own.target, own.origin, 0), Trip(other.dog, own.origin, own.target, 0)
    if all(memory.trips.get(trip.dog, [])[-1:] == [trip] for trip in undone):
        yield Remark("swap.undone", MAJOR, own.dog, other.dog)
    gain, their_gain = ground_won(rules, own), ground_won(rules, other)
    if other.dog.seat in rules.team(own.dog.seat):
        if their_gain >= GREAT_SWAP:
            yield Remark("swap.favour", MAJOR, own.dog, other.dog)
    elif their_gain <= -GREAT_SWAP:
        had_left = steps_to_barn(rules, other.dog.seat, other.origin)
        if had_left <= LONGEST_RUN:
            yield Remark("swap.robbed", MAJOR, own.dog, other.dog, had_left)
        yield Remark("swap.setback", NOTABLE, own.dog, other.dog)
    elif their_gain >= GREAT_SWAP:
        yield Remark("swap.free_ride", NOTABLE, own.dog, other.dog)
    if gain > 0 and (left := steps_to_barn(rules, own.dog.seat, own.target)) <= NEAR:
        yield Remark("swap.windfall", NOTABLE, own.dog, other.dog, left)


def _of_start(memory: StoryMemory, play: PlayedCard, trip: Trip) -> Candidates:
    dog, seat, after = trip.dog, play.played.seat, play.after
    if all(FRESH in places for places in after) and play.rules.seats > 2:
        yield Remark("start.every_gate", MAJOR, number=play.rules.seats)
    if (folds := memory.folds_running[seat]) >= 2:
        yield Remark("start.after_folds", MAJOR, dog, number=folds, seat=seat)
    if waiting := _held_up_by(play.rules, after, dog):
        yield Remark("blockade.begins", NOTABLE, dog, waiting.dog)
    if losses := memory.losses(dog):
        hunter = losses[-1].hunter
        is_rival = hunter.seat not in play.rules.team(dog.seat)
        if is_rival and on_track(after[hunter.seat][hunter.number]):
            yield Remark("start.grudge", COLOUR, dog, hunter, field=losses[-1].place)
        if len(losses) >= OFTEN:
            yield Remark("start.once_more", NOTABLE, dog, number=len(losses) + 1)
        yield Remark("dog.out", COLOUR, dog)
    elif memory.round > _LATE_ROUND:
        yield Remark("start.late", COLOUR, dog, number=memory.round - 1)


def _of_run(memory: StoryMemory, play: PlayedCard, trip: Trip) -> Candidates:
    rules, dog, after = play.rules, trip.dog, play.after
    left = steps_to_barn(rules, dog.seat, trip.target)
    if play.motion(trip) is Motion.LAP:
        yield Remark("run.lap", MAJOR, dog)
        return
    sat_long = trip.origin == FRESH and memory.round - memory.came_out.get(dog, 1) >= 2
    if sat_long and (waiting := _held_up_by(rules, play.before, dog)):
        yield Remark("blockade.ends", NOTABLE, dog, waiting.dog)
    if left <= NEAR < steps_to_barn(rules, dog.seat, trip.origin):
        kind, weight = ("run.shortcut", NOTABLE) if trip.steps < 0 else ("run.nearly", COLOUR)
        yield Remark(kind, weight, dog)
    if left > LONGEST_RUN and trip.steps > 0:
        if prey := closest_rival(rules, after, dog, ahead=True):
            yield Remark("run.held_up" if prey.fresh else "run.stalks", COLOUR, dog, prey.dog)
        elif chaser := closest_rival(rules, after, dog, ahead=False):
            yield Remark("run.exposed", COLOUR, dog, chaser.dog)
        else:
            if landmark := landmark_at(trip.target):
                yield Remark(f"landmark.{landmark}", COLOUR, dog)
            yield Remark("dog.runs", COLOUR, dog)


def _of_gift(memory: StoryMemory, play: PlayedCard) -> Candidates:
    rules, seat, card = play.rules, play.played.seat, play.played.card
    team = rules.team(seat)
    does_good = play.catches or play.arrivals or _ends_a_wait(play)
    if not does_good or any(catch.dog.seat in team for catch in play.catches):
        return
    weight = MAJOR if play.catches else NOTABLE
    if memory.is_my_gift(seat, card):
        kind = "gift.paid_off" if len(team) > 1 else "gift.backfired"
        yield Remark(kind, weight, seat=seat, card=card)
    elif memory.is_gift_to_me(seat, card):
        kind = "gift.well_spent" if len(team) > 1 else "gift.turned"
        yield Remark(kind, weight, seat=rules.gift_from(seat), card=card)


def _ends_a_wait(play: PlayedCard) -> bool:
    """Whether it starts a dog of a colour that had none on the lane."""
    return any(
        trip.origin == HOME and not any(map(on_track, play.before[trip.dog.seat]))
        for trip in play.played.trips
    )
