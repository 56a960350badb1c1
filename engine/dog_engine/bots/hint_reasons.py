"""Barry advises what he can explain.

A search has no reasons, only scores, so the reasons are found afterwards. A hint is set against the
obvious move, which is `pup`'s, and a verdict against the move that was played.
"""

from random import Random

from dog_engine.actions import Action, Fold, Give, Play
from dog_engine.board import has_won
from dog_engine.bots.advice import Case, Explanation, Fact
from dog_engine.bots.advice import HintReason as Why
from dog_engine.bots.argument import NOTICEABLE, SLIGHT, argue, case_for, is_among, scales
from dog_engine.bots.choices import ABOUT_WINNING, BARN_FACTS, WAYS_IN, Weighed, seen, weigh
from dog_engine.bots.endgame import plays_alone, winning_line
from dog_engine.bots.estimates import chance_after_choice, estimated_choices
from dog_engine.bots.gift_facts import USES, gift_facts
from dog_engine.bots.hound import Candidate
from dog_engine.bots.move_facts import deeds, hand_facts, mates_on_my_dogs, position_of
from dog_engine.bots.outlook import outlook
from dog_engine.bots.playout import Playouts
from dog_engine.bots.pup import pup
from dog_engine.bots.wolf import CANDIDATES, blend
from dog_engine.cards import without
from dog_engine.view import SeatView, board_after, legal_actions

CLOSE = 0.02  # In the chance of winning. It is the most that clarity may cost.
GUESSES = 16  # The playouts that measure such a difference.

_CLOSE_CALL = Fact(Why.CLOSE_CALL, weight=NOTICEABLE)


def explain(view: SeatView, action: Action) -> Explanation:
    """The case for a legal action, against the obvious one, or else against a tempting one."""
    if plain := _plain_reason(view, action):
        return Explanation(Case((plain,)))
    assert not isinstance(action, Fold)
    good, other = weigh(view, action), _obvious(view)
    if _is_same(view, action, other):
        if not (leads := _leads_of_others(view, good)):
            return _with_forced(view, Explanation(case_for(good)), good)
        other = max(leads, key=leads.__getitem__)
    explanation = _hint_against(view, good, other)
    gains, prices = explanation.other_case
    if _CLOSE_CALL in prices and (loss := _loss(view, action, other, Random(0))) >= CLOSE:
        explanation = explanation._replace(other_case=Case(gains, (*prices[:-1], _measured(loss))))
    return _with_forced(view, explanation, good)


def explain_difference(
    view: SeatView, better: Play | Give, played: Play | Give, loss: float
) -> Explanation:
    """The case for `better`, against `played`. Failing any fact, it gives the measured loss."""
    if plain := _plain_reason(view, better):
        return Explanation(Case((plain,)))
    return argue(view, weigh(view, better), weigh(view, played), _measured(loss))


def clearest(
    view: SeatView, best: Play | Give, chance: Random, besides: Play | Give | None = None
) -> Play | Give:
    """The best choice gives way to one that looks better, unless its case is made or much is lost.

    Between near equals `wolf` picks by noise, which has no reason that could be told.
    """
    if _plain_reason(view, best):
        return best
    leads = _leads_of_others(view, weigh(view, best))
    tempting = sorted((each for each in leads if leads[each] > NOTICEABLE), key=lambda a: -leads[a])

    def gives_way(holder: Play | Give, other: Play | Give) -> bool:
        if any(_is_same(view, other, each) for each in (holder, besides) if each):
            return False
        if _hint_against(view, weigh(view, holder), other).convinces:
            return False
        return _loss(view, best, other, chance) < CLOSE

    clear = next((each for each in tempting if gives_way(best, each)), best)
    obvious = _obvious(view)
    return obvious if gives_way(clear, obvious) else clear


def _hint_against(view: SeatView, good: Weighed, other: Play | Give) -> Explanation:
    return argue(view, good, weigh(view, other), _CLOSE_CALL)


