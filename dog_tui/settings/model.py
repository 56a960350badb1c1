"""A player's preferences, and the store that remembers them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Protocol


@dataclass(frozen=True, slots=True)
class Settings:
    name: str = "Guest"
    theme: str = "dark"
    language: str = "en"
    pace: float = 1.0  # A bot's pause in seconds, at tables that this player opens.
    animation: bool = True
    bell: bool = True
    ascii: bool = False
    tutorial_offered: bool = False  # False on a first launch.


class SettingsWriter(Protocol):
    """Somewhere for settings to outlast the program."""

    def keep(self, fields: Mapping[str, Any], language: str) -> str | None:
        """Returns the worded reason if they could not be kept."""


@dataclass
class SettingsStore:
    """Without a keeper, as for SSH guests, the settings live in memory only."""

    settings: Settings = Settings()
    problems: tuple[str, ...] = ()  # Found while reading; worded, with file and cause.
    theme_folder: Path | None = None
    keeper: SettingsWriter | None = None

    def change(self, **fields: Any) -> str | None:
        """Takes effect at once. Returns the worded reason if it will not be remembered.

        Only these fields are written, so a flag that overrides another is never saved.
        """
        self.settings = replace(self.settings, **fields)
        return self.keeper.keep(fields, self.settings.language) if self.keeper else None
