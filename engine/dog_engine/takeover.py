"""Carries a game on from its public events, when its host and the hidden cards are gone.

Nothing is invented. Every card of a finished round was played or folded face up, so those hands
are known as they were after the exchange. The gifts and the order of the stock stay unknown.
"""

from collections.abc import Iterable, Iterator, Sequence
from random import Random

from dog_engine.actions import Fold, Play, Redeal, ShownHands
from dog_engine.board import Board
from dog_engine.cards import DECK, in_order
from dog_engine.dogs import move_behind
from dog_engine.events import Event, Folded, Played, RoundBegan, Shuffled
from dog_engine.illegal_move import Reason
from dog_engine.record import Acted, BrokenRecord, Entry, Player, Record, replay
from dog_engine.variant import Rules

Turn = Played | Folded


def take_over(
    rules: Rules,
    events: Sequence[Event],
    chance: Random,
    board: Board | None = None,
    made_by: Iterable[Player | None] = (),
) -> Record:
    """The game so far, with the interrupted round dealt afresh unless the game is over.

    `events` are all that one seat or a spectator has seen since the first deal, and `board` is
    that of `Record`. `made_by` says who took each turn among them. Raises `BrokenRecord` if they
    are not a legal game from its beginning.
    """
    rounds = [event for event in events if isinstance(event, RoundBegan)]
    if not rounds or rounds[0].leader not in range(rules.seats):
        raise BrokenRecord(0, Reason.BAD_SHUFFLE)
    entries, by_turn = tuple(_entries(rules, events)), iter(made_by)
    makers = tuple(next(by_turn, None) if isinstance(each, Acted) else None for each in entries)
    record = Record(rules, rounds[0].leader, entries, board, makers)
    *_, last = replay(record)
    if last.after.winners:
        return record
    redeal = Redeal(rounds[-1].round, tuple(chance.sample(DECK, len(DECK))))
    return record._replace(entries=(*entries, redeal), made_by=(*makers, None))


def _entries(rules: Rules, events: Iterable[Event]) -> Iterator[Entry]:
    for number, reshuffled, turns in _rounds(events):
        hands = tuple(
            in_order(card for turn in turns if turn.seat == seat for card in turn.cards)
            for seat in range(rules.seats)
        )
        yield ShownHands(number, hands, reshuffled)
        for turn in turns:
            action = (
                Fold() if isinstance(turn, Folded) else Play(turn.card, move_behind(turn.trips))
            )
            yield Acted(turn.seat, action)


def _rounds(events: Iterable[Event]) -> list[tuple[int, bool, list[Turn]]]:
    """For each deal: its round, whether a shuffle came before it, and its turns."""
    rounds: list[tuple[int, bool, list[Turn]]] = []
    reshuffled = False
    for event in events:
        if isinstance(event, Shuffled):
            reshuffled = True
        elif isinstance(event, RoundBegan):
            rounds.append((event.round, reshuffled, []))
            reshuffled = False
        elif isinstance(event, Turn):
            if not rounds:
                raise BrokenRecord(0, Reason.GIVE_FIRST)
            rounds[-1][2].append(event)
    return rounds
