"""Why one choice is better than another: the few facts that decide between them.

A search has no reasons, only scores, so the reasons are found afterwards. A hint is set against the
obvious move, and a verdict against the move that was played. The facts of both are gathered under a
few topics, and three rules pick what is said:

1. What anyone sees happen, such as a catch or a lost lap, is named on both sides.
2. The reason is a difference: it comes from the topic in which the advice leads most.
3. No side is flattered. Praise for the advice is matched by what the other has in that topic, and
   blame for the other by what the advice has.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from random import Random
from typing import NamedTuple

from dog_engine.actions import Action, Fold, Give, Play
from dog_engine.board import FRESH, at_home, colour_moved, has_marble_on_track, has_won
from dog_engine.bots.advice import Case, Explanation, Fact
from dog_engine.bots.advice import HintReason as Why
from dog_engine.bots.endgame import plays_alone, winning_line
from dog_engine.bots.estimates import chance_after_choice, estimated_choices
from dog_engine.bots.gift_facts import GOOD_CARDS, USES, gift_facts
from dog_engine.bots.hound import Candidate
from dog_engine.bots.move_facts import (
    DANGERS,
    REACH,
    Position,
    aim,
    board_facts,
    deeds,
    gist,
    hand_facts,
    position_of,
    standing,
)
from dog_engine.bots.odds import cards_catching
from dog_engine.bots.outlook import Outlook, outlook
from dog_engine.bots.playout import Playouts
from dog_engine.bots.pup import KEEP_VALUE, pup
from dog_engine.bots.wolf import CANDIDATES, blend
from dog_engine.cards import JACK, JOKER, SEVEN, STARTERS, STEPS, Card, without
from dog_engine.dogs import Dog, each_dog
from dog_engine.movegen import must_fold, outcomes
from dog_engine.tuple_equality import distinct
from dog_engine.view import SeatView, board_after, legal_actions

WORTH_SAYING = 6  # The weight of a price, or of a difference, that a player should hear of.
NOTICEABLE = 0.6  # A smaller difference is none.
CLAUSES = 3  # Of one choice, unless more must be said.
CLOSE, EQUAL = 0.02, 0.008  # In the chance of winning.
GUESSES = 16  # The playouts that check whether two choices are equal.

_WAYS_IN = {Why.PREPARES_BARN, Why.SWAPS_TO_BARN}
_BARN = {Why.REACHES_BARN, *_WAYS_IN}
_TOPICS = (
    {*_BARN, Why.MISSES_BARN, Why.TAKES_LONGER},
    {Why.MAKES_ROOM, Why.JAMS_BARN},
    {Why.CATCHES, Why.TAKES_AIM, Why.CHASES, Why.SWAP_SETS_BACK, Why.HELPS_RIVAL},
    {Why.LINES_UP, Why.PREPARES_LINE_UP, Why.STAYS_NEAR_START},
    {Why.SWAP_GAINS, Why.LOSES_GROUND},
    {Why.OVERSHOOTS, Why.OVERSHOOTS_LATER},
    {Why.ESCAPES, Why.LEAVES_RIVALS_START, Why.STANDS_SAFE, Why.EASIER_PREY, *DANGERS},
    {Why.BLOCKS, Why.OPENS_BLOCKADE},
    {Why.FREES_MATE, Why.BARS_MATE},
    {Why.STOPS_LAST_DOG, Why.LAST_DOG_NEAR},
    {Why.KEEPS_HAND_PLAYABLE, Why.KEEPS_DOG_OUT, Why.STRANDS},
    {Why.KEEPS_STARTER, Why.LAST_STARTER},
    USES,
)
_TOPIC_OF = {reason: min(topic) for topic in _TOPICS for reason in topic}
_IN_PLAIN_SIGHT = {
    *(Why.CATCHES, Why.SENDS_OWN_HOME, Why.STARTS, Why.REACHES_BARN, Why.LINES_UP, Why.OVERSHOOTS),
    *(Why.SWAP_GAINS, Why.SWAP_SETS_BACK, Why.HELPS_RIVAL, Why.TRADES_PLACES, Why.LOSES_GROUND),
    *(Why.OPENS_BLOCKADE, *USES),
}
_NEED_NOBODY = (Why.STARTS, Why.LINES_UP, Why.REACHES_BARN, Why.MAKES_ROOM)
_NO_LURE = (Why.ADVANCES, Why.STANDS_SAFE, Why.KEEPS_DOG_OUT)
_KEEPING = (Why.KEEPS_SMALL, Why.KEEPS_GOOD_CARDS)
_OF_THE_HAND = (Why.STRANDS, Why.OVERSHOOTS_LATER)

_Leads = dict[Why, float]  # How far the advice is ahead in each topic.


@distinct
class _Choice(NamedTuple):
    action: Play | Give
    facts: list[Fact]
    plan: Outlook
    after: Position
    moved: tuple[Dog, ...] = ()  # Of my team.

    def about(self, reasons: Iterable[Why]) -> list[Fact]:
        return [fact for fact in self.facts if fact.reason in reasons]


def explain(view: SeatView, action: Action) -> Explanation:
    """The case for a legal action, against the obvious one, or else against the next best."""
    if plain := _plain_reason(view, action):
        return Explanation(Case((plain,)))
    obvious = pup(view, Random(0))
    assert not isinstance(action, Fold) and not isinstance(obvious, Fold)
    good, other = _weigh(view, action), obvious
    if _is_same(view, action, obvious):
        others = [each.action for each in estimated_choices(view)]
        others = [each for each in others if not _is_same(view, each, action)]
        if not others:
            return _with_forced(view, Explanation(_cases(good.facts, [])[0]), good)
        other = next((each for each in others if _differs(each, action)), others[0])
    is_close = _chance(view, action) - _chance(view, other) < CLOSE
    explanation = _compare(
        view, good, _weigh(view, other), Fact(Why.CLOSE_CALL) if is_close else None
    )
    return _with_forced(view, explanation, good)


def explain_difference(
    view: SeatView, better: Play | Give, played: Play | Give, loss: float
) -> Explanation:
    """The case for `better`, against `played`. Failing any fact, it gives the measured loss."""
    if plain := _plain_reason(view, better):
        return Explanation(Case((plain,)))
    measured = Fact(Why.PLAYS_OUT_WORSE, number=max(1, round(100 * loss)))
    return _compare(view, _weigh(view, better), _weigh(view, played), measured)


def clearest(
    view: SeatView, best: Play | Give, chance: Random, besides: Play | Give | None = None
) -> Play | Give:
    """Of the choices that are as good as the best, the one for which the facts speak most.

    Between equals `wolf` picks by noise, which has no reason that could be told.
    """
    known = Candidate(best, board_after(view, best))
    estimate = chance_after_choice(view, known)
    near = [
        each
        for each in estimated_choices(view)[:CANDIDATES]
        if each.score > estimate - CLOSE
        if not any(_is_same(view, each.action, one) for one in (best, besides) if one)
    ]
    if not near or _plain_reason(view, best):
        return best
    least, playouts = _merit(view, best) + 1, Playouts(view, chance)
    merits = {each: _merit(view, each.action) for each in near}
    near = [each for each in near if merits[each] > least]
    results = [playouts.compare([known, *near]) for _ in range(GUESSES if near else 0)]
    equals = [
        each
        for index, each in enumerate(near, 1)
        if blend(each.score - estimate, [row[index] - row[0] for row in results]) > -EQUAL
    ]
    return max(equals, key=merits.__getitem__, default=known).action


def _merit(view: SeatView, action: Play | Give) -> float:
    choice = _weigh(view, action)
    ground = choice.plan.steps / 4 if isinstance(action, Play) else 0
    return sum(map(_weight, choice.facts)) + ground - _worth(view, action.card) / 2


def _plain_reason(view: SeatView, action: Action) -> Fact | None:
    """A reason beside which nothing else matters."""
    assert view.seat is not None
    if isinstance(action, Fold):
        return Fact(Why.MUST_FOLD)
    if isinstance(action, Give):
        return None
    if not action.move:
        return Fact(Why.IDLES)
    board, rest = board_after(view, action), without(view.hand, action.card)
    if has_won(view.rules, board, view.seat):
        return Fact(Why.WINS)
    if plays_alone(view) and (line := winning_line(view.rules, board, view.seat, rest)):
        return Fact(Why.FORCES_WIN, cards=tuple(later.card for later in line), number=len(line))
    return Fact(Why.ONLY_MOVE) if len(legal_actions(view)) == 1 else None


def _weigh(view: SeatView, action: Play | Give) -> _Choice:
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
        later = [fact for fact in later if fact.reason not in _OF_THE_HAND]
    elif is_move:
        facts = list(deeds(before, seat, action))
        is_idle = sum(map(_weight, facts)) <= 0.1
        if rest and card not in rest and card in (Card.FOUR, JACK) and is_idle:
            facts.append(Fact(Why.SHEDS, cards=(card,), weight=1.5))
        facts += [*board_facts(view, seat, action, plan), *aim(view, seat, after, rest)]
    good = sorted((each for each in set(rest) if _worth(view, each)), key=_by_strength)
    if good and card not in GOOD_CARDS:
        later.append(Fact(Why.KEEPS_GOOD_CARDS, cards=tuple(good[:2]), weight=1.5))
    moved = tuple(trip.dog for trip in trips if trip.dog.seat in view.rules.team(seat))
    return _Choice(action, facts + later, plan, after, moved)


def _by_strength(card: Card) -> tuple[int, Card]:
    return -KEEP_VALUE[card], card


def _worth(view: SeatView, card: Card) -> int:
    """What it is worth to me to have a card of this kind in hand."""
    assert view.seat is not None
    rules, board = view.rules, view.board
    if must_fold(rules, board, view.seat, view.hand):
        return 0
    colour = colour_moved(rules, board, view.seat)
    if card in (Card.ACE, Card.KING) and not at_home(board, colour):
        return 0
    runners = sum(place <= FRESH for place in view.pack[colour])
    if card is SEVEN and runners + (not STARTERS.isdisjoint(view.hand)) < 2:
        return 0
    return KEEP_VALUE[card]


# Picking what to say.


def _compare(view: SeatView, good: _Choice, bad: _Choice, measured: Fact | None) -> Explanation:
    """`measured` is what is left to say if no fact speaks against the other choice."""
    assert view.seat is not None
    # What was so before, and stays so after both, is no news, unless the dog itself has moved.
    settled = {*map(gist, standing(view, view.seat, position_of(view)))}
    settled &= {*map(gist, good.facts)} & {*map(gist, bad.facts)}
    ours, theirs = (
        [
            fact
            for fact in (*one.facts, *_contrasts(view, one, other))
            if gist(fact) not in settled or fact.dogs[0] in (*one.moved, *other.moved)
        ]
        for one, other in ((good, bad), (bad, good))
    )
    case, against = _cases(ours, theirs)
    lead = _leads(ours, theirs)
    is_decided = any(lead[_topic(fact)] > NOTICEABLE for fact in against.prices)
    said, theirs_said = ((*each.gains, *each.prices) for each in (case, against))
    if said and all(_is_among(fact, theirs) for fact in said):
        gains, prices = (tuple(f for f in part if not _is_among(f, said)) for part in against)
        against = Case((Fact(Why.LIKEWISE), *gains), prices)
    else:  # What the two share comes first, where a word can say so.
        against = against._replace(
            gains=tuple(sorted(against.gains, key=lambda f: not _is_among(f, said)))
        )
    if not is_decided and (last_word := _last_word(view, good, bad, against, measured)):
        is_clear = sum(lead[topic] for topic in {*map(_topic, said + theirs_said)}) >= WORTH_SAYING
        if not is_clear or last_word.reason is Why.CAN_WAIT:
            against = against._replace(prices=(*against.prices, last_word))
    return Explanation(case, bad.action, against) if against != Case() else Explanation(case)


def _cases(ours: list[Fact], theirs: list[Fact]) -> tuple[Case, Case]:
    lead = _leads(ours, theirs)

    def edge(fact: Fact) -> tuple[float, float]:
        """How far a fact tells the two apart. A trifle gains nothing by a weighty topic."""
        return min(lead[_topic(fact)], 3 * abs(fact.weight)), abs(fact.weight)

    def deciding(facts: list[Fact], others: list[Fact]) -> list[Fact]:
        shared = [gist(each) for each in others if each.reason in DANGERS]
        facts = [each for each in facts if gist(each) not in shared and not _is_among(each, others)]
        return sorted((each for each in facts if edge(each)[0] > NOTICEABLE), key=edge)[-1:]

    def answer(facts: list[Fact], said: list[Fact]) -> list[Fact]:
        topics = dict.fromkeys(map(_topic, said))
        return [each for topic in topics for each in _heaviest(facts, topic)]

    merits, lures = ([f for f in side if f.weight > 0] for side in (ours, theirs))
    costs, faults = ([f for f in side if f.weight < 0] for side in (ours, theirs))
    # That a dog runs on goes without saying, unless there is nothing else to say.
    merits = [fact for fact in merits if fact.reason is not Why.ADVANCES] or merits[:1]
    lures = [fact for fact in lures if fact.reason not in _NO_LURE]
    blame, reason = deciding(faults, costs), deciding(merits, lures)
    if not reason and not (blame and _seen(ours)):
        reason = _heaviest(merits)
    plans = [fact for fact in merits if fact.reason in _WAYS_IN and not _is_among(fact, lures)]
    gains = [*reason, *_seen(merits), *answer(plans, blame + lures)]
    rivalling = [fact for fact in lures if lead[_topic(fact)] < 2 * fact.weight]
    planned = {card for fact in gains if fact.reason in _WAYS_IN for card in fact.cards}
    # A plan for a card says more than that it is kept.
    gains = [f for f in gains if f.reason not in _KEEPING or f.cards[0] not in planned]
    tempting = [fact for fact in lures if -lead[_topic(fact)] >= WORTH_SAYING]
    answers = answer(rivalling, gains)
    owed = [*blame, *(fact for fact in answers if _topic(fact) in map(_topic, reason))]
    blame += _seen(faults)
    costly = [
        fact
        for fact in costs
        if fact.weight <= -WORTH_SAYING
        if fact.reason in DANGERS or lead[_topic(fact)] < -NOTICEABLE
    ]
    prices = [*_seen(costs), *answer(costs, blame), *_heaviest(costly)]
    alike = [fact for fact in faults if _is_among(fact, prices)]
    return (
        _case(ours, reason, gains + prices),
        _case(theirs, owed, [*_seen(lures), *answers, *_heaviest(tempting), *blame, *alike]),
    )


def _case(facts: list[Fact], owed: list[Fact], chosen: list[Fact]) -> Case:
    """What must be said, and the rest while there is room, in the order in which it happens."""
    needed = {*owed, *_seen(chosen)}.intersection(chosen)
    ranked = sorted(dict.fromkeys(chosen), key=lambda f: (f not in needed, -abs(f.weight)))
    kept = sorted(ranked[: max(CLAUSES, len(needed))], key=facts.index)
    dangers = tuple(fact.dogs[0] for fact in facts if fact.reason in DANGERS)
    if len(dangers) > 1:
        together = Fact(Why.ALL_EXPOSED, dangers, weight=-WORTH_SAYING)
        kept = [*dict.fromkeys(together if fact.reason in DANGERS else fact for fact in kept)]
    return Case(tuple(f for f in kept if f.weight > 0), tuple(f for f in kept if f.weight < 0))


def _seen(facts: list[Fact]) -> list[Fact]:
    return [fact for fact in facts if fact.reason in _IN_PLAIN_SIGHT]


def _heaviest(facts: list[Fact], topic: Why | None = None) -> list[Fact]:
    among = [fact for fact in facts if topic in (None, _topic(fact))]
    return sorted(among, key=lambda fact: -abs(fact.weight))[:1]


def _last_word(
    view: SeatView, good: _Choice, bad: _Choice, against: Case, measured: Fact | None
) -> Fact | None:
    """Why the other choice is not the advice, when nothing is wrong with it."""
    is_close = measured is not None and measured.reason is Why.CLOSE_CALL
    lures = tuple(fact for fact in against.gains if fact.weight >= WORTH_SAYING)
    is_known = isinstance(good.action, Play) and good.plan.is_exact and bad.plan.is_exact
    is_alike = is_close and is_known and bool(good.plan.plays)
    risks, other_risks = ({*map(gist, each.about(DANGERS))} for each in (good, bad))
    is_same = good.plan.end == bad.plan.end and risks == other_risks
    if is_alike and is_same and all(fact.reason in _WAYS_IN for fact in lures):
        return Fact(Why.ONLY_ORDER)
    if not against.prices and _can_wait(view, good.action, bad.action, lures):
        return Fact(Why.CAN_WAIT)
    if is_alike and good.plan.steps == bad.plan.steps and against == Case():
        return Fact(Why.SAME_END)
    return measured


def _can_wait(
    view: SeatView, first: Play | Give, later: Play | Give, lures: tuple[Fact, ...]
) -> bool:
    """A catch or a swap cannot, while the other dog may still run off."""
    assert view.seat is not None
    if not lures or not (plays_alone(view) or lures[0].reason in _NEED_NOBODY):
        return False
    if isinstance(later, Give) or later.card not in without(view.hand, first.card):
        return False
    board = board_after(view, first)
    return later.move in outcomes(view.rules, board, view.seat, later.card).values()


# What holds of one choice only beside another.


def _contrasts(view: SeatView, one: _Choice, other: _Choice) -> Iterator[Fact]:
    yield from _of_the_cards(view, one, other)
    if isinstance(one.action, Play):
        yield from _of_the_dogs(view, one, other)
    ways, other_ways = one.about(_BARN), other.about(_BARN)
    if other_ways and not ways and one.plan.is_exact and not one.about({Why.OVERSHOOTS}):
        yield Fact(Why.MISSES_BARN, weight=1 - WORTH_SAYING)
    elif ways and sum(len(f.dogs) for f in ways) == sum(len(f.dogs) for f in other_ways):
        turns = sum(len(f.cards) for f in ways) - sum(len(f.cards) for f in other_ways)
        if turns > 0:
            yield Fact(Why.TAKES_LONGER, number=turns, weight=-2 * turns)
    if not (one.plan.is_exact and other.plan.is_exact):
        return
    # A gift takes its own steps with it, so only more than one card's worth is a difference.
    behind, is_gift = other.plan.steps - one.plan.steps, isinstance(one.action, Give)
    is_explained = one.about({Why.LOSES_GROUND, Why.OVERSHOOTS, Why.SENDS_OWN_HOME})
    if behind > (REACH if is_gift else 0) and not is_explained:
        yield Fact(Why.FALLS_BEHIND, number=behind, weight=-min(behind / 2, WORTH_SAYING - 1))
    if is_gift:
        return
    if _has_dog_out(view, one.action) and not _has_dog_out(view, other.action):
        yield Fact(Why.KEEPS_DOG_OUT, weight=2.5 * WORTH_SAYING)
    elif other.plan.folded and one.plan.plays and not one.plan.folded:
        yield Fact(Why.KEEPS_HAND_PLAYABLE, weight=2)


def _of_the_cards(view: SeatView, one: _Choice, other: _Choice) -> Iterator[Fact]:
    assert view.seat is not None
    spent, kept = one.action.card, other.action.card
    lost, saved = (_worth(view, each) * (view.hand.count(each) == 1) for each in (spent, kept))
    to_mate = view.rules.gift_to(view.seat) in view.rules.team(view.seat)
    is_gone = isinstance(one.action, Play) or not (to_mate or one.about({Why.LETS_CHOOSE}))
    # A card that does its own special job is well spent. A Joker has none.
    deeds_done, other_deeds = (
        {f.reason for f in _seen(c.facts) if f.weight > 0} for c in (one, other)
    )
    is_gone &= spent is JOKER or isinstance(one.action, Give) or deeds_done <= other_deeds
    if is_gone and lost > saved and _worth(view, spent) > _worth(view, kept):
        yield Fact(Why.SPENDS, cards=(spent,), weight=-1 - (lost - saved) / 2)
    starters = [card for card in view.hand if card in STARTERS]
    if starters == [spent] and other.about({Why.STARTS}) and not one.about({Why.STARTS}):
        yield Fact(Why.WASTES_STARTER, weight=1 - WORTH_SAYING)
    if not GOOD_CARDS.isdisjoint((spent, kept)):
        return
    longer = STEPS[spent][0] - STEPS[kept][0]
    if longer > 0 and STEPS[kept][0] <= 6 and view.hand.count(kept) == 1 and one.plan.plays:
        yield Fact(Why.KEEPS_SMALL, cards=(kept,), weight=1.2)
    worse = -longer if to_mate else longer
    if worse > 0 and one.about({Why.LETS_RUN}) and other.about({Why.LETS_RUN}):
        yield Fact(Why.RUNS_LESS if to_mate else Why.RUNS_MORE, number=worse, weight=-worse / 3)


def _of_the_dogs(view: SeatView, one: _Choice, other: _Choice) -> Iterator[Fact]:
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
    for dog in other.moved:
        if before.place(dog) == after.place(dog) == FRESH:
            yield Fact(Why.STAYS_FRESH, (dog,), weight=3)
    runners = [
        dog
        for dog, at in each_dog(before.pack)
        if dog.seat in rules.team(view.seat) and at <= FRESH
    ]
    if len(runners) == 1:  # It has to take every card of the next hand.
        ends = [
            each.after.at_end_of(view.seat, each.plan).place(runners[0]) for each in (one, other)
        ]
        if max(ends) < FRESH:
            to_go, other_to_go = (before.to_barn(runners[0], place) for place in ends)
            if to_go < min(other_to_go, REACH - 3):
                yield Fact(Why.TOO_NEAR, (runners[0],), (), to_go, -1.5)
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


def _with_forced(view: SeatView, explanation: Explanation, good: _Choice) -> Explanation:
    """If a price cannot be avoided, that is the first thing to know."""
    assert view.seat is not None
    seat, position, case = view.seat, position_of(view), explanation.case
    plays = [each for each in legal_actions(view) if isinstance(each, Play)]
    for price in _seen(list(case.prices)) if plays else ():
        others = tuple(each for each in case.prices if each != price)
        if all(_is_among(price, deeds(position, seat, play)) for play in plays):
            gains = () if explanation.other_case.gains[:1] == (Fact(Why.LIKEWISE),) else case.gains
            return Explanation(Case(gains, others if gains else ()), forced=price)
        if price.reason is Why.OVERSHOOTS and not good.about(_BARN):
            best = outlook(view.rules, view.board, seat, view.hand)
            ways = hand_facts(position, seat, view.hand, best)
            if best.is_exact and not any(fact.reason in _WAYS_IN for fact in ways):
                case = Case(case.gains, (*others, price._replace(reason=Why.CANNOT_TURN_IN)))
    return explanation._replace(case=case)


def _leads(ours: list[Fact], theirs: list[Fact]) -> _Leads:
    lead: _Leads = defaultdict(float)
    for facts, sign in ((ours, 1), (theirs, -1)):
        for fact in facts:
            lead[_topic(fact)] += sign * fact.weight
    return lead


def _weight(fact: Fact) -> float:
    return fact.weight


def _topic(fact: Fact) -> Why:
    return _TOPIC_OF.get(fact.reason, fact.reason)


def _is_among(fact: Fact, others: Iterable[Fact]) -> bool:
    return any(fact[:4] == other[:4] for other in others)


def _differs(action: Play | Give, other: Play | Give) -> bool:
    """Whether two choices differ by more than how a 7 is shared among the same dogs."""
    if isinstance(action, Play) and isinstance(other, Play) and len(action.move) > 1:
        dogs, others = ({part[:2] for part in each.move} for each in (action, other))
        return action.card is not other.card or dogs != others
    return True


def _is_same(view: SeatView, action: Play | Give, other: Play | Give) -> bool:
    return action.card is other.card and board_after(view, action) == board_after(view, other)


def _chance(view: SeatView, action: Play | Give) -> float:
    return chance_after_choice(view, Candidate(action, board_after(view, action)))
