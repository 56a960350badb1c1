"""The case for one choice against another: the few facts that decide between them.

The facts of both are gathered under a few topics, and four rules pick what is said:

1. What anyone sees happen, such as a catch, and whatever wins the game, is named on both sides.
2. The reason is the topic in which the advice leads most, and the price that in which it trails
   most. A topic that is raised is answered on both sides.
3. A way into the barn that both choices have is no reason for either.
4. What is said must add up to the advice. A forecast may show a fact to weigh more than it looks.
"""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from dog_engine.actions import Play
from dog_engine.board import FRESH
from dog_engine.bots.advice import Case, Explanation, Fact
from dog_engine.bots.advice import HintReason as Why
from dog_engine.bots.choices import (
    ABOUT_WINNING,
    BARN_FACTS,
    WAYS_IN,
    WORTH_SAYING,
    Weighed,
    beside,
    seen,
)
from dog_engine.bots.forecast import TO_THE_BARN, forecast
from dog_engine.bots.gift_facts import USES
from dog_engine.bots.move_facts import DANGERS, gist, mates_on_my_dogs
from dog_engine.cards import SEVEN, Card
from dog_engine.tuple_equality import distinct
from dog_engine.view import SeatView

NOTICEABLE = 0.6  # A smaller difference is none.
SLIGHT = 3  # A smaller one does not explain a fault.
MOST_FAULTS = 2  # More would bury the one that counts.
OUTWEIGHS = 0.3  # A case must lead by this share of what speaks for the other choice.

_SHORT_OF_THE_BARN = {Why.MISSES_BARN, Why.MISSES_WIN, Why.TAKES_LONGER, Why.JOKER_CANNOT_FINISH}
_HANDED = {Why.HELPS_RIVAL, Why.HELPS_RIVAL_LATER}
_TOPICS = (
    {*BARN_FACTS, *_SHORT_OF_THE_BARN, Why.MATE_MOVES_FIRST},
    {Why.MAKES_ROOM, Why.JAMS_BARN},
    {Why.STARTS, Why.PREPARES_START},
    {Why.CATCHES, Why.TAKES_AIM, Why.CHASES, Why.SWAP_SETS_BACK, *_HANDED},
    {Why.LINES_UP, Why.PREPARES_LINE_UP, Why.STAYS_NEAR_START},
    {Why.SWAP_GAINS, Why.PREPARES_SWAP, Why.LOSES_GROUND},
    {Why.OVERSHOOTS, Why.OVERSHOOTS_LATER, Why.STAYS_AT_DOOR},
    {
        Why.ESCAPES,
        Why.DODGES_GIFT,
        Why.LEAVES_RIVALS_START,
        Why.STANDS_SAFE,
        Why.EASIER_PREY,
        *DANGERS,
    },
    {Why.BLOCKS, Why.OPENS_BLOCKADE},
    {Why.FREES_MATE, Why.BARS_MATE},
    {Why.STOPS_LAST_DOG, Why.LAST_DOG_NEAR},
    {Why.KEEPS_DOG_OUT, Why.STRANDS},
    {Why.KEEPS_STARTER, Why.LAST_STARTER},
    {Why.KEEPS_GOOD_CARDS, Why.SPENDS},
    USES,
)
_TOPIC_OF = {reason: min(topic) for topic in _TOPICS for reason in topic}

