"""Finds the legal move that an order asks for.

Whatever the order leaves open is tried every way, and the referee judges each try. So the result
is legal, a question holds only legal answers, and a refusal has the referee's reason.
"""

from dataclasses import replace
from typing import NamedTuple

from dog_engine.actions import Play, Run
from dog_engine.board import HOME
from dog_engine.cards import JACK, JOKER, RANK_THAT_RUNS, RANKS, SEVEN, Card
from dog_engine.game import Phase
from dog_engine.illegal_move import IllegalMove, Reason
from dog_engine.movegen import may_idle, must_fold
from dog_engine.referee import walk, why_stuck
from dog_engine.seven import SEVEN_STEPS
from dog_engine.view import SeatView
from dog_tui.commands.candidates import ways_on
from dog_tui.commands.judging import IllegalOrder
from dog_tui.commands.move_spec import DogRef, Leg, MoveKind, MoveSpec, Muddle
from dog_tui.move_draft.draft import Draft


class ParsedMove(NamedTuple):
    draft: Draft
    guessed: bool = False  # Near to what was typed, but not the same: play it only on a yes.


def new_move(order: MoveSpec, view: SeatView) -> ParsedMove:
    """Raises `IllegalOrder` or `Muddle`."""
    if view.phase is Phase.GIVE:
        return _gift(order, view)
    if order.deed is MoveKind.GIVE:
        raise IllegalOrder(Reason.GIFT_GONE)
    if order.deed is MoveKind.FOLD or (
        order == MoveSpec(JACK, terse=order.terse) and _may_idle(view)
    ):
        return _passing(order, view)
    if order.card is None:
        return _with_any_card(order, view)
    if order.card in view.hand:
        return _with_card(order, view)
    if JOKER in view.hand:
        draft = _with_card(order._replace(card=JOKER, rank=order.card), view).draft
        return ParsedMove(draft, guessed=True)
    raise IllegalOrder(Reason.CARD_NOT_HELD)


def continued(order: MoveSpec, draft: Draft) -> ParsedMove:
    """Takes the order as the answer to the draft's question. Raises `IllegalOrder` or `Muddle`."""
    kinds = dict.fromkeys((option.card, option.rank) for option in draft.among or (draft,))
    bases = [
        replace(draft, card=card, rank=rank)
        for card, rank in kinds
        if order.card in (None, card) and order.rank in (None, rank)
    ]
    return _best_of(bases, order)


def _gift(order: MoveSpec, view: SeatView) -> ParsedMove:
    assert view.seat is not None
    to_partner = (Leg(DogRef(view.rules.partner(view.seat))),)
    misdirected = order.legs not in ((), to_partner)
    if order.deed not in (None, MoveKind.GIVE) or order.rank or (misdirected and not order.deed):
        raise IllegalOrder(Reason.GIVE_FIRST)
    if order.card and order.card not in view.hand:
        raise IllegalOrder(Reason.CARD_NOT_HELD)
    return ParsedMove(Draft(view, order.card), guessed=misdirected)


def _may_idle(view: SeatView) -> bool:
    assert view.seat is not None
    return may_idle(view.rules, view.board, view.seat, view.hand)


def _passing(order: MoveSpec, view: SeatView) -> ParsedMove:
    assert view.seat is not None
    if not must_fold(view.rules, view.board, view.seat, view.hand):
        raise IllegalOrder(Reason.MUST_PLAY)
    idle = order.card is JACK and _may_idle(view)
    return ParsedMove(
        Draft(view, JACK if idle else None, passing=True), bool(order.card) and not idle
    )


def _with_card(order: MoveSpec, view: SeatView) -> ParsedMove:
    assert order.card and view.seat is not None
    base = Draft(view, order.card, order.rank)
    if order.legs or order.deed:
        return _best_of(_as_ranks(order, view) if base.played_as is JOKER else [base], order)
    if not base.is_open:
        reason = why_stuck(view.rules, view.board, view.seat, order.rank or order.card)
        raise IllegalOrder(reason or Reason.JOKER_CANNOT_WIN, stuck=order.rank or order.card)
    draft = base.settled()
    return ParsedMove(draft, _misses_the_win(order, draft))


