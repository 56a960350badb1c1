"""A choice with its facts, and what holds of it only beside another.

The cards left count against a choice only if no way to play them does as well as the other can.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from dog_engine.actions import Give, Play
from dog_engine.board import (
    FRESH,
    at_home,
    colour_moved,
    has_marble_on_track,
    in_barn,
    places,
)
from dog_engine.bots.advice import Fact
from dog_engine.bots.advice import HintReason as Why
from dog_engine.bots.gift_facts import GOOD_CARDS, USES, gift_facts
from dog_engine.bots.move_facts import (
    DANGERS,
    Position,
    aim,
    board_facts,
    deeds,
    gist,
    hand_facts,
    mates_on_my_dogs,
    position_of,
    standing,
    swap_to_come,
)
from dog_engine.bots.odds import cards_catching
from dog_engine.bots.outlook import Outlook, ground, outlook, overshoots
from dog_engine.bots.pup import KEEP_VALUE
from dog_engine.cards import JACK, JOKER, SEVEN, STARTERS, STEPS, Card, without
from dog_engine.dogs import Dog
from dog_engine.movegen import can_play, must_fold
from dog_engine.tuple_equality import distinct
from dog_engine.view import SeatView, board_after

WORTH_SAYING = 6  # The weight of a price, or of a difference, that a player should hear of.
WAYS_IN = {Why.PREPARES_WIN, Why.PREPARES_BARN, Why.SWAPS_TO_BARN}
BARN_FACTS = {Why.REACHES_BARN, *WAYS_IN}
ABOUT_WINNING = {Why.LETS_WIN, Why.PREPARES_WIN, Why.KEEPS_WINNING_CARD, Why.WITHHOLDS_WINNING_CARD}
IN_PLAIN_SIGHT = {
    *(Why.CATCHES, Why.SENDS_OWN_HOME, Why.STARTS, Why.REACHES_BARN, Why.LINES_UP, Why.OVERSHOOTS),
    *(Why.SWAP_GAINS, Why.SWAP_SETS_BACK, Why.HELPS_RIVAL, Why.TRADES_PLACES, Why.LOSES_GROUND),
    *(Why.MAKES_ROOM, Why.OPENS_BLOCKADE, Why.STOPS_LAST_DOG, Why.PLAYED_SOONER, Why.PLAYED_LATER),
    *(Why.HELPS_RIVAL_LATER, *USES, *ABOUT_WINNING),
}


@distinct
class Weighed(NamedTuple):
    action: Play | Give
    facts: list[Fact]
    plan: Outlook
    after: Position
    moved: tuple[Dog, ...] = ()  # Of my team.

    def about(self, reasons: Iterable[Why]) -> list[Fact]:
        return [fact for fact in self.facts if fact.reason in reasons]


def weigh(view: SeatView, action: Play | Give) -> Weighed:
    assert view.seat is not None
    seat, before, card = view.seat, position_of(view), action.card
    rest, is_move = without(view.hand, card), isinstance(action, Play) and action.move
    after, trips = (
        before.after(seat, action) if isinstance(action, Play) and is_move else (before, ())
    )
    plan = outlook(view.rules, after.board, seat, rest)
    facts, later = [], list(hand_facts(after, seat, rest, plan))
    if isinstance(action, Give):  # The card that I get may change what the others have to do.
        facts = list(gift_facts(view, seat, card))
        later = [fact for fact in later if fact.weight > 0]
    elif is_move:
        facts = list(deeds(before, seat, action))
        is_idle = sum(fact.weight for fact in facts) <= 0.1
        if rest and card not in rest and card in (Card.FOUR, JACK) and is_idle:
            facts.append(Fact(Why.SHEDS, cards=(card,), weight=1.5))
        facts += [*board_facts(view, seat, action, plan), *aim(view, seat, after, rest)]
        if mates_on_my_dogs(view, seat, after.board):  # Then things will not stand as they do.
            later = [fact for fact in later if fact.reason is not Why.OVERSHOOTS_LATER]
            for way in [fact for fact in later if fact.reason in WAYS_IN]:
                later.append(Fact(Why.MATE_MOVES_FIRST, way.dogs[-1:], weight=-way.weight / 2))
    moved = tuple(trip.dog for trip in trips if trip.dog.seat in view.rules.team(seat))
    return Weighed(action, facts + later, plan, after, moved)


def worth(view: SeatView, card: Card) -> int:
    """What it is worth to me to have a card of this kind in hand."""
    assert view.seat is not None
    rules, board = view.rules, view.board
    if must_fold(rules, board, view.seat, view.hand):
        return 0
    colour = colour_moved(rules, board, view.seat)
    if card in (Card.ACE, Card.KING) and not at_home(board, colour):
        return 0
    if card is JACK and not can_play(rules, board, view.seat, card):
        return 0
    runners = sum(place <= FRESH for place in view.pack[colour])
    if card is SEVEN and runners + (not STARTERS.isdisjoint(view.hand)) < 2:
        return 0
    return KEEP_VALUE[card]


def seen(facts: list[Fact]) -> list[Fact]:
    return [fact for fact in facts if fact.reason in IN_PLAIN_SIGHT]


def beside(view: SeatView, one: Weighed, other: Weighed) -> list[Fact]:
    """The facts of one choice, less those that are no news beside the other, and the contrasts."""
    assert view.seat is not None
    before = {*map(gist, standing(view, view.seat, position_of(view)))}
    is_even = one.plan.housed == other.plan.housed and bool(other.about(BARN_FACTS))
    is_swap = other.about({Why.SWAP_GAINS, Why.SWAP_SETS_BACK, Why.HELPS_RIVAL})
    facts = []
    for fact in one.facts:
        is_shared = gist(fact) in map(gist, other.facts)
        if fact.reason is Why.JAMS_BARN and other.about(WAYS_IN):
            barns = (places(each.plan.end, fact.dogs[0].seat) for each in (one, other))
            is_news = len({frozenset(filter(in_barn, each)) for each in barns}) > 1
        elif gist(fact) in before and fact.dogs[0] not in (*one.moved, *other.moved):
            is_news = not is_shared and fact.reason not in (Why.BLOCKS, Why.BARS_MATE)
        elif fact.reason in (Why.ESCAPES, Why.LEAVES_RIVALS_START):
            is_news = any(each.dogs[0] == fact.dogs[0] for each in other.about(DANGERS))
        elif fact.reason in (Why.OPENS_BLOCKADE, Why.OVERSHOOTS_LATER):
            is_news = fact[:4] not in (each[:4] for each in other.facts)
        elif fact.reason is Why.HELPS_RIVAL_LATER:
            is_news = bool(is_swap or one.about({Why.SWAP_SETS_BACK}))
        else:
            is_news = not (is_even and fact.reason is Why.MATE_MOVES_FIRST)
        if is_even and fact.reason in BARN_FACTS:  # Both get as many in, so neither leads by it.
            fact = fact._replace(weight=WORTH_SAYING / len(one.about(BARN_FACTS)))
        facts += [fact] * is_news
    if other.about({Why.SWAP_GAINS}) and not one.about({Why.SWAP_GAINS, Why.SWAPS_TO_BARN}):
        facts += swap_to_come(one.after, view.seat, without(view.hand, one.action.card))
    elif other.about({Why.SWAP_SETS_BACK}) and JACK in without(view.hand, one.action.card):
        facts.append(Fact(Why.KEEPS_GOOD_CARDS, cards=(JACK,), weight=0.5))
    if isinstance(one.action, Play):
        facts += _of_the_dogs(view, one, other)
    return [
        *dict.fromkeys([*facts, *_of_the_cards(view, one, other), *_shortfalls(view, one, other)])
    ]


def _shortfalls(view: SeatView, one: Weighed, other: Weighed) -> Iterator[Fact]:
    """What the other choice can do with the cards left, and this one cannot in any order."""
    assert view.seat is not None
    plan, rival = one.plan, other.plan
    ways, other_ways = one.about(BARN_FACTS), other.about(BARN_FACTS)
    if not plan.is_exact:
        return
    if other.about({Why.PREPARES_WIN}) and plan.housed < rival.housed:
        yield Fact(Why.MISSES_WIN, weight=1 - WORTH_SAYING)
    elif other_ways and not ways and not one.about({Why.OVERSHOOTS}):
        yield Fact(Why.MISSES_BARN, weight=1 - WORTH_SAYING)
    if isinstance(one.action, Give):
        return
    turns = sum(len(f.cards) for f in ways) - sum(len(f.cards) for f in other_ways)
    if plan.housed == rival.housed and turns > 0:
        yield Fact(Why.TAKES_LONGER, number=turns, weight=-2 * turns)
    behind = rival.steps - max(ground(view.rules, end, view.seat) for end in plan.ends)
    if behind <= 0 or plan.housed != rival.housed:
        return
    is_explained = one.about({Why.LOSES_GROUND, Why.OVERSHOOTS, Why.SENDS_OWN_HOME})
    if plan.least_folded > rival.folded:
        yield Fact(Why.STRANDS, number=plan.least_folded, weight=-min(2 + behind / 2, 14))
    elif not (is_explained or any(overshoots(view.rules, play.move) for play in rival.plays)):
        yield Fact(Why.FALLS_BEHIND, number=behind, weight=-min(behind / 2, WORTH_SAYING - 1))


def _squanders(view: SeatView, one: Weighed, other: Weighed) -> float:
    """How much stronger the card is that one choice uses up."""
    assert view.seat is not None
    spent, kept = one.action.card, other.action.card
    if isinstance(one.action, Give):
        to_mate = view.rules.gift_to(view.seat) in view.rules.team(view.seat)
        if to_mate or one.about({Why.LETS_CHOOSE}):
            return 0
    elif (
        one.about({Why.PREPARES_WIN})
        or other.about({Why.JOKER_CANNOT_FINISH})
        or any(spent in fact.cards for fact in other.about(WAYS_IN))
    ):
        return 0
    elif spent is not JOKER:  # A card that does its own special job is well spent.
        done, others = ({f.reason for f in seen(c.facts) if f.weight > 0} for c in (one, other))
        if not done <= others:
            return 0
    return max(0, worth(view, spent) - worth(view, kept)) * (view.hand.count(spent) == 1)


def _of_the_cards(view: SeatView, one: Weighed, other: Weighed) -> Iterator[Fact]:
    assert view.seat is not None
    spent, kept = one.action.card, other.action.card
    to_mate = view.rules.gift_to(view.seat) in view.rules.team(view.seat)
    if waste := _squanders(view, one, other):
        yield Fact(Why.SPENDS, cards=(spent,), weight=-1 - waste / 2)
    elif _squanders(view, other, one):
        yield Fact(Why.KEEPS_GOOD_CARDS, cards=(kept,), weight=0.5)
    starters = [card for card in view.hand if card in STARTERS]
    if starters == [spent] and other.about({Why.STARTS}) and not one.about({Why.STARTS}):
        yield Fact(Why.WASTES_STARTER, weight=1 - WORTH_SAYING)
    if any(card in GOOD_CARDS - {Card.KING} or worth(view, card) for card in (spent, kept)):
        return
    longer = STEPS[spent][0] - STEPS[kept][0]
    is_small = STEPS[kept][0] <= 6 and view.hand.count(kept) == 1
    fits = any(play.card is kept for play in one.plan.plays) and not one.plan.must_overshoot
    if (
        longer > 0
        and is_small
        and fits
        and not (other.about(BARN_FACTS) or one.about({Why.OVERSHOOTS}))
    ):
        yield Fact(Why.KEEPS_SMALL, cards=(kept,), weight=1.2)
    worse = -longer if to_mate else longer
    is_run = any(
        one.about({use}) and other.about({use}) for use in (Why.LETS_RUN, Why.LETS_OVERSHOOT)
    )
    if worse > 0 and is_run:
        yield Fact(Why.RUNS_LESS if to_mate else Why.RUNS_MORE, number=worse, weight=-worse / 3)


def _of_the_dogs(view: SeatView, one: Weighed, other: Weighed) -> Iterator[Fact]:
    assert view.seat is not None
    rules, before, after = view.rules, position_of(view), one.after
    dangers, other_dangers = ({f.dogs[0]: f for f in c.about(DANGERS)} for c in (one, other))
    for dog in dangers:
        if dog in other_dangers and len(dangers[dog].cards) > len(other_dangers[dog].cards):
            yield Fact(Why.EASIER_PREY, (dog,), weight=-1)
    rivals = [seat for seat in range(rules.seats) if seat not in rules.team(view.seat)]
    for dog in other_dangers:
        place, is_moved = after.place(dog), dog in (*one.moved, *other.moved)
        is_safe = not any(cards_catching(rules, after.board, rival, place) for rival in rivals)
        if is_moved and is_safe and place < FRESH:
            yield Fact(Why.STANDS_SAFE, (dog,), weight=2)
    is_out = _has_dog_out(view, one.action) and not one.about(BARN_FACTS)
    if is_out and not _has_dog_out(view, other.action):
        yield Fact(Why.KEEPS_DOG_OUT, weight=2.5 * WORTH_SAYING)
    for dog in other.moved:
        if before.place(dog) == after.place(dog) == FRESH:
            yield Fact(Why.STAYS_FRESH, (dog,), weight=3)
    if len(one.moved) == len(other.moved) == 1 and all(
        c.about({Why.ADVANCES}) for c in (one, other)
    ):
        dogs = (*one.moved, *other.moved)
        to_go, other_to_go = (before.to_barn(dog, before.place(dog)) for dog in dogs)
        if to_go < other_to_go:
            yield Fact(Why.RUNS_LEADER, dogs, weight=1)


def _has_dog_out(view: SeatView, action: Play | Give) -> bool:
    """Or a card to start one with."""
    assert view.seat is not None
    board, rest = board_after(view, action), without(view.hand, action.card)
    colour = colour_moved(view.rules, board, view.seat)
    can_start = bool(at_home(board, colour)) and not STARTERS.isdisjoint(rest)
    return can_start or has_marble_on_track(board, colour)
