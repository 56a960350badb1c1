"""A move in one word: the card, then each dog's letter with its steps, as in `7a3b`."""

import re
from collections.abc import Iterator
from functools import lru_cache

from dog_engine.board import HOME, colour_moved
from dog_engine.cards import JACK, JOKER, SEVEN, STEPS, Card
from dog_engine.dogs import Dog, Trip
from dog_engine.game import Phase
from dog_tui.commands.candidates import passes_barn
from dog_tui.commands.move_spec import DogRef, Leg, MoveKind, MoveSpec
from dog_tui.i18n.seating import DOG_LETTERS, MY_LETTER, Seating
from dog_tui.move_draft.draft import Draft

_CARD = re.compile(r"10|[2-9ajqkw]")
_AFTER_DOG = re.compile(r"(-?)([0-9]{0,2})([-+]?)")
_LONGEST = 40


@lru_cache(maxsize=4)
def parse_shorthand(word: str, seating: Seating) -> list[MoveSpec]:
    """Every way to read the word. With a Ben at the table, `ba` may be one dog or two."""
    if len(word) > _LONGEST or not (first := _CARD.match(word)):
        return []
    card, rank, rest = Card(first[0].upper()), None, word[first.end() :]
    if card is JOKER and (second := _CARD.match(rest)) and second[0] != "w":
        rank, rest = Card(second[0].upper()), rest[second.end() :]
    if rest == "s":
        return [MoveSpec(card, rank, MoveKind.START)]
    played_as = rank or card
    return [
        MoveSpec(card, rank, None, legs, shorthand=True)
        for legs in _legs(rest, seating, first=True)
        if _fits(played_as, legs)
    ]


def shorthand(draft: Draft, seating: Seating) -> str:
    """The word that makes this draft."""
    if draft.card is None:
        return ""
    cards = f"{draft.card}{draft.rank or ''}".lower()
    if draft.view.phase is Phase.GIVE or not draft.parts:
        return cards
    if draft.trips[0].origin == HOME:
        return f"{draft.card.lower()}s"
    return cards + parts_shorthand(draft, seating)


def parts_shorthand(draft: Draft, seating: Seating, since: int = 0) -> str:
    """The dogs and steps alone, from one trip on."""
    own = colour_moved(draft.view.rules, draft.view.board, draft.seat)
    # Once a 7 has changed hands, a bare letter would mean the partner's dog.
    mixed = draft.played_as is SEVEN and own != colour_moved(
        draft.view.rules, draft.board, draft.seat
    )
    return "".join(
        _dog_text(trip.dog, seating, trip.dog.seat == own and not (mixed and index))
        + _steps_text(draft, trip)
        for index, trip in enumerate(draft.trips)
        if index >= since
    )


def _dog_text(dog: Dog, seating: Seating, bare: bool) -> str:
    return DOG_LETTERS[dog.number] if bare else seating.tag(dog).lower()


def _steps_text(draft: Draft, trip: Trip) -> str:
    if draft.played_as is JACK:
        return ""
    steps = str(trip.steps) if draft.played_as in (Card.ACE, SEVEN) else ""
    if trip.steps < 0:
        return "-"
    return steps + "+" * passes_barn(draft, trip)


def _fits(played_as: Card, legs: tuple[Leg, ...]) -> bool:
    if played_as is JACK:
        return len(legs) <= 2 and all(leg == Leg(leg.dog) for leg in legs)
    if played_as is SEVEN:
        return all(leg.steps for leg in legs[:-1]) and all(leg.dog for leg in legs)
    # Steps with no dog are those that the card leaves open: `a11`, but `a9` is dog a.
    open_steps = STEPS[played_as] if played_as in (Card.ACE, JOKER) else ()
    return len(legs) <= 1 and all(leg.dog or leg.steps in (None, *open_steps) for leg in legs)


def _legs(text: str, seating: Seating, first: bool = False) -> Iterator[tuple[Leg, ...]]:
    if not text:
        yield ()
        return
    for dog, rest in _dogs(text, seating, first):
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
        for others in _legs(rest[found.end() :], seating):
            if leg != Leg(dog) or (
                all(other == Leg(other.dog) for other in others) and len(others) < 2
            ):
                yield (leg, *others)


def _dogs(text: str, seating: Seating, optional: bool) -> Iterator[tuple[DogRef | None, str]]:
    if text[0] in DOG_LETTERS:
        yield DogRef(None, DOG_LETTERS.index(text[0])), text[1:]
    if len(text) > 1 and text[1] in DOG_LETTERS:
        seat = seating.me if text[0] == MY_LETTER else _seat_with(text[0], seating)
        if seat is not None:
            yield DogRef(seat, DOG_LETTERS.index(text[1])), text[2:]
    if optional:
        yield None, text


def _seat_with(letter: str, seating: Seating) -> int | None:
    return seating.letters.index(letter.upper()) if letter.upper() in seating.letters else None
