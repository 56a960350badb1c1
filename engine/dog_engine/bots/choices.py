"""A choice with its facts, and what holds of it only beside another.

The cards left count against a choice only if no way to play them does as well as the other can.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from dog_engine.actions import Give, Play, Start
from dog_engine.board import (
    FRESH,
    FULL_BARN,
    MARBLES,
    at_home,
    colour_moved,
    has_marble_on_track,
    in_barn,
    places,
    steps_to_start,
)
from dog_engine.bots.advice import Fact
from dog_engine.bots.advice import HintReason as Why
from dog_engine.bots.gift_facts import GOOD_CARDS, USES, gift_facts, worth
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
    where_it_stops,
)
from dog_engine.bots.odds import cards_catching
from dog_engine.bots.outlook import Outlook, ground, housed, outlook, overshoots
from dog_engine.cards import JACK, JOKER, LONGEST_RUN, STARTERS, STEPS, Card, without
from dog_engine.dogs import Dog
from dog_engine.movegen import must_fold
from dog_engine.tuple_equality import distinct
from dog_engine.view import SeatView, board_after

WORTH_SAYING = 6  # The weight of a price, or of a difference, that a player should hear of.
WAYS_IN = {Why.PREPARES_WIN, Why.PREPARES_BARN, Why.SWAPS_TO_BARN}
BARN_FACTS = {Why.REACHES_BARN, *WAYS_IN}
ABOUT_WINNING = {
    Why.LETS_WIN,
    Why.GIFT_WINS,
    Why.PREPARES_WIN,
    Why.KEEPS_WINNING_CARD,
    Why.WITHHOLDS_WINNING_CARD,
}
_FORCED_LATER = (Why.OVERSHOOTS_LATER, Why.SENDS_OWN_LATER)
IN_PLAIN_SIGHT = {
    *(Why.CATCHES, Why.SENDS_OWN_HOME, Why.STARTS, Why.REACHES_BARN, Why.LINES_UP, Why.OVERSHOOTS),
    *(Why.SWAP_GAINS, Why.SWAP_SETS_BACK, Why.HELPS_RIVAL, Why.TRADES_PLACES, Why.LOSES_GROUND),
    *(Why.MAKES_ROOM, Why.OPENS_BLOCKADE, Why.STOPS_LAST_DOG, Why.PLAYED_SOONER, Why.PLAYED_LATER),
    *(Why.HELPS_RIVAL_LATER, Why.SUITS_GIFT, *USES, *ABOUT_WINNING),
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
        colour = colour_moved(view.rules, view.board, seat)
        later = [f for f in later if f.weight > 0 and all(dog.seat == colour for dog in f.dogs)]
        later = [] if mates_on_my_dogs(view, seat, view.board) else later
    elif is_move:
        facts = list(deeds(before, seat, action))
        is_idle = sum(fact.weight for fact in facts) <= 0.1
        has_choice = not must_fold(view.rules, view.board, seat, rest)
        if rest and has_choice and card not in rest and card in (Card.FOUR, JACK) and is_idle:
            facts.append(Fact(Why.SHEDS, cards=(card,), weight=1.5))
        is_first = not has_marble_on_track(view.board, trips[0].dog.seat)
        if is_first and facts[-1].reason is Why.STARTS and not STARTERS.issuperset(rest):
            facts.append(Fact(Why.OPENS_HAND, weight=1))
        facts += [*board_facts(view, seat, action, plan), *aim(view, seat, after, rest)]
        if mates_on_my_dogs(view, seat, after.board):  # Then things will not stand as they do.
            later = [fact for fact in later if fact.reason not in _FORCED_LATER]
            if any(fact.reason in (Why.SUITS_GIFT, Why.GIFT_WINS) for fact in facts):
                later = []
            for way in [f for f in later if f.reason in (*WAYS_IN, Why.PREPARES_LINE_UP)]:
                later.append(Fact(Why.MATE_MOVES_FIRST, way.dogs[-1:], weight=-way.weight / 2))
    moved = tuple(trip.dog for trip in trips if trip.dog.seat in view.rules.team(seat))
    return Weighed(action, facts + later, plan, after, moved)


def seen(facts: list[Fact]) -> list[Fact]:
    return [fact for fact in facts if fact.reason in IN_PLAIN_SIGHT]


def beside(view: SeatView, one: Weighed, other: Weighed) -> list[Fact]:
    """The facts of one choice, less those that are no news beside the other, and the contrasts."""
    assert view.seat is not None
    before = {*map(gist, standing(view, view.seat, position_of(view)))}
    facts = [
        fact._replace(weight=_weight_beside(fact, one, other))
        for fact in one.facts
        if _is_news(view, fact, one, other, gist(fact) in before)
    ]
    swaps_now = isinstance(one.action, Play) and one.action.rank is JACK
    if other.about({Why.SWAP_GAINS}) and not swaps_now and not one.about({Why.SWAPS_TO_BARN}):
        facts += swap_to_come(one.after, view.seat, without(view.hand, one.action.card))
    elif (
        other.about({Why.SWAP_SETS_BACK})
        and not swaps_now
        and JACK in without(view.hand, one.action.card)
    ):
        facts.append(Fact(Why.KEEPS_GOOD_CARDS, cards=(JACK,), weight=0.5))
    if isinstance(one.action, Play):
        facts += _of_the_dogs(view, one, other)
    return [
        *dict.fromkeys([*facts, *_of_the_cards(view, one, other), *_shortfalls(view, one, other)])
    ]


def _is_news(view: SeatView, fact: Fact, one: Weighed, other: Weighed, held_before: bool) -> bool:
    is_shared = gist(fact) in map(gist, other.facts)
    is_unmoved = bool(fact.dogs) and fact.dogs[0] not in (*one.moved, *other.moved)
    match fact.reason:
        case Why.JAMS_BARN if other.about(WAYS_IN):
            return _front_of_barn(one, fact.dogs[0]) < _front_of_barn(other, fact.dogs[0])
        case Why.BARS_MATE if is_unmoved:
            return False
        case _ if held_before and is_unmoved:
            return not is_shared and fact.reason is not Why.BLOCKS
        case Why.DODGES_GIFT:
            return any(each.dogs == fact.dogs for each in other.about({Why.EXPOSED_TO_GIFT}))
        case Why.ESCAPES | Why.LEAVES_RIVALS_START:
            return any(each.dogs[0] == fact.dogs[0] for each in other.about(DANGERS))
        case Why.OPENS_BLOCKADE | Why.OVERSHOOTS_LATER | Why.SENDS_OWN_LATER | Why.SUITS_GIFT:
            return fact[:4] not in (each[:4] for each in other.facts)
        case Why.SHEDS:
            return other.plan.is_exact and not other.plan.folded
        case Why.CHASES:  # While I hold cards, only one that catches counts.
            return len(view.hand) == 1 and not _was_chasing(position_of(view), *fact.dogs)
        case Why.PREPARES_LINE_UP if is_unmoved and not is_shared:
            return fact.cards[0] not in without(view.hand, other.action.card)
        case Why.STAYS_NEAR_START:
            return fact.dogs[0] in other.moved
        case Why.KEEPS_STRONG:
            return other.action.card not in fact.cards or view.hand.count(other.action.card) == 1
        case Why.HELPS_RIVAL_LATER:
            swaps = other.about({Why.SWAP_GAINS, Why.SWAP_SETS_BACK, Why.HELPS_RIVAL})
            return bool(swaps or one.about({Why.SWAP_SETS_BACK}))
    return True


def _weight_beside(fact: Fact, one: Weighed, other: Weighed) -> float:
    """What both choices get done in the round counts for little."""
    is_even = one.plan.housed == other.plan.housed and other.about(BARN_FACTS)
    if is_even and fact.reason in BARN_FACTS:
        return WORTH_SAYING / len(one.about(BARN_FACTS))
    if is_even and fact.reason is Why.MATE_MOVES_FIRST:
        return -1
    if fact.reason is Why.MAKES_ROOM and not other.about({Why.MAKES_ROOM}):
        barn = FULL_BARN[fact.dogs[0].seat]
        return 1 if one.plan.end & barn in (end & barn for end in other.plan.ends) else fact.weight
    return fact.weight


def _front_of_barn(choice: Weighed, dog: Dog) -> int:
    """The first field that is taken in a dog's barn, once the hand is played."""
    return min(filter(in_barn, places(choice.plan.end, dog.seat)), default=0)


