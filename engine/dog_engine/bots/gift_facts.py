"""What can truly be said for and against a gift: its use to the receiver, and to me."""

from collections.abc import Iterator

from dog_engine.actions import Play
from dog_engine.board import (
    BARN,
    FRESH,
    MARBLES,
    at_home,
    barn_count,
    colour_moved,
    has_marble_on_track,
)
from dog_engine.bots.advice import Fact
from dog_engine.bots.advice import HintReason as Why
from dog_engine.bots.endgame import plays_before, winning_cards, winning_line
from dog_engine.bots.move_facts import (
    Position,
    deeds,
    last_dog,
    mates_on_my_dogs,
    position_of,
    where_it_stops,
)
from dog_engine.bots.pup import KEEP_VALUE
from dog_engine.cards import JACK, JOKER, LONGEST_RUN, SEVEN, STARTERS, Card, without
from dog_engine.movegen import can_play, must_fold, outcomes
from dog_engine.view import SeatView

GOOD_CARDS = frozenset({JOKER, Card.ACE, Card.KING, Card.FOUR, SEVEN, JACK})
_LETS = {
    Why.REACHES_BARN: Why.LETS_IN,
    Why.CATCHES: Why.LETS_CATCH,
    Why.STARTS: Why.LETS_START,
    Why.LINES_UP: Why.LETS_LINE_UP,
    Why.SWAP_GAINS: Why.LETS_SWAP,
    Why.SWAP_SETS_BACK: Why.LETS_SET_BACK,
    Why.MAKES_ROOM: Why.LETS_MAKE_ROOM,
    Why.OVERSHOOTS: Why.LETS_OVERSHOOT,
}
USES = frozenset(reason for reason in Why if reason.startswith("lets-")) - {Why.LETS_IN_SHORT}
_OF_MY_OWN_DOGS = (
    Why.RIDS_OF_OVERSHOOT,
    Why.RIDS_OF_UNPLAYABLE,
    Why.KEEPS_STRONG,
    Why.GAMBLE,
    Why.LAST_STARTER,
)
_TELLING = 12  # The weight of a use for which it matters who plays first.


def gift_facts(view: SeatView, seat: int, card: Card) -> Iterator[Fact]:
    receiver = view.rules.gift_to(seat)
    to_mate = receiver in view.rules.team(seat)
    use, *prices = _best_use(view, receiver, card)
    shares_dogs = receiver in mates_on_my_dogs(view, seat, view.board)
    if shares_dogs and abs(use.weight) < _TELLING:  # It would do the same from my hand.
        use = use._replace(weight=use.weight / 100)
    if (
        use.reason is Why.LETS_CATCH
        and not to_mate
        and all(dog.seat not in view.rules.team(seat) for dog in use.dogs)
    ):
        use = use._replace(weight=1)  # One rival's loss to another is not mine.
    own_use = _best_deed(position_of(view), seat, card) if use.reason is Why.LETS_SWAP else None
    if to_mate and own_use and own_use.reason is Why.SWAP_GAINS and own_use.number >= use.number:
        use = use._replace(weight=1)  # I could swap as well.
    # A card that can do no more than run is a good one for a rival.
    yield from (use, *prices) if to_mate else [use._replace(weight=3 - use.weight)]
    if shares_dogs and use.weight >= _TELLING:
        is_later, sooner = plays_before(view, receiver), Fact(Why.PLAYED_SOONER, weight=8)
        yield Fact(Why.PLAYED_LATER, weight=-use.weight - 1) if is_later else sooner
    rest, theirs = without(view.hand, card), winning_cards(view, receiver)
    mine = [each for each in winning_cards(view, seat) if each in rest]
    if mine and (plays_before(view, receiver) or not to_mate):
        yield Fact(Why.KEEPS_WINNING_CARD, cards=(mine[0],), weight=300)
    if theirs and card not in theirs and not to_mate:
        yield Fact(Why.WITHHOLDS_WINNING_CARD, cards=theirs[:1], weight=100)
    position = position_of(view)
    for kept in dict.fromkeys(rest):
        moves = outcomes(view.rules, view.board, seat, kept).values()
        if stops := [fact for move in moves for fact in _stops(position, seat, Play(kept, move))]:
            yield Fact(Why.KEEPS_STOPPER, stops[0].dogs, (kept,), weight=stops[0].weight)
            break
    for fact in _worth_to_me(view, seat, card):
        if not (shares_dogs and fact.reason in _OF_MY_OWN_DOGS):
            yield fact


def _best_use(view: SeatView, receiver: int, card: Card) -> list[Fact]:
    """The receiver's best move with a card: what it gains, and then what it costs."""
    if card in winning_cards(view, receiver):
        return [Fact(Why.LETS_WIN, weight=200)]
    colour = colour_moved(view.rules, view.board, receiver)
    is_out = has_marble_on_track(view.board, colour)
    if not can_play(view.rules, view.board, receiver, card):
        if card in (Card.FOUR, SEVEN) and not is_out:
            return [Fact(Why.LETS_LATER, weight=4)]
        return [Fact(Why.LETS_NOTHING, weight=-4)]
    assert view.seat is not None
    position, options = position_of(view), []
    rest = set(without(view.hand, card)) if view.seat in view.rules.team(receiver) else ()
    for board, move in outcomes(view.rules, view.board, receiver, card).items():
        play = Play(card, move)
        uses = [*_stops(position, receiver, play), *_uses_of_play(position, receiver, play)]
        for kept in sorted(rest):
            if winning_line(view.rules, board, view.seat, (kept,)):
                uses.append(Fact(Why.LETS_SET_UP_WIN, cards=(kept,), weight=100))
        if named := [use for use in uses if use.reason in USES]:
            use = max(named, key=lambda use: use.weight)
            if use.reason is Why.LETS_START and not is_out:
                use = Fact(Why.LETS_BEGIN, weight=45)
            options.append([use, *(each for each in uses if each not in named and each.weight)])
    plain = [Fact(Why.LETS_HARM, weight=-10)]
    return max(options, key=lambda facts: sum(fact.weight for fact in facts), default=plain)


