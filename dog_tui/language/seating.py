"""Who is at the table, and which of them is me."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Seating:
    names: tuple[str, ...]
    letters: tuple[str, ...]  # One ASCII capital a seat, all different.
    me: int | None
    bots: frozenset[int] = frozenset()  # The story may give these seats lines, and no others.
    has_barry: bool = True  # A table without hints does without him.
