"""One row of a menu: its words, and the commands that it stands for."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from dog_tui.prompt.types import Command

T = TypeVar("T")


@dataclass(frozen=True)
class TextPrompt:
    """A command that needs a line of text first."""

    question: str
    command: Callable[[str], Command]
    initial: str = ""


@dataclass(frozen=True)
class Action:
    id: str  # Stays the same while the table changes, so that a cursor can stay on it.
    label: str
    command: Command | None = None
    value: str = ""
    about: str = ""
    previous: Command | None = None  # These two step through the values.
    next: Command | None = None
    submenu: tuple[Action, ...] = ()
    text_prompt: TextPrompt | None = None


def cycle(values: Sequence[T], current: T, step: int) -> T:
    """The value `step` places on, wrapping round. From an unlisted one, the first."""
    return values[(values.index(current) + step) % len(values)] if current in values else values[0]
