"""A few awards for a finished game, each worked out from its record.

An award goes to one seat. Where two have done equally well, the earlier deed has it, and a count
that is shared has none.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from enum import StrEnum, auto
from typing import NamedTuple

from dog_engine.board import FRESH
from dog_engine.cards import Card
from dog_engine.dogs import Dog, each_dog
from dog_engine.events import Exchanged, Folded, Played, RoundBegan
from dog_engine.record import Moment, Record, replay
from dog_tui.language.catalog import Catalog
from dog_tui.language.names import Names
from dog_tui.language.seating import Seating
from dog_tui.story.places import ground_won
from dog_tui.story.played_card import PlayedCard

_MOST_AWARDS = 3
# Anything less happens in every game.
_LEAST_ROUNDS_OF_THE_TABLE, _LEAST_STEPS, _LEAST_COUNT = 2, 20, 2


class Deed(StrEnum):
    """The most remarkable first."""

    DECIDING_GIFT = auto()  # It was the winning card.
    BLOCKADE = auto()
    SWAP = auto()
    HUNTER = auto()
    GIFT = auto()  # The last one that brought a dog of the giver's team into the barn.
    PATIENCE = auto()


class Award(NamedTuple):
    deed: Deed
    seat: int
    figure: int  # The turns, steps, catches or folds. Of a gift, its round.
    dog: Dog | None = None
    card: Card | None = None


def awards(record: Record) -> list[Award]:
    """Nobody gets a second one while another seat has earned a first."""
    earned = all_awards(record)
    firsts = [each for n, each in enumerate(earned) if all(a.seat != each.seat for a in earned[:n])]
    chosen = [*firsts, *(each for each in earned if each not in firsts)][:_MOST_AWARDS]
    return [each for each in earned if each in chosen]


def all_awards(record: Record) -> list[Award]:
    moments = list(replay(record))
    plays = [play for moment in moments for play in _played(moment)]
    catches = Counter(
        play.played.seat
        for play in plays
        for catch in play.catches
        if catch.dog.seat not in record.rules.team(play.played.seat)
    )
    folds = Counter(e.seat for moment in moments for e in moment.events if isinstance(e, Folded))
    earned = [
        *list(_gifts_that_told(moments))[-1:],
        *_longest_blockade(moments, _LEAST_ROUNDS_OF_THE_TABLE * record.rules.seats),
        *_greatest_swap(plays),
        *_most(Deed.HUNTER, catches),
        *_most(Deed.PATIENCE, folds),
    ]
    return sorted(earned, key=lambda award: list(Deed).index(award.deed))


def award_texts(catalog: Catalog, seating: Seating, given: Sequence[Award]) -> list[str]:
    names = Names(catalog, seating)
    return [
        catalog(
            f"evening.award.{award.deed}",
            who=names.player(award.seat),
            n=award.figure,
            times=names.number(award.figure).times,
            dog=award.dog and names.dog(award.dog),
            card=award.card and names.card(award.card),
        )
        for award in given
    ]


def _played(moment: Moment) -> Iterator[PlayedCard]:
    game = moment.before
    for event in moment.events:
        if isinstance(event, Played):
            yield PlayedCard(game.rules, game.round, event, game.pack)


def _gifts_that_told(moments: Sequence[Moment]) -> Iterator[Award]:
    """A card is known to be the gift only if its receiver was left with no other like it."""
    gifts: dict[int, Card] = {}
    for moment in moments:
        for play in _played(moment):
            seat, card = play.played.seat, play.played.card
            giver = play.rules.gift_from(seat)
            if gifts.get(seat) is card and play.arrivals:
                dog = play.arrivals[-1].dog
                if moment.after.winners:
                    yield Award(Deed.DECIDING_GIFT, giver, play.round, dog, card)
                elif giver in play.rules.team(seat):
                    yield Award(Deed.GIFT, giver, play.round, dog, card)
        for event in moment.events:
            if isinstance(event, RoundBegan):
                gifts = {}
            elif (
                isinstance(event, Exchanged)
                and moment.after.hands[event.seat].count(event.got) == 1
            ):
                gifts[event.seat] = event.got


def _longest_blockade(moments: Sequence[Moment], least: int) -> Iterator[Award]:
    """In turns, anybody's, through which one dog stood fresh on its gate."""
    standing: Counter[Dog] = Counter()
    longest: Award | None = None
    for moment in moments:
        if any(isinstance(event, Played | Folded) for event in moment.events):
            places = zip(each_dog(moment.before.pack), each_dog(moment.after.pack), strict=True)
            stayed = (dog for (dog, before), (_, after) in places if before == after == FRESH)
            standing = Counter({dog: standing[dog] + 1 for dog in stayed})
            for dog, turns in standing.items():
                if turns > (longest.figure if longest else least - 1):
                    longest = Award(Deed.BLOCKADE, dog.seat, turns, dog)
    if longest:
        yield longest


def _greatest_swap(plays: Sequence[PlayedCard]) -> Iterator[Award]:
    swaps = [
        Award(Deed.SWAP, play.played.seat, steps, trip.dog)
        for play in plays
        if play.is_swap
        for trip in play.played.trips
        if trip.dog.seat in play.rules.team(play.played.seat)
        and (steps := ground_won(play.rules, trip)) >= _LEAST_STEPS
    ]
    if swaps:
        yield max(swaps, key=lambda swap: swap.figure)


def _most(deed: Deed, counts: Counter[int]) -> Iterator[Award]:
    for seat, most in counts.most_common(1):
        if most >= _LEAST_COUNT and list(counts.values()).count(most) == 1:
            yield Award(deed, seat, most)