# Whoever names one of these for one choice owes the other its due, now or later in the round.
_NOW_OR_LATER = {*BARN_FACTS, Why.STARTS, Why.SWAP_GAINS, Why.OVERSHOOTS, Why.LINES_UP}
_USES_OF_MY_CARDS = {
    *(Why.KEEPS_WINNING_CARD, *WAYS_IN),
    *(Why.TAKES_AIM, Why.PREPARES_SWAP, Why.KEEPS_STOPPER, Why.KEEPS_STARTER, Why.KEEPS_SMALL),
    *(
        Why.KEEPS_GOOD_CARDS,
        Why.KEEPS_TWIN,
        Why.PREPARES_LINE_UP,
        Why.KEEPS_STRONG,
        Why.PREPARES_START,
    ),
}
_ALWAYS_SAID = (
    Why.OVERSHOOTS_LATER,
    Why.SENDS_OWN_LATER,
    Why.OPENS_HAND,
    Why.SUITS_GIFT,
    Why.BARS_MATE,
    Why.LAST_STARTER,
    Why.GAMBLE,
)
_FILLERS = (Why.ADVANCES, Why.STANDS_SAFE, Why.KEEPS_GOOD_CARDS)  # Said if nothing else is.
_NO_LURE = (
    *_FILLERS,
    Why.OPENS_HAND,
    Why.KEEPS_STRONG,
    Why.KEEPS_DOG_OUT,
    Why.HAND_IS_STUCK,
)

_Leads = dict[Why, float]  # How far the advice is ahead in each topic.


@distinct
class Scales(NamedTuple):
    """What a look at the board says of two choices."""

    case: Case
    against: Case
    lures: list[Fact]  # The other choice's gains that the first lacks.
    lead: float  # The weight by which all that is said favours the first.


def scales(view: SeatView, good: Weighed, bad: Weighed) -> Scales:
    ours, theirs = beside(view, good, bad), beside(view, bad, good)
    if not bad.plan.is_exact and bad.plan.housed < good.plan.housed:  # It may have a way as well.
        ours, theirs = (
            [f for f in each if f.reason not in WAYS_IN - ABOUT_WINNING] for each in (ours, theirs)
        )
    ours = [fact for fact in ours if fact.reason not in _SHORT_OF_THE_BARN - {Why.TAKES_LONGER}]
    case, (gains, prices) = _cases(ours, theirs)
    lures = [fact for fact in gains if not is_among(fact, ours)]
    lead = _weight_apart(case, theirs) - _weight_apart(Case(gains, prices), ours)
    if case.gains and all(is_among(fact, theirs) for fact in case.gains):
        is_same = abs(lead) < NOTICEABLE and not _unshared(prices, case.prices)
        gains, prices = (Fact(Why.LIKEWISE), *lures), () if is_same else prices
    return Scales(case, Case(gains, prices), lures, lead)


def _weight_apart(case: Case, others: list[Fact]) -> float:
    """The weight of what is said of one choice, and would not be said of the other."""
    said = [fact for fact in (*case.gains, *case.prices) if fact.reason is not Why.ADVANCES]
    risks = [gist(fact) for fact in others if fact.reason in DANGERS]
    differs = any(f.reason in (Why.EASIER_PREY, Why.EXPOSED_TO_GIFT) for f in said + others)
    return sum(
        f.weight for f in said if not is_among(f, others) and (differs or gist(f) not in risks)
    )


def argue(view: SeatView, good: Weighed, bad: Weighed, otherwise: Fact) -> Explanation:
    """`otherwise` is said if the facts do not make the case. They must lead by its weight."""
    weighed = scales(view, good, bad)
    gains, prices = weighed.against
    last_word = _last_word(view, good, bad, weighed, otherwise)
    if last_word and last_word.reason in (Why.SELDOM_GETS_IN, Why.SELDOM_WINS):  # It says more.
        prices = tuple(fact for fact in prices if fact.reason not in _SHORT_OF_THE_BARN)
    worst = sorted(prices, key=lambda fact: fact.weight)[: MOST_FAULTS - bool(last_word)]
    prices = (*(fact for fact in prices if fact in worst), *filter(None, [last_word]))
    return Explanation(weighed.case, bad.action, Case(gains, prices))


