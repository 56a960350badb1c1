"""What can truly be said for and against a move: what it does, and the board and hand it leaves.

A player could check each fact by looking. The weights are rules of thumb that rank facts, and no
bot plays by them.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import reduce
from typing import NamedTuple

from dog_engine.actions import Play, Run
from dog_engine.board import (
    BARN,
    FRESH,
    HOME,
    MARBLES,
    Board,
    Place,
    bit,
    colour_moved,
    field_of,
    has_marble_on_track,
    has_won,
    in_barn,
    start_field,
    steps_to_start,
)
from dog_engine.bots.advice import Fact
from dog_engine.bots.advice import HintReason as Why
from dog_engine.bots.odds import Odds, cards_catching
from dog_engine.bots.outlook import Outlook, outlook, overshoots, shortest_way_in
from dog_engine.bots.threats import cards_moving
from dog_engine.cards import JACK, JOKER, LONGEST_RUN, STEPS, Card, Cards, in_order
from dog_engine.dogs import Dog, Pack, Trip, each_dog, follow
from dog_engine.game import Phase
from dog_engine.movegen import outcomes
from dog_engine.referee import walk
from dog_engine.seven import SEVEN_STEPS
from dog_engine.tuple_equality import distinct
from dog_engine.variant import HouseRule, Rules
from dog_engine.view import SeatView

_START_CARD = 20  # What it costs to be sent home, beside the steps.
DANGERS = (Why.EXPOSED, Why.EXPOSED_TO_FOUR, Why.EXPOSED_TO_GIFT, Why.ON_RIVALS_START)


@distinct
class Position(NamedTuple):
    rules: Rules
    board: Board
    pack: Pack

    def after(self, seat: int, play: Play) -> tuple["Position", tuple[Trip, ...]]:
        boards = walk(self.rules, self.board, seat, play)
        pack, trips = follow(self.rules, self.pack, self.board, play.move, boards)
        return Position(self.rules, boards[-1], pack), trips

    def at_end_of(self, seat: int, plan: Outlook) -> "Position":
        return reduce(lambda position, play: position.after(seat, play)[0], plan.plays, self)

    def place(self, dog: Dog) -> Place:
        return self.pack[dog.seat][dog.number]

    def to_barn(self, dog: Dog, place: Place) -> int:
        return steps_to_start(self.rules, dog.seat, place) + 1

    def covered(self, dog: Dog, place: Place) -> int:
        """The steps that a dog on the track would lose with its place."""
        return self.rules.fields - steps_to_start(self.rules, dog.seat, place)

    def gain(self, trip: Trip) -> int:
        return self.to_barn(trip.dog, trip.origin) - self.to_barn(trip.dog, trip.target)

    def behind(self, dog: Dog) -> dict[Dog, int]:
        """How far every other dog on the track is behind one that is on it too."""
        field = field_of(dog.seat, self.place(dog))
        assert field is not None
        return {
            other: (field - at) % self.rules.fields
            for other, place in each_dog(self.pack)
            if other != dog and (at := field_of(other.seat, place)) is not None
        }


def position_of(view: SeatView) -> Position:
    return Position(view.rules, view.board, view.pack)


# What a move does.


def deeds(before: Position, seat: int, play: Play) -> Iterator[Fact]:
    after, trips = before.after(seat, play)
    team = before.rules.team(seat)
    caught = [catch for trip in trips for catch in trip.caught]
    for reason, sign in ((Why.CATCHES, 1), (Why.SENDS_OWN_HOME, -1)):
        if victims := [each for each in caught if (each.dog.seat in team) == (sign < 0)]:
            lost = sum(before.covered(*each) for each in victims)
            weight = (_START_CARD * len(victims) + lost) * (0.7 if sign > 0 else -1)
            yield Fact(reason, tuple(each.dog for each in victims), (), lost, weight)
    if entering := tuple(trip.dog for trip in trips if trip.enters_barn):
        yield Fact(Why.REACHES_BARN, entering, weight=50 * len(entering))
    if play.rank is JACK:
        yield from _swap(before, team, trips)
    else:
        # A 7 may move a dog and then overtake it, which leaves nothing good to say of that dog.
        yield from _runs(before, [trip for trip in trips if after.place(trip.dog) != HOME])


def _runs(before: Position, trips: list[Trip]) -> Iterator[Fact]:
    if deeper := [trip for trip in trips if in_barn(trip.origin)]:
        room = sum(6 + 3 * trip.steps for trip in deeper)
        yield Fact(Why.MAKES_ROOM, tuple(trip.dog for trip in deeper), weight=room)
    for trip in trips:
        dog, origin, target, steps, _ = trip
        if origin == HOME:
            is_first = not has_marble_on_track(before.board, dog.seat)
            yield Fact(Why.STARTS, (dog,), weight=30 if is_first else _START_CARD)
        elif in_barn(target):
            continue
        elif (gain := before.gain(trip)) > 0:
            reason, weight = (
                (Why.LINES_UP, _lap(before)) if steps < 0 else (Why.ADVANCES, gain / 10)
            )
            yield Fact(reason, (dog,), (), before.to_barn(dog, target), weight)
        elif steps > 0:
            yield Fact(Why.OVERSHOOTS, (dog,), weight=gain * 0.7)
        else:
            yield Fact(Why.LOSES_GROUND, (dog,), (), -gain, gain * 0.5)


def _lap(position: Position) -> float:
    """The weight of saving one."""
    return 10 + position.rules.fields / 3


def _swap(before: Position, team: tuple[int, ...], trips: tuple[Trip, ...]) -> Iterator[Fact]:
    ours = {trip.dog: before.gain(trip) for trip in trips if trip.dog.seat in team}
    if (total := sum(ours.values())) > 0:
        yield Fact(Why.SWAP_GAINS, tuple(ours), (), total, total * 0.7)
    elif total:
        yield Fact(
            Why.LOSES_GROUND, (min(ours, key=ours.__getitem__),), (), -total, total * 0.7 - 3
        )
    elif len(ours) > 1:
        yield Fact(Why.TRADES_PLACES, tuple(ours), weight=0.1)
    if (rival := trips[1]).dog.seat not in team:
        gain = before.gain(rival)
        reason = Why.HELPS_RIVAL if gain > 0 else Why.SWAP_SETS_BACK
        yield Fact(reason, (rival.dog,), (), abs(gain), -gain * 0.5)


# How a move leaves the board.


def board_facts(view: SeatView, seat: int, play: Play, plan: Outlook) -> Iterator[Fact]:
    before = position_of(view)
    after, trips = before.after(seat, play)
    moved = [trip.dog for trip in trips]
    was, now = (list(standing(view, seat, each)) for each in (before, after))
    end = after.at_end_of(seat, plan)

    def can_run(blockade: Fact) -> bool:
        """Whether anyone whom it bars still has a card to move with in this round."""
        return any(
            cards_moving(view.rules, after.board, view.hand_sizes, dog.seat)
            for dog in blockade.dogs[1:]
        )

    def is_mended(fact: Fact) -> bool:
        """A dog is not in the way if it has just moved up, or if my other cards move it on."""
        dog, place = fact.dogs[0], after.place(fact.dogs[0])
        if fact.reason is Why.JAMS_BARN:
            can_leave = not all(each & bit(dog.seat, place) for each in plan.ends)
            return can_leave or end.place(dog) != place or FRESH < before.place(dog) < place
        is_idle = fact.reason is Why.BARS_MATE or (fact.reason is Why.BLOCKS and not can_run(fact))
        return is_idle and end.place(dog) != place

    news = (fact for fact in now if not is_mended(fact))
    yield from sorted(news, key=lambda fact: fact.dogs[0] not in moved)
    for fact in was:
        dog, weight = fact.dogs[0], fact.weight
        if fact.reason is Why.EXPOSED_TO_GIFT:
            if (
                dog in moved
                and after.place(dog) < FRESH
                and fact[:2] not in (each[:2] for each in now)
            ):
                yield Fact(Why.DODGES_GIFT, fact.dogs, fact.cards, weight=-weight / 2)
        elif gist(fact) in map(gist, now):
            continue
        elif fact.reason in DANGERS and dog in moved and after.place(dog) < FRESH:
            reason = Why.LEAVES_RIVALS_START if fact.reason is Why.ON_RIVALS_START else Why.ESCAPES
            if after.place(fact.dogs[1]) != HOME or reason is Why.LEAVES_RIVALS_START:
                yield Fact(reason, fact.dogs, weight=-weight / 2)
        elif fact.reason in (Why.BLOCKS, Why.BARS_MATE) and dog in moved:
            reason = Why.OPENS_BLOCKADE if fact.reason is Why.BLOCKS else Why.FREES_MATE
            if freed := [each for each in fact.dogs[1:] if after.place(each) != HOME]:
                yield Fact(reason, (dog, *freed), weight=-weight / 2)
        elif fact.reason is Why.LAST_DOG_NEAR:
            yield Fact(Why.STOPS_LAST_DOG, (dog,), weight=-weight)
    for dog in moved:  # A place is worth nothing to a dog that my other cards must carry on.
        if dog.seat not in view.rules.team(seat) or after.place(dog) >= FRESH:
            continue
        if overshoots(view.rules, play.move):  # No place makes up for that.
            continue
        if mates_on_my_dogs(view, seat, after.board):
            yield from where_it_stops(after, dog)
        elif end.place(dog) == after.place(dog):
            yield from (f for f in where_it_stops(after, dog) if f in where_it_stops(end, dog))
    yield from _use_of_my_gift(view, seat, after)


def _use_of_my_gift(view: SeatView, seat: int, after: Position) -> Iterator[Fact]:
    """If a dog stands where the card that I gave my mate gets it in."""
    mate = view.rules.gift_to(seat)
    if not view.gift or mate not in view.rules.team(seat) or not view.hand_sizes[mate]:
        return
    for board, move in outcomes(view.rules, after.board, mate, view.gift).items():
        for trip in after.after(mate, Play(view.gift, move))[1]:
            if trip.enters_barn:
                wins = has_won(view.rules, board, mate)
                reason, weight = (Why.GIFT_WINS, 150) if wins else (Why.SUITS_GIFT, 45)
                yield Fact(reason, (trip.dog,), (view.gift,), weight=weight)
                return


def gist(fact: Fact) -> tuple[Why, tuple[Dog, ...]]:
    """What a fact says of its first dog. One danger is as good as another."""
    return Why.EXPOSED if fact.reason in DANGERS else fact.reason, fact.dogs[:1]


def standing(view: SeatView, seat: int, position: Position) -> Iterator[Fact]:
    """What holds of a board, whichever move led to it."""
    team, odds = view.rules.team(seat), Odds(view)
    for dog, place in each_dog(position.pack):
        if dog.seat not in team:
            continue
        if place < FRESH and (danger := _danger(view, seat, odds, position, dog)):
            yield danger
        elif place == FRESH:
            yield from _blockade(view, position, team, dog)
        elif in_barn(place) and place == min(filter(in_barn, position.pack[dog.seat])):
            free = sum(field not in position.pack[dog.seat] for field in BARN if field > place)
            if free:  # With another dog right beyond it, two moves are needed to make room.
                is_stuck = place + 1 in position.pack[dog.seat]
                yield Fact(Why.JAMS_BARN, (dog,), (), free, -2.5 * free - 10 * is_stuck)
    for rivals in view.rules.all_teams():
        if rivals != team and (last := last_dog(position, rivals)):
            yield last


def _danger(view: SeatView, seat: int, odds: Odds, position: Position, dog: Dog) -> Fact | None:
    """The likeliest way in which a rival could catch a dog."""
    rules, field = view.rules, position.place(dog)
    risks, catching = {}, set[Card]()
    stake = 0.7 * (_START_CARD + position.covered(dog, field))
    for rival in range(rules.seats):
        cards = cards_catching(rules, position.board, rival, field)
        is_given = view.gift and view.phase is Phase.PLAY and rival == rules.gift_to(seat)
        if rival in rules.team(seat) or not cards:
            continue
        if is_given and view.gift in cards and view.hand_sizes[rival]:
            return Fact(Why.EXPOSED_TO_GIFT, (dog,), (view.gift,), 0, -stake)
        if is_given and view.hand_sizes[rival] == 1 and len(view.hand) > 1:
            continue
        # After my last card, the dog stays where it is until the next deal.
        if held := view.hand_sizes[rival] or int(len(view.hand) == 1):
            risks[rival] = odds.of_holding(cards, held)
            catching |= cards
    if not risks:
        return None
    colour = colour_moved(rules, position.board, max(risks, key=risks.__getitem__))
    risk = min(1.0, max(0.01, sum(risks.values())))  # Few players count the cards that are gone.
    weight = -risk * stake
    if field == start_field(colour) and HOME in position.pack[colour]:
        starter = Dog(colour, position.pack[colour].index(HOME))
        return Fact(Why.ON_RIVALS_START, (dog, starter), in_order(catching), 0, weight)
    gaps = {other: gap for other, gap in position.behind(dog).items() if other.seat == colour}
    chaser = min(gaps, key=gaps.__getitem__)
    if gaps[chaser] <= LONGEST_RUN and _way_is_free(position, dog, gaps[chaser]):
        return Fact(Why.EXPOSED, (dog, chaser), in_order(catching), gaps[chaser], weight)
    ahead = next(other for other, gap in gaps.items() if gap == rules.fields - 4)
    return Fact(Why.EXPOSED_TO_FOUR, (dog, ahead), in_order(catching), 0, weight)


def _way_is_free(position: Position, dog: Dog, fields: int) -> bool:
    between = (other for other, gap in position.behind(dog).items() if gap < fields)
    return all(position.place(other) != FRESH for other in between)


def _blockade(
    view: SeatView, position: Position, team: tuple[int, ...], dog: Dog
) -> Iterator[Fact]:
    barred = [other for other, gap in position.behind(dog).items() if gap < LONGEST_RUN]
    if rivals := [other for other in barred if other.seat not in team]:
        weight = sum(7 if view.hand_sizes[other.seat] else 2 for other in rivals)
        yield Fact(Why.BLOCKS, (dog, *rivals), weight=weight)
    if ours := [other for other in barred if other.seat in team]:
        yield Fact(Why.BARS_MATE, (dog, *ours), weight=-6 * len(ours))


def last_dog(position: Position, team: tuple[int, ...]) -> Fact | None:
    """A team's last dog, if it is within a run of its barn."""
    out = [dog for dog, at in each_dog(position.pack) if dog.seat in team and not in_barn(at)]
    if len(out) != 1 or position.place(out[0]) >= FRESH:
        return None
    steps = position.to_barn(out[0], position.place(out[0]))
    return Fact(Why.LAST_DOG_NEAR, (out[0],), (), steps, -60) if steps <= LONGEST_RUN else None


