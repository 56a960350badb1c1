"""Why a move is worth making: the weightiest of a few facts, each checked on the position.

A search has no reasons, only scores. So the reason is found afterwards, and says nothing that a
player could not verify by looking at the board and the hand.
"""

from collections.abc import Iterator

from dog_engine.actions import Action, Fold, Give, Play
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
from dog_engine.bots.advice import Explanation, HintReason
from dog_engine.bots.endgame import plays_alone, plays_before, winning_cards, winning_line
from dog_engine.bots.pup import is_stuck
from dog_engine.cards import JACK, JOKER, SEVEN, STARTERS, Card, Cards, without
from dog_engine.dogs import Dog, Pack, Trip, each_dog, follow
from dog_engine.movegen import can_play, must_fold, outcomes
from dog_engine.referee import walk
from dog_engine.variant import Rules
from dog_engine.view import SeatView, legal_actions

REACH = 13  # The longest run of any card.
GOOD_CARDS = frozenset({JOKER, Card.ACE, Card.KING, Card.FOUR, SEVEN, JACK})


def explain(view: SeatView, action: Action) -> Explanation:
    """The main fact in favour of a legal action."""
    if isinstance(action, Fold):
        return Explanation(HintReason.MUST_FOLD)
    if isinstance(action, Play) and not action.move:
        return Explanation(HintReason.IDLES)
    fact = next(facts_for(view, action), Explanation(HintReason.BEST_OUTLOOK))
    return with_caveat(view, action, fact)


def facts_for(view: SeatView, action: Play | Give) -> Iterator[Explanation]:
    """Every fact in favour of a gift or a move, the weightiest first."""
    assert view.seat is not None
    if isinstance(action, Give):
        return _gift_facts(view, view.seat, action.card)
    return _play_facts(view, view.seat, action)


def with_caveat(view: SeatView, action: Play | Give, fact: Explanation) -> Explanation:
    """Adds a warning to a gift after which I may have to fold."""
    assert view.seat is not None
    if isinstance(action, Give) and _is_only_playable_card(view, view.seat, action.card):
        return fact._replace(caveat=HintReason.GAMBLE)
    return fact


def _is_only_playable_card(view: SeatView, seat: int, card: Card) -> bool:
    rules, board, rest = view.rules, view.board, without(view.hand, card)
    return can_play(rules, board, seat, card) and must_fold(rules, board, seat, rest)


def _gift_facts(view: SeatView, seat: int, card: Card) -> Iterator[Explanation]:
    rules, receiver, rest = view.rules, view.rules.gift_to(seat), without(view.hand, card)
    to_mate, i_am_first = receiver in rules.team(seat), plays_before(view, receiver)
    my_winners = tuple(each for each in winning_cards(view, seat) if each in rest)
    their_winners = winning_cards(view, receiver)
    if to_mate and card in their_winners and not i_am_first:
        yield Explanation(HintReason.GIVES_WINNING_CARD)
    if my_winners and (i_am_first or not to_mate):
        yield Explanation(HintReason.KEEPS_WINNING_CARD, cards=my_winners[:1])
    if to_mate:
        yield from _partner_facts(view, seat, card)
    elif their_winners and card not in their_winners:
        yield Explanation(HintReason.WITHHOLDS_WINNING_CARD, cards=their_winners[:1])
    if not to_mate and not can_play(rules, view.board, receiver, card):
        yield Explanation(HintReason.RIVAL_CANNOT_USE)
    if kept := _good_cards_kept(view.hand, card):
        yield Explanation(HintReason.KEEPS_GOOD_CARDS, cards=kept)