def _measured(loss: float) -> Fact:
    return Fact(Why.PLAYS_OUT_WORSE, number=max(1, int(100 * loss)), weight=SLIGHT)


def _obvious(view: SeatView) -> Play | Give:
    action = pup(view, Random(0))
    assert not isinstance(action, Fold)
    return action


def _leads_of_others(view: SeatView, good: Weighed) -> dict[Play | Give, float]:
    """The next best choices, each with how much better it looks."""
    action = good.action
    others = [each.action for each in estimated_choices(view)]
    others = [each for each in others if not _is_same(view, each, action)]
    if isinstance(action, Give) and not others:  # `wolf` does not weigh keeping a spare start card.
        others = [Give(card) for card in dict.fromkeys(view.hand) if card is not action.card]
    others = ([each for each in others if _differs(each, action)] or others)[: CANDIDATES - 1]
    return {each: scales(view, weigh(view, each), good).lead for each in others}


def _loss(view: SeatView, best: Play | Give, other: Play | Give, chance: Random) -> float:
    pair = [Candidate(each, board_after(view, each)) for each in (best, other)]
    playouts = Playouts(view, chance, keeps_to_plan=True)
    losses = [one - two for one, two in (playouts.compare(pair) for _ in range(GUESSES))]
    higher, lower = (chance_after_choice(view, each) for each in pair)
    return blend(higher - lower, losses)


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


def _with_forced(view: SeatView, explanation: Explanation, good: Weighed) -> Explanation:
    """If something holds of every choice, that is the first thing to know."""
    assert view.seat is not None
    seat, position, case = view.seat, position_of(view), explanation.case
    if isinstance(good.action, Give):
        return (
            explanation
            if explanation.convinces
            else _gift_that_hardly_matters(view, explanation, good)
        )
    plays = [each for each in legal_actions(view) if isinstance(each, Play)]
    for price in seen(list(case.prices)):
        others = tuple(each for each in case.prices if each != price)
        if all(is_among(price, deeds(position, seat, play)) for play in plays):
            gains = () if Fact(Why.LIKEWISE) in explanation.other_case.gains else case.gains
            return Explanation(Case(gains, others if gains else ()), forced=price)
        if price.reason is Why.OVERSHOOTS and not good.about(BARN_FACTS):
            best = outlook(view.rules, view.board, seat, view.hand)
            ways = hand_facts(position, seat, view.hand, best)
            if best.is_exact and not any(fact.reason in WAYS_IN for fact in ways):
                case = Case(case.gains, (*others, price._replace(reason=Why.CANNOT_TURN_IN)))
    return explanation._replace(case=case)


def _gift_that_hardly_matters(
    view: SeatView, explanation: Explanation, good: Weighed
) -> Explanation:
    """Says why, if every card is of the same use, or if we both move the same dogs."""
    assert view.seat is not None
    seat, (use,) = view.seat, good.about(USES)
    if explanation.other_case.prices[-1].reason is not Why.CLOSE_CALL:
        return explanation
    if all(is_among(use, gift_facts(view, seat, card)) for card in {*view.hand}):
        return Explanation(Case(), forced=use)
    if view.rules.gift_to(seat) in mates_on_my_dogs(view, seat, view.board) and not good.about(
        ABOUT_WINNING
    ):
        return Explanation(Case(), forced=Fact(Why.SAME_DOGS))
    return explanation


def _differs(action: Play | Give, other: Play | Give) -> bool:
    """Whether two choices differ by more than how a 7 is shared among the same dogs."""
    if isinstance(action, Play) and isinstance(other, Play) and len(action.move) > 1:
        dogs, others = ({part[:2] for part in each.move} for each in (action, other))
        return action.card is not other.card or dogs != others
    return True


def _is_same(view: SeatView, action: Play | Give, other: Play | Give) -> bool:
    return action.card is other.card and board_after(view, action) == board_after(view, other)
