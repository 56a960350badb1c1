"""The people and bots at a table, their unique names and letters, and what outlasts a visit."""

import hashlib
import itertools
import secrets
import string
from collections.abc import Collection
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple, TypeVar

from dog_engine.bots import Level
from dog_net.protocol import limits
from dog_net.protocol.codes import Cause
from dog_net.protocol.messages import Venue
from dog_net.protocol.rate_limit import RateLimit
from dog_net.protocol.sanitize import name_key
from dog_net.text import unaccented

K = TypeVar("K")
V = TypeVar("V")
Peer = int  # The host numbers connections in the order in which they were made.

BOT_NAMES = ("Robo", "Tinker", "Volt", "Gizmo", "Pixel", "Widget", "Zap")
_MAX_REMEMBERED = 256
_ROMAN_UNITS = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")


class Origin(StrEnum):
    """How someone came in, as the host vouches for it."""

    LAN = "lan"
    SSH = "ssh"
    WEB = "web"
    HOST = "host"
    LOCAL = "local"  # Another person at the host's terminal.
    OBSERVER = "observer"

    @property
    def in_process(self) -> bool:
        return self in (Origin.HOST, Origin.LOCAL, Origin.OBSERVER)

    @property
    def is_hosted(self) -> bool:
        """Whether the host runs the guest's program, which then keeps no token between visits."""
        return self in (Origin.SSH, Origin.WEB)


class Credentials(NamedTuple):
    origin: Origin = Origin.LAN
    key: str | None = None  # The fingerprint of a listed SSH key, or the digest of a phone's.


class Source(NamedTuple):
    """What the host knows about a connection."""

    credentials: Credentials = Credentials()
    address: str = ""  # Empty within the host's process.


@dataclass(eq=False, slots=True)
class BotPlayer:
    name: str
    level: Level
    letter: str = ""
    wins: int = 0
    id: int = 0  # See `Person`.


@dataclass(eq=False, slots=True)
class Person:
    """Someone on one seat or among the spectators. Whoever plays two hands is here twice."""

    name: str
    own_name: str  # As they gave it, before it was made unique.
    token: str  # Its `digest`.
    credentials: Credentials
    level: Level  # Of a bot that stands in.
    letter: str = ""
    wins: int = 0
    id: int = 0  # Who it is, on any seat and under any name. 0 until they are let in.
    seq: int = 0
    peer: Peer | None = None
    since: float = 0.0  # When they last came or went.
    left: bool = False  # On purpose.
    stand_in: bool = False
    awaited: bool = False
    resting: bool = False  # They asked for the stand-in themselves, so reconnecting keeps it.
    standing_up: bool = False
    games_in_a_row: int = 0
    offer: Venue | None = None  # Where they would carry the table on.
    last_request: float = 0.0
    # The following are as of their latest hello.
    unattended: bool = False  # A program plays.
    address: str = ""
    terminal: str | None = None  # The same for all who share a keyboard.
    chat_limit: RateLimit = field(
        default_factory=lambda: RateLimit(limits.CHAT_BURST, limits.CHAT_RATE)
    )

    @property
    def away(self) -> bool:
        return self.peer is None

    def lock_out(self, origin: Origin) -> None:
        """No token and no listed key opens this seat any more, also after a restart."""
        self.token, self.credentials = digest(secrets.token_hex(16)), Credentials(origin)


Occupant = BotPlayer | Person


def digest(token: str) -> str:
    """All that a host keeps of a token, so that a save gives nobody a seat."""
    return hashlib.sha256(token.encode()).hexdigest()


def free_name(name: str, taken: Collection[str]) -> str:
    """A namesake is Zoë II: digits would run into the counts and fields that follow a name."""
    folded = set(map(name_key, taken))
    numerals = ("X" * (n // 10) + _ROMAN_UNITS[n % 10] for n in itertools.count(2))
    numbered = (f"{name[: limits.NAME_LENGTH - len(n) - 1].rstrip()} {n}" for n in numerals)
    return next(new for new in itertools.chain([name], numbered) if name_key(new) not in folded)


def free_letter(name: str, taken: Collection[str]) -> str:
    """The initial where that is free, else another letter of the name, else any.

    O and I read as digits in a field's name, such as O0, so only an initial may be one of them.
    """
    own = [c for c in unaccented(name).upper() if c in string.ascii_uppercase]
    others = [letter for letter in (*own, *string.ascii_uppercase) if letter not in "OI"]
    return next(new for new in (*own[:1], *others) if new not in taken)


class Conduct:
    """What a table remembers of people after their connection has ended."""

    def __init__(self) -> None:
        self.spectator_notices = RateLimit(limits.SPECTATORS, limits.CHAT_RATE)
        self._revoked: dict[str, Cause] = {}
        self._dropped_spectators: dict[str, bool] = {}  # By token.
        self._chat_limits: dict[str, RateLimit] = {}
        # By address or key, and name. Without a name, it stands for everyone who comes so.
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
        """A player may be removed only to free a seat, so others at that address stay welcome.

        A phone is one person's, under any name.
        """
        is_phone = person.credentials.origin is Origin.WEB
        name = person.own_name if was_playing and not is_phone else None
        for mark in _marks(person):
            _remember(self._removed, (mark, name), True)

    def was_removed(self, person: Person) -> bool:
        names = person.own_name, None
        return any(each in self._removed for each in itertools.product(_marks(person), names))

    def forgive(self, person: Person) -> None:
        for each in itertools.product(_marks(person), (person.own_name, None)):
            self._removed.pop(each, None)


def _marks(person: Person) -> list[str]:
    """What someone who comes again is known by."""
    return [mark for mark in (person.address, person.credentials.key) if mark]


def _remember(items: dict[K, V], key: K, value: V) -> None:
    items[key] = value
    if len(items) > _MAX_REMEMBERED:
        del items[next(iter(items))]
