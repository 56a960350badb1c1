"""What a table remembers of people after their connection has ended, so that limits outlast it."""

from typing import TypeVar

from dog_net.protocol import limits
from dog_net.protocol.codes import Cause
from dog_net.protocol.rate_limit import RateLimit
from dog_net.table.people import Person

K = TypeVar("K")
V = TypeVar("V")

_MAX_REMEMBERED = 256


class Conduct:
    def __init__(self) -> None:
        self.spectator_notices = RateLimit(limits.SPECTATORS, limits.CHAT_RATE)
        self._revoked: dict[str, Cause] = {}
        self._dropped_spectators: dict[str, bool] = {}  # By token.
        self._chat_limits: dict[str, RateLimit] = {}
        # By address and name. Without a name, it stands for everyone at the address.
        self._removed: dict[tuple[str, str | None], bool] = {}

    def revoke(self, token: str, cause: Cause) -> None:
        _remember(self._revoked, token, cause)

    def why_revoked(self, token: str) -> Cause | None:
        return self._revoked.get(token)

    def note_dropped_spectator(self, person: Person) -> None:
        """A lost connection does not take back the consent that they had."""
        _remember(self._dropped_spectators, person.token, True)

    def was_watching(self, token: str) -> bool:
        return token in self._dropped_spectators

    def note_departure(self, person: Person) -> None:
        if person.address:
            _remember(self._chat_limits, person.address, person.chat_limit)

    def note_arrival(self, person: Person) -> None:
        """A newcomer goes on with the chat limit of the last who left from that address."""
        person.chat_limit = self._chat_limits.get(person.address, person.chat_limit)

    def note_removal(self, person: Person, *, was_playing: bool) -> None:
        """A player may be removed only to free a seat, so others at that address stay welcome."""
        if person.address:
            name = person.own_name if was_playing else None
            _remember(self._removed, (person.address, name), True)

    def was_removed(self, person: Person) -> bool:
        return any((person.address, name) in self._removed for name in (person.own_name, None))

    def forgive(self, person: Person) -> None:
        for name in (person.own_name, None):
            self._removed.pop((person.address, name), None)


def _remember(items: dict[K, V], key: K, value: V) -> None:
    items[key] = value
    if len(items) > _MAX_REMEMBERED:
        del items[next(iter(items))]
