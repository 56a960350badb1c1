"""The state of a table, which the other modules of this package act on."""

from dataclasses import dataclass, field
from random import Random, SystemRandom

from dog_engine.bots import Level
from dog_engine.game import Phase
from dog_engine.illegal_move import Reason
from dog_engine.variant import Rules
from dog_net.protocol.codes import Cause, Denial, NoticeKind, Stage
from dog_net.protocol.messages import Bye, HostMessage, Notice
from dog_net.table.match import Match
from dog_net.table.people import (
    BOT_NAMES,
    BotPlayer,
    Occupant,
    Origin,
    Peer,
    Person,
    free_letter,
    free_name,
)
from dog_net.table.save_format import SaveRecord

_MAX_REVOKED = 64


@dataclass(frozen=True)
class Setup:
    name: str
    rules: Rules = field(default_factory=Rules)
    bots: int = 0
    level: Level = Level.HOUND
    pace: float = 1.0
    seed: int | None = None
    solo: bool = False  # Allows undo, and starts against bots as soon as the host sits down.
    lobby: bool = False  # Makes a solo table wait in its lobby instead.
    headless: bool = False  # Starts when full, and belongs to whoever comes first.
    password: str | None = field(default=None, repr=False)


class RequestError(Exception):
    """A request cannot be done. It is raised before anything has changed."""

    def __init__(self, reason: Denial | Reason) -> None:
        super().__init__(reason)
        self.reason = reason


@dataclass(eq=False, slots=True)
class Knocker:
    peer: Peer
    person: Person
    seat: int | None = None
    asked: Person | None = None  # The owner who has been told of the knock.


class TableData:
    def __init__(self, table_id: str, setup: Setup) -> None:
        self.id = table_id
        self.setup = setup
        self.rules = setup.rules
        self.pace = setup.pace
        self.now = 0.0
        self.seats: list[Occupant | None] = [None] * setup.rules.seats
        self.spectators: list[Person] = []
        self.connected: dict[Peer, Person] = {}  # Everyone connected, in order of arrival.
        self.knockers: dict[Peer, Knocker] = {}
        self.revoked: dict[str, Cause] = {}
        self.owner: Person | None = None
        self.games = 0
        self.match: Match | None = None
        self.starts_when_full = setup.headless
        # What the current call has produced so far.
        self.records: list[SaveRecord] = []
        self.outgoing: list[tuple[Peer, HostMessage]] = []

    @property
    def stage(self) -> Stage:
        if self.match is None:
            return Stage.LOBBY
        return Stage.OVER if self.match.game.phase is Phase.OVER else Stage.PLAYING

    @property
    def players(self) -> list[Person]:
        return [occupant for occupant in self.seats if isinstance(occupant, Person)]

    def seat_of(self, occupant: Occupant | None) -> int | None:
        return self.seats.index(occupant) if occupant and occupant in self.seats else None

    def occupant_of(self, seat: int) -> Occupant | None:
        """For a seat that a request names. Raises `RequestError` if there is no such seat."""
        if seat >= len(self.seats):
            raise RequestError(Denial.WRONG_SEAT)
        return self.seats[seat]

    def is_host(self, person: Person) -> bool:
        return person.credentials.origin is Origin.HOST and not self.setup.headless

    def everyone(self) -> list[Occupant]:
        return [*filter(None, self.seats), *self.spectators]

    def put(self, seat: int, occupant: Occupant) -> None:
        """Seats someone new, under a name and a letter that nobody else has."""
        self.seats[seat] = None
        occupant.name = free_name(occupant.name, [other.name for other in self.everyone()])
        occupant.letter = free_letter(occupant.name, [other.letter for other in self.everyone()])
        self.seats[seat] = occupant

    def put_bot(self, seat: int, level: Level | None = None) -> None:
        letters = {other.letter for other in self.everyone()}
        name = min(BOT_NAMES, key=lambda name: name[0] in letters)
        self.put(seat, BotPlayer(name, level or self.setup.level))

    def random(self, *occasion: object) -> Random:
        """With a seed, every occasion has its own stream, so timing and restarts change nothing."""
        if self.setup.seed is None:
            return SystemRandom()
        return Random(repr((self.setup.seed, self.games, *occasion)))

    def broadcast(self, message: HostMessage) -> None:
        self.outgoing += [(peer, message) for peer in self.connected]

    def announce(self, what: NoticeKind, about: Occupant, other: str = "") -> None:
        self.broadcast(Notice(what, about.name, self.seat_of(about), other))

    def disconnect(self, person: Person, cause: Cause) -> None:
        if person.peer is not None:
            self.outgoing.append((person.peer, Bye(cause)))
            del self.connected[person.peer]
            person.peer, person.since = None, self.now

    def revoke(self, person: Person, cause: Cause) -> None:
        """Invalidates a token, and tells its holder why, now or on coming back."""
        self.disconnect(person, cause)
        self.revoked[person.token] = cause
        if len(self.revoked) > _MAX_REVOKED:
            del self.revoked[next(iter(self.revoked))]