def mates_on_my_dogs(view: SeatView, seat: int, board: Board) -> list[int]:
    """Those who hold cards and move the same colour as I do."""
    colour = colour_moved(view.rules, board, seat)
    mates = (mate for mate in view.rules.team_from(seat)[1:] if view.hand_sizes[mate])
    return [mate for mate in mates if colour_moved(view.rules, board, mate) == colour]


def where_it_stops(position: Position, dog: Dog) -> Iterator[Fact]:
    """What a dog on the track could do from its place with the right card."""
    rules, place = position.rules, position.place(dog)
    ahead = {other: rules.fields - gap for other, gap in position.behind(dog).items()}
    if (prey := min(ahead, key=ahead.__getitem__, default=None)) and (
        prey.seat not in rules.team(dog.seat)
        and position.place(prey) != FRESH
        and ahead[prey] <= min(LONGEST_RUN, position.to_barn(dog, place) - 1)
    ):
        yield Fact(Why.CHASES, (dog, prey), (), ahead[prey], 2.5)
    if FRESH in position.pack[dog.seat]:  # It bars the way to the barn from both sides.
        return
    steps = position.to_barn(dog, place)
    if steps > rules.fields - 4:
        yield Fact(Why.STAYS_NEAR_START, (dog,), (), steps + 4 - rules.fields, 5)
    room = next((n for n, at in enumerate(BARN) if at in position.pack[dog.seat]), MARBLES)
    runs = {card: STEPS[card] or (SEVEN_STEPS,) for card in Card if card not in (JACK, JOKER)}
    fitting = {card for card in runs if any(0 <= run - steps < room for run in runs[card])}
    if fitting:
        yield Fact(Why.NEARS_BARN, (dog,), in_order(fitting), steps, 3 + len(fitting))