def _was_chasing(position: Position, dog: Dog, prey: Dog) -> bool:
    return position.behind(prey).get(dog, LONGEST_RUN + 1) <= LONGEST_RUN


def _shortfalls(view: SeatView, one: Weighed, other: Weighed) -> Iterator[Fact]:
    """What the other choice can do with the cards left, and this one cannot in any order."""
    assert view.seat is not None
    plan, rival = one.plan, other.plan
    ways, other_ways = one.about(BARN_FACTS), other.about(BARN_FACTS)
    if not plan.is_exact:
        return
    gets_none_in = plan.housed == housed(view.rules, view.board, view.seat)
    if other.about({Why.PREPARES_WIN}) and plan.housed < rival.housed:
        yield Fact(Why.MISSES_WIN, weight=1 - WORTH_SAYING)
    elif other_ways and gets_none_in and not one.about({Why.OVERSHOOTS}):
        yield Fact(Why.MISSES_BARN, weight=-min(other_ways[0].weight / 5, WORTH_SAYING - 1))
    if isinstance(one.action, Give):
        return
    turns = sum(len(f.cards) for f in ways) - sum(len(f.cards) for f in other_ways)
    if plan.housed == rival.housed and other_ways and turns > 0:
        yield Fact(Why.TAKES_LONGER, number=turns, weight=-3 * turns)
    behind = rival.steps - max(ground(view.rules, end, view.seat) for end in plan.ends)
    if behind <= 0 or plan.housed != rival.housed:
        return
    is_explained = one.about({Why.LOSES_GROUND, Why.OVERSHOOTS, Why.SENDS_OWN_HOME, *_FORCED_LATER})
    if plan.least_folded > rival.folded:
        yield Fact(Why.STRANDS, number=plan.least_folded, weight=-min(2 + behind / 2, 14))
    elif not is_explained and not any(
        play.rank is JACK or overshoots(view.rules, play.move) for play in rival.plays
    ):
        yield Fact(Why.FALLS_BEHIND, number=behind, weight=-min((behind + 1) / 2, WORTH_SAYING - 1))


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
    if starters == [spent] and not one.about({Why.STARTS}):
        if other.about({Why.STARTS}):
            yield Fact(Why.WASTES_STARTER, weight=1 - WORTH_SAYING)
        elif isinstance(one.action, Play) and _later_starter(other):
            yield Fact(Why.WASTES_STARTER, weight=-2 * WORTH_SAYING)
    if not one.about({Why.STARTS}) and (starter := _later_starter(one)):
        for start in other.about({Why.STARTS}):
            yield Fact(Why.PREPARES_START, cards=(starter,), weight=start.weight - 1)
    if any(card in GOOD_CARDS - {Card.KING} or worth(view, card) for card in (spent, kept)):
        return
    longer = STEPS[spent][0] - STEPS[kept][0]
    is_small = STEPS[kept][0] <= 6 and view.hand.count(kept) == 1
    fits = any(play.card is kept for play in one.plan.plays) and not one.plan.must_overshoot
    fits = fits and _small_card_helps(view, STEPS[spent][0])
    if (
        longer > 2
        and is_small
        and fits
        and not (other.about(BARN_FACTS) or one.about({Why.OVERSHOOTS}))
    ):
        yield Fact(Why.KEEPS_SMALL, cards=(kept,), weight=1.2)
    is_run = any(
        one.about({use}) and other.about({use}) for use in (Why.LETS_RUN, Why.LETS_OVERSHOOT)
    )
    if longer > 0 and is_run and not to_mate:  # Within a team, someone runs each card anyway.
        yield Fact(Why.RUNS_MORE, number=longer, weight=-longer / 3)


