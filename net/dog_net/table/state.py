"""The state of a table, which the other modules of this package act on."""

import itertools
import secrets
from collections import deque
from dataclasses import dataclass, field
from random import Random, SystemRandom

from dog_engine.bots import Level
from dog_engine.game import Phase
from dog_engine.illegal_move import Reason
from dog_engine.record import Player, Role
from dog_engine.variant import Rules
from dog_net.protocol import limits
from dog_net.protocol.codes import Cause, Denial, NoticeKind, Stage
from dog_net.protocol.messages import Bye, HostMessage, Notice
from dog_net.protocol.table_state import Advised
from dog_net.table.live_game import EndedGame, LiveGame
from dog_net.table.people import (
    BOT_NAMES,
    BotPlayer,
    Conduct,
    Occupant,
    Origin,
    Peer,
    Person,
    free_letter,
    free_name,
)
from dog_net.table.save_format import Hosted, SaveRecord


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
    people: int = 1  # Who sit at the host's own terminal. With none, the host only watches.
    clock: int = 0
    hints: bool = True
    first_to: int = 0


def new_table_id() -> str:
    return secrets.token_hex(8)


class RequestError(Exception):
    """A request cannot be done. It is raised before anything has changed."""

    def __init__(self, reason: Denial | Reason) -> None:
        super().__init__(reason)
        self.reason = reason


@dataclass(eq=False, slots=True)
class Knocker:
    peer: Peer
    person: Person
    watches: bool  # Wants no seat.
    seat: int | None = None  # The one in question. None for a place among the spectators.
    told: Person | None = None  # The owner who knows of the knock.


@dataclass(eq=False, slots=True)
class UndoVote:
    asker: Person
    seq: int
    asked_at: float
    agreed: list[Person] = field(default_factory=list)


@dataclass(eq=False, slots=True)
class HandingOn:
    host: Person
    asked: list[Person]  # Those who have yet to answer.
    asked_at: float
    heir: Person | None = None


