"""What the command line asks of a table. None leaves it to the settings or the default."""

from __future__ import annotations

from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from dog_engine.variant import Rules

if TYPE_CHECKING:
    from dog_engine.bots import Level


@dataclass(frozen=True, slots=True)
class LaunchOptions:
    rules: Rules = field(default_factory=Rules)
    level: Level | None = None
    pace: float | None = None
    seed: int | None = None
    bots: int = 0
    headless: bool = False
    unattended: bool = False  # A bot plays my seat at the table that I join.
    port: int | None = None
    bind: str | None = None
    announce: bool = True
    password: str | None = None
    ssh: bool = False
    ssh_port: int | None = None
    ssh_keys: Path | None = None
    save: str = ""  # The game to resume, as typed; by default the latest.
    solo_save: bool | None = None  # Whether that must be a solo game, or must not.
