"""What one seat may know. Screens, bots and the wire get this, and never the game."""

from typing import NamedTuple

from dog_engine.actions import Action, Fold, Give, Play
from dog_engine.board import Board
from dog_engine.cards import JACK, Card, Cards
from dog_engine.dogs import Pack
from dog_engine.game import Game, Phase
from dog_engine.movegen import may_idle, outcomes
from dog_engine.referee import walk
from dog_engine.tuple_equality import distinct
from dog_engine.variant import Rules


@distinct
class SeatView(NamedTuple):
    rules: Rules
    board: Board
    pack: Pack
    seat: int | None  # A spectator has no seat and no hand.
    hand: Cards
    hand_sizes: tuple[int, ...]
    discards: Cards
    # While giving: my choice so far. Then: my gift, as long as its receiver must still hold it.
    gift: Card | None
    phase: Phase
    round: int
    leader: int
    waiting_for: tuple[int, ...]
    decision: int
    winners: tuple[int, ...]
    received: Card | None = None  # While the round is played: the card that I was given.

    @property
    def may_act(self) -> bool:
        """Whether it is my turn, or I can still choose or change my gift."""
        if self.seat is None:
            return False
        if self.seat in self.waiting_for:
            return True
        circle = self.rules.gift_circle(self.seat)
        return self.phase is Phase.GIVE and any(seat in self.waiting_for for seat in circle)


def view_of(game: Game, seat: int | None) -> SeatView:
    return SeatView(
        game.rules,
        game.board,
        game.pack,
        seat,
        () if seat is None else game.hands[seat],
        tuple(map(len, game.hands)),
        game.discards,
        None if seat is None else game.gifts[seat],
        game.phase,
        game.round,
        game.leader,
        game.waiting_for,
        game.decision,
        game.winners,
        game.received[seat] if game.received and seat is not None else None,
    )


def legal_actions(view: SeatView) -> list[Action]:
    """What the seat may do now: one action for each distinct card and result."""
    if view.seat is None or not view.may_act:
        return []
    cards = dict.fromkeys(view.hand)
    if view.phase is Phase.GIVE:
        return [Give(card) for card in cards]
    plays: list[Action] = [
        Play(card, move)
        for card in cards
        for move in outcomes(view.rules, view.board, view.seat, card).values()
    ]
    if plays:
        return plays
    if may_idle(view.rules, view.board, view.seat, view.hand):
        return [Play(JACK, ()), Fold()]
    return [Fold()]


def board_after(view: SeatView, action: Action) -> Board:
    """The board that an action leaves. Raises `IllegalMove` for a move that it does not allow."""
    if view.seat is None or not isinstance(action, Play) or not action.move:
        return view.board
    return walk(view.rules, view.board, view.seat, action)[-1]
