"""One card as a bare fact, always in the same words: `Robo, 5: Fido, 42 to go.`"""

from dog_engine.board import in_barn
from dog_engine.dogs import Trip
from dog_tui.language.dogs_and_landmarks import dog_name
from dog_tui.language.names import Names
from dog_tui.story.places import barn_field, steps_to_barn
from dog_tui.story.played_card import PlayedCard


def in_brief(names: Names, play: PlayedCard) -> str:
    catalog, played = names.catalog, play.played
    card = names.card(played.card).name
    if played.rank is not played.card:
        card = catalog("moves.brief.joker", rank=names.card(played.rank))
    if not played.trips:
        facts = catalog("moves.brief.idle")
    elif play.is_swap:
        dog, other = (dog_name(trip.dog) for trip in played.trips)
        facts = catalog("moves.brief.swap", dog=dog, other=other)
    else:
        facts = "; ".join(_trip(names, play, trip) for trip in played.trips)
    catches = [
        catalog("moves.brief.catch", dog=dog_name(dog), victims=names.dogs(c.dog for c in caught))
        for dog, _, _, _, caught in played.trips
        if caught
    ]
    return " ".join(
        [names.about(played.seat, "moves.brief.plays", card=card, facts=facts), *catches]
    )


def in_a_line(names: Names, play: PlayedCard) -> str:
    """Shorter still: `Robo's 5: Fido runs.` A catch leaves out the dogs that only ran."""
    catalog, played = names.catalog, play.played
    trips = [trip for trip in played.trips if trip.caught or trip in play.arrivals]
    if play.is_swap:
        dog, other = (dog_name(trip.dog) for trip in played.trips)
        facts = [catalog("moves.line.swap", dog=dog, other=other)]
    elif len(played.trips) > 1 and not trips:
        facts = [catalog("moves.line.split", dogs=names.dogs(trip.dog for trip in played.trips))]
    else:
        facts = [
            catalog(
                f"moves.line.{'catch' if trip.caught else play.motion(trip)}",
                dog=dog_name(trip.dog),
                victims=names.dogs(catch.dog for catch in trip.caught),
            )
            for trip in trips or played.trips
        ]
        hunters = (trip.dog for trip in play.arrivals if trip.caught)
        facts += [catalog("moves.line.barn", dog=dog_name(dog)) for dog in hunters]
    card = names.about(played.seat, "moves.card", card=names.card(played.card))
    return f"{card}: {', '.join(facts) or catalog('moves.brief.idle')}."


def _trip(names: Names, play: PlayedCard, trip: Trip) -> str:
    key, dog = f"moves.brief.{play.motion(trip)}", dog_name(trip.dog)
    if in_barn(trip.target):
        return names.catalog(key, dog=dog, field=barn_field(trip.target))
    return names.catalog(key, dog=dog, left=steps_to_barn(play.rules, trip.dog.seat, trip.target))