def _later_starter(choice: Weighed) -> Card | None:
    starts = (play for play in choice.plan.plays if play.move and isinstance(play.move[0], Start))
    return next((play.card for play in starts), None)


def _small_card_helps(view: SeatView, longer_run: int) -> bool:
    """Whether a dog that I move will soon need an exact card, and the longer one suits none."""
    assert view.seat is not None
    colour = colour_moved(view.rules, view.board, view.seat)
    doors = [steps_to_start(view.rules, colour, at) for at in view.pack[colour] if at < FRESH]
    suits = any(0 < longer_run - door <= MARBLES for door in doors)
    return any(door < 2 * LONGEST_RUN for door in doors) and not suits


def _of_the_dogs(view: SeatView, one: Weighed, other: Weighed) -> Iterator[Fact]:
    assert view.seat is not None
    rules, before, after = view.rules, position_of(view), one.after
    dangers, other_dangers = ({f.dogs[0]: f for f in c.about(DANGERS)} for c in (one, other))
    for dog, danger in dangers.items():
        known = (danger.reason, other_dangers.get(dog, danger).reason)
        is_easier = len(danger.cards) > len(other_dangers.get(dog, danger).cards)
        if is_easier and Why.EXPOSED_TO_GIFT not in known:
            yield Fact(Why.EASIER_PREY, (dog,), weight=danger.weight)
    rivals = [seat for seat in range(rules.seats) if seat not in rules.team(view.seat)]
    for dog in other_dangers:
        place, is_moved = after.place(dog), dog in (*one.moved, *other.moved)
        is_safe = not any(cards_catching(rules, after.board, rival, place) for rival in rivals)
        if is_moved and is_safe and place < FRESH:
            yield Fact(Why.STANDS_SAFE, (dog,), weight=2)
    is_out = _has_dog_out(view, one.action) and not one.about(BARN_FACTS)
    if is_out and not _has_dog_out(view, other.action):
        yield Fact(Why.KEEPS_DOG_OUT, weight=2.5 * WORTH_SAYING)
    is_round_open = any(view.hand_sizes[rival] for rival in rivals)
    for dog in other.moved:
        stays = is_round_open or after.at_end_of(view.seat, one.plan).place(dog) == FRESH
        if before.place(dog) == after.place(dog) == FRESH and stays:
            yield Fact(Why.STAYS_FRESH, (dog,), weight=2.5)
    for near in other.about({Why.NEARS_BARN}):  # The dog may have been that near all along.
        if before.place(near.dogs[0]) == after.place(near.dogs[0]) < FRESH:
            yield from (f for f in where_it_stops(after, near.dogs[0]) if f.reason is near.reason)
    for lap in other.about({Why.OVERSHOOTS}):
        if before.place(lap.dogs[0]) == after.place(lap.dogs[0]) and not one.about(WAYS_IN):
            yield Fact(Why.STAYS_AT_DOOR, lap.dogs, weight=3)


def _has_dog_out(view: SeatView, action: Play | Give) -> bool:
    """Or a card to start one with."""
    assert view.seat is not None
    board, rest = board_after(view, action), without(view.hand, action.card)
    colour = colour_moved(view.rules, board, view.seat)
    can_start = bool(at_home(board, colour)) and not STARTERS.isdisjoint(rest)
    return can_start or has_marble_on_track(board, colour)
