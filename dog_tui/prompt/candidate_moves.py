"""Lists the moves that a typed move could mean with one card, and keeps the legal ones."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from dog_engine.actions import Part, Play, Run, Start, Swap
from dog_engine.board import (
    BARN,
    FRESH,
    HOME,
    colour_moved,
    field_of,
    has_won,
    in_barn,
    steps_to_start,
)
from dog_engine.cards import JACK, SEVEN, STARTERS, STEPS
from dog_engine.dogs import Dog, Trip, each_dog
from dog_engine.illegal_move import IllegalMove, Reason
from dog_engine.movegen import may_win_with
from dog_engine.referee import take_part, walk
from dog_engine.seven import colours_shared
from dog_tui.draft.draft import Draft
from dog_tui.prompt.moves.spec import DogRef, ForbiddenMove, Leg, MoveKind, MoveSpec, UnclearMove


def candidate_drafts(base: Draft, spec: MoveSpec, alone: bool) -> list[Draft]:
    """The drafts that the spec can lead to; at least one. Raises `ForbiddenMove` or `UnclearMove`.

    While other cards are candidates too, `alone` is false, and each draft must be one answer in
    a list. Otherwise it may be a further question.
    """
    if base.played_as is JACK:
        if spec.kind not in (None, MoveKind.SWAP) or any(leg != Leg(leg.dog) for leg in spec.legs):
            raise ForbiddenMove(Reason.WRONG_CARD)
        return _swaps(base, spec, alone)
    if spec.kind is MoveKind.SWAP or (spec.kind and base.played_as not in STARTERS):
        raise ForbiddenMove(Reason.WRONG_CARD)
    if base.played_as is SEVEN:
        return _shares(base, spec, alone)
    if len(spec.legs) > 1:
        raise UnclearMove("one_dog")
    return _legs(base, spec.legs[0] if spec.legs else Leg(), spec)


def _shares(draft: Draft, spec: MoveSpec, alone: bool) -> list[Draft]:
    """A 7, leg by leg, as far as the first that leaves a question."""
    if not spec.legs:
        return list(draft.among or (draft,))
    legs = _with_rest(spec.legs, draft.steps_left)
    for index, leg in enumerate(legs):
        if not draft.steps_left:
            raise ForbiddenMove(Reason.SEVEN_NOT_SEVEN)
        options = _legs(draft, leg, spec, last=index == len(legs) - 1)
        if len(options) > 1:  # The legs after a question are dropped, so each answer must lead on.
            options = [option for option in options if option.is_open]
        if not options:
            raise ForbiddenMove(Reason.SEVEN_STUCK)
        if len(options) == 1:
            draft = options[0]
        elif not alone:
            return options[:1] if leg == Leg(leg.dog) else options
        else:
            return [_question(draft, leg, options)]
    return [draft]


def _question(draft: Draft, leg: Leg, options: list[Draft]) -> Draft:
    """The draft's own question if only a dog was named, and otherwise the shortlist."""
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
        raise ForbiddenMove(Reason.SEVEN_NOT_SEVEN)
    if len(lacking) == 1 and (len(legs) > 1 or lacking[0].rest):
        return [leg._replace(steps=leg.steps or rest) for leg in legs]
    return list(legs)


def _legs(draft: Draft, leg: Leg, spec: MoveSpec, last: bool = True) -> list[Draft]:
    options = _legal_parts(draft, _parts(draft, leg, spec), last)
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
        raise UnclearMove("no_catch" if leg.victim is not None else "no_way_there")
    return options


def passes_barn(draft: Draft, trip: Trip) -> bool:
    """Whether the dog goes on with steps that an empty barn would have room for."""
    to_start = steps_to_start(draft.view.rules, trip.dog.seat, trip.origin)
    return not in_barn(trip.target) and 0 < trip.steps - to_start <= len(BARN)


def _lands_on(draft: Draft, target: int) -> bool:
    trip = draft.trips[-1]
    return target in (trip.target, field_of(trip.dog.seat, trip.target))


def _parts(draft: Draft, leg: Leg, spec: MoveSpec) -> Iterator[Part]:
    """Legal or not. The first illegal one explains a refusal, so the likeliest come first."""
    rank = draft.played_as
    assert rank
    dogs = _dogs_named(draft, leg.dog or (draft.dog and DogRef(*draft.dog)))
    places = {dog: draft.pack[dog.seat][dog.number] for dog in dogs}
    at_home = [dog for dog in dogs if places[dog] == HOME]
    may_start = rank in STARTERS and leg == Leg(leg.dog, victim=leg.victim, target=leg.target)
    if spec.kind is MoveKind.START:
        if not may_start:
            raise UnclearMove("start_only")
        if len(dogs) == 1 and not at_home:
            raise UnclearMove("already_out")
    if spec.kind is MoveKind.START or (may_start and at_home):
        yield Start(dogs[0].seat)
    if spec.kind is MoveKind.START or (may_start and len(dogs) == len(at_home)):
        return
    if len(dogs) == len(at_home) > 1:
        raise ForbiddenMove(Reason.NO_MARBLE_OUT)
    spelled_out = leg.steps is not None or (spec.shorthand and leg.dog is not None)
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
        raise UnclearMove("only_four_back")
    return fitting


