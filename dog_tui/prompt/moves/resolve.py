"""Finds the legal move that a `MoveSpec` asks for.

Whatever the spec leaves open is filled in every possible way, and the referee checks each. So the
result is legal, a question holds only legal answers, and a refusal has the referee's reason.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from dog_engine.actions import Part, Play, Run, Start, Swap
from dog_engine.board import BARN, FRESH, HOME, colour_moved, has_won, in_barn, steps_to_start
from dog_engine.cards import JACK, JOKER, RANK_THAT_RUNS, RANKS, SEVEN, STARTERS, STEPS, Card
from dog_engine.dogs import Dog, Trip, each_dog
from dog_engine.game import Phase
from dog_engine.illegal_move import IllegalMove, Reason
from dog_engine.movegen import may_idle, may_win_with, must_fold
from dog_engine.referee import take_part, walk, why_stuck
from dog_engine.seven import SEVEN_STEPS, colours_shared
from dog_engine.view import SeatView
from dog_tui.draft.draft import Draft
from dog_tui.prompt.moves.spec import (
    Dogs,
    ForbiddenMove,
    Leg,
    MoveKind,
    MoveSpec,
    ParseError,
    UnclearMove,
)


class ParsedMove(NamedTuple):
    draft: Draft
    guessed: bool = False  # Near to what was typed, but not the same: play it only on a yes.


@lru_cache(maxsize=4)  # Most keys of a sentence leave its move as it was.
def new_move(spec: MoveSpec, view: SeatView) -> ParsedMove:
    """Raises `ParseError`."""
    if view.phase is Phase.GIVE:
        return _gift(spec, view)
    if spec.kind is MoveKind.GIVE:
        raise ForbiddenMove(Reason.GIFT_GONE)
    if spec.kind is MoveKind.FOLD or (spec.card is JACK and not spec.says_how and _may_idle(view)):
        return _passing(spec, view)
    if spec.card is None:
        parsed = _with_any_card(spec, view)
    elif spec.card in view.hand:
        parsed = _with_card(spec, view)
    elif JOKER in view.hand:
        parsed = _with_card(spec._replace(card=JOKER, rank=spec.card), view)._replace(guessed=True)
    else:
        raise ForbiddenMove(Reason.CARD_NOT_HELD)
    return ParsedMove(parsed.draft, parsed.guessed or _moves_unnamed(spec, parsed.draft.trips))


def continued(spec: MoveSpec, draft: Draft) -> ParsedMove:
    """Takes the spec as the answer to the draft's question. Raises like `new_move`."""
    kinds = dict.fromkeys((option.card, option.rank) for option in draft.among or (draft,))
    bases = [
        replace(draft, card=card, rank=rank)
        for card, rank in kinds
        if spec.card in (None, card) and spec.rank in (None, rank)
    ]
    return _best_of(bases, spec)


def _gift(spec: MoveSpec, view: SeatView) -> ParsedMove:
    assert view.seat is not None
    receiver = view.rules.gift_to(view.seat)
    to_receiver = Leg(frozenset(dog for dog, _ in each_dog(view.pack) if dog.seat == receiver))
    misdirected = spec.legs not in ((), (to_receiver,)) or bool(spec.spared)
    if spec.kind not in (None, MoveKind.GIVE) or spec.rank or (misdirected and not spec.kind):
        raise ForbiddenMove(Reason.GIVE_FIRST)
    if spec.card and spec.card not in view.hand:
        raise ForbiddenMove(Reason.CARD_NOT_HELD)
    return ParsedMove(Draft(view, spec.card), guessed=misdirected)


def _may_idle(view: SeatView) -> bool:
    assert view.seat is not None
    return may_idle(view.rules, view.board, view.seat, view.hand)


def _passing(spec: MoveSpec, view: SeatView) -> ParsedMove:
    assert view.seat is not None
    if not must_fold(view.rules, view.board, view.seat, view.hand):
        raise ForbiddenMove(Reason.MUST_PLAY)
    idle = spec.card is JACK and _may_idle(view)
    return ParsedMove(
        Draft(view, JACK if idle else None, passing=True), bool(spec.card) and not idle
    )