class TableData:
    def __init__(self, table_id: str, setup: Setup) -> None:
        self.id = table_id
        self.setup = setup
        self.rules = setup.rules
        self.name = setup.name
        self.pace = setup.pace
        self.hurried_by: Person | None = None
        self.clock = setup.clock
        self.hints = setup.hints
        self.first_to = setup.first_to
        self.advised: dict[int, Advised] = {}  # In this game, by id. An undo takes none back.
        self.now = 0.0
        self.seats: list[Occupant | None] = [None] * setup.rules.seats
        self.spectators: list[Person] = []
        self.connected: dict[Peer, Person] = {}  # Everyone connected, in order of arrival.
        self.knockers: dict[Peer, Knocker] = {}
        self.queue: list[Person] = []  # Spectators who wait for a seat.
        self.conduct = Conduct()
        self.owner: Person | None = None
        self.games = 0
        self.live: LiveGame | None = None
        self.results: deque[EndedGame] = deque(maxlen=limits.RESULTS_KEPT)
        self.undo_vote: UndoVote | None = None
        self.draws = 0  # How often seats have been drawn by lot.
        self.stays_in_lobby = False  # A headless table's owner has asked for the lobby.
        self.host_watches = not setup.people  # The host is to take no seat on arriving.
        self.owner_idle = False
        self.hosted: Hosted | None = None  # None without a port.
        self.handing_on: HandingOn | None = None
        self.waiting_since = 0.0  # For the present decision, or in the present stage.
        self.clock_started = 0.0
        self.last_paused = 0.0  # When the table last found nobody there.
        # What the current call has produced so far.
        self.records: list[SaveRecord] = []
        self.outgoing: list[tuple[Peer, HostMessage]] = []

    @property
    def stage(self) -> Stage:
        if self.live is None:
            return Stage.LOBBY
        return Stage.OVER if self.live.game.phase is Phase.OVER else Stage.PLAYING

    @property
    def players(self) -> list[Person]:
        return [occupant for occupant in self.seats if isinstance(occupant, Person)]

    @property
    def companions(self) -> tuple[str, ...]:
        local = (each for each in self.players if each.credentials.origin is Origin.LOCAL)
        return tuple(person.own_name for person in local if not person.left)

    def start_waiting(self, now: float) -> None:
        """For a restored table: everyone's time away counts from now."""
        self.now = self.waiting_since = now
        for person in self.players:
            person.since = now

    def bot_seats(self) -> list[int]:
        return [seat for seat, occupant in enumerate(self.seats) if isinstance(occupant, BotPlayer)]

    def empty_seats(self) -> list[int]:
        return [seat for seat, occupant in enumerate(self.seats) if occupant is None]

    def may_manage(self, person: Person) -> bool:
        return person is self.owner or (self.owner_idle and person in self.seats)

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
        occupant.id = occupant.id or self.new_id()
        self.seats[seat] = None
        occupant.name = free_name(occupant.name, [other.name for other in self.everyone()])
        occupant.letter = free_letter(occupant.name, [other.letter for other in self.everyone()])
        self.seats[seat] = occupant

    def put_bot(self, seat: int, level: Level | None = None) -> None:
        letters = {other.letter for other in self.everyone()}
        name = min(BOT_NAMES, key=lambda name: name[0] in letters)
        self.put(seat, BotPlayer(name, level or self.setup.level))

    def new_id(self) -> int:
        """One that nobody has who is at the table, or who has had a part in its game."""
        players = list(filter(None, self.live.made_by)) if self.live else []
        players += self.live.result.players if self.live and self.live.result else ()
        taken = {each.id for each in self.everyone()} | {each.id for each in players}
        taken |= set(self.advised)
        return next(number for number in itertools.count(1) if number not in taken)

    def hands_of(self, person: Person) -> list[Person]:
        return [each for each in (*self.players, *self.spectators) if each.id == person.id]

    def player(self, occupant: Occupant, *, by_bot: bool = False) -> Player:
        """As the record names whoever acts for that occupant."""
        if isinstance(occupant, BotPlayer):
            return Player(occupant.id, occupant.name, Role.BOT)
        # Of two hands, the second has a numeral after the person's name.
        first = min(self.hands_of(occupant), key=lambda hand: hand.name != hand.own_name)
        return Player(occupant.id, first.name, Role.STAND_IN if by_bot else Role.PERSON)

    def finish_game(self, live: LiveGame) -> None:
        """Scores a game that has just been won, and notes its result."""
        players = self.note_result(live).players
        winners = (players[seat] for seat in live.game.winners)
        ids = {winner.id for winner in winners if winner.role is not Role.STAND_IN}
        for occupant in self.everyone():
            occupant.wins += occupant.id in ids
        for person in self.players:
            person.games_in_a_row += 1
            person.since = self.now  # Whoever is away gets a while to come back for the result.

    def note_result(self, live: LiveGame) -> EndedGame:
        seated = [self.player(occupant) for occupant in filter(None, self.seats)]
        latest_names = {each.id: each.name for each in (*live.made_by, *seated) if each}
        made_by = (each and each._replace(name=latest_names[each.id]) for each in live.made_by)
        record = live.record._replace(made_by=tuple(made_by))
        live.result = EndedGame(
            self.games,
            record,
            tuple(record.main_player(seat) or last for seat, last in enumerate(seated)),
            next((person.id for person in self.players if self.is_host(person)), None),
            {person.token: person.id for person in self.players},
        )
        self.results.append(live.result)
        return live.result

    def random(self, *occasion: object) -> Random:
        """With a seed, every occasion has its own stream, so timing and restarts change nothing."""
        if self.setup.seed is None:
            return SystemRandom()
        return Random(repr((self.setup.seed, self.games, *occasion)))

    def broadcast(self, message: HostMessage) -> None:
        self.outgoing += [(peer, message) for peer in self.connected]

    def announce(self, what: NoticeKind, about: Occupant, other: str = "") -> None:
        self.broadcast(Notice(what, about.name, self.seat_of(about), other))

    def announce_spectator(self, what: NoticeKind, person: Person) -> None:
        """Says nothing while spectators come and go faster than anyone would want to read."""
        if self.conduct.spectator_notices.take(self.now):
            self.announce(what, person)

    def disconnect(self, person: Person, cause: Cause) -> None:
        if person.peer is not None:
            self.outgoing.append((person.peer, Bye(cause)))
            del self.connected[person.peer]
            person.peer, person.since = None, self.now

    def revoke(self, person: Person, cause: Cause) -> None:
        """Invalidates a token, and tells its holder why, now or on coming back."""
        self.disconnect(person, cause)
        self.conduct.revoke(person.token, cause)
