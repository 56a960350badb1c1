"""The types of record in a save. docs/developers/saves.md has the format."""

from msgspec import Struct, field

from dog_engine.bots import Level
from dog_engine.record import Player
from dog_engine.variant import HouseRule, Teams
from dog_net.protocol.messages import Forerunner, Port, Secret, Venue
from dog_net.protocol.password import PasswordHash
from dog_net.protocol.table_state import Advised, Clock, Count, FirstTo, Pace, TableId


class _SaveRecord(Struct, frozen=True, omit_defaults=True):
    pass


class Opened(_SaveRecord, frozen=True, tag="opened"):
    """A game or a lobby begins, and with it a new save."""

    table: TableId
    name: str
    game: Count
    seats: Count
    house: tuple[HouseRule, ...]
    leader: Count | None  # None for a lobby.
    level: Level
    solo: bool = False
    seed: str | None = None  # As text, since it may have any length.
    position: str | None = None
    teams: Teams | None = None


class SshSettings(Struct, frozen=True, omit_defaults=True):
    port: Port
    keys: str | None = None  # The path of the guests' listed keys.
    password: str | None = None  # The generated one, where the table has none.


class WebSettings(Struct, frozen=True):
    port: Port
    secret: str  # The end of the link.


class Hosted(_SaveRecord, frozen=True, tag="hosted"):
    """How guests get in. The latest counts."""

    port: Count | None = None
    bind: str | None = None
    announce: bool = False
    headless: bool = False
    salt: Secret | None = None
    key: Secret | None = None
    password: str | None = None  # Only one that was generated, so that it can be shown again.
    certificate: str | None = None
    ssh: SshSettings | None = None
    forerunner: Forerunner | None = None
    relatives: tuple[Venue, ...] = ()
    web: WebSettings | None = None

    @property
    def password_hash(self) -> PasswordHash | None:
        return PasswordHash(self.salt, self.key) if self.salt and self.key else None

    @property
    def is_on_loopback(self) -> bool:
        return self.bind in ("127.0.0.1", "::1")


class SavedSeat(Struct, frozen=True, omit_defaults=True):
    name: str
    letter: str
    level: Level
    wins: Count = 0
    id: Count = 0  # Versions 1 and 2 have none.
    # A bot has none of the following.
    token: Secret | None = None
    own_name: str = ""
    origin: str = field(default="lan", name="way")
    key: str | None = None
    left: bool = False
    unattended: bool = False
    resting: bool = False
    standing_up: bool = False
    games_in_a_row: Count = 0
    offer: Venue | None = None


class Seated(_SaveRecord, frozen=True, tag="seated"):
    """Who sits where. The latest counts."""

    seats: tuple[SavedSeat | None, ...]
    pace: Pace
    owner: Count | None = None
    clock: Clock = 0
    name: str | None = None  # Of the table.
    host_watches: bool = False
    stays_in_lobby: bool = False  # A headless table does not start by itself.
    seqs: tuple[Count, ...] = ()  # The last request done for each seat.
    hints: bool = True
    advised: tuple[Advised, ...] = ()
    first_to: FirstTo = 0


class SavedMove(_SaveRecord, frozen=True, tag="moved"):
    entry: str
    seq: Count = 0  # Of the request, if a person made the move.
    by: Player | None = None
    bot: bool = False  # All that version 2 says of who made it.


class Undone(_SaveRecord, frozen=True, tag="undone"):
    keep: Count
    seat: Count
    seq: Count


SaveRecord = Opened | Hosted | Seated | SavedMove | Undone