def _with_card(spec: MoveSpec, view: SeatView) -> ParsedMove:
    assert spec.card and view.seat is not None
    base = Draft(view, spec.card, spec.rank)
    if spec.says_how:
        return _best_of(_as_ranks(spec, view) if base.played_as is JOKER else [base], spec)
    if not base.is_open:
        reason = why_stuck(view.rules, view.board, view.seat, spec.rank or spec.card)
        raise ForbiddenMove(reason or Reason.JOKER_CANNOT_WIN, stuck=spec.rank or spec.card)
    draft = base.settled()
    return ParsedMove(draft, _misses_the_win(spec, draft))


def _with_any_card(spec: MoveSpec, view: SeatView) -> ParsedMove:
    """No card was named. One that does exactly this is taken; any other is a guess."""
    if not spec.says_how:
        return ParsedMove(Draft(view))
    fitting = _ranks_for(spec)
    exact = fitting != RANKS
    steps = spec.legs[0].steps if spec.legs else None
    part_of_seven = steps is not None and steps < SEVEN_STEPS and not spec.legs[0].back
    tiers = [
        ([Draft(view, card) for card in fitting if card in view.hand], not exact),
        ([Draft(view, SEVEN)] if part_of_seven and SEVEN in view.hand else [], True),
        (_as_ranks(spec, view) if JOKER in view.hand else [], True),
    ]
    refusals: list[ParseError] = []
    for bases, guessed in tiers:
        try:
            if bases:
                parsed = _best_of(bases, spec)
                return ParsedMove(parsed.draft, parsed.guessed or guessed)
        except ParseError as refusal:
            refusals.append(refusal)
    raise refusals[0] if refusals else ForbiddenMove(Reason.CARD_NOT_HELD, wanted=fitting)


def _ranks_for(spec: MoveSpec) -> tuple[Card, ...]:
    if spec.kind:
        return (JACK,) if spec.kind is MoveKind.SWAP else (Card.ACE, Card.KING)
    if len(spec.legs) > 1:
        if sum(leg.steps or 1 for leg in spec.legs) > SEVEN_STEPS:
            raise UnclearMove("one_dog")
        return (SEVEN,)
    (leg,) = spec.legs or (Leg(),)
    if leg.steps is None:
        return (Card.FOUR,) if leg.back else RANKS
    if leg.steps != SEVEN_STEPS and leg.steps not in RANK_THAT_RUNS:
        raise UnclearMove("no_such_steps")
    return (RANK_THAT_RUNS.get(leg.steps, SEVEN),)


def _as_ranks(spec: MoveSpec, view: SeatView) -> list[Draft]:
    ranks = (Card.KING,) if spec.kind is MoveKind.START else _ranks_for(spec)
    return [Draft(view, JOKER, rank) for rank in ranks]


def _best_of(bases: list[Draft], spec: MoveSpec) -> ParsedMove:
    """The one move that fits, or else a question that offers those that do."""
    options: list[Draft] = []
    refusals: list[ParseError] = []
    for base in bases:
        try:
            options += _candidates(base, spec, alone=len(bases) == 1)
        except ParseError as refusal:
            refusals.append(refusal)
    if not options:
        specific = [
            error for error in refusals if getattr(error, "reason", None) != Reason.WRONG_CARD
        ]
        raise (specific or refusals or [UnclearMove("no_answer")])[0]
    options = list({(o.card, o.parts, o.dog, o.among): o for o in options}.values())
    if len(options) == 1:
        draft = options[0].settled()
        other_starts = _moves_unnamed(spec, (t for t in draft.trips if t.origin == HOME))
        return ParsedMove(draft, spec.vague or other_starts or _misses_the_win(spec, draft))
    return ParsedMove(Draft(bases[0].view, _shared_card(options), among=tuple(options)))


def _shared_card(options: list[Draft]) -> Card | None:
    """With no card, a question names each answer's own."""
    kinds = {(option.card, option.rank) for option in options}
    return options[0].card if len(kinds) == 1 and options[0].card is not JOKER else None


