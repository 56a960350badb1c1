"""Chooses among the ways to say a thing, so that a long game does not repeat itself."""

import re
from random import Random

from dog_tui.language.names import Names

_DIGITS = re.compile(r"\d+")


class VariantPicker:
    def __init__(self, names: Names, seed: int) -> None:
        self.names = names
        self._seed = seed
        self._chance = Random(seed)
        self._picks = 0
        self._last_used: dict[tuple[str, int], int] = {}
        self._said: set[str] = set()

    def reseed(self, moment: object) -> None:
        """Ties the choices to the game, so that no two games are told with the same draws."""
        self._chance.seed(f"{self._seed} {moment}")

    def __call__(self, key: str, /, **values: object) -> str:
        """For what must be said: a sentence not heard yet, in a wording that has rested long."""
        texts = self.names.catalog.variants(key, **values)
        indexes = self._chance.sample(range(len(texts)), len(texts))
        unheard = [index for index in indexes if _gist(texts[index]) not in self._said]
        rested = sorted(unheard or indexes, key=lambda index: self._last_used.get((key, index), -1))
        return self._use(key, self._chance.choice(rested[: (len(rested) + 1) // 2]), texts)

    def about(self, seat: int, key: str, /, **values: object) -> str:
        return self(self.names.person(seat, key), who=self.names.player(seat), **values)

    def once(self, key: str, /, **values: object) -> str | None:
        """For what may be left unsaid: each wording once a game, and then none."""
        texts = self.names.catalog.variants(key, **values)
        unused = [index for index in range(len(texts)) if (key, index) not in self._last_used]
        return self._use(key, self._chance.choice(unused), texts) if unused else None

    def is_spent(self, key: str) -> bool:
        wordings = range(len(self.names.catalog.entry(key)))
        return all((key, index) in self._last_used for index in wordings)

    def _use(self, key: str, index: int, texts: list[str]) -> str:
        self._picks += 1
        self._last_used[key, index] = self._picks
        self._said.add(_gist(texts[index]))
        return texts[index]


def _gist(text: str) -> str:
    """Another card's number does not make it another sentence."""
    return _DIGITS.sub("", text)
