"""Keeps the turns that I saw at a former host, until the new host has them or has played on."""

from collections.abc import Sequence

from dog_engine.events import Event
from dog_net.protocol import limits
from dog_net.protocol.codec import event_to_wire
from dog_net.protocol.messages import Witness
from dog_net.protocol.turn_comparison import includes, stretch, turns_in


class WitnessedTurns:
    def __init__(self) -> None:
        self.events: Sequence[Event] = ()  # Empty while the host has all that I have seen.
        self._game = 0

    def keep(self, game: int, events: Sequence[Event]) -> None:
        if not self.events:
            self._game, self.events = game, tuple(events)

    def compare(self, game: int, history: Sequence[Event]) -> bool:
        """With the host's history. Returns whether turns that I saw are now lost for good."""
        if not self.events:
            return False
        has_all = game > self._game or (game == self._game and includes(history, self.events))
        lost = not has_all and (game < self._game or not includes(self.events, history))
        if has_all or lost:
            self.events = ()
        return lost

    def messages(self, history: Sequence[Event]) -> list[Witness]:
        size = limits.TURNS_WITNESSED
        return [
            Witness(self._game, start, tuple(map(event_to_wire, stretch(self.events, start, size))))
            for start in range(len(turns_in(history)), len(turns_in(self.events)), size)
        ]
