"""A mistake as it is stored: all that the seat knew, so that it outlives its game's file."""

from datetime import UTC, datetime
from typing import Annotated

from msgspec import Meta, Struct

from dog_engine.actions import Give, Play
from dog_engine.cards import DECK, JACK, Card, in_order
from dog_engine.dogs import board_under
from dog_engine.game import Phase
from dog_engine.illegal_move import IllegalMove
from dog_engine.movegen import may_idle
from dog_engine.notation import (
    action_text,
    pack_text,
    parse_action,
    parse_card,
    parse_pack,
)
from dog_engine.referee import walk
from dog_engine.variant import HouseRule, Rules, Teams
from dog_engine.view import SeatView
from dog_net.protocol.sanitize import clean_name
from dog_tui.learning.practice.exercise import Mistake
from dog_tui.story.words.seatings import seating_by_names

_MOST_CARDS = 6
_YEARS = range(1971, 3000)  # Those that every system can show in local time.
_Seat = Annotated[int, Meta(ge=0)]


class StoredMistake(Struct, omit_defaults=True):
    ended: Annotated[datetime, Meta(tz=True)]
    names: tuple[str, ...]
    teams: Teams
    round: Annotated[int, Meta(ge=1, lt=10**6)]
    leader: _Seat
    seat: _Seat
    dogs: str  # Like a position, but with all four dogs of each seat, in their order.
    hand: str
    hand_sizes: tuple[Annotated[int, Meta(ge=0, le=_MOST_CARDS)], ...]
    discards: str
    played: str
    better: str
    loss: Annotated[float, Meta(ge=0, le=1)]
    gift: Card | None = None
    rules: tuple[HouseRule, ...] = ()


def stored_mistake(mistake: Mistake, ended: datetime) -> StoredMistake:
    view = mistake.view
    assert view.seat is not None
    return StoredMistake(
        ended=ended if ended.year in _YEARS else datetime(_YEARS.start, 1, 1, tzinfo=UTC),
        names=mistake.seating.names,
        teams=view.rules.teams,
        round=view.round,
        leader=view.leader,
        seat=view.seat,
        dogs=pack_text(view.pack),
        hand=" ".join(view.hand),
        hand_sizes=view.hand_sizes,
        discards=" ".join(view.discards),
        played=action_text(mistake.played),
        better=action_text(mistake.better),
        loss=round(min(1.0, max(0.0, mistake.loss)), 4),
        gift=view.gift,
        rules=tuple(sorted(view.rules.house)),
    )


def mistake_from(stored: StoredMistake) -> Mistake:
    """Raises `ValueError` for anything that could not have come from a game."""
    rules = Rules(len(stored.names), frozenset(stored.rules), stored.teams)
    seat, sizes = stored.seat, stored.hand_sizes
    hand = in_order(tuple(map(parse_card, stored.hand.split())))
    discards = tuple(map(parse_card, stored.discards.split()))
    if max(seat, stored.leader) >= rules.seats or len(sizes) != rules.seats:
        raise ValueError("a mistake's seats do not fit its table")
    if stored.ended.year not in _YEARS:
        raise ValueError(f"no game ended in {stored.ended.year}")
    seen = (*hand, *discards)
    too_many = any(seen.count(card) > DECK.count(card) for card in set(seen))
    if too_many or sizes[seat] != len(hand) or sum(sizes) + len(discards) > len(DECK):
        raise ValueError("a mistake's cards do not add up")
    pack, is_gift = parse_pack(rules, stored.dogs), isinstance(parse_action(stored.played), Give)
    view = SeatView(
        rules=rules,
        board=board_under(pack),
        pack=pack,
        seat=seat,
        hand=hand,
        hand_sizes=sizes,
        discards=discards,
        gift=stored.gift,
        phase=Phase.GIVE if is_gift else Phase.PLAY,
        round=stored.round,
        leader=stored.leader,
        waiting_for=(seat,),
        decision=0,
        winners=(),
    )
    played, better = (_legal_action(view, text) for text in (stored.played, stored.better))
    seating = seating_by_names(tuple(map(clean_name, stored.names)), seat)
    return Mistake(view, seating, played, better, stored.loss)


def _legal_action(view: SeatView, text: str) -> Play | Give:
    assert view.seat is not None
    action = parse_action(text)
    kind = Give if view.phase is Phase.GIVE else Play
    if not isinstance(action, Play | Give) or not isinstance(action, kind):
        raise ValueError(f"{text!r} does not fit its position")
    if action.card not in view.hand:
        raise ValueError(f"{text!r} needs a card that is not in the hand")
    is_idle = action == Play(JACK, ()) and may_idle(view.rules, view.board, view.seat, view.hand)
    try:
        if isinstance(action, Play) and not is_idle:
            walk(view.rules, view.board, view.seat, action)
    except IllegalMove as error:
        raise ValueError(f"{text!r} is illegal") from error
    return action
