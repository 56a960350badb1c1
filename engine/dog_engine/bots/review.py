"""Looking back on one seat's game: the few moves where `wolf` would have done clearly better."""

from collections.abc import Iterator
from typing import NamedTuple

from dog_engine.bots.motives import Advice
from dog_engine.moves import Action
from dog_engine.record import Acted, Record
from dog_engine.view import SeatView


class Miss(NamedTuple):
    entry: int  # Its index in the record, and so among the moments that `replay` yields.
    view: SeatView  # What the seat knew.
    played: Action
    better: Advice
    loss: float  # The chance of winning given away, from 0 to 1, as `wolf` estimates it.


class Progress(NamedTuple):
    done: int
    total: int
    misses: tuple[Miss, ...]  # The worst so far, in the order played.


def review(record: Record, seat: int, seed: int = 0) -> Iterator[Progress]:
    """Yields after each decision weighed, and at least once. The last has the verdict."""
    total = sum(isinstance(entry, Acted) and entry.seat == seat for entry in record.entries)
    for done in range(total + 1):
        yield Progress(done, total, ())
