"""Why one choice is better than another: the few facts that decide between them.

A search has no reasons, only scores, so the reasons are found afterwards. A hint is set against the
obvious move, and a verdict against the move that was played. The facts of both are gathered under a
few topics, and three rules pick what is said:

1. What anyone sees happen, such as a catch, and whatever wins the game, is named on both sides.
2. The reason is the topic in which the advice leads most, and the price that in which it trails
   most. A topic that is raised is answered on both sides.
3. A way into the barn that both choices have is no reason for either.
"""

from collections import defaultdict
from collections.abc import Iterable
from random import Random

from dog_engine.actions import Action, Fold, Give, Play
from dog_engine.board import (
    has_won,
)
from dog_engine.bots.advice import Case, Explanation, Fact
from dog_engine.bots.advice import HintReason as Why
from dog_engine.bots.choices import (
    ABOUT_WINNING,
    BARN_FACTS,
    IN_PLAIN_SIGHT,
    WAYS_IN,
    WORTH_SAYING,
    Weighed,
    beside,
    seen,
    weigh,
    worth,
)
from dog_engine.bots.endgame import plays_alone, winning_line
from dog_engine.bots.estimates import chance_after_choice, estimated_choices
from dog_engine.bots.gift_facts import USES
from dog_engine.bots.hound import Candidate
from dog_engine.bots.move_facts import (
    DANGERS,
    deeds,
    gist,
    hand_facts,
    mates_on_my_dogs,
    position_of,
)
from dog_engine.bots.outlook import outlook
from dog_engine.bots.playout import Playouts
from dog_engine.bots.pup import pup
from dog_engine.bots.wolf import CANDIDATES, blend
from dog_engine.cards import Card, without
from dog_engine.movegen import outcomes
from dog_engine.view import SeatView, board_after, legal_actions

NOTICEABLE = 0.6  # A smaller difference is none.
CLOSE, EQUAL = 0.02, 0.008  # In the chance of winning. Clear facts outweigh twice `EQUAL`.
GUESSES = 16  # The playouts that check whether two choices are equal.

_SHORT_OF_THE_BARN = {Why.MISSES_BARN, Why.MISSES_WIN, Why.TAKES_LONGER, Why.JOKER_CANNOT_FINISH}
_HANDED = {Why.HELPS_RIVAL, Why.HELPS_RIVAL_LATER}
_TOPICS = (
    {*BARN_FACTS, *_SHORT_OF_THE_BARN, Why.MATE_MOVES_FIRST},
    {Why.MAKES_ROOM, Why.JAMS_BARN},
    {Why.CATCHES, Why.TAKES_AIM, Why.CHASES, Why.SWAP_SETS_BACK, *_HANDED},
    {Why.LINES_UP, Why.PREPARES_LINE_UP, Why.STAYS_NEAR_START},
    {Why.SWAP_GAINS, Why.PREPARES_SWAP, Why.LOSES_GROUND},
    {Why.OVERSHOOTS, Why.OVERSHOOTS_LATER},
    {Why.ESCAPES, Why.LEAVES_RIVALS_START, Why.STANDS_SAFE, Why.EASIER_PREY, *DANGERS},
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
_NOW_OR_LATER = {*BARN_FACTS, Why.SWAP_GAINS, Why.OVERSHOOTS, Why.LINES_UP}
_USES_OF_MY_CARDS = {
    *(Why.KEEPS_WINNING_CARD, *WAYS_IN),
    *(Why.TAKES_AIM, Why.PREPARES_SWAP, Why.KEEPS_STOPPER, Why.KEEPS_STARTER, Why.KEEPS_SMALL),
    *(Why.KEEPS_GOOD_CARDS, Why.KEEPS_TWIN, Why.PREPARES_LINE_UP),
}
_NEED_NOBODY = (Why.STARTS, Why.LINES_UP, Why.REACHES_BARN, Why.MAKES_ROOM)
_FILLERS = (Why.ADVANCES, Why.STANDS_SAFE, Why.KEEPS_GOOD_CARDS)  # Said if nothing else is.
_NO_LURE = (*_FILLERS, Why.KEEPS_DOG_OUT, Why.HAND_IS_STUCK)

_Leads = dict[Why, float]  # How far the advice is ahead in each topic.


def explain(view: SeatView, action: Action) -> Explanation:
    """The case for a legal action, against the obvious one, or else against the next best."""
    if plain := _plain_reason(view, action):
        return Explanation(Case((plain,)))
    obvious = pup(view, Random(0))
    assert not isinstance(action, Fold) and not isinstance(obvious, Fold)
    good, other = weigh(view, action), obvious
    if _is_same(view, action, obvious):
        others = [each.action for each in estimated_choices(view)]
        others = [each for each in others if not _is_same(view, each, action)]
        if not others:
            return _with_forced(view, Explanation(_cases(good.facts, [])[0]), good)
        other = next((each for each in others if _differs(each, action)), others[0])
    is_close = _chance(view, action) - _chance(view, other) < CLOSE
    explanation = _compare(
        view, good, weigh(view, other), Fact(Why.CLOSE_CALL) if is_close else None
    )
    return _with_forced(view, explanation, good)


def explain_difference(
    view: SeatView, better: Play | Give, played: Play | Give, loss: float
) -> Explanation:
    """The case for `better`, against `played`. Failing any fact, it gives the measured loss."""
    if plain := _plain_reason(view, better):
        return Explanation(Case((plain,)))
    measured = Fact(Why.PLAYS_OUT_WORSE, number=max(1, round(100 * loss)))
    return _compare(view, weigh(view, better), weigh(view, played), measured)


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
        if blend(each.score - estimate, [row[index] - row[0] for row in results])
        > -EQUAL * (2 if merits[each] > least + WORTH_SAYING else 1)
    ]
    return max(equals, key=merits.__getitem__, default=known).action


