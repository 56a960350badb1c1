"""What a reader brings to a game from earlier ones: lines heard, scores, and the journey."""

from collections.abc import Mapping
from typing import NamedTuple

import msgspec

from dog_engine.dogs import Dog
from dog_tui.language.catalog import Catalog


class Heard(msgspec.Struct):
    """Time is counted in sentences told, so a game that is left at once ages nothing."""

    now: int = 0
    # By language and key: for each wording when it was last told, or 0 for never.
    lines: dict[str, list[int]] = {}
    dogs: set[str] = set()  # Those who have been introduced.

    def __post_init__(self) -> None:
        if any(not 0 <= when <= self.now for times in self.lines.values() for when in times):
            raise ValueError("a line was heard out of time")

    def last_told(self, catalog: Catalog, key: str, index: int) -> int:
        times = self.lines.get(f"{catalog.language}.{key}", [])
        return times[index] if index < len(times) else 0

    def note(self, catalog: Catalog, key: str, index: int) -> None:
        self.now += 1
        times = self.lines.setdefault(f"{catalog.language}.{key}", [])
        times += [0] * (index + 1 - len(times))
        times[index] = self.now


class Score(NamedTuple):
    """Of the reader's games against one bot, or with it. In singles, both may have lost."""

    won: int = 0
    lost: int = 0


class Souvenirs(NamedTuple):
    epithets: Mapping[Dog, str] = {}  # In full, such as "Bello the Damp".
    rivals: tuple[str, ...] = ()  # The places of the journey whose people have been played.


class Past:
    """This one begins empty and ends with the sitting, as a guest's does."""

    def __init__(self) -> None:
        self.heard = Heard()

    def score(self, person: str, bot: str, *, together: bool) -> Score:
        return Score()

    def souvenirs(self, catalog: Catalog) -> Souvenirs:
        return Souvenirs()

    def keep(self) -> None:
        """Makes what was heard last."""
