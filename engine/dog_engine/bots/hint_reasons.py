"""Why one choice is better than another: the few facts that decide between them.

A search has no reasons, only scores, so the reasons are found afterwards. A reason is a difference.
The facts of both choices are gathered under a few topics, and the topic in which they differ most
is the one that decides. A hint is set against the obvious move, and a verdict against the move that
was played.
"""

from collections import defaultdict
from collections.abc import Iterable
from random import Random
from typing import NamedTuple

from dog_engine.actions import Action, Fold, Give, Play
from dog_engine.board import at_home, colour_moved, has_marble_on_track, has_won
from dog_engine.bots.advice import Case, Explanation, Fact
from dog_engine.bots.advice import HintReason as Why
from dog_engine.bots.endgame import plays_alone, winning_line
from dog_engine.bots.estimates import chance_after_choice, estimated_choices
from dog_engine.bots.gift_facts import GOOD_CARDS, USES, gift_facts
from dog_engine.bots.hound import Candidate
from dog_engine.bots.move_facts import (
    aim,
    board_facts,
    deeds,
    gist,
    hand_facts,
    position_of,
    standing,
)
from dog_engine.bots.outlook import Outlook, outlook
from dog_engine.bots.pup import KEEP_VALUE, pup
from dog_engine.cards import JACK, STARTERS, STEPS, Card, without
from dog_engine.movegen import outcomes
from dog_engine.tuple_equality import distinct
from dog_engine.view import SeatView, board_after, legal_actions

WORTH_SAYING = 6  # The weight of a price, or of a difference, that a player should hear of.
CLOSE = 0.02  # In the chance of winning.

_TOPICS = (
    {Why.REACHES_BARN, Why.PREPARES_BARN, Why.MISSES_BARN},
    {Why.MAKES_ROOM, Why.JAMS_BARN},
    {Why.CATCHES, Why.TAKES_AIM, Why.SWAP_SETS_BACK, Why.HELPS_RIVAL},
    {Why.LINES_UP, Why.PREPARES_LINE_UP, Why.STAYS_NEAR_START},
    {Why.SWAP_GAINS, Why.ADVANCES, Why.LOSES_GROUND, Why.FALLS_BEHIND},
    {Why.OVERSHOOTS, Why.OVERSHOOTS_LATER},
    {Why.ESCAPES, Why.LEAVES_RIVALS_START, Why.EXPOSED, Why.EXPOSED_TO_FOUR, Why.ON_RIVALS_START},
    {Why.BLOCKS, Why.OPENS_BLOCKADE},
    {Why.FREES_MATE, Why.BARS_MATE},
    {Why.STOPS_LAST_DOG, Why.LAST_DOG_NEAR},
    {Why.KEEPS_HAND_PLAYABLE, Why.KEEPS_DOG_OUT, Why.STRANDS},
    {Why.KEEPS_CARD, Why.KEEPS_SMALL, Why.KEEPS_BIG, Why.SPENDS},
    {Why.KEEPS_STARTER, Why.LAST_STARTER},
    USES,
)
_TOPIC_OF = {reason: min(topic) for topic in _TOPICS for reason in topic}
_NEED_NOBODY = (Why.STARTS, Why.LINES_UP, Why.REACHES_BARN, Why.MAKES_ROOM)
_REFUGES = (Why.ESCAPES, Why.LEAVES_RIVALS_START, Why.STANDS_SAFE)
_PLANS = (Why.PREPARES_BARN, Why.PREPARES_LINE_UP)
_KEEPING = (Why.KEEPS_CARD, Why.KEEPS_SMALL, Why.KEEPS_BIG)
_OF_THE_HAND = (Why.STRANDS, Why.OVERSHOOTS_LATER)


@distinct
class _Choice(NamedTuple):
    action: Play | Give
    facts: list[Fact]
    plan: Outlook