def _last_word(
    view: SeatView, good: Weighed, bad: Weighed, weighed: Scales, otherwise: Fact
) -> Fact | None:
    """What settles the comparison, unless the facts speak for themselves."""
    case, against, lures, lead = weighed
    lure, faults = sum(fact.weight for fact in lures), _unshared(against.prices, case.prices)
    merits = [] if Fact(Why.LIKEWISE) in against.gains else _unshared(case.gains, against.gains)
    merits = [fact for fact in merits if fact.reason is not Why.ADVANCES]
    paid = -sum(fact.weight for fact in seen([*case.prices]))
    needed = max(otherwise.weight, OUTWEIGHS * (lure + paid))
    if lead < needed + WORTH_SAYING:
        facts = {fact.reason for fact in merits + faults}
        if bad.about({Why.SWAPS_TO_BARN}):  # Playouts follow no such plan, and would wrong it.
            facts -= TO_THE_BARN
        ahead = forecast(view, good.action, bad.action, facts)
        if ahead and ahead.weight <= OUTWEIGHS * lead:
            return ahead
    is_hint = otherwise.reason is Why.CLOSE_CALL
    is_tie = is_hint and (lead < SLIGHT or lures) and not faults
    if is_tie and _only_order_differs(view, good, bad):
        return Fact(Why.ONLY_ORDER)
    if lures or faults:
        return otherwise if lead < needed else None
    return Fact(Why.LACKS) if merits and lead >= SLIGHT else otherwise


def _unshared(facts: tuple[Fact, ...], others: tuple[Fact, ...]) -> list[Fact]:
    """Those that the others do not say of the same dogs."""
    return [fact for fact in facts if fact[:2] not in (other[:2] for other in others)]


def case_for(choice: Weighed) -> Case:
    """With nothing to set it against."""
    return _cases([fact for fact in choice.facts if fact.reason not in _SHORT_OF_THE_BARN], [])[0]


def _cases(ours: list[Fact], theirs: list[Fact]) -> tuple[Case, Case]:
    lead = _leads(ours, theirs)

    def deciding(sign: int) -> list[Fact]:
        """What tells most for one side. A trifle gains nothing by a weighty topic."""
        own, others = (ours, theirs)[::sign]
        telling = [f for f in own if f.weight > 0 and not is_among(f, others)]
        telling += [f for f in others if f.weight < 0 and not is_among(f, own)]
        risks = [gist(fact) for fact in own if fact.reason in DANGERS]
        edges = {
            fact: min(sign * lead[_topic(fact)], 3 * abs(fact.weight))
            for fact in telling
            if fact.reason is not Why.ADVANCES and gist(fact) not in risks
        }
        least = NOTICEABLE if sign > 0 else WORTH_SAYING
        return sorted((fact for fact in edges if edges[fact] >= least), key=edges.__getitem__)[-1:]

    raised = [*deciding(1), *deciding(-1)]
    raised += [fact for fact in seen(ours + theirs) if fact.reason in _NOW_OR_LATER]
    dangers = [fact for fact in ours if fact.reason in DANGERS]
    raised += [f for f in dangers if f.weight <= -WORTH_SAYING or gist(f) not in map(gist, theirs)]
    raised += [fact for fact in ours if fact.reason in _ALWAYS_SAID]
    raised += [fact for fact in ours + theirs if fact.reason is Why.MATE_MOVES_FIRST]
    housed = {dog for fact in ours if fact.reason in WAYS_IN for dog in fact.dogs}
    raised += [f for f in ours if f.reason is Why.FREES_MATE and housed & {*f.dogs[1:]}]
    if any(fact.reason in (Why.SWAP_GAINS, Why.HELPS_RIVAL_LATER) for fact in ours + theirs):
        raised += [fact for fact in ours + theirs if fact.reason is Why.SWAPS_TO_BARN]
    if all(fact.reason is Why.LETS_RUN for fact in _case(ours, raised).gains):
        merits = [fact for fact in ours if fact.weight > 0 and fact.reason is not Why.LETS_RUN]
        merits = [fact for fact in merits if fact.reason is not Why.ADVANCES] or merits
        raised += _heaviest([f for f in merits if lead[_topic(f)] > -NOTICEABLE] or merits)
    theirs = [fact for fact in theirs if fact.reason not in _NO_LURE]
    against = _case(theirs, raised)
    if all(is_among(fact, ours) for fact in (*against.gains, *against.prices)):
        raised += _heaviest([f for f in theirs if f.weight < 0 and lead[_topic(f)] > NOTICEABLE])
    return _case(ours, raised), _case(theirs, raised)


