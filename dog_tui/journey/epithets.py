"""The names that the player's dogs earn at the stops, and keep."""

from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import Path

from dog_engine.cards import JACK
from dog_engine.dogs import Dog
from dog_engine.events import Event, Played
from dog_tui.journey.progress import FEATS, OUR_DOGS, JourneyFileError, load_progress
from dog_tui.language.catalog import Catalog
from dog_tui.language.dogs_and_landmarks import dog_name, is_female
from dog_tui.story.past import Souvenirs

_LONG_RUN = 25  # Steps at one stop.


def souvenirs(path: Path, catalog: Catalog) -> Souvenirs:
    """What journeys bring to other games. Only the journey itself complains of a bad file."""
    try:
        memories = load_progress(path, catalog).memories
    except JourneyFileError:
        return Souvenirs()
    epithets = {
        _our_dog(name): full_name(catalog, name, epithet)
        for name, epithet in memories.epithets.items()
    }
    return Souvenirs(epithets, tuple(sorted(memories.rivals)))


def earned(place: str, events: Iterable[Event], held: Mapping[str, str]) -> tuple[str, str] | None:
    """The dog and the epithet of a stop's most telling feat. Neither is given out twice."""
    feats = _feats(place, events)
    candidates = ((dog, epithet) for epithet in (place, *FEATS) for dog in feats[epithet])
    return next(((d, e) for d, e in candidates if d not in held and e not in held.values()), None)


def full_name(catalog: Catalog, dog: str, epithet: str) -> str:
    article = catalog(f"journey.the.{'female' if is_female(_our_dog(dog)) else 'male'}")
    return f"{dog} {article} {catalog(f'{_key(epithet)}.name')}"


def christening(catalog: Catalog, dog: str, epithet: str) -> str:
    return catalog(f"{_key(epithet)}.why", dog=dog, name=full_name(catalog, dog, epithet))


def _key(epithet: str) -> str:
    return f"journey.epithet.{epithet}" if epithet in FEATS else f"place_{epithet}.epithet"


def _our_dog(name: str) -> Dog:
    return Dog(0, OUR_DOGS.index(name))


def _feats(place: str, events: Iterable[Event]) -> dict[str, list[str]]:
    """Which of our dogs did each thing. Being caught goes by the name of the place."""
    doers: dict[str, list[Dog]] = {feat: [] for feat in (place, *FEATS)}
    steps: Counter[Dog] = Counter()
    for event in events:
        if not isinstance(event, Played):
            continue
        for trip in event.trips:
            steps[trip.dog] += abs(trip.steps)
            doers[place] += [catch.dog for catch in trip.caught]
            for feat, is_done in (
                ("catcher", bool(trip.caught)),
                ("backward", trip.steps < 0),
                ("swapped", event.rank is JACK),
                ("first", trip.enters_barn and not doers["first"]),
            ):
                doers[feat] += [trip.dog] * is_done
    doers["runner"] = [dog for dog, run in steps.most_common() if run >= _LONG_RUN]
    doers["idle"] = [d for d in map(_our_dog, OUR_DOGS) if d not in steps and d not in doers[place]]
    return {feat: [dog_name(dog) for dog in dogs if dog.seat == 0] for feat, dogs in doers.items()}