def _with_any_card(order: MoveSpec, view: SeatView) -> ParsedMove:
    """No card was named. One that says what the order says is taken; any other is a guess."""
    if not order.legs and not order.deed:
        return ParsedMove(Draft(view))
    fitting = _ranks_for(order)
    exact = fitting != RANKS
    steps = order.legs[0].steps if order.legs else None
    part_of_seven = steps is not None and steps < SEVEN_STEPS and not order.legs[0].back
    tiers = [
        ([Draft(view, card) for card in fitting if card in view.hand], not exact),
        ([Draft(view, SEVEN)] if part_of_seven and SEVEN in view.hand else [], True),
        (_as_ranks(order, view) if JOKER in view.hand else [], True),
    ]
    refusals: list[IllegalOrder | Muddle] = []
    for bases, guessed in tiers:
        try:
            if bases:
                meant = _best_of(bases, order)
                return ParsedMove(meant.draft, meant.guessed or guessed)
        except (IllegalOrder, Muddle) as refusal:
            refusals.append(refusal)
    raise refusals[0] if refusals else IllegalOrder(Reason.CARD_NOT_HELD, wanted=fitting)


def _ranks_for(order: MoveSpec) -> tuple[Card, ...]:
    if order.deed:
        return (JACK,) if order.deed is MoveKind.SWAP else (Card.ACE, Card.KING)
    if len(order.legs) > 1:
        if sum(leg.steps or 1 for leg in order.legs) > SEVEN_STEPS:
            raise Muddle("one_dog")
        return (SEVEN,)
    (leg,) = order.legs
    if leg.steps is None:
        return (Card.FOUR,) if leg.back else RANKS
    if leg.steps != SEVEN_STEPS and leg.steps not in RANK_THAT_RUNS:
        raise Muddle("no_such_steps")
    return (RANK_THAT_RUNS.get(leg.steps, SEVEN),)


def _as_ranks(order: MoveSpec, view: SeatView) -> list[Draft]:
    ranks = (Card.KING,) if order.deed is MoveKind.START else _ranks_for(order)
    return [Draft(view, JOKER, rank) for rank in ranks]


def _best_of(bases: list[Draft], order: MoveSpec) -> ParsedMove:
    """The one move that fits, or else a question that offers those that do."""
    options: list[Draft] = []
    refusals: list[IllegalOrder | Muddle] = []
    for base in bases:
        try:
            options += ways_on(base, order, alone=len(bases) == 1)
        except (IllegalOrder, Muddle) as refusal:
            refusals.append(refusal)
    if not options:
        telling = [
            error for error in refusals if getattr(error, "reason", None) != Reason.WRONG_CARD
        ]
        raise (telling or refusals or [Muddle("no_answer")])[0]
    options = list({(o.card, o.parts, o.dog, o.among): o for o in options}.values())
    if len(options) == 1:
        draft = options[0].settled()
        return ParsedMove(
            draft, order.vague or _other_dog_starts(order, draft) or _misses_the_win(order, draft)
        )
    return ParsedMove(Draft(bases[0].view, _shared_card(options), among=tuple(options)))


def _shared_card(options: list[Draft]) -> Card | None:
    """With no card, a question names each answer's own."""
    kinds = {(option.card, option.rank) for option in options}
    return options[0].card if len(kinds) == 1 and options[0].card is not JOKER else None


def _other_dog_starts(order: MoveSpec, draft: Draft) -> bool:
    """Dogs leave home in the order of their letters."""
    named = order.legs[0].dog if order.legs else None
    return any(trip.origin == HOME and named and not named.fits(trip.dog) for trip in draft.trips)


def _misses_the_win(order: MoveSpec, draft: Draft) -> bool:
    """A joker may not win, so it would run past the barn that the player is surely aiming at."""
    if draft.card is not JOKER or not draft.parts or any(leg.barn is False for leg in order.legs):
        return False
    *earlier, last = draft.parts
    try:
        if isinstance(last, Run):
            into_barn = Play(JOKER, (*earlier, last._replace(barn=True)))
            walk(draft.view.rules, draft.view.board, draft.seat, into_barn)
    except IllegalMove as illegal:
        return illegal.reason is Reason.JOKER_CANNOT_WIN
    return False