def _is_free(draft: Draft, run: Run) -> bool:
    try:
        take_part(draft.view.rules, draft.board, draft.seat, run, draft.played_as is SEVEN)
    except IllegalMove:
        return False
    return True


def _swaps(draft: Draft, spec: MoveSpec, alone: bool) -> list[Draft]:
    named = _swapped_dogs(draft, spec)
    colour = colour_moved(draft.view.rules, draft.board, draft.seat)
    own = _dogs_named(draft, named[0] if named else None)
    wanted = named[1] if len(named) > 1 else DogRef()
    if wanted.seat is None and wanted.number is not None and not draft.dog:
        wanted = DogRef(colour, wanted.number)
    others = [
        (dog.seat, place)
        for dog, place in each_dog(draft.pack)
        if wanted.fits(dog) and (dog.seat != colour or wanted.seat == colour)
    ]
    mine = [(dog.seat, draft.pack[dog.seat][dog.number]) for dog in own]
    swaps = [Swap(*one, *other) for one in _on_track(mine) for other in _on_track(others)]
    try:
        options = _legal_parts(draft, swaps)
    except ForbiddenMove as refused:
        if refused.reason is Reason.SWAP_OFF_TRACK and len(own) > 1:
            raise ForbiddenMove(Reason.NOBODY_TO_SWAP) from None
        raise
    if alone and wanted == DogRef() and not draft.among:
        return [replace(draft, dog=own[0] if len(own) == 1 else None)]
    return options


def _swapped_dogs(draft: Draft, spec: MoveSpec) -> list[DogRef]:
    """The dogs named, mine first. In shorthand it stands there already."""
    colour = colour_moved(draft.view.rules, draft.board, draft.seat)
    named = [leg.dog for leg in spec.legs if leg.dog]
    if len(named) > 2:
        raise UnclearMove("two_dogs")
    if draft.dog and len(named) == 1 and named[0].seat != colour:
        named = [DogRef(*draft.dog), *named]
    if not spec.shorthand:
        named.sort(key=lambda ref: ref.seat not in (None, colour))
    if len(named) == 1 and named[0].seat not in (None, colour):
        named.insert(0, DogRef())
    return named


def _on_track(marbles: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """Or, so that the referee has something to refuse, the first that is not."""
    return sorted((m for m in marbles if m[1] <= FRESH), key=lambda m: m[1] == FRESH) or marbles[:1]


def _dogs_named(draft: Draft, ref: DogRef | None) -> list[Dog]:
    """A bare letter is a dog of the colour that I move."""
    rules, ref = draft.view.rules, ref or DogRef()
    seats: tuple[int, ...] = (colour_moved(rules, draft.board, draft.seat),)
    if ref.seat is not None:
        seats = (ref.seat,)
    elif ref.number is None and draft.played_as is SEVEN:
        seats = colours_shared(rules, draft.board, draft.seat)
    # A dog runs twice in one 7 only if it is named.
    rested = {trip.dog for trip in draft.trips if ref.number is None}
    dogs = [dog for dog, _ in each_dog(draft.pack) if dog.seat in seats and ref.fits(dog)]
    return [dog for dog in dogs if dog not in rested]


def _legal_parts(draft: Draft, parts: Iterable[Part], last: bool = True) -> list[Draft]:
    """The parts that are legal, each added to the draft. With none, the first refusal is raised."""
    assert draft.card
    options, refusals = [], []
    for part in parts:
        option = Draft(draft.view, draft.card, draft.rank, (*draft.parts, part))
        try:
            _check(draft, option, last)
        except IllegalMove as illegal:
            refusals.append(ForbiddenMove(illegal.reason, Play(draft.card, option.parts)))
            continue
        if not draft.among or option in draft.among:
            options.append(option)
    if not options:
        raise refusals[0] if refusals else UnclearMove("no_answer")
    return options


def _check(draft: Draft, option: Draft, last: bool) -> None:
    """Raises `IllegalMove`. While more legs of a 7 follow, it is for them to complete it."""
    assert option.card and option.played_as
    rules, seat, part = draft.view.rules, draft.seat, option.parts[-1]
    if option.played_as is not SEVEN:
        board = walk(rules, draft.board, seat, Play(option.played_as, option.parts))[-1]
    elif isinstance(part, Run) and part.steps > 0:
        board = take_part(rules, draft.board, seat, part, of_seven=True)
    else:
        raise IllegalMove(Reason.WRONG_CARD)
    if has_won(rules, board, seat) and not may_win_with(rules, option.card):
        raise IllegalMove(Reason.JOKER_CANNOT_WIN)
    if last and not option.is_open:
        raise IllegalMove(Reason.SEVEN_STUCK)
