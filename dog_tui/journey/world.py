"""The road and its places, as `road.toml` and `places/*.toml` describe them.

Nothing here is in any language. A place's words are in the catalogue `place_<id>`.

What has happened on a journey is a set of *facts*. A deed that was done and an item that was found
are facts under their own ids, and so are `at-farm`, `played-farm`, `won-farm`, `lost-farm`,
`ribbon-farm`, `peek-farm` and `lead-farm` for each place. `has-lantern` holds while the lantern is
in the satchel, and `here-farm` while the party is at the farm.
"""

from enum import StrEnum
from functools import cache
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

_FOLDER = Path(__file__).parent
Point = tuple[int, int]


class Kind(StrEnum):
    """What a thing is decides what it answers where it has no line of its own."""

    PERSON = "person"
    DOG = "dog"
    ANIMAL = "animal"
    WATER = "water"
    FAR = "far"
    IDEA = "idea"
    PLACE = "place"
    ITEM = "item"
    FIXTURE = "fixture"


class _Data(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class PlaceDeed(_Data, frozen=True):
    """Something that can be done once, and changes the world."""

    id: str
    on: tuple[str, ...]  # A verb and its things, such as `use grain hen`. The first is the usual.
    when: tuple[str, ...] = ()  # Facts.
    clues: tuple[str, ...] = ()  # Facts without which the menus would give a secret away.
    takes: tuple[str, ...] = ()
    gives: tuple[str, ...] = ()
    favour: Literal["peek", "lead"] | None = None
    costs: bool = False  # A choice with a price, and so no part of the puzzle.


class Figure(_Data, frozen=True):
    """A sprite in a picture: `at` is its left edge, and its feet above the picture's bottom."""

    sprite: str
    at: Point
    thing: str = ""  # What a click on it looks at.
    when: str = ""  # A fact.
    unless: str = ""
    whole: bool = False  # Left out rather than cut by the window's edge.


class Scene(_Data, frozen=True):
    """A stage 80 pixels wide and 20 high. Larger windows see more of it, to the left and above."""

    sky: str
    ground: tuple[tuple[str, int], ...]  # Colours and their heights, from the back to the front.
    figures: tuple[Figure, ...]
    focus: int  # The column that a narrow window is centred on.
    rock: str = ""
    snow: str = ""
    peaks: tuple[Point, ...] = ()


class Landmark(_Data, frozen=True):
    """A place on the map of 80 by 19 cells. `at` and `cart` count pixels, as for a figure."""

    sprite: str
    at: Point
    cart: Point  # Where Barry waits, while he is here.
    label: Point  # The middle of it.
    roads: dict[str, tuple[Point, ...]] = {}  # From each place of the stop before.


class Place(_Data, frozen=True):
    stop: int  # Places with the same number are the arms of a fork.
    person: str
    shown: tuple[str, ...]  # The things that the menus offer.
    puzzle: str  # The deed that solves it.
    won: str  # The items that the cards leave in the satchel.
    lost: str
    deeds: tuple[PlaceDeed, ...]
    picture: Scene
    landmark: Landmark
    items: dict[str, tuple[str, ...]] = {}  # What can be picked up, once these facts hold.
    kinds: dict[Kind, tuple[str, ...]] = {}
    usual: dict[str, str] = {}  # The thing that a verb means when it comes alone.
    exits: tuple[str, ...] = ()  # Going through one of these things is going on.

    @property
    def finds(self) -> tuple[str, ...]:
        """Every item that comes from here."""
        return (*self.items, *(i for deed in self.deeds for i in deed.gives), self.won, self.lost)


class Road(_Data, frozen=True):
    satchel: tuple[str, ...]  # At the start.
    party: tuple[str, ...]  # Who comes along, and can be asked.
    shown: tuple[str, ...]
    topics: tuple[str, ...]  # What the menus offer to ask everybody about.
    kinds: dict[Kind, tuple[str, ...]]
    endings: dict[str, tuple[str, ...]]  # Each with the facts that it needs.
    vague: tuple[str, ...]  # Passed over in a line that names anything else.
    kindred: dict[str, str]  # Whoever has no line on a topic gives the one on its kin.
    escort: tuple[Figure, ...]  # Left of every stage.
    map: Scene


class Sprites(_Data, frozen=True):
    colours: dict[str, str]  # By the letter that stands for each.
    sprites: dict[str, str]


@cache
def road() -> Road:
    return msgspec.toml.decode((_FOLDER / "road.toml").read_bytes(), type=Road)


@cache
def sprites() -> Sprites:
    return msgspec.toml.decode((_FOLDER / "sprites.toml").read_bytes(), type=Sprites)


@cache
def places() -> dict[str, Place]:
    """In the order of the road."""
    found = {
        path.stem: msgspec.toml.decode(path.read_bytes(), type=Place)
        for path in sorted((_FOLDER / "places").glob("*.toml"))
    }
    return dict(sorted(found.items(), key=lambda each: each[1].stop))


def places_at(stop: int) -> list[str]:
    return [name for name, place in places().items() if place.stop == stop]


def stop_count() -> int:
    return max(place.stop for place in places().values())


@cache
def origins() -> dict[str, str]:
    """The place that each item comes from."""
    return {item: name for name, place in places().items() for item in place.finds}
