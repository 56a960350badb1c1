"""Chooses among the ways to say a thing, so that a long game does not repeat itself."""

from itertools import count
from random import Random

from dog_tui.i18n.names import Names


class VariantPicker:
    """Draws from the half of the wordings that has rested longest."""

    def __init__(self, names: Names, seed: int) -> None:
        self.names = names
        self._chance = Random(seed)
        self._clock = count()
        self._last_used: dict[tuple[str, int], int] = {}

    def __call__(self, key: str, /, **values: object) -> str:
        texts = self.names.words.variants(key, **values)
        wordings = {(key, index): text for index, text in enumerate(texts)}
        rested = self._chance.sample(list(wordings), len(wordings))
        rested.sort(key=lambda wording: self._last_used.get(wording, -1))
        chosen = self._chance.choice(rested[: (len(rested) + 1) // 2])
        self._last_used[chosen] = next(self._clock)
        return wordings[chosen]

    def about(self, seat: int, key: str, /, **values: object) -> str:
        return self(self.names.person(seat, key), who=self.names.player(seat), **values)