def _moves_unnamed(spec: MoveSpec, trips: Iterable[Trip]) -> bool:
    """The rest of a 7 may fall to another dog, and dogs leave the kennel in their own order."""
    named = [leg.dogs for leg in spec.legs if leg.dogs]
    if not named or len(named) < len(spec.legs):
        return False
    return not {trip.dog for trip in trips} <= frozenset().union(*named)


def _misses_the_win(spec: MoveSpec, draft: Draft) -> bool:
    """A joker may not win, so it would run past the barn that the player is surely aiming at."""
    if draft.card is not JOKER or not draft.parts or any(leg.barn is False for leg in spec.legs):
        return False
    *earlier, last = draft.parts
    try:
        if isinstance(last, Run):
            into_barn = Play(JOKER, (*earlier, last._replace(barn=True)))
            walk(draft.view.rules, draft.view.board, draft.seat, into_barn)
    except IllegalMove as illegal:
        return illegal.reason is Reason.JOKER_CANNOT_WIN
    return False


# The moves of one card.


def _candidates(base: Draft, spec: MoveSpec, alone: bool) -> list[Draft]:
    """The drafts that the spec can lead to; at least one. Raises `ParseError`.

    While other cards are candidates too, `alone` is false, and each draft must be one answer in
    a list. Otherwise it may be a further question.
    """
    if base.played_as is JACK:
        if spec.kind not in (None, MoveKind.SWAP) or not all(
            leg.is_only_a_dog for leg in spec.legs
        ):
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
    if not spec.legs and not spec.spared:
        return list(draft.among or (draft,))
    waiting = _with_rest(spec.legs or (Leg(),), draft.steps_left)
    # A dog in the barn goes first, since it can only make room for the others.
    waiting.sort(key=lambda leg: not _is_in_barn(draft, leg.dogs))
    while waiting:
        if not draft.steps_left:
            raise ForbiddenMove(Reason.SEVEN_NOT_SEVEN)
        leg, options = _next_leg(draft, waiting, spec)
        waiting.remove(leg)
        if len(options) == 1:
            draft = options[0]
        elif not alone:
            return options[:1] if leg.is_only_a_dog else options
        else:
            return [_question(draft, leg, options)]
    return [draft]


def _is_in_barn(draft: Draft, dogs: Dogs | None) -> bool:
    return dogs is not None and all(in_barn(draft.pack[seat][number]) for seat, number in dogs)


def _next_leg(draft: Draft, waiting: list[Leg], spec: MoveSpec) -> tuple[Leg, list[Draft]]:
    """Legs may be typed in any order. The next is the first that catches no dog yet to run."""
    refusals: list[ParseError] = []
    for index, leg in enumerate(waiting):
        later = [other.dogs for other in (*waiting[:index], *waiting[index + 1 :])]
        if leg.dogs and leg.dogs in later[:index]:
            continue  # One dog's runs keep their order.
        try:
            options = _legs(draft, leg, spec, last=not later)
        except ParseError as refusal:
            refusals.append(refusal)
            continue
        to_run = {dog for dogs in later if dogs and len(dogs) == 1 for dog in dogs}
        options = [o for o in options if not to_run & _caught(o.trips[-1:])]
        if len(options) > 1:  # The legs after a question are dropped, so each answer must lead on.
            options = [option for option in options if option.is_open]
        if options:
            return leg, options
    raise refusals[0] if refusals else ForbiddenMove(Reason.SEVEN_STUCK)


def _caught(trips: Iterable[Trip]) -> set[Dog]:
    return {catch.dog for trip in trips for catch in trip.caught}


def _sparing(options: list[Draft], spared: Dogs) -> list[Draft]:
    """Raises `UnclearMove` if that leaves none."""

    def spares(option: Draft) -> bool:
        trips = option.settled().trips
        return spared.isdisjoint({trip.dog for trip in trips} | _caught(trips))

    kept = list(filter(spares, options)) if spared else options
    if not kept:
        raise UnclearMove("spared")
    return kept


