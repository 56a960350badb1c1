"""A game from the deal to the win (rules 3 to 7 and 17). Only this type holds hidden cards.

Every function returns a new game and the events that led to it. An action that the rules forbid
raises `IllegalMove`.
"""

from collections import Counter
from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple, TypeVar

from dog_engine.actions import Action, Give, Play, Redeal, ShownHands, Shuffle
from dog_engine.board import BARN, FRESH, Board, bit, finished, has_won
from dog_engine.cards import DECK, JACK, Card, Cards, in_order, without
from dog_engine.dogs import Pack, follow, pack_on
from dog_engine.events import (
    Dealt,
    Event,
    Exchanged,
    Finished,
    Folded,
    GiftChosen,
    Played,
    RoundBegan,
    Shuffled,
    Won,
)
from dog_engine.illegal_move import IllegalMove, Reason
from dog_engine.movegen import may_idle, must_fold
from dog_engine.referee import walk
from dog_engine.tuple_equality import distinct
from dog_engine.variant import HouseRule, Rules

T = TypeVar("T")


class Phase(StrEnum):
    SHUFFLE = "shuffle"
    GIVE = "give"
    PLAY = "play"
    OVER = "over"


@distinct
class Game(NamedTuple):
    rules: Rules
    board: Board
    pack: Pack
    hands: tuple[Cards, ...]
    stock: Cards
    discards: Cards
    # While giving: each seat's choice. Then: its gift, until the receiver plays such a card.
    gifts: tuple[Card | None, ...]
    phase: Phase
    round: int
    leader: int
    turn: int  # Once the game is over, the seat that won it.
    # Counts up whenever the game waits for something new.
    # One exchange is one decision, however often gifts change.
    decision: int
    received: Cards = ()  # While a round is played: the card that each seat was given.

    @property
    def waiting_for(self) -> tuple[int, ...]:
        """The seats that must act before the game can go on."""
        if self.phase is Phase.PLAY:
            return (self.turn,)
        if self.phase is Phase.GIVE:
            return tuple(seat for seat, gift in enumerate(self.gifts) if gift is None)
        return ()

    @property
    def winners(self) -> tuple[int, ...]:
        return self.rules.team(self.turn) if self.phase is Phase.OVER else ()


def opening_board(rules: Rules) -> Board:
    """Where the marbles are before the first deal."""
    taken = [FRESH] if rules.begins_with_marble_out else []
    if HouseRule.SHORT_GAME in rules.house:
        taken += BARN[-2:]
    return sum(bit(seat, place) for seat in range(rules.seats) for place in taken)


def new_game(rules: Rules, leader: int, board: Board | None = None) -> Game:
    """A game that waits for its first shuffle. A scenario may set up a board of its own."""
    if leader not in range(rules.seats):
        raise ValueError(f"there is no seat {leader} at a table of {rules.seats}")
    if board is None:
        board = opening_board(rules)
    return Game(
        rules=rules,
        board=board,
        pack=pack_on(rules, board),
        hands=((),) * rules.seats,
        stock=(),
        discards=DECK,
        gifts=(None,) * rules.seats,
        phase=Phase.SHUFFLE,
        round=1,
        leader=leader,
        turn=leader,
        decision=0,
    )


def stacked_deck(leader: int, deals: Sequence[Sequence[Sequence[Card]]]) -> Shuffle:
    """The shuffle that deals these hands, seat by seat, in one round after another."""
    top = [
        hands[(first + turn) % len(hands)][index]
        for first, hands in enumerate(deals, leader)
        for index in range(len(hands[0]))
        for turn in range(len(hands))
    ]
    return Shuffle((*top, *(Counter(DECK) - Counter(top)).elements()))


def apply_shuffle(game: Game, shuffle: Shuffle) -> tuple[Game, list[Event]]:
    """Puts the shuffled discards under the stock, and deals."""
    if game.phase is not Phase.SHUFFLE or sorted(shuffle.cards) != sorted(game.discards):
        raise IllegalMove(Reason.BAD_SHUFFLE)
    game, events = _deal(game._replace(stock=game.stock + shuffle.cards, discards=()))
    return game, [Shuffled(), *events]


def apply_redeal(game: Game, redeal: Redeal) -> tuple[Game, list[Event]]:
    """Gathers in every card and deals the round again. The board stays as it is."""
    return apply_shuffle(
        _before_deal(game, redeal.round)._replace(stock=(), discards=DECK), Shuffle(redeal.cards)
    )


def apply_shown_hands(game: Game, shown: ShownHands) -> tuple[Game, list[Event]]:
    """Begins a round's play with these hands. The stock is unknown, and so left empty."""
    if game.phase is not Phase.SHUFFLE or game.stock:
        raise IllegalMove(Reason.BAD_SHUFFLE)
    game = _before_deal(game, shown.round)
    size = game.rules.hand_size(game.round)
    if len(shown.hands) != game.rules.seats or any(len(hand) > size for hand in shown.hands):
        raise IllegalMove(Reason.BAD_SHUFFLE)
    events: list[Event] = [RoundBegan(game.round, game.leader, size)]
    if shown.reshuffled:
        game, events = game._replace(discards=()), [Shuffled(), *events]
    hands = tuple(map(in_order, shown.hands))
    phase = Phase.PLAY if hands[game.leader] else Phase.SHUFFLE
    # The lost exchange counts as a decision, so that no number is ever used twice.
    return game._replace(hands=hands, phase=phase, decision=game.decision + 1), events


