"""Why a move is worth making: the most telling of a few facts, each checked on the position.

A search has no reasons, only scores. So the reason is found afterwards, and says nothing that a
player could not verify by looking at the board and the hand.
"""

from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from dog_engine.actions import Action, Give, Move, Play
from dog_engine.board import (
    FRESH,
    HOME,
    MARBLES,
    Board,
    Place,
    colour_moved,
    field_of,
    has_won,
    in_barn,
    steps_to_start,
)
from dog_engine.bots.pup import is_stuck
from dog_engine.cards import JACK, JOKER, SEVEN, STARTERS, Card, Cards, without
from dog_engine.dogs import Dog, Pack, Trip, each_dog, follow
from dog_engine.movegen import can_play, outcomes
from dog_engine.referee import walk
from dog_engine.tuple_equality import distinct
from dog_engine.variant import Rules
from dog_engine.view import SeatView, legal_actions

REACH = 13  # The longest run of any card.
GOOD_CARDS = frozenset({JOKER, Card.ACE, Card.KING, Card.FOUR, SEVEN, JACK})


class HintReason(StrEnum):
    """Each says which fields of an `Explanation` it fills. A rival is anyone outside my team."""

    MUST_FOLD = "must-fold"  # No card can be played.
    IDLES = "idles"  # No card can be played, and an idle Jack keeps the hand from being folded.
    WINS = "wins"
    ONLY_MOVE = "only-move"
    CATCHES = "catches"  # `dogs`, all rivals', go home.
    REACHES_BARN = "reaches-barn"  # `dogs` get into the barn.
    LINES_UP = "lines-up"  # 4 back leaves `dogs[0]` `number` steps from its barn's first field.
    SWAP_GAINS = "swap-gains"  # My team ends `number` steps nearer its barns; `dogs` are swapped.
    SWAP_SETS_BACK = "swap-sets-back"  # The rival `dogs[0]` ends `number` steps further from its.
    STARTS = "starts"  # `dogs[0]` comes out.
    MAKES_ROOM = "makes-room"  # `dogs[0]` goes deeper into the barn.
    ESCAPES = "escapes"  # `dogs[0]` had `number` rivals within 13 fields behind it, and has none.
    KEEPS_BLOCKADE = "keeps-blockade"  # `dogs[0]` stays fresh, `number` rivals within 13 behind.
    PREPARES_BARN = "prepares-barn"  # Then `cards[0]`, still in hand, gets `dogs[0]` into the barn.
    KEEPS_HAND_PLAYABLE = "keeps-hand-playable"  # Then every card left has a move; not so with all.
    SAVES_CARDS = "saves-cards"  # A plain card is spent, and the good `cards` stay in hand.
    ADVANCES = "advances"  # `dogs[0]` gains ground, and is `number` steps from its barn.
    BEST_OUTLOOK = "best-outlook"  # Nothing stands out; it was weighed best. Also for gifts.

    PARTNER_NEEDS_START = "partner-needs-start"  # The partner has no marble on the track.
    PARTNER_REACHES_BARN = "partner-reaches-barn"  # As things stand, it gets `dogs[0]` in.
    PARTNER_CATCHES = "partner-catches"  # As things stand, it catches the rival `dogs[0]`.
    PARTNER_LINES_UP = "partner-lines-up"  # A 4, and the partner's `dogs[0]` is fresh.
    PARTNER_CAN_USE = "partner-can-use"  # As things stand, the partner can play it and I cannot.
    KEEPS_GOOD_CARDS = "keeps-good-cards"  # A plain card goes, and the good `cards` stay in hand.


@distinct
class Explanation(NamedTuple):
    reason: HintReason
    dogs: tuple[Dog, ...] = ()
    cards: Cards = ()
    number: int = 0


@distinct
class Advice(NamedTuple):
    action: Action
    explanation: Explanation

    @property
    def motive(self) -> Explanation:
        return self.explanation


