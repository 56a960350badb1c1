"""Tries an order with one card, in every way that its words allow."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from dog_engine.actions import Part, Run, Start
from dog_engine.board import (
    BARN,
    HOME,
    field_of,
    in_barn,
    steps_to_start,
)
from dog_engine.cards import JACK, SEVEN, STARTERS, STEPS
from dog_engine.dogs import Trip
from dog_engine.illegal_move import IllegalMove, Reason
from dog_engine.referee import take_part
from dog_tui.commands.judging import IllegalOrder, dogs_meant, judged
from dog_tui.commands.move_spec import DogRef, Leg, MoveKind, MoveSpec, Muddle
from dog_tui.commands.swaps import swaps_for
from dog_tui.move_draft.draft import Draft


def ways_on(base: Draft, order: MoveSpec, alone: bool) -> list[Draft]:
    """The drafts that the order can lead to; at least one. Raises `IllegalOrder` or `Muddle`.

    With other cards still in the running, `alone` is false, and each draft must be one answer in
    a list. Otherwise it may be a further question.
    """
    if base.played_as is JACK:
        if order.deed not in (None, MoveKind.SWAP) or any(
            leg != Leg(leg.dog) for leg in order.legs
        ):
            raise IllegalOrder(Reason.WRONG_CARD)
        return swaps_for(base, order, alone)
    if order.deed is MoveKind.SWAP or (order.deed and base.played_as not in STARTERS):
        raise IllegalOrder(Reason.WRONG_CARD)
    if base.played_as is SEVEN:
        return _shares(base, order, alone)
    if len(order.legs) > 1:
        raise Muddle("one_dog")
    return _legs(base, order.legs[0] if order.legs else Leg(), order)


def _shares(draft: Draft, order: MoveSpec, alone: bool) -> list[Draft]:
    """A 7, leg by leg, as far as the first that leaves a question."""
    if not order.legs:
        return list(draft.among or (draft,))
    legs = _with_rest(order.legs, draft.steps_left)
    for index, leg in enumerate(legs):
        if not draft.steps_left:
            raise IllegalOrder(Reason.SEVEN_NOT_SEVEN)
        options = _legs(draft, leg, order, last=index == len(legs) - 1)
        if len(options) == 1:
            draft = options[0]
        elif not alone:
            return options[:1] if leg == Leg(leg.dog) else options
        else:
            return [_question(draft, leg, options)]
    return [draft]


def _question(draft: Draft, leg: Leg, options: list[Draft]) -> Draft:
    """The picker's own question if only a dog was named, and otherwise the shortlist."""
    dogs = {option.trips[-1].dog for option in options}
    if leg == Leg(leg.dog) and len(dogs) == 1 and not draft.among:
        chosen = replace(draft, dog=dogs.pop())
        if chosen.is_open:
            return chosen
    return replace(draft, dog=None, among=tuple(options))


def _with_rest(legs: tuple[Leg, ...], left: int) -> list[Leg]:
    """When all the other legs have their steps, the one without takes what is left."""
    rest = left - sum(leg.steps or 0 for leg in legs)
    lacking = [leg for leg in legs if leg.steps is None]
    if rest < len(lacking):
        raise IllegalOrder(Reason.SEVEN_NOT_SEVEN)
    if len(lacking) == 1 and (len(legs) > 1 or lacking[0].rest):
        return [leg._replace(steps=leg.steps or rest) for leg in legs]
    return list(legs)


def _legs(draft: Draft, leg: Leg, order: MoveSpec, last: bool = True) -> list[Draft]:
    options = judged(draft, _parts(draft, leg, order), last)
    if leg.barn is False:
        options = [o for o in options if passes_barn(o, o.trips[-1])] or options
    if leg.target is not None:
        options = [option for option in options if _lands_on(option, leg.target)]
    if leg.victim is not None:
        options = [
            option
            for option in options
            if any(leg.victim.fits(catch.dog) for catch in option.trips[-1].caught)
        ]
    if not options:
        raise Muddle("no_catch" if leg.victim is not None else "no_way_there")
    return options


def passes_barn(draft: Draft, trip: Trip) -> bool:
    """Whether the dog goes on with steps that an empty barn would have room for."""
    to_start = steps_to_start(draft.view.rules, trip.dog.seat, trip.origin)
    return not in_barn(trip.target) and 0 < trip.steps - to_start <= len(BARN)


def _lands_on(draft: Draft, target: int) -> bool:
    trip = draft.trips[-1]
    return target in (trip.target, field_of(trip.dog.seat, trip.target))


def _parts(draft: Draft, leg: Leg, order: MoveSpec) -> Iterator[Part]:
    """Legal or not. The first illegal one explains a refusal, so the likeliest come first."""
    rank = draft.played_as
    assert rank
    dogs = dogs_meant(draft, leg.dog or (draft.dog and DogRef(*draft.dog)))
    places = {dog: draft.pack[dog.seat][dog.number] for dog in dogs}
    at_home = [dog for dog in dogs if places[dog] == HOME]
    may_start = rank in STARTERS and leg == Leg(leg.dog, victim=leg.victim, target=leg.target)
    if order.deed is MoveKind.START:
        if not may_start:
            raise Muddle("start_only")
        if len(dogs) == 1 and not at_home:
            raise Muddle("already_out")
    if order.deed is MoveKind.START or (may_start and at_home):
        yield Start(dogs[0].seat)
    if order.deed is MoveKind.START or (may_start and len(dogs) == len(at_home)):
        return
    if len(dogs) == len(at_home) > 1:
        raise IllegalOrder(Reason.NO_MARBLE_OUT)
    spelled_out = leg.steps is not None or (order.terse and leg.dog is not None)
    for dog in sorted(dogs, key=places.__getitem__):
        for steps in _lengths(draft, leg, spelled_out):
            runs = [Run(dog.seat, places[dog], steps, barn) for barn in (True, False)]
            if leg.barn is not None or in_barn(places[dog]):
                yield runs[leg.barn is False]
            elif not _is_free(draft, runs[0]):
                yield runs[1]
            else:
                yield from runs[:1] if spelled_out and leg.target is None else runs


def _lengths(draft: Draft, leg: Leg, spelled_out: bool) -> Iterable[int]:
    assert draft.played_as
    if leg.steps is not None:
        return [-leg.steps if leg.back else leg.steps]
    lengths = range(draft.steps_left, 0, -1) if draft.played_as is SEVEN else STEPS[draft.played_as]
    back = False if leg.back is None and (spelled_out or leg.barn is not None) else leg.back
    fitting = [steps for steps in lengths if back in (None, steps < 0)]
    if not fitting:
        raise Muddle("only_four_back")
    return fitting


def _is_free(draft: Draft, run: Run) -> bool:
    try:
        take_part(draft.view.rules, draft.board, draft.seat, run, draft.played_as is SEVEN)
    except IllegalMove:
        return False
    return True