def _case(facts: list[Fact], raised: list[Fact]) -> Case:
    """What is seen and what answers the topics raised: a win first, and then as it happens."""
    said = seen(facts)
    for topic in {*map(_topic, raised)}:
        among = [fact for fact in facts if _topic(fact) is topic]
        said += [fact for fact in among if fact.reason in BARN_FACTS or fact in raised]
        said += _heaviest(among) + _heaviest([fact for fact in among if fact.weight < 0])
    kept, planned = [fact for fact in facts if fact in said], set[Card]()
    # A card does one thing, so only its best use is named.
    uses = [fact for fact in kept if fact.reason in _USES_OF_MY_CARDS]
    for use in sorted(uses, key=lambda f: (f.reason not in WAYS_IN | ABOUT_WINNING, -f.weight)):
        if planned.isdisjoint(use.cards):
            planned.update(use.cards)
        else:
            kept.remove(use)
    if not any(fact.reason in (Why.PREPARES_SWAP, *WAYS_IN) for fact in kept):
        kept = [fact for fact in kept if fact.reason is not Why.HELPS_RIVAL_LATER]
    kept.sort(key=lambda fact: (fact.reason not in ABOUT_WINNING, fact.reason in WAYS_IN))
    easier = [fact.dogs[0] for fact in kept if fact.reason is Why.EASIER_PREY]  # That says more.
    kept = [fact for fact in kept if fact.reason not in DANGERS or fact.dogs[0] not in easier]
    dangers = tuple(fact.dogs[0] for fact in facts if fact.reason in DANGERS)
    if len(dangers) > 1:
        together = Fact(
            Why.ALL_EXPOSED, dangers, weight=sum(f.weight for f in facts if f.reason in DANGERS)
        )
        kept = [*dict.fromkeys(together if fact.reason in DANGERS else fact for fact in kept)]
    gains = [fact for fact in kept if fact.weight > 0]
    gains = [fact for fact in gains if fact.reason not in _FILLERS] or gains[:1]
    return Case(tuple(gains), tuple(fact for fact in kept if fact.weight < 0))


def _heaviest(facts: list[Fact]) -> list[Fact]:
    return sorted(facts, key=lambda fact: -abs(fact.weight))[:1]


def _only_order_differs(view: SeatView, good: Weighed, bad: Weighed) -> bool:
    """Both can end the round on one board, and nothing is risked or threatened on the way."""
    assert view.seat is not None
    on_the_way = {*DANGERS, Why.TAKES_AIM, Why.BLOCKS, Why.CATCHES}
    ours, theirs = ({*map(gist, each.about(on_the_way))} for each in (good, bad))
    if good.action.card is bad.action.card and good.action.card is SEVEN:
        return False
    if any(good.after.place(dog) == FRESH != bad.after.place(dog) for dog in bad.moved):
        return False
    is_near = good.about({Why.NEARS_BARN, *BARN_FACTS})  # Then it matters what a mate finds.
    can_meet = isinstance(good.action, Play) and good.plan.plays and good.plan.end in bad.plan.ends
    mates = mates_on_my_dogs(view, view.seat, view.board)
    return bool(can_meet) and ours == theirs and not (mates and is_near)


def _leads(ours: list[Fact], theirs: list[Fact]) -> _Leads:
    lead: _Leads = defaultdict(float)
    for facts, sign in ((ours, 1), (theirs, -1)):
        for fact in facts:
            lead[_topic(fact)] += sign * fact.weight
    return lead


def _topic(fact: Fact) -> Why:
    return _TOPIC_OF.get(fact.reason, fact.reason)


def is_among(fact: Fact, others: Iterable[Fact]) -> bool:
    return any(fact[:4] == other[:4] for other in others)