def _merit(view: SeatView, action: Play | Give) -> float:
    choice = weigh(view, action)
    ground = choice.plan.steps / 4 if isinstance(action, Play) else 0
    return sum(fact.weight for fact in choice.facts) + ground - worth(view, action.card) / 2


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


# Picking what to say.


def _compare(view: SeatView, good: Weighed, bad: Weighed, measured: Fact | None) -> Explanation:
    """`measured` is what is left to say if no fact speaks against the other choice."""
    ours, theirs = beside(view, good, bad), beside(view, bad, good)
    if not bad.plan.is_exact and bad.plan.housed < good.plan.housed:  # It may have a way as well.
        ours = [fact for fact in ours if fact.reason not in WAYS_IN - ABOUT_WINNING]
    ours = [fact for fact in ours if fact.reason not in _SHORT_OF_THE_BARN]
    case, against = _cases(ours, theirs)
    lead = _leads(ours, theirs)
    said, theirs_said = ((*each.gains, *each.prices) for each in (case, against))
    faults = [fact for fact in against.prices if gist(fact) not in map(gist, case.prices)]
    faults += [fact for fact in against.prices if fact.reason in IN_PLAIN_SIGHT]
    is_decided = any(lead[_topic(fact)] > NOTICEABLE for fact in faults)
    is_clear = sum(lead[topic] for topic in {*map(_topic, said + theirs_said)}) >= WORTH_SAYING
    if said and all(_is_among(fact, theirs) for fact in said):
        gains, prices = (tuple(f for f in part if not _is_among(f, said)) for part in against)
        against = Case((Fact(Why.LIKEWISE), *gains), prices)
    if not is_decided:
        against = _last_word(view, good, bad, against, is_clear, measured)
    return Explanation(case, bad.action, against) if against != Case() else Explanation(case)