# How a move or a gift leaves the hand.


def hand_facts(position: Position, seat: int, hand: Cards, plan: Outlook) -> Iterator[Fact]:
    rules, board = position.rules, position.board
    way = _line(position, seat, shortest_way_in(rules, board, seat, hand, plan))
    while way and not any(trip.enters_barn for trip in way[-1][1]):
        way.pop()
    entering = tuple(trip.dog for _, trips in way for trip in trips if trip.enters_barn)
    cards = tuple(play.card for play, _ in way)
    if entering and has_won(rules, plan.end, seat):
        yield Fact(Why.PREPARES_WIN, entering, cards, 0, 150 * 0.85 ** len(way))
    elif entering:
        swaps = any(play.rank is JACK for play, _ in way)  # The other dog may move away.
        reason, weight = (Why.SWAPS_TO_BARN, 30) if swaps else (Why.PREPARES_BARN, 50)
        holds = 0.5 if swaps and len(way) > 2 else 0.85  # The chance that it lasts a turn.
        yield Fact(reason, entering, cards, 0, len(entering) * weight * holds ** len(way))
    for play, trips in way:
        if play.rank is JACK:
            yield from _handed_later(_swap(position, rules.team(seat), trips))
    if JOKER in hand and plan.is_exact and plan.housed == MARBLES * len(rules.team(seat)) - 1:
        lenient = replace(rules, house=rules.house | {HouseRule.JOKER_FINISH})
        if has_won(rules, outlook(lenient, board, seat, hand).end, seat):
            yield Fact(Why.JOKER_CANNOT_FINISH, weight=-30)
    line = _line(position, seat, plan.plays)
    for play, (trip, *_) in line:
        if trip.steps < 0 and trip.dog not in entering and position.gain(trip) > 0:
            if position.place(trip.dog) == trip.origin:
                yield Fact(
                    Why.PREPARES_LINE_UP, (trip.dog,), (play.card,), weight=0.75 * _lap(position)
                )
            break
    caught = (catch.dog for _, trips in way or line for trip in trips for catch in trip.caught)
    if own := next((dog for dog in caught if dog.seat in rules.team(seat)), None):
        yield Fact(Why.SENDS_OWN_LATER, (own,), weight=-_START_CARD)
    if plan.is_exact and plan.must_overshoot:
        yield Fact(Why.OVERSHOOTS_LATER, weight=-rules.fields / 2)