def explain(view: SeatView, action: Action) -> Explanation:
    """The case for a legal action, against the obvious one."""
    if plain := _plain_reason(view, action):
        return Explanation(Case((plain,)))
    assert not isinstance(action, Fold)
    obvious, mine = pup(view, Random(0)), _weigh(view, action)
    assert not isinstance(obvious, Fold)
    if not _is_same(view, action, obvious):
        other = _weigh(view, obvious)
        explanation = _compare(view, mine, other)
        is_close = _chance(view, action) - _chance(view, obvious) < CLOSE
        if is_close and not explanation.other_case.price:
            lures = _lures(explanation.other_case)
            verdict = Why.SAME_END if _end_alike(mine, other) and not lures else Why.CLOSE_CALL
            close = Case(lures, Fact(verdict))
            explanation = explanation._replace(other_case=close)
        elif explanation.other_case == Case():
            explanation = Explanation(explanation.case)
    else:  # The next best shows what decides, but is worth a sentence only as a warning.
        others = (each.action for each in estimated_choices(view))
        second = next((each for each in others if _differs(view, each, action)), None)
        explanation = _compare(view, mine, _weigh(view, second) if second else None)
        price = explanation.other_case.price
        if not price or price.weight > -WORTH_SAYING:
            explanation = Explanation(explanation.case)
    return _with_forced(view, explanation)


def explain_difference(
    view: SeatView, better: Play | Give, played: Play | Give, loss: float
) -> Explanation:
    """The case for `better`, against `played`. Failing any fact, it gives the measured loss."""
    if plain := _plain_reason(view, better):
        return Explanation(Case((plain,)))
    bad = _weigh(view, played)
    explanation = _compare(view, _weigh(view, better), bad)
    if explanation.other_case != Case():
        return explanation
    if any(fact.weight >= 2 and not _is_among(fact, bad.facts) for fact in explanation.case.gains):
        return Explanation(explanation.case)
    measured = Fact(Why.PLAYS_OUT_WORSE, number=max(1, round(100 * loss)))
    return explanation._replace(other_case=Case(price=measured))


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
    seat, position, rest = view.seat, position_of(view), without(view.hand, action.card)
    if isinstance(action, Give):
        facts = list(gift_facts(view, seat, action.card))
    elif not action.move:
        facts = []
    else:
        facts = [
            *deeds(position, seat, action),
            *board_facts(view, seat, action),
            *aim(view, seat, action, rest),
        ]
        position, _ = position.after(seat, action)
        if rest and action.rank in (Card.FOUR, JACK) and sum(each.weight for each in facts) <= 0:
            facts.append(Fact(Why.SHEDS, cards=(action.card,), weight=1))
    plan = outlook(view.rules, position.board, seat, rest)
    later = list(hand_facts(position, seat, plan))
    if isinstance(action, Give):  # The card that I get may change what the others have to do.
        later = [fact for fact in later if fact.reason not in _OF_THE_HAND]
    return _Choice(action, facts + later, plan)


def _compare(view: SeatView, good: _Choice, bad: _Choice | None) -> Explanation:
    assert view.seat is not None
    # What was so before, and stays so after both, is no news.
    settled = {*map(gist, standing(view, view.seat, position_of(view)))}
    settled &= {*map(gist, good.facts)} & {*map(gist, (bad or good).facts)}
    ours = [fact for fact in good.facts if gist(fact) not in settled]
    if bad is None:
        return Explanation(_case_for(ours, _leads(ours, [])))
    # Beside the barn, no place on the track deserves praise.
    inside = {dog for fact in bad.facts if fact.reason is Why.REACHES_BARN for dog in fact.dogs}
    ours = [fact for fact in ours if fact.reason not in _REFUGES or fact.dogs[0] not in inside]
    merits, drawbacks = _contrasts(view, good, bad)
    ours += merits
    theirs = [fact for fact in bad.facts if gist(fact) not in settled] + drawbacks
    lead = _leads(ours, theirs)
    case = _case_for(ours, lead)
    theirs = [fact for fact in theirs if not _is_among(fact, ours) and not _repeats(fact, case)]
    other = _case_against(theirs, lead)
    if not other.price and _can_wait(view, good.action, bad.action, _lures(other)):
        other = other._replace(price=Fact(Why.CAN_WAIT))
    return Explanation(case, bad.action, other)