def _stops(position: Position, seat: int, play: Play) -> Iterator[Fact]:
    for team in position.rules.all_teams():
        near = None if seat in team else last_dog(position, team)
        if near and not last_dog(position.after(seat, play)[0], team):
            yield Fact(Why.LETS_STOP, near.dogs, weight=60)


def _uses_of_play(position: Position, seat: int, play: Play) -> Iterator[Fact]:
    facts = list(deeds(position, seat, play))
    after, _ = position.after(seat, play)
    pays = sum(fact.weight for fact in facts) > 0
    for fact in facts:
        dog = fact.dogs[0]
        if fact.reason in _LETS and pays == (fact.weight > 0):
            yield fact._replace(reason=_LETS[fact.reason])
        if fact.reason in (Why.HELPS_RIVAL, Why.LOSES_GROUND):
            yield fact
        if fact.reason is Why.REACHES_BARN:
            place = after.place(dog)
            free = sum(each > place and each not in after.pack[dog.seat] for each in BARN)
            yield Fact(Why.LETS_IN_SHORT, (dog,), (), place - FRESH, -2.5 * free)
        if fact.reason is Why.ADVANCES and pays:
            was_near = position.to_barn(dog, position.place(dog)) <= LONGEST_RUN
            for near in where_it_stops(after, dog):
                if near.reason is Why.NEARS_BARN and not was_near:
                    yield Fact(Why.LETS_NEAR, (dog,), (), near.number, near.weight - 0.5)
            is_last = barn_count(position.board, dog.seat) == MARBLES - 1
            is_last = is_last and fact.number <= 2 * LONGEST_RUN
            may_start = at_home(position.board, dog.seat)
            may_split = play.card is SEVEN and sum(at <= FRESH for at in after.pack[dog.seat]) > 1
            if (
                play.card in (Card.FOUR, JOKER)
                or may_split
                or (play.card in STARTERS and may_start)
            ):
                is_idle = play.card is Card.FOUR and not may_start  # Going back saves no lap.
                yield Fact(Why.LETS_CHOOSE, cards=(play.card,), weight=2 if is_idle else 4.4)
            elif play.card in (Card.TWO, Card.THREE) and is_last:
                yield Fact(Why.LETS_FINE_TUNE, (dog,), weight=3.4)
            else:
                yield Fact(Why.LETS_RUN, weight=1)


def _best_deed(position: Position, seat: int, card: Card) -> Fact | None:
    """What stands out about the best thing that a seat can do with a card."""
    moves = outcomes(position.rules, position.board, seat, card).values()
    each_move = [list(deeds(position, seat, Play(card, move))) for move in moves]
    best = max(each_move, key=lambda facts: sum(fact.weight for fact in facts), default=[])
    sign = 1 if sum(fact.weight for fact in best) > 0 else -1
    return max(best, key=lambda fact: sign * fact.weight, default=None)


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


def _worth_to_me(view: SeatView, seat: int, card: Card) -> Iterator[Fact]:
    rules, board, rest = view.rules, view.board, without(view.hand, card)
    starters = [each for each in rest if each in STARTERS]
    in_kennel = at_home(board, colour_moved(rules, board, seat))
    if must_fold(rules, board, seat, view.hand):
        yield Fact(Why.HAND_IS_STUCK, weight=3)
    elif must_fold(rules, board, seat, rest):
        yield Fact(Why.GAMBLE, weight=-30)
    elif card in STARTERS and in_kennel and not starters:
        yield Fact(Why.LAST_STARTER, weight=-12)
    elif card in STARTERS and in_kennel:
        yield Fact(Why.KEEPS_STARTER, cards=(starters[0],), weight=3)
    elif card in (Card.ACE, Card.KING) and at_home(
        board, colour_moved(rules, board, rules.gift_to(seat))
    ):
        yield Fact(Why.NEEDS_NO_STARTER, weight=3)
    if card in rest and card in GOOD_CARDS:
        yield Fact(Why.KEEPS_TWIN, cards=(card,), weight=2.5)
    if must_fold(rules, board, seat, view.hand):
        return
    if card not in GOOD_CARDS and (strong := [c for c in dict.fromkeys(rest) if worth(view, c)]):
        yield Fact(Why.KEEPS_STRONG, cards=tuple(strong), weight=0.7)
    position = position_of(view)
    best = _best_deed(position, seat, card)
    kept = (deed.reason for each in rest if (deed := _best_deed(position, seat, each)))
    if best and best.reason is Why.OVERSHOOTS and best.reason not in kept:
        yield Fact(Why.RIDS_OF_OVERSHOOT, best.dogs, weight=8)
    elif not can_play(rules, board, seat, card) and not (starters and in_kennel):
        yield Fact(Why.RIDS_OF_UNPLAYABLE, weight=5)
