"""Everything that crosses the wire, as docs/protocol.md describes it.

The protocol grows by optional fields and new message types, which an older peer skips. Any other
change needs a new `PROTOCOL`, and `Greeting` must keep its first three fields for ever.
"""

from typing import Annotated, Any

from msgspec import Meta, Struct

from dog_engine.cards import Card, Cards
from dog_engine.game import Phase
from dog_engine.record import Player
from dog_engine.variant import TABLE_SIZES, HouseRule, Teams
from dog_net.protocol import limits
from dog_net.protocol.codes import Cause, NoticeKind, Stage
from dog_net.protocol.requests import Request
from dog_net.protocol.table_state import Count, TableId, TableState

PROTOCOL = 1
OLDEST_PROTOCOL = 1

Secret = Annotated[str, Meta(pattern=r"^[0-9a-f]{32,64}\Z")]
Key = Annotated[str, Meta(pattern=r"^[0-9a-f]{64}\Z")]  # The SHA-256 of a host's certificate.
Port = Annotated[int, Meta(gt=0, lt=2**16)]
# Events are read one by one, so that an unknown kind can be skipped.
WireEvent = dict[str, Any]


class _Message(Struct, frozen=True, omit_defaults=True):
    pass


class Ping(_Message, frozen=True, tag="ping"):
    """The guest sends one every second, and the host answers with one."""


class Hello(_Message, frozen=True, tag="hello"):
    protocol: Count
    name: str
    token: Secret  # Made up by the guest. Whoever shows it again is the same person.
    watch: bool = False
    proof: Secret | None = None
    ticket: Secret | None = None
    unattended: bool = False  # A program plays, so there is nobody to answer a knock.
    unfinished: Count = 0  # The game that I last saw running, and whose end I may have missed.
    terminal: Secret | None = None  # Made up by the guest, and shared by all at one keyboard.


class RequestFrame(_Message, frozen=True, tag="ask"):
    seq: Count  # Rises with every request, so that one that is sent again is done only once.
    request: Request | None  # None stands for one that the host could not read.


class StartTls(_Message, frozen=True, tag="start-tls"):
    """Sent instead of a hello. The TLS handshake follows at once, and then a second greeting."""


class HostingOffer(_Message, frozen=True, tag="offer"):
    """If the host goes, I could carry on with this key, at this port."""

    key: Key
    port: Port


GuestMessage = Hello | RequestFrame | Ping | StartTls | HostingOffer


class Successor(Struct, frozen=True):
    """Where a table would be, and with which key, if a certain guest carried it on."""

    key: Key
    host: Annotated[str, Meta(max_length=255)]  # Guests dial it only if it is an IP address.
    port: Port


class Versions(_Message, frozen=True, tag="greeting"):
    """The part of a greeting that every version can read."""

    protocol: Count
    oldest: Count
    version: str


class Greeting(Versions, frozen=True, tag="greeting"):
    """The host speaks first, and says enough to list the table."""

    id: TableId
    name: str
    stage: Stage
    seats: Count
    people: Count
    free: Count
    salt: Secret | None = None  # Set where there is a password.
    challenge: Secret | None = None
    tls: bool = False  # The host would answer `StartTls`.
    # The following are sent only within TLS.
    lineage: tuple[Key, ...] = ()  # The table's former hosts, from the first on.


class Waiting(_Message, frozen=True, tag="waiting"):
    """The owner is being asked."""


class Bye(_Message, frozen=True, tag="bye"):
    cause: Cause
    to: Successor | None = None  # With MOVED. The host vouches for it.


class Succession(_Message, frozen=True, tag="succession"):
    """Who may carry the table on. It counts from the report that follows it."""

    successors: Annotated[tuple[Successor, ...], Meta(max_length=max(TABLE_SIZES))]
    # For a successor: the table without its game, as the records of a save.
    records: tuple[dict[str, Any], ...] = ()


class View(Struct, frozen=True, omit_defaults=True):
    """A `SeatView`, less what the table's state already says."""

    dogs: tuple[tuple[str, ...], ...]
    hand: Cards
    hand_sizes: tuple[Count, ...]
    discards: Cards
    phase: Phase
    round: Count
    leader: Count
    waiting_for: tuple[Count, ...]
    decision: Count
    gift: Card | None = None
    winners: tuple[Count, ...] = ()


class Report(_Message, frozen=True, tag="report"):
    table: TableState
    seq: Count  # The last of my requests that was done.
    view: View | None = None
    events: tuple[WireEvent, ...] = ()
    catch_up: bool = False
    seconds_left: Annotated[float, Meta(ge=0, le=limits.LONGEST_CLOCK)] | None = None


class History(_Message, frozen=True, tag="history"):
    """Events that belong before those of the next report."""

    events: tuple[WireEvent, ...]


class Reveal(_Message, frozen=True, tag="reveal"):
    """A stretch of a finished game's record, hidden cards and all. Precedes the last report."""

    leader: Count
    players: tuple[Player, ...]  # For each seat, whom the game counts for.
    entries: tuple[str, ...]
    made_by: tuple[Player | None, ...]  # For each of these entries.
    position: str | None = None  # Where the game did not begin as the rules say.


class Missed(_Message, frozen=True, tag="missed"):
    """The `Reveal`s before this are of a game that ended while I was away."""

    game: Count
    house: frozenset[HouseRule]
    teams: Teams
    my_id: Count | None = None  # In that game.


class Refusal(_Message, frozen=True, tag="refusal"):
    seq: Count
    reason: str


class Chat(_Message, frozen=True, tag="chat"):
    name: str
    text: str
    seat: Count | None = None


class Notice(_Message, frozen=True, tag="notice"):
    what: NoticeKind
    name: str = ""
    seat: Count | None = None
    other: str = ""


HostMessage = (
    Waiting | Bye | Report | History | Reveal | Missed | Succession | Refusal | Chat | Notice | Ping
)
