"""What the command line asks of a table. None leaves it to the settings or the default."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING

from dog_engine.variant import TABLE_SIZES, Rules

if TYPE_CHECKING:
    from dog_engine.bots import Level


@dataclass(frozen=True, slots=True)
class LaunchOptions:
    rules: Rules = field(default_factory=Rules)
    level: Level | None = None
    pace: float | None = None
    seed: int | None = None
    bots: int = 0
    hints: bool = True
    first_to: int = 0  # The wins that decide a match.
    companions: tuple[str, ...] = ()  # The other people at this terminal.
    headless: bool = False
    watch: bool = False  # The host takes no seat, and its screen is the shared table.
    unattended: bool = False  # A bot plays my seat at the table that I join.
    port: int | None = None
    bind: str | None = None
    announce: bool = True
    password: str | None = None
    afresh: bool = False  # Join as a stranger, whatever is known of the table's key.
    ssh: bool = False
    ssh_port: int | None = None
    ssh_keys: Path | None = None
    web: bool = False
    web_port: int | None = None
    save: str = ""  # The game to resume, as typed; by default the latest.
    solo_save: bool | None = None  # Whether that must be a solo game, or must not.

    def with_companions(self, names: Sequence[str]) -> LaunchOptions:
        """The table grows if it has to, as far as it can."""
        companions = (*self.companions, *names)
        seats = min(max(self.rules.seats, 1 + len(companions)), max(TABLE_SIZES))
        rules = self.rules if seats == self.rules.seats else Rules(seats, self.rules.house)
        return replace(self, companions=companions, rules=rules)


def names_in(text: str) -> tuple[str, ...]:
    """Names that were typed with commas between them."""
    return tuple(name.strip() for name in text.split(",") if name.strip())
