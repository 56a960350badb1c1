"""Finds the legal move that a `MoveSpec` asks for.

Whatever the spec leaves open is filled in every possible way, and the referee checks each. So the
result is legal, a question holds only legal answers, and a refusal has the referee's reason.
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
from dog_tui.draft.draft import Draft
from dog_tui.prompt.candidate_moves import candidate_drafts
from dog_tui.prompt.moves.spec import DogRef, ForbiddenMove, Leg, MoveKind, MoveSpec, UnclearMove


class ParsedMove(NamedTuple):
    draft: Draft
    guessed: bool = False  # Near to what was typed, but not the same: play it only on a yes.


def new_move(spec: MoveSpec, view: SeatView) -> ParsedMove:
    """Raises `ForbiddenMove` or `UnclearMove`."""
    if view.phase is Phase.GIVE:
        return _gift(spec, view)
    if spec.kind is MoveKind.GIVE:
        raise ForbiddenMove(Reason.GIFT_GONE)
    if spec.kind is MoveKind.FOLD or (
        spec == MoveSpec(JACK, shorthand=spec.shorthand) and _may_idle(view)
    ):
        return _passing(spec, view)
    if spec.card is None:
        return _with_any_card(spec, view)
    if spec.card in view.hand:
        return _with_card(spec, view)
    if JOKER in view.hand:
        draft = _with_card(spec._replace(card=JOKER, rank=spec.card), view).draft
        return ParsedMove(draft, guessed=True)
    raise ForbiddenMove(Reason.CARD_NOT_HELD)


def continued(spec: MoveSpec, draft: Draft) -> ParsedMove:
    """Takes the spec as the answer to the draft's question. Raises like `new_move`."""
    kinds = dict.fromkeys((option.card, option.rank) for option in draft.among or (draft,))
    bases = [
        replace(draft, card=card, rank=rank)
        for card, rank in kinds
        if spec.card in (None, card) and spec.rank in (None, rank)
    ]
    return _best_of(bases, spec)


def _gift(spec: MoveSpec, view: SeatView) -> ParsedMove:
    assert view.seat is not None
    to_receiver = (Leg(DogRef(view.rules.gift_to(view.seat))),)
    misdirected = spec.legs not in ((), to_receiver)
    if spec.kind not in (None, MoveKind.GIVE) or spec.rank or (misdirected and not spec.kind):
        raise ForbiddenMove(Reason.GIVE_FIRST)
    if spec.card and spec.card not in view.hand:
        raise ForbiddenMove(Reason.CARD_NOT_HELD)
    return ParsedMove(Draft(view, spec.card), guessed=misdirected)


def _may_idle(view: SeatView) -> bool:
    assert view.seat is not None
    return may_idle(view.rules, view.board, view.seat, view.hand)


def _passing(spec: MoveSpec, view: SeatView) -> ParsedMove:
    assert view.seat is not None
    if not must_fold(view.rules, view.board, view.seat, view.hand):
        raise ForbiddenMove(Reason.MUST_PLAY)
    idle = spec.card is JACK and _may_idle(view)
    return ParsedMove(
        Draft(view, JACK if idle else None, passing=True), bool(spec.card) and not idle
    )


def _with_card(spec: MoveSpec, view: SeatView) -> ParsedMove:
    assert spec.card and view.seat is not None
    base = Draft(view, spec.card, spec.rank)
    if spec.legs or spec.kind:
        return _best_of(_as_ranks(spec, view) if base.played_as is JOKER else [base], spec)
    if not base.is_open:
        reason = why_stuck(view.rules, view.board, view.seat, spec.rank or spec.card)
        raise ForbiddenMove(reason or Reason.JOKER_CANNOT_WIN, stuck=spec.rank or spec.card)
    draft = base.settled()
    return ParsedMove(draft, _misses_the_win(spec, draft))


