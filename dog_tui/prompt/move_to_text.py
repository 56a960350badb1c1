"""Finds something short to type for a move or an answer, with the names on the board.

A name or an initial can have another reading at this table. So each wording is tried on the
parser, and the first that comes back as the same move is taken.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from dog_engine.board import HOME
from dog_engine.cards import JACK, SEVEN, Card
from dog_engine.dogs import Dog, Trip
from dog_tui.draft.draft import Choice, Draft
from dog_tui.language.dogs_and_landmarks import dog_name
from dog_tui.prompt.candidate_moves import passes_barn
from dog_tui.prompt.context import ParseContext
from dog_tui.prompt.dog_names import initial
from dog_tui.prompt.moves.reading import PARSE_ERRORS, parse_line
from dog_tui.prompt.moves.resolve import ParsedMove


def move_text(context: ParseContext, move: Draft) -> str:
    """For a whole move, typed with nothing chosen yet."""
    return _first_understood(_move_texts(context, move), context, Draft(move.view), move)


def answer_text(context: ParseContext, draft: Draft, choice: Choice) -> str:
    """For an answer to the draft's question."""
    answer = choice.answer
    if isinstance(answer, Card):
        return answer.lower()
    if isinstance(answer, Dog):
        texts: Iterable[str] = (_name(context, answer, owned) for owned in (False, True))
    elif draft.played_as is SEVEN:
        trips = answer.trips[len(draft.trips) :]
        texts = (_legs(context, answer, trips, owned) for owned in (False, True))
    else:
        texts = _move_texts(context, answer)
    return _first_understood(texts, context, draft, choice.draft)


def _first_understood(
    texts: Iterable[str], context: ParseContext, asked: Draft, wanted: Draft
) -> str:
    context, text = context._replace(draft=asked, question_open=False, numbered=False), ""
    for text in texts:
        with suppress(*PARSE_ERRORS):
            parsed = parse_line(text, context)
            if (
                isinstance(parsed, ParsedMove)
                and not parsed.guessed
                and _same(parsed.draft, wanted)
            ):
                break
    return text


def _same(one: Draft, other: Draft) -> bool:
    if one.action is None or other.action is None:
        return one == other
    return (one.card, one.board) == (other.card, other.board)


def _move_texts(context: ParseContext, move: Draft) -> Iterator[str]:
    """Shorthand, then names, then names with their owners."""
    if move.card is None:
        yield context.catalog("prompt.fold")
        return
    cards = [card for card in (move.card, move.rank) if card]
    letters = "".join(cards).lower()
    if not move.parts:
        yield letters
    elif move.trips[0].origin == HOME:
        yield f"{move.card.lower()}s"
    else:
        yield letters + "".join(initial(trip.dog) + _steps(move, trip) for trip in move.trips)
        card_names = " ".join(context.catalog(f"basics.card.{card}") for card in cards).lower()
        for owned in (False, True):
            yield f"{card_names}: {_legs(context, move, move.trips, owned)}"


def _legs(context: ParseContext, move: Draft, trips: Iterable[Trip], owned: bool) -> str:
    return ", ".join(
        _name(context, trip.dog, owned)
        + ("" if move.played_as is JACK else f" {trip.steps}{_past_barn(move, trip)}")
        for trip in trips
    )


def _name(context: ParseContext, dog: Dog, owned: bool) -> str:
    owner = context.catalog("basics.owner", name=context.seating.names[dog.seat])
    return (f"{owner} {dog_name(dog)}" if owned else dog_name(dog)).lower()


def _steps(move: Draft, trip: Trip) -> str:
    """In shorthand, only what the card leaves open."""
    if move.played_as is JACK:
        return ""
    if trip.steps < 0:
        return "-"
    steps = str(trip.steps) if move.played_as in (Card.ACE, SEVEN) else ""
    return steps + _past_barn(move, trip)


def _past_barn(move: Draft, trip: Trip) -> str:
    return "+" if passes_barn(move, trip) else ""
