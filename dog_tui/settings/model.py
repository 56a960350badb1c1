"""A player's preferences, and the store that remembers them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache
from pathlib import Path
from typing import Any, Protocol

from dog_tui.language.catalog import Catalog

_PACES = (0.0, 0.3, 0.6, 1.0, 1.5, 2.0, 3.0)
_catalog = cache(Catalog)


class Verbosity(StrEnum):
    BRIEF = "brief"
    NORMAL = "normal"
    VERBOSE = "verbose"


@dataclass(frozen=True, slots=True)
class Settings:
    name: str = "Guest"
    theme: str = "dark"
    language: str = "en"
    pace: float = 1.0  # A bot's pause in seconds, at tables that this player opens.
    story: Verbosity = Verbosity.NORMAL
    warnings: bool = True  # Whether an option names the opponent behind.
    animation: bool = True
    bell: bool = True
    ascii: bool = False
    tutorial_offered: bool = False  # False on a first launch.

    @property
    def catalog(self) -> Catalog:
        return _catalog(self.language, self.ascii)


def next_pace(pace: float, step: int) -> float:
    """The next slower pace that menus offer, or with -1 the next faster. Stops at either end."""
    further = [each for each in _PACES[::step] if (each - pace) * step > 0]
    return further[0] if further else pace


class SettingsWriter(Protocol):
    """Somewhere for settings to outlast the program."""

    def keep(self, fields: Mapping[str, Any], language: str) -> str | None:
        """Returns the worded reason if they could not be kept."""


@dataclass
class SettingsStore:
    """Without a writer, as for SSH guests, the settings live in memory only."""

    settings: Settings = Settings()
    problems: tuple[str, ...] = ()  # Found while reading; worded, with file and cause.
    theme_folder: Path | None = None
    writer: SettingsWriter | None = None
    needs_name: bool = False  # The name is only that of the account, and nobody has been asked.
    owns_account: bool = False  # Unlike a guest, whose program the host runs.

    def change(self, **fields: Any) -> str | None:
        """Takes effect at once. Returns the worded reason if it will not be remembered.

        Only these fields are written, so a flag that overrides another is never saved.
        """
        self.settings = replace(self.settings, **fields)
        self.needs_name &= "name" not in fields
        return self.writer.keep(fields, self.settings.language) if self.writer else None
