"""Writes a move in the shorthand that the first release listed: `9b`, `jala`, `7a3mb`."""

from dog_engine.board import HOME, colour_moved
from dog_engine.cards import JACK, SEVEN, Card
from dog_tui.prompt.candidate_moves import passes_barn


def shorthand_by_position(draft, seating):
    if draft.card is None:
        return "fold"
    if draft.parts and draft.trips[0].origin == HOME:
        return f"{draft.card.lower()}s"
    rules, text = draft.view.rules, f"{draft.card}{draft.rank or ''}"
    own = colour_moved(rules, draft.view.board, draft.seat)
    changed_hands = draft.played_as is SEVEN and own != colour_moved(rules, draft.board, draft.seat)
    for index, trip in enumerate(draft.trips):
        bare = trip.dog.seat == own and not (changed_hands and index)
        text += "abcd"[trip.dog.number] if bare else seating.tag(trip.dog)
        if draft.played_as is not JACK:
            steps = str(trip.steps) if draft.played_as in (Card.ACE, SEVEN) else ""
            text += "-" if trip.steps < 0 else steps + "+" * passes_barn(draft, trip)
    return text.lower()
