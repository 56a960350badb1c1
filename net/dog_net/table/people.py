"""The people and bots at a table, and their unique names and letters."""

import itertools
import string
from collections.abc import Collection
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from dog_engine.bots import Level
from dog_net.protocol import limits
from dog_net.protocol.messages import Venue
from dog_net.protocol.rate_limit import RateLimit
from dog_net.protocol.sanitize import name_key
from dog_net.text import unaccented

Peer = int  # The host numbers connections in the order in which they were made.

BOT_NAMES = ("Robo", "Tinker", "Volt", "Gizmo", "Pixel", "Widget", "Zap")
_ROMAN_UNITS = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")


class Origin(StrEnum):
    """How someone came in, as the host vouches for it."""

    LAN = "lan"
    SSH = "ssh"
    HOST = "host"
    LOCAL = "local"  # Another person at the host's terminal.
    OBSERVER = "observer"

    @property
    def in_process(self) -> bool:
        return self in (Origin.HOST, Origin.LOCAL, Origin.OBSERVER)

    @property
    def is_hosted(self) -> bool:
        """Whether the host runs the guest's program, which then keeps no token between visits."""
        return self is Origin.SSH


class Credentials(NamedTuple):
    origin: Origin = Origin.LAN
    key: str | None = None  # The fingerprint of a listed SSH key.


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
    token: str  # A digest, so that a save gives nobody a seat.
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


Occupant = BotPlayer | Person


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