def _question(draft: Draft, leg: Leg, options: list[Draft]) -> Draft:
    """The draft's own question if only a dog was named, and otherwise the shortlist."""
    dogs = {option.trips[-1].dog for option in options}
    if leg.is_only_a_dog and len(dogs) == 1 and not draft.among:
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
        options = [option for option in options if option.trips[-1].target == leg.target]
    if leg.victims is not None:
        options = [option for option in options if leg.victims & _caught(option.trips[-1:])]
    if not options:
        raise UnclearMove("no_catch" if leg.victims is not None else "no_way_there")
    return _sparing(options, spec.spared)


def passes_barn(draft: Draft, trip: Trip) -> bool:
    """Whether the dog goes on with steps that an empty barn would have room for."""
    to_start = steps_to_start(draft.view.rules, trip.dog.seat, trip.origin)
    return not in_barn(trip.target) and 0 < trip.steps - to_start <= len(BARN)


def _parts(draft: Draft, leg: Leg, spec: MoveSpec) -> Iterator[Part]:
    """Legal or not. The first illegal one explains a refusal, so the likeliest come first."""
    rank = draft.played_as
    assert rank
    dogs = _dogs_named(draft, leg.dogs or (frozenset({draft.dog}) if draft.dog else None))
    places = {dog: draft.pack[dog.seat][dog.number] for dog in dogs}
    at_home = [dog for dog in dogs if places[dog] == HOME]
    may_start = rank in STARTERS and leg == Leg(leg.dogs, victims=leg.victims)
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
    spelled_out = leg.steps is not None or (spec.shorthand and leg.dogs is not None)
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
    first, second = _swapped_dogs(draft, spec)
    colour = colour_moved(draft.view.rules, draft.board, draft.seat)
    own = _dogs_named(draft, first)
    others = [
        (dog.seat, place)
        for dog, place in each_dog(draft.pack)
        if (dog in second if second else dog.seat != colour)
    ]
    mine = [(dog.seat, draft.pack[dog.seat][dog.number]) for dog in own]
    swaps = [Swap(*one, *other) for one in _on_track(mine) for other in _on_track(others)]
    try:
        options = _legal_parts(draft, swaps)
    except ForbiddenMove as refused:
        if refused.reason is Reason.SWAP_OFF_TRACK and len(own) > 1:
            raise ForbiddenMove(Reason.NOBODY_TO_SWAP) from None
        raise
    if alone and not (second or spec.spared or draft.among):
        return [replace(draft, dog=own[0] if len(own) == 1 else None)]
    return _sparing(options, spec.spared)


def _swapped_dogs(draft: Draft, spec: MoveSpec) -> tuple[Dogs | None, Dogs | None]:
    """Mine and the other, in whichever order they were named."""
    colour = colour_moved(draft.view.rules, draft.board, draft.seat)
    named = [leg.dogs for leg in spec.legs if leg.dogs]
    if len(named) > 2:
        raise UnclearMove("two_dogs")
    mine = [dogs for dogs in named if min(dogs).seat == colour]
    others = [dogs for dogs in named if dogs not in mine]
    if len(named) == 2:
        first, second = mine + others
        return first, second
    chosen = frozenset({draft.dog}) if draft.dog else None
    return mine[0] if mine else chosen, others[0] if others else None


def _on_track(marbles: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """Or, so that the referee has something to refuse, the first that is not."""
    return sorted((m for m in marbles if m[1] <= FRESH), key=lambda m: m[1] == FRESH) or marbles[:1]


def _dogs_named(draft: Draft, named: Dogs | None) -> list[Dog]:
    """With none named, those that I move. A dog runs twice in one 7 only if it is named."""
    if named and len(named) == 1:
        return list(named)
    rules, seven = draft.view.rules, draft.played_as is SEVEN
    own = (colour_moved(rules, draft.board, draft.seat),)
    seats = colours_shared(rules, draft.board, draft.seat) if seven else own
    dogs = named or {dog for dog, _ in each_dog(draft.pack) if dog.seat in seats}
    return sorted(dogs - {trip.dog for trip in draft.trips})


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
