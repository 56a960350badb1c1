"""What shows for a moment beside a seat: people's reactions, and the bots' own.

The bots' are worked out from what everyone has seen, so every screen at the table shows the same.
"""

from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from dog_net.protocol.codes import Reaction
from dog_tui.language.catalog import Catalog
from dog_tui.language.seating import Seating
from dog_tui.story.places import ground_won
from dog_tui.story.played_card import PlayedCard
from dog_tui.story.remark_candidates import GREAT_SWAP
from dog_tui.story.speech import temperament

REACTIONS = tuple(each for each in Reaction if each is not Reaction.UNKNOWN)


class Bubble(NamedTuple):
    seat: int
    text: str


def reaction_text(catalog: Catalog, reaction: Reaction) -> str:
    return catalog(f"talk.reaction.{reaction}")


def bot_reaction(catalog: Catalog, seating: Seating, play: PlayedCard) -> Bubble | None:
    """Of one bot whom the card concerns."""
    chance = Random(repr((play.round, play.played)))
    moved = [(seat, mood) for seat, mood in _moods(play) if seat in seating.bots]
    return _bubble(catalog, seating, *chance.choice(moved), chance) if moved else None


def bot_answer(
    catalog: Catalog,
    seating: Seating,
    to: int | None,
    reaction: Reaction,
    plays: Sequence[PlayedCard],
) -> Bubble | None:
    """The bot that has just had dealings with that seat answers.

    Failing that, any bot does, but among several people only now and then.
    """
    chance = Random(repr((to, reaction, len(plays))))
    for play in reversed(plays[-len(seating.names) :]):
        concerned = {seat for seat, _ in _moods(play)}
        if to in concerned and (bots := sorted(concerned & seating.bots)):
            break
    else:
        is_alone = len(seating.bots) + 1 >= sum(map(bool, seating.names))
        bots = sorted(seating.bots) if is_alone or chance.random() < 1 / 2 else []
    if not bots:
        return None
    return _bubble(catalog, seating, chance.choice(bots), f"to_{reaction}", chance)


def _moods(play: PlayedCard) -> Iterator[tuple[int, str]]:
    """The seats that a card concerns, each with a key under the bots' names in `talk`."""
    seat = play.played.seat
    team = play.rules.team(seat)
    robbed = (trip for trip in play.played.trips if ground_won(play.rules, trip) <= -GREAT_SWAP)
    victims = [catch.dog for catch in play.catches] + [t.dog for t in robbed if play.is_swap]
    for dog in victims:
        if dog.seat not in team:
            yield from ((seat, "strikes"), (dog.seat, "struck"))
    if play.arrivals:
        yield from ((mate, "cheers") for mate in team if mate != seat)


def _bubble(catalog: Catalog, seating: Seating, seat: int, key: str, chance: Random) -> Bubble:
    return Bubble(seat, chance.choice(catalog.variants(f"talk.{temperament(seating, seat)}.{key}")))
