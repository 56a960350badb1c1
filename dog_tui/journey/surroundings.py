"""What there is to speak of at this point of a journey, and the lines that belong to it.

Any line in the journey's catalogues may be a list, which is told in turn, or a table of facts, of
which the first that holds is told, or else `else`. A line break in a line begins a paragraph.
"""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from typing import Any

from dog_tui.journey.progress import Journey
from dog_tui.journey.world import Kind, Place, origins, places, road
from dog_tui.language.catalog import Catalog
from dog_tui.language.names import Phrase
from dog_tui.language.words import words_of

COMMON = "journey_things"  # The catalogue of what is the same everywhere.
BEINGS = (Kind.PERSON, Kind.DOG, Kind.ANIMAL)


class Surroundings:
    def __init__(self, catalog: Catalog, journey: Journey) -> None:
        self.catalog, self.journey = catalog, journey
        self._told: Counter[str] = Counter()

    @property
    def place(self) -> Place:
        return places()[self.journey.here]

    @property
    def local(self) -> str:
        """The catalogue of the place."""
        return f"place_{self.journey.here}"

    def things(self) -> list[str]:
        """All that is here or can be spoken of. Where two share a word, the first is meant."""
        own = [each for each in self._named_in(self.local) if each not in origins()]
        common = [each for each in self._named_in(COMMON) if each not in road().satchel]
        return list(dict.fromkeys((*self.lying(), *own, *self.journey.satchel, *common, *places())))

    def absent(self) -> list[str]:
        """Items and people that have been left behind, and what is still to be found here."""
        visited = [places()[name] for name in self.journey.route]
        seen = [each for place in visited for each in (*self._in_view(place), place.person)]
        had = [each for each in (*road().satchel, *origins()) if self.journey.holds(each)]
        here = self.things()
        return [
            each for each in dict.fromkeys((*seen, *had, *self.place.finds)) if each not in here
        ]

    def lying(self) -> list[str]:
        return [item for item in self._in_view(self.place) if not self.journey.holds(item)]

    def kind(self, thing: str) -> Kind:
        if thing in places():
            return Kind.PLACE
        if thing in origins() or thing in road().satchel:
            return Kind.ITEM
        if any(thing == place.person for place in places().values()):
            return Kind.PERSON
        kinds = (*self.place.kinds.items(), *road().kinds.items())
        return next((kind for kind, things in kinds if thing in things), Kind.FIXTURE)

    def can_speak(self, thing: str) -> bool:
        return thing in road().party or (self.kind(thing) is Kind.PERSON and thing != "me")

    def home(self, thing: str) -> str | None:
        """The place that an item or a person belongs to."""
        people = {place.person: name for name, place in places().items()}
        return (origins() | people).get(thing)

    def names(self, thing: str) -> list[str]:
        """What a thing may be called. The first is what the game calls it."""
        if thing in places():
            return self.catalog(f"place_{thing}.name").split(", ")
        books = (book for book in self._books(thing) if self.catalog.has(f"{book}.{thing}.name"))
        return [name for book in books for name in self.catalog(f"{book}.{thing}.name").split(", ")]

    def the(self, thing: str) -> Phrase:
        return Phrase(self.names(thing)[0])

    def about(self, thing: str, aspect: str, **values: object) -> str | None:
        """A thing's own line. The place may have a better one than the thing has brought along."""
        keys = (f"{book}.{thing}.{aspect}" for book in self._books(thing))
        return self.first(*keys, **values)

    def has_line(self, thing: str, aspect: str) -> bool:
        return any(self._settled(f"{book}.{thing}.{aspect}") for book in self._books(thing))

    def aspects(self, thing: str) -> list[str]:
        """The verbs and people for which a thing has lines, in the order of its catalogue."""
        books = [book for book in self._books(thing) if self.catalog.has(f"{book}.{thing}")]
        return [aspect for book in books for aspect in self.catalog.entry(f"{book}.{thing}")]

    def first(self, *keys: str, **values: object) -> str | None:
        """The first of these lines that there is just now."""
        for key in filter(None, map(self._settled, keys)):
            variants = self.catalog.variants(key, **values)
            self._told[key] += 1
            return variants[(self._told[key] - 1) % len(variants)]
        return None

    def line(self, *keys: str, **values: object) -> str:
        """As `first`, where the last key is always there."""
        found = self.first(*keys, **values)
        assert found is not None, keys
        return found

    def sayings(self, asks: bool, to: str) -> Iterator[tuple[str, str]]:
        """Each line that answers a set phrase just now, with each of its phrases.

        A `remark` is a saying that does not answer a question. The common ones are the party's.
        """
        books = (self.local, COMMON) if to in ("", *road().party) else (self.local,)
        for book, table in product(books, ("saying",) if asks else ("saying", "remark")):
            if not self.catalog.has(f"{book}.{table}"):
                continue
            for name, saying in self.catalog.entry(f"{book}.{table}").items():
                if key := self._settled(f"{book}.{table}.{name}.text"):
                    yield from ((key, phrase) for phrase in saying["words"].split(", "))

    def words_about(self, thing: str, aspect: str) -> set[str]:
        """The words of the line that `about` would tell."""
        keys = (self._settled(f"{book}.{thing}.{aspect}") for book in self._books(thing))
        key = next(filter(None, keys), None)
        texts = texts_in(self.catalog.entry(key)) if key else ()
        return {word for text in texts for word in words_in(text)}

    def has_mentioned(self, word: str) -> bool:
        """Whether a word has come up in any line told so far."""
        texts = (text for key in self._told for text in texts_in(self.catalog.entry(key)))
        return any(word in words_in(text) for text in texts)

    def _settled(self, key: str) -> str | None:
        if not self.catalog.has(key):
            return None
        if not isinstance(entry := self.catalog.entry(key), dict):
            return key
        fact = next((each for each in entry if each == "else" or self.journey.holds(each)), None)
        return fact and self._settled(f"{key}.{fact}")

    def _books(self, thing: str) -> list[str]:
        home = self.home(thing)
        books = (self.local, *([f"place_{home}"] if home else []), COMMON)
        return [f"{book}.thing" for book in dict.fromkeys(books)]

    def _named_in(self, book: str) -> list[str]:
        return [
            name for name, lines in self.catalog.entry(f"{book}.thing").items() if "name" in lines
        ]

    def _in_view(self, place: Place) -> list[str]:
        return [item for item, facts in place.items.items() if self.journey.holds(*facts)]


@lru_cache(maxsize=4096)
def words_in(text: str) -> tuple[str, ...]:
    return tuple(word for word in words_of(text) if word[0].isalnum())


def texts_in(entry: Any) -> Iterator[str]:
    if isinstance(entry, str):
        yield entry
    else:
        for inner in entry.values() if isinstance(entry, dict) else entry:
            yield from texts_in(inner)