def _case_for(facts: list[Fact], lead: dict[Why, float]) -> Case:
    """The merit that decides, a second one if it matters, and the price."""
    prices = [
        fact
        for fact in facts
        if fact.weight <= -WORTH_SAYING
        if fact.reason not in _OF_THE_HAND or lead[_topic(fact)] <= -WORTH_SAYING
    ]
    price = min(prices, key=_weight, default=None)
    merits = [fact for fact in facts if fact.weight > 0]
    planned = {card for fact in merits if fact.reason in _PLANS for card in fact.cards}
    merits = [  # A plan for a card says more than that it is kept.
        fact for fact in merits if fact.reason not in _KEEPING or fact.cards[0] not in planned
    ]
    bound = {dog for fact in merits if fact.reason is Why.PREPARES_BARN for dog in fact.dogs}
    merits = [each for each in merits if each.reason is not Why.NEARS_BARN or {*each.dogs} - bound]
    merits = [fact for fact in merits if fact.reason is not Why.ADVANCES] or merits
    if not merits:
        return Case((), price)
    first = max(merits, key=lambda fact: (min(lead[_topic(fact)], 2 * fact.weight), fact.weight))
    seconds = [
        fact
        for fact in merits
        if fact is not first
        if fact.weight >= 2 * WORTH_SAYING
        or (fact.reason in USES) != (first.reason in USES)  # Both sides of a gift deserve a word.
        or (fact.reason is Why.STANDS_SAFE and first.reason in (Why.KEEPS_SMALL, Why.KEEPS_BIG))
    ]
    gains = [first, *sorted(seconds, key=_weight)[-1:]]
    if price:  # Three clauses are one too many, unless each of them counts.
        gains = [fact for fact in gains if fact.weight >= 2 * WORTH_SAYING] or [first]
    return Case(tuple(sorted(gains, key=facts.index)), price)


def _case_against(facts: list[Fact], lead: dict[Why, float]) -> Case:
    """What tempts in the other choice, and the drawback that decides against it."""
    drawbacks = [fact for fact in facts if fact.weight < 0 and lead[_topic(fact)] > 1]
    price = max(drawbacks, key=lambda fact: (lead[_topic(fact)], -fact.weight), default=None)
    merits = [fact for fact in facts if fact.weight > 0]
    lures = [fact for fact in merits if lead[_topic(fact)] <= -WORTH_SAYING]
    if not lures and not price:  # Then what it does less well.
        lures = [fact for fact in merits if lead[_topic(fact)] >= WORTH_SAYING]
    return Case(tuple(sorted(lures, key=_weight)[-1:]), price)


def _lures(case: Case) -> tuple[Fact, ...]:
    return tuple(fact for fact in case.gains if fact.weight >= WORTH_SAYING)


def _end_alike(one: _Choice, other: _Choice) -> bool:
    is_known = isinstance(one.action, Play) and one.plan.is_exact and other.plan.is_exact
    return is_known and bool(one.plan.plays) and one.plan.steps == other.plan.steps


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


