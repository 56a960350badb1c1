"""Why one move is better than the one that was played: a fact that is true of it alone."""

from collections.abc import Iterator
from functools import cache
from itertools import chain
from typing import NamedTuple

from dog_engine.actions import Give, Play
from dog_engine.board import BARN, FRESH, HOME, Board, Place, colour_moved, has_won, in_barn, places
from dog_engine.bots.advice import Explanation, HintReason
from dog_engine.bots.hint_reasons import (
    GOOD_CARDS,
    REACH,
    chasers,
    facts_for,
    played_out,
    steps_to_barn,
    with_caveat,
)
from dog_engine.cards import JOKER, SEVEN, STEPS, Card, Cards, without
from dog_engine.dogs import Dog, Pack, each_dog
from dog_engine.game import Phase
from dog_engine.movegen import can_play, may_win_with
from dog_engine.routes import run_routes
from dog_engine.seven import SEVEN_STEPS
from dog_engine.tuple_equality import distinct
from dog_engine.variant import Rules
from dog_engine.view import SeatView

# These hold for most moves. `_differences` says what they come to between two.
_COMMONPLACE = {HintReason.SAVES_CARDS, HintReason.KEEPS_GOOD_CARDS, HintReason.ADVANCES}


@distinct
class Outcome(NamedTuple):
    """What an action spends, and what it leaves."""

    card: Card
    hand: Cards
    board: Board
    pack: Pack


def explain_difference(
    view: SeatView, better: Play | Give, played: Play | Give, loss: float
) -> Explanation:
    """The main fact in favour of `better` that does not hold for `played`.

    Failing one, it gives the loss in the chance of winning that the playouts found.
    """
    assert view.seat is not None
    good, bad = _outcome(view, view.seat, better), _outcome(view, view.seat, played)
    shared = list(facts_for(view, played))
    facts = (_unshared(view, view.seat, fact, shared, bad) for fact in facts_for(view, better))
    found = chain(
        _spared(view, view.seat, good, bad),
        filter(None, facts),
        _differences(view, view.seat, good, bad),
    )
    measured = Explanation(HintReason.PLAYS_OUT_BETTER, number=max(1, round(100 * loss)))
    return with_caveat(view, better, next(found, measured))


def _outcome(view: SeatView, seat: int, action: Play | Give) -> Outcome:
    board, pack = view.board, view.pack
    if isinstance(action, Play):
        board, pack, _ = played_out(view.rules, board, pack, seat, action)
    return Outcome(action.card, without(view.hand, action.card), board, pack)


def _unshared(
    view: SeatView, seat: int, fact: Explanation, shared: list[Explanation], bad: Outcome
) -> Explanation | None:
    """As much of a fact as the worse move cannot claim too."""
    alike = [other for other in shared if other.reason is fact.reason]
    match fact.reason:
        case HintReason.CATCHES | HintReason.REACHES_BARN:
            dogs = tuple(dog for dog in fact.dogs if all(dog not in each.dogs for each in alike))
            return fact._replace(dogs=dogs) if dogs else None
        case HintReason.SWAP_GAINS | HintReason.SWAP_SETS_BACK:
            also_true = any(other.number >= fact.number for other in alike)
        case HintReason.ESCAPES:
            also_true = not chasers(view.rules, bad.pack, fact.dogs[0])
        case HintReason.PREPARES_BARN:
            also_true = bool(alike) or fact.dogs[0] in _bound_for_barn(view.rules, seat, bad)
        case _:
            also_true = bool(alike) or fact.reason in _COMMONPLACE
    return None if also_true else fact


def _spared(view: SeatView, seat: int, good: Outcome, bad: Outcome) -> Iterator[Explanation]:
    """Sending an own dog home is what a player most needs to hear of, short of a win."""
    if has_won(view.rules, good.board, seat):
        return
    team = view.rules.team(seat)
    were_out = [dog for dog, place in each_dog(view.pack) if dog.seat in team and place != HOME]
    if spared := tuple(dog for dog in were_out if _place(bad, dog) == HOME != _place(good, dog)):
        yield Explanation(HintReason.SPARES_OWN, spared)


