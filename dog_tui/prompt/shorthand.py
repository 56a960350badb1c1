"""A move in one word: the card, then each dog's letter with its steps, as in `7a3b`."""

import re
from collections.abc import Iterator
from functools import lru_cache

from dog_engine.cards import JACK, JOKER, SEVEN, STARTERS, STEPS, Card
from dog_tui.language.seating import DOG_LETTERS, MY_LETTER, Seating
from dog_tui.prompt.dog_names import Naming, dog_letters
from dog_tui.prompt.moves.spec import DogRef, Leg, MoveKind, MoveSpec

_CARD = re.compile(r"10|[2-9ajqkw]")
_AFTER_DOG = re.compile(r"(-?)([0-9]{0,2})([-+]?)")
_LONGEST = 40


@lru_cache(maxsize=8)
def parse_shorthand(word: str, seating: Seating, naming: Naming) -> list[MoveSpec]:
    """Every way to read the word. With a Ben at the table, `ba` may be one dog or two."""
    if len(word) > _LONGEST or not (first := _CARD.match(word)):
        return []
    card, rank, rest = Card(first[0].upper()), None, word[first.end() :]
    if card is JOKER and (second := _CARD.match(rest)) and second[0] != "w":
        rank, rest = Card(second[0].upper()), rest[second.end() :]
    played_as, by_position = rank or card, naming is Naming.POSITION
    if rest == "s" and (by_position or played_as in (*STARTERS, JOKER)):
        return [MoveSpec(card, rank, MoveKind.START)]
    dogs = dog_letters(seating, naming) | (_tags(seating) if by_position else {})
    # An initial tells whose dog it is, so a Jack's two may come in either order.
    strict = by_position or played_as is not JACK
    return [
        MoveSpec(card, rank, None, legs, shorthand=strict)
        for legs in _legs(rest, dogs, first=True)
        if _fits(played_as, legs)
    ]


def _tags(seating: Seating) -> dict[str, DogRef]:
    seats = {letter.lower(): seat for seat, letter in enumerate(seating.letters) if letter}
    if seating.me is not None:
        seats[MY_LETTER] = seating.me
    return {
        owner + letter: DogRef(seat, number)
        for owner, seat in seats.items()
        for number, letter in enumerate(DOG_LETTERS)
    }


def _fits(played_as: Card, legs: tuple[Leg, ...]) -> bool:
    if played_as is JACK:
        return len(legs) <= 2 and all(leg == Leg(leg.dog) for leg in legs)
    if played_as is SEVEN:
        return all(leg.steps for leg in legs[:-1]) and all(leg.dog for leg in legs)
    # Steps with no dog are those that the card leaves open: `a11`, but `a9` is dog a.
    open_steps = STEPS[played_as] if played_as in (Card.ACE, JOKER) else ()
    return len(legs) <= 1 and all(leg.dog or leg.steps in (None, *open_steps) for leg in legs)


def _legs(text: str, dogs: dict[str, DogRef], first: bool = False) -> Iterator[tuple[Leg, ...]]:
    if not text:
        yield ()
        return
    for dog, rest in _dogs(text, dogs, first):
        found = _AFTER_DOG.match(rest)
        assert found
        minus, steps, sign = found.groups()
        if dog is None and not found[0]:
            continue
        leg = Leg(
            dog,
            int(steps) if steps else None,
            back=True if minus or sign == "-" else None,
            barn=False if sign == "+" else None,
        )
        # Only a run can be followed by another, or one bare dog by the one it swaps with.
        for others in _legs(rest[found.end() :], dogs):
            if leg != Leg(dog) or (
                all(other == Leg(other.dog) for other in others) and len(others) < 2
            ):
                yield (leg, *others)


def _dogs(
    text: str, dogs: dict[str, DogRef], optional: bool
) -> Iterator[tuple[DogRef | None, str]]:
    for opening in dict.fromkeys((text[:1], text[:2])):
        if opening in dogs:
            yield dogs[opening], text[len(opening) :]
    if optional:
        yield None, text
