"""Compares what two parties have seen of one game, by the turns in which cards were laid down.

After a takeover the other events differ: gifts are gone, and rounds may have been dealt twice.
"""

from collections.abc import Sequence

from dog_engine.events import Event, Folded, Played

_TURN = (Played, Folded)


def turns_in(events: Sequence[Event]) -> list[Played | Folded]:
    return [event for event in events if isinstance(event, _TURN)]


def includes(events: Sequence[Event], others: Sequence[Event]) -> bool:
    """Whether `events` begin with all the turns of `others`."""
    turns = turns_in(others)
    return turns_in(events)[: len(turns)] == turns


def end_of_turn(events: Sequence[Event], count: int) -> int:
    """The index after the first `count` turns."""
    ends = [0, *(n + 1 for n, event in enumerate(events) if isinstance(event, _TURN))]
    return ends[min(count, len(ends) - 1)]