def swap_to_come(position: Position, seat: int, hand: Cards) -> Iterator[Fact]:
    """The best of the swaps with which the cards left could gain ground next."""
    swaps = [
        (gain, card, facts)
        for card in [each for each in (JACK, JOKER) if each in hand][:1]
        for move in outcomes(position.rules, position.board, seat, JACK).values()
        for facts in [list(deeds(position, seat, Play(card, move)) if move else ())]
        for gain in facts
        if gain.reason is Why.SWAP_GAINS
    ]
    if swaps:
        gain, card, facts = max(swaps, key=lambda swap: sum(fact.weight for fact in swap[2]))
        yield Fact(Why.PREPARES_SWAP, gain.dogs, (card,), gain.number, 0.5 * gain.weight)
        yield from _handed_later(facts)


def _handed_later(swap: Iterable[Fact]) -> Iterator[Fact]:
    return (f._replace(reason=Why.HELPS_RIVAL_LATER) for f in swap if f.reason is Why.HELPS_RIVAL)


def _line(
    position: Position, seat: int, plays: tuple[Play, ...]
) -> list[tuple[Play, tuple[Trip, ...]]]:
    line = []
    for play in plays:
        position, trips = position.after(seat, play)
        line.append((play, trips))
    return line


def aim(view: SeatView, seat: int, position: Position, rest: Cards) -> Iterator[Fact]:
    """The best catch that one run could make next."""
    found = []
    for card in in_order(set(rest)):
        for move in outcomes(view.rules, position.board, seat, card).values():
            if len(move) != 1 or not isinstance(move[0], Run):
                continue
            for dog, place in position.after(seat, Play(card, move))[1][0].caught:
                can_run = cards_moving(view.rules, position.board, view.hand_sizes, dog.seat)
                must_run = can_run and sum(at <= FRESH for at in position.pack[dog.seat]) == 1
                if dog.seat not in view.rules.team(seat) and not must_run:
                    chance = 0.2 if can_run else 0.6  # That it is still there.
                    weight = chance * (_START_CARD + position.covered(dog, place))
                    found.append(Fact(Why.TAKES_AIM, (dog,), (card,), weight=weight))
    yield from sorted(found, key=lambda fact: -fact.weight)[:1]
