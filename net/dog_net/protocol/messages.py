"""Everything that crosses the wire, as docs/developers/protocol.md describes it.

The protocol grows by optional fields and new message types, which an older peer skips. Any other
change needs a new `PROTOCOL`, and `Greeting` must keep the fields of `Versions` for ever.
"""

from typing import Annotated, Any

from msgspec import Meta, Struct

from dog_engine.cards import Card, Cards
from dog_engine.game import Phase
from dog_engine.record import Player
from dog_engine.variant import TABLE_SIZES, HouseRule, Teams
from dog_net.protocol import limits
from dog_net.protocol.codes import Cause, NoticeKind, Reaction, Stage
from dog_net.protocol.requests import Request
from dog_net.protocol.table_state import Count, TableId, TableState

PROTOCOL = 2

Secret = Annotated[str, Meta(pattern=r"^[0-9a-f]{32,64}\Z")]
Key = Annotated[str, Meta(pattern=r"^[0-9a-f]{64}\Z")]  # The SHA-256 of a host's certificate.
Share = Annotated[str, Meta(pattern=r"^[0-9a-f]{66}\Z")]  # One end's message in SPAKE2.
Port = Annotated[int, Meta(gt=0, lt=2**16)]
# Events are read one by one, so that an unknown kind can be skipped.
WireEvent = dict[str, Any]
WireRecord = dict[str, Any]  # A record of a save.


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
    former: Secret | None = None  # My token at the host who has handed the table on.
    unattended: bool = False  # A program plays, so there is nobody to answer a knock.
    unfinished: Count = 0  # The game that I last saw running, and whose end I may have missed.
    terminal: Secret | None = None  # Made up by the guest, and shared by all at one keyboard.


class RequestFrame(_Message, frozen=True, tag="ask"):
    seq: Count  # Rises with every request, so that one that is sent again is done only once.
    request: Request | None  # None stands for one that the host could not read.


class Unlock(_Message, frozen=True, tag="unlock"):
    """Comes before the hello of a guest who is to prove the password."""

    share: Share


class HostingOffer(_Message, frozen=True, tag="offer"):
    """I could carry the table on, with this key and at this port."""

    key: Key
    port: Port


class NowHosting(_Message, frozen=True, tag="hosting"):
    """The table that I was handed is running."""

    port: Port
    saved: bool
    ssh: Port | None = None


GuestMessage = Hello | RequestFrame | Ping | Unlock | HostingOffer | NowHosting


class Venue(Struct, frozen=True, omit_defaults=True):
    """Where somebody hosts a table, or would. Every table has a key of its own."""

    key: Key
    host: Annotated[str, Meta(max_length=255)]  # Guests dial it only if it is an IP address.
    port: Port
    name: str = ""  # Of that person. A headless host has none.
    ssh: Port | None = None


class Forerunner(Struct, frozen=True, omit_defaults=True):
    """The table that one was made from, and how far that had got."""

    table: TableId
    game: Count
    turns: Count = 0  # In which cards were laid down.
    copied: bool = False  # It was taken over, and not handed on.
    redealt: bool = False


class Versions(_Message, frozen=True, tag="greeting"):
    """The part of a greeting that every version can read."""

    protocol: Count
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
    forerunner: Forerunner | None = None


class Unlocking(_Message, frozen=True, tag="unlocking"):
    """Answers `Unlock`, and proves that the host knows the password."""

    share: Share
    proof: Secret


class Waiting(_Message, frozen=True, tag="waiting"):
    """The owner is being asked."""


class Bye(_Message, frozen=True, tag="bye"):
    cause: Cause
    to: Venue | None = None  # With MOVED: where the table has been handed on to.


class Succession(_Message, frozen=True, tag="succession"):
    """What a guest needs if the host goes. It counts from the report that follows it."""

    successors: Annotated[tuple[Venue, ...], Meta(max_length=max(TABLE_SIZES))] = ()
    # The tables that this one came from, and those that may have come from them too.
    relatives: Annotated[tuple[Venue, ...], Meta(max_length=limits.RELATIVES)] = ()
    records: tuple[WireRecord, ...] = ()  # For a player: the table without its game.
    forerunner: TableId | None = None
    host: str = ""  # The name of whoever hosts, unless the host is headless.


class SavePart(_Message, frozen=True, tag="save"):
    """A stretch of the whole save, for the guest who has accepted the table."""

    records: tuple[WireRecord, ...]
    last: bool = False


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
    received: Card | None = None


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
    reaction: Reaction | None = None  # Its code is the text, for a client that does not know it.


class Notice(_Message, frozen=True, tag="notice"):
    what: NoticeKind
    name: str = ""
    seat: Count | None = None
    other: str = ""


HostMessage = (
    Unlocking
    | Waiting
    | Bye
    | Report
    | History
    | Reveal
    | Missed
    | Succession
    | SavePart
    | Refusal
    | Chat
    | Notice
    | Ping
)