def _partner_facts(view: SeatView, seat: int, card: Card) -> Iterator[Explanation]:
    rules, board, partner = view.rules, view.board, view.rules.gift_to(seat)
    if card in STARTERS and is_stuck(board, partner):
        both = is_stuck(board, seat) and STARTERS.isdisjoint(without(view.hand, card))
        yield Explanation(HintReason.BOTH_NEED_START if both else HintReason.PARTNER_NEEDS_START)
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
    board, pack, trips = played_out(rules, view.board, view.pack, seat, play)
    if has_won(rules, board, seat):
        yield Explanation(HintReason.WINS)
    rest = without(view.hand, play.card)
    if plays_alone(view) and (line := winning_line(rules, board, seat, rest)):
        cards = tuple(later.card for later in line)
        yield Explanation(HintReason.FORCES_WIN, cards=cards, number=len(cards))
    if len(legal_actions(view)) == 1:
        yield Explanation(HintReason.ONLY_MOVE)
    if caught := tuple(dog for trip in trips for dog in _rivals_caught(rules, trip)):
        yield Explanation(HintReason.CATCHES, caught)
    if safe := tuple(trip.dog for trip in trips if _enters_barn(trip)):
        yield Explanation(HintReason.REACHES_BARN, safe)
    # A 7 may move a dog and then overtake it, which leaves nothing good to say of that dog.
    trips = tuple(trip for trip in trips if pack[trip.dog.seat][trip.dog.number] != HOME)
    yield from _swap_facts(rules, seat, trips) if play.rank is JACK else _trip_facts(rules, trips)
    for card in dict.fromkeys(rest):
        for trip in _possible_trips(rules, board, pack, seat, card):
            if _enters_barn(trip) and any(trip.dog == moved.dog for moved in trips):
                yield Explanation(HintReason.PREPARES_BARN, (trip.dog,), (card,))
    for dog, origin, target, _, _ in trips:
        behind = chasers(rules, view.pack, dog)
        ours_and_exposed = dog.seat in rules.team(seat) and max(origin, target) < FRESH
        if ours_and_exposed and behind and not chasers(rules, pack, dog):
            yield Explanation(HintReason.ESCAPES, (dog,), number=behind)
    for dog, place in each_dog(pack):
        blocks = place == FRESH and dog.seat == colour_moved(rules, view.board, seat)
        if blocks and (behind := chasers(rules, pack, dog)):
            yield Explanation(HintReason.KEEPS_BLOCKADE, (dog,), number=behind)
    if _all_playable(rules, board, seat, rest) and _some_move_strands_a_card(view, seat):
        yield Explanation(HintReason.KEEPS_HAND_PLAYABLE)
    if kept := _good_cards_kept(view.hand, play.card):
        yield Explanation(HintReason.SAVES_CARDS, cards=kept)
    for dog, origin, target, steps, _ in trips:
        if steps > 0 and target < FRESH and _gain(rules, dog, origin, target) > 0:
            yield Explanation(HintReason.ADVANCES, (dog,), number=steps_to_barn(rules, dog, target))


def _trip_facts(rules: Rules, trips: tuple[Trip, ...]) -> Iterator[Explanation]:
    for dog, origin, target, steps, _ in trips:
        if origin == HOME:
            yield Explanation(HintReason.STARTS, (dog,))
        elif in_barn(origin):
            yield Explanation(HintReason.MAKES_ROOM, (dog,))
        elif steps < 0 and _gain(rules, dog, origin, target) > MARBLES:
            yield Explanation(HintReason.LINES_UP, (dog,), number=steps_to_barn(rules, dog, target))


def _swap_facts(rules: Rules, seat: int, trips: tuple[Trip, ...]) -> Iterator[Explanation]:
    gains = {trip.dog: _gain(rules, trip.dog, trip.origin, trip.target) for trip in trips}
    ours = sum(gain for dog, gain in gains.items() if dog.seat in rules.team(seat))
    other = trips[1].dog
    if other.seat not in rules.team(seat) and -gains[other] > max(ours, 0):
        yield Explanation(HintReason.SWAP_SETS_BACK, (other,), number=-gains[other])
    if ours > 0:
        yield Explanation(HintReason.SWAP_GAINS, tuple(gains), number=ours)


def played_out(
    rules: Rules, board: Board, pack: Pack, seat: int, play: Play
) -> tuple[Board, Pack, tuple[Trip, ...]]:
    """The board and the pack after a move, and its trips."""
    boards = walk(rules, board, seat, play)
    return boards[-1], *follow(rules, pack, board, play.move, boards)


def _possible_trips(
    rules: Rules, board: Board, pack: Pack, seat: int, card: Card
) -> Iterator[Trip]:
    """What a card could do with one dog. Split sevens are too many, and too fine a point."""
    for move in outcomes(rules, board, seat, card).values():
        if len(move) == 1:
            yield played_out(rules, board, pack, seat, Play(card, move))[2][0]


def _enters_barn(trip: Trip) -> bool:
    return in_barn(trip.target) and not in_barn(trip.origin)


def _rivals_caught(rules: Rules, trip: Trip) -> tuple[Dog, ...]:
    return tuple(dog for dog, _ in trip.caught if dog.seat not in rules.team(trip.dog.seat))


def steps_to_barn(rules: Rules, dog: Dog, place: Place) -> int:
    return steps_to_start(rules, dog.seat, place) + 1


def _gain(rules: Rules, dog: Dog, origin: Place, target: Place) -> int:
    return steps_to_barn(rules, dog, origin) - steps_to_barn(rules, dog, target)


def chasers(rules: Rules, pack: Pack, dog: Dog) -> int:
    """How many rivals stand within one card's run behind a dog."""
    field = field_of(dog.seat, pack[dog.seat][dog.number])
    rivals = (
        field_of(other.seat, place)
        for other, place in each_dog(pack)
        if other.seat not in rules.team(dog.seat)
    )
    return sum(
        field is not None and rival is not None and (field - rival) % rules.fields <= REACH
        for rival in rivals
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
