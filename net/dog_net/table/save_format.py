"""The types of record in a save. docs/saves.md has the format."""

from msgspec import Struct, field

from dog_engine.bots import Level
from dog_engine.variant import HouseRule
from dog_net.protocol.messages import Secret
from dog_net.protocol.table_state import Count, Pace, TableId


class _SaveRecord(Struct, frozen=True, omit_defaults=True):
    pass


class Opened(_SaveRecord, frozen=True, tag="opened"):
    """A game begins, and with it a new save."""

    table: TableId
    name: str
    game: Count
    seats: Count
    house: tuple[HouseRule, ...]
    leader: Count
    level: Level
    solo: bool = False
    seed: str | None = None  # As text, since it may have any length.
    position: str | None = None


class Hosted(_SaveRecord, frozen=True, tag="hosted"):
    """How guests get in. The latest counts."""

    port: Count | None = None
    bind: str | None = None
    announce: bool = False
    headless: bool = False
    salt: Secret | None = None
    key: Secret | None = None


class SavedSeat(Struct, frozen=True, omit_defaults=True):
    name: str
    letter: str
    level: Level
    wins: Count = 0
    # A bot has none of the following.
    token: Secret | None = None
    own_name: str = ""
    origin: str = field(default="lan", name="way")
    key: str | None = None
    left: bool = False


class Seated(_SaveRecord, frozen=True, tag="seated"):
    """Who sits where. The latest counts."""

    seats: tuple[SavedSeat, ...]
    pace: Pace
    owner: Count | None = None


class Moved(_SaveRecord, frozen=True, tag="moved"):
    entry: str
    seq: Count = 0  # Of the request, if a person made the move.


class Undone(_SaveRecord, frozen=True, tag="undone"):
    keep: Count
    seat: Count
    seq: Count


SaveRecord = Opened | Hosted | Seated | Moved | Undone
