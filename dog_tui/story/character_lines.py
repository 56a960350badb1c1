"""Finds the lines of each dog and each bot in the catalogues."""

from dog_engine.dogs import Dog
from dog_tui.language.catalog import Catalog
from dog_tui.language.dogs_and_landmarks import dog_name
from dog_tui.language.seating import Seating

# Keys of the `speech` catalogue, and the names of the table's bots.
TEMPERAMENTS = ("robo", "tinker", "volt", "gizmo", "pixel", "widget", "zap")


def dog_key(dog: Dog) -> str:
    return dog_name(dog).lower()


def nature(catalog: Catalog, dog: Dog) -> str:
    """What follows "Cora is": `a poodle who counts the cards`."""
    return catalog(f"dogs.{dog_key(dog)}.nature")


def temperament(seating: Seating, seat: int) -> str | None:
    """None for a person, in whose mouth the story puts no words."""
    if seat not in seating.bots:
        return None
    first_name = seating.names[seat].lower().partition(" ")[0]
    return first_name if first_name in TEMPERAMENTS else TEMPERAMENTS[seat]