def _cases(ours: list[Fact], theirs: list[Fact]) -> tuple[Case, Case]:
    lead = _leads(ours, theirs)

    def deciding(sign: int) -> list[Fact]:
        """What tells most for one side. A trifle gains nothing by a weighty topic."""
        own, others = (ours, theirs)[::sign]
        telling = [f for f in own if f.weight > 0 and not _is_among(f, others)]
        telling += [f for f in others if f.weight < 0 and not _is_among(f, own)]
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
    raised += [fact for fact in ours if fact.reason in DANGERS and fact.weight <= -WORTH_SAYING]
    raised += [fact for fact in ours if fact.reason is Why.OVERSHOOTS_LATER]
    if any(fact.reason in (Why.SWAP_GAINS, Why.HELPS_RIVAL_LATER) for fact in ours + theirs):
        raised += [fact for fact in ours + theirs if fact.reason is Why.SWAPS_TO_BARN]
    if not _case(ours, raised).gains:
        merits = [fact for fact in ours if fact.weight > 0]
        merits = [fact for fact in merits if fact.reason is not Why.ADVANCES] or merits
        raised += _heaviest([f for f in merits if lead[_topic(f)] > -NOTICEABLE] or merits)
    theirs = [fact for fact in theirs if fact.reason not in _NO_LURE]
    against = _case(theirs, raised)
    if all(_is_among(fact, ours) for fact in (*against.gains, *against.prices)):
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
        together = Fact(Why.ALL_EXPOSED, dangers, weight=-WORTH_SAYING)
        kept = [*dict.fromkeys(together if fact.reason in DANGERS else fact for fact in kept)]
    gains = [fact for fact in kept if fact.weight > 0]
    gains = [fact for fact in gains if fact.reason not in _FILLERS] or gains[:1]
    return Case(tuple(gains), tuple(fact for fact in kept if fact.weight < 0))


def _heaviest(facts: list[Fact]) -> list[Fact]:
    return sorted(facts, key=lambda fact: -abs(fact.weight))[:1]


def _last_word(
    view: SeatView,
    good: Weighed,
    bad: Weighed,
    against: Case,
    is_clear: bool,
    measured: Fact | None,
) -> Case:
    """Why the other choice is not the advice, when nothing is wrong with it."""
    assert view.seat is not None
    gains, prices = against
    is_mine = isinstance(good.action, Play) and not mates_on_my_dogs(view, view.seat, view.board)
    is_order = is_mine and bool(good.plan.plays) and good.plan.end in bad.plan.ends
    is_fault = measured is not None and measured.reason is Why.PLAYS_OUT_WORSE
    risks, other_risks = ({*map(gist, each.about(DANGERS))} for each in (good, bad))
    lures = tuple(fact for fact in gains if fact.weight >= WORTH_SAYING)
    if is_order and not is_fault and risks == other_risks:
        measured = Fact(Why.ONLY_ORDER)
    elif is_mine and not prices and _can_wait(view, good, bad.action, lures):
        measured = Fact(Why.CAN_WAIT)
    elif is_order and measured:
        gains = (*gains, Fact(Why.SAME_END))
    elif is_clear and against != Case():
        measured = None
    return Case(gains, (*prices, measured) if measured else prices)


def _can_wait(view: SeatView, first: Weighed, later: Play | Give, lures: tuple[Fact, ...]) -> bool:
    """A catch or a swap cannot, while the other dog may still run off."""
    assert view.seat is not None
    if not lures or not (plays_alone(view) or lures[0].reason in _NEED_NOBODY):
        return False
    planned = [first.action.card, *(card for way in first.about(WAYS_IN) for card in way.cards)]
    if isinstance(later, Give) or view.hand.count(later.card) <= planned.count(later.card):
        return False
    return later.move in outcomes(view.rules, first.after.board, view.seat, later.card).values()


def _with_forced(view: SeatView, explanation: Explanation, good: Weighed) -> Explanation:
    """If a price cannot be avoided, that is the first thing to know."""
    assert view.seat is not None
    seat, position, case = view.seat, position_of(view), explanation.case
    plays = [each for each in legal_actions(view) if isinstance(each, Play)]
    for price in seen(list(case.prices)) if plays else ():
        others = tuple(each for each in case.prices if each != price)
        if all(_is_among(price, deeds(position, seat, play)) for play in plays):
            gains = () if explanation.other_case.gains[:1] == (Fact(Why.LIKEWISE),) else case.gains
            return Explanation(Case(gains, others if gains else ()), forced=price)
        if price.reason is Why.OVERSHOOTS and not good.about(BARN_FACTS):
            best = outlook(view.rules, view.board, seat, view.hand)
            ways = hand_facts(position, seat, view.hand, best)
            if best.is_exact and not any(fact.reason in WAYS_IN for fact in ways):
                case = Case(case.gains, (*others, price._replace(reason=Why.CANNOT_TURN_IN)))
    return explanation._replace(case=case)


def _leads(ours: list[Fact], theirs: list[Fact]) -> _Leads:
    lead: _Leads = defaultdict(float)
    for facts, sign in ((ours, 1), (theirs, -1)):
        for fact in facts:
            lead[_topic(fact)] += sign * fact.weight
    return lead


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