def _contrasts(view: SeatView, good: _Choice, bad: _Choice) -> tuple[list[Fact], list[Fact]]:
    """What holds of the first only beside the second, and of the second beside the first."""
    merits, drawbacks = [], []
    spent, kept = good.action.card, bad.action.card
    can_start = at_home(view.board, colour_moved(view.rules, view.board, view.seat or 0))
    worth = KEEP_VALUE if can_start else KEEP_VALUE | {Card.ACE: 0, Card.KING: 0}
    if (saved := worth[kept] - worth[spent]) > 0:
        merits.append(Fact(Why.KEEPS_CARD, cards=(kept,), weight=1 + saved / 2))
        drawbacks.append(Fact(Why.SPENDS, cards=(kept,), weight=-1))
    elif GOOD_CARDS.isdisjoint((spent, kept)) and spent is not kept and good.plan.plays:
        reason = Why.KEEPS_SMALL if STEPS[kept] < STEPS[spent] else Why.KEEPS_BIG
        merits.append(Fact(reason, cards=(kept,), weight=1.4))
    if not bad.plan.is_exact:
        return merits, drawbacks
    ours, theirs = ({fact.reason for fact in each.facts} for each in (good, bad))
    barn = {Why.REACHES_BARN, Why.PREPARES_BARN}
    if ours & barn and not theirs & {*barn, Why.OVERSHOOTS}:
        drawbacks.append(Fact(Why.MISSES_BARN, weight=-WORTH_SAYING))
    if isinstance(good.action, Give):
        return merits, drawbacks
    if _has_dog_out(view, good.action) and not _has_dog_out(view, bad.action):
        merits.append(Fact(Why.KEEPS_DOG_OUT, weight=2.5 * WORTH_SAYING))
    elif Why.STRANDS in theirs and not good.plan.folded:
        merits.append(Fact(Why.KEEPS_HAND_PLAYABLE, weight=2))
    is_explained = (theirs - ours) & {Why.OVERSHOOTS, Why.SENDS_OWN_HOME, *_OF_THE_HAND}
    if (behind := good.plan.steps - bad.plan.steps) > 0 and not is_explained:
        drawbacks.append(Fact(Why.FALLS_BEHIND, number=behind, weight=-min(behind / 2, 15)))
    return merits, drawbacks


def _has_dog_out(view: SeatView, action: Play | Give) -> bool:
    """Or a card to start one with."""
    assert view.seat is not None
    board, rest = board_after(view, action), without(view.hand, action.card)
    colour = colour_moved(view.rules, board, view.seat)
    can_start = bool(at_home(board, colour)) and not STARTERS.isdisjoint(rest)
    return can_start or has_marble_on_track(board, colour)


def _with_forced(view: SeatView, explanation: Explanation) -> Explanation:
    """If every move pays the same price, that is the first thing to know."""
    assert view.seat is not None
    price, position = explanation.case.price, position_of(view)
    plays = [each for each in legal_actions(view) if isinstance(each, Play)]
    if not price or not plays:
        return explanation
    if not all(_is_among(price, deeds(position, view.seat, play)) for play in plays):
        return explanation
    return Explanation(Case(explanation.case.gains), forced=price)


def _leads(ours: list[Fact], theirs: list[Fact]) -> dict[Why, float]:
    """How far the first choice is ahead in each topic."""
    lead: dict[Why, float] = defaultdict(float)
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


def _repeats(fact: Fact, case: Case) -> bool:
    """That one choice keeps a card already says that the other spends it."""
    return fact.reason is Why.SPENDS and any(each.reason is Why.KEEPS_CARD for each in case.gains)


def _differs(view: SeatView, action: Play | Give, other: Play | Give) -> bool:
    """Whether two choices differ by more than how a 7 is shared among the same dogs."""
    if isinstance(action, Play) and isinstance(other, Play) and len(action.move) > 1:
        dogs, others = ({part[:2] for part in each.move} for each in (action, other))
        return action.card is not other.card or dogs != others
    return not _is_same(view, action, other)


def _is_same(view: SeatView, action: Play | Give, other: Play | Give) -> bool:
    return action.card is other.card and board_after(view, action) == board_after(view, other)


def _chance(view: SeatView, action: Play | Give) -> float:
    return chance_after_choice(view, Candidate(action, board_after(view, action)))
