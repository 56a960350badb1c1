"""A card's moves in words, for a position that has no players: seats and places go by number."""

from collections.abc import Iterator

from dog_engine.actions import Play
from dog_engine.board import FRESH, HOME, Board, Place, in_barn
from dog_engine.cards import JACK, JOKER, Card
from dog_engine.dogs import Dog, Trip, follow, pack_on
from dog_engine.illegal_move import RULE_BEHIND
from dog_engine.movegen import outcomes
from dog_engine.notation import place_text, position_text
from dog_engine.referee import walk, why_stuck
from dog_engine.variant import Rules
from dog_tui.language.catalog import Catalog


def move_list(catalog: Catalog, rules: Rules, board: Board, seat: int, card: Card) -> Iterator[str]:
    """A heading, then a line for each distinct result."""
    about = {
        "seat": seat,
        "card": catalog(f"basics.a_card.{card}"),
        "position": position_text(rules, board),
    }
    if reason := why_stuck(rules, board, seat, card):
        why = catalog(f"move_list.stuck.{reason}")
        yield catalog("move_list.none", why=why, rule=RULE_BEHIND[reason], **about)
        return
    results = {
        position_text(rules, after): Play(card, move)
        for after, move in outcomes(rules, board, seat, card).items()
    }
    yield catalog("move_list.heading", count=len(results), **about)
    width = max(map(len, results))
    for result, play in results.items():
        yield f"  {result:{width}}  {_move(catalog, rules, board, seat, play)}"


def _move(catalog: Catalog, rules: Rules, board: Board, seat: int, play: Play) -> str:
    _, trips = follow(
        rules, pack_on(rules, board), board, play.move, walk(rules, board, seat, play)
    )
    if play.rank is JACK:
        first, second = (_marble(catalog, seat, trip.dog, trip.origin) for trip in trips)
        text = catalog("move_list.swap", marble=first, other=second)
    else:
        text = catalog("move_list.then").join(_trip(catalog, seat, trip) for trip in trips)
    if play.card is JOKER:
        return catalog("move_list.joker", rank=catalog(f"basics.card.{play.rank}"), move=text)
    return text


def _trip(catalog: Catalog, seat: int, trip: Trip) -> str:
    if trip.origin == HOME:
        text = catalog("move_list.start", seat=trip.dog.seat)
    else:
        kind = "back" if trip.steps < 0 else "barn" if in_barn(trip.target) else "run"
        marble = _marble(catalog, seat, trip.dog, trip.origin)
        target = place_text(trip.target)
        text = catalog(f"move_list.{kind}", marble=marble, steps=abs(trip.steps), target=target)
    caught = [_marble(catalog, seat, dog, place) for dog, place in trip.caught]
    if caught:
        return catalog(
            "move_list.catch", count=len(caught), move=text, caught=catalog.listing(caught)
        )
    return text


def _marble(catalog: Catalog, seat: int, dog: Dog, place: Place) -> str:
    whose = "own" if dog.seat == seat else "other"
    kind = "fresh" if place == FRESH else "marble"
    return catalog(f"move_list.{whose}.{kind}", seat=dog.seat, place=place_text(place))