def _differences(view: SeatView, seat: int, good: Outcome, bad: Outcome) -> Iterator[Explanation]:
    rules = view.rules
    ours = [dog for dog, _ in each_dog(view.pack) if dog.seat in rules.team(seat)]
    bound, otherwise = _bound_for_barn(rules, seat, good), _bound_for_barn(rules, seat, bad)
    if len(bound) > len(otherwise):
        dog = next(dog for dog in bound if dog not in otherwise)
        yield Explanation(HintReason.KEEPS_WAY_TO_BARN, (dog,))
    if (more := _playable(rules, seat, good) - _playable(rules, seat, bad)) > 0:
        yield Explanation(HintReason.MORE_CARDS_PLAYABLE, number=more)
    exposed, exposed_otherwise = _exposed(rules, good, ours), _exposed(rules, bad, ours)
    if len(exposed) < len(exposed_otherwise):
        safe = tuple(dog for dog in exposed_otherwise if dog not in exposed)
        yield Explanation(HintReason.STAYS_OUT_OF_REACH, safe[:1])
    if bad.card in GOOD_CARDS and good.card not in GOOD_CARDS:
        yield Explanation(HintReason.KEEPS_CARD, cards=(bad.card,))
    if (ahead := _steps_left(rules, bad, ours) - _steps_left(rules, good, ours)) > 0:
        yield Explanation(HintReason.GAINS_MORE, number=ahead)
    for dog in ours:
        if _stops_short(bad, dog) and not in_barn(_place(good, dog)):
            yield Explanation(HintReason.KEEPS_BARN_OPEN, (dog,))
    if len(near := _near_barn(rules, good, ours)) > len(far := _near_barn(rules, bad, ours)):
        yield Explanation(HintReason.COMES_WITHIN_REACH, (min(near - far),))
    if view.phase is Phase.GIVE and good.card in good.hand and bad.card not in bad.hand:
        yield Explanation(HintReason.KEEPS_TWIN, cards=(good.card,))


def _stops_short(outcome: Outcome, dog: Dog) -> bool:
    """Whether a dog is in the barn with a free field ahead of it."""
    place = _place(outcome, dog)
    return in_barn(place) and place != BARN[-1] and place + 1 not in outcome.pack[dog.seat]


def _near_barn(rules: Rules, outcome: Outcome, dogs: list[Dog]) -> set[Dog]:
    """The dogs that are in the barn, or within one card's run of it."""
    return {
        dog
        for dog in dogs
        if in_barn(place := _place(outcome, dog))
        or (place < FRESH and steps_to_barn(rules, dog, place) <= REACH)
    }


def _place(outcome: Outcome, dog: Dog) -> Place:
    return outcome.pack[dog.seat][dog.number]


def _playable(rules: Rules, seat: int, outcome: Outcome) -> int:
    return sum(can_play(rules, outcome.board, seat, card) for card in outcome.hand)


def _exposed(rules: Rules, outcome: Outcome, dogs: list[Dog]) -> list[Dog]:
    """The dogs that can be caught and have a rival within one card's run behind them."""
    return [
        dog for dog in dogs if _place(outcome, dog) < FRESH and chasers(rules, outcome.pack, dog)
    ]


def _steps_left(rules: Rules, outcome: Outcome, dogs: list[Dog]) -> int:
    """The steps that the dogs would need to reach the back of their barns."""

    def steps(dog: Dog, place: Place) -> int:
        if in_barn(place):
            return BARN[-1] - place
        return steps_to_barn(rules, dog, FRESH if place == HOME else place) + len(BARN) - 1

    return sum(steps(dog, _place(outcome, dog)) for dog in dogs)


def _bound_for_barn(rules: Rules, seat: int, outcome: Outcome) -> list[Dog]:
    """The team's dogs that are in the barn, or that runs with the cards left could bring in."""
    colour = colour_moved(rules, outcome.board, seat)

    @cache
    def gets_in(board: Board, place: Place, hand: Cards) -> bool:
        for card in dict.fromkeys(hand):
            lengths = STEPS[card] + ((SEVEN_STEPS,) if card in (SEVEN, JOKER) else ())
            for route in run_routes(rules.fields, colour, place, lengths):
                after = board & route.spares | route.lands
                if board & route.barred_by or (
                    has_won(rules, after, seat) and not may_win_with(rules, card)
                ):
                    continue
                (target,) = places(route.lands, colour)
                if in_barn(target) or gets_in(after, target, without(hand, card)):
                    return True
        return False

    return [
        dog
        for dog, place in each_dog(outcome.pack)
        if dog.seat in rules.team(seat) and place != HOME
        if in_barn(place) or (dog.seat == colour and gets_in(outcome.board, place, outcome.hand))
    ]
