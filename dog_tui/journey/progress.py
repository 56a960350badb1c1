"""How far a journey has come, what earlier ones left behind, and the file that keeps both.

docs/developers/saves.md has the format.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from dog_net.protocol.sanitize import clean
from dog_net.storage.file_lock import FileLock
from dog_net.storage.files import FileError, FileProblem, read_file, write_atomically
from dog_net.text import text_of_file
from dog_tui.journey.world import origins, places, places_at, road
from dog_tui.language.catalog import Catalog
from dog_tui.language.dogs_and_landmarks import DOG_NAMES

_FORMAT, _VERSION = "dog-journey", 1
OUR_DOGS = DOG_NAMES[0]
FEATS = ("catcher", "backward", "swapped", "first", "runner", "idle")


class AdjournedGame(Struct):
    """A stop's cards, begun and not finished."""

    favours: list[str]
    played: list[str]


class Journey(Struct):
    seed: int
    route: list[str]  # The place chosen for each stop so far.
    here: str
    satchel: list[str]
    facts: set[str]
    tries: dict[str, int] = {}  # Finished games at each place.
    adjourned: dict[str, AdjournedGame] = {}
    epithets: dict[str, str] = {}  # By the dog's name: a feat, or the place where it was caught.
    ending: str = ""

    @classmethod
    def begin(cls, seed: int) -> "Journey":
        first = places_at(1)[0]
        return cls(seed, [first], first, list(road().satchel), {*road().satchel, f"at-{first}"})

    def holds(self, *facts: str) -> bool:
        return all(fact in self.facts or fact in self._derived() for fact in facts)

    def count(self, prefix: str) -> int:
        """At how many places something is so, such as `won`."""
        return sum(f"{prefix}-{place}" in self.facts for place in self.route)

    def gain(self, item: str) -> None:
        self.facts.add(item)
        self.satchel.append(item)

    def _derived(self) -> set[str]:
        carried = {f"has-{item}" for item in self.satchel} | {f"here-{self.here}"}
        return carried | {f"ribbons-{least}" for least in range(self.count("ribbon") + 1)}


class Memories(Struct):
    """What outlasts a journey."""

    places: set[str] = set()
    endings: set[str] = set()
    rivals: set[str] = set()  # The places at which cards were played.
    epithets: dict[str, str] = {}  # The latest that each dog has earned.

    def note(self, journey: Journey) -> None:
        self.places |= set(journey.route)
        self.endings |= {journey.ending} - {""}
        self.rivals |= journey.tries.keys()
        self.epithets |= journey.epithets


class _Header(Struct):
    format: str
    version: Annotated[int, Meta(ge=1)]


class JourneyFile(_Header):
    journey: Journey | None
    memories: Memories


class JourneyFileError(Exception):
    """The file cannot be used, and is left as it is. `str()` says so in words."""


def load_progress(path: Path, catalog: Catalog) -> JourneyFile:
    """Raises `JourneyFileError`."""
    try:
        data = text_of_file(read_file(path))
        header = msgspec.json.decode(data, type=_Header)
        if header.format != _FORMAT:
            raise ValueError(f"its format is not {_FORMAT}")
        if header.version > _VERSION:
            raise _error(catalog, "newer", path)
        progress = msgspec.json.decode(data, type=JourneyFile)
        _check(progress)
    except FileError as failure:
        if isinstance(failure.__cause__, FileNotFoundError):
            return JourneyFile(_FORMAT, _VERSION, None, Memories())
        if failure.problem is FileProblem.UNREADABLE:
            raise _error(catalog, "unreadable", path, failure.detail) from failure
        raise _error(catalog, "damaged", path, "it is too large") from failure
    except (ValueError, RecursionError, msgspec.DecodeError) as failure:
        raise _error(catalog, "damaged", path, failure) from failure
    return progress


def save_progress(path: Path, catalog: Catalog, progress: JourneyFile) -> None:
    """Raises `JourneyFileError`."""
    if progress.journey:
        progress.memories.note(progress.journey)
    data = msgspec.json.format(msgspec.json.encode(progress, order="deterministic"), indent=1)
    try:
        write_atomically(path, data + b"\n")
    except OSError as failure:
        raise _error(catalog, "unwritable", path, failure.strerror) from failure


@contextmanager
def sole_use(path: Path, catalog: Catalog) -> Iterator[None]:
    """Keeps a second window from saving over the first. Raises `JourneyFileError`."""
    lock = FileLock(path)
    try:
        is_mine = lock.take()
    except OSError as failure:
        raise _error(catalog, "unwritable", path, failure.strerror) from failure
    if not is_mine:
        raise _error(catalog, "in_use", path)
    try:
        yield
    finally:
        lock.release()


def _error(catalog: Catalog, key: str, path: Path, detail: object = "") -> JourneyFileError:
    text = catalog(f"journey.file.{key}", path=path, detail=clean(str(detail), 120))
    return JourneyFileError(text)


def _check(progress: JourneyFile) -> None:
    """Raises `ValueError` for a name that this world does not have."""
    memories, journey = progress.memories, progress.journey or Journey.begin(0)
    epithets = [*memories.epithets.items(), *journey.epithets.items()]
    for named, known in (
        ({*memories.places, *memories.rivals, *journey.route, *journey.tries}, set(places())),
        ({*memories.endings, journey.ending}, {*road().endings, ""}),
        ({dog for dog, _ in epithets}, set(OUR_DOGS)),
        ({epithet for _, epithet in epithets}, {*FEATS, *places()}),
        (set(journey.satchel), {*origins(), *road().satchel}),
        ({journey.here, *journey.adjourned}, set(journey.route)),
        ({f for each in journey.adjourned.values() for f in each.favours}, {"peek", "lead"}),
    ):
        if unknown := named - known:
            raise ValueError(f"{min(unknown)!r} is out of place")
    if any(places()[name].stop != stop for stop, name in enumerate(journey.route, 1)):
        raise ValueError("its route leaves the road")