def explain(view: SeatView, action: Action) -> Explanation:
    """The most telling fact in favour of a legal action."""
    assert view.seat is not None
    if isinstance(action, Give):
        facts = _gift_facts(view, view.seat, action.card)
    elif not isinstance(action, Play):
        return Explanation(HintReason.MUST_FOLD)
    elif not action.move:
        return Explanation(HintReason.IDLES)
    else:
        facts = _play_facts(view, view.seat, action)
    return next(facts, Explanation(HintReason.BEST_OUTLOOK))


motive_for = explain


def _gift_facts(view: SeatView, seat: int, card: Card) -> Iterator[Explanation]:
    if view.rules.gift_to(seat) in view.rules.team(seat):
        yield from _partner_facts(view, seat, card)
    if kept := _good_cards_kept(view.hand, card):
        yield Explanation(HintReason.KEEPS_GOOD_CARDS, cards=kept)


def _partner_facts(view: SeatView, seat: int, card: Card) -> Iterator[Explanation]:
    rules, board, partner = view.rules, view.board, view.rules.gift_to(seat)
    if card in STARTERS and is_stuck(board, partner):
        yield Explanation(HintReason.PARTNER_NEEDS_START)
    trips = list(_possible_trips(rules, board, view.pack, partner, card))
    for trip in trips:
        if _enters_barn(trip):
            yield Explanation(HintReason.PARTNER_REACHES_BARN, (trip.dog,))
    for trip in trips:
        if caught := _rivals_caught(rules, trip):
            yield Explanation(HintReason.PARTNER_CATCHES, caught[:1])
    for trip in trips:
        if card is Card.FOUR and trip.origin == FRESH and trip.steps < 0:
            yield Explanation(HintReason.PARTNER_LINES_UP, (trip.dog,))
    if trips and not can_play(rules, board, seat, card):
        yield Explanation(HintReason.PARTNER_CAN_USE)


def _play_facts(view: SeatView, seat: int, play: Play) -> Iterator[Explanation]:
    rules = view.rules
    board, pack, trips = _played_out(rules, view.board, view.pack, seat, play.card, play.move)
    if has_won(rules, board, seat):
        yield Explanation(HintReason.WINS)
    if len(legal_actions(view)) == 1:
        yield Explanation(HintReason.ONLY_MOVE)
    if caught := tuple(dog for trip in trips for dog in _rivals_caught(rules, trip)):
        yield Explanation(HintReason.CATCHES, caught)
    if safe := tuple(trip.dog for trip in trips if _enters_barn(trip)):
        yield Explanation(HintReason.REACHES_BARN, safe)
    # A 7 may move a dog and then overtake it, which leaves nothing good to say of that dog.
    trips = tuple(trip for trip in trips if pack[trip.dog.seat][trip.dog.number] != HOME)
    yield from _swap_facts(rules, seat, trips) if play.rank is JACK else _trip_facts(rules, trips)
    rest = without(view.hand, play.card)
    for card in dict.fromkeys(rest):
        for trip in _possible_trips(rules, board, pack, seat, card):
            if _enters_barn(trip) and any(trip.dog == moved.dog for moved in trips):
                yield Explanation(HintReason.PREPARES_BARN, (trip.dog,), (card,))
    for dog, origin, target, _, _ in trips:
        chasers = _chasers(rules, view.pack, dog)
        ours_and_exposed = dog.seat in rules.team(seat) and max(origin, target) < FRESH
        if ours_and_exposed and chasers and not _chasers(rules, pack, dog):
            yield Explanation(HintReason.ESCAPES, (dog,), number=chasers)
    for dog, place in each_dog(pack):
        blocks = place == FRESH and dog.seat == colour_moved(rules, view.board, seat)
        if blocks and (chasers := _chasers(rules, pack, dog)):
            yield Explanation(HintReason.KEEPS_BLOCKADE, (dog,), number=chasers)
    if _all_playable(rules, board, seat, rest) and _some_move_strands_a_card(view, seat):
        yield Explanation(HintReason.KEEPS_HAND_PLAYABLE)
    if kept := _good_cards_kept(view.hand, play.card):
        yield Explanation(HintReason.SAVES_CARDS, cards=kept)
    for dog, origin, target, steps, _ in trips:
        if steps > 0 and target < FRESH and _gain(rules, dog, origin, target) > 0:
            yield Explanation(HintReason.ADVANCES, (dog,), number=_to_barn(rules, dog, target))