def apply(game: Game, seat: int, action: Action) -> tuple[Game, list[Event]]:
    if game.phase is Phase.OVER:
        raise IllegalMove(Reason.GAME_OVER)
    if isinstance(action, Give):
        return _give(game, seat, action.card)
    if game.phase is not Phase.PLAY:
        raise IllegalMove(Reason.GIVE_FIRST)
    if seat != game.turn:
        raise IllegalMove(Reason.NOT_YOUR_TURN)
    return _play(game, seat, action) if isinstance(action, Play) else _fold(game, seat)


def _before_deal(game: Game, number: int) -> Game:
    """The game with empty hands, waiting for the cards of a round.

    Shown hands that were cut short run out early, so the game may be one round too far on.
    """
    if game.phase is Phase.OVER:
        raise IllegalMove(Reason.GAME_OVER)
    rounds_back = game.round - number
    if number < 1 or rounds_back not in ((0, 1) if game.phase is Phase.SHUFFLE else (0,)):
        raise IllegalMove(Reason.BAD_SHUFFLE)
    seats = game.rules.seats
    leader = (game.leader - rounds_back) % seats
    return game._replace(
        hands=((),) * seats,
        gifts=(None,) * seats,
        received=(),
        phase=Phase.SHUFFLE,
        round=number,
        leader=leader,
        turn=leader,
        decision=game.decision + 1,
    )


def _deal(game: Game) -> tuple[Game, list[Event]]:
    seats, size = game.rules.seats, game.rules.hand_size(game.round)
    if len(game.stock) < seats * size:
        return game._replace(phase=Phase.SHUFFLE), []
    dealt, stock = game.stock[: seats * size], game.stock[seats * size :]
    hands = tuple(in_order(dealt[(seat - game.leader) % seats :: seats]) for seat in range(seats))
    events: list[Event] = [RoundBegan(game.round, game.leader, size)]
    events += [Dealt(seat, hand) for seat, hand in enumerate(hands)]
    return game._replace(hands=hands, stock=stock, phase=Phase.GIVE), events


def _give(game: Game, seat: int, card: Card) -> tuple[Game, list[Event]]:
    if seat not in range(game.rules.seats):
        raise IllegalMove(Reason.NOT_YOUR_TURN)
    circle = game.rules.gift_circle(seat)
    earlier = [game.gifts[giver] for giver in circle]
    if game.phase is not Phase.GIVE or all(earlier):
        raise IllegalMove(Reason.GIFT_GONE)
    if card not in game.hands[seat]:
        raise IllegalMove(Reason.CARD_NOT_HELD)
    events: list[Event] = [] if game.gifts[seat] else [GiftChosen(seat)]
    hands, gifts = game.hands, _with(game.gifts, seat, card)
    chosen = [card, *filter(None, earlier[1:])]
    if len(chosen) == len(circle):
        for index, giver in enumerate(circle):
            gave, got = chosen[index], chosen[index - 1]
            hands = _with(hands, giver, in_order((*without(hands[giver], gave), got)))
            events.append(Exchanged(giver, gave, got))
    if None in gifts:
        return game._replace(hands=hands, gifts=gifts), events
    given = tuple(filter(None, gifts))
    received = tuple(given[game.rules.gift_from(each)] for each in range(game.rules.seats))
    return game._replace(
        hands=hands, gifts=gifts, received=received, phase=Phase.PLAY, decision=game.decision + 1
    ), events


def _play(game: Game, seat: int, play: Play) -> tuple[Game, list[Event]]:
    rules, hand, card = game.rules, game.hands[seat], play.card
    if card not in hand:
        raise IllegalMove(Reason.CARD_NOT_HELD)
    if card is JACK and not play.move and may_idle(rules, game.board, seat, hand):
        return _end_turn(game, (card,), game.board, game.pack, [Played(seat, card, card, ())])
    boards = walk(rules, game.board, seat, play)
    pack, trips = follow(rules, game.pack, game.board, play.move, boards)
    events: list[Event] = [Played(seat, card, play.rank, trips)]
    for colour in rules.team_from(seat):
        if finished(boards[-1], colour) and not finished(game.board, colour):
            events.append(Finished(colour))
    return _end_turn(game, (card,), boards[-1], pack, events)


def _fold(game: Game, seat: int) -> tuple[Game, list[Event]]:
    hand = game.hands[seat]
    if not must_fold(game.rules, game.board, seat, hand):
        raise IllegalMove(Reason.MUST_PLAY)
    return _end_turn(game, hand, game.board, game.pack, [Folded(seat, hand)])


def _end_turn(
    game: Game, spent: Cards, board: Board, pack: Pack, events: list[Event]
) -> tuple[Game, list[Event]]:
    """Discards what the seat in turn has spent, and finds out who is next."""
    rules, seat, gifts = game.rules, game.turn, game.gifts
    hand = game.hands[seat]
    for card in spent:
        hand = without(hand, card)
    hands = _with(game.hands, seat, hand)
    giver = rules.gift_from(seat)
    if gifts[giver] in spent:
        gifts = _with(gifts, giver, None)
    phase, turn = Phase.PLAY, seat
    if has_won(rules, board, seat):
        phase = Phase.OVER
        events.append(Won(rules.team(seat)))
    elif any(hands):
        turn = (turn + 1) % rules.seats
        while not hands[turn]:
            turn = (turn + 1) % rules.seats
    else:
        phase = Phase.SHUFFLE
    game = Game(
        rules,
        board,
        pack,
        hands,
        game.stock,
        game.discards + spent,
        gifts,
        phase,
        game.round,
        game.leader,
        turn,
        game.decision + 1,
        game.received if phase is Phase.PLAY else (),
    )
    if phase is Phase.SHUFFLE:
        leader = (game.leader + 1) % rules.seats
        game, dealt = _deal(game._replace(round=game.round + 1, leader=leader, turn=leader))
        events += dealt
    return game, events


def _with(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    changed = list(items)
    changed[index] = item
    return tuple(changed)