def _with_any_card(spec: MoveSpec, view: SeatView) -> ParsedMove:
    """No card was named. One that does exactly this is taken; any other is a guess."""
    if not spec.legs and not spec.kind:
        return ParsedMove(Draft(view))
    fitting = _ranks_for(spec)
    exact = fitting != RANKS
    steps = spec.legs[0].steps if spec.legs else None
    part_of_seven = steps is not None and steps < SEVEN_STEPS and not spec.legs[0].back
    tiers = [
        ([Draft(view, card) for card in fitting if card in view.hand], not exact),
        ([Draft(view, SEVEN)] if part_of_seven and SEVEN in view.hand else [], True),
        (_as_ranks(spec, view) if JOKER in view.hand else [], True),
    ]
    refusals: list[ForbiddenMove | UnclearMove] = []
    for bases, guessed in tiers:
        try:
            if bases:
                parsed = _best_of(bases, spec)
                return ParsedMove(parsed.draft, parsed.guessed or guessed)
        except (ForbiddenMove, UnclearMove) as refusal:
            refusals.append(refusal)
    raise refusals[0] if refusals else ForbiddenMove(Reason.CARD_NOT_HELD, wanted=fitting)


def _ranks_for(spec: MoveSpec) -> tuple[Card, ...]:
    if spec.kind:
        return (JACK,) if spec.kind is MoveKind.SWAP else (Card.ACE, Card.KING)
    if len(spec.legs) > 1:
        if sum(leg.steps or 1 for leg in spec.legs) > SEVEN_STEPS:
            raise UnclearMove("one_dog")
        return (SEVEN,)
    (leg,) = spec.legs
    if leg.steps is None:
        return (Card.FOUR,) if leg.back else RANKS
    if leg.steps != SEVEN_STEPS and leg.steps not in RANK_THAT_RUNS:
        raise UnclearMove("no_such_steps")
    return (RANK_THAT_RUNS.get(leg.steps, SEVEN),)


def _as_ranks(spec: MoveSpec, view: SeatView) -> list[Draft]:
    ranks = (Card.KING,) if spec.kind is MoveKind.START else _ranks_for(spec)
    return [Draft(view, JOKER, rank) for rank in ranks]


def _best_of(bases: list[Draft], spec: MoveSpec) -> ParsedMove:
    """The one move that fits, or else a question that offers those that do."""
    options: list[Draft] = []
    refusals: list[ForbiddenMove | UnclearMove] = []
    for base in bases:
        try:
            options += candidate_drafts(base, spec, alone=len(bases) == 1)
        except (ForbiddenMove, UnclearMove) as refusal:
            refusals.append(refusal)
    if not options:
        specific = [
            error for error in refusals if getattr(error, "reason", None) != Reason.WRONG_CARD
        ]
        raise (specific or refusals or [UnclearMove("no_answer")])[0]
    options = list({(o.card, o.parts, o.dog, o.among): o for o in options}.values())
    if len(options) == 1:
        draft = options[0].settled()
        return ParsedMove(
            draft, spec.vague or _other_dog_starts(spec, draft) or _misses_the_win(spec, draft)
        )
    return ParsedMove(Draft(bases[0].view, _shared_card(options), among=tuple(options)))


def _shared_card(options: list[Draft]) -> Card | None:
    """With no card, a question names each answer's own."""
    kinds = {(option.card, option.rank) for option in options}
    return options[0].card if len(kinds) == 1 and options[0].card is not JOKER else None


def _other_dog_starts(spec: MoveSpec, draft: Draft) -> bool:
    """Dogs leave home in the order of their letters."""
    named = spec.legs[0].dog if spec.legs else None
    return any(trip.origin == HOME and named and not named.fits(trip.dog) for trip in draft.trips)


def _misses_the_win(spec: MoveSpec, draft: Draft) -> bool:
    """A joker may not win, so it would run past the barn that the player is surely aiming at."""
    if draft.card is not JOKER or not draft.parts or any(leg.barn is False for leg in spec.legs):
        return False
    *earlier, last = draft.parts
    try:
        if isinstance(last, Run):
            into_barn = Play(JOKER, (*earlier, last._replace(barn=True)))
            walk(draft.view.rules, draft.view.board, draft.seat, into_barn)
    except IllegalMove as illegal:
        return illegal.reason is Reason.JOKER_CANNOT_WIN
    return False