def _trip_facts(rules: Rules, trips: tuple[Trip, ...]) -> Iterator[Explanation]:
    for dog, origin, target, steps, _ in trips:
        if origin == HOME:
            yield Explanation(HintReason.STARTS, (dog,))
        elif in_barn(origin):
            yield Explanation(HintReason.MAKES_ROOM, (dog,))
        elif steps < 0 and _gain(rules, dog, origin, target) > MARBLES:
            yield Explanation(HintReason.LINES_UP, (dog,), number=_to_barn(rules, dog, target))


def _swap_facts(rules: Rules, seat: int, trips: tuple[Trip, ...]) -> Iterator[Explanation]:
    gains = {trip.dog: _gain(rules, trip.dog, trip.origin, trip.target) for trip in trips}
    ours = sum(gain for dog, gain in gains.items() if dog.seat in rules.team(seat))
    other = trips[1].dog
    if other.seat not in rules.team(seat) and -gains[other] > max(ours, 0):
        yield Explanation(HintReason.SWAP_SETS_BACK, (other,), number=-gains[other])
    if ours > 0:
        yield Explanation(HintReason.SWAP_GAINS, tuple(gains), number=ours)


def _played_out(
    rules: Rules, board: Board, pack: Pack, seat: int, card: Card, move: Move
) -> tuple[Board, Pack, tuple[Trip, ...]]:
    boards = walk(rules, board, seat, Play(card, move))
    return boards[-1], *follow(rules, pack, board, move, boards)


def _possible_trips(
    rules: Rules, board: Board, pack: Pack, seat: int, card: Card
) -> Iterator[Trip]:
    """What a card could do with one dog. Split sevens are too many, and too fine a point."""
    for move in outcomes(rules, board, seat, card).values():
        if len(move) == 1:
            yield _played_out(rules, board, pack, seat, card, move)[2][0]


def _enters_barn(trip: Trip) -> bool:
    return in_barn(trip.target) and not in_barn(trip.origin)


def _rivals_caught(rules: Rules, trip: Trip) -> tuple[Dog, ...]:
    return tuple(dog for dog, _ in trip.caught if dog.seat not in rules.team(trip.dog.seat))


def _to_barn(rules: Rules, dog: Dog, place: Place) -> int:
    return steps_to_start(rules, dog.seat, place) + 1


def _gain(rules: Rules, dog: Dog, origin: Place, target: Place) -> int:
    return _to_barn(rules, dog, origin) - _to_barn(rules, dog, target)


def _chasers(rules: Rules, pack: Pack, dog: Dog) -> int:
    """How many rivals stand within one card's run behind a dog."""
    field = field_of(dog.seat, pack[dog.seat][dog.number])
    rivals = (
        field_of(other.seat, place)
        for other, place in each_dog(pack)
        if other.seat not in rules.team(dog.seat)
    )
    return sum(
        field is not None and behind is not None and (field - behind) % rules.fields <= REACH
        for behind in rivals
    )


def _all_playable(rules: Rules, board: Board, seat: int, hand: Cards) -> bool:
    return all(can_play(rules, board, seat, card) for card in hand)


def _some_move_strands_a_card(view: SeatView, seat: int) -> bool:
    return any(
        not _all_playable(view.rules, after, seat, without(view.hand, card))
        for card in dict.fromkeys(view.hand)
        for after in outcomes(view.rules, view.board, seat, card)
    )


def _good_cards_kept(hand: Cards, spent: Card) -> Cards:
    return () if spent in GOOD_CARDS else tuple(c for c in dict.fromkeys(hand) if c in GOOD_CARDS)
