"""Chooses among the ways to say a thing, so that neither a game nor a week of them repeats."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from math import ceil
from random import Random

from dog_engine.dogs import Dog
from dog_tui.language.dogs_and_landmarks import dog_name
from dog_tui.language.names import Names
from dog_tui.story.past import Heard

_DIGITS = re.compile(r"\d+")
REST = 3500  # Sentences before a remark may come again: about seven games of four.


class VariantPicker:
    def __init__(self, names: Names, seed: int, share: float = 1) -> None:
        """One for each game, which may use up this `share` of any list of remarks."""
        self.names = names
        self.heard = Heard()
        self.epithets: Mapping[Dog, str] = {}
        self._seed, self._share = seed, share
        self._chance = Random(seed)
        self._said: set[str] = set()
        self._remarks: Counter[str] = Counter()

    def reseed(self, moment: object) -> None:
        """Ties the choices to the game, so that no two games are told with the same draws."""
        self._chance.seed(f"{self._seed} {moment}")

    def shuffled(self, numbers: Sequence[int]) -> list[int]:
        return self._chance.sample(numbers, len(numbers))

    def __call__(self, key: str, /, **values: object) -> str:
        """For what must be said: a sentence not heard yet, in a wording that has rested long."""
        texts = self.names.catalog.variants(key, **values)
        indexes = self._longest_rested_first(key, len(texts))
        rested = [index for index in indexes if _gist(texts[index]) not in self._said] or indexes
        return self._use(key, self._chance.choice(rested[: (len(rested) + 1) // 2]), texts)

    def about(self, seat: int, key: str, /, **values: object) -> str:
        return self(self.names.person(seat, key), who=self.names.player(seat), **values)

    def once(self, key: str, /, **values: object) -> str | None:
        """For what may be left unsaid: a wording that was not heard lately, or none."""
        if (index := self._unheard(key)) is None:
            return None
        self._remarks[key] += 1
        return self._use(key, index, self.names.catalog.variants(key, **values))

    def has_more(self, key: str) -> bool:
        """Whether `once` would say something."""
        return self._unheard(key) is not None

    def last_told(self, key: str) -> int:
        """In any wording. Later is greater."""
        wordings = range(len(self.names.catalog.entry(key)))
        return max(self.heard.last_told(self.names.catalog, key, index) for index in wordings)

    def introduces(self, dog: Dog) -> bool:
        """True the first time that it is asked of a dog."""
        is_new = dog_name(dog) not in self.heard.dogs
        self.heard.dogs.add(dog_name(dog))
        return is_new

    def _unheard(self, key: str) -> int | None:
        entry = self.names.catalog.entry(key)
        wordings = 1 if isinstance(entry, str) else len(entry)
        if self._remarks[key] >= ceil(self._share * wordings):
            return None
        index = self._longest_rested_first(key, wordings)[0]
        told = self.heard.last_told(self.names.catalog, key, index)
        return index if not told or self.heard.now - told >= REST else None

    def _longest_rested_first(self, key: str, wordings: int) -> list[int]:
        indexes = self.shuffled(range(wordings))
        return sorted(indexes, key=lambda at: self.heard.last_told(self.names.catalog, key, at))

    def _use(self, key: str, index: int, texts: list[str]) -> str:
        self.heard.note(self.names.catalog, key, index)
        self._said.add(_gist(texts[index]))
        return texts[index]


def _gist(text: str) -> str:
    """Another card's number does not make it another sentence."""
    return _DIGITS.sub("", text)
